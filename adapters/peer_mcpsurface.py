"""mcpsurface, through `runner.scan`: its command line reads no file."""

from collections.abc import Iterator
from importlib.metadata import version

from protocol import Json, forbid_network, serve, tool_by_tool

# Each code that judges a tool's annotations, with its severity.
ON_ANNOTATIONS = {
    "SCOPE.READONLY_MISMATCH": "high",
    "SCOPE.DESTRUCTIVE_UNFLAGGED": "medium",
    "SCOPE.UNANNOTATED_SIDE_EFFECT": "low",
}


def main() -> None:
    forbid_network()
    from mcpsurface import runner
    from mcpsurface.client import MCPClient
    from mcpsurface.models import Manifest

    def scan(tool: Json) -> Iterator[Json]:
        report = runner.scan("", [MCPClient._to_tool(tool)], Manifest(), manifest_available=False)
        for finding in report.findings:
            if not finding.code.startswith("MANIFEST."):
                yield {
                    "code": finding.code,
                    "severity": finding.severity.value,
                    "message": finding.message,
                    "evidence": finding.evidence,
                }

    heading = {
        "name": "mcpsurface",
        "version": version("mcpsurface"),
        "settings": "runner.scan, with no model and no manifest",
        "reads": ["description", "inputSchema"],
        "needs": dict.fromkeys(ON_ANNOTATIONS, ["annotations"]),
        "severities": ON_ANNOTATIONS,
        "tuned_on": ["smithery"],
    }
    serve(heading, tool_by_tool(scan))


if __name__ == "__main__":
    main()
