"""A dialect must skip for itself whatever its queries leave out, and they must fetch all that it reads."""

from pathlib import Path

import pytest
import rdflib
import servers

from kgverb import Verbalizer
from kgverb.facts import Entity

FILES = sorted((Path(__file__).parent / "graphs").iterdir())


def read(incoming, **source):
    reader = Verbalizer(incoming=incoming, **source).source
    ids = reader.subjects()
    entities = reader.read(ids)
    assert len(ids) > 40 and all(isinstance(entity, Entity) for entity in entities)
    return dict(zip(ids, entities, strict=True))


@pytest.fixture(scope="module")
def graph():
    graph = rdflib.Graph()
    for path in FILES:
        graph.parse(path)
    return graph


@pytest.fixture(scope="module")
def file(graph, tmp_path_factory):
    path = tmp_path_factory.mktemp("dialects") / "all.nt"
    graph.serialize(path, format="nt", encoding="utf-8")
    return path


@pytest.mark.parametrize("incoming", [False, True])
def test_an_rdflib_graph_gives_what_the_files_do(graph, incoming):
    assert read(incoming, graph=graph) == read(incoming, graph=FILES)


def test_oxigraph_gives_what_the_files_do(file):
    with servers.oxigraph(file) as url:
        assert read(True, endpoint=url) == read(True, graph=FILES)


def test_virtuoso_gives_what_the_files_do(virtuoso, file):
    assert read(True, endpoint=virtuoso.load(file, "urn:test:dialects")) == read(True, graph=FILES)
