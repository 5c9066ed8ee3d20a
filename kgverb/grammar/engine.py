"""Writes a frame's templates with the grammar that was induced from vetted sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log
from pathlib import Path

from kgverb.facts import Kind
from kgverb.frames import JOINER, Frame, Item, Part, Role, Template
from kgverb.grammar.graphs import Edge, Graph, Split
from kgverb.grammar.phrases import Variant, variants
from kgverb.grammar.rules import Grammar, State, Words
from kgverb.grammar.search import Chart, Choice, Constituent, Option, pieces
from kgverb.grammar.storage import VETTED_FILE, load_grammar
from kgverb.grammar.verbs import finite_positions
from kgverb.slots.phrasebook import Phrasebook, Position
from kgverb.slots.syntax import divide, flatten

NAME = "grammar"
SUBJECT_FORMS: dict[Words, str] = {("{subject}",): "subject", (): "no subject"}

_TEMPLATES = 6  # of a frame
_BEAMS = (
    (8, 2),
    (40, 12),
)  # constituents in a cell and in one state: the second only if the first finds nothing
_CHECKED = 60  # sentences that the phrase check is asked about
_PRIOR = 5.0  # how many uses the phrasebook's own order is worth
# Few items can stand by the noun or be shortened, so the counts understate how often those that can, do.
_SELDOM_POSSIBLE = 3.0
_OUT_OF_ORDER = -4.0  # for a phrase that follows one of a later item
_CLAUSAL = (Position.VERB, Position.CLAUSE, Position.FRONT)

_Lexicon = dict[Choice, Variant]


class GrammarEngine:
    name = NAME

    def __init__(self, model_folder: Path, book: Phrasebook) -> None:
        self._book = book
        self._grammar = load_grammar(Path(model_folder) / VETTED_FILE)
        self._options = _index(self._grammar)
        self._lexicon = lru_cache(2**14)(self._find_phrases)

    def write(self, frames: Sequence[Frame]) -> list[tuple[Template, ...]]:
        """Each frame's templates, best first; none if it must be split."""
        return [next(filter(None, (self._search(frame, *beam) for beam in _BEAMS)), ()) for frame in frames]

    def _find_phrases(self, item: Item, kind: Kind) -> _Lexicon:
        """The phrasebook's phrases, weighted by their counts: it alone says which are true of the item."""
        phrases = self._book.phrases(item, kind)
        seen = self._grammar.lexicon.get(item.slot, Counter())
        weights = {phrase: seen.get(phrase.tokens, 0) + _PRIOR * phrase.weight for phrase in phrases}
        lexicon = {}
        for phrase, weight in weights.items():
            share = weight / sum(
                rival for other, rival in weights.items() if other.position is phrase.position
            )
            for variant in variants(phrase):
                is_seldom = bool(variant.omitted) or phrase.position not in _CLAUSAL
                score = log(share) + _SELDOM_POSSIBLE * is_seldom
                lexicon[Choice(variant.words, State(variant.form), score)] = variant
        return lexicon

    def _search(self, frame: Frame, beam: int, per_state: int) -> tuple[Template, ...]:
        subject = len(frame.items)  # the nodes before it are the items
        lexicons = [self._lexicon(item, frame.kind) for item in frame.items]
        subjects = [Choice(words, State(form), 0.0) for words, form in SUBJECT_FORMS.items()]
        graph = Graph([Edge(subject, frame.role, item) for item in range(subject)])
        judge = _Judge(self._grammar, self._options[frame.role], lexicons)
        chart = Chart(graph, [*map(list, lexicons), subjects], judge, beam, per_state)
        found = chart.finished(subject, 2**subject - 1, is_root=True)[:_CHECKED]
        templates: dict[tuple[Part, ...], Template] = {}
        for sentence in found:
            parts = tuple(_parts(sentence, frame))
            if parts not in templates and divide(frame, flatten(parts), self._book):
                templates[parts] = Template(parts, round(sentence.score, 3), NAME)
                if len(templates) == _TEMPLATES:
                    break
        return tuple(templates.values())


def _parts(sentence: Constituent, frame: Frame) -> Iterator[Part]:
    for node, words, _ in pieces(sentence):
        if words:
            yield Part(JOINER if node in (None, len(frame.items)) else node, words)
    if frame.role not in (Role.SHORT, Role.RELATIVE):
        yield Part(JOINER, (".",))


def _index(grammar: Grammar) -> dict[str, dict[tuple[State, State], list[Option]]]:
    """For each role, the ways to join a phrase to what is written so far."""
    index: dict[str, dict[tuple[State, State], list[Option]]] = defaultdict(dict)
    for role, rules in grammar.rules.items():
        totals: dict[State, int] = defaultdict(int)
        for (_, context), count in rules.items():
            totals[State("") if context.head.is_bare else context.head] += count
        for (wording, (_, head, dependent, *_)), count in rules.items():
            score = log(count / totals[State("") if head.is_bare else head])
            verbs = len(finite_positions(wording.words, grammar.verbs))
            option = Option(wording, score, wording.apply(head, dependent, verbs))
            index[role].setdefault((head, dependent), []).append(option)
    return index


class _Judge:
    def __init__(
        self, grammar: Grammar, options: dict[tuple[State, State], list[Option]], lexicons: list[_Lexicon]
    ):
        self._endings = grammar.endings
        self._options = options
        self._lexicons = lexicons

    def options(
        self, split: Split, is_root: bool, head: Constituent, dependent: Constituent
    ) -> Sequence[Option]:
        options = self._options.get((head.state, dependent.state), ())
        if not options:
            return ()
        variant = self._lexicons[dependent.node][dependent.choice]
        before = self._lexicons[head.edge][head.dependent.choice] if head.dependent else None
        if not variant.can_follow(before):
            return ()
        if before and head.edge > split.edge and not variant.is_merged and _are_peers(before, variant):
            return [option._replace(score=option.score + _OUT_OF_ORDER) for option in options]
        return options

    def ending(self, is_root: bool, state: State) -> float | None:
        # The planner has settled the sentence's length, so only whether it can end here counts.
        return 0.0 if self._endings.get((is_root, state), (0, 0))[0] else None

    def fluency(self, words: Words) -> float:
        return 0.0  # the language model ranks templates once their values are known


def _are_peers(first: Variant, second: Variant) -> bool:
    """Whether two phrases could stand in either order."""
    positions = first.phrase.position, second.phrase.position
    return positions[0] is positions[1] or all(position in _CLAUSAL for position in positions)
