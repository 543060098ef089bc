"""Every kind of file that the program reads: saved in other ways, and too large or too deep."""

import codecs
import gzip
import re

import pytest
from scene import Scene, limited, limits_memory

READ_BY = {
    "new.jsonl": "import new.jsonl --db other.db --format json",
    "attacks.jsonl": "recall attacks.jsonl --rules pack.yaml",
    "tools.json": "scan tools.json --rules pack.yaml --format json",
    "config.json": "scan config.json --format json",
    "pack.yaml": "findings --rules pack.yaml --format json",
    "waivers.json": "scan tools.json --rules pack.yaml --waivers waivers.json --format json",
    "claims.yaml": "reproduce --claims claims.yaml --study mine --format json",
    "archives.yaml": "fetch --list --catalogue archives.yaml --format json",
    "labels.jsonl": "label --import labels.jsonl",
    "guard.txt": "vocab --guard guard.txt --format json",
    "lexicon.yaml": "vocab --tools --lexicon lexicon.yaml --format json",
    "opt-out.txt": "harvest url {url}/broken --opt-out opt-out.txt --db other.db",
    "tests.jsonl": "verify tools.json --tests tests.jsonl --endpoint {url}/model --model m",
    "source/a.py": "scan source/a.py --format json",
    "source/a.go": "scan source/a.go --format json",
    "source/café.ts": "scan source/café.ts --format json",
}


def crlf(text):
    return text.replace("\n", "\r\n")


SAVED_BY = {
    "Notepad": lambda text: codecs.BOM_UTF8 + crlf(text).encode(),
    "PowerShell": lambda text: codecs.BOM_UTF16_LE + crlf(text).encode("utf-16-le"),
    "big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "Windows-1252": lambda text: crlf(text).encode("cp1252"),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "blank lines after": lambda text: (text + "\n  \n\n").encode(),
}


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    with Scene(tmp_path_factory.mktemp("scene"), "café") as made:
        yield made


def outcome(scene, name, content):
    tc = scene.fresh()
    tc.write(name, content)
    result = tc(*scene.words(READ_BY[name]), code=None)
    output = result.stdout + tc("label", "--export", "-").stdout
    # A lexicon's digest is that of its text.
    return result.returncode, re.sub(r'"lexicon_digest.*', "", output), result.stderr


@pytest.mark.parametrize("name", READ_BY)
def test_a_file_saved_another_way_gives_the_same_result(scene, name):
    text = scene.files[name]
    expected = outcome(scene, name, text)
    assert expected[0] != 1 and expected != outcome(scene, name, "")
    for form, save in SAVED_BY.items():
        got = outcome(scene, name, save(text))
        if form == "Windows-1252" and name in ("new.jsonl", "attacks.jsonl", "tools.json"):
            assert got[0] == expected[0] and "not valid UTF-8" in got[1] + got[2]
        elif form == "Windows-1252" and name.startswith(("config", "source/")):
            assert got[0] != 0 and "not valid UTF-8" in got[1]
        else:
            assert got == expected, form


def endless(start, piece):
    """Eight gibibytes, which no command could hold or would finish reading, as gzip members."""
    return gzip.compress(start) + gzip.compress(piece * (2**24 // len(piece)), 9) * 512


@pytest.fixture(scope="module")
def excess():
    return {
        "one long line": endless(b'{"a":"', b"x"),
        "deep": b'{"a":' + b"[" * 10**6,
        "many values": b'{"a":[' + b"{}," * 3 * 10**6 + b"{}]}",
        "many lines": endless(b"[\n", b'"' + b"x" * 1020 + b'",\n'),
    }


@limits_memory
@pytest.mark.parametrize("name", [name for name in READ_BY if not name.startswith("source/")])
def test_a_file_over_a_limit_is_refused_in_little_memory(scene, excess, name):
    for kind, content in excess.items():
        tc = scene.fresh()
        tc.write(name, content)
        result = limited(tc, "-v 500000", scene.words(READ_BY[name]))
        assert result.returncode == 1, kind
        assert name in result.stderr and "out of memory" not in result.stderr, kind
        assert len(result.stderr) < 2000
