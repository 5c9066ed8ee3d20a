"""What the shipped weights must do, on frames and entities that they were not trained on."""

from random import Random

import pytest

from benchmarks.frames import draw_held_out, measure
from kgverb import Verbalizer
from kgverb.model import Model
from kgverb.slots.syntax import JOINING_TOKENS
from kgverb.training.planned_frames import count_frames, draw_entities


@pytest.fixture(scope="module")
def verbalizer():
    return Verbalizer(sample=True)


def test_held_out_frames_have_each_slot_once_and_pass_unsplit(engine):
    frames = draw_held_out(Model(), 300)
    assert {len(frame.items) for frame in frames} == {2, 3, 4, 5}
    totals = measure(dict.fromkeys(frames, 1), engine, Model())
    assert totals["slot error"] == 0
    assert totals["first passes"] >= 0.9 * len(frames)
    assert totals["unsplit"] >= 0.95 * len(frames)


def test_the_sentences_of_held_out_entities_are_decoded_unsplit(engine, shared_data):
    entities = list(draw_entities(shared_data, Random(0), {"wikidata.nt.gz": 400}, held_out=True))
    totals = measure(count_frames(entities, Model()), engine, Model())
    assert totals["all"] > 1000
    assert totals["unsplit"] >= 0.97 * totals["all"]


# The three faults of the paper's section V.D.


def test_a_country_before_a_noun_is_an_adjective(verbalizer):
    facts = [("nationality", "Netherlands"), ("occupation", "ice hockey forward")]
    text = verbalizer.verbalize([["Harrie van Heumen", *fact] for fact in facts]).text
    assert "Dutch ice hockey forward" in text


@pytest.mark.parametrize(
    ("predicate", "false_words"),
    [
        ("father", ("father of Jo", "parent of Jo", "child is", "son is")),
        ("child", ("son of Jo", "child of Jo", "father is", "born to Jo")),
    ],
)
def test_parent_and_child_are_not_swapped(predicate, false_words):
    [sentence] = Verbalizer(sample=True, candidates=10).verbalize([["Al Roe", predicate, "Jo Doe"]]).sentences
    assert sentence.candidates
    for candidate in sentence.candidates:
        assert "Jo Doe" in candidate.text
        assert not any(words in candidate.text for words in false_words)


def test_no_template_has_a_word_that_its_slots_lack(engine, book, frames):
    joining = set(JOINING_TOKENS)
    for frame, templates in zip(frames, engine.write(frames), strict=True):
        phrases = (phrase for item in frame.items for phrase in book.phrases(item, frame.kind))
        allowed = joining.union(*(phrase.tokens for phrase in phrases))
        assert all(set(part.tokens) <= allowed for template in templates for part in template.parts)
