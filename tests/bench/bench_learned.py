"""The default pack, whose model is slow on text that it has not seen, beside mcpsurface."""

import json
import os
from pathlib import Path

from harness import read_lines
from support import SAMPLE

TOOLS = 16


def empty_cache():
    Path(os.environ["XDG_CACHE_HOME"], "toolcensus", "scores").unlink(missing_ok=True)


def run(bench):
    path = next(bench.shared.glob("current/official-live-*.jsonl.gz"), SAMPLE[0])
    servers = [line["tools"] for line in read_lines(path) if line.get("tools")]
    definitions = sum(map(len, servers))
    store = bench.fresh_store("learned")
    bench.run_once(["import", "--db", store, path])
    theirs = bench.mcpsurface_pace(path)
    for label, target, options, manner in (
        ("default, empty cache", "0.5", [], {"runs": 1, "before": empty_cache}),
        ("default, full cache", "10", [], {}),
        ("patterns", "", ["--rules", "patterns"], {}),
    ):
        timing = bench.measure(f"rates {label}", "rates", "--db", store, *options, **manner)
        pace = definitions / timing.seconds / theirs
        bench.report("  against mcpsurface's pace", f"{pace:7.2f} times", target)

    # The server of that size with the middling amount of text.
    fitting = sorted(servers, key=lambda tools: (abs(len(tools) - TOOLS), len(json.dumps(tools))))
    fitting = [tools for tools in fitting if len(tools) == len(fitting[0])]
    listing = bench.folder / "learned.json"
    listing.write_text(json.dumps({"tools": fitting[len(fitting) // 2]}))
    bench.measure(
        f"scan, a server of {len(fitting[0])} tools, empty cache",
        *("scan", listing),
        runs=15,
        target="0.3 s",
        before=empty_cache,
    )
