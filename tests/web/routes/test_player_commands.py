"""A player takes a turn and a reaction, as far as the GM allows and no further."""

import pytest

from scathe.web.security.seats import Seats
from tests.table.cast import strike
from tests.web.visitors import Player, text_of

FEAR = {
    "name": "Fear",
    "save": "will",
    "dc": 19,
    "slot": "rank-1",
    "failure": ["frightened 2"],
    "text": "A cold dread.",
}
BURST = {"name": "Burst", "save": "reflex", "dc": 19, "damage": "2d6", "type": "fire", "traits": ["area"]}
MEND = {"name": "Mend", "heal": "1d8", "actions": 1}
RETRIBUTION = {"name": "Retribution", "trigger": "ally damaged", "reduces": 5}


def last_command(campaign):
    return campaign.log(1)[-1].story.command


def test_players_may_not_act_until_the_gm_allows_it_and_the_campaign_keeps_that(gm, campaign):
    assert not Seats(campaign).players_may_act
    gm.change("/seats/acting", allowed=True)
    assert Seats(campaign).players_may_act


def test_once_the_gm_forbids_it_an_open_page_can_neither_move_nor_react(gm, seat, refused):
    ada = seat(ada={"power": [RETRIBUTION]})
    gm.types("cur > bo : 25 6")
    sword, offer = ada.moves()["Sword"], ada.offers()["Retribution"]
    gm.change("/seats/acting", allowed=False)
    assert (ada.moves(), ada.offers()) == ({}, {})
    assert "the GM enters" in refused(ada.send, "move", **sword, targets=["Cur"])
    assert "the GM enters" in refused(ada.send, "offer", ticket=offer)


def test_a_player_strikes_casts_and_ends_the_turn(seat, campaign):
    ada = seat(ada={"power": [FEAR], "slots": {"rank-1": 2}})
    assert "A cold dread." in ada.page()
    assert ada.makes("Sword", "Dux").json()["notice"].startswith("You rolled ")
    assert last_command(campaign).items() >= {"do": "attack", "attacker": "Ada", "target": "Dux"}.items()
    assert "Sword +5," in text_of(ada.page())
    ada.makes("Fear", "Cur")
    assert "1 of 2 left" in ada.page()
    assert "Actions left: 0." in ada.page()
    ada.makes("End turn")
    assert (campaign.state()["turn"], ada.moves()) == ("Cur", {})


def test_a_player_with_their_own_dice_is_asked_for_each_roll(gm, seat, campaign, refused):
    ada = seat()
    ada.send("dice", own=True)
    stride = ada.moves()["Stride"]
    ada.makes("Sword", "Cur")
    assert "waiting for a roll" in refused(ada.send, "move", **stride)
    for face in (15, 3):
        ada.send("answer", ticket=ada.ticket(), faces=[face])
    assert campaign.board.find("Cur").state.damage == 7


def test_a_player_is_not_asked_for_rolls_if_either_they_or_the_gm_leave_those_to_the_table(gm, seat, campaign):
    ada = seat()
    gm.types("ada > cur")
    assert not campaign.waiting
    ada.send("dice", own=True)
    gm.change("/who-rolls", who="table")
    assert ada.makes("Sword", "Cur").is_success
    assert not campaign.waiting


def test_the_second_of_two_strikes_of_one_name_is_the_one_that_is_made(seat, campaign):
    ada = seat(ada={"attack": [strike("Knife", 10, "1d4", "piercing"), strike("Knife", 40, "1d4", "fire")]})
    ada.makes("Knife", "Cur")
    assert [answer.label for answer in campaign.log(1)[-1].story.answers] == ["attack", "fire"]


@pytest.mark.parametrize(
    "extra",
    [{"do": "heal"}, {"attacker": "Bo"}, {"dice": [20]}, {"override": {"attack": 99}}, {"modifiers": {"attack": 9}}],
)
def test_a_request_can_hold_no_command_and_no_override(seat, refused, extra):
    ada = seat()
    assert next(iter(extra)) in refused(ada.send, "move", **ada.moves()["Sword"], targets=["Cur"], **extra)


def test_only_the_heros_own_player_acts_and_only_in_its_turn(gm, seat, refused, stranger, app_state):
    ada, bo = seat(), Player(stranger, app_state, "his")
    sword = ada.moves()["Sword"] | {"targets": ["Cur"]}
    assert refused(bo.send, "move", **sword) == "it is not your turn"
    bo.send("claim", name="Bo")
    assert refused(bo.send, "move", **sword) == "it is not your turn"
    gm.types("next")
    assert refused(ada.send, "move", **sword) == "it is not your turn"


def test_a_move_that_is_not_listed_is_refused(seat, refused):
    ada = seat()
    assert "not one of your moves" in refused(ada.send, "move", **ada.moves()["Sword"] | {"move": "power-1"})


def test_a_second_tap_does_not_make_a_second_strike(seat, refused):
    ada = seat()
    sword = ada.moves()["Sword"] | {"targets": ["Cur"]}
    ada.send("move", **sword)
    assert "has moved on" in refused(ada.send, "move", **sword)


def test_a_free_action_that_is_sent_again_after_a_lost_answer_is_done_once(seat, campaign):
    ada = seat(ada={"power": [MEND | {"actions": 0, "uses": 3}]})
    ada.cookie["idempotency-key"] = "once"
    assert [ada.makes("Mend", "Bo").status_code for _ in range(2)] == [200, 200]
    assert "2 of 3 left" in ada.page()


@pytest.mark.parametrize(
    ("power", "before", "reason"),
    [
        (FEAR, ["ada > cur", "ada > cur"], "you have only 1 action left"),
        (FEAR, ["ada slowed 3"], "you have no actions left"),
        (FEAR | {"actions": 1}, ["ada casts fear on cur"], "it has no use left"),
        (BURST | {"actions": 1, "recharge": 2}, ["ada casts burst on cur"], "it has not recharged"),
        (BURST | {"actions": 1, "traits": ["flourish"]}, ["ada casts burst on cur"], "second flourish"),
        ({"name": "Coup", "strikes": 1, "actions": 1, "traits": ["finisher"]}, ["ada uses coup on cur"], "a finisher"),
        ({"name": "Volley", "strikes": ["ranged"]}, [], "no attack that suits it"),
        (BURST | {"requires": ["prone"]}, [], "it requires: prone"),
        (BURST | {"requires": ["hit"]}, [], "nobody in sight is a target"),
        (BURST, ["ada paralyzed"], "you cannot act"),
        (BURST, ["ada confused"], "not in control"),
        (BURST, ["ada restrained"], "you are restrained"),
        (RETRIBUTION, [], "it is offered when it applies"),
        (BURST | {"trigger": "other"}, [], "tell the GM"),
    ],
)
def test_a_limit_is_shown_and_refused(gm, seat, refused, power, before, reason):
    ada = seat(ada={"power": [power], "slots": {"rank-1": 1}}, cur={"hp": 400})
    gm.types(*before)
    assert reason in text_of(ada.page())
    assert reason in refused(ada.makes, power["name"], "Cur")


@pytest.mark.parametrize(("rules", "strikes"), [("pf2e-hp", 3), ("toughness", 3), ("soak", 2), ("d20-hp", 2)])
def test_a_turn_has_only_so_many_strikes(seat, refused, rules, strikes):
    ada = seat(rules, ada={"strikes": 2, "attack": [strike("Sword", -40, "1d4", "slashing")]})
    assert all(ada.makes("Sword", "Cur").is_success for _ in range(strikes))
    assert "left" in refused(ada.makes, "Sword", "Cur")


def test_outside_pathfinder_a_strike_uses_up_the_turns_one_action(seat, refused):
    ada = seat("soak", ada={"power": [MEND]})
    ada.makes("Sword", "Cur")
    assert "no actions left" in refused(ada.makes, "Mend", "Bo")


def test_the_restrained_can_only_escape_and_the_unconscious_can_do_nothing(gm, seat, refused):
    ada = seat()
    ending = ada.moves()["End turn"]
    gm.types("ada restrained")
    assert ada.moves().keys() == {"Sword", "Escape", "Delay", "End turn"}
    gm.types("ada unconscious")
    assert "the GM ends the turn" in refused(ada.send, "move", **ending)


def test_a_shield_is_raised_once(seat, refused):
    ada = seat(ada={"shield": {"bonus": 2}})
    ada.makes("Raise a Shield")
    assert "AC 22" in text_of(ada.page())
    assert "already raised" in refused(ada.makes, "Raise a Shield")


@pytest.mark.parametrize(
    ("move", "targets", "reason"),
    [
        ("Sword", [], "pick one target"),
        ("Sword", ["Cur", "Dux"], "pick one target"),
        ("Sword", ["Bo"], "not one of its targets"),
        ("Burst", ["foes"], "not one of its targets"),
        ("Mend", ["Cur"], "not one of its targets"),
        ("Stride", ["Cur"], "not one of its targets"),
    ],
)
def test_only_the_listed_targets_can_be_picked(seat, refused, move, targets, reason):
    assert reason in refused(seat(ada={"power": [BURST, MEND]}).makes, move, *targets)


def test_an_area_takes_any_number_of_the_foes_in_sight(seat, campaign):
    seat(ada={"power": [BURST]}).makes("Burst", "Cur", "Dux")
    assert last_command(campaign)["targets"] == ["Cur", "Dux"]


def test_a_foe_is_demoralized_only_once(seat, refused):
    ada = seat()
    ada.makes("Demoralize", "Cur")
    assert "not one of its targets" in refused(ada.makes, "Demoralize", "Cur")


def test_a_player_takes_their_own_reaction_once(gm, seat, refused, campaign, stranger, app_state):
    ada, bo = seat(ada={"power": [RETRIBUTION]}), Player(stranger, app_state, "his")
    bo.send("claim", name="Bo")
    gm.types("next", "cur > bo : 25 9")
    ticket = ada.offers()["Retribution"]
    assert "no longer on offer" in refused(bo.send, "offer", ticket=ticket)
    ada.send("offer", ticket=ticket)
    assert campaign.board.find("Bo").state.damage == 4
    assert "no longer on offer" in refused(ada.send, "offer", ticket=ticket)
    assert "Reaction not available" in ada.page()


def test_an_offer_lapses_when_the_game_moves_on(gm, seat, refused):
    ada = seat(ada={"power": [RETRIBUTION]})
    gm.types("next", "cur > bo : 25 9")
    ticket = ada.offers()["Retribution"]
    gm.types("cur > bo : 20 9")
    assert "no longer on offer" in refused(ada.send, "offer", ticket=ticket)


def test_two_reactions_cannot_be_taken_against_one_blow(gm, seat):
    ada = seat(ada={"reactions": ["nimble dodge"], "shield": {"hardness": 3}})
    ada.makes("Raise a Shield")
    gm.types("next", "cur > ada : 27 9")
    assert ada.offers().keys() == {"Nimble Dodge", "Shield Block"}
    ada.send("offer", ticket=ada.offers()["Shield Block"])
    assert ada.offers() == {}
    gm.types("cur > ada : 24 9")
    assert ada.offers() == {}
