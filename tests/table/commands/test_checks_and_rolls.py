"""Plain checks and rolls, and abilities that are only text. Cur has Fortitude +8, Reflex +6 and Will +4."""

import pytest

from scathe.errors import ScatheError
from tests.table.cast import table, told, total

GAS = "It deals 2d6 acid damage (DC 19 basic Reflex save), and blinds for 1d4 rounds. DC 25 Athletics ends it."


@pytest.mark.parametrize(
    ("face", "degree"),
    [(5, "critical failure"), (6, "failure"), (14, "failure"), (15, "success"), (20, "critical success")],
)
def test_a_save_has_four_degrees(face, degree):
    assert told(table().play(f"save cur will 19 : n{face}"), "sum").endswith(f": {degree}")


@pytest.mark.parametrize(("face", "degree"), [(1, "failure"), (10, "failure"), (11, "success"), (20, "success")])
def test_a_flat_check_has_two_degrees_and_takes_no_penalty(face, degree):
    t = table()
    t.set("Cur", frightened=2)
    assert told(t.play(f"flat cur 11 : n{face}"), "sum").endswith(f": {degree}")


@pytest.mark.parametrize(
    ("check", "label", "expected"),
    [
        ("will", "Will", 13),
        ("reflex", "Reflex", 14),
        ("stealth", "Stealth", 15),
        ("athletics", "Athletics", 9),
        ("perception", "Perception", 12),
        ("Sailing Lore", "Sailing Lore", 11),
    ],
)
def test_a_check_takes_the_conditions_that_apply_to_it(check, label, expected):
    t = table(cur={"skills": {"stealth": 7, "sailing lore": 2}, "perception": 3})
    t.set("Cur", frightened=1, clumsy=2)
    assert total(t.do("check", target="Cur", check=check, dice=[10]), label) == expected


def test_a_check_can_say_what_it_is_against():
    t = table(cur={"modifiers": ["+2 status to saves against fear"]})
    assert [total(t.play(f"save cur will {words} : n10"), "Will") for words in ("", "against fear")] == [14, 16]


def test_each_of_several_is_asked_for_its_own_check_and_nothing_changes():
    t = table()
    before = t.state()
    assert "Ada to roll Reflex save (d20+6)" in told(t.play("save party reflex 18 ask"))
    assert "Bo to roll Reflex save" in told(t.play("18"))
    assert [line.rsplit(": ")[-1] for line in told(t.play("17"), "sum").splitlines()] == ["success", "failure"]
    assert t.state() == before


def test_an_unknown_check_is_refused():
    with pytest.raises(ScatheError, match="did you mean 'athletics'"):
        table().do("check", target="Cur", check="atletics")


def test_a_plain_roll_is_secret_unless_it_is_public():
    t = table()
    secret, public = t.play("roll 2d6+3 : n2 n6"), t.play("roll d20-1 public : n7")
    assert (total(secret, "roll"), [line.public for line in secret.lines if line.public]) == (11, [])
    assert "It comes to 6" in [line.public for line in public.lines]


def gassy():
    return table("pf2e-hp", ada={"abilities": [{"name": "Strange Gas", "text": GAS}]})


def test_an_ability_that_is_only_text_is_logged_for_the_gm_with_its_dice_on_offer():
    event = gassy().play("gas")
    assert GAS in told(event)
    assert not any(line.public for line in event.lines)
    assert [offer.command["amount"] for offer in event.story.offers] == ["2d6", "1d4"]


def test_its_targets_save_and_its_damage_is_then_offered_by_their_results():
    t = gassy()
    t.play("ada uses gas on foes : 18 19")
    assert t.of("Cur")["hp"] == 40
    t.play("yes 1 : 8")
    assert [t.of(name)["hp"] for name in ("Cur", "Dux")] == [32, 36]


def test_another_of_its_dcs_can_be_chosen():
    t = gassy()
    assert total(t.do("ability", user="Ada", ability="strange gas", target="Cur", check=2), "DC") == 25
    with pytest.raises(ScatheError, match="no DC number 3"):
        t.do("ability", user="Ada", ability="strange gas", target="Cur", check=3)
