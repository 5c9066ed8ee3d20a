"""Kinds of fault in what is said, each with invented entities."""

import datetime

import pytest
from items import amount, date, describe, entity, fact, person, say, thing

from kgverb.facts import Absent, Precision, Text

LATELY = date(datetime.date.today().year - 2)
CENTURY = date(2000, precision=Precision.CENTURY)
GONE = thing("Old Varnia", has_ended=True)


def full(subject):
    return say(subject, length="full")


def article(pages):
    return entity(
        "Cats", instance_of="scholarly article", volume=Text("12"), issue=Text("6"), pages=Text(pages)
    )


def tower(*heights):
    return entity("Varn Tower", instance_of="tower", height=[amount(*height) for height in heights])


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (entity("Varnian mark", instance_of="obsolete currency", country="Estonia"), "was a currency"),
        (entity("Varnian mark", instance_of="currency", country=GONE), "was a currency"),
        (entity("Varnian mark", fact("instance_of", "currency", end=date(1927)), country="Estonia"), "was a"),
        (entity("Varn", instance_of="governorate", country=GONE, capital="York"), "have included York"),
        (entity("Varn", instance_of=["country", "free imperial city"]), "has been a free imperial"),
        (entity("Varn", instance_of="disputed territory", country="Chile"), "associated with Chile"),
        (entity("Varnians", instance_of=["people", "ethnic group"], country="Chile"), " are "),
        (entity("Lord Warden", instance_of="position", appointed_by="Tom Reed"), "has been filled by"),
        (entity("Red Mill", instance_of="television series", end_time=date(1981)), "is a television series"),
        (entity("Varn Times", instance_of="newspaper", end_time=date(1981)), "was a newspaper"),
        (entity("Varn Pact", instance_of="military alliance", country="Chile"), "associated with Chile"),
        (entity("Varn", instance_of="town", mayor=thing("Tom Reed", has_ended=True)), "included Tom Reed"),
        (person(born=[], instance_of=["human", "billionaire"]), "is described as a billionaire"),
        (person(fact("employer", "Korvex", start=LATELY), born=CENTURY), "has worked for Korvex since"),
    ],
)
def test_tense_and_claim_follow_the_signs(subject, words):
    assert words in full(subject)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (article("526-527"), "appeared in volume 12, issue 6, pages 526–527."),
        (article("526-526"), "issue 6, page 526."),
        (person(occupation=["ice hockey coach", "ice hockey player"]), "ice hockey coach and player."),
        (entity("Battle of Varn", instance_of="battle", start_time=date(1850)), "The Battle of Varn began"),
        (entity("cog", instance_of="ship type", subclass_of="boat"), "It is also a type of boat"),
        (
            entity("Varn", instance_of="commune", located_in=["canton of Oster", "Gers"], country="France"),
            "a commune in Gers, France",
        ),
        (
            person(
                fact("member_of", "12th Varnian Parliament", end=Absent.UNKNOWN),
                member_of=["13th Varnian Parliament", "9th Varnian Parliament"],
            ),
            "held seats in the 9th Varnian Parliament, the 12th Varnian Parliament and the 13th",
        ),
        (person(label="Zelko Hart", gender=[], citizenship="Croatia", birthplace="York"), ". Hart was born"),
        (person(label="Varno the Bold", gender=[], birthplace="York"), ". Varno was born"),
        (person(label="Zelko Varnov", gender=[], birthplace="York"), ". Varnov was born"),
        (person(gender=[], born=[], genre="jazz", instrument="piano"), "jazz. Marlow's instruments"),
    ],
)
def test_wording(subject, words):
    assert words in full(subject)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (entity("Varnian pound", instance_of=["currency", "pound"]), "pound"),
        (person(born=CENTURY, birthplace="York"), "was born"),
        (entity("parish", subclass_of="district in Chile", country="Chile"), "Chile"),
        (entity("Varn", fact("event", "1972 Varn Games", when=date(1972)), instance_of="town"), "1972"),
        (
            entity("Varn", instance_of="town", located_in="Western Australia", country="Australia"),
            "Australia",
        ),
    ],
)
def test_nothing_is_said_twice(subject, words):
    assert full(subject).count(words) == 1


def test_children_who_are_all_named_are_not_counted_too():
    assert "2 children" not in full(person(child=["Ann Reed", "Tom Reed"], children=amount(2)))


def test_a_citation_keeps_its_provenance():
    spans = describe(article("526-527"), length="full").sentences[-1].facts
    assert [span.value for span in spans] == ["12", "6", "526-527"]


def test_one_measure_in_two_units_is_no_conflict():
    assert "high" in full(tower((30.5, "metre"), (100, "foot")))
    assert "high" not in full(tower((50, "metre"), (100, "foot")))


def test_a_value_that_repeats_the_name_is_better_than_silence():
    assert say(entity("Varn", demonym=Text("Varn"))) == "Varn's demonym is “Varn”."


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        (entity("Varn", demonym=Text("Varner")), "place with the demonym Varner"),
        (person(born=[], nomination="Varn Prize"), "poet nominated for the Varn Prize"),
        (
            entity("Red Mill", instance_of="film", cast=["A Reed", "B Reed", "C Reed"]),
            "film featuring A Reed",
        ),
    ],
)
def test_a_lone_noun_gains_a_lasting_fact(subject, text):
    assert say(subject, length="short") == text
