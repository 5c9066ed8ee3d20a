from itertools import count

import pytest

from kgverb import Verbalizer

PREFIXES = {
    "": "http://example.org/",
    "dbo": "http://dbpedia.org/ontology/",
    "dbp": "http://dbpedia.org/property/",
    "dbr": "http://dbpedia.org/resource/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dct": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "ns": "http://rdf.freebase.com/ns/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}


@pytest.fixture
def turtle(tmp_path):
    """Saves Turtle, or TriG, which may use the usual prefixes."""
    numbers = count()

    def save(text):
        path = tmp_path / f"graph{next(numbers)}.trig"
        prefixes = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items())
        path.write_text(prefixes + text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def describe():
    """Describes a prefixed name. What is read does not depend on the engine, so the lighter says it."""

    def describe(graph, name, length="full", **settings):
        prefix, _, rest = name.partition(":")
        iri = PREFIXES[prefix] + rest if prefix in PREFIXES else name
        return Verbalizer(graph=graph, length=length, engine="grammar", **settings).describe(iri)

    return describe
