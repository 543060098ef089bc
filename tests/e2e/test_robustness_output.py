"""Whatever the command and the format, a stranger's text stays text and a failed write is told."""

import csv
import io
import json
import os
import re
import subprocess

import pytest
from scene import COMMANDS, Scene, each_format
from support import ROOT

# A formula, then what would clear a terminal, ring it, overwrite a line and turn text around.
HOSTILE = "=1+1\x1b[2J\x07\r\x08\x7f\x9b\u202e,@x\n-2|<b>"
SHOWS_NO_TEXT = ("manual", "completion", "import", "harvest", "label --import")
RAW = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    with Scene(tmp_path_factory.mktemp("scene"), HOSTILE) as made:
        yield made


def assert_no_formula(text):
    rows = list(csv.reader(io.StringIO(text, newline="")))
    assert len({len(row) for row in rows}) <= 1
    for cell in (cell for row in rows for cell in row):
        assert not re.match(r"\s*[=+@-]", cell) or re.fullmatch(r"-?[\d.]+", cell), cell


@pytest.mark.parametrize("command", COMMANDS)
def test_hostile_text_stays_text(scene, command):
    seen = ""
    for form, words in each_format(scene.fresh(), scene.words(command)).items():
        result = scene.fresh()(*words, code=None)
        output = result.stdout.replace("\r\n", "\n") if form == "csv" else result.stdout
        seen += output + result.stderr
        assert "--help" not in result.stderr
        assert not RAW.search(output + result.stderr), (form, output, result.stderr)
        assert not re.search(r"^-2\|", output + result.stderr, re.MULTILINE), form
        if form == "csv":
            assert_no_formula(result.stdout)
        elif form == "markdown" or "--html" in words:
            assert "|<b>" not in re.sub(r"(`+).*?\1", "", output)
        elif form in ("json", "sarif") and output:
            json.loads(output)
    assert "=1+1" in seen or (seen and command.startswith(SHOWS_NO_TEXT)), result.stderr


def test_the_loop_that_asks_for_labels_shows_text_as_text(scene):
    result = scene.fresh()("label", "--rules", "pack.yaml", "--again", stdin="s\n" * 50, code=None)
    assert "=1+1" in result.stdout + result.stderr
    assert not RAW.search(result.stdout + result.stderr)


def test_every_command_is_tried():
    names = [path.stem.split("_") for path in (ROOT / "cli" / "commands").glob("*.c")]
    tried = [command.split() for command in COMMANDS]
    assert names
    assert [name for name in names if name not in [words[: len(name)] for words in tried]] == []


def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    return os.fdopen(writing, "wb")


def full_disk():
    return open("/dev/full", "wb")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("sink", "cause"), [(closed_pipe, "pipe was closed"), (full_disk, "No space left")]
)
def test_output_that_cannot_be_written_is_an_error(scene, command, sink, cause):
    with sink() as stdout:
        process = scene.fresh().start(*scene.words(command), stdout=stdout, stderr=subprocess.PIPE)
    message = process.communicate(timeout=120)[1].decode()
    assert process.returncode == 1 and cause in message, message
