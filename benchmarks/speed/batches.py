"""kgverb batch on a file: against parsing it, on a longer list, with two processes, and in each form."""

import filecmp
import sys
from collections.abc import Iterator

import orjson

from benchmarks.speed.measuring import TRUTHY, Bench, Failed, Row, listed, rate, spread

PARSE = "import gzip, sys, rdflib; rdflib.Graph().parse(gzip.open(sys.argv[1]), format='nt')"
LONG_RUN = 4  # times the graph's entities
LISTED = 2000


def whole_file(bench: Bench) -> Iterator[Row]:
    parsing = bench.run(sys.executable, "-c", PARSE, TRUTHY).seconds
    cache = bench.new_folder()
    for when, target in (("empty cache", 5), ("repeated", 2.5)):
        output = bench.new_folder() / "all.jsonl"
        run = bench.kgverb("batch", "--all", "--graph", TRUTHY, "-o", output, cache=cache)
        count = run._replace(output=output).count_lines()
        measured = f"{rate(count, run.seconds)}; rdflib parses the file in {parsing:.2f} s"
        yield Row(
            f"`batch --all` on the truthy graph, {when}, to rdflib's parse",
            measured,
            run.seconds / parsing,
            at_most=target,
        )


def longer_list(bench: Bench) -> Iterator[Row]:
    ids = listed("wikidata-truthy-entities.txt")
    tenth = len(ids) // 10
    short, long = (
        bench.kgverb("batch", bench.write(part), "--graph", TRUTHY, "-o", bench.new_folder() / "out.jsonl")
        for part in (spread(ids, tenth), ids[: 10 * tenth])
    )
    work = f"a list of {10 * tenth:,} against one of {tenth:,}"
    yield Row(
        f"{work}: time", f"{long.seconds:.2f} s; {short.seconds:.2f} s", long.seconds / short.seconds, 11
    )
    memory = f"{long.megabytes:.0f} MB; {short.megabytes:.0f} MB"
    yield Row(f"{work}: peak memory", memory, long.megabytes / short.megabytes, 1.2)


def two_jobs(bench: Bench) -> Iterator[Row]:
    ids = listed("wikidata-truthy-entities.txt") * LONG_RUN
    path = bench.write(ids)
    one, two = (bench.kgverb("batch", path, "--graph", TRUTHY, "--jobs", jobs) for jobs in (1, 2))
    if not filecmp.cmp(one.output, two.output, shallow=False):
        raise Failed("--jobs 2 gave another result than --jobs 1")
    measured = f"{rate(len(ids), two.seconds)}; {one.seconds:.2f} s with one; the same bytes"
    yield Row("`--jobs 2`: rate, to that of `--jobs 1`", measured, one.seconds / two.seconds, at_least=1.6)


def inputs_and_outputs(bench: Bench) -> Iterator[Row]:
    ids = spread(listed("wikidata-truthy-entities.txt"), LISTED)
    batch, cache, folder = ("batch", "--graph", TRUTHY), bench.new_folder(), bench.new_folder()
    path = bench.write(ids)
    _, plain = (bench.kgverb(*batch, path, cache=cache) for _ in range(2))
    names = [orjson.loads(line)["label"] for line in plain.output.read_bytes().splitlines()]
    query = f"SELECT ?s {{ VALUES ?s {{ {' '.join(f'wd:{id}' for id in ids)} }} }}"
    for work, arguments in (
        ("from a table to CSV", (bench.write([f"{id},note" for id in ids]), "-o", folder / "out.csv")),
        ("to Turtle", (path, "-o", folder / "out.ttl")),
        ("from a query", ("--query", query)),
        ("from names", (bench.write(names),)),
    ):
        seconds = bench.kgverb(*batch, *arguments, cache=cache).seconds
        work = f"`batch` {work}, warm cache, to ids and JSON Lines"
        yield Row(work, rate(len(ids), seconds), seconds / plain.seconds)
