"""A scanner's side of the protocol in docs/scanners.md, which the adapters share."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import Any

Json = dict[str, Any]


def serve(
    heading: Json,
    scan: Callable[[Json], Iterable[Json]],
    parse: Callable[[bytes], Json] = json.loads,
) -> None:
    """Answers batches of corpus lines. `scan` gives a server's findings, less their `server`."""
    print(json.dumps({**heading, "batches": True}), flush=True)
    scanned = 0
    for line in sys.stdin.buffer:
        if not line.strip():
            print(json.dumps({"scanned": scanned}), flush=True)
            scanned = 0
            continue
        server = parse(line)
        for finding in scan(server):
            print(json.dumps({"server": server["qualified_name"], **finding}), flush=True)
        scanned += 1


def text_of(tool: Json, key: str) -> str:
    value = tool.get(key)
    return value if isinstance(value, str) else ""


def tool_by_tool(scan: Callable[[Json], Iterable[Json]]) -> Callable[[Json], Iterable[Json]]:
    """For another's scanner that takes one tool. A tool on which it fails is not clean."""

    def scan_server(server: Json) -> Iterable[Json]:
        for tool in server["tools"]:
            if not isinstance(tool, dict):
                continue
            try:
                findings = list(scan(tool))
            except Exception as error:
                findings = [{"code": "ERROR", "unscanned": f"it raised {type(error).__name__}"}]
            yield from ({"tool": text_of(tool, "name"), **finding} for finding in findings)

    return scan_server


def forbid_network() -> None:
    """Some scanners upload what they scan. Call this before importing one."""

    def refuse(event: str, _: tuple[object, ...]) -> None:
        if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
            raise PermissionError("an adapter may not use the network")

    sys.addaudithook(refuse)
