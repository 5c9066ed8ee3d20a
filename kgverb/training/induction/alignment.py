"""Aligns sentences with their triples by inside-outside training of a PCFG (Zarrieß and Richardson, 2013).

A triple's rule puts its two sides in either order, with the relation's words before, between or after them,
in several of those places, or nowhere. A relation or a node draws words one by one until it draws a stop.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from kgverb.training.induction.charts import PLACEMENTS, Array, Batch, Encoded, Symbol
from kgverb.training.induction.forests import Forest, build_forest
from kgverb.training.induction.trees import Example, Node, Tree

STOP = ""
_IMPOSSIBLE, _CERTAIN = 0, 1  # the indices of two probabilities that never change
_BATCH_ENTRIES = 60_000  # of one array of matrices: small enough to stay in the processor's cache
_FIRST_STOP = 0.5
# Training starts from every order alike, but EM cannot tell whose are the words between two triples' values.
# English puts them between the sides, so words outside start out less likely.
_FIRST_OUTSIDE = 0.2
# Any node may yield an unknown word, at a fixed cost. With none, nodes learn to take every "of" and "is".
_BESIDE_KNOWN_COST = 0.001
_NODE_COST = 0.01


def relation_symbol(relation: str) -> str:
    return f"relation {relation}"


def node_symbol(node: Node) -> str:
    # Beside a known word, all concepts share their words. Otherwise a rare concept would take its relation's.
    return f"concept {node.concept}" if node.anchor is None else "concept"


def _cost(symbol: str, word: str) -> float:
    if word == STOP or not symbol.startswith("concept"):
        return 1.0
    return _BESIDE_KNOWN_COST if symbol == "concept" else _NODE_COST


class Aligner:
    """The PCFG of a set of examples. Those that fit no tree of their triples take no part."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self.word_indices: dict[tuple[str, str], int] = {("impossible", STOP): 0, ("certain", STOP): 1}
        self.relation_indices: dict[tuple[str, bool], int] = {}  # by relation, and whether it is reversed
        self.counts = Counter(examples)
        self._batches = [
            ([example for example, _ in group], Batch([self._encode(*member) for member in group]))
            for group in _group(self.counts)
        ]
        self._owners = np.unique([symbol for symbol, _ in self.word_indices], return_inverse=True)[1]
        is_stop = np.array([word == STOP for _, word in self.word_indices])
        vocabulary = len({word for _, word in self.word_indices})
        self.words = np.where(is_stop, _FIRST_STOP, (1 - _FIRST_STOP) / vocabulary)
        self._costs = np.array([_cost(symbol, word) for symbol, word in self.word_indices])
        self.words *= self._costs
        self.words[[_IMPOSSIBLE, _CERTAIN]] = 0.0, 1.0
        first = _FIRST_OUTSIDE ** PLACEMENTS[:, ::2].sum(axis=1)
        # Two rows for each relation and direction: the head last, and the head first.
        self.orderings: Array = np.tile(first / first.sum() / 2, (2 * len(self.relation_indices), 1))

    def _index(self, symbol: str, word: str) -> int:
        return self.word_indices.setdefault((symbol, word), len(self.word_indices))

    def _encode(self, example: Example, forest: Forest) -> Encoded:
        anchors = {node.anchor for node in example.nodes}
        anywhere = len(example.words), 0

        def unknown_words(symbol: str, shortest: int) -> Symbol:
            words = [
                _IMPOSSIBLE if position in anchors else self._index(symbol, word)
                for position, word in enumerate(example.words)
            ]
            return Symbol(words, self._index(symbol, STOP), anywhere, shortest)

        def node_words(node: Node) -> Symbol:
            if node.is_open:
                symbol = unknown_words(node_symbol(node), 0)
            else:
                symbol = Symbol([_IMPOSSIBLE] * len(example.words), _CERTAIN, anywhere, 0)
            if node.anchor is None:
                return symbol
            symbol.words[node.anchor] = _CERTAIN
            return symbol._replace(covers=(node.anchor, node.anchor + 1))

        def row(edge: int, is_reversed: bool, is_head_first: bool) -> int:
            key = example.edges[edge].relation, is_reversed
            return 2 * self.relation_indices.setdefault(key, len(self.relation_indices)) + is_head_first

        return Encoded(
            forest,
            [node_words(node) for node in example.nodes],
            [unknown_words(relation_symbol(edge.relation), 1) for edge in example.edges],
            [row(*production[-3:]) for production in forest.productions],
            self.counts[example],
        )

    def step(self) -> float:
        """One iteration of EM. Returns the log likelihood from before it."""
        words, orderings = np.zeros_like(self.words), np.zeros_like(self.orderings)
        likelihood = sum(
            batch.expect(self.words, self.orderings, words, orderings) for _, batch in self._batches
        )
        tiny = np.finfo(float).tiny
        self.words = self._costs * words / np.maximum(np.bincount(self._owners, words)[self._owners], tiny)
        self.words[[_IMPOSSIBLE, _CERTAIN]] = 0.0, 1.0
        paired = orderings.reshape(-1, 2 * len(PLACEMENTS))
        self.orderings = (paired / np.maximum(paired.sum(axis=1, keepdims=True), tiny)).reshape(
            orderings.shape
        )
        return likelihood

    def train(self, iterations: int = 15, tolerance: float = 1e-3) -> list[float]:
        """Iterates until the log likelihood gains less than this share of itself, and returns its course."""
        course = [self.step()]
        while len(course) < iterations:
            course.append(self.step())
            if course[-1] - course[-2] <= tolerance * abs(course[-1]):
                break
        return course

    def probabilities(self) -> dict[Example, float]:
        return {
            example: float(total)
            for examples, batch in self._batches
            for example, total in zip(examples, batch.inside(self.words, self.orderings), strict=True)
        }

    def trees(self) -> dict[Example, Tree]:
        """Each example's Viterbi tree."""
        return {
            example: tree
            for examples, batch in self._batches
            for example, tree in zip(examples, batch.viterbi(self.words, self.orderings), strict=True)
            if tree is not None
        }


def _group(examples: Iterable[Example]) -> Iterator[list[tuple[Example, Forest]]]:
    """Batches of examples of one length."""
    by_length = defaultdict(list)
    for example in examples:
        if example.words and (forest := build_forest(example)):
            by_length[len(example.words)].append((example, forest))
    for length, members in by_length.items():
        group, entries = [], 0
        for example, forest in members:
            group.append((example, forest))
            entries += len(forest.productions) * (length + 1) ** 2 // len(example.edges)
            if entries > _BATCH_ENTRIES:
                yield group
                group, entries = [], 0
        if group:
            yield group
