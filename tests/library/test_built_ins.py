from itertools import pairwise

import pytest

from scathe import library
from scathe.errors import ScatheError
from scathe.library import adjusted, built_in, creature, hero
from scathe.library.areas import Area
from scathe.library.spells import spell_named


def test_every_built_in_suits_both_kinds_of_table_and_is_found_by_its_source():
    for each in library.built_ins():
        assert None not in (each.level, each.ac, each.hp, each.defense)
        assert each.attack
        assert built_in(each.source) == each


@pytest.mark.parametrize("name", ["brute -1", "Brute (level −1)", "level -1 brute"])
def test_a_plain_name_can_be_typed_many_ways(name):
    assert built_in(name) == creature("brute", -1)


@pytest.mark.parametrize("name", ["brute -2", "brute 25", "wizard 0", "wizard 21", "wizard", "knight 3", ""])
def test_levels_outside_the_range_are_refused(name):
    with pytest.raises(ScatheError):
        built_in(name)


def test_the_sniper_is_the_casts_without_a_level_and_the_role_with_one():
    assert ("soak" in built_in("sniper").traits, built_in("sniper-4").name) == (True, "Sniper (level 4)")


def test_roles_differ_as_their_names_say():
    brute, skirmisher, sniper, caster = (creature(role, 7) for role in library.roles())
    assert brute.hp > skirmisher.hp > sniper.hp > caster.hp
    assert (skirmisher.ac, brute.attack[0].bonus, brute.attack[0].damage) == (25, 18, "2d10+9")
    assert sniper.attack[0].is_ranged
    assert ("8d6", 25) in [(each.damage, each.dc) for each in caster.power]


@pytest.mark.parametrize(
    ("level", "ac", "hp", "bonus", "damage"),
    [(1, 18, 20, 9, "1d8+4"), (5, 24, 73, 16, "2d8+4"), (10, 29, 148, 23, "2d8+8"), (20, 45, 308, 38, "4d8+15")],
)
def test_the_fighter_follows_the_usual_progression(level, ac, hp, bonus, damage):
    fighter = hero("Fighter", level)
    assert (fighter.ac, fighter.hp, fighter.attack[0].bonus, fighter.attack[0].damage) == (ac, hp, bonus, damage)


@pytest.mark.parametrize("class_", library.classes())
def test_a_hero_gains_with_every_level(class_):
    for low, high in pairwise(hero(class_, level) for level in library.HERO_LEVELS):
        assert (high.ac > low.ac, high.hp > low.hp, high.attack[0].bonus > low.attack[0].bonus) == (True,) * 3


def test_casters_have_cantrips_slots_and_heals():
    wizard, cleric = hero("wizard", 5), hero("cleric", 5)
    powers = {each.name: (each.damage, each.dc, each.slot) for each in wizard.power}
    assert (powers["Fireball"], powers["Electric Arc"]) == (("6d6", 21, "rank-3"), ("4d4", 21, None))
    assert (wizard.slots["rank-3"], hero("wizard", 6).slots["rank-3"]) == (3, 4)
    assert [(each.heal, cleric.slots[each.slot]) for each in cleric.power if each.heal] == [("3d8+24", 5)]
    assert (cleric.medicine, hero("rogue", 4).sneak_attack, hero("rogue", 5).sneak_attack) == (14, "1d6", "2d6")


@pytest.mark.parametrize(
    ("kind", "level", "new_level", "hit_points"),
    [
        *[
            ("elite", *row)
            for row in [(0, 2, 10), (1, 2, 10), (2, 3, 15), (4, 5, 15), (5, 6, 20), (19, 20, 20), (20, 21, 30)]
        ],
        *[
            ("weak", *row)
            for row in [(1, -1, -10), (2, 1, -10), (3, 2, -15), (5, 4, -15), (6, 5, -20), (20, 19, -20), (21, 20, -30)]
        ],
    ],
)
def test_adjustments_move_level_and_hit_points_by_the_table(kind, level, new_level, hit_points):
    before = creature("brute", level)
    after = adjusted(before, kind)
    assert (after.level, after.hp - before.hp, abs(after.ac - before.ac)) == (new_level, hit_points, 2)


def test_elite_adds_two_to_damage_and_four_to_what_is_limited():
    elite = built_in("elite caster 5")
    powers = {each.name: (each.damage, each.dc) for each in elite.power}
    assert (powers["Fireball"], powers["Electric Arc"], elite.attack[0].damage) == (
        ("6d6+4", 24),
        ("4d4+2", 24),
        "2d6+8",
    )


def test_the_weakest_stay_in_range():
    assert (built_in("weak caster -1").level, built_in("weak caster -1").hp) == (-1, 1)


def test_the_cast_is_equipped_from_the_armory():
    knight, zombie = built_in("knight"), built_in("zombie")
    assert (knight.armor, knight.armor_penalty) == library.soak_armor()["Splint mail"]
    assert knight.attack[0].damage == library.soak_weapons()["Longsword"].damage
    assert (zombie.template, built_in("ninja").template, built_in("horde").template) == ("minion", "minion", "horde")
    assert zombie.damage_reduction > 5


@pytest.mark.parametrize(
    ("shape", "feet", "targets"),
    [
        ("burst", 10, 2),
        ("burst", 15, 3),
        ("burst", 20, 3),
        ("burst", 25, 4),
        ("cone", 20, 2),
        ("cone", 30, 3),
        ("line", 120, 3),
    ],
)
def test_an_area_stands_for_a_number_of_targets(shape, feet, targets):
    assert Area(shape, feet).targets == targets


def test_a_ready_caster_lists_the_spells_whose_saves_are_not_basic():
    assert [each.partition(" (")[0] for each in hero("oracle", 3).not_modelled] == ["Oracular curse", "Noise Blast"]
    assert hero("oracle", 2).not_modelled == ("Oracular curse",)


def test_the_ready_creatures_have_nothing_that_is_not_played():
    spells = {
        each.name.partition(" (")[0] for level in library.CREATURE_LEVELS for each in creature("caster", level).power
    }
    assert {spell_named(name).caveat for name in spells} == {None}
