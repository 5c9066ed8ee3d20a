"""British and American spellings, so that a graph's words agree with the rest of the text."""

import re

from kgverb.surface.lexicon import entries

_UNIT_SPELLINGS, _WORD_SPELLINGS = (
    dict(entry.split("/") for entry in sorted(entries("inflection", "spelling", key)))
    for key in ("units", "words")
)
_AMERICAN = _UNIT_SPELLINGS | _WORD_SPELLINGS
_BRITISH = re.compile(rf"(?:{'|'.join(_AMERICAN)})(?=s?\b)")


def respell(noun: str, locale: str) -> str:
    """A common noun in American spelling, if that is the locale. Words with capitals are left alone.

    >>> respell("district centre of Centre County", "en-US")
    'district center of Centre County'
    """
    return _BRITISH.sub(lambda found: _AMERICAN[found[0]], noun) if locale == "en-US" else noun


def respell_unit(unit: str, locale: str) -> str:
    """Only a unit bears the way back as well: a parameter is no "parametre"."""
    if locale != "en-US":
        for british, american in _UNIT_SPELLINGS.items():
            unit = unit.replace(american, british)
    return respell(unit, locale)
