"""A stdio MCP server that serves the listing in the JSON file that its first argument names."""

import json
import sys
from pathlib import Path

served = json.loads(Path(sys.argv[1]).read_text())
LISTS = {
    "tools/list": "tools",
    "prompts/list": "prompts",
    "resources/list": "resources",
    "resources/templates/list": "resourceTemplates",
}
GREETING = {
    "protocolVersion": "2025-06-18",
    "capabilities": {"tools": {}, "prompts": {}, "resources": {}},
    "serverInfo": served.get("serverInfo", {}),
    "instructions": served.get("instructions", ""),
}

for line in sys.stdin:
    request = json.loads(line)
    if key := LISTS.get(request["method"]):
        reply = {"result": {key: served.get(key, [])}}
    elif request["method"] == "initialize":
        reply = {"result": GREETING}
    else:
        reply = {"error": {"code": -32601, "message": "Method not found"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
