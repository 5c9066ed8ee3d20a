"""The commands: how soon they answer, and their speed for each dialect and engine."""

from collections.abc import Iterator
from statistics import median

import orjson

from benchmarks.speed.measuring import GRAPHS, Bench, Row, listed, rate, spread
from kgverb.settings import CHOICES

LARGE = 1000

# Each dialect's graph, and the list of its entities if it has one.
DIALECTS = {
    "Wikibase": ("wikidata.nt.gz", "wikidata-entities.tsv"),
    "Freebase": ("freebase.nt.gz", "freebase-people.txt"),
    "DBpedia": ("dbpedia.nt.gz", "dbpedia-entities.txt"),
    "plain RDF": ("nobel.ttl.gz", None),
}


def start_up(bench: Bench) -> Iterator[Row]:
    def row(work: str, seconds: float, target: float) -> Row:
        measured = f"{seconds:.2f} s; `import torch` takes {bench.torch_seconds:.2f} s"
        return Row(work, measured, seconds / bench.torch_seconds, at_most=target)

    yield row("`--help`", median(bench.kgverb("--help").seconds for _ in range(5)), 0.2)
    for engine in CHOICES["engine"]:
        describe = ("describe", "Q1225", "--sample", "--engine", engine)
        work = f"`describe Q1225 --sample`, {engine}"
        caches = [bench.new_folder() for _ in range(3)]
        for when, target in (("empty cache", 2), ("repeated", 0.4)):
            seconds = median(bench.kgverb(*describe, cache=cache).seconds for cache in caches)
            yield row(f"{work}, {when}", seconds, target)


def dialects_and_engines(bench: Bench) -> Iterator[Row]:
    for dialect, (graph, entities) in DIALECTS.items():
        source = ("--graph", GRAPHS / graph)
        which = bench.write(spread(listed(entities), LARGE)) if entities else "--all"
        for engine in CHOICES["engine"]:
            cache = bench.new_folder()
            cold, warm = (
                bench.kgverb("batch", which, *source, "--engine", engine, cache=cache) for _ in range(2)
            )
            measured = f"{rate(cold.count_lines(), cold.seconds)}; repeated, {warm.seconds:.2f} s"
            yield Row(
                f"`batch`, {dialect}, {engine}, to `import torch`",
                measured,
                cold.seconds / bench.torch_seconds,
            )
        with warm.output.open("rb") as lines:
            first = next(row["id"] for row in map(orjson.loads, lines) if "id" in row)
        one = bench.kgverb("describe", first, *source, "--engine", engine, cache=cache).seconds
        yield Row(
            f"`describe`, {dialect}, repeated, to `import torch`", f"{one:.2f} s", one / bench.torch_seconds
        )
