import subprocess
import sys

import pytest
from rdflib import Literal, Namespace, URIRef
from rdflib.plugins.sparql import prepareQuery

import kgverb
from kgverb.errors import InputError

EX = Namespace("http://example.org/")
NAME = URIRef("http://schema.org/name")
PREFIXES = "PREFIX : <http://example.org/> PREFIX kgverb: <urn:kgverb:> "


def texts(graph, pattern, **options):
    return [
        row.text
        for row in graph.query(f"{PREFIXES} SELECT ?text ?one {{ {pattern} BIND(1 AS ?one) }}", **options)
    ]


def test_it_gives_what_describe_does(graph):
    said = texts(graph, "?s a ?class BIND(kgverb:describe(?s) AS ?text)")
    assert set(said) == {
        Literal(kgverb.describe(s, graph=graph).text, lang="en") for s in (EX.ada, EX.korvex)
    }


def test_a_name_and_a_length(graph):
    assert texts(graph, "BIND(kgverb:describe('Korvëx', 'short') AS ?text)") == [
        Literal("corporation", lang="en")
    ]


@pytest.mark.parametrize("argument", [":nobody", ":c1", "?unbound", "BNODE()", "1/0", "''", ":ada, ?unbound"])
def test_what_cannot_be_described_is_unbound(graph, argument):
    assert texts(graph, f"BIND(kgverb:describe({argument}) AS ?text)") == [None]


@pytest.mark.parametrize(
    ("arguments", "cause"), [("", "not 0"), (":ada, 'full', 1", "not 3"), (":ada, 'x'", "'x'")]
)
def test_a_wrong_call_ends_the_query(graph, arguments, cause):
    with pytest.raises(InputError, match=cause):
        texts(graph, f"BIND(kgverb:describe({arguments}) AS ?text)")


def test_a_dataset_is_the_union_but_inside_graph(dataset):
    (whole,) = texts(dataset, "BIND(kgverb:describe(:ada) AS ?text)")
    assert "London" in whole and "Korvëx" in whole
    for name in (":work", "?g"):
        inside = texts(dataset, f"GRAPH {name} {{ ?s ?p ?o BIND(kgverb:describe(:ada) AS ?text) }}")
        assert len(inside) == 3 and all("Korvëx" in text and "London" not in text for text in inside)


def test_a_sparql_store_when_rdflib_runs_the_query(sparql_store, graph):
    pattern = "BIND(kgverb:describe(:ada) AS ?text)"
    assert texts(sparql_store, pattern, use_store_provided=False) == texts(graph, pattern) != [None]


def test_a_prepared_query_sees_a_changed_graph(graph):
    query = prepareQuery(PREFIXES + "SELECT (kgverb:describe(:ada) AS ?text) {}")
    for town in ("Leeds", "York"):
        graph.set((EX.c1, NAME, Literal(town)))
        assert town in next(iter(graph.query(query))).text


def test_an_update_can_store_the_texts(graph):
    graph.update(PREFIXES + "INSERT { ?s :blurb ?text } WHERE { ?s a ?c BIND(kgverb:describe(?s) AS ?text) }")
    assert "London" in graph.value(EX.ada, EX.blurb)


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_other_programs_load_nothing_but_the_hook():
    loaded = run("""import sys, rdflib
graph = rdflib.Graph().parse(data="<urn:a> <urn:b> 1 .")
assert len(graph.query("SELECT * { ?s ?p ?o }")) == 1 and graph.serialize()
print(*sorted(name for name in sys.modules if name.startswith(("kgverb", "torch", "numpy", "jinja2"))))""")
    assert set(loaded.split()) - {"kgverb.errors"} == {"kgverb", "kgverb.plugins", "kgverb.plugins.function"}


def test_the_hook_can_be_imported_before_rdflib():
    assert (
        run("import kgverb.plugins.function, rdflib.plugins.sparql as s; print(*s.CUSTOM_EVALS)")
        == "kgverb\n"
    )
