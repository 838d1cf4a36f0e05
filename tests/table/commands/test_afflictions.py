"""Poisons and diseases. Against DC 20, Cur's Fortitude of +8 fails critically on 2, succeeds on 12, and crits on 20."""

import pytest

from scathe.errors import ScatheError
from tests.table.cast import rolled, strike, table, told

STAGES = [["1 poison"], ["2 poison", "enfeebled 1"], ["4 poison", "enfeebled 2"]]


def venomous(rules="pf2e-hp", cur=None, **changes):
    venom = {"name": "Venom", "dc": 20, "rounds": 6, "traits": ["poison"], "stages": STAGES} | changes
    fangs = strike("Fangs", 10, "1d4", "piercing", on_hit=["Venom"])
    return table(rules, ada={"attack": [fangs], "affliction": [venom]}, cur=cur or {})


def stage(t):
    return t.of("Cur")["afflictions"].get("Venom")


def end_its_turn(t, *dice):
    return t.next_until("Bo", *dice)


@pytest.mark.parametrize(("face", "reached", "hp"), [(2, 2, 35), (3, 1, 36), (11, 1, 36), (12, None, 37)])
def test_the_first_save_comes_after_the_strikes_own_dice(face, reached, hp):
    t = venomous()
    t.attack("Ada", "Cur", 10, 3, face)
    assert (stage(t), t.of("Cur")["hp"]) == (reached, hp)


def test_a_miss_exposes_nobody():
    assert rolled(venomous().attack("Ada", "Cur", 9)) == ["attack"]


@pytest.mark.parametrize(
    ("start", "face", "reached", "damage"),
    [
        (1, 2, 3, 4),
        (1, 3, 2, 2),
        (1, 11, 2, 2),
        (1, 12, None, 0),
        (3, 12, 2, 2),
        (3, 19, 2, 2),
        (3, 20, 1, 1),
        (2, 20, None, 0),
        (2, 2, 3, 4),
        (3, 11, 3, 4),
    ],
)
def test_each_turns_save_moves_the_stage_and_the_victim_suffers_the_one_that_it_is_at(start, face, reached, damage):
    t = venomous()
    t.play(f"stage cur {start}")
    before = t.of("Cur")["hp"]
    end_its_turn(t, face)
    assert (stage(t), before - t.of("Cur")["hp"]) == (reached, damage)
    assert t.on("Cur").get("enfeebled", 0) == max((reached or 0) - 1, 0)


@pytest.mark.parametrize(("face", "reached"), [(2, 3), (11, 2), (12, 1), (20, 1)])
def test_a_further_exposure_to_a_poison_adds_stages_only_on_a_failure(face, reached):
    t = venomous()
    t.play("expose cur : n11", f"expose cur : n{face}")
    assert stage(t) == reached


def test_a_further_exposure_does_not_lengthen_a_poison():
    t = venomous(rounds=2)
    t.play("expose cur : n11")
    end_its_turn(t, 11)
    t.next_until("Ada")
    t.play("expose cur : n11")
    end_its_turn(t, 11)
    assert stage(t) == 3
    t.next_until("Ada")
    assert (stage(t), t.on("Cur")) == (None, {})


def test_a_further_exposure_to_a_disease_does_nothing():
    t = venomous(traits=["disease"])
    t.play("expose cur : n11")
    assert (rolled(t.play("expose cur")), stage(t)) == ([], 1)


@pytest.mark.parametrize(("faces", "reached"), [([12], 3), ([12, 12], 2), ([12, 11, 12], 3), ([20], 2)])
def test_a_virulent_poison_takes_two_successes_in_a_row_or_a_critical_one(faces, reached):
    t = venomous(traits=["poison", "virulent"])
    t.play("stage cur 3")
    for face in faces:
        end_its_turn(t, face)
        t.next()
    assert stage(t) == reached


def test_a_longer_stage_runs_on_game_time():
    t = venomous(rounds=None, traits=["disease"], stages=[["sickened 1", "for 1 hour"], ["drained 1", "for 1 day"]])
    t.play("expose cur : n11")
    assert rolled(end_its_turn(t)) == rolled(t.play("wait 59")) == []
    t.do("wait", minutes=1, dice=[11])
    assert (stage(t), t.on("Cur")) == (2, {"drained": 1})


def test_nothing_is_suffered_during_the_onset():
    t = venomous(rounds=None, onset="10 minutes", stages=[["clumsy 1", "for 1 hour"]])
    t.play("expose cur : n11", "wait 9")
    assert (stage(t), t.on("Cur")) == (0, {})
    t.play("wait 1")
    assert (stage(t), t.on("Cur")) == (1, {"clumsy": 1})


def test_one_immune_to_poison_makes_no_save():
    t = venomous(cur={"immunities": ["poison"]})
    assert (rolled(t.attack("Ada", "Cur", 10, 3)), stage(t)) == (["attack", "piercing"], None)


def test_a_turn_ends_with_persistent_damage_then_the_affliction_and_only_then_is_fear_eased():
    t = venomous()
    t.play("stage cur 1", "cur persistent 2 fire", "cur frightened 1")
    assert rolled(end_its_turn(t, 5, 12)) == ["flat check", "save"]
    assert (stage(t), t.on("Cur")) == (2, {"enfeebled": 1})


def test_the_save_is_asked_for_when_it_is_due():
    t = venomous()
    t.play("stage ada 1")
    assert "Waiting for Ada to roll Fortitude save (d20+8)" in told(t.play("next ask"))
    t.play("20")
    assert t.of("Ada")["afflictions"] == {}


def test_a_cure_takes_the_stages_conditions_and_leaves_those_from_elsewhere():
    t = venomous()
    t.play("cur enfeebled 1", "stage cur 3")
    assert t.on("Cur") == {"enfeebled": 2}
    t.play("remove ada", "cure cur")
    assert (stage(t), t.on("Cur")) == (None, {"enfeebled": 1})


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"name": "Venon"}, "did you mean 'Venom'"),
        ({"name": "Venom", "stage": 4}, "use 0 to 3"),
        ({"name": "Venom", "stage": 0}, "does not have"),
    ],
)
def test_an_affliction_or_a_stage_that_is_not_there_is_refused(keys, why):
    with pytest.raises(ScatheError, match=why):
        venomous().do("affliction", target="Cur", **keys)


def test_a_soak_blade_can_be_poisoned():
    t = venomous("soak", stages=[["slowed 1"]])
    t.attack("Ada", "Cur", 15, 20, 2)
    assert (stage(t), t.on("Cur")) == (1, {"slowed": 1})
