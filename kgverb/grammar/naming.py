"""The words that a node can be said with: a name's own, or a concept's from the lexicon."""

from collections import Counter
from functools import lru_cache
from math import log

from kgverb.facts import Thing
from kgverb.grammar.judging import GAP
from kgverb.grammar.nodes import (
    ADJECTIVE,
    LIST,
    NAME,
    Bond,
    concept_of,
    form_of_value,
    is_concept,
    plain_name,
)
from kgverb.grammar.rules import Grammar, State, Words
from kgverb.grammar.search import Choice
from kgverb.grammar.verbs import NOUN, has_plural_number, inflections, state_of_phrase
from kgverb.surface.adjectives import adjective
from kgverb.surface.ngrams import tokenize

_PHRASES = 8  # of a concept that are tried
_UNSEEN_PHRASE = 0.3  # how many uses a concept's own name, or another form of its verb, is worth


class Namer:
    def __init__(self, grammar: Grammar, weight: float) -> None:
        """``weight`` is what a phrase's log probability counts for."""
        self._grammar = grammar
        self._weight = weight
        self.choices = lru_cache(2**14)(self._find_choices)

    def _find_choices(self, name: str, is_subject: bool, is_event: bool) -> list[Choice]:
        if is_concept(name, self._grammar.lexicon):
            return self._phrases(name, is_subject, is_event)
        form = form_of_value(name)
        choices = [Choice(_outline(plain_name(name)), State(form), 0.0)]
        if form == NAME and not is_subject and (word := adjective(Thing("", name))):
            choices.append(Choice(_outline(word), State(ADJECTIVE), 0.0))
        return choices

    def _phrases(self, name: str, is_subject: bool, is_event: bool) -> list[Choice]:
        own = tuple(plain_name(name).split())
        seen = self._grammar.lexicon.get(concept_of(name), Counter())
        commonest = sorted(((count, words) for words, count in seen.items() if words), reverse=True)
        counts: dict[Words | None, float] = {words: count for count, words in commonest[:_PHRASES]}
        verbs = set(self._grammar.verbs)
        # "transport" is a verb too, but is said as one only if it has triples of its own.
        for phrase in (*filter(None, counts), own) if is_subject else ():
            for inflected in inflections(phrase, is_event and not seen):
                counts.setdefault(inflected, _UNSEEN_PHRASE)
                verbs.add(inflected[0])
        counts[None] = _UNSEEN_PHRASE
        choices = []
        for words, count in counts.items():
            state = state_of_phrase(words, verbs) if words else State(NOUN)
            score = self._weight * log(count / sum(counts.values()))
            is_plural = has_plural_number(words or own, state.form)
            choices.append(Choice(_outline(" ".join(words or own)), state, score, words, is_plural))
        return choices

    def list_of(self, bond: Bond) -> Choice:
        """Each member goes by its likeliest noun phrase."""
        members = tuple(
            max(
                (choice for choice in self.choices(name, False, False) if choice.state.form in (NAME, NOUN)),
                key=lambda choice: choice.score,
            )
            for name in (bond.object, *bond.others)
        )
        words = members[0].words[0], GAP, members[-1].words[-1]
        return Choice(words, State(NOUN if members[0].state.form == NOUN else LIST), 0.0, None, True, members)


def _outline(text: str) -> Words:
    """The words of a phrase that the language model sees."""
    words = tokenize(text)
    return tuple(words) if len(words) < 2 else (words[0], GAP, words[-1])
