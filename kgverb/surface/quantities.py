"""Numbers and measures in words."""

import re
from decimal import Decimal, localcontext
from functools import lru_cache

from babel.numbers import format_decimal

from kgverb.facts import Quantity
from kgverb.surface.counting import is_noun
from kgverb.surface.dates import parse_locale
from kgverb.surface.inflection import head_noun, pluralise
from kgverb.surface.labels import CURRENCIES, reword_unit
from kgverb.surface.lexicon import MEMO_SIZE, entries
from kgverb.surface.spelling import respell_unit

_SCALES = entries("inflection", "nouns", "scales")
_CLASSICAL = [entry.split("/") for entry in sorted(entries("inflection", "nouns", "classical"))]
_PERCENT = ("percent", "per cent", "percentage", "%")
_PLAIN_EXPONENTS = range(-6, 15)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_ONE_DECIMAL = re.compile(r"-?\d+\.[1-9]0*")
_SYMBOL = re.compile(r"[^aeiou]*|.{1,2}|.*[A-Z\d/²³°].*(?<![a-z]{3})")


def say_quantity(
    quantity: Quantity, locale: str, *, is_modifier: bool = False, is_grouped: bool = True
) -> str:
    """An amount with its unit; as a modifier, hyphenated and singular.

    >>> say_quantity(Quantity("", Decimal("4200.50"), "square kilometre"), "en-US")
    '4,200.5 square kilometers'
    >>> say_quantity(Quantity("", Decimal(110), "metre"), "en-GB", is_modifier=True)
    '110-metre'
    """
    number = _say_number(quantity.amount, locale, is_grouped or bool(quantity.unit))
    if not quantity.unit:
        return number
    if _lacks_cents(quantity):
        number += "0"
    if quantity.unit in _PERCENT:
        return f"{number}%"
    unit = _say_unit(quantity.unit, locale, number not in ("1", "−1") and not is_modifier)
    return f"{number}-{unit.replace(' ', '-')}" if is_modifier else f"{number} {unit}"


def _lacks_cents(quantity: Quantity) -> bool:
    """Whether a sum of money has one decimal, and so wants a second: "12.50 euros"."""
    is_money = (quantity.unit or "").rpartition(" ")[2] in CURRENCIES
    return is_money and _ONE_DECIMAL.fullmatch(f"{quantity.amount:f}") is not None


def _say_number(amount: Decimal, locale: str, is_grouped: bool) -> str:
    if not amount.is_finite():
        return str(amount)
    sign, digits, _ = amount.as_tuple()
    exponent = amount.adjusted()
    is_long_and_exact = len("".join(map(str, digits)).rstrip("0")) > exponent > 0
    power = ""
    if amount and exponent not in _PLAIN_EXPONENTS and not is_long_and_exact:
        amount = Decimal((sign, digits, 1 - len(digits)))
        power = f" × 10{str(exponent).translate(_SUPERSCRIPTS)}"
    with localcontext(prec=len(digits) + 30):  # the default would round a long number
        number = format_decimal(
            amount, locale=parse_locale(locale), decimal_quantization=False, group_separator=is_grouped
        )
    return number.replace("-", "−") + power


@lru_cache(MEMO_SIZE)
def _say_unit(unit: str, locale: str, is_plural: bool) -> str:
    unit = reword_unit(unit).replace(" force", "-force")
    if unit.istitle() and unit.isalpha() and not _SYMBOL.fullmatch(unit) and unit not in _SCALES:
        unit = unit.lower()
    unit = respell_unit(unit, locale)
    return _plural_unit(unit) if is_plural and not _SYMBOL.fullmatch(head_noun(unit)) else unit


def _plural_unit(unit: str) -> str:
    """An ancient unit that English has not made its own keeps its Latin or Greek plural: "16 digiti"."""
    if unit.rpartition(" ")[2] == (head := head_noun(unit)) and head.islower() and not is_noun(head):
        for singular, plural in _CLASSICAL:
            if head.endswith(singular):
                return unit.removesuffix(singular) + plural
    return pluralise(unit)
