"""`compare` against `rates`, for a change of one rule and for one that moves many findings."""

ONE_RULE = """extends: default
rules:
  - {code: BENCH.TOKEN, severity: high, message: It names a token, any: token}
"""


def run(bench):
    changed = bench.folder / "one-rule-more.yaml"
    changed.write_text(ONE_RULE)
    for size in [None, *bench.sizes]:
        store, name = ("--db", bench.store(size)), f"{size:,}" if size else "corpus"
        for before, after in (("default", changed), ("published-before", "published-after")):
            rates = bench.measure(f"rates {before}, {name}", "rates", *store, "--rules", before)
            compare = bench.measure(
                f"compare from {before}, {name}",
                "compare",
                *store,
                "--before",
                before,
                "--after",
                after,
            )
            wall, cpu = compare.seconds / rates.seconds, compare.cpu_seconds / rates.cpu_seconds
            bench.report("  against rates", f"{wall:7.2f} times, {cpu:.2f} in CPU", "2 at most")
    bench.measure("rules try, corpus", "rules", "try", "tokens?", "--db", bench.store())
