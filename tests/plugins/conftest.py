import pytest
import rdflib
import servers
from rdflib.plugins.stores.sparqlstore import SPARQLStore

TRIG = """
@prefix : <http://example.org/> .
@prefix schema: <http://schema.org/> .

:ada a schema:Person ; schema:name "Ada Lovelace" ; schema:birthPlace :c1 .
:c1 schema:name "London" .
:work { :ada schema:worksFor :korvex . :korvex a schema:Corporation ; schema:name "Korvëx" }
"""


@pytest.fixture
def dataset():
    dataset = rdflib.Dataset()
    dataset.parse(data=TRIG, format="trig")
    return dataset


@pytest.fixture
def graph(dataset):
    graph = rdflib.Graph()
    graph.addN((*quad[:3], graph) for quad in dataset.quads())
    return graph


@pytest.fixture
def sparql_store(graph, tmp_path):
    """The same triples, on a server."""
    path = tmp_path / "graph.nt"
    graph.serialize(path, format="nt", encoding="utf-8")
    with servers.oxigraph(path) as url:
        yield rdflib.Graph(SPARQLStore(url), identifier=rdflib.graph.DATASET_DEFAULT_GRAPH_ID)
