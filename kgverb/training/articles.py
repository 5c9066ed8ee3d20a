"""Learns which names take "the", from leads that open with their subject's name and its class."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from pathlib import Path
from typing import NamedTuple

import orjson

from kgverb.surface.counting import Counting
from kgverb.surface.definiteness import TITLED, Definiteness
from kgverb.surface.labels import has_article
from kgverb.surface.lexicon import FUNCTION_WORDS
from kgverb.surface.membership import WEIGHTS, class_noun, features, name_key
from kgverb.surface.ngrams import load_ngrams
from kgverb.training.leads import Lead
from kgverb.training.logistic import fit

_QUALIFIER = re.compile(r" \(.*\)$")
_AFTER_NAME = re.compile(r" ?[(,/\[]| (?:is|was|are|were|or) ")
_CLASS = re.compile(
    r"\b(?:is|was|are|were) (?:an?|the) ((?:[\w–/.'-]+ )*?[a-z][\w-]*?)"
    rf"(?= (?:{'|'.join(sorted(FUNCTION_WORDS))}|[a-z]+(?:ed|ing)|known|made|built|held|written) | ?[,.;(])"
)
_OPENING = 400  # characters
_FEWEST_USES, _EPOCHS, _STEP, _DECAY = 3, 5, 0.5, 0.004
_LEAST_WEIGHT = 0.1  # smaller ones are not worth their bytes


class Opening(NamedTuple):
    name: str
    noun: str  # its class
    has_the: bool


def read_openings(leads: Iterable[Lead]) -> Iterator[Opening]:
    """One for each title whose lead opens with it, as a proper name."""
    seen = set()
    for lead in leads:
        name, text = _QUALIFIER.sub("", lead.title), "".join(lead.paragraphs[:1])[:_OPENING]
        has_the = text.startswith(f"The {name}")
        rest = text.removeprefix("The " * has_the)
        is_named = rest.startswith(name) and _AFTER_NAME.match(rest, len(name))
        is_common = not has_the and " " in name and name[1:].islower()
        if not is_named or is_common or has_article(name) or lead.title in seen or not name[0].isalnum():
            continue
        seen.add(lead.title)
        if not lead.is_person and (found := _CLASS.search(rest)):
            yield Opening(name, class_noun(found[1]), has_the)


def build_articles(leads: Iterable[Lead], folder: Path) -> None:
    """Writes the weights, which correct the n-grams of the model in ``folder``."""
    ngrams = load_ngrams(folder)
    alone = Definiteness(ngrams, Counting(ngrams), {}).odds_alone
    # A work's title may be any words at all, and would teach nothing of other names.
    openings = [(each, alone(each.name)) for each in read_openings(leads) if each.noun not in TITLED]
    examples = [(features(name, noun, odds), float(has_the)) for (name, noun, has_the), odds in openings]
    fitted = fit(examples, lambda _: _STEP, fewest_uses=_FEWEST_USES, epochs=_EPOCHS, decay=_DECAY)
    weights = {key: round(weight, 1) for key, weight in fitted.items() if abs(weight) >= _LEAST_WEIGHT}
    # A lead often drops an article that running text would have, but seldom adds one.
    weights |= {
        name_key(name): 1.0
        for (name, _, has_the), odds in openings
        if has_the and " " in name and -inf < odds <= 0
    }
    WEIGHTS.write_bytes(orjson.dumps(weights, option=orjson.OPT_SORT_KEYS))
