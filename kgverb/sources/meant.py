"""Values as their predicate means them, in graphs whose datatypes and capitals tell too little."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache

from kgverb.facts import Date, Quantity, Text, Thing, Value
from kgverb.settings import SHIPPED_MODEL
from kgverb.sources.countries import from_code, from_nationality
from kgverb.sources.iris import local_name
from kgverb.sources.literals import parse_date, parse_literal, parse_number
from kgverb.sources.senses import Sense
from kgverb.sources.terms import XSD, Literal
from kgverb.surface.labels import strip_qualifier
from kgverb.surface.lexicon import given_names
from kgverb.surface.names import NounPhrases
from kgverb.surface.ngrams import load_ngrams
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/values.toml")
_SLOTS = {group: frozenset(slots.split()) for group, slots in _TABLE["slots"].items()}
_TEXTS = {name: re.compile(pattern) for name, pattern in _TABLE["texts"].items()}
_UNITS = {spelling: unit for unit, spellings in _TABLE["units"].items() for spelling in spellings.split()}
_UNITS |= {spelling: unit for unit in _TABLE["units"] for spelling in (unit, unit + "s")}
# The units of each pattern's groups, with their sizes. A month is no fixed number of days.
_DURATIONS = {
    "duration": {"day": 86400, "hour": 3600, "minute": 60, "second": 1},
    "calendar_duration": {"year": 12, "month": 1},
}
_NAMED_SORTS = ("person", "place", "name", "noun", "thing")
_ROUNDED_FROM = 10  # larger units, above which a whole number of them is close enough
_MOST_DECIMALS = 3  # a measure with more was converted from another unit
_DIGITS_KEPT = 3


def unit_named(spelling: str) -> str | None:
    """The label of a unit that is given as a code, a symbol or words."""
    return _UNITS.get(spelling) or _UNITS.get(spelling.lower() if len(spelling) > 3 else "")


def read_literal(literal: Literal, sense: Sense, has_year_zero: bool = False) -> Value | None:
    """None for what is not for reading: foreign text, a link, a geometry, an ill-formed date."""
    value = parse_literal(literal, has_year_zero)
    if isinstance(value, Text):
        return _read_text(value.text, literal.datatype, sense)
    if isinstance(value, Quantity):
        return _read_number(value, sense)
    return value


def _read_text(text: str, datatype: str, sense: Sense) -> Value | None:
    if _TEXTS["link"].fullmatch(text) or _TEXTS["opaque_datatype"].fullmatch(datatype):
        return None
    if _TEXTS["day"].fullmatch(text) or (sense.sort == "date" and _TEXTS["year"].fullmatch(text)):
        return parse_date(text)  # "0000-00-00" and the like stand for no date
    may_be_duration = datatype or sense.sort == "measure" or (text.startswith("PT") and sense.sort == "any")
    if may_be_duration and (duration := _read_duration(text)):
        return duration
    if datatype and not datatype.startswith(XSD):
        unit = unit_named(local_name(datatype))
        if number := parse_number(text, unit, is_unit_known=unit is not None):
            return _in_larger_unit(number)
    is_amount = sense.sort in ("number", "measure") or sense.unit
    if is_amount and (number := parse_number(text)):
        return _read_number(number, sense)
    if sense.sort not in _NAMED_SORTS and sense.slot != "gender":
        return Text(text)
    return read_thing(Thing("", text), sense)


def _read_number(number: Quantity, sense: Sense) -> Date | Quantity | Text | None:
    if sense.unit:
        return _rounded(_in_larger_unit(replace(number, unit=sense.unit)))
    if sense.sort == "date" and _TEXTS["year"].fullmatch(number.lexical):
        return parse_date(number.lexical)
    if sense.sort == "code":
        return Text(number.lexical)
    return replace(number, is_unit_known=False) if sense.sort == "measure" else number


def _in_larger_unit(number: Quantity) -> Quantity:
    """DBpedia holds 90 minutes as 5400 seconds."""
    unit, size, least = _TABLE["larger"].get(number.unit, (None, 0, 0))
    if not unit or number.amount < least:
        return number
    amount = number.amount / size
    if amount * 100 == (amount * 100).to_integral_value():
        return replace(number, amount=amount, unit=unit)
    if amount < _ROUNDED_FROM:
        return number
    return replace(number, amount=amount.to_integral_value(), unit=unit, is_circa=True)


def _rounded(number: Quantity) -> Quantity:
    """One acre is not known to be 4,046.8564224 square metres."""
    amount = number.amount
    if -int(amount.normalize().as_tuple().exponent) <= _MOST_DECIMALS:
        return number
    return replace(number, amount=round(amount, max(0, _DIGITS_KEPT - 1 - amount.adjusted())), is_circa=True)


def _read_duration(text: str) -> Quantity | None:
    for pattern, sizes in _DURATIONS.items():
        if match := _TEXTS[pattern].fullmatch(text):
            total = sum(
                int(part or 0) * size for part, size in zip(match.groups(), sizes.values(), strict=True)
            )
            unit = next(unit for unit, size in sizes.items() if total % size == 0)
            return Quantity(text, Decimal(total // sizes[unit]), unit) if total else None
    return None


def _language(code: str) -> str | None:
    from babel.core import Locale, get_global

    # The aliases lead from three letters to two.
    names = Locale("en").languages
    return names.get(code) or names.get(get_global("language_aliases").get(code))


def _uninverted(heading: str) -> str | None:
    """A catalogue's "Pike, Edmund, 1921-1990" as "Edmund Pike". "Heron Press, Leeds" is no such name."""
    match = _TEXTS["inverted_name"].fullmatch(heading)
    if not match:
        return None
    family, given, dates = match.groups()
    first = given.split()[0]
    is_personal = (
        dates or _TEXTS["initials"].fullmatch(first) or (" " not in family and first in given_names())
    )
    return f"{given} {family}" if is_personal else None


@lru_cache(2**15)
def read_thing(thing: Thing, sense: Sense) -> Thing:
    """A named value, with a common noun in lower case and a nationality as its country."""
    label, slot = thing.label, sense.slot
    if not label:
        return thing
    if slot == "gender":
        return replace(thing, label=_TABLE["genders"].get(label.lower(), label.lower()))
    if slot in _SLOTS["language"] and _TEXTS["language_iri"].fullmatch(thing.iri) and label.isupper():
        label = label.lower()
    if slot in _SLOTS["language"] and (code := _TEXTS["language_code"].fullmatch(label)):
        return Thing(thing.iri or label, _language(code[1]))
    if slot in _SLOTS["country"] and (country := from_code(label)) != label:
        return Thing(thing.iri or label, country)
    if slot in _SLOTS["maker"] and not thing.iri and (name := _uninverted(label)):
        return Thing(label, name)
    if slot == "citizenship":
        return from_nationality(thing, label)
    if slot in _SLOTS["common"] or (slot in _SLOTS["mixed"] and label[1:].islower() and not thing.gender):
        return replace(thing, label=lower_case(strip_qualifier(label)))
    return thing


@cache
def _nouns() -> NounPhrases:
    return NounPhrases(load_ngrams(SHIPPED_MODEL))


def lower_case(noun: str) -> str:
    """A common noun as it stands inside a sentence."""
    return _nouns().lower(noun)
