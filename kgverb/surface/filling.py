"""Fills a template with a message's values."""

from collections.abc import Mapping

from kgverb.facts import Kind, Quantity, Text, Thing
from kgverb.frames import JOINER, Part, Role, Shape
from kgverb.messages import Entry, Listing, Message
from kgverb.surface import lexicon
from kgverb.surface.draft import Draft, Filled
from kgverb.surface.names import NounPhrases
from kgverb.surface.patterns import Agreement, Amount, Voice, compile_part, subject_gap
from kgverb.surface.subjects import Name, Subjects
from kgverb.surface.values import Values, Wording
from kgverb.tables import read_toml

_FRAGMENTS = (Role.SHORT, Role.RELATIVE)
# What tells a clause from the last, of the same slot: "its capital is A and its former capital was B".
_CONTRASTS = {Shape(shape): word for shape, word in read_toml("english/syntax.toml")["contrasts"].items()}
_RANGE = lexicon.pattern("articles", "numbers", "ranges")
_NOUN_GAPS = (("_:bare",), ("_:adjective",))


class Filler:
    def __init__(self, nouns: NounPhrases, locale: str) -> None:
        self.nouns = nouns
        self._subjects = Subjects(nouns, locale)
        self._values = Values(nouns, locale)

    def introduce(self, message: Message) -> tuple[Name, Voice]:
        """The subject's name, and the voice that its sentence starts in."""
        subject, frame = message.subject, message.frame
        name = self._subjects.name(subject.thing, frame.kind)
        is_relative = frame.role is Role.RELATIVE
        pronoun = "they" if name.is_plural and subject.pronoun == "it" else subject.pronoun
        is_name_due = subject.is_named and bool(name.words) and not is_relative
        return name, Voice(pronoun, is_name_due, name.is_plural, is_relative)

    def fill(
        self, message: Message, parts: tuple[Part, ...], relatives: Mapping[int, Filled] | None = None
    ) -> Filled:
        """``relatives`` has the relative clause of each item that has one."""
        name, voice = self.introduce(message)
        draft = Draft(name)
        joining = Agreement(message.subject.tense)
        before = ""
        for position, (item, tokens) in enumerate(parts):
            if not tokens:
                continue
            wording = None
            if item == JOINER:
                tokens = (",", "and") if tokens == ("and",) and _parts_clauses(parts, position) else tokens
                pattern = compile_part(tokens, before, False, joining, voice)
            else:
                entry = message.entries[item]
                if item and tokens[0] == "{its}":
                    tokens = _contrasted(tokens, entry, message.entries[item - 1])
                is_modifier = tokens[-1] == "_:bare" and _is_noun_next(parts, position)
                pattern = compile_part(tokens, before, is_modifier, self._agreement(entry, tokens), voice)
                if pattern.use:
                    wording = self._values.say(entry, pattern.use, message.frame)
                    if relatives and item in relatives:
                        wording = _with_relative(wording, relatives[item])
            draft.add(pattern, wording)
            before, voice = tokens[-1], pattern.voice
        return draft.finish(is_sentence=message.frame.role not in _FRAGMENTS)

    def _agreement(self, entry: Entry, tokens: tuple[str, ...]) -> Agreement:
        value = entry.facts[0].value
        is_list = len(entry.facts) > 1 and entry.listing is Listing.AND
        is_several = is_list and any(fact.value != value for fact in entry.facts[1:])
        if type(value) is Text and _RANGE.match(value.text) and "code" in entry.item.slot:
            return Agreement(entry.tense, True, entry.label)
        if isinstance(value, Quantity) and not value.unit:
            amount = Amount.ONE if value.amount == 1 and not is_several else Amount.MANY
            return Agreement(entry.tense, is_several, entry.label, amount)
        if (
            len(tokens) > 1
            and subject_gap(tokens) is not None
            and isinstance(value, Thing)
            and not is_several
        ):
            kind = Kind.PERSON if entry.value == "person" or value.gender else Kind.CONCEPT
            is_plural = self._subjects.name(value, kind).is_plural
            return Agreement(entry.tense, label=entry.label, is_name_plural=is_plural)
        return Agreement(entry.tense, is_several, entry.label)


def _contrasted(tokens: tuple[str, ...], entry: Entry, last: Entry) -> tuple[str, ...]:
    is_same = entry.item.slot == last.item.slot and entry.label == last.label
    word = is_same and _CONTRASTS.get(entry.item.shape)
    return (tokens[0], word, *tokens[1:]) if word else tokens


def _parts_clauses(parts: tuple[Part, ...], position: int) -> bool:
    """Whether an "and" starts a clause, which without a comma would seem to go on with a list."""
    if not 0 < position < len(parts) - 1:
        return False
    return parts[position + 1].tokens[:1] in (("{its}",), ("{subject}",))


def _is_noun_next(parts: tuple[Part, ...], position: int) -> bool:
    return position + 1 < len(parts) and parts[position + 1].tokens[:1] in _NOUN_GAPS


def _with_relative(wording: Wording, clause: Filled) -> Wording:
    offset = len(wording.text) + len(", ")
    marks = [
        (predicate, value, offset + start, offset + end) for predicate, value, start, end in clause.spans
    ]
    return wording._replace(text=f"{wording.text}, {clause.text}", marks=wording.marks + marks, is_open=True)
