from decimal import Decimal

import pytest

from kgverb.facts import Date, Fact, Kind, Predicate, Quantity, Thing
from kgverb.frames import JOINER, Frame, Item, Part, Role, Template
from kgverb.messages import Entry, Message, Subject
from kgverb.settings import SHIPPED_MODEL
from kgverb.surface.realiser import Realiser


class Writer:
    """Says templates written as text: " / " divides the parts, and each with a gap is the next item."""

    def __init__(self):
        self.templates = {}

    def fact(self, value, **fields):
        if isinstance(value, Fact):
            return value
        if isinstance(value, str):
            value = Thing(f"http://example.org/{value.replace(' ', '_')}", value)
        elif isinstance(value, int):
            value = Quantity(str(value), Decimal(value))
        for name, year in fields.items():
            fields[name] = Date(str(year), year) if isinstance(year, int) else year
        return Fact(Predicate("http://example.org/p", "p"), value, **fields)

    def entry(self, *values, slot="slot", **fields):
        return Entry(Item(slot), tuple(map(self.fact, values)), **fields)

    def message(self, templates, *entries, name="Ada Moss", kind=Kind.PERSON, role=Role.LATER, **subject):
        entries = tuple(entry if isinstance(entry, Entry) else self.entry(entry) for entry in entries)
        frame = Frame(kind, role, tuple(entry.item for entry in entries))
        scored = templates if isinstance(templates, dict) else {templates: 0.0}
        self.templates[frame] = tuple(Template(_parts(text), score, "test") for text, score in scored.items())
        subject.setdefault("pronoun", "she" if kind is Kind.PERSON else "it")
        broader = tuple(Thing("", label) for label in subject.pop("superclasses", ()))
        iri, classes = subject.pop("iri", "http://example.org/subject"), tuple(subject.pop("classes", ()))
        thing = Thing(iri, name, broader=broader, classes=classes)
        return Message(frame, Subject(thing, **subject), entries)

    def sentence(self, *arguments, locale="en-US", candidates=0, previous="", **fields):
        message = self.message(*arguments, **fields)
        return Realiser(SHIPPED_MODEL, locale, candidates).realise(message, self.templates, previous)

    def __call__(self, *arguments, **fields):
        return self.sentence(*arguments, **fields).text

    def phrase(self, template, *entries, **fields):
        return self(template, *entries, role=Role.SHORT, **fields)


def _parts(text):
    items = iter(range(9))
    return tuple(
        Part(next(items) if "_" in part else JOINER, tuple(part.split())) for part in text.split(" / ")
    )


@pytest.fixture
def say():
    return Writer()
