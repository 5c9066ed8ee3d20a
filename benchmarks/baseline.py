"""The baseline for given triples: a sentence for each, from its predicate's commonest template."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from kgverb.pairs import Pair, Triple, name_of
from kgverb.slots.open import words_of

SUBJECT, OBJECT = "\1", "\2"


class Baseline:
    """It learns from the pairs of one triple. An unseen predicate is copied between its two names."""

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for triples, refs in pairs:
            if len(triples) == 1:
                counts[triples[0].predicate].update(
                    filter(None, (_template(triples[0], ref) for ref in refs))
                )
        self._templates = {predicate: seen.most_common(1)[0][0] for predicate, seen in counts.items() if seen}

    def say(self, triples: Iterable[Triple]) -> str:
        return " ".join(
            self._templates.get(predicate, f"{SUBJECT} {words_of(predicate)} {OBJECT}.")
            .replace(SUBJECT, name_of(subject))
            .replace(OBJECT, name_of(value))
            for subject, predicate, value in triples
        )


def _template(triple: Triple, text: str) -> str | None:
    names = {SUBJECT: name_of(triple.subject), OBJECT: name_of(triple.object)}
    for mark, name in sorted(names.items(), key=lambda item: -len(item[1])):
        text, n_found = re.subn(re.escape(name), mark, text, count=1, flags=re.IGNORECASE)
        if not n_found:
            return None
    return text
