import pytest

from scathe.errors import ScatheError
from tests.table.cast import table, told, total


def after_the_fight(rules="toughness", *lines, ada=None, bo=None):
    t = table(rules, ada={"medicine": 30} if ada is None else ada, bo=bo or {})
    t.play(*lines, "foes dead")
    return t


def minutes_taken(t, line="patch up", **keys):
    before = t.board.scene.clock
    t.do("patch_up", **keys) if keys else t.play(line)
    return (t.board.scene.clock - before) // 60


def test_each_treatment_takes_ten_minutes_and_refocus_fits_within_it():
    t = after_the_fight("toughness", "party bloodied 1", "bo bruised 2", "bo dying")
    assert minutes_taken(t, dc=15, dice=[10, 10]) == 20
    assert t.of("Ada")["conditions"] == t.of("Bo")["conditions"] == {}


@pytest.mark.parametrize(("lines", "minutes"), [((), 0), (("bo bruised 1",), 10), (("ada casts ray on cur",), 10)])
def test_no_time_is_spent_unless_someone_has_something_to_recover(lines, minutes):
    focus = {"slots": {"focus": 1}, "power": [{"name": "Ray", "damage": 1, "slot": "focus"}]}
    assert minutes_taken(after_the_fight("toughness", *lines, ada=focus)) == minutes


def test_a_patient_is_treated_again_only_after_an_hour():
    t = after_the_fight("pf2e-hp", "dmg bo 20", ada={"medicine": 5})
    assert minutes_taken(t, dice=[10, 5, 5, 10, 5, 5]) == 70
    assert t.of("Bo")["hp"] == 40


def test_the_best_medic_treats_at_the_highest_dc_that_it_usually_makes():
    t = after_the_fight("toughness", "ada bloodied 1", ada={"medicine": 11}, bo={"skills": {"medicine": 12}})
    event = t.do("patch_up", dice=[8])
    assert "Treat Wounds for Ada, from Bo" in told(event)
    assert total(event, "DC") == 20


def test_without_a_medic_the_party_only_refocuses_and_is_told_why():
    t = after_the_fight("toughness", "bo bloodied 1", "bo bruised 2", ada={})
    assert "nobody who can act has Medicine: Bo" in told(t.play("patch up"), "reminder")
    assert (t.on("Bo").get("bruised"), t.on("Bo")["bloodied"]) == (None, 1)


def test_it_stops_when_the_time_is_up():
    t = after_the_fight("toughness", "bo bloodied 9", ada={"medicine": -20})
    assert minutes_taken(t, minutes=95) == 90


def test_a_treatment_that_is_once_a_day_is_not_waited_for():
    t = after_the_fight("soak-harsh", "bo injuries 2", "bo hits 3")
    assert minutes_taken(t) == 10
    assert t.on("Bo") == {"injuries": 1}


def test_it_works_between_fights_and_one_undo_takes_it_all_back():
    t = after_the_fight("pf2e-hp", "dmg party 30")
    t.play("end")
    before = t.records()
    t.play("patch")
    assert t.of("Ada")["hp"] == t.of("Bo")["hp"] == 40
    t.play("undo")
    assert t.records() == before


def test_it_is_refused_in_the_middle_of_a_fight():
    with pytest.raises(ScatheError, match="not over"):
        table().play("patch up")


LAY_ON_HANDS = {"name": "Lay on Hands", "heal": "6", "slot": "focus"}


def test_a_healing_focus_spell_is_cast_every_ten_minutes_and_no_slot_is_spent():
    heal = {"name": "Heal", "heal": "30", "uses": 1}
    t = after_the_fight("pf2e-hp", "dmg bo 20", ada={"power": [heal, LAY_ON_HANDS], "slots": {"focus": 1}})
    assert minutes_taken(t) == 40
    assert t.of("Bo")["hp"] == 40


def test_a_healing_focus_spell_stops_when_only_treatment_would_help():
    t = after_the_fight("toughness-balanced", "bo bloodied 1", ada={"power": [LAY_ON_HANDS], "slots": {"focus": 1}})
    assert minutes_taken(t) <= 30
    assert (t.on("Bo")["bloodied"], t.board.members[1].state.mended) == (1, 3)
