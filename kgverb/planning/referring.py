"""How each sentence refers to its subject: by name, or by a pronoun where that is clear."""

from collections.abc import Sequence

from kgverb.facts import Kind, Thing, label_of
from kgverb.messages import Entry, Message, Subject
from kgverb.planning.classes import is_named_once
from kgverb.planning.grouping import is_turned
from kgverb.planning.subjects import pronoun_of
from kgverb.surface.labels import is_quoted_title
from kgverb.surface.lexicon import FUNCTION_WORDS

_MOST_PRONOUNS = 2  # sentences in a row, where there is a name short enough to repeat
_LONGEST_REPEATED = 3  # words


def refer(messages: Sequence[Message]) -> list[Message]:
    referred = list(messages[:1])
    pronouns = 0
    for number, message in enumerate(messages[1:], 1):
        subject, previous = message.subject, messages[number - 1]
        is_same = previous.subject.thing == subject.thing
        is_clear = subject.has_pronoun and is_same and not _has_rival(previous, subject)
        name = "" if is_clear and pronouns < _MOST_PRONOUNS else _short_name(subject, previous)
        if is_clear and (pronouns < _MOST_PRONOUNS or not (name or _can_repeat(message))):
            subject = Subject(subject.thing, subject.pronoun, subject.tense, is_named=False)
        elif name:
            thing = Thing(subject.thing.iri, name, classes=subject.thing.classes)
            subject = Subject(thing, subject.pronoun, subject.tense)
        pronouns = 0 if subject.is_named else pronouns + 1
        referred.append(Message(message.frame, subject, message.entries, message.templates))
    return referred


def _can_repeat(message: Message) -> bool:
    """Whether a thing's name is short and plain enough to stand for "it" or "its"."""
    thing, kind = message.subject.thing, message.frame.kind
    name = label_of(thing)
    if (
        kind is Kind.PERSON
        or name.islower()
        or len(name.split()) > _LONGEST_REPEATED
        or name.lower() in FUNCTION_WORDS
        or (kind is Kind.CONCEPT and is_named_once(thing.classes))
    ):
        return False
    # A title that ends in "s" or has punctuation makes a poor possessive.
    return kind is not Kind.WORK or not (
        name.endswith(("s", "!", "?", ".")) or "," in name or is_quoted_title(name, thing.classes)
    )


def _has_rival(message: Message, subject: Subject) -> bool:
    """Whether the sentence speaks of someone else whom the subject's pronoun could mean."""
    return any(_is_rival(entry, subject.pronoun) for entry in message.entries)


def _is_rival(entry: Entry, pronoun: str) -> bool:
    if pronoun == "it":
        return entry.relative is not None or is_turned(entry)
    genders = (fact.value.gender if isinstance(fact.value, Thing) else None for fact in entry.facts)
    # A list of people of unknown gender offers no one of them to a singular pronoun.
    may_be_rival = entry.value == "person" and len(entry.facts) == 1
    return any(pronoun_of(gender) == pronoun if gender else may_be_rival for gender in genders)


def _short_name(subject: Subject, previous: Message) -> str:
    """The surname; or, if the last sentence names someone else who has it, the name without its title."""
    name = subject.short_name
    values = (fact.value for entry in previous.entries for fact in entry.facts)
    if not (name and any(name in label_of(value).split()[1:] for value in values)):
        return name
    untitled, _, title = label_of(subject.thing).partition(", ")
    return untitled if " " in title else ""
