"""Slips of typing in a graph's labels: marks without their pair, initials and a catalogue's codes."""

import re
import unicodedata
from functools import lru_cache

from kgverb.surface.lexicon import MEMO_SIZE, entries, given_names
from kgverb.tables import read_toml

_TABLE = read_toml("english/wordings.toml")["typing"]
_SLIPS, _PERSONAL_SLIPS, _TITLE_SLIPS, _BYLINE_SLIPS = (
    [(re.compile(slip), mended) for slip, mended in _TABLE[key]]
    for key in ("labels", "people", "titles", "bylines")
)
_MAY_SLIP = re.compile(_TABLE["signs"])
_ACCENTED = {
    unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode(): name
    for name in entries("wordings", "typing", "accented")
}
_IN_ENGLISH = dict(pair.split("/") for pair in entries("wordings", "typing", "english"))
_SHOUTED = re.compile(r"(?<=[A-Z]\. )[A-Z]{4,}$|^[A-Z]{4,}(?= [A-Z]\.?[A-Z]?\.?$)")
_LOST_CAPITAL = re.compile(r"(?<=\bMc)[a-z]|(?<=\bO')[a-z]|(?<=[A-Z]\.-)[a-z]\b|(?<=\b[A-Z]-)[a-z]\b")
_SURNAME_FIRST = re.compile(r"((?:[a-z]+ )*[A-Z][a-zà-ž'-]+(?:[A-Z][a-zà-ž]+)?) ((?:[A-Z]\.?){1,3})")
_LONGEST_LABEL = 245  # Wikidata cuts a label at 250 characters, even within a word


@lru_cache(MEMO_SIZE)
def retype(label: str) -> str:
    """
    >>> retype("People’s Bank of Varnia"), retype("Ren Talby, Jr.")
    ("People's Bank of Varnia", 'Ren Talby Jr.')
    """
    start, link, place = label.rpartition(" of ")
    if link and place in _IN_ENGLISH and start.partition(" ")[0] not in given_names():
        return start + link + _IN_ENGLISH[place]
    if not _MAY_SLIP.search(label):
        return _ACCENTED.get(label, label)
    label = _replace(_SLIPS, label)
    return _replace(_PERSONAL_SLIPS, label) if label.partition(" ")[0] in given_names() else label


@lru_cache(MEMO_SIZE)
def retype_byline(name: str) -> str:
    """An author's name as a journal's index has it.

    >>> [retype_byline(name) for name in ("Talby RK", "R K Talby", "R. TALBY")]
    ['R. K. Talby', 'R. K. Talby', 'R. Talby']
    """
    name = _SHOUTED.sub(lambda word: word[0].title(), name)
    name = _LOST_CAPITAL.sub(lambda letter: letter[0].upper(), name)
    if (found := _SURNAME_FIRST.fullmatch(name)) and found[1] not in given_names():
        name = f"{' '.join(found[2].replace('.', ''))} {found[1]}"
    return _replace(_BYLINE_SLIPS, retype(name))


def retype_title(title: str) -> str:
    """A title that will stand in quotation marks, with the marks that it has inside them paired."""
    is_cut = len(title) > _LONGEST_LABEL
    title = _replace(_TITLE_SLIPS, title)
    if title.count(")") == title.count("(") + 1 and title.endswith(")"):
        title = title[:-1]
    return title.rpartition(" ")[0].rstrip(",;:") + "…" if is_cut and " " in title else title


def _replace(slips: list[tuple[re.Pattern[str], str]], label: str) -> str:
    for slip, mended in slips:
        label = slip.sub(mended, label)
    return label
