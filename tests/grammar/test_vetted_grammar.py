"""The grammar that joins the phrasebook's phrases."""

from random import Random

import pytest

from kgverb.frames import Part
from kgverb.grammar.engine import GrammarEngine
from kgverb.grammar.storage import VETTED_FILE
from kgverb.model import Model
from kgverb.slots.syntax import compose, divide, flatten
from kgverb.training.induction.vetted import induce_vetted
from kgverb.training.random_frames import RandomFrames


@pytest.fixture(scope="module")
def book():
    return Model().phrasebook


def draw_sentences(book, count, seed):
    rng = Random(seed)
    frames = RandomFrames(book, rng)
    drawn = (frames.draw() for _ in range(count))
    return [(frame, parts) for frame in drawn if (parts := compose(frame, book, rng))]


@pytest.fixture(scope="module")
def induced(book, tmp_path_factory):
    folder, sentences = tmp_path_factory.mktemp("vetted"), draw_sentences(book, 3000, 0)
    frame, _ = sentences[0]
    induce_vetted([*sentences, (frame, (Part(0, ("smuggled", "_")),))], book, folder)
    return folder


@pytest.mark.parametrize("is_shipped", [True, False])
def test_every_template_passes_the_phrase_check_and_few_frames_have_none(book, induced, is_shipped):
    frames = [frame for frame, _ in draw_sentences(book, 400, 1)]
    written = GrammarEngine(Model().folder if is_shipped else induced, book).write(frames)
    assert sum(map(bool, written)) > 0.9 * len(frames)
    for frame, templates in zip(frames, written, strict=True):
        assert all(divide(frame, flatten(template.parts), book) for template in templates)


def test_a_phrase_that_the_phrasebook_lacks_is_not_learned(induced):
    assert "smuggled" not in (induced / VETTED_FILE).read_text()


def test_an_edited_rule_cannot_add_a_claim(book, induced, tmp_path):
    edited = (induced / VETTED_FILE).read_text().replace("<A> and <B>", "<A> and never <B>")
    assert "never <B>" in edited
    (tmp_path / VETTED_FILE).write_text(edited)
    written = GrammarEngine(tmp_path, book).write([frame for frame, _ in draw_sentences(book, 100, 2)])
    words = {token for templates in written for template in templates for token in flatten(template.parts)}
    assert "{subject}" in words and "never" not in words


def test_a_frame_is_written_alike_in_any_batch(book, induced):
    frames = [frame for frame, _ in draw_sentences(book, 50, 3)]
    assert GrammarEngine(induced, book).write(frames[::-1])[::-1] == GrammarEngine(induced, book).write(
        frames
    )
