"""Given places that lie one within the next are said in one phrase: "in Aarhus, Denmark"."""

from dataclasses import replace

from kgverb.facts import Kind, Thing
from kgverb.messages import Listing
from kgverb.pairs import name_of
from kgverb.planning.statements import Statement, Topic, TopicReader
from kgverb.planning.values import others
from kgverb.slots.phrasebook import is_gap
from kgverb.surface.adjectives import is_country
from kgverb.tables import read_toml

_PLACES = read_toml("english/triples.toml")["places"]
_CONTAINERS: list[str] = _PLACES["containers"]
_ADDRESS: list[str] = _PLACES["address"]
_LONGEST = 4  # names in one phrase


def join_places(topics: dict[str, Topic], reader: TopicReader) -> None:
    """Joins statements in ``topics``. A place of which nothing else is left to say leaves it."""
    for name, topic in topics.items():
        if topic.kind in (Kind.STRUCTURE, Kind.ORGANISATION, Kind.CONCEPT) and len(topic.statements) > 1:
            topics[name] = _with_address(topic, reader)
    for name in list(topics):
        if name in topics:
            topic = topics.pop(name)  # lest it be said within itself
            statements = tuple([_extended(each, topics, reader) for each in topic.statements])
            topics[name] = topic._replace(statements=statements)


def _extended(statement: Statement, topics: dict[str, Topic], reader: TopicReader) -> Statement:
    if len(statement.triples) == 2 and statement.entry.listing is Listing.AND:
        statement = _nested(statement, reader)
    while (inner := _last_name(statement)) in topics and _is_host(statement, reader):
        containers = _containers(topics[inner], reader)
        if not containers or not (longer := _chain([statement, *containers])):
            break
        statement = longer
        del topics[inner]
    return statement


def _with_address(topic: Topic, reader: TopicReader) -> Topic:
    """Only a building has one location. A river's region and country, or a firm's, may lie apart."""
    found = {reader.sense(each.triples[0].predicate).words: each for each in topic.statements}
    has_city = _ADDRESS[0] in found
    if topic.kind is Kind.CONCEPT and not has_city:
        return topic
    has_location = topic.kind is Kind.STRUCTURE and not has_city
    parts = [found[words] for words in ["location"] * has_location + _ADDRESS if words in found]
    if len(parts) < 2 or not _is_host(parts[0], reader) or not (address := _chain(parts)):
        return topic
    return topic._replace(statements=(address, *others(topic.statements, parts)))


def _nested(statement: Statement, reader: TopicReader) -> Statement:
    """Of a town and a country, where only one place can be true, the one lies in the other."""
    if not (reader.sense(statement.triples[0].predicate).is_single and _is_host(statement, reader)):
        return statement
    halves = [
        Statement(statement.slot, replace(statement.entry, facts=(fact,)), (triple,))
        for fact, triple in zip(statement.entry.facts, statement.triples, strict=True)
    ]
    halves.sort(key=lambda half: is_country(_last_name(half)))
    return (is_country(_last_name(halves[1])) and _chain(halves)) or statement


def _containers(topic: Topic, reader: TopicReader) -> list[Statement]:
    """A subject's statements, the narrowest first, if each only says what it lies in."""
    ranked = {}
    for statement in topic.statements:
        sense = reader.sense(statement.triples[0].predicate)
        slot = "located_in" if sense.words in _ADDRESS[1:-1] else sense.usual
        if slot not in _CONTAINERS:
            return []
        ranked[_CONTAINERS.index(slot)] = statement
    return [ranked[rank] for rank in sorted(ranked)] if len(ranked) == len(topic.statements) else []


def _is_host(statement: Statement, reader: TopicReader) -> bool:
    """Whether its value is a place, which its phrases call by its name."""
    sense = reader.sense(statement.triples[0].predicate)
    is_place = sense.value_kind is Kind.PLACE or sense.usual == "location" or sense.words in _ADDRESS
    gaps = (token for phrase in statement.slot.phrases for token in phrase.tokens if is_gap(token))
    return is_place and "_:adjective" not in gaps


def _chain(statements: list[Statement]) -> Statement | None:
    """One statement for all, unless their names would be misread in a row."""
    if any(len(each.triples) > 1 and each.entry.listing is not Listing.CHAIN for each in statements):
        return None
    facts = tuple(fact for each in statements for fact in each.entry.facts)
    labels = [fact.value.label or "" for fact in facts if isinstance(fact.value, Thing)]
    if len(labels) < len(facts) or not all(map(_is_plain, labels)):
        return None
    names = [name for label in labels for name in label.split(", ")]
    are_countries = list(map(is_country, names))
    # After "Auburn, Washington", its county would come too late.
    is_late = any(", " in label for label in labels[:-2]) or (", " in labels[-2] and not are_countries[-1])
    if is_late or any(are_countries[:-1]) or len(set(names)) < len(names) or len(names) > _LONGEST:
        return None
    triples = tuple(triple for each in statements for triple in each.triples)
    first = statements[0]
    return Statement(first.slot, replace(first.entry, facts=facts, listing=Listing.CHAIN), triples)


def _is_plain(label: str) -> bool:
    words = label.split()
    return words[0][0].isupper() and words[-1][0].isupper() and not {"and", "or"} & set(words)


def _last_name(statement: Statement) -> str:
    return name_of(statement.triples[-1].object)
