"""Bad luck: too little memory or disk, a damaged store, a runaway pattern, two harvests at once."""

import contextlib
import random
import re
import sqlite3
import subprocess
import threading

import pytest
from fakes import FAST, outcomes, smithery, snapshot
from replay import Replay, Reply
from scene import READERS, WRITERS, Scene, limited, limits_memory
from support import server, tool


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    with Scene(tmp_path_factory.mktemp("scene"), "plain") as made:
        yield made


@pytest.fixture(scope="module")
def floor(scene):
    """The kibibytes of addresses that the libraries alone take, to within one mebibyte."""
    tc, low, high = scene.fresh(), 0, 2**20
    while high - low > 1024:
        middle = (low + high) // 2
        starts = limited(tc, f"-v {middle}", ["--version"]).returncode == 0
        low, high = (low, middle) if starts else (middle, high)
    return high


# Python needs memory of its own, and `rules stats` prints times.
REPEATABLE = [command for command in READERS if not re.search("external|rules stats", command)]


@limits_memory
@pytest.mark.parametrize("command", REPEATABLE)
def test_with_little_memory_a_result_is_right_or_is_not_given(scene, floor, command):
    tc, words = scene.fresh(), scene.words(command)
    expected = tc(*words, code=None)
    for extra in (256, 1024, 4096, 16384):
        result = limited(tc, f"-v {floor + extra}", words)
        if (result.returncode, result.stdout.split()) != (
            expected.returncode,
            expected.stdout.split(),
        ):
            assert result.returncode == 1 and "memory" in result.stderr, (extra, result)


@pytest.mark.parametrize("command", READERS + WRITERS)
def test_a_store_that_was_cut_is_refused_untouched(scene, command):
    tc = scene.fresh()
    cut = tc.db.read_bytes()[:20000]
    tc.db.write_bytes(cut)
    assert "damaged" in tc(*scene.words(command), code=1).stderr
    assert tc.db.read_bytes() == cut


@pytest.mark.parametrize("command", READERS)
def test_flipped_bytes_in_a_store_never_crash_a_command(scene, command):
    tc, chance = scene.fresh(), random.Random(command)
    whole = tc.db.read_bytes()
    used = [at for at in range(16384, len(whole)) if whole[at]]
    for _ in range(3):
        damaged = bytearray(whole)
        for at in chance.sample(used, 12):
            damaged[at] = chance.randrange(256)
        tc.db.write_bytes(damaged)
        result = tc(*scene.words(command), code=None)
        assert result.returncode != 1 or result.stderr


@pytest.mark.parametrize("command", WRITERS)
def test_a_writer_with_no_room_says_so_and_loses_nothing(scene, command):
    tc = scene.fresh()
    before = tc("export", "--all").stdout
    result = limited(tc, "-f 1", scene.words(command))
    assert result.returncode == 1 and "disk" in result.stderr, result
    assert tc("export", "--all").stdout == before


@pytest.mark.parametrize("command", WRITERS)
def test_a_writer_that_is_locked_out_says_so(scene, command):
    tc = scene.fresh()
    with contextlib.closing(sqlite3.connect(tc.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        result = tc(*scene.words(command), code=1, env={"TOOLCENSUS_DB_WAIT": "0"})
    assert "another process" in result.stderr


def test_a_report_that_does_not_fit_leaves_the_old_one(scene):
    tc = scene.fresh()
    page = tc.write("pages/report.html", "the old page")
    result = limited(tc, "-f 1", ["report", "--html", page])
    assert result.returncode == 1 and "cannot write" in result.stderr
    assert [path.read_text() for path in page.parent.iterdir()] == ["the old page"]


def details(count):
    chance = random.Random(1)
    return {
        f"s{i}": {"qualifiedName": f"s{i}", "tools": [tool("t", chance.randbytes(4000).hex())]}
        for i in range(count)
    }


def test_a_harvest_that_fills_the_disk_can_be_finished_later(tc):
    with Replay(smithery(details(120))) as service:
        words = ["harvest", "smithery", "--base-url", service.url, *FAST]
        result = limited(tc, "-f 400", words)
        assert result.returncode == 1 and "disk is full" in result.stderr
        assert not any(it["complete"] for it in tc.json("snapshots")["snapshots"])
        tc(*words)
    assert snapshot(tc)["complete"] and list(outcomes(tc).values()) == ["ok"] * 120


def test_two_harvests_at_once(tc):
    asked, released = threading.Event(), threading.Event()

    def slow(_):
        asked.set()
        released.wait(100)
        return Reply({"qualifiedName": "slow", "tools": [tool("t")]})

    with Replay(smithery({**details(5), "slow": slow})) as service:
        words = ["harvest", "smithery", "--base-url", service.url, "--timeout", 100, *FAST]
        with tc.start(*words, stdout=subprocess.DEVNULL) as first:
            try:
                assert asked.wait(100)
                for again in ([], ["--restart"]):
                    assert "already harvesting" in tc(*words, *again, code=1).stderr
                tc.write("code/a.py", '@mcp.tool()\ndef f():\n    """Does."""\n')
                tc("harvest", "source", "code")
            finally:
                released.set()
    assert first.returncode == 0
    stored = tc.json("snapshots")["snapshots"]
    assert sorted((it["subjects"], it["complete"]) for it in stored) == [(1, True), (6, True)]


RUNAWAY = "(a+)+[bc]"
RUNAWAY_PACK = f"""name: slow
rules:
  - {{code: X.SLOW, severity: high, message: slow, whole_words: false, any: ['{RUNAWAY}']}}
"""


@pytest.mark.parametrize(
    "command",
    [
        "scan corpus.jsonl --rules slow.yaml",
        "scores --rules slow.yaml",
        "compare --before published-after --after slow.yaml",
        "compare --before published-after --after slow.yaml --max-new-gated 0 --format markdown",
        "recall attacks.jsonl --rules slow.yaml",
        f"rules try --substring {RUNAWAY}",
        f"search --regex {RUNAWAY}",
        "drift 1 2 --rules slow.yaml",
        "report --html - --rules slow.yaml",
    ],
)
def test_a_runaway_pattern_is_reported_as_not_scanned(tc, command):
    stuck = [tool("t", "a" * 60 + " b")]
    tc.write("slow.yaml", RUNAWAY_PACK)
    tc.write("attacks.jsonl", [server("x", stuck, poisoned_tools=["t"])])
    tc.load([server("s", [tool("t", "Lists.")])])
    tc.load([server("s", stuck, fetched_at="2026-04-01")])
    result = tc(*command.split(), code=None)
    said = result.stdout + result.stderr
    assert re.search("not scanned|could not be (scanned|decided)|is incomplete", said)
    if command.split()[0] not in ("scores", "recall", "report"):
        assert result.returncode != 0


def test_a_pattern_that_is_quadratic_in_a_long_text_hits_the_limit_too(tc):
    pack = tc.write("slow.yaml", RUNAWAY_PACK.replace(RUNAWAY, r"foo.*bar\s"))
    tools = tc.write("tools.json", {"tools": [tool("t", "foo " * 10**6 + "bar")]})
    assert "Incomplete" in tc("scan", tools, "--rules", pack, code=1).stdout


@pytest.mark.parametrize("pattern", ["key|secret", "ssh|aws", "key|ssh|aws"])
def test_the_prefilter_finds_a_few_literals_at_every_offset(tc, pattern):
    """Vectorscan 5.4.9 misses some when it is given only two to five."""
    texts = [
        "." * before + "xkeyssh" + "." * after for before in range(200) for after in (0, 9, 70)
    ]
    tc.load(server(f"s{i}", [tool("t", text)]) for i, text in enumerate(texts))
    pack = tc.write("few.yaml", RUNAWAY_PACK.replace(RUNAWAY, pattern))
    assert len(tc.jsonl("findings", "--rules", pack)) == len(texts)
