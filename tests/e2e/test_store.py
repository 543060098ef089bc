"""The store as a file: what it refuses, what it survives, its views, and the sides of --split."""

import gzip
import json
import os
import random
import resource
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from support import BINARY, ROOT, Toolcensus, server, tool

FIXTURES = ROOT / "tests" / "fixtures" / "stores"
NOBODY = 65534


def many(count, source="test", word="plain", **members):
    return [
        server(f"s{i}", [tool(f"t{i}_{j}", f"{word} {i} {j} " * 40) for j in range(5)], source)
        | members
        for i in range(count)
    ]


def query(tc, sql):
    with closing(sqlite3.connect(tc.db, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


def sources(tc):
    return [snapshot["source"] for snapshot in tc.json("snapshots")["snapshots"]]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_an_empty_store_says_what_to_run_and_is_not_created(tc):
    assert "toolcensus import" in tc("snapshots").stderr
    assert sources(tc) == []
    tc("snapshots", "--delete", "1", code=1)
    assert files(tc.folder) == {}


@pytest.mark.parametrize("name", [":memory:", "file:a?mode=ro", "50% #1 é.db"])
def test_no_file_name_is_special(tc, name):
    tc.load(many(1), "--db", name)
    assert set(files(tc.folder)) == {name, "corpus.jsonl"}
    assert "test" in tc("snapshots", "--db", name).stdout


@pytest.mark.parametrize("kind", ["one byte", "text", "foreign", "newer"])
def test_another_file_is_refused_untouched(tc, kind):
    corpus = tc.write("corpus.jsonl", many(1))
    if kind == "foreign":
        query(tc, "PRAGMA journal_mode = WAL")
        query(tc, "CREATE TABLE mine (a)")
    elif kind == "newer":
        tc("import", corpus)
        query(tc, "PRAGMA user_version = 1000")
    else:
        tc.db.write_text("\n" if kind == "one byte" else "my notes\n" * 100)
    before = files(tc.folder)
    for command in (["snapshots"], ["import", corpus], ["snapshots", "--delete", "1"]):
        message = tc(*command, code=1).stderr
        assert ("newer" if kind == "newer" else "not a toolcensus store") in message
    assert files(tc.folder) == before


def test_a_store_in_a_missing_folder_or_a_folder_is_explained(tc):
    corpus = tc.write("corpus.jsonl", many(1))
    assert "No such file" in tc("import", corpus, "--db", "no/such.db", code=1).stderr
    assert "regular file" in tc("import", corpus, "--db", ".", code=1).stderr


@pytest.mark.parametrize(
    ("command", "needed"),
    [
        ("snapshots", {"snapshot", "observation"}),
        ("rates", {"snapshot", "observation", "tool_list_item", "split"}),
        ("search plain", {"snapshot", "observation", "tool_list_item", "split"}),
        ("export", {"snapshot", "observation", "detail", "tool_list_item", "definition"}),
    ],
)
def test_a_damaged_page_is_named_or_does_not_change_the_result(tc, command, needed):
    tc.load(many(30))
    expected, whole = tc(*command.split()).stdout, tc.db.read_bytes()
    [(size,)] = query(tc, "PRAGMA page_size")
    roots = dict(query(tc, "SELECT rootpage, name FROM sqlite_master"))
    refused = set()
    for start in range(size, len(whole), size):
        noise = b"\xff" + random.Random(start).randbytes(size - 1)  # no kind of page starts so
        damaged = whole[:start] + noise + whole[start + size :]
        tc.db.write_bytes(damaged)
        result = tc(*command.split(), code=None)
        if (result.returncode, result.stdout) != (0, expected):
            assert (result.returncode, "the store is damaged" in result.stderr) == (1, True)
            refused.add(roots.get(start // size + 1))
        assert tc.db.read_bytes() == damaged
    assert refused >= needed


def run_limited(tc, limit, *args):
    with tc.start(*args, preexec_fn=limit, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        output, errors = run.communicate(timeout=120)
    return run.returncode, output.decode(), errors.decode()


def test_a_full_disk_loses_nothing(tc):
    tc.load(many(3))
    before = tc("export").stdout
    big = tc.write("big.jsonl", many(600, "big"))
    size = tc.db.stat().st_size
    code, _, errors = run_limited(
        tc, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)), "import", big
    )
    assert (code, "disk is full" in errors) == (1, True), errors
    no_room = run_limited(tc, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)), "export")
    assert no_room == (0, before, "")
    tc("import", big)


@pytest.fixture
def public_folder():
    """Root may write anything, so it tests as another user, who needs a way to the files."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@pytest.mark.parametrize("modes", [(0o444, 0o555), (0o666, 0o555), (0o444, 0o777)])
def test_a_read_only_store_can_be_read_and_not_written(public_folder, modes):
    tc = Toolcensus(public_folder)
    tc.load(many(3))
    program = shutil.copy(BINARY, public_folder)
    before = files(public_folder)
    tc.db.chmod(modes[0])
    public_folder.chmod(modes[1])
    user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
    options = {"cwd": public_folder, "env": tc.env, "capture_output": True, "text": True, **user}

    assert subprocess.run([program, "export"], check=True, **options).stdout.count("\n") == 3
    refused = subprocess.run([program, "import", "corpus.jsonl"], check=False, **options)
    assert (refused.returncode, "read-only" in refused.stderr) == (1, True)
    assert files(public_folder) == before


def test_a_locked_store_can_be_read_and_a_writer_is_told(tc):
    tc.load(many(3))
    other = tc.write("other.jsonl", many(1, "other"))
    with closing(sqlite3.connect(tc.db, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        assert sources(tc) == ["test"]
        assert "locked" in tc("import", other, env={"TOOLCENSUS_DB_WAIT": "0.1"}, code=1).stderr
        waiting = tc.start("import", other)
    assert waiting.wait(timeout=60) == 0
    assert sources(tc) == ["other", "test"]


def test_an_import_in_flight_is_unseen_and_a_kill_leaves_no_trace(tc):
    tc.load(many(3))
    with tc.start("import", "-", stdin=subprocess.PIPE) as importing:
        # Far more than a pipe holds, so most of it has been stored when the write returns.
        importing.stdin.write("".join(json.dumps(x) + "\n" for x in many(1500, "half")).encode())
        importing.stdin.flush()
        assert sources(tc) == ["test"]
        importing.kill()
    assert sources(tc) == ["test"]
    assert query(tc, "PRAGMA integrity_check") == [("ok",)]
    assert query(tc, "SELECT count(*) FROM definition") == [(15,)]


def test_a_reader_sees_one_state_while_its_snapshot_is_deleted(tc):
    tc.load(many(600))
    expected = tc("export").stdout
    with tc.start("export", stdout=subprocess.PIPE) as reading:
        start = reading.stdout.read(10)
        tc("snapshots", "--delete", "1", env={"TOOLCENSUS_DB_WAIT": "0.1"})
        assert (start + reading.stdout.read()).decode() == expected
    assert sources(tc) == []


def test_several_processes_can_create_and_fill_one_store_at_once(tc):
    paths = [tc.write(f"{i}.jsonl", many(20, f"source{i % 4}")) for i in range(8)]
    running = [tc.start("import", path, stdout=subprocess.DEVNULL) for path in paths]
    assert [process.wait(timeout=120) for process in running] == [0] * 8
    assert sources(tc) == [f"source{i}" for i in range(4)]


def test_a_second_snapshot_stores_only_what_changed(tc):
    tc.load(many(1000))
    before = tc.db.stat().st_size
    later = {"fetched_at": "2026-04-01"}
    tc.load(many(20, word="changed", **later) + many(1000, **later)[20:])
    assert query(tc, "SELECT count(*) FROM definition") == [(5100,)]
    assert tc.db.stat().st_size < before * 1.1


def test_deleting_frees_space_and_keeps_what_others_use(tc):
    tc.load(many(400))
    tc.load(many(5, fetched_at="2026-04-01"))
    size, kept = tc.db.stat().st_size, tc("export").stdout
    assert "by id" in tc("snapshots", "--delete", "test", code=1).stderr
    tc("snapshots", "--delete", "1", "99", code=1)
    assert len(sources(tc)) == 2
    tc("snapshots", "--delete", "1")
    assert tc("export", "--all").stdout == kept
    assert query(tc, "SELECT count(*) FROM definition") == [(25,)]
    assert tc.db.stat().st_size < size / 3
    tc("snapshots", "--delete", "test")
    assert "snapshot 3" in tc.load(many(1)).stdout


def test_the_views_show_what_was_imported(tc):
    tc.load([server("a", [tool("y", "Why"), tool("x", title="X")]), server("b", [], error="401")])
    assert query(tc, "SELECT source, complete, supplied, subjects FROM snapshots") == [
        ("test", 1, "name,description,title", 2)
    ]
    assert query(tc, "SELECT server, outcome, reason, tools FROM observations ORDER BY 1") == [
        ("a", "ok", None, 2),
        ("b", "auth_required", "401", 0),
    ]
    assert query(tc, "SELECT tool, description FROM tools WHERE position = 0") == [("y", "Why")]


def test_definitions_that_another_version_split_are_split_again(tc):
    tc.load(many(3))
    expected = tc.json("scores")
    query(tc, "UPDATE split SET version = 0, packed = x'00'")
    query(tc, "UPDATE setting SET value = 0 WHERE name = 'split'")
    assert tc.json("scores") == expected
    tc.load(many(3))
    assert query(tc, "SELECT count(*) FROM split WHERE version = 0") == [(0,)]
    assert tc.json("scores") == expected


def sides(tc, *args):
    return {x["qualified_name"]: x["side"] for x in tc.jsonl("export", *args) if "side" in x}


def test_sides_are_even_and_agree_between_stores_and_stripped_copies(tc):
    tc.load(many(200))
    tc.load(many(200, word="other")[::-1], "--db", "other.db")
    assert sides(tc) == sides(tc, "--db", "other.db")
    assert 70 < list(sides(tc).values()).count("test") < 130


def test_a_server_keeps_its_side_and_its_new_clones_follow(tc):
    tc.load(many(40))
    first = sides(tc)
    tc("snapshots", "--delete", "1")
    names = [f"s{i}" for i in range(40)]
    tc.load(server(x + name, [tool(f"new_{name}")]) for name in names for x in ("", "a clone of "))
    later = sides(tc)
    assert all(first[name] == later[name] == later[f"a clone of {name}"] for name in names)
    tc("import", "--db", "copy.db", "-", stdin=tc("export").stdout)
    assert sides(tc, "--db", "copy.db") == later


def test_a_publishers_new_servers_stay_on_one_side_with_their_clones(tc):
    def servers(*numbers):
        return [server(f"p{p}/s{n}", [tool(f"t{p}_{n}")]) for p in range(30) for n in numbers]

    forks = [server(f"fork{p}/copy", [tool(f"t{p}_1")]) for p in range(30)]
    tc.load([*servers(0, 1, 2), *forks])
    found = sides(tc)
    tc.load(servers(3, 4))
    found |= sides(tc)
    groups = [{found[f"fork{p}/copy"], *(found[f"p{p}/s{n}"] for n in range(5))} for p in range(30)]
    assert {frozenset(group) for group in groups} == {frozenset(["tune"]), frozenset(["test"])}


@pytest.mark.parametrize("name", ["set/server{}_{}", "set/server{}/case{}", "{}/{}.py"])
@pytest.mark.parametrize("has_clean_tools", [True, False])
def test_attacks_go_by_their_target_and_files_by_their_repository(tc, name, has_clean_tools):
    def line(group, case):
        tools = [tool(f"bad{group}_{case}"), *[tool(f"clean{group}")] * has_clean_tools]
        if name.endswith(".py"):
            return server(name.format(group, case), tools, repo=str(group), path=f"{case}.py")
        target = {} if has_clean_tools else {"target": str(group)}
        return server(name.format(group, case), tools, poisoned_tools=[tools[0]["name"]], **target)

    tc.load(line(group, case) for group in range(20) for case in range(6))
    found = sides(tc)
    groups = [{found[name.format(group, case)] for case in range(6)} for group in range(20)]
    assert {frozenset(group) for group in groups} == {frozenset(["tune"]), frozenset(["test"])}


def holds(actual, expected):
    """Later versions may add keys, and must keep the rest."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], expected[key]) for key in expected)
    return actual == expected


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.db.gz")), ids=lambda path: path.name)
def test_a_store_of_every_released_version_opens_whole(tc, fixture):
    expected = json.loads(fixture.with_name(fixture.name.replace(".db.gz", ".json")).read_text())
    tc.db.write_bytes(gzip.decompress(fixture.read_bytes()))

    def check():
        for name, actual in (
            ("snapshots", tc.json("snapshots")["snapshots"]),
            ("lines", tc.jsonl("export", "--all")),
        ):
            assert len(actual) == len(expected[name])
            assert all(map(holds, actual, expected[name]))
        assert tc.json("search", "ledger")["found"] == expected["places_with_ledger"]
        tc("rates")

    before = tc.db.read_bytes()
    check()
    assert tc.db.read_bytes() == before
    tc.load(many(1, "added"))
    tc("snapshots", "--delete", "added")
    check()
    assert [list(row) for row in query(tc, "SELECT * FROM labels")] == expected["labels"]
    assert query(tc, "SELECT count(*) FROM note") == [(expected["notes"],)]


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.db.gz")), ids=lambda path: path.name)
def test_an_upgraded_store_has_the_tables_of_a_new_one(tc, fixture):
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    tc.load(many(1))
    fresh = query(tc, schema)
    tc.db.write_bytes(gzip.decompress(fixture.read_bytes()))
    tc.load(many(1))
    assert query(tc, schema) == fresh
