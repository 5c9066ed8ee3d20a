"""The noun phrase that says what a subject is: "an American singer", "a town in Kent, England"."""

import re
from dataclasses import replace

from kgverb.facts import Date, Fact, Kind, Precision, Predicate, Thing
from kgverb.frames import Item, Shape
from kgverb.messages import Entry, Listing
from kgverb.planning.claims import Claim, Omissions
from kgverb.planning.dates import coarsened
from kgverb.planning.repeats import IMPLIED, is_named_in, words_said
from kgverb.planning.states import exists_today
from kgverb.planning.subjects import (
    Life,
    Profile,
    genre_ending,
    head_phrase,
    implied_noun,
    is_past_class,
    kind_of_class,
    label_of,
    noun_for,
)
from kgverb.planning.timing import Status, Timing
from kgverb.planning.values import implies, undated
from kgverb.slots.phrasebook import Phrasebook, Position, Slot
from kgverb.surface.adjectives import adjective
from kgverb.tables import read_toml

_PLANNING = read_toml("english/planning.toml")
_OWN_WORD = Predicate("", None)  # marks a fact that is the planner's word, and not the graph's
_PAST_MARKER = re.compile(_PLANNING["past_marker"])
_MOST_OCCUPATIONS = 3
_MOST_MODIFIERS = 2  # values of one modifier
_SHORT_WORDS = 12
_LONGEST_NOUNS = 6  # words of a list of nouns


class Opening:
    """Takes what it says out of the claims, so that the rest of the description does not repeat it."""

    def __init__(
        self,
        claims: dict[str, tuple[Claim, Timing]],
        profile: Profile,
        book: Phrasebook,
        omissions: Omissions,
        length: str,
        may_name: bool,
    ) -> None:
        """``may_name``: whether a subject with no class may get a noun of the planner's own."""
        self._may_name = may_name
        self._claims, self._profile, self._book, self._omissions = claims, profile, book, omissions
        self._is_short, self._is_full = length == "short", length == "full"
        self._recipe = _PLANNING["openings"][profile.kind]

    def entries(self) -> list[Entry]:
        """In the order in which they are said; none if the subject has no noun."""
        head = self._head()
        if head is None:
            return []
        if self._profile.life is Life.ENDED and self._profile.kind is not Kind.PERSON:
            head = _with_label(head, _in_the_past(_label(head), self._profile.kind, self._is_short))
        before: list[Entry] = []
        after: list[Entry] = []
        for choices in self._recipe["modifiers"]:
            if found := next(filter(None, (self._modifier(meaning, head) for meaning in choices)), None):
                entry, is_before = found
                (before if is_before else after).append(entry)
        if self._profile.kind is Kind.PLACE and after:
            head, after[0] = _without_place(head, after[0])
        dates = self._life_dates() if self._profile.kind is Kind.PERSON else []
        if not self._is_short:
            return [*dates, *before, head, *after]
        return self._shortened(
            [*before, head, *after, *dates] if before or after or dates else self._widened(head)
        )

    def _widened(self, head: Entry) -> list[Entry]:
        """A noun alone tells little, so it takes the weightiest lasting fact that can follow it."""
        for claim, _ in sorted(self._claims.values(), key=lambda pair: -pair[0].slot.weight):
            slot, facts = claim.slot, self._current(claim.meaning)
            is_whole = len(facts) == 1 and not (claim.withheld or claim.is_cut or claim.label)
            is_fit = Position.AFTER in slot.positions and slot.time != "changing" and not slot.sensitive
            if is_whole and is_fit and not is_named_in(words_said([head]), facts[0]):
                shape = Shape.NAMED if Position.BEFORE in slot.positions else Shape.PLAIN
                return [head, self._entry(slot, self._take(claim.meaning, facts), shape)]
        return [head]

    def _shortened(self, entries: list[Entry]) -> list[Entry]:
        """Cuts lists that claim no completeness, and then whole modifiers, until the words are few enough."""
        while _count_words(entries) > _SHORT_WORDS:
            lists = [
                n
                for n, entry in enumerate(entries)
                if len(entry.facts) > 1 and (entry.value == "noun" or entry.listing is Listing.CHAIN)
            ]
            modifiers = [n for n, entry in enumerate(entries) if entry.value != "noun"]
            if lists:
                entry = entries[lists[0]]
                self._omissions.add(entry.facts[-1:], "length")
                entries[lists[0]] = replace(entry, facts=entry.facts[:-1])
            elif modifiers and len(entries) > 1:
                self._omissions.add(entries.pop(modifiers[-1]).facts, "length")
            else:
                break
        return entries

    def _current(self, meaning: str) -> list[Fact]:
        """The facts that can be said without a tense of their own."""
        if meaning not in self._claims:
            return []
        claim, timing = self._claims[meaning]
        facts = [fact for fact in claim.facts if not any(detail.is_needed for detail in fact.details)]
        current = [fact for fact in facts if timing.status(fact) <= Status.SINCE]
        is_past = self._profile.life is not Life.GOING
        if not current and (is_past or claim.slot.time == "changing"):
            return [fact for fact in facts if is_past or timing.status(fact) is Status.OPEN]
        return current

    def _take(self, meaning: str, facts: list[Fact]) -> tuple[Fact, ...]:
        claim = self._claims[meaning][0]
        claim.facts = [fact for fact in claim.facts if not any(fact is taken for taken in facts)]
        claim.is_begun = True
        return tuple(undated(replace(fact, details=()) if fact.details else fact) for fact in facts)

    def _entry(
        self, slot: Slot, facts: tuple[Fact, ...], shape: Shape = Shape.PLAIN, listing: Listing = Listing.AND
    ) -> Entry:
        return Entry(Item(slot.name, shape), facts, self._profile.subject.tense, listing, value=slot.value)

    def _head(self) -> Entry | None:
        for meaning in self._recipe["heads"]:
            claim = self._claims[meaning][0] if meaning in self._claims else None
            if claim and Position.HEAD in claim.slot.positions and (facts := self._nouns(claim)):
                head = self._entry(claim.slot, facts)
                if meaning in ("occupation", "instance_of") and self._profile.life is not Life.UNKNOWN:
                    claim.slot = self._book.slot("further_noun", self._profile.kind) or claim.slot
                return head
        kind = self._profile.kind
        slot, citizen = self._book.slot("instance_of", kind), self._book.slot("citizen", kind)
        if (
            citizen
            and not self._is_short
            and 0 < len(facts := self._current("citizenship")) <= _MOST_MODIFIERS
        ):
            return self._entry(citizen, self._take("citizenship", facts))
        is_needed = kind is Kind.TAXON or (self._is_short and kind is not Kind.CONCEPT)
        noun = (kind is not Kind.PERSON and implied_noun(self._claims)) or (is_needed and noun_for(kind))
        if slot and noun and self._may_name:
            return self._entry(
                slot, self._genre_for(genre_ending(noun)) or (Fact(_OWN_WORD, Thing("", noun)),)
            )
        return None

    def _nouns(self, claim: Claim) -> tuple[Fact, ...]:
        facts = self._current(claim.meaning)
        if not facts:
            # To call the living by what they were needs "former"; "was" would bury them.
            if self._profile.kind is not Kind.PERSON or not claim.facts or claim.facts[0].details:
                return ()
            fact = self._take(claim.meaning, claim.facts[:1])[0]
            return (_relabelled(fact, _PLANNING["former_noun"].format(label_of(fact.value))),)
        if claim.meaning == "instance_of":
            # A college that is also a "university building" is to be called a college.
            facts.sort(key=lambda fact: kind_of_class(label_of(fact.value)) not in (None, self._profile.kind))
        if self._profile.kind is Kind.WORK and (genre := self._genre_for(label_of(facts[0].value))):
            self._omissions.add(self._take(claim.meaning, facts[:1]), IMPLIED)
            return genre
        is_list = self._profile.kind is Kind.PERSON and claim.meaning != "instance_of"
        if is_list and not self._is_full:
            facts = self._generalised(claim, facts)
        facts = facts[: _MOST_OCCUPATIONS - self._is_short if is_list else 1]
        while len(facts) > 1 and sum(len(label_of(fact.value).split()) for fact in facts) > _LONGEST_NOUNS:
            facts.pop()
        return self._take(claim.meaning, facts)

    def _generalised(self, claim: Claim, facts: list[Fact]) -> list[Fact]:
        """Puts "actor" in the place of "stage actor" and "voice actor"."""
        for noun in _PLANNING["general_nouns"]:
            kinds = [fact for fact in facts if label_of(fact.value).endswith(f" {noun}")]
            if len(kinds) > 1:
                general = _relabelled(kinds[0], noun)
                claim.facts = [general if fact is kinds[0] else fact for fact in claim.facts]
                facts = [general if fact is kinds[0] else fact for fact in facts if fact not in kinds[1:]]
        return facts

    def _genre_for(self, noun: str) -> tuple[Fact, ...]:
        """A genre that can stand for the noun, as "drama film" does for "film"."""
        ending = " " + noun.lower()
        genres = [fact for fact in self._current("genre") if label_of(fact.value).lower().endswith(ending)]
        if not genres:
            return ()
        return self._take("genre", genres[:1])

    def _modifier(self, meaning: str, head: Entry) -> tuple[Entry, bool] | None:
        """The entry, and whether it stands before the noun."""
        facts = self._current(meaning)
        if not 0 < len(facts) <= _MOST_MODIFIERS or head.item.slot == "citizen":
            return None  # to name some of many would mislead
        claim, kind = self._claims[meaning][0], self._profile.kind
        slot = claim.slot
        if kind is not Kind.PLACE and is_named_in(words_said([head]), facts[0]):
            return None
        if Position.BEFORE in slot.positions:
            if isinstance(date := facts[0].value, Date):
                is_year = date.precision is Precision.YEAR or (
                    date.precision > Precision.YEAR and not self._is_full
                )
                return (self._entry(slot, _as_years(self._take(meaning, facts))), True) if is_year else None
            if kind is not Kind.PERSON and not _label(head).islower():
                claim.is_begun = True  # not "American United States federal agency"
                return None
            fitting = [fact for fact in facts if _has_adjective(fact) and not _is_former(_label(head), kind)]
            if len(fitting) == len(facts) or (fitting and kind is Kind.PERSON):
                return self._entry(slot, self._take(meaning, fitting)), True
        is_whole = not (claim.withheld or claim.is_cut) or slot.value == "place"
        if Position.AFTER not in slot.positions or not is_whole:
            return None
        shape = Shape.NAMED if Position.BEFORE in slot.positions else Shape.PLAIN
        if (
            kind is Kind.ORGANISATION
            and shape is Shape.NAMED
            and any(map(self._current, self._recipe["modifiers"][-1]))
        ):
            return None  # a second place follows
        if meaning in ("located_in", "location") and kind is not Kind.ORGANISATION:
            return self._region(claim, facts)
        return self._entry(slot, self._take(meaning, facts), shape), False

    def _region(self, claim: Claim, facts: list[Fact]) -> tuple[Entry, bool] | None:
        """ "Oxford County, Maine, United States": the region tells a place from its namesakes."""
        countries = self._current("country")
        if len(facts) > 1 or claim.withheld or len(countries) > 1:
            # It may reach beyond any one of them.
            return (
                None
                if countries or claim.withheld
                else (self._entry(claim.slot, self._take(claim.meaning, facts)), False)
            )
        region = self._take(claim.meaning, facts)[0]
        chain = [region]
        names = {label_of(fact.value) for fact in (region, *countries)}
        if type(region.value) is Thing and countries and "," not in label_of(region.value):
            parents = [parent for parent in region.value.broader if not parent.has_ended]
            is_named = len(parents) == 1 and parents[0].label and parents[0].label not in names
            if is_named and not implies(countries[0].value, parents[0], False):
                chain.append(Fact(_OWN_WORD, parents[0]))
        if countries and label_of(countries[0].value) != label_of(region.value):
            chain += self._take("country", countries)
        return self._entry(claim.slot, tuple(chain), listing=Listing.CHAIN), False

    def _life_dates(self) -> list[Entry]:
        dates = {
            meaning: facts
            for meaning in ("date_of_birth", "date_of_death")
            if (facts := self._current(meaning))
        }
        slot = self._book.slot("lifespan" if len(dates) == 2 else next(iter(dates), ""), Kind.PERSON)
        if slot is None or Position.ASIDE not in slot.positions:
            return []
        facts = tuple(fact for meaning, found in dates.items() for fact in self._take(meaning, found))
        listing = Listing.RANGE if len(facts) == 2 else Listing.AND
        return [self._entry(slot, _as_years(facts) if self._is_short else facts, listing=listing)]


def _count_words(entries: list[Entry]) -> int:
    """No fewer than the entries take, with their prepositions, articles and "and"."""
    labels = sum(len(label_of(fact.value).split()) or 1 for entry in entries for fact in entry.facts)
    return (
        labels
        + sum(1 if len(entry.facts) == 1 or entry.listing is not Listing.AND else 2 for entry in entries)
        - 1
    )


def _has_adjective(fact: Fact) -> bool:
    value = fact.value
    return bool(adjective(value if isinstance(value, Thing) else Thing("", label_of(value))))


def _as_years(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
    return tuple(
        replace(fact, value=coarsened(fact.value, Precision.YEAR)) if isinstance(fact.value, Date) else fact
        for fact in facts
    )


def _relabelled(fact: Fact, label: str) -> Fact:
    value = fact.value
    return replace(fact, value=replace(value, label=label) if isinstance(value, Thing) else Thing("", label))


def _label(head: Entry) -> str:
    return label_of(head.facts[0].value)


def _with_label(head: Entry, label: str) -> Entry:
    return replace(head, facts=(_relabelled(head.facts[0], label), *head.facts[1:]))


def _is_former(label: str, kind: Kind) -> bool:
    return kind is not Kind.PERSON and bool(_PAST_MARKER.match(label))


def _in_the_past(label: str, kind: Kind, is_short: bool) -> str:
    """ "was a country", not "was a historical country"; but with no verb, "former country"."""
    if not is_short:
        return _PAST_MARKER.sub("", label)
    is_marked = kind not in (Kind.PLACE, Kind.STRUCTURE, Kind.ORGANISATION) or is_past_class(label)
    return label if is_marked else _PLANNING["former_noun"].format(label)


def _without_place(head: Entry, place: Entry) -> tuple[Entry, Entry]:
    """ "commune in Ain, France", not "commune of France in Ain"."""
    noun = head_phrase(_label(head))
    preposition, _, named = _label(head)[len(noun) :].replace(" the ", " ").strip().partition(" ")
    if not named[:1].isupper():
        return head, place
    if any(label_of(fact.value).startswith(named) for fact in place.facts):
        return _with_label(head, noun), place
    has_country = any(exists_today(label_of(fact.value)) for fact in place.facts)
    if place.listing is Listing.CHAIN and exists_today(named) and not has_country:
        return _with_label(head, noun), replace(
            place, facts=(*place.facts, Fact(_OWN_WORD, Thing("", named)))
        )
    return _with_label(head, noun) if preposition == "in" else head, place
