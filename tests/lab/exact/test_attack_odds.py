"""Everyone has AC 18 and 40 Hit Points, and Strikes at +8 for 1d8+3."""

from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from scathe import odds
from scathe.lab import row_chances
from scathe.lab.exact.enumeration import chances
from scathe.rules.blows import strike
from scathe.rules.fight import Blow, Fight, Fighter, connect
from scathe.rules.state import MAX_EFFECTS, copy_state, effects_of, is_knocked_out, scalars_of
from scathe.rulesets import preset_names
from tests.making import duels, encounter, foe, hero
from tests.making_abilities import any_of, joined
from tests.rules.arena import Arena, Scene

STARTING = any_of(*("frightened 2", "prone", "concealed", "blinded", "hidden", "fortune", "asleep", "petrified"))
STARTING |= joined(any_of("enfeebled", "clumsy", "drained", "doomed", "wounded", "stratagem"), any_of(" 1", " 3"))


def whole_rule(scene, state):
    """Each state that one Strike can leave the target in, from the simulator's own rule with no shortcut."""
    attacker, target = scene.fighters
    states = {}

    def rule(dice):
        pair = [
            Fighter(0, attacker.stats, copy_state(attacker.state)),
            Fighter(1, target.stats, copy_state(state, 0, slots)),
        ]
        fight = Fight(scene.rules, pair)
        connect(fight)
        landed = strike(dice, fight, pair[0], attacker.stats.attacks[0], pair[1], Blow())
        key = (scalars_of(pair[1].state), *(effect.origin for effect in effects_of(pair[1].state)))
        states[key] = pair[1].state
        return landed, key

    slots = min(state.effect_count + 4, MAX_EFFECTS)
    return [(landed, states[key], chance) for (landed, key), chance in chances(rule, merge=False).items()]


@pytest.mark.parametrize("rules", preset_names())
@settings(max_examples=5)
@given(data=st.data())
def test_the_odds_agree_with_the_whole_rule_for_any_conditions(rules, data):
    made = data.draw(duels(rules))
    attacker, target = (who.changed(conditions=data.draw(st.lists(STARTING, max_size=2))) for who in made.combatants)
    small = attacker.attack[0].changed(damage="1d3+8", plus={}, traits=[])  # Every path is followed, so dice are few.
    attacker = attacker.changed(attack=[small], modifiers=data.draw(any_of([], ["+1d2 precision damage"])))
    assume("fortune" not in attacker.conditions or made.ruleset.family == "pf2e-hp")
    made = made.replaced(combatants=[attacker, target])
    scene, expected = Scene(made), Counter()
    for landed, state, chance in whole_rule(scene, scene.fighters[1].state):
        expected["dead" if state.dead else "down" if is_knocked_out(state) else "standing"] += chance
        expected["lands"] += chance * landed
    found = odds(made, "Hero", "Foe").outcomes
    assert (found["down"], found["dead"]) == pytest.approx((expected["down"], expected["dead"]))
    assert attacker.attack[0].splash or 1 - found["miss"] == pytest.approx(expected["lands"])


@pytest.mark.parametrize(
    ("rules", "check", "keys"),
    [
        ("toughness-balanced", "static", {}),
        pytest.param("toughness-balanced", "rolled", {"hp": 20}, marks=pytest.mark.slow),
        ("toughness-balanced", "static", {"conditions": ["asleep"], "temp_hp": 5}),
        ("pf2e-hp", "static", {"conditions": ["asleep"], "temp_hp": 5, "hp": 15}),
        ("d20-hp", "static", {"hp": 15}),
    ],
)
def test_the_mean_to_drop_agrees_with_the_whole_rule_as_wounds_change_the_target(rules, check, keys):
    made = encounter(rules, hero(attack=[{"bonus": 8, "damage": "1d2+7", "type": "piercing"}]), foe(**keys))
    made = made.under(check=check)
    scene, means = Scene(made), {}

    def mean_from(state):
        key = (scalars_of(state), *(effect.origin for effect in effects_of(state)))
        # A natural 20 on a rolled check always leaves it standing, but eight Bloodied ranks are too rare to count.
        if key not in means and not is_knocked_out(state) and state.bloodied < 8:
            changes = [(after, chance) for _, after, chance in whole_rule(scene, state) if scalars_of(after) != key[0]]
            later = sum(chance * mean_from(after) for after, chance in changes)
            means[key] = (1 + later) / sum(chance for _, chance in changes)
        return means.get(key, 0)

    assert odds(made, "Hero", "Foe").mean_attacks_to_drop == pytest.approx(mean_from(scene.fighters[1].state))


def test_a_starting_condition_with_dice_is_averaged_over():
    found = odds(encounter("pf2e-hp", hero(), foe(conditions=["frightened 1d4 for 1d6 rounds"])), "Hero", "Foe")
    assert found.outcomes["miss"] == pytest.approx((9 - 2.5) / 20)


def test_a_death_effect_shows_as_death_and_not_as_the_row_that_drops():
    ray = {"name": "Ray", "bonus": 8, "damage": 40, "traits": ["death"]}
    found = odds(encounter("toughness", hero(power=[ray]), foe()), "Hero", "Foe", "Ray")
    assert (found.outcomes["dead"], found.rows["dead"], found.rows["down"]) == pytest.approx((0.55, 0.55, 0))


def test_the_odds_say_what_they_leave_out():
    bite = {"bonus": 8, "damage": 5, "persistent": {"bleed": 2}, "on_hit": ["grab"]}
    found = odds(encounter("pf2e-hp", hero(attack=[bite]), foe(reactions=["ferocity"])), "Hero", "Foe")
    assert found.left_out == ("its persistent damage", "what else it brings (grab)", "Foe's Ferocity")
    assert odds(encounter("pf2e-hp", hero(), foe()), "Hero", "Foe").left_out == ()


def rows_in(arena, **keys):
    rows = row_chances(arena.rules, arena.attacker, arena.attacker.stats.attacks[0], arena.target, **keys)
    return {name: chance for name, chance in rows.items() if chance}


@pytest.mark.parametrize("rules", ["toughness", "toughness-balanced", "pf2e-hp"])
def test_against_the_dying_the_rows_show_the_chance_of_death(rules):
    arena = Arena(rules, {"damage": 10}, {"conditions": ["dying 2"]})
    assert rows_in(arena) == pytest.approx({"miss": 0.05, "down": 0.5, "dead": 0.45})


@pytest.mark.parametrize("rules", ["toughness", "toughness-balanced", "pf2e-hp"])
def test_a_strike_of_persistent_damage_alone_shows_that_it_takes_hold(rules):
    acid = {"damage": None, "persistent": {"acid": "1d6"}}
    assert rows_in(Arena(rules, acid)) == pytest.approx({"miss": 0.35, "persistent damage": 0.65})
    assert "persistent damage" not in rows_in(Arena(rules, acid, {"immunities": ["acid"]}))


def test_flanking_makes_the_target_off_guard_which_brings_sneak_attack_and_does_not_add_to_prone():
    def rows(conditions, **keys):
        return rows_in(Arena("toughness", None, {"conditions": conditions}, {"sneak_attack": "1d6"}), **keys)

    assert rows([], flanked=True) == rows(["prone"]) == rows(["prone"], flanked=True) != rows([])
