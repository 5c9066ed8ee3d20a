"""Invented entities, built as a reader would give them, and described by the shipped model."""

from decimal import Decimal

from kgverb import Verbalizer
from kgverb.facts import Date, Entity, Fact, Precision, Predicate, Quantity, Thing

DIRECT = "http://www.wikidata.org/prop/direct/"
NAMES = """
borders=P47 industry=P452
instance_of=P31 subclass_of=P279 gender=P21 occupation=P106 citizenship=P27 born=P569 died=P570
birthplace=P19 deathplace=P20 spouse=P26 employer=P108 member_of=P463 party=P102 father=P22 mother=P25
child=P40 children=P1971 award=P166 position=P39 religion=P140 illness=P1050 convicted_of=P1399
educated_at=P69 country=P17 located_in=P131 population=P1082 inception=P571 dissolved=P576 owner=P127
chief=P169 author=P50 published=P577 genre=P136 cast=P161 start_time=P580 end_time=P582 participant=P710
location=P276 government=P122 height=P2048 width=P2049 rank=P105 parent_taxon=P171 record_label=P264
formed_in=P740 origin=P495 replaced_by=P1366 burial=P119 cause_of_death=P509 manner_of_death=P1196
ethnicity=P172 capital=P36 currency=P38 twin=P190 headquarters=P159 industry=P452 director=P57
screenwriter=P58 operator=P137 measures=P111 winner=P1346 chairperson=P488 area=P2046 instrument=P1303
named_after=P138 title=P1476 sport=P641
handedness=P552 performer=P175 volume=P478 issue=P433 pages=P304 demonym=P1549 sibling=P3373
nomination=P1411 languages=P1412 appointed_by=P748 event=P793 mayor=P6
symbol=P5061 time_zone=P421 part_of=P361 part=P527 part_class=P2670 residence=P551 period=P2348 product=P1056
degree=P512 partner=P451 version=P348 took_part=P1344 native_to=P2341 terrain=P706 follows=P155 anthem=P85
mayor_office=P1313 canonised=P411 parent_body=P397
"""
PROPERTIES = dict(pair.split("=") for pair in NAMES.split())


def thing(label, **fields):
    return Thing(f"urn:test:{label}".replace(" ", "_"), label, **fields)


def date(year, month=0, day=0, precision=None):
    finest = Precision.DAY if day else Precision.MONTH if month else Precision.YEAR
    return Date(f"{year}-{month}-{day}", year, month, day, precision or finest)


def amount(number, unit=None):
    return Quantity(str(number), Decimal(str(number)), unit)


def fact(name, value, **fields):
    predicate = Predicate(DIRECT + PROPERTIES[name], name.replace("_", " "))
    return Fact(predicate, thing(value) if type(value) is str else value, **fields)


def entity(label, *facts, **values):
    """Each keyword is a property, with one value or a list of them."""
    listed = {name: given if isinstance(given, list) else [given] for name, given in values.items()}
    plain = [fact(name, value) for name, given in listed.items() for value in given]
    return Entity("urn:test:subject", label, (*plain, *facts))


def person(*facts, label="Ada Marlow", **values):
    """A living woman, unless a keyword replaces one of her facts; [] removes it."""
    usual = {"instance_of": "human", "gender": "female", "occupation": "poet", "born": date(1980, 3, 4)}
    return entity(label, *facts, **usual | values)


def describe(subject, **settings):
    (result,) = Verbalizer(sample=True, **settings).say([subject.iri], [subject])
    return result


def say(subject, **settings):
    return describe(subject, **settings).text


def reasons(subject, name, **settings):
    omitted = describe(subject, **settings).omitted
    return {each.reason: each.count for each in omitted if each.predicate == DIRECT + PROPERTIES[name]}
