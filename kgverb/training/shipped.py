"""Rebuilds the shipped model from the public data sets: ``python -m kgverb.training.shipped DATA_FOLDER``."""

import gc
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import ceil, sqrt
from pathlib import Path
from random import Random
from time import process_time

import click

from kgverb.frames import Frame
from kgverb.model import Model, write_manifest
from kgverb.settings import SHIPPED_MODEL
from kgverb.slots.phrasebook import Phrasebook
from kgverb.training import ngrams
from kgverb.training.articles import build_articles
from kgverb.training.corpus import CorpusSentence, build_corpus, read_corpus, write_corpus
from kgverb.training.given_names import write_given_names
from kgverb.training.induction.vetted import induce_vetted
from kgverb.training.leads import read_leads
from kgverb.training.planned_frames import count_frames, draw_entities
from kgverb.training.random_frames import RandomFrames
from kgverb.training.recipe import Sentence, compose_sentences, train_lpn
from kgverb.training.salience import build_salience
from kgverb.training.trainer import Schedule
from kgverb.training.vetting import CountedPhrasebook, Vetter

SEED = 0
LEADS = "text/leads-with-facts.jsonl.gz"
CORPUS = Path("build/model/corpus.jsonl")
STEPS = ("words", "salience", "corpus", "lpn", "grammar")
N_RANDOM_FRAMES = 200_000
MOST_REAL_OF_A_FRAME = 30
SCHEDULE = Schedule(max_epochs=3, seed=SEED)


def slots_of(frame: Frame) -> tuple[str, ...]:
    return tuple(sorted(item.slot for item in frame.items))


def is_held_out(frame: Frame) -> bool:
    """A twentieth of all sets of several slots is never trained on, in any order, shape, role or kind."""
    return len(frame.items) > 1 and zlib.crc32(" ".join(slots_of(frame)).encode()) % 20 == 0


def load_corpus(data_folder: Path, path: Path, *, is_fresh: bool = False) -> list[CorpusSentence]:
    """The aligned leads, which are kept in ``path``."""
    if is_fresh or not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_corpus(build_corpus(read_leads(data_folder / LEADS)), path)
    return read_corpus(path)


def gather_sentences(
    corpus: Sequence[CorpusSentence], planned: Mapping[Frame, int], book: Phrasebook, rng: Random
) -> list[Sentence]:
    """Real sentences that divide into vetted phrases, and ones composed for planned and random frames."""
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


@contextmanager
def _timed(name: str) -> Iterator[None]:
    start = process_time()
    yield
    click.echo(f"{name}: {process_time() - start:.0f} s", err=True)


@click.command()
@click.argument("data_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("steps", nargs=-1, type=click.Choice(STEPS))
def main(data_folder: Path, steps: Sequence[str]) -> None:
    """Rebuild everything in the shipped model but its phrasebook, or only the given steps.

    After an edit of the phrasebook, the syntax or the planner, "lpn grammar" is enough. It takes the corpus
    that the last run left in build/model.
    """
    steps = steps or STEPS
    gc.set_threshold(200_000)  # millions of small objects live to the end
    write_manifest(SHIPPED_MODEL)
    model = Model(SHIPPED_MODEL)
    book = model.phrasebook
    if "words" in steps:
        with _timed("words"):
            ngrams.write_demonyms(data_folder)
            write_given_names(read_leads(data_folder / LEADS))
            ngrams.build_ngrams(ngrams.read_texts(data_folder), model.folder)
            build_articles(read_leads(data_folder / LEADS), model.folder)
    if "salience" in steps:
        with _timed("salience"):
            build_salience(read_leads(data_folder / LEADS), book, model.folder)
    with _timed("corpus"):
        corpus = load_corpus(data_folder, CORPUS, is_fresh="corpus" in steps)
    if not {"lpn", "grammar"} & set(steps):
        return
    with _timed("planning"):
        planned = count_frames(list(draw_entities(data_folder, Random(SEED))), model)
    with _timed("sentences"):
        gathered = gather_sentences(corpus, planned, book, Random(SEED))
        sentences = [(frame, parts) for frame, parts in gathered if not is_held_out(frame)]
    if "lpn" in steps:
        with _timed("lpn"):
            losses = train_lpn(sentences, book, model.folder, SCHEDULE)
            click.echo(f"validation loss: {min(losses):.4f}", err=True)
    if "grammar" in steps:
        with _timed("grammar"):
            induce_vetted(sentences, book, model.folder)


if __name__ == "__main__":
    main()
