"""Plans a given set of triples: each is said exactly once, and nothing else."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import inf, log
from typing import Any, NamedTuple

from kgverb.facts import Kind, Thing, identify
from kgverb.frames import MAX_ITEMS, Frame, Item, Role, Shape
from kgverb.messages import Entry, Listing, Message
from kgverb.model import Model
from kgverb.pairs import Triple, check_triples, name_of
from kgverb.planning.addresses import join_places
from kgverb.planning.grouping import message_of, order_of
from kgverb.planning.habits import Habits
from kgverb.planning.lives import Life
from kgverb.planning.senses import predicate_words
from kgverb.planning.statements import Statement, Topic, TopicReader
from kgverb.planning.values import others
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import Position, Slot, is_gap
from kgverb.slots.syntax import compose
from kgverb.surface.adjectives import adjective
from kgverb.surface.ngrams import load_ngrams
from kgverb.tables import read_toml

_PLANNING = read_toml("english/planning.toml")
_REMEMBERED = 2**14
_LONGEST_LIST = 3  # of verbs, or of clauses
_MAX_RELATIVE = 3  # statements in a relative clause
_MAX_DEPTH = 2  # a clause of one statement may hold another
_MAX_COMPARED = 30  # statements whose order is settled pair by pair
# How likely a sentence is to say so many triples, before asking which they are.
SIZE_SHARES = {1: 0.35, 2: 0.4, 3: 0.2, 4: 0.04, 5: 0.01}
_HUMAN = (Kind.PERSON, "instance_of")
_JOINS = (0.5, 0.7, 0.85)  # two statements of unrelated topics, of related ones, of the same one


class _Outline(NamedTuple):
    """What ordering and grouping need to know of a statement."""

    key: str
    slot: Slot
    positions: frozenset[Position]  # of the phrases that suit it, and can be listed
    size: int  # its own, which a long list doubles, and that of its relative clauses
    has_relative: bool
    is_linked: bool  # its value is another subject


class TriplePlanner:
    def __init__(self, slot_map: SlotMap, model: Model) -> None:
        self._book = slot_map.book
        self._habits = Habits.load(model.folder)
        self._arrange = lru_cache(_REMEMBERED)(self._find_arrangement)
        self._positions = lru_cache(_REMEMBERED)(self._find_positions)
        self._is_sayable = lru_cache(_REMEMBERED)(lambda frame: compose(frame, self._book) is not None)
        self._reader = TopicReader(slot_map, load_ngrams(model.folder))

    def plan(self, triples: Iterable[Sequence[Any]]) -> list[Message]:
        topics = self.read_topics(check_triples(triples))
        join_places(topics, self._reader)
        messages: list[Message] = []
        objects = {name for topic in topics.values() for name in _links(topic, topics)}
        # Subjects that nothing points at come first, and each is followed by those that it names.
        waiting = sorted(topics, key=lambda name: (name in objects, -len(topics[name].statements)))[::-1]
        while waiting:
            if topic := topics.pop(waiting.pop(), None):
                said = list(self._tell(topic, topics))
                messages += said
                waiting += reversed(
                    [name for message in said for name in _names_in(message) if name in topics]
                )
        return with_short_names(messages) if len(messages) > 1 else messages

    def read_topics(self, triples: Sequence[Triple]) -> dict[str, Topic]:
        return self._reader.read_all(triples)

    def _tell(self, topic: Topic, unsaid: dict[str, Topic]) -> Iterator[Message]:
        """A subject's sentences. The subjects that they say in relative clauses leave ``unsaid``."""
        opening, rest = self._opening(topic, unsaid)
        if opening:
            yield opening
        entries = [self._with_relative(statement, unsaid, 1) for statement in rest]
        if len(entries) == 1:
            if topic.lone and len(entries[0].facts) == 1 and not entries[0].relative:
                entries = [topic.lone]
            yield message_of(topic.kind, Role.LATER, topic.subject, entries)
            return
        outlines = tuple(
            self._outline(statement, entry, topic.kind, unsaid)
            for statement, entry in zip(rest, entries, strict=True)
        )
        subject = topic.subject
        for group in self._arrange(outlines, topic.kind, topic.is_uncertain):
            yield message_of(topic.kind, Role.LATER, subject, [entries[index] for index in group])
            # After "Bhangra is a fusion of rock", "it" could be bhangra.
            is_rivalled = subject.pronoun == "it" and _has_leading_gap(outlines[group[-1]].slot)
            subject = replace(topic.subject, has_pronoun=False) if is_rivalled else topic.subject

    def _outline(self, statement: Statement, entry: Entry, kind: Kind, unsaid: dict[str, Topic]) -> _Outline:
        is_linked = bool(entry.relative) or any(
            name_of(triple.object) in unsaid for triple in statement.triples
        )
        key = predicate_words(statement.triples[0].predicate)
        positions = self._positions(entry.item, kind)
        return _Outline(key, statement.slot, positions, _size(entry), bool(entry.relative), is_linked)

    def _opening(self, topic: Topic, unsaid: dict[str, Topic]) -> tuple[Message | None, list[Statement]]:
        """ "X is a Danish singer", where the triples say what X is, and the statements that remain."""
        statements = list(topic.statements)
        heads = [statement for statement in statements if Position.HEAD in statement.slot.positions]
        # That a person is a human is no news to open with.
        head = next((each for each in heads if (topic.kind, each.slot.name) != _HUMAN), None)
        if head is None or (len(statements) == 1 and topic.life is not Life.UNKNOWN):
            return None, statements
        chosen = [head]
        for names in _PLANNING["openings"][topic.kind]["modifiers"]:
            chosen += [
                statement
                for name in names
                for statement in statements
                if statement.slot.name == name
                and statement.slot.positions & {Position.BEFORE, Position.AFTER}
                and not any(name_of(triple.object) in unsaid for triple in statement.triples)
            ][:1]
        entries = [_as_modifier(statement) for statement in chosen]
        rest = others(statements, chosen)
        role = Role.OPENING
        if topic.life is Life.UNKNOWN:
            # "is" or "was" would claim that the person is alive, or dead.
            event = next(
                (s for s in rest if s.slot.time == "event" and Position.VERB in s.slot.positions), None
            )
            role = Role.APPOSITION if event else Role.REPUTE
            if event:
                rest.remove(event)
                entries.append(self._with_relative(event, unsaid, 1))
        elif not chosen[1:] and len(rest) < 2:
            return None, statements
        return message_of(topic.kind, role, topic.subject, entries), rest

    def _with_relative(self, statement: Statement, unsaid: dict[str, Topic], depth: int) -> Entry:
        """A statement's entry, with all that there is to say of its value if that fits in a clause."""
        name = name_of(statement.triples[-1].object)
        topic = unsaid.get(name)
        if not topic or topic.is_uncertain or depth > _MAX_DEPTH:
            return statement.entry
        facts = statement.entry.facts
        is_list = len(facts) > 1 and statement.entry.listing is Listing.AND
        if is_list or len(topic.statements) > _MAX_RELATIVE or not isinstance(facts[-1].value, Thing):
            return statement.entry
        if _has_modifier_gap(statement.slot):
            return statement.entry
        depth += _has_leading_gap(statement.slot)  # between a subject and its verb, one clause is enough
        outlines = tuple(self._outline(inner, inner.entry, topic.kind, unsaid) for inner in topic.statements)
        ordered = [topic.statements[index] for index in self._order(outlines, topic.kind)]
        frame = Frame(topic.kind, Role.RELATIVE, tuple(inner.entry.item for inner in ordered))
        if not (all(Position.VERB in outline.positions for outline in outlines) or self._is_sayable(frame)):
            return statement.entry
        del unsaid[name]
        entries = [inner.entry for inner in ordered[:-1]]
        entries.append(self._with_relative(ordered[-1], unsaid, depth + len(ordered)))
        return replace(statement.entry, relative=Message(frame, topic.subject, tuple(entries)))

    def _order(self, outlines: Sequence[_Outline], kind: Kind) -> list[int]:
        """As the user's texts would have them, else by topic; a link to another subject comes last."""
        # After "its engine is the K20", an "it" could be the engine.
        ranks = [(Position.VERB not in each.positions, order_of(each.slot, kind)) for each in outlines]
        order = sorted(range(len(outlines)), key=ranks.__getitem__)
        lateness = dict.fromkeys(order, 0.0)
        for place, first in enumerate(order if len(order) <= _MAX_COMPARED else ()):
            for second in order[place + 1 :]:
                share = self._habits.precedes(outlines[first].key, outlines[second].key, 0.7)
                lateness[first] += 1 - share
                lateness[second] += share
        return sorted(order, key=lambda index: (outlines[index].is_linked, lateness[index]))

    def _find_arrangement(
        self, outlines: tuple[_Outline, ...], kind: Kind, is_uncertain: bool
    ) -> list[list[int]]:
        """The likeliest way to cut the ordered statements into sentences."""
        order = self._order(outlines, kind)
        ordered = [outlines[index] for index in order]
        joins = [self._joins(first, second, kind) for first, second in pairwise(ordered)]
        best: list[tuple[float, int]] = [(0.0, 0)]  # for each end, the score and the last sentence's start
        for end in range(1, len(order) + 1):
            choices = []
            for start in range(max(0, end - MAX_ITEMS), end):
                score = best[start][0] + _score(ordered[start:end], is_uncertain)
                score += sum(map(log, joins[start : end - 1])) + (log(1 - joins[start - 1]) if start else 0)
                choices.append((score, start))
            best.append(max(choices))
        groups, end = [], len(order)
        while end:
            groups.append(order[best[end][1] : end])
            end = best[end][1]
        return groups[::-1]

    def _joins(self, first: _Outline, second: _Outline, kind: Kind) -> float:
        places = [order_of(outline.slot, kind)[:2] for outline in (first, second)]
        guess = _JOINS[(places[0][0] == places[1][0]) + (places[0] == places[1])]
        return self._habits.joins(first.key, second.key, guess)

    def _find_positions(self, item: Item, kind: Kind) -> frozenset[Position]:
        """Those of the phrases that can follow another. "A is the owner of X and B is..." would mislead."""
        phrases = self._book.phrases(item, kind)
        return frozenset(phrase.position for phrase in phrases if "{subject}" not in phrase.tokens)


def _score(sentence: Sequence[_Outline], is_uncertain: bool) -> float:
    share = SIZE_SHARES.get(sum([outline.size for outline in sentence]))
    if len(sentence) == 1:
        return log(share or SIZE_SHARES[MAX_ITEMS])
    # After a relative clause, the next phrase could be read as part of it.
    if not share or any(outline.has_relative for outline in sentence[:-1]):
        return -inf
    has_verbs = [Position.VERB in outline.positions for outline in sentence]
    has_clauses = [Position.CLAUSE in outline.positions for outline in sentence]
    if not (has_verbs[-1] or has_clauses[-1]):
        return -inf
    if is_uncertain and any(has_clauses):
        return -inf  # neither "its" nor "their" is safe
    # No verb follows a clause: in "its engine is the K20, and it was made by Honda", "it" is unclear.
    is_of_verbs = all(has_verbs[:-1]) and len(sentence) <= _LONGEST_LIST + has_clauses[-1]
    return log(share) if is_of_verbs or (all(has_clauses) and len(sentence) <= _LONGEST_LIST) else -inf


def with_short_names(messages: list[Message]) -> list[Message]:
    """A subject that was named before may go by a surname, or without its region, if no one else does."""
    subjects = [message.subject.thing.label or "" for message in messages]
    names = {*subjects, *(name for message in messages for name in _names_in(message))}
    owners = Counter(part for name in names for part in {name.partition(", ")[0], *name.split()[-1:]})
    named: set[str] = set()
    shortened = []
    for name, message in zip(subjects, messages, strict=True):
        subject = message.subject
        is_town = message.frame.kind is Kind.PLACE and ", " in name
        short = name.partition(", ")[0] if is_town else subject.short_name
        short = short if name in named and owners[short] <= 1 else ""
        if short != subject.short_name:
            message = replace(message, subject=replace(subject, short_name=short))
        named.update((name, *_names_in(message)))
        shortened.append(message)
    return shortened


def _as_modifier(statement: Statement) -> Entry:
    values = [fact.value for fact in statement.entry.facts]
    lacks_adjective = any(isinstance(value, Thing) and not adjective(value) for value in values)
    is_named = lacks_adjective and Position.BEFORE in statement.slot.positions
    return replace(statement.entry, item=Item(statement.slot.name, Shape.NAMED if is_named else Shape.PLAIN))


@lru_cache(_REMEMBERED)
def _has_modifier_gap(slot: Slot) -> bool:
    """Whether a phrase puts its value before a noun, where no clause can follow: "a _ engine"."""
    return any(
        "_:adjective" in phrase.tokens or "_:bare" in phrase.tokens[1:-1]
        for phrase in slot.phrases
        if phrase.position in (Position.VERB, Position.CLAUSE)
    )


@lru_cache(_REMEMBERED)
def _has_leading_gap(slot: Slot) -> bool:
    return any(phrase.position is Position.CLAUSE and is_gap(phrase.tokens[0]) for phrase in slot.phrases)


def _size(entry: Entry) -> int:
    own = 1 + (len(entry.facts) > 2 and entry.listing is Listing.AND)
    return own + (sum(map(_size, entry.relative.entries)) if entry.relative else 0)


def _links(topic: Topic, topics: dict[str, Topic]) -> Iterator[str]:
    names = (name_of(triple.object) for statement in topic.statements for triple in statement.triples)
    return (name for name in names if name in topics and topics[name] is not topic)


def _names_in(message: Message) -> Iterator[str]:
    for entry in message.entries:
        yield from (identify(fact.value) for fact in entry.facts if isinstance(fact.value, Thing))
        if entry.relative:
            yield from _names_in(entry.relative)
