"""Scores of texts against references: BLEU and chrF++ from sacrebleu, METEOR from NLTK."""

import io
import warnings
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from kgverb.errors import InputError

try:
    import nltk
    import sacrebleu
    from nltk.corpus.reader.wordnet import WordNetCorpusReader
    from nltk.translate.meteor_score import meteor_score
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
except ImportError as error:
    raise InputError(f"scoring needs {error.name}: install kgverb with its [evaluate] extra") from None

DEBIAN_WORDNET = Path("/usr/share/wordnet")
_N_LEXICOGRAPHER_FILES = 45

References = Sequence[Sequence[str]]  # for each text, all of its references


class Score(NamedTuple):
    value: float  # from 0 to 100
    signature: str


class _DebianWordNet(WordNetCorpusReader):
    """Debian's copy lacks two files that NLTK opens and that METEOR does not need."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{n} {n} 0\n" for n in range(_N_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def bleu(texts: Sequence[str], references: References) -> Score:
    """sacrebleu's default: cased, with the 13a tokeniser."""
    return _corpus_score(sacrebleu.BLEU(force=True), texts, references)


def chrf(texts: Sequence[str], references: References) -> Score:
    """chrF++: character 6-grams and word bigrams."""
    return _corpus_score(sacrebleu.CHRF(word_order=2), texts, references)


def _corpus_score(metric: Any, texts: Sequence[str], references: References) -> Score:
    score = metric.corpus_score(texts, list(zip_longest(*references))).score
    return Score(score, str(metric.get_signature()))


def meteor(texts: Sequence[str], references: References) -> Score | None:
    """The mean of each text's best METEOR; None where no WordNet is installed."""
    if (wordnet := _wordnet()) is None:
        return None
    tokenise = Tokenizer13a()
    stemmer = SimpleNamespace(stem=lru_cache(100_000)(nltk.PorterStemmer().stem))
    synonyms = SimpleNamespace(synsets=lru_cache(100_000)(wordnet.synsets))
    scores = [
        meteor_score(
            [tokenise(ref).split() for ref in refs], tokenise(text).split(), str.lower, stemmer, synonyms
        )
        for text, refs in zip(texts, references, strict=True)
    ]
    signature = f"nltk:{nltk.__version__}|wordnet:{wordnet.get_version()}|case:lc|tok:13a"
    return Score(100 * sum(scores) / len(scores), signature)


@cache
def _wordnet() -> Any:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of other languages' WordNets
        try:
            nltk.corpus.wordnet.ensure_loaded()
        except LookupError:
            if not (DEBIAN_WORDNET / "data.noun").exists():
                return None
            nltk.data.path.append(str(DEBIAN_WORDNET))  # NLTK reads only from folders on its path
            return _DebianWordNet(str(DEBIAN_WORDNET), None)
    return nltk.corpus.wordnet
