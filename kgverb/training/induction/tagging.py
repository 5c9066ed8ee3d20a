"""Finds the words that a set of texts uses as finite verbs."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from kgverb.grammar.nodes import NAME
from kgverb.grammar.rules import ACTIVE, Words
from kgverb.grammar.verbs import (
    AUXILIARIES,
    conjugations,
    finite_positions,
    form_of,
    is_content,
    listed_stems,
)
from kgverb.surface.inflection import is_plural

_FINITE_SHARE = 0.15  # of a word's uses that must show it to be finite


def learn_verbs(sentences: Sequence[Words], phrases: Collection[Words]) -> frozenset[str]:
    """The words to tag as finite, from texts and from the concepts' phrases.

    "died" is one and "located" is not, since only the first often stands in a sentence with no other verb.
    """
    stems = {*listed_stems().values(), *_infinitives(sentences, phrases)}
    forms = {form for stem in stems for form in conjugations(stem)[:3]}
    present = {conjugations(stem)[1] for stem in stems}
    lexical = {" ".join(words) for words in phrases if form_of(words, words[:1]).startswith(ACTIVE)}
    anywhere: Counter[str] = Counter()
    finite: Counter[str] = Counter()
    unlisted: Counter[str] = Counter()
    for words in sentences:
        likely = {word for word in words if word in forms or (word.endswith("ed") and word.islower())}
        found = [words[position] for position in finite_positions(words, likely)]
        anywhere.update(found)
        if AUXILIARIES.isdisjoint(found):
            finite.update(found[:1])
        if not found:
            unlisted.update(_unlisted(words, lexical)[:1])
        finite.update(word for before, word in pairwise(words) if before == "and" and word in present)
    anywhere.update(word for words in sentences for word in words if word in unlisted)
    verbs = {word for word, count in (finite + unlisted).items() if count >= _FINITE_SHARE * anywhere[word]}
    verbs.update(words[0] for words in phrases if form_of(words, forms).startswith(ACTIVE))
    return frozenset(filter(is_content, (verb.partition(" ")[0] for verb in verbs)))


def _infinitives(sentences: Sequence[Words], phrases: Collection[Words]) -> set[str]:
    stems = {words[1] for words in phrases if len(words) > 1 and words[0] == "to"}
    single = {
        words[0] for words in phrases if len(words) == 1 and words[0].islower() and not is_plural(words[0])
    }
    # A concept's one word, after "to" and with no preposition after it: "to diffuse anions".
    stems.update(
        word
        for words in sentences
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
        if before == "to" and word in single and is_content(after)
    )
    return set(filter(is_content, stems))


def _unlisted(words: Words, lexical: Collection[str]) -> list[str]:
    """What may be the verb of a sentence with no known one: a word straight after the subject."""
    return [
        word
        for before, word in pairwise(words[:-1])
        if is_content(before) and is_content(word) and word.islower()
        if word in lexical or (before == NAME and word.isalpha() and word.endswith("s"))
    ]
