"""The commands: how soon they answer, and their speed for each dialect and engine."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import orjson

from benchmarks.data import DATA
from benchmarks.speed.measuring import GRAPHS, WEBNLG, Bench, Row, listed, rate, spread, unpacked
from kgverb.settings import CHOICES

LARGE = 1000
PAIRS = (30, 300)
LEADS = (100, 3000)

# Each dialect's graph, and the list of its entities if it has one.
DIALECTS = {
    "Wikibase": ("wikidata.nt.gz", "wikidata-entities.tsv"),
    "Freebase": ("freebase.nt.gz", "freebase-people.txt"),
    "DBpedia": ("dbpedia.nt.gz", "dbpedia-entities.txt"),
    "plain RDF": ("nobel.ttl.gz", None),
}


def start_up(bench: Bench) -> Iterator[Row]:
    yield Row("`import torch`", f"{bench.torch_seconds:.2f} s")
    yield _to_torch(bench, "`--help`", median(bench.kgverb("--help").seconds for _ in range(5)), 0.2)
    for engine in CHOICES["engine"]:
        describe = ("describe", "Q1225", "--sample", "--engine", engine)
        caches = [bench.new_folder() for _ in range(3)]
        for when, target in (("empty cache", 2), ("repeated", 0.4)):
            seconds = median(bench.kgverb(*describe, cache=cache).seconds for cache in caches)
            yield _to_torch(bench, f"`describe Q1225 --sample`, {engine}, {when}", seconds, target)
        for work, command in (
            ("`batch --all --sample`", ("batch", "--all", "--sample")),
            ("`verbalize`, one input", ("verbalize", bench.write(unpacked(WEBNLG)[-1:]))),
        ):
            yield _twice(bench, f"{work}, {engine}", *command, "--engine", engine)[0]


def dialects_and_engines(bench: Bench) -> Iterator[Row]:
    for dialect, (graph, entities) in DIALECTS.items():
        source = ("--graph", GRAPHS / graph)
        which = bench.write(spread(listed(entities), LARGE)) if entities else "--all"
        for engine in CHOICES["engine"]:
            cache = bench.new_folder()
            options = (*source, "--engine", engine)
            row, output = _twice(
                bench, f"`batch`, {dialect}, {engine}", "batch", which, *options, cache=cache
            )
            yield row
        with output.open("rb") as lines:
            first = next(row["id"] for row in map(orjson.loads, lines) if "id" in row)
        seconds = bench.kgverb("describe", first, *options, cache=cache).seconds
        yield _to_torch(bench, f"`describe`, one entity of that {dialect} file, repeated", seconds)


def training(bench: Bench) -> Iterator[Row]:
    def row(work: str, *command: object) -> Row:
        return _to_torch(bench, work, bench.kgverb(*command).seconds)

    for count in PAIRS:
        pairs = bench.write(spread(unpacked(WEBNLG.with_name("webnlg-train.jsonl.gz")), count))
        # On few pairs the network takes no less time.
        for engine in CHOICES["engine"] if count == max(PAIRS) else ["grammar"]:
            options = ("--pairs", pairs, "--engine", engine, "-o", bench.new_folder() / "model")
            yield row(f"`train`, {count:,} pairs, {engine}", "train", *options)
        yield row(f"`evaluate`, {count:,} pairs", "evaluate", pairs)
        if count == min(PAIRS):  # beyond that it is the grammar's training again
            yield row(f"`tree`, {count:,} pairs", "tree", pairs)
    for count in LEADS:
        leads = bench.write(unpacked(DATA / "text" / "leads-with-facts.jsonl.gz", count))
        yield row(f"`corpus`, {count:,} leads", "corpus", leads, "-o", bench.new_folder() / "corpus.jsonl")
    yield row("`export`", "export", "-o", bench.new_folder() / "decoder.pt")


def _to_torch(bench: Bench, work: str, seconds: float, target: float | None = None) -> Row:
    return Row(f"{work}, to `import torch`", f"{seconds:.2f} s", seconds / bench.torch_seconds, target)


def _twice(bench: Bench, work: str, *command: object, cache: Path | None = None) -> tuple[Row, Path]:
    """The row of a command that prints a line for each input, and its output."""
    cache = cache or bench.new_folder()
    cold, warm = (bench.kgverb(*command, cache=cache) for _ in range(2))
    measured = f"{rate(cold.count_lines(), cold.seconds)}; repeated, {warm.seconds:.2f} s"
    return _to_torch(bench, work, cold.seconds)._replace(measured=measured), warm.output
