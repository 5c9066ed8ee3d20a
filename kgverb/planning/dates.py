"""Comparing dates of unequal precision."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from kgverb.facts import Date, Precision

Day = tuple[int, int, int]

_YEAR = Precision.YEAR  # Python 3.11 is slow to look up an enum's member
_YEARS = {Precision.DECADE: 10, Precision.CENTURY: 100, Precision.MILLENNIUM: 1000}


def as_day(date: datetime.date) -> Day:
    return date.year, date.month, date.day


def _period(date: Date, precision: Precision) -> tuple[int, ...]:
    """What two dates have in common if they agree at this precision."""
    if precision >= Precision.YEAR:
        return (date.year, date.month, date.day)[: precision - Precision.YEAR + 1]
    if precision is Precision.EPOCH:
        return (date.year,)
    # The 1900s begin with 1900, but the 20th century with 1901.
    return date.year > 0, (abs(date.year) - (precision is not Precision.DECADE)) // _YEARS[precision]


def first_day(date: Date) -> Day:
    """No later than the first day that the date may mean."""
    if date.precision >= _YEAR:
        return date.year, date.month, date.day
    return date.year - _YEARS.get(date.precision, 1) + 1, 0, 0


def last_day(date: Date) -> Day:
    """No earlier than the last day that the date may mean."""
    if date.precision >= _YEAR:
        return date.year, date.month or 12, date.day or 31
    return date.year + _YEARS.get(date.precision, 1) - 1, 12, 31


def are_compatible(one: Date, other: Date) -> bool:
    coarser = min(one.precision, other.precision)
    return _period(one, coarser) == _period(other, coarser)


def coarsened(date: Date, precision: Precision) -> Date:
    if date.precision <= precision:
        return date
    return replace(date, month=date.month if precision >= Precision.MONTH else 0, day=0, precision=precision)


def reconcile(dates: Sequence[Date]) -> Date | None:
    """The finest of compatible dates; of conflicting ones what they share, if a decade or less."""
    finest = max(dates, key=lambda date: (date.precision, not date.is_circa))
    rivals = [one for one in dates if not all(are_compatible(one, other) for other in dates)]
    if not rivals:
        return finest
    for precision in (Precision.MONTH, Precision.YEAR, Precision.DECADE):
        is_shared = len({_period(date, precision) for date in rivals}) == 1
        if is_shared and all(date.precision >= precision for date in rivals):
            shared = coarsened(finest, precision)
            return replace(shared, is_circa=any(date.is_circa for date in rivals))
    return None
