"""How likely an encyclopedia's lead is to mention a slot, or a value of it."""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import repeat
from math import exp, fsum
from typing import Any

from kgverb.facts import Kind, Rank, label_of
from kgverb.model import Model, read_model_json
from kgverb.planning.claims import Claim
from kgverb.planning.classes import head_phrase, kind_of_class
from kgverb.tables import read_toml

SALIENCE_FILE = "salience.json"
CONTEXT_SLOTS = ("occupation", "instance_of")  # whose values' weights depend on the subject's other facts
_PLANNING = read_toml("english/planning.toml")
_WORD = re.compile(r"[^\W\d]+")
_SIGNS = _PLANNING["borne_out_by"]
_BORNE_OUT = 3.0
_PREFERRED = 2.0  # a factor: the graph's editors have picked this value


@cache
def subject_group(kind: Kind) -> str:
    """The corpus tells only people from the rest."""
    return "person" if kind is Kind.PERSON else "other"


def label_features(label: str) -> dict[str, float]:
    """The label itself, and its words, through which one prime minister's weight carries to another's."""
    words = _WORD.findall(label.lower())
    return {word: 1 / len(words) ** 0.5 for word in words} | {_whole_label(label): 1.0}


def context_of(labels: Iterable[str], slots: Iterable[str]) -> set[str]:
    """What else a subject has: a singer with a record label is more of a singer than an actor."""
    return {*map(_whole_label, labels), *slots}


@lru_cache(2**14)
def _whole_label(label: str) -> str:
    return f"={label.lower()}"


class Salience:
    """Reads the weights that ``kgverb.training.salience`` learned."""

    def __init__(self, weights: dict[str, Any]) -> None:
        self._slots: dict[str, dict[str, float]] = weights["slots"]
        self._values: dict[str, dict[str, float]] = weights["values"]
        self._contexts: dict[str, dict[str, float]] = weights["contexts"]
        self._of_label = lru_cache(2**16)(self._score_label)

    @staticmethod
    @lru_cache(8)
    def load(model: Model) -> "Salience":
        return Salience(read_model_json(model.folder / SALIENCE_FILE, slots=dict, values=dict, contexts=dict))

    def of_claim(self, claim: Claim, kind: Kind) -> float:
        """String matches overrate some slots, such as languages, so the phrasebook's weight counts most."""
        weight = claim.slot.weight
        rate = self._slots[subject_group(kind)].get(claim.meaning)
        return weight if rate is None else weight * (0.6 + 0.8 * rate)

    def of_values(self, claim: Claim, meanings: Collection[str]) -> list[float]:
        """Each fact's odds of a mention, against an ordinary value's, given the slots ``meanings``."""
        labels = [label_of(fact.value) for fact in claim.facts]
        scores = [*map(self._of_label, repeat(claim.meaning), labels)]
        context = context_of(labels, meanings) if claim.meaning in CONTEXT_SLOTS else set()
        preferred = Rank.PREFERRED  # looked up once
        for number, fact in enumerate(claim.facts):
            if context and (weights := self._contexts.get(labels[number].lower())):
                scores[number] *= exp(fsum(filter(None, map(weights.get, context))))
            if (signs := _SIGNS.get(labels[number])) and any(map(meanings.__contains__, signs)):
                scores[number] *= _BORNE_OUT
            if fact.rank is preferred:
                scores[number] *= _PREFERRED
        return scores

    def _score_label(self, meaning: str, label: str) -> float:
        weights = self._values.get(meaning, {})
        # No lead says "municipality of Germany", but many say "municipality".
        said = head_phrase(label) if meaning == "instance_of" else label
        score = exp(sum(weights.get(feature, 0.0) * x for feature, x in label_features(said).items()))
        for pattern, factor in _PLANNING["value_factors"].get(meaning, {}).items():
            score *= factor if re.search(pattern, label) else 1.0
        return score / 2 if meaning == "instance_of" and not kind_of_class(label) else score
