"""Whatever is entered with a command is used, or refused with the reason."""

import json
from functools import cache

import pytest

from scathe.errors import ScatheError
from scathe.table import COMMANDS
from scathe.table.commands.base import SceneCommand
from scathe.table.rolls.roll_options import Rolling
from tests.table.cast import pathfinder, strike, table, told, total

POWERS = [
    {"name": "Ray", "damage": "2d6+40", "type": "fire", "bonus": 40},
    {"name": "Blast", "damage": "2d6", "type": "fire", "save": "reflex", "dc": 20},
    {"name": "Mend", "heal": "1d8"},
    {"name": "Flurry", "strikes": 2},
]
HERO = {
    "attack": [strike("Sword", 40, "1d8+40", "slashing"), strike("Club", 40, "1d6", "bludgeoning")],
    "power": POWERS,
    "sneak_attack": "1d6",
    "shield": {"hardness": 5},
    "medicine": 9,
    "abilities": [{"name": "Gas", "text": "DC 20 Will, and then DC 25 Fortitude."}],
    "affliction": [{"name": "Rot", "dc": 20, "stages": [["sickened 1"]]}],
}
WARDED = {"temp_hp": 3, "modifiers": ["+1 status to saves against fear"]}
ROLLING_ENTRIES = {
    "dice": [{"total": 7, "of": "no such roll"}],
    "modifiers": {"perception": 2},
    "override": {"perception": 9},
    "outcome": {"degree": "critical success"},
    "outcomes": {"Dux 2": {"attack": "miss"}},
    "shield_block": True,
    "hero_points": True,
    "choices": [True],
}
SETTINGS = {"ask", "ask_choices", "usual_choices", "spare_faces"}
"""These keys say what to do if a case arises, so it is no loss when it does not."""

STRIKING = {"sneak": True, "extra": 3, "nonlethal": True, "reaction": True, "attacks_made": 1}
STRIKING |= {"flanked": True, "pack": True}
USING = STRIKING | {"dc": 30}
TIMED = {"until": {"edge": "end"}, "rounds": 2, "minutes": 2}
HARM = {"type": "cold", "critical": True, "nonlethal": True, "plus": {"fire": 2}, "persistent": {"acid": 2}}
HARM |= {"traits": ["silver"], "save": "will", "dc": 20, "name": "Trap"}
MEDICINE = {"medic": "Ada", "bonus": 3}
USES = [
    ({"do": "attack", "attacker": "Ada", "target": "Cur"}, STRIKING | {"attack": "Club"}),
    ({"do": "volley", "attackers": "Ada", "target": "Cur"}, STRIKING | {"attack": "Club"}),
    ({"do": "power", "user": "Ada", "target": "Cur"}, USING | {"power": "Blast", "attack": "Club"}),
    ({"do": "power", "user": "Ada", "target": "Cur", "power": "Blast"}, USING),
    ({"do": "power", "user": "Ada", "target": "Cur", "power": "Mend"}, USING),
    ({"do": "power", "user": "Ada", "target": "Cur", "power": "Flurry"}, USING | {"attack": "Club"}),
    ({"do": "action", "user": "Ada", "target": "Cur", "action": "trip"}, USING),
    ({"do": "action", "user": "Ada", "action": "stride"}, USING | {"target": "Cur"}),
    ({"do": "ability", "user": "Ada", "ability": "gas"}, {"target": "Cur", "check": 2}),
    ({"do": "check", "target": "Cur", "check": "will"}, {"dc": 12, "traits": ["fear"]}),
    ({"do": "roll", "amount": "2d6"}, {"who": "Bo", "name": "loot", "public": True}),
    ({"do": "affliction", "target": "Cur", "name": "rot"}, {"stage": 1, "source": "Bo"}),
    ({"do": "temp_hp", "target": "Cur", "amount": 2}, {"exactly": True}),
    ({"do": "damage", "target": "Cur", "amount": 30}, HARM),
    ({"do": "area", "target": "Cur", "amount": 30}, HARM),
    ({"do": "fall", "target": "Cur", "feet": 20}, {}),
    ({"do": "shield", "target": "Ada"}, {"raised": False}),
    ({"do": "heal", "target": "Bo", "amount": 9}, {"amount": 30}),
    ({"do": "treat", "target": "Bo"}, MEDICINE | {"dc": 20, "battle": True}),
    ({"do": "first_aid", "target": "Bo"}, MEDICINE),
    ({"do": "assist", "target": "Cur"}, {"type": "cold"}),
    ({"do": "wake", "target": "Dux 1"}, {"minutes": 5}),
    ({"do": "condition", "target": "Cur", "name": "sickened"}, TIMED | {"value": 2, "type": "fire", "deep": True}),
    ({"do": "condition", "target": "Cur", "name": "clumsy"}, {"keep_duration": True}),
    ({"do": "condition", "target": "Cur", "name": "clumsy", "value": 0}, TIMED),
    ({"do": "effect", "target": "Cur", "name": "ward"}, TIMED | {"text": "x", "secret": True, "end": True}),
    ({"do": "effect", "target": "Cur", "name": "hex", "end": True}, TIMED | {"modifiers": {"attack": 1}}),
    ({"do": "wound", "target": "Cur", "name": "cut"}, {"rename": "gash", "remove": True, "mark": "maimed"}),
    ({"do": "wound", "target": "Cur", "name": "cut", "remove": True}, {"rename": "gash", "mark": "bloodied"}),
    ({"do": "join", "combatant": pathfinder("Eel", "foes"), "after": "Bo"}, {"initiative": 3, "together": False}),
    ({"do": "next"}, {}),
    ({"do": "delay"}, {}),
    ({"do": "aftermath"}, {"end_turn": True}),
    ({"do": "noise"}, {"dc": 12}),
    ({"do": "note", "text": "Rain"}, {"public": True}),
    ({"do": "turn", "target": "Cur"}, {"round": 4}),
    ({"do": "leave", "target": "Ada"}, {"advance": False}),
    (
        {"do": "join", "combatant": pathfinder("Eel", "foes") | {"count": 2}},
        {
            "count": 3,
            "side": "eels",
            "hidden": True,
            "mask": "Shape",
            "initiative": 3,
            "after": "Bo",
            "together": False,
        },
    ),
]
TESTED_WITH_THEIR_RULES = {"start", "act", "move", "rest", "wait", "edit", "rules", "import", "patch_up"}


@cache
def what_comes_of(command_as_json):
    """It is cached, because each command is compared with many variations of itself."""
    command = json.loads(command_as_json)
    t = table(ada=HERO, cur={"weaknesses": {"silver": 5}, "immunities": ["critical-hits"]} | WARDED, dux={"count": 2})
    t.play("bo dying 1", "dux 1 asleep", "effect cur hex", "wound cur cut", "cur clumsy 2 for 3 rounds")
    t.burn("Cur", fire=3, cold=2)
    t.burn("Ada", acid=2)
    try:
        event = t.apply(command)
    except ScatheError as error:
        return str(error)
    members = [(each.state, each.effect_notes, each.wounds, each.side, each.deep_sleep) for each in t.board.members]
    return event.lines, members, t.board.order


def entries():
    for command, keys in USES:
        rolls = issubclass(COMMANDS[command["do"]], Rolling)
        for key, value in ((ROLLING_ENTRIES if rolls else {}) | keys).items():
            yield pytest.param(command, key, value, id=f"{command['do']}-{key}")


@pytest.mark.parametrize(("command", "key", "value"), list(entries()))
def test_each_key_changes_the_result_or_is_refused_or_is_noted_as_unused(command, key, value):
    assert what_comes_of(json.dumps(command | {key: value})) != what_comes_of(json.dumps(command))


def test_every_key_of_every_command_has_a_case_above():
    for do, model in COMMANDS.items():
        if issubclass(model, SceneCommand) and do not in TESTED_WITH_THEIR_RULES:
            covered = {key for command, keys in USES if command["do"] == do for key in command | keys}
            assert model.model_fields.keys() - covered <= {"targets", *ROLLING_ENTRIES, *SETTINGS}, do


@pytest.mark.parametrize("line", ["dmg bo 9 attack+2", "ada > cur : 25 9 14", "heal bo 5 =crit", "next recovery=12"])
def test_what_could_not_have_been_used_is_refused(line):
    with pytest.raises(ScatheError, match="would not be used"):
        table().play(line)


def test_what_a_miss_made_needless_is_noted_and_not_refused():
    event = table().attack("Ada", "Cur", 2, 4, spare_faces=True, override={"damage": 9})
    assert told(event, "reminder") == "Not used, since the attack missed: the face 4, the override of damage"


def test_a_key_that_the_rules_have_no_use_for_is_noted():
    assert "soak has no use for it: amount" in told(table("soak").play("heal bo 12"), "reminder")


def test_an_area_with_no_save_named_uses_the_results_that_were_picked():
    t = table("pf2e-hp")
    degrees = {"Ada": "critical success", "Bo": "success", "Cur": "failure", "Dux": "critical failure"}
    t.do("area", targets="all", amount=10, outcomes={name: {"degree": each} for name, each in degrees.items()})
    assert [t.of(name)["hp"] for name in degrees] == [40, 35, 30, 20]


def test_an_area_with_no_save_named_needs_a_result_for_every_target_or_for_none():
    with pytest.raises(ScatheError, match="no result is picked for Bo"):
        table().do("area", targets="party", amount=10, outcomes={"Ada": {"degree": "success"}})


def test_a_group_that_attacks_twice_in_its_turn_all_take_the_penalty_until_the_turn_ends():
    t = table(cur={"count": 3})
    volley = {"do": "volley", "attackers": "Cur", "target": "Bo", "dice": [2, 2, 2]}
    totals = []
    for command in ({"do": "next"}, volley, volley, {"do": "turn", "target": "Cur 1"}, volley):
        totals += [value for label, value, _ in t.apply(command).story.sums if label == "attack"]
    assert totals == [12] * 3 + [7] * 3 + [12] * 3


def test_the_word_rest_never_answers_a_roll_and_is_queried_in_a_fight():
    t = table()
    t.play("ada > cur ask")
    for _ in range(2):
        with pytest.raises(ScatheError, match="the fight is not over"):
            t.play("rest")
        t.play("roll all" if t.waiting else "rest short")
    assert t.board.scene.clock == 600


def test_a_reroll_asks_for_the_new_roll_and_for_those_that_follow_from_it():
    t = table(ada={"hero_points": 1})
    t.attack("Ada", "Cur", 2)
    assert t.do("reroll", hero_point=True, ask="party").story.ask.dice == "d20+10"
    assert total(t.play("25", "9"), "damage") == 9
    assert (t.board.find("Ada").state.hero_points, t.board.find("Ada").state.attacks_made) == (0, 1)
    t.play("undo")
    assert (t.on("Cur"), t.board.find("Ada").state.hero_points) == ({}, 1)


def test_a_reroll_that_is_asked_for_keeps_the_later_dice_and_the_name_of_the_wound():
    t = table(ada={"hero_points": 1, "attack": [strike("Axe", 10, "1d8+10", "slashing")]})
    t.attack("Ada", "Cur", 12, 8)
    wounds = t.of("Cur")["wounds"]
    t.do("reroll", hero_point=True, ask="party")
    assert total(t.play("n13"), "damage") == 18
    assert t.of("Cur")["wounds"] == wounds != []


def test_braces_in_a_name_stay_as_they_are_in_the_log():
    t = table(ada={"power": [{"name": "Zap {} {{}}", "damage": 3}]})
    assert t.do("power", user="Ada", target="Cur").title == "Ada uses Zap {} {{}} on Cur"
