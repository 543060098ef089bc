#!/usr/bin/python3 -B
"""Runs a folder of YARA rules as a toolcensus external scanner.

    toolcensus rates --rules 'exec:adapters/yara_scanner.py RULES_FOLDER'

Each key and string of a definition is matched on its own. docs/scanners.md lists the
`meta` values that a rule may give.
"""

import argparse
import functools
import hashlib
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yara
from protocol import Json, serve
from yara_source import Folder

SEVERITIES = ("info", "low", "medium", "high", "critical")
SERVERS_OWN = ("instructions", "prompts", "resources", "resourceTemplates")
MATCH_TIMEOUT_SECONDS = 10
LONGEST_EVIDENCE = 200
CACHED_TEXTS = 50_000


class Members(list[tuple[str, Any]]):
    """A JSON object. A dict would drop all but the last value of a repeated key."""


@dataclass(frozen=True)
class Rule:
    name: str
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
        name, str(meta.get("code", name)), severity, str(meta.get("description", "")), fields, needs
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


def strings_of(match: Any) -> dict[str, str]:
    """Each string that matched, with its first match. yara-python changed their form in 4.3."""
    found = [
        each
        if isinstance(each, tuple)
        else (each.instances[0].offset, each.identifier, each.instances[0].matched_data)
        for each in match.strings
    ]
    return {
        name: bytes(data[:LONGEST_EVIDENCE]).decode(errors="ignore")
        for _, name, data in sorted(found, reverse=True)
    }


class Scanner:
    def __init__(self, place: str, default_severity: str) -> None:
        self.folder = Folder(place)
        self.compiled = yara.compile(
            sources=self.folder.sources(), include_callback=self.folder.include
        )
        self.default_severity = default_severity
        self.rules = [
            rule_of(rule.identifier, rule.meta, default_severity)
            for rule in self.compiled
            if not rule.is_private
        ]
        if not self.rules:
            raise ValueError(f"{place} holds no rule in a .yar or .yara file")
        self.matches = functools.lru_cache(CACHED_TEXTS)(self.match)

    def heading(self) -> Json:
        """A code needs what all of its rules need, and is as grave as the gravest."""
        needs: dict[str, list[str]] = {}
        severities: dict[str, str] = {}
        digests: dict[str, str] = {}
        by_name = self.folder.digests()
        for rule in sorted(self.rules, key=lambda rule: SEVERITIES.index(rule.severity)):
            needs[rule.code] = sorted(set(needs.get(rule.code, rule.needs)) & set(rule.needs))
            severities[rule.code] = rule.severity
            so_far = digests.get(rule.code, "") + rule.severity + by_name[rule.name]
            digests[rule.code] = hashlib.sha256(so_far.encode()).hexdigest()
        return {
            "name": "yara",
            "version": yara.YARA_VERSION,
            "settings": f"{len(self.rules)} rules, each string matched on its own",
            "needs": needs,
            "severities": severities,
            "digests": digests,
        }

    def match(self, text: str) -> list[tuple[Rule, str, str]]:
        """Each rule that matches, with each string that fired and its evidence."""
        found = self.compiled.match(data=text.encode(), timeout=MATCH_TIMEOUT_SECONDS)
        return [
            (rule_of(match.rule, match.meta, self.default_severity), string, evidence)
            for match in found
            for string, evidence in (strings_of(match) or {"": ""}).items()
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
            for rule, string, evidence in matches:
                if not rule.fields or field in rule.fields:
                    yield {
                        "code": rule.code,
                        "rule": f"{rule.name}/{string}" if string else rule.name,
                        "severity": rule.severity,
                        "message": rule.message,
                        "location": location,
                        "evidence": evidence,
                    }


def parse(line: bytes) -> Json:
    # Numbers are not scanned, and Python refuses very long integers.
    return dict(json.loads(line, object_pairs_hook=Members, parse_int=float))


def findings_on(server: Json, scanner: Scanner) -> Iterator[Json]:
    own = Members([(key, server.get(key)) for key in SERVERS_OWN])
    for tool in [*server["tools"], own]:
        name = dict(tool).get("name") if isinstance(tool, Members) else None
        if not isinstance(name, str):
            name = None if tool is own else ""
        yield from ({"tool": name, **finding} for finding in scanner.scan(tool))


def main() -> None:
    parser = argparse.ArgumentParser(description="Runs YARA rules on toolcensus corpus lines.")
    parser.add_argument("folder", help="or git:REV:DIR; searched at any depth for .yar and .yara")
    parser.add_argument(
        "--severity", choices=SEVERITIES, default="high", help="for rules that give none"
    )
    args = parser.parse_args()
    try:
        scanner = Scanner(args.folder, args.severity)
    except (yara.Error, OSError, ValueError) as error:
        sys.exit(f"yara_scanner: {error}")
    serve(scanner.heading(), lambda server: findings_on(server, scanner), parse)


if __name__ == "__main__":
    main()
