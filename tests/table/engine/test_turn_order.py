"""The turn order and durations, with each fault that other trackers have shipped."""

import pytest

from scathe.errors import ScatheError
from tests.table.cast import pathfinder, rolled, table, told

SHIELD = {"shield": {"bonus": 2}}


def turns(t, count):
    """The round and name of each of the next turns."""
    return [(t.next().story.round, t.turn) for _ in range(count)]


def test_initiative_ties_go_to_foes_and_then_as_listed():
    t = table(order=None, bo={"initiative": 3})
    t.do("start", dice=[15, 13, 15, 15])
    assert (t.order, t.turn, t.state()["round"]) == (["Bo", "Cur", "Dux", "Ada"], "Bo", 1)


@pytest.mark.parametrize(
    ("order", "why"),
    [(["Ada", "Bo", "Cur"], "leaves out Dux"), (["all", "Bo"], "Bo is listed twice"), (["Adda"], "'Ada'")],
)
def test_an_order_names_everyone_once(order, why):
    with pytest.raises(ScatheError, match=why):
        table(order=None).do("start", order=order)


def test_next_needs_a_start_and_somebody_who_takes_turns():
    t = table(order=None)
    with pytest.raises(ScatheError, match="not started"):
        t.next()
    t.play("start", "party dead", "foes dying")
    with pytest.raises(ScatheError, match="nobody takes turns"):
        t.next()


def test_a_foe_that_is_down_is_passed_over_unless_it_is_important():
    t = table(dux={"important": True})
    t.play("foes dying", "bo unconscious")
    assert turns(t, 1) == [(1, "Bo")]
    assert rolled(t.next(11)) == ["recovery"]
    assert turns(t, 2) == [(2, "Ada"), (2, "Bo")]


def test_starting_again_begins_round_one_with_the_wounds_as_they_are():
    t = table()
    t.play("dmg bo 6", *["next"] * 5, "start dux, bo, cur, ada")
    assert (t.turn, t.on("Bo"), turns(t, 2)) == ("Dux", {"bruised": 1}, [(1, "Bo"), (1, "Cur")])


def test_initiatives_given_one_by_one_stand_when_the_rest_are_rolled():
    t = table(order=None)
    assert len(rolled(t.play("move bo=30", "move ada -5", "start cur=25"))) == 1
    assert t.order == ["Bo", "Cur", "Dux", "Ada"]


def test_starting_on_the_dying_rolls_its_recovery_check():
    t = table(order=None)
    t.set("Ada", dying=1)
    t.do("start", order=["all"], dice=[11])
    assert t.on("Ada") == {"unconscious": 1, "wounded": 1}


def test_blinded_until_the_end_of_its_next_turn_ends_there():
    t = table()
    t.play("next", "bo blinded until end bo", "next")
    assert t.on("Bo") == {"blinded": 1}
    t.next()
    assert (t.turn, t.on("Bo")) == ("Dux", {})


def test_ones_next_turn_is_not_the_present_one():
    t = table()
    t.play("cur clumsy until end ada")
    t.next_until("Ada")
    assert t.on("Cur") == {"clumsy": 1}
    t.next()
    assert t.on("Cur") == {}


@pytest.mark.parametrize("fate", ["cur dead", "remove cur"])
def test_a_duration_runs_out_at_the_place_of_one_who_takes_no_more_turns(fate):
    t = table()
    t.play("next", "next", "ada clumsy until start cur", fate, "next", "next")
    assert (t.turn, t.on("Ada")) == ("Ada", {"clumsy": 1})
    t.next()
    assert (t.turn, t.on("Ada")) == ("Bo", {})


def test_three_on_one_initiative_each_drop_their_own_shield():
    t = table(order=None, ada=SHIELD, bo=SHIELD, cur=SHIELD)
    t.play("start ada =15, bo =15, cur =15, dux =20", "shield ada", "shield bo", "shield cur")
    raised = []
    for _ in range(3):
        t.next()
        raised.append([each.name for each in t.board.in_order() if each.state.shield_raised])
    assert raised == [["Ada", "Bo"], ["Bo"], []]


def test_removing_the_last_on_its_turn_raises_the_round_once():
    t = table()
    t.next_until("Dux")
    t.play("remove dux")
    assert (t.turn, t.state()["round"], t.order) == ("Ada", 2, ["Ada", "Cur", "Bo"])


def test_removing_the_only_one_is_no_error_and_a_newcomer_takes_the_turn():
    t = table()
    t.play("remove foes, bo", "remove ada")
    assert (t.turn, t.order) == (None, [])
    t.do("join", combatant=pathfinder("Eel", "foes"))
    assert t.turn == "Eel"


@pytest.mark.parametrize("line", ["add cur, init 30", "move dux =30", "move ada =-5", "move ada after dux"])
def test_joining_or_moving_in_a_burning_dying_heros_turn_rolls_no_extra_check(line):
    t = table(order=None)
    t.play("start ada =20, cur =15, bo =10, dux =5", "ada dying")
    t.burn("Ada", fire=1)
    assert rolled(t.play(line)) == []
    assert (t.turn, t.on("Ada")["dying"]) == ("Ada", 1)
    assert rolled(t.next(20)) == ["Toughness save"]
    assert t.turn == "Cur"
    while t.state()["round"] == 1:
        assert t.turn != "Ada"
        t.next()


def test_one_downed_by_the_second_of_a_tie_moves_between_the_two():
    t = table(order=None)
    t.play("start ada =20, cur =15, dux =15, bo =5", "next", "next")
    t.hit("Bo", 25)
    assert (t.order, t.turn) == (["Ada", "Cur", "Bo", "Dux"], "Dux")
    assert turns(t, 2) == [(2, "Ada"), (2, "Cur")]
    assert rolled(t.next()) == ["recovery"]


def test_nobody_is_renumbered_and_no_number_comes_back():
    t = table()
    sailor = pathfinder("Sailor", "foes")
    assert rolled(t.do("join", combatant=sailor, count=4)) == ["initiative"]
    t.play("remove sailor 2", "add sailor", "remove sailor 5", "add sailor")
    assert sorted(t.order)[4:] == ["Sailor 1", "Sailor 3", "Sailor 4", "Sailor 6"]


def test_newcomers_take_their_places_by_initiative():
    t = table(order=None)
    t.play("start ada =20, cur =15, bo =10, dux =5")
    t.do("join", combatant=pathfinder("Eel", "foes"), count=3, together=False, dice=[10, 19, 1])
    assert t.order == ["Ada", "Eel 2", "Cur", "Eel 1", "Bo", "Dux", "Eel 3"]


def test_one_who_delays_suffers_at_once_and_returns_with_no_second_check():
    t = table()
    t.burn("Ada", fire=3)
    assert rolled(t.play("delay : n20")) == ["Toughness save"]
    assert rolled(t.play("act ada")) + rolled(t.next()) == []
    assert (t.order, t.turn) == (["Cur", "Ada", "Bo", "Dux"], "Bo")
    assert turns(t, 3) == [(1, "Dux"), (2, "Cur"), (2, "Ada")]


def test_delaying_a_whole_round_loses_the_turn_and_keeps_the_place():
    t = table()
    t.play("delay")
    assert "lost that turn" in told(t.next_until("Ada"))
    with pytest.raises(ScatheError, match="not delaying"):
        t.play("act ada")


def test_giving_the_turn_back_lets_those_after_it_act_again():
    t = table()
    t.play("next", "next", "turn ada")
    assert turns(t, 4) == [(1, "Cur"), (1, "Bo"), (1, "Dux"), (2, "Ada")]


def test_the_surprised_have_no_actions_in_the_first_round():
    t = table(order=None)
    assert t.card("Bo").actions == 3
    t.do("start", order=["all"], surprise="foes")
    assert [t.card(name).actions for name in ("Ada", "Bo", "Cur")] == [0, 0, 3]
    t.next_until("Ada")
    assert [t.card(name).actions for name in ("Ada", "Bo")] == [3, 3]


def test_a_group_takes_its_targets_in_turn_and_spares_those_it_drops():
    t = table(more=[pathfinder("Imp", "foes", count=4, attack=[{"bonus": 10, "damage": 25}])])
    event = t.play("imp > ada, bo : n10 n2 n10")
    assert told(event, "heading").splitlines()[1:] == [
        "Imp 1 attacks Ada with Strike",
        "Imp 2 attacks Bo with Strike",
        "Imp 3 attacks Bo with Strike",
    ]
    assert t.on("Ada")["dying"] == t.on("Bo")["dying"] == 1


def test_the_fight_goes_on_taking_commands_after_one_side_is_down():
    t = table()
    assert "can still fight" in told(t.play("dmg foes 30"), "reminder")
    assert turns(t, 2) == [(1, "Bo"), (2, "Ada")]


def test_the_aftermath_stabilises_the_winners_and_rolls_for_the_losers():
    t = table()
    t.play("foes dying 3", "bo dying 3", "aftermath : n20 n20 n2")
    assert [t.on(name) for name in ("Bo", "Cur", "Dux")] == [{"unconscious": 1, "wounded": 1}] * 2 + [{"dead": 1}]


def test_a_fight_that_everyone_has_left_is_not_said_to_be_unstarted():
    t = table()
    with pytest.raises(ScatheError, match="nobody takes turns"):
        t.play("remove all", "next")
