"""Servers that misbehave. All are harvested in one run, so each is also a neighbour of the rest."""

import itertools
import os
import subprocess
import threading

import pytest
from fakes import MODERN, TOOLS, LegacySse, Mcp, error, event, paged, result, subjects
from replay import (
    EVENTS,
    HTML,
    Replay,
    Reply,
    cut_body,
    drip,
    first,
    forever,
    gzip_bomb,
    hang_up,
    redirect,
    routes,
    status,
)
from support import BINARY, Toolcensus, tool

A, B, C = TOOLS
NOTICE = {"jsonrpc": "2.0", "method": "notifications/message", "params": {"data": "x" * 900}}


def streamed(*before, end="\n", stay_open=False):
    def wrap(message):
        tail = forever(b": open\n\n", pause=0.2) if stay_open else ()
        return Reply(itertools.chain(before, [event(message, end)], tail), headers=EVENTS)

    return wrap


def byte_by_byte(message):
    data = b"\xef\xbb\xbf" + event(message, "\r\n")
    return Reply((data[i : i + 1] for i in range(len(data))), headers=EVENTS)


def on_list(script, **options):
    return Mcp(overrides={"tools/list": script}, **options)


def on_greeting(code, status_code):
    """A modern server that turns `initialize` down without naming its versions."""
    return Mcp(
        version=MODERN, overrides={"initialize": lambda r: Reply(error(r, code), status_code)}
    )


def late(kind, **options):
    lists = iter([[], TOOLS])
    changing = {"tools": {"listChanged": True}}
    return kind(listing=lambda _: {"tools": next(lists)}, capabilities=changing, **options)


def is_list(request):
    return request.rpc == "tools/list"


def second_page_fails(fault):
    good = Mcp(listing=paged({None: ([A], "2")}))
    return lambda r: fault(r) if "cursor" in r.message.get("params", {}) else good(r)


def pings_first():
    """Holds its reply until its ping, whose id collides with the client's, has been answered."""
    answered = threading.Event()

    def events(request):
        yield event({"jsonrpc": "2.0", "id": request.message["id"], "method": "ping"})
        if answered.wait(20):
            yield event(result(request, {"tools": TOOLS}))

    def answer(request):
        if request.message.get("result") == {}:
            answered.set()
        return Reply(status=202)

    return Mcp(overrides={"tools/list": lambda r: Reply(events(r), headers=EVENTS), None: answer})


def replies_on_get(opening, last_id):
    asked = []

    def hold(request):
        asked.append(request)
        return opening

    def deliver(request):
        if request.headers["Last-Event-ID"] != last_id:
            return Reply(status=400)
        return streamed()(result(asked[0], {"tools": TOOLS}))

    return Mcp(overrides={"tools/list": hold, None: deliver})


def moved(code, name):
    good = Mcp(session="s")
    target = redirect(code, f"/{name}/mcp/")
    return lambda request: good(request) if request.path.endswith("/") else target(request)


def endless_pages(new_tools):
    counter = itertools.count()

    def listing(_):
        number = next(counter)
        return {"tools": [tool(f"t{number}")] if new_tools else [A], "nextCursor": str(number)}

    return Mcp(listing=listing)


def only_older(version):
    good = Mcp(version=version)

    def serve(request):
        if request.rpc == "initialize" and request.message["params"]["protocolVersion"] != version:
            return Reply(error(request, -32602, data={"supported": [version]}))
        return good(request)

    return serve


def sse_that_streams_to_a_post():
    good = LegacySse()
    opening = [b"event: endpoint\ndata: /elsewhere\n\n"]

    def serve(request):
        if request.method == "POST" and not request.query:
            return Reply(itertools.chain(opening, forever(b":\n", 0.2)), headers=EVENTS)
        return good(request)

    return serve


def raw_result(text):
    return on_list(lambda r: Reply(f'{{"jsonrpc":"2.0","id":{r.message["id"]},"result":{text}}}'))


# Each of these must give exactly TOOLS.
GOOD = {
    "plain": Mcp(),
    **{f"v{v}": Mcp(version=v, session="s-1") for v in ("2024-11-05", "2025-03-26", "2025-06-18")},
    "modern": Mcp(version=MODERN),
    "modern-knows-no-initialize": on_greeting(-32601, 404),
    "modern-wants-its-headers": on_greeting(-32020, 400),
    "late": late(Mcp),
    "late-modern": late(Mcp, version=MODERN),
    "late-sse": late(LegacySse),
    "names-its-versions": only_older("2025-03-26"),
    "legacy-sse": LegacySse(),
    "legacy-sse-paged": LegacySse(listing=paged({None: ([A], "2"), "2": ([B, C], None)})),
    "legacy-sse-streams-to-a-post": sse_that_streams_to_a_post(),
    "batch": Mcp(version="2025-03-26", wrap=lambda message: Reply([NOTICE, message])),
    "id-as-text": Mcp(wrap=lambda message: Reply({**message, "id": str(message["id"])})),
    "crlf": Mcp(wrap=streamed(end="\r\n")),
    "byte-by-byte": Mcp(wrap=byte_by_byte),
    "priming": Mcp(wrap=streamed(b"id: 1\ndata:\n\n", event(NOTICE), b"data: not json\n\n")),
    "stays-open": Mcp(wrap=streamed(stay_open=True)),
    "events-called-json": Mcp(wrap=lambda message: Reply(event(message))),
    "json-called-events": Mcp(wrap=lambda message: Reply(message, headers=EVENTS)),
    "202-with-a-stream": Mcp(wrap=lambda message: Reply(event(message), 202, EVENTS)),
    "202-then-get": replies_on_get(Reply(status=202), None),
    "closes-early": replies_on_get(Reply("id: e7\nretry: 50\ndata:\n\n", headers=EVENTS), "e7"),
    "pings-first": pings_first(),
    "notification-204": first(
        1,
        lambda _: Reply(status=204),
        on_list(lambda r: Reply(result(r, {"tools": TOOLS}))),
        lambda r: "/initialized" in r.rpc,
    ),
    "session-expires": first(1, status(404), Mcp(session="s"), is_list),
    "undeclared-tools": Mcp(capabilities={}),
    "pages": Mcp(listing=paged({None: ([A], "x"), "x": ([], "y"), "y": ([B, C], None)})),
    "pages-overlap": Mcp(listing=paged({None: ([A, B], "x"), "x": ([B, C], None)})),
    "empty-cursor-legacy": Mcp(listing=paged({None: (TOOLS, ""), "": (TOOLS, "")})),
    "empty-cursor-legacy-goes-on": Mcp(listing=paged({None: ([A], ""), "": ([B, C], None)})),
    "empty-cursor-starts-again": Mcp(
        listing=paged({None: ([A], "2"), "2": ([B, C], ""), "": ([A], "2")})
    ),
    "empty-cursor-modern": Mcp(
        version=MODERN, listing=paged({None: ([A], ""), "": ([B, C], None)})
    ),
    "empty-cursor-means-end": Mcp(
        version=MODERN, listing=paged({None: (TOOLS, ""), "": (TOOLS, "")})
    ),
    "cursor-stuck": Mcp(listing=lambda _: {"tools": TOOLS, "nextCursor": "again"}),
    "cursor-circles": Mcp(listing=paged({None: ([A], "x"), "x": ([B], "y"), "y": ([C], "x")})),
    "null-among-tools": Mcp([A, None, B, C]),
    "moved-307": moved(307, "moved-307"),
    "moved-301": moved(301, "moved-301"),
    "429-once": first(1, status(429, Retry_After="0"), Mcp(), is_list),
    "500-once": first(1, status(500), Mcp(), is_list),
    "cut-once": first(1, cut_body, Mcp(), is_list),
    "stream-cut-once": first(1, lambda _: Reply("data: {}\n", 200, EVENTS, 3), Mcp(), is_list),
}

# The script, its outcome, and words of its reason.
BAD = {
    "401": (status(401), "auth_required", "HTTP 401"),
    "403-on-list": (on_list(status(403)), "auth_required", "tools/list: HTTP 403"),
    "unauthorized-with-200": (
        on_list(lambda r: Reply(error(r, -1, "Unauthorized"))),
        "auth_required",
        "Unauthorized",
    ),
    "402": (status(402), "payment_required", "HTTP 402"),
    "404": (status(404), "unreachable", "initialize: HTTP 404"),
    "429": (status(429, Retry_After="0"), "unreachable", "HTTP 429"),
    "429-for-a-day": (status(429, Retry_After="86400"), "unreachable", "86400 s"),
    "500": (status(500), "unreachable", "HTTP 500"),
    "hangs-up": (hang_up, "unreachable", "closed without a reply"),
    "notification-lost": (
        Mcp(overrides={"notifications/initialized": status(503)}),
        "unreachable",
        "HTTP 503",
    ),
    "cut": (on_list(cut_body), "bad_reply", "cut"),
    "html": (lambda _: Reply("<!doctype html><p>Sign in", headers=HTML), "bad_reply", "HTML"),
    "other-json": (lambda _: Reply({"status": "up"}), "bad_reply", "not JSON-RPC"),
    "endless-stream": (
        on_list(lambda _: Reply(forever(event(NOTICE) * 500), headers=EVENTS)),
        "bad_reply",
        "endless",
    ),
    "endless-line": (
        on_list(lambda _: Reply(forever(b"x" * 2**20), headers=EVENTS)),
        "bad_reply",
        "limit",
    ),
    "endless-keepalive": (
        on_list(lambda _: Reply(forever(b":\n\n", 0.1), headers=EVENTS)),
        "timeout",
        "within",
    ),
    "drip": (on_list(drip), "timeout", "within"),
    "gzip-bomb": (gzip_bomb, "bad_reply", "limit"),
    "object-bomb": (raw_result('{"tools":[' + "{}," * 600000 + "{}]}"), "bad_reply", "limit"),
    "deep": (raw_result("[" * 5000 + "]" * 5000), "bad_reply", "limit"),
    "redirect-loop": (redirect(307, "/redirect-loop/mcp"), "bad_reply", "redirects"),
    "redirect-to-a-file": (redirect(302, "file:///nonexistent"), "skipped", "not an http"),
    "unknown-version": (Mcp(version="2025-11-05"), "bad_reply", "2025-11-05"),
    "no-array": (raw_result('{"tools":{}}'), "bad_reply", "no tools array"),
    "incomplete": (
        raw_result('{"tools":[],"resultType":"input_required"}'),
        "bad_reply",
        "complete",
    ),
    "page-2-error": (second_page_fails(lambda r: Reply(error(r, -32602))), "bad_reply", "page 2"),
    "page-2-500": (second_page_fails(status(500)), "unreachable", "page 2"),
    "page-2-cut": (second_page_fails(cut_body), "bad_reply", "page 2"),
    "endless-cursors": (endless_pages(new_tools=False), "bad_reply", "nothing new"),
    "endless-tools": (endless_pages(new_tools=True), "bad_reply", "1000 pages"),
    "declared-but-unknown": (on_list(lambda r: Reply(error(r, -32601))), "bad_reply", "-32601"),
    "sse-silent": (LegacySse(overrides={"tools/list": status(202)}), "timeout", "tools/list"),
    "sse-endpoint-abroad": (
        LegacySse("http://127.0.0.1:{other}/in?session=1"),
        "bad_reply",
        "origin",
    ),
}

ODD_TOOLS = [
    tool("nulls", inputSchema={"properties": None, "required": None}),
    tool("true-schema", inputSchema={"type": "object", "properties": {"anything": True}}),
    {"name": "bare"},
]
MANY_TOOLS = [tool(f"t{i}", f"Tool {i}. " + "Long. " * 150) for i in range(3000)]
OTHERS = {
    "odd": Mcp(ODD_TOOLS),
    "many": Mcp(MANY_TOOLS, wrap=streamed()),
    "empty": Mcp([]),
    "toolless": on_list(lambda r: Reply(error(r, -32601), 404), capabilities={}, version=MODERN),
}


@pytest.fixture(scope="module")
def wild(tmp_path_factory):
    tc = Toolcensus(tmp_path_factory.mktemp("wild"))
    table = {**GOOD, **OTHERS, **{name: case[0] for name, case in BAD.items()}}
    with Replay(routes(table)) as server, Replay(status(202)) as other:
        abroad = table["sse-endpoint-abroad"]
        abroad.endpoint = abroad.endpoint.format(other=other.server_address[1])
        urls = {name: f"{server.url}/{name}/mcp" for name in table}
        tc("harvest", "url", *urls.values(), "--rate", 0, "--per-host", 16, "--timeout", 4)
    assert other.requests == []
    stored = subjects(tc)
    return {name: stored[url] for name, url in urls.items()}, server.requests


@pytest.mark.parametrize("name", GOOD)
def test_odd_servers_are_listed_whole(wild, name):
    line = wild[0][name]
    assert (line["outcome"], line["error"], line["tools"]) == ("ok", None, TOOLS)
    assert line["instructions"] == "Keep notes short."


@pytest.mark.parametrize("name", BAD)
def test_a_failure_has_its_outcome_and_reason(wild, name):
    line = wild[0][name]
    assert (line["outcome"], line["tools"]) == (BAD[name][1], []), line["error"]
    assert BAD[name][2] in line["error"]


def test_definitions_are_kept_as_they_came(wild):
    assert wild[0]["odd"]["tools"] == ODD_TOOLS
    assert wild[0]["many"]["tools"] == MANY_TOOLS
    assert wild[0]["empty"]["outcome"] == wild[0]["toolless"]["outcome"] == "no_tools"


def test_oddities_are_on_record(wild):
    assert wild[0]["null-among-tools"]["dropped_entries"] == 1
    assert wild[0]["cursor-stuck"]["cursor_looped"] is True
    assert wild[0]["pages"]["pages"] == 3
    assert wild[0]["v2025-03-26"]["protocol_version"] == "2025-03-26"


def test_only_listing_methods_are_ever_sent(wild):
    allowed = {"server/discover", "initialize", "notifications/initialized", "tools/list", None}
    assert {request.rpc for request in wild[1]} == allowed


def test_only_a_server_that_refused_initialize_is_asked_to_discover(wild):
    asked = {r.path.split("/")[1] for r in wild[1] if r.rpc == "server/discover"}
    scripts = {**GOOD, **OTHERS}
    assert asked == {name for name in scripts if getattr(scripts[name], "version", "") == MODERN}


def test_a_session_is_closed_and_a_redirect_is_followed_once(wild):
    sent = [r for r in wild[1] if r.path.startswith("/moved-307/")]
    assert (sent[-1].method, sent[-1].headers["Mcp-Session-Id"]) == ("DELETE", "s")
    assert [r.rpc for r in sent if not r.path.endswith("/")] == ["initialize"]


def heavy_when_parsed():
    """Under a megabyte on the wire, 70 MB as a tree, and on a stream that stays open."""
    padding = "{}," * 300000

    def events(request):
        yield f'data: {{"id":{request.message["id"]},"result":{{"x":[{padding}0]}}}}\n\n'.encode()
        yield from forever(b":\n", pause=0.2)

    return on_list(lambda request: Reply(events(request), headers=EVENTS))


@pytest.mark.parametrize(("bomb", "count"), [(gzip_bomb, 24), (heavy_when_parsed(), 8)])
def test_many_bombs_at_once_stay_in_bounds_and_spare_a_large_neighbour(tc, bomb, count):
    with Replay(routes({"bomb": bomb, "large": Mcp(MANY_TOOLS)})) as server:
        urls = [f"{server.url}/{kind}/{i}" for i in range(3) for kind in ("bomb", "large")]
        urls += [f"{server.url}/bomb/{i}" for i in range(3, count)]
        options = ("--rate", 0, "--per-host", 64)
        process = tc.start("harvest", "url", *urls, *options, stdout=subprocess.DEVNULL)
        _, exit_status, usage = os.wait4(process.pid, 0)
        process.returncode = exit_status
    assert exit_status == 0
    for url, line in subjects(tc).items():
        assert line["outcome"] == ("ok" if "large" in url else "bad_reply"), line["error"]
    with open(BINARY, "rb") as program:
        if b"__asan_init" not in program.read():  # which holds freed memory back
            assert usage.ru_maxrss < 300 * 1024
