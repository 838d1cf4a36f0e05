"""Library entries, prepared fights and house rules whose names clash."""

import pytest

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.roster.values import LONGEST_NAME
from scathe.rulesets import load_ruleset
from scathe.table import Campaign

OGRE = Combatant(name="Ogre", level=3, ac=17)


def hero(name, level, class_="wizard"):
    return Combatant.read({"name": name, "side": "party", "level": level, "ac": 15, "class": class_})


@pytest.fixture
def campaign():
    with Campaign() as opened:
        yield opened


@pytest.fixture
def library(campaign):
    return campaign.library


def armor_classes(library):
    return {entry.name: entry.ac for entry in library.all()}


def test_importing_again_keeps_an_edit_and_updates_the_rest(library):
    library.keep(OGRE)
    library.save_edit(OGRE.changed(ac=25), replacing="Ogre")
    assert library.keep(OGRE.changed(level=4)).summary() == "0 new, 1 updated with your corrections kept (Ogre)"
    assert (armor_classes(library), library.get("Ogre").level) == ({"Ogre": 25}, 4)


def test_an_import_is_added_once_beside_a_homemade_monster_of_its_name(library):
    library.save_edit(OGRE.changed(ac=25))
    assert library.keep(OGRE).summary() == "0 new, 1 kept beside another of the same name, as Ogre (2)"
    assert library.keep(OGRE).unchanged == ["Ogre (2)"]
    assert armor_classes(library) == {"Ogre": 25, "Ogre (2)": 17}


def test_an_import_updates_an_unedited_import_and_says_so(library):
    library.keep(OGRE)
    assert library.keep(OGRE.changed(ac=18)).summary() == "0 new, 1 in place of an earlier import (Ogre)"
    assert armor_classes(library) == {"Ogre": 18}


def test_two_of_one_name_in_one_import_are_both_kept_however_often_it_is_repeated(library):
    for _ in range(2):
        library.keep(OGRE, OGRE.changed(ac=18), OGRE)
        assert armor_classes(library) == {"Ogre": 17, "Ogre (2)": 18}


def test_a_changed_wizard_5_is_kept_beside_a_changed_wizard_1(library):
    library.save_edit(hero("Wizard (Level 1)", 1))
    library.save_edit(hero("Wizard (Level 5)", 5))
    assert (library.names(), library.get("wizard").level) == (["Wizard (Level 1)", "Wizard (Level 5)"], 5)


def test_an_edit_cannot_take_another_entrys_name(library):
    library.keep(OGRE, OGRE.changed(name="Troll"))
    with pytest.raises(ScatheError, match="already"):
        library.save_edit(OGRE.changed(name="troll"), replacing="Ogre")
    assert library.names() == ["Ogre", "Troll"]


def test_a_hero_is_updated_by_a_higher_level_but_not_by_a_lower_one_or_another_class(library):
    library.keep(hero("Ilse (Level 3)", 3))
    library.keep(hero("Ilse (Level 4)", 4))
    library.keep(hero("Ilse (Level 1)", 1))
    library.keep(hero("Ilse (Level 4)", 4, "rogue"))
    assert library.names() == ["Ilse (Level 1)", "Ilse (Level 4)", "Ilse (Level 4) (2)"]


def test_house_rules_named_grim_are_kept_beside_other_rules_named_grim(campaign):
    grim = load_ruleset("soak").changed(name="Grim")
    other = grim.with_options({"lethality": 2}).changed(name="grim")
    assert [campaign.house_rules.add(rules).name for rules in (grim, other, other)] == ["Grim", "grim 2", "grim 2"]
    assert campaign.house_rules.get("Grim") == grim


def test_the_longest_name_can_still_be_numbered(campaign):
    rules = load_ruleset("soak").changed(name="x" * LONGEST_NAME)
    campaign.house_rules.add(rules)
    assert campaign.house_rules.add(rules, reuse_equal=False).name.endswith("x 2")
