"""The classes of the values that the stages make by the million."""

from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True)
def record(cls: type[_Class]) -> type[_Class]:
    """A hashable dataclass that only mypy keeps frozen, since the check at run time makes it slow to make."""
    made: Any = dataclass(slots=True, unsafe_hash="__hash__" not in vars(cls))(cls)
    made.__getstate__, made.__setstate__ = _values, _restore  # pickled without the fields' names
    return made


def _values(self: Any) -> list[object]:
    return [getattr(self, name) for name in self.__slots__]


def _restore(self: Any, values: list[object]) -> None:
    self.__init__(*values)
