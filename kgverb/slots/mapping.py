"""A user's own word on what their predicates mean: the file that ``--mapping`` names."""

import hashlib
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from kgverb.errors import InputError
from kgverb.settings import FilePath

FORMAT_VERSION = 1
MAX_BYTES = 16 * 2**20

_RULE_KEYS = {"slot": str, "phrase": str, "reverse": bool, "hide": bool, "label": bool}
_TYPE_NAMES = {str: "text in quotes", bool: "true or false"}
_IRI = re.compile(r"[a-z][a-z0-9+.-]*://|urn:|tag:", re.IGNORECASE)


class Rule(NamedTuple):
    slot: str | None = None
    phrase: str | None = None  # a verb phrase, such as "works with"
    is_reversed: bool = False  # the slot or phrase describes the value
    is_hidden: bool = False


@dataclass(frozen=True)
class Mapping:
    """Rules by predicate IRI or plain name. ``Mapping()`` has none."""

    rules: dict[str, Rule] = field(default_factory=dict)
    label_predicates: tuple[str, ...] = ()  # best first
    digest: str = ""  # changes with the rules, not with their layout

    @classmethod
    def load(cls, path: FilePath) -> "Mapping":
        try:
            return _parse(_read(Path(path)))
        except OSError as error:
            raise InputError(f"cannot read the mapping {path}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise InputError(f"the mapping {path} is not UTF-8 text") from None
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"the mapping {path} is not valid TOML: {error}") from None
        except ValueError as error:
            raise InputError(f"in the mapping {path}: {error}") from None


def _read(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"the file is larger than the limit of {MAX_BYTES >> 20} MB")
    return tomllib.loads(data.decode("utf-8-sig"))


def _parse(document: dict[str, Any]) -> Mapping:
    _check_version(document.get("version"))
    if unknown := document.keys() - {"version", "prefixes", "predicates"}:
        raise ValueError(f"unknown key {min(unknown)!r}; expected version, [prefixes] or [predicates]")
    prefixes, entries = document.get("prefixes", {}), document.get("predicates", {})
    if not isinstance(prefixes, dict) or not all(
        type(iri) is str and ":" in iri for iri in prefixes.values()
    ):
        raise ValueError('[prefixes] takes lines such as ex = "http://example.org/"')
    if not isinstance(entries, dict) or not entries:
        raise ValueError(
            'expected [predicates], with lines such as "ex:bornIn" = { slot = "place_of_birth" }'
        )

    rules: dict[str, Rule] = {}
    labels = []
    for name, entry in entries.items():
        predicate = _expand(name.strip(), prefixes)
        if predicate in rules:
            raise ValueError(f"{name!r} is mapped twice")
        rules[predicate] = _parse_rule(name, entry)
        if entry.get("label"):
            labels.append(predicate)
    digest = hashlib.sha256(repr((sorted(rules.items()), labels)).encode()).hexdigest()[:8]
    return Mapping(rules, tuple(labels), digest)


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise ValueError(f"expected the first line to be: version = {FORMAT_VERSION}")
    if version > FORMAT_VERSION:
        raise ValueError(f"format version {version} needs a later kgverb; this one reads {FORMAT_VERSION}")


def _expand(name: str, prefixes: dict[str, str]) -> str:
    if name.startswith("<") and name.endswith(">"):
        return name[1:-1]
    prefix, colon, rest = name.partition(":")
    if colon and prefix in prefixes and not rest.startswith("//"):
        return prefixes[prefix].strip(" <>") + rest
    if colon and not _IRI.match(name):
        # Taken as written, the rule would match nothing, and a predicate meant to be hidden would be said.
        raise ValueError(f"the prefix of {name!r} is not in [prefixes]")
    return name


def _parse_rule(name: str, entry: object) -> Rule:
    keys = ", ".join(_RULE_KEYS)
    if not isinstance(entry, dict) or not entry:
        raise ValueError(f'{name!r} needs a table such as {{ phrase = "works with" }}; the keys are {keys}')
    for key, value in entry.items():
        if key not in _RULE_KEYS:
            raise ValueError(f"{name!r} has the unknown key {key!r}; the keys are {keys}")
        if not isinstance(value, _RULE_KEYS[key]):
            raise ValueError(f"{key} of {name!r} must be {_TYPE_NAMES[_RULE_KEYS[key]]}")
        if isinstance(value, str) and not value.strip():
            raise ValueError(f"{key} of {name!r} is empty")
    if sum(bool(entry.get(key)) for key in ("slot", "phrase", "hide", "label")) > 1:
        raise ValueError(f"{name!r} takes only one of slot, phrase, hide and label")
    slot, phrase = (" ".join(entry.get(key, "").split()) or None for key in ("slot", "phrase"))
    # A label is said as the name, and so not again as a fact.
    return Rule(slot, phrase, entry.get("reverse", False), bool(entry.get("hide") or entry.get("label")))
