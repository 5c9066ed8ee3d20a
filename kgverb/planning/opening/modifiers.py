"""What stands round the opening's noun: an adjective, a place, a maker, a person's dates."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kgverb.facts import Date, Fact, Kind, Precision, Thing, Value, label_of
from kgverb.frames import Shape
from kgverb.messages import Entry, Listing
from kgverb.planning.claims import Claim
from kgverb.planning.classes import head_phrase
from kgverb.planning.dates import coarsened
from kgverb.planning.lives import Life
from kgverb.planning.opening.nouns import CITIZEN, is_marked_past
from kgverb.planning.opening.stock import Stock, noun_of, own_word, with_noun
from kgverb.planning.repeats import IMPLIED, is_named_in, words_said
from kgverb.planning.states import exists_today, sounds_former
from kgverb.planning.values import implies
from kgverb.slots.phrasebook import Position, Slot
from kgverb.surface.adjectives import adjective
from kgverb.surface.counting import MASS
from kgverb.surface.inflection import head_noun
from kgverb.surface.labels import reword
from kgverb.tables import read_toml

_PLANNING = read_toml("english/planning.toml")
_RECIPES = _PLANNING["openings"]
_MISREAD = re.compile(_PLANNING["misread_adjective"])
_ENDS_IN_PLACE = re.compile(r" in (the )?[A-Z]")
_NESTED = re.compile(_PLANNING["nested_class"])
_TELLING = 0.6  # the least weight of a slot that is added to a noun of several words
_MOST_VALUES = 2  # to name some of many would mislead


class _Modifier(NamedTuple):
    entry: Entry
    is_before: bool = False


def modified(stock: Stock, head: Entry) -> list[Entry]:
    """The noun with its modifiers, in the order in which they are said."""
    before: list[Entry] = []
    after: list[Entry] = []
    for choices in _RECIPES[stock.about.kind]["modifiers"] if head.item.slot != CITIZEN else ():
        for meaning in choices:
            if meaning in stock.claims and (found := _modifier(stock, meaning, head)):
                (before if found.is_before else after).append(found.entry)
                break
    is_placed = after and (after[0].value == "place" or after[0].item.slot == "location")
    if is_placed and stock.about.kind in (Kind.PLACE, Kind.STRUCTURE, Kind.ORGANISATION):
        head, after[0] = _with_place_once(head, after[0])
    return [*before, head, *after]


def any_modifier(stock: Stock, head: Entry, fits: Callable[[Entry], bool]) -> list[Entry]:
    """The weightiest lasting fact that can follow a noun which would else stand alone."""
    is_one_word = " " not in noun_of(head)
    for claim, _ in sorted(stock.claims.values(), key=lambda pair: -pair[0].slot.weight):
        slot, facts = claim.slot, stock.current(claim.meaning)
        is_whole = len(facts) == len(claim.facts) and not (claim.withheld or claim.is_cut or claim.label)
        if is_one_word and slot.name in _PLANNING["sampling_slots"]:
            facts, is_whole = facts[:1], True
        is_fit = Position.AFTER in slot.positions and slot.time != "changing" and not slot.sensitive
        is_fit &= slot.weight >= _TELLING or is_one_word
        if (
            0 < len(facts) <= _MOST_VALUES
            and is_whole
            and is_fit
            and not any(is_named_in(words_said([head]), fact) for fact in facts)
        ):
            entry = stock.entry(slot, facts, _shape_after(slot))
            if fits(entry):
                return [replace(entry, facts=tuple(_as_years(stock.take(claim.meaning, facts))))]
    return []


def life_dates(stock: Stock) -> list[Entry]:
    dates = {
        meaning: facts for meaning in ("date_of_birth", "date_of_death") if (facts := stock.current(meaning))
    }
    meanings = list(dates)
    slot = stock.book.slot("lifespan" if len(meanings) == 2 else "".join(meanings), stock.about.kind)
    if slot is None or Position.ASIDE not in slot.positions:
        return []
    lone = dates[meanings[0]][0].value if len(meanings) == 1 and stock.length != "short" else None
    if type(lone) is Date and lone.precision < Precision.YEAR:
        return []  # "was born in the 20th century" reads better than "(born 20th century)"
    facts = [fact for meaning in meanings for fact in stock.take(meaning, dates[meaning])]
    listing = Listing.RANGE if len(facts) == 2 else Listing.AND
    return [stock.entry(slot, _as_years(facts) if stock.length == "short" else facts, listing=listing)]


def _modifier(stock: Stock, meaning: str, head: Entry) -> _Modifier | None:
    facts, kind = stock.current(meaning), stock.about.kind
    if kind is Kind.ORGANISATION and meaning == "country_of_origin" and stock.about.life is Life.GOING:
        facts = [fact for fact in facts if not sounds_former(label_of(fact.value))]
    if not 0 < len(facts) <= _MOST_VALUES:
        return None
    claim, said = stock.claim(meaning), words_said([head])
    if meaning == "country" and stock.has_unsaid(meaning):
        return None  # the island of Ireland is not only in the United Kingdom
    if kind is not Kind.PLACE and is_named_in(said, facts[0]):
        return None
    if Position.BEFORE in claim.slot.positions and all(_is_told(stock, fact, said) for fact in facts):
        stock.omissions.add(stock.take(meaning, facts), IMPLIED)
        return None
    if any(f" {word.lower()} " in said for word in map(_adjective, facts) if word):
        return None
    if kind is Kind.CONCEPT and len(facts) < len(claim.facts):
        return None  # not "a currency used in Lithuania", with the rest of its countries to follow
    if kind in (Kind.CONCEPT, Kind.EVENT) and _ENDS_IN_PLACE.search(noun_of(head)):
        return None  # not "a type of county in England in the United Kingdom"
    if Position.BEFORE in claim.slot.positions:
        if isinstance(date := facts[0].value, Date):
            return None if head_noun(noun_of(head)) in MASS else _year(stock, claim, date)  # "2015 software"
        has_name = kind is not Kind.PERSON and not noun_of(head).islower()
        if has_name and not (kind is Kind.ORGANISATION and noun_of(head)[0].islower()):
            claim.is_begun = True  # not "American Star Trek episode"
            return None
        if not has_name and (fitting := _with_adjectives(facts, head, kind)):
            entry = stock.entry(claim.slot, stock.take(meaning, fitting))
            stock.continue_with_also(meaning)
            return _Modifier(entry, is_before=True)
        places = map(stock.current, _RECIPES[kind]["modifiers"][-1]) if kind is Kind.ORGANISATION else ()
        if any(found and not is_named_in(said, found[0]) for found in places):
            return None  # a second place follows
    is_whole = not (claim.withheld or claim.is_cut) or claim.slot.value == "place"
    if Position.AFTER not in claim.slot.positions or not is_whole:
        return None
    if meaning in ("located_in", "location") and kind is not Kind.ORGANISATION:
        return _region(stock, claim, facts)
    return _Modifier(stock.entry(claim.slot, stock.take(meaning, facts), _shape_after(claim.slot)))


def _is_told(stock: Stock, fact: Fact, said: str) -> bool:
    """Whether the noun, or a body's name, tells a country: not "The German Navy was a German navy"."""
    word = _adjective(fact)
    if not word or stock.about.kind is not Kind.ORGANISATION:
        return bool(word) and f" {word} ".lower() in said
    name = "" if stock.length == "short" else label_of(stock.about.subject.thing).lower()
    country = reword(label_of(fact.value), "")
    return any(f" {words.lower()} " in f"{said}{name} " for words in (word, country))


def _shape_after(slot: Slot) -> Shape:
    return Shape.NAMED if Position.BEFORE in slot.positions else Shape.PLAIN


def _year(stock: Stock, claim: Claim, date: Date) -> _Modifier | None:
    """As in "a 1954 film". At full length a finer date is kept for a sentence of its own."""
    if date.precision < Precision.YEAR or (date.precision > Precision.YEAR and stock.length == "full"):
        return None
    facts = stock.take(claim.meaning, stock.current(claim.meaning))
    return _Modifier(stock.entry(claim.slot, _as_years(facts)), is_before=True)


def _as_years(facts: Sequence[Fact]) -> list[Fact]:
    return [
        replace(fact, value=coarsened(fact.value, Precision.YEAR)) if isinstance(fact.value, Date) else fact
        for fact in facts
    ]


def _adjective(fact: Fact) -> str | None:
    return adjective(fact.value if isinstance(fact.value, Thing) else Thing("", label_of(fact.value)))


def _with_adjectives(facts: list[Fact], head: Entry, kind: Kind) -> list[Fact]:
    """A person takes those that there are; anything else all or none, and none before "former"."""
    fitting = list(filter(_adjective, facts))
    if fitting and _MISREAD.match(f"{_adjective(fitting[-1])} {noun_of(head)}"):
        return []
    is_whole = len(fitting) == len(facts) and not is_marked_past(noun_of(head))
    return fitting if is_whole or kind is Kind.PERSON else []


def _region(stock: Stock, claim: Claim, facts: list[Fact]) -> _Modifier | None:
    """As in "Oxford County, Maine, United States": the region tells a place from its namesakes."""
    countries = [] if stock.has_unsaid("country") else stock.current("country")
    named = [fact for fact in facts if not label_of(fact.value)[:1].islower()]
    if len(named) == len(countries) == 1 and any(map(_NESTED.search, stock.about.classes)):
        facts = named  # a commune's department, before its "arrondissement of Varn"
    elif len(facts) > 1 or claim.withheld or len(countries) > 1:
        if countries or claim.withheld:
            return None  # it may reach beyond any one of them
        return _Modifier(stock.entry(claim.slot, stock.take(claim.meaning, facts)))
    if countries and stock.about.kind is Kind.EVENT and not exists_today(label_of(countries[0].value)):
        countries = []  # a war's region need not lie in the one state that is named
    if countries and _is_another_state(facts[0].value, countries[0].value):
        return None  # not "in the United Kingdom, China"
    if stock.about.life is Life.UNKNOWN and countries and _has_outlasted(countries[0].value, facts[0].value):
        return None  # not "in the Varnian Soviet Republic, Russia"
    chain = list(stock.take(claim.meaning, facts))
    region = chain[0].value
    if type(region) is Thing and countries and "," not in label_of(region):
        parents = [
            parent for parent in region.broader if not (parent.has_ended or sounds_former(label_of(parent)))
        ]
        is_new = len(parents) == 1 and parents[0].label not in (
            None,
            region.label,
            label_of(countries[0].value),
        )
        if is_new and not implies(countries[0].value, parents[0], False):
            chain.append(own_word(parents[0]))
    if countries and not f" {label_of(region)}".endswith(f" {label_of(countries[0].value)}"):
        chain += stock.take("country", countries)
    elif countries:
        stock.omissions.add(stock.take("country", countries), IMPLIED)
    return _Modifier(stock.entry(claim.slot, chain, listing=Listing.CHAIN))


def _is_another_state(region: Value, country: Value) -> bool:
    is_state = exists_today(label_of(region)) and label_of(region) not in _PLANNING["constituent_countries"]
    return is_state and label_of(region) != label_of(country) and not implies(region, country, False)


def _has_outlasted(country: Value, region: Value) -> bool:
    return type(region) is Thing and region.has_ended and exists_today(label_of(country))


def _with_place_once(head: Entry, place: Entry) -> tuple[Entry, Entry]:
    """As in "commune in Ain, France", for "commune of France in Ain"."""
    noun = head_phrase(noun_of(head))
    preposition, _, named = noun_of(head)[len(noun) :].replace(" the ", " ").strip().partition(" ")
    places = [label_of(fact.value) for fact in place.facts]
    if not named[:1].isupper():
        last = re.fullmatch(r"(.*) (?:of|in) (?:the )?([A-Z].*)", noun_of(head))
        return with_noun(head, last[1]) if last and last[2] in places else head, place
    if place.listing is Listing.CHAIN and exists_today(named) and not any(map(exists_today, places)):
        return with_noun(head, noun), replace(place, facts=(*place.facts, own_word(Thing("", named))))
    is_needless = preposition == "in" or any(label.startswith(named) for label in places)
    return with_noun(head, noun) if is_needless else head, place
