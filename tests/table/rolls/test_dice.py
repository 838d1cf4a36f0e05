"""Dice from anywhere, one-off modifiers, overrides, and second thoughts."""

import pytest

from scathe.errors import ScatheError
from tests.table.cast import Table, rolled, strike, table, told, total


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        ([21], "d20 .* cannot show 21"),
        ([0], "cannot show 0"),
        ([-3], "cannot show -3"),
        ([15, 9], "d8 .* cannot show 9"),
        ([2, 4], "4 left over"),
        ([15, 4, 4], "4 left over"),
        ([1.5], "whole number"),
        ([True], "whole number"),
        ("17", "list"),
    ],
)
def test_impossible_faces_and_faces_left_over_are_refused(dice, why):
    t = table()
    before = t.records()
    with pytest.raises(ScatheError, match=why):
        t.do("attack", attacker="Ada", target="Cur", dice=dice)
    assert t.records() == before


@pytest.mark.parametrize(
    "command",
    [
        {"do": "next"},
        {"do": "rest", "kind": "short"},
        {"do": "heal", "target": "Bo", "amount": 5},
        {"do": "condition", "target": "Bo", "name": "doomed", "value": 1},
    ],
)
def test_a_command_that_rolls_nothing_refuses_a_face(command):
    with pytest.raises(ScatheError, match="left over"):
        table().apply(command | {"dice": [5]})


def test_missing_faces_are_rolled_even_within_one_roll():
    event = table().hit("Bo", "3d6", 6)
    assert (len(event.story.answers[0].faces), event.story.answers[0].faces[0]) == (3, 6)


@pytest.mark.parametrize(
    ("called", "verdict"),
    [("19", "misses"), ("20", "lands"), ("27", "lands"), ("30n19", "critical"), ("25n20", "critical"), ("9", "misses")],
)
def test_a_called_total_is_final(called, verdict):
    t = table()
    t.set("Ada", frightened=2)
    event = t.play(f"ada > cur : {called}")
    assert total(event, "attack") == int(called[:2])
    assert f": {verdict}" in told(event)


def test_a_flat_checks_total_is_its_face():
    t = table()
    t.set("Bo", dying=2)
    t.play("next", "next : 20")
    assert "dying" not in t.on("Bo")


def test_called_damage_is_already_doubled_and_still_meets_resistance():
    pick = strike("Pick", 10, "1d6+4", "piercing", traits=["deadly-d10"], plus={"fire": "1d6"})
    t = table(ada={"attack": [pick], "sneak_attack": "1d6"}, cur={"resistances": {"piercing": 3}})
    event = t.play("ada > cur sneak : 30 20 n2")
    assert (rolled(event), total(event, "damage")) == (["attack", "piercing", "fire"], 20 - 3 + 4)


def test_one_off_modifiers_go_on_top_of_a_called_total():
    event = table().play("bo > cur +2 dmg+3 : 28 10")
    assert (total(event, "attack"), total(event, "damage")) == (30, 16)


def test_the_damage_called_with_a_miss_is_let_go():
    assert "the total 11" in told(table().play("ada > cur : 12 11"), "reminder")


def test_extra_damage_doubles_on_a_critical_hit():
    assert total(table().play("ada > cur +1d6 dmg+1 : n20 n2 n3"), "damage") == 20


def test_cover_counts_once_when_a_threat_is_confirmed():
    assert total(table("d20-hp").play("ada > cur cover : n20"), "Defense") == 20


def test_a_modifier_to_damage_raises_the_soak_dc():
    assert total(table("soak").play("ada > cur dmg+3 : n10 n10"), "DC") == 18


def test_any_number_can_be_overridden():
    t = table()
    event = t.attack("Ada", "Cur", 2, 1, override={"attack": 15, "AC": 15, "damage": 9, "toughness": 9})
    assert t.on("Cur") == {"bloodied": 1, "slowed": 1}
    assert "by the GM" in told(event)


@pytest.mark.parametrize(
    ("line", "conditions"),
    [
        ("=miss : n20", {}),
        ("=lands : n1 n8", {"bruised": 1}),
        ("=crit : n2 n4", {"bloodied": 1, "slowed": 1}),
        ("=glances : n20", {}),
    ],
)
def test_any_outcome_can_be_overridden(line, conditions):
    t = table()
    t.play(f"ada > cur {line}")
    assert t.on("Cur") == conditions


def test_a_row_that_is_named_lands_the_attack():
    t = table()
    t.play("ada > cur =down : n1")
    assert t.on("Cur")["dying"] == 1


def test_each_target_of_an_area_can_have_its_own_outcome_and_modifier():
    t = table()
    cover = [{"to": "save", "value": 4, "who": "Bo"}]
    spared = {"Ada": {"degree": "critical success"}}
    t.do("area", targets="party", amount=16, save="reflex", dc=20, dice=[1, 10], outcomes=spared, modifiers=cover)
    assert (t.on("Ada"), t.on("Bo")) == ({}, {"bruised": 1})


class TestAsking:
    def test_a_player_rolls_its_own_soak_across_a_restart(self, tmp_path):
        with table("soak", path=tmp_path / "c") as t:
            before = t.records()
            t.play("cur > ada ask : n14")
            assert t.records() == before
        with Table(tmp_path / "c") as t:
            ask = t.waiting.story.ask
            assert (t.board.members[ask.who].name, ask.label, ask.dice) == ("Ada", "Soak", "d20+5")
            t.play("18")
            assert (t.on("Ada"), t.waiting) == ({"hits": 1}, None)
            t.play("undo")
            assert t.records() == before

    def test_what_the_table_rolled_before_asking_stands(self):
        t = table("soak", cur={"attack": [strike("Sword", 30, 13, "slashing")]})
        first = t.play("cur > ada ask").story.answers[0]
        assert t.do("answer").story.answers[0] == first

    def test_every_roll_is_asked_for_in_turn_until_the_rest_is_skipped(self):
        t = table(options={"check": "rolled"})
        t.play("ada > cur ask-all", "n15")
        assert t.waiting.story.ask.dice == "d8+4"
        assert rolled(t.play("roll all")) == ["attack", "slashing", "Toughness"]

    def test_other_commands_wait_and_an_impossible_answer_keeps_the_question(self):
        t = table()
        t.play("ada > cur ask")
        for line, why in (("next", "Waiting for Ada"), ("n21", "cannot show 21")):
            with pytest.raises(ScatheError, match=why):
                t.play(line)
        t.play("cancel", "next")
        assert t.turn == "Cur"

    def test_dice_typed_with_the_command_outlast_a_question(self):
        t = table(options={"check": "rolled"}, ada={"shield": {"hardness": 5}})
        assert total(t.play("shield", "dmg ada 15 slashing ask : 17", "no"), "Toughness") == 17

    @pytest.mark.parametrize(("answer", "rank"), [("y", "bruised"), ("n", "bloodied")])
    def test_shield_block_is_asked_about(self, answer, rank):
        t = table(ada={"shield": {"hardness": 5}})
        t.play("shield", "dmg ada 15 slashing ask", answer)
        assert t.on("Ada")[rank] == 1


class TestSecondThoughts:
    def test_amending_keeps_the_dice_and_undo_gives_back_the_first_result(self):
        t = table()
        t.attack("Ada", "Cur", 10, 8)
        first = t.records()
        t.play("amend cover")
        assert t.on("Cur") == {}
        t.play("amend flanked")
        assert t.on("Cur") == {"bruised": 1}
        t.play("undo", "undo")
        assert t.records() == first

    def test_a_reroll_replaces_one_roll_and_each_costs_a_hero_point(self):
        t = table(ada={"hero_points": 2})
        t.attack("Ada", "Cur", 10, 8)
        assert total(t.play("reroll hero : n20"), "damage") == 24
        t.play("reroll hero : n19")
        ada = t.board.find("Ada").state
        assert (t.on("Cur"), ada.hero_points, ada.attacks_made) == ({"bruised": 1}, 0, 1)
        assert [each.title for each in t.log()][2:] == ["Rerolled"]

    def test_amending_a_death_away_takes_its_reinforcements_with_it(self):
        t = table(cur={"template": "horde", "reinforcements": {"total": 3}}, order=["all"])
        t.play("dmg cur 10", "amend damage=0")
        assert t.order == ["Ada", "Bo", "Cur 1", "Dux"]


def test_a_called_total_too_low_for_its_modifier_is_refused():
    t, least = table(options={"check": "rolled"}), 6
    with pytest.raises(ScatheError, match=rf"\+5, which cannot come to {least - 1}"):
        t.hit("Cur", 9, {"total": least - 1})
    t.hit("Cur", 9, {"total": least})
    assert "bloodied" in t.on("Cur")


@pytest.mark.parametrize("lines", [["cur > ada : 25 9", "reroll : 26"], ["cur > ada : 25 9", "amend +1"]])
def test_a_shield_block_is_still_offered_after_second_thoughts(lines):
    t = table(ada={"shield": {"bonus": 2, "hardness": 5}})
    assert [each.label for each in t.play("shield ada", *lines).story.offers] == ["Shield Block"]


@pytest.mark.parametrize(("ask_choices", "offered"), [(False, ["Shield Block"]), (True, [])])
def test_a_shield_block_is_offered_after_a_players_own_check_unless_it_was_asked_about(ask_choices, offered):
    t = table(options={"check": "rolled"}, ada={"shield": {"bonus": 2, "hardness": 5}})
    t.play("shield ada")
    t.attack("Cur", "Ada", 15, 5, ask="Ada", ask_choices=ask_choices)
    if ask_choices:
        t.play("no")
    assert [each.label for each in t.play("n10").story.offers] == offered


def test_spending_hero_points_after_all_keeps_the_shield_block():
    t = table(ada={"shield": {"bonus": 2, "hardness": 5}, "hero_points": 1})
    t.apply(t.play("shield ada", "cur > ada : 25 40").story.offers[0].command)
    assert total(t.play("hero"), "blocked damage") == 35
    assert "dying" not in t.on("Ada")


@pytest.mark.parametrize(
    ("line", "asked"),
    [("area ada 6 fire will 20 ask", "Will save (d20+4)"), ("ada > cur ask : 25", "slashing damage (d8+4)")],
)
def test_a_question_says_which_save_or_damage_to_roll(line, asked):
    t = table()
    t.play(line)
    assert t.state()["waiting"] == f"Waiting for Ada to roll {asked}"


def test_a_hero_point_rerolls_the_heros_check_and_not_the_foes_attack():
    t = table(options={"check": "rolled"}, ada={"hero_points": 1})
    event = t.play("cur > ada : n15 n5 n1", "reroll hero : n19")
    assert [each.faces for each in event.story.answers if each.count] == [(15,), (5,), (19,)]
    assert t.board.find("Ada").state.hero_points == 0
