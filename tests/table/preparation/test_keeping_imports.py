"""Which hero an import updates, and taking an import back."""

import pytest

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.table.preparation.keeping_imports import heroes_to_update, keep_import
from tests.table.cast import pathfinder, table


def block(name, side="party", **keys):
    return Combatant.read(pathfinder(name, side, **keys))


@pytest.fixture
def t():
    made = table(bo={"class": "fighter"})
    made.play("bo bloodied 1", "end")
    return made


@pytest.mark.parametrize("keys", [{"level": 1}, {"class": "wizard"}], ids=["a lower level", "another class"])
def test_a_doubtful_namesake_leaves_the_hero_alone(t, keys):
    before = t.party.texts
    assert (t.keep([block("Bo", **keys)]), t.party.texts, t.library.names()) == ([], before, ["Bo"])


def test_a_renamed_hero_is_found_by_its_old_name_and_keeps_the_new_one(t):
    t.play("set bo name=Beau")
    t.keep([block("Bo (Level 4)", level=4)])
    assert (t.order, t.card("Beau").combatant.level, t.on("Beau")) == (["Ada", "Beau"], 4, {"bloodied": 1})


def test_two_imports_cannot_update_one_hero(t):
    bo = t.party.find("Bo").identity
    with pytest.raises(ScatheError, match="the same hero"):
        heroes_to_update(t, [block("Cy"), block("Di")], {0: bo, 1: bo})


def test_undo_takes_back_the_whole_import_but_not_a_later_edit(t):
    t.keep([block("Rat", "foes")])
    imports = [block("Cy"), block("Bo", level=4), block("Rat", "foes", ac=9), block("Bat", "foes")]
    keep_import(t, imports, heroes_to_update(t, imports), joining=[0])
    t.library.save_edit(block("Bat", "foes", ac=30), replacing="Bat")
    t.play("undo")
    assert (t.order, t.card("Bo").combatant.level) == (["Ada", "Bo"], 3)
    assert {kept.name: kept.ac for kept in t.library.all()} == {"Bat": 30, "Rat": 20}
    t.play("redo")
    assert {kept.name: kept.ac for kept in t.library.all()} == {"Bat": 30, "Bo": 20, "Cy": 20, "Rat": 9}
