from pathlib import Path

import pytest
from click.testing import CliRunner

from kgverb import Verbalizer
from kgverb.cli import cli
from kgverb.errors import NotFound

GRAPH = Path(__file__).parent / "graphs" / "dbpedia.ttl"
DBR = "http://dbpedia.org/resource/"
TALBY = "Ren_Talby_(politician)"


@pytest.fixture(scope="module")
def verbalizer():
    return Verbalizer(graph=GRAPH, length="full", engine="grammar")


@pytest.fixture
def text(verbalizer):
    return lambda title: verbalizer.describe(DBR + title).text


def test_what_the_ontology_and_the_infobox_both_hold_is_said_once(text):
    assert [text(TALBY).count(words) for words in ("1961", "Oberlin", "Ohio", "Harbor Party")] == [1] * 4


def test_an_infobox_property_has_the_slot_of_its_twin(verbalizer):
    (entity,) = verbalizer.read([DBR + TALBY])
    (fact,) = (fact for fact in entity.facts if fact.predicate.iri.endswith("property/almaMater"))
    assert verbalizer.slots.meaning(fact.predicate).slots == ("educated_at",)


@pytest.mark.parametrize("words", ["55501", "Tariff", "220", "stump", "Living", "abstract", "http", "Leader"])
def test_page_metadata_is_left_out(text, words):
    assert words not in text(TALBY)


def test_the_comment_is_quoted_and_the_gender_gives_a_pronoun(text):
    assert text(TALBY).endswith("“Talby sat for Lorain.”") and " He " in text(TALBY)


def test_a_redirect_is_followed_and_is_no_subject(verbalizer):
    description = verbalizer.describe(DBR + "R._Talby")
    assert (description.id, description.is_redirected) == (DBR + TALBY, True)
    assert DBR + "R._Talby" not in verbalizer.source.subjects()


def test_redirects_in_a_circle_end(verbalizer):
    with pytest.raises(NotFound):
        verbalizer.describe(DBR + "Loop_A")


@pytest.mark.parametrize(
    ("title", "name", "noun"),
    [
        (TALBY, "Ren Talby (born", "is a politician"),
        ("Katrin_(Kit)_Moller", "Katrin (Kit) Moller", "Danish composer"),
        ("Stay_(Till_Dawn)", "“Stay (Till Dawn)” is", "single"),
        ("Low_Water_(1984_film)", "Low Water is", "film"),
    ],
)
def test_only_brackets_that_tell_namesakes_apart_are_dropped(title, name, noun):
    result = CliRunner().invoke(cli, ["describe", DBR + title, "--graph", str(GRAPH), "--engine", "grammar"])
    assert result.stdout.startswith(name) and noun in result.stdout


def test_a_value_loses_the_country_that_tells_its_page_apart(text):
    assert "(United States)" not in text(TALBY)


def test_a_song_is_by_its_singer_and_not_its_writer(text):
    opening = text("Stay_(Till_Dawn)").split(". ")[0]
    assert "Ida Rowe" in opening and "Max Fell" not in opening
    assert "Max Fell" in text("Stay_(Till_Dawn)")


def test_the_ontologys_units_are_known_and_the_infoboxs_are_not(text):
    assert "12 minutes" in text("Stay_(Till_Dawn)")
    assert "about 4,047 square meters" in text("Reed_Barn")
    assert "80" not in text("Eastwick")


def test_a_population_has_its_date(text):
    assert "461 in 2006" in text("Eastwick")


def test_places_inside_one_another_are_not_rivals(text):
    assert "in England, United Kingdom" in text("Eastwick")
    assert text("Reed_Barn").count("Ohio") == 1


def test_a_taxon_has_its_lowest_rank_as_parent(text):
    said = text("Vulpa_minor")
    assert said.count("Vulpa") >= 2 and "family Canidae" in said and "least concern" in said
    assert not any(words in said for words in ("V. minor", "Caniformia", "Animal"))


def test_a_person_is_not_called_an_animal(turtle, describe):
    graph = turtle("dbr:Ida_Rowe a dbo:Person, dbo:Animal, dbo:Species ; dbo:birthPlace dbr:Leeds .")
    text = describe(graph, "dbr:Ida_Rowe").text
    assert "Leeds" in text and "animal" not in text and "taxon" not in text


def test_an_infobox_s_links_to_the_next_page_are_not_facts(turtle, describe):
    assert "1985" not in describe(turtle("dbr:Stay a dbo:Song ; dbp:nextYear 1985 ."), "dbr:Stay").text
