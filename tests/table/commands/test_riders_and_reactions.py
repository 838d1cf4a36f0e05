"""What follows a hit, and what answers someone else's action. Everyone has AC 20, 40 hit points and a +10 Strike."""

import pytest

from scathe.errors import ScatheError
from tests.table.cast import strike, table, told, total


def biting(*on_hit, on_critical=(), **keys):
    jaws = strike("Jaws", 10, 5, "piercing", on_hit=on_hit, on_critical=on_critical)
    return table(
        "pf2e-hp", ada={"attack": [jaws, strike("Tail", 10, 5, "bludgeoning")], "skills": {"athletics": 8}} | keys
    )


def offered(event):
    return [offer.label for offer in event.story.offers]


def hp(t, *names):
    return [t.of(name)["hp"] for name in names]


@pytest.mark.parametrize(
    ("dice", "attack", "offers"), [([9], "Jaws", []), ([10], "Jaws", ["Grab on Cur"]), ([10], "Tail", [])]
)
def test_a_grab_is_only_offered_and_only_after_a_hit_by_the_attack_that_lists_it(dice, attack, offers):
    t = biting("grab")
    assert offered(t.attack("Ada", "Cur", *dice, attack=attack)) == offers
    assert t.on("Cur") == {}


@pytest.mark.parametrize(("face", "held"), [(9, {}), (10, {"grabbed": 1})])
def test_a_grab_is_outside_the_multiple_attack_penalty(face, held):
    t = biting("grab")
    t.play("> cur : n10", f"yes : n{face}")
    assert t.on("Cur") == held
    assert total(t.attack("Ada", "Dux", 2), "attack") == 7


def test_a_grab_is_not_offered_with_no_action_left():
    t = biting("grab")
    t.play("> cur : n2", "> cur : n2")
    assert offered(t.play("> cur =lands")) == []


def test_the_holder_is_offered_to_keep_its_hold_without_a_roll_and_to_constrict():
    constrict = {"name": "Constrict", "actions": 1, "requires": ["holding"], "damage": 6, "save": "fortitude", "dc": 19}
    t = biting("grab", power=[constrict])
    t.play("> cur : n10", "grab : n10", "next")
    assert offered(t.next_until("Ada")) == ["Constrict on Cur", "Grab on Cur"]
    assert not t.play("yes grab").story.answers
    t.play("constrict : n10", "next")
    assert (hp(t, "Cur"), t.on("Cur")) == ([29], {"grabbed": 1})


@pytest.mark.parametrize(("rider", "condition"), [("improved grab", "grabbed"), ("improved knockdown", "prone")])
def test_an_improved_rider_happens_at_once(rider, condition):
    t = biting(rider)
    assert offered(t.attack("Ada", "Cur", 10, 10)) == []
    assert t.of("Cur")["conditions"] == {condition: 1}


@pytest.mark.parametrize(("face", "conditions"), [(9, {}), (19, {"dazzled": 1}), (20, {"dazzled": 1, "clumsy": 1})])
def test_a_critical_hit_brings_its_riders_as_well(face, conditions):
    t = biting("dazzled", on_critical=["clumsy 1"])
    t.attack("Ada", "Cur", face)
    assert t.on("Cur") == conditions


def test_a_modifier_to_a_strikes_damage_is_not_added_to_its_rider():
    t = biting("3 fire")
    t.play("> cur dmg+2 : n10")
    assert hp(t, "Cur") == [30]


def test_rend_is_offered_after_two_hits_in_a_row():
    t = biting(power=[{"name": "Rend", "actions": 1, "requires": ["two hits"], "damage": 5}])
    assert [offered(t.attack("Ada", "Cur", face)) for face in (10, 15)] == [[], ["Rend on Cur"]]
    t.play("y")
    assert hp(t, "Cur") == [25]


@pytest.mark.parametrize(("face", "inside"), [(3, True), (4, False)])
def test_the_swallowed_suffer_each_turn_and_get_out_with_a_strike_that_ruptures(face, inside):
    swallow = {"name": "Swallow", "effects": ["swallowed", "4 acid each turn"], "rupture": 8}
    t = biting(power=[swallow])
    t.play("swallow cur", "next", f"> ada : n15 n{face}", "next")
    assert ("swallowed" in t.on("Cur"), hp(t, "Cur")) == (inside, [36 if inside else 40])


def test_a_power_does_not_work_on_one_who_is_too_large():
    trample = {"name": "Trample", "damage": 6, "largest": "medium", "targets": 3}
    t = table("pf2e-hp", ada={"power": [trample]}, dux={"traits": ["large"]})
    t.play("trample foes")
    assert hp(t, "Cur", "Dux") == [34, 40]


def watched(**ada):
    return table("pf2e-hp", ada=ada, cur={"reactions": ["reactive strike"]})


def test_reactive_strike_is_offered_when_an_enemy_stands_and_then_spends_the_reaction():
    t = watched()
    assert offered(t.play("ada prone", "stand")) == ["Reactive Strike"]
    assert hp(t, "Ada") == [40]
    t.play("yes ask-all", "22", "7")
    assert hp(t, "Ada") == [33]
    assert offered(t.play("stride")) == []


@pytest.mark.parametrize(("face", "left"), [(19, 34), (20, 40)])
def test_a_critical_reactive_strike_disrupts_a_spell(face, left):
    t = watched(power=[{"name": "Zap", "damage": 6, "traits": ["spells"]}])
    t.do("power", user="Ada", target="Dux", choices=[True], dice=[face, 1])
    assert hp(t, "Dux") == [left]


def test_what_is_said_of_a_shot_does_not_apply_to_the_reaction_that_it_provokes():
    t = watched(attack=[strike("Bow", 10, "1d6", "piercing", traits=["ranged"])])
    t.attack("Ada", "Dux", 9, 8, {"total": 4}, choices=[True], modifiers={"attack": 2})
    assert hp(t, "Ada", "Dux") == [40, 36]


def test_reactive_strike_by_hand_is_outside_the_multiple_attack_penalty_and_takes_no_action():
    t = watched()
    t.play("next", "> ada : n2")
    assert total(t.play("reactive ada : n2"), "attack") == 12
    assert "already used its reaction" in told(t.play("reactive ada : n2"))
    event = t.attack("Cur", "Ada", 2)
    assert (total(event, "attack"), told(event, "reminder")) == (7, "")


@pytest.mark.parametrize(("wounded", "offers"), [(2, ["Ferocity"]), (3, [])])
def test_ferocity_is_offered_until_wounded_3(wounded, offers):
    t = table("pf2e-hp", cur={"reactions": ["ferocity"]})
    t.set("Cur", wounded=wounded)
    assert offered(t.hit("Cur", 45)) == offers


def test_ferocity_leaves_one_hit_point_and_a_wound_and_cannot_be_used_by_itself():
    t = table("pf2e-hp", cur={"reactions": ["ferocity"]})
    t.play("dmg cur 45", "yes")
    assert (hp(t, "Cur"), t.on("Cur")) == ([1], {"wounded": 1})
    with pytest.raises(ScatheError, match="as a blow lands"):
        t.play("cur ferocity")


@pytest.mark.parametrize(("face", "left"), [(11, 40), (12, 35)])
def test_a_dodge_that_is_taken_afterwards_meets_the_same_roll(face, left):
    t = table("pf2e-hp", cur={"reactions": ["nimble dodge"]})
    t.play(f"> cur : n{face} n1", "yes")
    assert hp(t, "Cur") == [left]


def test_a_champion_takes_from_an_allys_damage_and_then_strikes_back():
    answer = {"name": "Retribution", "trigger": "ally damaged", "reduces": 5, "strikes": ["melee"]}
    t = table("pf2e-hp", bo={"power": [answer]})
    assert offered(t.attack("Cur", "Ada", 10, 4)) == ["Retribution"]
    t.play("yes ask", "20", "6")
    assert hp(t, "Ada", "Cur") == [37, 34]


def test_an_aura_is_offered_as_an_enemys_turn_starts_and_not_again_to_one_who_is_immune():
    aura = {"name": "Dread", "trigger": "aura", "save": "will", "dc": 19, "failure": ["frightened 2"]}
    t = table("pf2e-hp", ada={"power": [aura | {"effects": ["immune for 1 minute"]}]})
    assert offered(t.next()) == ["Dread"]
    t.play("yes ask-all", "18")
    assert t.on("Cur") == {"frightened": 2}
    assert offered(t.next()) == []
    assert offered(t.next_until("Cur")) == []


def test_a_burst_on_death_is_offered_and_can_be_aimed_by_hand():
    burst = {"name": "Burst", "trigger": "dies", "damage": 6, "targets": 2}
    t = table("pf2e-hp", cur={"power": [burst]})
    assert offered(t.hit("Cur", 80)) == ["Burst"]
    t.play("cur burst bo, dux")
    assert hp(t, "Ada", "Bo", "Dux") == [40, 34, 34]


def test_a_grab_is_not_offered_after_a_reaction_since_it_takes_an_action():
    t = biting("grab", reactions=["reactive strike"])
    assert offered(t.play("next", "ada reactive cur : n10")) == []
