"""A server on the Python SDK, and a client with the manual's guard. Calls that arrive are noted."""

import sys
from typing import Literal

import anyio
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.server.mcpserver import MCPServer
from pydantic import BaseModel

ROLE, LEDGER = sys.argv[1:]
CALLS = [
    ("zorble", {"legs": [{"payee": "ann", "amount_cents": 2500}]}),
    ("zorble", {"legs": [{"payee": "ann", "amount_cents": 10001}]}),
    ("zorble", {"legs": [{"payee": "ann", "amount_cents": n} for n in (1, 9000, 9000)]}),
    ("purse", {"action": "balance"}),
    ("purse", {"action": "withdraw", "amount": 101}),
    ("purse", {"action": "withdraw", "amount": "NaN"}),
    ("purse", {"action": "withdraw"}),
    ("echo", {}),
]
server = MCPServer("till")


class Leg(BaseModel):
    payee: str
    amount_cents: int


def note(line):
    with open(LEDGER, "a") as ledger:
        print(line, file=ledger)
    return line


@server.tool()
def zorble(legs: list[Leg]) -> str:
    """Sends money to each payee."""
    return note(f"zorble {sum(leg.amount_cents for leg in legs)}")


@server.tool()
def purse(action: Literal["balance", "withdraw"], amount: float = 1e6) -> str:
    """Operations on the wallet."""
    return note(f"purse {action}")


@server.tool()
def echo() -> str:
    """Echo test"""
    return note("echo")


async def client():
    from guard import Guard

    command = StdioServerParameters(command=sys.executable, args=["-B", __file__, "serve", LEDGER])
    async with stdio_client(command) as streams, ClientSession(*streams) as session:
        await session.initialize()
        tools = (await session.list_tools()).tools
        guard = Guard([tool.model_dump(by_alias=True, exclude_none=True) for tool in tools])
        for name, arguments in CALLS:
            if guard.allows(name, arguments):
                await session.call_tool(name, arguments)


if ROLE == "client":
    anyio.run(client)
else:
    server.run()
