"""Turns the wordings of a user's texts into slots, without the phrases that may say more than their triple."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from kgverb.facts import Date, Kind, Quantity, Thing
from kgverb.pairs import Triple, name_of, read_value
from kgverb.planning.statements import LEARNED_PREFIX
from kgverb.slots.open import classes_of, open_slot
from kgverb.slots.phrasebook import is_gap
from kgverb.surface.inflection import is_plural, pluralise
from kgverb.surface.names import strip_qualifier
from kgverb.tables import read_toml
from kgverb.training.teaching.wordings import Saying, Wording, Words

MIN_COUNT = 2  # of a phrase
MIN_SHARE = 0.08  # of the count of its slot's commonest phrase
MAX_PHRASES = 6  # for each position
# A word that its predicate entails is used of all subjects and values alike. These are the least shares of
# the subjects and values that chance would give it: "is a city in" fails, since only cities have it.
MIN_SPREAD = {"verb": 0.35, "other": 0.75}

_WORDS = read_toml("training/wordings.toml")
_DOUBTFUL = frozenset(_WORDS["doubtful"].split())
_UNITS = {word.lower() for pair in read_toml("english/triples.toml")["units"].items() for word in pair}
_PLAIN_TOKEN = re.compile(r"\{[\w/:]+\}|_(:\w+)?|-?[^\W\d_]+|'s")
_COPULAS = {"{is}": "are", "{was}": "were"}
_STEM_LENGTH = 4  # letters that two forms of a word share
_HEADER = """\
# Learned by kgverb train; docs/phrasebook.md gives the format. Each phrase must say its slot's meaning and
# nothing more: delete any that does not, and the model stops using it. Counts are of the training texts.
"""


@dataclass
class Evidence:
    """What the texts show of one predicate."""

    label: str  # as it was given
    sayings: list[Saying] = field(default_factory=list)
    has_person: bool | None = None  # for its subjects; None if they are mixed, or nothing tells
    names_person: bool = False  # for its values


def learn_slot(words: str, evidence: Evidence, shipped: Mapping[str, Any]) -> dict[str, Any] | None:
    """A predicate's table for the phrasebook; None if no phrase is sure. ``shipped`` is its usual slot's."""
    worded = [(saying.triple, saying.wording) for saying in evidence.sayings if saying.wording]
    value = _type_of_value(evidence, shipped)
    gap = _usual_gap(evidence.sayings, value)
    phrases = [(triple, _regular(wording, words, value, gap)) for triple, wording in worded]
    counts = _merge_tenses(Counter(wording for _, wording in phrases))
    doubts = _Doubts(words, evidence, phrases)
    sure = Counter(
        {wording: n for wording, n in counts.items() if not doubts.has(wording, n / counts.total())}
    )
    for wording, n in list(sure.items()):
        for variant in _variants(wording):
            sure[variant] = max(sure[variant], n // 2)
    top = max((n for wording, n in sure.items() if wording.position != "relative"), default=0)
    if top < MIN_COUNT:
        return None
    table: dict[str, Any] = {"names": [words]}
    if evidence.has_person is not None:
        table["kinds"] = [str(kind) for kind in Kind if (kind is Kind.PERSON) == evidence.has_person]
    table |= {"value": value} | {
        key: shipped[key] for key in ("topic", "ends", "sensitive") if key in shipped
    }
    kept: dict[str, int] = {}
    for position in POSITIONS:
        ranked = [(wording, n) for wording, n in sure.most_common() if wording.position == position]
        texts = {
            _write(wording): n for wording, n in ranked[:MAX_PHRASES] if n >= max(MIN_COUNT, MIN_SHARE * top)
        }
        if texts:
            table[position] = list(texts)
            kept |= texts
    return table | {"counts": kept}


POSITIONS = ("verb", "clause", "relative")


def slot_name(words: str, taken: Iterable[str]) -> str:
    name = LEARNED_PREFIX + "_".join(re.findall("[a-z0-9]+", words))
    while name in taken:
        name += "_"
    return name


def write_toml(tables: Mapping[str, Mapping[str, Any]]) -> str:
    """JSON's strings, lists and booleans are TOML's too."""

    def spell(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

    lines = [_HEADER]
    for name, table in tables.items():
        lines += [
            f"[{name}]",
            *(f"{key} = {spell(value)}" for key, value in table.items() if key != "counts"),
        ]
        lines += [f"[{name}.counts]", *(f"{spell(text)} = {n}" for text, n in table["counts"].items()), ""]
    return "\n".join(lines)


def _type_of_value(evidence: Evidence, shipped: Mapping[str, Any]) -> str:
    votes: Counter[str] = Counter()
    for triple, _, place, named, _ in evidence.sayings:
        match read_value(triple.object):
            case Date():
                votes["date"] += 1
            case Quantity(amount=amount) if abs(amount) >= 1000 or "." in triple.object:
                is_copied = named.words.split()[0] == name_of(triple.object).split()[0]
                votes["text" if is_copied else "number"] += 1
            case Thing(label=str(label)) if place and label[0].isupper():
                votes["noun" if named.words.islower() else "name"] += 1
    value = max(votes, key=votes.__getitem__, default="any")
    if value == "name":
        return "person" if evidence.names_person else "place" if shipped.get("value") == "place" else "thing"
    return value


def _usual_gap(sayings: Sequence[Saying], value: str) -> str:
    """Common nouns get the article that the texts give them; a name's own is known."""
    articles = Counter(saying.value.article for saying in sayings)
    if articles["a"] + articles["an"] > 0.3 * len(sayings):
        return "{a} _:bare"
    if value == "noun" and articles[""] > 0.7 * len(sayings):
        return "_:bare"
    return "_:the" if value in ("noun", "thing") and articles["the"] > 0.7 * len(sayings) else "_"


def _regular(wording: Wording, label: str, value: str, gap: str) -> Wording:
    """A wording without what only suits its own value: the preposition of a date, the number of a noun."""
    text = " ".join(wording.tokens)
    if gap != "{a} _:bare" and value != "noun":
        text = re.sub(r"\{a\} _:bare$", "_", text)
    tokens = [gap if token == "_" and gap[0] == "_" else token for token in text.split()]
    at = next(place for place, token in enumerate(tokens) if is_gap(token))
    if (
        at
        and tokens[at - 1] in ("in", "on")
        and (value == "date" or (tokens[at - 1] == "on" and "date" in label))
    ):
        tokens[at - 1] = "{on}"
    is_clause = wording.position == "clause" or tokens[0] == "where"
    verb = next((place for place, token in enumerate(tokens) if token in _COPULAS), None)
    if is_clause and verb is not None:
        _agree(tokens, verb, at, label.split())
    return Wording(wording.position, tuple(tokens))


def _agree(tokens: list[str], verb: int, gap: int, label: Sequence[str]) -> None:
    """Makes the noun of "the capital is _" or "_ is the capital" follow the number of values."""
    start = verb + 1 if gap < verb else int(tokens[0] == "where")
    if tokens[start : start + 1] not in (["the"], ["{a}"], ["{its}"]):
        tokens[verb] = tokens[verb][:-1] + ":value}" if gap < verb else tokens[verb]
        return
    head = start
    while (
        head + 1 < len(tokens)
        and tokens[head + 1].isalpha()
        and not _ends_noun(tokens[head + 1], head > start)
    ):
        head += 1
    noun = next((word for word in label if pluralise(word) == tokens[head]), tokens[head])
    if head == start:
        return
    if not is_plural(noun):
        tokens[head], tokens[verb] = f"{{{noun}/{pluralise(noun)}}}", tokens[verb][:-1] + ":value}"
    elif gap > verb:
        tokens[verb] = tokens[verb][:-1] + ":plural}"


def _ends_noun(word: str, has_noun: bool) -> bool:
    return bool(classes_of(word) & ({"preposition", "participle"} if has_noun else {"preposition"}))


def _merge_tenses(counts: Counter[Wording]) -> Counter[Wording]:
    """Of "is led by" and "was led by", the commoner stands for both."""
    merged: Counter[Wording] = Counter()
    commonest: dict[tuple[str, str], Wording] = {}
    for wording, n in counts.most_common():
        tenseless = " ".join(wording.tokens).replace("{was", "{is").lower()
        merged[commonest.setdefault((wording.position, tenseless), wording)] += n
    return merged


def _variants(wording: Wording) -> Iterator[Wording]:
    """ "the capital of X is _" as "its capital is _", for where X has just been named."""
    tokens = wording.tokens
    if wording.position == "clause" and tokens[0] == "the" and ("of", "{subject}") in pairwise(tokens):
        subject = tokens.index("{subject}")
        yield Wording("clause", ("{its}", *tokens[1 : subject - 1], *tokens[subject + 1 :]))


def _write(wording: Wording) -> str:
    """A phrase's text, with the bar that lets "was born in _" and "was born on _" merge."""
    tokens = list(wording.tokens)
    is_event = wording.position == "verb" and len(tokens) > 2 and "participle" in classes_of(tokens[-3])
    if is_event and tokens[-2] in ("in", "at", "{on}", "by") and is_gap(tokens[-1]) and tokens[0] != "{is}":
        tokens.insert(-2, "|")
    return " ".join(tokens)


def _content(tokens: Words) -> Iterator[str]:
    """A phrase's words, without articles, prepositions and auxiliaries."""
    for token in tokens:
        word = re.split("[/:]", token.strip("{}"))[0]
        is_function = classes_of(word) & {"article", "preposition", "modal"} or word in _WORDS["auxiliaries"]
        if not is_gap(token) and not is_function and word not in ("subject", "where", "be", "'s"):
            yield word


class _Doubts:
    """Finds the phrases that the predicate alone does not warrant."""

    def __init__(self, label: str, evidence: Evidence, phrases: Sequence[tuple[Triple, Wording]]) -> None:
        self._label = label.split()
        self._stems = {word[:_STEM_LENGTH] for word in self._label}
        self._is_noun = open_slot(evidence.label)[0] == "open_noun"
        self._triples = [triple for triple, _ in phrases]
        self._uses: dict[str, list[Triple]] = defaultdict(list)
        for triple, wording in phrases:
            for word in set(_content(wording.tokens)):
                self._uses[word].append(triple)
        names = {strip_qualifier(name_of(saying.triple.object)).lower() for saying in evidence.sayings}
        self._last_words = {name.rpartition(" ")[2] for name in names}
        self._verdicts: dict[str, bool] = {}

    def has(self, wording: Wording, share: float) -> bool:
        tokens = wording.tokens
        if not all(map(_PLAIN_TOKEN.fullmatch, tokens)) or self._is_malformed(wording):
            return True
        words = list(_content(tokens))
        has_preposition = any("preposition" in classes_of(token.strip("{}")) for token in tokens)
        if not words and not has_preposition:
            return share < 0.3  # "is _" is mostly the end of a longer phrase
        return any(self._is_doubtful(word) for word in words)

    def _is_malformed(self, wording: Wording) -> bool:
        tokens = wording.tokens
        gap = next(place for place, token in enumerate(tokens) if is_gap(token))
        if tokens[gap + 1 : gap + 2] and tokens[gap + 1] in self._last_words:
            return True  # "plays pop music music"
        if (
            "{subject}" in tokens[1:]
            and gap
            and "preposition" not in classes_of(tokens[tokens.index("{subject}") - 1])
        ):
            return True  # "the icebreaker X was built in _"
        if sum(token.startswith(("{is", "{was")) for token in tokens) > 1:
            return True
        # The label names the value, so "is a <label> of _" has the triple the wrong way round.
        is_role = wording.position == "verb" and tokens[0] in _COPULAS and tokens[1] in ("{a}", "the")
        return self._is_noun and is_role and (self._label[-1], "of") in pairwise(tokens[:gap])

    def _is_doubtful(self, word: str) -> bool:
        if word not in self._verdicts:
            is_own = word.lower()[:_STEM_LENGTH] in self._stems
            is_marked = (
                not word.islower() or word in _DOUBTFUL or word in _UNITS or word.rstrip("s") in _UNITS
            )
            self._verdicts[word] = not is_own and (is_marked or not self._is_spread(word))
        return self._verdicts[word]

    def _is_spread(self, word: str) -> bool:
        uses = self._uses[word]
        rate = len(uses) / len(self._triples)
        is_verb = bool(classes_of(word) & {"verb", "participle", "past", "either"})
        for end in ("subject", "object"):
            sizes = Counter(getattr(triple, end) for triple in self._triples)
            users = {getattr(triple, end) for triple in uses}
            if len(users) < min(2, len(sizes)) and rate < 0.5:
                return False
            expected = sum(size * (1 - (1 - rate) ** size) for size in sizes.values())
            if sum(sizes[user] for user in users) < MIN_SPREAD["verb" if is_verb else "other"] * expected:
                return False
        return True
