import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from rdflib import Literal, Namespace

from kgverb.errors import InputError

EX = Namespace("http://example.org/")
NAME = rdflib.URIRef("http://schema.org/name")


def lines(graph, **options):
    return graph.serialize(format="kgverb", engine="grammar", **options).splitlines()


def test_every_subject_with_something_to_say_has_a_line_in_the_order_of_iris(graph):
    ada, korvex = lines(graph)
    assert "Ada Lovelace" in ada and "London" in ada and "Korvëx" in ada
    assert korvex.startswith("Korvëx")


def test_a_dataset_is_the_union_of_its_graphs(dataset, graph):
    assert lines(dataset) == lines(graph)
    assert lines(dataset, named_graph=EX.work) == lines(dataset.graph(EX.work)) != lines(graph)


def test_a_sparql_store_gives_the_same(sparql_store, graph):
    assert lines(sparql_store) == lines(graph)


def test_subjects_keep_their_order_and_their_lines(graph, caplog):
    korvex, nobody, ada = lines(graph, subjects=iter([EX.korvex, EX.nobody, "Ada Lovelace"]))
    assert (korvex[:6], nobody, "Ada Lovelace" in ada) == ("Korvëx", "", True)
    assert "example.org/nobody was not found" in caplog.text
    assert lines(graph, subjects=EX.ada) == [ada]
    assert lines(graph, subjects=[]) == []


def test_style_options_are_keywords(graph):
    assert lines(graph, subjects=EX.korvex, length="short") == ["corporation"]
    assert "London" not in lines(graph, exclude=["birthPlace"])[0]
    assert "Korvëx" not in lines(graph, only="birthPlace")[0]
    assert "Ada Lovelace" in lines(graph, subjects=EX.korvex, incoming=True)[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"lenght": "short"}, "lenght"), ({"length": "long"}, "long"), ({"sample": 1}, "sample")],
)
def test_a_wrong_option_is_named(graph, options, cause):
    with pytest.raises(InputError, match=cause):
        lines(graph, **options)


def test_a_changed_graph_gives_new_text(graph):
    assert "London" in lines(graph)[0]
    graph.set((EX.c1, NAME, Literal("Leeds")))
    assert "Leeds" in lines(graph)[0]


def test_destination_and_encoding(graph, tmp_path):
    graph.serialize(tmp_path / "out.txt", format="kgverb", engine="grammar", encoding="utf-16")
    assert (tmp_path / "out.txt").read_text(encoding="utf-16").splitlines() == lines(graph)


def test_an_empty_graph_gives_no_text():
    assert lines(rdflib.Graph()) == []


@pytest.mark.filterwarnings("error:::kgverb")
@pytest.mark.parametrize(("year", "said"), [("-0250", "250 BCE"), ("1620", "1620")])
def test_years_that_python_cannot_hold(caplog, year, said):
    graph = rdflib.Graph().add((EX.Varna, rdflib.SDO.foundingDate, Literal(year, datatype=rdflib.XSD.gYear)))
    caplog.clear()
    assert said in lines(graph)[0] and not caplog.records


def test_brackets_in_a_dbpedia_id():
    talby = rdflib.URIRef("http://dbpedia.org/resource/Ren_Talby_(politician)")
    graph = rdflib.Graph().add(
        (talby, rdflib.RDF.type, rdflib.URIRef("http://dbpedia.org/ontology/Politician"))
    )
    (line,) = lines(graph)
    assert line.startswith("Ren Talby ") and "a politician" in line and "(" not in line


def test_rdfpipe(graph, tmp_path):
    graph.serialize(tmp_path / "ada.ttl")
    command = [Path(sys.executable).with_name("rdfpipe"), "-o", "kgverb:engine=grammar", tmp_path / "ada.ttl"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert result.stdout.splitlines() == lines(graph)
