import pytest

from scathe.dice.ledger import Ledger, Total, blank_dice
from scathe.errors import ScatheError
from scathe.rules.attack_roll import attack_bonus, defense_of
from scathe.rules.blows import strike as rules_strike
from scathe.rules.fight import Blow, connect
from scathe.rulesets import load_ruleset, preset_names
from scathe.table.engine.setting_conditions import condition_names
from scathe.table.views.lab_input import matchup, snapshot
from tests.table.cast import strike, table, total


@pytest.mark.parametrize(
    ("setting", "conditions"),
    [
        ({"dying": 3, "wounded": 2}, {"dying": 3, "wounded": 2, "unconscious": 1}),
        ({"wounded": 2, "dying": 1}, {"dying": 1, "wounded": 2, "unconscious": 1}),
        ({"dying": 4}, {"dead": 1}),
        ({"dying": 2, "doomed": 1}, {"dying": 2, "doomed": 1, "unconscious": 1}),
        ({"dying": 2, "doomed": 2}, {"dead": 1}),
        ({"doomed": 3}, {"doomed": 3}),
        ({"doomed": 4}, {"dead": 1}),
        ({"bloodied": 2, "frightened": 1, "dead": 1}, {"dead": 1}),
        ({"slowed": 2}, {"slowed": 2}),
        ({"Flat Footed": 3}, {"off-guard": 1}),
    ],
)
def test_a_condition_is_set_with_what_it_implies_and_no_move(setting, conditions):
    t = table()
    t.set("Dux", **setting)
    assert t.on("Dux") == conditions
    assert t.order == ["Ada", "Cur", "Bo", "Dux"]


@pytest.mark.parametrize(
    ("name", "left"), [("dying", {"unconscious": 1, "wounded": 1}), ("unconscious", {"wounded": 1})]
)
def test_ending_dying_by_hand_still_gives_wounded(name, left):
    t = table()
    t.set("Bo", dying=2)
    t.set("Bo", **{name: 0})
    assert t.on("Bo") == left


def test_slowed_goes_with_the_last_bloodied_rank_or_when_set_to_zero():
    t = table()
    for name, ending in (("Ada", "bloodied"), ("Bo", "slowed")):
        t.hit(name, 15)
        t.set(name, **{ending: 0})
    assert (t.on("Ada"), t.on("Bo")) == ({}, {"bloodied": 1})


def test_a_spells_slowed_runs_out_and_leaves_the_wounds():
    t = table()
    t.hit("Bo", 15)
    t.play("bo slowed 2 for 1 round")
    assert t.card("Bo").actions == 1
    t.next_until("Ada")
    assert t.on("Bo") == {"bloodied": 1, "slowed": 1}


@pytest.mark.parametrize("rules", preset_names())
def test_every_condition_can_be_set_explained_and_ended(rules):
    t = table(rules)
    for name in set(condition_names(load_ruleset(rules))) - {"persistent"}:
        t.set("Bo", **{name: 1})
        assert name in [each.name for each in t.card("Bo").badges if each.explanation]
        t.set("Bo", **{name: 0})
        assert name not in t.of("Bo")["conditions"]


def test_the_dead_cannot_be_targeted_and_the_fallen_cannot_act():
    t = table()
    t.set("Cur", dead=1)
    t.set("Bo", asleep=1)
    for line in ("ada > cur", "dmg cur 5", "heal cur 5", "treat cur", "cur prone", "cur > ada", "bo > dux"):
        with pytest.raises(ScatheError, match=r"dead|asleep"):
            t.play(line)


@pytest.mark.parametrize(
    ("conditions", "ac"),
    [
        ({"frightened": 2}, 18),
        ({"frightened": 2, "sickened": 1, "clumsy": 3}, 17),
        ({"frightened": 2, "off-guard": 1}, 16),
        ({"off-guard": 1, "prone": 1, "grabbed": 1}, 18),
        ({"unconscious": 1, "frightened": 2, "off-guard": 1}, 14),
        ({"unconscious": 1, "clumsy": 5}, 13),
        ({"enfeebled": 2, "drained": 2}, 20),
    ],
)
def test_penalties_of_one_kind_do_not_stack(conditions, ac):
    t = table()
    t.set("Cur", **conditions)
    assert t.card("Cur").defense.value == total(t.attack("Ada", "Cur", 1), "AC") == ac


def test_enfeebled_weakens_melee_and_clumsy_spoils_aim():
    t = table(
        bo={
            "attack": [
                strike("Sword", 10, "1d8+4", "slashing"),
                strike("Bow", 10, "1d8", "piercing", traits=["ranged"]),
            ]
        }
    )
    t.set("Bo", enfeebled=2, clumsy=1)
    sword, bow = t.attack("Bo", "Cur", 20, 3), t.attack("Bo", "Cur", 15, 3, attack="bow")
    assert [(total(each, "attack"), total(each, "damage")) for each in (sword, bow)] == [(28, 10), (24, 3)]


def test_drained_lowers_toughness_and_fortitude_but_no_flat_check():
    t = table()
    t.set("Bo", drained=2, frightened=1)
    event = t.hit("Bo", 1, 10, save="fortitude", dc=30)
    assert (total(event, "Fortitude"), total(event, "Toughness")) == (16, 13)
    t.set("Bo", dying=1)
    assert total(t.next_until("Bo", 11), "recovery") == 11


def test_frightened_falls_as_its_turn_ends_and_stunned_as_it_starts():
    t = table()
    t.set("Cur", frightened=2, stunned=4, slowed=1)
    t.next()
    assert (t.card("Cur").actions, t.on("Cur")) == (0, {"frightened": 2, "stunned": 1, "slowed": 1})
    t.next_until("Cur")
    assert (t.card("Cur").actions, t.on("Cur")) == (2, {"frightened": 1, "slowed": 1})


def test_an_effects_modifiers_last_as_long_as_it_does():
    t = table()
    t.play("effect bo bless attack+1 status dmg+2 for 2 rounds")
    event = t.attack("Bo", "Cur", 9, 1, modifiers=[{"to": "attack", "value": 2, "kind": "status"}])
    assert (total(event, "attack"), total(event, "damage")) == (21, 7)
    t.next_until("Ada")
    assert t.of("Bo")["effects"] == ["bless"]
    t.next_until("Ada")
    assert t.of("Bo")["effects"] == []


def test_a_matchup_and_a_snapshot_play_as_the_table_does():
    t = table()
    t.play("ada enfeebled 2", "cur frightened 1", "cur off-guard", "ada > dux : n1", "remove bo")
    rules, attacker, attack, target = matchup(t.board, t.board.find("Ada"), 0, t.board.find("Cur"))
    bonus, defense = attack_bonus(blank_dice(), rules, attacker, attack), defense_of(blank_dice(), rules, target)
    fight, faces = snapshot(t.board).fight, iter([15, 5])
    connect(fight)
    ledger = Ledger(lambda sides: next(faces) - 1)
    rules_strike(ledger, fight, fight.fighters[0], attack, fight.fighters[1], Blow())
    at_the_table = [tuple(each[:2]) for each in t.attack("Ada", "Cur", 15, 5).story.sums]
    assert [each[:2] for each in ledger.entries if isinstance(each, Total)] == at_the_table
    assert at_the_table[:2] == [("AC", defense), ("attack", 15 + bonus)] == [("AC", 17), ("attack", 18)]
