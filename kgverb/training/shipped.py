"""Rebuilds the shipped model from the public data sets: ``python -m kgverb.training.shipped DATA_FOLDER``."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, sqrt
from pathlib import Path
from random import Random

import click

from kgverb.frames import Frame
from kgverb.grammar.vetted import induce_vetted
from kgverb.model import Model, write_manifest
from kgverb.settings import SHIPPED_MODEL
from kgverb.slots.phrasebook import Phrasebook
from kgverb.training import ngrams
from kgverb.training.corpus import CorpusSentence, build_corpus
from kgverb.training.leads import read_leads
from kgverb.training.planned_frames import count_frames, draw_entities
from kgverb.training.random_frames import RandomFrames
from kgverb.training.recipe import Sentence, compose_sentences, train_lpn
from kgverb.training.salience import build_salience
from kgverb.training.trainer import Schedule
from kgverb.training.vetting import CountedPhrasebook, Vetter

SEED = 0
LEADS = "text/leads-with-facts.jsonl.gz"
N_RANDOM_FRAMES = 250_000
MOST_REAL_OF_A_FRAME = 30
SCHEDULE = Schedule(max_epochs=3, seed=SEED)


def slots_of(frame: Frame) -> tuple[str, ...]:
    return tuple(sorted(item.slot for item in frame.items))


def is_held_out(frame: Frame) -> bool:
    """A twentieth of all sets of several slots is never trained on, in any order, shape, role or kind."""
    return len(frame.items) > 1 and zlib.crc32(" ".join(slots_of(frame)).encode()) % 20 == 0


def gather_sentences(
    corpus: Sequence[CorpusSentence], planned: Mapping[Frame, int], book: Phrasebook, rng: Random
) -> list[Sentence]:
    """Real sentences that divide into vetted phrases, and sentences composed for planned and random frames."""
    vetter = Vetter(book)
    real = list(_capped(vetter.divide(corpus)))
    random_frames = RandomFrames(book, rng)
    frames = [frame for frame, count in planned.items() for _ in range(ceil(3 * sqrt(count)))]
    frames += (random_frames.draw() for _ in range(N_RANDOM_FRAMES))
    composed = compose_sentences(frames, CountedPhrasebook(book, vetter.count_phrases(corpus)), rng)
    click.echo(f"{len(real):,} real and {len(composed):,} composed sentences", err=True)
    return real + composed


def _capped(sentences: Iterable[Sentence]) -> Iterable[Sentence]:
    seen: Counter[Frame] = Counter()
    for frame, parts in sentences:
        seen[frame] += 1
        if seen[frame] <= MOST_REAL_OF_A_FRAME:
            yield frame, parts


def train_engines(corpus: Sequence[CorpusSentence], planned: Mapping[Frame, int], model: Model) -> None:
    gathered = gather_sentences(corpus, planned, model.phrasebook, Random(SEED))
    sentences = [(frame, parts) for frame, parts in gathered if not is_held_out(frame)]
    losses = train_lpn(sentences, model.phrasebook, model.folder, SCHEDULE)
    click.echo(f"validation loss: {min(losses):.4f}", err=True)
    induce_vetted(sentences, model.phrasebook, model.folder)


@click.command()
@click.argument("data_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data_folder: Path) -> None:
    """Rebuild everything in the shipped model but its phrasebook."""
    write_manifest(SHIPPED_MODEL)
    model = Model(SHIPPED_MODEL)
    click.echo("counting n-grams", err=True)
    ngrams.write_demonyms(data_folder)
    ngrams.build_ngrams(ngrams.read_leads(data_folder), model.folder)
    click.echo("counting what leads mention", err=True)
    build_salience(read_leads(data_folder / LEADS), model.phrasebook, model.folder)
    click.echo("aligning the corpus, and planning real entities", err=True)
    corpus = build_corpus(read_leads(data_folder / LEADS))
    planned = count_frames(list(draw_entities(data_folder, Random(SEED))), model)
    train_engines(corpus, planned, model)


if __name__ == "__main__":
    main()
