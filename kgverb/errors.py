"""The errors that kgverb raises. Each message is one line that names the cause."""


class KgverbError(Exception):
    """The base of all of kgverb's errors."""

    kind = "error"
    exit_status = 1


class InputError(KgverbError):
    """An option, a file or a model folder cannot be used."""

    kind = "bad_input"
    exit_status = 2


class SourceError(KgverbError):
    """The endpoint cannot be reached, refuses, or gives no whole answer."""

    kind = "source_unavailable"
    exit_status = 3


class EntityError(KgverbError):
    """One entity cannot be described; others still can."""

    kind = "entity_failed"


class InvalidId(EntityError):
    kind = "invalid_id"


class NotFound(EntityError):
    kind = "not_found"


class NothingToSay(EntityError):
    kind = "nothing_to_say"


class AmbiguousName(EntityError):
    """A name fits several entities, whose IRIs are ``matches``."""

    kind = "ambiguous_name"

    def __init__(self, message: str, matches: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.matches = matches
