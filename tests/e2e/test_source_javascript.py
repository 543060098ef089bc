"""The forms in which TypeScript and JavaScript define tools."""

import pytest
from source_support import Harvested

HEAD = 'import { McpServer } from "@modelcontextprotocol/server"; import { z } from "zod";\n'


def read(tc, code, path="server.ts", **others):
    return Harvested(tc, {path: (HEAD + code).encode(), **others})


VALUES = [
    ("'a' + \"b\" + `c`", "abc"),
    (r'"tab\t\x41\u00e9\u{1F600}\ud83d\ude00\'\q\0"', "tab\tAé😀😀'q\0"),
    ('"one \\\ntwo"', "one two"),
    ("`up to ${LIMIT} of ${LIMIT * 2}, ${0.5} ${true}`", "up to 1000 of 2000, 0.5 true"),
    ("`line\r\nnext`", "line\nnext"),
    (r"String.raw`C:\new`", r"C:\new"),
    ('["a", "", ...["b"], false && "c"].filter(Boolean).join("\\n")', "a\nb"),
    ("Object.keys(TEXT).map((key) => `<${key}>`).join()", "<short>,<nested>"),
    ("`\n  padded\n`.trim()", "padded"),
    ('`a\n   b`.replace(/\\s+/g, " ")', "a b"),
    ('"a-b-c".replace("-", "_").toUpperCase()', "A_B-C"),
    ("dedent`\n    first\n      second\n    `", "first\n  second"),
    ("TEXT.short + TEXT['nested'].deep", "brief deep"),
    ("Kind.Read as string", "read"),
    ("describe('notes')", "Lists notes."),
    ("TEXT.missing ?? 'fallback'", "fallback"),
    ('t("TOOL_KEY", "Translated")', "Translated"),
    ('t("tool.key")', ...),
    ("changed", ...),
    ("edited.text", ...),
    ('grown.join(" ")', ...),
    ("maybe", ...),
    ('"Known " + process.env.PART', ...),
    ('process.env.TEXT || "default"', ...),
    ("`on ${new Date()}`", ...),
    ('flag ? "a" : "b"', ...),
    ("fromPackage", ...),
    ("looping", ...),
    ("forever()", ...),
]

CONSTANTS = """
import dedent from "dedent"; import { fromPackage, flag, t } from "other";
const LIMIT = 1_000;
const TEXT = { short: "brief", nested: { deep: " deep" } } as const;
enum Kind { Read = "read" }
function describe(what, end = ".") { if (!what) return "nothing"; return `Lists ${what}${end}`; }
let changed = "first"; changed += " second";
const edited = { text: "first" }; edited.text = "second";
const grown = ["first"]; grown.push("second");
let maybe; if (flag) maybe = "set";
const looping = looping + "x";
const forever = () => forever() + forever();
"""


def test_values(tc):
    calls = [
        f'server.registerTool("t{n}", {{ description: {code} }}, run);\n'
        for n, (code, _) in enumerate(VALUES)
    ]
    found = read(tc, CONSTANTS + "".join(calls)).descriptions
    assert [(code, found[f"t{n}"]) for n, (code, _) in enumerate(VALUES)] == VALUES


FORMS = {
    "positional": (
        """
        server.tool("a", "First tool", { description: z.string() }, run);
        server.tool("b", { description: z.string() }, run);
        server.tool("c", run);
        server.tool("d", "Only text", async () => {});
        server.tool("e", imported, {}, run);
        """,
        {"a": "First tool", "b": None, "c": None, "d": "Only text", "e": ...},
    ),
    "other SDK calls": (
        """
        server.addTool({ name: "a", description: "Added", execute: run });
        registerAppTool(server, "b", { description: "With a view" }, run);
        server.experimental.tasks.registerToolTask("c", { description: "A task" }, handlers);
        const add = server.registerTool.bind(server);
        add("d", { description: "Bound" }, run);
        """,
        {"a": "Added", "b": "With a view", "c": "A task", "d": "Bound"},
    ),
    "listing handler": (
        """
        const A = { name: "a", description: "Held apart", inputSchema: { type: "object" } };
        server.setRequestHandler(ListToolsRequestSchema, async () => ({
          tools: [A, { name: "b", description: "In place", inputSchema: { type: "object" } }],
        }));
        """,
        {"a": "Held apart", "b": "In place"},
    ),
    "helpers from elsewhere": (
        """
        export const a = defineTool({ name: "a", description: "Defined", schema: {}, handler });
        export const b = createTool("b", "Made by a helper", { id: z.string() }, run);
        export const c = defineTool({ schema: { name: "c", description: "Nested", inputSchema } });
        class Service { @Tool({ name: "d", description: "Decorated" }) run() {} }
        """,
        {"a": "Defined", "b": "Made by a helper", "c": "Nested", "d": "Decorated"},
    ),
    "wrapper": (
        """
        const add = (id, title, text) =>
          server.registerTool(`notes_${id}`, { title, description: text + " Be brief." }, run);
        add("list", "List notes", "Lists notes.");
        function pair(noun) { add("get_" + noun, "Get", `Gets a ${noun}.`); }
        pair("tag");
        """,
        {"notes_list": "Lists notes. Be brief.", "notes_get_tag": "Gets a tag. Be brief."},
    ),
    "tables": (
        """
        const tools = [{ name: "a", description: "Row", schema: {}, handler }];
        for (const { name, description } of tools) server.tool("x_" + name, description, run);
        const keyed = { b: { text: "Keyed" } };
        Object.entries(keyed).forEach(([name, row]) => server.tool(name, row.text, run));
        for (const key in { c: 1 }) server.tool(key, "By key", run);
        """,
        {"x_a": "Row", "b": "Keyed", "c": "By key"},
    ),
    "keyed by name": (
        """
        export const noteTools = { a: { description: "Keyed", inputSchema: z.object({}) } };
        """,
        {"a": "Keyed"},
    ),
    "a registry that is filled by calls": (
        """
        const all = [];
        function remember(id, text) { all.push({ id, text }); }
        remember("a", "Remembered");
        all.forEach((entry) => server.tool(entry.id, entry.text, run));
        """,
        {"a": "Remembered"},
    ),
    "classes": (
        """
        abstract class Base {
          register(server) { server.tool(this.id, this.help(), run); }
        }
        class One extends Base { id = "a"; help() { return "From a method"; } }
        class TwoTool extends Imported { name = "b"; get description() { return "From a getter"; } }
        class ThreeTool { constructor() { this.name = "c"; this.description = "Assigned"; } }
        class FourTool extends Imported {
          constructor() { super({ name: "d", description: "Passed up", parameters: {} }); }
        }
        """,
        {"a": "From a method", "b": "From a getter", "c": "Assigned", "d": "Passed up"},
    ),
    "a description that depends on the caller": (
        """
        function same(text) { server.tool("a", text, run); }
        same("Agreed"); same("Agreed");
        function differs(text) { server.tool("b", text, run); }
        differs("One way"); differs("Another");
        """,
        {"a": "Agreed", "b": ...},
    ),
    "a name that is hidden by a nearer one": (
        """
        const text = "Outer";
        export function setup(text) { server.tool("a", text, {}, run); }
        { const text = "Inner"; server.tool("b", text, run); }
        """,
        {"a": ..., "b": "Inner"},
    ),
    "a copy for a help text": (
        """
        const tools = [{ name: "a", description: "Whole", inputSchema: {} }];
        const help = tools.map((t) => ({ name: t.name, description: cut(t), inputSchema: {} }));
        """,
        {"a": "Whole"},
    ),
    "look-alikes": (
        """
        new McpServer({ name: "notes", description: "A server", version: "1" });
        server.registerPrompt("p", { description: "A prompt", argsSchema: {} }, run);
        server.prompt("p", "A prompt", { topic: z.string() }, run);
        server.addPrompt({ name: "p", description: "A prompt", arguments: [], load });
        server.registerResource("r", "notes://all", { description: "A resource" }, run);
        const resources = [{ name: "r", description: "A resource", uri: "a://b", handler }];
        const commands = [{ name: "c", description: "A command", args: [], run }];
        const tools = [{ type: "function", function: { name: "f", description: "x", parameters } }];
        client.callTool({ name: "called", arguments: {} });
        callTool("called", "with some text", {});
        vscode.lm.registerTool("editor", new EditorTool());
        // server.tool("commented", "Out", run);
        const sample = 'server.tool("quoted", "In a string", run)';
        """,
        {},
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(tc, form):
    code, expected = FORMS[form]
    assert read(tc, code).descriptions == expected


def test_another_frameworks_tools_are_not_taken(tc):
    code = """
        import { DynamicStructuredTool } from "@langchain/core/tools";
        new DynamicStructuredTool({ name: "a", description: "Theirs", schema, func });
    """
    assert Harvested(tc, {"tools.ts": code, "package.json": '{"name":"mcp"}'}).found == []


def test_every_field(tc):
    code = """
        const SAFE = { readOnlyHint: true, openWorldHint: false };
        const Page = z.object({ page: z.number().int().min(1).default(1), cursor: z.string() });
        server.registerTool("find", {
          title: "Find",
          description: "Finds notes.",
          inputSchema: {
            query: z.string().max(80).describe("Words to " + "find"),
            tags: z.array(z.enum(["a", "b"])).optional().describe("Tags"),
            ...Page.omit({ cursor: true }).shape,
          },
          outputSchema: z.object({ hits: z.union([z.number(), z.null()]) }),
          annotations: { ...SAFE, idempotentHint: !0 },
          _meta: { "acme/cost": 2 },
        }, run);
    """
    found = read(tc, code)["find"]
    tags = {"type": "array", "items": {"type": "string", "enum": ["a", "b"]}, "description": "Tags"}
    assert (found.unknown, found.line) == ([], 5)
    assert found.tool == {
        "name": "find",
        "title": "Find",
        "description": "Finds notes.",
        "inputSchema": {
            "type": "object",
            "properties": {
                "query": {"type": "string", "maxLength": 80, "description": "Words to find"},
                "tags": tags,
                "page": {"type": "integer", "minimum": 1, "default": 1},
            },
            "required": ["query"],
        },
        "outputSchema": {
            "type": "object",
            "properties": {"hits": {"anyOf": [{"type": "number"}, {"type": "null"}]}},
            "required": ["hits"],
        },
        "annotations": {"readOnlyHint": True, "openWorldHint": False, "idempotentHint": True},
        "_meta": {"acme/cost": 2},
    }


def test_what_is_known_of_a_field_is_kept_and_the_field_is_marked(tc):
    code = """
        server.tool("a", "Some text", { id: z.string().describe("Known"), page: imported },
                    { readOnlyHint: true, destructiveHint: risky() }, run);
        server.tool(dynamicName(), "Some text", run);
    """
    result = read(tc, code)
    found = result["a"]
    assert found.unknown == ["inputSchema", "annotations"]
    assert found.tool["annotations"] == {"readOnlyHint": True}
    assert found.tool["inputSchema"]["properties"]["id"]["description"] == "Known"
    counts = [
        result.coverage[f"sites_{kind}"] for kind in ("found", "partly_resolved", "unresolved")
    ]
    assert counts == [2, 1, 1]


def test_imports_and_where_a_tool_is_reported(tc):
    files = {
        "src/text/index.ts": 'export * from "./words.js"; export { default as B } from "./b";',
        "src/text/words.ts": 'export const A = "From afar";',
        "src/text/b.ts": 'export default "By default";',
        "src/tools/a.ts": """
            import * as text from "@/text";
            export const a = { name: "a", description: text.A, schema: {}, handler };
        """,
        "src/tools/b.ts": """
            import { B as renamed } from "../text/index.js";
            export const b = { name: "b", description: renamed, schema: {}, handler };
        """,
        "src/tools/index.ts": 'export * from "./a"; export * from "./b";',
        "src/main.ts": HEAD
        + """import * as tools from "./tools/index.js";
            for (const t of Object.values(tools)) server.tool(t.name, t.description + "!", run);
        """,
    }
    result = Harvested(tc, files)
    assert result.descriptions == {"a": "From afar!", "b": "By default!"}
    assert (result["a"].path, result["a"].line) == ("src/tools/a.ts", 2)


def test_compiled_commonjs(tc):
    files = {
        "dist/names.js": """
            exports.TEXT = exports.Names = void 0;
            var Names;
            (function (Names) { Names["ECHO"] = "echo"; })(Names || (exports.Names = Names = {}));
            exports.TEXT = "Compiled";
            function wrap(text) { return `${text} ${exports.TEXT}`; }
            exports.wrap = wrap;
        """,
        "dist/index.js": """
            const mcp_1 = require("@modelcontextprotocol/sdk/server/mcp.js");
            const names_1 = __importStar(require("./names"));
            server.tool(names_1.Names.ECHO, (0, names_1.wrap)("Echoes."), run);
        """,
    }
    assert Harvested(tc, files).descriptions == {"echo": "Echoes. Compiled"}


def test_a_bundles_packages_are_left_out(tc):
    bundle = (
        "// node_modules/other/index.js\n"
        'server.tool("theirs", "Bundled in", run);\n' + "var filler = 1;\n" * 400_000 + "\n"
        "// src/mcp.ts\n"
        "var TEXT; var init = __esm(() => { TEXT = 'Ours'; });\n"
        'server.tool("ours", TEXT, { id: external_exports.string() }, run);\n'
    )
    result = Harvested(tc, {"dist/index.js": bundle.encode()})
    assert result.descriptions == {"ours": "Ours"}
    assert (result["ours"].line, result["ours"].unknown) == (400_006, [])
