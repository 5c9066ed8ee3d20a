"""Turns any number of ids into results, a chunk at a time, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from threading import Thread
from typing import TypeVar

# Enough to share requests and decoder calls, and little to lose when a run is stopped.
CHUNK_SIZE = 256
READ_AT_ONCE = 3  # while two replies are parsed, the server still has a request
CHUNKS_AHEAD = 5  # keeps a server busy while torch loads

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
    """Each chunk with what was read for it. A remote source is read ahead of the caller."""
    if not is_remote:
        # A thread would only compete for the interpreter.
        yield from ((chunk, read(chunk)) for chunk in chunks)
        return
    pending: deque[tuple[Item, Future[Fetched]]] = deque()
    latest: deque[Future[Fetched]] = deque(maxlen=READ_AT_ONCE)

    def oldest() -> tuple[Item, Fetched]:
        chunk, future = pending.popleft()
        return chunk, future.result()

    try:
        with holding_error(chunks) as safe_chunks:
            for chunk in safe_chunks:
                after = latest[0] if len(latest) == READ_AT_ONCE else None
                latest.append(_start(partial(read, chunk), after=after))
                pending.append((chunk, latest[-1]))
                if len(pending) > CHUNKS_AHEAD:
                    yield oldest()
            while pending:
                yield oldest()
    finally:
        for _, future in pending:
            future.cancel()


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


def _start(read: Callable[[], Fetched], after: Future[Fetched] | None) -> Future[Fetched]:
    """Reads once ``after`` has succeeded. An executor's threads would make Ctrl-C wait for a slow server."""
    future: Future[Fetched] = Future()

    def run() -> None:
        try:
            if after:
                after.result()
            if future.set_running_or_notify_cancel():
                future.set_result(read())
        except BaseException as error:
            with suppress(InvalidStateError):  # cancelled
                future.set_exception(error)

    Thread(target=run, name="kgverb-fetch", daemon=True).start()
    return future
