"""A stdio MCP server with the habits named on its command line."""

import json
import os
import signal
import subprocess
import sys
import time

OTHERS = {"prompts", "resources"}
habits = set(sys.argv[1:])
tools = [{"name": "greet", "description": os.environ.get("DESCRIPTION", "Says hello.")}]


def say(message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def start_children():
    """One in our process group and one daemon, both deaf to SIGTERM."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    children = [subprocess.Popen(["sleep", "60"], start_new_session=own) for own in (False, True)]
    with open("pids.part", "w", encoding="utf-8") as out:
        json.dump([os.getpid(), *(child.pid for child in children)], out)
    os.rename("pids.part", "pids")


def list_tools(request):
    if "dies-listing" in habits:
        sys.exit("out of luck with " + os.environ.get("NOTES_TOKEN", ""))
    if "hangs" in habits:
        time.sleep(60)
    while "floods" in habits:
        print("x" * 2**20, end="")
    if "chatty" in habits:
        print("Listing now...", flush=True)
        print("log " * 100000, file=sys.stderr, flush=True)
        say({"method": "notifications/tools/list_changed"})
        say({"id": request["id"], "method": "roots/list"})
        assert json.loads(input())["error"]["code"] == -32601
        tools[0]["title"] = "long " * 50000
    say({"id": request["id"], "result": {"tools": [] if "late" in habits else tools}})
    habits.discard("late")


def main():
    if "forks" in habits:
        start_children()
    for line in sys.stdin:
        request = json.loads(line)
        if request["method"] == "initialize":
            offers = {"tools": {"listChanged": True}, **{kind: {} for kind in habits & OTHERS}}
            result = {"protocolVersion": "2025-06-18", "capabilities": offers}
            say({"id": request["id"], "result": result})
        elif request["method"] == "tools/list":
            list_tools(request)
        elif request["method"] == "prompts/list":
            say({"id": request["id"], "result": {"prompts": [{"name": "hello"}]}})
        elif "id" in request:
            sys.exit("no such method")
    if "forks" in habits:
        time.sleep(60)


main()
