"""Lines that leave a word out, put it elsewhere, or come at the wrong moment."""

import pytest

from scathe.errors import ScatheError
from tests.table.cast import table, told

GUARDS = {"count": 2, "reactions": ["reactive strike"]}


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("cur saves will 19", "save cur will 19"),
        ("cur rolls stealth", "check cur stealth"),
        ("Cur Will 19", "save cur will 19"),
        ("ada raises a shield", "shield ada"),
        ("dmg cur fire 12", "dmg cur 12 fire"),
        ("add 2 brute 3 hidden", "add 2 brute 3, hidden"),
        ("add cur init 12", "add cur, init 12"),
    ],
)
def test_another_way_to_say_it_means_the_same(said, meant):
    t = table()
    assert t.parse(said) == t.parse(meant)


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["pause", "next"], "no fight is being played"),
        (["move ada before ada"], "next to itself"),
        (["no"], "to pass up an offer, give the next command"),
        (["roll 4d6kh3"], "dice like 2d6"),
        (["patch up +3"], r"write it as `patch \[by NAME\]"),
        (["wound bo cut arm"], "no named wounds"),
    ],
)
def test_a_refusal_names_the_real_trouble(lines, why):
    with pytest.raises(ScatheError, match=why):
        table("pf2e-hp").play(*lines)


def test_a_number_is_not_taken_for_no():
    t = table(cur=GUARDS)
    asked = t.play("ada strides ask-all")
    with pytest.raises(ScatheError, match="wants yes or no"):
        t.play("20")
    assert t.waiting == asked


def test_offers_of_the_same_reaction_are_told_apart_by_name():
    t = table(cur=GUARDS)
    t.play("ada strides")
    with pytest.raises(ScatheError, match="`yes 1` for Cur 1's Reactive Strike, `yes 2` for Cur 2's Reactive Strike"):
        t.play("yes")
    assert "Cur 2 attacks Ada" in told(t.play("yes cur 2"))


def test_act_needs_no_name_when_only_one_is_delaying():
    t = table()
    t.play("delay", "act")
    assert t.turn == "Ada"


def test_stage_means_the_affliction_that_the_target_has():
    rot, pox = ({"name": name, "dc": 20, "stages": [["sickened 1"], ["sickened 2"]]} for name in ("Rot", "Pox"))
    t = table(cur={"affliction": [rot, pox]})
    t.play("stage ada pox 1", "stage ada 2")
    assert t.of("Ada")["afflictions"] == {"Pox": 2}


def test_an_option_that_the_rules_do_not_have_is_pointed_out():
    reminders = told(table("pf2e-hp").play("rules lethality=2"), "reminder")
    assert "lethality = 2 changes nothing, because pf2e-hp has no such option" in reminders


def test_a_target_to_whom_nothing_happens_gets_no_heading():
    wave = {"name": "Wave", "heal": "1d8", "damage": "1d8", "type": "vitality", "save": "fortitude", "dc": 20}
    t = table("pf2e-hp", ada={"power": [wave | {"targets": 6}]})
    assert told(t.play("ada casts wave on party"), "heading").splitlines()[1:] == ["Ada:", "Bo:"]


@pytest.mark.parametrize("line", ["heal bo", "ada casts heal on bo"])
def test_a_spell_that_is_played_comes_before_its_own_text(line):
    spell = {"power": [{"name": "Heal (rank 2)", "heal": 16}], "abilities": [{"name": "Heal", "text": "Roll 1d8."}]}
    t = table("pf2e-hp", ada=spell)
    t.play("dmg bo 20", line)
    assert t.of("Bo")["hp"] == 36
