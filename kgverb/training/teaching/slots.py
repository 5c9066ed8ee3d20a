"""Turns what a user's texts show of a predicate into a slot of the phrasebook."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from kgverb.facts import Date, Kind, Quantity, Thing
from kgverb.pairs import name_of, read_value
from kgverb.planning.senses import LEARNED_PREFIX
from kgverb.training.teaching.doubts import Doubts, Table, Use, words_in
from kgverb.training.teaching.phrases import regular, spell, usual_tenses, variants
from kgverb.training.teaching.wordings import Saying, Wording

MIN_COUNT = 2  # of a phrase
MIN_SHARE = 0.12  # of the count of its slot's commonest phrase
MAX_PHRASES = 5  # for each position
MIN_USES_OF_KIND = 15  # before a kind of subject gets phrases of its own
MAX_OVERLAP = 0.4  # of its wordings with the other kinds', likewise

_POSITIONS = ("verb", "clause", "relative")
_INHERITED = ("topic", "ends", "sensitive", "rejects")
_YEAR = re.compile(r"[12]\d{3}")
_HEADER = """\
# Learned by kgverb train; docs/phrasebook.md gives the format. Each phrase must say its slot's meaning and
# nothing more: delete any that does not, and the model stops using it. Counts are of the training texts.
"""


class Learner:
    """Learns one predicate's slot. ``shipped`` is the table of its usual slot, or empty."""

    def __init__(
        self,
        label: str,
        sayings: Sequence[Saying],
        shipped: Table,
        events: Collection[str],
        names_person: bool,
    ) -> None:
        """``events`` are verbs that only their own slots may use."""
        self._label, self._shipped = label, shipped
        self._value = _type_of_value(sayings, shipped, names_person)
        gap = _usual_gap(sayings, self._value)
        self._places = [place for place, saying in enumerate(sayings) if saying.wording]
        worded = [
            Use(saying.triple, regular(saying.wording, label, self._value, gap), saying.is_direct)
            for saying in sayings
            if saying.wording
        ]
        usual = usual_tenses(Counter(use.wording for use in worded))
        self._uses = [use._replace(wording=usual[use.wording]) for use in worded]
        self._doubts = Doubts(label, self._uses, words_in(shipped), events)

    def table(self, has_person: bool | None) -> dict[str, Any] | None:
        """None if no phrase is sure. ``has_person`` is of its subjects: None if mixed or unknown."""
        if not (phrases := self._phrases(self._uses)):
            return None
        table: dict[str, Any] = {"names": [self._label]}
        if has_person is not None:
            table["kinds"] = [str(kind) for kind in Kind if (kind is Kind.PERSON) == has_person]
        inherited = {key: self._shipped[key] for key in _INHERITED if key in self._shipped}
        return table | {"value": self._value} | inherited | {key: it for key, it in phrases.items() if it}

    def by_kind(self, kinds: Sequence[Kind]) -> dict[str, dict[str, Any]]:
        """Given each saying's kind of subject, phrases for each: a town is in a country, a dish from it."""
        groups: dict[Kind, list[Use]] = defaultdict(list)
        for place, use in zip(self._places, self._uses, strict=True):
            groups[kinds[place]].append(use)
        total = Counter(use.wording for use in self._uses)
        tables = {
            str(kind): self._phrases(uses)
            for kind, uses in sorted(groups.items())
            if _stands_apart(Counter(use.wording for use in uses), total)
        }
        return {kind: table for kind, table in tables.items() if table}

    def _phrases(self, uses: Sequence[Use]) -> dict[str, Any] | None:
        sure = self._doubts.sure_phrases(uses, MIN_COUNT) if uses else Counter()
        for wording, n in list(sure.items()):
            for variant in variants(wording):
                sure[variant] = max(sure[variant], n // 2, MIN_COUNT)
        # A sentence must be possible for any value, and some have no adjective.
        top = max(
            (
                n
                for (position, tokens), n in sure.items()
                if position != "relative" and "_:adjective" not in tokens
            ),
            default=0,
        )
        if not top:
            return None
        kept = {position: dict(_commonest(sure, position, MIN_SHARE * top)) for position in _POSITIONS}
        counts = {text: n for texts in kept.values() for text, n in texts.items()}
        return {position: list(texts) for position, texts in kept.items()} | {"counts": counts}


def _stands_apart(own: Counter[Wording], total: Counter[Wording]) -> bool:
    """Whether some of a predicate's uses have few wordings in common with the rest."""
    rest = total - own
    n_own, n_rest = own.total(), rest.total()
    if min(n_own, n_rest) < MIN_USES_OF_KIND:
        return False
    return sum(min(n / n_own, rest[wording] / n_rest) for wording, n in own.items()) < MAX_OVERLAP


def _commonest(counts: Counter[Wording], position: str, fewest: float) -> Iterator[tuple[str, int]]:
    ranked = [(wording, n) for wording, n in counts.most_common() if wording.position == position]
    return ((spell(wording), n) for wording, n in ranked[:MAX_PHRASES] if n >= fewest)


def _type_of_value(sayings: Sequence[Saying], shipped: Table, names_person: bool) -> str:
    votes: Counter[str] = Counter()
    for triple, _, place, named, wording, _ in sayings:
        match read_value(triple.object):
            case Date():
                votes["date"] += 1
            case Quantity(lexical=lexical) if _YEAR.fullmatch(lexical):
                if wording:
                    votes["date" if "in" in wording.tokens[-2:] else "text"] += 1
            case Quantity(amount=amount) if abs(amount) >= 1000 or "." in triple.object:
                is_copied = named.words.split()[0] == name_of(triple.object).split()[0]
                votes["text" if is_copied else "number"] += 1
            case Thing(label=str(label)) if place and label[0].isupper():
                votes["noun" if named.words.islower() else "name"] += 1
    value = max(votes, key=votes.__getitem__, default="any")
    if value != "name":
        return value
    if shipped.get("value") in ("person", "place"):
        return shipped["value"]
    # A team may be a "who", but only a person never has an article.
    has_articles = sum(saying.value.article == "the" for saying in sayings) > 0.1 * len(sayings)
    return "person" if names_person and not has_articles else "thing"


def _usual_gap(sayings: Sequence[Saying], value: str) -> str:
    """Common nouns get the article that the texts give them; a name's own is known."""
    articles = Counter(saying.value.article for saying in sayings if not saying.value.is_adjective)
    if articles["a"] + articles["an"] > 0.3 * articles.total():
        return "{a} _:bare"
    if value == "noun" and articles[""] > 0.7 * articles.total():
        return "_:bare"
    return "_:the" if value in ("noun", "thing") and articles["the"] > 0.7 * articles.total() else "_"


def slot_name(words: str, taken: Iterable[str]) -> str:
    name = LEARNED_PREFIX + "_".join(re.findall("[a-z0-9]+", words))
    while name in taken:
        name += "_"
    return name


def write_toml(tables: Mapping[str, Table]) -> str:
    return "\n".join([_HEADER, *(line for name, table in tables.items() for line in _lines(name, table))])


def _lines(name: str, table: Table) -> Iterator[str]:
    yield f"[{name}]"
    for key, value in table.items():
        if not isinstance(value, dict):
            yield f"{key if key.isalpha() else _quote(key)} = {_quote(value)}"
    inner = {key: value for key, value in table.items() if isinstance(value, dict)}
    for key, value in inner.items():
        yield from _lines(f"{name}.{key}", value)
    if not inner:
        yield ""


def _quote(value: Any) -> str:
    """JSON's strings, lists and booleans are TOML's too."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
