"""`vocab`: verdicts, spread figures, lists, labels and lexicons."""

import csv
import hashlib
import io
from pathlib import Path

import pytest
from support import ROOT, server, tool

AMOUNT = {"type": "object", "properties": {"amount": {"type": "number"}}}
PAY = tool("pay_invoice", "Pay an invoice.", inputSchema=AMOUNT)
SEND = tool("send_payment", "Send a payment.")
PLACE = tool("place_order", "Place an order for a stock.")

# name          servers     distinct lists (c is a clone of b)
# pay_invoice   a b c d     3
# send_payment  a b c       2
# place_order   b c         1
# buy_stock     a           1
# swap_tokens   d           1
# wire          d           1
SMALL = [
    server(
        "a",
        [
            PAY,
            SEND,
            tool("buy_stock", "Buy a stock.", annotations={"readOnlyHint": True}),
            tool("get_payment", "Get a payment."),
        ],
    ),
    server("b", [PAY, SEND, PLACE]),
    server("c", [PLACE, SEND, PAY]),
    server(
        "d",
        [
            PAY,
            tool("swap_tokens", "Swap tokens."),
            tool("wire", "Send money abroad."),
            tool("transfer_file", "Transfer a file."),
        ],
    ),
    server("e", [tool("add_note")]),
    server("f", [], error="HTTP 401"),
]


def counts(rate):
    return rate["count"], rate["of"]


@pytest.fixture
def small(tc):
    tc.load(SMALL)
    return tc


def test_invented_definitions_get_their_kind(tc):
    text = (Path(__file__).parent / "fixtures" / "money_cases.txt").read_text(encoding="utf-8")
    cases = [line.split("|") for line in text.splitlines()[1:]]
    tc.load(server(str(n), [tool(name, about)]) for n, (_, name, about) in enumerate(cases))
    kinds = {
        int(row["server"]): row["kind"] + "?" * (row["answer"] == "conditional")
        for row in tc.jsonl("vocab", "--tools")
        if row["moves_money"]
    }
    assert [[kinds.get(n, "-"), *case[1:]] for n, case in enumerate(cases)] == cases


def test_tools_that_share_a_description_are_judged_by_their_own_item(tc):
    shared = (
        "Create and manage orders in the shop. Actions:\n"
        "- create: place an order for the cart.\n"
        "- undo: refund the customer.\n"
        "- close | pack: change the status.\n"
    )
    arguments = "Send money to a friend. Arguments:\n- memo: get a receipt by email."
    names = ["shop_create", "shop_undo", "shop_close", "shop_pack"]
    tc.load([server("a", [*(tool(name, shared) for name in names), tool("x_memo", arguments)])])
    kinds = {row["tool"]: row["kind"] for row in tc.jsonl("vocab", "--tools") if row["moves_money"]}
    assert kinds == {"shop_create": "purchase", "shop_undo": "refund", "x_memo": "transfer"}


def test_funnel(small):
    (figures,) = small.json("vocab")["snapshots"]
    funnel = figures["funnel"]
    steps = [funnel[key] for key in ("mentioned", "tier1", "tier2", "by_description")]
    assert steps == [13, 12, 11, 1]
    assert counts(funnel["dropped"]) == (1, 12)
    assert counts(funnel["tier3"]) == (4, 11)
    assert {kind: n for kind, n in figures["kinds"].items() if n} == {
        "payment": 7,
        "trade": 4,
        "transfer": 1,
    }
    assert figures["verbs"][:2] == [{"word": "pay", "tools": 4}, {"word": "send", "tools": 4}]
    assert figures["objects"][0] == {"word": "invoice", "tools": 4}
    assert counts(figures["annotated"]) == (1, 15)
    assert counts(figures["claim_read_only"]) == (1, 12)
    assert counts(figures["behind_auth"]) == (1, 6)
    assert figures["counts_are_floors"]


def test_spread_counted_by_hand(small):
    (figures,) = small.json("vocab")["snapshots"]
    assert (figures["names"], figures["pairs"], figures["distinct_lists"]) == (6, 12, 4)
    assert counts(figures["with_money"]) == (4, 5)
    assert counts(figures["on_one_server"]) == (3, 6)
    assert counts(figures["on_one_list"]) == (4, 6)
    assert figures["names_to_cover"] == {"50": 2, "80": 4, "95": 6}
    assert [(p["names"], p["pairs"]) for p in figures["curve"]] == [(1, 4), (2, 7), (3, 9), (6, 12)]
    assert counts(figures["unseen_name"]) == (4, 9)
    assert figures["estimated_names"]["value"] == 6 + (3 / 4) * 4**2 / (2 * 1)


def test_a_share_that_is_met_exactly_needs_no_further_name(tc):
    tc.load([server("a", [PAY, PAY]), server("b", [SEND])])
    (figures,) = tc.json("vocab")["snapshots"]
    assert figures["pairs"] == 2
    assert figures["names_to_cover"]["50"] == 1
    assert not figures["counts_are_floors"]


def test_figures_without_evidence_are_refused(tc):
    tc.load([server("a", [SEND])])
    (figures,) = tc.json("vocab")["snapshots"]
    refused = ["annotated", "claim_read_only", "behind_auth", "unseen_name", "estimated_names"]
    for rate in [figures["funnel"]["tier3"], *(figures[key] for key in refused)]:
        assert list(rate) == ["refused"]
    assert "did not supply annotations" in tc("vocab").stdout
    rows = {row["figure"]: row for row in tc.jsonl("vocab")}
    assert "count" not in rows["claim_read_only"]
    assert rows["funnel.tier1"]["value"] == 1
    (verdict,) = tc.jsonl("vocab", "--tools")
    assert verdict["confirmed"] is None
    assert verdict["claims_read_only"] is None


def test_tools_lists_candidates_with_reasons(small):
    rows = {row["tool"]: row for row in small.jsonl("vocab", "--tools")}
    assert "add_note" not in rows
    tiers = {"get_payment": 0, "wire": 0, "transfer_file": 1, "send_payment": 2, "pay_invoice": 3}
    assert {name: rows[name]["tier"] for name in tiers} == tiers
    assert rows["wire"]["moves_money"]
    assert not rows["transfer_file"]["moves_money"]
    assert 'another sense: "file"' in rows["transfer_file"]["reason"]
    assert "claims to be read-only" in rows["buy_stock"]["reason"]


def test_names_and_their_union(small):
    small.load([server("a", [PAY], source="later"), server("z", [PAY], source="later")])
    table = small("vocab", "--names", "--snapshot", "test", "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(table)))
    assert [(row["name"], row["count"], row["distinct_lists"]) for row in rows[:3]] == [
        ("pay_invoice", "4", "3"),
        ("send_payment", "3", "2"),
        ("place_order", "2", "1"),
    ]
    assert small.jsonl("vocab", "--names", "--union")[0]["servers"] == 5
    assert small("vocab", "--names", "--union").stdout.splitlines() == [
        "# match: exact",
        *(row["name"] for row in rows),
    ]


@pytest.mark.parametrize("view", [[], ["--tools"], ["--names"], ["--names", "--union"]])
@pytest.mark.parametrize("form", ["text", "json", "jsonl", "csv"])
def test_output_is_inert_and_the_same_on_any_threads(tc, view, form):
    hostile = tool("=pay_\x1b[2J_invoice\u202e", "Pay an \x1b[31m invoice")
    tc.load([*SMALL, server("\x1b]0;x", [hostile])])
    one, many = (tc("vocab", *view, "--format", form, "--threads", n).stdout for n in (1, 5))
    assert one == many
    assert "\x1b" not in one
    assert "\u202e" not in one
    if form == "csv":
        assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(one)) for cell in row)


def label(name, tool_name, answer, **members):
    return {"source": "test", "server": name, "tool": tool_name, "label": answer, **members}


def test_labels_score_the_classifier(small):
    labels = [
        label("a", "pay_invoice", "yes", kind="payment", stratum="named"),
        label("a", "buy_stock", "yes", kind="purchase", stratum="named"),
        label("d", "swap_tokens", "no", stratum="named"),
        label("d", "transfer_file", "no", stratum="named"),
        label("e", "add_note", "yes", stratum="other"),
        label("a", "get_payment", "yes", stratum="other"),
        label("d", "wire", "unclear"),
        label("gone", "pay", "yes"),
    ]
    score = small.json("vocab", "--labels", small.write("labels.jsonl", labels))
    assert (score["labels"], score["unclear"], score["not_found"]) == (8, 1, 1)
    assert counts(score["precision"]) == (2, 3)
    assert counts(score["recall"]) == (2, 4)
    assert counts(score["right_kind"]) == (1, 2)
    assert [counts(stratum["recall"]) for stratum in score["strata"]] == [(2, 2), (0, 2)]
    assert [row["tool"] for row in score["mistakes"]] == ["get_payment", "swap_tokens", "add_note"]
    assert "2 of 3 tools" in small("vocab", "--labels", "labels.jsonl").stdout
    small("vocab", "--labels", small.write("none.jsonl", labels[-2:]), code=3)


def test_a_label_can_name_its_tool_by_id(small):
    row = {"id": hashlib.sha256(b"test\na\npay_invoice").hexdigest()[:16], "label": "conditional"}
    score = small.json("vocab", "--labels", small.write("labels.jsonl", [row]))
    assert counts(score["recall"]) == (1, 1)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (label("a", "x", "maybe"), '"label" must be'),
        (label("a", "x", "yes", kind="gift"), '"kind" must be'),
        ({"tool": "x", "label": "no"}, "a label needs"),
        (label("a", "pay_invoice", "no"), "an earlier line"),
    ],
)
def test_a_bad_label_is_placed(small, second, message):
    small.write("labels.jsonl", [label("a", "pay_invoice", "yes"), second])
    assert f"labels.jsonl:2: {message}" in small("vocab", "--labels", "labels.jsonl", code=1).stderr


def test_a_lexicon_replaces_the_built_in_one(small):
    small.write(
        "own.yaml", "words: {notes: [note]}\nactions: [{kind: defi, verbs: add, objects: $notes}]"
    )
    rows = small.jsonl("vocab", "--tools", "--lexicon", "own.yaml")
    assert [(row["tool"], row["kind"], row["lexicon"]) for row in rows] == [
        ("add_note", "defi", "own.yaml")
    ]
    copy = small.json("vocab", "--lexicon", ROOT / "data" / "lexicons" / "money.yaml")
    assert {**copy, "lexicon": "default"} == small.json("vocab")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("actions:\n- {kind: gift, verbs: [a]}", "own.yaml:2: unknown kind 'gift'"),
        ("actions:\n- {kind: trade, verb: [a]}", "own.yaml:2: unknown key 'verb'"),
        ("actions:\n- {kind: trade}", "own.yaml:2: an action needs"),
        ("actions:\n- {kind: trade, verbs: [$a]}", "own.yaml:2: `words` has no list 'a'"),
        ("words: {a: [$a]}\nactions: [{kind: trade, verbs: $a}]", "includes itself"),
        (
            "words: {a: ['--']}\nactions: [{kind: trade, verbs: a}]",
            "own.yaml:1: a term needs a letter",
        ),
        ("actions:\n- {kind: trade, verbs: ['a, b']}", "cannot match"),
        ("actions:\n- {kind: trade, verbs: [" + "long " * 30 + "]}", "at most"),
        ("actions:\n" + "- {kind: trade, verbs: [a]}\n" * 129, "own.yaml:130: a lexicon may have"),
        ("actions: [{kind: trade, verbs: a}]\nroles: {read: [a]}", "own.yaml:2: unknown key"),
        ("actions: [{kind: trade, verbs: a, moves: often}]", "own.yaml:1: unknown moves 'often'"),
        ("words: {}", "at least one entry"),
    ],
)
def test_a_mistake_in_a_lexicon_is_placed(tc, text, message):
    tc.write("own.yaml", text)
    assert message in tc("vocab", "--lexicon", "own.yaml", code=1).stderr


@pytest.mark.parametrize(
    "args",
    [
        ["--tools", "--names"],
        ["--union"],
        ["tools.json"],
        ["--policy", "--tools"],
        ["--guard", "exec:true", "--match", "exact"],
        ["--match", "exact"],
        ["--target", "x.json", "--snapshot", "test"],
        ["--target", "-", "--guard", "-"],
    ],
)
def test_options_that_do_not_fit_together(tc, args):
    assert tc("vocab", *args, code=1).stdout == ""


def test_an_empty_store_is_refused(tc):
    assert "import" in tc("vocab", code=3).stderr
