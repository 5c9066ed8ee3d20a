"""Finds the corpus's sentences that divide into the phrasebook's phrases, and how common each phrase is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from kgverb.facts import Kind, Predicate
from kgverb.frames import MAX_ITEMS, Frame, Item, Role
from kgverb.messages import Tense
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import Phrase, Phrasebook, is_gap, is_tensed
from kgverb.slots.syntax import JOINING_TOKENS, Token, divide
from kgverb.surface.inflection import conjugate
from kgverb.tables import read_toml
from kgverb.training.corpus import CorpusSentence, Gap
from kgverb.training.recipe import Sentence

WIKIDATA = "http://www.wikidata.org/prop/direct/"
FREEBASE = "http://rdf.freebase.com/ns/"
_WORDS = read_toml("training/alignment.toml")
_RANGES = {tuple(entry["predicates"]): entry["slot"] for entry in _WORDS["ranges"]}
# A phrase's weight moves from its rank's towards its share in real text, but at most this far...
MAX_TRUST = 0.6
HALF_TRUST_AT = 10  # ...and half as far when its slot has been seen this often

PhraseCounts = Counter[tuple[str, tuple[str, ...]]]  # by slot and tokens


@cache
def predicate_of(name: str) -> Predicate:
    """The predicate that the leads call "P19", "/people/person/religion" or "wroteMusicFor"."""
    if name.startswith("/"):
        path = name.partition(".")[0].strip("/").split("/")
        return Predicate(FREEBASE + ".".join(path), path[-1])
    return Predicate(WIKIDATA + name, None) if name[1:].isdecimal() else Predicate(name, name)


@cache
def spellings(token: str) -> tuple[str, ...]:
    """The words of real text that a phrasebook token stands for, the plainest first."""
    if token in _WORDS["spellings"]:
        return tuple(_WORDS["spellings"][token])
    inner = token.strip("{}").partition(":")[0]
    if is_tensed(token) or inner == "was":
        verb = "is" if inner == "was" else inner
        tenses = (Tense.PAST,) if inner == "was" else (Tense.PRESENT, Tense.PAST)
        return tuple(conjugate(verb, tense, is_plural) for tense in tenses for is_plural in (False, True))
    return tuple(inner.lower().split("/")) if "/" in token else (token.lower(),)


def _is_spelt(token: Token, word: Token) -> bool:
    return token == word or (isinstance(token, str) and word in spellings(token))


class Vetter:
    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._slots = SlotMap(book)

    def _readings(self, sentence: CorpusSentence) -> Iterator[tuple[Kind, list[Item], list[Token]]]:
        """The sentence for each kind that its subject may be of, with the gaps that have a slot as items."""
        kinds = [kind for kind in Kind if (kind is Kind.PERSON) == sentence.is_person]
        words = [token for token in sentence.tokens if token not in _WORDS["quotes"]]
        for kind in kinds:
            items: list[Item] = []
            tokens: list[Token] = []
            for index, word in enumerate(words):
                if isinstance(word, str):
                    tokens.append(word.lower())
                    continue
                match = self._slots.find(predicate_of(word.predicate), kind)
                if not match.slot or match.label:
                    break
                first = words[index - 2] if index > 1 and words[index - 1] in _WORDS["dashes"] else None
                if isinstance(first, Gap) and (slot := _RANGES.get((first.predicate, word.predicate))):
                    items[-1] = Item(slot)
                    tokens.pop()
                    continue
                if tokens and tokens[-1] in _WORDS["articles"]:
                    tokens.pop()
                tokens.append(len(items))
                items.append(Item(match.slot.name))
            else:
                yield kind, items, tokens

    @cached_property
    def _known_words(self) -> set[str]:
        phrases = (phrase for kind in Kind for slot in self._book.slots(kind) for phrase in slot.phrases)
        own = {token for phrase in phrases for token in phrase.tokens}.union(JOINING_TOKENS)
        known = {word for token in own for word in (token, *spellings(token))}
        return known.union(*(_WORDS[key] for key in ("articles", "quotes", "dashes")))

    def divide(self, corpus: Iterable[CorpusSentence]) -> Iterator[Sentence]:
        """The sentences that consist wholly of vetted phrases, rightly joined."""
        known = self._known_words
        for sentence in corpus:
            if any(isinstance(token, str) and token.lower() not in known for token in sentence.tokens):
                continue  # as most are, and this is far quicker than the phrase check
            role = Role.LATER if sentence.number else Role.OPENING
            for kind, items, tokens in self._readings(sentence):
                frame = Frame(kind, role, tuple(items))
                if len(items) <= MAX_ITEMS and (parts := divide(frame, tokens, self._book, _is_spelt)):
                    yield frame, parts
                    break

    def count_phrases(self, corpus: Iterable[CorpusSentence]) -> PhraseCounts:
        """How often each phrase is the longest that fits around a gap, whatever else the sentence says."""
        counts: PhraseCounts = Counter()
        for sentence in corpus:
            found = set()
            for kind, items, tokens in self._readings(sentence):
                for number, item in enumerate(items):
                    phrases = (phrase.tokens for phrase in self._book.phrases(item, kind))
                    if fitting := [
                        phrase for phrase in phrases if _fits(phrase, tokens, tokens.index(number))
                    ]:
                        found.add((item.slot, max(fitting, key=len)))
            counts.update(found)
        return counts


def _fits(phrase: tuple[str, ...], tokens: list[Token], gap: int) -> bool:
    start = gap - next(index for index, token in enumerate(phrase) if is_gap(token))
    around = tokens[start : start + len(phrase)] if start >= 0 else []
    return len(around) == len(phrase) and all(
        is_gap(token) or _is_spelt(token, word) for token, word in zip(phrase, around, strict=True)
    )


class CountedPhrasebook(Phrasebook):
    """A phrasebook whose weights lean towards the phrases that real text prefers."""

    def __init__(self, book: Phrasebook, counts: PhraseCounts) -> None:
        super().__init__(book.tables)
        self._counts = counts
        self._weighted: dict[tuple[Item, Kind], tuple[Phrase, ...]] = {}

    def phrases(self, item: Item, kind: Kind) -> tuple[Phrase, ...]:
        if (item, kind) not in self._weighted:
            phrases = super().phrases(item, kind)
            self._weighted[item, kind] = tuple(self._weigh(item.slot, phrase, phrases) for phrase in phrases)
        return self._weighted[item, kind]

    def _weigh(self, slot: str, phrase: Phrase, phrases: tuple[Phrase, ...]) -> Phrase:
        rivals = [rival for rival in phrases if rival.position is phrase.position]
        if not (total := sum(self._counts[slot, rival.tokens] for rival in rivals)):
            return phrase
        seen = self._counts[slot, phrase.tokens] / total * sum(rival.weight for rival in rivals)
        trust = MAX_TRUST * total / (total + HALF_TRUST_AT)
        return phrase._replace(weight=(1 - trust) * phrase.weight + trust * seen)
