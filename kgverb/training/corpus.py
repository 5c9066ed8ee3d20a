"""Distant supervision (Yeh, Huang and Chen, section IV.B): leads and facts become sentences with gaps."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from kgverb.lines import read_json_lines
from kgverb.tables import read_toml
from kgverb.training.leads import Lead, adjective_of
from kgverb.training.mentions import Matcher, Mention, bare_names, is_in_longer_name, tokenise

SUBJECT, POSSESSIVE = "{subject}", "{its}"
MAX_NAME = 8  # tokens
MAX_TOKENS = 40
_WORDS = read_toml("training/alignment.toml")


class Gap(NamedTuple):
    """Where a sentence names one value of a predicate, or a list of them."""

    predicate: str
    form: str  # "label", "adjective" or "date"
    words: str
    n_values: int = 1


class CorpusSentence(NamedTuple):
    title: str
    is_person: bool
    number: int  # its place in the lead, from 0
    tokens: tuple[str | Gap, ...]

    @property
    def gaps(self) -> list[Gap]:
        return [token for token in self.tokens if isinstance(token, Gap)]


class _Unsettled(NamedTuple):
    """A mention, with every predicate that has a value of that name."""

    predicates: tuple[str, ...]
    form: str
    words: str


_Draft = list[str | _Unsettled]


def build_corpus(leads: Iterable[Lead]) -> list[CorpusSentence]:
    """The distinct sentences that name both their subject and one of its values."""
    drafts = [
        (lead.title, lead.is_person, number, draft) for lead in leads for number, draft in _draft_lead(lead)
    ]
    votes: dict[tuple[str, ...], dict[str, float]] = defaultdict(lambda: defaultdict(float))
    totals: Counter[str] = Counter()
    for *_, draft in drafts:
        for _, mention, context in _mentions_in_context(draft):
            totals.update(mention.predicates)
            for predicate in mention.predicates:
                votes[context][predicate] += 1 / len(mention.predicates)

    corpus: dict[tuple[object, ...], CorpusSentence] = {}
    for title, is_person, number, draft in drafts:
        tokens: list[Any] = list(draft)
        for index, mention, context in _mentions_in_context(draft):
            majority = max(mention.predicates, key=lambda name: (votes[context][name], totals[name]))
            tokens[index] = Gap(majority, mention.form, mention.words)
        sentence = CorpusSentence(title, is_person, number, _merge_lists(tokens))
        if len(sentence.tokens) <= MAX_TOKENS:
            corpus.setdefault((title, sentence.tokens), sentence)
    return list(corpus.values())


def _mentions_in_context(draft: _Draft) -> Iterator[tuple[int, _Unsettled, tuple[str, ...]]]:
    for index, token in enumerate(draft):
        if isinstance(token, _Unsettled):
            before = (word if isinstance(word, str) else "_" for word in draft[max(0, index - 2) : index])
            yield index, token, (token.form, *before)


def _draft_lead(lead: Lead) -> Iterator[tuple[int, _Draft]]:
    names = bare_names(lead.title)
    if lead.is_person and names:
        names.append(names[-1].split()[-1])
    matcher = Matcher([*names, *(fact.label for fact in lead.facts)], adjective_of)
    pronouns = _WORDS["pronouns"]["person" if lead.is_person else "other"]
    sentences = lead.sentences()
    for number, tokens in enumerate(sentences):
        mentions = [found for found in matcher.find(tokens) if not is_in_longer_name(found, tokens)]
        if end := _find_opening_subject(lead, tokens, sentences[0]):
            mentions = [Mention(0, end, (0,), "label"), *(m for m in mentions if m.start >= end)]
        draft: _Draft = [pronouns.get(token.lower(), token) for token in tokens]
        for start, end, values, form in reversed(mentions):
            if min(values) >= len(names):
                predicates = sorted({lead.facts[value - len(names)].predicate for value in values})
                draft[start:end] = [_Unsettled(tuple(predicates), form, " ".join(tokens[start:end]))]
            elif form != "adjective":
                is_possessive = tokens[end : end + 1] in (["'s"], ["’s"])
                start -= start > 0 and tokens[start - 1].lower() == "the"
                draft[start : end + is_possessive] = [POSSESSIVE if is_possessive else SUBJECT]
        has_value = any(isinstance(token, _Unsettled) for token in draft)
        if has_value and (SUBJECT in draft or POSSESSIVE in draft):
            yield number, draft


def _find_opening_subject(lead: Lead, tokens: Sequence[str], first: Sequence[str]) -> int:
    """The length of a name for the subject that is not its title: a full name, or "The film"."""
    if tokens is not first:
        is_noun = len(tokens) > 2 and tokens[0] == "The" and tokens[1].islower() and tokens[1] in first
        return 2 if is_noun and not lead.is_person and tokens[2] not in ("of", "'s") else 0
    if lead.is_person:
        for end, token in enumerate(tokens[: MAX_NAME + 1]):
            if token in ("(", ",", *_WORDS["copulas"]):
                return end if set(tokens[:end]) & set(tokenise(lead.title)) else 0
    return 0


def _merge_lists(tokens: Sequence[str | Gap]) -> tuple[str | Gap, ...]:
    """Makes one gap of "singer, songwriter and guitarist"."""
    merged: list[str | Gap] = []
    for token in tokens:
        start = len(merged)
        while isinstance(token, Gap) and start and merged[start - 1] in _WORDS["list_joiners"]:
            start -= 1
        last = merged[start - 1] if 0 < start < len(merged) else None
        if isinstance(token, Gap) and isinstance(last, Gap) and last.predicate == token.predicate:
            words = " ".join([last.words, *map(str, merged[start:]), token.words])
            merged[start - 1 :] = [last._replace(words=words, n_values=last.n_values + 1)]
        else:
            merged.append(token)
    return tuple(merged)


def write_corpus(corpus: Iterable[CorpusSentence], path: Path) -> None:
    lines = (orjson.dumps(sentence._asdict(), default=Gap._asdict) + b"\n" for sentence in corpus)
    path.write_bytes(b"".join(lines))


def read_corpus(path: Path) -> list[CorpusSentence]:
    def parse(line: dict[str, Any]) -> CorpusSentence:
        tokens = tuple(token if isinstance(token, str) else Gap(**token) for token in line["tokens"])
        return CorpusSentence(**{**line, "tokens": tokens})

    return list(read_json_lines(path, parse, "a line that 'kgverb corpus' wrote"))
