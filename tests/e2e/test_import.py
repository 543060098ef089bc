"""`import` and `export`: every shape of input, mistakes in it, and the way back out."""

import gzip
import json

import pytest
from support import SAMPLE, server, tool

TOOLS = [tool("añadir", "Añade una nota.", inputSchema={"type": "object"}), tool("list")]
LINES = [server("a", TOOLS), server("b", [tool("x")]), server("c", [], error="HTTP 401")]
REPLY = {"jsonrpc": "2.0", "id": 2, "result": {"tools": TOOLS}}
HELLO = {"jsonrpc": "2.0", "id": 1, "result": {"protocolVersion": "2025-06-18"}}


def snapshots(tc, *args):
    return tc.json("snapshots", *args)["snapshots"]


def exported(tc, *args):
    return tc.jsonl("export", *args)


def as_lines(values, end="\n", **options):
    return "".join(json.dumps(value, ensure_ascii=False, **options) + end for value in values)


TEXT = as_lines(LINES)
SAVED_AS = {
    "gzip": gzip.compress(TEXT.encode()),
    "two gzip members": gzip.compress(TEXT[:50].encode()) + gzip.compress(TEXT[50:].encode()),
    "BOM and CRLF": as_lines(LINES, "\r\n").encode("utf-8-sig"),
    "CR": as_lines(LINES, "\r"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 without a mark": TEXT.encode("utf-16-be"),
    "blank lines": "\n \n" + as_lines(LINES, "\n\n\t\n"),
    "no last line end": TEXT.rstrip(),
    "DOS end mark": TEXT + "\x1a",
    "no line ends": as_lines(LINES, ""),
    "indented": as_lines(LINES, indent=2),
    "indented by nothing": as_lines(LINES, indent=0),
    "sorted keys": as_lines(LINES, sort_keys=True),
    "reversed": as_lines(reversed(LINES)),
    "an array": json.dumps(LINES),
    "an indented array": json.dumps(LINES, indent="\t"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_corpus_saved_another_way_is_the_same_snapshot(tc, form):
    tc.load(LINES)
    result = tc.json("import", tc.write("again.jsonl", SAVED_AS[form]))
    assert [(s["id"], s["duplicate"]) for s in result["snapshots"]] == [(1, True)]


def page(tools, **more):
    return {"jsonrpc": "2.0", "id": 1, "result": {"tools": tools, **more}}


DOCUMENTS = {
    "bare result": json.dumps({"tools": TOOLS}, indent=2),
    "envelope": json.dumps(REPLY),
    "batch": json.dumps([HELLO, REPLY]),
    "transcript": as_lines([{"jsonrpc": "2.0", "method": "tools/list"}, HELLO, REPLY, REPLY]),
    "pages": as_lines([page(TOOLS[:1], nextCursor="2"), page(TOOLS[1:])]),
    "array of tools": json.dumps(TOOLS),
    "a tool a line": as_lines(TOOLS),
    "SSE": f": hi\r\n\r\nevent: message\r\ndata: {json.dumps(REPLY)}\r\n\r\n",
    "SSE cut short": f"event: endpoint\ndata: /post\n\ndata:{json.dumps(REPLY)}",
    "SSE over lines": "".join(f"data: {x}\n" for x in json.dumps(REPLY, indent=1).split("\n")),
    "SSE with headers": f"HTTP/2 200\r\ncontent-type: x\r\n\r\ndata: {json.dumps(REPLY)}\n\n",
    "JSON with headers": f"HTTP/1.1 100 Continue\n\nHTTP/1.1 200 OK\nA: b\n\n{json.dumps(REPLY)}",
    "repeated key": f'{{"tools":{json.dumps(TOOLS[:1])},"tools":{json.dumps(TOOLS[1:])}}}',
}


@pytest.mark.parametrize("form", DOCUMENTS)
def test_a_saved_reply_is_one_server_named_after_its_file(tc, form):
    tc("import", tc.write("saved/notes.v2.json", DOCUMENTS[form]))
    [line] = exported(tc)
    assert (line["source"], line["qualified_name"]) == ("notes.v2", "notes.v2")
    assert line["tools"] == TOOLS
    assert snapshots(tc)[0]["complete"]


def test_names_and_flags_can_be_given(tc):
    options = ["--source", "mine", "--name", "acme/notes", "--series", "all"]
    fields = ["--supplies", "annotations,title", "--selected-on", "title"]
    tc("import", "-", *options, *fields, stdin=json.dumps(REPLY))
    [snapshot] = snapshots(tc)
    assert (snapshot["source"], snapshot["series"]) == ("mine", "all")
    assert snapshot["supplied"] == ["name", "description", "title", "inputSchema", "annotations"]
    assert snapshot["selected_on"] == ["title"]
    assert exported(tc)[0]["qualified_name"] == "acme/notes"


def test_smithery_details_name_their_servers(tc):
    details = [
        {"qualifiedName": "@a/one", "description": "Notes", "tools": TOOLS},
        {"qualifiedName": "@a/two", "tools": None},
    ]
    tc("import", tc.write("details.jsonl", details))
    one, two = exported(tc)
    assert (one["qualified_name"], one["tools"]) == ("@a/one", TOOLS)
    assert one["server_description"] == "Notes"
    assert (two["qualified_name"], two["outcome"]) == ("@a/two", "not_listed")


def test_a_reply_with_a_missing_page_is_incomplete(tc):
    result = tc("import", tc.write("first.json", page(TOOLS, nextCursor="2")))
    assert "nextCursor" in result.stderr
    assert not snapshots(tc)[0]["complete"]


def test_a_saved_error_is_a_failure(tc):
    error = {"jsonrpc": "2.0", "id": 1, "error": {"code": -32601, "message": "No such thing"}}
    tc("import", tc.write("reply.json", error))
    assert exported(tc)[0]["outcome"] == "bad_reply"


def test_awkward_json_loses_nothing(tc):
    odd = (
        b'{"name":"t","description":"hidden","description":"half \\ud83d nul \\u0000 bad \xff\xc3",'
        b'"inputSchema":{"maximum":18446744073709551615}}'
    )
    rest = b'{"name":"t","description":null,"inputSchema":null},{"name":7,"description":[1]},"x"'
    line = b'{"source":"s","qualified_name":"a\\u0000b","tools":[%s,%s]}' % (odd, rest)
    tc("import", tc.write("odd.jsonl", line))
    output = tc("export").stdout
    assert '"description":"hidden"' in output
    assert "18446744073709551615" in output
    assert json.loads(output)["qualified_name"] == "a\u2400b"
    assert len(json.loads(output)["tools"]) == 4
    tc("import", "--db", "copy.db", "-", stdin=output)
    assert tc("export", "--db", "copy.db").stdout == output


def test_hidden_characters_are_escaped_in_an_export(tc):
    lines = [server("a\u202e", [tool("t", "\x1b[31m \x9b \u200b \x7f é")], note="\u202e")]
    tc.load(lines)
    output = tc("export").stdout
    assert all(c == "é" or " " <= c <= "~" for c in output.rstrip("\n"))
    assert json.loads(output)["tools"] == lines[0]["tools"]


@pytest.mark.parametrize(
    ("members", "outcome"),
    [
        ({"tools": []}, "not_listed"),
        ({"tools": None}, "not_listed"),
        ({"tools": [], "outcome": "no_tools"}, "no_tools"),
        ({"tools": [], "outcome": "ok"}, "no_tools"),
        ({"error": ""}, "ok"),
        ({"error": "HTTP 402"}, "payment_required"),
        ({"error": "HTTP 402", "outcome": "ok"}, "payment_required"),
        ({"error": "HTTP 402", "outcome": "skipped"}, "skipped"),
        ({"error": {"code": 401}}, "auth_required"),
        ({"error": True}, "unreachable"),
    ],
)
def test_the_outcome_of_a_line(tc, members, outcome):
    tc.load([{**server("a", TOOLS), **members}])
    [line] = exported(tc)
    assert (line["outcome"], line["tools"]) == (outcome, TOOLS if outcome == "ok" else [])


def test_times_are_kept_in_utc(tc):
    times = ["2026-03-01T08:00:00.123+08:00", "2026-03-01", 1772323200, 1772323200000]
    tc.load(server(str(i), TOOLS, fetched_at=time) for i, time in enumerate(times))
    assert {line["fetched_at"] for line in exported(tc)} == {"2026-03-01T00:00:00Z"}


def test_files_and_servers_never_share_a_snapshot(tc):
    file = {"source": "test", "repo": "o/r", "tools": TOOLS}
    tc.load([*LINES, {**file, "path": "a.py"}, {**file, "path": "b.py", "qualified_name": "o/r"}])
    assert sorted((s["unit"], s["subjects"]) for s in snapshots(tc)) == [("file", 2), ("server", 3)]
    assert [line["qualified_name"] for line in exported(tc)][3:] == ["o/r/a.py", "o/r/b.py"]


def test_the_first_good_listing_of_a_name_wins(tc):
    lines = [server("a", [], error="timeout"), server("a", TOOLS), server("a", TOOLS[::-1])]
    result = tc.load([*lines, server("a", [tool("other")]), server("a", [], error="timeout")])
    assert result.stderr.count("was listed before") == 1
    assert "corpus.jsonl:4:" in result.stderr
    [line] = exported(tc)
    assert (line["tools"], line["repeats"], snapshots(tc)[0]["repeats"]) == (TOOLS, 4, 4)


def test_importing_again_adds_nothing(tc):
    undated = [{**line, "fetched_at": None, "source": "undated"} for line in LINES]
    tc.load(LINES + undated)
    before = tc.db.read_bytes()
    assert tc.load(LINES + undated).stdout.count("nothing added") == 2
    assert tc.db.read_bytes() == before
    tc.load([*LINES, server("z", TOOLS, source="new")], "--series", "joined")
    series = {s["source"]: s["series"] for s in snapshots(tc)}
    assert series == {"test": "joined", "new": "joined", "undated": "undated"}
    assert len(snapshots(tc)) == 3


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        ([{**line, "fetched_at": "2026-04-01"} for line in LINES], []),
        ([{**line, "instructions": "Be brief."} for line in LINES], []),
        (LINES + LINES, []),
        (LINES, ["--live"]),
    ],
)
def test_what_differs_is_a_new_snapshot(tc, lines, options):
    tc.load(LINES)
    tc.load(lines, *options)
    assert len(snapshots(tc)) == 2


GOOD = json.dumps(server("good", TOOLS))
BROKEN = {
    GOOD[:-30]: "bad JSON",
    GOOD[: GOOD.index("[") + 1]: "ends before",
    '{"source":': "ends before",
    "{": "ends before",
    GOOD + " oops": "more text",
    GOOD[:-1] + ",}": "bad JSON",
    "<html>": "bad JSON",
    "[1, 2]": "not a corpus line",
    "null": "not a corpus line",
    '{"source":"test","tools":[]}': "qualified_name",
    json.dumps(server("", TOOLS)): "qualified_name",
    json.dumps(server("x", "none")): '"tools" must be an array',
    json.dumps(server("x", TOOLS, fetched_at="03/01/2026")): "fetched_at",
    json.dumps(server("x", TOOLS, outcome="fine")): "outcome",
    json.dumps(server("x", TOOLS, source=5)): '"source" must be a string',
    json.dumps(server("x", TOOLS, unknown=[["name"]])): "unknown",
    '{"source":"test","qualified_name":"x"}': "tools",
    "[" * 600: "limit of 512",
}


@pytest.mark.parametrize("line", BROKEN, ids=range(len(BROKEN)))
def test_a_broken_line_is_named_and_stores_nothing_unless_skipped(tc, line):
    path = tc.write("bad.jsonl", as_lines(LINES[:1]) + f"\n{line}\n" + as_lines(LINES[1:]))
    message = tc("import", path, code=1).stderr
    assert "bad.jsonl:3:" in message
    assert BROKEN[line] in message
    assert snapshots(tc) == []
    [snapshot] = tc.json("import", path, "--skip-bad")["snapshots"]
    assert (snapshot["subjects"], snapshot["skipped_lines"], snapshot["complete"]) == (3, 1, False)


@pytest.mark.parametrize("line", ["{", '{"source":"test","tools":[]}', GOOD[:-30], "junk"])
def test_the_first_and_last_lines_can_be_skipped_too(tc, line):
    path = tc.write("bad.jsonl", f"{line}\n{TEXT}{line}")
    assert "bad.jsonl:1:" in tc("import", path, code=1).stderr
    [snapshot] = tc.json("import", path, "--skip-bad")["snapshots"]
    assert (snapshot["subjects"], snapshot["skipped_lines"]) == (3, 2)


def test_a_mistake_in_an_indented_value_is_found_on_its_line(tc):
    text = as_lines(LINES, indent=2).replace('"name": "x",', '"name": "x"')
    line = text[: text.index('"name": "x"')].count("\n") + 2
    path = tc.write("bad.json", text)
    assert f"bad.json:{line}:" in tc("import", path, code=1).stderr
    tc("import", path, "--skip-bad")
    assert [line["qualified_name"] for line in exported(tc)] == ["a", "c"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('{"name":"pkg","version":"1.0.0","description":"A package"}', "no tool definitions"),
        ('{"mcpServers":{}}', "harvest config"),
        (json.dumps(HELLO), "tools/list"),
        (gzip.compress(TEXT.encode() * 50)[:-20], "cut off"),
    ],
)
def test_a_file_with_nothing_to_trust_is_refused(tc, content, cause):
    assert cause in tc("import", tc.write("file", content), code=1).stderr
    tc("import", "file", "--skip-bad", code=1)
    assert snapshots(tc) == []


def test_earlier_files_stay_when_a_later_one_is_broken(tc):
    result = tc("import", tc.write("a.jsonl", LINES), tc.write("b.jsonl", "{oops"), code=1)
    assert "snapshot 1" in result.stdout
    assert len(snapshots(tc)) == 1


def test_export_then_import_rebuilds_every_snapshot(tc):
    file = {"repo": "o/r", "path": "t.py", "unknown": [["description"], []], "set_aside": "test"}
    partial = {"shortfall": "stopped", "coverage": {"sites": 3}, "repeats": 2, "id": 1}
    tc("import", *SAMPLE)
    tc.load(LINES + LINES, "--live", "--series", "s")
    tc.load([server("a", TOOLS, instructions="Hi", provenance={"path": 1})], "--supplies", "title")
    tc.load([server("f", TOOLS, "code", snapshot=partial, **file)], "--selected-on", "annotations")
    tc.load([server("set/a_1", TOOLS, "attacks", poisoned_tools=["list"], category="c")])
    output = tc("export", "--all").stdout
    tc("import", "--db", "copy.db", "-", stdin=output)
    assert snapshots(tc, "--db", "copy.db") == snapshots(tc)
    assert tc("export", "--all", "--db", "copy.db").stdout == output
    assert tc.json("rates", "--db", "copy.db") == tc.json("rates")
    code = next(s for s in snapshots(tc) if s["source"] == "code")
    assert (code["shortfall"], code["coverage"], code["repeats"]) == ("stopped", {"sites": 3}, 2)
    assert exported(tc, "--snapshot", "code")[0]["unknown"] == file["unknown"]
    assert all(s["duplicate"] for s in tc.json("import", "-", stdin=output)["snapshots"])


def test_export_gives_the_newest_of_each_source_and_says_so(tc):
    tc.load([server("new", TOOLS, fetched_at="2026-05-01")])
    tc.load([server("old", TOOLS)])
    result = tc("export")
    assert json.loads(result.stdout)["qualified_name"] == "new"
    assert "--all" in result.stderr


def test_a_cut_export_is_not_passed_off_as_whole(tc):
    tc.load(LINES)
    tc("import", "--db", "copy.db", "-", stdin=as_lines(exported(tc)[:2]))
    assert "2 of the 3" in snapshots(tc, "--db", "copy.db")[0]["shortfall"]


def test_each_server_keeps_its_order_and_a_definition_its_first_keys(tc):
    turned = [dict(reversed(definition.items())) for definition in reversed(TOOLS)]
    tc.load([server("a", TOOLS), server("b", turned)])
    a, b = exported(tc)
    assert json.dumps(a["tools"]) == json.dumps(b["tools"][::-1]) == json.dumps(TOOLS)
