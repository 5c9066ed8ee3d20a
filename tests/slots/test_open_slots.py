"""Predicates with no slot of their own read well by the shape of their labels, the right way round."""

from random import Random

import pytest

from benchmarks.unseen_predicates import with_open_slots_only
from kgverb import Verbalizer
from kgverb.facts import Date, Kind, Thing
from kgverb.model import load_model
from kgverb.slots.open import open_slot, words_of
from kgverb.tables import read_toml


@pytest.fixture(scope="module")
def say(tmp_path_factory):
    verbalizer = Verbalizer(model=with_open_slots_only(tmp_path_factory.mktemp("open")))
    return lambda label, value: verbalizer.verbalize([["Korvex 9", label, value]]).text


@pytest.mark.parametrize(
    ("label", "value", "said"),
    [
        ("twinned administrative body", "Brill", "twinned administrative body"),
        ("hasAuthor", "Brill", "author"),
        ("HAS_AUTHOR", "Brill", "author"),
        ("has-author", "Brill", "author"),
        ("isbnNumber", "Brill", "ISBN number"),
        ("editor-in-chief", "Brill", "editor-in-chief"),
        ("origin of the watercourse", "Brill", "origin"),
        ("topic's main portal", "Brill", "main portal"),
        ("United States Navy designation", "Brill", "United States Navy designation"),
        ("maximum Strahler number", "Brill", "maximum Strahler number"),
        ("Has Brillo licence", "Brill", "Brillo licence"),
        ("delivery location", "Brill", "delivery location"),
        ("fruit type", "Brill fruit", "fruit type"),
        ("programming-language", "Brill", "programming language"),
        ("co-author", "Brill", "co-author"),
        ("kickOff", "May 1, 2019", "kick-off"),
        ("status", "active", "status"),
        ("Date Of Audit", "Brill", "date of audit"),
        ("http://example.org/terms#leadEngineer", "Brill", "lead engineer"),
    ],
)
def test_a_noun_names_the_value(say, label, value, said):
    assert say(label, value) in (f"The {said} of Korvex 9 is {value}.", f"Korvex 9's {said} is {value}.")


@pytest.mark.parametrize(
    ("label", "value", "said"),
    [
        ("is_part_of", "Brill", "is part of Brill"),
        ("tributaryOf", "Brill", "is a tributary of Brill"),
        ("isAuthorOf", "Brill", "is the author of Brill"),
        ("member of sports team", "Brill", "is a member of Brill"),
        ("designed by", "Brill", "was designed by Brill"),
        ("maintainedBy", "Brill", "is maintained by Brill"),
        ("compatible with", "Brill", "is compatible with Brill"),
        ("dependsOn", "Brill", "depends on Brill"),
        ("REPORTS_TO", "Brill", "reports to Brill"),
        ("opens", "09:30", "opens at 09:30"),
        ("RATED", "Brill", "rated Brill"),
        ("rated", "PG", "is rated PG"),
        ("lostTo", "Brill", "lost to Brill"),
        ("expiresOn", "2020-02-03", "expires on February 3, 2020"),
        ("inStock", "false", "is not in stock"),
        ("influenced", "Brill", "influenced Brill"),
        ("competed in", "Brill", "competed in Brill"),
        ("partnership with", "Brill", "has a partnership with Brill"),
        ("territory overlaps", "Brill", "overlaps Brill"),
        ("does not use", "Brill", "does not use Brill"),
        ("not found in", "Brill", "is not found in Brill"),
        ("wingspan", "34.1 m", "has a wingspan of 34.1 metres"),
        ("number of platforms", "12", "has 12 platforms"),
        ("number of platforms", "1", "has 1 platform"),
        ("number of visits", "12", "has 12 visits"),
        ("is a branch of organisation", "Brill", "is a branch of Brill"),
        ("numPages", "212", "has 212 pages"),
        ("launchDate", "1999-03-04", "was launched on March 4, 1999"),
        ("lastDeployedAt", "2024-02-11", "was last deployed on February 11, 2024"),
        ("selectedByNasa", "1963", "was selected by NASA in 1963"),
        ("isDeprecated", "false", "is not deprecated"),
        ("is_active", "true", "is active"),
        ("hasGarden", "true", "has a garden"),
        ("hasParking", "false", "has no parking"),
        ("part of the structure", "Brill", "is part of Brill"),
        ("member of this club", "Brill", "is a member of Brill"),
        ("shares boundary with", "Brill", "shares a boundary with Brill"),
        ("quotes work", "Brill", "quotes Brill"),
        ("partially contains", "Brill", "partially contains Brill"),
        ("studied by", "Brill", "is studied by Brill"),
        ("site of geological discovery", "Brill", "was discovered at Brill"),
        ("construction method", "Brill", "was built using Brill"),
        ("input device", "Brill", "uses Brill for input"),
        ("voting system", "postal voting", "uses postal voting"),
        ("effective date", "1999-03-04", "came into effect on March 4, 1999"),
        ("first publication year", "1999", "was first published in 1999"),
        ("tariff zone", "4", "is in tariff zone 4"),
        ("sugar", "4.5 g", "has a sugar content of 4.5 grams"),
        ("half-life", "4 days", "has a half-life of 4 days"),
        ("total goals in career", "12", "has 12 career goals"),
        ("number of parts of this work", "12", "has 12 parts"),
        ("roof shape", "conical roof", "has a conical roof"),
        ("station class", "copper station", "is a copper station"),
        ("BRL rating", "BRL 12", "is rated BRL 12"),
        ("forgery after", "Brill", "has the value Brill for “forgery after”"),
    ],
)
def test_other_shapes_say_something_of_the_subject(say, label, value, said):
    assert say(label, value) == f"Korvex 9 {said}."


@pytest.mark.parametrize(
    ("label", "value", "said"),
    [
        ("date depicted", "1999", "The date depicted in Korvex 9 is 1999."),
        ("trophy won", "Brill", "The trophy won by Korvex 9 is Brill."),
        ("fossil found in this unit", "Brill", "The fossil found in Korvex 9 is Brill."),
        ("plaque mentions", "Brill", "Korvex 9's plaque mentions Brill."),
        ("maiden voyage", "1999-03-04", "The maiden voyage of Korvex 9 was on March 4, 1999."),
        ("last purchase", "1999-03-04", "The last purchase of Korvex 9 was on March 4, 1999."),
        ("PO Box", "3081", "The PO Box for Korvex 9 is 3081."),
        ("minimum number of players", "2", "The minimum number of players for Korvex 9 is 2."),
    ],
)
def test_a_label_that_holds_more_than_a_noun(say, label, value, said):
    assert say(label, value) == said


def test_having_a_part_is_not_being_one():
    assert open_slot("has part(s) of the class")[0] == "open_noun"


def test_what_lies_ahead_is_not_said_to_have_happened():
    assert open_slot("launch date", values=[Date("", 2999)]) == ("open_noun", "launch date")


@pytest.mark.parametrize(
    ("label", "phrase"),
    [
        ("hasAuthor", "{is} {a} {label} of _"),
        ("is_part_of", "_ {is:value} {label} {subject}"),
        ("designed by", "_ {was:value} {label} {subject}"),
        ("tributary of", "_ {is:value} {a} {label} {subject}"),
    ],
)
def test_an_incoming_triple_is_turned_round(label, phrase):
    slot = load_model(None).phrasebook.slot(open_slot(label, is_incoming=True)[0], Kind.CONCEPT)
    assert " ".join(slot.phrases[0].tokens) == phrase


def test_every_rule_names_a_slot_of_the_phrasebook():
    slots = {slot for _, slot, *_ in read_toml("english/labels.toml")["rules"] if slot}
    assert slots <= load_model(None).phrasebook.tables.keys()


def test_any_label_gets_a_slot_and_words():
    words = " ".join(read_toml("english/labels.toml")["classes"].values()).split()
    words = words[::7] + ["has", "is", "of", "by", "not", "number", "date", "{0}", "(", "É", "_"] * 20
    rng, tables = Random(0), load_model(None).phrasebook.tables
    for _ in range(1500):
        label = rng.choice(" _").join(rng.choices(words, k=rng.randint(1, 5)))
        values = rng.choice([[], [Date("", 1990)], [Thing("", "25F")], [Thing("", "oak")]])
        slot, said = open_slot(label, rng.random() < 0.3, values)
        assert slot in tables, label
        assert said.strip(), label


def test_words_of_an_identifier():
    assert words_of("associatedBand/musicalArtist") == "associated band or musical artist"
