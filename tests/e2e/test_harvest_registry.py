"""`harvest registry` against replays."""

import collections
import random
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from fakes import (
    OFFICIAL,
    TOOLS,
    LegacySse,
    Mcp,
    entry,
    fast,
    outcomes,
    registry,
    smithery,
    snapshot,
    subjects,
    wait_until,
)
from replay import Replay, Reply, first, hang_up, routes, status
from support import Toolcensus, tool


@pytest.fixture
def world():
    """A registry, whose script a test sets, and servers of several kinds."""
    table = {
        "good": Mcp(),
        "empty": Mcp([]),
        "old": LegacySse(),
        "locked": status(401),
        "gone": status(410),
    }
    with Replay(routes(table)) as server:
        server.table = table
        yield server


def command(server, *args):
    return ("harvest", "registry", "--base-url", server.url, "--allow-private", *fast(*args))


def asked(server, method="initialize"):
    return collections.Counter(r.path for r in server.requests if r.rpc == method)


def test_the_first_remote_that_answers_serves(tc, world):
    at = world.url
    secret = {"name": "Authorization", "isRequired": True, "isSecret": True}
    cases = {
        "a/plain": ([f"{at}/good/1"], "ok"),
        "a/second": ([f"{at}/gone/1", f"{at}/locked/1", f"{at}/good/2", f"{at}/good/never"], "ok"),
        "a/empty": ([f"{at}/empty/1", f"{at}/good/never"], "no_tools"),
        "a/none": ([f"{at}/gone/1", f"{at}/locked/1", f"{at}/gone/2"], "auth_required"),
        "a/sse": ([{"type": "sse", "url": f"{at}/old/sse"}], "ok"),
        "a/mislabelled": ([{"type": "sse", "url": f"{at}/good/3"}], "ok"),
        "a/secret": ([{"url": f"{at}/good/never", "headers": [secret]}], "auth_required"),
        "a/unfilled": ([at + "/good/{team}"], "skipped"),
        "a/filled": (
            [{"url": "{at}/good/{n}", "variables": {"at": {"value": at}, "n": {"default": "4"}}}],
            "ok",
        ),
        "a/scheme": (["file:///nonexistent"], "skipped"),
        "a/nothing": ([], "skipped"),
    }
    rows = [entry(name, *case[0]) for name, case in cases.items()]
    rows.append(entry("a/package", packages=[{"registryType": "npm", "identifier": "notes"}]))
    world.table["v0.1"] = registry(rows, size=4)
    tc(*command(world))
    assert outcomes(tc) == {"a/package": "skipped", **{n: case[1] for n, case in cases.items()}}
    stored = subjects(tc)
    assert (stored["a/second"]["source_url"], stored["a/second"]["tools"]) == (
        f"{at}/good/2",
        TOOLS,
    )
    assert "variable" in stored["a/unfilled"]["error"] and "package" in stored["a/package"]["error"]
    assert stored["a/package"]["packages"] == [{"type": "npm", "identifier": "notes"}]
    assert set(asked(world).values()) == {1}
    assert not any("never" in r.path or "team" in r.path for r in world.requests)
    assert world.requests[0].query == {"limit": "100", "version": "latest"}


def test_a_shared_url_is_asked_once_even_after_it_has_answered(tc, world):
    pages = registry([entry(f"a/{i}", world.url + "/good/1") for i in range(4)], size=2)

    def late(request):
        if "cursor" in request.query:
            wait_until(lambda: asked(world, "tools/list"))
            time.sleep(0.1)
        return pages(request)

    world.table["v0.1"] = late
    tc(*command(world))
    assert asked(world) == {"/good/1": 1}
    kept = ("tools", "instructions", "reply_sha256", "protocol_version")
    lines = [[line[key] for key in kept] for line in subjects(tc).values()]
    assert lines == [lines[0]] * 4 and lines[0][0] == TOOLS


def test_published_headers_are_sent_but_no_placeholder(tc, world):
    headers = [
        {"name": "X-Toolsets", "default": "all"},
        {"name": "Authorization", "value": "Bearer {key}"},
        {"name": "Api-Token", "value": "YOUR_TOKEN_HERE"},
        {"name": "Accept", "value": "text/html"},
    ]
    world.table["v0.1"] = registry(
        [entry("a/b", {"url": world.url + "/good/1", "headers": headers})]
    )
    tc(*command(world))
    sent = world.requests[-1].headers
    assert [sent[header["name"]] for header in headers[:3]] == ["all", None, None]
    assert outcomes(tc) == {"a/b": "ok"}


def test_only_latest_versions_that_are_not_deleted(tc, world):
    world.table["v0.1"] = registry(
        [
            entry("a/b", version="1.10.0", latest=True),
            entry("a/b", version="1.9.0", latest=False),
            *(entry("a/long", version=f"0.{i}", latest=i == 70) for i in range(90)),
            entry("a/spam", version="1", latest=False),
            entry("a/spam", version="2", status="deleted"),
            entry("a/old", status="deprecated"),
            *({"server": {"name": "a/unflagged", "version": v}} for v in ("1.9", "1.10", "1.2")),
        ],
        size=3,
        overlap=1,
    )
    tc(*command(world))
    versions = {name: line["version"] for name, line in subjects(tc).items()}
    assert versions == {"a/b": "1.10.0", "a/long": "0.70", "a/old": "1.0.0", "a/unflagged": "1.10"}
    assert snapshot(tc)["complete"]


@pytest.mark.parametrize("path", ["v0.1", "v0"])
def test_older_shapes(tc, world, path):
    url = world.url + "/good/1"
    header = {"name": "Key", "is_required": True, "is_secret": True}
    rows = [
        {"name": "mid/a", "version_detail": {"version": "1", "is_latest": False}},
        {
            "name": "mid/a",
            "version_detail": {"version": "2", "is_latest": True},
            "remotes": [{"transport_type": "sse", "url": world.url + "/old/sse"}],
        },
        {
            "name": "mid/key",
            "version_detail": {"version": "1"},
            "remotes": [{"url": url, "headers": [header]}],
        },
        {
            "name": "flat/a",
            "version": "1",
            "remotes": [{"url": url}],
            "_meta": {OFFICIAL: {"isLatest": True}},
        },
        {"name": "flat/deleted", "version": "1", "status": "deleted", "remotes": [{"url": url}]},
    ]
    world.table.update({"v0.1": status(404), path: registry(rows, 2, cursor_key="next_cursor")})
    tc(*command(world))
    assert outcomes(tc) == {"mid/a": "ok", "mid/key": "auth_required", "flat/a": "ok"}


@pytest.mark.parametrize(
    ("cursor", "shortfall"),
    [(lambda: "same", "loop"), (lambda: str(time.time_ns()), "nothing new")],
)
def test_a_listing_that_never_ends_is_partial(tc, world, cursor, shortfall):
    rows = [entry("a/b", world.url + "/good/1")]
    world.table["v0.1"] = lambda _: Reply({"servers": rows, "metadata": {"nextCursor": cursor()}})
    tc(*command(world))
    assert shortfall in snapshot(tc)["shortfall"]
    assert outcomes(tc) == {"a/b": "ok"}


def test_list_only_and_limit(tc, world):
    world.table["v0.1"] = registry([entry(f"a/{i}", f"{world.url}/good/{i}") for i in range(5)])
    made = tc.json(*command(world, "--list-only", "--limit", 3))["snapshots"][0]
    assert (made["source"], made["outcomes"]["not_listed"], made["complete"]) == (
        "registry-list",
        3,
        False,
    )
    assert {r.path for r in world.requests} == {"/v0.1/servers"}


@pytest.mark.parametrize(("args", "times"), [((), 1), (("--restart",), 2)])
def test_a_failed_listing_keeps_its_answers_for_the_resume(tc, world, args, times):
    pages = registry([entry(f"a/{i}", f"{world.url}/good/{i % 3}") for i in range(4)], size=2)
    world.table["v0.1"] = first(1, status(500), pages, lambda r: "cursor" in r.query)
    assert "page 2" in tc(*command(world, "--retries", 0), code=1).stderr
    assert (snapshot(tc)["ok"], snapshot(tc)["complete"]) == (2, False)
    tc(*command(world, *args))
    assert asked(world) == {"/good/0": times, "/good/1": times, "/good/2": 1}
    assert (snapshot(tc)["ok"], snapshot(tc)["complete"]) == (4, True)


@pytest.mark.parametrize("offline", [True, False])
def test_being_offline_is_not_recorded_against_the_servers(tc, world, offline):
    pages = registry([entry(f"a/{i}", f"{world.url}/good/{i}") for i in range(80)])
    world.table.update({"v0.1": first(1, pages, hang_up) if offline else pages, "good": hang_up})
    run = tc(*command(world, "--retries", 0), code=int(offline))
    if offline:
        assert "network seems to be down" in run.stderr
        world.table.update({"v0.1": pages, "good": Mcp()})
        tc(*command(world))
    assert list(outcomes(tc).values()) == ["ok" if offline else "unreachable"] * 80


def test_a_silent_remote_gives_way_to_the_next_and_null_is_an_empty_page(tc, world):
    rows = [entry("a/b", world.url + "/silent/1", world.url + "/good/1")]
    pages = first(1, registry(rows, size=1), lambda _: Reply({"servers": None}))
    world.table.update({"v0.1": pages, "silent": hang_up})
    tc(*command(world, "--retries", 0))
    assert (outcomes(tc), snapshot(tc)["complete"]) == ({"a/b": "ok"}, True)


def stored_names(tc):
    with closing(sqlite3.connect(tc.db)) as db:
        return {name for (name,) in db.execute("SELECT name FROM observation")}


def slowly(script, seconds):
    def serve(request):
        time.sleep(seconds)
        return script(request)

    return serve


def own_tools(request):
    return [tool("of" + request.path.replace("/", "_"))]


def kill_and_resume(tc, server, args, is_about):
    """Kills at random moments. Nothing stored before a kill may be fetched after it."""
    rng = random.Random(3)
    counts = []
    marks = []
    for kill in range(6):
        target = len(server.requests) + 1
        with tc.start(*args, "--per-host", 2, stdout=subprocess.DEVNULL) as run:
            wait_until(lambda target=target: len(server.requests) >= target)
            if kill % 2:  # after a commit
                wait_until(lambda: len(stored_names(tc)) > counts[-1])
            time.sleep(rng.uniform(0, 0.1))
            run.kill()
            assert run.wait() == -signal.SIGKILL, "it finished too soon for the test"
        marks.append((len(server.requests), stored_names(tc)))
        counts.append(len(marks[-1][1]))
    assert not snapshot(tc)["finished"]
    assert len(set(counts)) >= 3 and counts == sorted(counts)
    tc(*args, "--per-host", 32)
    for since, names in marks:
        assert not names & {is_about(request) for request in server.requests[since:]}


def test_killed_again_and_again_the_registry_gives_the_same_digest(tc, world, tmp_path_factory):
    rows = []
    for i in range(160):
        shared = [f"{world.url}/{('own', 'locked', 'gone')[i % 3]}/shared{i % 7}"]
        rows.append(entry(f"own/{i}", *(shared if i % 4 == 0 else []), f"{world.url}/own/{i}"))
    world.table["own"] = slowly(
        Mcp(version="2026-07-28", listing=lambda r: {"tools": own_tools(r)}), 0.02
    )
    world.table["v0.1"] = slowly(registry(rows, size=20, overlap=2), 0.05)
    calm = Toolcensus(tmp_path_factory.mktemp("calm"))
    calm(*command(world))
    args = ("harvest", "registry", "--base-url", world.url, "--allow-private", "--rate", 0)
    kill_and_resume(tc, world, args, lambda r: r.path[1:])
    for key in ("digest", "subjects", "repeats", "complete", "outcomes"):
        assert snapshot(tc)[key] == snapshot(calm)[key]
    assert snapshot(tc)["ok"] == 160


def test_killed_again_and_again_smithery_gives_the_same_digest(tc, tmp_path_factory):
    details = {f"s{i}": lambda r: Reply({"tools": own_tools(r)}) for i in range(160)}
    with Replay(slowly(smithery(details, size=50, overlap=5), 0.04)) as server:
        args = ("harvest", "smithery", "--base-url", server.url, "--rate", 0)
        calm = Toolcensus(tmp_path_factory.mktemp("calm"))
        calm(*args, "--per-host", 32)
        kill_and_resume(tc, server, args, lambda r: r.path.split("/")[-1])
    for key in ("digest", "subjects", "repeats", "complete"):
        assert snapshot(tc)[key] == snapshot(calm)[key]


def test_ctrl_c_commits_and_says_how_to_go_on(tc, world):
    world.table["slow"] = slowly(Mcp(), 5)
    rows = [entry("a/quick", world.url + "/good/1"), entry("a/slow", world.url + "/slow/1")]
    world.table["v0.1"] = registry(rows)
    with tc.start(*command(world, "--per-host", 1), stderr=subprocess.PIPE, text=True) as run:
        wait_until(lambda: "/slow/1" in asked(world))
        assert "another process" in tc(*command(world), code=1).stderr
        run.send_signal(signal.SIGINT)
        assert "the same command resumes it" in run.communicate()[1]
    assert run.returncode == 1
    assert outcomes(tc) == {"a/quick": "ok"}
    assert snapshot(tc)["shortfall"] in " ".join(tc("rates", code=None).stdout.split())
