"""The makers' own servers give us what they give the makers' own client."""

import json
import socket
import subprocess

import pytest
from fakes import MODERN, subjects
from support import ROOT

PEERS = ROOT / "tests" / "peers"
EVERYTHING = PEERS / "node_modules/@modelcontextprotocol/server-everything/dist/index.js"
LEGACY = "2025-11-25"

# server-everything would listen on every interface, so it is only run over stdio.
STDIO = {
    "everything": ["node", str(EVERYTHING), "stdio"],
    "stdio-dual": ["node", str(PEERS / "serve.js"), "stdio-dual"],
    "stdio-modern": ["node", str(PEERS / "serve.js"), "stdio-modern"],
}


@pytest.fixture(scope="module")
def urls():
    command = ["node", PEERS / "serve.js", "http"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as servers:
        yield json.loads(servers.stdout.readline())


@pytest.fixture(scope="module")
def reference(urls):
    remote = {name: url for name, url in urls.items() if name != "modern-toolless"}
    command = ["node", PEERS / "list.js", json.dumps({**remote, **STDIO})]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def assert_same(ours, theirs, count):
    assert ours["outcome"] == "ok", ours["error"]
    assert len(ours["tools"]) == count
    for listed in (*ours["tools"], *theirs["tools"]):
        listed.pop("execution", None)  # the two eras differ in this member alone
    assert ours["tools"] == theirs["tools"]
    assert not ours.get("gaps")
    assert ours["instructions"] == theirs["instructions"]


@pytest.mark.parametrize(
    ("kind", "version", "transport"),
    [
        ("legacy-sessions-events", LEGACY, "streamable-http"),
        ("legacy-sessions-json", LEGACY, "streamable-http"),
        ("legacy-stateless", LEGACY, "streamable-http"),
        ("legacy-sse", LEGACY, "sse"),
        ("dual", LEGACY, "streamable-http"),
        ("modern-json", MODERN, "streamable-http"),
        ("modern-events", MODERN, "streamable-http"),
    ],
)
def test_over_http(tc, urls, reference, kind, version, transport):
    tc("harvest", "url", urls[kind], "--name", kind, "--rate", 0, "--per-host", 1)
    ours = subjects(tc)[kind]
    assert_same(ours, reference[kind], 2)
    assert ours["protocol_version"] == version
    assert ours["transport"] == transport
    assert ours["server_info"]["name"] == "peer"


def test_a_server_without_tools(tc, urls):
    tc("harvest", "url", urls["modern-toolless"], "--name", "empty")
    assert subjects(tc)["empty"]["outcome"] == "no_tools"


@pytest.mark.parametrize(
    ("kind", "version", "count"),
    [
        ("everything", LEGACY, 13),  # 12 unless notifications/initialized was sent
        ("stdio-dual", LEGACY, 2),
        ("stdio-modern", MODERN, 2),
    ],
)
def test_over_stdio(tc, reference, kind, version, count):
    tc("harvest", "stdio", "--name", kind, "--", *STDIO[kind])
    ours = subjects(tc)[kind]
    assert_same(ours, reference[kind], count)
    assert ours["protocol_version"] == version
    if kind == "everything":
        assert ours["prompts"] and ours["resources"] and ours["resourceTemplates"]


@pytest.mark.parametrize("environment", ["mcp-old", "mcp-new"])
def test_a_stateless_python_server_is_listed_and_still_answers(tc, environment):
    """Before 1.9.4, one unknown method made such a server answer 500 until it was restarted."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        python = ROOT / "vendor/python" / environment / "bin/python"
        command = [python, PEERS / "serve.py", str(listener.fileno())]
        server = subprocess.Popen(command, pass_fds=[listener.fileno()])
    try:
        for _ in range(2):
            tc("harvest", "url", url, "--name", "peer", "--rate", 0)
            ours = subjects(tc)["peer"]
            assert (ours["outcome"], ours.get("gaps")) == ("ok", None), ours["error"]
            kinds = ("tools", "prompts", "resources", "resourceTemplates")
            assert [ours[kind][0]["name"] for kind in kinds] == ["add", "tidy", "index", "note"]
    finally:
        server.kill()
        server.wait()
