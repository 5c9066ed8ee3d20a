"""How far a batch has come."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Summary:
    rows: int = 0  # of the list
    described: Counter[str] = field(default_factory=Counter)  # by status
    failed: Counter[str] = field(default_factory=Counter)  # by kind

    def add(self, other: "Summary") -> None:
        self.rows += other.rows
        self.described.update(other.described)
        self.failed.update(other.failed)

    def __str__(self) -> str:
        """The counts in words.

        >>> print(Summary(5, Counter(ok=3, thin=1), Counter(not_found=1)))
        4 described (1 thin), 1 failed (1 not_found)
        """
        clauses = [_count(self.described, "described"), _count(self.failed, "failed")]
        if skipped := self.rows - self.described.total() - self.failed.total():
            clauses.append(f"{skipped:,} with nothing to say left out")
        return ", ".join(clauses)


def _count(counts: Counter[str], outcome: str) -> str:
    details = ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items()) if name != "ok")
    return f"{counts.total():,} {outcome}" + (f" ({details})" if details else "")
