"""Scripts for replay.py that play MCP servers, Smithery and the registry; and reading results."""

import json
import queue
import time
from urllib.parse import unquote

from replay import EVENTS, JSON, Reply
from support import tool

MODERN = "2026-07-28"
OFFICIAL = "io.modelcontextprotocol.registry/official"
TOOLS = [tool(name, inputSchema={"type": "object"}) for name in ("add", "find", "remove")]
FAST = ("--rate", 0, "--per-host", 32)


def fast(*options):
    """FAST, with options that may take the place of its own."""
    return (*(FAST[:2] if "--per-host" in options else FAST), *options)


def subjects(tc):
    """What the store holds, by name, as `export` gives it."""
    lines = [json.loads(line) for line in tc("export").stdout.split("\n") if line]
    return {line["qualified_name"]: line for line in lines if "qualified_name" in line}


def outcomes(tc):
    return {name: line["outcome"] for name, line in subjects(tc).items()}


def snapshot(tc):
    (only,) = tc.json("snapshots")["snapshots"]
    return only


def result(request, value):
    return {"jsonrpc": "2.0", "id": request.message["id"], "result": value}


def error(request, code, text="no", **members):
    details = {"code": code, "message": text, **members}
    return {"jsonrpc": "2.0", "id": request.message.get("id"), "error": details}


def event(message, end="\n"):
    return f"event: message{end}data: {json.dumps(message)}{end}{end}".encode()


def paged(pages, key="tools"):
    """A `listing` from {cursor: (tools, next cursor)}; the first page's cursor is None."""

    def listing(request):
        tools, cursor = pages[request.message.get("params", {}).get("cursor")]
        return {key: tools, "nextCursor": cursor}

    return listing


class Mcp:
    """A strict Streamable HTTP server. `overrides` maps a method to a script that takes it over."""

    def __init__(self, tools=TOOLS, version="2025-11-25", session=None, **options):
        self.version, self.session = version, session
        self.listing = options.get("listing", lambda _: {"tools": tools})
        self.others = options.get("others", {})  # a method, and the function that lists for it
        self.wrap = options.get("wrap", Reply)
        self.overrides = options.get("overrides", {})
        self.about = {
            "capabilities": options.get("capabilities", {"tools": {}}),
            "instructions": options.get("instructions", "Keep notes short."),
        }
        self.initialized = False

    def __call__(self, request):
        if request.rpc in self.overrides:
            return self.overrides[request.rpc](request)
        if request.method != "POST":
            return Reply(status=405)
        if request.headers["Accept"] != "application/json, text/event-stream":
            return Reply(status=406)
        return self.modern(request) if self.version == MODERN else self.legacy(request)

    def modern(self, request):
        meta = request.message.get("params", {}).get("_meta", {})
        if meta.get("io.modelcontextprotocol/protocolVersion") != MODERN:
            return Reply(error(request, -32022, data={"supported": [MODERN]}), 400)
        if (request.headers["Mcp-Method"], request.headers["MCP-Protocol-Version"]) != (
            request.rpc,
            MODERN,
        ):
            return Reply(error(request, -32020), 400)
        if request.rpc == "server/discover":
            return self.wrap(result(request, {"supportedVersions": [MODERN], **self.about}))
        return self.wrap(self.page(request))

    def page(self, request):
        lister = {"tools/list": self.listing, **self.others}.get(request.rpc)
        return result(request, lister(request)) if lister else error(request, -32601)

    def greeting(self, request):
        return result(request, {"protocolVersion": self.version, **self.about})

    def legacy(self, request):
        if request.rpc == "initialize" and not request.headers["Mcp-Method"]:
            reply = self.wrap(self.greeting(request))
            if self.session:
                reply.headers = {**reply.headers, "Mcp-Session-Id": self.session}
            return reply
        if (request.headers["Mcp-Session-Id"], request.headers["MCP-Protocol-Version"]) != (
            self.session,
            self.version,
        ):
            return Reply({**error(request, -32000), "id": None}, 400)
        if "id" not in request.message or not request.rpc:
            self.initialized = True
            return Reply(status=202)
        return self.wrap(self.page(request) if self.initialized else result(request, {"tools": []}))


class LegacySse(Mcp):
    """HTTP+SSE for one client at a time. `endpoint` is what its first event says."""

    def __init__(self, endpoint="messages?session=1", **options):
        super().__init__(version="2024-11-05", **options)
        self.endpoint = endpoint
        self.outbox = queue.Queue()

    def events(self, outbox):
        yield f"event: endpoint\ndata: {self.endpoint}\n\n".encode()
        while True:
            try:
                yield event(outbox.get(timeout=0.2))
            except queue.Empty:
                yield b": still here\n\n"

    def __call__(self, request):
        if request.method == "GET":
            self.outbox = queue.Queue()
            return Reply(self.events(self.outbox), headers=EVENTS)
        if "session" not in request.query:
            return Reply(status=405)
        if request.rpc in self.overrides:
            return self.overrides[request.rpc](request)
        if request.rpc == "initialize":
            self.outbox.put(self.greeting(request))
        elif "id" in request.message:
            self.outbox.put(self.page(request))
        return Reply("Accepted", 202, {})


def entry(name, *remotes, version="1.0.0", latest=True, status="active", **members):
    """A registry row. A remote is a URL, or the whole object."""
    listed = [r if isinstance(r, dict) else {"type": "streamable-http", "url": r} for r in remotes]
    return {
        "server": {"name": name, "version": version, "remotes": listed, **members},
        "_meta": {OFFICIAL: {"status": status, "isLatest": latest}},
    }


def registry(rows, size=100, overlap=0, cursor_key="nextCursor"):
    """Pages through `rows` as they are, as a mirror does that ignores version=latest."""

    def serve(request):
        start = int(request.query.get("cursor", "a/b c:0").removeprefix("a/b c:"))
        page = rows[start : start + size]
        more = {cursor_key: f"a/b c:{start + size - overlap}"} if len(page) == size else {}
        return Reply({"servers": page, "metadata": {"count": len(page), **more}})

    return serve


def smithery(details, size=100, overlap=0, total=None):
    """`details` maps a name to its detail, or to a script. Only a seed gives more than a page."""

    def serve(request):
        if request.path != "/servers":
            detail = details[unquote(request.path.removeprefix("/servers/"))]
            return detail(request) if callable(detail) else Reply(detail)
        start = (int(request.query["page"]) - 1) * (size - overlap)
        names = list(details)[start : start + size] if "seed" in request.query or not start else []
        rows = [{"qualifiedName": name, "useCount": len(name), "verified": True} for name in names]
        pagination = {"totalCount": total or len(details)}
        return Reply({"servers": rows, "pagination": pagination}, headers=JSON)

    return serve


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
