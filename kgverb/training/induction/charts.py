"""Inside, outside and Viterbi charts for a batch of sentences of one length.

A cell is a matrix whose ``[i, j]`` is the probability that it yields the words from ``i`` up to ``j``. One
constituent followed by another is then a matrix product, and all productions of a level are computed at once.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgverb.training.induction.forests import Forest
from kgverb.training.induction.trees import Branch, Leaf, Tree

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

# Whether the relation has words before, between and after the two sides.
PLACEMENTS = np.array(list(product((False, True), repeat=3)))


class Symbol(NamedTuple):
    """A node or a relation as it may yield the words of one sentence."""

    words: list[int]  # for each position, the index of the word's probability
    stop: int  # the index of the probability of ending
    covers: tuple[int, int]  # a span starts at or before the first, and ends at or after the second
    shortest: int


class Encoded(NamedTuple):
    forest: Forest
    nodes: list[Symbol]
    relations: list[Symbol]  # one for each edge
    orderings: list[int]  # for each production, its row of ordering probabilities
    times: int  # that the sentence was seen


def _transposed(matrices: Array) -> Array:
    return matrices.transpose(0, 2, 1)


def _max_product(left: Array, right: Array) -> Array:
    best = np.zeros_like(left)
    for middle in range(left.shape[1]):
        # The matrices are upper triangular, so only this block can change.
        block = best[:, : middle + 1, middle:]
        np.maximum(block, left[:, : middle + 1, middle, None] * right[:, None, middle, middle:], out=block)
    return best


def _scatter(join: np.ufunc, target: Array, rows: Indices, values: Array) -> None:
    """``join.at(target, rows, values)``, which is many times slower for whole matrices."""
    waiting = np.arange(len(rows))
    while len(waiting):
        distinct, first = np.unique(rows[waiting], return_index=True)
        target[distinct] = join(target[distinct], values[waiting[first]])
        waiting = np.delete(waiting, first)


class _Level(NamedTuple):
    """What the outside pass needs again of the inside pass."""

    left: Array
    right: Array
    phrase: Array
    spaced: Array  # the relation's words, then the right side
    cores: tuple[Array, Array]  # both sides, without and with words between
    opened: Array  # all that follows words before, with no words after
    closed: Array  # all that precedes words after
    enclosed: Array  # all that stands between words before and words after


class Batch:
    def __init__(self, sentences: Sequence[Encoded]) -> None:
        symbols: list[Symbol] = []
        leaves, productions, roots, self.n_cells = [], [], [], 0
        for index, (forest, nodes, relations, orderings, _) in enumerate(sentences):
            base = self.n_cells
            leaves += [(base + node, len(symbols) + node, node) for node in range(len(nodes))]
            first_relation = len(symbols) + len(nodes)
            productions += [
                (level, base + parent, base + left, base + right, first_relation + edge, row, edge, *flags)
                for (level, parent, left, right, edge, *flags), row in zip(
                    forest.productions, orderings, strict=True
                )
            ]
            roots += [(base + root, index) for root in forest.roots]
            symbols += nodes + relations
            self.n_cells += forest.n_cells
        self.counts = np.array([sentence.times for sentence in sentences], dtype=float)
        self.words = np.array([symbol.words for symbol in symbols])
        self.stops = np.array([symbol.stop for symbol in symbols])
        self.limits = np.array([(*symbol.covers, symbol.shortest) for symbol in symbols])
        self.size = self.words.shape[1] + 1
        self.leaf_cells, self.leaf_symbols, self.leaf_nodes = np.array(leaves).T
        self.root_cells, self.root_sentences = np.array(roots).T
        table = np.array(sorted(productions)).T
        levels, self.parents, self.lefts, self.rights, self.phrases, self.orderings = table[:6]
        self.labels = table[6:].T
        bounds = np.searchsorted(levels, np.arange(1, levels[-1] + 2))
        self.levels = [slice(start, end) for start, end in pairwise(bounds) if start < end]

    def _spans(self, words: Array) -> Array:
        """Each symbol's matrix, ``(symbols, size, size)``."""
        ends = np.arange(self.size)
        starts = ends[:, None]
        steps = np.pad(words[self.words], ((0, 0), (1, 0)))
        spans = np.where(ends > starts, steps[:, None, :], 1.0).cumprod(axis=2)
        latest, earliest, shortest = self.limits.T[:, :, None, None]
        fits = (starts <= latest) & (ends >= earliest) & (ends - starts >= shortest)
        return spans * fits * words[self.stops][:, None, None]

    def _fill(
        self, spans: Array, orderings: Array, join: np.ufunc, times: Callable[[Array, Array], Array]
    ) -> tuple[Array, list[_Level]]:
        chart = np.zeros((self.n_cells, self.size, self.size))
        chart[self.leaf_cells] = spans[self.leaf_symbols]
        kept = []
        for level in self.levels:
            left, right, phrase = (
                chart[self.lefts[level]],
                chart[self.rights[level]],
                spans[self.phrases[level]],
            )
            weights = orderings[self.orderings[level]].reshape(-1, 2, 2, 2, 1, 1)
            spaced = times(phrase, right)
            cores = times(left, right), times(left, spaced)
            bare, followed, opened, enclosed = (
                join(weights[:, before, 0, after] * cores[0], weights[:, before, 1, after] * cores[1])
                for before, after in product((0, 1), repeat=2)
            )
            closed = join(followed, times(phrase, enclosed))
            whole = join(join(bare, times(phrase, opened)), times(closed, phrase))
            _scatter(join, chart, self.parents[level], whole)
            kept.append(_Level(left, right, phrase, spaced, cores, opened, closed, enclosed))
        return chart, kept

    def _totals(self, chart: Array) -> Array:
        return np.bincount(self.root_sentences, chart[self.root_cells, 0, -1]).astype(float)

    def inside(self, words: Array, orderings: Array) -> Array:
        """Each sentence's probability, summed over its analyses."""
        return self._totals(self._fill(self._spans(words), orderings, np.add, np.matmul)[0])

    def expect(self, words: Array, orderings: Array, word_counts: Array, ordering_counts: Array) -> float:
        """Adds the expected counts of words and orderings, and returns the log likelihood."""
        spans = self._spans(words)
        chart, kept = self._fill(spans, orderings, np.add, np.matmul)
        totals = self._totals(chart)
        is_parsed = totals > 0
        outside, span_outside = np.zeros_like(chart), np.zeros_like(spans)
        shares = np.divide(self.counts, totals, out=np.zeros_like(totals), where=is_parsed)
        outside[self.root_cells, 0, -1] = shares[self.root_sentences]
        for level, inner in zip(reversed(self.levels), reversed(kept), strict=True):
            weights = orderings[self.orderings[level]].reshape(-1, 2, 2, 2)
            flipped = np.ascontiguousarray(_transposed(inner.phrase))
            whole = outside[self.parents[level]]
            closed = whole @ flipped
            opened = flipped @ whole
            # Indexed by words before and words after, as the weights are.
            around = np.stack([whole, closed, opened, flipped @ closed], axis=1).reshape(len(whole), 4, -1)
            cores = np.stack(inner.cores, axis=3).reshape(len(whole), -1, 2)
            used = (around @ cores).reshape(-1, 2, 2, 2).transpose(0, 1, 3, 2) * weights
            np.add.at(ordering_counts, self.orderings[level], used.reshape(-1, 8))
            outer = weights.transpose(0, 2, 1, 3).reshape(-1, 2, 4) @ around
            tight, loose = outer[:, 0].reshape(whole.shape), outer[:, 1].reshape(whole.shape)
            spaced = _transposed(inner.left) @ loose
            left = tight @ _transposed(inner.right) + loose @ _transposed(inner.spaced)
            right = _transposed(inner.left) @ tight + flipped @ spaced
            phrase = whole @ _transposed(inner.opened) + closed @ _transposed(inner.enclosed)
            phrase += _transposed(inner.closed) @ whole + spaced @ _transposed(inner.right)
            _scatter(np.add, outside, self.lefts[level], left)
            _scatter(np.add, outside, self.rights[level], right)
            _scatter(np.add, span_outside, self.phrases[level], phrase)
        span_outside[self.leaf_symbols] = outside[self.leaf_cells]
        posterior = span_outside * spans
        # Word k lies in the spans that start at or before k and end after it.
        ending_after = posterior[:, :, :0:-1].cumsum(axis=2)[:, :, ::-1]
        np.add.at(word_counts, self.words.ravel(), np.triu(ending_after).sum(axis=1).ravel())
        np.add.at(word_counts, self.stops, posterior.sum(axis=(1, 2)))
        return float(self.counts[is_parsed] @ np.log(totals[is_parsed]))

    def viterbi(self, words: Array, orderings: Array) -> list[Tree | None]:
        """Each sentence's most probable tree."""
        spans = self._spans(words)
        chart, _ = self._fill(spans, orderings, np.maximum, _max_product)
        scores = chart[self.root_cells, 0, -1]
        winners = _best_of_each(self.root_sentences, scores)
        winners = winners[scores[winners] > 0]
        bounds = np.full((self.n_cells, 2), -1)
        bounds[self.root_cells[winners]] = 0, self.size - 1
        chosen = []
        for level in reversed(self.levels):
            live = level.start + np.flatnonzero(bounds[self.parents[level], 0] >= 0)
            phrase = spans[self.phrases[live]]
            steps = phrase, chart[self.lefts[live]], phrase, chart[self.rights[live]], phrase
            best, cuts = _best_cuts(steps, orderings[self.orderings[live]], bounds[self.parents[live]])
            won = _best_of_each(self.parents[live], best)
            bounds[self.lefts[live[won]]], bounds[self.rights[live[won]]] = cuts[won, :2], cuts[won, 2:]
            chosen += live[won].tolist()
        spans_of = bounds.tolist()
        built: dict[int, Tree] = {
            cell: Leaf(node, *spans_of[cell])
            for cell, node in zip(self.leaf_cells.tolist(), self.leaf_nodes.tolist(), strict=True)
        }
        for index in reversed(chosen):
            edge, is_reversed, is_head_first = self.labels[index].tolist()
            parent, left, right = self.parents[index], built[self.lefts[index]], built[self.rights[index]]
            head, dependent = (left, right) if is_head_first else (right, left)
            built[parent] = Branch(
                edge, bool(is_reversed), bool(is_head_first), head, dependent, *spans_of[parent]
            )
        trees: list[Tree | None] = [None] * len(self.counts)
        for winner in winners:
            trees[self.root_sentences[winner]] = built[self.root_cells[winner]]
        return trees


def _best_of_each(groups: Indices, scores: Array) -> Indices:
    """For each group, the index of its highest score."""
    order = np.lexsort((-scores, groups))
    return order[np.unique(groups[order], return_index=True)[1]]


def _best_cuts(steps: Sequence[Array], weights: Array, bounds: Indices) -> tuple[Array, Indices]:
    """The best score of each production over its span, and the four places where its five steps meet."""
    rows, size = np.arange(len(bounds)), steps[0].shape[1]
    reached = np.eye(size)[bounds[:, 0]][:, None, :]  # (productions, placements so far, position)
    pointers = []
    for index, step in enumerate(steps):
        paths = reached[:, :, None, :] * _transposed(step)[:, None]
        pointer, moved = paths.argmax(axis=3), paths.max(axis=3)
        if index % 2 == 0:  # the relation's words may be left out here
            shape = len(rows), 2 * reached.shape[1], size
            pointer = np.stack([np.broadcast_to(np.arange(size), pointer.shape), pointer], axis=2).reshape(
                shape
            )
            moved = np.stack([reached, moved], axis=2).reshape(shape)
        reached = moved
        pointers.append(pointer)
    scores = reached[rows, :, bounds[:, 1]] * weights
    placement, position, cuts = scores.argmax(axis=1), bounds[:, 1], []
    for pointer in reversed(pointers[1:]):
        position = pointer[rows, placement * pointer.shape[1] // len(PLACEMENTS), position]
        cuts.append(position)
    return scores.max(axis=1), np.stack(cuts[::-1], axis=1)
