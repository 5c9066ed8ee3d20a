"""What is read about each item or property that a statement mentions."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Thing
from kgverb.sources.ids import WIKIDATA
from kgverb.sources.memo import Memo
from kgverb.sources.protocols import MAX_REDIRECTS, bounded
from kgverb.sources.terms import LABEL, SAME_AS, Edges, Term, Triples, term_text
from kgverb.sources.texts import choose_label, english_texts
from kgverb.sources.wikibase.vocabulary import ONTOLOGY, TABLE, Vocabulary, base_of

_PROPERTY_TYPE = ONTOLOGY + "propertyType"
_FIXED_LABELS = {WIKIDATA + id: label for id, label in TABLE["labels"].items()}
_DEMONYM_NOUN = re.compile(TABLE["demonym_nouns"])
_DEMONYM_ADJECTIVE = re.compile(TABLE["demonym_adjectives"])
_choose_label = lru_cache(2**12)(choose_label)  # the same classes and regions come up again and again


class Mention(NamedTuple):
    thing: Thing
    as_name: Thing  # the same, with another language's label if it has no English one
    datatype: str | None = None  # of a property


class Things:
    """Looks up each item once, for as long as the memo holds it."""

    def __init__(self, vocabulary: Vocabulary, fetch: Callable[..., Triples]) -> None:
        self._base, self._fetch = vocabulary.base, fetch
        self._direct = {role: vocabulary.predicate("directClaim", role) for role in TABLE["roles"]}
        self._region_claim = vocabulary.predicate("claim", "region")
        self._region_statement = vocabulary.predicate("statementProperty", "region")
        self._end_qualifier = vocabulary.predicate("qualifier", "end")
        self._memo: Memo[str, Mention] = Memo()

    def get(self, iris: Iterable[str]) -> Mapping[str, Mention]:
        return self._memo.get(iris, self._look_up)

    def _look_up(self, iris: list[str], hops: int = 0) -> dict[str, Mention]:
        triples = self._fetch(
            "wikibase/things",
            iris,
            region_claim=[self._region_claim],
            region_statement=[self._region_statement],
            end_qualifier=[self._end_qualifier],
            **{role: [predicate] for role, predicate in self._direct.items()},
        )
        mentions, targets = {}, {}
        for iri in iris:
            edges = triples.about(iri)
            mentions[iri] = self._mention(iri, edges, triples)
            if SAME_AS in edges and (target := redirect_of(edges, self._base)):
                targets[iri] = target
        if targets and hops < MAX_REDIRECTS:
            followed = self._look_up(list(set(targets.values())), hops + 1)
            mentions.update((iri, followed[target]) for iri, target in targets.items())
        return mentions

    def _mention(self, iri: str, edges: Edges, triples: Triples) -> Mention:
        direct, labels = self._direct, edges.get(LABEL, ())
        label = _label(iri, triples)
        if len(edges) == 1 and labels and label:
            thing = Thing(iri, label)
            return Mention(thing, thing)
        superclasses = _values(edges, direct["superclass"])
        genders = _values(edges, direct["gender"])
        traits = (
            _adjective(label, edges[direct["demonym"]]) if direct["demonym"] in edges else None,
            _label(genders[0], triples) if len(genders) == 1 else None,
            direct["death"] in edges or direct["dissolution"] in edges,
            (
                *(Thing(above, name) for above in superclasses if (name := _label(above, triples))),
                *self._regions(edges, triples),
            ),
            tuple([name for each in _values(edges, direct["class"]) if (name := _label(each, triples))]),
        )
        thing = as_name = Thing(iri, label, *traits)
        if label is None and not superclasses:
            as_name = Thing(iri, choose_label(labels, is_proper_name=True), *traits)
        types = _values(edges, _PROPERTY_TYPE)
        return Mention(thing, as_name, types[0].removeprefix(ONTOLOGY) if types else None)

    def _regions(self, edges: Edges, triples: Triples) -> Iterable[Thing]:
        """The regions that it lies in now, each with the one region above it, if there is just one."""
        for region in _values(edges, self._direct["region"]):
            if not self._has_left(edges, region, triples):
                above = _values(triples.about(region), self._direct["region"])
                outer = self._region(above[0], triples, ()) if len(above) == 1 else ()
                yield from self._region(region, triples, outer)

    def _region(self, iri: str, triples: Triples, broader: tuple[Thing, ...]) -> tuple[Thing, ...]:
        label = _label(iri, triples)
        is_gone = self._direct["dissolution"] in triples.about(iri)
        return (Thing(iri, label, broader=broader),) if label and not is_gone else ()

    def _has_left(self, edges: Edges, region: str, triples: Triples) -> bool:
        """A truthy triple may stand for a statement with an end time."""
        statements = map(triples.about, edges.get(self._region_claim, ()))
        ends = [self._end_qualifier in s for s in statements if region in s.get(self._region_statement, ())]
        return bool(ends) and all(ends)


def redirect_of(edges: Edges, base: str) -> str | None:
    """A merged item is left with nothing but a link to its target."""
    targets = [target for target in _values(edges, SAME_AS) if base_of(target) == base]
    return targets[0] if targets and LABEL not in edges else None


def _values(edges: Edges, predicate: str) -> list[str]:
    return sorted(map(term_text, bounded(edges[predicate]))) if predicate in edges else []


def _label(iri: str, triples: Triples) -> str | None:
    return _choose_label(tuple(triples.about(iri).get(LABEL, ()))) or _FIXED_LABELS.get(iri)


def _adjective(label: str | None, demonyms: Collection[Term]) -> str | None:
    """The likeliest adjective among the forms for gender and number, and the nicknames."""
    stem = (label or "").removeprefix("The ")[:3]
    forms = [form for form in english_texts(demonyms) if not _DEMONYM_NOUN.search(form)]
    return min(
        forms,
        key=lambda form: (
            not _DEMONYM_ADJECTIVE.search(form),
            " " in form,
            not form.startswith(stem),
            len(form),
        ),
        default=None,
    )
