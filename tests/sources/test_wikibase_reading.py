"""What Wikibase's triples mean. Each case is read from each kind of source."""

import datetime
import random
from decimal import Decimal
from uuid import uuid4

import pytest
import rdflib
from wikibase_turtle import (
    JULIAN,
    NO_VALUE,
    UNKNOWN,
    WD,
    amount,
    definition,
    labels,
    statement,
    time,
    write_graph,
    year,
)

import kgverb
from kgverb.errors import AmbiguousName, NotFound
from kgverb.facts import Absent, Precision, Rank, Text
from kgverb.settings import Settings
from kgverb.sources import opening
from kgverb.sources.reader import Reader
from kgverb.sources.wikibase.times import read_time

REN = labels(Q1="Ren Talby")


@pytest.fixture(params=["file", "store on disk", "rdflib", "virtuoso"])
def source(request, tmp_path, monkeypatch):
    """Gives the settings that read a graph."""

    def settings(*parts, **options):
        path = write_graph(tmp_path / "graph.ttl", *parts, **options)
        if request.param == "virtuoso":
            return {"endpoint": request.getfixturevalue("virtuoso").load(path, uuid4().urn)}
        if request.param == "store on disk":
            monkeypatch.setattr(opening, "MAX_BYTES_IN_MEMORY", 0)
        return {"graph": rdflib.Graph().parse(path) if request.param == "rdflib" else path}

    return settings


@pytest.fixture
def read(source):
    return lambda *parts, ids=("Q1",): Reader(Settings(**source(*parts))).read(ids)


@pytest.fixture
def facts(read):
    """The facts of Q1, by property."""

    def facts(*parts):
        (entity,) = read(REN, *parts)
        by_property = {}
        for fact in entity.facts:
            by_property.setdefault(fact.predicate.iri.rpartition("/")[2], []).append(fact)
        return by_property

    return facts


def parts_of(date):
    return date.year, date.month, date.day, date.precision


def test_dates_keep_their_precision_era_and_calendar(facts):
    cases = {
        year(1911): (1911, 0, 0, Precision.YEAR),
        time("1911-01-01"): (1911, 1, 1, Precision.DAY),
        time("1911-03-01", 10): (1911, 3, 0, Precision.MONTH),
        time("1910-01-01", 8): (1910, 0, 0, Precision.DECADE),
        year("-0119"): (-120, 0, 0, Precision.YEAR),
        year("0000"): (-1, 0, 0, Precision.YEAR),
        time("-0500-01-01", 7): (-500, 0, 0, Precision.CENTURY),
        time("-13798000000-01-01", 3): (-13798000000, 0, 0, Precision.EPOCH),
        time("1580-06-21", 11, JULIAN): (1580, 6, 11, Precision.DAY),
        time("-0043-03-13", 11, JULIAN): (-44, 3, 15, Precision.DAY),
        time("1580-06-01", 10, JULIAN): (1580, 6, 0, Precision.MONTH),
    }
    found = facts(*(statement("Q1", f"P{n + 1}", value) for n, value in enumerate(cases)))
    assert [parts_of(found[f"P{n + 1}"][0].value) for n in range(len(cases))] == list(cases.values())


def test_a_truthy_date_claims_no_more_than_is_sure(facts):
    days = ["1911-01-01", "1911-03-01", "1911-03-02", "1500-06-21"]
    found = facts(*(f"wd:Q1 wdt:P{n + 1} {time(day).plain} .\n" for n, day in enumerate(days)))
    precisions = [found[f"P{n + 1}"][0].value.precision.name for n in range(len(days))]
    assert precisions == ["YEAR", "MONTH", "DAY", "YEAR"]


def test_julian_days_lag_as_the_leap_years_say():
    rng = random.Random(0)
    for century, lag in {13: 8, 14: 9, 15: 10, 17: 11, 18: 12, 19: 13}.items():
        for _ in range(100):
            day = datetime.date(century * 100 + 1, 1, 1) + datetime.timedelta(rng.randrange(98 * 365))
            julian = day - datetime.timedelta(lag)
            assert parts_of(read_time(day.isoformat(), 11, True))[:3] == julian.timetuple()[:3]


def test_quantities_keep_their_units(facts):
    found = facts(
        labels(Q2="metre", Q3="inch"),
        statement("Q1", "P2048", amount("+1.20", "wd:Q2")),
        statement("Q1", "P2049", amount("+30", "wd:Q3")),
        statement("Q1", "P1082", amount("+4200")),
        statement("Q1", "P2067", amount("+5", "wd:Q4")),
        'wd:Q1 wdt:P2046 "+7"^^xsd:decimal .\n',
    )
    said = [(found[p][0].value.amount, found[p][0].value.unit) for p in ("P2048", "P2049", "P1082")]
    assert said == [(Decimal("1.2"), "metre"), (30, "inch"), (4200, None)]
    assert found["P1082"][0].value.is_unit_known and not found["P2046"][0].value.is_unit_known
    assert found["P2067"][0].blocked == "unit without a label"


def test_every_rank_is_read(facts):
    found = facts(
        *(statement("Q1", "P19", f"wd:Q{rank + 2}", rank.name.title()) for rank in Rank),
    )
    assert [fact.rank for fact in found["P19"]] == list(Rank)


def test_an_end_may_be_known_unknown_or_none(facts):
    found = facts(
        statement("Q1", "P26", "wd:Q2", P580=year(1990), P582=year(1998)),
        statement("Q1", "P108", "wd:Q3", P582=UNKNOWN),
        statement("Q1", "P69", "wd:Q3", P582="[]"),
        statement("Q1", "P463", "wd:Q4", P582=NO_VALUE),
    )
    assert (found["P26"][0].start.year, found["P26"][0].end.year) == (1990, 1998)
    assert [found[p][0].end for p in ("P108", "P69", "P463")] == [Absent.UNKNOWN, Absent.UNKNOWN, Absent.NONE]


def test_unknown_values_and_no_values_are_not_things(facts):
    found = facts(
        statement("Q1", "P50", UNKNOWN), statement("Q1", "P86", "[]"), statement("Q1", "P40", NO_VALUE)
    )
    assert [found[p][0].value for p in ("P50", "P86", "P40")] == [Absent.UNKNOWN, Absent.UNKNOWN, Absent.NONE]


def test_labels_are_english_then_multilingual_then_foreign_for_names(read):
    (entity,) = read(
        'wd:Q1 rdfs:label "Ada Vogel"@mul, "Ада Фогель"@ru .\n',
        'wd:Q2 rdfs:label "Altstadt"@de, "Альтштадт"@ru .\n',
        'wd:Q3 rdfs:label "Dichterin"@de .\n',
        'wd:Q5 rdfs:label "Vienna"@en, "Wien"@mul .\n',
        statement("Q1", "P19", "wd:Q2"),
        statement("Q1", "P106", "wd:Q3"),
        statement("Q1", "P108", "wd:Q4"),
        statement("Q1", "P20", "wd:Q5"),
    )
    assert entity.label == "Ada Vogel"
    assert [fact.value.label for fact in entity.facts] == [None, None, "Altstadt", "Vienna"]


def test_labels_become_plain_text(facts):
    cases = {
        "Finch & Daughters": "Finch & Daughters",
        "Moss &amp; Stone": "Moss & Stone",
        "Notes on <i>Vulpa minor</i>": "Notes on Vulpa minor",
        r"The \"Red\" {{Mill}}": 'The "Red" {{Mill}}',
        "When x < 3": "When x < 3",
        r"Two\nlines\tand\u202e tabs": "Two lines and tabs",
        r"Kor\\u00E7\\u00EB": "Korçë",
    }
    found = facts(
        *(labels(**{f"Q{n}": text}) + statement("Q1", "P800", f"wd:Q{n}") for n, text in enumerate(cases, 2))
    )
    assert [fact.value.label for fact in found["P800"]] == list(cases.values())


def test_identifiers_media_and_foreign_text_are_left_out(facts):
    found = facts(
        definition("P214", "VIAF cluster", "ExternalId"),
        definition("P18", "image", "CommonsMedia"),
        statement("Q1", "P214", '"123"'),
        statement("Q1", "P18", "<http://example.org/a.jpg>"),
        statement("Q1", "P1843", '"lion"@en', P214='"4"'),
        statement("Q1", "P1843", '"Löwe"@de'),
    )
    assert [(fact.value, fact.blocked) for some in found.values() for fact in some] == [(Text("lion"), None)]


def test_qualifiers_block_unless_they_are_known_to_be_harmless(facts):
    cases = [
        ("P225", '"Panthera leo"', {"P405": "wd:Q2", "P574": year(1758), "P31": "wd:Q14594740"}, None),
        ("P742", '"The King"', {"P407": "wd:Q1860"}, None),
        ("P570", year(1986), {"P1480": "wd:Q29509043"}, None),
        ("P569", year(1564), {"P1319": time("1564-04-21"), "P1326": time("1564-04-26")}, None),
        ("P571", year(1564), {"P1326": year(1564)}, "only bounds are known for its date"),
        ("P127", "wd:Q2", {"P1107": amount("0.066")}, "only a share"),
        ("P1411", "wd:Q2", {"P2453": "wd:Q3"}, "belongs to someone else"),
        ("P22", "wd:Q2", {"P5102": "wd:Q999"}, "hedged"),
        ("P17", "wd:Q2", {"P1310": "wd:Q3"}, "disputed"),
        ("P37", "wd:Q2", {"P518": "wd:Q3"}, "applies only to a part"),
        ("P2067", amount("1.65"), {"P642": "wd:Q3"}, "qualified by P642"),
        ("P39", "wd:Q2", {"P642": "wd:Q3"}, "a qualifier that it needs has no label"),
    ]
    found = facts(*(statement("Q1", name, value, **qualifiers) for name, value, qualifiers, _ in cases))
    assert {name: found[name][0].blocked for name, *_ in cases} == {name: why for name, *_, why in cases}


def test_qualifiers_that_are_said(facts):
    found = facts(
        labels(Q2="mayor", Q3="Varnia"),
        statement("Q1", "P569", year(1500), P1480="wd:Q5727902"),
        statement("Q1", "P39", "wd:Q2", P1001="wd:Q3", P1366="wd:Q4"),
        statement("Q1", "P1082", amount(10), P585=year(2020)),
    )
    assert found["P569"][0].value.is_circa and found["P1082"][0].when.year == 2020
    (post,) = found["P39"]
    assert [(d.preposition, d.value.label) for d in post.details] == [("of", "Varnia")]
    assert post.end is Absent.UNKNOWN


def test_a_value_brings_its_demonym_and_present_regions(facts):
    found = facts(
        labels(Q2="Sweden", Q3="Oxford", Q4="Old County", Q5="Butler County", Q6="Ohio"),
        'wd:Q2 wdt:P1549 "Swede"@en, "Swedish"@en, "Swedes"@en, "suédois"@fr .\n',
        statement("Q3", "P131", "wd:Q4", P582=year(1900)),
        statement("Q3", "P131", "wd:Q5"),
        statement("Q5", "P131", "wd:Q6"),
        statement("Q1", "P27", "wd:Q2"),
        statement("Q1", "P19", "wd:Q3"),
    )
    assert found["P27"][0].value.demonym == "Swedish"
    (county,) = found["P19"][0].value.broader
    assert (county.label, county.broader[0].label) == ("Butler County", "Ohio")


def test_a_value_brings_its_classes(facts):
    found = facts(
        labels(Q2="Varn", Q3="river"), statement("Q2", "P31", "wd:Q3"), statement("Q1", "P138", "wd:Q2")
    )
    assert found["P138"][0].value.classes == ("river",)


def test_redirects_are_followed_for_subjects_and_values_but_not_for_ever(read):
    merged, circular = read(
        REN,
        labels(Q5="Varnia"),
        statement("Q1", "P19", "wd:Q4"),
        *(f"wd:Q{old} owl:sameAs wd:Q{new} .\n" for old, new in [(3, 2), (2, 1), (4, 5), (6, 7), (7, 6)]),
        ids=["Q3", "Q6"],
    )
    assert (merged.iri, merged.is_redirected, merged.facts[0].value.label) == (WD + "Q1", True, "Varnia")
    assert isinstance(circular, NotFound)


def test_freebase_ids_and_names_are_resolved(read):
    *found, ambiguous, no_mid, no_name, no_item = read(
        REN,
        labels(Q2="Oxford", Q3="Oxford"),
        'wd:Q1 wdt:P646 "/m/0abc" ; skos:altLabel "The Varnian"@en .\n',
        '<https://example.org/wiki/Ren_Talby> <http://schema.org/name> "Ren Talby"@en, "Ren"@en .\n',
        statement("Q1", "P19", "wd:Q2"),
        ids=["m.0abc", "/m/0ABC", "Ren Talby", "ren talby", "The Varnian", "Oxford", "m.0zzz", "Ren", "Q9"],
    )
    assert [entity.iri for entity in found] == [WD + "Q1"] * 5
    assert isinstance(ambiguous, AmbiguousName) and ambiguous.matches == (WD + "Q2", WD + "Q3")
    assert all(isinstance(error, NotFound) for error in (no_mid, no_name, no_item))


def test_incoming_facts_keep_their_qualifiers(source):
    graph = source(REN, labels(Q2="Varnia"), statement("Q2", "P6", "wd:Q1", P582=year(1990)))
    (entity,) = Reader(Settings(**graph, incoming=True)).read(["Q1"])
    assert [(f.is_incoming, f.value.label, f.end.year) for f in entity.facts] == [(True, "Varnia", 1990)]


def test_another_wikibase_goes_by_its_labels(source):
    graph = source(
        definition("P1", "instance of"),
        definition("P31", "place of birth"),
        definition("P569", "date of death", "Time"),
        definition("P26", "employer"),
        definition("P580", "end time", "Time"),
        labels(Q1="Ren Talby", Q2="human", Q5="Varnia", Q3="Korvex"),
        statement("Q1", "P1", "wd:Q2"),
        statement("Q1", "P31", "wd:Q5"),
        statement("Q1", "P569", year(1990)),
        statement("Q1", "P26", "wd:Q3", P580=year(1980)),
        root="https://base.example.org/",
    )
    description = kgverb.describe("Q1", length="full", **graph)
    assert description.id == "https://base.example.org/entity/Q1"
    assert "born in varnia" in description.text.lower() and "until 1980" in description.text
    assert "died" in description.text and "married" not in description.text
