"""kgverb batch against a local Oxigraph server, beside the same requests sent alone."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.speed.measuring import GRAPHS, Bench, Failed, Row, listed, rate
from kgverb.batch.streaming import READ_AT_ONCE
from tests import servers


def against_its_queries(bench: Bench) -> Iterator[Row]:
    ids = listed("wikidata-entities.tsv")
    batch = ("batch", bench.write(ids), "--endpoint")
    with servers.oxigraph(GRAPHS / "wikidata.nt.gz") as url:
        with servers.proxy(url) as recorder:
            bench.kgverb(*batch, recorder.url)
        alone, in_pairs = (_replay(recorder.requests, at_once) for at_once in (1, READ_AT_ONCE))
        run = bench.kgverb(*batch, url)
    work, count = "a list against an Oxigraph server", len(recorder.requests)
    measured = f"{rate(len(ids), run.seconds)}; its queries alone take {alone:.2f} s"
    yield Row(f"{work}: rate, to that of its queries", measured, alone / run.seconds, at_least=0.8)
    yield Row(
        f"{work}: to its queries sent {READ_AT_ONCE} at once",
        f"they take {in_pairs:.2f} s",
        in_pairs / run.seconds,
    )
    yield Row(f"{work}: requests an entity", f"{count} requests", count / len(ids), at_most=0.1)


def _replay(requests: list[servers.Request], at_once: int) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor(at_once) as threads:
        statuses = set(threads.map(lambda request: request.forward().status, requests))
    if statuses != {200}:
        raise Failed(f"the server answered with {statuses}")
    return time.perf_counter() - start
