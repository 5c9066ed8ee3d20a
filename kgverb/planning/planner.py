"""Plans an entity's description: which facts, in which order, in which sentences."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from kgverb.facts import Entity, Fact, Kind, Predicate, Text
from kgverb.frames import MAX_ITEMS, Role
from kgverb.messages import Entry, Message
from kgverb.planning.choosing import TimedClaim, choose_claims, choose_values, rank_values
from kgverb.planning.claims import Claim, Omissions, PredicateFilter, Vetter
from kgverb.planning.dates import as_day
from kgverb.planning.grouping import can_be_verb, into_sentences, message_of, order_of
from kgverb.planning.opening import Opening
from kgverb.planning.repeats import drop_implied, joined, without_covered
from kgverb.planning.salience import Salience
from kgverb.planning.subjects import Life, Profile, profile
from kgverb.planning.timing import Timing
from kgverb.results import Omission
from kgverb.settings import Settings
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import Position

_ALIAS = Predicate("http://www.w3.org/2004/02/skos/core#altLabel", "alias")
_MOST_CLAIMS = 8  # of a paragraph, after its opening
_ITEMS_OF_SENTENCE = 3  # what the one sentence of that length aims at


@dataclass(frozen=True, slots=True)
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
        vetter = Vetter(entity, about, self._slots, self._only, self._exclude, self._today)
        is_full = self._length == "full"
        aliases = [Fact(_ALIAS, Text(alias)) for alias in entity.aliases] if is_full else []
        claims, omissions = vetter.claims((*entity.facts, *aliases)), vetter.omissions
        messages = self._messages(self._ranked(claims, about, omissions), about, omissions)
        quotes = [fact for fact in entity.comments if is_full and vetter.is_asked_for(fact.predicate)]
        omitted = [Omission(predicate, reason, count) for (predicate, reason), count in omissions.items()]
        return Plan(messages, quotes, tuple(omitted), about.is_housekeeping)

    def _ranked(self, claims: list[Claim], about: Profile, omissions: Omissions) -> list[TimedClaim]:
        meanings = {claim.meaning for claim in claims}
        claims = joined(claims if self._only else without_covered(claims, omissions), about.kind, self._book)
        timed = [(claim, Timing(claim, about, self._today)) for claim in claims]
        for claim, timing in timed:
            if len(claim.facts) > 1 and claim.meaning != "parent":
                scores = rank_values(claim, timing, self._salience, meanings)
                if not self._only:
                    drop_implied(claim, timing, scores, self._length != "full", omissions)
        return timed

    def _messages(self, claims: list[TimedClaim], about: Profile, omissions: Omissions) -> list[Message]:
        by_meaning = {claim.meaning: (claim, timing) for claim, timing in reversed(claims)}
        opening = Opening(by_meaning, about, self._book, omissions, self._length).entries()
        rest = self._rest([pair for pair in claims if pair[0].facts], by_meaning, about, omissions, opening)
        messages = []
        if opening:
            role = Role.SHORT if self._length == "short" else self._complete(opening, rest, about)
            messages.append(message_of(about.kind, role, about.subject, opening))
        for entries in into_sentences(rest, about.kind, self._book):
            if messages and self._length in ("short", "sentence"):
                omissions.add((fact for entry in entries for fact in entry.facts), "length")
            else:
                messages.append(message_of(about.kind, Role.LATER, about.subject, entries))
        return messages

    def _rest(
        self,
        claims: list[TimedClaim],
        meanings: Collection[str],
        about: Profile,
        omissions: Omissions,
        opening: list[Entry],
    ) -> list[tuple[int, Entry]]:
        """The entries after the opening, in order, each with its group of topics."""
        chosen = self._chosen(claims, meanings, about, opening)
        said = {id(claim) for claim, _ in chosen}
        omissions.add(
            (fact for claim, _ in claims if id(claim) not in said for fact in claim.facts), "length"
        )
        # A town's former mayors are the first thing that a crowded paragraph can spare.
        only_current = (
            about.kind is not Kind.PERSON and about.life is Life.GOING and len(claims) > _MOST_CLAIMS
        )
        entries = []
        for claim, timing in sorted(chosen, key=lambda pair: order_of(pair[0].slot, about.kind)):
            facts, unsaid = (
                (claim.facts, [])
                if self._length == "full"
                else choose_values(claim, timing, only_current, omissions)
            )
            group = order_of(claim.slot, about.kind)[0]
            entries += [
                (group, entry) for entry in timing.entries(facts, unsaid + claim.withheld, self._book)
            ]
        return entries

    def _chosen(
        self, claims: list[TimedClaim], meanings: Collection[str], about: Profile, opening: list[Entry]
    ) -> list[TimedClaim]:
        if self._length == "full":
            return claims
        if self._length == "short" and opening:
            return []
        most = {"paragraph": _MOST_CLAIMS, "sentence": 1 if opening else _ITEMS_OF_SENTENCE, "short": 1}[
            self._length
        ]
        chosen = choose_claims(claims, most, meanings, about, self._salience, self._book)
        return chosen or ([] if opening else claims[:most])

    def _complete(self, opening: list[Entry], rest: list[tuple[int, Entry]], about: Profile) -> Role:
        """Moves the next entry into an opening that wants a verb of its own; gives the opening's role."""
        is_unknown = about.life is Life.UNKNOWN
        wants_more = is_unknown or (self._length == "sentence" and len(opening) < _ITEMS_OF_SENTENCE)
        if wants_more and rest and len(opening) < MAX_ITEMS:
            entry = rest[0][1]
            phrases = self._book.phrases(entry.item, about.kind)
            is_noun = any(phrase.position in (Position.HEAD, Position.BEFORE) for phrase in phrases)
            is_new = all(entry.item.slot != other.item.slot for other in opening)
            if is_new and not is_noun and can_be_verb(entry, about.kind, self._book):
                opening.append(rest.pop(0)[1])
                return Role.APPOSITION if is_unknown else Role.OPENING
        return Role.REPUTE if is_unknown else Role.OPENING
