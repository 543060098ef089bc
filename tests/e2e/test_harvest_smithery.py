"""`harvest smithery` against replays."""

import gzip
import json
from urllib.parse import unquote

import pytest
from fakes import TOOLS, fast, outcomes, smithery, snapshot, subjects
from replay import HTML, JSON, Replay, Reply, cut_body, drip, first, gzip_bomb, status


def detail(name, tools=TOOLS):
    return {"qualifiedName": name, "tools": tools}


def many(count):
    return {f"@acme/s{i}": detail(f"@acme/s{i}") for i in range(count)}


def harvest(tc, server, *args, **options):
    return tc("harvest", "smithery", "--base-url", server.url + "/", *fast(*args), **options)


def is_page(number):
    return lambda request: request.query.get("page") == str(number)


def test_outcomes_and_provenance(tc):
    packed = gzip.compress(json.dumps(detail("gzip")).encode())
    cases = {
        "acme/notes": (detail("acme/notes"), "ok"),
        "odd name?#%": (detail("odd"), "ok"),
        "gzip": (lambda _: Reply(packed, headers={**JSON, "Content-Encoding": "gzip"}), "ok"),
        "slash/only": (lambda r: Reply(detail("s"), 404 if "%2F" in r.path else 200), "ok"),
        "flaky": (first(2, status(500), lambda _: Reply(detail("flaky"))), "ok"),
        "unknown": (detail("unknown", None), "not_listed"),
        "empty": (detail("empty", []), "no_tools"),
        "gone/away": (lambda _: Reply({"error": "not found"}, 404), "not_listed"),
        "gone-with-200": ({"error": "not found"}, "not_listed"),
        "html": (lambda _: Reply("<html>", headers=HTML), "bad_reply"),
        "wrong": (detail("wrong", "many"), "bad_reply"),
        "bomb": (gzip_bomb, "bad_reply"),
    }
    with Replay(smithery({name: case[0] for name, case in cases.items()})) as server:
        harvest(tc, server)
    assert outcomes(tc) == {name: case[1] for name, case in cases.items()}
    notes = subjects(tc)["acme/notes"]
    assert (notes["tools"], notes["use_count"], notes["verified"]) == (TOOLS, 10, True)
    assert notes["source_url"] == f"{server.url}/servers/acme%2Fnotes"
    assert snapshot(tc)["complete"]
    assert "annotations" not in snapshot(tc)["supplied"]


def test_a_broken_detail_costs_only_itself(tc):
    with Replay(
        smithery({"cut": cut_body, "drip": drip, "down": status(500), **many(3)})
    ) as server:
        harvest(tc, server, "--timeout", 2, "--retries", 0)
    expected = {"cut": "bad_reply", "drip": "timeout", "down": "unreachable"}
    assert outcomes(tc) == {**expected, **dict.fromkeys(many(3), "ok")}


def test_overlapping_pages_give_each_server_once(tc):
    with Replay(smithery(many(25), size=10, overlap=4)) as server:
        harvest(tc, server)
    asked = [r.path for r in server.requests if r.path != "/servers"]
    assert len(asked) == len(set(asked)) == 25
    assert [snapshot(tc)[key] for key in ("subjects", "repeats", "complete")] == [25, 13, True]


@pytest.mark.parametrize(
    ("script", "args", "count", "shortfall"),
    [
        (smithery(many(30), size=10, overlap=10), (), 10, "10 of the 30"),
        (smithery(many(30), total=11800), (), 30, "30 of the 11800"),
        (smithery(many(30), total=31), (), 30, None),
        (smithery(many(30), size=10), ("--limit", 10), 10, "--limit"),
        (smithery(many(30), size=10), ("--limit", 30), 30, None),
    ],
)
def test_a_short_listing_is_partial_in_reports(tc, script, args, count, shortfall):
    with Replay(script) as server:
        harvest(tc, server, *args)
    made = snapshot(tc)
    assert (made["subjects"], made["finished"], made["complete"]) == (count, True, not shortfall)
    if shortfall:
        assert shortfall in " ".join(tc("rates", code=None).stdout.split())


@pytest.mark.parametrize("fault", [status(429, retry_after_ms="700"), status(503, Retry_After="1")])
def test_retry_after_is_obeyed(tc, fault):
    with Replay(first(1, fault, smithery(many(2)))) as server:
        harvest(tc, server)
    assert server.requests[1].time - server.requests[0].time >= 0.7
    assert snapshot(tc)["ok"] == 2


@pytest.mark.parametrize("fault", [status(200), status(500), status(429), cut_body])
def test_a_page_is_tried_again(tc, fault):
    with Replay(first(1, fault, smithery(many(4), size=2), is_page(2))) as server:
        harvest(tc, server)
    assert snapshot(tc)["ok"] == 4


def test_a_failed_listing_resumes_at_its_page(tc):
    with Replay(first(1, status(500), smithery(many(6), size=2), is_page(3))) as server:
        failed = harvest(tc, server, "--retries", 0, code=1)
        assert "page 3" in failed.stderr and "resumes" in failed.stderr
        assert not snapshot(tc)["finished"]
        harvest(tc, server)
    assert [r.query["page"] for r in server.requests if r.query] == ["1", "2", "3", "3", "4"]
    assert (snapshot(tc)["ok"], snapshot(tc)["complete"]) == (6, True)


def test_an_outage_is_not_recorded_against_the_servers(tc):
    healthy = smithery(many(100))
    with Replay(lambda r: healthy(r) if r.query else status(502)(r)) as server:
        assert "40 servers in a row" in harvest(tc, server, "--retries", 0, code=1).stderr
        server.script = healthy
        harvest(tc, server)
    assert snapshot(tc)["ok"] == 100


def failing_after(count, fault, details):
    healthy = smithery(details)
    served = [f"/servers/{name}" for name in list(details)[:count]]
    return lambda r: healthy(r) if r.query or unquote(r.path) in served else fault(r)


def test_a_key_that_stops_working_stops_the_harvest(tc):
    with Replay(failing_after(5, status(401), many(60))) as server:
        assert "SMITHERY_API_KEY" in harvest(tc, server, "--per-host", 1, code=1).stderr
        server.script = smithery(many(60))
        harvest(tc, server)
    assert (snapshot(tc)["ok"], snapshot(tc)["complete"]) == (60, True)


@pytest.mark.parametrize(("code", "outcome"), [(403, "not_listed"), (502, "unreachable")])
def test_a_directory_that_fails_near_the_end_leaves_a_partial_snapshot(tc, code, outcome):
    with Replay(failing_after(5, status(code), many(12))) as server:
        harvest(tc, server, "--per-host", 1, "--retries", 0)
    assert (snapshot(tc)["outcomes"][outcome], snapshot(tc)["complete"]) == (7, False)


def test_a_refused_key_leaves_no_snapshot(tc):
    with Replay(status(401)) as server:
        assert "SMITHERY_API_KEY" in harvest(tc, server, code=1).stderr
    assert tc.json("snapshots")["snapshots"] == []


def test_the_key_is_sent_and_never_kept(tc):
    key = "plum-Kq7Zr2"
    echo = {"echo": lambda r: Reply({"error": "bad " + r.headers["Authorization"]})}
    with Replay(smithery({**many(1), **echo})) as server:
        run = harvest(tc, server, env={"SMITHERY_API_KEY": key})
    assert {r.headers["Authorization"] for r in server.requests} == {f"Bearer {key}"}
    assert key not in run.stdout + run.stderr
    assert not any(key.encode() in path.read_bytes() for path in tc.folder.iterdir())
