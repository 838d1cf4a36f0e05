from itertools import pairwise

import pytest

from scathe import library
from scathe.errors import ScatheError
from scathe.library import adjusted, built_in, creature, hero
from scathe.library.areas import Area
from scathe.roster.combatant import Combatant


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
    assert [(each.heal, cleric.slots[each.slot]) for each in cleric.power if each.name == "Heal"] == [("3d8+24", 5)]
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


def test_a_ready_caster_lists_what_is_left_out_of_its_spells():
    assert hero("oracle", 1).not_modelled == ("Oracular curse", "Bless (widening it, or leaving it)")


def test_every_ready_hero_and_creature_has_a_speed_skills_and_an_ability():
    for each in (*(hero(class_, 5) for class_ in library.classes()), *(creature(role, 5) for role in library.roles())):
        assert each.speed
        assert each.skills
        assert each.strikes is None
        assert each.power or each.reactions or each.attack[0].on_hit, each.name


@pytest.mark.parametrize(("level", "bonus"), [(4, 11), (5, 13), (13, 25), (19, 34)])
def test_the_fighters_mastery_comes_to_its_bow_later_than_to_its_sword(level, bonus):
    assert hero("fighter", level).attack[1].bonus == bonus


def test_precise_strike_is_precision_damage_and_no_part_of_the_weapons():
    swashbuckler = hero("swashbuckler", 5)
    assert (swashbuckler.attack[0].damage, swashbuckler.modifiers) == ("2d6+3", ("+3 precision melee damage",))


def test_a_ready_alchemists_bomb_keeps_its_splash_apart_from_its_dice():
    bomb = hero("alchemist", 3).attack[0]
    assert (bomb.damage, bomb.splash) == ("2d8", 2)


def test_the_ninjas_blade_is_poisoned():
    ninja = built_in("ninja")
    assert ninja.attack[0].on_hit == (ninja.affliction[0].name,)


def test_elite_raises_skills_afflictions_and_the_numbers_inside_phrases():
    spider = Combatant.read(
        {
            "name": "Spider",
            "skills": {"athletics": 5},
            "attack": [{"bonus": 7, "damage": "1d6", "on_hit": ["Venom", "1d4 acid", "immobilized (DC 15)"]}],
            "affliction": [{"name": "Venom", "dc": 16, "stages": [["clumsy 1"], ["1d6 + 1 poison", "1d4 acid"]]}],
            "power": [
                {"name": "Spit", "save": "reflex", "dc": 16, "uses": 1, "failure": ["1 persistent acid", "2d6 acid"]},
                {"name": "Frenzy", "strikes": 2, "damage": "1d6"},
                {"name": "Mend", "skill": "medicine", "dc": 15, "affects": "allies", "failure": ["1d8 damage"]},
            ],
        }
    )
    elite = adjusted(spider, "elite")
    spit, frenzy, mend = elite.power
    assert elite.skills == {"athletics": 7}
    assert elite.attack[0].on_hit == ("Venom", "1d4 acid", "immobilized (DC 17)")
    assert (elite.affliction[0].dc, elite.affliction[0].stages[1]) == (18, ("1d6+3 poison", "1d4 acid"))
    assert (spit.dc, spit.failure) == (18, ("1 persistent acid", "2d6+4 acid"))
    assert (frenzy, mend) == spider.power[1:]
