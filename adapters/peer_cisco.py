"""Cisco's MCP Scanner, as its `static` command runs it with YARA alone.

Its other analysers send what they scan to a service, so they are never made.
"""

import asyncio
import json
import os
import tempfile
from collections.abc import Iterator
from importlib.metadata import version

from protocol import Json, forbid_network, serve, tool_by_tool


def main() -> None:
    forbid_network()
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    from mcpscanner.core.analyzers.static_analyzer import StaticAnalyzer
    from mcpscanner.core.analyzers.yara_analyzer import YaraAnalyzer

    analyzer = StaticAnalyzer(analyzers=[YaraAnalyzer()])
    loop = asyncio.new_event_loop()

    def scan(tool: Json) -> Iterator[Json]:
        listing.seek(0)
        listing.truncate()
        json.dump({"tools": [tool]}, listing)
        listing.flush()
        (result,) = loop.run_until_complete(analyzer.scan_tools_file(listing.name))
        for error in result["analyzer_errors"]:
            yield {"code": "ERROR", "unscanned": error["message"]}
        for finding in result["findings"]:
            rule = finding.details["raw_response"]
            in_description = finding.details["content_type"] == "description"
            yield {
                "code": rule["rule"],
                "severity": "info" if finding.severity == "UNKNOWN" else finding.severity,
                "message": rule["description"],
                "location": "description" if in_description else "inputSchema",
            }

    heading = {
        "name": "cisco",
        "version": version("cisco-ai-mcp-scanner"),
        "settings": "StaticAnalyzer with YaraAnalyzer alone",
        "reads": ["description", "inputSchema"],
        "tuned_on": ["cisco"],
    }
    with tempfile.NamedTemporaryFile("w", suffix=".json") as listing:
        serve(heading, tool_by_tool(scan))


if __name__ == "__main__":
    main()
