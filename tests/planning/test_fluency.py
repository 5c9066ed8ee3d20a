"""Faults that reading found: repeats, classes, tenses and articles."""

import pytest
from items import amount, date, entity, fact, person, reasons, say, thing

from kgverb.facts import Fact, Precision, Predicate


def full(subject):
    return say(subject, length="full")


def town(*facts, **values):
    return entity("Varn", *facts, **{"instance_of": "town"} | values)


def firm(*facts, label="Korvex", **values):
    return entity(label, *facts, **{"instance_of": "company"} | values)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (firm(industry=["film industry", "tourism"]), "operates"),
        (firm(owner="Finch Group", operator="Finch Group"), "Finch"),
        (firm(label="German Mint", country="Germany"), "German"),
        (firm(instance_of=["software company", "business", "enterprise"]), " a "),
        (entity("Red Mill", instance_of="film", director="Tom Reed", screenwriter="Tom Reed"), "Reed"),
        (entity("Red Mill", instance_of="series", genre=["Western", "Western film"]), "Western"),
        (entity('"Cats"', instance_of="scholarly article", title="Cats."), "Cats"),
        (entity("varn", instance_of="unit of mass", measures="mass"), "mass"),
        (town(instance_of=["big city", "city", "city with millions of inhabitants"]), "city"),
        (entity("Varnia", instance_of=["historical country", "sovereign state"]), "was a"),
        (firm(inception=date(1724, 2, 8), start_time=date(1724)), "1724"),
        (firm(instance_of="military alliance", country="Poland", headquarters="Moscow"), "based"),
        (person(award=["Order of Canada", "Officer of the Order of Canada"]), "Canada"),
        (person(award=["Saturn Award", "Saturn Award for Best Actress"]), "Saturn"),
        (person(member_of="Royal Society", party="Green Party"), "member of"),
        (person(occupation="tennis player", sport="tennis"), "tennis"),
        (person(died=date(2020), deathplace="York", cause_of_death="traffic collision"), "died"),
    ],
)
def test_nothing_is_said_twice(subject, words):
    assert full(subject).count(words) == 1


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (
            entity("ska punk", instance_of=["punk rock", "music genre"]),
            "a music genre. It is a subgenre of punk",
        ),
        (entity("castle", subclass_of=["fortification", "building"]), "is also a type of"),
        (entity("Varn Award for Best Actor", winner="Tom Reed", country="India"), "is an Indian award."),
        (entity("Red Mill", cast="Tom Reed", genre="drama", origin="Canada"), "is a Canadian drama."),
        (entity("Korvex", record_label="Finch Records", formed_in="York"), "formed in York"),
        (entity("Cats And Dogs", instance_of="scholarly article"), "“Cats And Dogs” is"),
        (entity("Varn and Lessing", instance_of="province of Canada"), "Varn and Lessing is"),
        (entity("Himalayas", instance_of="mountain range"), "The Himalayas are"),
        (person(educated_at="Varn University in St. Louis"), "at Varn University"),
        (person(born=date(1950, precision=Precision.DECADE)), "born in the 1950s"),
        (entity("Varncoin", instance_of="software", published=date(2015)), "is software."),
        (firm(formed_in="Potomac"), "in Potomac."),
        (firm(owner="Piero de' Varni"), "by Piero"),
        (person(died=date(2020), ethnicity="Greeks"), "was of Greek ethnicity"),
        (person(died=date(2020), ethnicity="Poles"), "is recorded as “Poles”"),
        (person(award="Dame Commander of the Order of the Bath"), "was made a Dame Commander"),
        (person(occupation=["actor", "film actor"]), "is an actor."),
        (town(fact("capital", "Oster", end=date(2002)), capital="Wester"), "its former capital was"),
    ],
)
def test_wording(subject, words):
    assert words in full(subject)


@pytest.mark.parametrize(
    ("subject", "untrue"),
    [
        (entity("Varnia", instance_of="country", capital=["York", "Bath"]), "capitals are"),
        (entity("Varnia", instance_of="crown colony", named_after="Tom Reed"), "is a"),
        (entity("Varnian lira", instance_of="currency", replaced_by="euro"), "is a"),
        (town(located_in="German Confederation"), "town in the German"),
        (town(located_in="Old March", country=["Germany", "German Empire", "Nazi Germany"]), "town in Old"),
        (town(instance_of=["city", "historical country"], twin="York"), "was"),
        (town(fact("population", amount(900), when=date(2015)), dissolved=date(1802)), "was"),
        (firm(instance_of="military alliance", country="Poland", headquarters="Moscow"), "Polish"),
        (town(country=["Old March", "Kingdom of Holland"]), "town in Old"),
        (person(born=[], handedness="right-handed"), "was right"),
        (town(instance_of=["big city", "ancient city"]), "was"),
        (town(instance_of=["town", "former capital"]), "was"),
        (town(located_in="United Kingdom", country="China"), "Kingdom, China"),
        (person(chairperson="Green Party"), "Green Party"),
        (town(occupation="athlete", country="Poland", population=amount(900)), "athlete"),
    ],
)
def test_nothing_doubtful_is_claimed(subject, untrue):
    assert untrue not in full(subject)


def test_an_end_before_the_start_is_a_conflict():
    war = entity("Varn War", instance_of="war", start_time=date(1920), end_time=date(1919))
    assert "19" not in full(war)
    assert reasons(war, "end_time") == {"conflicting values": 1}


def test_a_paragraph_rounds_a_converted_measure():
    place = town(area=amount("606.423602", "square kilometre"))
    assert "about 606 square" in say(place)
    assert "606.423602" in full(place)


def test_a_sideline_stays_out_of_the_opening():
    singer = person(occupation=["singer", "film producer"], record_label="Finch Records")
    assert "is a singer." in say(singer)
    assert "film producer" in full(singer)


def test_a_title_that_is_a_pronoun_gets_no_possessive():
    facts = {
        "genre": ["drama", "satire"],
        "cast": "Tom Reed",
        "screenwriter": "Eve Hart",
        "award": "Palme d'Or",
    }
    assert "It's" not in full(entity("It", instance_of="film", named_after="Bill Hart", **facts))


def test_the_same_place_of_birth_and_death_is_not_paired():
    york = thing("York")
    assert "York and died" not in say(person(birthplace=york, deathplace=york, died=date(2020)))


def test_no_pronoun_follows_a_clause_about_the_value():
    source = Fact(Predicate("urn:test:from", "derived from"), thing("Blue Vase"), is_incoming=True)
    colour = Fact(Predicate("urn:test:glaze", "glaze"), thing("celadon"))
    text = say(entity("Red Mill", source, colour, instance_of="painting"), length="full", incoming=True)
    assert " it" not in text.partition("Blue Vase")[2].lower()


def test_a_date_still_to_come_is_said_as_a_plan():
    gig = full(entity("Spring Gig", instance_of="concert", start_time=date(2929, 4, 5), performer="Tom Reed"))
    assert "is scheduled for April 5, 2929" in gig
    assert " was " not in gig
    assert "is due in 2931" in full(entity("Dust", instance_of="film", published=date(2931)))


def test_a_name_with_a_digit_keeps_its_case():
    assert "Db-01" not in full(entity("db-01", instance_of="server"))


def test_several_undated_forms_of_government_are_not_all_claimed_for_today():
    state = entity("Varnia", instance_of="country", government=["republic", "absolute monarchy"])
    assert "has been" in full(state)
