"""Finds where a text names given values: by label, by adjective, or as a date in any usual spelling."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kgverb.tables import read_toml

Adjective = Callable[[str], str | None]
Day = tuple[int, ...]  # the year, then the month and the day as far as they are known

_WORDS = read_toml("training/alignment.toml")
_MONTHS = {
    spelling: number for number, month in enumerate(_WORDS["months"], 1) for spelling in (month, month[:3])
}
_TOKEN = re.compile(
    rf"(?:[A-Z]\.)+(?!\w)|(?:{'|'.join(_WORDS['abbreviations'])})\."
    r"|\d+(?:[.,]\d+)+|['’]s\b|(?<=\w)-[^\W\d]+|\w+|\S"
)
# ISO 8601, with the sign and the "/precision" that extracts of Wikidata add.
_ISO_DATE = re.compile(r"[\^+]?(\d{4})-(\d\d)-(\d\d)(?:T[\d:]+Z?)?(?:/(\d+))?")
_DAY = re.compile(r"([0-3]?\d)(?:st|nd|rd|th)?")
_ASIDE = re.compile(r"\s*\(.*\)$")


class Mention(NamedTuple):
    start: int  # in tokens
    end: int
    values: tuple[int, ...]  # which of the labels these words may name
    form: str  # "label", "adjective" or "date"


def tokenise(text: str) -> list[str]:
    """Words and marks, cut as the phrasebook cuts them.

    >>> tokenise("St. Ives's U.S.-born mayor (1901-1950).")
    ['St.', 'Ives', "'s", 'U.S.', '-', 'born', 'mayor', '(', '1901', '-', '1950', ')', '.']
    """
    return _TOKEN.findall(text)


def split_sentences(tokens: Sequence[str]) -> Iterator[list[str]]:
    start = 0
    for index, token in enumerate(tokens):
        if token == "." and (index + 1 == len(tokens) or tokens[index + 1][0].isupper()):
            yield list(tokens[start : index + 1])
            start = index + 1
    if start < len(tokens):
        yield list(tokens[start:])


def bare_names(label: str) -> list[str]:
    """A label as it is, and without what only tells it from a namesake: "Paris, Texas", "Up (film)"."""
    plain = _ASIDE.sub("", label)
    return [name for name in dict.fromkeys((label, plain, plain.partition(", ")[0])) if name]


def is_in_longer_name(mention: Mention, tokens: Sequence[str]) -> bool:
    """Whether it is only a part of a proper name, as "Warsaw" is of "Warsaw University"."""
    if mention.form != "label" or not tokens[mention.start][0].isupper():
        return False
    return any(token[0].isupper() for token in tokens[mention.end : mention.end + 1])


def parse_date(label: str) -> Day | None:
    if len(label) in (3, 4) and label.isdecimal():
        return (int(label),)
    if not (match := _ISO_DATE.fullmatch(label)):
        return None
    year, month, day = map(int, match.groups()[:3])
    # Without a stated precision, 1 January is nearly always a bare year, padded.
    precision = int(match[4] or (9 if (month, day) == (1, 1) else 11))
    return tuple(part for part in (year, month, day)[: max(1, precision - 8)] if part) or None


@lru_cache(maxsize=100_000)
def _spellings(label: str, adjective: Adjective | None) -> dict[tuple[str, ...], str]:
    forms = dict.fromkeys(bare_names(label), "label")
    if label.isdecimal() and len(label) < 20:
        forms[f"{int(label):,}"] = "label"
    if adjective and (word := adjective(label)):
        forms.setdefault(word, "adjective")
    spelt = {tuple(token.lower() for token in tokenise(name)): form for name, form in forms.items()}
    # A film called "Her" is not named by every "her".
    return {words: form for words, form in spelt.items() if words and " ".join(words) not in _WORDS["common"]}


def _read_date(words: Sequence[str], index: int) -> tuple[int, Day]:
    """The start and the value of the longest date that ends with the year at ``index``."""
    year = int(words[index])
    end = index - (index > 0 and words[index - 1] == ",")
    first, second = ["", "", *words[max(0, end - 2) : end]][-2:]
    for month, day in ((first, second), (second, first)):
        if month in _MONTHS and (number := _DAY.fullmatch(day)):
            return end - 2, (year, _MONTHS[month], int(number[1]))
    return (end - 1, (year, _MONTHS[second])) if second in _MONTHS else (index, (year,))


class Matcher:
    """Finds the mentions of some labels, in any case.

    >>> matcher = Matcher(["Italy", "1813-10-10"], {"Italy": "Italian"}.get)
    >>> [tuple(found) for found in matcher.find(tokenise("An Italian, born October 10, 1813"))]
    [(1, 2, (0,), 'adjective'), (4, 8, (1,), 'date')]
    """

    def __init__(self, labels: Sequence[str], adjective: Adjective | None = None) -> None:
        self._by_first_word: dict[str, list[tuple[list[str], int, str]]] = defaultdict(list)
        self._by_year: dict[str, list[tuple[Day, int]]] = defaultdict(list)
        for value, label in enumerate(labels):
            if date := parse_date(label):
                self._by_year[str(date[0])].append((date, value))
            else:
                for words, form in _spellings(label, adjective).items():
                    self._by_first_word[words[0]].append((list(words), value, form))

    def find(self, tokens: Sequence[str]) -> list[Mention]:
        """The mentions in order. Of two that overlap, the longer is kept."""
        words = [token.lower() for token in tokens]
        spans: dict[tuple[int, int], dict[int, str]] = defaultdict(dict)
        for index, word in enumerate(words):
            for spelling, value, form in self._by_first_word.get(word, ()):
                if words[index : index + len(spelling)] == spelling:
                    spans[index, index + len(spelling)][value] = form
            for date, value in self._by_year.get(word, ()):
                start, written = _read_date(words, index)
                if date[: len(written)] == written[: len(date)]:
                    spans[start, index + 1][value] = "date"
        taken: set[int] = set()
        mentions = []
        for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span)):
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                forms = spans[start, end]
                mentions.append(Mention(start, end, tuple(forms), min(forms.values())))
        return sorted(mentions)
