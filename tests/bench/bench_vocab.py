"""`vocab`, which must be no slower than `rates` with the default pack."""

import subprocess

from support import BINARY


def run(bench):
    for size in bench.sizes:
        store = ["--db", bench.store(size)]
        target = "4 s" if size == 360000 else ""
        vocab = bench.measure(f"vocab, {size:,}", "vocab", *store, target=target)
        rates = bench.measure(f"rates default, {size:,}", "rates", *store)
        wall, cpu = vocab.seconds / rates.seconds, vocab.cpu_seconds / rates.cpu_seconds
        bench.report("  vocab against rates", f"{wall:7.2f} times, {cpu:.2f} in CPU", "1 at most")
    largest = ["vocab", "--db", bench.store(bench.sizes[-1])]
    guard = bench.folder / "guard.txt"
    guard.write_bytes(subprocess.check_output([BINARY, *largest, "--names", "--union"]))
    bench.measure("vocab --tools", *largest, "--tools", "--format", "jsonl", runs=1)
    bench.measure("vocab --guard, with every money name", *largest, "--guard", guard, runs=1)
