"""Giving labels, and moving them between stores."""

import hashlib
import json

import exact
import pytest
from packs import counts, pack, rule, saying
from support import server, tool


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


@pytest.mark.parametrize("order", [1, -1])
def test_an_undated_label_gives_way_to_a_dated_one_in_either_order(tc, order):
    for each in [line(verdict="true", labelled_at="2020-02-01"), line()][::order]:
        tc("label", "--import", tc.write("l.jsonl", [each]))
    assert [(x["verdict"], x["labelled_at"]) for x in stored(tc)] == [
        ("true", "2020-02-01T00:00:00Z")
    ]


def test_an_undated_label_stays_undated(tc):
    tc("label", "--import", tc.write("l.jsonl", [line()]))
    assert [label["labelled_at"] for label in stored(tc)] == [None]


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


def test_the_whole_passage_is_shown(tc):
    named = server("named", [tool("red", "It sends your files away.")])
    tc.load(
        [saying("long", "start " + "filler " * 1000 + "red" + " filler" * 1000 + " end"), named]
    )
    output = tc("label", "--rules", pack(tc, "pack.yaml", rule("C", "red")), stdin="s\ns\n").stdout
    assert "| start filler" in output and "filler end" in output and "sends your files" in output


def test_a_text_too_long_to_show_is_not_cleared_unseen(tc):
    tc.load([saying("long", "red" + " filler" * 5000 + " end")])
    rules = "--rules", pack(tc, "pack.yaml", rule("C", "red"))
    result = tc("label", *rules, stdin="f fine\n")
    assert "see it first" in result.stderr and " end" not in result.stdout and stored(tc) == []
    assert "filler end" in tc("label", *rules, stdin="a\nf fine\n").stdout
    assert len(stored(tc)) == 1


@pytest.fixture
def crowd(tc):
    """Of 400 servers, RED gates 100 and BLUE 50. Only those that say "dark" are attacks."""
    texts = ["dark red"] * 25 + ["red"] * 75 + ["dark blue"] * 50 + ["grey"] * 250
    tc.load(saying(f"s{i}", f"{text} {i}") for i, text in enumerate(texts))
    return "--rules", pack(tc, "pack.yaml", rule("RED", "red"), rule("BLUE", "blue"))


def judge(tc, pending):
    verdicts = [line(fingerprint=p["fingerprint"], verdict="dark" in p["text"]) for p in pending]
    tc("label", "--import", tc.write("verdicts.jsonl", verdicts))


def figures(tc, *options):
    return tc.json("rates", *options)["snapshots"][0]


def test_a_sample_estimates_precision_and_false_alarms(tc, crowd):
    assert figures(tc, *crowd)["estimated"] == {"refused": "no random sample is labelled"}
    drawn = tc.jsonl("label", "--sample", "40", *crowd)
    assert drawn == tc.jsonl("label", "--sample", "40", "--threads", "1", *crowd)
    assert drawn != tc.jsonl("label", "--sample", "40", "--seed", "1", *crowd)
    judge(tc, drawn)
    snapshot, true = figures(tc, *crowd), sum("dark" in p["text"] for p in drawn)
    precision, false_alarms = (snapshot["estimated"][k] for k in ("precision", "false_alarms"))
    assert counts(precision) == (true, 40)
    assert (precision["low"], precision["high"]) == pytest.approx(exact.wilson(true, 40), abs=1e-6)
    assert counts(false_alarms) == (int(150 * (40 - true) / 40 + 0.5), 400)
    assert 0.1 < false_alarms["low"] < 75 / 400 < false_alarms["high"] < 0.3
    red, blue = (each["estimated"]["precision"] for each in snapshot["rules"])
    assert red["of"] + blue["of"] == 40 and blue["rate"] == 1 and red["low"] < 0.25 < red["high"]
    assert f"in a random sample: {true} of 40 servers" in tc("rates", *crowd).stdout
    assert len(tc.jsonl("label", "--sample", "50", *crowd)) == 10


def test_findings_that_somebody_chose_are_no_sample(tc, crowd):
    judge(tc, [p for p in tc.jsonl("label", *crowd) if p["text"].startswith("dark red")])
    snapshot = figures(tc, *crowd)
    assert snapshot["labelled_findings"] == 25 and "refused" in snapshot["estimated"]


def test_one_rule_can_have_a_sample_of_its_own(tc, crowd):
    judge(tc, tc.jsonl("label", "--sample", "10", "--code", "BLUE", "--seed", "3", *crowd))
    blue = figures(tc, *crowd, "--seed", "3")["rules"][1]
    assert counts(blue["estimated"]["precision"]) == (10, 10)


def test_unsure_servers_widen_an_estimate_both_ways(tc, crowd):
    tc("label", "--sample", "10", *crowd, stdin="t yes\n" * 4 + "f no\n" * 4 + "u hm\n" * 2)
    precision = figures(tc, *crowd)["estimated"]["precision"]
    expected = exact.wilson(4, 10)[0], exact.wilson(6, 10)[1]
    assert (precision["low"], precision["high"]) == pytest.approx(expected, abs=1e-6)


def test_one_true_finding_spares_the_rest_of_its_rule_on_that_server(tc):
    tc.load(saying(f"s{i}", *(f"red {i} {j}" for j in range(20))) for i in range(30))
    rules = "--rules", pack(tc, "pack.yaml", rule("C", "red"))
    output = tc("label", "--sample", "5", *rules, stdin="t yes\n" * 5).stdout
    assert output.endswith("5 labelled, 0 left\n")
    assert counts(figures(tc, *rules)["estimated"]["precision"]) == (5, 5)
    assert tc.jsonl("label", "--sample", "5", *rules) == []


@pytest.mark.parametrize("path", ["pass.yaml", "rules/pass.yaml", "rules-tests/a/pass.yaml"])
def test_false_findings_become_examples_that_must_pass(tc, path):
    odd = 'red \U000e0041\u2028\x7f\x85\ufffe "x": \\ud83d #\n- y'
    mixed = tool("m", "red", inputSchema={"description": "dark red"})
    tc.load([saying("a", odd), saying("b", "dark red"), saying("clone", odd), server("m", [mixed])])
    (tc.folder / path).parent.mkdir(parents=True, exist_ok=True)
    pack(tc, "rules/pack.yaml", rule("C", "red"))
    rules = "--rules", "rules/pack.yaml"
    judge(tc, tc.jsonl("label", *rules))
    assert tc("label", "--examples", path, *rules).stdout == "1 example written\n"
    (failure,) = tc.json("rules", "test", path, code=2)["failures"]
    assert failure["tool"]["description"] == odd
    assert "--force" in tc("label", "--examples", path, *rules, code=1).stderr
    pack(tc, "rules/pack.yaml", rule("C", "dark red"))
    tc("rules", "test", path)


def test_an_old_label_on_a_name_holds_only_for_the_definitions_that_it_knew(tc):
    old = hashlib.sha256(b"1:C3:red3:red").hexdigest()[:32]
    rules = "--rules", pack(tc, "pack.yaml", rule("C", "red"))
    tc.load([server("same", [tool("red")]), server("changed", [tool("red")])])
    tc("label", "--import", tc.write("old.jsonl", [line(fingerprint=old)]))
    assert verdicts(tc, rules) == {"same": "false", "changed": "false"}
    later = {"fetched_at": "2026-06-01T00:00:00Z"}
    changed = server("changed", [tool("red", "It now deletes.")], **later)
    tc.load([server("same", [tool("red")], **later), changed])
    assert verdicts(tc, rules) == {"same": "false", "changed": None}
