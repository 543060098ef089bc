"""The recorded replies of both directories, served from loopback."""

import collections
import gzip
import json

import pytest
from fakes import FAST, OFFICIAL, Mcp, registry, smithery, snapshot, subjects
from replay import Replay, routes
from support import tool


def recorded(shared, name):
    with gzip.open(shared / "registry" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def point_at(base, rows):
    """The entries hold strangers' real URLs, so every one is replaced before it is served."""
    numbers = {}
    for row in rows:
        for remote in row["server"].get("remotes") or []:
            number = numbers.setdefault(remote["url"], len(numbers))
            unfilled = "/{unfilled}" if "{" in remote["url"] else ""
            remote["url"] = f"{base}/mcp/{number}{unfilled}"


def askable(remote):
    locked = any(h.get("isRequired") and h.get("isSecret") for h in remote.get("headers") or [])
    return "{" not in remote["url"] and not locked


@pytest.mark.parametrize("mirror_filters", [True, False])
def test_the_official_registry(tc, shared, mirror_filters):
    rows = recorded(shared, "official-entries")
    latest = [row for row in rows if row["_meta"][OFFICIAL]["isLatest"]]
    table = {"mcp": Mcp(listing=lambda request: {"tools": [tool(request.path)]})}
    with Replay(routes(table)) as server:
        point_at(server.url, rows)
        table["v0.1"] = registry(latest if mirror_filters else rows)
        tc("harvest", "registry", "--base-url", server.url, "--allow-private", *FAST)
    stored = subjects(tc)
    assert len(stored) == len(latest) < len(rows)
    for entry in (row["server"] for row in latest):
        line, remotes = stored[entry["name"]], entry.get("remotes") or []
        assert line["version"] == entry["version"]
        if served := next(filter(askable, remotes), None):
            assert line["tools"] == [tool(served["url"].removeprefix(server.url))], line
        elif any("{" not in remote["url"] for remote in remotes):
            assert line["outcome"] == "auth_required"
        else:
            assert line["outcome"] == "skipped"
    listings = collections.Counter(r.path for r in server.requests if r.rpc == "tools/list")
    assert set(listings.values()) == {1}
    assert not any(r.headers["Authorization"] for r in server.requests)
    assert snapshot(tc)["complete"]


def test_smithery(tc, shared):
    details = {detail["qualifiedName"]: detail for detail in recorded(shared, "smithery-details")}
    with Replay(smithery(details, overlap=30)) as server:
        tc("harvest", "smithery", "--base-url", server.url, *FAST)
    stored = subjects(tc)
    assert stored.keys() == details.keys()
    for name, detail in details.items():
        tools = detail["tools"]
        expected = "not_listed" if tools is None else "ok" if tools else "no_tools"
        assert (stored[name]["outcome"], stored[name]["tools"]) == (expected, tools or [])
    assert snapshot(tc)["complete"]
