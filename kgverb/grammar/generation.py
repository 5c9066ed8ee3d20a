"""Says a graph with a learned grammar. One search ranks its trees, their orderings and their words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from kgverb.grammar.graphs import Edge, Graph, members
from kgverb.grammar.judging import GAP, GraphJudge, Scorer
from kgverb.grammar.naming import Namer
from kgverb.grammar.nodes import (
    NAME,
    Bond,
    bonds,
    concept_of,
    is_concept,
    listed,
    siblings,
)
from kgverb.grammar.rules import Grammar
from kgverb.grammar.search import Chart, Constituent, Piece, pieces
from kgverb.grammar.verbs import (
    NOUN,
    finite_positions,
    passes_filters,
)
from kgverb.pairs import Triple, name_of

MAX_EDGES = 9  # that are searched together; a larger graph is said piece by piece
_BEAM, _PER_STATE = 10, 2
_UNSAID = -25.0  # the score of an edge that is left to the phrasebook


class Said(NamedTuple):
    """One sentence. Its nodes and edges are numbered as ``names`` and ``bonds`` are."""

    sentence: Constituent
    names: list[str]
    bonds: list[Bond]


class Generator:
    def __init__(self, scorer: Scorer) -> None:
        self._grammar = scorer.grammar
        self._scorer = scorer
        self._namer = Namer(scorer.grammar, scorer.weights.rules)

    def generate(
        self, triples: Sequence[Triple], kinds: Mapping[str, str]
    ) -> tuple[list[Said], list[Triple]]:
        """Sentences in order, and the triples that it has no words for. ``kinds`` are the subjects'."""
        every = [listed(group) for group in siblings(list(bonds(triples, self._grammar.rules)))]
        values = Counter((name_of(triple.subject), triple.predicate) for triple in triples)
        shared = {
            bond for bond in every if values[bond.subject, bond.triples[0].predicate] > 1 + len(bond.others)
        }
        known = [
            bond for bond in every if bond.relation in self._grammar.rules and bond.subject != bond.object
        ]
        sentences = [said for piece in _cut(known, self._grammar) for said in self._say(piece, kinds, shared)]
        used = {
            triple
            for said in sentences
            for edge in _edges_of(said.sentence)
            for triple in said.bonds[edge].triples
        }
        return sentences, [triple for triple in triples if triple not in used]

    def _say(self, piece: list[Bond], kinds: Mapping[str, str], shared: set[Bond]) -> list[Said]:
        names = list(dict.fromkeys(name for bond in piece for name in (bond.subject, bond.object)))
        graph = Graph(
            [Edge(names.index(bond.subject), bond.relation, names.index(bond.object)) for bond in piece]
        )
        subjects = {bond.subject for bond in piece}
        events = {bond.subject for bond in piece if self._scorer.is_event(bond.relation)}
        lists = {bond.object: [self._namer.list_of(bond)] for bond in piece if bond.others}
        choices = [lists.get(n) or self._namer.choices(n, n in subjects, n in events) for n in names]
        lexicon = self._grammar.lexicon
        own_kinds = [concept_of(name) if is_concept(name, lexicon) else kinds.get(name, "") for name in names]
        shared_edges = {edge for edge, bond in enumerate(piece) if bond in shared}
        judge = GraphJudge(self._scorer, graph, own_kinds, shared_edges)
        chart = Chart(graph, choices, judge, _BEAM, _PER_STATE)
        whole = 2 ** len(piece) - 1
        best = {
            tree: found
            for tree in range(1, whole + 1)
            if tree.bit_count() <= self._grammar.largest and graph.is_tree(tree)
            if (found := max(self._sentences(chart, graph, tree), key=lambda scored: scored[0], default=None))
        }
        ordered = self._order(graph, {tree: best[tree][1] for tree in _cover(best, whole)})
        return [Said(sentence, names, piece) for sentence in ordered]

    def _sentences(self, chart: Chart, graph: Graph, tree: int) -> Iterator[tuple[float, Constituent]]:
        for root in sorted({graph.edges[edge].subject for edge in members(tree)}):
            for sentence in chart.finished(root, tree, is_root=True):
                said = pieces(sentence)
                if passes_filters(self._finite(said)) and _has_participants(said, graph):
                    opening = sentence.words[0][:1].upper() + sentence.words[0][1:]
                    fluency = self._scorer.fluency((".", opening, *sentence.words[1:], "."))
                    yield sentence.score + fluency + self._scorer.weights.sentence, sentence

    def _finite(self, said: list[Piece]) -> list[bool]:
        """For each word of a sentence, whether it is a finite verb. A name's words never are."""
        plain = [GAP if choice else words[0].strip("{}") for _, words, choice in said]
        tagged = finite_positions(plain, self._grammar.verbs)
        is_finite = []
        for place, (_, words, choice) in enumerate(said):
            first = bool(choice.state.verbs) if choice else place in tagged
            is_finite += [first, *[False] * (len(words) - 1)]
        return is_finite

    def _order(self, graph: Graph, sentences: dict[int, Constituent]) -> Iterator[Constituent]:
        """Stays with one subject while it can, and then goes to one that has been named."""
        values = {edge.object for edge in graph.edges}
        named: set[int] = set()
        topic = -1

        def lateness(tree: int) -> tuple[bool, bool, bool, float, int]:
            root = sentences[tree].node
            places = [self._grammar.positions.get(graph.edges[edge].relation, 0.5) for edge in members(tree)]
            is_value = root in values and not named and sentences[tree].state.form == NAME
            return root != topic, root not in named, is_value, sum(places) / len(places), -len(places)

        waiting = list(sentences)
        while waiting:
            tree = min(waiting, key=lateness)
            waiting.remove(tree)
            topic = sentences[tree].node
            named |= graph.nodes(tree)
            yield sentences[tree]


def _cover(best: Mapping[int, tuple[float, Constituent]], whole: int) -> tuple[int, ...]:
    """The trees that best say the edges between them. Each sentence costs, so a spanning tree comes first."""

    @cache
    def cover(edges: int) -> tuple[float, tuple[int, ...]]:
        if not edges:
            return 0.0, ()
        first = edges & -edges
        score, trees = cover(edges ^ first)
        rests = ((tree, cover(edges ^ tree)) for tree in best if tree & first and not tree & ~edges)
        said = ((best[tree][0] + rest, (tree, *more)) for tree, (rest, more) in rests)
        return max([(score + _UNSAID, trees), *said])

    return cover(whole)[1]


def _has_participants(said: list[Piece], graph: Graph) -> bool:
    """Whether each event that is said as a verb has all its participants. Without, it says something else."""
    nodes = {piece.node for piece in said}
    verbs = {node for node, _, choice in said if choice and choice.phrase and choice.state.form != NOUN}
    return all(edge.object in nodes for edge in graph.edges if edge.subject in verbs)


def _edges_of(constituent: Constituent) -> Iterator[int]:
    if constituent.head and constituent.dependent:
        yield from (*_edges_of(constituent.head), constituent.edge, *_edges_of(constituent.dependent))


def _cut(known: list[Bond], grammar: Grammar) -> Iterator[list[Bond]]:
    """Connected parts of the graph, each in runs of at most MAX_EDGES, depth first."""
    touching: dict[str, list[Bond]] = {}
    for bond in sorted(known, key=lambda bond: -grammar.positions.get(bond.relation, 0.5)):
        for name in (bond.subject, bond.object):
            touching.setdefault(name, []).append(bond)
    values = {bond.object for bond in known}
    taken: set[Bond] = set()
    for start in sorted(known, key=lambda bond: bond.subject in values):
        part, waiting = [], touching.pop(start.subject, [])
        while waiting:
            if (bond := waiting.pop()) not in taken:
                taken.add(bond)
                part.append(bond)
                waiting += touching.pop(bond.subject, []) + touching.pop(bond.object, [])
        runs = -(-len(part) // MAX_EDGES)
        yield from (part[len(part) * run // runs : len(part) * (run + 1) // runs] for run in range(runs))
