"""The same triples give the same text from every kind of source."""

import gzip
import random
import re
from collections import defaultdict
from typing import NamedTuple

import pytest
import rdflib
import servers

from kgverb import Description, Verbalizer
from kgverb.sources.ids import FREEBASE, WIKIDATA

ENTITIES = 200
NAMES = (b"#label> ", b"type.object.name> ")
PROPERTY = re.compile(rb"prop/(?:direct/|qualifier/)?P")
REGIONS = (b"/P131> ", b"location.containedby> ")


class Extract(NamedTuple):
    path: object
    ids: list
    entities: list
    texts: list


def neighbourhood(path, iris):
    """The entities' triples and a few of each value's, since a whole graph takes rdflib half a minute."""
    lines = defaultdict(list)
    with gzip.open(path) as file:
        for line in file.read().splitlines(keepends=True):
            if b"wktLiteral" not in line:
                lines[line[: line.index(b" ")]].append(line)
    named = {node for node, some in lines.items() if any(name in b"".join(some) for name in NAMES)}
    kept, depths = set(), {f"<{iri}>".encode(): 0 for iri in iris}
    queue = list(depths)
    for node in queue:
        depth, seen = depths[node], set()
        for line in lines.get(node, ()):
            _, predicate, value = line.split(b" ", 3)[:3]
            is_compound = value in lines and value not in named
            is_extra = depth > 1 or predicate in seen or is_compound
            if depth and node in named and is_extra and not any(end in line for end in NAMES + REGIONS):
                continue
            seen.add(predicate)
            kept.add(line)
            for other in (value, PROPERTY.sub(b"entity/P", predicate)):
                if other not in depths and depth < 3:
                    depths[other] = depth + (other in named)
                    queue.append(other)
    return b"".join(sorted(kept))


def said(ids, **source):
    verbalizer = Verbalizer(**source)
    entities = verbalizer.read(ids)
    return entities, [
        str(result) for result in verbalizer.say(ids, entities) if isinstance(result, Description)
    ]


@pytest.fixture(scope="module", params=["wikidata", "freebase"])
def extract(request, shared_data, tmp_path_factory):
    graphs = shared_data / "graphs"
    if request.param == "wikidata":
        rows = (line.split("\t") for line in (graphs / "wikidata-entities.tsv").read_text().splitlines()[1:])
        base, ids = WIKIDATA, [id for id, kind in rows if kind != "other"]
    else:
        base, ids = FREEBASE, (graphs / "freebase-people.txt").read_text().split()
    ids = random.Random(0).sample(ids, ENTITIES)
    path = tmp_path_factory.mktemp("extract") / "graph.nt"
    path.write_bytes(neighbourhood(graphs / f"{request.param}.nt.gz", [base + id for id in ids]))
    entities, texts = said(ids, graph=path)
    assert len(texts) > 0.9 * ENTITIES and sum(len(entity.facts) for entity in entities) > 10 * ENTITIES
    return Extract(path, ids, entities, texts)


def assert_same(extract, **source):
    entities, texts = said(extract.ids, **source)
    for entity, expected in zip(entities, extract.entities, strict=True):
        assert set(entity.facts) == set(expected.facts)
        assert entity == expected
    assert texts == extract.texts


def test_oxigraph(extract):
    with servers.oxigraph(extract.path) as url, servers.proxy(url) as proxy:
        assert_same(extract, endpoint=proxy.url)
    assert len(proxy.requests) <= 0.1 * ENTITIES


def test_virtuoso_with_and_without_a_low_cap(extract, virtuoso):
    url = virtuoso.load(extract.path, f"urn:test:{extract.ids[0]}")
    assert_same(extract, endpoint=url)
    with virtuoso.capped(100), servers.proxy(url) as proxy:
        assert_same(extract, endpoint=proxy.url)
    assert len(proxy.requests) > 100


def test_rdflib(extract):
    assert_same(extract, graph=rdflib.Graph().parse(extract.path))


def test_the_whole_wikidata_graph_on_a_server(shared_data, describe):
    path = shared_data / "graphs" / "wikidata.nt.gz"
    ids = ["Q1225", "Q30"]  # the second mentions over a thousand others
    expected = describe(*ids, "--graph", path).stdout.splitlines(keepends=True)
    assert "Bruce Springsteen (born September 23, 1949) is an American" in expected[0]
    with servers.oxigraph(path) as url:
        for id, text in zip(ids, expected, strict=True):
            with servers.proxy(url) as proxy:
                assert describe(id, "--endpoint", proxy.url).stdout == text
            assert len(proxy.requests) <= 3
