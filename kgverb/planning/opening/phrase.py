"""The whole noun phrase, and its limit as a short description."""

from dataclasses import replace
from functools import cache
from itertools import chain

from kgverb.facts import Kind, label_of
from kgverb.messages import Entry, Listing
from kgverb.planning.claims import Omissions
from kgverb.planning.opening.modifiers import any_modifier, life_dates, modified
from kgverb.planning.opening.nouns import choose_head, fuller_head
from kgverb.planning.opening.stock import Stock
from kgverb.tables import read_toml

_SHORT_WORDS = 12
_ONE_WORD = 2  # as _count_words has it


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
    phrase += dates
    phrase += any_modifier(stock, head) if len(phrase) == 1 else []
    is_classless = stock.about.kind is Kind.CONCEPT and not stock.about.implied_noun
    if len(phrase) == 1 and is_classless and not head.facts[0].predicate.iri:
        return []  # a sentence with one fact tells more than "entity"
    phrase = _shortened(phrase, head.item.slot, stock.omissions)
    return [fuller_head(stock, phrase[0])] if _count_words(phrase) == _ONE_WORD else phrase


def _shortened(entries: list[Entry], head_slot: str, omissions: Omissions) -> list[Entry]:
    """Cuts lists that claim no completeness, and then whole modifiers, until the words are few enough."""
    while _count_words(entries) > _SHORT_WORDS:
        lists = [number for number, entry in enumerate(entries) if _can_be_cut(entry)]
        modifiers = [number for number, entry in enumerate(entries) if entry.item.slot != head_slot]
        if lists:
            entry = entries[lists[0]]
            omissions.add(entry.facts[-1:], "length")
            entries[lists[0]] = replace(entry, facts=entry.facts[:-1])
        elif modifiers:
            omissions.add(entries.pop(modifiers[-1]).facts, "length")
        else:
            break
    return entries


def _can_be_cut(entry: Entry) -> bool:
    return len(entry.facts) > 1 and (entry.value == "noun" or entry.listing is Listing.CHAIN)


def _count_words(entries: list[Entry]) -> int:
    """No fewer than the entries take, with their prepositions, articles and "and"."""
    labels = sum(len(label_of(fact.value).split()) or 1 for entry in entries for fact in entry.facts)
    ands = sum(len(entry.facts) > 1 and entry.listing is Listing.AND for entry in entries)
    return labels + 2 * ands + 2 * len(entries) - 1
