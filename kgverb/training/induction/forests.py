"""The analyses that an example's own triples allow, packed so that they share their subtrees."""

from functools import lru_cache
from typing import NamedTuple

from kgverb.grammar.graphs import Edge, Graph
from kgverb.training.induction.trees import Example

MAX_WORDS = 80
MAX_EDGES = 12
_MAX_PRODUCTIONS = 4000  # only reached where few of the nodes' words are known


class Production(NamedTuple):
    """``parent -> left right``, with the words of an edge around them. The first cells are the nodes."""

    level: int  # the parent's number of edges
    parent: int
    left: int
    right: int
    edge: int
    is_reversed: bool
    is_head_first: bool


class Forest(NamedTuple):
    n_cells: int
    productions: tuple[Production, ...]
    roots: tuple[int, ...]


class _TooLarge(Exception):
    pass


def build_forest(example: Example) -> Forest | None:
    """None if no tree fits the order of the known words, or if the example is too large."""
    if len(example.words) > MAX_WORDS or not 0 < len(example.edges) <= MAX_EDGES:
        return None
    anchors = sorted(node.anchor for node in example.nodes if node.anchor is not None)
    ranks = tuple(None if node.anchor is None else anchors.index(node.anchor) for node in example.nodes)
    try:
        return _build(tuple(edge._replace(relation="") for edge in example.edges), ranks, example.root)
    except _TooLarge:
        return None


@lru_cache(maxsize=20_000)
def _build(edges: tuple[Edge, ...], ranks: tuple[int | None, ...], wanted: int | None) -> Forest | None:
    graph = Graph(edges)
    cells: dict[tuple[int, int], int | None] = {(node, 0): node for node in range(len(ranks))}
    by_parent: list[list[Production]] = [[] for _ in ranks]

    def known(head: int, tree: int) -> list[int]:
        return sorted(rank for node in graph.nodes(tree) | {head} if (rank := ranks[node]) is not None)

    def cell(head: int, tree: int) -> int | None:
        if (head, tree) in cells:
            return cells[head, tree]
        found = []
        covered = known(head, tree)
        # A subtree covers a span, so its known words have no others between them.
        if not covered or covered[-1] - covered[0] + 1 == len(covered):
            for split in graph.splits(head, tree):
                sides = (head, split.head_edges), (split.dependent, split.dependent_edges)
                if (kept := cell(*sides[0])) is None or (hung := cell(*sides[1])) is None:
                    continue
                first, second = known(*sides[0]), known(*sides[1])
                if not first or not second or first < second:
                    found.append((kept, hung, split.edge, split.is_reversed, True))
                if not first or not second or first > second:
                    found.append((hung, kept, split.edge, split.is_reversed, False))
        cells[head, tree] = len(by_parent) if found else None
        if found:
            by_parent.append([Production(tree.bit_count(), len(by_parent), *rest) for rest in found])
            if sum(map(len, by_parent)) > _MAX_PRODUCTIONS:
                raise _TooLarge
        return cells[head, tree]

    # A triple's head is its subject where possible, or every analysis would have a mirror image.
    trees = graph.spanning_trees()
    rooted = sorted(
        (-1 if root == wanted else graph.reversals(root, tree), root, tree)
        for tree in trees
        for root in graph.incident
    )
    fewest = next((reversals for reversals, root, tree in rooted if cell(root, tree) is not None), None)
    if fewest is None or len(graph.incident) < len(ranks):
        return None
    heads = {root for reversals, root, tree in rooted if reversals == fewest and cell(root, tree) is not None}
    roots = [found for head in sorted(heads) for tree in trees if (found := cell(head, tree)) is not None]
    return _prune(len(ranks), by_parent, roots)


def _prune(n_nodes: int, by_parent: list[list[Production]], roots: list[int]) -> Forest:
    """Keeps the cells that lie under a root. A cell's children come before it."""
    used = {*range(n_nodes), *roots}
    for parent in reversed(range(len(by_parent))):
        if parent in used:
            used.update(
                child for production in by_parent[parent] for child in (production.left, production.right)
            )
    number = {cell: index for index, cell in enumerate(sorted(used))}
    productions = tuple(
        production._replace(parent=number[cell], left=number[production.left], right=number[production.right])
        for cell in number
        for production in by_parent[cell]
    )
    return Forest(len(number), productions, tuple(number[root] for root in roots))
