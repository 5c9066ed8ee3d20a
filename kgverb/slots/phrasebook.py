"""Slots, and the phrases that say them. docs/phrasebook.md gives the format."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from kgverb.errors import InputError
from kgverb.facts import Kind
from kgverb.frames import Item, Shape
from kgverb.tables import read_toml

_SYNTAX = read_toml("english/syntax.toml")
_TENSELESS = frozenset(_SYNTAX["tenseless"])
_STATIVE = frozenset(_SYNTAX["stative_verbs"])
_CHOICES = {
    "value": ("person", "place", "name", "noun", "thing", "date", "number", "measure", "text", "any"),
    "count": ("several", "single", "earliest", "latest"),
    "time": ("lasting", "changing", "event"),
}
_KINDS = frozenset(Kind)
LEARNED_FILE = "learned.toml"  # read last, so that its slots replace the others'


class Position(StrEnum):
    """Where in a sentence a phrase stands."""

    VERB = "verb"
    CLAUSE = "clause"
    HEAD = "head"
    BEFORE = "before"
    AFTER = "after"
    ASIDE = "aside"
    FRONT = "front"
    RELATIVE = "relative"


class Phrase(NamedTuple):
    position: Position
    tokens: tuple[str, ...]
    stem: int  # how many of the tokens another phrase may share
    weight: float  # its share among its slot's phrases for this position


@dataclass(frozen=True, slots=True, eq=False)
class Slot:
    """A meaning, as it applies to one kind of subject."""

    name: str
    order: int  # its place in the phrasebook, which orders the slots of a topic
    phrases: tuple[Phrase, ...]
    partial_phrases: tuple[Phrase, ...]
    topic: str = "other"
    value: str = "any"
    rejects: re.Pattern[str] | None = None
    otherwise: str | None = None
    for_class: tuple[tuple[str, re.Pattern[str]], ...] = ()
    count: str = "several"
    time: str = "lasting"
    weight: float = 0.3
    ends: bool = False
    sensitive: bool = False
    inverse: str | None = None
    positions: frozenset[Position] = field(default_factory=frozenset)


def is_gap(token: str) -> bool:
    return token == "_" or token.startswith("_:")


def is_tensed(token: str) -> bool:
    """Whether ``token`` is a verb whose tense is set at filling."""
    return token[0] == "{" and "/" not in token and token.replace(":value", "") not in _TENSELESS


class Phrasebook:
    """Slots are built when first asked for: one description needs few of them."""

    def __init__(self, tables: Mapping[str, Mapping[str, Any]]) -> None:
        self.tables = tables
        self._order = {name: order for order, name in enumerate(tables)}
        self._slots: dict[tuple[str, Kind], Slot | None] = {}
        self._phrases: dict[tuple[Item, Kind], tuple[Phrase, ...]] = {}

    @classmethod
    def load(cls, folder: Path) -> "Phrasebook":
        """The phrasebook in a model's ``phrasebook`` folder."""
        tables: dict[str, Any] = {}
        for path in sorted(folder.glob("*.toml"), key=lambda path: (path.name == LEARNED_FILE, path.name)):
            try:
                slots = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            except (ValueError, RecursionError) as error:
                raise InputError(f"{path}: {error}") from None
            if stray := [name for name, table in slots.items() if not isinstance(table, dict)]:
                raise InputError(f"{path}: {stray[0]!r} stands outside any [slot]")
            tables |= slots
        if not tables:
            raise InputError(f"{folder}: no slots found")
        return cls(tables)

    def slot(self, name: str, kind: Kind) -> Slot | None:
        """The slot ``name``, or None if there is none for subjects of this kind."""
        try:
            return self._slots[name, kind]
        except KeyError:
            return self._slots.setdefault((name, kind), self._build(name, kind))

    def _build(self, name: str, kind: Kind) -> Slot | None:
        table = self.tables.get(name)
        try:
            applies = table is not None and kind in table.get("kinds", Kind)
            return _build_slot(name, self._order[name], table, kind) if table and applies else None
        except (TypeError, ValueError, AttributeError, re.error) as error:
            raise InputError(f"the phrasebook's slot [{name}] is wrong: {error}") from None

    def slots(self, kind: Kind) -> list[Slot]:
        return [slot for name in self.tables if (slot := self.slot(name, kind))]

    def phrases(self, item: Item, kind: Kind) -> tuple[Phrase, ...]:
        """The phrases that are true of an item of this shape."""
        if (item, kind) not in self._phrases:
            slot = self.slot(item.slot, kind)
            self._phrases[item, kind] = _phrases_for(slot, item.shape) if slot else ()
        return self._phrases[item, kind]


def _build_slot(name: str, order: int, table: Mapping[str, Any], kind: Kind) -> Slot:
    keys = {key: value for key, value in table.items() if key not in _KINDS} | table.get(kind, {})
    for key, choices in _CHOICES.items():
        if keys.get(key, choices[0]) not in choices:
            raise ValueError(f"{key} is {keys[key]!r}; expected one of {', '.join(choices)}")
    counts = keys.pop("counts", {})
    phrases = tuple(
        phrase for position in Position for phrase in _parse(keys.pop(position, ()), position, counts)
    )
    partial_phrases = tuple(_parse(keys.pop("partial", ()), None, counts))
    if not _sentence_phrases(phrases):
        raise ValueError(f"it has no verb or clause for a {kind}")
    if rejects := keys.get("rejects"):
        keys["rejects"] = re.compile(rejects)
    keys["for_class"] = tuple((slot, re.compile(words)) for slot, words in keys.get("for_class", {}).items())
    keys.pop("names", None)
    keys.pop("kinds", None)
    positions = frozenset(phrase.position for phrase in phrases)
    return Slot(name, order, phrases, partial_phrases, positions=positions, **keys)


def _parse(texts: list[str], position: Position | None, counts: Mapping[str, int]) -> Iterable[Phrase]:
    if isinstance(texts, str):
        raise ValueError(f"{texts!r} must be in a list")
    weights = [counts.get(text, 0) + 0.4**rank for rank, text in enumerate(texts)]
    for text, weight in zip(texts, weights, strict=True):
        stem, bar, rest = text.partition("|")
        tokens = (stem + " " + rest).split()
        if sum(map(is_gap, tokens)) != 1:
            raise ValueError(f"{text!r} must have one gap, written _ between spaces")
        is_clause = "{its}" in tokens or "{subject}" in tokens
        found = position or (Position.CLAUSE if is_clause else Position.VERB)
        if found in (Position.CLAUSE, Position.RELATIVE):
            tokens = [_agreeing_with_value(token) for token in tokens]
        yield Phrase(found, tuple(tokens), len(stem.split()) if bar else 0, weight / sum(weights))


def _agreeing_with_value(token: str) -> str:
    is_verb = is_tensed(token) or token == "{was}"
    return token[:-1] + ":value}" if is_verb and ":" not in token else token


def _sentence_phrases(phrases: Iterable[Phrase]) -> tuple[Phrase, ...]:
    return tuple(phrase for phrase in phrases if phrase.position in (Position.VERB, Position.CLAUSE))


def _has_tense(phrase: Phrase) -> bool:
    return any(map(is_tensed, phrase.tokens))


def claims_life(phrase: Phrase) -> bool:
    """Whether a phrase's tense would tell that its subject is alive, or dead."""
    return phrase.position is Position.VERB and _has_tense(phrase)


def _where(phrases: Iterable[Phrase], holds: Callable[[Phrase], bool]) -> tuple[Phrase, ...]:
    return tuple(filter(holds, phrases))


def _as_recorded(phrase: Phrase) -> Phrase:
    """As in "has a recorded population of", which claims nothing for today."""
    for start, hedged in _SYNTAX["recorded"].items():
        if (text := " ".join(phrase.tokens)).startswith(f"{start} "):
            return phrase._replace(tokens=tuple((hedged + text.removeprefix(start)).split()), stem=0)
    return phrase


def _phrases_for(slot: Slot, shape: Shape) -> tuple[Phrase, ...]:
    whole = _sentence_phrases(slot.phrases)
    tensed = _where(whole, _has_tense) or whole
    ending = tuple(_SYNTAX["partial_ending"].split())
    partial = slot.partial_phrases or tuple(
        phrase._replace(tokens=phrase.tokens + ending, stem=0) for phrase in whole
    )
    neutral_partial = _where(partial, lambda phrase: not claims_life(phrase))
    # "married _" is true of any spouse, but would lose whether the marriage goes on.
    plain = (
        _where(slot.phrases, lambda phrase: phrase in tensed or phrase not in whole)
        if slot.time == "changing"
        else slot.phrases
    )
    match shape:
        case Shape.PLAIN:
            return plain
        case Shape.NAMED:
            return _where(plain, lambda phrase: "_:adjective" not in phrase.tokens)
        case Shape.RECORDED:
            return tuple(map(_as_recorded, whole))
        case Shape.DATED:
            return tensed
        case Shape.FORMER:
            return whole if slot.time == "event" else tensed
        case Shape.UNDATED:
            verbs = _where(whole, lambda phrase: phrase.position is Position.VERB)
            return _where(verbs, _has_tense) or verbs or slot.partial_phrases or whole
        case Shape.NEUTRAL:
            neutral = _where(whole, lambda phrase: not claims_life(phrase))
            fronted = _where(slot.phrases, lambda phrase: phrase.position is Position.FRONT)
            # "worked for" tells of neither life nor death, as "was a member of" would.
            active = _where(
                whole, lambda phrase: slot.time == "changing" and phrase.tokens[0] not in _STATIVE
            )
            return (neutral or active or (slot.partial_phrases and neutral_partial) or whole) + fronted
        case Shape.NEUTRAL_PARTIAL:
            return neutral_partial or partial
    return partial
