"""Running the real binary, and writing small corpora for it."""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("TOOLCENSUS", str(ROOT / "build" / "toolcensus"))
SAMPLE = sorted((ROOT / "data" / "sample").glob("corpus-*.jsonl"))

# A sanitizer's report must not pass for the program's own exit status 1.
SANITIZER_EXIT = 70

# One cache of the model's scores for a whole run, its workers included, and never the user's own.
if "TOOLCENSUS_TEST_CACHE" not in os.environ:
    os.environ["TOOLCENSUS_TEST_CACHE"] = tempfile.mkdtemp(prefix="toolcensus-cache-")
    atexit.register(shutil.rmtree, os.environ["TOOLCENSUS_TEST_CACHE"], ignore_errors=True)
os.environ["XDG_CACHE_HOME"] = os.environ["TOOLCENSUS_TEST_CACHE"]


def tool(name, description="Does one plain thing.", **members):
    return {"name": name, "description": description, **members}


def server(name, tools, source="test", **members):
    """One line of a corpus file."""
    return {
        "source": source,
        "source_url": f"https://example.test/{name}",
        "qualified_name": name,
        "fetched_at": "2026-03-01T00:00:00Z",
        "tools": tools,
        "error": None,
        **members,
    }


class Toolcensus:
    """Call it with a command line. The exit status must be `code`, unless that is None."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.db = self.folder / "toolcensus.db"
        inherited = {
            key: value
            for key, value in os.environ.items()
            if not key.upper().endswith(("_PROXY", "_TOKEN", "_API_KEY", "NO_COLOR"))
        }
        self.env = {
            **inherited,
            "TOOLCENSUS_DB": str(self.db),
            "ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}",
            "UBSAN_OPTIONS": f"halt_on_error=1:print_stacktrace=1:exitcode={SANITIZER_EXIT}",
        }

    def __call__(self, *args, code=0, stdin="", env=None, timeout=120):
        result = subprocess.run(
            [BINARY, *map(str, args)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            env={**self.env, **(env or {})},
            timeout=timeout,
            check=False,
        )
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        allowed = range(4) if code is None else [code]
        assert result.returncode in allowed, (
            f"exit {result.returncode}\n{result.stderr[-4000:]}\n{result.stdout[-2000:]}"
        )
        return result

    def start(self, *args, **options):
        """Starts a command without waiting for it."""
        options = {"cwd": self.folder, "env": self.env, **options}
        return subprocess.Popen([BINARY, *map(str, args)], **options)

    def json(self, *args, **options):
        return json.loads(self(*args, "--format", "json", **options).stdout)

    def jsonl(self, *args, **options):
        output = self(*args, "--format", "jsonl", **options).stdout
        return [json.loads(line) for line in output.split("\n") if line]

    def write(self, name, content):
        """Writes bytes or text as they are, a list as JSON Lines, and anything else as JSON."""
        if isinstance(content, list):
            content = "".join(json.dumps(line) + "\n" for line in content)
        elif not isinstance(content, (str, bytes)):
            content = json.dumps(content)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, lines, *options):
        """Imports corpus lines."""
        return self("import", self.write("corpus.jsonl", list(lines)), *options)
