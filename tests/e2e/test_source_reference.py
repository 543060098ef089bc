"""What is read from the reference servers' shipped JavaScript equals what they serve."""

import json

import pytest
from source_support import Harvested
from support import ROOT

SERVERS = ROOT / "tests" / "reference" / "node_modules" / "@modelcontextprotocol"

# server-everything lists these only to a client that offers roots, sampling or elicitation.
CONDITIONAL = ("get-roots-list", "trigger-sampling", "trigger-elicitation", "trigger-url")


def parameters(tool):
    properties = tool.get("inputSchema", {}).get("properties", {})
    return {name: schema.get("description") for name, schema in properties.items()}


def essentials(tool):
    return [*map(tool.get, ("title", "description", "annotations")), parameters(tool)]


@pytest.mark.parametrize("name", ["everything", "filesystem", "memory"])
def test_source_equals_the_running_server(tc, name):
    package = SERVERS / f"server-{name}"
    assert package.is_dir(), "run scripts/test, or npm ci --ignore-scripts in tests/reference"
    arguments = [tc.folder] if name == "filesystem" else []
    tc("harvest", "stdio", "--", "node", package / "dist" / "index.js", *arguments)
    served = json.loads(tc("export").stdout)["tools"]
    read = Harvested(tc, directory=package)
    assert len(served) >= 9
    assert [found.unknown for found in read.found] == [[]] * len(read.found)
    assert {
        found.tool["name"]: essentials(found.tool)
        for found in read.found
        if not found.tool["name"].startswith(CONDITIONAL)
    } == {tool["name"]: essentials(tool) for tool in served}
