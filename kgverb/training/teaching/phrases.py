"""Makes one phrase of the wordings that differ only by their own value or tense."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kgverb.slots.open import classes_of
from kgverb.slots.phrasebook import is_gap
from kgverb.surface.inflection import is_plural, pluralise
from kgverb.training.teaching.wordings import Wording

COPULAS = ("{is}", "{was}")


def regular(wording: Wording, label: str, value: str, gap: str) -> Wording:
    """A wording without what only suits its own value: the preposition of a date, the number of a noun."""
    text = " ".join(wording.tokens)
    if value == "place":
        text = re.sub(r"\{a\} _:bare (?=\w+$)", "{a} _:adjective ", text)  # not "a Canada national"
    text = re.sub(r"\{a\} _:adjective$", "_:adjective", text)  # not "a French"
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
    verb = next((place for place, token in enumerate(tokens) if token in COPULAS), None)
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


def usual_tenses(counts: Counter[Wording]) -> dict[Wording, Wording]:
    """Of "is led by" and "was led by", the commoner stands for both."""
    usual = {}
    commonest: dict[tuple[str, str], Wording] = {}
    for wording, _ in counts.most_common():
        tenseless = " ".join(wording.tokens).replace("{was", "{is").lower()
        usual[wording] = commonest.setdefault((wording.position, tenseless), wording)
    return usual


def variants(wording: Wording) -> Iterator[Wording]:
    """ "the capital of X is _" as "its capital is _", for where X has just been named."""
    tokens = wording.tokens
    if wording.position == "clause" and tokens[0] == "the" and ("of", "{subject}") in pairwise(tokens):
        subject = tokens.index("{subject}")
        yield Wording("clause", ("{its}", *tokens[1 : subject - 1], *tokens[subject + 1 :]))


def spell(wording: Wording) -> str:
    """A phrase's text, with the bar that lets "was born in _" and "was born on _" merge."""
    tokens = list(wording.tokens)
    is_event = wording.position == "verb" and len(tokens) > 2 and "participle" in classes_of(tokens[-3])
    if is_event and tokens[-2] in ("in", "at", "{on}", "by") and is_gap(tokens[-1]) and tokens[0] != "{is}":
        tokens.insert(-2, "|")
    return " ".join(tokens)
