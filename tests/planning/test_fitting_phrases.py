"""A phrase must fit its value and its subject. The entities are invented."""

import pytest
from items import amount, date, entity, fact, person, reasons, say

from kgverb.facts import Text


def full(subject):
    return say(subject, length="full")


def town(*facts, **values):
    return entity("Varn", *facts, instance_of="town", **values)


def firm(**values):
    return entity("Korvex", instance_of="company", **values)


def people(**values):
    return entity("Varnians", **{"instance_of": "ethnic group"} | values)


def below(label, own_class, *superclasses):
    return entity(label, instance_of=own_class, subclass_of=[*superclasses])


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (below("Varnic", "language", "Celtic languages"), "is a Celtic language"),
        (below("Varnic", "language", "Malay"), "is a form of Malay"),
        (below("varnology", "academic discipline", "biology"), "is a branch of biology"),
        (below("varnisher", "profession", "painter", "craft"), "is classified under “"),
        (below("varnitis", "disease", "skin disease", "fecal–oral route"), "” and “"),
        (below("varn", "unit of time", "tenth of a day"), "is a tenth of a day"),
        (people(part_of="West Slavs"), "are a subgroup of the West Slavs"),
        (people(instance_of=["ethnic group", "Semitic"]), "Varnians are an ethnic group"),
        (people(part="Saxons"), "subgroups include "),
        (entity("Varn", instance_of=["country", "Varnian Empire"]), "Varn is a country."),
        (entity("Varn", instance_of="country", part_class="island"), "parts of the type “island”"),
    ],
)
def test_a_class_is_said_as_what_it_is(subject, words):
    assert words in full(subject)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (person(award="12th Varn Awards"), "honored at the 12th Varn Awards"),
        (person(award="voice artist"), "the distinction “voice artist”"),
        (person(degree="doctorate"), "received a doctorate"),
        (person(partner=["Tom Reed", "Hal Moss"]), "in relationships with"),
        (person(died=date(2020), illness="1918 flu pandemic"), "was affected by"),
        (person(died=date(2020), cause_of_death=["stroke", "poisoning"]), "causes of death include"),
        (entity("Red Mill", instance_of="novel", award="Varn's 100 Best Novels"), "included in the list “"),
        (firm(product="insurance"), "has provided insurance"),
        (firm(headquarters="Varn Tower"), "based at "),
        (town(named_after="causeway"), "its name from “causeway”"),
        (town(mayor_office="mayor"), "led by a mayor"),
        (town(mayor="Mayor of York"), "led by the Mayor of York"),
        (town(took_part="Treaty of York"), "was involved in the Treaty of York"),
        (town(anthem="Rise and Sing"), "“Rise and Sing”"),
        (town(terrain="Lake Moss"), "in or beside Lake Moss"),
    ],
)
def test_a_verb_fits_its_value(subject, words):
    assert words in full(subject)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (town(capital="York", member_of="Varn League"), "Varn has been a member"),
        (entity("Varn", instance_of="unit", symbol=[Text("v"), Text("V")]), "symbols include v and V"),
        (town(time_zone=["UTC+01:00", "Central European Time"]), "time zone is Central European Time."),
        (entity("Red Mill", instance_of="written work", genre="crime novel"), "is a crime novel."),
        (town(fact("population", amount(90), when=date(1900)), population=amount(700)), "population of 700"),
        (
            entity(
                "Varnix",
                fact("version", Text("2"), end=date(2999)),
                instance_of="software",
                version=Text("1"),
            ),
            "versions have included 2 and 1",
        ),
        (
            town(
                fact("capital", "York", start=date(1800), end=date(1850)),
                inception=date(1800),
                dissolved=date(1850),
            ),
            "capital was York.",
        ),
    ],
)
def test_nothing_is_said_twice_or_unclearly(subject, words):
    assert words in full(subject)


def test_a_place_lies_only_in_named_places():
    assert reasons(town(located_in="territorial dispute"), "located_in") == {"no phrase fits the value": 1}
