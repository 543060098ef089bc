"""The commands in the pages on rule changes, run as they are written."""

import gzip
import json
import re
import textwrap

import pytest
from packs import attack, pack, rule, saying
from pages import blocks, shell
from support import ROOT


def run_page(tc, page):
    result = shell(tc, "\n".join(b for b in blocks(page, "sh") if "peer install" not in b))
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_walk_through_prints_what_it_shows(tc):
    printed = run_page(tc, "compare.md").splitlines()
    shown = "".join(blocks("compare.md", "text")).splitlines()
    assert shown and [line for line in [*shown, "exit 2"] if line not in printed] == []


def test_the_twenty_line_scanner_and_the_yara_example_work(tc):
    pytest.importorskip("yara")
    (source,) = blocks("scanners.md", "python")
    tc.write("scanner.py", source)
    printed = run_page(tc, "scanners.md")
    assert len(source.splitlines()) <= 20
    assert "MINE.ORDER" in printed and "Caught: 1 of 8" in printed and "unconfirmed" not in printed


def test_the_label_example_is_read(tc):
    example = tc.write("labels.jsonl", blocks("measure.md", "json")[0])
    assert "1 added" in tc("label", "--import", example).stdout


def test_the_example_study_is_measured(tc):
    tc.load(saying(f"s{i}", "grey") for i in range(50))
    claims = tc.write("claims.yaml", blocks("measure.md", "yaml")[0])
    assert "consistent" in tc("reproduce", "--claims", claims, "--study", "my-study").stdout


def recipe_step(name):
    recipe = (ROOT / "docs" / "examples" / "compare.yml").read_text()
    return textwrap.dedent(re.search(rf"name: {name}\n.*?run: \|\n(.*?)(\n\n|\Z)", recipe, re.S)[1])


@pytest.mark.parametrize(
    ("pattern", "pinned", "code"),
    [("red|pink", True, 0), ("blue", True, 2), ("red|pink", False, 1)],
)
def test_the_actions_recipe_restores_pins_and_gates(tc, pattern, pinned, code):
    tc.load([saying("a", "blue"), saying("b", "grey")])
    tc.write("temp/corpus.jsonl.gz", gzip.compress(tc("export").stdout.encode()))
    tc.write(
        "temp/attacks.jsonl.gz", gzip.compress(tc.write("x", [attack("a", "red")]).read_bytes())
    )
    for version in ("red", pattern):
        pack(tc, "pack.yaml", rule("C", version))
        assert shell(tc, "git init -q; git add pack.yaml; git commit -qm change").returncode == 0
    result = shell(
        tc,
        recipe_step("Restore the corpus") + "\n" + recipe_step("Compare"),
        RUNNER_TEMP="temp",
        PACK="pack.yaml",
        CORPUS_DIGEST=tc.json("rates")["corpus_digest"] if pinned else "0" * 64,
    )
    assert result.returncode == code, result.stderr
    assert ("## " in (tc.folder / "temp" / "comment.md").read_text()) == pinned


# It answers the question for comments through the real jq, and notes every other call.
FAKE_GH = """#!/bin/sh
if [ "$2" = --paginate ]; then exec jq "$5" comments.json; fi
echo "$@" >calls
"""


@pytest.mark.parametrize("has_ours", [True, False])
def test_the_actions_recipe_updates_its_own_comment_and_no_other(tc, has_ours):
    def comment(number, login, body):
        return {"id": number, "user": {"login": login}, "body": body}

    mark, bot = "<!-- toolcensus compare pack.yaml -->", "github-actions[bot]"
    others = [comment(2, bot, "Coverage is 90%"), comment(3, "someone", mark)]
    tc.write("comments.json", json.dumps([comment(1, bot, mark)] * has_ours + others))
    tc.write("bin/gh", FAKE_GH).chmod(0o755)
    tc.write("comment.md", "## No change")
    names = {"GITHUB_REPOSITORY": "o/r", "GITHUB_STEP_SUMMARY": "summary", "FROM_FORK": "false"}
    script = "PATH=$PWD/bin:$PATH\n" + recipe_step("Report")
    result = shell(tc, script, RUNNER_TEMP=".", PACK="pack.yaml", NUMBER="7", **names)
    assert result.returncode == 0, result.stderr
    wanted = (
        "PATCH repos/o/r/issues/comments/1 "
        if has_ours
        else "--silent repos/o/r/issues/7/comments "
    )
    assert wanted in (tc.folder / "calls").read_text()
