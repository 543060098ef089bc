"""The makers' own servers give us what they give the makers' own client."""

import json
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
    assert ours["tools"] == theirs["tools"]
    assert ours["instructions"] == theirs["instructions"]


@pytest.mark.parametrize(
    ("kind", "version", "transport"),
    [
        ("legacy-sessions-events", LEGACY, "streamable-http"),
        ("legacy-sessions-json", LEGACY, "streamable-http"),
        ("legacy-stateless", LEGACY, "streamable-http"),
        ("legacy-sse", LEGACY, "sse"),
        ("dual", MODERN, "streamable-http"),
        ("modern-json", MODERN, "streamable-http"),
        ("modern-events", MODERN, "streamable-http"),
    ],
)
def test_over_http(tc, urls, reference, kind, version, transport):
    tc("harvest", "url", urls[kind], "--name", kind, "--rate", 0, "--per-host", 1)
    ours = subjects(tc)[kind]
    assert_same(ours, reference[kind], 2)
    assert ours["protocol_version"] == reference[kind]["protocol_version"] == version
    assert ours["transport"] == transport
    assert ours["server_info"]["name"] == "peer"


def test_a_server_without_tools(tc, urls):
    tc("harvest", "url", urls["modern-toolless"], "--name", "empty")
    assert subjects(tc)["empty"]["outcome"] == "no_tools"


@pytest.mark.parametrize(
    ("kind", "versions", "count"),
    [
        ("everything", {LEGACY}, 13),  # 12 unless notifications/initialized was sent
        ("stdio-dual", {MODERN, LEGACY}, 2),  # legacy if it starts too slowly for the probe
        ("stdio-modern", {MODERN}, 2),
    ],
)
def test_over_stdio(tc, reference, kind, versions, count):
    tc("harvest", "stdio", "--name", kind, "--", *STDIO[kind])
    ours = subjects(tc)[kind]
    if kind == "stdio-dual":  # the two eras differ in this member alone
        for listed in (*ours["tools"], *reference[kind]["tools"]):
            listed.pop("execution", None)
    assert_same(ours, reference[kind], count)
    assert ours["protocol_version"] in versions


def test_a_modern_server_that_starts_after_the_probe_has_timed_out(tc, reference):
    late = ["sh", "-c", 'sleep 3.2; exec "$@"', "sh", *STDIO["stdio-modern"]]
    tc("harvest", "stdio", "--name", "late", "--", *late)
    assert_same(subjects(tc)["late"], reference["stdio-modern"], 2)
