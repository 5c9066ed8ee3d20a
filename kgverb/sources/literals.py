"""Lenient reading of literals. Servers respell them, so each value gets one canonical lexical form."""

import re
from array import array
from decimal import Decimal

from kgverb.facts import Date, Precision, Quantity, Text
from kgverb.sources.terms import XSD, Literal
from kgverb.sources.texts import clean_text, is_english

_DATE_TYPES = {XSD + name for name in ("date", "dateTime", "dateTimeStamp", "gYear", "gYearMonth")}
_NUMBER_TYPES = {
    XSD + name
    for name in (
        *("decimal", "double", "float", "integer", "int", "long", "short", "byte"),
        *("nonNegativeInteger", "positiveInteger", "nonPositiveInteger", "negativeInteger"),
        *("unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
    )
}
# The zone is dropped, never applied: "1949-08:00" is a year, not August.
_DATE = re.compile(
    r"([+-]?\d{1,12})(?:-(\d\d?)(?:-(\d\d?))?)?(?:[T ]\d\d(?::\d\d){0,2}(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?"
)
_NUMBER = re.compile(r"[+-]?(?:\d{1,60}(?:\.\d{0,200})?|\.\d{1,200})(?:[eE][+-]?\d{1,2})?")
SMALLEST_EXACT = Decimal("1e-9")  # Virtuoso keeps 15 decimal places, so it garbles what is much smaller
_DAYS_IN_MONTH = (31, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def is_date(literal: Literal) -> bool:
    return literal.datatype in _DATE_TYPES


def split_date(text: str) -> tuple[int, int, int] | None:
    """The year, month and day as written, with 0 for a part that is missing."""
    match = _DATE.fullmatch(text.strip())
    if not match:
        return None
    year, month, day = (int(part or 0) for part in match.groups())
    return (year, month, day) if month <= 12 and day <= _DAYS_IN_MONTH[month] else None


def write_date(year: int, month: int = 0, day: int = 0) -> str:
    """The canonical lexical form of a date's parts."""
    return f"{year:0{4 + (year < 0)}d}" + "".join(f"-{part:02d}" for part in (month, day) if part)


def parse_date(text: str, datatype: str = "", has_year_zero: bool = False) -> Date | None:
    """A date with no stated precision, so that January 1 is only a year.

    ``has_year_zero`` is for graphs that count as astronomers do, where -0043 is 44 BCE. Most write -0044.

    >>> parse_date("1911-01-01").precision.name, parse_date("1949-08:00").lexical
    ('YEAR', '1949')
    """
    parts = split_date(text)
    if parts is None:
        return None
    year, month, day = parts
    if datatype == XSD + "gYear" or not month:
        month = day = 0
    elif datatype == XSD + "gYearMonth":
        day = 0
    lexical = write_date(year, month, day)
    if (month, day) == (1, 1):
        month = day = 0
    if year == 0 or (year < 0 and has_year_zero):
        year -= 1
    precision = Precision.DAY if day else Precision.MONTH if month else Precision.YEAR
    return Date(lexical, year, month, day, precision)


def parse_number(text: str, unit: str | None = None, is_unit_known: bool = True) -> Quantity | None:
    """A finite number.

    >>> parse_number("+1.50").lexical, parse_number("1.2e3").lexical, parse_number("NaN")
    ('1.5', '1200', None)
    """
    if not _NUMBER.fullmatch(text := text.strip()):
        return None
    amount = Decimal(text)
    lexical = format(amount or Decimal(0), ".15f" if abs(amount) >= SMALLEST_EXACT else "f")
    if "." in lexical:
        lexical = lexical.rstrip("0").rstrip(".")
    return Quantity(lexical, Decimal(lexical), unit, is_unit_known=is_unit_known)


def parse_literal(
    literal: Literal, has_year_zero: bool = False, is_unit_known: bool = True
) -> Date | Quantity | Text | None:
    """The value that the datatype shows; None for foreign or empty text and ill-formed dates or numbers."""
    if is_date(literal):
        return parse_date(literal.text, literal.datatype, has_year_zero)
    if literal.datatype in _NUMBER_TYPES:
        return parse_number(_significant(literal), is_unit_known=is_unit_known)
    if literal.datatype == XSD + "boolean":
        return Text("true" if literal.text.strip().lower() in ("1", "true") else "false")
    text = clean_text(literal.text) if is_english(literal) else ""
    return Text(text) if text else None


def _significant(number: Literal) -> str:
    """Without the digits that binary floating point adds: a server may give 1.78 as 1.779999971389771."""
    if number.datatype not in (XSD + "float", XSD + "double") or not _NUMBER.fullmatch(number.text.strip()):
        return number.text
    if number.datatype == XSD + "double":
        return f"{float(number.text):.15g}"
    (single,) = array("f", [float(number.text)])
    spellings = (f"{single:.{digits}g}" for digits in range(6, 10))
    return next(text for text in spellings if array("f", [float(text)])[0] == single)
