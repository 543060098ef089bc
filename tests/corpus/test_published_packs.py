"""The published packs find exactly what the published scanner finds."""

import json

import pytest

# The expected files leave this code out.
NOT_RECORDED = "SCOPE.UNANNOTATED_SIDE_EFFECT"


def keys(findings):
    return {
        (hit["source"], hit["server"], hit["tool"], hit["code"])
        for hit in findings
        if hit["code"] != NOT_RECORDED
    }


@pytest.mark.parametrize("pack", ["published-before", "published-after"])
def test_findings_are_the_expected_set(corpus, shared, pack):
    lines = (shared / "expected" / f"{pack}.jsonl").read_text().splitlines()
    assert keys(corpus.jsonl("findings", "--rules", pack)) == keys(map(json.loads, lines))


@pytest.mark.parametrize(("pack", "gated"), [("published-before", 25), ("published-after", 7)])
def test_servers_gated_on_smithery(corpus, pack, gated):
    rates = corpus.json("rates", "--rules", pack, "--snapshot", "smithery-2026-01")
    rate = rates["snapshots"][0]["gated"]
    assert (rate["count"], rate["of"]) == (gated, 727)


@pytest.mark.parametrize("pack", ["published-before", "published-after", "default"])
def test_prefilter_and_threads_change_no_finding(corpus, pack):
    command = ["findings", "--rules", pack, "--format", "jsonl"]
    quick = corpus(*command, "--threads", 3).stdout
    assert quick
    assert quick == corpus(*command, "--no-prefilter", "--threads", 1, timeout=900).stdout
