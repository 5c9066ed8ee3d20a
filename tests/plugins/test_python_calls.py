from rdflib import Literal, Namespace, URIRef

import kgverb

EX = Namespace("http://example.org/")


def test_a_graph_a_dataset_and_a_sparql_store_give_one_text(graph, dataset, sparql_store):
    first, *others = (
        kgverb.describe(EX.ada, graph=g, engine="grammar") for g in (graph, dataset, sparql_store)
    )
    assert "London" in first.text and "Korvëx" in first.text and others == [first, first]


def test_a_kept_verbalizer_sees_a_changed_graph(graph):
    verbalizer = kgverb.Verbalizer(graph=graph, engine="grammar")
    for town, call in (
        ("Leeds", lambda: verbalizer.describe(EX.ada)),
        ("York", lambda: verbalizer.describe(EX.ada)),
        ("Bath", lambda: next(verbalizer.describe_many([EX.ada]))),
    ):
        graph.set((EX.c1, URIRef("http://schema.org/name"), Literal(town)))
        assert town in call().text
