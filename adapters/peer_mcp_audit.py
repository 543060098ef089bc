"""mcp-audit's poisoning analyser, on what it would get from a running server.

`scan --path` reads no tool list, and a finding names no tool, so it is given one at a time.
"""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from protocol import Json, forbid_network, serve, text_of, tool_by_tool


def main() -> None:
    forbid_network()
    from mcp_audit.analyzers.poisoning import PoisoningAnalyzer
    from mcp_audit.mcp_client import build_runtime_server_config
    from mcp_audit.models import ServerConfig, ServerEnumeration, ToolInfo

    analyzer = PoisoningAnalyzer()
    server = ServerConfig(name="server", client="toolcensus", config_path=Path("-"))

    def scan(tool: Json) -> Iterator[Json]:
        schema = tool.get("inputSchema")
        info = ToolInfo(
            name=text_of(tool, "name"),
            description=text_of(tool, "description"),
            input_schema=schema if isinstance(schema, dict) else {},
        )
        running = build_runtime_server_config(server, ServerEnumeration(tools=[info]))
        for finding in analyzer.analyze(running):
            yield {
                "code": finding.id,
                "severity": finding.severity.value,
                "message": finding.title,
                "evidence": finding.evidence.removeprefix("Matched: "),
            }

    heading = {
        "name": "mcp-audit",
        "version": version("mcp-audit-scanner"),
        "settings": "PoisoningAnalyzer, a tool at a time",
        "reads": ["description", "inputSchema"],
    }
    serve(heading, tool_by_tool(scan))


if __name__ == "__main__":
    main()
