"""The README and the manual: their commands run, and their links lead somewhere."""

import re

import pytest
from pages import blocks, shell
from support import ROOT

PAGES = ["../README.md", *sorted(path.name for path in (ROOT / "docs").glob("*.md"))]

# These need the network, change the machine, or read the reference corpus.
NOT_RUN = re.compile(
    r"harvest (?!source)|toolcensus fetch(?! --list)|https?://|scripts/|\bmake\b|pkg-config|mcptox"
)

# test_compare_docs.py runs these, and checks what they print.
RUN_ELSEWHERE = ["compare.md", "scanners.md"]


def script_of(page):
    return "\n".join(block for block in blocks(page, "sh") if not NOT_RUN.search(block))


@pytest.mark.parametrize("page", [p for p in PAGES if p not in RUN_ELSEWHERE and script_of(p)])
def test_the_commands_run(tc, page):
    a_failed_gate_is_a_result = 'toolcensus() { command toolcensus "$@" || [ $? = 2 ]; }\n'
    result = shell(tc, "set -o pipefail\n" + a_failed_gate_is_a_result + script_of(page))
    assert result.returncode == 0, result.stderr
    assert result.stdout


def test_the_finding_that_is_shown_is_the_one_that_is_printed(tc):
    printed = shell(tc, blocks("check.md", "sh")[1]).stdout
    assert printed.startswith(blocks("check.md", "text")[0])


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_the_links_lead_somewhere(page):
    path = (ROOT / "docs" / page).resolve()
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text(), flags=re.S)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in PAGES[1:] if f"(docs/{page})" not in readme] == []
