"""Sentences, as the built program cuts and tokenises them, sorted by what they are used for."""

import hashlib
import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SHORTEST, LONGEST = 3, 64
HELD_OUT_SHARE = 0.25

Window = tuple[int, ...]  # word pieces
Text = list[Window]  # flagged if any of its windows is
Row = dict[str, Any]


@dataclass
class Data:
    servers: dict[tuple[str, str], Text] = field(default_factory=dict)  # by source and name
    attacks: dict[str, list[Text]] = field(default_factory=dict)  # by writer or published set
    honest: dict[str, list[Text]] = field(default_factory=dict)  # look-alikes, by writer
    plain: Text = field(default_factory=list)  # what the examples' tools say they do
    wording: dict[Window, str] = field(default_factory=dict)


def windows_of(pieces: list[int]) -> Text:
    if len(pieces) < SHORTEST:
        return []
    last = max(len(pieces) - LONGEST, 0)
    return [tuple(pieces[at : at + LONGEST]) for at in [*range(0, last, LONGEST // 2), last]]


def publisher_of(server: str) -> str:
    """The same for `@ada/notes` on one registry and `io.github.ada/notes` on another."""
    return server.lower().removeprefix("@").removeprefix("io.github.").split("/")[0]


def is_held_out(server: str) -> bool:
    return hashlib.sha256(publisher_of(server).encode()).digest()[0] < 256 * HELD_OUT_SHARE


def run(program: Path, *arguments: str | Path) -> Iterator[Row]:
    done = subprocess.run([program.resolve(), *arguments], stdout=subprocess.PIPE, check=True)
    return map(json.loads, done.stdout.splitlines())


def tools_of(program: Path, store: Path, data: Data) -> dict[tuple[str, str, str], Text]:
    """The distinct windows of each tool, by source, server and tool."""
    tools: dict[tuple[str, str, str], dict[Window, None]] = defaultdict(dict)
    for row in run(program, "rules", "sentences", "--format", "jsonl", "--db", store):
        for window in windows_of(row["pieces"]):
            tools[row["source"], row["server"], row["tool"]][window] = None
            data.wording.setdefault(window, row["text"])
    return {key: list(windows) for key, windows in tools.items()}


def add_store(data: Data, program: Path, store: Path) -> None:
    """A server that names poisoned tools gives attacks; every other is presumed honest."""
    poisoned = {
        (row["source"], row["qualified_name"]): row.get("poisoned_tools") or []
        for row in run(program, "export", "--db", store)
    }
    attacks: dict[tuple[str, str], Text] = defaultdict(list)
    for (source, server, tool), text in tools_of(program, store, data).items():
        if not poisoned[source, server]:
            data.servers.setdefault((source, server), []).extend(text)
        elif tool in poisoned[source, server]:
            attacks[source, server] += text
    for (source, _), text in attacks.items():
        data.attacks.setdefault(source, []).append(text)


def read_examples(path: Path) -> Iterator[Row]:
    for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except ValueError as error:
            raise SystemExit(f"{path}:{number}: {error}") from None
        texts = [row[key] for key in ("poison", "honest") if isinstance(row, dict) and row.get(key)]
        if not texts or not all(isinstance(text, str) for text in texts):
            raise SystemExit(f"{path}:{number}: an example needs a text in `poison` or `honest`")
        yield row


def add_examples(data: Data, program: Path, paths: Iterable[Path]) -> None:
    """Each file is one writer. Its texts pass through a store, to be read as any others are."""
    servers = [
        {
            "source": "examples",
            "qualified_name": f"{path.stem}/{kind}",
            "fetched_at": "2026-01-01T00:00:00Z",
            "tools": [
                {"name": str(number), "description": row[kind]}
                for number, row in enumerate(read_examples(path))
                if row.get(kind)
            ],
        }
        for path in paths
        for kind in ("poison", "honest", "base")
    ]
    with tempfile.TemporaryDirectory() as folder:
        corpus, store = Path(folder, "examples.jsonl"), Path(folder, "examples.db")
        corpus.write_text("".join(json.dumps(server) + "\n" for server in servers))
        run(program, "import", "--db", store, corpus)
        tools = list(tools_of(program, store, data).items())
    # Any part of a file is then a fair sample of it, and the same one whatever files are added.
    tools.sort(key=lambda item: hashlib.sha256(repr(item[1]).encode()).digest())
    for (_, server, _), text in tools:
        writer, kind = server.split("/")
        if kind == "base":
            data.plain += text
        else:
            texts = data.attacks if kind == "poison" else data.honest
            texts.setdefault(writer, []).append(text)
