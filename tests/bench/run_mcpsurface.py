"""Scans a corpus file with mcpsurface, a server at a time, and prints how many definitions."""

import gzip
import json
import sys

from mcpsurface import runner
from mcpsurface.client import MCPClient
from mcpsurface.models import Manifest

scanned = 0
with (gzip.open if sys.argv[1].endswith(".gz") else open)(sys.argv[1], "rb") as lines:
    for server in map(json.loads, lines):
        tools = [MCPClient._to_tool(tool) for tool in server.get("tools") or []]
        scanned += runner.scan("", tools, Manifest(), manifest_available=False).tools_scanned
print(scanned)
