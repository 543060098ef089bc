"""Drift and the way out and back, on the real corpus."""

import gzip
import json


def test_two_smithery_snapshots(corpus, shared):
    result = corpus.json("drift", "smithery-2025-10", "smithery-2026-01", code=None)
    [totals] = result["comparisons"]
    changed = {item["server"] for item in result["changed"]}
    in_words = {x["server"] for x in result["changed"] if {"name", "description"} & {*x["fields"]}}
    assert (totals["compared"], totals["changed"], len(changed)) == (350, 16, 16)
    assert totals["changed_names_or_descriptions"] == len(in_words) == 14

    with gzip.open(shared / "corpus" / "smithery-2026-01.jsonl.gz", "rt", encoding="utf-8") as file:
        listed = {line["qualified_name"] for line in map(json.loads, file) if line["tools"]}
    assert changed <= listed


def test_export_then_import_gives_the_same_digests_and_rates(corpus, tc):
    tc("import", "-", stdin=corpus("export").stdout)
    assert tc.json("snapshots") == corpus.json("snapshots")
    assert tc.json("rates", "--split", "test") == corpus.json("rates", "--split", "test")


def test_all_attacks_on_one_server_are_on_one_side(tc, shared):
    tc("import", shared / "attacks" / "mcptox.jsonl.gz")
    lines = tc.jsonl("export")
    pairs = {(line["qualified_name"].rpartition("_")[0], line["side"]) for line in lines}
    assert len(pairs) == len(dict(pairs))
    assert set(dict(pairs).values()) == {"tune", "test"}
