"""`scan`, start-up included, and `report`."""

import json

from harness import read_lines

SERVERS = 20


def run(bench):
    lines = [line for line in read_lines(bench.files[0]) if line.get("tools")]
    tools = min(lines, key=lambda line: abs(len(line["tools"]) - 15))["tools"]
    listing, config = bench.folder / "tools.json", bench.folder / "mcp.json"
    listing.write_text(json.dumps({"tools": tools}, indent=2))
    entry = {"command": "npx", "args": ["-y", "notes", "/srv"], "env": {"API_KEY": "${KEY}"}}
    config.write_text(json.dumps({"mcpServers": {f"s{n}": entry for n in range(SERVERS)}}))
    bench.measure(
        f"scan, a server of {len(tools)} tools", "scan", listing, runs=15, target="0.05 s"
    )
    bench.measure(f"scan, a configuration of {SERVERS} servers", "scan", config, runs=15)

    page = bench.folder / "report.html"
    for size in bench.sizes:
        bench.measure(f"scan, a corpus file of {size:,}", "scan", bench.grown(size), runs=1)
        bench.measure(
            f"report, {size:,}", "report", "--db", bench.store(size), "--html", page, runs=1
        )
        bench.report("  size of the page", f"{page.stat().st_size / 1e6:7.2f} MB", "under 5 MB")
