"""The phrase check, and the templates that pass it."""

from random import Random

import pytest

from kgverb.facts import Kind
from kgverb.frames import Frame, Item, Role, Shape
from kgverb.model import load_model
from kgverb.slots.phrasebook import Phrasebook
from kgverb.slots.syntax import compose, divide, flatten
from kgverb.training.random_frames import RandomFrames

BOOK = Phrasebook(
    {
        "birthplace": {"verb": ["{was} born | in _"]},
        "birthday": {"verb": ["{was} born | on _"]},
        "deathplace": {"verb": ["died in _"]},
        "father": {"verb": ["{is} the son of _"]},
        "child": {"verb": ["{is} the father of _"]},
        "rank": {"verb": ["{is} ranked _"]},
        "school": {"verb": ["{was} educated at _"]},
        "spouse": {"time": "changing", "verb": ["{is} married to _"]},
        "employer": {"time": "changing", "verb": ["{is} employed by _"]},
    }
)


def passes(text, *items):
    frame = Frame(
        Kind.PERSON, Role.LATER, tuple(item if type(item) is Item else Item(item) for item in items)
    )
    tokens = [int(token) if token.isdigit() else token for token in text.split()]
    return divide(frame, tokens, BOOK) is not None


def test_phrases_share_their_stems_and_auxiliaries():
    assert passes("{subject} {was} born in 0 on 1 and educated at 2 .", "birthplace", "birthday", "school")


@pytest.mark.parametrize(
    "text",
    [
        "{subject} {was} born in 1 and died in 0 .",
        "{subject} {was} born in 0 .",
        "{subject} {was} born in 0 , died in 1 and died in 1 .",
        "{subject} {was} born in 0 and died in 1 , a free agent .",
        "{subject} {was} born in 0 , died in 1 .",
    ],
)
def test_swapped_missing_repeated_and_added_facts_fail(text):
    assert passes("{subject} {was} born in 0 and died in 1 .", "birthplace", "deathplace")
    assert not passes(text, "birthplace", "deathplace")


def test_items_of_different_tenses_share_no_verb():
    text = "{subject} {is} married to 0 and employed by 1 ."
    assert passes(text, Item("spouse", Shape.UNDATED), Item("employer", Shape.UNDATED))
    assert not passes(text, Item("spouse", Shape.UNDATED), Item("employer", Shape.FORMER))


def test_a_role_shares_its_verb_only_with_another_role():
    assert passes("{subject} {is} the son of 0 and the father of 1 .", "father", "child")
    assert not passes("{subject} {is} the son of 0 and ranked 1 .", "father", "rank")


def test_whatever_is_composed_passes_the_check_with_each_gap_once():
    book, rng = load_model(None).phrasebook, Random(0)
    frames = RandomFrames(book, rng)
    drawn = [frames.draw() for _ in range(500)]
    composed = [(frame, parts) for frame in drawn if (parts := compose(frame, book, rng))]
    assert len(composed) > 250
    for frame, parts in composed:
        tokens = flatten(parts)
        assert sorted(token for token in tokens if type(token) is int) == list(range(len(frame.items)))
        assert divide(frame, tokens, book) is not None
