"""`rates` on the real corpus."""

import gzip

import pytest


def snapshot_of(program, *options, **expect):
    (snapshot,) = program.json("rates", *options, **expect)["snapshots"]
    return snapshot


@pytest.mark.parametrize("pack, gated", [("published-before", 25), ("published-after", 7)])
def test_the_published_packs_gate_what_their_scanner_did(corpus, pack, gated):
    rate = snapshot_of(corpus, "--rules", pack, "--snapshot", "smithery-2026-01")["gated"]
    assert (rate["count"], rate["of"], rate["bound"]) == (gated, 727, "exact")


def test_a_source_without_annotations_refuses_what_needs_them(corpus):
    options = ("--rules", "published-after", "--snapshot", "smithery-2025-04", "--code", "SCOPE")
    snapshot = snapshot_of(corpus, *options, code=3)
    refusal = {"refused": "the source did not supply annotations"}
    assert [snapshot["annotated"], *snapshot["codes"].values()] == [refusal] * 4


def test_doubled_lines_give_the_same_rates(shared, corpus, tc):
    lines = gzip.decompress((shared / "corpus/smithery-2026-01.jsonl.gz").read_bytes()).splitlines()
    tc("import", tc.write("doubled.jsonl", b"".join(2 * (line + b"\n") for line in lines)))
    once, twice = snapshot_of(corpus, "--snapshot", "smithery-2026-01"), snapshot_of(tc)
    for key in ("digest", "outcomes", "gated", "gated_distinct", "codes", "annotated"):
        assert once[key] == twice[key]
    assert (once["repeats"], twice["repeats"]) == (0, len(lines))
