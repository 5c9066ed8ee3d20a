"""A generation grammar: each relation's wordings, counted by the context that they were seen in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from kgverb.surface.lexicon import entries

Words = tuple[str, ...]

SUBJECT, OBJECT = "<A>", "<B>"
RELATIVES = entries("grammar", "words", "relatives")
BARE, FIRST, LAST, LATER = "bare", "first", "last", "later"
ACTIVE, PASSIVE, INFINITIVE, PARTICIPLE = "active", "passive", "infinitive", "participle"
_SUBJECT_RELATIVES = {"which", "who", "that"}
_LINKS = RELATIVES | {"and", ",", "{subject}", "{that}", "{who}"}


class State(NamedTuple):
    """What a constituent shows to the rules that take it in. It refines the paper's (non)terminal."""

    form: str  # of its head's words: "name", "date", "passive"
    # Its head is all there is (BARE), is the subject of what follows (FIRST), ends it (LAST), or else LATER.
    place: str = BARE
    verbs: int = 0  # its finite verbs, counted up to two
    link: str = ""  # how its last triple was joined: "and", ", which", PARTICIPLE
    last: str = ""  # the form of that triple's other side

    @property
    def is_bare(self) -> bool:
        return self.place == BARE

    @property
    def is_displaced(self) -> bool:
        return self.place in (LAST, LATER)


class Wording(NamedTuple):
    """A triple's words, with its two sides as <A> and <B>."""

    words: Words
    is_reversed: bool  # the head, which other triples join, is <B>

    @property
    def head(self) -> str:
        return OBJECT if self.is_reversed else SUBJECT

    @property
    def dependent(self) -> str:
        return SUBJECT if self.is_reversed else OBJECT

    @property
    def ordering(self) -> str:
        """Where the relation's words stand: "A r B", or "B A" if it is unsaid."""
        marks = [word[1] if word in (SUBJECT, OBJECT) else "r" for word in self.words]
        return " ".join(mark for place, mark in enumerate(marks) if marks[place - 1 : place] != [mark])

    def apply(self, head: State, dependent: State, verbs: int) -> State:
        """The state of the constituent that this wording, with so many finite verbs, makes of two."""
        after = self.words[self.words.index(self.head) + 1 :]
        link = " ".join(takewhile(_LINKS.__contains__, after))
        link = PARTICIPLE if after and after[0].endswith("ing") else link
        relatives = RELATIVES.intersection(link.split())
        if head.form == ACTIVE and ("to", self.head) in pairwise(self.words):
            head = head._replace(form=INFINITIVE, verbs=0)
        if not after:
            place = LAST if head.place in (BARE, LAST) else LATER
            link = head.link  # its end is still as it was
        elif self.words[0] != self.head or after[0] == "'s" or relatives - _SUBJECT_RELATIVES:
            place = LATER
        else:
            place = LATER if head.is_displaced else FIRST
        return State(
            head.form,
            place,
            min(2, head.verbs + verbs),
            f"{link} verb".lstrip() if verbs and after and link == "," else link,
            dependent.form,
        )


class Context(NamedTuple):
    is_root: bool  # the head is the sentence's
    head: State
    dependent: State  # only its form and place are kept
    previous: str  # the relation that the head took last
    kind: str  # the head's: "person"; a concept's is itself


@dataclass
class Grammar:
    rules: dict[str, Counter[tuple[Wording, Context]]] = field(default_factory=lambda: defaultdict(Counter))
    lexicon: dict[str, Counter[Words]] = field(default_factory=lambda: defaultdict(Counter))
    # How often a constituent, at the root or below it, ended in a state, and how often it reached it.
    endings: dict[tuple[bool, State], tuple[int, int]] = field(default_factory=dict)
    verbs: frozenset[str] = frozenset()  # the words that are tagged as finite
    positions: dict[str, float] = field(default_factory=dict)  # how late in a text a relation is said, 0 to 1
    largest: int = 1  # the most triples that a sentence may say
