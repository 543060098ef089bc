"""The default pack, whose model is slow on text that it has not seen, beside mcpsurface."""

import json
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import read_lines
from support import SAMPLE

TOOLS = 16


def empty_cache():
    Path(os.environ["XDG_CACHE_HOME"], "toolcensus", "scores").unlink(missing_ok=True)


def survey(path):
    """The number of definitions, and the server of about TOOLS tools with the middling text."""
    servers = [line["tools"] for line in read_lines(path) if line.get("tools")]
    fitting = sorted(servers, key=lambda tools: (abs(len(tools) - TOOLS), len(json.dumps(tools))))
    fitting = [tools for tools in fitting if len(tools) == len(fitting[0])]
    return sum(map(len, servers)), fitting[len(fitting) // 2]


def run(bench):
    path = next(bench.shared.glob("current/official-live-*.jsonl.gz"), SAMPLE[0])
    with ProcessPoolExecutor(1) as other:  # our own size would count in every child's memory
        definitions, tools = other.submit(survey, path).result()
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

    listing = bench.folder / "learned.json"
    listing.write_text(json.dumps({"tools": tools}))
    bench.measure(
        f"scan, a server of {len(tools)} tools, empty cache",
        *("scan", listing),
        runs=15,
        target="0.3 s",
        before=empty_cache,
    )
