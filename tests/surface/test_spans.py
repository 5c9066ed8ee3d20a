"""Every shipped phrase, filled with random facts, gives a clean sentence whose spans are right."""

import re
from decimal import Decimal
from random import Random

import pytest

from kgverb.facts import Date, Detail, Fact, Kind, Precision, Predicate, Quantity, Thing, identify
from kgverb.frames import Frame, Item, Role
from kgverb.messages import Entry, Message, Subject, Tense
from kgverb.model import load_model
from kgverb.settings import SHIPPED_MODEL
from kgverb.slots.phrasebook import Position
from kgverb.slots.syntax import Joiner
from kgverb.surface.realiser import Realiser

BOOK = load_model(None).phrasebook
NAMES = [
    "Varn",
    "University of Varnia",
    "Paris, Texas",
    "Korvex Inc.",
    "Émile Zoé",
    "𝔘nion 😀 Hall",
    "Go Home!",
]
UNCLEAN = re.compile(r"  | [,.;)]|,[,.]|\.\.|[{}_|]|\b(the|an?) (the|an?)\b|^[a-z ]")


def random_values(slot, random):
    """Each value with the words that its span must hold."""
    if slot.value == "date":
        return [(Date("1879", 1879, 3, 14, Precision.DAY), "March 14, 1879")]
    if slot.value in ("number", "measure"):
        unit = "inch" if slot.value == "measure" else None
        return [(Quantity("42", Decimal(42), unit), "42 inches" if unit else "42")]
    names = random.sample(NAMES, random.randint(1, 4) if slot.count == "several" else 1)
    return [(Thing(f"urn:{name}", name), name) for name in names]


def random_fact(value, random):
    extras = random.choice(
        [{}, {}, {"start": Date("1990", 1990)}, {"details": (Detail("for", Thing("", "Zorble")),)}]
    )
    return Fact(Predicate("urn:p", None), value, **extras)


@pytest.mark.parametrize("kind", Kind)
def test_each_fact_has_a_span_on_its_own_words(kind):
    random, realiser = Random(kind), Realiser(SHIPPED_MODEL, "en-US")
    slots = [slot for slot in BOOK.slots(kind) if not slot.name.startswith("open_")]
    slots = [slot for slot in slots if slot.value != "noun" and Position.HEAD not in slot.positions]
    for first in slots:
        chosen = dict.fromkeys([first, random.choice(slots)])
        values = [random_values(slot, random) for slot in chosen]
        entries = tuple(
            Entry(
                Item(slot.name),
                tuple(random_fact(value, random) for value, _ in own),
                random.choice(list(Tense)),
                value=slot.value,
            )
            for slot, own in zip(chosen, values, strict=True)
        )
        frame = Frame(kind, Role.LATER, tuple(entry.item for entry in entries))
        subject = Subject(Thing("", random.choice(NAMES)), is_named=random.random() < 0.5)
        (templates,) = Joiner(BOOK).write([frame])
        if not templates:
            continue
        sentence = realiser.realise(Message(frame, subject, entries), {frame: templates})
        said = [(span.value, sentence.text[span.start : span.end]) for span in sentence.facts]
        assert sorted(said) == sorted((identify(value), words) for own in values for value, words in own)
        assert not UNCLEAN.search(sentence.text)
