"""Scores a learned grammar's wordings in context, and their words by the language model."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from kgverb.grammar.graphs import Graph, Split
from kgverb.grammar.nodes import LITERALS, NAME
from kgverb.grammar.rules import OBJECT, RELATIVES, SUBJECT, Context, Grammar, State, Wording, Words
from kgverb.grammar.search import Constituent, Option
from kgverb.grammar.verbs import finite_positions
from kgverb.surface.ngrams import Ngrams

GAP = "…"  # stands for a phrase's inner words, which are the same in every candidate

_ORDERINGS = 2  # of a triple that are tried, as in the paper
_WORDINGS = 3  # of each ordering
_LEVEL_WEIGHTS = 1.0, 0.1, 0.005  # of a count in the very context, in a like one, and in a loosely like one
_LEAST_ENDING = 0.08  # the share of a state's constituents that must have ended there
_USUAL_ENDING = 0.4
_MOST_GAIN = 3.0  # of one word from its context
_MEMO_SIZE = 2**16


class Weights(NamedTuple):
    """What the rules' probabilities and the language model count for, and what each sentence costs."""

    rules: float = 1.0
    fluency: float = 0.4
    word: float = -0.3
    sentence: float = -1.0


def _alike(context: Context) -> list[tuple[object, ...]]:
    """A context, and the ever looser likenesses whose counts stand in for its own."""
    is_root, (form, place, verbs, link, _), dependent, _ = context
    other = NAME if dependent.form in LITERALS else dependent.form, dependent.place == "later"
    levels: list[tuple[object, ...]] = [
        context,
        (is_root, form, place, verbs, "" if verbs and link == "," else link, other),
    ]
    # A name's triples are whole clauses, which differ at the root. A concept's are mostly prepositions.
    return levels if form == NAME else [*levels, (form, place, other)]


def _can_move(wording: Wording, context: Context, verbs: int) -> bool:
    """Whether a wording holds after other triples than it was seen after. "Aarhus, Denmark" does not."""
    if context.head.is_bare:
        return True
    stands_alone = context.head.form != NAME or verbs > 0
    return stands_alone and RELATIVES.isdisjoint(wording.words)


class Scorer:
    """What does not depend on the input."""

    def __init__(self, grammar: Grammar, ngrams: Ngrams, weights: Weights) -> None:
        self.weights = weights
        self._grammar = grammar
        self._ngrams = ngrams
        self._counts = lru_cache(_MEMO_SIZE)(self._count_by_context)
        self._gain = lru_cache(_MEMO_SIZE)(self._measure_gain)
        self.options = lru_cache(_MEMO_SIZE)(self._find_options)
        self.ending = lru_cache(_MEMO_SIZE)(self._find_ending)
        self._endings: dict[object, list[int]] = defaultdict(lambda: [0, 0])
        for (is_root, state), counts in grammar.endings.items():
            pooled = self._endings[is_root, state[:4]]
            pooled[:] = map(sum, zip(pooled, counts, strict=True))

    def _verbs(self, wording: Wording) -> int:
        return len(finite_positions(wording.words, self._grammar.verbs))

    def _count_by_context(self, relation: str) -> dict[object, Counter[Wording]]:
        rules = self._grammar.rules.get(relation, Counter())
        total = rules.total()
        shares: dict[object, Counter[Wording]] = defaultdict(Counter)
        for (wording, context), count in rules.items():
            likenesses = _alike(context) if _can_move(wording, context, self._verbs(wording)) else [context]
            for likeness, weight in zip(likenesses, _LEVEL_WEIGHTS, strict=False):
                shares[likeness][wording] += weight * count / total
        return dict(shares)

    def _find_options(
        self, relation: str, is_reversed: bool, context: Context, dependent: State
    ) -> list[Option]:
        counts = self._counts(relation)
        shares: Counter[Wording] = Counter()
        for likeness in _alike(context):
            for wording, share in counts.get(likeness, Counter()).items():
                # Words after a longer side than they were seen with would be read as that side's.
                fits = likeness is context or dependent.is_bare or _ends_in_dependent(wording, dependent)
                if wording.is_reversed == is_reversed and fits:
                    shares[wording] += share
        by_ordering = defaultdict(list)
        for wording in sorted(shares, key=lambda wording: (-shares[wording], wording)):
            by_ordering[wording.ordering].append(wording)
        likeliest = sorted(by_ordering.values(), key=lambda group: -sum(map(shares.__getitem__, group)))
        return [
            Option(
                wording,
                self.weights.rules * log(shares[wording]),
                wording.apply(context.head, dependent, self._verbs(wording)),
            )
            for group in likeliest[:_ORDERINGS]
            for wording in group[:_WORDINGS]
        ]

    def _find_ending(self, is_root: bool, state: State) -> float | None:
        ended, reached = self._endings.get((is_root, state[:4]), (0, 0))
        share = (ended + _USUAL_ENDING / 2) / (reached + 1)
        return self.weights.rules * log(min(1.0, share / _USUAL_ENDING)) if share >= _LEAST_ENDING else None

    def fluency(self, words: Words) -> float:
        return sum(map(self._gain, (GAP, GAP, *words), (GAP, *words), words))

    def _measure_gain(self, second_last: str, last: str, word: str) -> float:
        """How much likelier a word is after those than alone. Unlike its probability, that favours no length."""
        if GAP in (last, word) or not self.weights.fluency:
            return 0.0
        *context, word = (token.strip("{}") or token for token in (second_last, last, word) if token != GAP)
        gain = self._ngrams.score([word], context) - self._ngrams.score([word])
        return self.weights.fluency * min(gain, _MOST_GAIN) + self.weights.word


def _ends_in_dependent(wording: Wording, dependent: State) -> bool:
    return wording.words[-1] == (SUBJECT if wording.is_reversed else OBJECT) or (
        dependent.form != NAME and not dependent.verbs
    )


class GraphJudge:
    """The scorer, asked about one graph's edges."""

    def __init__(self, scorer: Scorer, graph: Graph, kinds: Sequence[str]) -> None:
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
        if last is None:
            previous = self._kinds[head.node] if head.state.form == NAME else ""
        else:
            # Words that lean on the last value, as ", Denmark" does, must stand next to it.
            previous = self._relations[head.edge] if last.edge < 0 or head.state.form != NAME else ""
        context = Context(is_root, head.state, State(*dependent.state[:2]), previous)
        options = self._options(self._relations[split.edge], split.is_reversed, context, dependent.state)
        if head.state.place != "later" and {head.choice.is_plural, dependent.choice.is_plural} == {
            True,
            False,
        }:
            # The first words before a finite verb are its subject.
            is_verb = bool(head.choice.state.verbs)
            return [option for option in options if option.state.place != "later" or not is_verb]
        return options
