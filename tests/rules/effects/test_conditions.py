"""Everyone has AC 18 and 40 Hit Points, and Strikes at +8 for 1d8+3. So a face of 10 lands."""

import pytest

from scathe.lab.exact.enumeration import NoDice
from scathe.rules.attack_roll import defense_of
from scathe.rules.effects.status import can_fight
from scathe.rules.turns import actions_of
from tests.making import foe, hero
from tests.rules.arena import scene


def power(*effects, name="Hex", **keys):
    return {"name": name, "effects": list(effects)} | keys


def hexed(*effects, faces=(), rules="pf2e-hp", **target):
    """The hero has just put these effects on the foe."""
    fight, user, victim = scene(hero(power=[power(*effects)]), foe(**target), rules=rules)
    fight.use(user, "Hex", victim, *faces)
    return fight, user, victim


def test_a_conditions_value_is_the_highest_source_and_each_source_ends_by_itself():
    fight, _, victim = hexed("slowed 2 for 1 round", "slowed 1 for 1 minute")
    fight.next_turn()
    assert (fight.conditions(victim), actions_of(fight.rules, victim)) == ({"slowed": 2}, 1)
    fight.next_turn()
    assert fight.conditions(victim) == {"slowed": 1}
    fight.next_turn(times=17)
    assert fight.conditions(victim) == {"slowed": 1}
    fight.next_turn()
    assert fight.conditions(victim) == {}


@pytest.mark.parametrize(
    ("duration", "turns"),
    [
        ("until the end of this turn", 1),
        ("until the start of its next turn", 1),
        ("until the end of its next turn", 2),
        ("for 1 round", 2),
        ("until the end of your next turn", 3),
        ("while sustained", 3),
    ],
)
def test_each_duration_runs_out_at_its_own_moment(duration, turns):
    fight, _, victim = hexed(f"dazzled {duration}")
    fight.next_turn(times=turns - 1)
    assert "dazzled" in fight.conditions(victim)
    fight.next_turn()
    assert fight.conditions(victim) == {}


def test_sustaining_keeps_an_effect_for_one_more_round():
    fight, user, victim = hexed("dazzled while sustained")
    fight.next_turn(times=2)
    fight.use(user, "Sustain", user)
    fight.next_turn(times=2)
    assert "dazzled" in fight.conditions(victim)
    fight.next_turn()
    assert fight.conditions(victim) == {}


@pytest.mark.parametrize("condition", ["sickened", "prone", "asleep"])
def test_an_effect_lasts_while_its_condition_does_in_whichever_order_they_are_written(condition):
    powers = [power(f"dazzled while {condition}", condition), power(f"end {condition}", name="Cure")]
    fight, user, victim = scene(hero(power=powers), foe())
    assert "dazzled" in fight.use(user, "Hex", victim)
    assert "dazzled" not in fight.use(user, "Cure", victim)


def test_a_repeated_save_ends_an_effect_as_the_victims_turn_ends():
    curse = {"name": "Hex", "save": "will", "dc": 15, "failure": ["blinded for 1 minute or until it saves"]}
    fight, user, victim = scene(hero(power=[curse]), foe(will=0))
    fight.use(user, "Hex", victim, 10)
    fight.next_turn(14, times=2)
    assert fight.conditions(victim) == {"blinded": 1}
    fight.next_turn(15, times=2)
    assert fight.conditions(victim) == {}


def test_frightened_falls_as_the_victims_turn_ends():
    fight, _, victim = hexed("frightened 2")
    fight.next_turn()
    assert fight.conditions(victim) == {"frightened": 2}
    fight.next_turn()
    assert fight.conditions(victim) == {"frightened": 1}


@pytest.mark.parametrize(
    ("effects", "ac"),
    [
        (["frightened 2", "sickened 1"], 16),
        (["frightened 1", "prone"], 15),
        (["prone", "grabbed"], 16),
        (["+1 status to ac", "clumsy 2"], 17),
        (["-1 to ac", "-2 to ac for 1 round"], 15),
        (["encumbered"], 17),
        (["asleep"], 12),
    ],
)
def test_of_each_type_only_the_best_bonus_and_the_worst_penalty_count(effects, ac):
    fight, _, victim = hexed(*effects)
    assert defense_of(NoDice(), fight.rules, victim) == ac


@pytest.mark.parametrize(
    ("effects", "actions"),
    [
        (["stunned 4"], [0, 2, 3]),
        (["stunned 1", "slowed 2"], [1, 1, 1]),
        (["stunned for 2 rounds"], [0, 0, 3]),
        (["quickened for 1 round"], [4, 3, 3]),
        (["paralyzed for 1 round"], [0, 3, 3]),
    ],
)
def test_the_actions_of_the_next_three_turns(effects, actions):
    fight, _, victim = hexed(*effects)
    found = []
    for turns in (1, 2, 2):
        fight.next_turn(times=turns)
        found.append(actions_of(fight.rules, victim))
    assert found == actions


@pytest.mark.parametrize(
    ("phrase", "still_in"),
    [
        ("petrified", False),
        ("asleep", False),
        ("fleeing", False),
        ("paralyzed for 1 hour", False),
        ("paralyzed for 1 round", True),
        ("asleep for 1 round", True),
        ("confused", True),
    ],
)
def test_only_one_who_will_come_round_by_itself_is_still_in_the_fight(phrase, still_in):
    fight, _, victim = hexed(phrase)
    assert can_fight(fight.rules, victim) == still_in


def test_harm_wakes_a_sleeper_and_ends_its_timer():
    fight, user, victim = hexed("asleep for 1 minute")
    assert fight.attack(user, victim, 4, 1) == {"prone": 1}
    assert victim.state.effect_count == 0


@pytest.mark.parametrize(
    ("immunity", "phrase"), [("paralyzed", "paralyzed"), ("fear", "frightened 1"), ("unconscious", "asleep")]
)
def test_immunity_to_a_condition_keeps_it_off(immunity, phrase):
    fight, _, victim = hexed(phrase, immunities=[immunity])
    assert fight.conditions(victim) == {}


@pytest.mark.parametrize("name", ["drained", "doomed", "bruised"])
def test_a_value_can_add_up_to_a_limit(name):
    fight, user, victim = hexed(f"{name} 2 up to 3", rules="toughness")
    assert [fight.use(user, "Hex", victim) for _ in range(2)] == [{name: 3}] * 2


@pytest.mark.parametrize("name", ["sickened", "doomed", "wounded", "bloodied"])
def test_reducing_a_condition_leaves_the_rest_of_it(name):
    fight, _, victim = hexed(f"{name} 3", f"reduce {name} by 1", rules="toughness")
    assert fight.conditions(victim) == {name: 2}


def test_a_timed_rank_takes_only_itself_away():
    fight, _, victim = hexed("bruised 1 for 1 round", rules="toughness", conditions=["bruised 2"])
    fight.next_turn(times=2)
    assert fight.conditions(victim) == {"bruised": 2}


def test_doomed_four_kills_at_once():
    fight, _, victim = hexed("doomed 4")
    assert fight.conditions(victim) == {"dead": 1}


def test_drained_takes_the_level_in_hit_points_for_each_point():
    _, _, victim = hexed("drained 2")
    assert (victim.state.damage, victim.state.drained_hp) == (6, 6)


def test_temporary_hit_points_go_first_and_do_not_add_up():
    fight, user, victim = hexed("5 temp hp", "3 temp hp")
    fight.attack(user, victim, 10, 4)
    assert (victim.state.temp_hp, victim.state.damage) == (0, 2)


@pytest.mark.parametrize(("condition", "dc"), [("concealed", 5), ("invisible", 11)])
def test_a_target_that_is_hard_to_see_takes_a_flat_check(condition, dc):
    fight, user, victim = hexed(condition)
    fight.attack(user, victim, dc - 1)
    assert victim.state.damage == 0
    fight.attack(user, victim, dc, 15, 1)
    assert victim.state.damage == 4


def test_a_condition_against_one_fighter_counts_against_that_one_alone():
    fight, user, ally, victim = scene(hero(power=[power("concealed against the user")]), hero("Ally"), foe())
    fight.use(user, "Hex", victim)
    fight.attack(user, victim, 4)
    fight.attack(ally, victim, 10, 1)
    assert victim.state.damage == 4


def test_a_stratagem_fixes_the_next_attack_on_its_target_alone():
    devise = power("self: stratagem 1d20 against the target for 1 round or until it attacks")
    fight, user, victim, other = scene(hero(power=[devise]), foe(), foe("Other"))
    fight.use(user, "Hex", victim, 15)
    fight.attack(user, other, 2)
    fight.attack(user, victim, 1)
    assert (victim.state.damage, fight.conditions(user)) == (4, {})


def test_fortune_keeps_the_better_of_two_rolls_and_needs_no_flat_check():
    fight, user, victim = scene(hero(conditions=["fortune until it attacks"]), foe(conditions=["concealed"]))
    fight.attack(user, victim, 10, 2, 1)
    assert victim.state.damage == 4


def test_stupefied_can_lose_a_spell_and_its_use_with_it():
    spell = power("prone", traits=["spells"], uses=2)
    fight, user, victim = scene(hero(power=[spell], conditions=["stupefied 2"]), foe())
    assert (fight.use(user, "Hex", victim, 6), user.state.spent) == ({}, [1])
    assert fight.use(user, "Hex", victim, 7) == {"prone": 1}


def test_extra_damage_of_once_a_round_is_dealt_once():
    fight, user, victim = scene(hero(modifiers=["+1d6 precision damage once a round"]), foe())
    fight.attack(user, victim, 10, 1, 6)
    fight.attack(user, victim, 15, 1)
    assert victim.state.damage == 14
