import itertools
import threading

import pytest

from kgverb.batch.streaming import CHUNK_SIZE, CHUNKS_AHEAD, READ_AT_ONCE, stream
from kgverb.errors import SourceError

either_source = pytest.mark.parametrize("is_remote", [False, True])


def negate(ids):
    return [-n for n in ids]


def until_error(results, error):
    finished = []
    with pytest.raises(error):
        for result in results:
            finished.append(result)
    return finished


@either_source
@pytest.mark.parametrize("count", [0, 1, CHUNK_SIZE, 2 * CHUNK_SIZE + 1])
def test_one_result_for_each_id_in_order(count, is_remote):
    assert list(stream(range(count), negate, zip, is_remote=is_remote)) == [(n, -n) for n in range(count)]


@either_source
def test_input_is_read_only_as_needed(is_remote):
    ids = itertools.count()
    assert next(stream(ids, negate, zip, is_remote=is_remote)) == (0, 0)
    assert next(ids) <= (CHUNKS_AHEAD + 1) * CHUNK_SIZE


@either_source
def test_finished_results_come_before_the_sources_error(is_remote):
    asked = []

    def read(ids):
        asked.append(ids[0])
        if ids[0]:
            raise SourceError("down")
        return ids

    assert (
        len(until_error(stream(itertools.count(), read, zip, is_remote=is_remote), SourceError)) == CHUNK_SIZE
    )
    assert max(asked) <= READ_AT_ONCE * CHUNK_SIZE


@either_source
def test_ids_given_before_the_inputs_error_are_described(is_remote):
    ids = (1 // (CHUNK_SIZE + 5 - n) for n in itertools.count())
    assert (
        len(until_error(stream(ids, negate, zip, is_remote=is_remote), ZeroDivisionError)) == CHUNK_SIZE + 5
    )


def test_a_remote_source_is_read_while_the_chunk_before_is_said():
    second_read = threading.Event()

    def read(ids):
        if ids[0]:
            second_read.set()

    def say(ids, entities):
        return [second_read.wait(30)]

    assert list(stream(range(CHUNK_SIZE + 1), read, say, is_remote=True)) == [True, True]


def test_after_the_first_chunk_two_are_read_at_once():
    meeting = threading.Barrier(2, timeout=30)

    def read(ids):
        if ids[0]:
            meeting.wait()
        return ids

    assert len(list(stream(range(5 * CHUNK_SIZE), read, zip, is_remote=True))) == 5 * CHUNK_SIZE
