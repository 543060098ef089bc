"""`harvest github` against a stand-in for GitHub's code search and contents API."""

import base64
import hashlib
import json
import re
import signal
import subprocess
import threading
import time
from dataclasses import dataclass
from urllib.parse import quote, unquote

import pytest
from replay import JSON, Replay, Reply, first, status

TOKEN = "invented-token-0123456789"
COMMIT = "c0ffee" + "0" * 34


def source(name, hints=""):
    return (
        'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";\n'
        f'server.registerTool("{name}", {{ description: "About {name}."{hints} }}, run);\n'
    )


@dataclass
class File:
    repository: str
    path: str
    text: str
    size: int = 500
    private: bool = False

    @property
    def blob(self):
        return hashlib.sha1(self.text.encode()).hexdigest()


def many(count, size=lambda n: 100 + 37 * n):
    return [File(f"acme/r{n}", "src/a.ts", source(f"t{n}"), size(n)) for n in range(count)]


class GitHub:
    """Every query finds every file of the sizes that it asks for."""

    def __init__(self, files):
        self.files = files
        self.by_path = {f"/repos/{f.repository}/contents/{f.path}": f for f in files}

    def __call__(self, request):
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return Reply({"message": "Bad credentials"}, 401)
        if is_search(request):
            return self.search(request)
        file = self.by_path.get(unquote(request.path))
        if not file or request.query["ref"] != COMMIT:
            return Reply({"message": "Not Found"}, 404)
        return Reply(file.text, headers={"Content-Type": "application/vnd.github.raw+json"})

    def search(self, request):
        page, size = int(request.query["page"]), int(request.query["per_page"])
        if page * size > 1000:
            return Reply({"message": "Only the first 1000 search results are available"}, 422)
        low, high = 0, 10**9
        if between := re.search(r"size:(\d+)\.\.(\d+)", request.query["q"]):
            low, high = map(int, between.groups())
        elif above := re.search(r"size:>(\d+)", request.query["q"]):
            low = int(above[1]) + 1
        found = [f for f in self.files if low <= f.size <= high]
        base = f"http://{request.headers['Host']}"
        items = [
            {
                "path": f.path,
                "sha": f.blob,
                "url": f"{base}/repos/{f.repository}/contents/{quote(f.path)}?ref={COMMIT}",
                "html_url": f"https://github.test/{f.repository}/blob/{COMMIT}/{quote(f.path)}",
                "repository": {"full_name": f.repository, "private": f.private},
            }
            for f in found[(page - 1) * size : page * size]
        ]
        more = page * size < min(len(found), 1000)
        links = {"Link": f'<{base}/search/code?page={page + 1}>; rel="next"'} if more else {}
        body = {"total_count": len(found), "incomplete_results": False, "items": items}
        return Reply(body, headers={**JSON, **links})


def is_search(request):
    return request.path == "/search/code"


def is_content(request):
    return not is_search(request)


def searches(server):
    return [request for request in server.requests if is_search(request)]


def contents(server):
    return [request.path for request in server.requests if is_content(request)]


def command(server, *options):
    chosen = "--preset" in options or "--query" in options
    query = [] if chosen else ["--query", "registerTool"]
    return ["harvest", "github", "--base-url", server.url, "--rate", "0", *query, *options]


def harvest(tc, server, *options):
    return tc.json(*command(server, *options))["snapshots"][0]


def exported(tc):
    return {
        line["qualified_name"]: line for line in map(json.loads, tc("export").stdout.splitlines())
    }


@pytest.fixture(autouse=True)
def token(tc):
    tc.env["GITHUB_TOKEN"] = TOKEN


def test_files_are_stored_with_their_provenance(tc):
    files = [
        File("acme/notes", "src/my tools.ts", source("add_note")),
        File("acme/notes", "tests/a.test.ts", source("fake")),
        File("acme/notes", "src/plain.ts", "export const one = 1;"),
        File("acme/notes", "README.md", "registerTool"),
        File("acme/hidden", "src/a.ts", source("secret"), private=True),
    ]
    with Replay(GitHub(files)) as server:
        snapshot = harvest(tc, server)
    lines = exported(tc)
    line = lines["acme/notes/src/my tools.ts"]
    assert line["tools"] == [{"name": "add_note", "description": "About add_note."}]
    assert (line["repo"], line["path"]) == ("acme/notes", "src/my tools.ts")
    assert line["source_url"] == f"https://github.test/acme/notes/blob/{COMMIT}/src/my%20tools.ts"
    assert (line["commit"], line["lines"]) == (COMMIT, [2])
    assert lines["acme/notes/tests/a.test.ts"]["set_aside"] == "test"
    assert lines["acme/notes/src/plain.ts"]["outcome"] == "no_tools"
    assert len(lines) == len(contents(server)) == 3
    assert (snapshot["unit"], snapshot["complete"]) == ("file", True)
    assert snapshot["coverage"]["results_private"] == snapshot["coverage"]["sites_found"] == 1
    assert tc.json("rates")["snapshots"][0]["gated"]["of"] == 1
    stored = b"".join(path.read_bytes() for path in tc.folder.glob("toolcensus.db*"))
    assert b"acme/hidden" not in stored and TOKEN.encode() not in stored


def test_a_blob_is_fetched_once_whatever_finds_it(tc):
    files = [File(f"fork{n}/notes", "a.ts", source("same")) for n in range(5)]
    with Replay(GitHub(files)) as server:
        snapshot = harvest(tc, server, "--query", "one", "--query", "two")
    assert len(contents(server)) == 1
    assert (snapshot["subjects"], snapshot["definitions"], snapshot["repeats"]) == (5, 5, 5)


def test_slicing_by_size_gets_past_the_result_cap(tc):
    files = [File(f"acme/r{n}", "a.ts", source(f"t{n % 7}"), 50 + 61 * n) for n in range(2300)]
    files[0].size = 500_000
    with Replay(GitHub(files)) as server:
        snapshot = harvest(tc, server)
    assert (snapshot["subjects"], snapshot["complete"], snapshot["repeats"]) == (2300, True, 0)
    assert len(searches(server)) < 40


def test_a_total_that_is_too_low_does_not_hide_the_cap(tc):
    github = GitHub([File(f"acme/r{n}", "a.ts", source("t"), 9 * n) for n in range(1100)])

    def underestimate(request):
        reply = github(request)
        if is_search(request):
            reply.body["total_count"] = min(reply.body["total_count"], 950)
        return reply

    with Replay(underestimate) as server:
        assert harvest(tc, server)["subjects"] == 1100


def test_one_size_that_overflows_makes_the_snapshot_partial(tc):
    with Replay(GitHub([File(f"a/r{n}", "a.ts", source("t")) for n in range(1050)])) as server:
        snapshot = harvest(tc, server)
    assert (snapshot["subjects"], snapshot["complete"]) == (1000, False)
    assert "1,000 results" in snapshot["shortfall"]


def test_limit_needs_no_slicing(tc):
    with Replay(GitHub(many(1500))) as server:
        snapshot = harvest(tc, server, "--limit", "3")
    assert (snapshot["subjects"], snapshot["complete"], len(searches(server))) == (3, False, 1)


@pytest.mark.parametrize(("times", "complete"), [(1, True), (3, False)])
def test_incomplete_results_are_asked_for_again(tc, times, complete):
    github = GitHub(many(4))

    def cut(request):
        body = github(request).body
        return Reply({**body, "incomplete_results": True, "items": body["items"][:1]})

    with Replay(first(times, cut, github, when=is_search)) as server:
        snapshot = harvest(tc, server)
    assert (snapshot["complete"], snapshot["subjects"]) == (complete, 4 if complete else 1)


@pytest.mark.parametrize("count", [4, 100])
def test_a_search_that_runs_dry_below_its_total_is_partial(tc, count):
    github = GitHub([File(f"a/r{n}", "a.ts", source("t")) for n in range(count)])

    def overcount(request):
        reply = github(request)
        if is_search(request):
            reply.body["total_count"] = 300 if reply.body["items"] else 0
        return reply

    with Replay(overcount) as server:
        snapshot = harvest(tc, server)
    assert (snapshot["subjects"], snapshot["complete"]) == (count, False)
    assert "ran out" in snapshot["shortfall"]


@pytest.mark.parametrize(("slow", "complete"), [("slow", True), ("slow.*", False)])
def test_a_search_that_keeps_timing_out_is_sliced_or_skipped(tc, slow, complete):
    github = GitHub(many(3))

    def serve(request):
        return (
            status(408)(request)
            if re.fullmatch(slow, request.query.get("q", ""))
            else github(request)
        )

    with Replay(serve) as server:
        snapshot = harvest(tc, server, "--query", "slow", "--query", "next", "--retries", "0")
    assert (snapshot["subjects"], snapshot["complete"]) == (3, complete)
    assert searches(server)[-1].query["q"] == "next"
    assert complete or "was skipped for 'slow'" in snapshot["shortfall"]


def used_up(code):
    def reply(_):
        reset = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 1)}
        return Reply({"message": "API rate limit exceeded"}, code, {**JSON, **reset})

    return reply


def secondary(code, **headers):
    message = {"message": "You have exceeded a secondary rate limit."}
    return lambda _: Reply(message, code, {**JSON, "x-ratelimit-remaining": "7", **headers})


@pytest.mark.parametrize(
    ("fault", "when"),
    [
        (used_up(403), is_search),
        (used_up(429), is_content),
        (secondary(403, **{"retry-after": "1"}), is_content),
        (secondary(429, **{"retry-after": "1"}), is_search),
    ],
)
def test_rate_limits_are_waited_out(tc, fault, when):
    with Replay(first(1, fault, GitHub(many(1)), when=when)) as server:
        assert harvest(tc, server)["outcomes"]["ok"] == 1
    limited, again = filter(when, server.requests)
    assert again.time - limited.time >= 0.99


def watch(tc, arguments, server, count):
    """Runs until the server has had `count` requests and a second has gone by, then interrupts."""
    process = tc.start(*arguments, stderr=subprocess.PIPE, text=True)
    deadline = time.monotonic() + 60
    while len(server.requests) < count and time.monotonic() < deadline:
        time.sleep(0.02)
    time.sleep(1)
    process.send_signal(signal.SIGINT)
    return process.communicate(timeout=60)[1]


def test_a_secondary_limit_without_headers_means_a_long_wait(tc):
    with Replay(secondary(403)) as server:
        assert "resumes it" in watch(tc, command(server), server, 1)
    assert len(server.requests) == 1


def test_an_allowance_that_is_used_up_delays_the_next_search(tc):
    github = GitHub([])

    def last_one(request):
        reset = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 50)}
        return Reply(github(request).body, headers={**JSON, **reset})

    with Replay(last_one) as server:
        watch(tc, command(server, "--query", "a", "--query", "b"), server, 1)
    assert len(server.requests) == 1


def test_no_more_than_ten_searches_a_minute(tc):
    with Replay(GitHub([])) as server:
        watch(tc, ["harvest", "github", "--base-url", server.url, "--rate", "100"], server, 10)
    queries = [request.query["q"] for request in server.requests]
    assert len(queries) == 10
    assert not re.search("hint|annotation", " ".join(queries), re.IGNORECASE)
    assert all(f"language:{name}" in " ".join(queries) for name in ("TypeScript", "Python", "Go"))


def refusal(_):
    headers = {**JSON, "x-ratelimit-remaining": "9"}
    return Reply({"message": "Resource not accessible by integration"}, 403, headers)


def test_a_plain_403_on_a_search_is_an_error_and_no_reason_to_wait(tc):
    with Replay(refusal) as server:
        message = tc(*command(server), code=1).stderr
    assert "refused" in message and "Resource not accessible" in message
    assert len(server.requests) == 1


def test_a_plain_403_on_a_file_costs_only_that_file(tc):
    with Replay(first(1, refusal, GitHub(many(3)), when=is_content)) as server:
        outcomes = harvest(tc, server)["outcomes"]
    assert (outcomes["ok"], outcomes["auth_required"], len(contents(server))) == (2, 1, 3)


def test_a_passing_failure_is_tried_again(tc):
    with Replay(first(1, status(503), GitHub(many(2)))) as server:
        assert harvest(tc, server)["subjects"] == 2


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_harvest_resumes(tc, number):
    github, held, release = GitHub(many(250)), threading.Event(), threading.Event()

    def stall(request):
        if request.path.startswith("/repos/acme/r150/") and not release.is_set():
            held.set()
            release.wait(60)
        return github(request)

    with Replay(stall) as server:
        process = tc.start(*command(server), stderr=subprocess.DEVNULL)
        assert held.wait(60)
        process.send_signal(number)
        process.wait(60)
        release.set()
        del server.requests[:]
        snapshot = harvest(tc, server)
    assert [request.query["page"] for request in searches(server)] == ["3"]
    assert len(contents(server)) <= 150
    assert (snapshot["subjects"], snapshot["repeats"], snapshot["complete"]) == (250, 0, True)
    assert snapshot["coverage"]["sites_found"] == 250


def test_the_published_preset_refuses_the_adoption_rate(tc):
    files = [File("a/b", "a.ts", source("t", ", annotations: { readOnlyHint: true }"))]
    with Replay(GitHub(files)) as server:
        harvest(tc, server)
        assert tc.json("rates")["snapshots"][0]["annotated"]["count"] == 1
        harvest(tc, server, "--preset", "published")
    assert [request.query["q"] for request in searches(server)[1:]] == [
        "readOnlyHint language:TypeScript",
        "readOnlyHint language:Python",
        "destructiveHint language:TypeScript",
    ]
    assert "refused" in tc.json("rates", code=None)["snapshots"][0]["annotated"]


def test_the_token_never_goes_to_an_address_that_a_result_names(tc):
    github = GitHub(many(1))
    with Replay(status(500)) as other:

        def misdirect(request):
            reply = github(request)
            if is_search(request):
                reply.body["items"][0]["url"] = f"{other.url}/a?ref={COMMIT}"
                reply.body["items"] += [None, {"path": 7}]
            return reply

        with Replay(misdirect) as server:
            snapshot = harvest(tc, server)
    assert (snapshot["outcomes"]["ok"], other.requests) == (1, [])
    assert snapshot["coverage"]["results_malformed"] > 0


def test_contents_in_base64_are_decoded(tc):
    wrapped = {"encoding": "base64", "content": base64.encodebytes(source("t0").encode()).decode()}
    with Replay(first(1, lambda _: Reply(wrapped), GitHub(many(1)), when=is_content)) as server:
        assert harvest(tc, server)["definitions"] == 1


def test_where_the_token_comes_from(tc):
    del tc.env["GITHUB_TOKEN"]
    tc.env["PATH"] = str(tc.folder / "bin")
    with Replay(GitHub(many(1))) as server:
        assert "gh auth login" in tc(*command(server), code=1).stderr
        assert server.requests == []
        assert "did not accept" in tc(*command(server), code=1, env={"GH_TOKEN": "x-y-z"}).stderr
        tc(*command(server), env={"GH_TOKEN": TOKEN})
        script = f'#!/bin/sh\n[ "$*" = "auth token --hostname 127.0.0.1" ] && echo {TOKEN}\n'
        tc.write("bin/gh", script).chmod(0o755)
        tc(*command(server))
