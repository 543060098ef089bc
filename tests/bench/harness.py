"""Runs tests/bench/bench_*.py, each of which has `def run(bench)`, and prints what they measure.

Every figure is for a whole process. The corpus is the real one where $SHARED has it, else the
invented sample. Targets are shown beside the figures and never fail the run.
"""

import gzip
import importlib
import itertools
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from support import BINARY, SAMPLE


@dataclass
class Timing:
    seconds: float  # the median of the runs
    cpu_seconds: float
    megabytes: float  # the largest resident size of any run


def read_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def made_distinct(value, copy):
    """Marks all prose with the number of its copy, so that text repeats only within a copy."""
    if isinstance(value, list):
        return [made_distinct(item, copy) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: f"{item} (rev {copy})"
        if key in ("description", "title") and isinstance(item, str) and item
        else made_distinct(item, copy)
        for key, item in value.items()
    }


def grown_lines(files, definitions):
    """Copies of the corpus as one source, cut at exactly so many definitions."""
    lines = [line for path in files for line in read_lines(path)]
    for copy in itertools.count():
        for line in lines:
            tools = [] if line.get("error") else (line.get("tools") or [])[:definitions]
            if copy:
                tools = [
                    {**made_distinct(tool, copy), "name": f"{tool.get('name')}_v{copy}"}
                    for tool in tools
                ]
            name = f"{line['source']}/{line['qualified_name']}/{copy}"
            yield {**line, "source": "grown", "qualified_name": name, "tools": tools}
            definitions -= len(tools)
            if definitions == 0:
                return


class Bench:
    def __init__(self, folder):
        self.folder = Path(folder).resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.shared = Path(os.environ.get("SHARED", ""))
        real = sorted((self.shared / "corpus").glob("*.jsonl.gz"))
        self.real = bool(real)
        self.files = real or SAMPLE
        self.sizes = [int(size) for size in (os.environ.get("SIZES") or "36000 360000").split()]
        self._stores = {}

    def grown(self, definitions):
        """A corpus file of that size. It is written once, by another process to keep ours small."""
        path = self.folder / f"{'real' if self.real else 'sample'}-{definitions}.jsonl"
        if not path.exists():
            if os.fork() == 0:
                with open(path.with_suffix(".part"), "w", encoding="utf-8") as out:
                    for line in grown_lines(self.files, definitions):
                        out.write(json.dumps(line) + "\n")
                path.with_suffix(".part").rename(path)
                os._exit(0)
            os.wait()
        return path

    def fresh_store(self, name):
        """The path of a store that does not exist yet."""
        for stale in self.folder.glob(f"{name}.db*"):
            stale.unlink()
        return self.folder / f"{name}.db"

    def store(self, definitions=None):
        """A store with the corpus as it is, or grown to one snapshot of that size."""
        if definitions not in self._stores:
            path = self.fresh_store(f"store-{definitions or 'corpus'}")
            files = [self.grown(definitions)] if definitions else self.files
            self.run_once(["import", "--db", path, *files])
            self._stores[definitions] = path
        return self._stores[definitions]

    def mcpsurface_pace(self, path):
        """The definitions a second at which it scans a corpus file, start-up included."""
        python = Path(os.environ["TOOLCENSUS_PEERS"]) / "mcpsurface" / "bin" / "python"
        start = time.perf_counter()
        script = Path(__file__).with_name("run_mcpsurface.py")
        pace = int(subprocess.check_output([python, script, path])) / (time.perf_counter() - start)
        self.report(f"mcpsurface, {path.name}", f"{pace:7,.0f} definitions a second")
        return pace

    def run_once(self, args):
        start = time.perf_counter()
        with open(self.folder / "stderr.txt", "w+", encoding="utf-8") as errors:
            process = subprocess.Popen(
                [BINARY, *map(str, args)], stdout=subprocess.DEVNULL, stderr=errors
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in (0, 2):
                errors.seek(0)
                sys.exit(f"{args} exited with {process.returncode}: {errors.read()}")
        return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def measure(self, label, *args, runs=5, target="", before=None):
        """Times a command and prints a row. `before` is called ahead of each run."""
        timings = []
        for _ in range(runs):
            if before:
                before()
            timings.append(self.run_once(args))
        timing = Timing(
            statistics.median(t.seconds for t in timings),
            statistics.median(t.cpu_seconds for t in timings),
            max(t.megabytes for t in timings),
        )
        figures = (
            f"{timing.seconds:7.3f} s {timing.cpu_seconds:7.3f} s CPU {timing.megabytes:4.0f} MB"
        )
        self.report(label, figures, target)
        return timing

    def report(self, label, figures, target=""):
        print(f"  {label:<52}{figures:<34}{target and f'target: {target}'}".rstrip(), flush=True)


def main(folder, *chosen):
    bench = Bench(folder)
    names = chosen or sorted(p.stem[6:] for p in Path(__file__).parent.glob("bench_*.py"))
    kind = "the real corpus" if bench.real else "the INVENTED sample, so targets do not apply"
    print(f"{len(os.sched_getaffinity(0))} cores; {kind}")
    for name in names:
        print(name)
        importlib.import_module(f"bench_{name}").run(bench)


if __name__ == "__main__":
    main(*sys.argv[1:])
