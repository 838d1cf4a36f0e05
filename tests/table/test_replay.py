"""Any simulated fight replays through the table's commands to the same end."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.encounters import example_names, load_day
from scathe.lab import play_fight
from scathe.rules.conditions import conditions_of, persistent_of
from scathe.rules.dice import NONE
from scathe.rules.state import effects_of
from scathe.rulesets import preset_names
from scathe.table.replay import open_replay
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
    simulated = {
        names[fighter.who]: condition_of(fight.rules, fighter, names) for fighter in fight.fighters if fighter.present
    }
    members = [member.name for member in board.members]
    at_the_table = {
        member.name: condition_of(board.rules, board.fighter_of(member), members) for member in board.present()
    }
    assert at_the_table == simulated
    assert board.scene.round == fight.round


@pytest.mark.parametrize("rules", preset_names())
@settings(max_examples=20)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_any_simulated_fight_replays_to_the_same_end(rules, data, seed):
    assert_the_same_end(play_fight(data.draw(battles(rules).filter(nobody_begins_fallen)), seed))


@pytest.mark.parametrize("example", example_names())
@pytest.mark.parametrize("seed", range(3))
def test_every_example_replays_and_so_does_a_whole_day(example, seed):
    assert_the_same_end(play_fight(load_day(example), seed))


def test_a_rewound_replay_is_stepped_through_by_redo_and_leaves_the_party_alone():
    t, played = Table(), play_fight(encounter(), 3)
    open_replay(t, encounter(), played.entries, rewind=True)
    assert t.state()["round"] == 0
    while t.journal.to_redo(t.board.number):
        t.play("redo")
    assert t.decided
    t.play("end")
    assert t.order == []
