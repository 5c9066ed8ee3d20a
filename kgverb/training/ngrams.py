"""Builds the n-gram model from text, and the table of demonyms."""

import csv
import gzip
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from zlib import crc32

import numpy as np
import orjson

from kgverb.settings import DATA
from kgverb.surface import usage
from kgverb.surface.ngrams import FILE_NAME, FORMAT_VERSION, HEADER, LOG_SCALE, MAGIC, tokenize
from kgverb.training.leads import is_held_out

MAX_KEYS = 900_000  # five bytes each
_USAGE_WORTH = 12  # when keys are dropped, a phrase's article counts as much as so many word sequences


def build_ngrams(texts: Iterable[str], folder: Path) -> None:
    """Counts ``texts`` and writes the commonest keys to the model folder."""
    sequences = array("I")
    mentions: Counter[tuple[str, tuple[str, ...]]] = Counter()
    vocabulary: set[str] = set()
    tokens = 0
    for text in texts:
        words = tokenize(text)
        tokens += len(words)
        vocabulary.update(words)
        sequences.extend(_hash_sequences(words))
        mentions.update((mention.article, mention.words) for mention in usage.mentions(words))
    keys, counts = np.unique(np.frombuffer(sequences, np.uint32), return_counts=True)
    usages = _count_usages(mentions)
    usage_counts = np.fromiter(usages.values(), np.int64)
    # Even one use in lower case shows that a word is no name.
    common = [crc32(word.encode()) for word in vocabulary if word.islower() and word.isalpha()]
    worth = np.concatenate([counts + 2 * _USAGE_WORTH * np.isin(keys, common), usage_counts * _USAGE_WORTH])
    keys = np.concatenate([keys, np.fromiter(usages, np.uint32)])
    counts = np.concatenate([counts, usage_counts])
    if len(keys) > MAX_KEYS:
        is_kept = worth > np.partition(worth, -MAX_KEYS)[-MAX_KEYS]
        keys, counts = keys[is_kept], counts[is_kept]
    order = np.lexsort((-counts, keys))
    codes = np.minimum(255, np.round(np.log(counts[order]) * LOG_SCALE)).astype(np.uint8)
    header = HEADER.pack(MAGIC, FORMAT_VERSION, len(keys), tokens)
    (Path(folder) / FILE_NAME).write_bytes(header + keys[order].astype("<u4").tobytes() + codes.tobytes())


def _hash_sequences(words: list[str]) -> list[int]:
    """The hashes of each sequence of one to three words. A CRC goes on from that of the words before."""
    encoded = [word.encode(errors="replace") for word in words]
    spaced = [b" " + word for word in encoded]
    singles = list(map(crc32, encoded))
    pairs = list(map(crc32, spaced[1:], singles))
    return [*singles, *pairs, *map(crc32, spaced[2:], pairs)]


def _count_usages(mentions: Counter[tuple[str, tuple[str, ...]]]) -> Counter[int]:
    """A phrase counts each time for itself, but once for its likenesses: no famous name speaks for all."""
    totals: Counter[tuple[str, ...]] = Counter()
    for (_, words), count in mentions.items():
        totals[words] += count
    usages: Counter[int] = Counter()
    for (article, words), count in mentions.items():
        *likenesses, phrase = (
            crc32(usage.key(article, s).encode(errors="replace")) for s in usage.shapes(words)
        )
        usages[phrase] += count
        if 3 * count >= totals[words]:
            usages.update(likenesses)
    return usages


def read_texts(data_folder: Path, *, held_out: bool = False) -> Iterator[str]:
    """One lead of each title that is trained on, or of each that is held out."""
    seen = set()
    for name in ("leads-with-facts.jsonl.gz", "biography-leads.jsonl.gz"):
        with gzip.open(data_folder / "text" / name) as lines:
            for lead in map(orjson.loads, lines):
                title = lead["title"]
                if title not in seen and is_held_out(title) == held_out:
                    seen.add(title)
                    yield lead.get("text") or " ".join(lead["paras"])


def write_demonyms(data_folder: Path) -> None:
    """Keeps the first adjective of each country that the source lists, and none that it guessed."""
    lines = ["# place, adjective. Computed by kgverb.training.ngrams from Wikipedia's lists (CC BY-SA)."]
    with (data_folder / "lexicon" / "demonyms.tsv").open(encoding="utf-8", newline="") as source:
        for row in csv.DictReader(source, delimiter="\t"):
            adjective = row["adjective"].split("|")[0].split(",")[0]
            if row["basis"] == "listed" and adjective and not adjective.endswith("Island"):
                lines.append(f"{row['place']}\t{adjective}")
    (DATA / "english" / "demonyms.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
