"""Turns any number of ids into results, a chunk at a time, in order and in bounded memory."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

# Enough to share requests and decoder calls, and little to lose when a run is stopped.
CHUNK_SIZE = 256

Item = TypeVar("Item")
Fetched = TypeVar("Fetched")
Result = TypeVar("Result")


def stream(
    ids: Iterable[Item],
    read: Callable[[list[Item]], Fetched],
    say: Callable[[list[Item], Fetched], Iterable[Result]],
    *,
    is_remote: bool = False,
) -> Iterator[Result]:
    """``say(chunk, read(chunk))`` for each chunk. What is finished comes out before any error.

    >>> list(stream("ab", lambda ids: map(str.upper, ids), zip))
    [('a', 'A'), ('b', 'B')]
    """
    for chunk, entities in fetch(chunked(ids), read, is_remote=is_remote):
        yield from say(chunk, entities)


def chunked(items: Iterable[Item]) -> Iterator[list[Item]]:
    with holding_error(items) as safe_items:
        while chunk := list(islice(safe_items, CHUNK_SIZE)):
            yield chunk


def fetch(
    chunks: Iterable[Item], read: Callable[[Item], Fetched], *, is_remote: bool
) -> Iterator[tuple[Item, Fetched]]:
    """Each chunk with what was read for it. A remote source is read one chunk ahead of the caller."""
    if not is_remote:
        # A thread would only compete for the interpreter.
        yield from ((chunk, read(chunk)) for chunk in chunks)
        return
    ready: list[tuple[Item, Fetched]] = []
    with holding_error(chunks) as safe_chunks:
        for chunk in safe_chunks:
            wait = _start(read, chunk)
            yield from ready
            ready = [(chunk, wait())]
        yield from ready


@contextmanager
def holding_error(items: Iterable[Item]) -> Iterator[Iterator[Item]]:
    """``items``, ending quietly at an error, which is raised when the block is over."""
    errors: list[Exception] = []

    def until_error() -> Iterator[Item]:
        try:
            yield from items
        except Exception as error:
            errors.append(error)

    yield until_error()
    if errors:
        raise errors[0]


def _start(read: Callable[[Item], Fetched], chunk: Item) -> Callable[[], Fetched]:
    """Reads in a daemon thread: an executor would make Ctrl-C wait for a slow server."""
    outcome: SimpleQueue[Fetched | BaseException] = SimpleQueue()

    def run() -> None:
        try:
            outcome.put(read(chunk))
        except BaseException as error:
            outcome.put(error)

    def wait() -> Fetched:
        if isinstance(result := outcome.get(), BaseException):
            raise result
        return result

    Thread(target=run, name="kgverb-fetch", daemon=True).start()
    return wait
