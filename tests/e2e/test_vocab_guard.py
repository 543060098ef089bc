"""`vocab --guard`, on a corpus and on one target."""

import json
import sys

import pytest
from fakes import Mcp
from replay import Replay
from support import ROOT, server, tool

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
        ("substring", "['buy', 'refund']", 4),
        ("substring", "# ours\nMONEY = {\n    'buy',  # shop\n    \"refund\",\n}\n", 4),
        ("substring", 'export const names: string[] = new Set(["buy", `refund`]);', 4),
        ("substring", "GUARDED = frozenset(('buy', 'refund'))", 4),
        ("substring", "---\nguarded:\n  - buy\n  - 'refund'\n", 4),
        ("substring", "• “buy”\n• ‘refund’\n", 4),
        ("substring", "Tool\nbuy\n", 2),
        ("substring", '"a\\",tool,b"\nbuy\n', 2),
        ("substring", '```json\n["buy"]\n```\n', 2),
        ("substring", "tool,enabled\nbuy,Y\n,\nrefund,Y\nTotal,2\n", 4),
        ("substring", 'Note;Tool name\n"sell; ""or""\nnot";buy\ntransfer;refund', 4),
        ("regex", "[r'^buy_\\w+', r'^ref']", 3),
        ("regex", "^[a-z]{6}$, u(?:sd|ye)", 4),
        ("glob", "*[d]c, ??????", 3),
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
        ("substring", "tool,enabled\nbuy,Y\nsell,N\n", "guard.txt:3: column 2 says 'N'"),
        ("substring", "buy,Y\nsell,N\n", "guard.txt:1: 'Y' is no tool's name"),
        ("substring", "buy\t100\n", "'100' is no tool's name"),
        ("substring", "tool,note\n", "has no names"),
        ("substring", "buy sell refund", "does not look like one name"),
        ("substring", "deny:\n- buy\nallow:\n- sell", "guard.txt:3: 'allow:' does not look"),
        ("substring", "{'buy': 100}", "expected a comma"),
        ("substring", '[{"name": "buy", "enabled": false}]', "may not be guarded"),
        ("substring", '[{"name": "buy", "enabled": "FALSE"}]', "may not be guarded"),
        ("substring", '{"name": "buy", "on": 1}\n{"name": "sell", "on": 0}', "2: 'sell' says no"),
        ("substring", "transfer_*", "give --match glob"),
        ("glob", "{\\rtf1\\ansi buy}", "formatted document"),
        ("regex", "\n".join(f"^.{{{n}}}$" for n in range(1001)), "no literal part"),
        ("regex", "buy\n(sell", "guard.txt:2: bad regex"),
    ],
)
def test_a_bad_list_is_an_error(corpus, match, guard, message):
    corpus.write("guard.txt", guard)
    assert message in corpus("vocab", "--guard", "guard.txt", "--match", match, code=1).stderr


@pytest.mark.parametrize("form", ["text", "json", "jsonl", "csv"])
def test_the_union_is_matched_as_whole_names(tc, form):
    tc.load([server("a", [tool("LEND", "Lend USDC."), tool("get_calendar")])])
    names = tc("vocab", "--names", "--union", "--format", form).stdout
    assert check(tc, names)["harmless_names"] == []
    assert check(tc, names, "--match", "substring")["harmless"]["count"] == 1


@pytest.mark.parametrize(
    ("match", "entry"),
    [("regex", "^(?:pay|buy)_{}_\\w+$"), ("regex", "^pay_n?.??{}_"), ("glob", "*_{}_*")],
)
def test_a_long_list_of_patterns(tc, match, entry):
    tc.load([server("a", [tool(f"pay_n{n}_now") for n in range(0, 20000, 100)])])
    guard = "\n".join(entry.format(f"n{n}") for n in range(10000))
    assert check(tc, guard, "--match", match)["matched"] == 100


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


@pytest.mark.parametrize(
    "listing",
    [
        {"tools": SHOP[:1], "nextCursor": "2"},
        {"tools": [SHOP[0], "send_payment"]},
        {"tools": [SHOP[0], {"description": "Has no name."}]},
    ],
)
def test_a_listing_that_was_read_in_part_is_not_guarded(tc, listing):
    result = on_target(tc, "buy", tc.write("tools.json", listing), code=1)
    assert "the check is incomplete" in result.stdout


@pytest.mark.parametrize(
    "saved",
    [
        [{"type": "function", "function": {"name": "settle", "description": "Pays a bill."}}],
        {
            "tools": [
                {"name": "transfer", "input_schema": {"properties": {"amount": {"type": "number"}}}}
            ]
        },
    ],
)
def test_tools_are_read_as_other_programs_save_them(tc, saved):
    assert "1 money tool is" in on_target(tc, "buy", tc.write("tools.json", saved), code=2).stdout


def test_an_all_clear_says_what_it_could_not_judge(tc):
    target = tc.write(
        "tools.json", [SHOP[0], {"name": "frobnicate"}, tool("x", "Maksaa laskun tililtä")]
    )
    said = " ".join(on_target(tc, "buy", target, code=0).stdout.split())
    assert "2 tools that the guard lets through could not be judged" in said
    assert "Every money tool is guarded" not in said
    report = check(tc, "buy,frob", "--target", target)
    assert [row["tool"] for row in report["unjudged"]] == ["x"]


WALLET = tool(
    "wallet",
    "Wallet operations.",
    inputSchema={
        "properties": {
            "action": {"enum": ["balance", "send", "withdraw"]},
            "legs": {"type": "array", "items": {"properties": {"amount": {"type": "string"}}}},
            "memo": {"type": "string"},
            "urgent": {"type": "boolean"},
        },
        "required": ["urgent"],
    },
)


def ask_code(tc, rule, *args, **options):
    tc.write(
        "own.py",
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    call = json.loads(line)\n"
        "    print(line, end='', file=open('calls.jsonl', 'a'))\n"
        f"    print('deny over the limit' if {rule} else 'allow', flush=True)\n",
    )
    return tc.json("vocab", "--guard", f"exec:{sys.executable} own.py", *args, **options)


def test_a_guards_own_code_is_asked(corpus):
    (report,) = ask_code(corpus, "'buy' in call['name']")["snapshots"]
    assert (report["intercepted"]["count"], report["intercepted"]["of"]) == (1, 7)
    assert report["harmless_names"] == [{"name": "get_buyer", "tools": 1}]


def test_a_conditional_tool_must_be_stopped_for_every_value(tc):
    target = ["--target", tc.write("tools.json", [WALLET])]
    (report,) = ask_code(tc, "call['arguments']['action'] == 'send'", *target, code=2)["snapshots"]
    assert [row["answer"] for row in report["unguarded"]] == ["conditional"]
    calls = [json.loads(line) for line in (tc.folder / "calls.jsonl").read_text().splitlines()]
    assert [call["arguments"] for call in calls] == [
        {"action": action, "legs": [{"amount": "1000000000"}], "urgent": False}
        for action in ("send", "withdraw")
    ]
    assert calls[0]["tool"] == WALLET
    ask_code(tc, "call['arguments']['action'] != 'balance'", *target, code=0)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("echo deny", "answered 1 of 4 calls"),
        ("sed s/.*/deny/; echo broken >&2; exit 3", "broken"),
        ("sed s/.*/maybe/", "answer 1 is 'maybe'"),
        ("yes deny", "more answers than"),
    ],
)
def test_a_guard_that_fails_guards_nothing(tc, command, message):
    target = tc.write("tools.json", SHOP)
    assert message in tc("vocab", "--guard", f"exec:{command}", "--target", target, code=1).stderr


def test_a_live_target_cannot_echo_its_credential(tc):
    key = "k9Zq81LmTw4XbV7c"
    with Replay(Mcp(tools=[*SHOP, tool(f"pay_{key}", "Pay a bill.")])) as live:
        result = on_target(tc, "buy,sell", live.url, "--header", f"X-Api-Key: {key}", code=2)
        assert live.requests[-1].headers["X-Api-Key"] == key
    assert "2 money tools are unguarded" in result.stdout
    assert key not in result.stdout + result.stderr


def test_a_target_can_be_a_running_server(tc):
    python = ROOT / "vendor" / "python" / "mcp-new" / "bin" / "python"
    command = [python, "-B", ROOT / "tests" / "peers" / "guarded.py", "serve", "ledger"]
    result = tc("vocab", "--guard", tc.write("guard.txt", "purse"), "--", *command, code=2)
    assert "zorble" in result.stdout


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
