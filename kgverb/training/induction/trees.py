"""An example is a sentence with its graph; a tree is one analysis of it."""

from collections.abc import Iterator
from typing import NamedTuple

from kgverb.grammar.graphs import Edge
from kgverb.grammar.rules import Words


class Node(NamedTuple):
    concept: str
    anchor: int | None = None  # the word that is known to name it; a phrase counts as one word
    is_open: bool = False  # whether unknown words may be its words
    kind: str = ""  # of a named subject: "person"; a concept's is itself


class Example(NamedTuple):
    words: Words
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    root: int | None = None  # the node that must head its trees, if it can
    is_partial: bool = False  # some of its text's triples were not found, so its words may be theirs


class Leaf(NamedTuple):
    node: int
    start: int
    end: int


class Branch(NamedTuple):
    """One triple, said as: relation's words, one side, relation's words, other side, relation's words."""

    edge: int
    is_reversed: bool  # the head is the triple's object
    is_head_first: bool
    head: "Leaf | Branch"
    dependent: "Leaf | Branch"
    start: int
    end: int

    @property
    def sides(self) -> tuple["Leaf | Branch", "Leaf | Branch"]:
        return (self.head, self.dependent) if self.is_head_first else (self.dependent, self.head)

    @property
    def pieces(self) -> tuple[slice, slice, slice]:
        """Where the relation's words stand: before, between and after the sides."""
        left, right = self.sides
        return slice(self.start, left.start), slice(left.end, right.start), slice(right.end, self.end)


Tree = Leaf | Branch


def walk(tree: Tree) -> Iterator[Tree]:
    yield tree
    if isinstance(tree, Branch):
        for side in tree.sides:
            yield from walk(side)


def draw(tree: Tree, example: Example) -> list[str]:
    """The lines of a tree, in the order of its words."""
    if isinstance(tree, Leaf):
        node, words = example.nodes[tree.node], " ".join(example.words[tree.start : tree.end])
        return [f"{node.concept}: {words or '∅'}" if node.is_open else node.concept]
    subject, relation, value = example.edges[tree.edge]
    before, between, after = (
        [f"{relation}: {' '.join(example.words[piece])}"] if example.words[piece] else []
        for piece in tree.pieces
    )
    left, right = (draw(side, example) for side in tree.sides)
    *others, last = filter(None, (before, left, between, right, after))
    lines = [f"[{example.nodes[subject].concept} {relation} {example.nodes[value].concept}]"]
    for child in others:
        lines += ["├─ " + child[0], *("│  " + line for line in child[1:])]
    return [*lines, "└─ " + last[0], *("   " + line for line in last[1:])]
