"""A slot's vetted phrases as the words of a node: whole, or without the start of the phrase before."""

from collections.abc import Iterator
from typing import NamedTuple

from kgverb.grammar.rules import Words
from kgverb.slots.phrasebook import Phrase, Position
from kgverb.tables import read_toml

_SYNTAX = read_toml("english/syntax.toml")
_SHARED_STARTS = {*_SYNTAX["auxiliaries"], *_SYNTAX["conjunctions"], *_SYNTAX["shared_verbs"]}


class Variant(NamedTuple):
    words: Words
    form: str
    phrase: Phrase

    @property
    def omitted(self) -> Words:
        return self.phrase.tokens[: -len(self.words)]

    @property
    def is_merged(self) -> bool:
        return self.form.endswith("merged")

    def can_follow(self, before: "Variant | None") -> bool:
        """Whether the phrase before has the words that this one leaves out."""
        if not self.omitted:
            return True
        if before is None or before.phrase.position is not self.phrase.position:
            return False
        shared = before.phrase.stem if self.is_merged else len(self.omitted)
        return before.phrase.tokens[:shared] == self.omitted


def variants(phrase: Phrase) -> Iterator[Variant]:
    """ "was born in _", then "in _" as in "was born on March 14 in Ulm", then "born in _"."""
    position, tokens, stem, _ = phrase
    is_prepositional = position is Position.AFTER and tokens[0] in _SYNTAX["function_words"]
    yield Variant(tokens, position + " preposition" * is_prepositional, phrase)
    if stem:
        yield Variant(tokens[stem:], f"{position} merged", phrase)
    if tokens[0] in _SHARED_STARTS and len(tokens) > 1:
        yield Variant(tokens[1:], f"{position} elided", phrase)
