"""kgverb's recipe: the network learns only sentences that divide into the phrasebook's phrases."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from kgverb.errors import InputError
from kgverb.frames import JOINER, Frame, Part
from kgverb.lpn.coding import Coder, collect_vocabulary
from kgverb.lpn.network import Architecture
from kgverb.lpn.weights import Weights, save_weights
from kgverb.slots.phrasebook import Phrasebook, is_gap
from kgverb.slots.syntax import compose
from kgverb.tables import read_toml
from kgverb.training.trainer import Schedule, fit

MAX_VALIDATION = 2000  # sentences
N_DRAWS = 4  # of a frame's sentence, to find one that repeats no word

_SYNTAX = read_toml("english/syntax.toml")
_MAY_REPEAT = frozenset(
    word for key in ("function_words", "auxiliaries", "tenseless") for word in _SYNTAX[key]
)

Sentence = tuple[Frame, tuple[Part, ...]]


def compose_sentences(frames: Iterable[Frame], book: Phrasebook, rng: Random) -> list[Sentence]:
    """A random sentence for each frame that can be said in one."""
    return [(frame, parts) for frame in frames if (parts := _compose_varied(frame, book, rng))]


def _compose_varied(frame: Frame, book: Phrasebook, rng: Random) -> tuple[Part, ...] | None:
    """Avoids "is based in France and based in Paris", where the slots have other phrases."""
    drawn = []
    for _ in range(N_DRAWS):
        if not (parts := compose(frame, book, rng)) or not _count_repeats(parts):
            return parts
        drawn.append(parts)
    return min(drawn, key=_count_repeats)


def _count_repeats(parts: tuple[Part, ...]) -> int:
    tokens = (token for part in parts if part.item != JOINER for token in part.tokens)
    words = [token for token in tokens if token not in _MAY_REPEAT and not is_gap(token)]
    return len(words) - len(set(words))


def train_lpn(
    sentences: Sequence[Sentence],
    book: Phrasebook,
    folder: Path,
    schedule: Schedule,
    validation: Sequence[Sentence] = (),
) -> list[float]:
    """Trains a network, writes it into a model's folder, and gives each epoch's validation loss.

    Without ``validation``, some of the sentences are set aside for it.
    """
    everything = [*validation, *Random(schedule.seed).sample(sentences, len(sentences))]
    n_validation = len(validation) or min(MAX_VALIDATION, 1 + len(sentences) // 20)
    if len(everything) <= n_validation:
        raise InputError("there are too few sentences to train on")
    vocabulary = collect_vocabulary(everything, book)
    coder = Coder(vocabulary, book)
    examples = [coder.code(frame, parts) for frame, parts in everything]
    architecture = Architecture()
    network, losses = fit(
        architecture, vocabulary, examples[n_validation:], examples[:n_validation], schedule
    )
    save_weights(folder, Weights(architecture, vocabulary, network))
    return losses
