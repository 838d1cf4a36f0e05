"""Everyone has AC 18 and 40 Hit Points, and Strikes at +8 for 1d8+3. So a face of 10 lands."""

import pytest

from scathe.rules.positions import close_with
from scathe.rules.powers.reactions import begin_fight
from tests.making import foe, hero
from tests.rules.arena import scene

SPELL = {"name": "Spell", "effects": ["prone"], "traits": ["spells"]}


def reaction(trigger, **keys):
    return {"power": [{"name": "Answer", "trigger": trigger} | keys]}


def caster_in_reach(**guard):
    fight, caster, guard = scene(hero(power=[SPELL]), foe(reactions=["reactive strike"], **guard))
    close_with(fight.fight, guard, caster.who)
    return fight, caster, guard


def test_a_reactive_strike_answers_a_spell_once_a_round():
    fight, caster, guard = caster_in_reach()
    fight.use(caster, "Spell", guard, 10, 1)
    assert (fight.use(caster, "Spell", guard), caster.state.damage) == ({"prone": 1}, 4)


def test_a_critical_reactive_strike_disrupts_the_spell():
    fight, caster, guard = caster_in_reach()
    assert fight.use(caster, "Spell", guard, 20, 1) == {}


@pytest.mark.parametrize("condition", ["stunned 1", "paralyzed", "confused"])
def test_some_conditions_forbid_reactions(condition):
    fight, caster, guard = caster_in_reach(conditions=[condition])
    assert "prone" in fight.use(caster, "Spell", guard)


def test_a_reaction_sets_off_no_other():
    riposte = reaction("hit", strikes=["melee"])
    fight, one, other = scene(hero(**riposte), foe(**riposte))
    fight.attack(one, other, 10, 1, 10, 2)
    assert (one.state.damage, other.state.damage, one.state.reaction_used) == (5, 4, False)


def test_nimble_dodge_counts_against_one_attack():
    fight, attacker, rogue = scene(hero(), foe(reactions=["nimble dodge"]))
    fight.attack(attacker, rogue, 11)
    fight.attack(attacker, rogue, 15, 1)
    assert rogue.state.damage == 4


def test_ferocity_leaves_one_hit_point_and_wounded_until_wounded_three():
    fight, attacker, orc = scene(hero(), foe(hp=4, reactions=["ferocity"], conditions=["wounded 2"]))
    assert (fight.attack(attacker, orc, 10, 1), orc.state.damage) == ({"wounded": 3}, 3)
    fight.next_turn(times=2)
    assert fight.attack(attacker, orc, 10, 1) == {"dead": 1}


def test_a_champion_takes_damage_off_an_ally_and_then_strikes_back():
    champion = hero("Champion", **reaction("ally damaged", reduces=5, strikes=["melee"]))
    fight, attacker, ally, _ = scene(foe(), hero(), champion)
    fight.attack(attacker, ally, 10, 4, 10, 1)
    assert (ally.state.damage, attacker.state.damage) == (2, 4)


def test_a_reaction_that_heals_falls_on_its_user_and_not_on_the_enemy():
    fight, attacker, target = scene(hero(), foe(**reaction("hit", heal=3)))
    attacker.state.damage = 10
    fight.attack(attacker, target, 10, 5)
    assert (attacker.state.damage, target.state.damage) == (10, 5)


def test_this_turn_is_the_turn_in_which_a_reaction_is_used():
    fight, attacker, target = scene(hero(), foe(**reaction("missed", effects=["dazzled until the end of this turn"])))
    fight.attack(attacker, target, 9)
    assert fight.conditions(attacker) == {"dazzled": 1}
    fight.next_turn()
    assert fight.conditions(attacker) == {}


def test_a_power_at_the_start_of_a_fight_reaches_as_many_allies_as_it_catches():
    leader = hero("Leader", **reaction("fight starts", affects="allies", targets=2, effects=["quickened"]))
    fight, *fighters = scene(foe(), hero("First"), hero("Second"), leader)
    fight.run(begin_fight)
    assert [bool(fight.conditions(fighter)) for fighter in fighters] == [False, True, False, True]


def test_an_aura_meets_an_enemy_within_reach_as_its_turn_starts():
    fight, ghast, near, far = scene(foe(**reaction("aura", effects=["sickened 1"])), hero(), hero("Far"))
    close_with(fight.fight, near, ghast.who)
    fight.next_turn(times=3)
    assert [fight.conditions(fighter) for fighter in (ghast, near, far)] == [{}, {"sickened": 1}, {}]


def test_one_dying_burst_can_set_off_another_and_each_happens_once():
    burst = reaction("dies", damage=9)
    fight, attacker, bomb = scene(hero(hp=4, **burst), foe(hp=4, **burst))
    fight.attack(attacker, bomb, 10, 1)
    assert (attacker.state.dead, fight.notes().count("reacts")) == (True, 2)


def test_a_reaction_to_a_critical_hit_ignores_a_plain_one():
    fight, attacker, spiteful = scene(hero(), foe(**reaction("critically hit", effects=["prone"])))
    fight.attack(attacker, spiteful, 10, 1)
    assert fight.conditions(attacker) == {}
    fight.attack(attacker, spiteful, 20, 1)
    assert fight.conditions(attacker) == {"prone": 1}


@pytest.mark.parametrize(("kind", "expected"), [("fire", {}), ("slashing", {"prone": 1})])
def test_a_reaction_to_some_types_of_damage_answers_only_those(kind, expected):
    slasher = hero(attack=[{"bonus": 8, "damage": "1d8", "type": "slashing"}])
    fight, attacker, bleeder = scene(slasher, foe(**reaction("damaged", damaged_by=[kind], effects=["prone"])))
    fight.attack(attacker, bleeder, 10, 1)
    assert fight.conditions(attacker) == expected


def test_a_reaction_with_an_area_catches_the_attacker_and_the_nearest_others():
    burst = reaction("hit", effects=["prone"], targets=2, traits=["area"])
    fight, first, second, attacker, bursting = scene(*(hero(name=name) for name in "ABC"), foe(**burst))
    fight.attack(attacker, bursting, 10, 1)
    assert ["prone" in fight.conditions(who) for who in (first, second, attacker)] == [True, False, True]


def test_an_extra_reaction_answers_a_second_provocation_and_not_the_same_one():
    fight, caster, guard = caster_in_reach(**reaction("provoked", actions=0, recharge=0, strikes=["melee"]))
    fight.use(caster, "Spell", guard, 10, 1)
    fight.use(caster, "Spell", guard, 12, 1)
    fight.use(caster, "Spell", guard)
    assert caster.state.damage == 8


@pytest.mark.parametrize(
    ("traits", "faces", "result"),
    [([], (), {"prone": 1}), (["disrupts"], (10, 1), {}), (["disrupts"], (9,), {"prone": 1})],
)
def test_only_a_strike_that_disrupts_answers_concentration_and_any_hit_of_it_disrupts(traits, faces, result):
    stare = {"name": "Stare", "effects": ["prone"], "traits": ["concentrate"]}
    fight, user, guard = scene(hero(power=[stare]), foe(**reaction("provoked", strikes=["melee"], traits=traits)))
    close_with(fight.fight, guard, user.who)
    assert fight.use(user, "Stare", guard, *faces) == result


def test_an_aura_can_work_only_while_another_power_lasts():
    belch = {"name": "Belch", "lasts": "for 1 round", "affects": "self"}
    fumes = {"name": "Fumes", "trigger": "aura", "requires": ["under Belch"], "damage": 2}
    fight, toad, near = scene(foe(power=[belch, fumes]), hero())
    close_with(fight.fight, near, toad.who)
    fight.next_turn(times=2)
    fight.use(toad, "Belch", toad)
    fight.next_turn(times=4)
    assert near.state.damage == 2
