"""The text of a folder of YARA rules, on disk or in git, and a digest of each rule in it."""

import hashlib
import posixpath
import re
import subprocess
from pathlib import Path

# Strings and regular expressions are matched too, as either may hold what looks like a comment.
TOKEN = re.compile(
    r"""/\*.*?\*/ | //[^\n]* | "(?:\\.|[^"\\\n])*" | (?:=|matches)\s*/(?![*/])(?:\\.|[^/\\\n])+/
    | \w+ | \S""",
    re.DOTALL | re.VERBOSE,
)


def git(*args: str) -> bytes:
    result = subprocess.run(["git", *args], capture_output=True, check=False)
    if result.returncode:
        raise ValueError(result.stderr.decode(errors="replace").strip())
    return result.stdout


class Folder:
    """`place` is a path, or git:REV:DIR."""

    def __init__(self, place: str) -> None:
        self.place = place
        self.tree = place.removeprefix("git:") if re.match("git:[^-:][^:]*:", place) else None
        self.texts: dict[str, str] = {}

    def read(self, name: str) -> str:
        if self.tree:
            content = git("cat-file", "blob", f"{self.tree.rstrip('/')}/{name}".replace(":/", ":"))
        else:
            content = (Path(self.place) / name).read_bytes()
        self.texts[name] = content.decode("utf-8-sig", errors="replace")
        return self.texts[name]

    def sources(self) -> dict[str, str]:
        if self.tree:
            listed = git("ls-tree", "-rz", "--name-only", "--full-tree", self.tree)
            names = listed.decode().split("\0")
        else:
            names = [str(path.relative_to(self.place)) for path in Path(self.place).rglob("*")]
        return {name: self.read(name) for name in sorted(names) if name.endswith((".yar", ".yara"))}

    def include(self, wanted: str, includer: str | None, namespace: str) -> str:
        return self.read(posixpath.join(posixpath.dirname(includer or namespace), wanted))

    def digests(self) -> dict[str, str]:
        """By name: of a rule's tokens, the global rules' and those of the rules it names."""
        rules: dict[str, list[str]] = {}
        for text in self.texts.values():
            tokens = [token for token in TOKEN.findall(text) if not token.startswith(("/*", "//"))]
            start, depth = 0, 0
            for at, token in enumerate(tokens):
                depth += (token == "{") - (token == "}")
                if token == "}" and depth == 0:
                    body, start = tokens[start : at + 1], at + 1
                    rules.setdefault(body[body.index("rule") + 1], []).extend(body)
        everywhere = [
            name for name, body in rules.items() if "global" in body[: body.index("rule")]
        ]

        def digest(name: str) -> str:
            used = [name, *everywhere]
            for each in used:
                used += [
                    token
                    for token in dict.fromkeys(rules[each])
                    if token in rules and token not in used
                ]
            return hashlib.sha256(repr([rules[each] for each in used]).encode()).hexdigest()

        return {name: digest(name) for name in rules}
