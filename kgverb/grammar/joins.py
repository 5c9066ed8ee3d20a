"""Which wordings make a sentence where they stand, and still say only their own triple there.

The paper's trees know no syntax, and its filters only count verbs. That lets through "B is the voice of A was
created by C", and "A's ground is B and has 500 members", which is false.
"""

from collections.abc import Collection, Sequence
from itertools import dropwhile, pairwise

from kgverb.facts import Kind
from kgverb.grammar.nodes import NAME
from kgverb.grammar.rules import (
    ACTIVE,
    FIRST,
    INFINITIVE,
    LAST,
    OBJECT,
    PARTICIPLE,
    PASSIVE,
    RELATIVES,
    SUBJECT,
    Context,
    State,
    Wording,
    Words,
)
from kgverb.grammar.verbs import agreeing, is_adverb, is_content, is_participle
from kgverb.surface.lexicon import PREPOSITIONS, entries

_SIDES = (SUBJECT, OBJECT)
_DEFINITE = entries("grammar", "words", "definite")
_COPULAS = entries("grammar", "words", "copulas")
_VERBAL = (ACTIVE, PASSIVE, INFINITIVE)
_FIXED = (Kind.PLACE, Kind.STRUCTURE)
_OPENERS = PREPOSITIONS | {",", "(", "and"}


def fits(wording: Wording, context: Context, finite: Sequence[int]) -> bool:
    """Whether a wording, whose finite verbs stand at ``finite``, can join these two sides."""
    words, head, dependent = wording.words, context.head, context.dependent
    if len(finite) > 1 or words[0] in (",", "and") or _only_coordinates(words):
        return False
    if words[0] == wording.head and head.form != NAME:
        # What follows "resulting in C" would be C's, "of" wants its noun next to it, and "A, B" makes A a B.
        is_cut_off = ("," in head.link or head.link == PARTICIPLE) and words[1] not in (",", "and")
        if is_cut_off or (words[1] == "of" and not head.is_bare) or words[1:] == (",", wording.dependent):
            return False
    for side, state in ((wording.head, head), (wording.dependent, dependent)):
        # A verb follows a preposition only as in "for a channel to release ions".
        is_stray = is_verbal(state) and not (state.is_displaced and INFINITIVE in state.form)
        if is_stray and ("", *words)[words.index(side)] in PREPOSITIONS - {"to"}:
            return False
    return (_fits_verb if is_verbal(head) else _fits_noun)(wording, context, finite)


def is_verbal(state: State) -> bool:
    return state.form.startswith(_VERBAL)


def is_adjunct(wording: Wording) -> bool:
    """Whether a wording can follow a concept in any of its forms: "<A> at <B>", "<A> , using <B>"."""
    first, second, *rest = wording.words
    return first == wording.head and bool(rest) and second not in ("and", "of")


def _fits_verb(wording: Wording, context: Context, finite: Sequence[int]) -> bool:
    if not finite:
        return True
    if wording.words[0] == wording.head:
        return context.is_root and INFINITIVE not in context.head.form
    return context.is_root and any(map(is_content, wording.words))  # not "<B> is <A>", before "to take"


def _fits_noun(wording: Wording, context: Context, finite: Sequence[int]) -> bool:
    words, head = wording.words, context.head
    if words[0] != wording.head:
        return _wraps(words, context, finite)
    opener = next(dropwhile(lambda word: word == "," or is_adverb(word), words[1:]), "")
    if not finite:
        # "from Hong Kong, China" puts one value in the other, which follows only for what stands in both.
        nests = head.last == context.dependent.form == NAME and not any(map(is_content, words))
        if nests and opener != "and" and head.form == NAME and context.kind not in _FIXED:
            return False
        is_modifier = words[1] in _OPENERS or is_participle(opener)
        return opener not in RELATIVES and (is_modifier or words[1:] == (wording.dependent,))
    if opener in RELATIVES:
        return head.place == LAST or (head.is_bare and not context.is_root)
    shares_subject = _shares_subject(words, finite[0])
    if not head.verbs:
        is_parted = opener == "and" or (words[1] == "," and head.is_bare)
        is_subject = shares_subject and not is_parted and not head.is_displaced
        return context.is_root and (is_subject or (words[1] == "'s" and head.is_bare))
    if shares_subject:
        return head.place == FIRST and words[1] in (",", "and")
    # A further clause must show whose it is. After "where" that is plain.
    return opener == "and" and ("{its}" in words if context.is_root else head.is_displaced)


def _wraps(words: Words, context: Context, finite: Sequence[int]) -> bool:
    """Whether words before the head make the sentence's first clause, with a side in its subject."""
    head = context.head
    if not (context.is_root and finite) or head.verbs or head.is_displaced or "," in head.link:
        return False
    has_subject = words[0] == "there" or any(word in _SIDES for word in words[: finite[0]])
    return has_subject and RELATIVES.isdisjoint(words[: finite[0]])


def _shares_subject(words: Words, verb: int) -> bool:
    return all(word in (",", "and") or is_adverb(word) for word in words[1:verb])


def _only_coordinates(words: Words) -> bool:
    """ "<A> and <B>" says of B whatever was last said of something else."""
    return "and" in words and {",", "and", *_SIDES}.issuperset(words)


def claims_one_value(words: Words) -> bool:
    """Whether a wording says that there is no other value: "the leader of <A> is <B>"."""
    return not _COPULAS.isdisjoint(words) and any(
        word in _DEFINITE and before not in PREPOSITIONS and is_content(noun)
        for before, word, noun in zip(("", *words), words, words[1:], strict=False)
    )


def takes_list(words: Words) -> bool:
    """Whether a wording that was seen with one value can stand before several."""
    return words[-1] == OBJECT and not {"{a}", *_COPULAS} & {words[-2]} and not claims_one_value(words)


def sides_touch(words: Words) -> bool:
    return any(first in _SIDES and second in _SIDES for first, second in pairwise(words))


def with_agreement(wording: Wording, finite: Collection[int]) -> Wording:
    """Puts the head's own verb in the phrasebook's form, which agrees with it: "<A> {plays} in <B>"."""
    words = list(wording.words)
    for place in finite:
        if words[0] == wording.head and _shares_subject(wording.words, place):
            words[place] = agreeing(words[place])
    return wording._replace(words=tuple(words))
