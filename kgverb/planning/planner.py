"""Plans an entity's description: which facts, in which order, in which sentences."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from kgverb.facts import Entity, Fact, Kind, Predicate, Text
from kgverb.frames import MAX_ITEMS, Role
from kgverb.messages import Entry, Message
from kgverb.planning.choosing import rank_values, without_covered
from kgverb.planning.claims import Claim, Omissions, PredicateFilter, Vetter
from kgverb.planning.dates import as_day
from kgverb.planning.grouping import can_be_verb, into_sentences, message_of, order_of
from kgverb.planning.opening import Opening
from kgverb.planning.salience import Salience
from kgverb.planning.subjects import Life, Profile, label_of, profile
from kgverb.planning.timing import Timing, is_worded_neutrally
from kgverb.results import Omission
from kgverb.settings import Settings
from kgverb.slots.matching import SlotMap

_ALIAS = Predicate("http://www.w3.org/2004/02/skos/core#altLabel", "alias")
_MOST_CLAIMS = 8  # of a paragraph, after its opening
_FEWEST_CLAIMS = 3  # below this many, even a dull claim is said
_DULL = 0.15
_MOST_VALUES = 3
_SHORT_WORDS = 12

TimedClaim = tuple[Claim, Timing]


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
        if not self._only:
            claims = without_covered(claims, omissions)
        timed = [(claim, Timing(claim, about, self._today)) for claim in claims]
        for claim, timing in timed:
            rank_values(claim, timing, self._salience, omissions, not is_full, bool(self._only))
        messages = self._messages(timed, about, omissions)
        quotes = [fact for fact in entity.comments if is_full and vetter.is_asked_for(fact.predicate)]
        omitted = tuple(
            [Omission(predicate, reason, count) for (predicate, reason), count in omissions.items()]
        )
        return Plan(messages, quotes, omitted, about.is_housekeeping)

    def _messages(self, claims: list[TimedClaim], about: Profile, omissions: Omissions) -> list[Message]:
        by_meaning = {claim.meaning: (claim, timing) for claim, timing in reversed(claims)}
        opening = Opening(by_meaning, about, self._book, omissions, self._length).entries()
        role = Role.OPENING
        if self._length == "short" and opening:
            role, opening = Role.SHORT, _shortened(opening, omissions)
        rest = self._rest([pair for pair in claims if pair[0].facts], about, omissions, opening)
        if opening and role is Role.OPENING:
            role = self._complete(opening, rest, about)
        sentences = into_sentences(rest, about.kind, self._book)
        messages = [message_of(about.kind, role, about.subject, opening)] if opening else []
        messages += [message_of(about.kind, Role.LATER, about.subject, entries) for entries in sentences]
        if self._length in ("short", "sentence"):
            omissions.add(
                (fact for later in messages[1:] for entry in later.entries for fact in entry.facts), "length"
            )
            return messages[:1]
        return messages

    def _rest(
        self, claims: list[TimedClaim], about: Profile, omissions: Omissions, opening: list[Entry]
    ) -> list[tuple[int, Entry]]:
        """The entries after the opening, in order, each with its group of topics."""
        chosen = claims if self._length == "full" else self._choose(claims, about, opening)
        for claim, _ in claims if len(chosen) < len(claims) else ():
            if not any(claim is other for other, _ in chosen):
                omissions.add(claim.facts, "length")
        entries = []
        for order, claim, timing in sorted(
            ((order_of(claim.slot, about.kind), claim, timing) for claim, timing in chosen),
            key=lambda row: row[0],
        ):
            # To leave out one value would take as many words as to say it.
            most = (
                len(claim.facts)
                if self._length == "full" or len(claim.facts) == _MOST_VALUES + 1
                else _MOST_VALUES
            )
            said, unsaid = claim.facts[:most], claim.facts[most:]
            omissions.add(unsaid, "length")
            entries += [
                (order[0], entry) for entry in timing.entries(said, unsaid + claim.withheld, self._book)
            ]
        return entries

    def _choose(self, claims: list[TimedClaim], about: Profile, opening: list[Entry]) -> list[TimedClaim]:
        if self._length == "short" and opening:
            return []
        scored = sorted(((self._score(pair, about), pair) for pair in claims), key=lambda row: -row[0])
        most = _MOST_CLAIMS if self._length == "paragraph" else max(1, 3 - len(opening))
        chosen = [
            pair
            for place, (score, pair) in enumerate(scored[:most])
            if score > (_DULL if place >= _FEWEST_CLAIMS else 0)
        ]
        return chosen or ([] if opening else [pair for _, pair in scored[:most]])

    def _score(self, pair: TimedClaim, about: Profile) -> float:
        claim, timing = pair
        if claim.is_begun:
            return 0.0
        if about.life is Life.UNKNOWN and claim.slot.time == "lasting":
            item = timing.entries(claim.facts[:1], (), self._book)[0].item
            if not is_worded_neutrally(item, about.kind, self._book):
                return 0.0
        score = self._salience.of_claim(claim, about.kind)
        # "including X" with one name out of many tells little.
        return score / 2 if len(claim.withheld) > 2 * len(claim.facts) else score

    def _complete(self, opening: list[Entry], rest: list[tuple[int, Entry]], about: Profile) -> Role:
        """Moves the next entry into the opening where that wants a verb of its own; gives the opening's role."""
        is_unknown = about.life is Life.UNKNOWN
        wants_more = (
            is_unknown or self._length == "sentence" or (len(opening) == 1 and about.kind is not Kind.PERSON)
        )
        if wants_more and rest and len(opening) < MAX_ITEMS:
            entry = rest[0][1]
            is_light = len(entry.facts) <= 2 or self._length == "sentence"
            is_new = all(entry.item.slot != other.item.slot for other in opening)
            if is_light and is_new and can_be_verb(entry, about.kind, self._book):
                opening.append(rest.pop(0)[1])
                return Role.APPOSITION if is_unknown else Role.OPENING
        return Role.REPUTE if is_unknown else Role.OPENING


def _words(entries: Sequence[Entry]) -> int:
    """At least as many as the entries take, with a joining word or an article for each value."""
    return sum(len(label_of(fact.value).split()) + 1 for entry in entries for fact in entry.facts)


def _shortened(entries: list[Entry], omissions: Omissions) -> list[Entry]:
    from dataclasses import replace

    while _words(entries) > _SHORT_WORDS:
        longest = max(range(len(entries)), key=lambda number: len(entries[number].facts))
        entry = entries[longest]
        if (entry.listing == "chain" and len(entry.facts) > 1) or (
            entry.value == "noun" and len(entry.facts) > 1
        ):
            omissions.add(entry.facts[-1:], "length")
            entries[longest] = replace(entry, facts=entry.facts[:-1])
        elif entries[-1].value != "noun" and len(entries) > 2:
            omissions.add(entries.pop().facts, "length")
        else:
            break
    return entries
