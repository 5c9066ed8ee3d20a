"""The opening's noun: what to call the subject."""

import re
from dataclasses import replace

from kgverb.facts import Fact, Kind, Thing, label_of
from kgverb.messages import Entry
from kgverb.planning.claims import Claim
from kgverb.planning.classes import (
    forms_of_class,
    genre_endings,
    head_phrase,
    is_fictional_class,
    is_past_class,
    kind_of_class,
    noun_for,
)
from kgverb.planning.lives import Life
from kgverb.planning.opening.stock import Stock, noun_of, own_word, relabelled, with_noun
from kgverb.planning.repeats import IMPLIED
from kgverb.planning.values import implies
from kgverb.slots.phrasebook import Position
from kgverb.surface.inflection import is_plural, pluralise
from kgverb.tables import read_toml

CITIZEN = "citizen"
_PLANNING = read_toml("english/planning.toml")
_PAST_MARKER = re.compile(_PLANNING["past_marker"])
_SIDELINES = _PLANNING["sidelines"]
_TYPE_OF = "type of "
_MOST_OCCUPATIONS = 3
_MOST_COMPARED = 10
_MOST_CITIZENSHIPS = 2
_LONGEST_NOUNS = 6  # words of a list of nouns


def choose_head(stock: Stock, may_name: bool) -> Entry | None:
    """``may_name``: whether a subject with no class may get a noun that its other facts imply."""
    head = _from_facts(stock) or _citizen(stock) or (_implied(stock) if may_name else None)
    if head and stock.about.life is Life.ENDED and stock.about.kind is not Kind.PERSON:
        return with_noun(head, _in_the_past(noun_of(head), stock))
    return head


def fuller_head(stock: Stock, head: Entry) -> Entry:
    """For a noun that would be a whole description: "type of skin disease", not "disease"."""
    for meaning in _PLANNING["openings"][stock.about.kind]["heads"]:
        facts = stock.current(meaning)
        if facts and meaning == head.item.slot:
            return replace(head, facts=(*head.facts, *stock.take(meaning, facts[:1])))
        if facts and Position.HEAD in (slot := stock.claim(meaning).slot).positions:
            stock.omissions.add(head.facts, "length")
            return stock.entry(slot, stock.take(meaning, facts[:1]))
    return with_noun(head, _PLANNING["fuller_nouns"].get(noun_of(head), noun_of(head)))


def is_marked_past(noun: str) -> bool:
    return bool(_PAST_MARKER.match(noun))


def _from_facts(stock: Stock) -> Entry | None:
    heads = _PLANNING["openings"][stock.about.kind]["heads"]
    for meaning in ("instance_of", *heads) if stock.about.is_fictional else heads:
        if meaning not in stock.claims or Position.HEAD not in (claim := stock.claim(meaning)).slot.positions:
            continue
        if facts := _nouns(stock, claim):
            head = stock.entry(claim.slot, facts)
            if meaning == "instance_of":
                _drop_idle_classes(stock, claim)
            if stock.about.life is not Life.UNKNOWN:
                stock.continue_with_also(meaning)
            if noun_of(head).startswith(_TYPE_OF) and "subclass_of" in stock.claims:
                stock.continue_with_also("subclass_of")
            return head
    return None


def _drop_idle_classes(stock: Stock, claim: Claim) -> None:
    """Not "It was also a historical country", which the tense has told, nor "It is also a business"."""
    vague = _PLANNING["vague_classes"]
    name = "" if stock.about.kind in (Kind.WORK, Kind.PERSON) else label_of(stock.about.subject.thing)
    has_ended = stock.about.life is Life.ENDED
    labelled = ((fact, label_of(fact.value)) for fact in claim.facts)
    idle = [
        fact
        for fact, noun in labelled
        if head_phrase(noun) in vague
        or is_marked_past(noun)
        or name.endswith(f" {noun}")
        or (has_ended and noun.startswith("ancient "))
    ]
    stock.omissions.add(stock.take(claim.meaning, idle), IMPLIED)


def _citizen(stock: Stock) -> Entry | None:
    slot, facts = stock.book.slot(CITIZEN, stock.about.kind), stock.current("citizenship")
    facts = [fact for fact in facts if not getattr(fact.value, "has_ended", False)] or facts
    if slot and stock.length != "short" and 0 < len(facts) <= _MOST_CITIZENSHIPS:
        return stock.entry(slot, stock.take("citizenship", facts))
    return None


def _implied(stock: Stock) -> Entry | None:
    kind = stock.about.kind
    is_needed = kind is Kind.TAXON or stock.length == "short"
    noun = stock.about.implied_noun or (is_needed and noun_for(kind))
    if noun and (slot := stock.book.slot("instance_of", kind)):
        return stock.entry(slot, _genre_for(stock, *genre_endings(noun)) or (own_word(Thing("", noun)),))
    return None


def _nouns(stock: Stock, claim: Claim) -> tuple[Fact, ...]:
    kind, facts = stock.about.kind, stock.current(claim.meaning)
    if not facts:
        # To call the living by what they were needs "former"; "was" would bury them.
        if kind is not Kind.PERSON or not claim.facts or claim.facts[0].details:
            return ()
        (fact,) = stock.take(claim.meaning, claim.facts[:1])
        return (relabelled(fact, _PLANNING["former_noun"].format(label_of(fact.value))),)
    if kind is Kind.PERSON and claim.meaning != "instance_of":
        return _with_field_once(stock.take(claim.meaning, _occupations(stock, claim, facts)))
    # What is invented must not pass for real; a college is to be called that, not a "university building".
    fictions = [fact for fact in facts if is_fictional_class(label_of(fact.value))]
    best = min(fictions or facts, key=lambda fact: kind_of_class(label_of(fact.value)) not in (None, kind))
    noun = stock.take(claim.meaning, [best])
    if kind is Kind.WORK and (genre := _genre_for(stock, *forms_of_class(label_of(best.value)))):
        stock.omissions.add(noun, IMPLIED)
        return genre
    name, label = label_of(stock.about.subject.thing), label_of(best.value)
    if kind is Kind.EVENT and name.lower().endswith(f" {pluralise(label)}") and not is_plural(label):
        return (relabelled(noun[0], _PLANNING["series_noun"].format(pluralise(label))),)
    if kind is Kind.EVENT and label[0].isupper() and label in name and any(map(str.isdigit, name)):
        return (relabelled(noun[0], _PLANNING["edition_noun"].format(label)),)
    return noun


def _occupations(stock: Stock, claim: Claim, facts: list[Fact]) -> list[Fact]:
    heads = {label_of(fact.value).rpartition(" ")[2] for fact in facts} if len(facts) > 1 else ()
    for noun in _PLANNING["general_nouns"] if stock.length != "full" else ():
        if noun.rpartition(" ")[2] not in heads:
            continue
        kinds = [fact for fact in facts if label_of(fact.value).endswith(f" {noun}")]
        if len(kinds) > 1:  # "actor" for "stage actor and voice actor"
            general = relabelled(kinds[0], noun)
            claim.facts = [general if fact is kinds[0] else fact for fact in claim.facts]
            facts = [general if fact is kinds[0] else fact for fact in facts if fact not in kinds[1:]]
    facts = facts[:1] + [
        fact for fact in facts[1:] if _SIDELINES.get(label_of(fact.value)) not in stock.claims
    ]
    if stock.length == "full":  # "film actor" can wait for the next sentence, beside "actor"
        facts = [
            fact
            for number, fact in enumerate(facts[:_MOST_COMPARED])
            if not any(implies(fact.value, other.value, True) for other in facts[:number])
        ]
    facts = facts[: _MOST_OCCUPATIONS - (stock.length == "short")]
    while len(facts) > 1 and sum(len(label_of(fact.value).split()) for fact in facts) > _LONGEST_NOUNS:
        facts.pop()
    return facts


def _with_field_once(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
    """As in "ice hockey player and coach"."""
    if len(facts) != 2:
        return facts
    (field, _, _), (other, _, trade) = (label_of(fact.value).rpartition(" ") for fact in facts)
    return (facts[0], relabelled(facts[1], trade)) if " " in field and field == other else facts


def _genre_for(stock: Stock, *nouns: str) -> tuple[Fact, ...]:
    """A genre that can stand for one of the nouns, as "drama film" does for "film"."""
    current = stock.current("genre")
    genres = [
        fact
        for noun in nouns
        for fact in current
        if f" {label_of(fact.value)}".lower().endswith(f" {noun.lower()}")
    ]
    return stock.take("genre", genres[:1]) if genres else ()


def _in_the_past(noun: str, stock: Stock) -> str:
    """With a verb "was a country", not "was a historical country"; without one, "former country"."""
    if stock.length != "short":
        return _PAST_MARKER.sub("", noun)
    can_be_former = stock.about.kind in (Kind.PLACE, Kind.STRUCTURE, Kind.ORGANISATION)
    return _PLANNING["former_noun"].format(noun) if can_be_former and not is_past_class(noun) else noun
