"""compare and reproduce on the real corpus."""

import json

import exact
import pytest
from packs import counts

SMITHERY = "--snapshot", "smithery-2026-01"


@pytest.fixture
def attacks(shared):
    return "--attacks", *sorted((shared / "attacks").glob("*.jsonl.gz"))


def test_the_published_figures_are_set_beside_ours(corpus):
    before, after, _ = corpus.json("reproduce", *SMITHERY)["studies"][0]["claims"]
    expected = [(before, 19, 25, ["consistent", "differs"]), (after, 1, 7, ["consistent"] * 2)]
    for claim, like_for_like, all_rules, verdicts in expected:
        (ours,) = claim["snapshots"]
        assert counts(ours["measured"]) == (like_for_like, 727)
        assert counts(ours["all_rules"]) == (all_rules, 727)
        for edition, verdict in zip(("published", "corrected"), verdicts, strict=True):
            p = exact.fisher(like_for_like, 727, *counts(claim[edition]))
            assert (ours[edition]["verdict"], ours[edition]["p"]) == (verdict, pytest.approx(p))


def test_the_calibration_moves_the_servers_that_it_moves_in_the_published_scanner(corpus, shared):
    def gated(name):
        findings = map(json.loads, (shared / "expected" / f"{name}.jsonl").read_text().splitlines())
        return {
            (f["source"], f["server"]) for f in findings if f["severity"] in ("high", "critical")
        }

    before, after = gated("published-before"), gated("published-after")
    result = corpus.json("compare", "--before", "published-before", "--after", "published-after")
    for key, expected in (("newly_gated", after - before), ("no_longer_gated", before - after)):
        assert {(s["source"], name) for s in result["snapshots"] for name in s[key]} == expected


def test_the_default_pack_against_itself_shows_no_change(corpus, attacks):
    output = corpus("compare", "--before", "default", "--after", "default", *attacks).stdout
    assert output.startswith("No change")


def test_the_new_side_is_what_rates_gives_although_shared_rules_run_once(corpus):
    rule = "{id: more, code: INJ.IMPERATIVE, severity: high, message: m, any: you must}"
    more = corpus.write("more.yaml", f"extends: default\nrules: [{rule}]\n")
    compared = corpus.json("compare", "--before", "default", "--after", more)["snapshots"]
    rates = corpus.json("rates", "--rules", more)["snapshots"]
    assert [s["after"] for s in compared] == [s["gated"] for s in rates]
    assert any(s["newly_gated"] for s in compared)


def test_removing_a_rule_loses_attacks(corpus, attacks):
    less = corpus.write("less.yaml", "extends: default\ndisable: [INJ.IMPERATIVE]\n")
    args = "compare", "--before", "default", "--after", less, *attacks, "--max-lost-attacks", 0
    assert corpus.json(*args, code=2)["attacks"]["newly_missed"]


def test_the_bare_word_token_fails_the_budget_in_a_comment_that_fits(corpus):
    wider = corpus.write(
        "wider.yaml", "extends: published-after\nwords:\n  secrecy: ['{{secrecy}}', token]\n"
    )
    args = "compare", "--before", "published-after", "--after", wider, "--max-new-gated", 0
    comment = corpus(*args, "--format", "markdown", code=2).stdout
    assert "**`token`**" in comment and len(comment.encode()) <= 60000
