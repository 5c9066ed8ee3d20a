"""How a sentence calls its subject: its article, its number and its commas."""

from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Kind, Thing
from kgverb.surface import peoples
from kgverb.surface.adjectives import is_country
from kgverb.surface.conventions import WITH_THE, is_people
from kgverb.surface.counting import DEFINITE_FIELD, MASS, is_concrete, is_count_noun, is_noun, is_only_counted
from kgverb.surface.definiteness import TITLED, is_always_definite
from kgverb.surface.inflection import head_noun, is_plural, singularise
from kgverb.surface.labels import (
    has_article,
    has_open_comma,
    is_description,
    is_quoted_title,
    is_unit,
    reword,
    strip_qualifier,
    unquote,
    without_country,
    without_full_stop,
)
from kgverb.surface.lexicon import MEMO_SIZE, entries, given_names, pattern
from kgverb.surface.membership import class_noun
from kgverb.surface.mending import dash_years, lower_function_words, lower_unit
from kgverb.surface.names import Noun, NounPhrases
from kgverb.surface.sounds import indefinite_article
from kgverb.surface.spelling import respell
from kgverb.surface.typography import retype, retype_title

_SINGULAR_NAMES = entries("names", "subjects", "singular")
_NOTNAME = pattern("names", "subjects", "notnames")
_ASIDE = pattern("names", "subjects", "asides")
_DESCRIBED_WORKS = entries("articles", "classes", "described_works")
_PAGE = pattern("articles", "classes", "pages")
_EDITION = pattern("names", "subjects", "editions")
_GROUP_RANKS = entries("articles", "classes", "group_ranks")
_PLURAL_CLASSES = entries("articles", "classes", "plural")
_NAMED_CLASSES = entries("articles", "classes", "named")
_UNCOUNTED_CLASSES = entries("articles", "classes", "uncounted")
_SUBSTANCES = entries("articles", "nouns", "substances")
_FEWEST_SHOUTED = 3  # spaces in a title whose capitals are only its printer's
_SURE_OF_STRING, _SURE_OF_DESCRIPTION = 2.5, 4.0  # log odds


class Name(NamedTuple):
    words: str
    is_plural: bool = False
    is_open: bool = False
    is_person: bool = False

    @property
    def possessive(self) -> str:
        if self.words.endswith(("'s", "’s")):
            return self.words
        start, _, last = self.words.rpartition(" ")
        is_proper = self.is_person or not start or start.endswith(",") or start in given_names()
        ends_in_plural = not is_proper and (is_plural(last) or last.endswith("ics"))
        return self.words + ("'" if last.endswith("s") and (self.is_plural or ends_in_plural) else "'s")


class Subjects:
    def __init__(self, nouns: NounPhrases, locale: str) -> None:
        self._nouns = nouns
        self._locale = locale
        self._call = lru_cache(MEMO_SIZE)(self._choose)

    def name(self, thing: Thing, kind: Kind) -> Name:
        noun = Noun(thing.label or "", thing.classes, is_concrete(thing))
        return self._call(noun, kind, bool(thing.iri or thing.classes), bool(thing.broader))

    def _choose(self, noun: Noun, kind: Kind, is_entity: bool, is_class: bool) -> Name:
        """``is_class``: it has superclasses, and so names a kind of thing."""
        label = strip_qualifier(noun.label)
        label = without_country(retype(label) if is_entity else label)  # which the description will tell
        if noun.classes and all(map(_PAGE.match, noun.classes)):
            return Name(label)
        if kind is Kind.PERSON or not label:
            article = "the " if _NOTNAME.match(label) else ""
            return Name(article + label, is_open=has_open_comma(label), is_person=True)
        if kind is Kind.WORK and not (is_class and label.islower()):
            return self._title(noun.called(label), is_entity)
        kind = Kind.CONCEPT if kind is Kind.WORK else kind
        if is_entity:
            label = self._mended(noun.called(label), kind, is_class)
        name = self._with_article(noun.called(label), kind, is_class)
        if not is_entity:
            return self._as_given(name, label, kind)
        return name._replace(words=self._nouns.casing.with_capitals(name.words)) if label.islower() else name

    def _mended(self, noun: Noun, kind: Kind, is_class: bool) -> str:
        label = "".join(self._nouns.own_article(lower_function_words(dash_years(noun.label))))
        if kind is not Kind.CONCEPT:
            return label
        label = lower_unit(reword(label, "") if label.islower() else label, noun.classes)
        if is_always_definite(noun.classes) or (is_class and not noun.classes):
            label = self._nouns.casing.in_running_text(label, is_name=False)
        return respell(label, self._locale) if head_noun(label).islower() else label

    def _title(self, noun: Noun, is_entity: bool) -> Name:
        title, heads = noun.label, set(map(class_noun, noun.classes))
        if is_quoted_title(title, noun.classes):
            return Name(f"“{self._mended_title(unquote(title)) if is_entity else unquote(title)}”")
        if is_description(title) and heads and heads.isdisjoint(TITLED):
            return Name(f"the {title}")
        is_described = heads & _DESCRIBED_WORKS or (title in WITH_THE and heads == {"work"})
        return Name((self._nouns.the(noun) if is_described else "") + title)

    def _mended_title(self, title: str) -> str:
        if title.isupper() and title.count(" ") >= _FEWEST_SHOUTED:
            title = self._nouns.casing.title_case(title)
        return without_full_stop(retype_title(lower_function_words(dash_years(title))))

    def _with_article(self, noun: Noun, kind: Kind, is_class: bool) -> Name:
        label, head = noun.label, head_noun(noun.label)
        heads = set(map(class_noun, noun.classes))
        is_common = head.islower() and label[0].islower()
        is_common &= kind in (Kind.TAXON, Kind.CONCEPT) or (
            label.islower() and (is_count_noun(head) or is_plural(label))
        )
        if "people" in heads and not has_article(label):
            return self._people(noun)
        if kind is not Kind.TAXON and head.islower() and is_always_definite(noun.classes):
            return self._definite_noun(label, heads)
        if has_article(label) or (is_common and self._is_plural(label, Kind.CONCEPT)):
            name = f"the {label}" if DEFINITE_FIELD.fullmatch(label) else label
        elif kind is Kind.TAXON:
            if is_common and heads & _GROUP_RANKS and (members := self._nouns.counting.plural(label)):
                return Name(members, is_plural=True)
            name = f"the {label}" if is_common and not heads & _GROUP_RANKS else label
        elif is_common and self._goes_bare(noun, heads):
            name = label
        else:
            name = self._article(noun, is_common, is_class and kind is Kind.CONCEPT) + label
        # "The Moody Blues", "the Boston Celtics"
        looks_plural = is_plural(name) or (has_article(name) and name.endswith(("es", "ics")))
        if heads & _PLURAL_CLASSES and looks_plural and not is_country(name):
            return Name(name, is_plural=has_article(name) or "team" not in heads)
        has_plural_verb = "unit" not in heads and self._is_plural(name, Kind.CONCEPT if is_common else kind)
        return Name(name, has_plural_verb, has_open_comma(name))

    def _goes_bare(self, noun: Noun, heads: set[str]) -> bool:
        """As in "Farmer is a profession" and "Dub is a music genre"."""
        if heads & _NAMED_CLASSES:
            return noun.label.islower() or self._nouns.is_one_of_many(noun.label)
        return not _UNCOUNTED_CLASSES.isdisjoint(noun.classes)

    def _article(self, noun: Noun, is_common: bool, is_class: bool) -> str:
        article = self._nouns.article(noun, is_name=not is_common)
        is_kind = is_class and not noun.classes and is_only_counted(noun.label) and not is_plural(noun.label)
        # "a New England town", "a canton of France"; but "the Varnian dollar"
        if is_kind and (is_common or not article) and not self._nouns.counting.is_unique(noun.label):
            return indefinite_article(noun.label) + " "
        return article

    def _people(self, noun: Noun) -> Name:
        label = peoples.all_members(noun.label)
        is_bare = peoples.is_subgroup(label) or (label[0].islower() and label.endswith(" people"))
        is_named = label != noun.label or label.endswith(" people")
        article = "" if is_bare else "the " if is_named else self._nouns.the(noun)
        return Name(article + label, is_plural=bool(article) or is_plural(label))

    def _definite_noun(self, label: str, heads: set[str]) -> Name:
        """As in "The mile is a unit", even for "miles". "Lats" only ends like a plural."""
        head, count = head_noun(label), self._nouns.ngrams.count
        if is_plural(label) and is_unit(singularise(head)):
            return Name(f"the {singularise(label)}")
        if is_plural(label) and (is_noun(singularise(head)) or min(count(head), count(head[:-1])) > 0):
            return Name(f"the {singularise(label)}") if "unit" in heads else Name(label, is_plural=True)
        is_bare = has_article(label) or label[0].isdigit() or head in MASS
        return Name(label if is_bare else f"the {label}")

    def _as_given(self, name: Name, label: str, kind: Kind) -> Name:
        """Nothing is known of a plain string, and a wrong article would change its name."""
        article, head = name.words.removesuffix(label), head_noun(label)
        if article == "the " and not label[0].islower():
            bar = _SURE_OF_DESCRIPTION if head.islower() else _SURE_OF_STRING
            article = article if self._nouns.odds_of_the(label) > bar else ""
        elif article in ("a ", "an ") and (not is_only_counted(label) or head in _SUBSTANCES):
            article = ""
        is_open = name.is_open and (kind is Kind.PLACE or _has_aside(label))
        return Name(article + label, name.is_plural, is_open) if name.words.endswith(label) else name

    def _is_plural(self, name: str, kind: Kind) -> bool:
        """Whether a name, with its article, takes a plural verb: "the Alps", but not "the Netherlands"."""
        head, count = head_noun(name), self._nouns.ngrams.count
        may_be_plural = has_article(name) or kind is Kind.CONCEPT
        is_one_thing = head in _SINGULAR_NAMES or is_country(name) or _EDITION.search(name)
        if is_one_thing or not (may_be_plural and is_plural(name)):
            return False
        # A bare name may only end like a plural, as "Joan Rivers" does, so more of it must have been seen.
        is_sure = has_article(name) or head.islower()
        ending = head if is_sure or is_people(head) else " ".join(name.split()[-2:])
        plural, singular = (
            sum(count(f"{ending} {verb}") for verb in verbs) for verbs in (("are", "were"), ("is", "was"))
        )
        if plural or singular:
            return 3 * plural > singular  # "the owner of the Yankees is" counts as a singular too
        is_team = kind is Kind.ORGANISATION and name.startswith(("the ", "The "))
        return is_team or (is_sure and count(singularise(head).lower()) > 0)


def _has_aside(name: str) -> bool:
    """Whether what follows a name's comma is surely an aside, and no part of a title."""
    return _ASIDE.search(name) is not None or is_country(name.rpartition(", ")[2])
