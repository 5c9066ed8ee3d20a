"""Runs and times whole processes, and makes the table's rows."""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

from benchmarks.data import DATA

GRAPHS = DATA / "graphs"
TRUTHY = GRAPHS / "wikidata-truthy.nt.gz"
WEBNLG = DATA / "bench" / "webnlg-dev.jsonl.gz"
KGVERB = Path(sys.executable).with_name("kgverb")

Item = TypeVar("Item")


class Failed(Exception):
    """What was to be timed did not do its work."""


class Run(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory
    output: Path

    def count_lines(self) -> int:
        with self.output.open("rb") as lines:
            return sum(1 for _ in lines)


class Row(NamedTuple):
    work: str
    measured: str
    ratio: float | None = None
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        ratio = target = met = ""
        if self.ratio is not None:
            ratio = f"{self.ratio:,.0f}" if self.ratio >= 100 else f"{self.ratio:.3g}"
            if self.at_most is not None:
                target, met = f"at most {self.at_most:g}", "yes" if self.ratio <= self.at_most else "no"
            if self.at_least is not None:
                target, met = f"at least {self.at_least:g}", "yes" if self.ratio >= self.at_least else "no"
        return f"| {self.work} | {self.measured} | {ratio} | {target} | {met} |"


@dataclass
class Bench:
    folder: Path
    peer_python: str

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def write(self, lines: list[str]) -> Path:
        path = self.new_folder() / "lines.txt"
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    def kgverb(self, *arguments: object, cache: Path | None = None) -> Run:
        """With no ``cache``, an empty one. Status 1 only says that some entity had nothing to say."""
        return self.run(KGVERB, *arguments, cache=cache, statuses=(0, 1))

    def run(self, *command: object, cache: Path | None = None, statuses: tuple[int, ...] = (0,)) -> Run:
        folder = self.new_folder()
        environment = {**os.environ, "KGVERB_CACHE": str(cache or folder / "cache")}
        with (folder / "out").open("wb") as out, (folder / "err").open("wb") as err:
            start = time.perf_counter()
            process = subprocess.Popen(list(map(str, command)), stdout=out, stderr=err, env=environment)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors = (folder / "err").read_text(encoding="utf-8")
        if process.returncode not in statuses or "Traceback" in errors or "internal_error" in errors:
            raise Failed(f"{' '.join(map(str, command))} failed:\n{errors[-2000:]}")
        return Run(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), folder / "out")

    @cached_property
    def torch_seconds(self) -> float:
        return median(self.run(sys.executable, "-c", "import torch").seconds for _ in range(3))


def listed(name: str) -> list[str]:
    """The ids in the first column of one of the data's lists."""
    lines = (GRAPHS / name).read_text(encoding="utf-8").splitlines()
    return [line.partition("\t")[0] for line in lines[name.endswith(".tsv") :]]


def unpacked(path: Path, most: int | None = None) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n") for line in islice(lines, most)]


def spread(items: list[Item], count: int) -> list[Item]:
    """``count`` items from all through the list."""
    return items[:: max(1, len(items) // count)][:count]


def rate(count: int, seconds: float) -> str:
    return f"{count:,} in {seconds:.2f} s, {count / seconds:,.{0 if count > 10 * seconds else 1}f} a second"
