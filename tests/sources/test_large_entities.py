import pytest
import servers
from wikibase_turtle import labels, statement, write_graph, year

from kgverb import Verbalizer
from kgverb.settings import Settings
from kgverb.sources import querying
from kgverb.sources.protocols import MAX_VALUES
from kgverb.sources.reader import Reader

STATEMENTS = 100_000


def test_an_entity_of_100_000_statements_is_read_in_part_and_says_so(tmp_path):
    path = write_graph(
        tmp_path / "graph.ttl",
        labels(Q1="Ren Talby", **{f"Q{n}": f"Work {n}" for n in range(10, STATEMENTS, 50)}),
        *(f"wd:Q1 p:P800 wds:s{n} . wds:s{n} ps:P800 wd:Q{n} .\n" for n in range(10, 10 + STATEMENTS)),
        statement("Q1", "P31", "wd:Q5"),
        statement("Q1", "P570", year(2020)),
    )
    verbalizer = Verbalizer(graph=path, length="full")
    (entity,) = verbalizer.read(["Q1"])
    assert len(entity.facts) == MAX_VALUES + 2
    text = verbalizer.describe("Q1").text
    assert "2020" in text and "includ" in text
    with servers.oxigraph(path) as url, servers.proxy(url) as proxy:
        assert Reader(Settings(endpoint=proxy.url)).read(["Q1"]) == [entity]
    assert len(proxy.requests) < 10


@pytest.mark.parametrize("server", ["oxigraph", "virtuoso"])
def test_every_source_keeps_the_same_values(request, tmp_path, monkeypatch, server):
    monkeypatch.setattr(querying, "MAX_ROWS", MAX_VALUES + 100)
    values = ", ".join(f'wd:Q{n}, "text {n}"' for n in range(2, MAX_VALUES))
    path = write_graph(tmp_path / "graph.ttl", labels(Q1="Ren"), f"wd:Q1 wdt:P800 {values} ; wdt:P19 wd:Q2 .")
    expected = Reader(Settings(graph=path)).read(["Q1"])
    assert len(expected[0].facts) == MAX_VALUES + 1 and expected[0].truncated
    if server == "virtuoso":
        url = request.getfixturevalue("virtuoso").load(path, "urn:test:crowded")
        assert Reader(Settings(endpoint=url)).read(["Q1"]) == expected
    else:
        with servers.oxigraph(path) as url:
            assert Reader(Settings(endpoint=url)).read(["Q1"]) == expected


def test_an_entity_past_the_limit_fails_alone(sample_endpoint, monkeypatch):
    monkeypatch.setattr(querying, "MAX_ROWS", 30)
    monkeypatch.setattr(querying, "MAX_NODE_ROWS", 30)
    large, small = Reader(Settings(endpoint=sample_endpoint)).read(["Q1225", "Q995231"])
    assert "more than 30 triples" in str(large) and small.label == "Long Branch"
