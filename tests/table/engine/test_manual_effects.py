"""The table plays the rules' effects: their sources and durations, reactions, and who is beaten."""

import pytest

from scathe.errors import ScatheError
from scathe.rules.state import MAX_EFFECTS
from scathe.rulesets import load_ruleset
from scathe.table.views.lab_input import snapshot
from scathe.table.views.reminders import due_now
from tests.table.cast import Table, encounter, pathfinder, strike, table, told, total

VENOM = {
    "name": "Venom",
    "dc": 20,
    "traits": ["poison"],
    "stages": [["enfeebled 1", "for 1 hour"], ["enfeebled 2", "-1 status to ac", "for 1 hour"]],
}
VENOMOUS = {"attack": [strike("Fangs", 10, "1", "piercing", on_hit=["Venom"])], "affliction": [VENOM]}
HEX = {"name": "Hex", "effects": ["-2 status to attack for 1 minute", "slowed 1 for 3 rounds", "grabbed"]}
STENCH = {"name": "Stench", "trigger": "aura", "save": "fortitude", "dc": 20, "failure": ["sickened 1"]}


def badge(t, name, of):
    return next(badge for badge in t.card(of).badges if badge.name == name)


def test_each_source_of_a_condition_ends_by_itself():
    t = table("pf2e-hp")
    t.play("bo slowed 1 for 1 minute", "bo slowed 2 for 1 round")
    assert (t.on("Bo"), t.card("Bo").actions) == ({"slowed": 2}, 1)
    t.next_until("Ada")
    assert (t.on("Bo"), t.card("Bo").actions) == ({"slowed": 1}, 2)


def test_nobody_is_said_to_be_no_longer_slowed_while_a_wound_slows_it():
    t = table()
    t.hit("Bo", 15)
    t.play("bo slowed 1 for 1 round")
    assert "no longer" not in told(t.next_until("Ada"))
    assert t.on("Bo") == {"bloodied": 1, "slowed": 1}


def test_stunned_for_a_duration_takes_every_action():
    t = table()
    t.do("condition", target="Cur", name="stunned", rounds=2)
    t.next()
    assert (t.turn, t.card("Cur").actions, t.card("Cur").has_reaction) == ("Cur", 0, False)
    assert badge(t, "stunned", "Cur").text == "stunned"


@pytest.mark.parametrize(("rules", "name"), [("soak-harsh", "maimed"), ("soak", "hits"), ("toughness", "doomed")])
def test_a_condition_of_the_ladder_can_be_timed(rules, name):
    t = table(rules)
    t.do("condition", target="Bo", name=name, value=2, rounds=1)
    assert t.on("Bo") == {name: 2}
    t.next_until("Ada")
    assert t.on("Bo") == {}


@pytest.mark.parametrize("condition", ["asleep", "petrified", "paralyzed"])
def test_a_side_that_will_not_come_round_is_beaten(condition):
    t = table()
    assert "Only the side 'party'" in told(t.do("condition", targets="foes", name=condition))
    assert t.decided
    t.do("condition", target="Cur", name=condition, rounds=1)
    assert not t.decided


def test_a_side_that_is_all_down_is_beaten_even_if_it_regenerates():
    t = table("pf2e-hp", cur={"regeneration": {"amount": 5, "stopped_by": ["fire"]}})
    t.do("damage", targets="foes", amount=40)
    assert t.decided


def test_enfeebled_weakens_a_thrown_weapon_and_encumbered_is_clumsy():
    t = table("pf2e-hp", ada={"attack": [strike("Javelin", 10, "1d6+4", "piercing", traits=["thrown", "ranged"])]})
    t.set("Ada", enfeebled=2)
    t.set("Cur", encumbered=1)
    event = t.attack("Ada", "Cur", 15, 3)
    assert (total(event, "AC"), total(event, "damage")) == (19, 5)


def test_a_house_rules_condition_is_set_explained_and_played():
    shaken = {"text": "Rattled.", "valued": True, "modifiers": ["-1 status to attack"], "decays": "each turn"}
    t = table()
    t.do("rules", ruleset=load_ruleset("toughness").changed(conditions={"shaken": shaken}).as_table())
    t.play("ada shaken 2")
    assert (t.card("Ada").attacks[0].bonus.value, badge(t, "shaken", "Ada").explanation) == (8, "Rattled.")
    t.next()
    assert t.on("Ada") == {"shaken": 1}


def test_one_effect_too_many_is_refused():
    t = table()
    for number in range(MAX_EFFECTS):
        t.do("effect", target="Ada", name=f"Charm {number}")
    with pytest.raises(ScatheError, match=f"Ada would have more than {MAX_EFFECTS}"):
        t.set("Ada", frightened=1)
    assert t.on("Ada") == {}


def test_a_command_changes_no_earlier_board():
    t = table(ada={"power": [HEX]})
    t.do("power", user="Ada", target="Cur")
    board = t.board
    before = repr(board.members)
    t.next_until("Ada")
    t.play("ada dead")
    assert "grabbed" not in t.on("Cur")
    assert repr(board.members) == before


def test_a_grab_ends_when_the_grabber_leaves():
    t = table(cur={"power": [HEX]})
    t.do("power", user="Cur", target="Ada")
    t.play("remove cur")
    assert t.on("Ada") == {"slowed": 1}
    position = snapshot(t.board)
    assert {effect.whose for effect in position.fight.fighters[0].state.effects} == {0}


def test_a_card_says_where_a_condition_came_from_and_when_it_ends():
    t = table(cur={"power": [HEX]})
    t.do("power", user="Cur", target="Ada")
    assert badge(t, "slowed", "Ada").lasts == "from Cur's Hex, until the start of Cur's turn in 3 rounds"
    assert badge(t, "Hex", "Ada").lasts == "from Cur, for 1 minute"


def test_a_hero_takes_afflictions_and_effects_home_and_into_the_next_fight(tmp_path):
    with table("pf2e-hp", path=tmp_path / "c", cur=VENOMOUS | {"power": [HEX]}) as t:
        t.attack("Cur", "Bo", 15, 5)
        t.do("power", user="Cur", target="Bo")
        t.play("end")
    with Table(tmp_path / "c") as t:
        assert (t.of("Bo")["afflictions"], t.on("Bo")) == ({"Venom": 1}, {"enfeebled": 1, "slowed": 1})
        t.open(encounter("pf2e-hp"))
        assert (t.of("Bo")["effects"], t.card("Bo").attacks[0].bonus.value) == (["Hex"], 8)
        t.do("wait", minutes=60, dice=[5])
        assert (t.of("Bo")["afflictions"], t.on("Bo"), t.card("Bo").defense.value) == (
            {"Venom": 2},
            {"enfeebled": 2},
            19,
        )
        t.do("effect", target="Bo", name="venom", end=True)
        assert (t.of("Bo")["afflictions"], t.on("Bo"), t.of("Bo")["effects"]) == ({}, {}, [])


def test_an_affliction_asks_for_its_save_as_its_victims_turn_ends():
    t = table("pf2e-hp", cur=VENOMOUS | {"affliction": [VENOM | {"stages": [["enfeebled 1"], ["enfeebled 2"]]}]})
    t.attack("Cur", "Ada", 15, 5)
    assert "As this turn ends, Ada saves against Venom" in due_now(t.board)
    assert told(t.next(ask="party"), "reminder") == "Waiting for Ada to roll Fortitude save (d20+8)"
    t.do("answer", dice=[{"total": 20}])
    assert (t.of("Ada")["afflictions"], t.on("Ada"), t.turn) == ({}, {}, "Cur")


def test_a_new_stage_tells_the_end_of_only_those_conditions_that_it_does_not_give_again():
    t = table("pf2e-hp", cur={"affliction": [VENOM | {"stages": [["enfeebled 1", "clumsy 1"], ["enfeebled 2"]]}]})
    t.play("expose ada venom : n5")
    log = " ".join(line.text for line in t.play("stage ada 2").lines)
    assert ("no longer clumsy" in log, "no longer enfeebled" in log, "is enfeebled 2" in log) == (True, False, True)


@pytest.mark.parametrize("rules", ["pf2e-hp", "toughness-balanced", "soak"])
def test_what_lasts_until_healed_outlasts_a_short_rest_but_not_a_night(rules):
    t = table(rules, order=None, cur={"power": [{"name": "Sap", "effects": ["clumsy 1 until it is healed"]}]})
    t.play("cur sap ada", "rest short")
    assert t.on("Ada") == {"clumsy": 1}
    t.play("rest night")
    assert t.on("Ada") == {}


def test_an_aura_is_passed_up_and_then_offered():
    t = table(order=("Cur", "Ada", "Bo", "Dux"), cur={"power": [STENCH]})
    event = t.next()
    assert (told(event, "reminder"), t.on("Ada")) == ("Cur could use Stench on Ada", {})
    assert not any("Stench" in (line.public or "") for line in event.lines)
    [offer] = event.story.offers
    t.apply(offer.command | {"change": offer.command["change"] | {"dice": [5]}})
    assert (t.turn, t.on("Ada")) == ("Ada", {"sickened": 1})


def test_a_commands_modifiers_do_not_reach_the_reaction_that_it_provokes():
    bow = strike("Bow", 10, "1d8", "piercing", traits=["ranged"])
    t = table("pf2e-hp", ada={"attack": [bow]}, cur={"reactions": ["reactive strike"]})
    event = t.attack("Ada", "Dux", 2, 3, modifiers={"attack": 4}, choices=[True])
    assert [value for label, value, _ in event.story.sums if label == "attack"] == [12, 17]
    assert not t.card("Cur").has_reaction


def test_a_companion_follows_its_master_and_acts_alone_without_one():
    t = table(more=[pathfinder("Wolf", "party", companion_of="Bo")], order=None)
    event = t.do("start", dice=[5, 15, 10, 1])
    assert (t.order, t.card("Wolf").actions) == (["Bo", "Wolf", "Cur", "Ada", "Dux"], 0)
    assert "Wolf:" not in told(event)
    t.play("remove bo")
    assert t.card("Wolf").actions == 3


def test_reinforcements_act_in_the_order_of_arriving_with_their_conditions():
    rats = pathfinder(
        "Rat", "foes", template="horde", conditions=["frightened 1"], reinforcements={"each": 2, "total": 3}
    )
    t = table(more=[rats], order=None)
    t.do("start", order=["Ada", "Rat 1", "Cur", "Bo", "Dux"])
    t.hit("Rat 1", 30)
    assert (t.order[1:4], t.on("Rat 3")) == (["Rat 1", "Rat 2", "Rat 3"], {"frightened": 1})


def test_offers_can_be_taken_up_in_any_order():
    glare = {"name": "Glare", "trigger": "aura", "effects": ["dazzled"]}
    t = table(
        order=("Cur", "Ada", "Bo", "Dux"), cur={"power": [glare]}, dux={"power": [glare | {"effects": ["deafened"]}]}
    )
    [first] = t.apply(t.next().story.offers[1].command).story.offers
    assert not t.apply(first.command).story.offers
    assert t.of("Ada")["conditions"] == {"dazzled": 1, "deafened": 1}


def test_a_paused_fight_takes_in_what_happened_to_an_effect_since():
    t = table(cur={"power": [HEX]})
    t.play("effect ada ward ac+1 for 10 minutes", "end")
    t.open(encounter(cur={"power": [HEX]}))
    t.do("power", user="Cur", target="Ada")
    t.play("pause", "wait 10", "ada clumsy 1", "resume")
    assert (t.of("Ada")["effects"], t.on("Ada")) == (["Hex"], {"slowed": 1, "grabbed": 1, "clumsy": 1})


def test_a_companion_follows_a_master_who_is_renamed():
    t = table(more=[pathfinder("Wolf", "party", companion_of="Bo")], order=None)
    t.do("edit", target="Bo", name="Bodil")
    t.do("start", order=["Ada", "Bodil", "Cur", "Dux"])
    assert t.order == ["Ada", "Bodil", "Wolf", "Cur", "Dux"]
