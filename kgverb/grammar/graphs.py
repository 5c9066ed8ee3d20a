"""Small graphs and the trees in them. A set of edges is a bit mask over the graph's list of edges."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

_MAX_SPANNING_TREES = 24
_MAX_TRIED = 2000  # sets of edges looked at in search of those


class Edge(NamedTuple):
    subject: int
    relation: str
    object: int


class Split(NamedTuple):
    """A tree cut at one of its head's edges."""

    edge: int
    is_reversed: bool  # the head is the triple's object
    dependent: int
    head_edges: int  # what stays with the head
    dependent_edges: int  # what hangs from the dependent


def members(mask: int) -> list[int]:
    return [index for index in range(mask.bit_length()) if mask >> index & 1]


class Graph:
    def __init__(self, edges: Sequence[Edge]) -> None:
        self.edges = edges
        self.incident: dict[int, list[tuple[int, int]]] = {}  # a node's edges, each with its other end
        for index, edge in enumerate(edges):
            self.incident.setdefault(edge.subject, []).append((index, edge.object))
            self.incident.setdefault(edge.object, []).append((index, edge.subject))

    def nodes(self, mask: int) -> set[int]:
        return {
            end for index in members(mask) for end in (self.edges[index].subject, self.edges[index].object)
        }

    def reach(self, start: int, mask: int) -> int:
        """The edges of ``mask`` that can be reached from a node."""
        reached, waiting = 0, [start]
        while waiting:
            for index, other in self.incident[waiting.pop()]:
                if (mask & ~reached) >> index & 1:
                    reached |= 1 << index
                    waiting.append(other)
        return reached

    def is_tree(self, mask: int) -> bool:
        nodes = self.nodes(mask)
        return len(nodes) == mask.bit_count() + 1 and self.reach(min(nodes), mask) == mask

    def splits(self, head: int, tree: int) -> Iterator[Split]:
        for index, dependent in self.incident[head]:
            if tree >> index & 1:
                rest = tree & ~(1 << index)
                below = self.reach(dependent, rest)
                yield Split(index, self.edges[index].object == head, dependent, rest & ~below, below)

    def reversals(self, root: int, tree: int) -> int:
        """How many of a tree's edges point towards this root."""
        return sum(
            split.is_reversed + self.reversals(split.dependent, split.dependent_edges)
            for split in self.splits(root, tree)
        )

    def spanning_trees(self) -> list[int]:
        """The first few spanning trees; none if the graph is not connected."""
        bits = [1 << index for index in range(len(self.edges))]
        tried = islice(combinations(bits, len(self.incident) - 1), _MAX_TRIED)
        return list(islice(filter(self.is_tree, filter(None, map(sum, tried))), _MAX_SPANNING_TREES))
