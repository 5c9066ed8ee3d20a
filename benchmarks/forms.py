"""How often a value gets the form that a held-out lead gave it: plain filling, rules, and rules with n-grams.

A choice is a fact's value that a sentence names, either as a whole noun phrase after a preposition or a verb
(its article and case) or after "a" or "an" (that word, its case, name or adjective). A sentence is right if
all its choices are. Half of the held-out titles serve to study errors (--errors); the other half is reported.
"""

import argparse
from collections.abc import Callable, Iterator
from typing import NamedTuple
from zlib import crc32

from benchmarks.data import DATA
from kgverb.facts import Fact, Kind, Predicate, Thing
from kgverb.frames import Frame, Item, Part, Role
from kgverb.messages import Entry, Message, Subject
from kgverb.settings import SHIPPED_MODEL
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import Phrasebook
from kgverb.surface.adjectives import adjective
from kgverb.surface.filling import Filler
from kgverb.surface.lexicon import FUNCTION_WORDS
from kgverb.surface.names import NounPhrases
from kgverb.surface.ngrams import Ngrams, load_ngrams
from kgverb.surface.usage import GOVERNORS
from kgverb.training.leads import Lead, read_leads
from kgverb.training.mentions import Matcher, Mention, tokenise

DIRECT = "http://www.wikidata.org/prop/direct/"
WITH_FORMS = ("place", "name", "noun", "thing")


class Choice(NamedTuple):
    tokens: tuple[str, str]
    entry: Entry
    kind: Kind
    wanted: list[str]


def find_choices(lead: Lead, slots: SlotMap) -> Iterator[list[Choice]]:
    """The choices of each sentence that has any."""
    kind = Kind.PERSON if lead.is_person else Kind.CONCEPT
    entries = []
    for fact in lead.facts:
        predicate = Predicate(DIRECT + fact.predicate, None)
        found = (slots.find(predicate, any_kind, False).slot for any_kind in (kind, *Kind))
        if (slot := next(filter(None, found), None)) and slot.value in WITH_FORMS:
            entries.append(
                Entry(Item(slot.name), (Fact(predicate, Thing("", fact.label)),), value=slot.value)
            )
    matcher = Matcher([label_of(entry) for entry in entries], lambda label: adjective(Thing("", label)))
    for tokens in lead.sentences():
        choices = [
            read_choice(tokens, found, entries[found.values[0]], kind) for found in matcher.find(tokens)
        ]
        if any(choices):
            yield list(filter(None, choices))


def label_of(entry: Entry) -> str:
    return entry.facts[0].value.label


def read_choice(tokens: list[str], mention: Mention, entry: Entry, kind: Kind) -> Choice | None:
    start, end = mention.start, mention.end
    words = tokens[start:end]
    is_whole_label = " ".join(words).lower() == " ".join(tokenise(label_of(entry))).lower()
    if start < 2 or end == len(tokens) or not (is_whole_label or mention.form == "adjective"):
        return None
    before, after = tokens[start - 1], tokens[end]
    if before in ("a", "an") and (mention.form == "adjective" or entry.value == "noun"):
        gap = "_:adjective" if mention.form == "adjective" else "_:bare"
        return Choice(("{a}", gap), entry, kind, [before, *words])
    first = start - 1 - (before in ("the", "a", "an"))
    is_whole_phrase = after in (",", ".", ";", "(", ")") or after in FUNCTION_WORDS - {"of"}
    if mention.form == "label" and tokens[first] in GOVERNORS - {"is", "was"} and is_whole_phrase:
        return Choice((tokens[first], "_"), entry, kind, tokens[first:end])
    return None


def fill_plainly(choice: Choice) -> str:
    return f"{choice.tokens[0].strip('{}')} {label_of(choice.entry)}"


def filling_with(ngrams: Ngrams) -> Callable[[Choice], str]:
    filler = Filler(NounPhrases(ngrams), "en-US")

    def fill(choice: Choice) -> str:
        frame = Frame(choice.kind, Role.SHORT, (choice.entry.item,))
        message = Message(frame, Subject(Thing("", "")), (choice.entry,))
        return filler.fill(message, (Part(0, choice.tokens),)).text

    return fill


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--errors", action="store_true", help="list the errors of the half that is not reported"
    )
    lists_errors = parser.parse_args().errors
    slots = SlotMap(Phrasebook.load(SHIPPED_MODEL / "phrasebook"))
    leads = read_leads(DATA / "text" / "leads-with-facts.jsonl.gz", held_out=True)
    by_title = {lead.title: lead for lead in leads if (crc32(lead.title.encode()) % 40 == 0) == lists_errors}
    sentences = [choices for lead in by_title.values() for choices in find_choices(lead, slots)]
    systems = {
        "plain filling": fill_plainly,
        "rules": filling_with(Ngrams()),
        "rules and n-grams": filling_with(load_ngrams(SHIPPED_MODEL)),
    }
    print(f"{len(sentences)} sentences, {sum(map(len, sentences))} choices")
    for name, fill in systems.items():
        marks = [[tokenise(fill(choice)) == choice.wanted for choice in choices] for choices in sentences]
        by_choice = sum(map(sum, marks)) / sum(map(len, marks))
        print(f"{name:18} sentences {sum(map(all, marks)) / len(marks):.1%}  choices {by_choice:.1%}")
    if lists_errors:
        for choice in (choice for choices in sentences for choice in choices):
            if tokenise(said := fill(choice)) != choice.wanted:
                print(choice.entry.item.slot, said, " ".join(choice.wanted), sep="\t")


if __name__ == "__main__":
    main()
