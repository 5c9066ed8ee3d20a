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
        ("isbnNumber", "0-14-01", "ISBN number"),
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
        ("forgery after", "Brill", "has the value Brill for “forgery after”"),
    ],
)
def test_other_shapes_say_something_of_the_subject(say, label, value, said):
    assert say(label, value) == f"Korvex 9 {said}."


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
