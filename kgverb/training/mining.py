"""Counts the phrases that lead up to each predicate's gap, for a person to vet for the phrasebook."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from kgverb.training.corpus import POSSESSIVE, SUBJECT, CorpusSentence, Gap

MAX_WORDS = 7
N_SHOWN = 25


def mine_phrases(corpus: Iterable[CorpusSentence]) -> dict[str, Counter[str]]:
    """For each predicate, the words before its gap, back to the subject, another gap or a mark."""
    phrases: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in corpus:
        words: list[str] = []
        for token in sentence.tokens:
            if isinstance(token, Gap):
                gap = "_:adjective" if token.form == "adjective" else "_"
                phrases[token.predicate][" ".join([*words[-MAX_WORDS:], gap])] += 1
                words = ["…"]
            elif token in (SUBJECT, POSSESSIVE, "(", ")", ",", "and"):
                words = [token]
            else:
                words.append(token)
    return phrases


def list_phrases(phrases: dict[str, Counter[str]]) -> Iterator[str]:
    """Lines that show each predicate's commonest phrases, if seen more than once."""
    for predicate, counts in sorted(phrases.items(), key=lambda entry: -entry[1].total()):
        if common := [(phrase, count) for phrase, count in counts.most_common(N_SHOWN) if count > 1]:
            yield f"{predicate} ({counts.total()})"
            yield from (f"{count:8} {phrase}" for phrase, count in common)
