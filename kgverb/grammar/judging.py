"""Scores a learned grammar's wordings in context, and their words by the language model."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from kgverb.facts import Kind
from kgverb.grammar import joins
from kgverb.grammar.graphs import Graph, Split
from kgverb.grammar.nodes import LIST, LITERALS, NAME
from kgverb.grammar.rules import RELATIVES, Context, Grammar, State, Wording, Words
from kgverb.grammar.search import Constituent, Option
from kgverb.grammar.verbs import NOUN, finite_positions
from kgverb.surface.ngrams import Ngrams

GAP = "…"  # stands for a phrase's inner words, which are the same in every candidate

_ORDERINGS = 2  # of a triple that are tried, as in the paper
_WORDINGS = 3  # of each ordering
# What a count is worth in a context that is only like its own
_LIKE = 0.1
_SAME_CONCEPT = 1.0
_SAME_PREVIOUS = 0.1
_LOOSE = 0.05
_LOOSEST = 0.002
_ANY_FORM = 0.02
_LEAST_ENDING = 0.08  # the share of a state's constituents that must have ended there
_USUAL_ENDING = 0.4
_MOST_GAIN = 3.0  # of one word from its context
_AS_A_LIST = 0.3  # what a count with one value is worth for several
_NOMINAL = (NAME, NOUN, LIST)
_WITHOUT_PRONOUN = ("", Kind.PERSON)  # triples seldom tell a gender
_MEMO_SIZE = 2**16

Shares = dict[Wording, float]


class Weights(NamedTuple):
    """What the rules' probabilities and the language model count for, and what each sentence costs."""

    rules: float = 1.0
    fluency: float = 0.3
    word: float = -0.3
    sentence: float = -3.0


class Limits(NamedTuple):
    """What the rest of the input forbids a triple's words."""

    has_other_values: bool
    lacks_pronoun: bool


def _alike(context: Context, is_adjunct: bool = True) -> list[tuple[object, float]]:
    """A context and its ever looser likenesses, each with what a count in it is worth."""
    is_root, head, dependent, previous, kind = context
    has_subject = dependent.is_displaced and dependent.form != NOUN
    other = NAME if dependent.form in LITERALS else dependent.form, has_subject
    link = "" if head.verbs and head.link == "," else head.link
    levels: list[tuple[object, float]] = [(context, 1.0), ((is_root, *head[:3], link, other), _LIKE)]
    if head.form == NAME:
        return levels  # its triples are whole clauses, which hold only in their place
    # A concept's are mostly prepositions, which its own verb decides: "released from", "attached to".
    return [
        *levels,
        (("concept", kind, head.form, other), _SAME_CONCEPT),
        (("previous", previous, head.form, other), _SAME_PREVIOUS),
        ((head.form, head.is_bare, head.is_displaced, other), _LOOSE),
        ((head.form, other), _LOOSEST),
        *([(("adjunct", head.is_bare, other), _ANY_FORM)] if is_adjunct else ()),
    ]


def _can_move(wording: Wording, context: Context, verbs: int) -> bool:
    """Whether a wording holds after other triples than it was seen after. "Aarhus, Denmark" does not."""
    if context.head.is_bare:
        return True
    stands_alone = context.head.form != NAME or verbs > 0
    return stands_alone and RELATIVES.isdisjoint(wording.words)


class Scorer:
    """What does not depend on the input."""

    def __init__(self, grammar: Grammar, ngrams: Ngrams, weights: Weights | None = None) -> None:
        self.weights = weights or Weights()
        self.grammar = grammar
        self._ngrams = ngrams
        self._counts = lru_cache(_MEMO_SIZE)(self._count_by_context)
        self._gain = lru_cache(_MEMO_SIZE)(self._measure_gain)
        self.options = lru_cache(_MEMO_SIZE)(self._find_options)
        self.is_event = cache(self._is_event)
        self.ending = lru_cache(_MEMO_SIZE)(self._find_ending)
        self._endings: dict[object, list[int]] = defaultdict(lambda: [0, 0])
        for (is_root, state), counts in grammar.endings.items():
            pooled = self._endings[is_root, state[:4]]
            pooled[:] = map(sum, zip(pooled, counts, strict=True))

    def _finite(self, wording: Wording) -> list[int]:
        return finite_positions(wording.words, self.grammar.verbs)

    def _count_by_context(self, relation: str) -> dict[object, Shares]:
        rules = self.grammar.rules.get(relation, Counter())
        total = rules.total()
        shares: dict[object, Shares] = defaultdict(lambda: defaultdict(float))
        for (wording, context), count in rules.items():
            can_move = _can_move(wording, context, len(self._finite(wording)))
            for likeness, weight in _alike(context, joins.is_adjunct(wording))[: None if can_move else 1]:
                shares[likeness][wording] += weight * count / total
        return dict(shares)

    def _find_options(
        self, relation: str, is_reversed: bool, context: Context, dependent: State, limits: Limits
    ) -> list[Option]:
        shares = self.shares(relation, context)
        if dependent.form == LIST:
            singles = self.shares(relation, context._replace(dependent=State(NAME)))
            for wording in (wording for wording in singles if joins.takes_list(wording.words)):
                shares[wording] = shares.get(wording, 0.0) + _AS_A_LIST * singles[wording]
        by_ordering = defaultdict(list)
        for wording in sorted(shares, key=lambda wording: (-shares[wording], wording)):
            if wording.is_reversed == is_reversed and self._fits(wording, context, dependent, limits):
                by_ordering[wording.ordering].append(wording)
        likeliest = sorted(by_ordering.values(), key=lambda group: -sum(map(shares.__getitem__, group)))
        return [
            self._option(wording, shares[wording], context, dependent)
            for group in likeliest[:_ORDERINGS]
            for wording in group[:_WORDINGS]
        ]

    def shares(self, relation: str, context: Context) -> Shares:
        """How likely each of a relation's wordings is, by its counts in this context and in like ones."""
        shares: Shares = defaultdict(float)
        for likeness, _ in _alike(context):
            for wording, share in self._counts(relation).get(likeness, {}).items():
                shares[wording] += share
        return shares

    def _fits(self, wording: Wording, context: Context, dependent: State, limits: Limits) -> bool:
        words = wording.words
        return joins.fits(wording, context, self._finite(wording)) and not (
            (limits.has_other_values and joins.claims_one_value(words))
            or (limits.lacks_pronoun and "{its}" in words)
            # Words after a side that has triples of its own would be read as theirs.
            or not (dependent.is_bare or _ends_in_dependent(wording, dependent))
        )

    def _option(self, wording: Wording, share: float, context: Context, dependent: State) -> Option:
        finite = self._finite(wording)
        state = wording.apply(context.head, dependent, len(finite))
        if context.is_root and context.head.form in (NAME, NOUN):
            wording = joins.with_agreement(wording, finite)
        return Option(wording, self.weights.rules * log(share), state)

    def _is_event(self, relation: str) -> bool:
        """Whether a relation's subjects were mostly said as verbs."""
        rules = self.grammar.rules[relation]
        verbal = (
            count
            for (wording, context), count in rules.items()
            if joins.is_verbal(context.head) and not wording.is_reversed
        )
        return 2 * sum(verbal) > rules.total()

    def _find_ending(self, is_root: bool, state: State) -> float | None:
        if (is_root and not state.verbs) or (state.link == ", verb" and state.verbs > 1):
            return None  # it still wants its verb, or its "and"
        ended, reached = self._endings.get((is_root, state[:4]), (0, 0))
        share = (ended + _USUAL_ENDING / 2) / (reached + 1)
        return self.weights.rules * log(min(1.0, share / _USUAL_ENDING)) if share >= _LEAST_ENDING else None

    def fluency(self, words: Words) -> float:
        return sum(map(self._gain, (GAP, GAP, *words), (GAP, *words), words))

    def _measure_gain(self, second_last: str, last: str, word: str) -> float:
        """How much likelier a word is after those than alone, which favours no length."""
        if GAP in (last, word) or not self.weights.fluency:
            return 0.0
        *context, word = (token.strip("{}") or token for token in (second_last, last, word) if token != GAP)
        gain = self._ngrams.score([word], context) - self._ngrams.score([word])
        return self.weights.fluency * min(gain, _MOST_GAIN) + self.weights.word


def _ends_in_dependent(wording: Wording, dependent: State) -> bool:
    return wording.words[-1] == wording.dependent or (dependent.form != NAME and not dependent.verbs)


class GraphJudge:
    """The scorer, asked about one graph's edges."""

    def __init__(self, scorer: Scorer, graph: Graph, kinds: Sequence[str], shared: Collection[int]) -> None:
        """A concept's kind is itself. A ``shared`` edge has not all the values of its relation."""
        self._shared = shared
        self._kinds = kinds
        self._options = scorer.options
        self._relations = [edge.relation for edge in graph.edges]
        self.ending = scorer.ending
        self.fluency = scorer.fluency

    def options(
        self, split: Split, is_root: bool, head: Constituent, dependent: Constituent
    ) -> Sequence[Option]:
        last = head.dependent
        if last and last.edge >= 0 and last.state.form == NAME and (last.state.verbs or not is_root):
            return ()  # in "A lies in B, which has C and is led by D", D would be B's
        # Words that lean on the last value, as ", Denmark" does, must stand next to it.
        previous = self._relations[head.edge] if last and (last.edge < 0 or head.state.form != NAME) else ""
        context = Context(is_root, head.state, State(*dependent.state[:2]), previous, self._kinds[head.node])
        limits = Limits(split.edge in self._shared, self._kinds[head.node] in _WITHOUT_PRONOUN)
        options = self._options(
            self._relations[split.edge], split.is_reversed, context, dependent.state, limits
        )
        numbers = {head.choice.is_plural, dependent.choice.is_plural}
        if head.choice.state.verbs and not head.state.is_displaced and numbers == {True, False}:
            # The first words before a finite verb are its subject.
            options = [option for option in options if not option.state.is_displaced]
        return [
            option
            for option in options
            if not (_runs_together(option.wording, head, dependent) or _stutters(option.wording, dependent))
        ]


def _stutters(wording: Wording, dependent: Constituent) -> bool:
    """As in "the energy industry industry"."""
    return (wording.dependent, dependent.words[-1].lower()) in pairwise(wording.words)


def _runs_together(wording: Wording, head: Constituent, dependent: Constituent) -> bool:
    """Whether two noun phrases would meet with no word between."""
    if not joins.sides_touch(wording.words):
        return False
    is_head_first = wording.words.index(wording.head) < wording.words.index(wording.dependent)
    left, right = (head, dependent) if is_head_first else (dependent, head)
    return _has_noun_at(left, -1) and _has_noun_at(right, 0)


def _has_noun_at(constituent: Constituent, end: int) -> bool:
    if not constituent.wording:
        return constituent.state.form in _NOMINAL
    side = constituent.sides.get(constituent.wording.words[end])
    return side is not None and _has_noun_at(side, end)
