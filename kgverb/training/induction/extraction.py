"""Reads a generation grammar and an expanded lexicon off Viterbi trees."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from kgverb.grammar.rules import OBJECT, SUBJECT, Context, Grammar, State, Wording, Words
from kgverb.grammar.verbs import finite_positions
from kgverb.training.induction.trees import Example, Leaf, Tree

_SIZE_SHARE = 0.01  # of the sentences, which must say as many triples as the largest that is written


class Use(NamedTuple):
    """One triple of one tree."""

    relation: str
    wording: Wording
    context: Context
    subject: str  # the concept
    is_alone: bool  # its sentence says no other triple


class Analysis(NamedTuple):
    uses: list[Use]
    leaves: list[tuple[Leaf, Words]]
    # For each constituent: whether its head is the root, its state, and whether the head ends with it.
    states: list[tuple[bool, State, bool]]


def analyse(
    example: Example, tree: Tree, verbs: frozenset[str], state_of: Callable[[Leaf, Words], State]
) -> Analysis:
    """``state_of`` gives a node's state from its words."""
    analysis = Analysis([], [], [])
    is_alone = len(example.edges) == 1

    def visit(tree: Tree, is_root: bool, is_last: bool) -> tuple[State, str, str]:
        """A constituent's state, its last relation and its head's kind."""
        if isinstance(tree, Leaf):
            words = tuple(" ".join(example.words[tree.start : tree.end]).split())
            analysis.leaves.append((tree, words))
            return state_of(tree, words), "", example.nodes[tree.node].kind
        head, previous, kind = visit(tree.head, is_root, is_last=False)
        dependent, *_ = visit(tree.dependent, is_root=False, is_last=True)
        left, right = (SUBJECT, OBJECT) if tree.is_head_first != tree.is_reversed else (OBJECT, SUBJECT)
        before, between, after = (example.words[piece] for piece in tree.pieces)
        wording = Wording((*before, left, *between, right, *after), tree.is_reversed)
        subject, relation, _ = example.edges[tree.edge]
        context = Context(is_root, head, State(dependent.form, dependent.place), previous, kind)
        analysis.uses.append(Use(relation, wording, context, example.nodes[subject].concept, is_alone))
        state = wording.apply(head, dependent, len(finite_positions(wording.words, verbs)))
        analysis.states.append((is_root, state, is_last))
        return state, relation, kind

    visit(tree, is_root=True, is_last=True)
    return analysis


def extract(analyses: Iterable[tuple[Analysis, int]], is_usable: Callable[[Use], bool]) -> Grammar:
    """The rules and endings of some trees, each with how often it was seen."""
    grammar = Grammar()
    reached: Counter[tuple[bool, State]] = Counter()
    ended: Counter[tuple[bool, State]] = Counter()
    sizes: Counter[int] = Counter()
    for analysis, count in analyses:
        sizes[len(analysis.uses)] += count
        for use in filter(is_usable, analysis.uses):
            grammar.rules[use.relation][use.wording, use.context] += count
        for is_root, state, is_last in analysis.states:
            reached[is_root, state] += count
            ended[is_root, state] += count * is_last
    grammar.endings = {key: (ended[key], count) for key, count in reached.items()}
    grammar.largest = max((size for size, n in sizes.items() if n >= _SIZE_SHARE * sizes.total()), default=1)
    return grammar
