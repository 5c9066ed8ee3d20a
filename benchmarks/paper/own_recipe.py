"""kgverb's recipe on the paper's task, trained afresh without the task's held-out frames."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.paper.task import Predicates, Task, Words, slot_word
from kgverb.facts import Kind
from kgverb.frames import Frame, Item, Role
from kgverb.lpn.engine import LpnEngine
from kgverb.model import Model
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import Position
from kgverb.slots.syntax import flatten
from kgverb.training.recipe import train_lpn
from kgverb.training.shipped import SCHEDULE, gather_sentences, slots_of
from kgverb.training.vetting import predicate_of, spellings


def train_and_write(task: Task, *, seed: int, folder: Path) -> list[list[Words]]:
    """Each test frame's templates that pass the phrase check, best first. No frame is split."""
    book = Model().phrasebook
    folder.mkdir(exist_ok=True)
    slots = SlotMap(book)
    held_out = {slots_of(_frame_of(predicates, slots)) for predicates in task.validation + task.test}
    corpus = [sentence for frame in task.training for sentence in task.sentences[frame]]
    gathered = gather_sentences(corpus, {}, book, Random(seed))
    train_lpn(
        [sentence for sentence in gathered if slots_of(sentence[0]) not in held_out], book, folder, SCHEDULE
    )

    frames = [_frame_of(predicates, slots) for predicates in task.test]
    return [
        [_spell(flatten(template.parts), _sayable(predicates, slots), slots) for template in templates]
        for predicates, templates in zip(task.test, LpnEngine(folder, book).write(frames), strict=True)
    ]


def _sayable(predicates: Predicates, slots: SlotMap) -> list[str]:
    """Those that have a slot, in the planner's order."""
    found = {name: slots.find(predicate_of(name), Kind.PERSON).slot for name in predicates}
    orders = {name: slot.order for name, slot in found.items() if slot}
    return sorted(orders, key=orders.__getitem__)


def _frame_of(predicates: Predicates, slots: SlotMap) -> Frame:
    found = [slots.find(predicate_of(name), Kind.PERSON).slot for name in _sayable(predicates, slots)]
    has_noun = any(Position.HEAD in slot.positions for slot in found if slot)
    items = tuple(Item(slot.name) for slot in found if slot)
    return Frame(Kind.PERSON, Role.OPENING if has_noun else Role.LATER, items)


def _spell(tokens: Sequence[str | int], predicates: list[str], slots: SlotMap) -> Words:
    """In the corpus's words: the present tense and the singular, and an open slot's label."""
    words = []
    for index, token in enumerate(tokens):
        if isinstance(token, int):
            words.append(slot_word(predicates[token]))
        elif token.startswith("{label"):
            gap = next(other for other in (*tokens[index:], *reversed(tokens)) if isinstance(other, int))
            words += slots.find(predicate_of(predicates[gap]), Kind.PERSON).label.split()
        else:
            words.append(spellings(token)[0])
    return tuple(words)
