"""Spreads a batch's chunks over local processes or a Dask cluster, which are both an Executor here.

An endpoint is asked by the process that runs the batch, never by a worker. So its limits and waits hold for
any number of workers, and credentials stay where they are. Files are read by the workers themselves.
"""

import gc
import logging
import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Thread

from kgverb.batch.jobs import describe_job
from kgverb.batch.lists import Row
from kgverb.batch.parts import Entities, Part, Task
from kgverb.batch.streaming import holding_error
from kgverb.errors import InputError, SourceError
from kgverb.settings import Settings
from kgverb.sources.opening import graph_files
from kgverb.verbalizer import Verbalizer

CHUNKS_PER_WORKER = 3  # in hand at once, so that no worker waits for a slower one
CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # how long a cluster may be without workers

# The second counts the workers, which may come and go, and raises if there are none.
Workers = tuple[Executor, Callable[[], int]]


class WorkerError(SourceError):
    """Like an outage, it passes: the same command goes on."""


def spread(
    task: Task,
    verbalizer: Verbalizer,
    chunks: Iterable[tuple[list[Row], Entities | None]],
    *,
    jobs: int,
    scheduler: str | None,
) -> Iterator[Part]:
    """The part for each chunk, in order."""
    remote = verbalizer.source.is_remote
    recipe = pickle.dumps((_portable(verbalizer), describe_job(verbalizer, with_source=not remote), remote))
    pending: deque[Future[Part]] = deque()
    workers = _cluster(scheduler) if scheduler else _processes(jobs)
    with workers as (executor, count), holding_error(chunks) as safe_chunks:

        def oldest() -> Part:
            while not wait([pending[0]], timeout=CONNECT_SECONDS).done:
                count()
            return pending.popleft().result()

        for rows, entities in safe_chunks:
            pending.append(executor.submit(_work, recipe, task, rows, entities))
            while pending and (pending[0].done() or len(pending) >= count() * CHUNKS_PER_WORKER):
                yield oldest()
        while pending:
            yield oldest()


def _portable(verbalizer: Verbalizer) -> Settings:
    """The settings as a worker needs them: it has another working folder, and no use for a secret."""
    settings = verbalizer.settings
    return replace(
        settings,
        endpoint=None,
        headers={},
        graph=None if settings.sample else [path.absolute() for path in graph_files(settings)] or None,
        mapping=settings.mapping and Path(settings.mapping).absolute(),
        model=settings.model and Path(settings.model).absolute(),
    )


def _work(recipe: bytes, task: Task, rows: list[Row], entities: Entities | None) -> Part:
    return task.run(_verbalizer(recipe), rows, entities)


@lru_cache(maxsize=1)
def _verbalizer(recipe: bytes) -> Verbalizer:
    settings, job, remote = pickle.loads(recipe)
    verbalizer = Verbalizer(**vars(settings))
    for name, digest in describe_job(verbalizer, with_source=not remote).items():
        if digest != job[name]:
            raise InputError(f"a worker has {name}; give all machines the same kgverb and files")
    return verbalizer


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    # Spawned, since a forked process would inherit threads' locks and the lock on the output.
    executor = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _begin, gc.get_threshold())
    try:
        # Workers that start now inherit this, and so leave Ctrl-C to their parent.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(jobs):
                executor.submit(int)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield executor, lambda: jobs
    except BrokenExecutor:
        raise WorkerError("a worker process died, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        for process in multiprocessing.active_children():
            process.terminate()
        executor.shutdown(cancel_futures=True)


def _begin(*gc_threshold: int) -> None:
    """A worker collects garbage as seldom as its parent, and ends with it, even by ``kill -9``."""

    def follow() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    gc.set_threshold(*gc_threshold)
    Thread(target=follow, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError:
        raise InputError("--scheduler needs Dask: install kgverb with its [dask] extra") from None
    # It would log a traceback for each error that is given a line below.
    logging.getLogger("distributed.client").disabled = True
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        raise InputError(f"{address!r} is no scheduler address, such as tcp://HOST:8786") from None
    except OSError:
        raise WorkerError(f"cannot reach a Dask scheduler at {address}") from None

    def count() -> int:
        while not (threads := sum(client.nthreads().values())):
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        return threads

    with client:
        try:
            count()
            yield client.get_executor(pure=False), count
        except TimeoutError:
            raise WorkerError(f"the Dask scheduler at {address} has no workers that can run kgverb") from None
        except KilledWorker:
            raise WorkerError(
                "several Dask workers died on the same rows, perhaps for lack of memory or of kgverb"
            ) from None
        except (CancelledError, ClosedClientError, OSError):
            raise WorkerError(f"lost the Dask scheduler at {address}") from None
        except (ImportError, RuntimeError):  # the second is the scheduler's, if it cannot unpickle a task
            raise InputError(
                f"the scheduler at {address} and each worker need this version of kgverb"
            ) from None
