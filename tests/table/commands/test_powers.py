"""Powers of a stat block. Cur and Dux have AC 20, 40 hit points, level 3, and Fortitude +8, Reflex +6 and Will +4."""

import pytest

from scathe.errors import ScatheError
from tests.table.cast import pathfinder, strike, table, told, total

WILL_19 = {"save": "will", "dc": 19}


def knowing(rules="pf2e-hp", ada=None, cur=None, **power):
    return table(rules, ada={"power": [{"name": "Spell"} | power]} | (ada or {}), cur=cur or {})


def cast(t, *dice, on="Cur", **keys):
    return t.do("power", user="Ada", targets=on, dice=dice, **keys)


def hp(t, *names):
    return [t.of(name)["hp"] for name in names]


def next_round(t):
    return t.next_until("Ada")


@pytest.mark.parametrize(("face", "value"), [(5, 3), (6, 2), (14, 2), (15, 1), (19, 1), (20, None)])
def test_each_degree_of_a_save_has_its_own_outcome(face, value):
    t = knowing(**WILL_19, success=["frightened 1"], failure=["frightened 2"], critical_failure=["frightened 3"])
    cast(t, face)
    assert t.on("Cur").get("frightened") == value


@pytest.mark.parametrize(("face", "conditions"), [(5, {"slowed": 1}), (14, {"slowed": 1}), (15, {})])
def test_a_critical_failure_that_is_left_out_is_as_a_failure(face, conditions):
    t = knowing(**WILL_19, failure=["slowed 1"])
    cast(t, face)
    assert t.on("Cur") == conditions


@pytest.mark.parametrize(("face", "left", "dazzled"), [(5, 20, 1), (14, 30, 1), (15, 35, None), (20, 40, None)])
def test_outcomes_come_on_top_of_a_basic_save(face, left, dazzled):
    t = knowing(**WILL_19, damage=10, type="fire", failure=["dazzled"])
    cast(t, face)
    assert (hp(t, "Cur"), t.on("Cur").get("dazzled")) == ([left], dazzled)


def test_the_damage_comes_first_then_every_save_and_then_each_targets_own_dice():
    t = knowing(**WILL_19, damage="1d6", targets=2, failure=["1d8 sonic"])
    cast(t, 3, 14, 13, 1, 7, on=["Cur", "Dux"])
    assert hp(t, "Cur", "Dux") == [36, 30]


@pytest.mark.parametrize(("level", "rank", "paralyzed"), [(3, None, 1), (4, None, None), (4, 2, 1), (5, 2, None)])
def test_incapacitation_spares_one_above_the_users_level_or_twice_the_rank(level, rank, paralyzed):
    t = knowing(cur={"level": level}, **WILL_19, rank=rank, traits=["incapacitation"], failure=["paralyzed"])
    cast(t, 14)
    assert t.on("Cur").get("paralyzed") == paralyzed


def test_rounds_run_out_as_the_users_turn_starts():
    t = knowing(effects=["slowed 1 for 2 rounds"])
    cast(t)
    next_round(t)
    t.next()
    t.next_until("Dux")
    assert t.on("Cur") == {"slowed": 1}
    t.next()
    assert t.on("Cur") == {}


def test_one_who_is_stunned_for_a_duration_still_has_its_turn_and_is_reminded_that_it_cannot_act():
    t = knowing(effects=["stunned for 2 rounds"])
    cast(t)
    t.next()
    assert (t.turn, t.on("Cur")) == ("Cur", {"stunned": 1})
    assert "Cur cannot act just now" in told(t.attack("Cur", "Ada", 2))


@pytest.mark.parametrize(("face", "slowed"), [(14, 1), (15, None)])
def test_a_save_can_be_repeated_as_each_turn_ends(face, slowed):
    t = knowing(**WILL_19, failure=["slowed 1 for 1 minute or until it saves"])
    cast(t, 10)
    t.next()
    t.next(face)
    assert t.on("Cur").get("slowed") == slowed


def test_immunity_to_a_condition_stops_only_that_condition():
    t = knowing(cur={"immunities": ["paralyzed"]}, effects=["paralyzed", "5 cold", "clumsy 1"])
    cast(t)
    assert (t.on("Cur"), hp(t, "Cur")) == ({"clumsy": 1}, [35])


@pytest.mark.parametrize(("traits", "save"), [(["arcane"], 15), (["fear"], 14)])
def test_a_status_bonus_against_magic_counts_only_against_magic(traits, save):
    t = knowing(cur={"modifiers": ["+1 status to saves against magic"]}, **WILL_19, traits=traits, failure=["prone"])
    assert total(cast(t, 10), "Will") == save


def test_persistent_damage_can_be_an_outcome():
    t = knowing(**WILL_19, failure=["3 persistent bleed"])
    cast(t, 14)
    assert t.of("Cur")["persistent"] == {"bleed": 3}


def test_a_buff_for_several_falls_on_all_allies_and_status_bonuses_do_not_add_up():
    t = knowing(affects="allies", targets=6, effects=["+1 status to attack and damage for 1 round"])
    cast(t, on=[])
    t.play("effect bo bless attack+1 status")
    event = t.attack("Bo", "Cur", 9, 1)
    assert (total(event, "attack"), total(event, "damage"), total(t.attack("Cur", "Bo", 2), "attack")) == (20, 6, 12)
    next_round(t)
    assert total(t.attack("Ada", "Cur", 2), "attack") == 12


def test_missiles_are_shared_out_among_the_targets():
    t = knowing(damage="1d4+1", type="force", split=3)
    cast(t, 1, 2, 4, on=["Cur", "Dux"])
    assert hp(t, "Cur", "Dux") == [35, 35]


def test_heal_mends_the_living_and_harms_the_undead():
    t = knowing(cur={"traits": ["undead"]}, heal=10, damage=10, type="vitality", save="fortitude", dc=19, targets=4)
    t.hit("Bo", 15)
    cast(t, 10, on=["Bo", "Cur"])
    assert hp(t, "Bo", "Cur") == [35, 30]


def test_harm_mends_the_undead_and_harms_the_living():
    t = knowing(cur={"traits": ["undead"]}, heal=10, damage=10, type="void", save="fortitude", dc=19, targets=4)
    t.hit("Cur", 15)
    cast(t, 11, on=["Cur", "Dux"])
    assert hp(t, "Cur", "Dux") == [35, 35]


@pytest.mark.parametrize(("dice", "left"), [([4], 40), ([5, 10], 33)])
def test_a_concealed_target_takes_a_flat_check_first(dice, left):
    t = knowing(damage=7, bonus=10)
    t.set("Cur", concealed=1)
    cast(t, *dice)
    assert hp(t, "Cur") == [left]


@pytest.mark.parametrize(("face", "left"), [(6, 40), (7, 33)])
def test_a_stupefied_caster_loses_the_spell_and_its_slot_on_a_failed_flat_check(face, left):
    t = knowing(damage=7, traits=["spells"], uses=1)
    t.set("Ada", stupefied=2)
    cast(t, face)
    assert hp(t, "Cur") == [left]
    assert "has no use left" in told(cast(t))


@pytest.mark.parametrize(
    ("limit", "reminder"),
    [
        ({"uses": 1}, "has no use left"),
        ({"slot": "1"}, "has no use left"),
        ({"recharge": 1}, "has not recharged"),
        ({"traits": ["flourish"]}, "second flourish"),
        ({"actions": 2}, "only 1 action left"),
        ({"trigger": "other", "actions": None}, "already used its reaction"),
    ],
)
def test_a_limit_reminds_and_never_refuses(limit, reminder):
    t = knowing(ada={"slots": {"1": 1}}, **{"damage": 3, "actions": 1} | limit)
    assert not told(cast(t), "reminder")
    assert reminder in told(cast(t), "reminder")
    assert hp(t, "Cur") == [34]


def test_a_power_recharges_after_the_turns_that_were_rolled():
    t = knowing(damage=1, recharge="1d4")
    cast(t, 1)
    t.next()
    next_round(t)
    assert "not recharged" in told(cast(t))
    t.play("undo", "next")
    next_round(t)
    assert not told(cast(t), "reminder")


def test_a_requirement_that_is_not_met_is_named():
    t = knowing(damage=3, actions=1, requires=["target prone"])
    assert "does not meet: target prone" in told(cast(t), "reminder")
    t.set("Cur", prone=1)
    assert not told(cast(t), "reminder")


@pytest.mark.parametrize("sustains", [True, False])
def test_sustain_is_offered_and_an_effect_that_is_not_sustained_ends_with_that_turn(sustains):
    t = knowing(effects=["slowed 1 while sustained"])
    cast(t)
    t.next()
    assert [offer.label for offer in next_round(t).story.offers] == ["Sustain"]
    if sustains:
        t.play("yes")
    t.next()
    assert ("slowed" in t.on("Cur")) == sustains


def test_a_sustained_power_is_used_again_for_one_action_and_no_more_uses():
    t = knowing(damage=3, uses=1, sustained=True)
    cast(t)
    assert not told(cast(t), "reminder")
    assert "no actions left" in told(cast(t), "reminder")


@pytest.mark.parametrize(("keys", "totals"), [({}, [12, 7, 2]), ({"counts_as": 2}, [12, 12, 2])])
def test_the_strikes_of_one_power_take_the_multiple_attack_penalty_as_it_says(keys, totals):
    t = knowing(strikes=2, **keys)
    events = cast(t, 2, 2), t.attack("Ada", "Cur", 2)
    assert [value for event in events for label, value, _ in event.story.sums if label == "attack"] == totals


def test_a_power_that_only_the_gm_can_call_for_still_spends_its_actions():
    t = knowing(trigger="other", actions=2, effects=["prone"])
    assert not told(cast(t), "reminder")
    assert "action" in told(cast(t), "reminder")


def test_a_power_of_strikes_adds_its_damage_and_can_be_made_with_a_chosen_attack():
    attacks = [strike("Sword", 10, "1d8", "slashing"), strike("Maul", 12, "1d12", "bludgeoning")]
    t = knowing(ada={"attack": attacks}, strikes=1, damage=3, uses=1)
    t.play("spell cur with maul : n8 n12")
    assert hp(t, "Cur") == [25]
    assert "no use left" in told(cast(t, 2))


def test_the_damage_of_each_strike_can_be_called_out():
    t = knowing(strikes=2)
    t.play("spell cur, dux : 30 20 24 7")
    assert hp(t, "Cur", "Dux") == [20, 33]


@pytest.mark.parametrize(("combined", "left"), [(False, 30), (True, 25)])
def test_a_resistance_applies_once_to_strikes_that_are_combined(combined, left):
    t = knowing(cur={"resistances": {"slashing": 5}}, strikes=2, counts_as=2, combined=combined)
    cast(t, 10, 6, 10, 6)
    assert hp(t, "Cur") == [left]


def test_a_rage_adds_damage_and_temporary_hit_points_to_its_user():
    t = knowing(affects="self", actions=1, effects=["+2 to melee damage for 1 minute", "6 temp hp"])
    t.play("spell", "> cur : n10 n1")
    assert (hp(t, "Cur"), t.of("Ada")["temp_hp"]) == ([33], 6)


def test_a_mark_counts_only_against_its_target_and_its_precision_once_a_round():
    t = knowing(actions=1, effects=["self: +4 precision damage once a round against the target"])
    t.play("spell cur", "> dux : n10 n1", "> cur map0 : n10 n1", "> cur map0 : n10 n1")
    assert hp(t, "Cur", "Dux") == [26, 35]


def test_an_attack_after_a_finisher_brings_a_reminder():
    t = knowing(strikes=1, actions=1, traits=["finisher"])
    cast(t, 2)
    assert "has used a finisher" in told(t.attack("Ada", "Cur", 2))


@pytest.mark.parametrize("commanded", [True, False])
def test_a_companion_has_actions_only_when_it_was_commanded(commanded):
    t = table("pf2e-hp", more=[pathfinder("Hound", "party", companion_of="Ada")], order=None)
    t.play("start ada, hound, cur, bo, dux", "command" if commanded else "noise", "next")
    assert ("Hound has no actions left" in told(t.attack("Hound", "Cur", 2))) != commanded


@pytest.mark.parametrize(
    ("setup", "line", "left"),
    [
        ("noise", "> cur : n10 n1", 35),
        ("noise", "> cur flanked : n8 n1 n3", 32),
        ("cur prone", "> cur : n8 n1 n3", 32),
        ("noise", "> cur sneak : n10 n1 n3", 32),
        ("noise", "> cur pack : n10 n1 n2", 33),
        ("noise", "spell cur flanked pack : n8 n1 n3 n2", 30),
        ("cur prone", "> cur : 18 9", 31),
    ],
)
def test_sneak_attack_applies_by_itself_against_the_off_guard_and_pack_attack_when_told(setup, line, left):
    t = knowing(ada={"sneak_attack": "1d6", "pack_attack": "1d4"}, strikes=1)
    t.play(setup, line)
    assert hp(t, "Cur") == [left]


@pytest.mark.parametrize(
    ("power", "keys", "why"),
    [
        ({"damage": 3}, {"sneak": True}, "makes no attack roll"),
        ({"damage": 3}, {"attack": "Sword"}, "makes no Strike"),
        ({"damage": 3}, {"power": "Spel"}, "did you mean 'Spell'"),
        ({"heal": 3}, {"on": []}, "target: is missing"),
        ({"strikes": 1}, {"on": ["Cur", "Dux"]}, "no more than 1"),
        ({"strikes": ["ranged"]}, {}, "no attack that suits"),
    ],
)
def test_what_a_power_cannot_use_is_refused(power, keys, why):
    with pytest.raises(ScatheError, match=why):
        cast(knowing(**power), **keys)


def test_braces_in_a_powers_name_stay_as_they_are():
    t = table("pf2e-hp", ada={"power": [{"name": "A {} of {target}", "damage": 3, "uses": 0, "requires": ["prone"]}]})
    event = cast(t)
    assert event.title == "Ada uses A {} of {target} on Cur"
    assert "Ada's A {} of {target} has no use left" in told(event)
    assert "A {} of {target} has a requirement that Ada does not meet" in told(event)


def test_a_power_that_lasts_reminds_the_gm_of_its_second_half():
    first = {"name": "Spell", "lasts": "until the end of this turn", "effects": ["prone"]}
    second = {"name": "Echo", "actions": 0, "requires": ["under Spell"], "effects": ["dazzled"]}
    t = table("pf2e-hp", ada={"power": [first, second]})
    assert told(cast(t, power="Spell"), "reminder") == "Ada can now use Echo, which takes no action"


@pytest.mark.parametrize(
    ("traits", "is_reminded"), [(["spells"], True), (["auditory"], True), (["spells", "subtle"], False), ([], False)]
)
def test_the_speechless_are_reminded_of_what_needs_a_voice(traits, is_reminded):
    t = knowing(ada={"conditions": ["speechless"]}, traits=traits, effects=["prone"])
    assert ("cannot speak" in told(cast(t), "reminder")) == is_reminded
