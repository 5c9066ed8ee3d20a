"""Plans a given set of triples for the grammar engine, which says a connected graph in one sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from kgverb.facts import Kind, Thing
from kgverb.frames import JOINER, Frame, Part, Role, Template
from kgverb.grammar.engine import NAME as ENGINE
from kgverb.grammar.generation import Generator, Said
from kgverb.grammar.judging import Scorer
from kgverb.grammar.nodes import ADJECTIVE, Bond, plain_name
from kgverb.grammar.search import Choice, Constituent, Piece, pieces
from kgverb.grammar.storage import LEARNED_FILE, load_grammar
from kgverb.grammar.verbs import NOUN, is_content
from kgverb.messages import Entry, Message, Subject
from kgverb.model import Model
from kgverb.pairs import Triple, check_triples, name_of
from kgverb.planning.statements import Topic
from kgverb.planning.triples import TriplePlanner, with_short_names
from kgverb.slots.matching import SlotMap
from kgverb.surface.ngrams import load_ngrams
from kgverb.surface.patterns import spacing

_ARTICLES = ("the", "{a}")


class GraphPlanner:
    """A learned grammar says what it has words for, and the phrasebook says the rest."""

    def __init__(self, slot_map: SlotMap, model: Model, generator: Generator | None = None) -> None:
        self._phrasebook_planner = TriplePlanner(slot_map, model)
        if generator is None and (path := model.folder / LEARNED_FILE).exists():
            generator = Generator(Scorer(load_grammar(path), load_ngrams(model.folder)))
        self._generator = generator

    def plan(self, triples: Iterable[Sequence[Any]]) -> list[Message]:
        if self._generator is None:
            return self._phrasebook_planner.plan(triples)
        checked = check_triples(triples)
        topics = self._phrasebook_planner.read_topics(checked)
        sentences, rest = self._generator.generate(checked, kinds_of(topics))
        values = _Values(topics)
        unlearned = self._phrasebook_planner.plan(rest) if rest else ()
        return with_short_names([*map(values.message, sentences), *unlearned])


def kinds_of(topics: dict[str, Topic]) -> dict[str, str]:
    return {name: topic.kind.value for name, topic in topics.items() if not topic.is_uncertain}


class _Values:
    """Turns the grammar's sentences into messages, so that they are filled like any other."""

    def __init__(self, topics: dict[str, Topic]) -> None:
        self._topics = topics
        self._entries: dict[Triple, Entry] = {
            triple: replace(statement.entry, facts=(fact,))
            for topic in topics.values()
            for statement in topic.statements
            for triple, fact in zip(statement.triples, statement.entry.facts, strict=True)
        }

    def message(self, said: Said) -> Message:
        root = said.sentence
        kind, subject = self._subject(said.names[root.node], root.choice)
        if _is_modified(root):
            subject = replace(subject, has_pronoun=False)
        items: dict[int, int] = {}  # by node
        entries: list[Entry] = []
        links = []
        for head, edge, dependent in _attachments(root):
            items[dependent.node] = len(entries)
            entry = self._entry(said.bonds[edge], said.names[dependent.node], dependent.choice)
            entries.append(replace(entry, tense=subject.tense))
            links.append(items.get(head, JOINER))
        frame = Frame(kind, Role.LATER, tuple(entry.item for entry in entries), tuple(links))
        parts = tuple(_parts(pieces(root), items))
        return Message(frame, subject, tuple(entries), (Template(parts, round(root.total, 3), ENGINE),))

    def _subject(self, name: str, choice: Choice) -> tuple[Kind, Subject]:
        topic = self._topics.get(name)
        if choice.phrase is not None or choice.state.form == NOUN or not topic:
            # A work's title is the one kind of name that is written as it is.
            kind = Kind.CONCEPT if choice.state.form == NOUN else Kind.WORK
            return kind, Subject(_concept(name, choice), has_pronoun=False)
        return topic.kind, topic.subject

    def _entry(self, bond: Bond, name: str, choice: Choice) -> Entry:
        if not bond.others:
            triple = next((each for each in bond.triples if name_of(each.object) == name), bond.triples[0])
            entry = self._entry_of(triple, name, choice)
            # Triples with the same ends share their words, and so their span.
            predicates = (self._entries[each].facts[0].predicate for each in bond.triples)
            return replace(entry, facts=tuple(replace(entry.facts[0], predicate=each) for each in predicates))
        members = list(map(self._entry_of, bond.triples, (bond.object, *bond.others), choice.members))
        return replace(members[0], facts=tuple(member.facts[0] for member in members))

    def _entry_of(self, triple: Triple, name: str, choice: Choice) -> Entry:
        entry = self._entries[triple]
        fact = entry.facts[0]
        if name_of(triple.object) != name:
            is_person = self._topics[name].kind is Kind.PERSON
            fact = replace(fact, value=Thing("", name), is_incoming=True)
            entry = replace(entry, value="person" if is_person else "any")
        if choice.phrase is not None or choice.state.form == NOUN:
            fact, entry = replace(fact, value=_concept(name, choice)), replace(entry, value="any")
        return replace(entry, facts=(fact,))


def _concept(name: str, choice: Choice) -> Thing:
    words = choice.phrase or (plain_name(name),)
    label = "".join(spacing(before, word) + word for before, word in zip(("", *words), words, strict=False))
    return Thing(name, label)


def _is_modified(root: Constituent) -> bool:
    """Whether words stand between the subject and its verb, as they cannot after a pronoun."""
    return bool(root.head and root.head.wording and (not root.head.state.verbs or _is_modified(root.head)))


def _attachments(constituent: Constituent) -> Iterator[tuple[int, int, Constituent]]:
    """Each edge with its head and its dependent, from the root down."""
    if constituent.head and constituent.dependent:
        yield from _attachments(constituent.head)
        yield constituent.node, constituent.edge, constituent.dependent
        yield from _attachments(constituent.dependent)


def _parts(sentence: list[Piece], items: dict[int, int]) -> Iterator[Part]:
    """A part for each gap, with the words before it and the noun that it modifies."""
    parts: list[tuple[int, list[str]]] = []
    tokens: list[str] = []
    for node, words, choice in sentence:
        before = tokens[-1] if tokens else ""
        if node is None or choice is None:
            if tokens == ["{subject}"] and words == ("'s",) and not parts:
                tokens = ["{its}"]
            elif parts and not tokens and parts[-1][1][-1] == "_:bare" and is_content(words[0]):
                parts[-1][1].extend(words)
            else:
                tokens += words
        elif node not in items and parts and not tokens:
            parts[-1][1].append("{subject}")  # at the start of a part it could become a pronoun
        elif node not in items:
            tokens[len(tokens) - (before in _ARTICLES) :] = ["{subject}"]
        else:
            is_given = all(member.phrase is not None for member in choice.members or (choice,))
            is_bare = is_given or before in _ARTICLES or (tokens == [","] and bool(parts))
            gap = "_:adjective" if choice.state.form == ADJECTIVE else "_:bare" if is_bare else "_"
            parts.append((items[node], [*tokens, gap]))
            tokens = []
    parts[-1][1].extend(tokens)
    yield from (Part(item, tuple(words)) for item, words in parts)
    yield Part(JOINER, (".",))
