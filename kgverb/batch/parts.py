"""The unit of a batch's work: a chunk of rows in, the bytes of their results out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kgverb.batch.lists import Row
from kgverb.batch.outputs import Form, Result, Unwritable, status
from kgverb.batch.summary import Summary
from kgverb.errors import EntityError, KgverbError, NothingToSay
from kgverb.facts import Entity
from kgverb.results import Failure
from kgverb.verbalizer import Verbalizer

Entities = Sequence[Entity | EntityError]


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
        lines = []
        summary = Summary(len(rows))
        for row, result in zip(rows, _describe(verbalizer, [row.id for row in rows], entities), strict=True):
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
            lines.append(self.form.write(row, replace(result, input=row.id, message=place + result.message)))
            summary.failed[result.kind] += 1
        return Part(b"".join(lines), summary)


def _describe(verbalizer: Verbalizer, ids: list[str], entities: Entities | None) -> Sequence[Result]:
    try:
        return verbalizer.say(ids, verbalizer.read(ids) if entities is None else entities)
    except (KgverbError, OSError, MemoryError):
        raise
    except Exception as error:
        # A fault that one odd entity brings out would otherwise stop every later run at the same row.
        if len(ids) == 1:
            return [Failure(ids[0], "internal_error", f"kgverb failed on {ids[0]}: {error!r}")]
        return [
            result
            for at in range(len(ids))
            for result in _describe(verbalizer, ids[at : at + 1], entities and entities[at : at + 1])
        ]
