"""Any simulated fight replays through the table's commands to the same end."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.encounters import example_names, load_day, read_encounter
from scathe.lab import play_fight
from scathe.rules.conditions import conditions_of, persistent_of
from scathe.rulesets import preset_names
from scathe.table.replay import open_replay
from tests.table.cast import Table, encounter, strike

POWERS = [
    {"name": "Blast", "damage": "4d6", "type": "fire", "save": "reflex", "dc": 18, "targets": 3, "recharge": "1d4"},
    {"name": "Ray", "damage": "3d8", "type": "cold", "bonus": 9, "targets": 2, "uses": 2},
    {"name": "Shards", "damage": "3d6", "type": "piercing", "persistent": {"bleed": "1d6"}, "uses": 3},
    {"name": "Mend", "heal": "2d8+8", "uses": 2, "targets": 2},
]
ATTACKS = [
    strike("Pick", 10, "1d8+4", "piercing", traits=["fatal-d10", "threat-19"]),
    strike("Brand", 9, "2d6+2", "slashing", plus={"fire": "1d4"}, persistent={"fire": "1d6"}, traits=["agile"]),
    strike("Sap", 11, "2d6+3", "bludgeoning", traits=["nonlethal"]),
]
STAT_BLOCKS = st.fixed_dictionaries(
    {
        "level": st.integers(0, 4),
        "ac": st.integers(14, 20),
        "defense": st.integers(10, 16),
        "hp": st.integers(8, 40),
        "count": st.integers(1, 3),
        "attack": st.lists(st.sampled_from(ATTACKS), min_size=1, max_size=2),
    },
    optional={
        "power": st.lists(st.sampled_from(POWERS), max_size=2),
        "shield": st.just({"hardness": 4, "hp": 16}),
        "hero_points": st.just(1),
        "medicine": st.integers(2, 12),
        "sneak_attack": st.just("1d6"),
        "important": st.booleans(),
        "rank": st.just("back"),
        "fast_healing": st.just(2),
        "regeneration": st.just({"amount": 3, "stopped_by": ["fire"]}),
        "template": st.sampled_from(["minion", "horde"]),
        "reinforcements": st.just({"each": 2, "total": 5}),
        "weaknesses": st.just({"fire": 3}),
    },
)
TACTICS = st.fixed_dictionaries({"finish_fallen": st.booleans(), "flee": st.sampled_from(["never", "half", "last"])})
OPTIONS = st.fixed_dictionaries(
    {"check": st.sampled_from(["static", "rolled"]), "impairment_lasts": st.sampled_from(["treated", "round"])}
    | {"explode": st.booleans(), "lethality": st.integers(0, 5)}
)


@st.composite
def encounters(draw, rules):
    sides = ["party", "foes", *draw(st.lists(st.sampled_from(["party", "foes", "wolves"]), max_size=2))]
    cast = [draw(STAT_BLOCKS) | {"name": name, "side": side} for name, side in zip("ABCD", sides, strict=False)]
    tactics = {side: draw(TACTICS) for side in dict.fromkeys(sides)}
    table = {"rules": rules, "options": draw(OPTIONS), "combatant": cast, "tactics": tactics}
    return read_encounter(table | {"surprise": draw(st.sampled_from([None, "party", "foes"]))})


def assert_the_same_end(played):
    t = Table()
    open_replay(t, played.encounters, played.entries)
    last = played.day.outcome.fights - 1
    battle, names, state = played.day.battles[last], played.encounters[last].names, t.state()
    fight = battle.fight
    simulated = {
        names[each.who]: (
            conditions_of(fight.rules, each),
            persistent_of(each.state),
            each.state.damage,
            each.state.spent,
        )
        for each in fight.fighters
        if battle.soldiers[each.who].present
    }
    at_the_table = {
        each.name: (t.of(each.name)["conditions"], t.of(each.name)["persistent"], each.state.damage, each.state.spent)
        for each in t.board.present()
    }
    assert at_the_table == simulated
    assert state["round"] == fight.round


@pytest.mark.parametrize("rules", preset_names())
@settings(max_examples=20)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_any_simulated_fight_replays_to_the_same_end(rules, data, seed):
    assert_the_same_end(play_fight(data.draw(encounters(rules)), seed))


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
