"""What a name's class tells of its article: "the Lech" is a river, but "Lech" a village.

The weights are those that ``kgverb.training.articles`` learned from how leads name their subjects.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import inf

import orjson

from kgverb.settings import DATA
from kgverb.surface import usage
from kgverb.surface.inflection import head_noun, head_position, is_plural
from kgverb.surface.lexicon import MEMO_SIZE, entries
from kgverb.surface.ngrams import tokenize
from kgverb.tables import read_toml

WEIGHTS = DATA / "english" / "name_weights.json"
_OF_CLASSES = entries("articles", "classes", "of_classes")
_ALIKE = read_toml("english/articles.toml")["classes"]["alike"]
_LARGEST_ODDS = 5.0


@cache
def shipped_weights() -> Mapping[str, float]:
    return orjson.loads(WEIGHTS.read_bytes())


@lru_cache(MEMO_SIZE)
def class_noun(label: str) -> str:
    """
    >>> class_noun("state of Sudan"), class_noun("car model")
    ('state', 'car')
    """
    words = label.lower().split() or [""]
    head = head_position(words) if label else 0
    if alike := _ALIKE.get(" ".join(words[: head + 1][-2:])):
        return alike
    return words[head - 1] if head and words[head] in _OF_CLASSES else words[head].rstrip(",:")


def features(name: str, noun: str, odds: float) -> dict[str, float]:
    """``noun`` is the name's class; ``odds`` are those of "the" for the name alone."""
    words = tokenize(name)
    core, link = usage.split_name(words)
    head = "0" if core[-1][0].isdigit() else core[-1]
    first = "0" if words[0][0].isdigit() else words[0]
    shape = "of" if link else "word" if len(words) == 1 else "plural" if is_plural(name) else "words"
    shape = "capitals" if name.isupper() else "common" if head_noun(name).islower() else shape
    rule = {inf: "sure", -inf: "never"}.get(odds, "likely" if odds > 0 else "unlikely")
    found = dict.fromkeys([f"shape {shape}", f"rule {rule}", f"class {noun}", f"{noun} {shape}"], 1.0)
    found[f"{noun} {rule}"] = 1.0
    found["odds"] = max(-_LARGEST_ODDS, min(odds, _LARGEST_ODDS)) / 2
    if len(words) > 1:
        keys = (
            f"head {head} {link}",
            f"{noun} head {head} {link}",
            f"first {first}",
            f"{noun} first {first}",
        )
        found |= dict.fromkeys(keys, 1.0)
    return found


def name_key(name: str) -> str:
    """The feature of a name that a lead gave its article, against all likeness."""
    return f"name {name}"


def odds_in_classes(
    name: str, nouns: Sequence[str], odds: float, weights: Mapping[str, float]
) -> float | None:
    """The log odds of "the", as a mean over those of the classes that have weights."""
    known = [noun for noun in nouns if f"class {noun}" in weights]
    total = sum(weights.get(key, 0.0) * x for noun in known for key, x in features(name, noun, odds).items())
    return total / len(known) if known else None
