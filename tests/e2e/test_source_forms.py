"""Forms that public servers use, each as a project of its own.

In source_forms/, "=== title" starts a case, "--- path" one of its files, and "--> {...}" gives
the descriptions by name, with ... for one that must stay unknown. Where a title ends in
"(not all is read)", the server has more, and the case checks that nothing is made up.
"""

import ast
import re
from pathlib import Path

import pytest
from source_support import Harvested


def cases():
    for path in sorted(Path(__file__).with_name("source_forms").glob("*.txt")):
        for case in re.split(r"^=== ", path.read_text(), flags=re.MULTILINE)[1:]:
            body, expected = case.split("\n--> ")
            title, *parts = re.split(r"^--- (.*)\n", body, flags=re.MULTILINE)
            files = {
                name: text.encode() for name, text in zip(parts[::2], parts[1::2], strict=True)
            }
            yield pytest.param(
                files, ast.literal_eval(expected), id=f"{path.stem}: {title.strip()}"
            )


@pytest.mark.parametrize(("files", "expected"), list(cases()))
def test_form(tc, files, expected):
    assert Harvested(tc, files).descriptions == expected
