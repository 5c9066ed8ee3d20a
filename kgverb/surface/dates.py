"""Dates in words, no finer than the graph knows them."""

from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_compact_decimal, format_decimal

from kgverb.facts import Absent, Date, Fact, Precision
from kgverb.messages import Tense

_LEAP_YEAR = 2000  # stands in for years that ``datetime`` cannot hold, and for Julian leap years
_PREHISTORY = -100_000
_SPANS = {Precision.CENTURY: (100, "century"), Precision.MILLENNIUM: (1000, "millennium")}


class DateWords(NamedTuple):
    """ "in" + "the " + "1990s"."""

    preposition: str
    article: str
    words: str


@cache
def parse_locale(locale: str) -> Locale:
    return Locale.parse(locale, sep="-")


def say_date(when: Date, locale: str, finest: Precision = Precision.DAY, has_era: bool = False) -> DateWords:
    """A date, with the preposition and article that it takes. ``has_era`` asks for "CE" on any year.

    >>> say_date(Date("", 1911, 1, 1, Precision.DAY), "en-GB")
    DateWords(preposition='on', article='', words='1 January 1911')
    >>> say_date(Date("", -450, precision=Precision.CENTURY), "en-US")
    DateWords(preposition='in', article='the ', words='5th century BCE')
    """
    precision = min(when.precision, finest)
    year = abs(when.year)
    if when.year <= _PREHISTORY:
        amount = format_compact_decimal(
            year, format_type="long", fraction_digits=3, locale=parse_locale(locale)
        )
        return DateWords("", "about ", f"{amount if year >= 10**6 else _group(year, locale)} years ago")
    era = (
        " BCE"
        if when.year < 0
        else " CE"
        if has_era or (year < 100 and precision >= Precision.DECADE)
        else ""
    )
    preposition = "around" if when.is_circa or precision is Precision.EPOCH else "in"
    if precision in _SPANS:
        length, name = _SPANS[precision]
        return DateWords(preposition, "the ", f"{_ordinal((year - 1) // length + 1)} {name}{era}")
    if precision is Precision.DECADE:
        return DateWords(preposition, "the ", f"{year // 10 * 10}s{era}")
    words = (_group(year, locale) if year >= 10_000 else str(year)) + era
    if precision > Precision.YEAR and when.month:
        day = when.day if precision is Precision.DAY else 0
        words = _calendar_form(when.month, day, locale).format(words)
        preposition = "on" if day and not when.is_circa else preposition
    return DateWords(preposition, "", words)


@lru_cache(1024)
def _calendar_form(month: int, day: int, locale: str) -> str:
    """A day or month, with {} for its year."""
    conventions = parse_locale(locale)
    form = conventions.date_formats["long"] if day else conventions.datetime_skeletons["yMMMM"]
    try:
        stand_in = date(_LEAP_YEAR, month, day or 1)
    except ValueError:  # such as April 31
        return _calendar_form(month, 0, locale) if day else "{}"
    return format_date(stand_in, form.pattern.replace("y", "{}"), conventions)


def _group(year: int, locale: str) -> str:
    return format_decimal(Decimal(year), locale=parse_locale(locale))


def _ordinal(number: int) -> str:
    is_teen = 10 < number % 100 < 14
    return str(number) + ("th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))


def dash(first: str, last: str) -> str:
    """What stands between the ends of a range."""
    return " – " if " " in first or " " in last else "–"


def say_period(fact: Fact, tense: Tense, locale: str, in_brackets: bool) -> str:
    """When a fact holds, in years: "from 1985 to 1989", or "(1985–1989)". Empty if it has no dates."""
    start, end = fact.start, fact.end if isinstance(fact.end, Date) else None
    is_spanning_eras = bool(start and end and start.year < 0 < end.year)
    first, last = (
        _year(when, locale, is_spanning_eras, in_brackets) if when else "" for when in (start, end)
    )
    if first and last and first != last:
        words = f"{first}{dash(first, last)}{last}" if in_brackets else f"from {first} to {last}"
    elif first and not last:
        words = f"{'from' if tense is Tense.PAST or fact.end is Absent.UNKNOWN else 'since'} {first}"
    elif last and not first:
        words = f"until {last}"
    elif point := end or fact.when:
        said = say_date(point, locale, Precision.YEAR)
        if in_brackets:
            words = _year(point, locale, False, True)
        elif tense is Tense.PRESENT and said.preposition == "in" and not end:
            words = f"as of {said.article}{said.words}"
        else:
            words = f"{said.preposition} {said.article}{said.words}".lstrip()
    else:
        return ""
    return f"({words})" if in_brackets else words


def _year(when: Date, locale: str, has_era: bool, in_brackets: bool) -> str:
    said = say_date(when, locale, Precision.YEAR, has_era)
    return lead_in(said, in_brackets) + said.words


def lead_in(said: DateWords, in_brackets: bool) -> str:
    """What goes before a date that has no preposition of its own: "c. ", "around the "."""
    if in_brackets:
        return "c. " if said.preposition in ("around", "") else ""
    return ("around " if said.preposition == "around" else "") + said.article
