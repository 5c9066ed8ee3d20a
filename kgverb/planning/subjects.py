"""A subject's profile: its kind, whether it still exists, and how to refer to it."""

from collections.abc import Callable, Iterable

from kgverb.facts import Absent, Entity, Fact, Kind, Predicate, Thing, label_of
from kgverb.messages import Subject, Tense
from kgverb.planning.classes import implied_noun, is_housekeeping, kind_of, marks_of_class, noun_for
from kgverb.planning.dates import Day, first_day, last_day
from kgverb.planning.lives import Life, life_of
from kgverb.planning.names import short_name
from kgverb.planning.signs import FactsBySlot, dates_of, facts_by_slot, labels_of
from kgverb.planning.states import sounds_former
from kgverb.records import record
from kgverb.slots.matching import GENDER, SlotMap
from kgverb.tables import read_toml

_KINDS = read_toml("english/kinds.toml")
_PLANNING = read_toml("english/planning.toml")
_PRONOUNS = {gender: pronoun for pronoun, genders in _KINDS["pronouns"].items() for gender in genders}


@record
class Profile:
    kind: Kind
    life: Life
    subject: Subject
    classes: tuple[str, ...] = ()
    birth: Day | None = None  # the first day on which a person may have been born
    death: Day | None = None  # the last day on which it may have died or been dissolved
    is_housekeeping: bool = False
    is_fictional: bool = False
    is_type: bool = False  # a kind of thing, as a genre is
    implied_noun: str = ""  # if it has no class
    has_past_countries: bool = False  # undated, so that its regions too may be of any age
    is_people: bool = False


def profile(entity: Entity, slots: SlotMap, today: Day, is_excluded: Callable[[Predicate], bool]) -> Profile:
    """Reads every sign, also those that will not be said."""
    facts = facts_by_slot(entity, slots)
    classes = labels_of(facts, "instance_of")
    marks = frozenset().union(*map(marks_of_class, classes))
    is_page = "housekeeping" in marks and all(map(is_housekeeping, classes))
    noun = "" if classes else implied_noun((entity.label or "").partition(" (")[0], facts)
    # "book publishing company" is a kind of company and not one, whatever its industry.
    is_common = "subclass_of" in facts and not (classes or noun) and (entity.label or "").islower()
    kind = Kind.CONCEPT if is_page or is_common else entity.kind or kind_of(classes, facts, noun)
    if noun and kind is not kind_of(classes, facts, noun):
        noun = ""  # the dialect knows better
    if noun:
        classes, marks = [noun], marks_of_class(noun)
    life = life_of(entity, kind, facts, marks, slots, today)
    deaths = dates_of(facts, "date_of_death" if kind is Kind.PERSON else "dissolved")
    genders = (fact for fact in facts.get(GENDER, ()) if not is_excluded(fact.predicate))
    pronoun = _pronoun(genders) if kind is Kind.PERSON else "it"
    name = entity.label or _PLANNING["unnamed_subject"].format(noun_for(kind))
    superclasses = tuple([Thing("", label) for label in labels_of(facts, "subclass_of")])
    subject = Subject(
        Thing(entity.iri, name, broader=superclasses, classes=(*classes, *labels_of(facts, "taxon_rank"))),
        pronoun,
        Tense.PAST if life is Life.ENDED else Tense.PRESENT,
        short_name=_later_name(name, facts) if kind is Kind.PERSON else "",
        # "They" for one person of unknown gender reads as several, and so only the name is clear.
        has_pronoun=pronoun != "they",
    )
    forms = labels_of(facts, "form_of_work")
    births = dates_of(facts, "date_of_birth")
    birth = min(map(first_day, births)) if births else None
    death = max(map(last_day, deaths)) if deaths else None
    is_type = "type" in marks and kind is Kind.CONCEPT
    has_past = kind is Kind.PLACE and _has_past_countries(facts.get("country", ()))
    return Profile(
        kind,
        life,
        subject,
        (*classes, *forms),
        birth,
        death,
        is_page,
        "fictional" in marks,
        is_type,
        noun,
        has_past,
        "people" in marks and kind is Kind.CONCEPT,
    )


def _later_name(name: str, facts: FactsBySlot) -> str:
    # A recording artist's two words may be a stage name.
    countries = [] if "record_label" in facts else labels_of(facts, "citizenship")
    return short_name(name, labels_of(facts, "family_name"), labels_of(facts, "given_name"), countries)


def _has_past_countries(countries: Iterable[Fact]) -> bool:
    """Several past countries, one of them undated: the graph does not always say what has ended."""
    past = [
        fact
        for fact in countries
        if type(state := fact.value) is Thing and (state.has_ended or sounds_former(label_of(state)))
    ]
    return len(past) > 1 and any(not (fact.start or fact.end) for fact in past)


def pronoun_of(gender: str | None) -> str:
    return _PRONOUNS.get((gender or "").lower(), "they")


def _pronoun(genders: Iterable[Fact]) -> str:
    current = [fact for fact in genders if fact.end in (None, Absent.NONE) and not fact.blocked]
    if len(current) == 1:
        return pronoun_of(label_of(current[0].value))
    best = max((fact.rank for fact in current), default=None)
    pronouns = {pronoun_of(label_of(fact.value)) for fact in current if fact.rank == best}
    return pronouns.pop() if len(pronouns) == 1 else "they"
