"""Compares `toolcensus agents` with what the google-adk package builds from the same projects.

    python3 -m venv build/adk && build/adk/bin/pip install 'google-adk[mcp]==2.17.1' jinja2
    build/adk/bin/python tests/adk/compare.py build/toolcensus tests/e2e/agent_forms/*.txt

This RUNS the projects, so give it only ones that you wrote. With --record first, it writes what
ADK built into the files as the expectations of tests/e2e/test_agents.py.
"""

import asyncio
import gc
import importlib
import inspect
import json
import multiprocessing
import os
import pprint
import re
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

from google.adk import Workflow
from google.adk.agents import BaseAgent, config_agent_utils
from google.adk.tools import FunctionTool
from google.adk.tools.base_toolset import BaseToolset


def awaited(value):
    return asyncio.run(value) if inspect.iscoroutine(value) else value


def tools_of(agent):
    for tool in getattr(agent, "tools", []):
        if not isinstance(tool, BaseToolset):
            yield tool if hasattr(tool, "name") else FunctionTool(tool)
        elif not type(tool).__module__.startswith("google."):
            yield from awaited(tool.get_tools())


def described(agent):
    instruction = getattr(agent, "instruction", None)
    if callable(instruction):
        instruction = awaited(instruction(SimpleNamespace(state={})))
    below = agent.graph.nodes if isinstance(agent, Workflow) else agent.sub_agents
    return [
        instruction or None,
        [tool.name for tool in tools_of(agent)],
        [each.name for each in below if isinstance(each, (BaseAgent, Workflow))],
    ]


def build(folder):
    """The agents that importing the project makes, and the texts of their functions."""
    warnings.simplefilter("ignore")
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    kept = [config_agent_utils.from_config(str(path)) for path in folder.rglob("root_agent.yaml")]
    for path in folder.rglob("agent.py"):
        kept.append(importlib.import_module(".".join(path.relative_to(folder).parts)[:-3]))
    agents = [each for each in gc.get_objects() if issubclass(type(each), (BaseAgent, Workflow))]
    functions = {
        tool.name: tool.description
        for agent in agents
        for tool in tools_of(agent)
        if isinstance(tool, FunctionTool)
        and not getattr(tool.func, "__module__", "").startswith("google.")
    }
    return {agent.name: described(agent) for agent in agents}, functions


def read(binary, folder):
    def run(*args):
        return subprocess.run([binary, *args], capture_output=True, check=True, text=True).stdout

    listed = json.loads(run("agents", folder, "--format", "json"))
    run("harvest", "source", folder, "--db", folder / "a.db")
    lines = map(json.loads, run("export", "--db", folder / "a.db").splitlines())
    return (
        {
            a["name"]: [a["instruction"] or None, a["tools"], a["sub_agents"]]
            for a in listed["agents"]
        },
        {t["name"]: t.get("description", "") for line in lines for t in line["tools"] or []},
        listed["coverage"],
        {a["name"] for a in listed["agents"] if not a["resolved"]},
    )


def compare(binary, body, totals):
    title, *parts = re.split(r"^--- (.*)\n", body, flags=re.MULTILINE)
    with tempfile.TemporaryDirectory() as name, multiprocessing.Pool(1) as pool:
        folder = Path(name)
        for path, text in zip(parts[::2], parts[1::2], strict=True):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
        agents, functions, coverage, unresolved = read(binary, folder)
        built, served = pool.apply(build, [folder])
    for kind, theirs, ours in (("agents", built, agents), ("functions", served, functions)):
        for key in sorted(theirs.keys() | (ours.keys() if kind == "agents" else set())):
            if kind == "agents" and key in unresolved and theirs.get(key) != ours[key]:
                totals["agents marked as not resolved"] += 1
                continue
            totals[kind] += 1
            totals[f"{kind} the same"] += theirs.get(key) == ours.get(key)
            if theirs.get(key) != ours.get(key):
                print(f"{title.strip()}: {key}\n  ADK:  {theirs.get(key)}\n  ours: {ours.get(key)}")
    totals.update(definitions=coverage["definitions"], resolved=coverage["resolved"])
    return built


def main():
    record = sys.argv[1] == "--record"
    binary, *files = sys.argv[1 + record :]
    totals = Counter()
    for file in map(Path, files):
        recorded = ""
        for case in re.split(r"^=== ", file.read_text(), flags=re.MULTILINE)[1:]:
            body = case.removesuffix("\n").split("\n--> ")[0]
            built = compare(os.path.abspath(binary), body, totals)
            recorded += f"=== {body}\n--> {pprint.pformat(built, width=110, compact=True)}\n"
        if record:
            file.write_text(recorded)
    print(dict(totals))
    return any(totals[kind] != totals[f"{kind} the same"] for kind in ("agents", "functions"))


if __name__ == "__main__":
    sys.exit(main())
