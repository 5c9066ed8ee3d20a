"""Cuts out of an aligned text the words that say each triple, in the phrasebook's tokens."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgverb.pairs import Triple, name_of
from kgverb.slots.open import classes_of
from kgverb.tables import read_toml
from kgverb.training.alignment import Named, Sentence

_WORDS = read_toml("training/wordings.toml")
_TOKENS: dict[str, str] = _WORDS["tokens"]
_BREAKS = frozenset(_WORDS["breaks"])
_PRONOUNS = frozenset(_WORDS["pronouns"])
_RELATIVES = frozenset(_WORDS["relatives"])
_POSSESSIVES = frozenset(_WORDS["possessives"])
_FILLERS = frozenset(_WORDS["fillers"])
_MAX_SUFFIX = 4  # words after the gap

Words = tuple[str, ...]


class Wording(NamedTuple):
    position: str  # verb, clause or relative, as in the phrasebook
    tokens: Words


class Saying(NamedTuple):
    """Where a text says a triple, and in which words, if they stand apart from the other triples'."""

    triple: Triple
    sentence: int
    place: int  # of the value in that sentence
    value: Named
    wording: Wording | None
    is_direct: bool  # its words stand by the subject's name, and so cannot be about something else


_NO_WORDING = None, False


def as_token(word: str) -> str:
    """A word as a phrase has it: "are" is ``{is}``."""
    return _TOKENS.get(word, word)


def find_sayings(triples: Sequence[Triple], sentences: Sequence[Sentence]) -> list[Saying]:
    """One saying for each triple whose value the text names, in the text's order."""
    sayings: dict[Triple, Saying] = {}
    subjects = {name_of(triple.subject) for triple in triples}
    by_value: dict[str, list[Triple]] = {}
    for triple in triples:
        by_value.setdefault(name_of(triple.object), []).append(triple)
    topic = ""
    for number, sentence in enumerate(sentences):
        reading = _Reading(sentence, subjects, topic)
        topic = reading.topic
        for place, token in enumerate(sentence):
            if not isinstance(token, Named):
                continue
            rivals = by_value.get(token.names[0], ())
            for triple in rivals:
                subject = name_of(triple.subject)
                # Of two triples with the same ends, there is no telling which the words belong to.
                is_clear = sum(rival.subject == triple.subject for rival in rivals) == 1
                wording, is_direct = reading.wording(place, subject) if is_clear else _NO_WORDING
                if triple not in sayings or (wording and not sayings[triple].wording):
                    sayings[triple] = Saying(triple, number, place, token, wording, is_direct)
    return sorted(sayings.values(), key=lambda saying: (saying.sentence, saying.place))


class _Reading:
    """One sentence, whose pronouns stand for its first subject, or else for the last sentence's."""

    def __init__(self, sentence: Sentence, subjects: set[str], topic: str) -> None:
        first, *rest = sentence
        self.tokens = [first.lower() if isinstance(first, str) and first.istitle() else first, *rest]
        self.topic = topic
        if self.tokens[0] not in _PRONOUNS | _POSSESSIVES:
            names = (token.names[0] for token in sentence if isinstance(token, Named))
            self.topic = next((name for name in names if name in subjects), topic)

    def _words(self, place: int, step: int) -> tuple[Words, int]:
        """The words next to a name on one side, and the place of the name beyond them."""
        words = []
        place += step
        while 0 <= place < len(self.tokens) and isinstance(word := self.tokens[place], str):
            words.append(word)
            place += step
        return tuple(word for word in words[::step] if word not in _FILLERS), place

    def _is(self, place: int, name: str) -> bool:
        token = self.tokens[place] if 0 <= place < len(self.tokens) else ""
        return isinstance(token, Named) and name in token.names and not token.is_adjective

    def wording(self, place: int, subject: str) -> tuple[Wording | None, bool]:
        """The words for the value at ``place``, and whether they are direct."""
        value = self.tokens[place]
        assert isinstance(value, Named)
        before, last = self._words(place, -1)
        after, following = self._words(place, 1)
        suffix = _until_break(after)
        if suffix and _is_verb(suffix[0]):
            gap: Words = ("_:adjective" if value.is_adjective else "_",)
            start = _since_break(before)
            if not start and (before or last < 0) and suffix == after and self._is(following, subject):
                rest = _until_break(self._words(following, 1)[0])
                return None if rest else Wording("clause", (*gap, *_tokens(suffix), "{subject}")), True
            is_whole = suffix != after and len(suffix) <= _MAX_SUFFIX + 2
            if before[-1:] == ("where",) and len(before) <= 2 and self._is(last, subject) and is_whole:
                return Wording("relative", ("where", *gap, *_tokens(suffix))), True
            return _NO_WORDING
        if suffix == after and following < len(self.tokens):
            if not suffix or not (suffix[0] in _RELATIVES or "preposition" in classes_of(suffix[0])):
                return _NO_WORDING  # the words up to the next name may be this phrase's or the next one's
            suffix = ()
        elif suffix and suffix[0] in _RELATIVES:
            suffix = ()
        if len(suffix) > _MAX_SUFFIX:
            return _NO_WORDING
        gap = (*_gap(value, suffix), *_tokens(suffix))
        words = _since_break(before)
        if words and self._is(last, subject) and before in (words, (",", *words)):
            for position, start in self._starts_after_subject(words, before != words, last):
                # In "the runway at X, which is long", the clause is not about X.
                is_direct = words[0] not in _RELATIVES or subject != self.topic
                return Wording(position, (*start, *gap)), is_direct
        if words and subject == self.topic and (words != before or last < 0):
            for position, start in _starts_after_break(words):
                return Wording(position, (*start, *gap)), False
        return _NO_WORDING

    def _starts_after_subject(self, words: Words, has_comma: bool, last: int) -> Iterator[tuple[str, Words]]:
        lead, beyond = self._words(last, -1)
        opening = _since_break(lead)
        is_first = beyond < 0 or opening != lead
        if words[0] in ("'s", "whose") and _has_copula(words):
            yield "clause", ("{its}", *_tokens(words[1:]))
        elif words[0] == "where" and words[1:]:
            yield "relative", _tokens(words)
        elif words[0] in _RELATIVES and words[1:] and _is_verb(words[1], is_sure=True):
            yield "verb", _tokens(words[1:])
        elif is_first and not opening and not has_comma and _is_verb(words[0], is_sure=True):
            yield "verb", _tokens(words)
        elif is_first and opening[:1] == ("the",) and not has_comma and _has_copula(words[:1]):
            yield "clause", (*_tokens(opening), "{subject}", *_tokens(words))
        elif opening and "participle" in classes_of(words[0]) and "preposition" in classes_of(words[-1]):
            yield "relative", _tokens(words)


def _starts_after_break(words: Words) -> Iterator[tuple[str, Words]]:
    """The words before a value as a position and tokens, where the subject is a pronoun or left out."""
    if words[0] in _POSSESSIVES and _has_copula(words):
        yield "clause", ("{its}", *_tokens(words[1:]))
    elif words[0] in _PRONOUNS and words[1:] and _is_verb(words[1], is_sure=True):
        yield "verb", _tokens(words[1:])
    elif _is_verb(words[0]):
        yield "verb", _tokens(words)


def _gap(value: Named, suffix: Words) -> Words:
    if value.is_adjective:
        return (*map(as_token, value.article.split()), "_:adjective")
    if value.article in ("a", "an"):
        return "{a}", "_:bare"
    if suffix and "preposition" not in classes_of(suffix[0]):
        return (*value.article.split(), "_:bare")  # "the Karnataka region"
    return ("_",)


def _tokens(words: Words) -> Words:
    tokens = tuple(map(as_token, words))
    is_present = bool(tokens) and "verb" in classes_of(tokens[0])
    return (f"{{{tokens[0]}}}", *tokens[1:]) if is_present else tokens


def _until_break(words: Words) -> Words:
    return words[: next((place for place, word in enumerate(words) if word in _BREAKS), None)]


def _since_break(words: Words) -> Words:
    return _until_break(words[::-1])[::-1]


def _has_copula(words: Words) -> bool:
    return any(as_token(word) in ("{is}", "{was}") or word in ("include", "includes") for word in words)


def _is_verb(word: str, is_sure: bool = False) -> bool:
    """A participle is a verb only where one ``is_sure`` to stand: elsewhere it may lack its "was"."""
    classes = classes_of(word)
    if classes & {"verb", "past", "active", "modal"} or word in _WORDS["auxiliaries"]:
        return True
    return is_sure and bool(classes & {"participle", "either"})
