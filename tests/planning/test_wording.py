"""Openings, pronouns, lengths and filters."""

import re

import pytest
from items import DIRECT, date, describe, entity, fact, person, say, thing


@pytest.mark.parametrize(
    ("country", "opening"),
    [
        (thing("Netherlands"), "is a Dutch ice hockey forward"),
        (thing("Kingdom of Prussia", demonym="Prussian"), "is a Prussian ice hockey forward"),
        (thing("Duchy of Varnia"), "is an ice hockey forward from the Duchy of Varnia"),
    ],
)
def test_nationality_comes_from_citizenship_alone(country, opening):
    town = thing("Varn", broader=(thing("Russia"),))
    player = person(occupation="ice hockey forward", citizenship=country, birthplace=town, died=date(2020))
    assert opening.replace("is a", "was a") + "." in say(player)


def test_an_adjective_does_not_change_the_sport():
    assert "a football player from Canada" in say(person(occupation="football player", citizenship="Canada"))


def test_a_person_with_no_occupation_is_a_citizen():
    text = say(person(occupation=[], citizenship="Estonia"))
    assert text == "Ada Marlow (born March 4, 1980) is a citizen of Estonia."


def test_kinds_of_one_occupation_are_said_once():
    actor = person(occupation=["stage actor", "voice actor"])
    assert say(actor).endswith(" is an actor.")
    assert "stage actor" in say(actor, length="full")


def test_an_ended_occupation_is_former():
    assert " is a former boxer" in say(person(fact("occupation", "boxer", end=date(2010)), occupation=[]))


@pytest.mark.parametrize(
    ("gender", "subject"),
    [("trans woman", "She"), ("trans man", "He"), ("non-binary", "Marlow"), ([], "Marlow")],
)
def test_gender_comes_from_the_graph_alone(gender, subject):
    assert say(person(gender=gender, birthplace="York")).endswith(f". {subject} was born in York.")


def test_a_name_of_unknown_order_is_repeated_whole():
    assert say(person(label="Xiu Lanfen", gender=[], birthplace="York")).count("Xiu Lanfen") == 2


def test_no_pronoun_follows_someone_it_could_mean():
    text = say(person(mother=thing("Eve Hart", gender="female"), died=date(2020), deathplace="York"))
    assert text.endswith("Marlow died in York.")


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        (
            entity("Varn", instance_of="commune of France", located_in="Normandy"),
            "is a commune in Normandy, France.",
        ),
        (entity("Varn", instance_of="fictional human", occupation="spy"), "Varn is a fictional character."),
        (entity("Varn", instance_of="sporting event", subclass_of="race"), " is a sporting event."),
        (entity("Varnia", instance_of="historical country"), "Varnia was a country."),
        (entity("Varnia", instance_of="republic", government="republic"), "Varnia is a republic."),
        (entity("Vulpa minor", rank="species", parent_taxon="Vulpa"), "Vulpa."),
        (
            entity("Red Mill", genre="horror film", cast="Tom Reed", origin="Canada"),
            "a Canadian horror film.",
        ),
        (entity("Korvex", record_label="Finch Records", formed_in="York"), "a musical act"),
    ],
)
def test_openings(subject, text):
    assert text in describe(subject).sentences[0].text
    assert say(subject).count("republic") <= 1


def test_an_event_of_one_day_has_one_date():
    day = date(1900, 5, 6)
    assert (
        say(entity("Battle of Varn", instance_of="battle", start_time=day, end_time=day)).count("1900") == 1
    )


def test_short_tells_namesakes_apart_by_region():
    def town(state):
        region = thing("Oxford County", broader=(thing(state),))
        return entity("Oxford", instance_of="town", located_in=region, country="United States")

    assert say(town("Maine"), length="short") == "town in Oxford County, Maine, United States"
    assert "Ohio" in say(town("Ohio"), length="short")


def test_short_has_nothing_likely_to_change():
    poet = person(fact("position", "senator", start=date(2020)), citizenship="France", employer="Korvex")
    assert say(poet, length="short") == "French poet (born 1980)"


def test_lengths_say_more_and_more():
    poet = person(birthplace="York", educated_at="Varn College", spouse="Tom Reed", father="Bill Hart")
    results = [describe(poet, length=length) for length in ("short", "sentence", "paragraph", "full")]
    counts = [sum(len(sentence.facts) for sentence in result.sentences) for result in results]
    assert counts == sorted(counts)
    assert counts[-1] == 6
    assert [len(result.sentences) for result in results[:2]] == [1, 1]


@pytest.mark.parametrize("name", ["P19", "wdt:P19", DIRECT + "P19", "birthplace", "place_of_birth"])
def test_only_and_exclude_take_any_name_of_a_predicate(name):
    poet = person(birthplace="York")
    assert say(poet, only=[name]) == "Ada Marlow was born in York."
    assert "York" not in say(poet, exclude=[name])


def test_an_excluded_gender_is_not_shown_by_a_pronoun():
    assert not re.search(r"\b(She|her)\b", say(person(birthplace="York"), exclude=["P21"]))
