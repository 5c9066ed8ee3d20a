"""In which order a user's texts say their predicates, and which of them share a sentence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from kgverb.errors import InputError

FILE_NAME = "habits.json"
FORMAT_VERSION = 1

_PRIOR = 2.0  # how many texts a guess is worth
_COUNTS = ("before", "joined", "parted")

Counts = Counter[tuple[str, str]]


@dataclass
class Habits:
    """Counts for two predicates of one subject. With none, the planner's guesses stand."""

    before: Counts = field(default_factory=Counter)  # the first is said anywhere before the second
    joined: Counts = field(default_factory=Counter)  # straight before it, in one sentence
    parted: Counts = field(default_factory=Counter)  # straight before it, in an earlier sentence

    @classmethod
    def load(cls, folder: Path) -> "Habits":
        path = folder / FILE_NAME
        if not path.exists():
            return cls()
        try:
            stored = orjson.loads(path.read_bytes())
            if stored["format"] > FORMAT_VERSION:
                raise InputError(f"{path} has format {stored['format']}; this kgverb reads {FORMAT_VERSION}")
            return cls(*(Counter({(a, b): abs(int(n)) for a, b, n in stored[name]}) for name in _COUNTS))
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{path} is damaged") from None

    def save(self, folder: Path) -> None:
        rows = {name: [[*pair, n] for pair, n in sorted(getattr(self, name).items())] for name in _COUNTS}
        (folder / FILE_NAME).write_bytes(orjson.dumps({"format": FORMAT_VERSION, **rows}))

    def observe(self, said: Sequence[tuple[str, int]]) -> None:
        """Counts one subject's predicates in a text's order, each with the number of its sentence."""
        for place, (first, sentence) in enumerate(said):
            self.before.update((first, second) for second, _ in said[place + 1 :])
            for second, following in said[place + 1 : place + 2]:
                (self.joined if following == sentence else self.parted)[first, second] += 1

    def precedes(self, first: str, second: str, guess: float) -> float:
        return _share(self.before[first, second], self.before[second, first], guess)

    def joins(self, first: str, second: str, guess: float) -> float:
        return _share(self.joined[first, second], self.parted[first, second], guess)


def _share(yes: int, no: int, guess: float) -> float:
    return (yes + _PRIOR * guess) / (yes + no + _PRIOR)
