"""What the shape of a proper name settles about its article, whatever the counts say."""

from collections.abc import Callable, Sequence

from kgverb.facts import Thing
from kgverb.surface import usage
from kgverb.surface.adjectives import adjective, is_country, nationalities
from kgverb.surface.counting import is_english_word
from kgverb.surface.inflection import is_plural, singularise
from kgverb.surface.labels import HEADS
from kgverb.surface.lexicon import DETERMINERS, entries, given_names, pattern

WITH_THE = entries("names", "with_the", "names")
OFFICES = entries("articles", "roles", "offices")
NEVER_FIRSTS = entries("names", "bare", "likely_firsts")
NEVER_HEADS = entries("names", "bare", "heads")
DESCRIBERS = entries("names", "bare", "describers")
_LANDFORMS = entries("names", "with_the", "landforms")
_DEFINITE = pattern("names", "with_the", "shapes")
_ALWAYS_HEADS = entries("names", "with_the", "lasts")
_SURE_HEADS = entries("names", "with_the", "long_lasts")
_SURE_FIRSTS = entries("names", "with_the", "firsts")
_INNER_HEADS = entries("names", "with_the", "inner_heads")
_DISTRICT_KINDS = entries("names", "with_the", "district_kinds")
_BRANDS = entries("names", "bare", "brands")
_BRAND_LASTS = entries("names", "bare", "brand_lasts")
_BARE = pattern("names", "bare", "shapes")
_SURE_NEVER_FIRSTS = entries("names", "bare", "firsts")
_CLUB_MARKS = entries("names", "bare", "club_marks")
_SURNAMES = entries("names", "bare", "surnames")
_POSSESSIVES = frozenset(("'s", "’s"))

Rule = Callable[[str, Sequence[str]], bool]  # of a name and its tokens


def takes_the(name: str, words: Sequence[str]) -> bool | None:
    """None if no rule settles it. ``words`` are the name's tokens."""
    if not words:
        return False
    for applies, verdict in _RULES:
        if applies(name, words):
            return verdict
    return None


def is_people(name: str) -> bool:
    """Whether a name is the plural of an adjective of nationality: "Czechs"."""
    return name.endswith("s") and adjective(Thing("", "", demonym=name[:-1])) is not None


def _is_listed(name: str, words: Sequence[str]) -> bool:
    """As are "Eocene", and what is only placed by the rest of its name: "Eocene in Varnia"."""
    core = name.partition(" in ")[0].partition(" at the ")[0]
    is_surname = len(words) == 2 and name.endswith("haus") and words[0] in given_names()
    return (
        core in WITH_THE or core in _LANDFORMS or (_DEFINITE.fullmatch(core) is not None and not is_surname)
    )


def _is_complete(name: str, words: Sequence[str]) -> bool:
    """As are "Each Morning", the band Queen, "Route 9" and "RC Varn"."""
    if words[0].lower() in DETERMINERS or name.lower() in OFFICES or _BARE.search(name):
        return True
    return not _CLUB_MARKS.isdisjoint(name.split()) and words[-1].istitle() and words[-1] not in HEADS


def _is_named_district(name: str, words: Sequence[str]) -> bool:
    """As is "Varn District", unlike "Lake District" and "Central District"."""
    if len(words) < 2 or words[-1] != "District" or words[-2] in _DISTRICT_KINDS:
        return False
    return not all(is_english_word(singularise(word.lower())) for word in (words[0], words[-2]))


def _is_branded(name: str, words: Sequence[str]) -> bool:
    return words[0] in _BRANDS and words[-1] in _BRAND_LASTS


def _has_definite_end(name: str, words: Sequence[str]) -> bool:
    """As have "Varn Region", "Research and Development Command" and "Collège de Varn"."""
    parts = name.split()
    if len(parts) < 2 or ":" in name or parts[0] in _SURE_NEVER_FIRSTS:
        return False
    lasts = (parts[-1], *name.partition(", ")[0].split()[1:][-1:])
    return not (_ALWAYS_HEADS.isdisjoint(lasts) and _SURE_FIRSTS.isdisjoint(parts[:2]))


def _is_plain_name(name: str, words: Sequence[str]) -> bool:
    """As are "Operation Deliberate Force", "Ann Hale Church" and "Free France"."""
    if len(words) < 2:
        return False
    last = words[-1]
    is_headless = last not in HEADS and not is_plural(last)
    if len(words) == 3 and words[1] == "and" and is_headless:
        return words[0][0].isupper() and last[0].isupper()
    if len(words) == 2 and words[0].isupper() and words[0].isalpha() and last.istitle() and is_headless:
        return True  # "ABC Signature"
    has_particle = len(words) == 4 and words[1].islower() and words[2] in ("'", "’")  # "Piero de' Medici"
    is_person = has_particle or (last in _SURNAMES and words[0] in given_names())
    is_numbered = last.isdigit() and len(last) == 1  # "Cambrian Stage 2"
    is_short = len(words) == 2 or (len(words) == 3 and (words[1].islower() or words[1] == "Age"))
    ends_in_country = is_short and last not in WITH_THE and is_country(last)  # "Early modern France"
    is_plain = words[0] in _SURE_NEVER_FIRSTS or is_person or is_numbered or ends_in_country
    return is_plain and not usage.split_name(words)[1]


def _has_definite_head(name: str, words: Sequence[str]) -> bool:
    core, link = usage.split_name(words)
    if core[-1].islower() and core[-1] in HEADS and not words[0].islower():
        return True
    if len(words) > 2 and words[-1] in _SURE_HEADS and not link and not {":", "'s"} & {*words}:
        return True
    if words[0] in _SURE_HEADS and name.startswith(('"', "“"), len(words[0]) + 1):  # Medal "For Courage"
        return True
    return len(words) == 3 and words[1] in _INNER_HEADS and words[2].istitle() and words[2] not in NEVER_HEADS


def _has_bare_head(name: str, words: Sequence[str]) -> bool:
    core, link = usage.split_name(words)
    is_whole = not link or (link == "in" and len(core) > 1)  # "Washington University in St. Louis"
    has_describer = len(core) > 1 and (
        core[-2] in DESCRIBERS or (link == "in" and core[-2] in nationalities())
    )
    if (words[-1] in NEVER_HEADS or core[-1] in NEVER_HEADS) and is_whole and not has_describer:
        return True
    if core[0] in NEVER_FIRSTS and len(words) == 2 and core[-1] not in HEADS:
        return True
    is_title_or_creed = ": " in name or (name.endswith("ism") and not link)
    return is_title_or_creed or (_has_possessor(words) and words[0].lower() not in OFFICES)


def _is_of_an_office(name: str, words: Sequence[str]) -> bool:
    """As are "Queen's official birthday" and "Queen's Award for Industry"."""
    is_described = words[-1].islower() or ("for" in words and not HEADS.isdisjoint(words))
    return is_described and _has_possessor(words)


def _has_possessor(words: Sequence[str]) -> bool:
    return len(words) > 1 and words[1] in _POSSESSIVES and len(usage.split_name(words)[0]) == 1


# The first that applies decides.
_RULES: tuple[tuple[Rule, bool], ...] = (
    (_is_listed, True),
    (_is_complete, False),
    (_is_named_district, False),
    (_is_branded, False),
    (_has_definite_end, True),
    (_is_plain_name, False),
    (_has_definite_head, True),
    (_has_bare_head, False),
    (_is_of_an_office, True),
)
