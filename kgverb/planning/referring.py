"""How each sentence refers to its subject: by name, or by a pronoun where that is clear."""

from collections.abc import Sequence
from dataclasses import replace

from kgverb.facts import Kind, Thing
from kgverb.messages import Entry, Message, Subject
from kgverb.planning.subjects import label_of, pronoun_of

_MOST_PRONOUNS = 2  # sentences in a row


def refer(messages: Sequence[Message]) -> list[Message]:
    referred = list(messages[:1])
    pronouns = 0
    for number, message in enumerate(messages[1:], 1):
        subject, previous = message.subject, messages[number - 1]
        is_clear = previous.subject.thing == subject.thing and not _has_rival(previous, subject)
        # "They" for one person of unknown gender reads as several, and so only the name is clear.
        has_pronoun = subject.pronoun != "they" or message.frame.kind is not Kind.PERSON
        short_name = (
            "" if is_clear and has_pronoun and pronouns < _MOST_PRONOUNS else _short_name(message, messages)
        )
        is_long = len((short_name or subject.thing.label or "").split()) > 4
        if is_clear and has_pronoun and (pronouns < _MOST_PRONOUNS or is_long):
            subject, pronouns = (
                Subject(subject.thing, subject.pronoun, subject.tense, is_named=False),
                pronouns + 1,
            )
        else:
            pronouns = 0
            if short_name:
                subject = Subject(replace(subject.thing, label=short_name), subject.pronoun, subject.tense)
        referred.append(Message(message.frame, subject, message.entries, message.templates))
    return referred


def _has_rival(message: Message, subject: Subject) -> bool:
    """Whether the sentence speaks of someone else whom the subject's pronoun could mean."""
    return any(_is_rival(entry, subject.pronoun) for entry in message.entries)


def _is_rival(entry: Entry, pronoun: str) -> bool:
    if pronoun == "it":
        return entry.relative is not None
    genders = (fact.value.gender if isinstance(fact.value, Thing) else None for fact in entry.facts)
    return any(pronoun_of(gender) == pronoun if gender else entry.value == "person" for gender in genders)


def _short_name(message: Message, messages: Sequence[Message]) -> str:
    """The surname, unless someone else in the text may have it too."""
    name = message.subject.short_name
    values = (fact.value for other in messages for entry in other.entries for fact in entry.facts)
    return "" if not name or any(name in label_of(value).split()[1:] for value in values) else name
