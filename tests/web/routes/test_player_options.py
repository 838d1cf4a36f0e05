"""A player flanks, delays, and spends a Hero Point, and an offer outlasts what the GM does unseen."""

import pytest

from tests.table.cast import pathfinder, strike
from tests.web.routes.test_player_commands import BURST, RETRIBUTION, last_command
from tests.web.visitors import Player, text_of

SHADE = pathfinder("Shade", "foes")


def log_of(campaign):
    return "\n".join(line.text for event in campaign.log() for line in event.lines)


def test_a_flanked_foe_is_off_guard_to_a_melee_strike(seat, campaign):
    ada = seat()
    ada.makes("Sword", "Cur", flanked=True)
    assert "− 2 off-guard" in log_of(campaign)
    ada.makes("Sword", "Cur", flanked=False)
    assert log_of(campaign).count("off-guard") == 1


def test_only_a_melee_attack_under_pathfinders_rules_can_flank(seat, refused):
    bow = strike("Bow", 10, "1d6", "piercing") | {"traits": ["ranged"]}
    ada = seat(ada={"attack": [bow], "power": [BURST]})
    assert "flanking" not in ada.page()
    for move in ("Bow", "Burst", "Trip"):
        assert "only a melee attack" in refused(ada.makes, move, "Cur", flanked=True)
    assert "flanking" not in seat("soak").page()


def test_a_hero_delays_and_acts_when_the_turn_in_which_its_player_asked_ends(gm, seat, campaign):
    ada = seat()
    ada.makes("Delay")
    gm.types("next")
    assert campaign.state()["turn"] == "Bo"
    ada.send("act-next", name="Ada", wanted=True)
    assert campaign.state()["turn"] == "Bo"
    assert "Next: Ada" in gm.sees("/")
    gm.types("next")
    assert (campaign.state()["turn"], campaign.state()["order"]) == ("Ada", ["Cur", "Bo", "Ada", "Dux"])
    assert "Delay" not in ada.moves()


def test_another_players_end_of_turn_brings_in_the_one_who_asked(gm, seat, campaign, stranger, app_state):
    ada, bo = seat(), Player(stranger, app_state, "his")
    bo.send("claim", name="Bo")
    ada.makes("Delay")
    gm.types("next")
    ada.send("act-next", name="Ada", wanted=True)
    bo.makes("End turn")
    assert campaign.state()["turn"] == "Ada"


def test_a_player_can_go_back_to_delaying_and_can_ask_for_no_other_hero(gm, seat, campaign, refused):
    ada = seat()
    assert "who is delaying" in refused(ada.send, "act-next", name="Ada", wanted=True)
    ada.makes("Delay")
    for wanted in (True, False):
        ada.send("act-next", name="Ada", wanted=wanted)
    gm.types("next", "delay")
    assert campaign.state()["turn"] == "Dux"
    assert "who is delaying" in refused(ada.send, "act-next", name="Bo", wanted=True)


def test_a_hero_who_has_acted_cannot_delay(seat, refused):
    ada = seat()
    delay = ada.moves()["Delay"]["move"]
    ada.makes("Stride")
    assert "as your turn begins" in refused(ada.send, "move", **ada.moves()["Sword"] | {"move": delay})


def test_asking_during_a_hidden_turn_means_after_the_turn_that_players_see(gm, seat, campaign):
    ada = seat()
    gm.change("/commands/fight", do="join", combatant=SHADE, hidden=True, after="Ada")
    ada.makes("Delay")
    ada.send("act-next", name="Ada", wanted=True)
    before = ada.page()
    gm.types("next")
    assert (campaign.state()["turn"], ada.page()) == ("Cur", before)
    gm.types("next")
    assert campaign.state()["turn"] == "Ada"


def test_a_hero_point_buys_one_reroll_of_the_heros_own_check(gm, seat, campaign, refused):
    ada = seat(ada={"hero_points": 2})
    ada.send("dice", own=True)
    gm.types("ada > cur : n2")
    ticket = ada.rerolls()["attack"]
    ada.send("offer", ticket=ticket)
    for face in (15, 3):
        ada.send("answer", ticket=ada.ticket(), faces=[face])
    assert (campaign.board.find("Cur").state.damage, campaign.board.find("Ada").state.hero_points) == (7, 1)
    assert ada.rerolls() == {}
    assert "no longer on offer" in refused(ada.send, "offer", ticket=ticket)


def test_a_save_is_rerolled_by_the_table_for_a_player_who_leaves_it_the_dice(gm, seat, campaign):
    ada = seat(ada={"hero_points": 1}, cur={"power": [BURST]})
    gm.types("cur casts burst on ada, bo")
    assert ada.send("offer", ticket=ada.rerolls()["save"]).json()["notice"].startswith("You rolled")
    assert "Ada spends a Hero Point" in log_of(campaign)


@pytest.mark.parametrize(
    ("hero_points", "line"), [(0, "ada > cur : n2"), (1, "bo > cur : n2"), (1, "cur > ada : n2"), (1, "check ada will")]
)
def test_no_reroll_is_offered_without_a_point_or_for_anothers_roll_or_a_secret_one(gm, seat, hero_points, line):
    ada = seat(ada={"hero_points": hero_points})
    gm.types(line)
    assert ada.rerolls() == {}


def test_an_offer_outlasts_what_the_gm_does_unseen_and_taking_it_keeps_all_that(gm, seat, campaign):
    ada = seat(ada={"power": [RETRIBUTION]})
    gm.types("next", "cur > bo : 25 9")
    before = ada.page()
    gm.change("/commands/fight", do="join", combatant=SHADE | {"hp": 400}, hidden=True)
    gm.types("dmg shade 20d6", "reroll", "note The roof is about to fall", "set cur ac=31")
    damage = campaign.board.find("Shade").state.damage
    assert ada.page() == before
    assert ada.send("offer", ticket=ada.offers()["Retribution"]).is_success
    assert campaign.board.find("Bo").state.damage == 4
    assert campaign.board.find("Shade").state.damage == damage
    assert campaign.board.stats(campaign.board.find("Cur")).defense == 31
    assert log_of(campaign).count("The roof is about to fall") == 1
    assert last_command(campaign)["do"] == "edit"


def test_an_offer_stays_while_the_table_waits_for_the_gms_secret_roll(gm, seat):
    ada = seat(ada={"power": [RETRIBUTION]})
    gm.types("next", "cur > bo : 25 9")
    before = ada.page()
    gm.change("/commands/fight", do="check", target="Dux", check="will", ask="all")
    assert ada.page() == before


def test_an_offer_lapses_when_players_see_the_turn_move_on(gm, seat):
    ada = seat(ada={"power": [RETRIBUTION]})
    gm.types("next", "cur > bo : 25 9", "next")
    assert "Retribution" not in text_of(ada.page().partition('id="action-bar"')[2])


def test_nothing_changes_if_a_later_command_cannot_be_given_again(gm, seat, refused, campaign):
    ada = seat(ada={"power": [RETRIBUTION]})
    gm.types("next", "cur > bo : 25 9")
    gm.change("/commands/fight", do="rules", ruleset="pf2e-hp", this_fight_only=True)
    assert "tell the GM" in refused(ada.send, "offer", ticket=ada.offers()["Retribution"])
    assert campaign.board.find("Bo").state.damage == 9


def test_of_two_saves_in_one_command_the_player_picks_which_to_reroll(gm, seat, campaign):
    venoms = [{"name": name, "dc": 19, "stages": [["enfeebled 1"]]} for name in ("Qoph", "Resh")]
    bite = strike("Bite", 10, "1d4", "piercing") | {"on_hit": ["Qoph", "Resh"]}
    ada = seat(ada={"hero_points": 1}, cur={"affliction": venoms, "attack": [bite]})
    ada.send("dice", own=True)
    gm.change("/commands/fight", do="attack", attacker="Cur", target="Ada", dice=[15, 1, 18, 2])
    assert list(ada.rerolls()) == ["save 1", "save 2"]
    ada.send("offer", ticket=ada.rerolls()["save 2"])
    ada.send("answer", ticket=ada.ticket(), faces=[19])
    assert [answer.faces for answer in campaign.log(1)[-1].story.answers] == [(15,), (1,), (18,), (19,)]
    assert "give 2 or less" in gm.send("/commands/fight", {"do": "reroll", "roll": "save", "nth": 3}).json()["error"]
