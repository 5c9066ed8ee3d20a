"""Reads the files of the KBGen challenge, from a folder or a tar archive.

An example is NAME.trip with NAME.sent, or NAME.ali, which holds both and numbers each triple's phrases.
"""

import re
import tarfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path, PurePath
from typing import NamedTuple

from kgverb.errors import InputError
from kgverb.pairs import MAX_TRIPLES, Pair, Triple, check_triples

MAX_FILE = 1_000_000  # bytes
_SUFFIXES = (".trip", ".sent", ".ali")
_ARCHIVES = (".tar", ".tar.gz", ".tgz")
_SECTION = re.compile(r":(TRIPLES|INSTANCE-TYPES|ROOT-TYPES)")
_TERM = r'(?:\|([^|]+)\||"([^"]+)")\s*'
_ROW = re.compile(rf"\(\s*{_TERM * 3}(\d*)")
_PHRASE = re.compile(r"\[(\d+) ([^\[\]]*)\]")

_Row = tuple[str, str, str, str]  # a triple, and the number of its phrase


class KbgenExample(NamedTuple):
    name: str
    pair: Pair
    concept_words: dict[str, list[str]]  # by subject or object: the phrases that the alignments give it
    relation_words: dict[Triple, list[str]]  # those that are a triple's alone; none if it is unsaid


def is_kbgen(path: Path) -> bool:
    return path.is_dir() or path.name.lower().endswith((*_ARCHIVES, *_SUFFIXES))


def read_kbgen(path: Path) -> list[Pair]:
    return [example.pair for example in read_examples(path)]


def read_examples(path: Path) -> list[KbgenExample]:
    files: dict[str, dict[str, str]] = defaultdict(dict)
    try:
        for name, content in _files(path):
            files[name.stem][name.suffix.lower()] = content.decode("utf-8-sig")
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole tar archive: {str(error).splitlines()[0]}") from None
    except UnicodeError:
        raise InputError(f"{path}: {name.name} is not UTF-8 text") from None
    examples = [
        _parse(path, name, texts) for name, texts in sorted(files.items()) if texts.keys() - {".sent"}
    ]
    if not examples:
        raise InputError(f"{path} holds none of KBGen's .trip or .ali files")
    return examples


def _files(path: Path) -> Iterator[tuple[PurePath, bytes]]:
    def is_wanted(name: PurePath, size: int) -> bool:
        is_example = name.suffix.lower() in _SUFFIXES and not name.name.startswith(".")
        if is_example and size > MAX_FILE:
            raise InputError(f"{path}: {name.name} is larger than {MAX_FILE:,} bytes")
        return is_example

    if path.name.lower().endswith(_ARCHIVES):
        with tarfile.open(path) as archive:
            for member in archive:
                if is_wanted(PurePath(member.name), member.size) and (file := archive.extractfile(member)):
                    yield PurePath(member.name), file.read()
    else:
        beside = [path, *filter(Path.exists, [path.with_suffix(".sent")])]
        for found in filter(Path.is_file, path.rglob("*")) if path.is_dir() else beside:
            if is_wanted(found, found.stat().st_size):
                yield found, found.read_bytes()


def _parse(path: Path, name: str, texts: dict[str, str]) -> KbgenExample:
    marked, _, graph = texts.get(".ali", texts.get(".trip", "")).partition("(KBGEN-INPUT")
    _, *cut = _SECTION.split(graph)
    sections = {
        title: [(a or b, c or d, e or f, number) for a, b, c, d, e, f, number in _ROW.findall(body)]
        for title, body in zip(cut[::2], cut[1::2], strict=True)
    }
    if not (rows := sections.get("TRIPLES")):
        raise InputError(f"{path}: {name} has no (KBGEN-INPUT :TRIPLES ...)")
    check_triples(row[:3] for row in rows)
    rows = list(islice(_without_coordinations(rows), MAX_TRIPLES + 1))
    if graph.count(")") <= graph.count("("):
        raise InputError(f"{path}: {name} is cut short: a bracket is not closed")
    types = sections.get("INSTANCE-TYPES", [])
    names = _name_instances(
        [end for row in rows for end in (row[0], row[2])], {row[0]: row[2] for row in types}
    )
    phrases = defaultdict(list)
    for number, words in _PHRASE.findall(marked):
        phrases[number].append(words.strip())
    text = " ".join((texts.get(".sent") or _PHRASE.sub(r"\2", marked)).split())
    triples = [Triple(names[subject], relation, names[value]) for subject, relation, value, _ in rows]
    numbers = {instance: number for instance, _, _, number in types if instance in names}
    shared = Counter(numbers.values())  # "is green and ring shaped" is not the words of either concept
    return KbgenExample(
        name,
        Pair(check_triples(triples), (re.sub(r" ([.,])", r"\1", text),) if text else ()),
        {
            names[instance]: phrases[number]
            for instance, number in numbers.items()
            if phrases[number] and shared[number] == 1
        },
        {
            triple: [] if number in numbers.values() else phrases[number]
            for triple, (*_, number) in zip(triples, rows, strict=True)
        },
    )


def _without_coordinations(rows: list[_Row]) -> Iterator[_Row]:
    """The alignments add a node for each "and", which the inputs lack. Its members take its triples."""
    groups = defaultdict(list)
    for subject, relation, value, _ in rows:
        if relation == "coordinates" and subject.startswith("Coordination"):
            groups[subject].append(value)

    def members(name: str) -> list[str]:
        reached = [name]
        for group in reached:
            reached += [member for member in groups.get(group, ()) if member not in reached]
        return [member for member in reached if member not in groups]

    for subject, relation, value, number in rows:
        if not (subject in groups and relation == "coordinates"):
            for first, second in product(members(subject), members(value)):
                yield first, relation, second, number


def _name_instances(instances: list[str], types: dict[str, str]) -> dict[str, str]:
    """Liver-Cell19145 is "liver cell", and a second instance of its type "liver cell (2)"."""
    names = {}
    seen: Counter[str] = Counter()
    for instance in dict.fromkeys(instances):
        words = types.get(instance, re.sub(r"(?<=\D)\d{4,}$", "", instance)).split("-")
        name = " ".join(word.lower() if word[1:].islower() else word for word in words)
        seen[name] += 1
        names[instance] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names
