"""How phrases join into a sentence. One set of moves both checks templates and composes them."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from math import log
from random import Random
from typing import NamedTuple

from kgverb.frames import JOINER, Frame, Part, Role, Shape, Template
from kgverb.slots.phrasebook import Phrase, Phrasebook, Position, is_gap
from kgverb.tables import read_toml

Token = str | int  # a word, or the number of the item whose gap this is

_WORDS = read_toml("english/syntax.toml")
_COPULAS = _WORDS["copulas"]
JOINING_TOKENS = tuple(
    dict.fromkeys(["{subject}", "{that}", "{who}", "and", ",", ".", *" ".join(_COPULAS.values()).split()])
)
_FUNCTION_WORDS = frozenset(_WORDS["function_words"])
_AUXILIARIES = frozenset(_WORDS["auxiliaries"])
_CONJUNCTIONS = frozenset(_WORDS["conjunctions"])
_OBJECT_STARTS = _WORDS["shared_verbs"]
_ROLE_STARTS = frozenset(_WORDS["shared_roles"])
_SIMPLE_SHAPES = (Shape.PLAIN, Shape.NAMED, Shape.NEUTRAL, Shape.RECORDED)  # undated, and of one tense
_LONGEST_LIST = 3
_RARE = 0.01  # the weight of a move that is right but seldom the best


class _Stage(IntEnum):
    """What has just been written."""

    NOTHING = auto()
    NAME = auto()
    ARTICLE = auto()
    HEAD = auto()
    PREPOSITION = auto()
    PARTICIPLE = auto()
    FRONT = auto()
    VERB = auto()
    CLAUSE = auto()
    MODIFIER = auto()
    ALL = auto()


class _State(NamedTuple):
    stage: _Stage
    unsaid: tuple[int, ...]
    stem: tuple[str, ...] = ()  # what the next phrase may leave out, having it in common with the last
    last: int = -1  # the item said last, where the next must follow it in the frame
    length: int = 0  # of the list of phrases being written
    needs_and: bool = False  # its last joiner was a comma
    is_closed: bool = False  # it has had its "and"
    auxiliary: str = ""  # the one that all its phrases have
    is_elided: bool = False  # its later phrases leave that out
    is_second_clause: bool = False


class _Move(NamedTuple):
    parts: tuple[Part, ...]
    state: _State
    weight: float


_Step = tuple[_Move, tuple[Token, ...]]  # a move, and the tokens that it writes


@lru_cache
def _joining(words: str) -> tuple[Part, ...]:
    return (Part(JOINER, tuple(words.split())),) if words else ()


def _is_participle(token: str) -> bool:
    return token not in _FUNCTION_WORDS and not is_gap(token)


def _merging_if_possible(
    phrases: list[tuple[Phrase, ...]], is_simple: list[bool]
) -> list[tuple[Phrase, ...]]:
    """Rules out "was founded by A and established in 1975", where "was founded by A in 1975" is to be had."""
    stems = [
        {(phrase.position, phrase.tokens[: phrase.stem]) for phrase in own if phrase.stem and simple}
        for own, simple in zip(phrases, is_simple, strict=True)
    ]
    if sum(map(bool, stems)) < 2:
        return phrases
    kept = []
    for item, own in enumerate(phrases):
        shared = {
            stem for other, theirs in enumerate(stems) if other != item for stem in theirs & stems[item]
        }
        positions = {position for position, _ in shared}
        kept.append(
            tuple(
                phrase
                for phrase in own
                if phrase.position not in positions
                or (phrase.position, phrase.tokens[: phrase.stem]) in shared
            )
        )
    return kept


class _Sentence:
    """The moves that write one frame."""

    def __init__(self, frame: Frame, book: Phrasebook) -> None:
        self.role = frame.role
        self.shapes = [item.shape for item in frame.items]
        self.is_simple = [item.shape in _SIMPLE_SHAPES for item in frame.items]
        self.phrases = _merging_if_possible(
            [book.phrases(item, frame.kind) for item in frame.items], self.is_simple
        )
        self.start = _State(_Stage.NOTHING, tuple(range(len(frame.items))))
        self._known: dict[_State, list[_Step]] = {}

    def search(self, choose: Callable[[list[_Step], int], Iterable[_Step]]) -> tuple[Part, ...] | None:
        """The first whole sentence, trying the moves that ``choose`` gives after so many tokens."""
        dead_ends: set[tuple[_State, int]] = set()

        def finish(state: _State, written: int) -> tuple[Part, ...] | None:
            if state.stage is _Stage.ALL:
                return ()
            if (state, written) not in dead_ends:
                if state not in self._known:
                    self._known[state] = [(move, flatten(move.parts)) for move in self._moves(state)]
                for move, tokens in choose(self._known[state], written):
                    if (rest := finish(move.state, written + len(tokens))) is not None:
                        return move.parts + rest
                dead_ends.add((state, written))
            return None

        return finish(self.start, 0)

    def _moves(self, state: _State) -> Iterator[_Move]:
        if not state.unsaid:
            yield from self._ending(state)
            return
        if merged := list(self._merged(state)):
            yield from merged
            if state.stage is not _Stage.FRONT:
                return
        match state.stage:
            case _Stage.NOTHING:
                yield from self._beginnings(state)
            case _Stage.NAME:
                yield from self._after_name(state)
            case _Stage.ARTICLE:
                yield from self._noun(state)
            case _Stage.HEAD | _Stage.PREPOSITION | _Stage.PARTICIPLE:
                yield from self._after_noun(state)
            case _Stage.FRONT:
                yield from self._first(state, Position.VERB, ", {subject}", _RARE if merged else 1.0)
            case _Stage.VERB | _Stage.CLAUSE | _Stage.MODIFIER:
                yield from self._continuations(state)

    def _offers(self, state: _State, position: Position) -> Iterator[tuple[int, Phrase, float]]:
        """The unsaid items' phrases for a position. Modifiers keep the planner's order, and seldom skip."""
        skipped = 0
        for item in state.unsaid:
            if item < state.last and _LISTED.get(state.stage) is position:
                continue
            phrases = [phrase for phrase in self.phrases[item] if phrase.position is position]
            for phrase in phrases:
                yield item, phrase, phrase.weight * _RARE**skipped
            skipped += bool(phrases)

    def _next_offers(self, state: _State, position: Position) -> Iterator[tuple[int, Phrase, float]]:
        """Those of the first unsaid item: verbs and clauses come in the planner's order."""
        return self._offers(state._replace(unsaid=state.unsaid[:1]), position)

    def _leaving(self, state: _State, position: Position) -> float:
        """The weight of going on while an item could still stand in ``position``."""
        return _RARE if any(self._offers(state, position)) else 1.0

    def _after(self, state: _State, item: int, phrase: Phrase, stage: _Stage) -> _State:
        stem = phrase.tokens[: phrase.stem] if self.is_simple[item] else ()
        unsaid = tuple(other for other in state.unsaid if other != item)
        return state._replace(stage=stage, unsaid=unsaid, stem=stem, last=item)

    def _ending(self, state: _State) -> Iterator[_Move]:
        unfinished = state.needs_and or state.stage in (_Stage.NAME, _Stage.ARTICLE, _Stage.FRONT)
        lacks_verb = self.role is Role.APPOSITION and state.stage not in (_Stage.VERB, _Stage.CLAUSE)
        if not unfinished and not lacks_verb:
            stop = "" if self.role in (Role.SHORT, Role.RELATIVE) else "."
            yield _Move(_joining(stop), state._replace(stage=_Stage.ALL), 1.0)

    def _merged(self, state: _State) -> Iterator[_Move]:
        """A phrase without the words that it shares with the last: "was born in Ulm [was born] in 1879"."""
        position = _LISTED.get(state.stage)
        if state.stem and position:
            for item, phrase, weight in self._offers(state, position):
                if self.is_simple[item] and phrase.tokens[: phrase.stem] == state.stem:
                    part = Part(item, phrase.tokens[phrase.stem :])
                    yield _Move(
                        (part,),
                        self._after(state, item, phrase, state.stage)._replace(last=state.last),
                        weight,
                    )

    def _beginnings(self, state: _State) -> Iterator[_Move]:
        match self.role:
            case Role.OPENING | Role.APPOSITION | Role.REPUTE:
                yield _Move(_joining("{subject}"), state._replace(stage=_Stage.NAME), 1.0)
            case Role.SHORT:
                yield from self._noun(state)
            case Role.RELATIVE:
                yield from self._first(state, Position.VERB, "{who}")
                yield from self._first(state, Position.RELATIVE, "")
                for move in self._first(state, Position.CLAUSE, "", 0.3):
                    if move.parts[0].tokens[0] == "{its}" and not move.state.unsaid:
                        yield move
            case Role.LATER:
                yield from self._first(state, Position.VERB, "{subject}")
                yield from self._first(state, Position.CLAUSE, "", 0.3)
                for item, phrase, weight in self._next_offers(state, Position.FRONT):
                    fronted = self._after(state, item, phrase, _Stage.FRONT)
                    yield _Move((Part(item, phrase.tokens),), fronted, 0.4 * weight)

    def _after_name(self, state: _State) -> Iterator[_Move]:
        weight = 1.0
        if state.length == 0:
            for item, phrase, share in self._offers(state, Position.ASIDE):
                aside = self._after(state, item, phrase, _Stage.NAME)._replace(length=1)
                yield _Move((Part(item, phrase.tokens),), aside, share)
            weight = self._leaving(state, Position.ASIDE)
        if any(self._offers(state, Position.HEAD)):
            yield _Move(_joining(_COPULAS[self.role]), _State(_Stage.ARTICLE, state.unsaid), weight)
        else:
            yield from self._first(state, Position.VERB, "", weight)

    def _noun(self, state: _State) -> Iterator[_Move]:
        for item, phrase, weight in self._offers(state, Position.BEFORE):
            yield _Move(
                (Part(item, phrase.tokens),), self._after(state, item, phrase, _Stage.ARTICLE), weight
            )
        for item, phrase, weight in self._offers(state, Position.HEAD):
            headed = self._after(state, item, phrase, _Stage.HEAD)
            yield _Move((Part(item, phrase.tokens),), headed, weight * self._leaving(state, Position.BEFORE))

    def _after_noun(self, state: _State) -> Iterator[_Move]:
        for item, phrase, weight in self._offers(state, Position.AFTER):
            part = Part(item, phrase.tokens)
            if not _is_participle(phrase.tokens[0]):
                # Only next to the noun: in "directed by Lang in Germany" it would say something else.
                if state.stage is _Stage.HEAD:
                    yield _Move((part,), self._after(state, item, phrase, _Stage.PREPOSITION), weight)
                continue
            following = self._after(state, item, phrase, _Stage.PARTICIPLE)
            if state.stage is _Stage.PARTICIPLE:
                for joiner, listed in _list_joiners(following):
                    yield _Move((*_joining(joiner), part), listed, weight)
            else:
                joiner = "," if state.stage is _Stage.PREPOSITION else ""
                yield _Move((*_joining(joiner), part), following._replace(length=1), weight)
        if state.needs_and:
            return
        weight = self._leaving(state, Position.AFTER)
        if self.role is Role.SHORT:
            for item, phrase, share in self._offers(state, Position.ASIDE):
                if len(state.unsaid) == 1:
                    yield _Move((Part(item, phrase.tokens),), _State(_Stage.HEAD, ()), share)
        elif self.role is Role.APPOSITION:
            yield from self._first(state, Position.VERB, ",", weight)
        elif state.stage is _Stage.HEAD:
            yield from self._first(state, Position.VERB, "{that}", weight)
            yield from self._second_clause(state, Position.CLAUSE, ", and", 0.3 * weight)
        else:
            # "that" could here be read of the modifier's value.
            yield from self._second_clause(state, Position.VERB, "and", weight)
            yield from self._second_clause(state, Position.CLAUSE, ", and", 0.3 * weight)

    def _first(self, state: _State, position: Position, joiner: str, weight: float = 1.0) -> Iterator[_Move]:
        """Starts a list of verb phrases, or of clauses."""
        stage = _LISTING[position]
        for item, phrase, share in self._next_offers(state, position):
            started = self._after(_State(stage, state.unsaid, length=1), item, phrase, stage)
            started = started._replace(auxiliary=self._auxiliary(item, phrase))
            yield _Move((*_joining(joiner), Part(item, phrase.tokens)), started, weight * share)

    def _second_clause(
        self, state: _State, position: Position, joiner: str, weight: float
    ) -> Iterator[_Move]:
        for parts, after, share in self._first(state, position, joiner, weight):
            share *= _RARE if "{subject}" in parts[-1].tokens[1:] else 1.0
            yield _Move(parts, after._replace(is_closed=True, is_second_clause=True), share)

    def _auxiliary(self, item: int, phrase: Phrase) -> str:
        first, second = (*phrase.tokens, "_")[:2]
        if first in _CONJUNCTIONS:
            return first
        if "and" in phrase.tokens:
            return ""  # "was written and directed by A and produced by B" has one "and" too many
        has_object = second in _OBJECT_STARTS.get(first, ())
        is_shared = has_object or (first in _AUXILIARIES and _is_participle(second))
        if f"{first} {second}" in _ROLE_STARTS:
            first, is_shared = f"{first} {second}", True
        if first == "{was}" or self.is_simple[item]:
            return first if is_shared else ""
        # Only items of one shape share a tense; and never where one date could seem to cover both.
        shape = self.shapes[item]
        is_safe = shape is Shape.UNDATED or (shape is Shape.FORMER and has_object)
        return f"{first} {shape}" if is_shared and is_safe else ""

    def _continuations(self, state: _State) -> Iterator[_Move]:
        position = _LISTED[state.stage]
        can_go_on = any(
            each.position is position for item in state.unsaid[1:2] for each in self.phrases[item]
        )
        for item, phrase, weight in self._next_offers(state, position):
            can_elide = bool(state.auxiliary) and self._auxiliary(item, phrase) == state.auxiliary
            if phrase.tokens[0] in _CONJUNCTIONS and not can_elide:
                continue  # in "led by A and where B", "where" would seem to be about A
            weight *= _RARE if "{subject}" in phrase.tokens[1:] else 1.0  # "..., and the capital of it is"
            for joiner, listed in _list_joiners(self._after(state, item, phrase, state.stage)):
                # Not "A and B, and its C is D", where "A, B and C" is to be had.
                chance = weight * (_RARE if joiner == "and" and can_go_on else 1.0)
                if can_elide:
                    parts = (*_joining(joiner), Part(item, phrase.tokens[1:]))
                    yield _Move(parts, listed._replace(is_elided=True), chance)
                must_elide = (
                    state.is_elided or state.auxiliary in _CONJUNCTIONS or (can_elide and joiner == "and")
                )
                if not must_elide:
                    parts = (*_joining(joiner), Part(item, phrase.tokens))
                    share = 0.1 if can_elide else 1.0
                    yield _Move(parts, listed._replace(auxiliary=""), chance * share)
        if not (state.needs_and or state.is_second_clause or self.role is Role.RELATIVE):
            if state.stage is _Stage.VERB:
                yield from self._second_clause(state, Position.CLAUSE, ", and", 0.2)
            else:
                yield from self._second_clause(state, Position.VERB, ", and {subject}", 0.5)


# The position of the phrases that each stage is listing.
_LISTED = {
    _Stage.ARTICLE: Position.BEFORE,
    _Stage.PARTICIPLE: Position.AFTER,
    _Stage.FRONT: Position.FRONT,
    _Stage.VERB: Position.VERB,
    _Stage.CLAUSE: Position.CLAUSE,
    _Stage.MODIFIER: Position.RELATIVE,
}
_LISTING = {position: stage for stage, position in _LISTED.items()}


def _list_joiners(state: _State) -> Iterator[tuple[str, _State]]:
    """The ways to add a phrase to "A, B and C", each with the state that follows."""
    if not state.is_closed:
        longer = state._replace(length=state.length + 1)
        yield "and", longer._replace(is_closed=True, needs_and=False)
        if longer.length < _LONGEST_LIST:
            yield ",", longer._replace(needs_and=True)


# A frame's drafts are checked one after another, and share its moves.
_sentence = lru_cache(64)(_Sentence)


def flatten(parts: Iterable[Part]) -> tuple[Token, ...]:
    """A template's tokens, each gap as its item's number."""
    return tuple(
        [item if token[0] == "_" and is_gap(token) else token for item, tokens in parts for token in tokens]
    )


def divide(
    frame: Frame,
    tokens: Sequence[Token],
    book: Phrasebook,
    same: Callable[[Token, Token], bool] = operator.eq,
) -> tuple[Part, ...] | None:
    """The phrase check: ``tokens`` as one phrase of each item, rightly joined, or None if they are not.

    ``same(template_token, token)`` lets real text pass, where "is" stands for "{is}".
    """

    def matching(steps: list[_Step], written: int) -> Iterator[_Step]:
        for move, wanted in steps:
            end = written + len(wanted)
            fits = end == len(tokens) if move.state.stage is _Stage.ALL else end <= len(tokens)
            if fits and all(map(same, wanted, tokens[written:end])):
                yield move, wanted

    return _sentence(frame, book).search(matching)


def compose(frame: Frame, book: Phrasebook, rng: Random | None = None) -> tuple[Part, ...] | None:
    """A template that passes the phrase check, drawn by weight; with no ``rng``, of the commonest phrases."""

    def by_weight(steps: list[_Step], written: int) -> list[_Step]:
        if rng is None:
            return sorted(steps, key=lambda step: -step[0].weight)
        # Exponential keys give a draw without replacement (Efraimidis and Spirakis, 2006).
        return sorted(steps, key=lambda step: -log(1.0 - rng.random()) / step[0].weight)

    return _sentence(frame, book).search(by_weight)


class Joiner:
    """The engine with nothing learned: it joins each slot's commonest phrase."""

    name = "phrasebook"

    def __init__(self, book: Phrasebook) -> None:
        self.book = book

    def write(self, frames: Sequence[Frame]) -> list[tuple[Template, ...]]:
        composed = (None if frame.links else compose(frame, self.book) for frame in frames)
        return [(Template(parts, 0.0, self.name),) if parts else () for parts in composed]
