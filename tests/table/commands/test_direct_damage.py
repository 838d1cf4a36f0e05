"""What a blow's traits do. Cur has AC 20 and 40 hit points."""

import pytest

from tests.table.cast import strike, table, total


def lost(t):
    return 40 - t.of("Cur")["hp"]


def struck_by(attack, *dice, **cur):
    t = table("pf2e-hp", ada={"attack": [attack]}, cur=cur)
    t.attack("Ada", "Cur", *dice)
    return lost(t)


def damaged(cur, amount, **keys):
    t = table("pf2e-hp", cur=cur)
    t.hit("Cur", amount, **keys)
    return lost(t)


@pytest.mark.parametrize(
    ("trait", "taken"), [("arcane", 15), ("divine", 15), ("occult", 15), ("primal", 15), ("holy", 10)]
)
def test_an_effect_of_any_tradition_is_magical(trait, taken):
    wraith = {"resistances": {"all": 5}, "resistance_doubled": {"all": ["non-magical"]}}
    assert damaged(wraith, 20, traits=[trait]) == taken


@pytest.mark.parametrize("trait", ["holy", "spells"])
def test_the_whole_blow_has_its_traits_even_if_its_first_type_is_shrugged_off(trait):
    cur = {"immunities": ["fire"], "weaknesses": {trait: 5}}
    assert damaged(cur, 10, type="fire", plus={"spirit": 4}, traits=[trait]) == 9


@pytest.mark.parametrize(("amount", "fire", "taken"), [(10, 8, 13), (2, 8, 5), (3, 2, 2)])
def test_a_resistance_applies_once_to_the_type_that_it_spares_the_most_of(amount, fire, taken):
    assert damaged({"resistances": {"all": 5}}, amount, plus={"fire": fire}) == taken


@pytest.mark.parametrize(("face", "taken"), [(1, 0), (2, 2), (9, 2), (10, 6), (20, 10)])
def test_splash_is_never_doubled_and_comes_with_any_miss_but_a_critical_one(face, taken):
    assert struck_by(strike("Bomb", 10, 4, "fire", splash=2), face) == taken


@pytest.mark.parametrize(
    ("cur", "taken"),
    [
        ({"immunities": ["piercing"]}, 9),
        ({"resistances": {"piercing": 5, "bludgeoning": 2}}, 7),
        ({"immunities": ["piercing", "bludgeoning"]}, 0),
    ],
)
def test_a_concussive_shot_meets_the_weaker_of_the_two_defenses(cur, taken):
    assert struck_by(strike("Gun", 10, 9, "piercing", traits=["concussive"]), 10, **cur) == taken


@pytest.mark.parametrize(("resistance", "taken"), [(10, 4), (3, 5)])
def test_resistance_to_critical_hits_takes_off_only_what_the_critical_hit_added(resistance, taken):
    cur = {"resistances": {"critical-hits": resistance}}
    assert struck_by(strike("Club", 10, 4, "bludgeoning"), 20, **cur) == taken
    assert damaged(cur, 8, critical=True) == taken
    assert damaged(cur, 8) == 8


@pytest.mark.parametrize(
    ("cur", "vitality", "void"), [({}, 0, 9), ({"traits": ["undead"]}, 9, 0), ({"void_healing": True}, 9, 0)]
)
def test_vitality_harms_only_those_whom_void_heals(cur, vitality, void):
    assert (damaged(cur, 9, type="vitality"), damaged(cur, 9, type="void")) == (vitality, void)


@pytest.mark.parametrize(
    ("rules", "amount", "dead"),
    [("pf2e-hp", 39, False), ("pf2e-hp", 40, True), ("toughness", 24, False), ("toughness", 25, True)],
)
def test_a_death_effect_kills_whom_it_drops(rules, amount, dead):
    t = table(rules)
    t.hit("Ada", amount, type="void", traits=["death"])
    assert ("dead" in t.on("Ada")) == dead


def test_immunity_to_death_effects_stops_all_of_one():
    assert damaged({"immunities": ["death-effects"]}, 50, traits=["death"]) == 0


@pytest.mark.parametrize(("amount", "temporary", "taken"), [(7, 1, 0), (8, 0, 0), (9, 0, 1)])
def test_temporary_hit_points_go_first(amount, temporary, taken):
    t = table("pf2e-hp")
    t.play("temp cur 8", "temp cur 5", f"dmg cur {amount}")
    assert (t.of("Cur")["temp_hp"], lost(t)) == (temporary, taken)


@pytest.mark.parametrize(("amount", "conditions"), [(13, {}), (14, {"bruised": 1})])
def test_under_toughness_temporary_hit_points_come_off_the_damage_before_the_check(amount, conditions):
    t = table()
    t.play("temp cur 8", f"dmg cur {amount}")
    assert (t.on("Cur"), t.of("Cur")["temp_hp"]) == (conditions, 0)


def test_temporary_hit_points_can_be_rolled_and_taken_away():
    t = table()
    t.play("temp party 2d6 : 9")
    t.play("temp bo off")
    assert [t.of(name)["temp_hp"] for name in ("Ada", "Bo")] == [9, 0]


@pytest.mark.parametrize(("traits", "taken"), [(["ranged", "thrown"], 4), (["ranged"], 6), ([], 4)])
def test_enfeebled_weakens_a_thrown_weapon_and_not_a_bow(traits, taken):
    t = table("pf2e-hp", ada={"attack": [strike("Shaft", 10, 6, "piercing", traits=traits)]})
    t.set("Ada", enfeebled=2)
    t.attack("Ada", "Cur", 15)
    assert lost(t) == taken


def test_the_encumbered_are_clumsy():
    t = table("pf2e-hp")
    t.set("Cur", encumbered=1)
    assert total(t.attack("Ada", "Cur", 2), "AC") == 19


@pytest.mark.parametrize(
    ("lines", "decided"),
    [
        (["foes petrified"], True),
        (["foes paralyzed for 1 round"], False),
        (["foes asleep"], True),
        (["foes asleep for 2 rounds"], False),
        (["cur petrified"], False),
        (["dmg foes 45 slashing"], True),
    ],
)
def test_a_side_is_beaten_when_none_of_it_can_act_or_will_come_round(lines, decided):
    t = table("pf2e-hp", cur={"regeneration": {"amount": 5, "stopped_by": ["fire"]}})
    t.play(*lines)
    assert t.decided == decided


@pytest.mark.parametrize(("face", "dc", "taken"), [(1, 2, 10), (2, 2, 5), (19, 40, 10), (20, 40, 5)])
def test_under_d20_a_natural_1_fails_a_save_and_a_natural_20_makes_it(face, dc, taken):
    t = table("d20-hp", cur={"hp": 40, "reflex": 5})
    t.do("area", target="Cur", amount=10, type="fire", save="reflex", dc=dc, dice=[face])
    assert lost(t) == taken


def test_under_d20_immunities_count_and_a_sleeper_keeps_its_armor():
    t = table("d20-hp", cur={"hp": 40, "immunities": ["poison"]})
    t.play("dmg cur 9 poison", "cur asleep")
    assert (lost(t), total(t.attack("Ada", "Cur", 1), "Defense")) == (0, 8)


def test_a_trap_takes_no_flat_check_and_none_of_its_targets_modifiers():
    assert damaged({"conditions": ["concealed"], "modifiers": ["+3 status to damage"]}, 9) == 9
