"""What a user's pairs teach apart from the network: slots with their phrases, and the planner's habits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tqdm import tqdm

from kgverb.facts import Kind
from kgverb.model import Model
from kgverb.pairs import Pair, Triple, name_of
from kgverb.planning.habits import Habits
from kgverb.planning.senses import predicate_words
from kgverb.planning.statements import TopicReader
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import Phrasebook
from kgverb.surface.ngrams import load_ngrams
from kgverb.tables import read_toml
from kgverb.training.alignment import Aligner, Named, Sentence
from kgverb.training.teaching.doubts import unique_events
from kgverb.training.teaching.slots import Learner, slot_name
from kgverb.training.teaching.wordings import Saying, find_sayings

_WORDS = read_toml("training/wordings.toml")
_PERSONAL, _IMPERSONAL = frozenset(_WORDS["personal"]), frozenset(_WORDS["impersonal"])
_NEARLY_ALL = 0.9


class Aligned(NamedTuple):
    triples: tuple[Triple, ...]
    texts: list[list[Sentence]]
    sayings: list[list[Saying]]  # for each text


def align_pairs(pairs: Sequence[Pair]) -> list[Aligned]:
    aligned = []
    for triples, refs in tqdm(pairs, desc="aligning", unit="pair", disable=None):
        texts = list(map(Aligner(triples).align, refs))
        aligned.append(Aligned(triples, texts, [find_sayings(triples, text) for text in texts]))
    return aligned


def learn_habits(aligned: Iterable[Aligned]) -> Habits:
    habits = Habits()
    for sayings in (sayings for pair in aligned for sayings in pair.sayings):
        by_subject: dict[str, dict[str, int]] = defaultdict(dict)
        for saying in sayings:
            by_subject[saying.triple.subject].setdefault(
                predicate_words(saying.triple.predicate), saying.sentence
            )
        for said in by_subject.values():
            habits.observe(list(said.items()))
    return habits


def learn_slots(aligned: Sequence[Aligned], shipped: Model) -> dict[str, dict[str, Any]]:
    """A table for each predicate that the texts give a sure phrase."""
    book, ngrams = shipped.phrasebook, load_ngrams(shipped.folder)
    reader = TopicReader(SlotMap(book), ngrams)
    is_person, events = _find_people(aligned, reader), unique_events(book.tables.values())
    evidence: dict[str, list[tuple[int, Saying]]] = defaultdict(list)
    for number, pair in enumerate(aligned):
        for saying in (saying for sayings in pair.sayings for saying in sayings):
            evidence[predicate_words(saying.triple.predicate)].append((number, saying))
    tables: dict[str, dict[str, Any]] = {}
    learners = {}
    for words, found in sorted(evidence.items()):
        sayings = [saying for _, saying in found]
        has_person, names_person = (
            _agreed(map(is_person.get, {name_of(saying.triple[end]) for saying in sayings})) for end in (0, 2)
        )
        usual = book.tables.get(reader.sense(sayings[0].triple.predicate).usual or "", {})
        learner = Learner(words, sayings, usual, events, bool(names_person))
        if words and (table := learner.table(has_person)):
            name = slot_name(words, tables)
            tables[name], learners[name] = table, (learner, found)
    # A subject's kind is guessed as it will be in use: from its own input, with the new slots.
    reader = TopicReader(SlotMap(Phrasebook({**book.tables, **tables})), ngrams)
    kinds = [{name: topic.kind for name, topic in reader.read_all(pair.triples).items()} for pair in aligned]
    for name, (learner, found) in learners.items():
        tables[name] |= learner.by_kind([kinds[n][name_of(saying.triple.subject)] for n, saying in found])
    return tables


def _agreed(opinions: Iterable[bool | None]) -> bool | None:
    votes = Counter(opinion for opinion in opinions if opinion is not None)
    return next((opinion for opinion, n in votes.items() if n >= _NEARLY_ALL * votes.total()), None)


def _find_people(aligned: Sequence[Aligned], reader: TopicReader) -> dict[str, bool]:
    """Whether each name is a person's: by the texts' pronouns, else by its predicates."""
    leaning: Counter[str] = Counter()
    about: dict[str, dict[Triple, None]] = defaultdict(dict)
    for triples, texts, _ in aligned:
        for triple in triples:
            about[name_of(triple.subject)][triple] = None
        subjects = {name_of(triple.subject) for triple in triples}
        for name, is_personal in (clue for text in texts for clue in _clues(text, subjects)):
            leaning[name] += 1 if is_personal else -1
    is_person = {name: lean > 0 for name, lean in leaning.items() if lean}
    for name, triples_of in about.items():
        topic = reader.read_all(list(triples_of))[name]
        # A team or an army may be a "who".
        if topic.kind is Kind.ORGANISATION or not (name in is_person or topic.is_uncertain):
            is_person[name] = topic.kind is Kind.PERSON
    return is_person


def _clues(text: Sequence[Sentence], subjects: set[str]) -> Iterator[tuple[str, bool]]:
    """Names, each with whether a pronoun calls it a person."""
    last = ""
    for token in (token for sentence in text for token in sentence):
        if isinstance(token, Named):
            last = token.names[0]
        elif last and token in ("who", "which", "where"):
            yield last, token == "who"
        elif len(subjects) == 1 and (word := token.lower()) in _PERSONAL | _IMPERSONAL:
            yield next(iter(subjects)), word in _PERSONAL
        elif token != ",":
            last = ""
