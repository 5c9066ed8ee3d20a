"""Spreads a batch's chunks over local processes or a Dask cluster, which are both an Executor here.

An endpoint is asked by the process that runs the batch, never by a worker. So its limits and waits hold for
any number of workers, and credentials stay where they are. Files are read by the workers themselves.
"""

import gc
import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Thread

from kgverb.batch.jobs import describe_job, graph_files
from kgverb.batch.lists import Row
from kgverb.batch.parts import Entities, Part, Task
from kgverb.batch.streaming import holding_error
from kgverb.errors import InputError, SourceError
from kgverb.settings import Settings
from kgverb.verbalizer import Verbalizer

CHUNKS_PER_WORKER = 3  # in hand at once, so that no worker waits for a slower one
CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # how long a cluster may be without workers at the start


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
    with workers as (executor, size), holding_error(chunks) as safe_chunks:
        for rows, entities in safe_chunks:
            pending.append(executor.submit(_work, recipe, task, rows, entities))
            while pending and (pending[0].done() or len(pending) >= size * CHUNKS_PER_WORKER):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _portable(verbalizer: Verbalizer) -> Settings:
    """The settings as a worker needs them: it has another working folder, and no use for a secret."""
    settings = verbalizer.settings
    return replace(
        settings,
        endpoint=None,
        headers={},
        graph=[path.absolute() for path in graph_files(settings)] or None,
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
def _processes(jobs: int) -> Iterator[tuple[Executor, int]]:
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
        yield executor, jobs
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
    # The cores are shared out as processes already.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    Thread(target=follow, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'kgverb[dask]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        raise InputError(f"{address!r} is no scheduler address, such as tcp://HOST:8786") from None
    except OSError:
        raise WorkerError(f"cannot reach a Dask scheduler at {address}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise WorkerError(f"the Dask scheduler at {address} has no workers") from None
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except KilledWorker:
            raise WorkerError(
                "several Dask workers died on the same rows, perhaps for lack of memory"
            ) from None
        except CancelledError:
            raise WorkerError(f"lost the Dask scheduler at {address}") from None
