"""One value in words, in the form that its phrase asks for."""

from kgverb.facts import Date, Precision, Quantity, Text, Thing, Value
from kgverb.frames import Frame, Role
from kgverb.messages import Entry
from kgverb.surface.dates import lead_in, say_date
from kgverb.surface.inflection import head_noun
from kgverb.surface.labels import HEADS, is_prose
from kgverb.surface.lexicon import pattern
from kgverb.surface.mending import dash_pages
from kgverb.surface.names import NounPhrases
from kgverb.surface.patterns import Use
from kgverb.surface.quantities import say_quantity
from kgverb.surface.things import NAME_KINDS, ThingForms, Words
from kgverb.surface.typography import retype_byline

_UNGROUPED = pattern("articles", "numbers", "ungrouped")


class ValueForms:
    def __init__(self, nouns: NounPhrases, locale: str) -> None:
        self._things = ThingForms(nouns, locale)
        self._locale = locale

    def say(self, value: Value, entry: Entry, use: Use, frame: Frame, has_era: bool = False) -> Words:
        if use.form == "label":
            return Words("", "", entry.label)
        if type(value) is Thing:
            return self._things.say(value, entry.value, entry.item.slot, use, frame)
        preposition = use.preposition.strip("{}") if use.preposition != "{on}" else "in"
        match value:
            case Date():
                return self._say_date(value, use, frame, has_era)
            case Quantity():
                is_grouped = not _UNGROUPED.search(entry.label or entry.item.slot)
                words = say_quantity(value, self._locale, is_modifier=use.is_modifier, is_grouped=is_grouped)
                words = words.removeprefix("1 ") if use.is_interval else words
                return Words(preposition, "about " if value.is_circa else "", words)
            case Text() if entry.value in (*NAME_KINDS, "noun"):
                # A name that a graph gives only as a string is mostly a person's.
                is_person = entry.value == "name" and head_noun(value.text) not in HEADS
                kind = "person" if is_person else entry.value
                name = retype_byline(value.text) if is_person and "author" in entry.item.slot else value.text
                return self._things.say(Thing("", name), kind, entry.item.slot, use, frame)
            case Text() if entry.item.slot == "pages":
                return Words(preposition, "", dash_pages(value.text))
            case Text() if entry.item.slot == "postal_code":
                return Words(preposition, "", " and ".join(value.text.rsplit(", ", 1)))
            case Text():
                words = " ".join(value.text.split())
                is_prose_here = is_prose(words) and not use.is_quoted
                return Words(preposition, "“", words, "”") if is_prose_here else Words(preposition, "", words)
        return Words(preposition, "", str(value))

    def _say_date(self, value: Date, use: Use, frame: Frame, has_era: bool = False) -> Words:
        is_brief = use.is_modifier or frame.role is Role.SHORT
        said = say_date(value, self._locale, Precision.YEAR if is_brief else Precision.DAY, has_era)
        if use.is_modifier:
            return Words("", lead_in(said, in_brackets=True), said.words.replace(" century", "-century"))
        if use.preposition:
            return Words(*said)
        return Words("", lead_in(said, use.in_brackets), said.words)
