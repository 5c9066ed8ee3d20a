"""Entries into sentences: related facts together, and no sentence overloaded."""

from collections.abc import Sequence
from functools import cache

from kgverb.facts import Kind
from kgverb.frames import Frame, Role, Shape
from kgverb.messages import Entry, Message, Subject
from kgverb.slots.phrasebook import Phrasebook, Position, Slot
from kgverb.tables import read_toml

_MOST_ITEMS = 3
_MOST_LOAD = 6
_PARTIAL_SHAPES = (Shape.PARTIAL, Shape.FORMER_PARTIAL, Shape.NEUTRAL_PARTIAL)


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
    return any(phrase.position is Position.VERB for phrase in book.phrases(entry.item, kind))


def _load(entry: Entry) -> int:
    """Roughly, how many things the reader must hold in mind."""
    extras = sum(bool(fact.start or fact.end or fact.details) for fact in entry.facts)
    return len(entry.facts) + (extras + 1) // 2 + (entry.item.shape in _PARTIAL_SHAPES)


def _fits(sentence: list[Entry], entry: Entry, kind: Kind, book: Phrasebook) -> bool:
    if len(sentence) >= _MOST_ITEMS or sum(map(_load, sentence)) + _load(entry) > _MOST_LOAD:
        return False
    # What follows "including A and B" would read as more of the list, and a second "including" is clumsy.
    if entry.item.shape in _PARTIAL_SHAPES and any(other.item.shape in _PARTIAL_SHAPES for other in sentence):
        return False
    # In "the son of John, and his wife is", "his" could be John's.
    names_person = kind is Kind.PERSON and any(other.value == "person" for other in sentence)
    is_all_verbs = names_person and all(can_be_verb(other, kind, book) for other in (*sentence, entry))
    return is_all_verbs or not names_person


def into_sentences(entries: Sequence[tuple[int, Entry]], kind: Kind, book: Phrasebook) -> list[list[Entry]]:
    """Packs entries, each given in order with the number of its group of topics."""
    packed: list[tuple[int, list[Entry]]] = []
    for group, entry in entries:
        if packed and packed[-1][0] == group and _fits(packed[-1][1], entry, kind, book):
            packed[-1][1].append(entry)
        else:
            packed.append((group, [entry]))
    # Two short sentences in a row read better as one, even across topics.
    sentences: list[list[Entry]] = []
    for _, sentence in packed:
        is_pair = bool(sentences) and len(sentences[-1]) == len(sentence) == 1
        if is_pair and _fits(sentences[-1], sentence[0], kind, book):
            sentences[-1] += sentence
        else:
            sentences.append(sentence)
    return sentences
