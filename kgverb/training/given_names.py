"""Computes the table of given names, by which a subject that is only a string is known to be a person."""

from collections import Counter
from collections.abc import Iterable

from kgverb.settings import DATA
from kgverb.training.leads import Lead
from kgverb.training.mentions import bare_names

MIN_PEOPLE = 2
MIN_SHARE = 0.8  # of the titles that begin with the word

_HEADER = "# First words of the titles of Wikipedia's biographies. Computed by kgverb.training.given_names."


def write_given_names(leads: Iterable[Lead]) -> None:
    people: Counter[str] = Counter()
    others: Counter[str] = Counter()
    for title, is_person in {(lead.title, lead.is_person) for lead in leads}:
        words = bare_names(title)[-1].split()
        if 2 <= len(words) <= 3 and words[0].isalpha() and words[0].istitle() and words[-1].istitle():
            (people if is_person else others)[words[0]] += 1
    names = [name for name, n in people.items() if n >= max(MIN_PEOPLE, MIN_SHARE * (n + others[name]))]
    lines = "\n".join([_HEADER, *sorted(names), ""])
    (DATA / "english" / "given_names.tsv").write_text(lines, encoding="utf-8")
