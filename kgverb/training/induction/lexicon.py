"""The partial lexicon: the phrases that are known to name some concepts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from kgverb.errors import InputError
from kgverb.grammar.nodes import concept_of
from kgverb.grammar.rules import Words
from kgverb.lines import read_lines
from kgverb.pairs import MAX_NAME, name_of
from kgverb.training.kbgen import KbgenExample, is_kbgen, read_examples

Lexicon = dict[str, Counter[Words]]

_EXPECTED = "a concept, then a tab before each of its phrases"


def inside_sentence(words: Words) -> Words:
    """A phrase that opened a sentence, without the capital that it had for that."""
    return (words[0].lower(), *words[1:]) if words and words[0].istitle() else words


def read_lexicon(path: Path) -> Lexicon:
    """A tab-separated file, or the concepts' phrases in KBGen's alignments."""
    if is_kbgen(path):
        return lexicon_of(read_examples(path))
    lexicon: Lexicon = defaultdict(Counter)
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip() or line.startswith("#"):
            continue
        concept, *phrases = (name_of(cell.strip()) for cell in line.split("\t"))
        if len(line) > MAX_NAME:
            raise InputError(f"{path}, line {number}: longer than {MAX_NAME:,} characters")
        if not concept or not any(phrases):
            raise InputError(f"{path}, line {number}: expected {_EXPECTED}")
        lexicon[concept_of(concept)].update(tuple(phrase.split()) for phrase in phrases if phrase)
    if not lexicon:
        raise InputError(f"{path} is empty; expected lines of {_EXPECTED}")
    return dict(lexicon)


def lexicon_of(examples: Iterable[KbgenExample]) -> Lexicon:
    lexicon: Lexicon = defaultdict(Counter)
    for example in examples:
        for name, phrases in example.concept_words.items():
            # Of "to hold ... together" only the first part can stand at one place.
            words = tuple(phrases[0].split())
            is_opening = example.pair.refs[0].startswith(phrases[0])
            lexicon[concept_of(name)][inside_sentence(words) if is_opening else words] = 1
    return dict(lexicon)
