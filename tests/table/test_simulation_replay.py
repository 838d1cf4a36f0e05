"""Any simulated fight replays through the table's commands to the same end."""

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from scathe.dice.ledger import blank_dice
from scathe.encounters import example_names, load_day
from scathe.lab import play_fight
from scathe.rules.dice import NONE
from scathe.rules.effects.ending import remove_ended
from scathe.rules.state import effects_of
from scathe.rules.state_in_words import conditions_of, persistent_of
from scathe.rulesets import preset_names
from scathe.table.simulation_replay import open_replay
from tests.making import battles
from tests.table.cast import Table, encounter


def condition_of(rules, fighter, names):
    """All that a fight leaves on one fighter, with others given by name."""
    state = fighter.state
    effects = [
        (
            effect.name,
            effect.condition.key,
            effect.value,
            effect.turns,
            effect.next_save,
            *tuple(None if who == NONE else names[who] for who in (effect.source, effect.whose, effect.versus)),
        )
        for effect in effects_of(state)
        if not state.dead
    ]
    left = state.damage, state.temp_hp, state.spent, state.waits
    return conditions_of(rules, fighter), persistent_of(state), effects, left


def nobody_begins_fallen(battle):
    """The table gives no initiative to those who begin dead, and calls no reinforcements for those who begin down."""
    return not any(phrase.startswith(("dead", "dying")) for who in battle.combatants for phrase in who.conditions)


def assert_the_same_end(played):
    t = Table()
    open_replay(t, played.encounters, played.entries)
    last = played.day.outcome.fights - 1
    fight, names, board = played.day.battles[last].fight, played.encounters[last].names, t.board
    # The table drops the timer on Dying as soon as the aftermath ends Dying. The simulator does so at the next rest.
    for fighter in fight.fighters:
        remove_ended(blank_dice(), fight, fighter)
    simulated = {
        names[fighter.who]: condition_of(fight.rules, fighter, names) for fighter in fight.fighters if fighter.present
    }
    members = [member.name for member in board.members]
    at_the_table = {
        member.name: condition_of(board.rules, board.fighter_of(member), members) for member in board.present()
    }
    assert at_the_table == simulated
    assert board.scene.round == max(fight.round, 1)  # Opening powers can decide a fight before its first turn.


@pytest.mark.parametrize("rules", preset_names())
@settings(max_examples=15, phases=[Phase.generate])  # Shrinking a whole battle takes many minutes.
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_any_simulated_fight_replays_to_the_same_end(rules, data, seed):
    played = play_fight(data.draw(battles(rules).filter(nobody_begins_fallen)), seed)
    assume(played.day.battles[0].fight.round)  # The table starts a turn even if opening powers have ended the fight.
    assume(len(played.entries) < 1500)  # A crowd that fights to a standstill takes seconds to replay.
    assert_the_same_end(played)


def test_a_fight_that_runs_out_of_rounds_replays_to_the_same_end():
    immune = {"immunities": ["slashing"]}
    played = play_fight(encounter(ada=immune, bo=immune, cur=immune, dux=immune), 1)
    assert played.winner is None
    assert_the_same_end(played)


@pytest.mark.parametrize("example", example_names())
@pytest.mark.parametrize("seed", range(3))
def test_every_example_replays_and_so_does_a_whole_day(example, seed):
    assert_the_same_end(play_fight(load_day(example), seed))


def test_shaking_an_ally_awake_is_replayed():
    played = play_fight(encounter(bo={"conditions": ["asleep"]}, ada={"initiative": 50}), 1)
    assert "shakes" in [entry.label for entry in played.entries]
    assert_the_same_end(played)


@pytest.mark.parametrize("rules", ["toughness", "soak-harsh"])
@pytest.mark.parametrize("seed", range(7))
def test_one_who_dies_of_a_recovery_check_bursts_in_the_simulator_as_at_the_table(rules, seed):
    burst = {"name": "Burst", "trigger": "dies", "actions": 0, "damage": "2d6", "recharge": 0}
    bursting = {"important": True, "power": [burst]}
    assert_the_same_end(play_fight(encounter(rules, cur=bursting, dux=bursting), seed))


@pytest.mark.parametrize("seed", range(4))
def test_reinforcements_react_before_those_listed_after_their_group(seed):
    guard = {"power": [{"name": "Guard", "trigger": "ally damaged", "reduces": 1, "uses": 1}]}
    horde = guard | {"template": "horde", "count": 2, "reinforcements": {"total": 6}}
    assert_the_same_end(play_fight(encounter(cur=horde, dux=guard | {"hp": 200}), seed))


@pytest.mark.parametrize("seed", range(14, 18))
def test_a_burst_catches_reinforcements_before_those_listed_after_their_group(seed):
    burst = {"name": "Burst", "trigger": "dies", "actions": 0, "damage": "2d6", "targets": 2}
    ada = {"hp": 60, "power": [burst | {"save": "reflex", "dc": 20}], "important": True}
    bo = {"hp": 200, "attack": [{"bonus": 12, "damage": "1d8"}]}
    horde = {"hp": 8, "reinforcements": {"total": 8, "each": 2}}
    assert_the_same_end(play_fight(encounter("pf2e-hp", ada=ada, bo=bo, cur=horde, dux={"hp": 300}), seed))


def test_a_rewound_replay_is_stepped_through_by_redo_and_leaves_the_party_alone():
    t, played = Table(), play_fight(encounter(), 3)
    open_replay(t, encounter(), played.entries, rewind=True)
    assert t.state()["round"] == 0
    while t.journal.to_redo(t.board.number):
        t.play("redo")
    assert t.decided
    t.play("end")
    assert t.order == []
