"""The target has AC 18 and Toughness 15, and the attack is +10: a face of 8 lands and one of 18 is critical."""

import pytest

from scathe.rules.care import heal
from scathe.rules.persistent import gain_persistent
from scathe.rules.state_in_words import persistent_of
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rules.turns import actions_of, end_turn, start_turn
from tests.rules.arena import Arena

BLOODIED = {"bloodied": 1, "slowed": 1}
OUT = {"unconscious": 1, "prone": 1}
DOWN = BLOODIED | OUT | {"dying": 1}


def by_margin(margin, target=None, **options):
    return Arena("toughness", {"damage": 15 + margin}, target, **options).strike(8)


def burning(arena, **severities):
    for kind, severity in severities.items():
        damage = (DAMAGE_TYPES.index(kind), 0, 0, severity, 1)
        arena.play(lambda dice, _, *args: gain_persistent(dice, *args), arena.target, *damage)
    return arena


@pytest.mark.parametrize(
    ("margins", "usual", "with_fifth"),
    [
        ((-10,), {}, {}),
        ((-9, -1), {"bruised": 1}, {"bruised": 1}),
        ((0, 9), BLOODIED, {"bloodied": 1}),
        ((10, 14), DOWN, BLOODIED),
        ((15, 900), DOWN, DOWN),
    ],
)
def test_each_side_of_each_threshold(margins, usual, with_fifth):
    for margin in margins:
        assert (by_margin(margin), by_margin(margin, fifth_outcome=True)) == (usual, with_fifth)


def test_templates_die_on_a_success_or_on_any_harm():
    assert [by_margin(margin, {"template": "minion"}) for margin in (-1, 0)] == [{"bruised": 1}, {"dead": 1}]
    assert [by_margin(margin, {"template": "horde"}) for margin in (-10, -9)] == [{}, {"dead": 1}]


def test_the_defenders_natural_20_or_1_moves_one_row():
    assert Arena("toughness", {"damage": 99}, check="rolled").strike(8, 20) == BLOODIED
    assert Arena("toughness", {"damage": 5}, check="rolled").strike(8, 1) == BLOODIED


@pytest.mark.parametrize(
    ("traits", "faces", "damage"),
    [
        ([], (17, 5), 7),
        ([], (18, 5), 14),
        (["deadly-d10"], (18, 5, 9), 23),
        (["deadly-2d10"], (18, 5, 9, 1), 24),
        (["fatal-d12"], (18, 12, 11), 39),
        (["fatal-d12", "deadly-d10"], (17, 5), 7),
    ],
)
def test_a_critical_hit_doubles_all_but_its_extra_dice(traits, faces, damage):
    assert Arena("toughness", {"damage": "1d8+2", "traits": traits}).damage(*faces) == damage


def test_damage_is_at_least_1_before_it_doubles():
    assert Arena("toughness", {"damage": "1d4-3"}).damage(18, 1) == 2


@pytest.mark.parametrize(
    ("traits", "earlier", "face"), [([], 1, 13), ([], 5, 18), (["agile"], 1, 12), (["agile"], 2, 16)]
)
def test_the_multiple_attack_penalty(traits, earlier, face):
    arena = Arena("toughness", {"damage": 14, "traits": traits})
    assert arena.strike(face - 1, earlier=earlier) == {}
    assert arena.strike(face, earlier=earlier) == {"bruised": 1}


@pytest.mark.parametrize(
    ("traits", "target", "damage"),
    [
        ([], {"immunities": ["fire"], "weaknesses": {"fire": 5}}, 10),
        ([], {"resistances": {"all": 3}}, 11),
        ([], {"resistances": {"physical": 2, "slashing": 4, "fire": 9}}, 6),
        (["cold iron"], {"weaknesses": {"slashing": 2, "cold-iron": 5}}, 19),
        ([], {"resistances": {"physical": 5}, "resistance_exceptions": {"physical": ["silver"]}}, 9),
        (["silver"], {"resistances": {"physical": 5}, "resistance_exceptions": {"physical": ["silver"]}}, 14),
        ([], {"resistances": {"all": 2}, "resistance_doubled": {"all": ["non-magical"]}}, 10),
        (["magical"], {"resistances": {"all": 2}, "resistance_doubled": {"all": ["non-magical"]}}, 12),
        (["magical", "disease"], {"immunities": ["magic", "disease"]}, 14),
        ([], {"hardness": 5}, 9),
    ],
)
def test_each_type_meets_its_own_weakness_and_a_resistance_applies_once(traits, target, damage):
    assert Arena("toughness", {"damage": 10, "plus": {"fire": 4}, "traits": traits}, target).damage(8) == damage


def test_immunity_to_critical_hits_removes_the_doubling_alone():
    assert Arena("toughness", {"traits": ["deadly-d6"]}, {"immunities": ["critical hits"]}).damage(18, 5, 2) == 7


def test_a_total_of_0_asks_for_no_die_whatever_the_lethality():
    assert Arena("toughness", None, {"immunities": ["slashing"]}, check="rolled", lethality=50).strike(8, 5) == {}


def test_armor_leaves_ac_but_still_stops_critical_hits():
    def halves(face, **options):
        arena = Arena("toughness", {"damage": 1, "bonus": 0}, {"dexterity": 2}, resist_with="armor", **options)
        arena.strike(face)
        return arena.blow.landed * arena.blow.halves

    assert [halves(11), halves(12)] == [0, 2]
    assert [halves(14, armor_keeps_level=True), halves(15, armor_keeps_level=True)] == [0, 2]
    for stops, face in ((True, 18), (False, 12)):
        arena = Arena("toughness", {"damage": 1}, {"dexterity": 2}, resist_with="armor", armor_stops_criticals=stops)
        assert [arena.damage(face - 1), arena.damage(face)] == [1, 2]


def test_an_impairment_of_a_round_lasts_through_the_victims_next_turn():
    arena = Arena("toughness", {"damage": 15}, impairment_lasts="round", impairment="staggered")
    arena.strike(8)
    arena.run(start_turn, arena.target)
    assert actions_of(arena.rules, arena.target) == 1
    assert arena.run(end_turn, arena.target) == {"bloodied": 1}


def test_the_knocked_out_gain_dying_but_no_ranks():
    arena = Arena("toughness", {"damage": 25})
    arena.strike(8)
    assert arena.strike(2) == DOWN | {"dying": 2}
    assert arena.strike(12) == {"dead": 1}


@pytest.mark.parametrize(("face", "dying"), [(20, 0), (12, 1), (11, 3), (3, 3), (2, None)])
def test_the_recovery_check(face, dying):
    arena = Arena("toughness")
    arena.target.state.dying, arena.target.state.unconscious = 2, True
    after = arena.run(start_turn, arena.target, faces=[face])
    assert (None if "dead" in after else after.get("dying", 0)) == dying
    assert after.get("wounded", 0) == (dying == 0)


def test_hero_points_are_spent_at_deaths_door_and_leave_no_wounded():
    arena = Arena("toughness", {"damage": 25}, {"hero_points": 1})
    arena.target.state.doomed = 3
    assert arena.strike(8) == BLOODIED | OUT | {"doomed": 3}


def test_regeneration_holds_off_death_until_its_bane():
    troll = {"regeneration": {"amount": 11, "stopped_by": ["fire"]}}
    steel, fire = Arena("toughness", {"damage": 25}, troll), Arena("toughness", {"damage": 25, "type": "fire"}, troll)
    assert [steel.strike(18)["dying"] for _ in range(3)] == [1, 3, 3]
    assert steel.run(start_turn, steel.target) == {"wounded": 1, "prone": 1}
    assert [fire.strike(18) for _ in range(3)][-1] == {"dead": 1}


@pytest.mark.parametrize(("amount", "left"), [(10, (1, 1)), (11, (0, 2)), (32, (0, 1)), (33, (0, 0))])
def test_healing_removes_bloodied_first(amount, left):
    arena = Arena("toughness")
    state = arena.target.state
    state.bloodied, state.bruised, state.impaired = 1, 2, True
    arena.play(heal, arena.target, amount)
    assert (state.bloodied, state.bruised, state.impaired) == (*left, left[0] > 0)


def test_persistent_damage_doubles_and_needs_a_blow_that_harms():
    arena = Arena("toughness", {"damage": 5, "persistent": {"bleed": "1d4"}})
    arena.strike(8, 4)
    assert persistent_of(arena.target.state) == {}
    arena.strike(18, 3)
    arena.strike(18, 1)
    assert persistent_of(arena.target.state) == {"bleed": 6}


def test_one_turns_saves_raise_dying_only_once_by_the_most():
    arena = burning(Arena("toughness", None, {"important": True}), fire=8, acid=8)
    arena.target.state.dying, arena.target.state.unconscious = 1, True
    assert arena.run(end_turn, arena.target, faces=[12, 3])["dying"] == 3


def test_resisted_persistent_damage_asks_for_no_save_and_ends_after_a_minute():
    arena = burning(Arena("toughness", None, {"resistances": {"fire": 3}}), fire=3)
    for _ in range(10):
        assert persistent_of(arena.target.state) == {"fire": 3}
        arena.run(end_turn, arena.target)
    assert persistent_of(arena.target.state) == {}


@pytest.mark.parametrize(
    ("damage", "face", "after"),
    [
        (39, 8, {}),
        (40, 8, OUT | {"dying": 1}),
        (20, 18, OUT | {"dying": 2}),
        (79, 8, OUT | {"dying": 1}),
        (80, 8, {"dead": 1}),
    ],
)
def test_with_hit_points_0_is_down_and_twice_the_maximum_kills(damage, face, after):
    assert Arena("pf2e-hp", {"damage": damage}, lethality=9).strike(face) == after


def test_with_hit_points_persistent_dice_are_rolled_each_turn_until_a_flat_check():
    arena = Arena("pf2e-hp", {"damage": 1, "persistent": {"fire": "1d6"}})
    arena.strike(18)
    arena.run(end_turn, arena.target, faces=[4, 14])
    arena.run(end_turn, arena.target, faces=[1, 15])
    assert (arena.target.state.damage, persistent_of(arena.target.state)) == (12, {})
