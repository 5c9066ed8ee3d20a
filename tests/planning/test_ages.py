"""What is gone is not claimed for today, nor what goes on for the past. The entities are invented."""

import datetime

import pytest
from items import amount, date, entity, fact, person, say, thing

from kgverb.facts import Fact, Predicate

YEAR = datetime.date.today().year
PRUSSIA = thing("Kingdom of Prussia", has_ended=True)
STATISTIC = Predicate("http://www.wikidata.org/prop/direct/P900000001", "suicide rate")


def ageless(*facts, **values):
    return person(*facts, born=[], **values)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (ageless(citizenship=PRUSSIA), "was a Prussian poet"),
        (ageless(citizenship=thing("Soviet Union", has_ended=True)), "is known as"),
        (ageless(residence="York"), "have included York"),
        (ageless(period="21st century"), "is associated with the 21st century"),
        (ageless(fact("employer", "Korvex", start=date(YEAR - 25))), "is a poet"),
        (person(occupation=["child actor", "poet"]), "has worked as a child actor"),
        (entity("Varn", instance_of=["country", "colony"]), "has been a colony"),
        (entity("Varn", instance_of="comune of Italy", country="France"), "has been in France"),
        (entity("Varn", instance_of="comune of Italy", country=["France", "Italy"]), "comune in Italy"),
        (entity("Varn", instance_of="town", country=["France", "Italy", PRUSSIA]), "was in the Kingdom"),
        (
            entity("Varn Hills", instance_of="mountain range", located_in=["Georgia", "Ohio"]),
            "in Georgia and",
        ),
        (entity("Varn", instance_of="town", mayor=thing("Tom Reed", has_ended=True)), "have included Tom"),
        (entity("Varnian War", instance_of="war", participant="Chile"), "a war, involved Chile"),
        (entity("Varnian War", instance_of="war", participant=PRUSSIA), "was a war"),
        (entity("Varnic", instance_of=["dead language", "ancient language"]), "was a language."),
        (entity("Kingdom of Varnia", demonym="Varnian"), "have included “Varnian”"),
        (entity("Varnian mark", instance_of="currency", country="Ottoman Empire"), "was a currency"),
        (entity("Mount Varn", instance_of="extinct volcano"), "is an extinct volcano"),
        (entity("Varnian mark", instance_of="currency", replaced_by="euro"), "was a currency"),
        (entity("Varn", Fact(STATISTIC, amount(7)), instance_of="country"), "recorded suicide rate"),
    ],
)
def test_tense_follows_the_signs(subject, words):
    assert words in say(subject, length="full")


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (entity("Chile", instance_of="film", origin=["Chile", "Peru"]), "Chilean and Peruvian"),
        (entity("Varnic", instance_of="language", native_to=["York", "Varnians"]), "places including York"),
    ],
)
def test_a_list_that_lacks_a_value_is_not_worded_as_whole(subject, words):
    assert words in say(subject, length="full")
