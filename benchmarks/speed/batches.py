"""kgverb batch on a file: against parsing it, on a longer list, and with two processes."""

import filecmp
import sys
from collections.abc import Iterator

from benchmarks.speed.measuring import TRUTHY, Bench, Row, listed, rate, spread

PARSE = "import gzip, sys, rdflib; rdflib.Graph().parse(gzip.open(sys.argv[1]), format='nt')"
LONG_RUN = 4  # times the graph's entities


def whole_file(bench: Bench) -> Iterator[Row]:
    parsing = bench.run(sys.executable, "-c", PARSE, TRUTHY).seconds
    cache = bench.new_folder()
    for when, target in (("empty cache", 5), ("repeated", 2.5)):
        output = bench.new_folder() / "all.jsonl"
        run = bench.kgverb("batch", "--all", "--graph", TRUTHY, "-o", output, cache=cache)
        count = run._replace(output=output).count_lines()
        measured = f"{rate(count, run.seconds)}; rdflib parses the file in {parsing:.2f} s"
        yield Row(
            f"`batch --all` on the truthy graph, {when}", measured, run.seconds / parsing, at_most=target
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
        raise SystemExit("--jobs 2 gave another result than --jobs 1")
    measured = f"{rate(len(ids), two.seconds)}; {one.seconds:.2f} s with one; the same bytes"
    yield Row("`--jobs 2` against `--jobs 1`", measured, one.seconds / two.seconds, at_least=1.6)
