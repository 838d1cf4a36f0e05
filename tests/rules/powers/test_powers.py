"""Everyone is level 3, has AC 18 and 40 Hit Points, and Strikes at +8 for 1d8+3. So a face of 10 lands."""

import pytest

from scathe.rules.positions import are_engaged, close_with
from scathe.rules.powers.limits import target_qualifies
from scathe.rules.powers.resolving import usual_dc
from tests.making import foe, hero
from tests.rules.arena import Arena, scene

FEAR = {"name": "Fear", "save": "will", "dc": 15, "success": ["frightened 1"], "failure": ["frightened 2"]}
BITE = {"bonus": 8, "damage": 5}


def used(power, *faces, user=None, rules="pf2e-hp", **target):
    """The foe, after the hero has used this power on it."""
    fight, caster, victim = scene(
        hero(power=[{"name": "It"} | power], **user or {}), foe(will=0, **target), rules=rules
    )
    fight.use(caster, caster.stats.powers[0].name, victim, *faces)
    return fight, victim


@pytest.mark.parametrize(("face", "value"), [(20, None), (15, 1), (14, 2), (5, 2)])
def test_a_degree_that_is_left_out_does_nothing_but_the_worst_is_as_the_next_worst(face, value):
    fight, victim = used(FEAR, face)
    assert fight.conditions(victim).get("frightened") == value


@pytest.mark.parametrize(("level", "rank", "value"), [(3, None, 2), (4, None, 1), (4, 2, 2), (5, 2, 1)])
def test_incapacitation_spares_a_target_of_a_higher_level_one_degree(level, rank, value):
    fight, victim = used(FEAR | {"traits": ["incapacitation"], "rank": rank}, 14, level=level)
    assert fight.conditions(victim) == {"frightened": value}


def test_immunity_to_a_trait_stops_the_whole_power():
    fight, victim = used(FEAR | {"traits": ["mental"]}, immunities=["mental"])
    assert fight.conditions(victim) == {}


@pytest.mark.parametrize(("traits", "value"), [(["arcane"], 1), ([], 2)])
def test_a_bonus_against_magic_counts_against_a_tradition(traits, value):
    fight, victim = used(FEAR | {"traits": traits}, 14, modifiers=["+1 status to saves against magic"])
    assert fight.conditions(victim) == {"frightened": value}


@pytest.mark.parametrize(("face", "damage"), [(20, 0), (15, 5), (14, 11), (5, 22)])
def test_a_basic_save_gives_none_half_full_or_double(face, damage):
    assert used({"damage": 11, "save": "will", "dc": 15}, face)[1].state.damage == damage


@pytest.mark.parametrize("rules", ["pf2e-hp", "toughness"])
def test_a_death_effect_kills_whom_it_drops_and_nobody_else(rules):
    assert used({"damage": 40, "traits": ["death"]}, rules=rules)[1].state.dead
    assert not used({"damage": 20, "traits": ["death"]}, rules=rules)[1].state.unconscious


@pytest.mark.parametrize(
    ("kind", "traits", "damage"),
    [("vitality", [], 0), ("vitality", ["undead"], 9), ("void", [], 9), ("void", ["undead"], 0)],
)
def test_vitality_harms_only_the_undead_and_void_only_the_living(kind, traits, damage):
    assert used({"damage": 9, "type": kind}, traits=traits)[1].state.damage == damage


def test_heal_heals_the_living_and_harms_the_undead_at_once():
    heal = {"name": "Heal", "heal": 6, "damage": 6, "type": "vitality", "save": "will", "dc": 15, "targets": 2}
    fight, cleric, ghoul = scene(hero(power=[heal]), foe(traits=["undead"], will=0))
    cleric.state.damage = 10
    fight.use(cleric, "Heal", [cleric, ghoul], 14)
    assert (cleric.state.damage, ghoul.state.damage) == (4, 6)


def test_missiles_are_shared_out_and_those_at_one_target_are_resisted_together():
    barrage = {"name": "Barrage", "damage": 3, "type": "force", "split": 3, "targets": 2}
    fight, caster, one, other = scene(hero(power=[barrage]), foe(resistances={"force": 2}), foe("Other"))
    fight.use(caster, "Barrage", [one, other])
    assert (one.state.damage, other.state.damage) == (4, 3)


@pytest.mark.parametrize(("faces", "damage"), [((18, 4), 10), ((8, 4), 6), ((7,), 2), ((1,), 0)])
def test_splash_is_never_doubled_and_a_miss_still_splashes(faces, damage):
    arena = Arena("pf2e-hp", {"splash": 2})
    arena.strike(*faces)
    assert arena.target.state.damage == damage


@pytest.mark.parametrize(
    ("attack", "target", "face", "damage"),
    [
        ({"damage": 4}, {"resistances": {"critical-hits": 10}}, 18, 4),
        ({"damage": 7, "type": "piercing", "traits": ["concussive"]}, {"immunities": ["piercing"]}, 8, 7),
        ({"damage": 7, "type": "piercing"}, {"immunities": ["piercing"]}, 8, 0),
        (
            {"damage": 7, "plus": {"fire": 3}, "traits": ["holy"]},
            {"immunities": ["slashing"], "weaknesses": {"holy": 5}},
            8,
            8,
        ),
        (
            {"damage": 9, "traits": ["occult"]},
            {"resistances": {"all": 3}, "resistance_doubled": {"all": ["non-magical"]}},
            8,
            6,
        ),
    ],
)
def test_the_traits_of_a_blow_meet_the_targets_defenses(attack, target, face, damage):
    assert Arena("pf2e-hp", attack, target).damage(face) == damage


@pytest.mark.parametrize(("traits", "damage"), [([], 7), (["ranged", "thrown"], 7), (["ranged"], 9)])
def test_enfeebled_lowers_melee_and_thrown_damage(traits, damage):
    assert Arena("pf2e-hp", {"damage": 9, "traits": traits}, None, {"conditions": ["enfeebled 2"]}).damage(12) == damage


@pytest.mark.parametrize(("face", "conditions"), [(9, {}), (10, {"prone": 1}), (20, {"prone": 1, "dazzled": 1})])
def test_riders_follow_a_hit_and_more_follow_a_critical_one(face, conditions):
    fight, biter, victim = scene(hero(attack=[BITE | {"on_hit": ["prone"], "on_critical": ["dazzled"]}]), foe())
    assert fight.attack(biter, victim, face) == conditions


def test_a_rider_that_affects_its_user_falls_on_the_user():
    feed = {"name": "Feed", "affects": "self", "heal": 4}
    fight, biter, victim = scene(hero(attack=[BITE | {"on_hit": ["Feed"]}], power=[feed]), foe())
    biter.state.damage = 10
    fight.attack(biter, victim, 10)
    assert (biter.state.damage, victim.state.damage) == (6, 5)


def grabbed():
    fight, biter, victim = scene(hero(attack=[BITE | {"on_hit": ["grab"]}], skills={"athletics": 5}), foe(fortitude=5))
    assert not target_qualifies(fight.rules, biter, biter.stats.powers[0], victim)
    assert fight.attack(biter, victim, 10) == {}
    assert target_qualifies(fight.rules, biter, biter.stats.powers[0], victim)
    assert fight.use(biter, "Grab", victim, 10) == {"grabbed": 1}
    return fight, biter, victim


def test_a_grab_ends_when_the_grabber_can_no_longer_act():
    fight, biter, victim = grabbed()
    biter.state.damage = 39
    fight.attack(victim, biter, 10, 1)
    assert fight.conditions(victim) == {}


def test_a_grab_is_kept_without_a_roll_and_otherwise_ends_with_the_grabbers_next_turn():
    fight, biter, victim = grabbed()
    fight.next_turn(times=2)
    fight.use(biter, "Grab", victim)
    fight.next_turn(times=2)
    assert fight.conditions(victim) == {"grabbed": 1}
    fight.next_turn()
    assert fight.conditions(victim) == {}


@pytest.mark.parametrize(("face", "dice"), [(10, (3, 6, 0)), (15, (0, 0, 5))])
def test_with_hit_points_a_successful_save_leaves_half_the_mean_of_persistent_dice(face, dice):
    _, victim = used({"persistent": {"bleed": "3d6"}, "save": "will", "dc": 15}, face)
    bleed = victim.state.persistent[0]
    assert (bleed.count, bleed.sides, bleed.flat) == dice


def test_escape_is_an_attack_against_the_grabbers_athletics_dc():
    fight, _, victim = grabbed()
    fight.next_turn()
    assert fight.use(victim, "Escape", victim, 6) == {"grabbed": 1}
    assert fight.use(victim, "Escape", victim, 11) == {"grabbed": 1}
    assert fight.use(victim, "Escape", victim, 17) == {}


@pytest.mark.parametrize(("face", "damage"), [(5, 3), (20, 0)])
def test_a_holder_can_answer_a_failure_to_escape(face, damage):
    squeeze = {"name": "Squeeze", "trigger": "failed escape", "damage": 3}
    fight, holder, victim = scene(hero(power=[{"name": "Seize", "effects": ["grabbed (DC 18)"]}, squeeze]), foe())
    fight.use(holder, "Seize", victim)
    fight.next_turn()
    fight.use(victim, "Escape", victim, face)
    assert victim.state.damage == damage


def test_whoever_is_pulled_leaves_its_own_melee_for_the_pullers():
    fight, angler, ally, fish = scene(hero(power=[{"name": "Reel", "effects": ["pulled"]}]), hero("Ally"), foe())
    close_with(fight.fight, fish, ally.who)
    fight.use(angler, "Reel", fish)
    assert [are_engaged(fish, other) for other in (angler, ally)] == [True, False]


def test_the_swallowed_suffer_each_turn_until_they_cut_their_way_out():
    gulp = {"name": "Gulp", "effects": ["swallowed", "3 acid each turn"], "rupture": 10}
    fight, beast, victim = scene(hero(power=[gulp]), foe())
    fight.use(beast, "Gulp", victim)
    fight.next_turn(times=3)
    fight.attack(victim, beast, 10, 6)
    assert (victim.state.damage, fight.conditions(victim)) == (3, {"swallowed": 1})
    fight.attack(victim, beast, 15, 7)
    assert victim.state.effect_count == 0


def test_demoralize_leaves_its_target_immune_to_that_user_alone():
    shout = FEAR | {"effects": ["immune for 1 minute"]}
    fight, one, other, victim = scene(hero(power=[shout]), hero("Other", power=[shout]), foe(will=0))
    fight.use(one, "Fear", victim, 20)
    assert [target_qualifies(fight.rules, user, user.stats.powers[0], victim) for user in (one, other)] == [False, True]


@pytest.mark.parametrize(
    ("keys", "faces", "damage"),
    [({}, (10, 14), 2), ({}, (10, 15), 4), ({"counts_as": 2}, (10, 10), 4), ({"combined": True}, (10, 15), 7)],
)
def test_the_strikes_of_one_activity(keys, faces, damage):
    flurry = {"name": "Flurry", "strikes": 2} | keys
    fight, monk, victim = scene(hero(attack=[BITE], power=[flurry]), foe(resistances={"all": 3}))
    fight.use(monk, "Flurry", victim, *faces)
    assert (victim.state.damage, monk.state.attacks_made) == (damage, 2)


@pytest.mark.parametrize("condition", ["prone", "asleep", "off-guard"])
def test_a_power_can_require_a_condition_of_its_target(condition):
    pounce = {"name": "Pounce", "damage": 5, "requires": [f"target {condition}"]}
    fight, user, fit, hindered = scene(hero(power=[pounce]), foe(), foe("Other", conditions=[condition]))
    assert [target_qualifies(fight.rules, user, user.stats.powers[0], who) for who in (fit, hindered)] == [False, True]


def test_the_usual_dc_rises_faster_above_level_20():
    assert [usual_dc(level) for level in (0, 3, 20, 21, 22, 25)] == [14, 18, 40, 42, 44, 50]
