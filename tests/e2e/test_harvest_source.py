"""`harvest source`: what it reads, what it records, and input that is meant to break it."""

import os
import random

import pytest
from source_support import Harvested


def script(name):
    return f'mcpServer.tool("{name}", "About {name}.", {{}}, run);\n'


def test_a_snapshot_of_files(tc):
    files = {
        "src/a.ts": script("a"),
        "src/plain.ts": "export const one = 1;",
        "src/dynamic.ts": "mcpServer.tool(pick(), 'Text', run);",
        "src/a.d.ts": script("declared"),
        "src/a.test.ts": script("tested"),
        "tests/fixtures/b.js": script("fixed"),
        "vendor/lib/c.js": script("vendored"),
        "node_modules/lib/d.js": script("installed"),
    }
    result = Harvested(tc, files)
    assert {path: (f["outcome"], f.get("set_aside")) for path, f in result.files.items()} == {
        "src/a.ts": ("ok", None),
        "src/dynamic.ts": ("not_listed", None),
        "src/a.test.ts": ("ok", "test"),
        "tests/fixtures/b.js": ("ok", "fixture"),
        "vendor/lib/c.js": ("ok", "vendored"),
    }
    assert result.files["src/a.ts"]["qualified_name"] == "project/src/a.ts"
    assert result.coverage == {
        "files": 6,
        "files_set_aside": 3,
        "files_failed": 0,
        "files_partly_read": 0,
        "sites_found": 2,
        "sites_resolved": 1,
        "sites_partly_resolved": 0,
        "sites_unresolved": 1,
        "directories_skipped": 1,
        "links_skipped": 0,
    }
    [rates] = tc.json("rates")["snapshots"]
    assert (rates["source"], rates["unit"], rates["gated"]["of"]) == ("source:project", "file", 1)
    assert "refused" in rates["annotated"]


def test_unknown_annotations_leave_the_denominator(tc):
    code = """
        mcpServer.registerTool("a", { description: "A", annotations: { readOnlyHint: true } }, run);
        mcpServer.registerTool("b", { description: "B" }, run);
        mcpServer.registerTool("c", { description: "C", annotations: hints() }, run);
    """
    Harvested(tc, {"a.ts": code})
    annotated = tc.json("rates", code=3)["snapshots"][0]["annotated"]
    assert (annotated["count"], annotated["of"]) == (1, 2)


def test_one_file_and_names_of_ones_choosing(tc):
    tc.write("project/a.ts", script("a"))
    options = ["--name", "acme/notes", "--source", "mine"]
    [snapshot] = tc.json("harvest", "source", "project/a.ts", *options)["snapshots"]
    assert (snapshot["source"], snapshot["definitions"]) == ("mine", 1)
    assert '"qualified_name":"acme/notes/a.ts"' in tc("export").stdout


@pytest.mark.parametrize(
    ("path", "message"), [("missing", "No such"), ("a.txt", "not a directory")]
)
def test_a_wrong_operand(tc, path, message):
    tc.write("a.txt", "text")
    assert message in tc("harvest", "source", path, code=1).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tc, encoding):
    code = "mcpServer.tool('a', `Café\r\nau lait`, run);\r\n".encode(encoding)
    assert Harvested(tc, {"a.js": code}).descriptions == {"a": "Café\nau lait"}


def doubling(first, step):
    return f"const a0 = {first};" + "".join(
        f"const a{n + 1} = {step.replace('@', f'a{n}')};" for n in range(60)
    )


BAD_FILES = {
    "binary.js": (lambda: random.Random(1).randbytes(50_000), "bad_reply"),
    "huge.js": (lambda: b"tool();" * 700_000, "skipped"),
    "deep.js": (lambda: b"tool = " + b"[" * 50_000 + b"]" * 50_000, "skipped"),
    "deep.py": (lambda: b"tool = " + b"(" * 20_000 + b"1" + b")" * 20_000, "skipped"),
    "deep.go": (lambda: b"package a\nvar tool = T" + b"{" * 20_000 + b"}" * 20_000, "skipped"),
    "pattern.js": (lambda: b"const " + b"[" * 5000 + b"tool" + b"]" * 5000 + b" = 1", "skipped"),
    "unclosed.ts": (lambda: b"tool(" * 20_000, "bad_reply"),
    "wide.ts": (lambda: b"tool = " + b"[" * 70_000, "bad_reply"),
    "dense.js": (lambda: b"tool = [" + b"a," * 2_000_000 + b"]", "skipped"),
    "broken.py": (lambda: b"@mcp.tool(\ndef ) :", "bad_reply"),
}


@pytest.mark.parametrize("path", BAD_FILES)
def test_a_bad_file_is_counted_and_costs_no_other(tc, path):
    content, outcome = BAD_FILES[path]
    result = Harvested(tc, {path: content(), "z.ts": script("fine")})
    assert result.descriptions == {"fine": "About fine."}
    assert (result.files[path]["outcome"], result.coverage["files_failed"]) == (outcome, 1)


@pytest.mark.parametrize(
    ("constants", "fields"),
    [
        (doubling("'x'", "@ + @"), "description: a60"),
        (doubling("{}", "{ l: @, r: @ }"), "description: no, annotations: a60"),
        (doubling("['x']", "[...@, ...@]"), "description: a60.join()"),
        (doubling("() => 'x'", "() => @() + @()"), "description: a60()"),
        ("", "description: " + "'x' + " * 5000 + "'x'"),
        ("", f"description: '{'a' * 60}!'.replace(/(a+)+$/, '')"),
    ],
    ids=["text", "object", "list", "calls", "chain", "pattern"],
)
def test_a_value_that_explodes_is_unknown_and_costs_no_other_tool(tc, constants, fields):
    code = f"{constants}\nmcpServer.registerTool('bomb', {{ {fields} }}, run);\n{script('fine')}"
    assert Harvested(tc, {"a.js": code}).descriptions == {"bomb": ..., "fine": "About fine."}


def test_text_beside_a_syntax_error_is_never_taken_for_the_whole(tc):
    code = (
        script("before")
        + 'mcpServer.registerTool("a", { description: "Half" "the text", title: "A" }, run);\n'
        + 'mcpServer.tool("b", "Half" + , {}, run);\n'
        + script("after")
    )
    result = Harvested(tc, {"a.ts": code})
    assert result.descriptions.pop("a", ...) == result.descriptions.pop("b", ...) == ...
    assert result.descriptions["before"] == "About before."
    assert result.descriptions["after"] == "About after."
    assert result.coverage["files_partly_read"] == 1


def test_minified_code(tc):
    code = "".join(f'var n{n}="t{n}";mcp.tool(n{n},"Text {n}",{{}},e=>e);' for n in range(2000))
    assert Harvested(tc, {"a.min.js": code}).descriptions == {
        f"t{n}": f"Text {n}" for n in range(2000)
    }


def test_links_pipes_and_imports_lead_nowhere_else(tc):
    tc.write("outside.ts", 'export const TEXT = "Outside";' + script("outside"))
    code = 'import { TEXT } from "../outside"; mcpServer.tool("a", TEXT, {}, run);'
    project = tc.write("project/a.ts", code).parent
    (project / "loop").symlink_to(project)
    (project / "link.ts").symlink_to(tc.folder / "outside.ts")
    os.mkfifo(project / "pipe.ts")
    result = Harvested(tc)
    assert result.descriptions == {"a": ...}
    assert (result.coverage["links_skipped"], result.coverage["files_failed"]) == (2, 2)


def test_imports_in_a_circle(tc):
    files = {
        "a.ts": 'export * from "./b"; import { X } from "./b"; mcpServer.tool("a", X, {}, run);',
        "b.ts": 'export * from "./a"; export { X } from "./a";',
    }
    assert Harvested(tc, files).descriptions == {"a": ...}


def test_a_server_whose_tools_come_from_elsewhere_is_not_one_without_tools(tc):
    files = {
        "a.ts": "server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: load() }));",
        "b.py": "@server.list_tools()\nasync def tools():\n    return load()",
        "c.py": "@server.list_tools()\nasync def tools():\n    return []",
    }
    outcomes = {path: file["outcome"] for path, file in Harvested(tc, files).files.items()}
    assert outcomes == {"a.ts": "not_listed", "b.py": "not_listed"}


def test_a_projects_own_hints_make_annotations_unknown(tc):
    code = """
        export const tools = [
          { name: "a", description: "A", schema: {}, handler },
          { name: "b", description: "B", schema: {}, handler, readOnly: true },
        ];
    """
    result = Harvested(tc, {"a.ts": code})
    assert (result["a"].unknown, result["b"].unknown) == ([], ["annotations"])
