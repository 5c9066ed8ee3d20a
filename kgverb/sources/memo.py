"""A bounded memo that is filled a batch at a time."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Known = TypeVar("Known")


class Memo(Generic[Key, Known]):
    """Starts afresh when it is full. Threads may share it: at worst two look up the same key."""

    def __init__(self, size: int = 30_000) -> None:
        self._size = size
        self._known: dict[Key, Known] = {}

    def get(
        self, keys: Iterable[Key], look_up: Callable[[list[Key]], Mapping[Key, Known]]
    ) -> dict[Key, Known]:
        """The value of each key. ``look_up`` is called at most once, and must give every key it is given."""
        known, wanted = self._known, set(keys)
        found = {key: known[key] for key in wanted if key in known}
        if len(found) < len(wanted):
            fresh = look_up([key for key in wanted if key not in found])
            found.update(fresh)
            if len(known) + len(fresh) > self._size:
                self._known = dict(found)
            else:
                known.update(fresh)
        return found
