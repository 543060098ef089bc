"""Running `harvest source` and `scan` on files that a test writes."""

import ast
import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass
class Found:
    path: str
    line: int
    tool: dict
    unknown: list


def cases(folder):
    for path in sorted(Path(__file__).with_name(folder).glob("*.txt")):
        for case in re.split(r"^=== ", path.read_text(), flags=re.MULTILINE)[1:]:
            body, expected = case.split("\n--> ")
            title, *parts = re.split(r"^--- (.*)\n", body, flags=re.MULTILINE)
            files = {
                name: text.encode() for name, text in zip(parts[::2], parts[1::2], strict=True)
            }
            yield pytest.param(
                files, ast.literal_eval(expected), id=f"{path.stem}: {title.strip()}"
            )


def write(tc, files, directory="project"):
    """`files` maps paths to bytes, or to text, which is dedented."""
    for path, text in (files or {}).items():
        content = text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n")
        tc.write(f"{directory}/{path}", content)


def scan(tc, files):
    write(tc, files)
    return tc.json("scan", "project", code=None)


class Harvested:
    def __init__(self, tc, files=None, directory="project"):
        write(tc, files, directory)
        snapshot = tc.json("harvest", "source", directory)["snapshots"][0]
        exported = tc("export", "--snapshot", snapshot["id"]).stdout
        self.coverage = snapshot["coverage"]
        self.files = {line["path"]: line for line in map(json.loads, exported.split("\n")[:-1])}
        self.found = [
            Found(path, file["lines"][n], tool, file["unknown"][n] if "unknown" in file else [])
            for path, file in self.files.items()
            if not file.get("set_aside")
            for n, tool in enumerate(file["tools"] or [])
        ]

    def __getitem__(self, name):
        [found] = [found for found in self.found if found.tool["name"] == name]
        return found

    @property
    def descriptions(self):
        """By name: the text, None where there is none, and ... where it is unknown."""
        return {
            name: ... if "description" in self[name].unknown else self[name].tool.get("description")
            for name in (found.tool["name"] for found in self.found)
        }
