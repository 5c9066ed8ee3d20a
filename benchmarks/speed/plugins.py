"""The Python calls, the serializer and the SPARQL function, on one rdflib graph and with a warm cache."""

import gzip
import os
import time
from collections.abc import Callable, Iterator
from unittest import mock

from benchmarks.speed.measuring import TRUTHY, Bench, Row, listed, rate, spread

COUNT = 1000
FEW = 100
WIKIDATA = "http://www.wikidata.org/entity/"


def against_describe_many(bench: Bench) -> Iterator[Row]:
    import rdflib

    import kgverb

    with gzip.open(TRUTHY) as file:
        graph = rdflib.Graph().parse(file, format="nt")
    ids = spread(listed("wikidata-truthy-entities.txt"), COUNT)
    subjects = [rdflib.URIRef(WIKIDATA + id) for id in ids]
    # Marked in the graph, since rdflib takes longer to parse a long VALUES than to run it.
    wanted = rdflib.URIRef("urn:benchmark:wanted")
    graph.addN((wanted, wanted, subject, graph) for subject in subjects)
    query = f"SELECT ?text {{ <{wanted}> <{wanted}> ?s BIND(<urn:kgverb:describe>(?s) AS ?text) }}"

    with mock.patch.dict(os.environ, KGVERB_CACHE=str(bench.new_folder())):
        many, seconds = _warm(lambda: len(list(kgverb.Verbalizer(graph=graph).describe_many(subjects))))
        yield Row("`describe_many` on an rdflib graph", rate(many, seconds))
        for work, call, target in (
            ("the serializer", lambda: graph.serialize(format="kgverb", subjects=subjects).count("\n"), 2),
            ("the SPARQL function", lambda: sum(row[0] is not None for row in graph.query(query)), 2),
            (
                "`kgverb.describe`",
                lambda: len([kgverb.describe(s, graph=graph) for s in subjects[:FEW]]),
                None,
            ),
        ):
            count, taken = _warm(call)
            ratio = (taken / count) / (seconds / many)
            yield Row(
                f"{work}, to `describe_many`, for each entity", rate(count, taken), ratio, at_most=target
            )


def _warm(call: Callable[[], int]) -> tuple[int, float]:
    """How many texts ``call`` gives, and its seconds the second time."""
    call()
    start = time.perf_counter()
    return call(), time.perf_counter() - start
