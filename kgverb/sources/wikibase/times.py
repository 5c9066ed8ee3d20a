"""Wikibase's dates, which RDF pads, shifts and converts."""

from functools import lru_cache

from kgverb.facts import Date, Precision
from kgverb.sources.literals import split_date, write_date

_FIRST_GREGORIAN_DAY = (1582, 10, 15)
_FIRST_HISTORIC_YEAR = -10_000  # before it, no graph knows a date to the year


@lru_cache(2**13)
def read_time(text: str, stated: int | None, is_julian: bool = False) -> Date | None:
    """The date of an xsd:dateTime, whose precision is ``stated`` only where the graph has value nodes.

    >>> date = read_time("1580-06-21T00:00:00Z", 11, is_julian=True)
    >>> date.day, read_time("-0119-01-01T00:00:00Z", 9).year
    (11, -120)
    """
    parts = split_date(text)
    if parts is None:
        return None
    year, month, day = parts
    lexical = write_date(year, month or 1, day or 1) + "T00:00:00Z"
    finest = Precision.DAY if day else Precision.MONTH if month else Precision.YEAR
    precision = Precision(
        min(max(_sure_precision(*parts) if stated is None else stated, Precision.EPOCH), finest)
    )
    if precision is Precision.DAY and is_julian:
        year, month, day = _to_julian(year, month, day)
    if year <= 0 and (precision >= Precision.YEAR or year == 0):
        year -= 1  # astronomers have a year 0; Wikibase leaves coarser dates as historians write them
    month = month if precision >= Precision.MONTH else 0
    return Date(lexical, year, month, day if precision is Precision.DAY else 0, precision)


def _sure_precision(year: int, month: int, day: int) -> Precision:
    """The first of a month may be padding, and an early day may have been moved from the Julian calendar."""
    if year < _FIRST_HISTORIC_YEAR:
        return Precision.EPOCH
    if (month, day) == (1, 1) or (year, month, day) < _FIRST_GREGORIAN_DAY:
        return Precision.YEAR
    return Precision.MONTH if day == 1 else Precision.DAY


def _to_julian(year: int, month: int, day: int) -> tuple[int, int, int]:
    """Counts days in years that start in March, so that the leap day comes last."""
    year, month = year - (month < 3), (month + 9) % 12
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day + 1
    year = (4 * days + 3) // 1461
    days -= 1461 * year // 4
    month = (5 * days + 2) // 153
    return year + (month >= 10), (month + 2) % 12 + 1, days - (153 * month + 2) // 5 + 1
