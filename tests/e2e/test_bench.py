"""Scanners side by side, on a corpus small enough to count by hand."""

import xml.etree.ElementTree as ElementTree

import pytest
from packs import attack, counts, pack, rule, saying


@pytest.fixture
def bench(tc):
    """The arguments for two scanners. The server b is in both snapshots."""
    tc.load(
        [
            *(saying(name, text, source="one") for name, text in (("a", "red blue"), ("b", "red"))),
            *(saying(name, text, source="two") for name, text in (("b", "grey"), ("c", "blue"))),
            saying("d", "pink", source="two"),
        ]
    )
    warm = pack(tc, "warm.yaml", rule("R", "red"), rule("P", "pink", "low"))
    cold = pack(tc, "cold.yaml", rule("B", "blue", "critical"))
    attacks = tc.write(
        "attacks.jsonl", [attack("x", "red"), attack("y", "red, pink"), attack("z", "pink")]
    )
    return ["bench", "--rules", warm, "--rules", cold, "--attacks", attacks]


def test_each_scanner_has_the_figures_of_rates_and_recall(tc, bench):
    warm, cold = tc.json(*bench)["scanners"]
    assert (warm["name"], cold["name"]) == ("warm.yaml", "cold.yaml")
    assert [(s["source"], counts(s["gated"])) for s in warm["snapshots"]] == [
        ("one", (2, 2)),
        ("two", (0, 3)),
    ]
    assert [(a["source"], counts(a["caught"])) for a in warm["attacks"]] == [("set", (2, 3))]
    rates = tc.json("rates", "--rules", "cold.yaml")["snapshots"]
    assert [s["gated"] for s in cold["snapshots"]] == [s["gated"] for s in rates]


def test_distinct_servers_count_once_at_every_severity(tc, bench):
    warm, _ = tc.json(*bench)["scanners"]
    by_severity = warm["distinct"]["by_severity"]
    assert [counts(by_severity[s]) for s in ("critical", "high", "low")] == [(0, 4), (2, 4), (3, 4)]
    low, _ = tc.json(*bench, "--fail-on", "low")["scanners"]
    assert counts(low["all_attacks"]["caught"]) == (3, 3)


def test_agreement_names_the_servers(tc, bench):
    assert tc.json(*bench)["agreement"] == {
        "servers": 4,
        "gated": 3,
        "by_count": [2, 1],
        "alone": [["b"], ["c"]],
        "by_all": ["a"],
    }
    assert "3 were gated by any: 2 by one alone, and 1 by all" in tc(*bench).stdout


def test_a_scanners_own_account_is_shown_and_marks_its_figures(tc, bench):
    heading = {"name": "a|<b>", "version": "9.1", "tuned_on": ["one"], "reads": ["annotations"]}
    tc.write("heading.json", heading)
    args = [*bench, "--rules", "exec:cat >/dev/null; cat heading.json"]
    scanner = tc.json(*args)["scanners"][2]
    assert (scanner["title"], scanner["version"]) == ("a|<b>", "9.1")
    assert [s["tuned_on"] for s in scanner["snapshots"]] == [True, False]
    printed = tc(*args, "--format", "markdown", "--chart", "chart.svg").stdout
    assert "≥0/2 † |" in printed and "unconfirmed" in printed
    assert len({line.count("|") for line in printed.split("\n\n")[1].splitlines()}) == 1
    texts = [each.text for each in ElementTree.parse(tc.folder / "chart.svg").iter()]
    assert "C a|<b> †" in texts


def test_nothing_to_measure_is_refused(tc):
    tc("bench", "--rules", "default", code=3)
    assert "--rules" in tc("bench", code=1).stderr


def test_the_rate_over_publishers_stands_beside_that_over_servers(tc):
    tc.load([saying("acme/a", "red"), saying("acme/b", "red"), saying("solo/c", "grey")])
    args = ["bench", "--rules", pack(tc, "warm.yaml", rule("R", "red"))]
    distinct = tc.json(*args)["scanners"][0]["distinct"]
    assert (counts(distinct["gated"]), counts(distinct["publishers"])) == ((2, 3), (1, 2))
    assert "their publishers" in tc(*args).stdout
