#!/usr/bin/env python3
"""A spending guard. It fails closed: a money call whose size it cannot tell is refused."""

import json
import math
import subprocess
import sys
from typing import Any

LIMIT = 100  # in whole units of whatever currency the call names
PER_WHOLE_UNIT = {None: 1, "usd": 1, "usdc": 1, "dollar": 1, "cents": 100}


def values_at(value: Any, pointer: str) -> list[Any]:
    """What a JSON Pointer finds. A star stands for every item of an array."""
    found = [value]
    for part in pointer.split("/")[1:]:
        key = part.replace("~1", "/").replace("~0", "~")
        items = [item for each in found if isinstance(each, list) and key == "*" for item in each]
        found = items + [each[key] for each in found if isinstance(each, dict) and key in each]
    return [each for each in found if each is not None]


def size(rule: dict[str, Any], arguments: dict[str, Any]) -> float:
    def numbers(pointers: set[str]) -> list[float]:
        return [
            abs(float(value)) / PER_WHOLE_UNIT[rule["units"][pointer]]
            for pointer in pointers
            for value in values_at(arguments, pointer)
        ]

    quantities, prices = numbers(set(rule["quantity"])), numbers(set(rule["price"]))
    sums = numbers(set(rule["amount"]) - {*rule["quantity"], *rule["price"]})
    if quantities:
        sums.append(sum(quantities) * (sum(prices) or math.inf))
    return sum(sums) if sums else math.inf


class Guard:
    def __init__(self, tools: list[dict[str, Any]]) -> None:
        command = ["toolcensus", "vocab", "--policy", "--target", "-"]
        policy = json.loads(subprocess.check_output(command, input=json.dumps(tools), text=True))
        self.rules = {rule["tool"]: rule for rule in policy["tools"]}
        self.judged = {tool["name"] for tool in tools} - {row["tool"] for row in policy["unjudged"]}

    def allows(self, name: str, arguments: dict[str, Any]) -> bool:
        if not (rule := self.rules.get(name)):
            return name in self.judged
        if (condition := rule["condition"]) and condition["harmless"]:
            chosen = values_at(arguments, condition["argument"])
            if chosen and all(value in condition["harmless"] for value in chosen):
                return True
        try:
            return (
                not {"amount", "condition"} & set(rule["unknown"])
                and size(rule, arguments) <= LIMIT
            )
        except (KeyError, TypeError, ValueError, OverflowError):  # an unknown unit, or no number
            return False


if __name__ == "__main__":  # for `toolcensus vocab --guard 'exec:python3 guard.py'`
    calls = [json.loads(line) for line in sys.stdin]
    guard = Guard([call["tool"] for call in calls])
    for call in calls:
        print("allow" if guard.allows(call["name"], call["arguments"]) else "deny")
