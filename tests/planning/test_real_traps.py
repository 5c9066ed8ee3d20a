"""Traps in the real Wikidata graphs, and all their people."""

import re
from statistics import mean

import pytest

from kgverb import Verbalizer


@pytest.fixture(scope="module")
def wikidata(shared_data):
    return Verbalizer(graph=shared_data / "graphs" / "wikidata.nt.gz")


def texts(source, ids, length):
    entities = source.read(ids)
    return [result.text for result in Verbalizer(sample=True, length=length).say(ids, entities)]


@pytest.mark.parametrize(
    ("id", "said", "unsaid"),
    [
        ("Q2283", ["Satya Nadella since 2014", "(was|included) Bill Gates"], ["is owned by"]),
        ("Q53713", ["February 28, 1986", "Prime Minister of Sweden", "posthumously"], [r"Riksdag.*Riksdag"]),
        ("Q501", ["– August 1867"], [r"August \d+, 1867"]),
        ("Q595", ["2011"], [r"was nominated for [^.]*Best Actor"]),
        ("Q140", ["^The lion is a species", "Panthera leo"], ["1.65", "Löwe", "a taxon"]),
        ("Q23", ["President of the United States"], ["member of (an )?independent", r"\b0 children"]),
        ("Q182397", ["Prime Minister of Denmark"], ["one child", "the child"]),
    ],
)
def test_traps(wikidata, id, said, unsaid):
    (text,) = texts(wikidata, [id], "full")
    assert [pattern for pattern in said if not re.search(pattern, text)] == []
    assert [pattern for pattern in unsaid if re.search(pattern, text)] == []


def test_short_tells_the_oxfords_apart(wikidata):
    (ambiguous,) = wikidata.source.read(["Oxford"])
    regions = {}
    for entity in wikidata.read([iri for iri in ambiguous.matches if "/entity/" in iri]):
        located = [fact.value for fact in entity.facts if fact.predicate.iri.endswith("/P131")]
        if len(located) == 1 and located[0].label:
            regions[located[0].label] = entity.iri
    assert len(set(texts(wikidata, list(regions.values()), "short"))) == len(regions) >= 9


def test_every_person_is_described_by_the_network(wikidata, shared_data):
    rows = (shared_data / "graphs" / "wikidata-entities.tsv").read_text(encoding="utf-8").splitlines()
    people = list(wikidata.describe_many(row.split("\t")[0] for row in rows if "person" in row.split("\t")))
    assert len(people) == 383
    assert [person.text for person in people if re.search(r"\b[QP]\d+\b|[{}<>]|http", person.text)] == []
    assert mean(sentence.engine == "lpn" for person in people for sentence in person.sentences) > 0.9


def test_undated_people_are_neither_alive_nor_married(shared_data):
    truthy = Verbalizer(graph=shared_data / "graphs" / "wikidata-truthy.nt.gz", length="full")
    plato, borgnine = (truthy.describe(name).text for name in ("Plato", "Ernest Borgnine"))
    assert not re.search(r"Plato is an? ", plato)
    assert "is married to" not in borgnine
