"""What happens to a hero in one place is not lost when a fight that began earlier goes on or ends."""

import pytest

from scathe.errors import ScatheError
from scathe.table import PreparedFight
from scathe.table.views.log_export import as_json_lines
from tests.table.cast import Table, encounter, pathfinder, table, told


def cellar(rules="toughness"):
    return PreparedFight.read({"name": "Cellar", "ruleset": rules, "combatants": [pathfinder("Rat", "foes")]})


def with_a_party(*lines, rules="toughness"):
    t = table(rules)
    t.play(*lines, "end")
    t.open(cellar(rules))
    t.play("start")
    return t


@pytest.mark.parametrize("begun", [with_a_party, table], ids=["one of the party", "before there is a party"])
def test_a_hero_who_died_in_a_later_fight_stays_dead(begun):
    t = begun()
    t.open(encounter())
    t.play("ada dead", "end")
    assert "Ada: dead" in told(t.play("resume"))
    assert t.on("Ada") == {"dead": 1}
    t.play("end")
    assert (t.order, t.on("Ada")) == (["Ada", "Bo"], {"dead": 1})


def test_treatment_during_a_pause_stays_and_so_do_the_fights_own_wounds():
    t = with_a_party("bo bloodied 1")
    t.play("bo bruised 2", "pause", "bo bloodied 0", "resume", "end")
    assert t.on("Bo") == {"bruised": 2}


def test_a_change_to_the_party_reaches_the_fight_that_is_being_played():
    t = with_a_party("bo bloodied 1")
    t.apply("bo bloodied 0", party=True)
    assert t.on("Bo") == {}
    t.apply("undo", party=True)
    assert t.on("Bo") == {"bloodied": 1}


def test_undoing_the_catching_up_loses_nothing_at_the_end():
    t = with_a_party()
    t.play("dmg bo 6", "pause", "bo bloodied 1", "resume", "undo")
    assert t.on("Bo") == {"bruised": 1}
    t.play("end")
    assert t.on("Bo") == {"bruised": 1, "bloodied": 1}


def test_catching_up_is_not_a_command_to_amend_or_to_export():
    t = with_a_party()
    t.play("pause", "bo bloodied 1", "resume")
    with pytest.raises(ScatheError, match="undo it instead"):
        t.do("amend", change={"target": "Ada"})
    assert "catch_up" not in as_json_lines(t)


@pytest.mark.parametrize(("here", "there", "left"), [(10, 12, 18), (25, 25, 1), (40, 5, 0)])
def test_hit_points_lost_in_two_places_add_up_without_dropping_anyone(here, there, left):
    t = with_a_party(rules="pf2e-hp")
    t.play(f"dmg bo {here}", "pause", f"dmg bo {there}", "resume")
    assert (t.of("Bo")["hp"], "unconscious" in t.on("Bo")) == (left, left == 0)


def test_a_hero_who_left_the_party_during_a_pause_does_not_come_back():
    t = with_a_party()
    t.play("pause", "remove bo", "resume", "end")
    assert t.order == ["Ada"]


def test_one_of_the_party_who_joins_late_brings_its_wounds_and_its_mask():
    t = table()
    t.play("bo bloodied 1", "mask bo Stranger", "end")
    t.open(cellar().changed(combatants=[pathfinder("Ada", "party"), pathfinder("Rat", "foes")]))
    t.do("join", combatant=pathfinder("Bo", "party"))
    assert (t.on("Bo"), t.board.find("Bo").mask) == ({"bloodied": 1}, "Stranger")
    t.play("undo", "redo", "end")
    assert (t.order, t.on("Bo")) == (["Ada", "Bo"], {"bloodied": 1})


def test_a_newcomer_with_a_dead_heros_name_is_somebody_else():
    t = with_a_party("bo dead")
    t.do("join", combatant=pathfinder("Bo", "party"))
    t.play("end")
    assert (t.on("Bo"), t.on("Bo 2")) == ({"dead": 1}, {})


def test_an_edit_at_home_is_not_overwritten_by_an_older_file():
    t = table()
    t.play("end", "set bo ac=25")
    t.open(encounter())
    t.play("end")
    assert t.card("Bo").combatant.ac == 25


def test_a_name_and_a_stat_block_changed_in_different_places_are_both_kept():
    t = with_a_party()
    t.play("set bo name=Beau", "pause", "set bo ac=25", "resume", "end")
    assert t.card("Beau").combatant.ac == 25


@pytest.mark.parametrize("plan", [cellar(), encounter()], ids=["called up", "listed"])
def test_an_allys_mask_and_hiding_follow_it_home_and_out_again(plan):
    t = Table()
    t.open(encounter())
    t.play("mask ada Stranger", "hide bo", "end")
    for _ in range(2):
        assert (t.board.find("Ada").mask, t.board.find("Bo").hidden) == ("Stranger", True)
        t.open(plan)
    t.do("edit", target="Bo", hidden=False)
    t.play("end")
    assert not t.board.find("Bo").hidden
