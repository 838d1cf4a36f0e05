import pytest

from scathe.errors import ScatheError
from scathe.library import cast_member
from scathe.library.soak_builds import SoakBuild, soak_roles
from scathe.rulesets import load_ruleset, stats_of


@pytest.mark.parametrize("role", soak_roles())
@pytest.mark.parametrize("level", [0, 4, 20])
def test_every_role_plays_under_soak_with_no_hit_points(role, level):
    who = SoakBuild.read({"role": role, "level": level}).combatant()
    assert who.hp is None
    assert stats_of(load_ruleset("soak"), who).attacks


def test_a_level_4_soldier_in_splint_mail_has_the_knights_numbers():
    keys = {"defense", "armor", "armor_penalty", "strength"}
    built, knight = SoakBuild(armor="Splint mail").combatant(), cast_member("knight")
    assert built.model_dump(include=keys) == knight.model_dump(include=keys)
    assert built.attack[0].bonus == knight.attack[0].bonus


def test_a_shield_adds_to_the_armor_and_a_typed_zero_replaces_the_usual_number():
    who = SoakBuild(shield="Heavy shield", strength=0).combatant()
    assert (who.armor, who.armor_penalty, who.strength) == (7, 4, 0)


def test_a_weapon_that_the_armory_lacks_is_refused():
    with pytest.raises(ScatheError, match="did you mean 'Rapier'"):
        SoakBuild(weapon="Rapeir").combatant()
