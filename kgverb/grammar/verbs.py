"""Tags finite verbs, by the lexicon and some heuristics, and filters sentences by them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import pairwise

from kgverb.grammar.rules import OBJECT, RELATIVES, SUBJECT, State
from kgverb.messages import Tense
from kgverb.surface.inflection import conjugate
from kgverb.surface.lexicon import DETERMINERS, PREPOSITIONS, entries

AUXILIARIES = entries("grammar", "words", "auxiliaries")
_PARTICLES = entries("grammar", "words", "particles") | PREPOSITIONS
_BLOCKING = entries("grammar", "words", "non_finite_after") | AUXILIARIES | DETERMINERS | PREPOSITIONS
_FINITE_SHARE = 0.15  # of a verb form's uses that must be as a sentence's only verb

_EMPTY = _BLOCKING | RELATIVES | entries("grammar", "words", "empty") | {SUBJECT, OBJECT}

NOUN, SILENT = "noun", "silent"


def is_content(word: str) -> bool:
    return word not in _EMPTY


def finite_positions(words: Sequence[str], verbs: Collection[str]) -> list[int]:
    """Where the finite verbs stand.

    >>> finite_positions("A was founded in B and closed in C".split(), {"founded", "closed"})
    [1, 6]
    """
    positions = []
    before = ""
    for position, (word, after) in enumerate(pairwise([*words, ""])):
        if word in AUXILIARIES:
            is_finite = before != "to" and before not in AUXILIARIES
        else:
            is_finite = word in verbs and before not in _BLOCKING and after != "by"
        if is_finite:
            positions.append(position)
        before = before if word == "also" or word.endswith("ly") else word
    return positions


def passes_filters(is_finite: Sequence[bool]) -> bool:
    """The paper's three: a sentence has a finite verb, not as its first or last word, nor beside another."""
    return (
        any(is_finite) and not is_finite[0] and not is_finite[-1] and not any(map(all, pairwise(is_finite)))
    )


def form_of(words: Sequence[str], verbs: Collection[str]) -> str:
    """What sort of phrase names a concept. One that ends in a preposition still wants its noun.

    >>> [form_of(phrase.split(), {"take"}) for phrase in ("take up", "is taken by", "to take", "the uptake")]
    ['active', 'passive with preposition', 'infinitive', 'noun']
    """
    if not words:
        return SILENT
    first, *rest = words
    if first in AUXILIARIES:
        form = "passive"
    elif first == "to":
        form = "passive infinitive" if rest[:1] == ["be"] else "infinitive"
    elif first in verbs and _PARTICLES.issuperset(rest):
        form = "active"
    else:
        form = NOUN
    return form + " with preposition" * (words[-1] in PREPOSITIONS)


def state_of_phrase(words: Sequence[str], verbs: Collection[str]) -> State:
    form = form_of(words, verbs)
    return State(form, verbs=int(form.startswith(("active", "passive")) and "infinitive" not in form))


def _finite_forms(stem: str) -> list[str]:
    present = stem + "es" if stem.endswith(("s", "x", "z", "ch", "sh", "o")) else stem + "s"
    return [stem, present, stem[:-1] + "ies", conjugate(present, Tense.PAST, is_plural=False)]


@cache
def _listed_forms() -> frozenset[str]:
    return frozenset(form for stem in entries("labels", "classes", "stem") for form in _finite_forms(stem))


def learn_verbs(sentences: Iterable[Sequence[str]], phrases: Iterable[Sequence[str]]) -> set[str]:
    """The words to tag as finite, from texts and from the concepts' phrases.

    "died" is one and "located" is not, since only the first often stands in a sentence with no other verb.
    """
    phrases = [phrase for phrase in phrases if phrase]
    infinitives = {phrase[1] for phrase in phrases if phrase[0] == "to" and len(phrase) > 1}
    forms = _listed_forms().union(*map(_finite_forms, infinitives - {"be"})) - AUXILIARIES
    anywhere: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    for words in sentences:
        likely = {word for word in words if word in forms or (word.endswith("ed") and word.islower())}
        found = [words[position] for position in finite_positions(words, likely)]
        anywhere.update(found)
        if AUXILIARIES.isdisjoint(found):
            alone.update(found[:1])
    verbs = {word for word, count in alone.items() if count >= _FINITE_SHARE * anywhere[word]}
    return verbs | {phrase[0] for phrase in phrases if form_of(phrase, forms).startswith("active")}
