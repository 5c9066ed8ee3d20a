"""Entries into sentences: related facts together, and no sentence overloaded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from kgverb.facts import Kind, label_of
from kgverb.frames import PARTIAL_SHAPES, Frame, Item, Role, Shape
from kgverb.messages import Entry, Message, Subject
from kgverb.records import record
from kgverb.slots.phrasebook import Phrasebook, Position, Slot
from kgverb.tables import read_toml

_PLANNING = read_toml("english/planning.toml")
_LONE_TOPICS = frozenset(_PLANNING["lone_topics"])
_PRIVATE_LIFE = _PLANNING["private_topics"]
_MOST_ITEMS = 3
_MOST_LOAD = 6
_SHORT_LOAD = 5


@cache
def _places(kind: Kind) -> dict[str, tuple[int, int]]:
    groups = _PLANNING["topics"].get(kind, _PLANNING["topics"]["other"])
    return {
        topic: (number, place) for number, group in enumerate(groups) for place, topic in enumerate(group)
    }


def order_of(slot: Slot, kind: Kind) -> tuple[int, int, int]:
    """The slot's group of topics, its topic's place in that, and its own place in the topic."""
    places = _places(kind)
    return *places.get(slot.topic, places["other"]), slot.order


def message_of(kind: Kind, role: Role, subject: Subject, entries: Sequence[Entry]) -> Message:
    return Message(Frame(kind, role, tuple([entry.item for entry in entries])), subject, tuple(entries))


def is_turned(entry: Entry) -> bool:
    """Whether an entry's value may be the subject of its words."""
    return bool(entry.label) and entry.facts[0].is_incoming


def can_be_verb(entry: Entry, kind: Kind, book: Phrasebook) -> bool:
    return _usual_verb(entry.item, kind, book) is not None


@lru_cache(2**14)
def can_be_noun(item: Item, kind: Kind, book: Phrasebook) -> bool:
    return any(phrase.position in (Position.HEAD, Position.BEFORE) for phrase in book.phrases(item, kind))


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
    if any(turns[:-1]) or (len(items) > 2 and turns[-1] and not verbs[0]):
        return False  # the subject may change once: for the last item, and not after two clauses
    worded = {
        (verb, item.slot)
        for verb, item in zip(verbs, items, strict=True)
        if verb and "{label" not in str(verb)
    }
    if len({verb for verb, _ in worded}) < len(worded):
        return False  # "is a member of A and is a member of B"
    # What follows "including A and B" may read as more of the list.
    return not any(_is_open_list(item, kind, book) for item in items[:-1]) or (
        len(items) == 2 and not any(verbs)
    )


def _is_open_list(item: Item, kind: Kind, book: Phrasebook) -> bool:
    return item.shape in PARTIAL_SHAPES or (item.shape is Shape.NEUTRAL and not _usual_verb(item, kind, book))


def _load(entry: Entry) -> int:
    """Roughly, how many things the reader must hold in mind."""
    extras = sum([bool(fact.start or fact.end or fact.details) for fact in entry.facts])
    if len(entry.facts) > 2 and any(", " in label_of(fact.value) for fact in entry.facts):
        return _MOST_LOAD  # a list with semicolons needs a sentence of its own
    return len(entry.facts) + (extras + 1) // 2 + (entry.item.shape in PARTIAL_SHAPES)


@dataclass(slots=True)
class _Draft:
    group: int
    topic: str
    entries: list[Entry]


@record
class Grouper:
    kind: Kind
    has_pronoun: bool
    book: Phrasebook

    def sentences(self, entries: Sequence[tuple[Slot, Entry]]) -> list[list[Entry]]:
        """Packs entries, which are given in order."""
        units = [_Draft(order_of(slot, self.kind)[0], slot.topic, [entry]) for slot, entry in entries]
        if len(units) < 2:
            return [unit.entries for unit in units]
        drafts = self._merge(self._merge(units, _are_of_one_slot), _are_of_one_group)
        topics = [draft.topic for draft in drafts]
        if topics[:1] + topics[-1:] == ["birth", "death"] and topics.count("death") == 1:
            birth, death = drafts[0].entries, drafts[-1].entries
            is_elsewhere = birth[0].facts[0].value != death[0].facts[0].value
            # "was born in Ulm and died in Bern"
            if len(birth) == len(death) == 1 and is_elsewhere and self._fits(birth + death):
                birth += drafts.pop().entries
                drafts[0].topic = "death"  # so that nothing follows it
        return [draft.entries for draft in self._merge(drafts, self._are_short)]

    def _merge(self, drafts: list[_Draft], belong: Callable[[_Draft, _Draft], bool]) -> list[_Draft]:
        merged = drafts[:1]
        for draft in drafts[1:]:
            if belong(merged[-1], draft) and (entries := self._joined(merged[-1].entries, draft.entries)):
                merged[-1].entries = entries
            else:
                merged.append(draft)
        return merged

    def _joined(self, first: list[Entry], second: list[Entry]) -> list[Entry] | None:
        if self._fits(first + second):
            return first + second
        can_wait = (
            _is_open_list(first[-1].item, self.kind, self.book) and first[-1].item.slot != second[0].item.slot
        )
        turned = [*first[:-1], *second, first[-1]]
        return turned if can_wait and self._fits(turned) else None

    def _are_short(self, first: _Draft, second: _Draft) -> bool:
        """Two short sentences of one build read better as one, even across topics."""
        pair = first.entries + second.entries
        topics = [first.topic, second.topic]
        is_lone = self.kind is Kind.PERSON and not _LONE_TOPICS.isdisjoint(topics) and topics != _PRIVATE_LIFE
        is_short = len(pair) == 2 or (self.kind is Kind.PERSON and sum(map(_load, pair)) <= _SHORT_LOAD)
        if (
            is_lone
            or not is_short
            or (len(pair) > 2 and len({entry.item.slot for entry in pair}) < len(pair))
        ):
            return False
        return len({can_be_verb(entry, self.kind, self.book) for entry in pair}) == 1 and self._fits(pair)

    def _fits(self, entries: list[Entry]) -> bool:
        items = tuple([entry.item for entry in entries])
        if len(items) > _MOST_ITEMS or not _go_together(items, self.kind, self.book):
            return False
        if any(is_turned(entry) and not can_be_verb(entry, self.kind, self.book) for entry in entries[:-1]):
            return False  # after "B was derived from A", "it" would be B
        if any(self.leaves_it_unclear(*pair) for pair in pairwise(entries)):
            return False
        if len(entries) > 2 and not self._may_lead_three(entries):
            return False
        # A second clause needs a pronoun. In "the son of John, and his wife is", "his" could be John's.
        names_person = self.kind is Kind.PERSON and any(entry.value == "person" for entry in entries[:-1])
        needs_verbs = names_person or not self.has_pronoun
        if needs_verbs and not all(can_be_verb(entry, self.kind, self.book) for entry in entries):
            return False
        return sum(map(_load, entries)) <= _MOST_LOAD

    def leaves_it_unclear(self, last: Entry, following: Entry, is_first: bool = False) -> bool:
        """After "its capital is Varn", the "it" of "it was founded" could be Varn.

        ``is_first``: the last entry's is the only sentence so far, so that any lone value is a rival.
        """
        names_one = len(last.facts) == 1 and (last.value == "place" or (is_first and last.value == "name"))
        return (
            names_one
            and self.kind is not Kind.PERSON
            and not can_be_verb(last, self.kind, self.book)
            and can_be_verb(following, self.kind, self.book)
        )

    def _may_lead_three(self, entries: list[Entry]) -> bool:
        """Not "borders A and B, and lies on C, and its capital is D", nor a long list before two verbs."""
        first, last = entries[0], entries[-1]
        if last.label and not first.label:
            return False  # an open slot may come as a clause
        turns = can_be_verb(first, self.kind, self.book) and not can_be_verb(last, self.kind, self.book)
        if turns and self.kind is not Kind.PERSON:
            return False
        if first.value == "thing" and any(", " in label_of(fact.value) for fact in first.facts):
            return False  # its comma would pass for the list's
        return _load(first) <= (1 if turns else 2)


def _are_of_one_slot(first: _Draft, second: _Draft) -> bool:
    """As a present and a former spouse are."""
    entry = second.entries[0]
    return not entry.label and first.entries[-1].item.slot == entry.item.slot


def _are_of_one_group(first: _Draft, second: _Draft) -> bool:
    return first.group == second.group
