import pytest

from scathe.errors import ScatheError
from scathe.library import search, short_name
from scathe.roster.combatant import Combatant

SHELF = [
    Combatant.read({"name": name, "level": level, "traits": traits})
    for name, level, traits in [
        ("Cave Bear", 6, ["animal"]),
        ("Béar Spirit", -1, ["spirit", "undead"]),
        ("Guard 13", 2, ["human"]),
        ("Guard 3", None, ["human", "undead"]),
    ]
]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"name": "BEAR"}, ["Béar Spirit", "Cave Bear"]),
        ({"name": "bear cav"}, ["Cave Bear"]),
        ({"name": "guard 3"}, ["Guard 3"]),
        ({"name": ".*"}, []),
        ({"level": -1}, ["Béar Spirit"]),
        ({"level": "-1-2"}, ["Béar Spirit", "Guard 13"]),
        ({"level": "3 to 5"}, []),
        ({"trait": "Undead, human"}, ["Guard 3"]),
    ],
)
def test_search(query, names):
    assert [each.name for each in search(SHELF, **query)] == names


def test_a_level_must_be_a_number():
    with pytest.raises(ScatheError, match="range like 2-5"):
        search(SHELF, level="high")


def test_a_name_is_also_looked_for_in_the_class():
    kyra = Combatant.read({"name": "Kyra", "class": "Cleric"})
    assert search([*SHELF, kyra], "cleric") == [kyra]


@pytest.mark.parametrize(
    ("name", "short"),
    [("Ilse (Level 5)", "Ilse"), ("Ilse - lvl 12", "Ilse"), ("Guard 3", "Guard 3"), ("Level 2", "Level 2")],
)
def test_a_short_name_lacks_only_the_level(name, short):
    assert short_name(name) == short
