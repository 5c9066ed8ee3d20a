"""What kgverb gives back. The fields are those of the JSON output."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Span(NamedTuple):
    """A fact that was said, and where its value's words stand in the sentence."""

    predicate: str
    value: str
    start: int
    end: int


class Candidate(NamedTuple):
    text: str
    score: float


class Omission(NamedTuple):
    predicate: str
    reason: str
    count: int  # type: ignore[assignment]  # the JSON's name, which hides tuple.count


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    template: str
    engine: str
    facts: tuple[Span, ...]
    candidates: tuple[Candidate, ...] = ()  # best first; only when asked for

    def to_dict(self) -> dict[str, Any]:
        fields = {
            "text": self.text,
            "template": self.template,
            "engine": self.engine,
            "facts": [
                {"predicate": predicate, "value": value, "start": start, "end": end}
                for predicate, value, start, end in self.facts
            ],
        }
        if self.candidates:
            fields["candidates"] = [candidate._asdict() for candidate in self.candidates]
        return fields


@dataclass(frozen=True, slots=True)
class Description:
    id: str
    label: str
    text: str
    sentences: tuple[Sentence, ...]
    omitted: tuple[Omission, ...]
    signature: str
    is_housekeeping: bool = False  # a wiki's own page, such as a category or a disambiguation page
    is_redirected: bool = False

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "label": self.label,
            "text": self.text,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "omitted": [
                {"predicate": predicate, "reason": reason, "count": count}
                for predicate, reason, count in self.omitted
            ],
            "signature": self.signature,
        }


@dataclass(frozen=True, slots=True)
class Failure:
    """Stands in a list of results for an entity that could not be described."""

    input: str
    kind: str
    message: str

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        return {"input": self.input, "error": {"kind": self.kind, "message": self.message}}
