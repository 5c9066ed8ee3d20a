"""Random frames like the planner's, so that training meets every slot in every shape and role."""

from collections import defaultdict
from random import Random

from kgverb.facts import Kind
from kgverb.frames import MAX_ITEMS, Frame, Item, Role, Shape
from kgverb.slots.phrasebook import Phrasebook, Position, Slot

_ROLE_WEIGHTS = {
    Role.LATER: 12,
    Role.OPENING: 5,
    Role.SHORT: 1.5,
    Role.RELATIVE: 1.5,
    Role.APPOSITION: 1,
    Role.REPUTE: 0.5,
}
_SIZE_WEIGHTS = (3, 6, 5, 2, 1)
_NOUN_POSITIONS = (Position.ASIDE, Position.BEFORE, Position.AFTER)
_OPEN_WEIGHT = 4.0  # a few open slots say every predicate that has no slot of its own


class RandomFrames:
    """Some of its frames cannot be said in one sentence."""

    def __init__(self, book: Phrasebook, rng: Random) -> None:
        self._rng = rng
        self._slots = {kind: slots for kind in Kind if (slots := book.slots(kind))}
        self._pools: dict[tuple[Kind, str], list[Slot]] = defaultdict(list)
        for kind, slots in self._slots.items():
            for slot in slots:
                is_joined = slot.name.startswith("open_") and not slot.name.startswith("open_lone_")
                weight = _OPEN_WEIGHT if is_joined else 1 + 2 * slot.weight
                for key in ("", f"topic:{slot.topic}", *slot.positions):
                    self._pools[kind, key] += [slot] * round(weight)

    def draw(self) -> Frame:
        rng = self._rng
        [kind] = rng.choices(list(self._slots), [len(slots) for slots in self._slots.values()])
        [role] = rng.choices(list(_ROLE_WEIGHTS), list(_ROLE_WEIGHTS.values()))
        [size] = rng.choices(range(1, MAX_ITEMS + 1), _SIZE_WEIGHTS)
        if role in (Role.LATER, Role.RELATIVE):
            items = self._statements(kind, size if role is Role.LATER else min(size, rng.randint(1, 2)))
        else:
            items = self._opening(kind, role, min(MAX_ITEMS, size + rng.randint(0, 1)))
        if rng.random() < 0.2:
            rng.shuffle(items)
        return Frame(kind, role, tuple(items))

    def _pick(self, kind: Kind, key: str) -> Slot:
        return self._rng.choice(self._pools[kind, key] or self._pools[kind, ""])

    def _statements(self, kind: Kind, size: int) -> list[Item]:
        slots = [self._pick(kind, "")] if size else []
        while len(slots) < size:
            luck = self._rng.random()
            key = f"topic:{slots[-1].topic}" if luck < 0.7 else ""
            slots.append(slots[-1] if luck < 0.1 else self._pick(kind, key))
        return [Item(slot.name, self._shape(slot)) for slot in sorted(slots, key=lambda slot: slot.order)]

    def _opening(self, kind: Kind, role: Role, size: int) -> list[Item]:
        rng = self._rng
        has_head = role is not Role.OPENING or rng.random() < 0.8
        n_statements = 0 if role is Role.SHORT else rng.choice((0, 0, 1, 1, 2))
        n_statements = min(size - has_head, max(n_statements, role is Role.APPOSITION or not has_head))
        positions = _NOUN_POSITIONS if has_head else (Position.ASIDE,)
        keys = [*[Position.HEAD] * has_head, *rng.choices(positions, k=size - has_head - n_statements)]
        slots = dict.fromkeys(self._pick(kind, key) for key in keys if self._pools[kind, key])
        items = [
            Item(slot.name, Shape.NAMED if rng.random() < 0.15 else Shape.PLAIN)
            for slot in sorted(slots, key=lambda slot: slot.order)
        ]
        return items + self._statements(kind, n_statements or not items)

    def _shape(self, slot: Slot) -> Shape:
        if self._rng.random() < 0.5:
            return Shape.UNDATED if slot.time == "changing" and self._rng.random() < 0.5 else Shape.PLAIN
        is_figure = slot.count == "latest" and slot.value in ("number", "measure")
        return self._rng.choice([shape for shape in Shape if is_figure or shape is not Shape.RECORDED])
