"""`vocab --policy`, and the worked guard of the manual."""

import hashlib
import json
import os
import subprocess
from pathlib import Path

import pytest
from support import BINARY, ROOT, server, tool

NUMBER, TEXT = {"type": "number"}, {"type": "string"}
GUARD = ROOT / "docs" / "examples" / "guard.py"


def said(description, schema=TEXT):
    return {**schema, "description": description}


def fields(**properties):
    return {"type": "object", "properties": properties}


def policy_of(tc, tools, **options):
    listing = json.dumps({"tools": tools})
    return json.loads(tc("vocab", "--policy", "--target", "-", stdin=listing, **options).stdout)


def entry(tc, schema, name="send_payment", description="Send a payment."):
    (found,) = policy_of(tc, [tool(name, description, inputSchema=schema)])["tools"]
    return found


@pytest.mark.parametrize(
    ("schema", "amount", "recipient", "currency"),
    [
        (fields(amount=NUMBER, to=TEXT, currency=TEXT), ["/amount"], ["/to"], ["/currency"]),
        (
            fields(amount_money=fields(amount=NUMBER, currency=TEXT), payee=fields(id=TEXT)),
            ["/amount_money/amount"],
            ["/payee/id"],
            ["/amount_money/currency"],
        ),
        (
            fields(items={"items": fields(amountToSend=TEXT, receiver=TEXT)}),
            ["/items/*/amountToSend"],
            ["/items/*/receiver"],
            [],
        ),
        (
            {
                **fields(body={"anyOf": [{"$ref": "#/$defs/Pay"}, {"type": "null"}]}),
                "$defs": {"Pay": fields(**{"total/usd": NUMBER, "again": {"$ref": "#/$defs/Pay"}})},
            },
            ["/body/total~1usd"],
            [],
            [],
        ),
        (fields(n=said("Amount to pay"), who=said("The recipient's handle")), ["/n"], ["/who"], []),
        (fields(toToken=TEXT, toChain=TEXT, fromAmount=TEXT), ["/fromAmount"], [], ["/toToken"]),
        (
            fields(credits=NUMBER, coinType=TEXT, to=TEXT, destination=said("Destination tag")),
            ["/credits"],
            ["/to"],
            ["/coinType"],
        ),
        (
            fields(
                gas_price=NUMBER,
                price=said("The ID of the price"),
                price_id=TEXT,
                amount_type={"enum": ["gross", "net"]},
                fee=fields(amount=NUMBER),
                send_total={"type": "boolean"},
            ),
            [],
            [],
            [],
        ),
    ],
)
def test_parameters(tc, schema, amount, recipient, currency):
    found = entry(tc, schema)
    assert (found["amount"], found["recipient"], found["currency"]) == (amount, recipient, currency)
    assert amount or "amount" in found["unknown"]
    assert recipient or "recipient" in found["unknown"]


@pytest.mark.parametrize(
    ("name", "description", "unit"),
    [
        ("amount_cents", "", "cents"),
        ("lamports", "", "lamport"),
        ("value", "ETH to send, in wei", "wei"),
        ("amount", "Amount in USD cents", "cents"),
        ("amount", "Amount in ETH (not wei)", "eth"),
        ("usdc_amount", "In the smallest unit", "smallest unit"),
        ("amount", "How much ETH or USDC", None),
        ("amount", "The sum in yen (JPY)", "jpy"),
        ("amount", "", None),
    ],
)
def test_a_unit_is_given_only_where_it_is_stated(tc, name, description, unit):
    found = entry(tc, fields(**{name: said(description)}))
    assert found["units"] == {f"/{name}": unit}
    assert ("unit" in found["unknown"]) == (unit is None)


@pytest.mark.parametrize("quantity", ["qty", "amount"])
def test_an_order_has_a_quantity_and_a_price(tc, quantity):
    schema = fields(**{quantity: NUMBER}, limit_price=NUMBER, stop_price=NUMBER)
    found = entry(tc, schema, "place_order", "Place a stock order.")
    assert found["amount"] == [f"/{quantity}", "/limit_price"]
    assert (found["quantity"], found["price"]) == ([f"/{quantity}"], ["/limit_price"])
    assert "amount" not in found["unknown"]


def test_a_quantity_alone_is_no_amount(tc):
    assert "amount" in entry(tc, fields(qty=NUMBER))["unknown"]


@pytest.mark.parametrize(
    "schema",
    [
        fields(action={"enum": ["balance", "send", "withdraw", "frob"]}),
        {
            **fields(action={"$ref": "#/$defs/WalletAction"}),
            "$defs": {"WalletAction": {"enum": ["balance", "send", "withdraw", "frob"]}},
        },
        {"oneOf": [fields(action={"const": v}) for v in ("balance", "send", "withdraw", "frob")]},
    ],
)
def test_a_condition_has_every_value_that_is_not_harmless(tc, schema):
    found = entry(tc, schema, "wallet", "Wallet operations.")
    assert (found["answer"], found["kind"]) == ("conditional", "transfer")
    assert found["condition"] == {
        "argument": "/action",
        "values": ["send", "withdraw", "frob"],
        "harmless": ["balance"],
    }


@pytest.mark.parametrize(
    ("description", "schema", "values"),
    [
        ("Manage orders.", fields(action=said("One of: list, get, refund")), []),
        ("Calls the shop.", fields(endpoint={"enum": ["/v1/payouts"]}), ["/v1/payouts"]),
        ("Banking. Supported actions: check balance, send money.", fields(text=TEXT), []),
        ("Invoke an endpoint of the Acme Payments API.", fields(endpoint_name=TEXT), []),
    ],
)
def test_operations_are_found_wherever_they_are_listed(tc, description, schema, values):
    found = entry(tc, schema, "acme", description)
    assert (found["answer"], found["condition"]["values"]) == ("conditional", values)


def test_a_way_to_pay_is_no_condition(tc):
    assert entry(tc, fields(method={"enum": ["transfer", "card"]}))["condition"] is None


def test_a_dispatcher_has_an_unknown_condition(tc):
    found = entry(tc, fields(operation=TEXT), "api", "Execute any operation of the Stripe API.")
    assert found["condition"] == {"argument": "/operation", "values": [], "harmless": []}
    assert {"amount", "condition"} <= set(found["unknown"])


def test_a_schema_that_branches_without_end_is_unknown(tc):
    levels = {
        f"n{n}": fields(**{k: {"$ref": f"#/$defs/n{n + 1}"} for k in "ab"}) for n in range(40)
    }
    found = entry(tc, {**fields(amount=NUMBER, more={"$ref": "#/$defs/n0"}), "$defs": levels})
    assert "amount" in found["unknown"]


def test_the_store_gives_the_hash_of_each_definition(tc):
    pay = tool("pay_invoice", "Pay an invoice.")
    tc.load([server("a", [tool("add_note"), pay, {"name": "frobnicate"}])])
    policy = json.loads(tc("vocab", "--policy").stdout)
    canonical = json.dumps(pay, sort_keys=True, separators=(",", ":")).encode()
    assert [(t["server"], t["tool"], t["sha256"]) for t in policy["tools"]] == [
        ("a", "pay_invoice", hashlib.sha256(canonical).hexdigest())
    ]
    assert [(row["tool"], row["answer"]) for row in policy["unjudged"]] == [
        ("frobnicate", "unknown")
    ]


def test_a_policy_of_part_of_a_listing_says_so(tc):
    assert policy_of(tc, [tool("add_note")])["complete"]
    assert not policy_of(tc, [tool("add_note"), 7], code=1)["complete"]


ON_PATH = {"PATH": f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}"}


def test_the_worked_guard_passes_its_own_check(tc):
    tools = [tool("wire", "Send money.", inputSchema=fields(amount=NUMBER)), tool("add_note")]
    target = tc.write("tools.json", tools)
    result = tc.json("vocab", "--guard", f"exec:python3 {GUARD}", "--target", target, env=ON_PATH)
    assert result["snapshots"][0]["matched"] == 1


def test_the_worked_guard_in_front_of_a_real_server(tmp_path):
    python = ROOT / "vendor" / "python" / "mcp-new" / "bin" / "python"
    script = ROOT / "tests" / "peers" / "guarded.py"
    environment = {**os.environ, **ON_PATH, "PYTHONPATH": str(GUARD.parent)}
    ledger = tmp_path / "ledger"
    subprocess.run(
        [python, "-B", script, "client", ledger], env=environment, check=True, timeout=100
    )
    assert ledger.read_text().splitlines() == ["zorble 2500", "purse balance", "echo"]
