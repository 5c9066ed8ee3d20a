"""A grammar as a JSON file that a person can read, with a line for each rule. See docs/grammar.md."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import orjson

from kgverb.errors import InputError
from kgverb.grammar.rules import OBJECT, SUBJECT, Context, Grammar, State, Wording
from kgverb.slots.phrasebook import is_gap

FORMAT_VERSION = 1
VETTED_FILE = "grammar.json"  # joins the phrasebook's phrases
LEARNED_FILE = "learned-grammar.json"  # says a user's own relations

_LEVELS = {"relations": 2, "lexicon": 1, "endings": 1, "positions": 1}  # that are spread over lines


def _show_state(state: State) -> str:
    return "/".join(map(str, state[:2] if state.is_bare and not state.verbs else state))


def _read_state(text: str) -> State:
    form, place, *rest = text.split("/")
    return State(form, place, int(rest[0]), *rest[1:]) if rest else State(form, place)


def _show_relation(rules: Counter[tuple[Wording, Context]]) -> dict[str, Any]:
    orderings: dict[str, Any] = defaultdict(lambda: {"count": 0, "rules": []})
    for (wording, context), count in sorted(rules.items(), key=lambda rule: (-rule[1], rule[0])):
        ordering = orderings[wording.ordering]
        ordering["count"] += count
        states = _show_state(context.head), "/".join(context.dependent[:2])
        row = count, " ".join(wording.words), wording.head, context.is_root, *states, *context[3:]
        ordering["rules"].append(row)
    return dict(sorted(orderings.items(), key=lambda ordering: -ordering[1]["count"]))


def _lay_out(value: Any, levels: int, indent: str) -> str:
    """JSON with a line for each entry, down to so many levels; and always for each rule."""
    inner = indent + " "
    if isinstance(value, dict) and "rules" in value and isinstance(value["rules"], list):
        rows = ",\n".join(inner + orjson.dumps(row).decode() for row in value["rules"])
        return f'{{"count":{value["count"]},"rules":[\n{rows}]}}'
    if not levels:
        return orjson.dumps(value).decode()
    lines = (
        f"{inner}{orjson.dumps(key).decode()}:{_lay_out(part, levels - 1, inner)}"
        for key, part in value.items()
    )
    return "{\n" + ",\n".join(lines) + "}"


def save_grammar(grammar: Grammar, path: Path) -> None:
    content = {
        "format": FORMAT_VERSION,
        "largest": grammar.largest,
        "relations": {relation: _show_relation(rules) for relation, rules in sorted(grammar.rules.items())},
        "lexicon": {
            concept: {
                " ".join(words): count for words, count in sorted(phrases.items(), key=lambda p: (-p[1], p))
            }
            for concept, phrases in sorted(grammar.lexicon.items())
        },
        "endings": {
            f"{'root' if is_root else 'below'} {_show_state(state)}": counts
            for (is_root, state), counts in sorted(grammar.endings.items())
        },
        "positions": dict(sorted(grammar.positions.items())),
        "verbs": sorted(grammar.verbs),
    }
    fields = (f'"{key}":{_lay_out(value, _LEVELS.get(key, 0), "")}' for key, value in content.items())
    path.write_text("{" + ",\n".join(fields) + "}\n", encoding="utf-8")


def load_grammar(path: Path) -> Grammar:
    try:
        content = orjson.loads(path.read_text(encoding="utf-8-sig"))
        if content["format"] != FORMAT_VERSION:
            raise InputError(
                f"{path} has format version {content['format']}; this kgverb reads {FORMAT_VERSION}"
            )
        return _parse(content)
    except FileNotFoundError:
        raise InputError(f"{path.parent} has no {path.name}; train it with --engine grammar") from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is damaged: {type(error).__name__}: {error}") from None


def _count(number: Any) -> int:
    if not isinstance(number, int) or number < 1:
        raise ValueError(f"{number!r} is no count")
    return number


def _parse(content: dict[str, Any]) -> Grammar:
    grammar = Grammar(
        verbs=frozenset(content["verbs"]),
        positions={relation: float(position) for relation, position in content["positions"].items()},
        largest=_count(content["largest"]),
    )
    for relation, orderings in content["relations"].items():
        for ordering in orderings.values():
            for count, text, head, is_root, kept, hung, previous, kind in ordering["rules"]:
                wording = Wording(tuple(text.split()), head == OBJECT)
                if (wording.words.count(SUBJECT), wording.words.count(OBJECT)) != (1, 1):
                    raise ValueError(f"{text!r} must have {SUBJECT} and {OBJECT} once each")
                if any(map(is_gap, wording.words)):
                    raise ValueError(f"{text!r} has a phrasebook's gap")
                context = Context(is_root, _read_state(kept), _read_state(hung), previous, kind)
                grammar.rules[relation][wording, context] += _count(count)
    for concept, phrases in content["lexicon"].items():
        grammar.lexicon[concept].update(
            {tuple(text.split()): _count(count) for text, count in phrases.items()}
        )
    for key, (ended, reached) in content["endings"].items():
        place, _, state = key.partition(" ")
        grammar.endings[place == "root", _read_state(state)] = int(ended), _count(reached)
    return grammar
