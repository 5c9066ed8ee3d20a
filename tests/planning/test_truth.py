"""What may be said of a fact, and in which tense."""

import datetime
import re

import pytest
from items import amount, date, describe, entity, fact, person, reasons, say, thing

from kgverb.facts import Absent, Precision, Rank, Thing

TOWN = {"inception": date(1900), "population": amount(9), "country": "Finland", "government": "republic"}
TOWN |= {"height": amount(9, "metre"), "owner": "Korvex"}


def test_deprecated_facts_are_unsaid_and_leave_the_tense_alone():
    poet = person(
        fact("birthplace", "Leeds", rank=Rank.DEPRECATED),
        fact("died", date(2020), rank=Rank.DEPRECATED),
        birthplace="York",
    )
    assert say(poet, length="full") == "Ada Marlow (born March 4, 1980) is a poet. She was born in York."
    assert reasons(poet, "birthplace") == {"deprecated": 1}


def test_what_has_ended_is_said_in_the_past_with_its_years():
    text = say(
        person(
            fact("spouse", "Tom Reed", start=date(2000), end=date(2008)),
            fact("employer", "Korvex", end=Absent.UNKNOWN),
            fact("member_of", "Varnia Club", end=Absent.NONE),
        )
    )
    assert "was married to Tom Reed from 2000 to 2008" in text
    assert re.search(r"(?<!has )worked (for|at) Korvex|was employed by Korvex", text)
    assert re.search(r"(is a member of|belongs to) the Varnia Club", text)


def test_undated_spouses_are_not_claimed_for_today():
    assert "has been married to Tom Reed and Bill Hart" in say(person(spouse=["Tom Reed", "Bill Hart"]))


def test_a_dead_spouse_is_a_former_one():
    assert "was married to Tom Reed" in say(person(spouse=thing("Tom Reed", has_ended=True)))


def test_a_paragraph_names_no_former_value_in_place_of_a_withheld_current_one():
    former = fact("capital", "Oldvarn", start=date(1129), end=date(1255))
    current = fact("capital", "Varn", rank=Rank.PREFERRED, blocked="qualifier")
    country = entity("Varnia", former, current, instance_of="country")
    assert "Oldvarn" not in say(country)
    assert "Oldvarn from 1129 to 1255" in say(country, length="full")
    assert "Oldvarn" in say(entity("Varnia", former, instance_of="country"))


def test_preferred_rank_does_not_hide_former_values():
    company = entity(
        "Korvex",
        fact("chief", "Ann Boyd", start=date(2014), rank=Rank.PREFERRED),
        fact("chief", "Tom Reed", start=date(2000), end=date(2014)),
        instance_of="company",
    )
    text = say(company, length="full")
    assert "Ann Boyd since 2014" in text
    assert "Tom Reed from 2000 to 2014" in text


@pytest.mark.parametrize(
    "sign",
    [
        {"died": Absent.UNKNOWN},
        {"deathplace": Thing("urn:test:unnamed", None)},
        {"burial": "York Minster"},
        {"born": date(1890)},
    ],
)
def test_any_sign_of_death_gives_the_past(sign):
    assert " was a poet" in say(person(**sign))


def test_an_excluded_death_still_gives_the_past():
    text = say(person(died=date(2020)), exclude=["P570"])
    assert " was a poet" in text
    assert "2020" not in text


def test_no_sign_of_life_claims_neither_life_nor_death():
    text = say(person(born=[], birthplace="York", spouse=["Tom Reed", "Bill Hart"]))
    assert text.startswith("Ada Marlow, a poet, was born in York.")
    assert not re.search(r"\b(is|was|been) (a poet|married)", text)


def test_a_dissolved_body_is_in_the_past():
    text = say(entity("Korvex", instance_of="company", dissolved=date(1990)))
    assert text.startswith("Korvex was a company")
    assert say(entity("Korvex", instance_of="company", dissolved=date(1990)), length="short").startswith(
        "former"
    )


@pytest.mark.parametrize(
    ("dates", "said"),
    [
        ([date(2010, 8, 30), date(2010, 8, 31)], "– August 2010)"),
        ([date(2010), date(2010, 8, 31)], "– August 31, 2010)"),
        ([date(2010, 1, 5), date(2010, 8, 31)], "– 2010)"),
    ],
)
def test_rival_dates_give_what_they_share(dates, said):
    assert said in say(person(died=dates))


def test_rival_birthplaces_give_the_finest_or_nothing():
    town = thing("York", broader=(thing("England"),))
    assert "born in York." in say(person(birthplace=[thing("England"), town]))
    torn = person(birthplace=["York", "Leeds"])
    assert "born in" not in say(torn)
    assert reasons(torn, "birthplace") == {"conflicting values": 2}


def test_the_earliest_release_is_said():
    film = entity("Red Mill", instance_of="film", published=[date(2012, 1, 5), date(2011, 9, 23)])
    assert say(film) == "Red Mill is a 2011 film."


def test_a_coarse_date_stays_coarse():
    town = entity("Varn", instance_of="town", inception=date(1201, precision=Precision.CENTURY))
    assert "in the 13th century" in say(town)


def test_a_population_is_the_latest_and_carries_its_date():
    counts = [fact("population", amount(n), when=date(year)) for n, year in [(3900, 2001), (4200, 2011)]]
    assert "had a population of 4,200 in 2011" in say(entity("Varn", *counts, instance_of="town"))


def test_terms_of_one_post_are_merged():
    terms = [fact("position", "senator", start=date(year), end=date(year + 4)) for year in (2000, 2004, 2008)]
    text = say(person(*terms))
    assert text.count("senator") == 1
    assert "from 2000 to 2012" in text


def test_terms_with_a_gap_get_no_span():
    terms = [fact("position", "senator", start=date(year), end=date(year + 4)) for year in (2000, 2012)]
    assert not re.search("2000|2016", say(person(*terms)))


def test_nothing_is_received_after_death():
    text = say(person(fact("award", "Varnia Medal", when=date(2015)), died=date(2010)))
    assert "posthumously" in text


def test_a_phrase_takes_only_values_of_its_kind():
    text = say(person(party="independent politician", children=amount(0)), length="full")
    assert "member of" not in text
    assert "children" not in text


def test_a_parent_with_the_childs_name_is_left_out():
    assert say(person(mother="Ada Marlow"), length="full").count("Ada Marlow") == 1


def test_parent_and_child_are_not_swapped():
    text = say(person(father="Tom Reed", child="Bill Hart"), length="full")
    assert re.search("daughter of Tom Reed|father (is|was) Tom Reed", text)
    assert re.search("mother of Bill Hart|child(ren)? (is|include) Bill Hart", text)


@pytest.mark.parametrize(
    "values",
    [
        {"child": "Bill Hart", "children": amount(3)},
        {"child": [thing("Bill Hart"), Thing("urn:test:unnamed", None)]},
        {"child": [thing("Bill Hart"), Absent.UNKNOWN]},
    ],
)
def test_a_list_with_values_missing_is_worded_as_partial(values):
    assert re.search("includ(e|ing) Bill Hart", say(person(**values), length="full"))


def test_a_list_cut_for_length_is_partial_and_counted():
    honoured = person(award=[f"{name} Prize" for name in ("Abbot", "Boyd", "Cole", "Dunn", "Egan", "Ford")])
    assert "includ" in say(honoured)
    assert reasons(honoured, "award") == {"length": 3}
    assert "includ" not in say(honoured, length="full")


def test_several_owners_may_hold_only_shares():
    assert "owners" in say(entity("Korvex", instance_of="company", owner=["Ann Boyd", "Tom Reed"]))


def test_blocked_and_unnamed_values_are_counted():
    company = entity(
        "Korvex",
        fact("owner", "Ann Boyd", blocked="qualifier"),
        instance_of="company",
        chief=Thing("urn:test:unnamed", None),
    )
    assert say(company, length="full") == "Korvex is a company."
    assert reasons(company, "owner") == {"qualifier": 1}
    assert reasons(company, "chief") == {"value without a label": 1}


@pytest.mark.parametrize(
    ("name", "value"), [("religion", "Buddhism"), ("illness", "asthma"), ("convicted_of", "fraud")]
)
@pytest.mark.parametrize("born", [date(1980), []])
def test_private_facts_of_the_possibly_living_need_asking_for(name, value, born):
    living = person(born=born, **{name: value})
    assert value not in say(living, length="full")
    assert reasons(living, name) == {"sensitive": 1}
    assert value in say(living, only=[name])
    assert value in say(person(died=date(2020), **{name: value}), length="full")


@pytest.mark.parametrize(
    ("countries", "now"),
    [
        (["Republic of Venice", "Italy"], "Italy"),
        (["Kingdom of Scotland"], None),
        (["Bangladesh", "Pakistan"], None),
    ],
)
def test_a_town_is_not_put_in_a_state_that_may_be_gone(countries, now):
    text = say(entity("Varn", instance_of="city", country=countries), length="full")
    assert text.startswith(f"Varn is a city in {now}." if now else "Varn is a city.")
    assert re.search(r"(has been|was) (located )?in", text)


def test_a_recent_census_outweighs_a_historical_class():
    census = fact("population", amount(4200), when=date(datetime.date.today().year - 3))
    assert say(entity("Varn", census, instance_of=["city", "historical country"])).startswith(
        "Varn is a city"
    )


def test_an_undated_figure_is_not_claimed_for_today():
    assert "has a recorded population of 4,200" in say(
        entity("Varn", instance_of="town", population=amount(4200))
    )


def test_a_country_that_cannot_be_named_keeps_the_other_from_standing_alone():
    island = entity("Ireland", instance_of="island", country=["United Kingdom", "Ireland"])
    assert "island in the United Kingdom" not in say(island)


def test_a_doubted_value_left_unsaid_makes_the_list_partial():
    neighbours = ["Lapland", "Korvia", "Republic of Varnia"]
    text = say(entity("Varn", instance_of="province", borders=neighbours, **TOWN))
    assert "Varnia" in text or "includ" in text


def test_an_undated_employer_of_someone_who_may_be_dead_is_not_todays():
    assert "employers include" not in say(person(born=[], employer=["Korvex", "Finch"]), length="full")


def test_a_class_dated_after_the_end_is_not_what_the_subject_was():
    later = fact("instance_of", "delegated commune", start=date(2017))
    assert "delegated" not in say(
        entity("Varn", later, instance_of="commune", dissolved=date(2016)), length="full"
    )


def test_a_wikis_page_is_no_value():
    company = entity("Korvex", instance_of="company", owner="Category:Varnia")
    assert reasons(company, "owner") == {"wiki housekeeping": 1}


def test_a_wars_countries_are_not_taken_for_its_place():
    war = entity("Varnian War", instance_of="war", country=["Poland", "Spain"], location="Iraq")
    assert not re.search("in (countries including )?(Poland|Spain)", say(war, length="full"))


def test_a_company_with_a_successor_is_in_the_past():
    assert "was a company" in say(entity("Korvex", instance_of="company", replaced_by="Finch"))


def test_a_body_whose_only_states_are_gone_is_not_said_to_exist():
    party = entity("Varn Party", instance_of="party", country=thing("Soviet Union", has_ended=True))
    assert not re.search(r"\bis an? ", say(party))


def test_a_region_is_doubted_where_a_past_country_was_left_undated():
    ended = fact("country", "Kingdom of Varnia", start=date(1918), end=date(1940))
    countries = ["Varnian Soviet Republic", "Moldova"]
    town = entity("Varn", ended, instance_of="city", country=countries, located_in="Korv Governorate")
    assert say(town).startswith("Varn is a city in Moldova.")


def test_one_holders_date_does_not_end_a_list():
    former = fact("chief", "Tom Reed", end=date(2014))
    assert "Tom Reed (until 2014) and Ann Boyd" in say(
        entity("Korvex", former, instance_of="company", chief="Ann Boyd")
    )


def test_a_kind_of_company_is_a_common_noun():
    kind = entity("map company", subclass_of="publisher", industry="printing")
    assert say(kind).startswith("A map company is a type of publisher")


def test_a_river_can_be_in_several_countries():
    text = say(entity("Varn", instance_of="river", country=["France", "Spain"]))
    assert re.search("is a river in (France and Spain|Spain and France)", text)


@pytest.mark.parametrize(
    "state",
    [
        entity("Varnian Empire", instance_of="empire"),
        entity("Varnia", instance_of="country", replaced_by="Korvia"),
    ],
)
def test_a_state_that_may_be_gone_is_not_said_to_exist(state):
    assert not re.search(r"\b(is|was) an? (empire|country)", say(state))


@pytest.mark.parametrize(
    ("event", "verb"),
    [
        (entity("Varnian War", instance_of="war"), "was"),
        (entity("Varnian Revolt", instance_of="war", start_time=date(1850)), "was"),
        (entity("Varnian Revolt", instance_of="war", start_time=date(datetime.date.today().year - 3)), "is"),
        (entity("2990 Varnia Cup", instance_of="tournament"), "is"),
        (entity("Varnia Festival", instance_of="film festival"), "is"),
        (entity("12th Varnia Festival", instance_of="film festival"), "was"),
    ],
)
def test_an_event_is_past_unless_something_says_otherwise(event, verb):
    assert f"{event.label} {verb} " in say(event)


def test_a_class_alone_claims_neither_life_nor_death():
    assert say(entity("Ada Marlow", instance_of="human")) == "Ada Marlow is the name of a person."


def test_no_fact_is_an_error_and_not_an_empty_text():
    assert describe(entity("Varn", country=Thing("urn:test:unnamed", None))).kind == "nothing_to_say"
