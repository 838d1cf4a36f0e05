"""Effects that depend on the target, the hit or the damage. Everyone has AC 18, and Strikes at +8 for 1d8+3."""

import pytest

from scathe.errors import ScatheError
from tests.making import foe, hero
from tests.rules.arena import scene

GAZE = {"name": "Gaze", "effects": ["slowed 1", "if slowed by this: paralyzed"]}


@pytest.mark.parametrize(
    ("target", "is_dazzled"), [({}, False), ({"traits": ["undead"]}, True), ({"conditions": ["prone"]}, True)]
)
def test_a_phrase_can_depend_on_a_trait_or_a_condition(target, is_dazzled):
    flash = {"name": "Flash", "effects": ["prone", "if undead: dazzled", "if prone: dazzled"]}
    fight, user, other = scene(hero(power=[flash]), foe(**target))
    assert ("dazzled" in fight.use(user, "Flash", other)) == is_dazzled


def test_a_phrase_can_depend_on_an_earlier_use_of_the_same_power():
    fight, user, other = scene(hero(power=[GAZE]), foe(conditions=["slowed 1 for 1 round"]))
    assert "paralyzed" not in fight.use(user, "Gaze", other)
    assert "paralyzed" in fight.use(user, "Gaze", other)


@pytest.mark.parametrize("phrase", ["if undead 2: prone", "if undead by this: prone", "if doomed: prone"])
def test_a_dependence_that_cannot_be_played_is_refused(phrase):
    with pytest.raises(ScatheError, match=phrase):
        scene(hero(power=[GAZE | {"effects": [phrase]}]), foe())


def test_a_power_heals_its_user_by_the_damage_that_got_through():
    effects = ["self: heal the damage dealt", "self: temp hp equal to the damage dealt"]
    drain = {"name": "Drain", "damage": "1d8", "type": "cold", "effects": effects}
    fight, user, other = scene(hero(power=[drain]), foe(resistances={"cold": 2}))
    user.state.damage = 20
    fight.use(user, "Drain", other, 7)
    assert (user.state.damage, user.state.temp_hp) == (15, 5)


@pytest.mark.parametrize(("face", "expected"), [(10, {}), (20, {"prone": 1})])
def test_a_critical_hit_can_make_its_riders_save_one_degree_worse(face, expected):
    jolt = {"name": "Jolt", "save": "will", "dc": 15, "failure": ["prone"], "traits": ["worse-on-critical"]}
    striker = hero(power=[jolt], attack=[{"bonus": 8, "damage": "1d8", "on_hit": ["Jolt"]}])
    fight, user, other = scene(striker, foe(will=5))
    assert fight.attack(user, other, face, 1, 10) == expected


def test_a_falling_dc_is_one_lower_at_each_repeated_save():
    hold = {"name": "Hold", "save": "will", "dc": 15, "failure": ["dazzled until it saves at a falling DC"]}
    fight, user, other = scene(hero(power=[hold]), foe(will=0))
    fight.use(user, "Hold", other, 13)
    fight.next_turn(13, times=2)
    assert "dazzled" in fight.conditions(other)
    fight.next_turn(13, times=2)
    assert fight.conditions(other) == {}


def test_a_rider_that_needs_two_hits_counts_only_the_strikes_of_its_own_power():
    tear = {"name": "Tear", "actions": 0, "requires": ["two hits"], "effects": ["prone"]}
    flurry = {"name": "Flurry", "strikes": 2, "counts_as": 2, "success": ["Tear"]}
    fight, user, other = scene(hero(power=[flurry, tear]), foe())
    fight.attack(user, other, 10, 1)
    assert fight.use(user, "Flurry", other, 15, 1, 2) == {}
    assert fight.use(user, "Flurry", other, 20, 1, 20, 1) == {"prone": 1}


@pytest.mark.parametrize(("conditions", "left"), [([], 13), (["half-healing"], 17), (["no-healing"], 20)])
def test_a_condition_can_halve_healing_or_stop_it(conditions, left):
    fight, user, _ = scene(hero(power=[{"name": "Mend", "heal": "1d8"}], conditions=conditions), foe())
    user.state.damage = 20
    fight.use(user, "Mend", user, 7)
    assert user.state.damage == left


def test_an_effect_can_end_with_the_persistent_damage():
    sear = {"name": "Sear", "effects": ["1d4 persistent fire", "dazzled while persistent-damage"]}
    fight, user, other = scene(hero(power=[sear]), foe())
    assert "dazzled" in fight.use(user, "Sear", other)
    fight.next_turn(1, 14, times=2)
    assert "dazzled" in fight.conditions(other)
    fight.next_turn(1, 15, times=2)
    assert "dazzled" not in fight.conditions(other)


@pytest.mark.parametrize(("face", "wait"), [(10, 4), (20, 0)])
def test_a_critical_hit_can_recharge_a_power(face, wait):
    breath = {"name": "Breath", "recharge": 3, "effects": ["dazzled"]}
    attack = {"bonus": 8, "damage": "1d8", "on_critical": ["self: recharge Breath"]}
    fight, user, other = scene(hero(power=[breath], attack=[attack]), foe())
    user.state.waits[0] = 4
    fight.attack(user, other, face, 1)
    assert user.state.waits[0] == wait


def test_an_effect_can_end_with_the_next_damage():
    daze = {"name": "Daze", "effects": ["dazzled for 1 minute or until it takes damage"]}
    fight, user, other = scene(hero(power=[daze]), foe())
    fight.use(user, "Daze", other)
    assert "dazzled" in fight.attack(user, other, 2)
    assert "dazzled" not in fight.attack(user, other, 19, 1)


@pytest.mark.parametrize(("traits", "expected"), [([], {}), (["holy"], {"prone": 1})])
def test_a_save_can_be_one_degree_worse_for_one_kind_of_target(traits, expected):
    jolt = {"name": "Jolt", "save": "will", "dc": 15, "failure": ["prone"], "traits": ["worse-for-holy"]}
    fight, user, other = scene(hero(power=[jolt]), foe(will=5, traits=traits))
    assert fight.use(user, "Jolt", other, 10) == expected


@pytest.mark.parametrize(("conditions", "is_met"), [([], False), (["slowed 1"], True), (["paralyzed"], True)])
def test_a_power_can_require_any_one_of_several_conditions(conditions, is_met):
    feed = {"name": "Feed", "requires": ["target paralyzed or slowed"], "effects": ["dazzled"]}
    striker = hero(power=[feed], attack=[{"bonus": 8, "damage": "1d8", "on_hit": ["Feed"]}])
    fight, user, other = scene(striker, foe(conditions=conditions))
    assert ("dazzled" in fight.attack(user, other, 10, 1)) == is_met


@pytest.mark.parametrize("is_raised", [False, True])
def test_a_reaction_that_raises_a_shield_is_spent_only_if_the_shield_is_lowered(is_raised):
    guard = {"name": "Guard", "trigger": "targeted", "affects": "self", "traits": ["raises-shield"]}
    guard["effects"] = ["+1 circumstance to ac for 1 round"]
    fight, attacker, bearer = scene(hero(), foe(power=[guard], shield={"bonus": 2}))
    bearer.state.shield_raised = is_raised
    fight.attack(attacker, bearer, 11)
    assert (bearer.state.damage, bearer.state.shield_raised, bearer.state.reaction_used) == (0, True, not is_raised)


def test_an_effect_that_needs_its_user_near_ends_when_the_user_drops():
    gloom = {"name": "Gloom", "effects": ["slowed 1 while near the user"]}
    fight, other, user = scene(hero(), foe(power=[gloom], hp=1))
    assert "slowed" in fight.use(user, "Gloom", other)
    fight.attack(other, user, 15, 1)
    assert "slowed" not in fight.conditions(other)


@pytest.mark.parametrize(("keys", "attacks"), [({}, 1), ({"counts_as": 2}, 2)])
def test_a_skill_check_can_count_as_several_attacks(keys, attacks):
    sweep = {"name": "Sweep", "skill": "athletics", "dc": 10, "traits": ["attack"], "success": ["prone"]}
    fight, user, other = scene(hero(power=[sweep | keys]), foe())
    fight.use(user, "Sweep", other, 10)
    assert user.state.attacks_made == attacks


@pytest.mark.parametrize("rules", ["pf2e-hp", "toughness-balanced"])
def test_healing_ends_only_what_lasts_until_it(rules):
    drain = {"name": "Drain", "effects": ["drained 1 until it is healed", "clumsy 1"]}
    fight, leech, victim = scene(foe(power=[drain]), hero(power=[{"name": "Mend", "heal": 5}]), rules=rules)
    assert fight.use(leech, "Drain", victim) == {"drained": 1, "clumsy": 1}
    assert fight.use(victim, "Mend", victim) == {"clumsy": 1}


@pytest.mark.parametrize(("immunities", "damage"), [([], 4), (["precision"], 0)])
def test_immunity_to_precision_stops_a_power_that_deals_only_that(immunities, damage):
    needle = {"name": "Needle", "traits": ["precision"], "effects": ["4 piercing"]}
    fight, user, target = scene(hero(power=[needle]), foe(immunities=immunities))
    fight.use(user, "Needle", target)
    assert target.state.damage == damage
