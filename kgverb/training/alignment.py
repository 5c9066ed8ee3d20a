"""Finds the subjects and objects of given triples in a text, and counts what the text omits or adds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from kgverb.facts import Date, Quantity, Thing
from kgverb.pairs import Triple, name_of, read_value
from kgverb.slots.open import words_of
from kgverb.surface.adjectives import adjective
from kgverb.surface.inflection import pluralise, singularise
from kgverb.surface.quantities import say_quantity
from kgverb.tables import read_toml
from kgverb.training.mentions import Matcher, bare_names, split_sentences, tokenise

_MONTHS = read_toml("training/alignment.toml")["months"]
_LAST_LETTER = re.compile(r"\b[A-Z]$")
_ARTICLES = ("the", "a", "an")
_PLAIN_MARKS = str.maketrans("–—−’‘_", "---'' ", '"“”')


class Named(NamedTuple):
    """Words of a text that name a subject or an object."""

    names: tuple[str, ...]  # as name_of gives them, the likeliest first
    words: str
    article: str = ""  # the one before the words, which it stands for too
    is_adjective: bool = False


Sentence = list[str | Named]


class SlotErrors(NamedTuple):
    missing: int = 0  # triples whose object the text does not name
    repeated: int = 0  # objects named more often than the triples have them
    added: int = 0  # names and numbers that are in no triple


class Aligner:
    """
    >>> sentences = Aligner([Triple("Ada_Ek", "birthDate", "1901-02-03")]).align("Ek was born on 3 Feb 1901.")
    >>> [token if isinstance(token, str) else token.names for token in sentences[0]]
    [('Ada Ek',), 'was', 'born', 'on', ('1901-02-03',), '.']
    """

    def __init__(self, triples: Sequence[Triple]) -> None:
        self._triples = triples
        strings = dict.fromkeys(string for triple in triples for string in (triple.subject, triple.object))
        spellings = [
            (rank, name_of(string), spelling) for string in strings for rank, spelling in _spellings(string)
        ]
        spellings += [(3, name_of(subject), word) for subject, *_ in triples for word in _surnames(subject)]
        self._spellings = sorted(spellings)
        self._matcher = Matcher([spelling for *_, spelling in self._spellings])

    def align(self, text: str) -> list[Sentence]:
        """The text's sentences, with one token for each name."""
        tokens = tokenise(_fold(text))
        marked: list[str] = []  # a name is a capital here, lest a full stop in it end the sentence
        named: dict[int, Named] = {}
        end = 0
        for mention in self._matcher.find(tokens):
            marked += tokens[end : mention.start]
            article = marked.pop().lower() if end < mention.start and marked[-1].lower() in _ARTICLES else ""
            found = [self._spellings[value] for value in sorted(mention.values)]
            names = tuple(dict.fromkeys(name for _, name, _ in found))
            words = " ".join(tokens[mention.start : mention.end])
            named[len(marked)] = Named(names, words, article, is_adjective=found[0][0] == _ADJECTIVE)
            end = mention.end
            ends_sentence = words.endswith(".") and (end == len(tokens) or tokens[end].istitle())
            marked += ["N", "."] if ends_sentence else ["N"]
        places = count()
        return [
            [named.get(next(places), token) for token in sentence]
            for sentence in split_sentences(marked + tokens[end:])
        ]

    def count_errors(self, text: str) -> SlotErrors:
        sentences = self.align(text)
        named = [token for sentence in sentences for token in sentence if isinstance(token, Named)]
        found, words = {name for token in named for name in token.names}, _spaced(text)
        said = Counter(token.names[0] for token in named if len(token.names) == 1)
        wanted = Counter(name_of(triple.object) for triple in self._triples)
        subjects = {name_of(triple.subject) for triple in self._triples}
        given = _spaced(" ".join(f"{name_of(s)} {words_of(p)} {name_of(o)}" for s, p, o in self._triples))
        known = set(given.split())
        return SlotErrors(
            # A name may be too common a word to align, or stand within a predicate or another name.
            sum(n for name, n in wanted.items() if name not in found and _spaced(name) not in words),
            sum(max(0, said[name] - given.count(_spaced(name))) for name in wanted.keys() - subjects),
            sum(_count_strangers(sentence, known) for sentence in sentences),
        )


_ADJECTIVE = 2  # the rank of a spelling such as "Dutch"


def _count_strangers(sentence: Sentence, known: set[str]) -> int:
    """The runs of numbers and capitalised words, the sentence's first apart, that are not ``known``."""
    is_strange = [
        isinstance(token, str)
        and (token[0].isdigit() or (place > 0 and token[0].isupper()))
        and token.lower() not in known
        for place, token in enumerate(sentence)
    ]
    return sum(now and not before for before, now in zip([False, *is_strange], is_strange, strict=False))


def _spaced(text: str) -> str:
    """Lower-case tokens, each between spaces of its own, so that ``in`` finds only whole ones."""
    return "".join(f" {token} " for token in tokenise(_fold(text).lower()))


def _fold(text: str) -> str:
    """Without the accents, quotation marks and kinds of dash that writers vary."""
    text = text.translate(_PLAIN_MARKS)
    if text.isascii():
        return text
    return "".join(
        letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter)
    )


@lru_cache(maxsize=65536)
def _spellings(string: str) -> tuple[tuple[int, str], ...]:
    """The ways to write a value, each with a rank: 0 for its own words."""
    name, value = name_of(string), read_value(string)
    spellings = [(0, name)]
    if isinstance(value, Date) and value.day:
        spellings += [(0, spelling) for spelling in _date_spellings(value)]
    elif isinstance(value, Quantity):
        spellings += [(1, spelling) for spelling in _number_spellings(value)]
    elif isinstance(value, Thing):
        spellings += [(1, spelling) for spelling in _name_spellings(name)]
        spellings += [(_ADJECTIVE, word) for word in [adjective(value)] if word]
    # At a sentence's end, "Serie A" has an initial.
    spellings += [(rank, f"{words}.") for rank, words in spellings if _LAST_LETTER.search(words)]
    return tuple((rank, _fold(spelling)) for rank, spelling in dict.fromkeys(spellings))


def _date_spellings(date: Date) -> Iterable[str]:
    """Matcher knows the usual ways to write the first of these."""
    yield f"{date.year:04}-{date.month:02}-{date.day:02}"
    yield f"{date.year} - {date.month:02} - {date.day:02}"
    for ending in ("st", "nd", "rd", "th"):
        for comma in ("", ","):
            yield f"{date.day}{ending} of {_MONTHS[date.month - 1]}{comma} {date.year}"


def _number_spellings(quantity: Quantity) -> Iterable[str]:
    given = quantity.lexical.partition(" ")[0]
    for locale in ("en-US", "en-GB"):
        for is_grouped in (True, False):
            said = say_quantity(quantity, locale, is_grouped=is_grouped)
            number, _, unit = said.partition(" ")
            for amount in (number, number.replace(",", ""), given):
                yield from (amount, f"{amount} {unit}", f"{amount} ( {unit} )")


def _name_spellings(name: str) -> Iterable[str]:
    for bare in bare_names(name):
        words = bare.split()
        yield from (
            bare,
            pluralise(bare),
            singularise(bare),
            bare.removesuffix("s"),
            bare.replace(",", ""),
            bare.replace("-", " "),
        )
        if len(words) > 1 and words[0].lower() in _ARTICLES:
            yield " ".join(words[1:])
        if len(words) == 2 and words[0].istitle() and words[1].islower():
            yield words[0]  # "French language"
        if len(words) > 1 and all(word.istitle() for word in words):
            yield "".join(f"{word[0]}." for word in words)


def _surnames(subject: str) -> list[str]:
    words = bare_names(_fold(name_of(subject)))[-1].split()
    return words[-1:] if 2 <= len(words) <= 3 and all(word[0].isupper() for word in words) else []
