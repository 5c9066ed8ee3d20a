"""An entry's values in words: listed, with their details and dates."""

from collections.abc import Iterable
from typing import NamedTuple

from kgverb.facts import Date, Fact, Thing, Value, identify
from kgverb.frames import PARTIAL_SHAPES, Frame
from kgverb.messages import Entry, Listing
from kgverb.surface.counting import is_count_noun
from kgverb.surface.dates import say_period
from kgverb.surface.inflection import head_noun
from kgverb.surface.labels import has_open_comma, without_setting
from kgverb.surface.lists import Piece, join, with_period
from kgverb.surface.names import Noun, NounPhrases
from kgverb.surface.patterns import Use
from kgverb.surface.sounds import indefinite_article
from kgverb.surface.things import Words
from kgverb.surface.words import ValueForms
from kgverb.tables import read_toml

_MASS_TYPE = read_toml("english/articles.toml")["nouns"]["mass_type"]
_LONG_VALUE = 8  # words

Mark = tuple[str, str, int, int]  # a span's fields, its offsets still counted from the start of its gap


class Wording(NamedTuple):
    """What fills a gap."""

    text: str
    marks: list[Mark]
    period: str  # the dates of a lone fact, with a space before, for the end of its phrase
    is_uncounted: bool  # its first value refuses an "a"
    is_open: bool  # it has a comma that wants its pair: "March 14, 1879"
    is_heavy: bool  # an "and" straight after it could be misread: it is a list, long or dated


class Values:
    def __init__(self, nouns: NounPhrases, locale: str) -> None:
        self._nouns = nouns
        self._locale = locale
        self._forms = ValueForms(nouns, locale)

    def say(self, entry: Entry, use: Use, frame: Frame) -> Wording:
        return (
            self._say_one(entry, use, frame) if len(entry.facts) == 1 else self._say_list(entry, use, frame)
        )

    def _say_one(self, entry: Entry, use: Use, frame: Frame) -> Wording:
        fact = entry.facts[0]
        preposition, article, words, after = self._forms.say(fact.value, entry, use, frame)
        before = f"{preposition} {article}" if preposition else article
        after += self._say_details(fact, frame) if fact.details else ""
        in_brackets = (
            use.is_modifier or entry.item.shape in PARTIAL_SHAPES
        )  # "its capitals include Bonn (1949–1990)"
        period = self._say_period(fact, entry, in_brackets)
        words = without_setting(words) if period else words
        if in_brackets:
            after, period = after + period, ""
        is_open = not after and _is_open(fact.value, words, use)
        is_heavy = (
            bool(period and (fact.start or fact.end))
            or words.count(" ") >= _LONG_VALUE
            or words.count(", ") > 1
        )
        marks = _marks([(fact, len(before), words)])
        return Wording(
            before + words + after, marks, period, self._is_uncounted(words, use), is_open, is_heavy
        )

    def _say_list(self, entry: Entry, use: Use, frame: Frame) -> Wording:
        pieces: list[Piece] = []
        places = []  # each fact's piece
        firsts: dict[tuple[str, str, str], int] = {}
        said = self._say_each(entry, use, frame)
        has_one_preposition = len({words.preposition for words in said}) == 1  # else each has its own
        for fact, (preposition, article, words, closing) in zip(entry.facts, said, strict=True):
            is_repeated = pieces and (has_one_preposition or entry.listing is not Listing.AND)
            before = f"{preposition} {article}" if preposition and not is_repeated else article
            period = self._say_period(fact, entry, in_brackets=True)
            words = without_setting(words) if period else words
            details = closing + self._say_details(fact, frame)
            # Two German states make one "German", and two marriages to one person name her once.
            said_as = (
                words,
                details,
                ""
                if use.form == "adjective" or words.islower() or entry.value == "thing"
                else identify(fact.value),
            )
            place = firsts.setdefault(said_as, len(pieces)) if entry.listing is Listing.AND else len(pieces)
            if place == len(pieces):
                pieces.append((before, words, details + period))
            elif period and not pieces[place][2].endswith(period):
                pieces[place] = with_period(pieces[place], period, details)
            places.append(place)
        # "English- and French-language"
        ends = ("”", "“") if use.is_quoted else ("-" * bool(use.suffix), "")
        text, starts = join(pieces, entry.listing, ends, use.is_modifier or use.is_quoted or use.is_class)
        marks = _marks((fact, starts[i], pieces[i][1]) for fact, i in zip(entry.facts, places, strict=True))
        _, last_words, after = pieces[-1]
        is_open = entry.listing is Listing.CHAIN or (
            not after and _is_open(entry.facts[-1].value, last_words, use)
        )
        is_heavy = len(pieces) > 1 and entry.listing is Listing.AND
        return Wording(text, marks, "", self._is_uncounted(pieces[0][1], use), is_open, is_heavy)

    def _is_uncounted(self, words: str, use: Use) -> bool:
        return use.is_class and self._nouns.counting.is_never_counted(words)

    def _is_countable(self, noun: str) -> bool:
        return self._nouns.article(Noun(noun), False) in ("a ", "an ")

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
                self._forms.say(value, entry, bare if i else use, frame) for i, value in enumerate(values)
            ]
        if entry.listing is Listing.RANGE:
            years = [value.year for value in values if isinstance(value, Date)]
            has_era = bool(years) and min(years) < 0
            return [
                self._forms.say(value, entry, use._replace(in_brackets=True), frame, has_era)
                for value in values
            ]
        said = [self._forms.say(value, entry, use, frame) for value in values]
        has_tail = any(not words.words.endswith(head_noun(words.words)) for words in said[:-1])
        if use.follows_article and use.is_class and has_tail and not self._is_uncounted(said[0].words, use):
            # After "a town in Norway", a bare noun would seem to go on with "in".
            said[1:] = [self._with_a(words, use) for words in said[1:]]
        elif use.follows_article and self._is_uncounted(said[0].words, use):
            said = [self._with_a(words, use) for words in said]  # there is no first "a" to share
        if use.is_type:
            said[1:] = self._further_types(said)
        if len({words.words for words in said}) < len(said) and use.form != "adjective":
            # Namesakes keep the qualifiers that tell them apart.
            labels = [value.label if isinstance(value, Thing) else None for value in values]
            said = [
                words._replace(words=label) if label and label.startswith(words.words + " (") else words
                for words, label in zip(said, labels, strict=True)
            ]
        return said

    def _with_a(self, words: Words, use: Use) -> Words:
        is_counted = not self._is_uncounted(words.words, use)
        return words._replace(article=f"{indefinite_article(words.words)} ") if is_counted else words

    def _further_types(self, said: list[Words]) -> list[Words]:
        """Only plain nouns share "a type of": "document and book", but "biology and a field of work"."""
        first, *others = (words.words for words in said)
        is_after_name = head_noun(first).istitle() and any(head_noun(noun).islower() for noun in others)
        is_parallel = all(noun.startswith(f"{head_noun(first)} of ") for noun in (first, *others))
        if is_parallel or not (is_after_name or any(" of " in noun for noun in others)):
            return said[1:]
        return [words._replace(article=self._before_type(words.words)) for words in said[1:]]

    def _before_type(self, noun: str) -> str:
        is_counted = self._is_countable(noun) or (" " in noun and is_count_noun(head_noun(noun)))
        return f"{indefinite_article(noun)} " if is_counted else _MASS_TYPE

    def _say_details(self, fact: Fact, frame: Frame) -> str:
        said = ""
        for preposition, value, _ in fact.details:
            # What an award or a role is "for" is a work, whose title gains no article.
            use = Use("bare" if preposition == "for" else "", is_role=preposition == "as", is_object=True)
            if isinstance(value, Date) and preposition in ("in", "on"):
                use, preposition = Use(preposition="{on}"), ""
            words = self._forms.say(value, Entry(frame.items[0], (fact,)), use, frame)
            said += " " + f"{preposition or words.preposition} {''.join(words[1:])}".lstrip()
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
