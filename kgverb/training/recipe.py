"""kgverb's recipe: the network learns only sentences that divide into the phrasebook's phrases."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from kgverb.errors import InputError
from kgverb.frames import Frame, Part
from kgverb.lpn.coding import Coder, collect_vocabulary
from kgverb.lpn.network import Architecture
from kgverb.lpn.weights import Weights, save_weights
from kgverb.slots.phrasebook import Phrasebook
from kgverb.slots.syntax import compose
from kgverb.training.trainer import Schedule, fit

MAX_VALIDATION = 2000  # sentences

Sentence = tuple[Frame, tuple[Part, ...]]


def compose_sentences(frames: Iterable[Frame], book: Phrasebook, rng: Random) -> list[Sentence]:
    """A random sentence for each frame that can be said in one."""
    return [(frame, parts) for frame in frames if (parts := compose(frame, book, rng))]


def train_lpn(
    sentences: Sequence[Sentence], book: Phrasebook, folder: Path, schedule: Schedule
) -> list[float]:
    """Trains a network, writes it into a model's folder, and gives each epoch's validation loss."""
    if len(sentences) < 2:
        raise InputError("there are too few sentences to train on")
    vocabulary = collect_vocabulary(sentences, book)
    coder = Coder(vocabulary, book)
    examples = [coder.code(frame, parts) for frame, parts in sentences]
    Random(schedule.seed).shuffle(examples)
    n_validation = min(MAX_VALIDATION, 1 + len(examples) // 20)
    architecture = Architecture()
    network, losses = fit(
        architecture, vocabulary, examples[n_validation:], examples[:n_validation], schedule
    )
    save_weights(folder, Weights(architecture, vocabulary, network))
    return losses
