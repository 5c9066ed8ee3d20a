"""Entries into sentences: related facts together, and no sentence overloaded."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from kgverb.facts import Kind
from kgverb.frames import Frame, Item, Role, Shape
from kgverb.messages import Entry, Message, Subject
from kgverb.slots.phrasebook import Phrasebook, Position, Slot
from kgverb.tables import read_toml

PARTIAL_SHAPES = (Shape.PARTIAL, Shape.FORMER_PARTIAL, Shape.NEUTRAL_PARTIAL)
_MOST_ITEMS = 3
_MOST_LOAD = 6


@cache
def _places(is_person: bool) -> dict[str, tuple[int, int]]:
    groups = read_toml("english/planning.toml")["topics"]["person" if is_person else "other"]
    return {
        topic: (number, place) for number, group in enumerate(groups) for place, topic in enumerate(group)
    }


def order_of(slot: Slot, kind: Kind) -> tuple[int, int, int]:
    """The slot's group of topics, its topic's place in that, and its own place in the topic."""
    places = _places(kind is Kind.PERSON)
    return *places.get(slot.topic, places["other"]), slot.order


def message_of(kind: Kind, role: Role, subject: Subject, entries: Sequence[Entry]) -> Message:
    return Message(Frame(kind, role, tuple([entry.item for entry in entries])), subject, tuple(entries))


def can_be_verb(entry: Entry, kind: Kind, book: Phrasebook) -> bool:
    return _usual_verb(entry.item, kind, book) is not None


@lru_cache(2**14)
def _usual_verb(item: Item, kind: Kind, book: Phrasebook) -> tuple[str, ...] | None:
    return next(
        (phrase.tokens for phrase in book.phrases(item, kind) if phrase.position is Position.VERB), None
    )


@lru_cache(2**16)
def _go_together(items: tuple[Item, ...], kind: Kind, book: Phrasebook) -> bool:
    """Whether the items' phrases make one easy sentence, in this order."""
    verbs = [_usual_verb(item, kind, book) for item in items]
    turns = [(one is None) != (other is None) for one, other in pairwise(verbs)]
    if any(turns[:-1]):
        return False  # the subject may change once, for the last item
    worded = {
        (verb, item.slot)
        for verb, item in zip(verbs, items, strict=True)
        if verb and "{label" not in str(verb)
    }
    if len({verb for verb, _ in worded}) < len(worded):
        return False  # "is a member of A and is a member of B"
    listings = [
        item
        for item in items
        if item.shape in PARTIAL_SHAPES or (item.shape is Shape.NEUTRAL and not _usual_verb(item, kind, book))
    ]
    # What follows "including A and B" may read as more of the list, and a second "including" is clumsy.
    return len(listings) <= 1


def _load(entry: Entry) -> int:
    """Roughly, how many things the reader must hold in mind."""
    extras = sum([bool(fact.start or fact.end or fact.details) for fact in entry.facts])
    return len(entry.facts) + (extras + 1) // 2 + (entry.item.shape in PARTIAL_SHAPES)


def _fits(entries: list[Entry], kind: Kind, book: Phrasebook) -> bool:
    if len(entries) > _MOST_ITEMS or not _go_together(tuple([entry.item for entry in entries]), kind, book):
        return False
    # In "the son of John, and his wife is", "his" could be John's.
    names_person = kind is Kind.PERSON and any(entry.value == "person" for entry in entries[:-1])
    if names_person and not all(can_be_verb(entry, kind, book) for entry in entries):
        return False
    return sum(map(_load, entries)) <= _MOST_LOAD


def into_sentences(entries: Sequence[tuple[int, Entry]], kind: Kind, book: Phrasebook) -> list[list[Entry]]:
    """Packs entries, each given in order with the number of its group of topics."""
    # A present and a former spouse go in one sentence.
    units: list[tuple[int, list[Entry]]] = []
    for group, entry in entries:
        is_same_slot = bool(units) and not entry.label and units[-1][1][-1].item.slot == entry.item.slot
        if is_same_slot and _fits([*units[-1][1], entry], kind, book):
            units[-1][1].append(entry)
        else:
            units.append((group, [entry]))
    packed: list[tuple[int, list[Entry]]] = []
    for group, unit in units:
        if packed and packed[-1][0] == group and _fits(packed[-1][1] + unit, kind, book):
            packed[-1][1].extend(unit)
        else:
            packed.append((group, unit))
    # Two short sentences of one build read better as one, even across topics.
    sentences: list[list[Entry]] = []
    for _, sentence in packed:
        pair = sentences[-1] + sentence if sentences else []
        if (
            len(pair) == 2
            and len({can_be_verb(entry, kind, book) for entry in pair}) == 1
            and _fits(pair, kind, book)
        ):
            sentences[-1] = pair
        else:
            sentences.append(sentence)
    return sentences
