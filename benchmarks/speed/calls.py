"""The Python calls, the serializer and the SPARQL function, on rdflib graphs and with a warm cache."""

import gc
import gzip
import logging
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import rdflib
from rdflib.plugins.sparql import prepareQuery

import kgverb
from benchmarks.speed.measuring import GRAPHS, TRUTHY, Bench, Failed, Row, rate, spread
from kgverb.formats import FORMATS, render

COUNT = 1000
FEW = 20  # that are described one at a time
DIALECTS = {
    "Wikibase": TRUTHY.name,
    "Freebase": "freebase.nt.gz",
    "DBpedia": "dbpedia.nt.gz",
    "plain RDF": "nobel.ttl.gz",
}
STYLES: list[dict[str, Any]] = [
    {"length": "short"},
    {"length": "sentence"},
    {"length": "full"},
    {"incoming": True},
    {"only": ["P106", "P31"]},
    {"locale": "en-GB"},
    {"candidates": 5},
]

Subjects = list[rdflib.URIRef]


def styles(bench: Bench) -> Iterator[Row]:
    graph, subjects = _load(TRUTHY.name)
    plain = _warm(lambda: _describe_many(graph, subjects))
    for style in STYLES:
        seconds = _warm(lambda style=style: _describe_many(graph, subjects, **style))
        ((name, value),) = style.items()
        yield Row(f"`{name}={value!r}`, to the default style", rate(len(subjects), seconds), seconds / plain)
    descriptions = _describe_many(graph, subjects)
    for format in FORMATS[1:]:
        seconds = _seconds(lambda format=format: [render(each, format) for each in descriptions])
        yield Row(f"writing {format}, to describing", rate(len(descriptions), seconds), seconds / plain)


def against_describe_many(bench: Bench) -> Iterator[Row]:
    for dialect, name in DIALECTS.items():
        yield from _interfaces(dialect, *_load(name))


def _interfaces(dialect: str, graph: rdflib.Graph, subjects: Subjects) -> Iterator[Row]:
    def serialize(some: Subjects, engine: str = "lpn") -> str:
        return graph.serialize(format="kgverb", subjects=some, engine=engine)

    # Parsed beforehand: rdflib takes half as long to parse a VALUES as kgverb takes to describe it.
    select = "SELECT ?text {{ {} BIND(<urn:kgverb:describe>(?s) AS ?text) }}"
    of_one = prepareQuery(select.format(""))
    of_all = prepareQuery(select.format(f"VALUES ?s {{ {' '.join(each.n3() for each in subjects)} }}"))

    # The function has no choice of engine.
    for work, engine, call in (
        ("the serializer", "grammar", lambda: serialize(subjects, "grammar").splitlines()),
        ("the serializer", "lpn", lambda: serialize(subjects).splitlines()),
        ("the SPARQL function", "lpn", lambda: [str(row.text) for row in graph.query(of_all)]),
    ):
        expected = [each.text for each in _describe_many(graph, subjects, engine=engine)]
        many = _seconds(lambda engine=engine: _describe_many(graph, subjects, engine=engine))
        texts: list[str] = []
        seconds = _seconds(lambda call=call, texts=texts: texts.extend(call()))
        if list(filter(None, texts)) != expected:
            raise Failed(f"{work} gave other texts than describe_many on {dialect}")
        measured = f"{rate(len(subjects), seconds)}; `describe_many` takes {many:.2f} s"
        yield Row(f"{work}, {dialect}, {engine}, to `describe_many`", measured, seconds / many, at_most=2)

    few = [rdflib.URIRef(each.id) for each in _describe_many(graph, spread(subjects, FEW))]
    alone, serialized, queried = (
        _seconds(lambda call=call: [call(subject) for subject in few]) / len(few)
        for call in (
            lambda subject: kgverb.describe(subject, graph=graph),
            lambda subject: serialize([subject]),
            lambda subject: list(graph.query(of_one, initBindings={"s": subject})),
        )
    )
    measured = (
        f"`describe` {1e3 * alone:.1f}, serializer {1e3 * serialized:.1f}, function {1e3 * queried:.1f} ms"
    )
    ratio = max(alone, serialized, queried) / (many / len(subjects))
    yield Row(f"one entity a call, {dialect}: the slowest, to an entity of `describe_many`", measured, ratio)


@lru_cache(1)
def _load(name: str) -> tuple[rdflib.Graph, Subjects]:
    for logger in ("rdflib.term", "kgverb"):  # dates that Python cannot hold, entities with nothing to say
        logging.getLogger(logger).setLevel(logging.ERROR)
    gc.disable()  # it would double the wait, which is not what is timed
    with gzip.open(GRAPHS / name) as file:
        graph = rdflib.Graph().parse(file, format=name.split(".")[1], publicID="http://example.org/")
    gc.enable()
    return graph, list(map(rdflib.URIRef, spread(kgverb.Verbalizer(graph=graph).source.subjects(), COUNT)))


def _describe_many(graph: rdflib.Graph, subjects: Subjects, **style: Any) -> list[kgverb.Description]:
    results = kgverb.Verbalizer(graph=graph, **style).describe_many(subjects)
    return [result for result in results if isinstance(result, kgverb.Description)]


def _warm(call: Callable[[], object]) -> float:
    call()
    return _seconds(call)


def _seconds(call: Callable[[], object]) -> float:
    gc.freeze()  # or a pass over the graph's objects would fall to whichever call is unlucky
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
