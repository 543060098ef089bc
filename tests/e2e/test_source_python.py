"""The forms in which Python defines tools."""

import textwrap

import pytest
from source_support import Harvested

SDK = "from mcp.server.fastmcp import FastMCP, Context\n"
FASTMCP = "from fastmcp import FastMCP, Context\n"


def read(tc, code, head=SDK, files=None):
    text = head + 'mcp = FastMCP("notes")\n' + textwrap.dedent(code)
    return Harvested(tc, {"server.py": text.encode(), **(files or {})})


CONSTANTS = """
import inspect, textwrap
from enum import Enum
LIMIT = 20
TEXT = {"short": "brief"}
class Kind(str, Enum):
    READ = "read"
def describe(what, *, end="."):
    return f"Lists {what}{end}"
"""

# Python itself says what each of these is worth.
VALUES = [
    "('a' \"b\"\n  'c') + 'd'",
    r"'tab\t\x41\u00e9\U0001F600\101\d'",
    r"r'C:\new\\'",
    "'''one \\\ntwo'''",
    "f'up to {LIMIT * 2} {{braces}} {TEXT[\"short\"]} {1.0} {True}'",
    "'%s of %d%%' % ('some', LIMIT)",
    "'{} {name} {{}}'.format('a', name=LIMIT)",
    "'\\n'.join(['a', *['b']])",
    "', '.join(f'<{key}>' for key in TEXT)",
    "', '.join(kind.value for kind in Kind)",
    "textwrap.dedent('''\n    first\n      second\n  \n    ''')",
    "textwrap.dedent('''\\\n    first\n    ''').strip()",
    "inspect.cleandoc('''First.\n\n\tTabbed\n          deeper\n    ''')",
    "' '.join('a \\n  b'.split()).replace('a', 'c').upper()",
    "TEXT.get('missing', 'fallback')",
    "Kind.READ.value if LIMIT > 5 else 'no'",
    "describe('notes', end='!')",
]


@pytest.mark.filterwarnings("ignore:invalid escape")
def test_values(tc):
    names = {}
    exec(CONSTANTS, names)  # noqa: S102
    code = "".join(f"@mcp.tool(description={v})\ndef t{n}(): ...\n" for n, v in enumerate(VALUES))
    found = read(tc, CONSTANTS + code).descriptions
    assert [(value, found[f"t{n}"]) for n, value in enumerate(VALUES)] == [
        (value, eval(value, names))  # noqa: S307
        for value in VALUES
    ]


def test_what_is_no_constant_is_unknown(tc):
    values = ["twice", "grown", "shared", "os.getenv('A', 'b')", "f'{5:>3}'", r"'\N{BULLET}'"]
    code = """
twice = "a"
twice = "b"
grown = "a"
grown += "b"
shared = "a"
def change():
    global shared
    shared = "b"
"""
    code += "".join(
        f"@mcp.tool(description={v})\ndef t{n}(): 'Doc'\n" for n, v in enumerate(values)
    )
    assert list(read(tc, code).descriptions.values()) == [...] * len(values)


DOCUMENTED = '''
    @mcp.tool()
    def find(query: str):
        """Find notes.

        Args:
            query: Words to find,
                any order
        """
'''


@pytest.mark.parametrize(
    ("head", "files", "expected"),
    [
        (
            SDK,
            {},
            "Find notes.\n\n    Args:\n        query: Words to find,\n            any order\n    ",
        ),
        (
            SDK,
            {".python-version": "3.13\n"},
            "Find notes.\n\nArgs:\n    query: Words to find,\n        any order\n",
        ),
        (FASTMCP, {}, "Find notes.\n\nArgs:\n    query: Words to find,\n        any order"),
        (FASTMCP, {"requirements.txt": "fastmcp==3.2.4\n"}, "Find notes."),
    ],
)
def test_a_docstring_is_given_as_its_sdk_serves_it(tc, head, files, expected):
    tool = read(tc, DOCUMENTED, head, files)["find"].tool
    assert tool["description"] == expected
    moved = "Words to find,\nany order" if "requirements.txt" in files else None
    assert tool["inputSchema"]["properties"]["query"].get("description") == moved


FORMS = {
    "decorators": (
        '''
        @mcp.tool
        def a(): "Bare"
        @mcp.tool("b")
        @logged
        async def renamed():
            # a comment
            """Under another"""
        @mcp.tool(name="c", description="Given")
        def third(): "Not served"
        @mcp.tool()
        def d(): pass
        def setup(server):
            @server.tool()
            def e(): "On a parameter"
        ''',
        {"a": "Bare", "b": "Under another", "c": "Given", "d": "", "e": "On a parameter"},
    ),
    "calls": (
        """
        from mcp.server.fastmcp.tools import Tool
        def a(): "Added"
        def b(): "Applied"
        def c(): "Made"
        mcp.add_tool(a)
        mcp.tool(name="renamed")(b)
        mcp.add_tool(Tool.from_function(c, description="Given"))
        class Service:
            def __init__(self, mcp):
                self.mcp = mcp
                self.mcp.tool()(self.d)
            def d(self, text: str): "A method"
        """,
        {"a": "Added", "renamed": "Applied", "c": "Given", "d": "A method"},
    ),
    "low-level server": (
        """
        import mcp.types as types
        from mcp.types import Tool
        class Handler:
            def __init__(self, name):
                self.name = name
        class Lister(Handler):
            def __init__(self):
                super().__init__("c")
            def describe(self):
                return Tool(name=self.name, description="From a class", inputSchema={})
        ROWS = [{"name": "d", "description": "A dict", "inputSchema": {}}]
        @server.list_tools()
        async def list_tools():
            return [
                types.Tool(name="a", description="Qualified", inputSchema={}),
                Tool(name="b", description="Snake case", input_schema={}),
                *[Tool(**row) for row in ROWS],
            ]
        """,
        {"a": "Qualified", "b": "Snake case", "c": "From a class", "d": "A dict"},
    ),
    "loops": (
        """
        def a(): "First"
        def b(): "Second"
        for function in [a] + [b]:
            mcp.add_tool(function)
        for name, (text, function) in {"c": ("Row", a)}.items():
            mcp.tool(name=name, description=text)(function)
        """,
        {"a": "First", "b": "Second", "c": "Row"},
    ),
    "wrapping decorators": (
        """
        import functools
        def guarded(*args, **options):
            def decorate(function):
                @functools.wraps(function)
                def wrapper(*a, **k):
                    return function(*a, **k)
                return mcp.tool(*args, **options)(wrapper)
            return decorate
        @guarded()
        def a(): "Wrapped"
        @guarded(name="renamed")
        def b(): "Wrapped too"
        def read_tool(title):
            return mcp.tool(title=title)
        @read_tool("Title")
        def c(): "Forwarded"
        safe = functools.partial(mcp.tool, annotations={"readOnlyHint": True})
        @safe(name="d")
        def fourth(): "Partial"
        """,
        {"a": "Wrapped", "renamed": "Wrapped too", "c": "Forwarded", "d": "Partial"},
    ),
    "a registry": (
        """
        REGISTRY = []
        def exposed(function):
            REGISTRY.append(function)
            return function
        @exposed
        def a(): "Registered later"
        for function in REGISTRY:
            mcp.tool()(function)
        """,
        {"a": "Registered later"},
    ),
    "a factory": (
        """
        def make(noun):
            def run(): pass
            run.__name__ = f"list_{noun}"
            run.__doc__ = f"Lists {noun}."
            mcp.add_tool(run)
        make("notes")
        """,
        {"list_notes": "Lists notes."},
    ),
    "a decorator that rewrites the docstring": (
        """
        def extend(function):
            function.__doc__ += load()
            return function
        @mcp.tool()
        @extend
        def a(): "Only a part"
        """,
        {"a": ...},
    ),
    "a project's own shapes": (
        """
        from .registry import mcp_tool, BaseTool, ToolSpec
        @mcp_tool(name="a")
        def first(): "Own decorator"
        class SecondTool(BaseTool):
            name = "b"
            description = "Own class"
        ToolSpec(name="c", description="Own record", handler=first)
        """,
        {"a": "Own decorator", "b": "Own class", "c": "Own record"},
    ),
    "look-alikes": (
        """
        from langchain_core.tools import tool, StructuredTool, Tool
        from pydantic_ai import Agent
        helper = Agent("model")
        @mcp.prompt()
        def prompt(): "A prompt"
        @mcp.resource("notes://all")
        def resource(): "A resource"
        @server.call_tool()
        async def call_tool(name, arguments): "The dispatcher"
        @tool
        def theirs(): "LangChain's"
        @helper.tool
        def agents(): "Pydantic AI's"
        StructuredTool.from_function(theirs)
        Tool(name="theirs", description="LangChain's", func=theirs)
        Prompt(name="p", description="A prompt", arguments=[])
        session.call_tool(name="called", description="An argument")
        """,
        {},
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(tc, form):
    code, expected = FORMS[form]
    assert read(tc, code).descriptions == expected


def test_parameters_and_annotations(tc):
    code = '''
        from typing import Annotated, Literal, Optional
        from mcp.types import ToolAnnotations
        from pydantic import BaseModel, Field
        SAFE = ToolAnnotations(read_only_hint=True, openWorldHint=False, title=None)
        Page = Annotated[int, Field(description="The page", ge=1)]
        class Filter(BaseModel):
            """What to keep."""
            tags: list[str] = Field(default_factory=list, description="Tags")
        @mcp.tool(annotations=SAFE)
        def find(ctx: Context, filter: Filter, query: str = Field(..., description="Words"),
                 page: Page = 1, order: Optional[Literal["new", "old"]] = None,
                 x: bool | None = True):
            "Finds notes."
    '''
    found = read(tc, code)["find"]
    tags = {"type": "array", "items": {"type": "string"}, "description": "Tags"}
    order = [{"type": "string", "enum": ["new", "old"]}, {"type": "null"}]
    assert found.unknown == []
    assert found.tool["annotations"] == {"readOnlyHint": True, "openWorldHint": False}
    assert found.tool["inputSchema"] == {
        "type": "object",
        "properties": {
            "filter": {
                "type": "object",
                "properties": {"tags": tags},
                "description": "What to keep.",
            },
            "query": {"type": "string", "description": "Words"},
            "page": {"type": "integer", "description": "The page", "minimum": 1, "default": 1},
            "order": {"anyOf": order, "default": None},
            "x": {"anyOf": [{"type": "boolean"}, {"type": "null"}], "default": True},
        },
        "required": ["filter", "query"],
    }


def test_imports_and_mounted_servers(tc):
    files = {
        "src/notes/__init__.py": "",
        "src/notes/text.py": 'LIST = "From afar"',
        "src/notes/app.py": FASTMCP + 'notes = FastMCP("notes")',
        "src/notes/tools/__init__.py": "from .plain import *",
        "src/notes/tools/plain.py": 'def plain():\n    """  Cleaned\n    """',
        "src/notes/tools/listing.py": """
            from notes import text
            from ..app import notes
            @notes.tool(description=text.LIST)
            def list_all(): pass
        """,
        "src/notes/main.py": """
            from fastmcp import FastMCP
            import notes.tools
            from .app import notes as inner
            main = FastMCP("main")
            main.mount(inner, prefix="notes")
            main.tool(notes.tools.plain)
        """,
    }
    expected = {"notes_list_all": "From afar", "plain": "Cleaned\n    "}
    assert Harvested(tc, files).descriptions == expected
