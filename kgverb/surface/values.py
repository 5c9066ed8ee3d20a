"""An entry's values in words: the form that the phrase asks for, listed, with their details and dates."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Date, Fact, Kind, Precision, Quantity, Text, Thing, Value, identify
from kgverb.frames import Frame, Role, Shape
from kgverb.messages import Entry, Listing
from kgverb.surface.adjectives import adjective
from kgverb.surface.dates import lead_in, say_date, say_period
from kgverb.surface.inflection import head_noun
from kgverb.surface.labels import HEADS, has_open_comma, is_prose, place_preposition, reword, strip_qualifier
from kgverb.surface.lexicon import MEMO_SIZE, pattern
from kgverb.surface.lists import Piece, join, with_period
from kgverb.surface.names import NounPhrases
from kgverb.surface.patterns import Use
from kgverb.surface.quantities import say_quantity
from kgverb.surface.sounds import indefinite_article

_UNGROUPED = pattern("articles", "numbers", "ungrouped")
_LANGUAGE = re.compile(r"(?<!Sign)(?<!sign)(?<!programming) [Ll]anguage$")
_YEARS = re.compile(r" \(\d+[-–]\d+\)$")
_NAMES = ("person", "place", "name")
_PARTIAL = (Shape.PARTIAL, Shape.FORMER_PARTIAL, Shape.NEUTRAL_PARTIAL)
_UNKNOWN = "unknown"

Mark = tuple[str, str, int, int]  # a span's fields, its offsets still counted from the start of its gap


class Words(NamedTuple):
    """One value: "in" + "the " + "Netherlands". Only ``words`` are its span."""

    preposition: str
    article: str
    words: str
    closing: str = ""  # a quotation mark


class Wording(NamedTuple):
    """What fills a gap."""

    text: str
    marks: list[Mark]
    period: str  # the dates of a lone fact, with a space before, for the end of its phrase
    is_uncounted: bool  # its first value refuses an "a"
    is_open: bool  # it has a comma that wants its pair: "March 14, 1879"
    is_heavy: bool  # an "and" straight after it could be misread: it is a list, or dated


class Values:
    def __init__(self, nouns: NounPhrases, locale: str) -> None:
        self._nouns = nouns
        self._locale = locale
        self._say_label = lru_cache(MEMO_SIZE)(self._word_label)

    def say(self, entry: Entry, use: Use, frame: Frame) -> Wording:
        return (
            self._say_one(entry, use, frame) if len(entry.facts) == 1 else self._say_list(entry, use, frame)
        )

    def _say_one(self, entry: Entry, use: Use, frame: Frame) -> Wording:
        fact = entry.facts[0]
        preposition, article, words, after = self._say_value(fact.value, entry, use, frame)
        before = f"{preposition} {article}" if preposition else article
        after += self._say_details(fact, frame) if fact.details else ""
        in_brackets = (
            use.is_modifier or entry.item.shape in _PARTIAL
        )  # "its capitals include Bonn (1949–1990)"
        period = self._say_period(fact, entry, in_brackets)
        if in_brackets:
            after, period = after + period, ""
        is_open = not after and _is_open(fact.value, words, use)
        is_heavy = bool(period and (fact.start or fact.end))
        marks = _marks([(fact, len(before), words)])
        return Wording(
            before + words + after, marks, period, self._is_uncounted(words, use), is_open, is_heavy
        )

    def _say_list(self, entry: Entry, use: Use, frame: Frame) -> Wording:
        pieces: list[Piece] = []
        places = []  # each fact's piece
        firsts: dict[tuple[str, str, str], int] = {}
        last_preposition = ""
        said = self._say_each(entry, use, frame)
        for fact, (preposition, article, words, closing) in zip(entry.facts, said, strict=True):
            is_repeated = preposition == last_preposition or (pieces and entry.listing is not Listing.AND)
            last_preposition = preposition
            before = f"{preposition} {article}" if preposition and not is_repeated else article
            period = self._say_period(fact, entry, in_brackets=True)
            words = _YEARS.sub("", words) if period else words
            details = closing + self._say_details(fact, frame)
            # Two German states make one "German", and two marriages to one person name her once.
            said_as = (
                words,
                details,
                "" if use.form == "adjective" or words.islower() else identify(fact.value),
            )
            place = firsts.setdefault(said_as, len(pieces)) if entry.listing is Listing.AND else len(pieces)
            if place == len(pieces):
                pieces.append((before, words, details + period))
            elif period and not pieces[place][2].endswith(period):
                pieces[place] = with_period(pieces[place], period, details)
            places.append(place)
        # "English- and French-language"
        text, starts = join(
            pieces, entry.listing, ("”", "“") if use.is_quoted else ("-" * bool(use.suffix), "")
        )
        marks = _marks((fact, starts[i], pieces[i][1]) for fact, i in zip(entry.facts, places, strict=True))
        _, last_words, after = pieces[-1]
        is_open = entry.listing is Listing.CHAIN or (
            not after and _is_open(entry.facts[-1].value, last_words, use)
        )
        is_heavy = len(pieces) > 1 and entry.listing is Listing.AND
        return Wording(text, marks, "", self._is_uncounted(pieces[0][1], use), is_open, is_heavy)

    def _is_uncounted(self, words: str, use: Use) -> bool:
        return use.is_class and self._nouns.is_never_counted(words)

    def _say_period(self, fact: Fact, entry: Entry, in_brackets: bool) -> str:
        if not (fact.start or fact.end or fact.when):
            return ""
        period = say_period(fact, entry.tense, self._locale, in_brackets)
        return period and f" {period}"

    def _say_each(self, entry: Entry, use: Use, frame: Frame) -> list[Words]:
        values = [fact.value for fact in entry.facts]
        if entry.listing is Listing.CHAIN:
            bare = use._replace(form="bare", preposition="")
            return [
                self._say_value(value, entry, bare if i else use, frame) for i, value in enumerate(values)
            ]
        if entry.listing is Listing.RANGE:
            years = [value.year for value in values if isinstance(value, Date)]
            has_era = bool(years) and min(years) < 0
            return [
                self._say_value(value, entry, use._replace(in_brackets=True), frame, has_era)
                for value in values
            ]
        said = [self._say_value(value, entry, use, frame) for value in values]
        if len(said) > 2 and use.preposition == "{in}" and len({words.preposition for words in said}) > 1:
            said = [words._replace(preposition="in") for words in said]  # one must serve the whole list
        if use.follows_article and self._is_uncounted(said[0].words, use):
            # There is no first "a" for the rest to share.
            said = [
                words
                if self._is_uncounted(words.words, use)
                else words._replace(article=indefinite_article(words.words) + " ")
                for words in said
            ]
        if len({words.words for words in said}) < len(said) and use.form != "adjective":
            # Namesakes keep the qualifiers that tell them apart.
            labels = [value.label if isinstance(value, Thing) else None for value in values]
            said = [
                words._replace(words=label) if label and label.startswith(words.words + " (") else words
                for words, label in zip(said, labels, strict=True)
            ]
        return said

    def _say_value(self, value: Value, entry: Entry, use: Use, frame: Frame, has_era: bool = False) -> Words:
        preposition = use.preposition.strip("{}") if use.preposition != "{on}" else "in"
        match value:
            case Thing():
                return self._say_thing(value, entry.value, entry.item.slot, use, frame)
            case Date():
                return self._say_date(value, use, frame, has_era)
            case Quantity():
                is_grouped = not _UNGROUPED.search(entry.label or entry.item.slot)
                words = say_quantity(value, self._locale, is_modifier=use.is_modifier, is_grouped=is_grouped)
                words = words.removeprefix("1 ") if use.is_interval else words
                return Words(preposition, "about " if value.is_circa else "", words)
            case Text() if entry.value in (*_NAMES, "noun"):
                # A name that a graph gives only as a string is mostly a person's.
                kind = (
                    "person" if entry.value == "name" and head_noun(value.text) not in HEADS else entry.value
                )
                return self._say_thing(Thing("", value.text), kind, entry.item.slot, use, frame)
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

    def _say_thing(self, thing: Thing, kind: str, slot: str, use: Use, frame: Frame) -> Words:
        """``kind`` is the slot's ``value`` key."""
        if use.form == "adjective" and (word := adjective(thing)):
            return Words("", "", word)
        label = reword(thing.label or "", "" if use.is_class else slot) if thing.iri else thing.label or ""
        kind = kind if thing.gender is None else "person"
        return self._say_label(label, kind, "language" in slot, use, frame.kind is Kind.PERSON)

    def _word_label(self, label: str, kind: str, is_language: bool, use: Use, is_of_person: bool) -> Words:
        label = strip_qualifier(label) or _UNKNOWN
        is_person = kind == "person"
        if kind == "name" and use.form == "bare" and not use.is_quoted and is_prose(label):
            return Words(use.preposition.strip("{}"), "“", label, "”")
        if use.suffix == "-language" or (is_language and label[0].isupper()):
            label = _LANGUAGE.sub("", label)
        elif kind == "noun" and not is_person:
            label = self._nouns.lower(label)
        if use.is_class and kind in ("noun", "thing") and not use.is_modifier:
            label = self._nouns.member(label)
        article = ""
        if use.form != "bare" and label.startswith("The "):
            article, label = self._nouns.own_article(label)
        elif use.form == "the" and not is_person:
            article = "the " if self._nouns.allows_the(label) else ""
        elif use.form == "plural" and (plural := self._nouns.plural(label)) != label:
            label = plural
        elif use.form in ("", "plural") and not is_person:
            is_name = kind in _NAMES or (kind != "noun" and not label[0].islower())
            article = self._nouns.article(label, is_name, use.is_role and is_of_person)
            article = "" if use.form == "plural" and article != "the " else article
        is_open = use.preposition in ("{in}", "{on}")
        return Words(
            place_preposition(label, article == "the ") if is_open else use.preposition, article, label
        )

    def _say_details(self, fact: Fact, frame: Frame) -> str:
        said = ""
        for preposition, value, _ in fact.details:
            # What an award or a role is "for" is a work, whose title gains no article.
            use = Use("bare" if preposition == "for" else "", is_role=preposition == "as")
            if isinstance(value, Date) and preposition in ("in", "on"):
                use, preposition = Use(preposition="{on}"), ""
            words = self._say_value(value, Entry(frame.items[0], (fact,)), use, frame)
            said += (
                " "
                + f"{preposition or words.preposition} {words.article}{words.words}".lstrip()
                + words.closing
            )
        return said


def _marks(placed: Iterable[tuple[Fact, int, str]]) -> list[Mark]:
    """Where each fact's words stand. The planner's own words, which have no predicate, get no span."""
    return [
        (fact.predicate.iri, identify(fact.value), start, start + len(words))
        for fact, start, words in placed
        if fact.predicate.iri
    ]


def _is_open(value: Value, words: str, use: Use) -> bool:
    # A bare value may be a title, whose comma starts no aside.
    may_have_aside = isinstance(value, Date) or (isinstance(value, Thing) and use.form != "bare")
    return may_have_aside and not use.is_modifier and has_open_comma(words)
