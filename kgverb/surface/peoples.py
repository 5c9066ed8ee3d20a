"""The names of peoples, which a graph gives as plurals, as one member or as adjectives."""

from kgverb.surface.adjectives import is_country, nationalities
from kgverb.surface.inflection import head_noun, is_plural, pluralise
from kgverb.surface.lexicon import entries, pattern

UNCHANGING = entries("names", "peoples", "unchanging")
_MEMBERS = entries("names", "peoples", "members")
_MEMBER_ENDING = pattern("names", "peoples", "member_endings")
_SUBGROUP = pattern("names", "peoples", "subgroups")


def all_members(name: str) -> str:
    """
    >>> [all_members(name) for name in ("Arab", "Varnian American", "Cherokee", "Poles")]
    ['Arabs', 'Varnian Americans', 'Cherokee', 'Poles']
    """
    head = head_noun(name)
    is_member = head in _MEMBERS or (head not in UNCHANGING and _MEMBER_ENDING.fullmatch(head))
    return pluralise(name) if is_member else name


def is_hyphenate(name: str) -> bool:
    """Whether a people is named by one of its members, as "Japanese American" names it."""
    return name.partition(" ")[0] in nationalities() and is_subgroup(f"{name}s")


def is_subgroup(name: str) -> bool:
    """Whether a people is named as a part of another, and so has no article: "Varnian Jews"."""
    return _SUBGROUP.fullmatch(name) is not None


def needs_the(name: str) -> bool:
    """Whether only an article shows that a name means a people: "the French", "the Ojibwe"."""
    is_other = is_country(name) or name.endswith("ism") or name.startswith("The ")
    return head_noun(name)[:1].isupper() and not is_plural(name) and not is_other
