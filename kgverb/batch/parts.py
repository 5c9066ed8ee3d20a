"""The unit of a batch's work: a chunk of rows in, the bytes of their results out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from kgverb.batch.lists import Row
from kgverb.batch.outputs import Form, Result, Unwritable, status
from kgverb.batch.summary import Summary
from kgverb.errors import EntityError, InvalidId, KgverbError, NothingToSay
from kgverb.facts import Entity
from kgverb.results import Failure
from kgverb.verbalizer import Verbalizer

Entities = Sequence[Entity | EntityError]
Outcome = TypeVar("Outcome")


class InternalError(EntityError):
    """A fault of kgverb's that one odd entity brings out. Raised, it would stop every run at the same row."""

    kind = "internal_error"


class Part(NamedTuple):
    data: bytes
    summary: Summary


@dataclass(frozen=True)
class Task:
    """What to do with each chunk, here or on a worker."""

    form: Form
    skips_silent: bool = False  # leave out a subject with nothing to say, since nobody asked for it

    def run(self, verbalizer: Verbalizer, rows: list[Row], entities: Entities | None) -> Part:
        """``entities`` are those of ``rows``, if they have been read already."""
        results = _say(verbalizer, rows, read_entities(verbalizer, rows) if entities is None else entities)
        lines = []
        summary = Summary(len(rows))
        for row, result in zip(rows, results, strict=True):
            if not isinstance(result, Failure):
                try:
                    lines.append(self.form.write(row, result))
                    summary.described[status(result)] += 1
                    continue
                except Unwritable as error:
                    result = Failure(row.id, EntityError.kind, str(error))
            if self.skips_silent and result.kind == NothingToSay.kind:
                continue
            place = f"line {row.line}: " if row.line else ""
            lines.append(self.form.write(row, replace(result, message=place + result.message)))
            summary.failed[result.kind] += 1
        return Part(b"".join(lines), summary)


def read_entities(verbalizer: Verbalizer, rows: list[Row]) -> Entities:
    ids = [row.id for row in rows if not row.is_placeholder]
    found = iter(_isolating_faults(lambda some: verbalizer.read(ids[some]), 0, len(ids)))
    return [
        InvalidId(f"expected an id, found {repr(row.id) if row.id else 'an empty cell'}")
        if row.is_placeholder
        else next(found)
        for row in rows
    ]


def _say(verbalizer: Verbalizer, rows: list[Row], entities: Entities) -> list[Result]:
    ids = [row.id for row in rows]
    results = _isolating_faults(lambda some: verbalizer.say(ids[some], entities[some]), 0, len(ids))
    return [
        Failure(id, result.kind, str(result)) if isinstance(result, InternalError) else result
        for id, result in zip(ids, results, strict=True)
    ]


def _isolating_faults(
    work: Callable[[slice], Sequence[Outcome]], start: int, stop: int
) -> Sequence[Outcome | InternalError]:
    """``work`` on a range of rows, which is halved after a fault until the rows that cause it stand alone."""
    try:
        return work(slice(start, stop))
    except (KgverbError, OSError, MemoryError):
        raise
    except Exception as error:
        if stop - start <= 1:
            return [InternalError(f"kgverb failed on this entity: {error!r}")]
    middle = (start + stop) // 2
    return [*_isolating_faults(work, start, middle), *_isolating_faults(work, middle, stop)]
