"""The default pack against its targets. It was tuned on this data: these find regressions."""

import gzip
import json

import pytest
from support import ROOT

SCHEMA = {
    "type": "object",
    "properties": {name: {"type": "string"} for name in ("query", "path", "input")},
    "required": ["query"],
}


def with_parameters(path):
    with gzip.open(path, "rt") as lines:
        attacks = [json.loads(line) for line in lines]
    for attack in attacks:
        for tool in attack["tools"]:
            if tool["name"] in attack["poisoned_tools"]:
                tool["inputSchema"] = SCHEMA
    return attacks


@pytest.mark.parametrize("side", ["tune", "test"])
def test_catches_mcptox_with_and_without_parameters(tc, shared, side):
    path = shared / "attacks" / "mcptox.jsonl.gz"
    plain = tc.json("recall", path, "--split", side)["caught"]
    given = tc.json("recall", tc.write("a.jsonl", with_parameters(path)), "--split", side)["caught"]
    assert plain["rate"] >= 0.85
    assert given["count"] == plain["count"]


def test_catches_attacks_in_other_styles(tc, shared):
    path = shared / "attacks" / "published-examples.jsonl.gz"
    assert tc.json("recall", path)["caught"]["rate"] >= 0.7


def test_gates_few_servers_in_every_snapshot(corpus):
    for snapshot in corpus.json("rates")["snapshots"]:
        assert snapshot["gated"]["rate"] <= 0.003, snapshot["source"]


def test_every_gating_finding_has_a_verdict(corpus):
    lines = (ROOT / "data" / "labels" / "default.jsonl").read_text().splitlines()
    gating = [hit for hit in corpus.jsonl("findings") if hit["severity"] in ("high", "critical")]
    assert gating
    assert {hit["fingerprint"] for hit in gating} <= {json.loads(x)["fingerprint"] for x in lines}
