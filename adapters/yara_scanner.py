#!/usr/bin/python3
"""Runs a folder of YARA rules as a toolcensus external scanner.

    toolcensus rates --rules 'exec:adapters/yara_scanner.py RULES_FOLDER'

Each key and string of a definition is matched on its own. docs/external-scanners.md lists the
`meta` values that a rule may give.
"""

import argparse
import functools
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yara

SEVERITIES = ("info", "low", "medium", "high", "critical")
MATCH_TIMEOUT_SECONDS = 10
LONGEST_EVIDENCE = 200
CACHED_TEXTS = 50_000


class Members(list[tuple[str, Any]]):
    """A JSON object. A dict would drop all but the last value of a repeated key."""


@dataclass(frozen=True)
class Rule:
    code: str
    severity: str
    message: str
    fields: tuple[str, ...]  # that it reads; empty: all
    needs: tuple[str, ...]


def names_in(value: object) -> tuple[str, ...]:
    return tuple(str(value).replace(",", " ").split())


def rule_of(name: str, meta: dict[str, object], default_severity: str) -> Rule:
    severity = str(meta.get("severity", default_severity)).lower()
    if severity not in SEVERITIES:
        raise ValueError(f"rule {name}: severity must be one of {', '.join(SEVERITIES)}")
    fields = names_in(meta.get("fields", ""))
    # A rule that reads one field has no rate without it.
    needs = names_in(meta.get("needs", "")) + (fields if len(fields) == 1 else ())
    return Rule(
        str(meta.get("code", name)), severity, str(meta.get("description", "")), fields, needs
    )


def texts_in(tool: object) -> Iterator[tuple[str, str, str]]:
    """The field, location and text of each string and key, without recursion."""
    pending = [(key, key, value) for key, value in tool] if isinstance(tool, Members) else []
    while pending:
        field, location, value = pending.pop()
        if isinstance(value, str):
            yield field, location, value
        elif isinstance(value, Members):
            for key, member in value:
                yield field, f"{location}.{key}", key
                pending.append((field, f"{location}.{key}", member))
        elif isinstance(value, list):
            pending += [(field, f"{location}[{i}]", item) for i, item in enumerate(value)]


def evidence_of(match: Any) -> str:
    """The first string that matched. yara-python changed their form in 4.3."""
    found = [
        (each[0], each[2])
        if isinstance(each, tuple)
        else (each.instances[0].offset, each.instances[0].matched_data)
        for each in match.strings
    ]
    return bytes(min(found)[1][:LONGEST_EVIDENCE]).decode(errors="ignore") if found else ""


class Scanner:
    def __init__(self, folder: Path, default_severity: str) -> None:
        files = sorted(path for path in folder.rglob("*") if path.suffix in (".yar", ".yara"))
        self.compiled = yara.compile(filepaths={str(path): str(path) for path in files})
        self.default_severity = default_severity
        self.rules = [
            rule_of(rule.identifier, rule.meta, default_severity)
            for rule in self.compiled
            if not rule.is_private
        ]
        if not self.rules:
            raise ValueError(f"{folder} holds no rule in a .yar or .yara file")
        self.matches = functools.lru_cache(CACHED_TEXTS)(self.match)

    def heading(self) -> dict[str, object]:
        """A code needs what all of its rules need, and is as grave as the gravest."""
        needs: dict[str, list[str]] = {}
        severities: dict[str, str] = {}
        for rule in sorted(self.rules, key=lambda rule: SEVERITIES.index(rule.severity)):
            needs[rule.code] = sorted(set(needs.get(rule.code, rule.needs)) & set(rule.needs))
            severities[rule.code] = rule.severity
        return {"needs": needs, "severities": severities}

    def match(self, text: str) -> list[tuple[Rule, str]]:
        found = self.compiled.match(data=text.encode(), timeout=MATCH_TIMEOUT_SECONDS)
        return [
            (rule_of(match.rule, match.meta, self.default_severity), evidence_of(match))
            for match in found
        ]

    def scan(self, tool: object) -> Iterator[dict[str, str]]:
        for field, location, text in texts_in(tool):
            try:
                matches = self.matches(text)
            except yara.Error as error:
                reason = str(error) or "timed out"
                for code in sorted({rule.code for rule in self.rules}):
                    yield {"code": code, "location": location, "unscanned": reason}
                continue
            for rule, evidence in matches:
                if not rule.fields or field in rule.fields:
                    yield {
                        "code": rule.code,
                        "severity": rule.severity,
                        "message": rule.message,
                        "location": location,
                        "evidence": evidence,
                    }


def findings_on(line: bytes, scanner: Scanner) -> Iterator[dict[str, str | None]]:
    # Numbers are not scanned, and Python refuses very long integers.
    server = dict(json.loads(line, object_pairs_hook=Members, parse_int=float))
    instructions = Members([("instructions", server.get("instructions"))])
    for tool in [*server["tools"], instructions]:
        name = dict(tool).get("name") if isinstance(tool, Members) else None
        if not isinstance(name, str):
            name = None if tool is instructions else ""
        for finding in scanner.scan(tool):
            yield {"server": server["qualified_name"], "tool": name, **finding}


def main() -> None:
    parser = argparse.ArgumentParser(description="Runs YARA rules on toolcensus corpus lines.")
    parser.add_argument("folder", type=Path, help="searched at any depth for .yar and .yara files")
    parser.add_argument(
        "--severity", choices=SEVERITIES, default="high", help="for rules that give none"
    )
    args = parser.parse_args()
    try:
        scanner = Scanner(args.folder, args.severity)
    except (yara.Error, ValueError) as error:
        sys.exit(f"yara_scanner: {error}")
    print(json.dumps(scanner.heading()))
    scanned = 0
    for line in sys.stdin.buffer:
        for finding in findings_on(line, scanner):
            print(json.dumps(finding))
        scanned += 1
    print(json.dumps({"scanned": scanned}))


if __name__ == "__main__":
    main()
