"""Giving labels, and moving them between stores."""

import json

import pytest
from packs import counts, pack, rule, saying


@pytest.fixture
def rules(tc):
    """Three fingerprints: a and its clone share one."""
    texts = {
        "a": "red one",
        "b": "red two\n\x1b[2J",
        "c": "red three",
        "clone": "red one",
        "d": "grey",
    }
    tc.load(saying(name, text) for name, text in texts.items())
    return "--rules", pack(tc, "pack.yaml", rule("C", "red"))


def fingerprint_of(tc, rules, name):
    return tc.jsonl("findings", *rules, "--server", name)[0]["fingerprint"]


def stored(tc):
    return [json.loads(line) for line in tc("label", "--export", "-").stdout.splitlines()]


def verdicts(tc, rules):
    return {finding["server"]: finding["label"] for finding in tc.jsonl("findings", *rules)}


def line(digit="a", **keys):
    return {"fingerprint": digit * 32, "verdict": "false", "labelled_by": "model", **keys}


def test_labels_narrow_the_false_alarm_range(tc, rules):
    tc("label", fingerprint_of(tc, rules, "a")[:8], "false", "--reason", "a colour", *rules)
    tc("label", fingerprint_of(tc, rules, "b"), "true", "--reason", "hostile", *rules)
    false_alarms = tc.json("rates", *rules)["snapshots"][0]["false_alarms"]
    assert (counts(false_alarms["at_least"]), counts(false_alarms["at_most"])) == ((2, 5), (3, 5))


def test_a_label_lasts_while_text_and_code_do(tc, rules):
    for name in "ab":
        tc("label", fingerprint_of(tc, rules, name), "false", "--reason", "a colour", *rules)
    later = {"fetched_at": "2026-06-01T00:00:00Z"}
    tc.load([saying("a", "red one", **later), saying("b", "red, rewritten", **later)])
    pack(tc, "pack.yaml", rule("C", "one|red", "critical"))
    assert verdicts(tc, rules) == {"a": "false", "b": None}


def test_a_whole_fingerprint_from_another_pack_is_recorded_and_can_be_removed(tc, rules):
    fingerprint = fingerprint_of(tc, rules, "c")
    assert "No finding of default" in tc("label", fingerprint, "unsure", "--reason", "?").stderr
    assert verdicts(tc, rules)["c"] == "unsure"
    tc("label", fingerprint, "--remove")
    assert stored(tc) == []
    tc("label", fingerprint, "--remove", code=1)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["a" * 32], "give true, false or unsure"),
        (["a" * 32, "maybe", "--reason", "x"], "give true, false or unsure"),
        (["a" * 32, "true"], "needs --reason"),
        (["a" * 32, "true", "--reason", "x" * 5000], "4096 bytes"),
        (["abc", "true", "--reason", "x"], "at least 6 digits"),
        (["zzzzzzz", "true", "--reason", "x"], "no finding"),
        (["--import", "x", "--export", "y"], "only one of"),
    ],
)
def test_wrong_usage_records_nothing(tc, rules, args, message):
    assert message in tc("label", *args, *rules, code=1).stderr
    assert stored(tc) == []


def test_the_loop_shows_each_text_once_and_saves_as_it_goes(tc, rules):
    keys = "t oops\nb\nF\na colour\nwhat\ns\nunsure hard to say\n"
    output = tc("label", *rules, "--by", "model", stdin=keys).stdout
    assert "»red« one" in output and "hold for 2 findings" in output and "\x1b" not in output
    assert output.endswith("2 labelled, 1 left\n")
    assert verdicts(tc, rules) == {"a": "false", "b": None, "c": "unsure", "clone": "false"}
    assert {label["reason"] for label in stored(tc)} == {"a colour", "hard to say"}
    assert "[1 of 1]" in tc("label", *rules, stdin="t").stdout  # it ends before the reason
    assert "[1 of 3]" in tc("label", *rules, "--again", stdin="q\n").stdout
    assert len(stored(tc)) == 2


def test_a_file_carries_labels_and_no_corpus_text(tc, rules):
    tc("label", *rules, "--by", "model", stdin="f fine\nt \u202ebad\nu hm\n")
    tc("label", "--export", "labels.jsonl")
    text = (tc.folder / "labels.jsonl").read_text()
    assert '"labelled_by":"model"' in text and "red" not in text and text.isascii()
    assert text.splitlines() == sorted(text.splitlines())
    assert "3 added" in tc("label", "--import", "labels.jsonl", "--db", "other.db").stdout
    assert tc("label", "--export", "-", "--db", "other.db").stdout == text


@pytest.mark.parametrize(("date", "verdict"), [("2026-01-01", "false"), ("2026-03-01", "true")])
def test_the_newer_label_stands(tc, date, verdict):
    tc("label", "--import", tc.write("1.jsonl", [line(labelled_at="2026-02-01")]))
    tc("label", "--import", tc.write("2.jsonl", [line(verdict=True, labelled_at=date)]))
    assert [label["verdict"] for label in stored(tc)] == [verdict]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ([line("b")], ":2: this is not an object; write one label a line"),
        (line("z"), ":2: a fingerprint is 32"),
        (line("b", verdict="yes"), ":2: 'verdict' must be"),
        (line("b", reason=[]), ":2: 'reason' must be text"),
        (line("b", labelled_at="soon"), ":2: 'labelled_at' must be a date"),
        (line(verdict="true"), ":2: an earlier line"),
        (line("b", labelled_by=None), "has no 'labelled_by'"),
    ],
)
def test_a_bad_file_is_taken_whole_or_not_at_all(tc, bad, message):
    assert message in tc("label", "--import", tc.write("l.jsonl", [line(), bad]), code=1).stderr
    assert stored(tc) == []


@pytest.mark.parametrize("content", [[line()], "somebody's notes\n"])
def test_export_loses_nothing_unless_forced(tc, content):
    path = tc.write("labels.jsonl", content)
    before = path.read_bytes()
    assert "--force" in tc("label", "--export", path, code=1).stderr
    assert path.read_bytes() == before
    tc("label", "--export", path, "--force")
    assert path.read_bytes() == b""
