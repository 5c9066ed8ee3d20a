"""The aligner against a slow sum that shares none of its chart code."""

from collections import Counter
from itertools import combinations_with_replacement, pairwise
from math import prod
from random import Random

import numpy as np
import pytest

from kgverb.grammar.graphs import Edge
from kgverb.grammar.rules import State
from kgverb.training.induction.alignment import STOP, Aligner, node_symbol, relation_symbol
from kgverb.training.induction.extraction import analyse, extract
from kgverb.training.induction.trees import Branch, Example, Leaf, Node, draw

GRAPHS = {
    "one triple": [(0, 1)],
    "star": [(0, 1), (0, 2)],
    "chain": [(0, 1), (1, 2)],
    "two subjects": [(0, 1), (2, 1)],
    "parallel": [(0, 1), (1, 0)],
    "triangle": [(0, 1), (1, 2), (0, 2)],
    "fork": [(0, 1), (1, 2), (1, 3)],
}


def random_example(rng, ends, length, known=0.6):
    n_nodes = max(map(max, ends)) + 1
    places = rng.sample(range(length), n_nodes)
    nodes = [
        Node(rng.choice("xy"), place, rng.random() < 0.5) if rng.random() < known else Node("z", None, True)
        for place in places
    ]
    edges = [Edge(subject, rng.choice("pq"), value) for subject, value in ends]
    return Example(tuple(rng.choices("abc", k=length)), tuple(nodes), tuple(edges))


def analyses(aligner, example, head, nodes, start, end):
    """Every tree over these nodes and words, with its probability and its number of reversed triples."""
    anchors = {node.anchor for node in example.nodes}

    def words(symbol, positions):
        if anchors & set(positions):
            return 0.0
        drawn = [*(example.words[position] for position in positions), STOP]
        return prod(aligner.words[aligner.word_indices[symbol, word]] for word in drawn)

    if len(nodes) == 1:
        node = example.nodes[head]
        rest = [position for position in range(start, end) if position != node.anchor]
        if node.anchor is None or start <= node.anchor < end:
            weight = words(node_symbol(node), rest) if node.is_open else float(not rest)
            if weight:
                yield Leaf(head, start, end), weight, 0
        return
    for index, (subject, relation, value) in enumerate(example.edges):
        is_reversed = value == head
        dependent = subject if is_reversed else value
        if head not in (subject, value) or dependent not in nodes:
            continue
        others = sorted(nodes - {head, dependent})
        row = aligner.relation_indices.get((relation, is_reversed))
        for choice in range(2 ** len(others)):
            below = {dependent} | {node for bit, node in enumerate(others) if choice >> bit & 1}
            for a, b, c, d in combinations_with_replacement(range(start, end + 1), 4):
                pieces = [range(start, a), range(b, c), range(d, end)]
                weight = prod(words(relation_symbol(relation), piece) for piece in pieces if piece)
                placement = 4 * bool(pieces[0]) + 2 * bool(pieces[1]) + bool(pieces[2])
                for is_first in (False, True) if weight else ():
                    own, other = ((a, b), (c, d)) if is_first else ((c, d), (a, b))
                    rule = 1.0 if row is None else aligner.orderings[2 * row + is_first, placement]
                    for kept, p, m in analyses(aligner, example, head, nodes - below, *own):
                        for hung, q, n in analyses(aligner, example, dependent, below, *other):
                            tree = Branch(index, is_reversed, is_first, kept, hung, start, end)
                            yield tree, rule * weight * p * q, m + n + is_reversed


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", GRAPHS)
def test_inside_and_viterbi_equal_brute_force(name, seed):
    example = random_example(Random(seed), GRAPHS[name], 4 if name == "fork" else 5)
    aligner = Aligner([example])
    noise = np.random.default_rng(seed)
    aligner.words[2:] = noise.uniform(0.1, 1, len(aligner.words) - 2)
    aligner.orderings = noise.uniform(0.1, 1, aligner.orderings.shape)
    nodes = set(range(len(example.nodes)))
    by_root = [list(analyses(aligner, example, root, nodes, 0, len(example.words))) for root in nodes]
    fewest = min(reversals for found in by_root for _, _, reversals in found)
    allowed = {
        tree: weight
        for found in by_root
        if any(reversals == fewest for _, _, reversals in found)
        for tree, weight, _ in found
    }
    assert aligner.probabilities()[example] == pytest.approx(sum(allowed.values()), rel=1e-9)
    assert allowed[aligner.trees()[example]] == pytest.approx(max(allowed.values()), rel=1e-9)


def random_examples(seed):
    rng = Random(seed)
    return [random_example(rng, rng.choice(list(GRAPHS.values())), rng.randint(5, 7)) for _ in range(25)]


@pytest.mark.parametrize("seed", range(3))
def test_likelihood_never_falls(seed):
    course = Aligner(random_examples(seed) * 2).train(iterations=20, tolerance=0)
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(course))
    assert course[-1] > course[0] + 1


def test_outside_counts_are_the_gradient_of_the_likelihood():
    aligner = Aligner(random_examples(0)[:8])
    aligner.step()

    def slope(array, index):
        """An expected count is the derivative of the log likelihood by the parameter's logarithm."""
        before, kept = np.log(list(aligner.probabilities().values())).sum(), array[index]
        array[index] *= 1 + 1e-6
        after = np.log(list(aligner.probabilities().values())).sum()
        array[index] = kept
        return (after - before) / 1e-6

    words = [index for (symbol, _), index in aligner.word_indices.items() if symbol == relation_symbol("p")]
    word_counts = np.array([slope(aligner.words, index) for index in words])
    ordering_counts = np.array([[slope(aligner.orderings, (row, i)) for i in range(8)] for row in (0, 1)])
    aligner.step()
    assert aligner.words[words] == pytest.approx(word_counts / word_counts.sum(), abs=1e-4)
    assert aligner.orderings[:2] == pytest.approx(ordering_counts / ordering_counts.sum(), abs=1e-4)


# By relation: each wording's probability.
PLANTED = {
    "agent": {"<B> <A>": 0.7, "<A> by <B>": 0.3},
    "site": {"<A> in <B>": 0.6, "<A> deep inside <B>": 0.4},
    "tool": {"<A> with <B>": 0.75, "using <B> <A>": 0.25},
    "part": {"<A> of <B>": 1.0},
}


def planted_example(rng):
    """An event with one to three roles, whose last value may have a part. Only the nodes' words are known."""

    def join(relation, subject, value):
        (wording,) = rng.choices(list(PLANTED[relation]), list(PLANTED[relation].values()))
        return [
            word for token in wording.split() for word in {"<A>": subject, "<B>": value}.get(token, [token])
        ]

    tokens, edges = [0], []
    for relation in rng.sample(["agent", "site", "tool"], rng.randint(1, 3)):
        value = [len(edges) + 1]
        edges.append(Edge(0, relation, value[0]))
        if rng.random() < 0.2:
            edges.append(Edge(value[0], "part", value[0] + 1))
            value = join("part", value, [value[0] + 1])
        tokens = join(relation, tokens, value)
    nodes = tuple(Node("", tokens.index(node)) for node in range(len(edges) + 1))
    return Example(tuple(token if isinstance(token, str) else "x" for token in tokens), nodes, tuple(edges))


@pytest.mark.parametrize("seed", range(2))
def test_a_planted_grammar_is_recovered(seed):
    rng = Random(seed)
    aligner = Aligner(planted_example(rng) for _ in range(1500))
    aligner.train()
    analyses = [
        (analyse(example, tree, frozenset(), lambda leaf, words: State("noun")), aligner.counts[example])
        for example, tree in aligner.trees().items()
    ]
    assert sum(count for _, count in analyses) == 1500
    for relation, rules in extract(analyses, lambda use: True).rules.items():
        found = Counter()
        for (wording, _), count in rules.items():
            found[" ".join(wording.words)] += count / rules.total()
        assert found == pytest.approx(PLANTED[relation], abs=0.05)


def test_a_sentence_that_fits_no_tree_is_left_out():
    nodes = tuple(Node(concept, anchor) for anchor, concept in enumerate("abcd"))
    crossing = Example(tuple("abcd"), nodes, (Edge(2, "p", 0), Edge(0, "p", 3), Edge(3, "p", 1)))
    apart = Example(tuple("abcd"), nodes, (Edge(0, "p", 1), Edge(2, "p", 3)))
    aligner = Aligner([apart, crossing])
    aligner.train()
    assert aligner.trees() == {}


def test_a_tree_is_drawn_in_the_order_of_its_words():
    nodes = (Node("Peru", 2), Node("Lima", 4))
    example = Example(("capital", "of", "Peru", "is", "Lima"), nodes, (Edge(0, "capital", 1),))
    assert draw(Aligner([example]).trees()[example], example) == [
        "[Peru capital Lima]",
        "├─ capital: capital of",
        "├─ Peru",
        "├─ capital: is",
        "└─ Lima",
    ]
