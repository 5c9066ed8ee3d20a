from pathlib import Path

import pytest

from kgverb import Verbalizer
from kgverb.errors import NothingToSay
from kgverb.facts import Absent, Precision
from kgverb.tables import read_rows

GRAPH = Path(__file__).parent / "graphs" / "freebase.ttl"
NS = "http://rdf.freebase.com/ns/"


@pytest.fixture(scope="module")
def verbalizer():
    return Verbalizer(graph=GRAPH, length="full", engine="grammar")


def facts(verbalizer, id, predicate):
    (entity,) = verbalizer.read([id])
    return [fact for fact in entity.facts if fact.predicate.iri == NS + predicate]


def test_at_least_100_predicates_have_slots():
    rows = read_rows("predicates/freebase.tsv")
    assert sum(slot != "hidden" for name, slot, *_ in rows if name != "@base") >= 100


def test_a_marriage_is_one_fact_with_its_dates(verbalizer):
    spouses = {fact.value.label: fact for fact in facts(verbalizer, "m.0nora", "people.person.spouse_s")}
    assert spouses.keys() == {"Abel Stroud", "Boris Hale"}
    assert (spouses["Abel Stroud"].start.year, spouses["Abel Stroud"].end.year) == (1975, 1981)
    assert (spouses["Boris Hale"].start.day, spouses["Boris Hale"].end) == (8, None)
    text = verbalizer.describe("m.0nora").text
    assert "Abel Stroud from 1975 to 1981" in text and "Boris Hale since" in text


def test_a_partner_is_no_spouse_and_an_unknown_end_is_an_end(verbalizer):
    (fact,) = facts(verbalizer, "m.0nora", "people.marriage.spouse")
    assert (fact.value.label, fact.end) == ("Cyril Penn", Absent.UNKNOWN)


def test_education_awards_and_roles_keep_their_qualifiers(verbalizer):
    (study,) = facts(verbalizer, "m.0nora", "people.person.education")
    assert (study.value.label, study.end.year) == ("Marsh College", 1971)
    text = verbalizer.describe("m.0nora").text
    assert "Best Actress for Low Water in 1984" in text
    assert "Low Water as Vera Lint" in text
    assert "drama" in text


def test_two_compound_nodes_are_never_joined(turtle, describe):
    graph = turtle("""
        ns:m.0a ns:type.object.name "Ida Rowe"@en ; ns:award.award_winner.awards_won ns:m.0n1, ns:m.0n2 .
        ns:m.0n1 ns:award.award_honor.award ns:m.0prize . ns:m.0prize ns:type.object.name "Heron Prize"@en .
        ns:m.0n2 ns:award.award_honor.year "1999"^^xsd:gYear .""")
    text = describe(graph, "m.0a").text
    assert "Heron Prize" in text and "1999" not in text


def test_a_film_does_not_win_its_actress_award(verbalizer):
    text = verbalizer.describe("m.0film").text
    assert "Best Picture" in text and "Actress" not in text


def test_the_latest_dated_number_is_said(verbalizer):
    text = verbalizer.describe("m.0town").text
    assert "1,200" in text and "2011" in text and "900" not in text


def test_a_reverse_property_is_said_from_the_subjects_side(verbalizer):
    text = verbalizer.describe("m.0boris").text
    assert "Hale Gauge" in text and "by Hale Gauge" not in text and "by the Hale Gauge" not in text


def test_incoming_facts_leave_out_reverse_twins_and_compound_nodes():
    verbalizer = Verbalizer(graph=GRAPH, incoming=True)
    film, town = verbalizer.read(["m.0film", "m.0town"])
    assert not any(fact.is_incoming for fact in film.facts)
    assert [fact.value.label for fact in town.facts if fact.is_incoming] == ["Boris Hale"]


def test_partial_dates_keep_their_precision(verbalizer):
    (birth,) = facts(verbalizer, "m.0nora", "people.person.date_of_birth")
    assert birth.value.precision is Precision.MONTH
    starts = [fact.start for fact in facts(verbalizer, "m.0nora", "people.person.spouse_s")]
    assert [date.precision for date in starts if date.year == 1975] == [Precision.YEAR]  # "-08:00" is a zone
    assert "September 1949" in verbalizer.describe("m.0nora").text
    assert "428 BCE" in verbalizer.describe("m.0sage").text


def test_the_type_deceased_person_is_a_sign_of_death(verbalizer):
    assert verbalizer.describe("m.0abel").text == "Abel Stroud was an actor."


def test_aliases_and_descriptions_are_english_and_only_at_full(verbalizer, describe):
    text = verbalizer.describe("m.0nora").text
    assert "Nonie" in text and "“Nora Quill is a stage star.”" in text
    assert not any(word in text for word in ("Norita", "wikipedia", "http", "Нора"))
    assert "Nonie" not in describe(GRAPH, "m.0nora", "paragraph").text


def test_a_country_closes_the_chain_of_regions(verbalizer):
    assert "in Kent, United Kingdom" in verbalizer.describe("m.0town").text
    assert "in Georgia, United States" in verbalizer.describe("m.0athens").text
    nationalities = facts(verbalizer, "m.0nora", "people.person.nationality")
    assert {fact.value.label: fact.predicate.slot for fact in nationalities} == {
        "England": "origin",
        "United Kingdom": "",
    }


def test_a_measure_converted_from_other_units_is_rounded(verbalizer):
    assert "about 18.6 square kilometers" in verbalizer.describe("m.0town").text


def test_a_vague_class_gives_way(verbalizer):
    assert verbalizer.describe("m.0college").text == "Marsh College is a public university."


def test_a_common_noun_loses_its_capital(turtle, describe):
    graph = turtle('ns:m.0a ns:type.object.name "Drummer"@en ; ns:type.object.type ns:people.profession .')
    assert describe(graph, "m.0a").label == "drummer"


def test_a_merged_topic_is_followed(verbalizer):
    assert verbalizer.describe("/m/0old").id == NS + "m.0nora"


def test_compound_nodes_are_not_subjects(verbalizer):
    subjects = verbalizer.source.subjects()
    assert NS + "m.0nora" in subjects and NS + "m.0union1" not in subjects


def test_a_topic_with_only_a_name_has_nothing_to_say(verbalizer):
    with pytest.raises(NothingToSay):
        verbalizer.describe("m.0kent")


def test_a_job_title_is_a_common_noun(turtle, describe):
    graph = turtle("""ns:m.01 ns:type.object.name "Ida Rowe" ; ns:type.object.type ns:people.person ;
            ns:people.person.employment_history ns:m.02 .
        ns:m.02 ns:business.employment_tenure.company ns:m.03 ; ns:business.employment_tenure.title ns:m.04 .
        ns:m.03 ns:type.object.name "Korvex" . ns:m.04 ns:type.object.name "Engineer" .""")
    assert "as an engineer" in describe(graph, "ns:m.01").text
