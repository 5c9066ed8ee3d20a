"""Finds the learned phrases that may say more than their triple, or something else."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from kgverb.pairs import Triple, name_of
from kgverb.slots.open import classes_of, open_slot
from kgverb.slots.phrasebook import Position, is_gap
from kgverb.surface.labels import strip_qualifier
from kgverb.tables import read_toml
from kgverb.training.teaching.phrases import COPULAS
from kgverb.training.teaching.wordings import Wording

# A word that its predicate entails is used of all subjects and values alike. These are the least shares of
# the subjects and values that chance would give it: "is a city in" fails, since only cities have it.
MIN_SPREAD = {"verb": 0.35, "other": 0.75}
MIN_DIRECT = 0.12  # the share of a phrase's uses that must stand by the subject's name
MIN_FOREIGN = 0.5  # the share of a predicate's uses that another slot's verb must have
MIN_BARE = 0.3  # the share of a predicate's uses that "is _" must have; it mostly ends a longer phrase
FEWEST_PARAPHRASES = 10  # uses of a phrase that lacks half the words of a label of several

_WORDS = read_toml("training/wordings.toml")
_UNITS = {word.lower() for pair in read_toml("english/triples.toml")["units"].items() for word in pair}
_DOUBTFUL = frozenset(_WORDS["doubtful"].split()) | _UNITS
_FUTURE = frozenset(_WORDS["future"])
_PLAIN_TOKEN = re.compile(r"\{[\w/:]+\}|_(:\w+)?|-?[^\W\d_]+|'s")
_ENDING = re.compile(r"(?<=\w{3})(s|ed|ing)$")
_STEM_LENGTH = 4  # letters that two forms of a word share

Table = Mapping[str, Any]


class Use(NamedTuple):
    triple: Triple
    wording: Wording
    is_direct: bool


def content_words(tokens: Iterable[str]) -> Iterator[str]:
    """A phrase's words, without articles, prepositions and auxiliaries."""
    for token in tokens:
        word = re.split("[/:]", token.strip("{}"))[0]
        is_function = classes_of(word) & {"article", "preposition", "modal"} or word in _WORDS["auxiliaries"]
        if not is_gap(token) and not is_function and word not in ("subject", "where", "be", "'s", "|"):
            yield word


def _stems(words: Iterable[str]) -> set[str]:
    return {_ENDING.sub("", word.lower())[:_STEM_LENGTH] for word in words}


def words_in(table: Table) -> set[str]:
    """The content words of a shipped slot's phrases, for any kind of subject."""
    parts = [table, *(part for part in table.values() if isinstance(part, dict))]
    texts = (text for part in parts for position in Position for text in part.get(position, ()))
    return {word for text in texts for word in content_words(text.split())}


def unique_events(tables: Iterable[Table]) -> set[str]:
    """The verbs of what can happen only once, such as "born"."""
    once = (table for table in tables if (table.get("time"), table.get("count")) == ("event", "single"))
    return {word for table in once for word in words_in(table) if "participle" in classes_of(word)}


class _Spread:
    """Tells whether a word is used of a predicate's subjects and values alike."""

    def __init__(self, uses: Sequence[Use]) -> None:
        self._n_uses = len(uses)
        self._sizes = [Counter(use.triple[end] for use in uses) for end in (0, 2)]
        self._triples: dict[str, list[Triple]] = defaultdict(list)
        for triple, wording, _ in uses:
            for word in set(content_words(wording.tokens)):
                self._triples[word].append(triple)

    def rate(self, word: str) -> float:
        return len(self._triples[word]) / self._n_uses

    def reaches(self, word: str, share: float) -> bool:
        triples, rate = self._triples[word], self.rate(word)
        for end, sizes in zip((0, 2), self._sizes, strict=True):
            users = {triple[end] for triple in triples}
            if len(users) < min(2, len(sizes)) and rate < 0.5:
                return False
            expected = sum(size * (1 - (1 - rate) ** size) for size in sizes.values())
            if sum(sizes[user] for user in users) < share * expected:
                return False
        return True


class Doubts:
    """``vetted`` are the words of the predicate's shipped slot; ``events``, those of ``unique_events``."""

    def __init__(
        self, label: str, uses: Sequence[Use], vetted: Collection[str], events: Collection[str]
    ) -> None:
        self._label = label.split()
        self._stems = _stems(self._label)
        self._label_words = _stems(content_words(self._label))
        self._narrowing = self._label_words - _stems(_WORDS["generic"].split())
        self._is_noun = open_slot(label)[0] == "open_noun"
        self._vetted, self._events = vetted, events
        self._spread = _Spread(uses)
        self._counts = Counter(use.wording for use in uses)
        self._direct = Counter(use.wording for use in uses if use.is_direct)
        names = {strip_qualifier(name_of(use.triple.object)).lower() for use in uses}
        self._has_names = 2 * sum(name[0].isalpha() for name in names) > len(names)
        self._last_words = {name.rpartition(" ")[2] for name in names}

    def sure_phrases(self, uses: Sequence[Use], fewest: int) -> Counter[Wording]:
        """Those of some of the uses. A verb need only suit these; a noun must suit all."""
        spread, counts = _Spread(uses), Counter(use.wording for use in uses)
        return Counter(
            {
                wording: n
                for wording, n in counts.items()
                if n >= fewest and self._is_sure(wording, n / len(uses), spread)
            }
        )

    def _is_sure(self, wording: Wording, share: float, spread: _Spread) -> bool:
        tokens = wording.tokens
        if not all(map(_PLAIN_TOKEN.fullmatch, tokens)) or self._is_malformed(wording):
            return False
        if _FUTURE.intersection(tokens) or self._names_value_class(tokens):
            return False
        words = list(content_words(tokens))
        if not words and not any("preposition" in classes_of(token.strip("{}")) for token in tokens):
            return share >= MIN_BARE or "_:adjective" in tokens
        if self._is_stray(wording, words) or self._is_turned(wording) or self._names_class(wording):
            return False
        if self._drops_label(words) and self._counts[wording] < FEWEST_PARAPHRASES:
            return False
        return all(self._is_own(word) or self._is_entailed(word, spread) for word in words)

    def _drops_label(self, words: Sequence[str]) -> bool:
        """Whether it may lose what a label narrows: "covers _" for an area of land."""
        if len(self._label_words) < 2 or 2 * len(self._narrowing - _stems(words)) < max(
            1, len(self._narrowing)
        ):
            return False
        return not (self._vetted and all(word in self._vetted for word in words))

    def _is_own(self, word: str) -> bool:
        return _stems([word]) <= self._stems

    def _is_entailed(self, word: str, spread: _Spread) -> bool:
        if not word.islower() or word in _DOUBTFUL or word.rstrip("s") in _UNITS:
            return False
        if word in self._events and word not in self._vetted and spread.rate(word) < MIN_FOREIGN:
            return False  # "was born in" for a nationality
        if classes_of(word) & {"verb", "participle", "past", "either"}:
            return spread.reaches(word, MIN_SPREAD["verb"])
        return self._spread.reaches(word, MIN_SPREAD["other"])

    def _is_malformed(self, wording: Wording) -> bool:
        tokens = wording.tokens
        gap = next(place for place, token in enumerate(tokens) if is_gap(token))
        if tokens[gap + 1 : gap + 2] and tokens[gap + 1] in self._last_words:
            return True  # "plays pop music music"
        if gap and "{subject}" in tokens[1:]:
            before = tokens[tokens.index("{subject}") - 1]
            if "preposition" not in classes_of(before):
                return True  # "the icebreaker X was built in _"
        return sum(token.startswith(("{is", "{was")) for token in tokens) > 1

    def _is_stray(self, wording: Wording, words: Sequence[str]) -> bool:
        """Whether it may be about something else: "X has a runway, and it is named _"."""
        is_vetted = bool(words) and all(word in self._vetted for word in words)
        has_label = self._label_words <= _stems(words)
        is_direct = self._direct[wording] >= MIN_DIRECT * self._counts[wording]
        return not (is_direct or has_label or is_vetted or wording.position == Position.RELATIVE)

    def _is_turned(self, wording: Wording) -> bool:
        """Whether it has the triple the wrong way round."""
        *start, last = wording.tokens
        if wording.position != Position.VERB or not start:
            return False
        # The label names the value, so the subject cannot be "a <label> of _".
        is_role = start[0] in COPULAS and start[1:2] in (["{a}"], ["the"])
        roles = {noun for noun, link in pairwise(start) if link in ("of", "on", "to")}
        if self._is_noun and is_role and self._label[-1] in roles:
            return True
        words = list(content_words(start))
        opposed = sum(
            n
            for other, n in self._counts.items()
            if other.tokens[-2:] == (start[-1], "{subject}")
            and is_gap(other.tokens[0])
            and list(content_words(other.tokens)) == words
        )
        return is_gap(last) and opposed > 2 * self._counts[wording]

    def _names_value_class(self, tokens: Sequence[str]) -> bool:
        """Whether it says what the value is, by a noun that the label lacks: "has a _ engine"."""
        return self._has_names and any(
            before == "_:bare" and not (classes_of(word) or word[0] == "{" or self._is_own(word))
            for before, word in pairwise(tokens)
        )

    def _names_class(self, wording: Wording) -> bool:
        """Whether it says what the subject is, which may hold only for these texts: "is a dish from _"."""
        tokens = wording.tokens
        if tokens[0] not in COPULAS or tokens[1] != "{a}":
            return False
        end = next((at for at, token in enumerate(tokens) if "preposition" in classes_of(token)), len(tokens))
        noun, is_relation = tokens[end - 1], tokens[end : end + 1] in (("of",), ("on",))
        return not (is_gap(noun) or is_relation or self._is_own(noun))
