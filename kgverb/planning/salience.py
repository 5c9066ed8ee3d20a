"""How likely an encyclopedia's lead is to mention a slot, or a value of it."""

import re
from functools import lru_cache
from typing import Any

from kgverb.facts import Fact, Kind, Rank
from kgverb.model import Model, read_model_json
from kgverb.planning.claims import Claim
from kgverb.planning.subjects import kind_of_class, label_of
from kgverb.tables import read_toml

SALIENCE_FILE = "salience.json"
_WEAK_CLASS = re.compile(read_toml("english/planning.toml")["weak_classes"])
_PREFERRED = 1.5  # a factor: the graph's editors have picked this value


def subject_group(kind: Kind) -> str:
    """The corpus tells only people from the rest."""
    return "person" if kind is Kind.PERSON else "other"


class Salience:
    """Reads the rates that ``kgverb.training.salience`` counted."""

    def __init__(self, rates: dict[str, Any]) -> None:
        self._slots: dict[str, dict[str, float]] = rates["slots"]
        self._values: dict[str, dict[str, float]] = rates["values"]
        self._of_label = lru_cache(2**16)(self._score_label)

    @staticmethod
    @lru_cache(8)
    def load(model: Model) -> "Salience":
        return Salience(read_model_json(model.folder / SALIENCE_FILE))

    def of_claim(self, claim: Claim, kind: Kind) -> float:
        """A string match overrates some slots, such as languages, so the phrasebook's weight has a say too."""
        weight = claim.slot.weight
        return (weight * self._slots[subject_group(kind)].get(claim.meaning, weight * weight)) ** 0.5

    def of_fact(self, fact: Fact, meaning: str) -> float:
        """1 for a value that is mentioned as often as its slot's values are on average."""
        score = self._of_label(meaning, label_of(fact.value))
        return score * _PREFERRED if fact.rank is Rank.PREFERRED else score

    def _score_label(self, meaning: str, label: str) -> float:
        rates = self._values.get(meaning, {})
        score = rates.get(label.lower(), rates.get("", 1.0))
        if meaning == "instance_of":
            score *= (0.1 if _WEAK_CLASS.search(label) else 1.0) * (1.0 if kind_of_class(label) else 0.5)
        return score
