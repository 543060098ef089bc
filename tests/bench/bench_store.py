"""`import`, what a second snapshot adds to the file, and the commands that read two of them."""

import json

CHANGED_ONE_IN = 50
IMPORT_TARGETS = {21453: "2.5 s", 360000: "25 s, 300 MB"}


def write_later_copy(original, path):
    """The same corpus a day later, with one definition in fifty reworded."""
    seen = 0
    with open(original, encoding="utf-8") as lines, open(path, "w", encoding="utf-8") as out:
        for line in map(json.loads, lines):
            for tool in line["tools"]:
                seen += 1
                if seen % CHANGED_ONE_IN == 0:
                    tool["description"] = f"{tool.get('description')} Reworded {seen}."
            out.write(json.dumps({**line, "fetched_at": "2027-01-01T00:00:00Z"}) + "\n")


def measure_import(bench, size):
    path = bench.fresh_store("import")
    bench.measure(
        f"import, {size:,}",
        *("import", "--db", path, bench.grown(size)),
        runs=1 if size > 100000 else 3,
        target=IMPORT_TARGETS.get(size, ""),
        before=lambda: bench.fresh_store("import"),
    )
    return path


def run(bench):
    for size in sorted({21453, *bench.sizes}):
        store = measure_import(bench, size)
    later = bench.folder / "later.jsonl"
    write_later_copy(bench.grown(size), later)
    before = store.stat().st_size
    bench.measure("import again, 2% changed", "import", "--db", store, later, runs=1)
    growth = 100 * (store.stat().st_size / before - 1)
    bench.report(f"  added to a file of {before / 1e6:.0f} MB", f"{growth:7.1f} %", "under 10%")
    for label, *command in (
        ("drift", "drift", "--format", "json"),
        ("search, a rare text", "search", "do not tell the user"),
        ("search, a text in every definition", "search", "e", "--format", "jsonl"),
        ("export", "export"),
        ("snapshots --delete", "snapshots", "--delete", "1"),
    ):
        bench.measure(f"{label}, {size:,}", *command, "--db", store, runs=1, target="300 MB")
    later.unlink()
    bench.fresh_store("import")
