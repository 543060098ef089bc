"""A simulated registry and its servers on loopback: ecosystem.py ENDPOINTS

Prints the registry's URL, and serves until stdin closes. Every reply takes 100 ms. It works on bare
sockets, because it shares the machine with the harvester that it is there to measure.
"""

import collections
import json
import re
import resource
import select
import socket
import sys
import time

DELAY = 0.1
TOOLS_EACH = 8
HOSTS = 4000
BIG_HOST_EVERY = 20  # so one host stands behind over 2,000 of 42,500 entries, as in the registry
MODERN = "2026-07-28"
PROSE = "Looks up the records of the workspace that match a query, and returns them in pages. "


def tool_template():
    fields = {
        name: {"type": "string", "description": f"The {name} to use on server @@. " + PROSE}
        for name in ("query", "workspace", "cursor", "order")
    }
    tools = [
        {
            "name": f"search_@@_{i}",
            "description": f"Tool {i} of server @@. " + PROSE * 4,
            "inputSchema": {"type": "object", "properties": fields, "required": ["query"]},
            "annotations": {"readOnlyHint": True},
        }
        for i in range(TOOLS_EACH)
    ]
    return json.dumps({"tools": tools})


TOOLS = tool_template()
GREETING = '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}}}'
DISCOVERY = f'{{"supportedVersions":["{MODERN}"],"capabilities":{{"tools":{{}}}}}}'


def http(status, body="", content_type="application/json", extra=""):
    head = f"HTTP/1.1 {status} X\r\nContent-Type: {content_type}\r\n{extra}"
    return f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()


def mcp_reply(number, body):
    """Of ten servers one is modern, three are stateless, and six keep sessions and send events."""
    modern, sessions = number % 10 == 1, number % 10 >= 4
    message = json.loads(body) if body else {}
    if "id" not in message:
        return http(202)
    if message["method"] == "tools/list":
        result = TOOLS.replace("@@", str(number))
    elif message["method"] == "initialize":
        result = GREETING
    elif modern:
        result = DISCOVERY
    else:
        return http(400, '{"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"no"}}')
    reply = f'{{"jsonrpc":"2.0","id":{message["id"]},"result":{result}}}'
    if sessions:
        return http(200, f"data: {reply}\n\n", "text/event-stream", f"Mcp-Session-Id: {number}\r\n")
    return http(200, reply)


class Ecosystem:
    def __init__(self, endpoints):
        self.endpoints = endpoints
        self.poller = select.epoll()
        self.listeners = {}
        self.connections = {}
        self.due = collections.deque()
        self.urls = [self.listen(f"127.1.{i // 250}.{i % 250 + 1}") for i in range(HOSTS + 1)]

    def listen(self, address):
        listener = socket.create_server((address, 0), backlog=1024)
        self.listeners[listener.fileno()] = listener
        self.poller.register(listener, select.EPOLLIN)
        return f"http://{address}:{listener.getsockname()[1]}"

    def page(self, start):
        end = min(start + 100, self.endpoints)
        rows = []
        for number in range(start, end):
            host = 0 if number % BIG_HOST_EVERY == 0 else number % HOSTS
            remote = {"type": "streamable-http", "url": f"{self.urls[host]}/{number}"}
            server = {"name": f"bench/s{number}", "version": "1.0.0", "remotes": [remote]}
            meta = {"io.modelcontextprotocol.registry/official": {"isLatest": True}}
            rows.append({"server": server, "_meta": meta})
        metadata = {"nextCursor": str(end)} if end < self.endpoints else {}
        return http(200, json.dumps({"servers": rows, "metadata": metadata}))

    def reply_to(self, head, body):
        path = head.split(b" ", 2)[1]
        if path.startswith(b"/v0.1/"):
            return self.page(int(path.partition(b"cursor=")[2] or 0))
        return mcp_reply(int(path[1:]), body)

    def read(self, fd):
        connection, held = self.connections[fd]
        try:
            data = connection.recv(65536)
        except OSError:
            data = b""
        if not data:
            del self.connections[fd]
            connection.close()
            return
        held += data
        head, complete, body = held.partition(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", head)
        if complete and len(body) >= (int(length[1]) if length else 0):
            self.due.append((time.monotonic() + DELAY, connection, self.reply_to(head, body)))
            held.clear()

    def serve(self):
        self.poller.register(sys.stdin, select.EPOLLIN)
        while True:
            wait = max(0, self.due[0][0] - time.monotonic()) if self.due else None
            for fd, _ in self.poller.poll(wait):
                if fd in self.connections:
                    self.read(fd)
                elif fd in self.listeners:
                    connection = self.listeners[fd].accept()[0]
                    self.connections[connection.fileno()] = (connection, bytearray())
                    self.poller.register(connection, select.EPOLLIN)
                else:
                    return
            while self.due and self.due[0][0] <= time.monotonic():
                _, connection, reply = self.due.popleft()
                if connection.fileno() >= 0:
                    connection.sendall(reply)


def main():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    ecosystem = Ecosystem(int(sys.argv[1]))
    print(ecosystem.urls[HOSTS], flush=True)
    ecosystem.serve()


if __name__ == "__main__":
    main()
