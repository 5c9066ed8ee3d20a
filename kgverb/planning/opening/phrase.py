"""The whole noun phrase, and its limit as a short description."""

from dataclasses import replace
from functools import cache
from itertools import chain

from kgverb.facts import Kind, label_of
from kgverb.messages import Entry, Listing
from kgverb.planning.opening.modifiers import any_modifier, life_dates, modified
from kgverb.planning.opening.nouns import choose_head, fuller_head
from kgverb.planning.opening.stock import Stock, noun_of
from kgverb.slots.phrasebook import Position
from kgverb.surface.inflection import is_plural
from kgverb.surface.labels import reword
from kgverb.tables import read_toml

_SHORT_WORDS = 12
_EDITION_OF_THE = 3  # words that a plural class may gain
_FREELY_NAMED = (Kind.PERSON, Kind.WORK)  # their names need not say what they are


@cache
def opening_slots(kind: Kind) -> frozenset[str]:
    """The slots from whose values an opening may choose."""
    recipe = read_toml("english/planning.toml")["openings"][kind]
    genre = ["genre"] if kind is Kind.WORK else []
    return frozenset([*genre, "country", *recipe["heads"], *chain(*recipe["modifiers"])])


def opening_entries(stock: Stock, may_name: bool) -> list[Entry]:
    """In the order in which they are said; none if the subject has no noun."""
    head = choose_head(stock, may_name)
    if head is None:
        return []
    phrase, dates = modified(stock, head), life_dates(stock)
    if stock.length != "short":
        return dates + phrase
    phrase = _shortened(phrase + dates, head.item.slot, stock)
    if len(phrase) == 1:
        noun = phrase[0]
        phrase += any_modifier(stock, noun, lambda entry: _count_words([noun, entry], stock) <= _SHORT_WORDS)
    is_classless = stock.about.kind is Kind.CONCEPT and not stock.about.implied_noun
    if len(phrase) == 1 and is_classless and not head.facts[0].predicate.iri:
        return []  # a sentence with one fact tells more than "entity"
    return [fuller_head(stock, phrase[0])] if _count_words(phrase, stock) == 1 else phrase


def _shortened(entries: list[Entry], head_slot: str, stock: Stock) -> list[Entry]:
    """Drops the last modifiers, as few as will do, and cuts the lists that claim no completeness."""
    cut = _with_lists_cut(entries, stock)
    modifiers = [entry for entry in entries if entry.item.slot != head_slot]
    if modifiers and _count_words(cut, stock) > _SHORT_WORDS:
        stock.omissions.add(modifiers[-1].facts, "length")
        return _shortened([entry for entry in entries if entry is not modifiers[-1]], head_slot, stock)
    for whole, part in zip(entries, cut, strict=True):
        stock.omissions.add(whole.facts[len(part.facts) :], "length")
    return cut


def _with_lists_cut(entries: list[Entry], stock: Stock) -> list[Entry]:
    cut = list(entries)
    for number in range(len(cut)):
        while _can_be_cut(cut[number]) and _count_words(cut, stock) > _SHORT_WORDS:
            cut[number] = replace(cut[number], facts=cut[number].facts[:-1])
    return cut


def _can_be_cut(entry: Entry) -> bool:
    return len(entry.facts) > 1 and (entry.value == "noun" or entry.listing is Listing.CHAIN)


def _count_words(entries: list[Entry], stock: Stock) -> int:
    """No fewer than the entries take, with their prepositions, articles and "and"."""
    said = (reword(label_of(fact.value), entry.item.slot) for entry in entries for fact in entry.facts)
    labels = sum(len(words.split()) or 1 for words in said)
    ands = sum(len(entry.facts) > 1 and entry.listing is Listing.AND for entry in entries)
    editions = sum(entry.item.slot == "instance_of" and is_plural(noun_of(entry)) for entry in entries)
    return labels + 2 * ands + _EDITION_OF_THE * editions + sum(_own_words(entry, stock) for entry in entries)


def _own_words(entry: Entry, stock: Stock) -> int:
    """The most words that a phrase adds to its value, counting a modifier's gap for an article."""
    phrases = stock.book.phrases(entry.item, stock.about.kind)
    lengths = (
        len(phrase.tokens) - (phrase.position is Position.HEAD) - 2 * (phrase.position is Position.ASIDE)
        for phrase in phrases
        if phrase.position in (Position.HEAD, Position.AFTER, Position.ASIDE)
    )
    return max(lengths, default=0)


def is_circular(opening: list[Entry], stock: Stock) -> bool:
    """Whether an opening only repeats the name: "The Battle of Varn was a battle"."""
    if len(opening) != 1 or opening[0].item.slot != "instance_of" or stock.about.kind in _FREELY_NAMED:
        return False
    return f" {noun_of(opening[0])} ".lower() in f" {label_of(stock.about.subject.thing)} ".lower()
