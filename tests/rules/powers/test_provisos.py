"""Effects and DCs that are for only some targets. Everyone has AC 18, and Strikes at +8 for 1d8+3."""

import pytest

from tests.making import foe, hero
from tests.rules.arena import scene


def used_on(target, effects, *faces):
    """The user and the target, after a power that has only these effects."""
    fight, user, other = scene(hero(power=[{"name": "Hex", "effects": effects}]), foe(**target))
    return fight.use(user, "Hex", other, *faces), user, other


@pytest.mark.parametrize(
    ("proviso", "meets", "fails"),
    [
        ("not undead", {}, {"traits": ["undead"]}),
        ("not prone", {}, {"conditions": ["prone"]}),
        ("slowed 2", {"conditions": ["slowed 3"]}, {"conditions": ["slowed 1"]}),
        ("medium-or-smaller", {}, {"traits": ["large"]}),
        ("large-or-larger", {"traits": ["huge"]}, {}),
    ],
)
def test_a_phrase_applies_only_to_a_target_that_meets_its_proviso(proviso, meets, fails):
    assert "dazzled" in used_on(meets, [f"if {proviso}: dazzled"])[0]
    assert "dazzled" not in used_on(fails, [f"if {proviso}: dazzled"])[0]


@pytest.mark.parametrize(("traits", "damage"), [([], 2), (["plant"], 7)])
def test_damage_can_have_a_proviso(traits, damage):
    assert used_on({"traits": traits}, ["2 cold", "if plant: 5 fire"])[2].state.damage == damage


def test_damage_can_fall_on_the_user():
    _, user, other = used_on({}, ["2 cold", "self: 1d6 fire"], 4)
    assert (user.state.damage, other.state.damage) == (4, 2)


@pytest.mark.parametrize(("traits", "expected"), [([], {}), (["plant"], {"prone": 1})])
def test_a_dc_can_be_higher_for_one_kind_of_target(traits, expected):
    jolt = {"name": "Jolt", "save": "will", "dc": 15, "failure": ["prone"], "dc_higher_for": {"plant": 2}}
    fight, user, other = scene(hero(power=[jolt]), foe(will=5, traits=traits))
    assert fight.use(user, "Jolt", other, 11) == expected


@pytest.mark.parametrize(("face", "expected"), [(10, {}), (20, {"prone": 1})])
def test_a_riders_dc_can_be_higher_after_a_critical_hit(face, expected):
    jolt = {"name": "Jolt", "save": "will", "dc": 15, "failure": ["prone"], "dc_higher_for": {"critical-hit": 2}}
    striker = hero(power=[jolt], attack=[{"bonus": 8, "damage": "1d8", "on_hit": ["Jolt"]}])
    fight, user, other = scene(striker, foe(will=5))
    assert fight.attack(user, other, face, 1, 11) == expected


@pytest.mark.parametrize(("traits", "saves"), [(["humanoid"], True), (["humanoid", "elf"], False), ([], False)])
def test_an_affliction_can_be_for_only_some_victims(traits, saves):
    rot = {"name": "Rot", "dc": 30, "stages": [["dazzled"]], "only_for": ["humanoid"], "spares": ["elf"]}
    fight, user, other = scene(hero(power=[{"name": "Hex", "effects": ["Rot"]}], affliction=[rot]), foe(traits=traits))
    assert ("dazzled" in fight.use(user, "Hex", other, *[10] * saves)) == saves


def test_only_one_of_the_higher_dcs_counts():
    jolt = {"name": "Jolt", "save": "will", "dc": 15, "failure": ["prone"], "dc_higher_for": {"plant": 2, "fey": 2}}
    fight, user, other = scene(hero(power=[jolt]), foe(will=5, traits=["plant", "fey"]))
    assert fight.use(user, "Jolt", other, 12) == {}


@pytest.mark.parametrize("is_flanked", [False, True])
def test_a_flanked_target_is_off_guard_to_a_rider(is_flanked):
    gore = {"name": "Gore", "actions": 0, "requires": ["target off-guard"], "effects": ["dazzled"]}
    fight, user, other = scene(hero(power=[gore], attack=[{"bonus": 8, "damage": "1d8", "on_hit": ["Gore"]}]), foe())
    fight.blow.flanked = is_flanked
    assert ("dazzled" in fight.attack(user, other, 10, 1)) == is_flanked
