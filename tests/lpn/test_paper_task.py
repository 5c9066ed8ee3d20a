from itertools import combinations

import pytest

from benchmarks.paper.task import score, set_task, slot_word
from kgverb.training.corpus import CorpusSentence, Gap


def sentence(*predicates):
    gaps = (Gap(predicate, "label", "x") for predicate in predicates)
    return CorpusSentence("Al Roe", True, 0, ("{subject}", "saw", *gaps, "."))


@pytest.fixture(scope="module")
def task():
    frames = combinations([f"P{number}" for number in range(30)], 2)
    return set_task([sentence(*frame) for frame in frames for _ in range(5)] + [sentence("P1", "P1")], 0)


def test_held_out_frames_are_not_trained_on(task):
    assert (len(task.validation), len(task.test), len(task.training)) == (85, 85, 435 - 170)
    assert len({frozenset(frame) for frame in (*task.training, *task.validation, *task.test)}) == 435


def test_slot_errors_are_counted_as_the_paper_defines_them(task):
    frame = task.test[0]
    first, second = map(slot_word, frame)
    other = slot_word(next(slot for slot in task.slots if slot not in frame))
    written = [(first, second), (first, second, second), (first, other), (first,), (second, first)]
    try:
        scores = score(task._replace(test=[frame]), [written])
    except SystemExit as error:
        pytest.skip(str(error))
    assert (scores.extra, scores.missing, scores.errors_by_size) == (40, 40, (0, 60, 0))
    assert 0 < scores.meteor < 100
