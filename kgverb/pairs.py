"""Triples given as plain strings, with or without texts: what verbalize, train and evaluate read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kgverb import lines
from kgverb.errors import InputError
from kgverb.facts import Date, Precision, Quantity, Text, Thing
from kgverb.slots.open import words_of
from kgverb.sources.literals import parse_number, split_date
from kgverb.sources.texts import clean_text
from kgverb.tables import read_toml

MAX_TRIPLES = 1000  # in one input
MAX_NAME = 5000  # characters of a subject, a predicate or an object
MAX_REFERENCE = 20_000  # characters

_PARTS = (str, int, float)
_EXPECTED = '{"triples": [[subject, predicate, object], ...]}'
_QUOTED = re.compile(r'"([^"]*)"(?:@[\w-]+|\^\^\S+| ?(\([^()]+\)))?')
_ISO_DATE = re.compile(r"\d{4}([-/])\d\d\1\d\d(?:[T ]00:00:00Z?)?")
_MONTHS = {
    spelling: number
    for number, month in enumerate(read_toml("english/triples.toml")["months"].split(), 1)
    for spelling in (month, month[:3])
}
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_WRITTEN_DATE = re.compile(rf"(?:{_DAY} )?({'|'.join(_MONTHS)})\.?(?: {_DAY},?)? ([12]\d{{3}})")
_NUMBER = re.compile(r"(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d\d?)?)(?: ?\(([A-Za-z ]+)\)| ([^\W\d]+))?")
_ADDRESS = re.compile(r"(?:[a-z][a-z0-9+.-]*://|www\.|[\w.+-]+@)\S+")


class Triple(NamedTuple):
    subject: str
    predicate: str
    object: str


class Pair(NamedTuple):
    triples: tuple[Triple, ...]
    refs: tuple[str, ...] = ()


def read_pairs(path: Path, needs_refs: bool | None = False) -> Iterator[Pair]:
    """The lines of a file, which must have one at least. With ``needs_refs=None``, the first line tells."""

    def parse(line: dict[str, Any]) -> Pair:
        nonlocal needs_refs
        triples = check_triples(line["triples"])
        needs_refs = bool(line.get("refs")) if needs_refs is None else needs_refs
        return Pair(triples, _check_refs(line.get("refs")) if needs_refs else ())

    is_empty = True
    for pair in lines.read_json_lines(path, parse, f"one {_EXPECTED} a line"):
        is_empty = False
        yield pair
    if is_empty:
        raise InputError(f"{lines.name_of(path)} is empty; expected one {_EXPECTED} a line")


def check_triples(triples: Iterable[Sequence[Any]]) -> tuple[Triple, ...]:
    """The distinct triples, as strings. Numbers, true and false may stand for their spelling."""
    checked = []
    for number, triple in enumerate(triples, 1):
        if number > MAX_TRIPLES:
            raise InputError(f"more than {MAX_TRIPLES:,} triples in one input")
        if not isinstance(triple, (list, tuple)) or len(triple) != 3:
            raise InputError(f"triple {number} is not [subject, predicate, object]")
        checked.append(Triple(*[_check_name(name, number) for name in triple]))
    if not checked:
        raise InputError("no triples")
    return tuple(dict.fromkeys(checked))


def _check_name(name: Any, number: int) -> str:
    if not isinstance(name, _PARTS):
        raise InputError(f"triple {number} has a part that is neither a string nor a number")
    text = str(name).lower() if isinstance(name, bool) else str(name).strip()
    if len(text) > MAX_NAME:
        raise InputError(f"triple {number} has a part longer than {MAX_NAME:,} characters")
    if not name_of(text):
        raise InputError(f"triple {number} has an empty part")
    return text


def _check_refs(refs: Any) -> tuple[str, ...]:
    refs = [refs] if isinstance(refs, str) else refs
    if not (isinstance(refs, list) and refs and all(isinstance(ref, str) and ref.strip() for ref in refs)):
        raise InputError('expected "refs": [text, ...], with no text empty')
    if max(map(len, refs)) > MAX_REFERENCE:
        raise InputError(f"a text is longer than {MAX_REFERENCE:,} characters")
    return tuple(" ".join(ref.split()) for ref in refs)


@lru_cache(maxsize=65536)
def name_of(text: str) -> str:
    """The words of a subject or an object.

    >>> name_of("Joko_Widodo"), name_of('"Aarhus, Denmark"@en')
    ('Joko Widodo', 'Aarhus, Denmark')
    """
    if quoted := _QUOTED.fullmatch(text):
        text = " ".join(filter(None, quoted.groups()))
    return clean_text(text if _ADDRESS.fullmatch(text) else text.replace("_", " "))


@lru_cache(maxsize=65536)
def read_value(text: str) -> Thing | Text | Date | Quantity:
    """An object's value. A bare year is a number here, since only its predicate can tell.

    >>> read_value("1923-11-18").month, read_value("16.3 (kilometrePerSeconds)").unit
    (11, 'kilometre per second')
    """
    name = name_of(text)
    if _ISO_DATE.fullmatch(name) and (parts := split_date(name[:10].replace("/", "-"))) and all(parts):
        return Date(name, *parts, Precision.DAY)
    if written := _WRITTEN_DATE.fullmatch(name):
        day, month = int(written[1] or written[3] or 0), _MONTHS[written[2]]
        if split_date(f"{written[4]}-{month}-{day}") and not (written[1] and written[3]):
            return Date(name, int(written[4]), month, day, Precision.DAY if day else Precision.MONTH)
    if (number := _NUMBER.fullmatch(name)) and (quantity := parse_number(number[1])):
        # An unknown word after a number may be part of a name: "50 Cent", "1955 Dodge".
        units = read_toml("english/triples.toml")["units"]
        unit = units.get(number[3]) if number[3] else number[2] and _unit(number[2], units)
        if unit or not (number[2] or number[3]):
            return replace(quantity, lexical=name, unit=unit or None)
    if name in ("true", "false") or _ADDRESS.fullmatch(name) or not any(map(str.isalpha, name)):
        return Text(name)
    return Thing("", name)


def _unit(spelling: str, units: dict[str, str]) -> str | None:
    """ "kilogramPerCubicMetres" in the singular, if its last word is a unit: not so in "1984 (novel)"."""
    words = [units.get(word, word) for word in words_of(spelling).split()]
    return " ".join(words) if words and words[-1] in units.values() else None
