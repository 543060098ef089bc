"""The address check, credentials and manners. Every address here is a test's own, on loopback."""

import os
import pty
import ssl
import subprocess
import threading
from contextlib import suppress

import pytest
from fakes import FAST, MODERN, TOOLS, Mcp, entry, error, outcomes, registry, subjects, wait_until
from replay import Replay, Reply, first, redirect, routes, status
from support import tool

SECRET = "plum-Kq7Zr2"


def only(tc):
    (line,) = subjects(tc).values()
    return line


def spellings(server):
    """Ways to write the address of one of our servers."""
    port = server.server_address[1]
    hosts = ("127.0.0.1", "localhost", "127.1", "0x7f000001", "2130706433", "[::ffff:127.0.0.1]")
    return [f"http://{host}:{port}/mcp" for host in hosts]


def test_listed_private_addresses_are_refused(tc):
    with Replay(Mcp()) as target:
        rows = [entry(f"a/{i}", url) for i, url in enumerate(spellings(target))]
        with Replay(registry(rows)) as listing:
            tc("harvest", "registry", "--base-url", listing.url, *FAST)
    assert target.requests == []
    assert len(subjects(tc)) == len(rows)
    for line in subjects(tc).values():
        assert line["outcome"] == "skipped" and "--allow-private" in line["error"]


def test_the_connection_to_the_registry_is_not_lent_to_an_entry(tc):
    table = {"mcp": Mcp()}
    with Replay(routes(table)) as server:
        base = server.url.replace("127.0.0.1", "localhost")
        table["v0.1"] = registry([entry("a/b", base + "/mcp")])
        tc("harvest", "registry", "--base-url", base)
    assert [r.path for r in server.requests] == ["/v0.1/servers"]
    assert outcomes(tc) == {"a/b": "skipped"}


@pytest.mark.parametrize(("args", "outcome"), [((), "skipped"), (("--allow-private",), "ok")])
def test_a_redirect_to_another_host_is_checked(tc, args, outcome):
    with Replay(Mcp(), "127.0.0.2") as target, Replay(redirect(307, target.url)) as typed:
        tc("harvest", "url", typed.url, *FAST, *args)
    assert only(tc)["outcome"] == outcome
    assert bool(target.requests) == (outcome == "ok")


def test_credentials_do_not_follow_a_redirect_to_another_origin(tc):
    with Replay(Mcp(session="s")) as target, Replay(redirect(307, target.url)) as typed:
        url = typed.url.replace("//", f"//ann:{SECRET}@")
        tc("harvest", "url", url, "--header", f"X-Team: {SECRET}", *FAST)
    assert all(r.headers["X-Team"] == SECRET and r.headers["Authorization"] for r in typed.requests)
    assert not any(r.headers["X-Team"] or r.headers["Authorization"] for r in target.requests)
    assert only(tc)["tools"] == TOOLS


def test_credentials_are_sent_and_never_kept(tc):
    def complain(request):
        return Reply(error(request, -1, "x" * 240 + f" {request.headers['Authorization'][7:]}?"))

    table = {
        "echo": Mcp(
            [tool("t", f"Signed in with {SECRET}-header.")], instructions=f"{SECRET}-query"
        ),
        "moved": redirect(308, "/echo/"),
        "error": Mcp(overrides={"tools/list": complain}),
    }
    header = f"Authorization: Bearer {SECRET}-header"
    with Replay(routes(table)) as server:
        urls = [f"{server.url}/{name}?api_key={SECRET}-query" for name in table]
        run = tc("harvest", "url", *urls, "--header", header, *FAST)
    assert {r.headers["Authorization"] for r in server.requests} == {f"Bearer {SECRET}-header"}
    assert sorted(outcomes(tc).values()) == ["bad_reply", "ok", "ok"]
    assert "plum" not in run.stdout + run.stderr
    assert not any(b"plum" in path.read_bytes() for path in tc.folder.iterdir())


def test_urls_that_differ_only_in_a_credential_stay_apart(tc):
    with Replay(Mcp()) as server:
        urls = [f"{server.url}/?token={SECRET}{n}" for n in (1, 2, 1)]
        made = tc.json("harvest", "url", *urls, *FAST)["snapshots"][0]
    name = f"{server.url}/?token=[redacted]"
    assert (list(subjects(tc)), made["repeats"]) == ([name, f"{name} #2"], 1)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--header", f"X-Key: {SECRET}\r\nX-More: 1"), "header 1"),
        (("--header", SECRET), "header 1"),
        ((f"ftp://ann:{SECRET}@127.0.0.1/",), "URL 2: not an http or https URL"),
        (("--contact", "me\nX-More: 1"), "--contact"),
        (("--per-host", 0), "--per-host"),
        (("--concurrency", 0), "--concurrency"),
        (("--timeout", 0), "--timeout"),
        (("--opt-out", "missing.txt"), "missing.txt"),
    ],
)
def test_bad_options_send_nothing(tc, args, message):
    with Replay(Mcp()) as server:
        run = tc("harvest", "url", server.url, *args, code=1)
    assert message in run.stderr and SECRET not in run.stderr
    assert server.requests == []


def test_a_proxy_is_used_and_its_targets_are_checked_first(tc):
    with Replay(Mcp()) as target:
        rows = [entry(f"a/{i}", url) for i, url in enumerate(spellings(target))]
        with Replay(registry(rows)) as proxy:
            tc("harvest", "registry", "--base-url", target.url, env={"http_proxy": proxy.url})
    assert [r.path for r in proxy.requests] == ["/v0.1/servers"]
    assert target.requests == []
    assert list(outcomes(tc).values()) == ["skipped"] * len(rows)


def test_no_proxy_is_heeded(tc):
    with Replay(Mcp()) as target, Replay(status(502)) as proxy:
        env = {"ALL_PROXY": proxy.url, "no_proxy": "example.test, 127.0.0.0/8"}
        tc("harvest", "url", target.url, *FAST, env=env)
    assert (proxy.requests, only(tc)["outcome"]) == ([], "ok")


@pytest.mark.parametrize("trusted", [True, False])
def test_certificates_are_verified(tc, trusted):
    pem = tc.folder / "server.pem"
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", pem)
    names = ("-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1")
    subprocess.run(
        ["openssl", "req", "-x509", *key, *names, "-out", pem], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    with Replay(Mcp(), tls=context) as server:
        tc("harvest", "url", server.url, *FAST, env={"CURL_CA_BUNDLE": str(pem)} if trusted else {})
    assert only(tc)["outcome"] == ("ok" if trusted else "unreachable")
    assert trusted or "certificate" in only(tc)["error"]


def test_the_opt_out_list_holds_after_a_redirect_too(tc):
    table = {"open": Mcp(), "shy": Mcp(), "shyer": Mcp(), "moved": redirect(307, "/shy/mcp")}
    with Replay(routes(table)) as server:
        listed = tc.write(
            "opt-out.txt", f"# asked us to stay away\nexample.test\n{server.url}/shy\n"
        )
        tc(
            "harvest",
            "url",
            *(f"{server.url}/{name}" for name in table),
            "--opt-out",
            listed,
            *FAST,
        )
    stored = {name.rpartition("/")[2]: outcome for name, outcome in outcomes(tc).items()}
    assert stored == {"open": "ok", "shy": "skipped", "shyer": "ok", "moved": "skipped"}
    assert {r.path for r in server.requests} == {"/open", "/shyer", "/moved"}


def test_the_user_agent(tc):
    with Replay(Mcp()) as server:
        tc("harvest", "url", server.url, "--contact", "ann@example.test", *FAST)
    (agent,) = {request.headers["User-Agent"] for request in server.requests}
    assert agent.startswith("toolcensus/") and "ann@example.test" in agent


class Gauge:
    """Answers no request until it has held `full` at once, and records the most that it held."""

    def __init__(self, full):
        self.change = threading.Condition()
        self.full = full
        self.now = self.most = 0

    def __call__(self, request):
        with self.change:
            self.now += 1
            self.most = max(self.most, self.now)
            self.change.notify_all()
            self.change.wait_for(lambda: self.most >= self.full, 20)
            self.change.wait(0.01)  # for one too many to show up
            self.now -= 1
        return Mcp(version=MODERN)(request)


@pytest.mark.parametrize(
    ("args", "most"), [((), 4), (("--per-host", 2), 2), (("--concurrency", 3), 3)]
)
def test_connections_are_limited(tc, args, most):
    with Replay(Gauge(most)) as server:
        tc("harvest", "url", *(f"{server.url}/{i}" for i in range(12)), "--rate", 0, *args)
    assert server.script.most == most


def test_a_crowded_host_does_not_starve_another(tc):
    arrivals = []

    def serve(request):
        if request.rpc == "initialize":
            arrivals.append(request.address)
        return Mcp(version=MODERN)(request)

    with Replay(serve) as big, Replay(serve, "127.0.0.2") as small:
        urls = [*(f"{big.url}/{i}" for i in range(30)), small.url]
        tc("harvest", "url", *urls, "--rate", 0, "--concurrency", 1)
    assert arrivals.index("127.0.0.2") <= 4  # as many as one host may have waiting


def test_a_429_pauses_its_host_and_no_other(tc):
    with Replay(status(429, Retry_After="59")) as busy, Replay(None, "127.0.0.2") as free:
        answering = Mcp(session="s")
        free.script = lambda request: wait_until(lambda: busy.requests) or answering(request)
        urls = (busy.url + "/1", busy.url + "/2", *(f"{free.url}/{i}" for i in range(10)))
        with tc.start("harvest", "url", *urls, "--rate", 0, "--per-host", 1) as run:
            wait_until(lambda: sum(r.method == "DELETE" for r in free.requests) == 10)
            run.kill()
    assert len(busy.requests) == 1


def test_waiting_for_a_turn_is_no_timeout(tc):
    with Replay(first(1, status(429, retry_after_ms="1100"), Mcp())) as server:
        tc("harvest", "url", server.url, *FAST, "--timeout", 1)
    assert only(tc)["outcome"] == "ok"


def test_a_terminal_shows_progress(tc):
    ours, theirs = pty.openpty()
    shown = b""
    with Replay(Mcp(version=MODERN)) as server:
        urls = [f"{server.url}/{i}" for i in range(2)]
        options = {
            "stderr": theirs,
            "stdout": subprocess.DEVNULL,
            "env": {**tc.env, "TERM": "xterm"},
        }
        with tc.start("harvest", "url", *urls, "--per-host", 1, **options), suppress(OSError):
            os.close(theirs)
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert all(part in shown for part in (b" of 2, ", b"/s, ", b" left: ", b" ok"))
