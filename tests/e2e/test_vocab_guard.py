"""`vocab --guard`, on a corpus and on one target."""

import json

import pytest
from fakes import Mcp
from replay import Replay
from support import server, tool

SHOP = [
    tool("buy_item", "Buy an item."),
    tool("Sell_Stock", "Sell a stock."),
    tool("transfer", "Transfer money."),
    tool("get_buyer", "Get a buyer."),
]
BANK = [tool("transfer_funds", "Transfer funds."), tool("refund", "Refund a payment.")]
DESK = [tool("refund", "Refund a charge."), tool("transfer_usdc", "Transfer USDC.")]


@pytest.fixture
def corpus(tc):
    tc.load([server("shop", SHOP), server("bank", BANK), server("desk", DESK)])
    return tc


def check(tc, guard, *args, **options):
    document = tc.json("vocab", "--guard", tc.write("guard.txt", guard), *args, **options)
    return document["snapshots"][0]


def test_report(corpus):
    report = check(corpus, "buy\nsell\n")
    assert (report["intercepted"]["count"], report["intercepted"]["of"]) == (2, 7)
    assert (report["harmless"]["count"], report["harmless"]["of"]) == (1, 3)
    assert (report["fully_guarded"]["count"], report["fully_guarded"]["of"]) == (0, 3)
    assert report["harmless_names"] == [{"name": "get_buyer", "tools": 1}]
    assert len(report["unguarded"]) == len(corpus.jsonl("vocab", "--guard", "guard.txt")) == 5
    assert report["additions"] == [{"name": "transfer", "tools": 3}, {"name": "refund", "tools": 2}]
    assert "2 of 7 money tools" in corpus("vocab", "--guard", "guard.txt").stdout
    assert check(corpus, "x", "--match", "exact")["additions"][0] == {"name": "refund", "tools": 2}


@pytest.mark.parametrize(
    ("match", "guard", "matched"),
    [
        ("substring", "BUY, sell", 3),
        ("substring", "transfer_u\ntransfer\ntransfer_fz", 3),
        ("substring", "# a comment, buy\nrefund # another, sell\n,,\n", 2),
        ("substring", '["buy", "refund"]', 4),
        ("substring", '"buy", "",\r\n"refund"', 4),
        ("substring", 'buy;sell\t"refund"\t"usdc";', 6),
        ("exact", "transfer,sell_stock", 1),
        ("glob", "transfer_*, [bS,]*", 4),
        ("regex", "^t.{1,7}$, (?i)^SELL", 2),
        ("regex", "^(buy|get)_", 2),
    ],
)
def test_lists_and_ways_to_match(corpus, match, guard, matched):
    assert check(corpus, guard, "--match", match)["matched"] == matched


@pytest.mark.parametrize("form", ["text", "json", "jsonl", "csv"])
@pytest.mark.parametrize("match", ["substring", "exact"])
def test_the_union_guards_everything(corpus, form, match):
    odd = ["pay, now", "pay;now", "#pay", "[pay]", "支付"]
    if form != "csv":  # which alters what a spreadsheet or a terminal might obey
        odd += [' "pay" ', "pay\nnow", "{pay}", "pay\u202e", "-pay"]
    corpus.load([server("odd", [tool(name, "Pay a bill.") for name in odd], source="odd")])
    corpus.write("all.txt", corpus("vocab", "--names", "--union", "--format", form).stdout)
    document = corpus.json("vocab", "--guard", "all.txt", "--match", match)
    assert document["entries"] == 6 + len(odd)
    assert [report["intercepted"]["rate"] for report in document["snapshots"]] == [1, 1]


@pytest.mark.parametrize(
    ("match", "guard", "message"),
    [
        ("substring", "# nothing\n", "the guard list has no names"),
        ("substring", 'buy\n"sell', "guard.txt:2:"),
        ("substring", '["buy", 3]', "expected a name"),
        ("regex", "buy\n(sell", "guard.txt:2: bad regex"),
    ],
)
def test_a_bad_list_is_an_error(corpus, match, guard, message):
    corpus.write("guard.txt", guard)
    assert message in corpus("vocab", "--guard", "guard.txt", "--match", match, code=1).stderr


def on_target(tc, guard, target, *args, code):
    tc.write("guard.txt", guard)
    return tc("vocab", "--guard", "guard.txt", "--target", target, *args, code=code)


def test_target(tc):
    target = tc.write("tools.json", {"tools": SHOP})
    partly = on_target(tc, "buy,sell", target, code=2).stdout
    assert "1 money tool is unguarded" in partly
    assert "transfer" in partly.split("Unguarded:")[1]
    assert "matches nothing" not in partly
    assert "matches nothing at all" in on_target(tc, "place_order", target, code=2).stdout
    assert (
        "Every money tool is guarded" in on_target(tc, "buy,sell,transfer", target, code=0).stdout
    )
    result = on_target(tc, "place_order", target, "--format", "json", code=2)
    assert json.loads(result.stdout)["matches_nothing"]
    assert "matches nothing at all" in result.stderr
    assert not tc.db.exists()


def test_a_target_without_money_tools_passes(tc):
    target = tc.write("tools.json", {"tools": [tool("add_note")]})
    assert "No tool was found to move money" in on_target(tc, "buy", target, code=0).stdout


def test_a_target_that_was_not_read_is_not_guarded(tc):
    closed = server("closed", [], error="HTTP 401")
    nothing = on_target(tc, "buy", tc.write("closed.jsonl", [closed]), code=1)
    assert "auth_required" in nothing.stderr
    part = tc.write("part.jsonl", [closed, server("open", SHOP[:1])])
    result = on_target(tc, "buy", part, code=1)
    assert "Part of the target" in result.stderr
    assert "Every money tool is guarded" not in result.stdout


def test_a_live_target_cannot_echo_its_credential(tc):
    key = "k9Zq81LmTw4XbV7c"
    with Replay(Mcp(tools=[*SHOP, tool(f"pay_{key}", "Pay a bill.")])) as live:
        result = on_target(tc, "buy,sell", live.url, "--header", f"X-Api-Key: {key}", code=2)
        assert live.requests[-1].headers["X-Api-Key"] == key
    assert "2 money tools are unguarded" in result.stdout
    assert key not in result.stdout + result.stderr


def test_a_target_can_be_source_code(tc):
    source = '''from mcp.server.fastmcp import FastMCP
mcp = FastMCP("bank")

@mcp.tool()
def wire(amount: int) -> str:
    """Send money abroad."""
'''
    tc.write("bank/server.py", source)
    assert "wire" in on_target(tc, "buy", "bank", code=2).stdout
    assert [row["tool"] for row in tc.jsonl("vocab", "--tools", "--target", "bank")] == ["wire"]
