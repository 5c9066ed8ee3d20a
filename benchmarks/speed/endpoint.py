"""kgverb batch against a local Oxigraph server, beside the same requests sent alone."""

import time
from collections.abc import Iterator

from benchmarks.speed.measuring import GRAPHS, Bench, Row, listed, rate
from tests import servers


def against_its_queries(bench: Bench) -> Iterator[Row]:
    ids = listed("wikidata-entities.tsv")
    batch = ("batch", bench.write(ids), "--endpoint")
    with servers.oxigraph(GRAPHS / "wikidata.nt.gz") as url:
        with servers.proxy(url) as recorder:
            bench.kgverb(*batch, recorder.url)
        start = time.perf_counter()
        for request in recorder.requests:
            request.forward()
        alone = time.perf_counter() - start
        run = bench.kgverb(*batch, url)
    work, count = "a list against an Oxigraph server", len(recorder.requests)
    measured = f"{rate(len(ids), run.seconds)}; its queries alone take {alone:.2f} s"
    yield Row(f"{work}: rate, to that of its queries", measured, alone / run.seconds, at_least=0.8)
    yield Row(f"{work}: requests an entity", f"{count} requests", count / len(ids), at_most=0.1)
