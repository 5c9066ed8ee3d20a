"""The paper's task (sections IV.B and V.A): its corpus, its held-out frames and its measures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from kgverb.training.corpus import CorpusSentence, Gap
from kgverb.training.metrics import meteor

N_SLOTS = 100
N_HELD_OUT = 85
N_SCORED = 10  # templates of a frame, and references
MAX_LENGTH = 25  # tokens, which gives about the paper's mean of 16
# A held-out frame needs a few references, and must not take much of a small corpus with it.
HELD_OUT_SENTENCES = range(4, 101)
MIN_SENTENCES = 10  # that each of its slots keeps for training

Predicates = tuple[str, ...]  # a frame, the commonest predicate first
Words = tuple[str, ...]  # a template, each gap as "<predicate>"


class Task(NamedTuple):
    slots: list[str]  # the commonest first
    sentences: dict[Predicates, list[CorpusSentence]]
    validation: list[Predicates]
    test: list[Predicates]

    @property
    def training(self) -> list[Predicates]:
        held_out = {*self.validation, *self.test}
        return [frame for frame in self.sentences if frame not in held_out]


class Scores(NamedTuple):
    meteor: float
    extra: float
    missing: float
    errors_by_size: tuple[float, ...]  # for frames of 1, 2 and 3 slots


def slot_word(predicate: str) -> str:
    return f"<{predicate}>"


def words_of(sentence: CorpusSentence) -> Words:
    return tuple(slot_word(t.predicate) if isinstance(t, Gap) else t.lower() for t in sentence.tokens)


def set_task(corpus: Iterable[CorpusSentence], seed: int) -> Task:
    about_people = [
        sentence for sentence in corpus if sentence.is_person and len(sentence.tokens) <= MAX_LENGTH
    ]
    counts = Counter(gap.predicate for sentence in about_people for gap in sentence.gaps)
    ranks = {predicate: rank for rank, (predicate, _) in enumerate(counts.most_common(N_SLOTS))}
    sentences = defaultdict(list)
    for sentence in about_people:
        predicates = [gap.predicate for gap in sentence.gaps]
        if len(set(predicates)) == len(predicates) and ranks.keys() >= set(predicates):
            sentences[tuple(sorted(predicates, key=ranks.__getitem__))].append(sentence)
    # All but 2 of the paper's 536 frames have one to three slots.
    eligible = [
        frame for frame, said in sentences.items() if len(frame) <= 3 and len(said) in HELD_OUT_SENTENCES
    ]
    held_out = _draw_held_out(eligible, sentences, Random(seed))
    return Task(list(ranks), dict(sentences), held_out[::2], held_out[1::2])


def _draw_held_out(
    eligible: list[Predicates], sentences: dict[Predicates, list[CorpusSentence]], rng: Random
) -> list[Predicates]:
    """Random frames, but none that would leave one of its slots with too little to learn from."""
    left = Counter(slot for frame, said in sentences.items() for slot in frame * len(said))
    drawn = []
    for frame in rng.sample(eligible, len(eligible)):
        if all(left[slot] - len(sentences[frame]) >= MIN_SENTENCES for slot in frame):
            left.subtract(frame * len(sentences[frame]))
            drawn.append(frame)
    return drawn[: 2 * N_HELD_OUT]


def score(task: Task, written: Sequence[Sequence[Words]]) -> Scores:
    """Scores each test frame's best templates. A frame with none counts as one empty template."""
    names = {slot_word(slot): f"slot{rank}" for rank, slot in enumerate(task.slots)}

    def spell(words: Words) -> str:
        return " ".join(names.get(word, word.strip("{}")) for word in words)

    texts, references, faults = [], [], []
    for frame, templates in zip(task.test, written, strict=True):
        commonest = Counter(map(words_of, task.sentences[frame])).most_common(N_SCORED)
        wanted = Counter(map(slot_word, frame))
        for template in templates[:N_SCORED] or [()]:
            said = Counter(word for word in template if word in names)
            faults.append((len(frame), bool(said - wanted), bool(wanted - said)))
            texts.append(spell(template))
            references.append([spell(words) for words, _ in commonest])
    if not (similarity := meteor(texts, references)):
        raise SystemExit("METEOR needs WordNet: install Debian's wordnet-base, or NLTK's wordnet")
    return Scores(
        similarity.value,
        _percent([extra for _, extra, _ in faults]),
        _percent([missing for _, _, missing in faults]),
        tuple(
            _percent([extra or missing for n, extra, missing in faults if n == size]) for size in (1, 2, 3)
        ),
    )


def _percent(flags: list[bool]) -> float:
    return 100 * sum(flags) / max(1, len(flags))
