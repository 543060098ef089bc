"""Published figures beside ours."""

import csv
import io

import exact
import pytest
from packs import counts, pack, rule, saying
from support import SAMPLE, server, tool

SCHEMA = {"properties": {"id": {"description": "Which one"}}}
CLAIM = {
    "id": "mine",
    "title": "Servers gated",
    "figure": "gated",
    "unit": "server",
    "rules": "pack.yaml",
    "fields": ["name", "description"],
    "published": {"count": 0, "of": 50},
}


def claims_of(result):
    return {claim["id"]: claim for study in result["studies"] for claim in study["claims"]}


def study(tc, **changes):
    pack(tc, "study/pack.yaml", rule("C", "red"))
    document = {"id": "mine", "title": "Mine", "credit": "Me", "claims": [{**CLAIM, **changes}]}
    return "reproduce", "--claims", tc.write("study/claims.yaml", document), "--study", "mine"


@pytest.fixture
def registry(tc):
    """Of 100 servers, 2 are gated by their words and 3 only by their annotations."""
    tools = [tool("t", "Fields are silently dropped.")] * 2
    tools += [tool("t", "Delete a note.", annotations={"readOnlyHint": True})] * 3
    tools += [tool("t", inputSchema=SCHEMA)] * 95
    tc.load(server(f"s{i}", [each]) for i, each in enumerate(tools))


def test_only_rules_that_could_run_in_the_study_count(tc, registry):
    claims = claims_of(tc.json("reproduce"))
    (before,), (after,) = (
        claims["smithery-before"]["snapshots"],
        claims["smithery-after"]["snapshots"],
    )
    assert [counts(before[key]) for key in ("measured", "all_rules")] == [(2, 100), (5, 100)]
    assert [counts(after[key]) for key in ("measured", "all_rules")] == [(0, 100), (3, 100)]
    assert before["measured"]["bound"] == "exact"
    assert before["published"]["p"] == pytest.approx(exact.fisher(2, 100, 20, 467))
    assert before["corrected"]["p"] == pytest.approx(exact.fisher(2, 100, 20, 267))
    assert after["published"] == {"verdict": "consistent", "test": "fisher", "p": 1}
    assert "about files" in claims["github-after"]["snapshots"][0]["published"]["why"]


def test_every_format_has_the_verdicts(tc, registry):
    for form in ("text", "markdown"):
        assert "consistent (p = 0.4)" in tc("reproduce", "--format", form).stdout
    row = next(csv.DictReader(io.StringIO(tc("reproduce", "--format", "csv").stdout)))
    assert [row[key] for key in ("stated_of", "count", "verdict")] == ["467", "2", "consistent"]


def test_a_source_that_lacks_a_field_cannot_measure_the_claim(tc):
    tc.load([saying("a", "red")])
    result = tc.json("reproduce", "--study", "false-alarms", code=3)
    (snapshot,) = claims_of(result)["smithery-before"]["snapshots"]
    assert snapshot["measured"] == {"refused": "the source did not supply inputSchema"}
    assert snapshot["published"]["verdict"] == "cannot be measured"


def test_invented_data_is_refused(tc):
    tc("import", *SAMPLE)
    assert "invented" in tc("reproduce", code=3).stderr
    for claim in claims_of(tc.json("reproduce", code=3)).values():
        assert [s["measured"] for s in claim["snapshots"]] == [
            {"refused": "the data is invented"}
        ] * 3


def test_vocabulary_figures_are_those_of_vocab(tc):
    pay = tool("send_payment", "Send a payment to a recipient.")
    refund = tool("refund_payment", "Refund a payment to the customer.")
    tc.load([server("a", [pay]), server("b", [pay, refund]), saying("c", "grey")])
    claims = {
        name: c["snapshots"][0] for name, c in claims_of(tc.json("reproduce", code=3)).items()
    }
    assert counts(claims["on-one-server"]["measured"]) == (1, 2)
    assert claims["on-one-server"]["published"]["why"] == "there is too little data to tell"
    assert claims["names"]["measured"] == {"count": 2, "unit": "name"}
    assert claims["names"]["published"]["verdict"] == "cannot be measured"
    assert "refused" in claims["annotated"]["measured"]


def test_a_users_study_counts_only_text_in_its_fields(tc):
    hidden = server("schema", [tool("t", inputSchema={"description": "red"})])
    tc.load([hidden, *(saying(f"s{i}", "red") for i in range(9))])
    (snapshot,) = claims_of(tc.json(*study(tc)))["mine"]["snapshots"]
    assert (counts(snapshot["measured"]), counts(snapshot["all_rules"])) == ((9, 10), (10, 10))
    assert snapshot["published"]["verdict"] == "differs"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"published": {"count": 5, "of": 4}}, "no less"),
        ({"published": {"count": 1.5, "of": 4}}, "whole number"),
        ({"published": {"share": 24}}, "fraction"),
        ({"published": None}, "needs 'published'"),
        ({"figure": "luck"}, "luck"),
        ({"fields": []}, "needs 'rules' and 'fields'"),
        ({"fields": ["colour"]}, "colour"),
        ({"feilds": []}, "feilds"),
        ({"rules": "exec:touch ran"}, "exec:touch ran"),
    ],
)
def test_a_mistake_in_a_study_names_its_place(tc, changes, message):
    tc.load([saying("a", "red")])
    errors = tc(*study(tc, **changes), code=1).stderr
    assert "claims.yaml:1" in errors and message in errors
    assert not (tc.folder / "ran").exists()
