"""A message is one sentence to be written, with its values: what planning hands to the surface."""

from enum import StrEnum

from kgverb.facts import Fact, Thing
from kgverb.frames import Frame, Item, Template
from kgverb.records import record


class Tense(StrEnum):
    PRESENT = "present"
    PERFECT = "perfect"
    PAST = "past"


class Listing(StrEnum):
    """How an entry's values are joined."""

    AND = "and"  # A, B and C
    RANGE = "range"  # 1809–1865
    CHAIN = "chain"  # Kent, England


@record
class Subject:
    thing: Thing  # its label is the name to use in this sentence
    pronoun: str = "it"  # he, she, they or it
    tense: Tense = Tense.PRESENT  # of the verbs that belong to no item
    is_named: bool = True  # False: the sentence may use the pronoun
    short_name: str = ""  # for later mentions, such as a surname
    has_pronoun: bool = True  # False where only the name is safe or clear


@record
class Entry:
    """What one item says. Every fact is said, in order, with whatever dates and details it still carries."""

    item: Item
    facts: tuple[Fact, ...]
    tense: Tense = Tense.PRESENT
    listing: Listing = Listing.AND
    label: str = ""  # the words of an open slot's {label}
    value: str = "any"  # the slot's type of value, which decides articles and letter case
    relative: "Message | None" = None  # a clause about the last value


@record
class Message:
    frame: Frame
    subject: Subject
    entries: tuple[Entry, ...]  # one for each of the frame's items
    templates: tuple[Template, ...] = ()  # if a planner that saw the values has chosen them already
