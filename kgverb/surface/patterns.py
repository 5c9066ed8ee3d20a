"""Makes a part of a template agree with its sentence, and compiles what is left to fill into Jinja2.

The source that Jinja2 sees holds only field names. A phrase's words, like the values, reach it as data.
"""

from enum import IntEnum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

import jinja2

from kgverb.messages import Tense
from kgverb.slots.phrasebook import is_gap
from kgverb.surface.inflection import conjugate, is_plural, pluralise, singularise
from kgverb.surface.lexicon import FUNCTION_WORDS, MEMO_SIZE, PREPOSITIONS, entries

_BEFORE_ROLES = entries("articles", "words", "before_roles")
_BEFORE_OBJECTS = entries("articles", "words", "before_objects")
_POSSESSIVES = {"he": "his", "she": "her", "they": "their", "it": "its"}
_CLOSING = (",", ".", ";", ":", ")", "”", "!", "?", "%")
_KINDS_OF = (("type", "of"), ("kind", "of"))
_OPENING = ("", "(", "“")
_ENVIRONMENT = jinja2.Environment(undefined=jinja2.StrictUndefined)


class Field(StrEnum):
    """What a pattern leaves open, as a Jinja2 expression."""

    NAME = "subject.words"
    POSSESSOR = "subject.possessive"
    VALUE = "value.text"
    PERIOD = "value.period"
    ARTICLE = "article"  # empty until the next words are known


class Amount(IntEnum):
    """A pure number, as the noun after it cares."""

    NONE = auto()
    ONE = auto()
    MANY = auto()


class Voice(NamedTuple):
    """What the words about the subject must agree with, at one point of a sentence."""

    pronoun: str
    is_name_due: bool
    is_name_plural: bool
    is_relative: bool
    is_verb_plural: bool = False  # as the last subject was: "they" is plural, but their name is not


class Agreement(NamedTuple):
    """What an item's own words must agree with."""

    tense: Tense
    is_several: bool = False
    label: str = ""
    amount: Amount = Amount.NONE
    is_name_plural: bool = False  # of a lone value that is its verb's subject


class Use(NamedTuple):
    """How a phrase uses its gap."""

    form: str = ""  # as after "_:"
    preposition: str = ""  # "{in}", "{on}", or a literal "in" or "on": the value may need another
    is_role: bool = False  # "served as _"
    is_modifier: bool = False  # of a noun that follows
    suffix: str = ""  # "-language"
    in_brackets: bool = False
    is_class: bool = False  # it may be what the subject is: "{is} {a} _:bare"
    is_type: bool = False  # "type of _:bare"
    follows_article: bool = False
    is_quoted: bool = False
    is_interval: bool = False  # "every _"
    is_object: bool = False  # of a verb or a preposition, and not in apposition as in "the title of _"


class Pattern(NamedTuple):
    template: jinja2.Template | None  # None if there is nothing to fill
    words: tuple[str, ...]  # before each field, and after the last
    fields: tuple[Field, ...]
    use: Use | None  # None if there is no gap
    voice: Voice  # after the part
    ends_in_noun: bool  # whether its gap, so far, is the head of an earlier {a}
    leaves_article_open: bool  # whether the head of an earlier {a} may still come


def spacing(before: str, token: str) -> str:
    """The space between two tokens, or none."""
    attaches = token in _CLOSING or token.startswith(("'s", "’s")) or (token[0] == "-" and len(token) > 1)
    return "" if attaches or before in _OPENING else " "


@lru_cache(MEMO_SIZE)
def compile_part(
    tokens: tuple[str, ...], before: str, is_modifier: bool, item: Agreement, voice: Voice
) -> Pattern:
    """``before`` is the token before the part; ``is_modifier``, whether a noun's gap follows it."""
    words, fields, use = [""], [], None
    is_value_plural: bool | None = None  # once the part has a subject of its own, whether that is plural
    period_at = _period_position(tokens)
    for position, token in enumerate(tokens):
        previous = tokens[position - 1] if position else before
        said: str | Field
        if is_gap(token):
            use = _use(tokens, position, before, is_modifier)
            said = Field.VALUE
            if position == subject_gap(tokens):
                is_value_plural = item.is_several or item.is_name_plural
        elif _is_preposition_of_gap(tokens, position):
            words[-1] += spacing(previous, token)
            continue
        elif token == "{a}" and _is_uncounted(tokens[position + 1 :], item, voice):
            continue
        elif token in ("{subject}", "{its}", "{who}", "{that}"):
            starts_clause = position == 0 or previous in ("that", "and", ",")
            said, voice = _refer(token, starts_clause, voice)
            if is_value_plural is None and not starts_clause and token == "{subject}":
                is_value_plural = _is_noun_plural(tokens[:position], item)
            elif token == "{its}" and starts_clause:
                is_value_plural = _is_noun_plural(tokens[position + 1 :], item)
        elif item.amount is not Amount.NONE and position and is_gap(previous) and _may_be_counted(token):
            said = _count(token, item)
        else:
            said = _agree(
                token, item, voice, voice.is_verb_plural if is_value_plural is None else is_value_plural
            )
        words[-1] += "" if _is_preposition_of_gap(tokens, position - 1) else spacing(previous, token)
        for piece in (said, Field.PERIOD) if position == period_at else (said,):
            if isinstance(piece, Field):
                fields.append(piece)
                words.append("")
            else:
                words[-1] += piece
    after_article = tokens[max((i + 1 for i, token in enumerate(tokens) if token == "{a}"), default=0) :]
    is_open = not any(
        token in FUNCTION_WORDS or token in _CLOSING or token[0] == "{" for token in after_article
    )
    ends_in_noun = is_open and is_gap(tokens[-1]) and tokens[-1] != "_:adjective"
    template = _compile(tuple(fields)) if fields else None
    return Pattern(template, tuple(words), tuple(fields), use, voice, ends_in_noun, is_open)


@lru_cache(256)
def _compile(fields: tuple[Field, ...]) -> jinja2.Template:
    """Parts with the same fields share a template, since compiling is a hundred times slower than filling."""
    pieces = [f"{{{{ words[{i}] }}}}{{{{ {field} }}}}" for i, field in enumerate(fields)]
    template = _ENVIRONMENT.from_string("".join(pieces) + "{{ words[-1] }}")
    template.globals = {}  # none is used, and each filling would list them
    return template


@lru_cache(MEMO_SIZE)
def subject_gap(tokens: tuple[str, ...]) -> int | None:
    """Where the gap is, if its value may be the subject of the part's verb."""
    position = int(tokens[0] == "where")
    return position if tokens[position : position + 1] in (("_",), ("_:the",), ("_:bare",)) else None


def _is_preposition_of_gap(tokens: tuple[str, ...], position: int) -> bool:
    is_inside = 0 <= position < len(tokens) - 1
    return is_inside and tokens[position] in ("{in}", "{on}", "in", "on") and is_gap(tokens[position + 1])


def _period_position(tokens: tuple[str, ...]) -> int:
    """The token after which a fact's dates go: the last before the phrase's end or next punctuation."""
    gap = next((i for i, token in enumerate(tokens) if is_gap(token)), None)
    if gap is None:
        return -1
    return next(
        (i - 1 for i in range(gap + 1, len(tokens)) if tokens[i] in _CLOSING and tokens[i] != "”"),
        len(tokens) - 1,
    )


def _use(tokens: tuple[str, ...], position: int, before: str, is_modifier: bool) -> Use:
    previous = tokens[position - 1] if position else before
    following = tokens[position + 1] if position + 1 < len(tokens) else ""
    suffix = following if following.startswith("-") else ""
    form = tokens[position][2:]
    is_noun_next = following.isalpha() and following not in FUNCTION_WORDS and previous == "{a}"
    is_type = tokens[:position][-2:] in _KINDS_OF
    return Use(
        form,
        previous if _is_preposition_of_gap(tokens, position - 1) else "",
        previous in _BEFORE_ROLES,
        form == "adjective" or bool(suffix) or (form == "bare" and (is_noun_next or is_modifier)),
        suffix,
        "(" in (before, *tokens[:position]),
        form == "bare" and (previous == "{a}" or len(tokens) == 1 or is_type),
        is_type,
        previous == "{a}",
        previous == "“",
        previous == "every",
        position > 0 and previous in _BEFORE_OBJECTS and (not following or following in _CLOSING),
    )


def _refer(token: str, starts_clause: bool, voice: Voice) -> tuple[str | Field, Voice]:
    """The words for the subject, and the voice after them."""
    is_person = voice.pronoun != "it" and not voice.is_name_plural
    if token == "{who}":
        return "who" if is_person else "which", voice._replace(is_verb_plural=voice.is_name_plural)
    if token == "{that}":
        return "who" if is_person else "that", voice._replace(is_verb_plural=False)
    if token == "{its}":
        if voice.is_relative and starts_clause:
            return "whose", voice
        return Field.POSSESSOR if voice.is_name_due else _POSSESSIVES[voice.pronoun], voice._replace(
            is_name_due=False
        )
    if not starts_clause:
        return Field.NAME, voice._replace(is_name_due=False)
    if voice.is_name_due:
        return Field.NAME, voice._replace(is_name_due=False, is_verb_plural=voice.is_name_plural)
    return voice.pronoun, voice._replace(is_verb_plural=voice.pronoun == "they")


def _is_noun_plural(tokens: tuple[str, ...], item: Agreement) -> bool:
    """Whether the noun phrase that ``tokens`` start with, a clause's subject, is plural."""
    noun = ""
    for token in tokens:
        if token.count("/") == 1 or token == "{label:noun}":
            return item.is_several or (token == "{label:noun}" and is_plural(item.label))
        if token == "{label:plural}":
            return True
        if token in PREPOSITIONS or is_gap(token) or (token[0] == "{" and token != "{label}"):
            break
        noun = item.label if token == "{label}" else token
    return is_plural(noun)


def _is_uncounted(following: tuple[str, ...], item: Agreement, voice: Voice) -> bool:
    """Whether an {a} stands before a noun that is plural here: "{a} {hub/hubs}"."""
    noun = next((token for token in following if not token.isalpha() or token in FUNCTION_WORDS), "")
    is_varying = noun.startswith("{label") or noun.count("/") == 1
    return is_varying and is_plural(_agree(noun, item, voice, False))


def _may_be_counted(token: str) -> bool:
    return (
        token.startswith("{label")
        or token.count("/") == 1
        or (token.isalpha() and token not in FUNCTION_WORDS)
    )


def _count(token: str, item: Agreement) -> str:
    """The noun after a number: "1 child", "3 children"."""
    if "/" in token:
        return token[1:-1].split("/")[item.amount is Amount.MANY]
    noun = item.label if token[0] == "{" else token
    return singularise(noun) if item.amount is Amount.ONE else noun


def _agree(token: str, item: Agreement, voice: Voice, is_subject_plural: bool) -> str | Field:
    if token[0] != "{" or token[-1] != "}" or len(token) < 3:
        return token
    name, _, option = token[1:-1].partition(":")
    choices = name.split("/")
    if len(choices) == 2:
        return choices[item.is_several]
    if len(choices) == 3:
        return choices[{"he": 0, "she": 1}.get(voice.pronoun, 2)]
    if name == "a":
        return Field.ARTICLE
    if name == "label" and option == "verb":
        verb, space, rest = item.label.partition(" ")
        return conjugate(verb, item.tense, is_subject_plural) + space + rest
    if name == "label":
        return (
            pluralise(item.label)
            if option == "plural" or (option == "noun" and item.is_several)
            else item.label
        )
    if option == "value":
        is_subject_plural = item.is_several or item.is_name_plural
    return conjugate(name, item.tense, option == "plural" or is_subject_plural)
