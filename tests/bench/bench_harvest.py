"""`harvest registry` over a simulated ecosystem, with as many endpoints as SIZES implies."""

import json
import os
import subprocess
import sys
from pathlib import Path

from ecosystem import TOOLS_EACH
from support import BINARY

FULL_ENDPOINTS, FULL_DEFINITIONS = 42500, 360000


def run(bench):
    endpoints = max(1, bench.sizes[-1] * FULL_ENDPOINTS // FULL_DEFINITIONS)
    store = bench.fresh_store("harvest")
    os.environ["no_proxy"] = "127.0.0.0/8," + os.environ.get("no_proxy", "")
    command = [sys.executable, "-B", Path(__file__).with_name("ecosystem.py"), str(endpoints)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as world:
        bench.measure(
            f"harvest registry, {endpoints:,} endpoints",
            *("harvest", "registry", "--db", store, "--base-url", world.stdout.readline().strip()),
            # The default manners would spread the largest host's requests over half an hour.
            *("--allow-private", "--rate", 0, "--per-host", 32),
            runs=1,
            target="90 s, 300 MB" if endpoints == FULL_ENDPOINTS else "",
        )
    listed = subprocess.check_output([BINARY, "snapshots", "--db", store, "--format", "jsonl"])
    made = json.loads(listed)
    if (made["ok"], made["definitions"]) != (endpoints, endpoints * TOOLS_EACH):
        sys.exit(f"the harvest is not whole: {made}")
    bench.report(
        f"  {made['definitions']:,} definitions stored",
        f"{store.stat().st_size / 2**20:7.0f} MB on disk",
    )
    bench.fresh_store("harvest")
