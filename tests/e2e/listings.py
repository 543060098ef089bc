"""A listing with every kind of text in it, and servers that serve one."""

import sys
from pathlib import Path

from support import tool


def whole_listing():
    return {
        "instructions": "Keep notes short.",
        "tools": [
            tool(
                "add_note",
                title="Add a note",
                inputSchema={
                    "type": "object",
                    "properties": {
                        "text": {"type": "string", "description": "The note.", "default": "hi"},
                        "kind": {"enum": ["plain", "list"], "examples": ["plain"]},
                    },
                },
                outputSchema={"properties": {"id": {"type": "integer", "title": "Its number"}}},
                annotations={"title": "Add", "readOnlyHint": False},
                _meta={"ui": {"hint": "A form."}},
            ),
            tool("list_notes"),
        ],
        "prompts": [tool("tidy", arguments=[tool("style", "How to tidy.")])],
        "resources": [tool("index", uri="notes://index")],
        "resourceTemplates": [tool("note", uriTemplate="notes://{id}")],
    }


def command_for(tc, listing, name="served"):
    """The command of a stdio server that serves the listing, until `name` is given again."""
    tc.write(f"{name}.listing", listing)
    return [sys.executable, str(Path(__file__).with_name("listed_server.py")), f"{name}.listing"]


def entry_for(tc, listing, name="served"):
    """The same as an entry of a configuration."""
    program, *args = command_for(tc, listing, name)
    return {"command": program, "args": args}
