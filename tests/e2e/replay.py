"""An HTTP server on loopback whose replies are scripted, and ways for a reply to go wrong.

with Replay(lambda request: Reply({"hello": request.path})) as server:
    ...server.url, server.requests...
"""

import json
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

JSON = {"Content-Type": "application/json"}
EVENTS = {"Content-Type": "text/event-stream"}
HTML = {"Content-Type": "text/html"}


@dataclass
class Request:
    method: str
    path: str  # still percent-encoded
    query: dict
    headers: object  # blind to case; a missing one is None
    body: bytes
    address: str  # the one of ours that it came to
    time: float

    @property
    def message(self):
        return json.loads(self.body) if self.body else {}

    @property
    def rpc(self):
        return self.message.get("method")


@dataclass
class Reply:
    """The body is bytes, text, an iterator of bytes to send in chunks, or else a JSON value."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=lambda: JSON)
    missing: int = 0  # bytes that are announced and never sent


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        target = urlsplit(self.path)
        request = Request(
            self.command,
            target.path,
            dict(parse_qsl(target.query, keep_blank_values=True)),
            self.headers,
            self.rfile.read(int(self.headers.get("Content-Length", 0))),
            self.connection.getsockname()[0],
            time.monotonic(),
        )
        self.server.requests.append(request)
        reply = self.server.script(request)
        if reply is None:
            self.close_connection = True
            return
        self.send_response(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        if isinstance(reply.body, Iterator):
            self.send_chunks(reply.body)
        else:
            self.send_whole(reply)

    do_GET = do_POST = do_DELETE = do_CONNECT = serve

    def send_whole(self, reply):
        body = reply.body if isinstance(reply.body, (bytes, str)) else json.dumps(reply.body)
        body = body.encode() if isinstance(body, str) else body
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) - reply.missing])
        self.close_connection = reply.missing > 0

    def send_chunks(self, chunks):
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for chunk in chunks:
            if self.server.closing:
                raise ConnectionAbortedError
            if chunk:
                self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    def handle(self):
        with suppress(OSError):  # the client may hang up at any moment
            super().handle()

    def log_message(self, *_):
        pass


class Replay(ThreadingHTTPServer):
    """`script` takes a Request and gives a Reply, or None to hang up. `tls` is an SSLContext."""

    request_queue_size = 1024

    def __init__(self, script, address="127.0.0.1", tls=None):
        assert address.startswith("127.")
        super().__init__((address, 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.script = script
        self.requests = []
        self.closing = False
        self.url = f"{'https' if tls else 'http'}://{address}:{self.server_address[1]}"

    def server_bind(self):
        self.socket.bind(self.server_address)  # the inherited one also looks our name up in DNS
        self.server_address = self.socket.getsockname()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing = True
        self.shutdown()
        self.server_close()


def routes(table):
    """A script that picks another by the first part of the path."""
    return lambda request: table[request.path.split("/")[1]](request)


def first(count, fault, script, when=lambda request: True):
    """Serves `fault` to the first few requests that `when` picks, and `script` to all others."""
    hits = []

    def serve(request):
        if len(hits) < count and when(request):
            hits.append(request)
            return fault(request)
        return script(request)

    return serve


def status(code, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return lambda _: Reply(f"<html>{code}</html>", code, {**HTML, **named})


def redirect(code, location):
    return status(code, Location=location)


def hang_up(_):
    return None


def cut_body(_):
    return Reply({"jsonrpc": "2.0", "id": 1, "result": {"tools": []}}, missing=9)


def forever(chunk, pause=0.0):
    while True:
        yield chunk
        time.sleep(pause)


def drip(_):
    return Reply(forever(b" ", pause=1))


@cache
def bomb_bytes():
    """One gibibyte of spaces in about a megabyte. A full flush makes each block the same."""
    packer = zlib.compressobj(9, wbits=31)
    mebibyte = b" " * 2**20
    head = packer.compress(mebibyte) + packer.flush(zlib.Z_FULL_FLUSH)
    return head + (packer.compress(mebibyte) + packer.flush(zlib.Z_FULL_FLUSH)) * 1023


def gzip_bomb(_):
    return Reply(bomb_bytes(), headers={**JSON, "Content-Encoding": "gzip"})
