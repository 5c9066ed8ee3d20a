"""Cuts a pair's texts into sentences, each with its triples, and ties their known words to nodes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from kgverb.grammar.graphs import Edge
from kgverb.grammar.nodes import (
    ADJECTIVE,
    LIST,
    Bond,
    bonds,
    concept_of,
    form_of_value,
    is_concept,
    listed,
    plain_name,
    siblings,
)
from kgverb.pairs import Pair, Triple, name_of
from kgverb.planning.graphs import kinds_of
from kgverb.planning.triples import TriplePlanner
from kgverb.surface.lexicon import FUNCTION_WORDS, entries
from kgverb.training.alignment import Aligner, Named, Sentence
from kgverb.training.induction.lexicon import Lexicon, inside_sentence
from kgverb.training.induction.trees import Example, Node

AGAIN = "<again>"  # a node that is named a second time, or that none of the sentence's triples has

_PRONOUNS = entries("grammar", "pronouns", "subject")
_POSSESSIVES = entries("grammar", "pronouns", "possessive")


class Reader:
    """Reads the texts of one set of triples."""

    def __init__(self, triples: Sequence[Triple], lexicon: Lexicon, kinds: Mapping[str, str]) -> None:
        self._kinds = kinds
        self._bonds = [bond for bond in bonds(triples) if bond.subject != bond.object]
        names = dict.fromkeys(name for bond in self._bonds for name in (bond.subject, bond.object))
        self._concepts = {name for name in names if is_concept(name, lexicon)}
        self._named_by: dict[str, list[str]] = {name: [name] for name in names}
        for name in filter(self._concepts.__contains__, names):
            for phrase in (plain_name(name), *map(" ".join, lexicon.get(concept_of(name), ()))):
                self._named_by.setdefault(name_of(phrase), []).append(name)
        phrases = [Triple(phrase, "", phrase) for phrase in self._named_by if phrase not in names]
        self._aligner = Aligner([*triples, *phrases])

    def read(self, text: str) -> list[Example]:
        """Each sentence that says some triples."""
        found = list(self._read(text))
        is_partial = len({bond for said, _ in found for bond in said}) < len(self._bonds)
        return [example._replace(is_partial=is_partial) for _, example in found]

    def _read(self, text: str) -> Iterator[tuple[list[Bond], Example]]:
        sentences = self._aligner.align(text)
        times = Counter(
            token.names[0] for sentence in sentences for token in sentence if isinstance(token, Named)
        )
        topic = ""
        for sentence in sentences:
            tokens = _without_ends(sentence)
            anchors = self._anchor(tokens)
            self._resolve_pronoun(tokens, anchors, topic)
            # Only a sentence that is the whole text is sure to speak of concepts that it does not name.
            present = anchors.keys() | (self._concepts if len(sentences) == 1 else ())
            said = [bond for bond in self._bonds if bond.subject in present and bond.object in present]
            is_clear = all(
                len(bond.triples) == 1 or len(sentences) == 1 or times[bond.object] == 1 for bond in said
            )
            if said and is_clear:
                topic = min((bond.subject for bond in said), key=lambda name: anchors.get(name, len(tokens)))
                yield said, self._example(tokens, anchors, said)

    def _anchor(self, tokens: Sentence) -> dict[str, int]:
        """Where each node is first named."""
        anchors: dict[str, int] = {}
        for place, token in enumerate(tokens):
            if isinstance(token, Named):
                meant = (name for phrase in token.names for name in self._named_by.get(phrase, ()))
                if name := next((name for name in meant if name not in anchors), None):
                    anchors[name] = place
        return anchors

    def _resolve_pronoun(self, tokens: Sentence, anchors: dict[str, int], topic: str) -> None:
        """Ties the first pronoun to the unnamed subject of the sentence's values, if that is the topic."""
        place = next(
            (i for i, token in enumerate(tokens) if token in _PRONOUNS or token in _POSSESSIVES), None
        )
        unnamed = {bond.subject for bond in self._bonds if bond.object in anchors} - anchors.keys()
        if place is not None and topic in unnamed:
            if tokens[place] in _POSSESSIVES:
                tokens.insert(place + 1, "'s")
                anchors.update({name: other + 1 for name, other in anchors.items() if other > place})
            tokens[place] = Named((topic,), plain_name(topic))
            anchors[topic] = place

    def _example(self, tokens: Sentence, anchors: dict[str, int], said: list[Bond]) -> Example:
        said = [bond for group in siblings(said) for bond in _as_said(group, tokens, anchors)]
        rests = {
            place
            for bond in said
            if bond.others
            for place in range(anchors[bond.object] + 1, anchors[bond.others[-1]] + 1)
        }
        names = list(dict.fromkeys(name for bond in said for name in (bond.subject, bond.object)))
        at = {anchors[name]: name for name in names if name in anchors}
        words: list[str] = []
        nodes = {name: Node(concept_of(name), None, True, concept_of(name)) for name in names}
        for place, token in enumerate(tokens):
            name = at.get(place)
            if place in rests:
                continue  # a list is one word, as its first member is
            if isinstance(token, str):
                words.append(_as_token(token))
            elif name is None:
                words.append(AGAIN)
            elif name in self._concepts:
                nodes[name] = nodes[name]._replace(anchor=len(words))
                phrase = tuple(f"{token.article} {token.words}".split())
                words.append(" ".join(phrase if place or not name[0].islower() else inside_sentence(phrase)))
            else:
                words += _article(token, tokens[place + 1 : place + 2] if place else [])
                nodes[name] = Node(name, len(words), kind=self._kinds.get(name, ""))
                form = ADJECTIVE if token.is_adjective else form_of_value(name)
                words.append(LIST if place + 1 in rests else form)
        edges = [Edge(names.index(bond.subject), bond.relation, names.index(bond.object)) for bond in said]
        return Example(tuple(words), tuple(nodes.values()), tuple(edges))


def _as_said(group: list[Bond], tokens: Sentence, anchors: dict[str, int]) -> list[Bond]:
    """Siblings are one bond if the sentence lists them."""
    if len(group) == 1 or any(bond.object not in anchors for bond in group):
        return group
    group = sorted(group, key=lambda bond: anchors[bond.object])
    places = [anchors[bond.object] for bond in group]
    between = {tokens[place] for place in range(places[0], places[-1]) if place not in places}
    return [listed(group)] if between - {","} == {"and"} else group


def _without_ends(sentence: Sentence) -> Sentence:
    first, *rest = sentence
    tokens = [first.lower() if isinstance(first, str) and first.istitle() else first, *rest]
    return tokens[:-1] if tokens[-1] in (".", "!") else tokens


def _as_token(word: str) -> str:
    return "{a}" if word in ("a", "an") else "{its}" if word in _POSSESSIVES else word


def _article(name: Named, following: Sentence) -> list[str]:
    """A name's own "the" is settled at filling. That of "the Karnataka region" is the phrase's."""
    is_modifier = any(
        isinstance(word, str) and word.isalpha() and word not in FUNCTION_WORDS for word in following
    )
    return [_as_token(name.article)] if name.article and (name.article != "the" or is_modifier) else []


def read_texts(
    pairs: Sequence[Pair], lexicon: Lexicon, planner: TriplePlanner
) -> Iterator[list[list[Example]]]:
    """For each pair, the sentences of each text."""
    for pair in pairs:
        reader = Reader(pair.triples, lexicon, kinds_of(planner.read_topics(pair.triples)))
        yield [reader.read(text) for text in pair.refs]
