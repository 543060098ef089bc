"""A stateless server on the makers' Python SDK, old or new, on the socket that it is handed."""

import socket
import sys

import uvicorn

try:
    from mcp.server.mcpserver import MCPServer

    server = MCPServer("peer", log_level="ERROR")
    options = {"stateless_http": True}
except ImportError:
    from mcp.server.fastmcp import FastMCP

    server = FastMCP("peer", log_level="ERROR", stateless_http=True)
    options = {}


@server.tool()
def add(a: int, b: int) -> int:
    """Adds two numbers."""
    return a + b


@server.prompt()
def tidy() -> str:
    """Tidies the notes."""
    return "Tidy up."


@server.resource("notes://index", name="index")
def index() -> str:
    return ""


@server.resource("notes://note/{number}")
def note(number: str) -> str:
    return number


config = uvicorn.Config(server.streamable_http_app(**options), log_level="error")
uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
