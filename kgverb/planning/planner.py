"""Plans an entity's description: which facts, in which order, in which sentences."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kgverb.facts import Entity, Fact, Kind, Predicate, Text
from kgverb.frames import MAX_ITEMS, Item, Role
from kgverb.messages import Entry, Message, Tense
from kgverb.planning.choosing import TimedClaim, choose_claims, choose_values, rank_values
from kgverb.planning.citations import with_citation
from kgverb.planning.claims import FURTHER_SLOTS, Claim, Omissions
from kgverb.planning.classes import noun_for
from kgverb.planning.dates import as_day
from kgverb.planning.filters import PredicateFilter
from kgverb.planning.grouping import Grouper, can_be_noun, can_be_verb, message_of, order_of
from kgverb.planning.lives import Life
from kgverb.planning.opening.phrase import is_circular, opening_entries, opening_slots
from kgverb.planning.opening.stock import Stock, relabelled
from kgverb.planning.places import mark_waters, with_address
from kgverb.planning.repeats import (
    IMPLIED,
    drop_implied,
    echoes,
    joined,
    mark_partial,
    without_covered,
    without_lifespan,
    words_said,
)
from kgverb.planning.salience import Salience
from kgverb.planning.subjects import Profile, profile
from kgverb.planning.superclasses import with_headings
from kgverb.planning.timing import Timing
from kgverb.planning.values import others, undated
from kgverb.planning.vetting import Vetter
from kgverb.records import record
from kgverb.results import Omission
from kgverb.settings import Settings
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import Slot
from kgverb.tables import read_toml

_ALIAS = Predicate("http://www.w3.org/2004/02/skos/core#altLabel", "alias")
_ITEMS_OF_SENTENCE = 3  # what the one sentence of that length aims at
# Without an opening, and after one.
_MOST_CLAIMS = {"paragraph": (8, 8), "sentence": (_ITEMS_OF_SENTENCE, 1), "short": (1, 0)}
_NEAREST = 3  # entries that may complete an opening
_WEIGHTY = 0.2  # the least weight of a slot that does
_CROWD = 6  # claims
_LEADING_TOPICS = frozenset(read_toml("english/planning.toml")["leading_topics"])


@record
class Plan:
    messages: Sequence[Message]
    quotes: Sequence[Fact]  # the graph's own prose
    omitted: tuple[Omission, ...]
    is_housekeeping: bool


class Planner:
    def __init__(self, slots: SlotMap, salience: Salience, settings: Settings, today: datetime.date) -> None:
        self._slots, self._book, self._salience, self._today = slots, slots.book, salience, as_day(today)
        self._only = PredicateFilter(settings.only, slots)
        self._exclude = PredicateFilter(settings.exclude, slots)
        self._length = "full" if settings.only else settings.length

    def plan(self, entity: Entity) -> Plan:
        about = profile(entity, self._slots, self._today, self._exclude.matches)
        plan = self._plan(entity, about, may_repeat_name=False)
        # A value that only repeats the name is better than silence, unless it makes someone their own child.
        is_silent = not (plan.messages or plan.quotes) and about.kind is not Kind.PERSON
        return self._plan(entity, about, may_repeat_name=True) if is_silent and plan.omitted else plan

    def _plan(self, entity: Entity, about: Profile, may_repeat_name: bool) -> Plan:
        vetter = Vetter(entity, about, self._slots, self._only, self._exclude, self._today, may_repeat_name)
        is_full = self._length == "full"
        aliases = [Fact(_ALIAS, Text(alias)) for alias in entity.aliases] if is_full else []
        claims, omissions = vetter.claims((*entity.facts, *aliases)), vetter.omissions
        messages = self._messages(self._timed(claims, about, omissions), about, omissions)
        if not messages and entity.label and vetter.obvious_classes:
            messages = self._bare_class(vetter.obvious_classes[0], about)
        quotes = [fact for fact in entity.comments if is_full and vetter.is_asked_for(fact.predicate)]
        omitted = [Omission(predicate, reason, count) for (predicate, reason), count in omissions.items()]
        return Plan(messages, quotes, tuple(omitted), about.is_housekeeping)

    def _bare_class(self, fact: Fact, about: Profile) -> list[Message]:
        """For a subject of which nothing can be said but that it is, say, human."""
        noun = relabelled(fact, noun_for(about.kind)) if about.kind is Kind.PERSON else fact
        entry = Entry(Item("bare_class"), (undated(noun),), value="noun")
        return [message_of(about.kind, Role.LATER, about.subject, [entry])]

    def _timed(self, claims: list[Claim], about: Profile, omissions: Omissions) -> list[TimedClaim]:
        if not self._only.is_set:
            claims = without_covered(claims, self._length != "full", omissions)
        if about.life is Life.ENDED and about.kind is not Kind.PERSON:
            without_lifespan(claims)
        mark_partial(claims, about.kind)
        if about.kind is Kind.PLACE:
            mark_waters(claims)
        return [
            (claim, Timing(claim, about, self._today)) for claim in joined(claims, about.kind, self._book)
        ]

    def _rank(self, claims: Iterable[TimedClaim], stock: Stock) -> None:
        """Orders each claim's values. That is costly, so it waits until a claim is to be said."""
        for claim, timing in claims:
            if len(claim.facts) > 1 and claim.meaning != "parent":  # a father and a mother keep their order
                scores = rank_values(claim, timing, self._salience, stock.claims)
                if not self._only.is_set:
                    drop_implied(claim, timing, scores, self._length != "full", stock.omissions)

    def _messages(self, claims: list[TimedClaim], about: Profile, omissions: Omissions) -> list[Message]:
        by_meaning = {pair[0].meaning: pair for pair in reversed(claims)}
        if len(by_meaning) < len(claims):  # a slot's own values come before those that it rejects
            by_meaning |= {pair[0].meaning: pair for pair in claims if _is_in_own_slot(pair[0])}
        stock = Stock(by_meaning, about, self._book, omissions, self._length)
        early = opening_slots(about.kind)
        self._rank([pair for pair in claims if pair[0].meaning in early], stock)
        opening = opening_entries(stock, may_name=not (self._only.is_set or self._exclude.is_set))
        rest = self._rest([pair for pair in claims if pair[0].facts], stock, opening)
        if is_circular(opening, stock) and self._can_open(rest, about):
            omissions.add(opening.pop().facts, IMPLIED)
        messages = []
        if opening:
            role = Role.SHORT if self._length == "short" else self._complete(opening, rest, about)
            messages.append(message_of(about.kind, role, about.subject, opening))
        grouper = Grouper(about.kind, about.subject.has_pronoun, self._book)
        for entries in grouper.sentences(rest):
            if messages and self._length in ("short", "sentence"):
                omissions.add((fact for entry in entries for fact in entry.facts), "length")
            else:
                is_after_rival = len(messages) > bool(opening) and grouper.leaves_it_unclear(
                    messages[-1].entries[-1], entries[0], is_first=len(messages) == 1
                )
                subject = replace(about.subject, has_pronoun=False) if is_after_rival else about.subject
                messages.append(message_of(about.kind, Role.LATER, subject, entries))
        return messages

    def _can_open(self, rest: list[tuple[Slot, Entry]], about: Profile) -> bool:
        """Whether the first entry after the opening could start the text."""
        if not rest or self._length not in ("paragraph", "full"):
            return False
        slot, entry = rest[0]
        is_leading = slot.topic in _LEADING_TOPICS and slot.name not in FURTHER_SLOTS
        return is_leading and entry.tense is not Tense.PERFECT and can_be_verb(entry, about.kind, self._book)

    def _rest(self, claims: list[TimedClaim], stock: Stock, opening: list[Entry]) -> list[tuple[Slot, Entry]]:
        """The entries after the opening, in order."""
        about, omissions = stock.about, stock.omissions
        is_full, said = self._length == "full", words_said(opening)
        if not is_full:
            if not (claims := self._chosen(claims, stock, opening, said)):
                return []
        elif not self._only.is_set:
            repeated = [pair for pair in claims if echoes(pair[0], said, is_brief=False)]
            omissions.add((fact for claim, _ in repeated for fact in claim.facts), IMPLIED)
            claims = others(claims, repeated)
        early = opening_slots(about.kind)
        self._rank([pair for pair in claims if pair[0].meaning not in early], stock)
        # A town's former mayors are the first thing that a crowded paragraph can spare.
        only_current = (
            about.kind is not Kind.PERSON and about.life is Life.GOING and len(stock.claims) > _CROWD
        )
        if "subclass_of" in stock.claims or about.is_people:
            claims = with_headings(claims, about.kind, self._book)
        if about.kind in (Kind.PLACE, Kind.STRUCTURE, Kind.EVENT):
            claims = with_address(claims)
        elif about.kind is Kind.WORK and is_full:
            claims = with_citation(claims, self._book)
        entries = []
        for claim, timing in sorted(claims, key=lambda pair: order_of(pair[0].slot, about.kind)):
            facts, unsaid = (
                (claim.facts, []) if is_full else choose_values(claim, timing, only_current, said, omissions)
            )
            entries += [
                (claim.slot, entry) for entry in timing.entries(facts, unsaid + claim.withheld, self._book)
            ]
        return entries

    def _chosen(
        self, claims: list[TimedClaim], stock: Stock, opening: list[Entry], said: str
    ) -> list[TimedClaim]:
        most = _MOST_CLAIMS[self._length][bool(opening)]
        has_room = most and (self._length != "sentence" or self._wants_more(opening, stock.about))
        chosen = (
            choose_claims(claims, most, said, stock.claims, stock.about, self._salience, self._book)
            if has_room
            else []
        )
        chosen = chosen or ([] if opening else claims[: min(most, _ITEMS_OF_SENTENCE)])
        kept = {id(claim) for claim, _ in chosen}
        stock.omissions.add(
            [fact for claim, _ in claims if id(claim) not in kept for fact in claim.facts], "length"
        )
        return chosen

    def _wants_more(self, opening: list[Entry], about: Profile) -> bool:
        is_slight = self._length == "sentence" and len(opening) < _ITEMS_OF_SENTENCE
        return (is_slight or about.life is Life.UNKNOWN) and len(opening) < MAX_ITEMS

    def _complete(self, opening: list[Entry], rest: list[tuple[Slot, Entry]], about: Profile) -> Role:
        """Moves an early entry into an opening that wants a verb of its own; gives the opening's role."""
        is_unknown = about.life is Life.UNKNOWN
        if self._wants_more(opening, about):
            for number, (slot, entry) in enumerate(rest if is_unknown else rest[:_NEAREST]):
                is_new = all(entry.item.slot != other.item.slot for other in opening)
                if (
                    is_new
                    and (slot.weight >= _WEIGHTY or (is_unknown and slot.weight > 0))
                    and not can_be_noun(entry.item, about.kind, self._book)
                    and can_be_verb(entry, about.kind, self._book)
                ):
                    opening.append(rest.pop(number)[1])
                    is_born = slot.name == "date_of_birth" and len(opening) < MAX_ITEMS
                    if is_born and rest[number : number + 1] and rest[number][0].name == "place_of_birth":
                        opening.append(rest.pop(number)[1])
                    return Role.APPOSITION if is_unknown else Role.OPENING
        return Role.REPUTE if is_unknown else Role.OPENING


def _is_in_own_slot(claim: Claim) -> bool:
    return claim.slot.name == claim.meaning and bool(claim.facts) and not claim.label
