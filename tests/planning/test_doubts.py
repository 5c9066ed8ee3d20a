"""What is not claimed, or not said twice, where a graph's statements leave room for doubt."""

import pytest
from items import DIRECT, amount, date, entity, fact, person, say, thing

from kgverb.facts import Fact, Predicate


def statement(id, value, **fields):
    return Fact(Predicate(DIRECT + id, id), thing(value) if type(value) is str else value, **fields)


def town(*facts, **values):
    return entity("Varn", *facts, instance_of="town", **values)


def war(*facts, **values):
    return entity("Varn War", *facts, instance_of="war", **values)


@pytest.mark.parametrize(
    ("subject", "said", "unsaid"),
    [
        (town(statement("P206", "Oster"), named_after="Oster"), "named after the Oster", "after Oster"),
        (town(fact("inception", date(1598), end=date(1619))), "established in 1598", "1619"),
        (entity("Varn Wars", instance_of="war", participant="Norway"), "a series of wars", "a war"),
        (entity("Korvex", statement("P275", "freeware"), instance_of="software"), "“freeware”", "under"),
        (
            entity("varnitis", statement("P5642", "insect bite"), instance_of="disease"),
            "insect bites",
            "an insect",
        ),
        (entity("Royal Castle", instance_of="castle", country="Poland"), "The Royal Castle is", "the castle"),
        (person(award="Varn 1937 chemistry"), "received Varn 1937", "the Varn"),
        (town(currency="franc"), "included the franc", "currency is"),
        (town(fact("currency", "franc", start=date(1990))), "since 1990", "included"),
        (town(government="republic"), "has been a republic", "is a republic"),
        (town(located_in=thing("Oster", classes=("historical country",))), "has been", "town in Oster"),
        (town(located_in=["Norway", "Oster"]), "town in Norway.", "Norway and Oster"),
        (town(fact("named_after", "Ada Moss", end=date(1990))), "formerly named after", "was named"),
        (town(fact("named_after", "Ada Moss", start=date(1946))), "Ada Moss in 1946", "from 1946"),
        (town(statement("P457", "Charter of Varn", when=date(1958))), "Charter of Varn", "1958"),
        (town(statement("P1001", "Norway")), "under the jurisdiction of Norway", "Its jurisdiction"),
        (war(end_time=[date(1945, 5, 7), date(1955, 1, 21)], participant="Norway"), "Norway", "19"),
        (war(statement("P585", date(1862)), start_time=date(1861), end_time=date(1865)), "1865", "1862"),
        (
            war(statement("P828", "causes of the Varn War"), statement("P828", "famine")),
            "famine",
            "causes of",
        ),
        (war(participant="Ada Moss", winner="Ada Moss"), "won by Ada Moss", "involved"),
        (person(statement("P735", "Ada"), statement("P735", "Jane")), "names include Jane", "has the given"),
        (person(statement("P2348", "20th century")), "1980", "century"),
        (person(died=date(2020), cause_of_death=["cancer", "exhaustion"]), "exhaustion", " from "),
        (entity("varnium", statement("P2067", amount(50)), instance_of="metal"), "metal", "50"),
    ],
)
def test_a_full_description_says_one_thing_and_not_another(subject, said, unsaid):
    text = say(subject, length="full")
    assert said in text
    assert unsaid not in text


def test_a_company_that_is_only_followed_by_another_is_neither_living_nor_gone():
    firm = entity("Korvex", statement("P156", "Finch"), instance_of="company", industry="film industry")
    text = say(firm, length="full")
    assert "has operated in the film industry" in text
    assert "is a company" not in text
    assert "was a company" not in text


def test_a_citizen_is_not_of_a_state_that_has_ended():
    citizen = person(occupation=[], citizenship=["India", thing("Oster", has_ended=True)])
    assert "is a citizen of India." in say(citizen)


def test_a_venue_and_its_town_and_country_make_one_phrase():
    draft = entity("2004 Varn Draft", statement("P585", date(2004)), statement("P664", "Korvex"),
                   location="Varn Arena", located_in="Varn", country="Norway")  # fmt: skip
    assert "Varn Arena, Varn, Norway" in say(draft, length="full")


def test_one_equivalent_is_said_for_each_unit():
    amounts = [amount("4046.856", "square metre"), amount("4046.8564224", "square metre"), amount(4, "rood")]
    text = say(
        entity("varn", *(statement("P2442", each) for each in amounts), instance_of="unit of area"),
        length="full",
    )
    assert text.count("square meters") == 1
    assert "4,046.8564224" in text


def test_dated_values_come_in_order_before_undated_ones():
    terms = [
        fact("capital", name, start=date(year), end=date(year + 5))
        for name, year in (("Wester", 1900), ("Oster", 1800))
    ]
    text = say(town(*terms, capital="Aby", dissolved=date(1950)), length="full")
    assert text.index("Oster") < text.index("Wester") < text.index("Aby")


def test_a_numbered_event_is_an_edition_of_its_class():
    assert "an edition of the Tour de Varn" in say(
        entity(
            "2009 Tour de Varn",
            statement("P585", date(2009)),
            statement("P664", "Korvex"),
            instance_of="Tour de Varn",
        )
    )


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Wilhelm von Varnhagen", "Varnhagen"),
        ("Jean-Paul Varnier", "Varnier"),
        ("John Varn, 2nd Baron Oster", "Varn"),
    ],
)
def test_a_long_name_is_not_repeated(name, short):
    text = say(person(label=name, gender=[], birthplace="Oslo", spouse="Kim Lee", award="Oster Prize"))
    assert text.count(name) == 1
    assert f". {short}" in text
