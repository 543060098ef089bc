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
        store = ("--db", bench.store(size))
        rates = bench.measure(f"rates, {size:,}", "rates", *store, runs=3)
        for label, args, most in (
            ("scan of the corpus file", ["scan", bench.grown(size)], 3),
            ("report", ["report", *store, "--html", page], 2),
        ):
            ratio = bench.measure(f"{label}, {size:,}", *args, runs=3).seconds / rates.seconds
            bench.report("  against rates", f"{ratio:7.2f} times", f"{most} at most")
        bench.report("  size of the page", f"{page.stat().st_size / 1e6:7.2f} MB", "under 5 MB")
