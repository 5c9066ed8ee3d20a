"""The openings of encyclopedia articles, each with facts about its subject."""

import re
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from kgverb.facts import Thing
from kgverb.lines import read_json_lines
from kgverb.surface.adjectives import adjective
from kgverb.tables import read_rows
from kgverb.training.mentions import Adjective, Matcher, is_in_longer_name, split_sentences, tokenise

MAX_SENTENCES = 10  # some texts run on into the article's body

_SYNONYMS = {name: row[0] for row in read_rows("training/synonyms.tsv") for name in row[1:]}
_DECIMAL_YEAR = re.compile(r"(\d{3,4})\.\d+")
# "( /ˈloʊmæks/ ; born": a pronunciation or a native name, or the hole where one was cut out.
_GLOSS = re.compile(r"\s*\([\s,;]*\)|(?<=\()[^()]*;\s*")


class LeadFact(NamedTuple):
    predicate: str  # a Wikidata property's id, where one means the same
    label: str
    id: str | None = None  # the value's id in its graph


class Lead(NamedTuple):
    title: str
    is_person: bool
    paragraphs: tuple[str, ...]
    facts: tuple[LeadFact, ...]  # only those with a label, without duplicates

    def sentences(self) -> list[list[str]]:
        """The tokens of its first sentences."""
        paragraphs = (tokenise(_GLOSS.sub("", paragraph)) for paragraph in self.paragraphs)
        return list(islice((s for tokens in paragraphs for s in split_sentences(tokens)), MAX_SENTENCES))


def is_held_out(title: str) -> bool:
    """Whether this is among the twentieth of all titles that nothing is trained on."""
    return zlib.crc32(title.encode()) % 20 == 0


def _clean(text: str) -> str:
    return normalize("NFC", text).strip()  # a separate accent would be a token of its own


def _parse_lead(line: dict[str, Any]) -> Lead:
    facts: dict[tuple[str, str], LeadFact] = {}
    for fact in line["facts"]:
        if not (label := _clean(fact["label"] or "")):
            continue
        if "date" in fact["p"] and (year := _DECIMAL_YEAR.fullmatch(label)):
            label = year[1]
        predicate = _SYNONYMS.get(fact["p"], fact["p"])
        facts.setdefault((predicate, label.lower()), LeadFact(predicate, label, fact.get("o")))
    if not isinstance(line["paras"], list):
        raise TypeError
    paragraphs = tuple(map(_clean, line["paras"]))
    return Lead(_clean(line["title"]), bool(line.get("person")), paragraphs, tuple(facts.values()))


def read_leads(path: Path, *, held_out: bool = False) -> Iterator[Lead]:
    """The leads to train on, or with ``held_out`` the others."""
    expected = '{"title": ..., "person": ..., "paras": [...], "facts": [{"p": ..., "label": ...}]}'
    leads = read_json_lines(path, _parse_lead, expected)
    return (lead for lead in leads if is_held_out(lead.title) == held_out)


def adjective_of(label: str) -> str | None:
    return adjective(Thing("", label))


def find_mentioned(lead: Lead, adjective: Adjective = adjective_of) -> dict[LeadFact, int]:
    """The facts whose values the lead names, each with the first sentence that does, counted from 0."""
    matcher = Matcher([fact.label for fact in lead.facts], adjective)
    mentioned: dict[LeadFact, int] = {}
    for number, tokens in enumerate(lead.sentences()):
        for mention in matcher.find(tokens):
            for value in () if is_in_longer_name(mention, tokens) else mention.values:
                mentioned.setdefault(lead.facts[value], number)
    return mentioned
