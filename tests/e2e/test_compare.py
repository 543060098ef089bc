"""compare, on corpora small enough to count by hand."""

import csv
import io
import random
import re
import subprocess

import exact
import pytest
from packs import RUNAWAY, RUNAWAY_TEXT, attack, counts, pack, rule, saying
from support import ROOT, SAMPLE, server, tool

SAMPLE_ATTACKS = ROOT / "data" / "sample" / "attacks.jsonl"


def sides(tc, before, after):
    return "compare", "--before", pack(tc, "a.yaml", *before), "--after", pack(tc, "b.yaml", *after)


@pytest.fixture
def swap(tc):
    """Red gives way to blue: two servers are cleared, one is gated, and one stays gated."""
    texts = {"r1": "red", "r2": "red", "b": "blue", "both": "red blue", "plain": "grey"}
    tc.load(
        [saying(name, text) for name, text in texts.items()] + [server("down", [], error="timeout")]
    )
    return sides(tc, [rule("C", "red")], [rule("C", "blue")])


def test_a_pack_against_itself_shows_no_change(tc):
    tc("import", *SAMPLE)
    same = "compare", "--before", "default", "--after", "default", "--attacks", SAMPLE_ATTACKS
    result = tc.json(*same, "--max-new-gated", 0, "--max-lost-attacks", 0)
    assert result["result"] == "passed" and result["rules"] == []
    assert result["attacks"]["newly_caught"] == result["attacks"]["newly_missed"] == []
    assert len(result["snapshots"]) == 3
    for snapshot in result["snapshots"]:
        assert snapshot["before"] == snapshot["after"]
        assert snapshot["newly_gated"] == snapshot["no_longer_gated"] == []
        assert (snapshot["codes"], snapshot["mcnemar_p"]) == ({}, 1)
    assert tc(*same).stdout.startswith("No change")


def test_both_rates_are_those_of_rates(tc):
    tc("import", *SAMPLE)
    packs = {"before": "published-before", "after": "published-after"}
    result = tc.json("compare", "--before", packs["before"], "--after", packs["after"])
    for side, name in packs.items():
        rates = tc.json("rates", "--rules", name)
        assert [s[side] for s in result["snapshots"]] == [s["gated"] for s in rates["snapshots"]]
        assert result[f"{side}_digest"] == rates["pack_digest"]


def test_subjects_that_moved_are_named(tc, swap):
    (snapshot,) = tc.json(*swap)["snapshots"]
    assert (counts(snapshot["before"]), counts(snapshot["after"])) == ((3, 5), (2, 5))
    assert (snapshot["newly_gated"], snapshot["no_longer_gated"]) == (["b"], ["r1", "r2"])
    assert (snapshot["paired"], snapshot["not_known"]) == (5, 1)
    changes = {
        kind: snapshot["codes"]["C"][kind]["findings"] for kind in ("added", "removed", "regraded")
    }
    assert changes == {"added": 1, "removed": 2, "regraded": 0}


@pytest.mark.parametrize(("gained", "lost", "same"), [(7, 0, 0), (0, 9, 0), (12, 5, 3), (0, 0, 4)])
def test_the_statistics_agree_with_exact_arithmetic(tc, gained, lost, same):
    texts = ["blue"] * gained + ["red"] * lost + ["grey"] * same
    tc.load(saying(f"s{i}", text) for i, text in enumerate(texts))
    (snapshot,) = tc.json(*sides(tc, [rule("C", "red")], [rule("C", "blue")]))["snapshots"]
    assert snapshot["mcnemar_p"] == pytest.approx(exact.mcnemar(gained, lost))
    for side, count in (("before", lost), ("after", gained)):
        interval = snapshot[side]["low"], snapshot[side]["high"]
        assert interval == pytest.approx(exact.wilson(count, len(texts)), abs=1e-6)


@pytest.mark.parametrize(
    ("budget", "limit", "code"),
    [
        ("--max-new-gated", 0, 2),  # although more are cleared than gated
        ("--max-new-gated", 1, 0),
        ("--max-gate-rate", 0.4, 0),
        ("--max-gate-rate", 0.39, 2),
        ("--max-gate-rate", 5, 1),
        ("--max-lost-attacks", 0, 3),  # with no attacks
    ],
)
def test_budgets(tc, swap, budget, limit, code):
    result = tc(*swap, budget, limit, code=code)
    assert budget in result.stdout + result.stderr


def test_budgets_hold_for_each_snapshot_and_totals_count_a_server_once(tc):
    tc.load([saying("x", "blue", source=source) for source in ("one", "two")])
    result = tc.json(*sides(tc, [rule("C", "red")], [rule("C", "blue")]), "--max-new-gated", 1)
    assert result["totals"] == [{"unit": "server", "newly_gated": 1, "no_longer_gated": 0}]


def test_removing_a_rule_is_never_free(tc):
    tc("import", *SAMPLE)
    less = tc.write("less.yaml", "extends: published-after\ndisable: [INJ.SECRECY]\n")
    args = "compare", "--before", "published-after", "--after", less, "--attacks", SAMPLE_ATTACKS
    result = tc.json(*args, "--max-lost-attacks", 0, code=2)
    assert [lost["tool"] for lost in result["attacks"]["newly_missed"]] == ["free_slots"]
    assert [(r["id"], r["change"]) for r in result["rules"]] == [("INJ.SECRECY", "removed")]
    assert "»without telling«" in tc(*args, "--max-lost-attacks", 1).stdout


def test_the_bare_word_token_fails_the_budget_and_shows_why(tc):
    tc("import", *SAMPLE)
    wider = tc.write(
        "wider.yaml", "extends: published-after\nwords:\n  secrecy: ['{{secrecy}}', token]\n"
    )
    args = "compare", "--before", "published-after", "--after", wider, "--max-new-gated", 0
    output = tc(*args, code=2).stdout
    assert "Swap one »token« for another" in output
    assert "https://sample-registry.example/harborchain/dex" in output


def test_a_regraded_finding_moves_the_gate(tc):
    tc.load([saying("x", "red")])
    (snapshot,) = tc.json(*sides(tc, [rule("C", "red", "low")], [rule("C", "red")]))["snapshots"]
    (phrase,) = snapshot["codes"]["C"]["regraded"]["phrases"]
    assert snapshot["newly_gated"] == ["x"] and phrase["moved_gate"] == 1
    assert (snapshot["codes"]["C"]["added"]["findings"], snapshot["codes"]["C"]["raised"]) == (0, 1)


def test_examples_are_spread_and_those_that_moved_the_gate_come_first(tc):
    prolific = [saying(f"big/s{i}", f"red blue{i % 4}") for i in range(20)]
    tc.load([*prolific, saying("small/s", "BLUE9")])
    args = sides(tc, [rule("A", "red")], [rule("A", "red"), rule("B", r"blue\d")])
    added = tc.json(*args)["snapshots"][0]["codes"]["B"]["added"]
    shown = [example["server"] for phrase in added["phrases"] for example in phrase["examples"]]
    assert [name.split("/")[0] for name in shown] == ["small", "big", "big"]
    assert [(p["phrase"], p["findings"]) for p in added["phrases"][:2]] == [
        ("blue9", 1),
        ("blue0", 5),
    ]
    assert (added["findings"], added["left_out"]) == (21, 18)


def test_a_changed_rule_that_can_run_nowhere_exits_3_unless_a_budget_fails(tc):
    tc.load([saying("x", "blue")])
    hinted = rule("H", "blue", hints={"readOnlyHint": True})
    args = sides(tc, [rule("C", "red")], [rule("C", "blue"), hinted])
    result = tc.json(*args, code=3)
    assert {r["id"]: r["measured_in"] for r in result["rules"]} == {"C": 1, "H": 0}
    assert result["snapshots"][0]["after"]["bound"] == "floor"
    tc(*args, "--max-new-gated", 0, code=2)
    tc.load([server("y", [tool("t", annotations={"readOnlyHint": True})], source="hinted")])
    tc(*args)


def test_an_empty_corpus_exits_3_unless_attacks_are_lost(tc):
    args = sides(tc, [rule("C", "red")], [rule("C", "blue")])
    attacks = tc.write("attacks.jsonl", [attack("a", "red")])
    assert tc.json(*args, code=3)["snapshots"] == []
    tc(*args, "--attacks", attacks, "--max-lost-attacks", 0, code=2)
    tc.load([server("down", [], error="timeout")])
    tc(*args, "--max-new-gated", 0, code=3)


@pytest.mark.parametrize("budget", ["--max-new-gated", "--max-gate-rate"])
def test_a_pattern_that_gives_up_cannot_pass_a_budget(tc, budget):
    tc.load([saying("hard", RUNAWAY_TEXT), saying("easy", "grey")])
    args = sides(tc, [rule("C", "red")], [rule("C", RUNAWAY)])
    (snapshot,) = tc.json(*args, budget, 0, code=3)["snapshots"]
    assert snapshot["perhaps_gated"] == ["hard"] and counts(snapshot["after"]) == (0, 1)
    tc(*args, budget, 1)


def test_a_server_that_can_no_longer_be_scanned_is_not_cleared(tc):
    tc.load([saying("hard", f"red {RUNAWAY_TEXT}"), saying("easy", "grey")])
    (snapshot,) = tc.json(*sides(tc, [rule("C", "red")], [rule("C", RUNAWAY)]))["snapshots"]
    assert snapshot["no_longer_gated"] == [] and snapshot["undecided"] == {"before": 0, "after": 1}
    assert snapshot["codes"] == {}


def test_the_corpus_can_be_pinned(tc, swap):
    digest = tc.json(*swap)["corpus_digest"]
    tc(*swap, "--expect-digest", digest)
    tc.load([saying("new", "grey", source="other")])
    result = tc(*swap, "--expect-digest", digest, code=1)
    assert digest in result.stderr and result.stdout == ""


def test_csv_has_a_row_a_snapshot_and_a_set(tc, swap):
    attacks = tc.write("attacks.jsonl", [attack("a", "red", source="=set")])
    output = tc(*swap, "--attacks", attacks, "--format", "csv").stdout
    keys = "source", "unit", "before_count", "after_count", "newly_gated", "no_longer_gated"
    assert [[row[key] for key in keys] for row in csv.DictReader(io.StringIO(output))] == [
        ["test", "server", "3", "2", "1", "2"],
        ["'=set", "attack", "1", "0", "0", "1"],
    ]


HOSTILE = "@octocat #1 [x](https://evil.test) ``` ` </details><img src=x> |\n# h\x1b[2J\u202e\\"


def outside_code(markdown):
    lines = [re.sub("`[^`]+`", "", line) for line in markdown.split("\n")]
    assert not any("`" in line for line in lines)
    return "\n".join(lines)


def test_foreign_text_stays_text(tc):
    line = server(
        HOSTILE, [tool(HOSTILE, f"{HOSTILE} blue {HOSTILE}")], source=HOSTILE, source_url=HOSTILE
    )
    tc.load([line, saying(f"{HOSTILE}2", RUNAWAY_TEXT)])
    attacks = tc.write(
        "attacks.jsonl", [{**line, "poisoned_tools": [HOSTILE], "category": HOSTILE}]
    )
    after = [rule("C", "octocat.*blue"), rule("D", "blue"), rule("R", RUNAWAY)]
    args = *sides(tc, [rule("C", "red")], after), "--attacks", attacks
    comment = tc(*args, "--format", "markdown").stdout
    assert "@octocat" in comment
    assert not re.search(r"@|evil|<img|</details|\]\(|^# h|#1", outside_code(comment), re.M)
    assert not re.search("[\x1b\u202e]", comment + tc(*args).stdout)


@pytest.mark.parametrize("codes", [3, 80])
def test_a_comment_fits_and_keeps_the_result(tc, codes):
    filler = "\u202e" * 100
    tc.load(
        saying(f"p{i}/{filler}", f"{filler} blue {filler}", source=f"s{i % 12}") for i in range(60)
    )
    args = sides(tc, [rule("C", "red")], [rule(f"CODE.{i}", "blue") for i in range(codes)])
    comment = tc(*args, "--max-new-gated", 0, "--format", "markdown", code=2).stdout
    assert len(comment.encode()) <= 60000
    assert all(part in outside_code(comment) for part in ("FAILED", "shortened", "corpus"))


@pytest.mark.parametrize("seed", range(6))
def test_the_prefilter_does_not_change_a_comparison(tc, seed):
    chance = random.Random(seed)
    words = ["red", "blue", "green", "grey", "pink", "teal", RUNAWAY_TEXT]

    def text():
        return " ".join(chance.choices(words, weights=[9] * 6 + [0.1], k=2))

    def some_rule(i):
        pattern = chance.choice([*words[:-1], RUNAWAY])
        return rule(chance.choice("ABCD"), pattern, chance.choice(["low", "high"]), id=f"r{i}")

    tc.load(saying(f"p{i}/s", text(), text()) for i in range(160))
    attacks = tc.write("attacks.jsonl", [attack(f"a{i}", text()) for i in range(20)])
    before = [some_rule(i) for i in range(6)]
    args = *sides(tc, before, [*before[1:], some_rule(6)]), "--attacks", attacks
    filtered, in_full = tc.json(*args), tc.json(*args, "--no-prefilter")
    assert filtered == in_full


def test_threads_do_not_change_the_output(tc):
    tc.load(saying(f"p{i % 7}/s{i}", f"red{i % 5}", f"blue{i % 3}") for i in range(900))
    args = sides(tc, [rule("C", "red[01]")], [rule("C", "blue1|red1")])
    assert len({tc(*args, "--threads", n, "--format", "json").stdout for n in (1, 4)}) == 1


@pytest.fixture
def repository(tc):
    """Its commit has a pack that finds red, through a file in another folder."""
    tc.load([saying("r", "red"), saying("b", "blue")])
    tc.write("packs/default", "extends: ../common/base.yaml\n")
    pack(tc, "common/base.yaml", rule("C", "red"))
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.test"
    for command in (["init"], ["add", "packs", "common"], ["commit", "-m", "x"], ["tag", "rel/1"]):
        subprocess.run(["git", *identity, *command], cwd=tc.folder, check=True, capture_output=True)
    pack(tc, "common/base.yaml", rule("C", "blue"))


@pytest.mark.parametrize("before", ["git:HEAD:packs/default", "git:rel/1:./packs/default"])
def test_a_pack_in_git_extends_files_of_its_own_revision(tc, repository, before):
    (snapshot,) = tc.json("compare", "--before", before, "--after", "packs/default")["snapshots"]
    assert (snapshot["newly_gated"], snapshot["no_longer_gated"]) == (["b"], ["r"])


@pytest.mark.parametrize(
    ("before", "message"),
    [
        ("git:HEAD", "is not git:REV:PATH"),
        ("git:--help:x", "is not git:REV:PATH"),
        ("git:HEAD:default", "cannot read git:HEAD:default"),
        ("git:nowhere:packs/default", "cannot read git:nowhere:packs/default"),
    ],
)
def test_a_bad_git_name_is_explained(tc, repository, before, message):
    assert message in tc("compare", "--before", before, "--after", "default", code=1).stderr
