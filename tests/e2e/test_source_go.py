"""The forms in which Go defines tools."""

import pytest
from source_support import Harvested

MCP_GO = 'package main\nimport ("fmt"; "strings"; "github.com/mark3labs/mcp-go/mcp")\n'
OFFICIAL = 'package main\nimport sdk "github.com/modelcontextprotocol/go-sdk/mcp"\n'

VALUES = [
    ('"a" +\n"b" + `\\n`', "ab\\n"),
    (r'"tab\t\u00e9\xc3\xa9\101"', "tab\tééA"),
    ('fmt.Sprintf("%s up to %d%% of %q", short, limit, "it")', 'brief up to 20% of "it"'),
    ('strings.Join([]string{"a", short}, ", ")', "a, brief"),
    ("strings.TrimSpace(`\n padded\n`)", "padded"),
    ("string(kindRead)", "read"),
    ('texts["key"]', "Mapped"),
    ('describe("notes")', "Lists notes"),
    ('t("TOOL_KEY", "Translated")', "Translated"),
    ("changed", ...),
    ('fmt.Sprintf("%5d", limit)', ...),
    ('os.Getenv("TEXT")', ...),
]

CONSTANTS = """
type kind string
const ( limit = 20; short = "brief"; kindRead kind = "read" )
var texts = map[string]string{"key": "Mapped"}
var changed = "first"
func init() { changed = "second" }
func describe(what string) string { return "Lists " + what }
"""


def test_values(tc):
    calls = "".join(
        f'mcp.NewTool("t{n}", mcp.WithDescription({code}))\n' for n, (code, _) in enumerate(VALUES)
    )
    text = MCP_GO + CONSTANTS + "func setup(t Translate) {\n" + calls + "}\n"
    found = Harvested(tc, {"main.go": text.encode()}).descriptions
    assert [(code, found[f"t{n}"]) for n, (code, _) in enumerate(VALUES)] == VALUES


FORMS = {
    "options": (
        MCP_GO,
        """
        func setup(more []mcp.ToolOption) {
            options := []mcp.ToolOption{mcp.WithDescription("In a slice")}
            if extra { options = append(options, mcp.WithString("extra")) }
            mcp.NewTool("a", options...)
            mcp.NewTool("b")
            mcp.NewTool("c", more...)
            mcp.NewToolWithRawSchema("d", "With a raw schema", schema)
            rewritten := mcp.NewTool("e", mcp.WithDescription("First"))
            rewritten.Description += " and more"
        }
        """,
        {"a": "In a slice", "b": None, "c": ..., "d": "With a raw schema", "e": ...},
    ),
    "helpers and tables": (
        MCP_GO,
        """
        func build(name, text string, more ...mcp.ToolOption) mcp.Tool {
            options := append([]mcp.ToolOption{mcp.WithDescription(text)}, more...)
            return mcp.NewTool("notes_"+name, options...)
        }
        var a = build("a", "Built", mcp.WithString("id"))
        func setup() {
            rows := []struct{ name, text string }{{"b", "In order"}, {text: "Keyed", name: "c"}}
            for _, row := range rows {
                s.AddTool(mcp.NewTool(row.name, mcp.WithDescription(row.text)), run)
            }
        }
        var d = grafana.MustTool("d", "From a helper elsewhere", run)
        """,
        {"notes_a": "Built", "b": "In order", "c": "Keyed", "d": "From a helper elsewhere"},
    ),
    "methods": (
        MCP_GO,
        """
        type lister struct{ text string }
        func newLister() *lister { return &lister{text: "From a field"} }
        func (l *lister) Name() string { return "a" }
        func (l *lister) Define() mcp.Tool {
            return mcp.NewTool(l.Name(), mcp.WithDescription(l.text))
        }
        type searchTool struct{}
        func (searchTool) Name() string { return "b" }
        func (searchTool) Description() string { return "From methods" }
        """,
        {"a": "From a field", "b": "From methods"},
    ),
    "structs": (
        OFFICIAL,
        """
        var held = &sdk.Tool{Name: "a", Description: "Held apart"}
        var all = []*sdk.Tool{{Name: "b", Description: "In a slice"}}
        func add[In any](s *sdk.Server, tool *sdk.Tool, run sdk.ToolHandlerFor[In, any]) {
            sdk.AddTool(s, tool, run)
        }
        func setup() {
            sdk.AddTool(s, held, run)
            add(s, &sdk.Tool{Name: "c", Description: "Through a generic"}, run)
            own := api.Tool{Name: "d", Description: "Own type", InputSchema: schema}
        }
        """,
        {"a": "Held apart", "b": "In a slice", "c": "Through a generic", "d": "Own type"},
    ),
    "look-alikes": (
        MCP_GO,
        """
        type notesToolset struct{}
        func (notesToolset) GetName() string { return "notes" }
        func (notesToolset) GetDescription() string { return "A group of tools" }
        func setup() {
            mcp.NewPrompt("p", mcp.WithPromptDescription("A prompt"))
            mcp.NewResource("notes://all", "r", mcp.WithResourceDescription("A resource"))
            s.AddPrompt(&mcp.Prompt{Name: "p", Description: "A prompt"}, run)
            mcp.NewToolResultError("failed")
            mcp.NewToolResultErrorf("failed", "with some text")
            _ = &cli.Command{Name: "c", Description: "A command", Action: run}
        }
        """,
        {},
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(tc, form):
    head, code, expected = FORMS[form]
    assert Harvested(tc, {"main.go": (head + code).encode()}).descriptions == expected


def test_parameters_and_annotations_of_mcp_go(tc):
    code = """
        func no() *bool { b := false; return &b }
        var a = mcp.NewTool("a",
            mcp.WithToolAnnotation(mcp.ToolAnnotation{
                Title: "A", ReadOnlyHint: mcp.ToBoolPtr(true), DestructiveHint: no()}),
            mcp.WithOpenWorldHintAnnotation(false),
            mcp.WithString("order", mcp.Required(), mcp.Description("Order"),
                mcp.Enum("new", "old")),
            mcp.WithNumber("page", mcp.Min(1)))
    """
    found = Harvested(tc, {"main.go": (MCP_GO + code).encode()})["a"]
    hints = {"readOnlyHint": True, "destructiveHint": False, "openWorldHint": False}
    assert (found.unknown, found.tool["annotations"]) == ([], {"title": "A", **hints})
    assert found.tool["inputSchema"] == {
        "type": "object",
        "properties": {
            "order": {"type": "string", "description": "Order", "enum": ["new", "old"]},
            "page": {"type": "number", "minimum": 1},
        },
        "required": ["order"],
    }


def test_a_struct_that_is_passed_by_address_may_gain_members(tc):
    code = """
        func build() { tool := mcp.Tool{Name: "a", Description: "Text"}; finish(&tool) }
    """
    found = Harvested(tc, {"main.go": (MCP_GO + code).encode()})["a"]
    assert (found.tool["description"], "annotations" in found.unknown) == ("Text", True)


def test_parameters_from_a_handlers_struct_and_constants_from_other_packages(tc):
    files = {
        "go.mod": "module example.test/notes\n",
        "text/text.go": 'package text\nconst Find = "From afar"\nvar Moved = "first"',
        "text/other.go": 'package text\nfunc init() { Moved = "second" }',
        "input.go": """
            package main
            type Paging struct { Page int `json:"page,omitempty"` }
            type Input struct {
                Paging
                Query  []string `json:"query" jsonschema:"words, in any order"`
                Hidden string   `json:"-"`
            }
            func (a *app) find(ctx context.Context, r *Request, in Input) {}
        """,
        "main.go": OFFICIAL
        + """import "example.test/notes/text"
            type app struct{}
            func (a *app) setup() {
                sdk.AddTool(s, &sdk.Tool{Name: "find", Description: text.Find}, a.find)
                sdk.AddTool(s, &sdk.Tool{Name: "moved", Description: text.Moved}, a.find)
            }
        """,
    }
    result = Harvested(tc, files)
    query = {"type": "array", "items": {"type": "string"}, "description": "words, in any order"}
    assert result.descriptions == {"find": "From afar", "moved": ...}
    assert result["find"].tool["inputSchema"] == {
        "type": "object",
        "properties": {"page": {"type": "integer"}, "query": query},
        "required": ["query"],
    }


def test_appended_options_put_only_their_own_fields_in_doubt(tc):
    code = """
        func build() {
            options := []mcp.ToolOption{mcp.WithDescription("Text")}
            if safe { options = append(options, mcp.WithReadOnlyHintAnnotation(true)) }
            mcp.NewTool("a", options...)
        }
    """
    assert Harvested(tc, {"main.go": (MCP_GO + code).encode()})["a"].unknown == ["annotations"]


def test_parameters_through_a_generic_wrapper(tc):
    code = """
        func add[In any](name string, run func(Context, In) error) {
            sdk.AddTool(s, &sdk.Tool{Name: name}, func(c Context, r *Request, in In) {})
        }
        func setup() { add("a", func(c Context, in struct{ ID int `json:"id"` }) error {}) }
    """
    schema = Harvested(tc, {"main.go": (OFFICIAL + code).encode()})["a"].tool["inputSchema"]
    assert schema["properties"] == {"id": {"type": "integer"}}
