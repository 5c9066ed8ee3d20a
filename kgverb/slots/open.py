"""Open slots: a predicate with no slot of its own is said by the shape of its label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from kgverb.facts import Date, Quantity, Text, Thing, Value, label_of
from kgverb.surface.inflection import third_person
from kgverb.surface.sounds import indefinite_article
from kgverb.tables import read_rows, read_toml

MAX_WORDS = 12  # a longer label is a sentence of its own, and is quoted
ANY_DATE = (Date("", 1),)  # values to ask how a label would say a date

_LONGEST_TITLE = 5  # words of a label in title case; more make it a name, whose capitals stay
_CAMEL_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})")
_HYPHEN = re.compile(r"\b([a-z]+)-(?=([a-z]+)\b)")
_CLOCK = re.compile(r"[012]?\d:[0-5]\d(:[0-5]\d)?")
_BRACKET = re.compile(r" \([^()]*\)$")
_CODE = re.compile(r"\S*\d\S*|[A-Z]{1,2}")
_NAME_STARTS = frozenset(("participle", "not_participle"))
_SMALL_WORDS = frozenset(("article", "preposition"))
_QUALITIES = frozenset(("adjective", "participle"))
_ECHOED = ("open_noun", "open_amount")
_NOUN_SLOTS = ("open_noun", "open_bare", "open_plural", "open_amount", "open_amounts")


class _Term(NamedTuple):
    choices: frozenset[str] | None  # words and <classes>; None for any number of any words
    is_negated: bool
    fewest: int


class _Rule(NamedTuple):
    terms: tuple[_Term, ...]
    slot: str
    words: str
    needs: tuple[
        frozenset[str], ...
    ]  # some word must have a tag of each, which rules most labels out at once


@dataclass(frozen=True)
class _Words:
    """What a term matched, with the formats that labels.toml lists."""

    text: str
    sort: str

    def __format__(self, spec: str) -> str:
        if spec == "sort":
            return "" if self.sort in ("name", "adjective", "noun") else f"the {self.text}"
        if spec == "a":
            return f"{indefinite_article(self.text)} {self.text}"
        if spec == "s":
            return third_person(self.text)
        return read_toml("english/labels.toml")["verbs"][spec][self.text] if spec else self.text


def words_of(label: str) -> str:
    """A label as lower-case words.

    >>> words_of("hasISBNCode"), words_of("is_part_of")
    ('has isbn code', 'is part of')
    """
    return " ".join(_split(label)).lower()


def open_slot(label: str, is_incoming: bool = False, values: Sequence[Value] = ()) -> tuple[str, str]:
    """The open slot for a label, and the words of its ``{label}``. Given the values, it fits them too.

    >>> open_slot("hasAuthor"), open_slot("designed by", is_incoming=True)
    (('open_noun', 'author'), ('open_passive_incoming', 'designed by'))
    """
    sorts = {sort_of(value) for value in values}
    if sorts == {"count", "number"}:
        sorts = {"number"}
    elif sorts == {"true", "false"}:
        return "open_value", f"“{words_of(label)}”"
    sort = sorts.pop() if len(sorts) == 1 and not is_incoming else "name"
    slot, words = _choose(label, sort)
    if slot in _ECHOED and not is_incoming:
        echoes = {_echo(words, value) for value in values}
        if len(echoes) == 1 and (echo := echoes.pop()):
            slot, words = _apply(_rules(echo, is_only=True), words.split(), echo) or (slot, words)
    if (
        slot == "open_use"
        and not is_incoming
        and values
        and all(words.split()[-1] in label_of(value).lower() for value in values)
    ):
        slot, words = "open_verb", "uses"  # not "uses postal voting for voting"
    if slot.endswith("_when") and any(
        isinstance(value, Date) and (value.year, value.month, value.day) > date.today().timetuple()[:3]
        for value in values
    ):
        slot, words = _choose(label, "name")  # it has not happened yet
    if is_incoming and slot == "open_clause":
        return "open_value_incoming", f"“{words_of(label)}”"
    if is_incoming:
        slot = f"{'open_noun' if slot == 'open_amount' else slot}_incoming"
    return slot, words


def sort_of(value: Value) -> str:
    """What the rules of labels.toml call a value."""
    match value:
        case Date():
            return "date"
        case Quantity(amount=amount, unit=unit):
            is_count = unit is None and amount >= 0 and amount == amount.to_integral_value()
            return "count" if is_count else "number"
        case Text(text="true" | "false" as flag):
            return flag
        case Text(text=text) if _CLOCK.fullmatch(text):
            return "clock"
        case Text(text=label) | Thing(label=str(label)) if (
            is_adjective(label) or classes_of(label) & _QUALITIES
        ):
            return "adjective"
        case Text(text=label) | Thing(label=str(label)) if _CODE.fullmatch(label):
            return "code"
        case Thing(label=str(label)) if label[:1].islower():
            return "noun"
    return "name"


def is_adjective(label: str) -> bool:
    """Whether a value is a country's adjective, given in place of the country."""
    return label in _adjectives()


@lru_cache(maxsize=16384)
def _choose(label: str, sort: str) -> tuple[str, str]:
    label = "".join(filter(str.isprintable, " ".join(label.split()))).replace("(s)", "")
    bracket = found.group() if (found := _BRACKET.search(label)) else ""
    words = [
        word.upper() if "acronym" in classes_of(word) else word
        for word in _split(label.removesuffix(bracket))
    ]
    chosen = _apply(_rules(sort), words, sort) if 0 < len(words) <= MAX_WORDS else None
    if chosen is None:
        return "open_value", f"“{label}”"
    slot, said = chosen
    if not slot:
        return _choose(said + bracket, sort)
    # After a noun a bracket may hold a unit or a year; elsewhere it names a field of study.
    return slot, said + bracket * (slot in _NOUN_SLOTS)


def _apply(rules: Sequence[_Rule], words: Sequence[str], sort: str) -> tuple[str, str] | None:
    """The slot and the words of the first rule that fits."""
    tags = [_tags(word) for word in words]
    present = frozenset().union(*tags)
    for rule in rules:
        if any(map(present.isdisjoint, rule.needs)):
            continue
        if (parts := _match(rule.terms, words, tags)) is not None:
            said = rule.words.format(" ".join(words), *(_Words(part, sort) for part in parts))
            return rule.slot, " ".join(said.split())
    return None


def _echo(words: str, value: Value) -> str:
    """How a value repeats its label and says more, as labels.toml calls it; empty if it does not."""
    if not isinstance(value, Thing) or " " not in (value.label or ""):
        return ""
    said, asked = (value.label or "").lower().split(), words.lower().split()
    if asked[1:] and "facet" in meanings_of(asked[-1]):
        core = asked[:-1]
    else:
        core = asked[2:] if asked[2:] and asked[1] == "of" and "facet" in meanings_of(asked[0]) else asked
    if len(said) <= len(core) or not set(core) <= set(said):
        return ""
    return "echo" if set(asked) <= set(said) else "part_echo"


def _split(label: str) -> list[str]:
    """A label's words, with only the capitals that mark a name or an acronym."""
    words = label.replace("_", " ").split()
    is_identifier = " " not in label.strip()
    if is_identifier:
        text = " ".join(words).replace("/", " or ")
        words = _CAMEL_BREAK.sub(" ", _HYPHEN.sub(_space_or_hyphen, text)).split()
        if label.isupper() and (len(words) > 1 or classes_of(label.lower()) - {"plural"}):
            return [word.lower() for word in words]
    if is_identifier or (words and classes_of(words[0].lower()) - {"plural"}):
        is_title = is_identifier or (
            len(words) <= _LONGEST_TITLE
            and words[0][0].isupper()
            and all(word[0].isupper() or classes_of(word) & _SMALL_WORDS for word in words)
        )
        if not is_title and words[1:] and words[1].istitle() and classes_of(words[0].lower()) <= _NAME_STARTS:
            return words  # it starts with a name: "United States Navy designation"
        return [
            word.lower() if word.istitle() and (is_title or place == 0) else word
            for place, word in enumerate(words)
        ]
    return words


def _space_or_hyphen(found: re.Match[str]) -> str:
    """A hyphen parts an identifier's words, as in "part-of", but not in "co-author" or "spin-off"."""
    is_compound = "prefix" in classes_of(found[1]) or "suffix" in classes_of(found[2])
    return found[0] if is_compound else f"{found[1]} "


def _match(terms: Sequence[_Term], words: Sequence[str], tags: Sequence[frozenset[str]]) -> list[str] | None:
    """What each term matches, if together they match all the words. ``tags`` are those of each word."""
    if not terms:
        return None if words else []
    choices, is_negated, fewest = terms[0]
    if choices is None:
        lengths = range(fewest, len(words) + 1)
    elif words and choices.isdisjoint(tags[0]) == is_negated:
        lengths = range(1, 2)
    else:
        return None
    for length in lengths:
        if (rest := _match(terms[1:], words[length:], tags[length:])) is not None:
            return [" ".join(words[:length]), *rest]
    return None


@cache
def _rule(pattern: str, slot: str, words: str) -> _Rule:
    terms = tuple(map(_term, pattern.split()))
    return _Rule(
        terms, slot, words, tuple(term.choices for term in terms if term.choices and not term.is_negated)
    )


@cache
def _term(text: str) -> _Term:
    if text in "*+":
        return _Term(None, False, int(text == "+"))
    return _Term(frozenset(text.removeprefix("!").split("|")), text.startswith("!"), 1)


@lru_cache(maxsize=16384)
def classes_of(word: str) -> frozenset[str]:
    """The classes of labels.toml that a word is in."""
    classes = {name for name, words in _classes().items() if word in words}
    if word.islower() and word.endswith("ed") and "not_participle" not in classes:
        classes.add("participle")
    if word.islower() and word.endswith("ly") and not classes & {"not_adverb", "stem"}:
        classes.add("adverb")
    if classes & {"either", "singular"}:
        classes.discard("verb")
    if not classes - {"sum", "either"} and re.search(r"[a-z][^isu']s$", word):
        classes.add("plural")
    return frozenset(classes)


def meanings_of(word: str) -> frozenset[str]:
    """The classes by meaning of labels.toml that a word is in."""
    return frozenset(name for name, words in _meanings().items() if word in words)


@lru_cache(maxsize=16384)
def _tags(word: str) -> frozenset[str]:
    return frozenset(("?", word, *(f"<{name}>" for name in classes_of(word) | meanings_of(word))))


@cache
def _meanings() -> dict[str, frozenset[str]]:
    return {
        name: frozenset(words.split()) for name, words in read_toml("english/labels.toml")["meanings"].items()
    }


@cache
def _classes() -> dict[str, frozenset[str]]:
    table = read_toml("english/labels.toml")
    classes = {name: frozenset(words.split()) for name, words in table["classes"].items()}
    classes |= {name: frozenset(verbs) for name, verbs in table["verbs"].items()}
    return classes | {"verb": frozenset(map(third_person, classes["stem"]))}


@cache
def _rules(sort: str, is_only: bool = False) -> tuple[_Rule, ...]:
    """Those that fit a sort of value, or only those that name it."""
    own = {sort, {"adjective": "name", "clock": "code"}.get(sort)}
    return tuple(
        _rule(pattern, slot, words)
        for pattern, slot, words, *sorts in read_toml("english/labels.toml")["rules"]
        if (own & set(sorts[0].split()) if sorts else not is_only)
    )


@cache
def _adjectives() -> frozenset[str]:
    return frozenset(word for place, word in read_rows("english/demonyms.tsv") if word != place)
