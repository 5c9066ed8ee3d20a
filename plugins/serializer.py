"""The rdflib serializer ``kgverb``: a paragraph a line."""

import codecs
import logging
from collections.abc import Iterable
from dataclasses import fields
from typing import IO, Any

from rdflib.serializer import Serializer

from kgverb.errors import InputError
from kgverb.results import Failure
from kgverb.settings import Settings
from kgverb.verbalizer import Verbalizer

_KEYWORDS = {field.name for field in fields(Settings)} - {"endpoint", "graph", "sample", "candidates"}
_LOG = logging.getLogger("kgverb")


class DescriptionSerializer(Serializer):
    def serialize(
        self,
        stream: IO[bytes],
        base: str | None = None,
        encoding: str | None = None,
        subjects: Iterable[str] | None = None,
        **settings: Any,
    ) -> None:
        """Describes ``subjects``, or else every named subject with something to say, in the order of IRIs.

        One of ``subjects`` that cannot be described gets an empty line, so that the lines stay in step.
        """
        if unknown := settings.keys() - _KEYWORDS:
            expected = ", ".join(["subjects", *sorted(_KEYWORDS)])
            raise InputError(f"the kgverb format has no option {min(unknown)!r}; expected {expected}")
        verbalizer = Verbalizer(graph=self.store, **settings)
        writer = codecs.getwriter(encoding or self.encoding)(stream)
        ids = verbalizer.source.subjects() if subjects is None else subjects
        for result in verbalizer.describe_many(ids):
            if not isinstance(result, Failure):
                writer.write(f"{result.text}\n")
            elif subjects is not None:
                _LOG.warning(result.message)
                writer.write("\n")
