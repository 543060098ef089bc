"""`rates` and the listings. No findings are stored, so each run scans everything."""


def run(bench):
    if bench.real:
        one = ["rates", "--db", bench.store(), "--snapshot", "smithery-2026-01"]
        bench.measure(
            "rates published-after, smithery-2026-01",
            *(*one, "--rules", "published-after"),
            runs=15,
            target="0.1 s",
        )
        bench.measure("rates patterns, smithery-2026-01", *one, "--rules", "patterns", runs=15)
    # Its time is linear and long, so its pace is taken at the smallest size.
    reference = bench.mcpsurface_pace(bench.grown(bench.sizes[0]))
    seconds = []
    for size in bench.sizes:
        rates = ["rates", "--db", bench.store(size)]
        full = size == 360000
        published = bench.measure(
            f"rates published-after, {size:,}",
            *(*rates, "--rules", "published-after"),
            target="1.7 s" if full else "",
        )
        patterns = bench.measure(
            f"rates patterns, {size:,}", *rates, "--rules", "patterns", target="4 s" if full else ""
        )
        pace = size / published.seconds / reference
        bench.report(
            "  published-after against mcpsurface's pace",
            f"{pace:7.0f} times",
            "130" if full else "",
        )
        ratio = patterns.seconds / published.seconds
        bench.report("  patterns against published-after", f"{ratio:7.2f} times", "2 at most")
        seconds.append(patterns.seconds)
    if len(seconds) > 1:
        growth = f"{seconds[-1] / seconds[0]:7.1f} times"
        bench.report(
            f"  time for {bench.sizes[-1] / bench.sizes[0]:g} times the data", growth, "12"
        )
    largest = ["--db", bench.store(bench.sizes[-1]), "--rules", "patterns", "--format", "jsonl"]
    for command in ("scores", "findings"):
        bench.measure(f"{command}, {bench.sizes[-1]:,}", command, *largest, runs=1, target="300 MB")
