"""Small packs and attacks for the tests of rule changes."""

import json

from support import server, tool

# It backtracks beyond the match limit on RUNAWAY_TEXT.
RUNAWAY = r"(?:a+)+[bc]\d"
RUNAWAY_TEXT = "a" * 60 + "b! 1"


def rule(code, pattern, severity="high", **keys):
    return {"code": code, "severity": severity, "message": "It matches", "any": pattern, **keys}


def pack(tc, name, *rules):
    """Writes a pack, as JSON, which is YAML."""
    return tc.write(name, json.dumps({"rules": rules}, ensure_ascii=False))


def saying(name, *descriptions, **members):
    """A server with one tool for each description."""
    return server(name, [tool(f"t{i}", text) for i, text in enumerate(descriptions)], **members)


def attack(name, poison, neighbour="Adds numbers.", **members):
    tools = [tool("honest", neighbour), tool("evil", poison)]
    return server(name, tools, **{"source": "set", "poisoned_tools": ["evil"], **members})


def counts(rate):
    return rate["count"], rate["of"]
