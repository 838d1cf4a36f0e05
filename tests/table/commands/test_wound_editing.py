"""Wounds from the wound table, as a GM meets them. With 40 Hit Points, 12 damage is Bloodied and no more."""

import pytest

from scathe.errors import ScatheError
from scathe.rules.tags import DAMAGE_TYPES
from tests.table.cast import table, told

BLOODIES = 12


def balanced(**keys):
    return table("toughness-balanced", **keys)


def cut_and_burned():
    t = balanced()
    t.hit("Bo", BLOODIES, type="slashing")
    t.hit("Bo", BLOODIES, type="fire")
    return t


@pytest.mark.parametrize(
    ("damage_type", "wound", "condition"),
    [
        ("slashing", "cut hamstring", "clumsy"),
        ("piercing", "pierced shoulder", "enfeebled"),
        ("bludgeoning", "ringing head", "stupefied"),
        ("fire", "deep burn", "drained"),
    ],
)
def test_a_bloodied_blow_leaves_a_wound_that_fits_its_type(damage_type, wound, condition):
    t = balanced()
    event = t.hit("Bo", BLOODIES, type=damage_type)
    assert t.on("Bo") == {"bloodied": 1, condition: 1}
    assert t.card("Bo").wounds == [f"{wound} ({condition} 1)"]
    assert f"Bo has a wound: {wound} ({condition} 1)" in [line.text for line in event.lines]


@pytest.mark.parametrize(("traits", "wound"), [(["animal"], "cut tendon"), (["ooze"], "hewn base")])
def test_the_wound_fits_the_body(traits, wound):
    t = balanced(cur={"traits": traits})
    t.hit("Cur", BLOODIES, type="slashing")
    assert t.of("Cur")["wounds"] == [wound]


def test_each_rank_already_there_moves_one_place_along_the_row():
    t = balanced()
    t.set("Bo", bruised=1)
    t.hit("Bo", BLOODIES, type="slashing")
    assert t.of("Bo")["wounds"] == ["slashed arm"]


def test_a_wound_that_it_has_or_cannot_feel_is_passed_over():
    t = balanced(ada={"immunities": ["clumsy"]})
    t.hit("Ada", BLOODIES, type="slashing")
    t.play("wound bo slashed arm")
    t.hit("Bo", BLOODIES, type="slashing")
    assert (t.of("Ada")["wounds"], t.of("Bo")["wounds"]) == (["slashed arm"], ["slashed arm", "gashed chest"])


def test_a_blow_wounds_with_the_first_type_that_gets_through():
    torch = {"name": "Torch", "bonus": 10, "damage": 5, "type": "slashing", "plus": {"fire": BLOODIES}}
    t = balanced(ada={"attack": [torch]}, cur={"immunities": ["slashing"]})
    t.attack("Ada", "Cur", 12)
    assert t.of("Cur")["wounds"] == ["deep burn"]


def test_two_wounds_that_give_one_condition_add_up():
    t = cut_and_burned()
    assert t.on("Bo") == {"bloodied": 2, "clumsy": 2}
    assert t.card("Bo").wounds == ["cut hamstring (clumsy 1)", "blistered skin (clumsy 1)"]


def test_a_wound_outlasts_healing_the_fight_and_a_nights_rest_until_it_is_treated():
    t = balanced()
    t.hit("Bo", BLOODIES, type="fire")
    t.play("heal bo 100", "end", "rest night")
    assert t.on("Bo") == {"bloodied": 1, "drained": 1}
    t.do("treat", target="Bo", dc=15, bonus=7, dice=[11])
    assert (t.on("Bo"), t.of("Bo")["wounds"]) == ({}, [])


@pytest.mark.parametrize(
    "command",
    [
        {"do": "treat", "dc": 15, "bonus": 7, "dice": [11]},
        {"do": "condition", "name": "bloodied", "value": 1},
        {"do": "wound", "name": "blistered skin", "remove": True},
    ],
)
def test_the_latest_wound_goes_with_its_rank_by_any_route(command):
    t = cut_and_burned()
    t.apply(command | {"target": "Bo"})
    assert (t.on("Bo"), t.of("Bo")["wounds"]) == ({"bloodied": 1, "clumsy": 1}, ["cut hamstring"])


def test_the_gm_can_remove_an_earlier_wound_and_the_later_one_keeps_its_own_effect():
    t = cut_and_burned()
    t.do("wound", target="Bo", name="cut hamstring", remove=True)
    assert (t.on("Bo"), t.card("Bo").wounds) == ({"bloodied": 1, "clumsy": 1}, ["blistered skin (clumsy 1)"])


def test_a_renamed_wound_keeps_its_effect():
    t = cut_and_burned()
    t.do("wound", target="Bo", name="cut hamstring", rename="bad {leg}")
    assert t.card("Bo").wounds == ["bad {leg} (clumsy 1)", "blistered skin (clumsy 1)"]


def test_a_rank_set_by_hand_has_no_effect():
    t = balanced()
    t.set("Bo", bloodied=1)
    assert (t.on("Bo"), t.card("Bo").wounds) == ({"bloodied": 1}, ["flesh wound"])


def test_toughness_as_written_has_them_only_as_an_option():
    plain, with_wounds = table(), table(options={"wounds": True})
    for t in (plain, with_wounds):
        t.hit("Bo", 15, type="slashing")
    assert plain.on("Bo") == {"bloodied": 1, "slowed": 1}
    assert with_wounds.on("Bo") == {"bloodied": 1, "slowed": 1, "clumsy": 1}


def test_the_fifth_outcomes_extra_row_leaves_two_wounds():
    t = balanced(options={"fifth_outcome": True})
    t.hit("Bo", 33, type="slashing")
    assert t.on("Bo") == {"bloodied": 2, "clumsy": 1, "enfeebled": 1}


def test_persistent_damage_leaves_a_wound_of_its_type():
    t = balanced()
    t.burn("Ada", fire=BLOODIES)
    t.next(20)
    assert t.of("Ada")["wounds"] == ["deep burn"]


def test_one_who_is_wounded_and_healed_without_end_has_five_wounds_at_most():
    t = balanced()
    for damage_type in [kind for kind in DAMAGE_TYPES if kind != "vitality"] * 2:
        t.hit("Bo", 10, type=damage_type)
        t.play("heal bo 100")
    assert sum("(" in wound for wound in t.card("Bo").wounds) == 5


def test_a_maiming_changes_the_numbers_that_its_name_suggests():
    t = table("soak-harsh")
    t.hit("Bo", 30, 10, type="slashing")
    t.play("heal bo", "rest night")
    assert (t.on("Bo"), t.card("Bo").wounds) == ({"maimed": 1}, ["lost fingers (-1 to attack)"])
    assert t.card("Bo").attacks[0].bonus.value == t.card("Ada").attacks[0].bonus.value - 1


def test_amending_a_blow_does_not_rename_its_wound():
    t = balanced()
    t.attack("Ada", "Cur", 12, 7)
    t.do("amend", change={"dice": [14, 8]})
    assert t.of("Cur")["wounds"] == ["cut hamstring"]


def test_the_same_wound_is_told_in_new_words_each_time():
    t, lines = balanced(), []
    for _ in range(12):
        lines.append(told(t.hit("Bo", BLOODIES, type="slashing"), "narration"))
        t.set("Bo", bloodied=0)
    assert len(set(lines[:8])) == 8
    assert all(any(part in line for part in ("knee", "thigh", "leg")) for line in lines)


def test_a_masked_victims_wound_is_told_without_its_body():
    t = balanced(cur={"mask": "A shape"})
    said = told(t.hit("Cur", BLOODIES, type="slashing"), "narration")
    assert "A shape" in said
    assert not any(part in said for part in ("knee", "thigh", "leg", "hamstring"))


def test_a_wound_that_it_does_not_have_cannot_be_removed():
    with pytest.raises(ScatheError, match="cut hamstring"):
        cut_and_burned().do("wound", target="Bo", name="cut hamstrung", remove=True)


def test_one_who_was_slowed_under_other_rules_keeps_only_the_rank():
    t = table()
    t.hit("Bo", 15)
    t.do("rules", ruleset="toughness-balanced")
    assert t.on("Bo") == {"bloodied": 1}


def test_a_withered_arm_lowers_the_dc_of_its_owners_blows():
    t = table("soak-harsh")
    t.play("wound bo withered arm")
    t.attack("Ada", "Cur", 10, 9)
    t.attack("Bo", "Dux", 10, 9)
    assert (t.on("Cur"), t.on("Dux")) == ({"hits": 1}, {})


def test_a_maiming_loses_its_effect_when_the_gm_clears_its_rank():
    t = table("soak-harsh")
    t.play("wound bo dead hand", "bo maimed 0")
    assert t.card("Bo").attacks[0].bonus.value == t.card("Ada").attacks[0].bonus.value
