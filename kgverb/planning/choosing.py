"""Which claims a description of limited length makes, and which of their values it names."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from operator import itemgetter

from kgverb.facts import Date, Fact, Kind, Quantity, Rank, Thing, label_of
from kgverb.frames import Shape
from kgverb.messages import Entry
from kgverb.planning.claims import Claim, Omissions
from kgverb.planning.grouping import can_be_verb
from kgverb.planning.lives import Life
from kgverb.planning.repeats import echoes, is_named_in
from kgverb.planning.salience import Salience
from kgverb.planning.states import exists_today
from kgverb.planning.subjects import Profile
from kgverb.planning.timing import Status, Timing, is_worded_neutrally
from kgverb.planning.values import others, undated
from kgverb.slots.matching import is_encyclopedic
from kgverb.slots.phrasebook import Phrasebook
from kgverb.tables import read_toml

TimedClaim = tuple[Claim, Timing]

_PLANNING = read_toml("english/planning.toml")
_NEEDLESS_WITH = _PLANNING["needless_with"]
_FEWEST_CLAIMS = 3  # below this many, even a dull claim is said
_ENOUGH_CLAIMS = 6  # above this many, an open slot is not
_DULL = 0.22
_TOO_DULL = 0.08
_MOST_VALUES = 3
_MOST_WORDS = 14  # of a list
_MOST_DIGITS = 4  # of a measure with more than two decimals
_CURRENT = 3.0  # a factor for a value that holds today


def rank_values(claim: Claim, timing: Timing, salience: Salience, meanings: Collection[str]) -> list[float]:
    """Orders the claim's facts, the best first, and gives their scores."""

    def order(scored: tuple[float, Fact]) -> tuple[float, int]:
        score, fact = scored
        date = fact.start or fact.when
        if type(fact.value) is Quantity and not date:
            amount = fact.value.amount.normalize()
            return len(amount.as_tuple().digits), abs(amount.adjusted())  # round numbers first
        score *= _CURRENT if timing.is_current(fact) else 1.0
        return (-score * _for_duration(fact), -date.year) if date else (-score, 0)

    ranked = sorted(zip(salience.of_values(claim, meanings), claim.facts, strict=True), key=order)
    claim.facts = [fact for _, fact in ranked]
    return [score for score, _ in ranked]


def _for_duration(fact: Fact) -> float:
    """A post held for ten years tells more than one held for a summer."""
    if fact.start and type(fact.end) is Date:
        return (1 + min(max(fact.end.year - fact.start.year, 0), 15)) ** 0.4 / 1.5
    return 1.0


def _is_needless(claim: Claim, meanings: Collection[str]) -> bool:
    if claim.is_begun or any(other in meanings for other in _NEEDLESS_WITH.get(claim.meaning, ())):
        return True
    if claim.label:
        return is_encyclopedic(claim.facts[0].predicate) and len(meanings) > _ENOUGH_CLAIMS
    dull = _PLANNING["dull_values"].get(claim.meaning)
    return bool(dull) and all(re.search(dull, label_of(fact.value)) for fact in claim.facts)


def _first_entry(claim: Claim, timing: Timing, book: Phrasebook) -> Entry:
    return timing.entries(claim.facts[:1], (), book)[0]


def _ease(claim: Claim, timing: Timing, about: Profile, book: Phrasebook) -> float:
    """A factor for how well the claim would read."""
    # "including X", with one name out of many, tells little.
    ease = 0.6 if len(claim.withheld) > 2 * len(claim.facts) else 1.0
    if claim.label:
        return ease if type(claim.facts[0].value) is Thing else 0.8 * ease  # names before codes and flags
    if claim.meaning == "country" and claim.withheld and exists_today(about.subject.thing.label or ""):
        return 0.0  # a state's country is itself
    if claim.meaning == "subclass_of" and about.kind is not Kind.CONCEPT:
        return 0.0
    if about.life is Life.UNKNOWN:
        entry = _first_entry(claim, timing, book)
        if entry.item.shape is Shape.NEUTRAL and not is_worded_neutrally(entry.item, about.kind, book):
            return ease * (0.5 if claim.slot.time == "changing" else 0.1)
        return ease if can_be_verb(entry, about.kind, book) else 0.5 * ease
    return 0.0 if _lacks_the_present(claim, timing, about) else ease


def _lacks_the_present(claim: Claim, timing: Timing, about: Profile) -> bool:
    """Whether a claim has only former values where a reader would look for today's."""
    if about.life is not Life.GOING:
        return False
    is_expected = claim.slot.topic == "location" or (
        about.kind is not Kind.PERSON  # a person's past is told for its own sake
        and any(fact.rank is Rank.PREFERRED and timing.is_current(fact) for fact in claim.withheld)
    )
    return is_expected and all(timing.status(fact) is Status.FORMER for fact in claim.facts)


def _best_first(scored: list[tuple[float, TimedClaim]]) -> list[tuple[float, TimedClaim]]:
    return sorted(scored, key=itemgetter(0), reverse=True)


def choose_claims(
    claims: Sequence[TimedClaim],
    most: int,
    opening: str,
    meanings: Collection[str],
    about: Profile,
    salience: Salience,
    book: Phrasebook,
) -> list[TimedClaim]:
    """At most ``most`` claims that ``opening`` has not made, of a subject that has the slots ``meanings``."""
    scored: list[tuple[float, TimedClaim]] = []
    best = 0.0
    for worth, pair in _best_first([(salience.of_claim(pair[0], about.kind), pair) for pair in claims]):
        if not worth or (most == 1 and best >= max(worth, _DULL)):
            break  # ease only lowers a score, so no later claim can win
        if not (_is_needless(pair[0], meanings) or echoes(pair[0], opening, is_brief=True)):
            scored.append((worth * _ease(*pair, about, book), pair))
            best = best if pair[0].label else max(best, scored[-1][0])
    scored = _best_first(scored)
    if most > 1 and about.life is Life.UNKNOWN and not about.subject.has_pronoun:
        # Each would need a sentence of its own that starts with the name: "Reed's genres include".
        lone = [row for row in scored if not can_be_verb(_first_entry(*row[1], book), about.kind, book)]
        scored = others(scored, lone[1:])
    chosen = [pair for worth, pair in scored if worth >= _DULL and not pair[0].label][:most]
    # Of a predicate with no slot nothing is known, not even that it is dull.
    chosen += [pair for worth, pair in scored if worth and pair[0].label][
        : max(0, min(most, _ENOUGH_CLAIMS) - len(chosen))
    ]
    dull = [pair for worth, pair in scored if _TOO_DULL < worth < _DULL and not pair[0].label]
    return chosen + dull[: max(0, min(most, _FEWEST_CLAIMS) - len(chosen))]


def choose_values(
    claim: Claim, timing: Timing, only_current: bool, opening: str, omissions: Omissions
) -> tuple[list[Fact], list[Fact]]:
    """The facts to say, without the dates and details that would clutter a list, and the rest."""
    facts = claim.facts
    if len(facts) > _MOST_VALUES:
        # A film's director is seldom the one to name first in its cast.
        facts = sorted(facts, key=lambda fact: is_named_in(opening, fact))
    if len(facts) > 1:
        if only_current:
            facts = [*filter(timing.is_current, facts)] or facts
        # To leave out one short value would take as many words as to say it.
        facts = facts[: _MOST_VALUES + (len(facts) == _MOST_VALUES + 1 and not claim.withheld)]
        while len(facts) > 2 and sum([len(label_of(fact.value).split()) for fact in facts]) > _MOST_WORDS:
            facts.pop()
    unsaid = others(claim.facts, facts)
    omissions.add(unsaid, "length")
    if claim.meaning in _PLANNING["steady_slots"]:
        facts = [_rounded(replace(fact, when=None) if timing.is_recent(fact) else fact) for fact in facts]
    is_list = len(facts) > 1 or bool(unsaid or claim.withheld)
    return [_uncluttered(fact, claim.slot.time == "event", is_list) for fact in facts], unsaid


def _rounded(fact: Fact) -> Fact:
    """As in "about 606 square kilometers", for a conversion's 606.423602."""
    value = fact.value
    if type(value) is not Quantity or not value.amount.is_finite():
        return fact
    _, digits, exponent = value.amount.normalize().as_tuple()
    if len(digits) <= _MOST_DIGITS or int(exponent) >= -2:
        return fact
    amount = round(value.amount, max(0, 2 - value.amount.adjusted()))
    return replace(fact, value=replace(value, amount=amount, is_circa=True))


def _uncluttered(fact: Fact, is_event: bool, is_list: bool) -> Fact:
    if fact.details and is_list:
        fact = replace(fact, details=tuple(detail for detail in fact.details if detail.is_needed))
    is_half_dated = (fact.start is None) == (type(fact.end) is Date)
    return undated(fact) if is_event and (is_list or is_half_dated) else fact
