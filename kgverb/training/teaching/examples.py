"""The sentences that a user's network learns from: the texts' own, and composed ones that resemble them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import exp
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from kgverb.facts import identify
from kgverb.frames import MAX_ITEMS, Frame, Part, Role
from kgverb.messages import Listing, Message
from kgverb.pairs import name_of
from kgverb.planning.referring import refer
from kgverb.planning.statements import Topic
from kgverb.planning.triples import TriplePlanner
from kgverb.slots.phrasebook import Phrasebook
from kgverb.slots.syntax import Token, compose, divide, flatten
from kgverb.tables import read_toml
from kgverb.training.alignment import Named, Sentence
from kgverb.training.teaching.lessons import Aligned
from kgverb.training.teaching.wordings import as_token

Example = tuple[Frame, tuple[Part, ...]]
Ngram = tuple[str, ...]

N_COMPOSED = 24  # candidates for each frame
MAX_USES = 80  # of a frame, whose texts judge its candidates
# What a shared sequence of one to four words is worth, against the cost of a word: BLEU, made linear
# (Tromble and others, 2008).
WORTH = (12, 16, 21, 28)
WORD_COST = 40
TEMPERATURE = 10

_WORDS = read_toml("training/wordings.toml")
_SUBJECT = "{subject}"


class _Use(NamedTuple):
    """A planned sentence's subject and values, and the texts that it should resemble."""

    values: tuple[list[str], ...]  # the words of each item
    subject: list[str]
    is_named: bool
    wanted: set[Ngram]  # the texts' sequences of words


def real_examples(aligned: Iterable[Aligned], planner: TriplePlanner, book: Phrasebook) -> list[Example]:
    """The sentences that are about one subject and divide wholly into the phrasebook's phrases."""
    examples = []
    for triples, texts, _ in aligned:
        for name, topic in planner.read_topics(triples).items():
            for sentence in (sentence for text in texts for sentence in text):
                if (found := _divide(sentence, name, topic, book)) and _is_fluent(found[1]):
                    examples.append(found)
    return examples


def _divide(sentence: Sentence, name: str, topic: Topic, book: Phrasebook) -> Example | None:
    items = {name_of(each.triples[0].object): each.entry.item for each in topic.statements}
    said: list[str] = []
    tokens: list[Token] = []
    for token in sentence:
        if not isinstance(token, Named):
            tokens.append(_plain(token))
        elif token.names[0] == name:
            tokens.append(_SUBJECT)
        elif token.names[0] in items and token.names[0] not in said:
            tokens.append(len(said))
            said.append(token.names[0])
        else:
            return None
    if not 0 < len(said) <= MAX_ITEMS:
        return None
    frame = Frame(topic.kind, Role.LATER, tuple(items[value] for value in said))
    parts = divide(frame, tokens, book, _is_same)
    return (frame, parts) if parts else None


def _is_same(wanted: Token, token: Token) -> bool:
    if isinstance(wanted, int) or isinstance(token, int):
        return wanted == token
    if wanted == _SUBJECT:
        return token in (_SUBJECT, *_WORDS["pronouns"])
    return _plain(wanted) == token or (wanted, token) == ("{on}", "in")


@lru_cache(maxsize=65536)
def _plain(token: str) -> str:
    """One spelling for a text's word and for the token that it fills."""
    word = token.strip("{}").partition(":")[0].partition("/")[0].lower() if token != _SUBJECT else token
    return "who" if word in ("which", "that") else as_token(word).strip("{}") if word != _SUBJECT else word


def fitted_examples(
    aligned: Sequence[Aligned], planner: TriplePlanner, book: Phrasebook, real: Sequence[Example], rng: Random
) -> list[Example]:
    """Templates for the frames that the triples are planned into, drawn by their likeness to the texts."""
    uses: dict[Frame, list[tuple[Message, bool, list[list[Sentence]]]]] = defaultdict(list)
    for triples, texts, _ in aligned:
        planned = planner.plan(triples)
        for original, referred in zip(planned, refer(planned), strict=True):
            for message in _with_relatives(original):
                uses[message.frame].append((message, referred.subject.is_named, texts))
    seen: dict[Frame, list[tuple[Part, ...]]] = defaultdict(list)
    for (frame, parts), _ in Counter(real).most_common():
        seen[frame].append(parts)
    examples: list[Example] = []
    for frame, used in tqdm(uses.items(), desc="composing", unit="frame", disable=None):
        composed = [compose(frame, book, rng if number else None) for number in range(N_COMPOSED)]
        candidates = [parts for parts in dict.fromkeys(seen[frame][:N_COMPOSED] + composed) if parts]
        if candidates := [parts for parts in candidates if _is_fluent(parts)] or candidates:
            used = used if len(used) <= MAX_USES else rng.sample(used, MAX_USES)
            scores = _likenesses(frame, candidates, [_use(*each) for each in used])
            weights = [exp((score - max(scores)) / TEMPERATURE) for score in scores]
            examples += [(frame, parts) for parts in rng.choices(candidates, weights, k=2 + len(used))]
    return examples


def _use(message: Message, is_named: bool, texts: Iterable[list[Sentence]]) -> _Use:
    values = []
    for entry in message.entries:
        joiner = "and" if entry.listing is Listing.AND else ","
        values.append([word for fact in entry.facts for word in (joiner, *_name(identify(fact.value)))][1:])
    wanted = set().union(*(_ngrams(_words(text)) for text in texts))
    return _Use(tuple(values), _name(message.subject.thing.label or ""), is_named, wanted)


def _name(name: str) -> list[str]:
    """A name counts as two words, as most are."""
    return [name, f"{name}|"]


def _with_relatives(message: Message) -> Iterator[Message]:
    yield message
    for entry in message.entries:
        if entry.relative:
            yield from _with_relatives(entry.relative)


def _is_fluent(parts: Sequence[Part]) -> bool:
    """Whether it keeps the last item last, where a clause may follow, and repeats no subject or phrase."""
    phrases = [part for part in parts if part.item >= 0]
    last_words = [part.tokens[-3:] for part in phrases if len(part.tokens) > 2 and "{label" not in str(part)]
    return (
        phrases[-1].item == max(part.item for part in phrases)
        and len(set(last_words)) == len(last_words)
        and not any(_SUBJECT in part.tokens and part.tokens != (",", _SUBJECT) for part in parts[1:])
    )


def _words(text: Iterable[Sentence]) -> list[str]:
    words: list[str] = []
    for token in (token for sentence in text for token in sentence):
        if isinstance(token, Named):
            words += [*["a"] * (token.article in ("a", "an")), *_name(token.names[0])]
        else:
            words.append(_plain(token))
    return words


def _ngrams(words: Sequence[str]) -> set[Ngram]:
    return {
        ngram for n in range(1, len(WORTH) + 1) for ngram in zip(*(words[i:] for i in range(n)), strict=False)
    }


def _likenesses(frame: Frame, candidates: Sequence[tuple[Part, ...]], uses: Sequence[_Use]) -> list[float]:
    flat = [
        [token if isinstance(token, int) else _plain(token) for token in flatten(parts)]
        for parts in candidates
    ]
    scores = [0] * len(candidates)
    for use in uses:
        for number, tokens in enumerate(flat):
            words = _filled(tokens, use, frame.role is Role.RELATIVE)
            shared = sum(WORTH[len(ngram) - 1] for ngram in _ngrams(words) & use.wanted)
            scores[number] += shared - WORD_COST * len(words)
    return [score / len(uses) ** 0.5 for score in scores]


def _filled(tokens: Sequence[Token], use: _Use, is_relative: bool) -> list[str]:
    subject = use.subject
    words = [*subject, ","] if is_relative else []
    is_name_due = use.is_named and not is_relative
    for token in tokens:
        if isinstance(token, int):
            words += use.values[token]
        elif token == _SUBJECT:
            words += subject if is_name_due or (words and words[-1] != "and") else ["it"]
        elif token == "its" and words[-1:] in ([], [","]) and (is_name_due or is_relative):
            words += [*subject, "'s"] if is_name_due else ["whose"]
        else:
            words.append(token)
        is_name_due = is_name_due and token not in (_SUBJECT, "its")
    return words
