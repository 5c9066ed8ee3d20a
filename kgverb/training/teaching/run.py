"""Trains a model on a user's triples and texts."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from kgverb.errors import InputError
from kgverb.grammar.storage import LEARNED_FILE as LEARNED_GRAMMAR
from kgverb.model import Model
from kgverb.pairs import Pair
from kgverb.planning.habits import FILE_NAME as LEARNED_HABITS
from kgverb.planning.senses import predicate_words
from kgverb.planning.triples import TriplePlanner
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import LEARNED_FILE as LEARNED_PHRASES
from kgverb.slots.phrasebook import Phrasebook
from kgverb.training.induction.learned import train_grammar
from kgverb.training.ngrams import build_ngrams
from kgverb.training.random_frames import RandomFrames
from kgverb.training.teaching.examples import Example, fitted_examples, real_examples
from kgverb.training.teaching.folders import Draft, drafting
from kgverb.training.teaching.lessons import Aligned, align_pairs, learn_habits, learn_slots
from kgverb.training.teaching.sampling import sample_pairs
from kgverb.training.teaching.slots import write_toml

N_RANDOM_FRAMES = 25_000  # so that the network also learns the slots that the pairs do not use
MIN_OWN_EXAMPLES = 10_000  # a small file's examples are repeated, lest the random ones drown them
MAX_REPEATS = 10
HELD_OUT = 25  # one pair in so many validates the network


class Report(NamedTuple):
    n_read: int  # pairs
    n_pairs: int  # that were learned from
    n_predicates: int
    n_slots: int  # learned
    losses: Sequence[float]  # on the validation sentences, after each epoch


def train(
    pairs: Iterable[Pair],
    output: Path,
    *,
    engine: str = "lpn",
    lexicon: Path | None = None,
    seed: int = 0,
    device: str = "cpu",
    max_epochs: int = 4,
) -> Report:
    """Writes a model to ``output``. The same call, after an interruption, goes on from its last epoch."""
    if lexicon and engine != "grammar":
        raise InputError("a lexicon is only for the grammar engine: add --engine grammar")
    if engine == "lpn":
        from kgverb.training.trainer import check_device

        check_device(device)
    with drafting(output, (LEARNED_PHRASES, LEARNED_HABITS, LEARNED_GRAMMAR)) as draft:
        sample, n_read = sample_pairs(pairs, seed)
        build_ngrams((ref for pair in sample for ref in pair.refs), draft.folder)
        aligned = align_pairs(sample)
        if engine == "lpn" and not any(sayings for pair in aligned for sayings in pair.sayings):
            raise InputError("no text names the object of one of its triples, so there is nothing to learn")
        tables = learn_slots(aligned, Model(draft.folder))
        (draft.folder / "phrasebook" / LEARNED_PHRASES).write_text(write_toml(tables), encoding="utf-8")
        learn_habits(aligned).save(draft.folder)
        losses = _train_network(aligned, draft, seed, device, max_epochs) if engine == "lpn" else []
        if engine == "grammar":
            train_grammar(sample, draft.folder, lexicon)
    predicates = {predicate_words(triple.predicate) for pair in sample for triple in pair.triples}
    return Report(n_read, len(sample), len(predicates), len(tables), losses)


def _train_network(
    aligned: Sequence[Aligned], draft: Draft, seed: int, device: str, max_epochs: int
) -> list[float]:
    from kgverb.training.recipe import compose_sentences, train_lpn
    from kgverb.training.trainer import Schedule

    model, rng = Model(draft.folder), Random(seed)
    book = model.phrasebook
    planner = TriplePlanner(SlotMap(book), model)
    training, validation = (
        _examples(part, planner, book, rng)
        for part in ([p for n, p in enumerate(aligned, 1) if n % HELD_OUT], aligned[HELD_OUT - 1 :: HELD_OUT])
    )
    training *= min(MAX_REPEATS, 1 + MIN_OWN_EXAMPLES // max(1, len(training)))
    frames = RandomFrames(book, rng)
    others = compose_sentences([frames.draw() for _ in range(N_RANDOM_FRAMES)], book, rng)
    n_held_out = len(others) // HELD_OUT
    schedule = Schedule(max_epochs=max_epochs, seed=seed, device=device, checkpoint=draft.checkpoint)
    return train_lpn(
        training + others[n_held_out:], book, draft.folder, schedule, validation + others[:n_held_out]
    )


def _examples(
    aligned: Sequence[Aligned], planner: TriplePlanner, book: Phrasebook, rng: Random
) -> list[Example]:
    real = real_examples(aligned, planner, book)
    return real + fitted_examples(aligned, planner, book, real, rng)
