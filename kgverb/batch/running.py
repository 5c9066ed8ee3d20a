"""Runs a batch: from a list, a query or a whole graph, to a stream or to a file that can be resumed."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from kgverb.batch.jobs import describe_job, digest
from kgverb.batch.lists import Listing, Row, read_list
from kgverb.batch.outputs import choose_form
from kgverb.batch.parts import Entities, Part, Task, read_entities
from kgverb.batch.spool import Spool
from kgverb.batch.streaming import chunked, fetch
from kgverb.batch.summary import Summary
from kgverb.errors import InputError
from kgverb.lines import STANDARD_INPUT
from kgverb.sources.opening import graph_files
from kgverb.verbalizer import Verbalizer


@dataclass(kw_only=True)
class Batch:
    """With neither a list nor a query, it describes every subject."""

    verbalizer: Verbalizer
    list_file: Path | None = None
    query: str | None = None
    column: str | None = None
    encoding: str | None = None
    output: Path | None = None
    overwrite: bool = False
    jobs: int = 1
    scheduler: str | None = None
    tell: Callable[[str], object] = lambda note: None

    kept: Summary | None = None  # what the output file holds, however the run ended

    def run(self) -> Summary:
        choose_form(self.output, ())  # refuses a wrong name before any work
        if self.output is None:
            return self._to_stream(sys.stdout.buffer)
        if self.output.exists() and not self.output.is_file():
            with self.output.open("wb") as device:
                return self._to_stream(device)
        return self._to_file(self.output)

    def _to_stream(self, stream: BinaryIO) -> Summary:
        listing = self._listing()
        # A pipe is described as it comes, and may have no end.
        spool = None if self.list_file and not self.list_file.is_file() else Spool(listing.rows)
        task = self._task(listing)
        summary = Summary()

        def write(data: bytes, done: Summary) -> None:
            stream.write(data)
            stream.flush()
            summary.add(done)

        write(task.form.head(), Summary())
        rows, total = (spool, spool.count) if spool else (listing.rows, None)
        # Results on the terminal are their own sign of progress.
        self._describe(task, rows, 0, total, write, has_bar=not stream.isatty())
        return summary

    def _to_file(self, path: Path) -> Summary:
        from kgverb.batch.journal import open_output

        self._protect_inputs(path)
        with open_output(path, overwrite=self.overwrite) as output:
            asked = digest([self.list_file is None, self.query])
            job = {"another list or query": asked, **describe_job(self.verbalizer)}
            ids = output.saved_ids(job)
            is_changeable = not self.list_file and (self.query or self.verbalizer.source.is_remote)
            if is_changeable and ids is None:
                ids = list(self._ids())
            listing = self._listing() if ids is None else Listing.from_ids(ids)
            spool = Spool(listing.rows)
            task = self._task(listing)
            job["another list"] = digest([spool.digest, listing.columns])
            output.begin(job, task.form.head(), ids)

            self.kept = output.summary
            if done := output.summary.rows:
                self.tell(
                    f"{path} is already complete; give --overwrite to write it again"
                    if done == spool.count
                    else f"going on after row {done:,} of {spool.count:,}"
                )
            self._describe(task, islice(spool, done, None), done, spool.count, output.append)
            output.finish()
            return output.summary

    def _protect_inputs(self, path: Path) -> None:
        settings = self.verbalizer.settings
        inputs: list[int | str | os.PathLike[str]] = [*graph_files(settings), settings.mapping or ""]
        inputs.append(0 if self.list_file == STANDARD_INPUT else self.list_file or "")
        for file in inputs:
            with suppress(OSError):
                if os.path.samestat(os.stat(file), path.stat()):  # noqa: PTH116
                    raise InputError(
                        f"{path} is one of the inputs, which are never overwritten; give another -o"
                    )

    def _ids(self) -> Iterable[str]:
        source = self.verbalizer.source
        return source.subjects() if self.query is None else source.select(self.query)

    def _listing(self) -> Listing:
        if self.list_file is None:
            return Listing.from_ids(self._ids())
        listing = read_list(self.list_file, column=self.column, encoding=self.encoding)
        if listing.note:
            self.tell(listing.note)
        return listing

    def _task(self, listing: Listing) -> Task:
        is_all = self.list_file is None and self.query is None
        return Task(choose_form(self.output, listing.columns), skips_silent=is_all)

    def _describe(
        self,
        task: Task,
        rows: Iterable[Row],
        done: int,
        total: int | None,
        write: Callable[[bytes, Summary], None],
        *,
        has_bar: bool = True,
    ) -> None:
        if done == total:
            return
        with ExitStack() as stack:
            bar = None
            if has_bar and sys.stderr.isatty():
                from tqdm import tqdm

                bar = stack.enter_context(tqdm(total=total, initial=done, unit=" rows", leave=False))
            for part in stack.enter_context(closing(self._parts(task, rows))):  # type: ignore[type-var]
                write(*part)
                if bar is not None:
                    bar.update(part.summary.rows)

    def _parts(self, task: Task, rows: Iterable[Row]) -> Iterator[Part]:
        is_remote = self.verbalizer.source.is_remote

        def read(chunk: list[Row]) -> Entities | None:
            return read_entities(self.verbalizer, chunk) if is_remote else None

        chunks = fetch(chunked(rows), read, is_remote=is_remote)
        if self.jobs == 1 and self.scheduler is None:
            return (task.run(self.verbalizer, *chunk) for chunk in chunks)
        from kgverb.batch.workers import spread

        return spread(task, self.verbalizer, chunks, jobs=self.jobs, scheduler=self.scheduler)
