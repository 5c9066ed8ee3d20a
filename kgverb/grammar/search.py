"""The chart that says a tree of triples: a beam of constituents for each head and set of triples below it."""

from collections import Counter
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple, Protocol

from kgverb.grammar.graphs import Graph, Split
from kgverb.grammar.rules import State, Wording, Words


class Choice(NamedTuple):
    """One way to name a node."""

    words: Words
    state: State
    score: float
    phrase: Words | None = None  # a concept's, from the lexicon; None for the node's own name
    is_plural: bool | None = None
    members: tuple["Choice", ...] = ()  # of a list


class Option(NamedTuple):
    """A wording that fits two constituents."""

    wording: Wording
    score: float
    state: State  # of what it makes


class Constituent(NamedTuple):
    total: float  # with the language model's score
    score: float
    words: Words
    state: State
    node: int  # its head
    choice: Choice  # the head's words
    # The last triple that the head took, unless it is bare
    edge: int = -1
    wording: Wording | None = None
    head: "Constituent | None" = None
    dependent: "Constituent | None" = None

    @property
    def sides(self) -> "dict[str, Constituent]":
        """What <A> and <B> stand for in its wording."""
        if not (self.wording and self.head and self.dependent):
            return {}
        return {self.wording.head: self.head, self.wording.dependent: self.dependent}


class Piece(NamedTuple):
    """A node, or a relation's word."""

    node: int | None
    words: Words
    choice: Choice | None = None


class Judge(Protocol):
    """What the chart asks about rules and words."""

    def options(
        self, split: Split, is_root: bool, head: Constituent, dependent: Constituent
    ) -> Sequence[Option]: ...

    def ending(self, is_root: bool, state: State) -> float | None:
        """The log probability that a head takes no more triples; None if it must."""

    def fluency(self, words: Words) -> float: ...


class Chart:
    def __init__(
        self, graph: Graph, choices: Sequence[Sequence[Choice]], judge: Judge, beam: int, per_state: int
    ):
        """A cell keeps ``beam`` constituents, of which ``per_state`` may be in one state."""
        self._graph = graph
        self._choices = choices
        self._judge = judge
        self._beam = beam
        self._per_state = per_state
        self._cells: dict[tuple[int, int, bool], list[Constituent]] = {}
        self._finished: dict[tuple[int, int, bool], list[Constituent]] = {}

    def finished(self, head: int, tree: int, is_root: bool) -> list[Constituent]:
        """The constituents that say all of a tree and need nothing more, best first."""
        if (head, tree, is_root) not in self._finished:
            found = []
            for constituent in self._cell(head, tree, is_root):
                ending = self._judge.ending(is_root, constituent.state) if tree else 0.0
                if ending is not None:
                    found.append(
                        Constituent(constituent.total + ending, constituent.score + ending, *constituent[2:])
                    )
            self._finished[head, tree, is_root] = sorted(found, key=itemgetter(0), reverse=True)
        return self._finished[head, tree, is_root]

    def _cell(self, node: int, tree: int, is_root: bool) -> list[Constituent]:
        if (node, tree, is_root) not in self._cells:
            self._cells[node, tree, is_root] = self._fill(node, tree, is_root) if tree else self._bare(node)
        return self._cells[node, tree, is_root]

    def _bare(self, node: int) -> list[Constituent]:
        fluency = self._judge.fluency
        return [
            Constituent(
                choice.score + fluency(choice.words), choice.score, choice.words, choice.state, node, choice
            )
            for choice in self._choices[node]
        ]

    def _fill(self, node: int, tree: int, is_root: bool) -> list[Constituent]:
        options, fluency = self._judge.options, self._judge.fluency
        guesses = [
            (head.total + dependent.total + option.score, option.state, split.edge, option, head, dependent)
            for split in self._graph.splits(node, tree)
            for head in self._cell(node, split.head_edges, is_root)
            for dependent in self.finished(split.dependent, split.dependent_edges, is_root=False)
            for option in options(split, is_root, head, dependent)
        ]
        # Only the likelier guesses are written out and shown to the language model.
        built = []
        for _, state, edge, option, head, dependent in self._prune(guesses, itemgetter(1), slack=3):
            sides = {option.wording.head: head.words, option.wording.dependent: dependent.words}
            words = tuple(word for token in option.wording.words for word in sides.get(token, (token,)))
            score = head.score + dependent.score + option.score
            built.append(
                Constituent(
                    score + fluency(words),
                    score,
                    words,
                    state,
                    node,
                    head.choice,
                    edge,
                    option.wording,
                    head,
                    dependent,
                )
            )
        return self._prune(built, itemgetter(3), slack=1)

    def _prune(self, candidates: list, state_of: itemgetter, slack: int) -> list:
        kept: list = []
        taken: Counter[State] = Counter()
        for candidate in sorted(candidates, key=itemgetter(0), reverse=True):
            state = state_of(candidate)
            if taken[state] < slack * self._per_state:
                taken[state] += 1
                kept.append(candidate)
                if len(kept) == slack * self._beam:
                    break
        return kept


def pieces(constituent: Constituent) -> list[Piece]:
    """A constituent's nodes and words, in order."""
    if not constituent.wording:
        return [Piece(constituent.node, constituent.words, constituent.choice)]
    sides = constituent.sides
    return [
        piece
        for word in constituent.wording.words
        for piece in (pieces(sides[word]) if word in sides else [Piece(None, (word,))])
    ]
