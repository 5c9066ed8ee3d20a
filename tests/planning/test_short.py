"""A short description has two words or more wherever a lasting fact can be added."""

import pytest
from items import entity, person, say


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        (person(born=[], birthplace="Oslo"), "poet born in Oslo"),
        (entity("Varn", instance_of="town", borders="Oster"), "town bordering Oster"),
        (entity("varnitis", instance_of="disease", subclass_of="skin disease"), "type of skin disease"),
        (entity("varn", instance_of="currency"), "unit of currency"),
        (entity("varn", instance_of="unit", measures="pressure"), "unit for pressure"),
    ],
)
def test_a_lone_noun_is_lengthened(subject, expected):
    assert say(subject, length="short") == expected


def test_nothing_that_may_change_lengthens_it():
    assert "Korvex" not in say(person(born=[], employer="Korvex"), length="short")
