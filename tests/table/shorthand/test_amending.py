import pytest

from scathe.errors import ScatheError
from tests.table.cast import table, told, total

BLAST = {"name": "Blast", "damage": "2d6", "type": "fire", "save": "reflex", "dc": 20}


@pytest.mark.parametrize(
    ("line", "label", "amended"),
    [
        ("ada > cur : n12 n1", "attack", 24),
        ("ada > dux : n15 n12 n1", "attack", 24),
        ("ada trips cur : n10", "Athletics", 17),
        ("save cur will 19 : n10", "Will", 16),
        ("ada casts blast on cur : n1 n1 n10", "Reflex", 18),
        ("heal bo 9", "healing", 11),
        ("dmg bo 9", "damage", 11),
        ("treat bo +3 : n5", "Medicine", 10),
    ],
)
def test_a_bare_modifier_goes_to_the_roll_that_the_last_command_was_about(line, label, amended):
    t = table(ada={"power": [BLAST], "skills": {"athletics": 5}}, dux={"conditions": ["concealed"]})
    assert total(t.play(line, "amend +2"), label) == amended


@pytest.mark.parametrize("first", ["ada > cur : n15 n4", "dmg cur 8", "area cur, bo 8"])
def test_an_amendment_can_name_another_target(first):
    t = table("pf2e-hp")
    t.play(first, "amend > dux")
    assert [t.of(name)["hp"] for name in ("Cur", "Bo", "Dux")] == [40, 40, 32]


def test_an_amendment_can_change_the_type_of_damage():
    t = table("pf2e-hp", cur={"weaknesses": {"cold": 5}})
    t.play("dmg cur 8 fire", "amend cold")
    assert t.of("Cur")["hp"] == 27


def test_what_the_last_command_cannot_take_is_refused_as_that():
    with pytest.raises(ScatheError, match="the last command was `note`, which takes no 'shield_block'"):
        table().play("note rain", "block")


def test_a_reroll_can_name_whose_roll_it_is():
    event = table().play("area cur, dux 8 reflex 20 : n3 n4", "reroll save dux : n19")
    assert [answer.faces for answer in event.story.answers] == [(3,), (19,)]


@pytest.mark.parametrize(("line", "roll"), [("amend +9 ask", "d8+4"), ("reroll ask", "d20+10")])
def test_ask_stops_for_the_rolls_that_are_new(line, roll):
    assert table().play("ada > cur : n2", line).story.ask.dice == roll


def test_undoing_a_reroll_says_which_command_it_was():
    assert table().play("ada > cur", "reroll", "undo").title == "Undone: Rerolled (Ada attacks Cur with Sword)"


def test_a_hero_who_has_run_out_of_hero_points_is_told_so_once():
    event = table(ada={"hero_points": 1}).play("ada > cur : n2", *["reroll hero : n2"] * 3)
    assert (told(event).count("spends a Hero Point"), told(event, "reminder")) == (1, "Ada has no Hero Point to spend")
