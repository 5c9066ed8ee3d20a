"""Tags finite verbs, by the lexicon and some heuristics, and filters sentences by them."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise

from kgverb.grammar.rules import (
    ACTIVE,
    INFINITIVE,
    OBJECT,
    PARTICIPLE,
    PASSIVE,
    RELATIVES,
    SUBJECT,
    State,
    Words,
)
from kgverb.messages import Tense
from kgverb.slots.open import classes_of
from kgverb.surface.inflection import conjugate, is_plural, third_person
from kgverb.surface.lexicon import DETERMINERS, PREPOSITIONS, entries
from kgverb.tables import read_toml

AUXILIARIES = entries("grammar", "words", "auxiliaries")
_PARTICLES = entries("grammar", "words", "particles") | PREPOSITIONS
_BLOCKING = entries("grammar", "words", "non_finite_after") | AUXILIARIES | DETERMINERS | PREPOSITIONS
_AGREEING = read_toml("english/grammar.toml")["agreeing"]
_NOUN_ENDINGS = tuple(entries("grammar", "words", "noun_endings"))

_EMPTY = _BLOCKING | RELATIVES | entries("grammar", "words", "empty") | {SUBJECT, OBJECT}

_ADVERBS = entries("grammar", "words", "adverbs")

NOUN, SILENT = "noun", "silent"


def is_content(word: str) -> bool:
    return word not in _EMPTY


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or word.endswith("ly")


def is_participle(word: str) -> bool:
    return word.endswith("ing") or "participle" in classes_of(word)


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
        before = before if is_adverb(word) else word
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
        form = PASSIVE
    elif first == "to":
        form = f"{PASSIVE} {INFINITIVE}" if rest[:1] == ["be"] else INFINITIVE
    elif first in verbs and _PARTICLES.issuperset(rest):
        form = ACTIVE
    elif first.endswith("ing") and rest and _PARTICLES.issuperset(rest):
        form = PARTICIPLE
    else:
        form = NOUN
    return form + " with preposition" * (words[-1] in PREPOSITIONS)


def state_of_phrase(words: Sequence[str], verbs: Collection[str]) -> State:
    form = form_of(words, verbs)
    return State(form, verbs=int(form.startswith((ACTIVE, PASSIVE)) and INFINITIVE not in form))


def conjugations(stem: str) -> list[str]:
    """ "take", "takes", "took", "taken"."""
    present = third_person(stem)
    past, perfect = (conjugate(present, tense, is_plural=False) for tense in (Tense.PAST, Tense.PERFECT))
    return [stem, present, past, perfect.removeprefix("has ")]


@cache
def listed_stems() -> dict[str, str]:
    """The stem of each form of the verbs that kgverb knows."""
    return {
        form: stem
        for stem in sorted(entries("labels", "classes", "stem") - AUXILIARIES)
        for form in conjugations(stem)
    }


def agreeing(verb: str) -> str:
    """A finite verb as the token that agrees with its subject, if it has one.

    >>> [agreeing(verb) for verb in ("play", "are", "were", "played")]
    ['{plays}', '{is}', '{was}', 'played']
    """
    stem = listed_stems().get(verb, "")
    if stem and verb in conjugations(stem)[:2] and verb != conjugations(stem)[2]:
        return f"{{{third_person(stem)}}}"
    return _AGREEING.get(verb, verb)


def inflections(phrase: Words, is_event: bool = False) -> list[Words]:
    """A verb phrase in its other forms; none if it is no verb's. An event's name may be an unlisted one.

    >>> [" ".join(words) for words in inflections(("is", "taken", "up"))]
    ['to take up', 'take up', 'takes up', 'is taken up', 'are taken up']
    """
    verb, *rest = phrase[phrase[0] in ("to", "is", "are") :] or phrase
    stem = verb if phrase[0] == "to" and verb != "be" else listed_stems().get(verb)
    stem = verb if not stem and is_event and not verb.endswith(_NOUN_ENDINGS) else stem
    if not stem or not _PARTICLES.issuperset(rest) or "by" in rest or not is_content(stem):
        return [(copula, *phrase[1:]) for copula in ("is", "are")] if phrase[0] in ("is", "are") else []
    _, present, _, participle = conjugations(stem)
    forms = ("to", stem), (stem,), (present,), ("is", participle), ("are", participle)
    return [(*form, *rest) for form in forms]


def has_plural_number(phrase: Words, form: str) -> bool | None:
    """The number of a noun phrase, or the one that a verb wants of its subject; None if it has none."""
    if form == NOUN:
        return is_plural(" ".join(phrase))
    if form.startswith(ACTIVE) and not phrase[0].endswith("ed"):
        return not is_plural(phrase[0])
    return {"is": False, "was": False, "are": True, "were": True}.get(phrase[0]) if phrase else True
