"""Plurals of nouns and the tenses of verbs."""

import re
from functools import lru_cache

from kgverb.messages import Tense
from kgverb.surface.lexicon import MEMO_SIZE, PREPOSITIONS, entries, pattern

_VERBS = {forms[0]: forms for forms in (e.split("/") for e in entries("inflection", "verbs", "irregular"))}
_DOUBLING = entries("inflection", "verbs", "doubling")
_BASES = entries("inflection", "verbs", "bases")
_PLURALS = dict(entry.split("/") for entry in entries("inflection", "nouns", "irregular"))
_ENDINGS = sorted((singular[1:], plural) for singular, plural in _PLURALS.items() if singular[0] == "*")
_UNCHANGING = entries("inflection", "nouns", "unchanging")
_SINGULAR = entries("inflection", "nouns", "singular") | _UNCHANGING
_PLURAL = entries("inflection", "nouns", "plural") | frozenset(_PLURALS.values())
_AFTER_HEAD = entries("inflection", "nouns", "after_head")
_AFTER_HYPHEN = entries("inflection", "nouns", "after_hyphen")
_LINKS = entries("inflection", "nouns", "links") | PREPOSITIONS
_PARTICIPLES = entries("inflection", "nouns", "participles")
_ONLY_PLURAL = entries("inflection", "nouns", "only_plural")
_LISTED_ADJECTIVE = pattern("inflection", "nouns", "listed_adjective")
_PAST_PARTICIPLE = re.compile(r"[a-z]{2,}(?<!e)(?<!sh)(?<!erb)(?<!eab)(?<!ndr)(?<!sl)ed")
_ONE_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]")


def head_position(words: list[str]) -> int:
    """Where the head of a noun phrase stands: "members" of "former members of parliament"."""
    for position, word in enumerate(words[1:]):
        before = words[position]
        is_listed = before[-1] == "," and word.islower() and _LISTED_ADJECTIVE.fullmatch(before)
        if (
            word.lower() in _LINKS
            or (word == "the" and before.endswith("ing"))
            or word[0] == "("
            or (before[-1] in ",:" and not is_listed)
        ):
            break
    else:
        position = len(words) - 1
    last = words[position]
    is_verb = last in _PARTICIPLES or _PAST_PARTICIPLE.fullmatch(last) is not None
    is_verb = is_verb or (last.endswith("ing") and words[position + 1 : position + 2] == ["the"])
    return position - 1 if position and (is_verb or last.lower() in _AFTER_HEAD) else position


@lru_cache(MEMO_SIZE)
def head_noun(phrase: str) -> str:
    words = phrase.split()
    return words[head_position(words)].rstrip(",:") if words else ""


@lru_cache(MEMO_SIZE)
def is_plural(phrase: str) -> bool:
    """Whether a noun phrase is plural.

    >>> [is_plural(phrase) for phrase in ("ruins of a castle", "physics", "television series", "women")]
    [True, False, False, True]
    """
    head = head_noun(phrase)
    word = head.lower()
    if word in _SINGULAR or head.isupper() or len(word) < 3:
        return False
    return (
        word in _PLURAL
        or head.endswith(("women", "smen", "tmen", "rmen"))
        or (word.endswith("s") and not word.endswith(("ss", "us", "is", "ics", "'s", "’s")))
    )


@lru_cache(MEMO_SIZE)
def pluralise(phrase: str) -> str:
    """A noun phrase in the plural; one that is plural already stays as it is.

    >>> [pluralise(phrase) for phrase in ("kilometre per hour", "degree Celsius", "chairwoman", "species")]
    ['kilometres per hour', 'degrees Celsius', 'chairwomen', 'species']
    """
    words = phrase.split()
    if not words or is_plural(phrase):
        return phrase
    position = head_position(words)
    words[position] = _plural_word(words[position])
    return " ".join(words)


@lru_cache(MEMO_SIZE)
def singularise(phrase: str) -> str:
    """The reverse of ``pluralise``, where that can be told."""
    if not is_plural(phrase) or head_noun(phrase).lower() in _ONLY_PLURAL or " and " in phrase:
        return phrase
    words = phrase.split()
    position = head_position(words)
    words[position] = _singular_word(words[position])
    return " ".join(words)


def _singular_word(word: str) -> str:
    for singular, plural in _PLURALS.items():
        if word == plural or (singular[0] == "*" and word.endswith(plural)):
            return word.removesuffix(plural) + singular.lstrip("*")
    return _base(word) if word.endswith("s") else word


def _plural_word(word: str) -> str:
    lower = word.lower()
    noun, hyphen, last = word.rpartition("-")
    if hyphen and last in _AFTER_HYPHEN:
        return f"{_plural_word(noun)}-{last}"
    if lower in _UNCHANGING or lower.endswith("ics") or not word[-1].isalpha():
        return word
    if lower in _PLURALS:
        return word[0] + _PLURALS[lower][1:]
    for singular, plural in _ENDINGS:
        if lower.endswith(singular):
            return word[: len(word) - len(singular) + 1] + plural[1:]
    return word[:-2] + "es" if lower.endswith("sis") else _with_s(word)


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if re.search("[^aeiou]y$", word) else word + "s"


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    return verb + "es" if verb.endswith("o") else _with_s(verb)


def conjugate(verb: str, tense: Tense, is_plural: bool) -> str:
    """``verb``, given as in "she plays", in a tense. A word of any other form stays as it is.

    >>> [conjugate("stars", tense, is_plural=True) for tense in Tense]
    ['star', 'have starred', 'starred']
    """
    if verb == "was" or (verb == "is" and tense is Tense.PAST):
        return "were" if is_plural else "was"
    if not verb.endswith("s") or verb.endswith("ss"):
        return verb
    base = _base(verb)
    if tense is Tense.PRESENT:
        return ("are" if verb == "is" else base) if is_plural else verb
    forms = _VERBS.get(base) or [base, _with_ed(base)]
    if tense is Tense.PAST:
        return forms[1]
    return ("have " if is_plural else "has ") + ("been" if verb == "is" else forms[-1])


def _base(verb: str) -> str:
    for base in (verb[:-1], verb[:-2], verb[:-1] + "ve"):
        if base in _BASES:
            return base
    if verb.endswith("ies"):
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("sses", "xes", "zzes", "ches", "shes")) else verb[:-1]


def _with_ed(base: str) -> str:
    if base.endswith("e"):
        return base + "d"
    if base in _DOUBLING or _ONE_SHORT_SYLLABLE.fullmatch(base):
        return base + base[-1] + "ed"
    return base[:-1] + "ied" if re.search("[^aeiou]y$", base) else base + "ed"
