"""Runs kgverb's own commands on files of pairs, for the benchmarks of given triples."""

import gzip
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import orjson

from benchmarks.baseline import Baseline
from benchmarks.data import DATA
from kgverb.pairs import read_pairs

HEADER = (
    "| model | scored on | BLEU | chrF++ | METEOR | triples missing | baseline's BLEU | target |\n"
    "| --- | --- | --- | --- | --- | --- | --- | --- |"
)


def read_rows(name: str) -> list[dict[str, Any]]:
    with gzip.open(DATA / "bench" / f"{name}.jsonl.gz") as lines:
        return list(map(orjson.loads, lines))


def write_rows(path: Path, rows: Iterable[dict[str, Any]]) -> Path:
    path.write_bytes(b"".join(orjson.dumps(row) + b"\n" for row in rows))
    return path


def kgverb(*arguments: str | Path) -> str:
    command = [Path(sys.executable).with_name("kgverb"), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def evaluate(pairs: Path, *options: str | Path) -> dict[str, Any]:
    return orjson.loads(kgverb("evaluate", pairs, "--format", "json", *options))


def baseline_bleu(pairs: Path, training: Path | None = None) -> float:
    baseline = Baseline(read_pairs(training, needs_refs=True) if training else ())
    texts = pairs.with_suffix(".baseline.txt")
    texts.write_text("".join(f"{baseline.say(pair.triples)}\n" for pair in read_pairs(pairs)), "utf-8")
    return evaluate(pairs, "--hypotheses", texts)["BLEU"]["score"]


def print_row(model: str, data: str, scores: dict[str, Any], baseline: float, target: str) -> None:
    figures = [
        f"{scores[name]['score']:.1f}" if scores[name] else "" for name in ("BLEU", "chrF++", "METEOR")
    ]
    missing = f"{scores['slot_errors']['missing']} of {scores['triples']:,}"
    print("|", " | ".join([model, data, *figures, missing, f"{baseline:.1f}", target]), "|", flush=True)
