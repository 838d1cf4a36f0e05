"""No move, target, offer, refusal or question tells a player a secret."""

import pytest

from tests.table.cast import pathfinder
from tests.web.routes.test_player_commands import BURST
from tests.web.visitors import Player, text_of

SHADE = pathfinder("Shade", "foes")


def test_the_hidden_the_dead_and_a_name_behind_a_mask_are_refused_like_nobody(gm, seat, refused, campaign):
    ada = seat()
    gm.change("/commands/fight", do="join", combatant=SHADE, hidden=True)
    gm.types("mask cur Hood", "dux dead")
    assert len({refused(ada.makes, "Sword", name) for name in ("Shade", "Cur", "Dux", "Nobody")}) == 1
    assert ada.makes("Sword", "Hood").is_success
    assert campaign.log(1)[-1].story.command["target"] == "Cur"


def test_a_requirement_of_the_target_is_judged_by_what_can_be_seen(gm, seat, refused):
    ada = seat(ada={"power": [BURST | {"requires": ["target off-guard"]}]})
    before = ada.page()
    gm.types("cur off-guard")
    assert ada.page() == before
    gm.types("dux prone")
    assert "not one of its targets" in refused(ada.makes, "Burst", "Cur")
    assert ada.makes("Burst", "Dux").is_success


def test_a_foes_immunities_and_kind_take_no_move_and_no_target_away(gm, seat):
    ada = seat(ada={"power": [BURST | {"requires": ["target living"], "largest": "medium"}]})
    before = ada.page()
    stats = {"immunities": ["mental", "fire", "prone"], "traits": ["undead", "huge"]}
    gm.change("/commands/fight", do="edit", target="Cur", stats=stats)
    assert ada.page() == before


def test_a_hidden_combatant_delays_if_the_hero_after_it_acts(gm, seat, campaign):
    ada = seat(ada={"shield": {"bonus": 2}})
    gm.change("/commands/fight", do="join", combatant=SHADE, hidden=True, after="Dux")
    ada.makes("Raise a Shield")
    gm.types("next", "next", "next", "next")
    during = ada.page()
    gm.types("next")
    assert ada.page() == during
    gm.types("undo")
    assert ada.makes("Sword", "Cur").is_success
    assert (campaign.state()["turn"], campaign.board.find("Shade").delay) == ("Ada", "waiting")
    assert "Actions left: 2." in ada.page()


def test_a_hero_who_is_hidden_from_the_others_still_has_its_sheet_and_its_turn(gm, seat, stranger, app_state):
    ada = seat()
    gm.types("hide ada")
    assert ada.makes("Sword", "Cur").is_success
    assert "Ada" not in Player(stranger, app_state, "a TV").page()


def test_a_players_move_never_stops_for_a_foes_roll_or_reaction(gm, seat, campaign):
    ada = seat(ada={"power": [BURST | {"traits": ["spells"]}]}, cur={"reactions": ["reactive strike"]})
    gm.change("/who-rolls", who="all")
    ada.makes("Burst", "Cur")
    assert not campaign.waiting
    assert "Reactive Strike" in gm.sees("/")
    assert "Reactive" not in ada.page()


@pytest.mark.parametrize("who_rolls", ["players", "party"])
def test_no_reaction_is_put_to_a_player_because_of_someone_hidden(gm, seat, who_rolls):
    ada = seat(ada={"reactions": ["reactive strike", "nimble dodge"]})
    gm.change("/who-rolls", who=who_rolls)
    gm.types("hide cur")
    before = ada.page()
    for command in ({"do": "action", "user": "Cur", "action": "stride"}, {"do": "attack", "attacker": "Cur"}):
        gm.change("/commands/fight", **command, **({"target": "Ada", "dice": [2]} if "attacker" in command else {}))
        assert "Reactive Strike" in gm.sees("/") or "Nimble Dodge" in gm.sees("/")
        assert ada.page() == before
        gm.types("undo")


def test_a_reaction_that_an_immunity_could_stop_is_left_to_the_gm(gm, seat):
    rebuke = {"name": "Rebuke", "trigger": "hit", "effects": ["frightened 1"], "traits": ["mental"]}
    ada = seat(ada={"power": [rebuke]})
    gm.types("next", "cur > ada : 25 9")
    assert "could use Rebuke" in gm.sees("/")
    assert ada.offers() == {}


def test_a_player_rolls_the_save_against_a_poison_but_learns_neither_its_name_nor_its_dice(gm, seat, campaign):
    venom = {"name": "Qoph", "dc": 31, "traits": ["poison"], "stages": [["3d12 poison", "enfeebled 1"]]}
    ada = seat(cur={"affliction": [venom]}, ada={"hp": 400})
    ada.send("dice", own=True)
    gm.change("/commands/fight", do="affliction", target="Ada", name="Qoph")
    assert "roll Fortitude save" in text_of(ada.page())
    ada.send("answer", ticket=ada.ticket(), faces=[19])
    seen = text_of(ada.page())
    assert not campaign.waiting
    assert "enfeebled 1" in seen
    assert "afflicted" in seen
    assert not any(secret in seen for secret in ("Qoph", "3d12", "stage", "31"))


def test_a_disease_shows_nothing_during_its_onset(gm, seat):
    fever = {"name": "Qoph", "dc": 60, "onset": "1 day", "stages": [["enfeebled 1"]]}
    ada = seat(cur={"affliction": [fever]})
    before = ada.page()
    gm.change("/commands/fight", do="affliction", target="Ada", name="Qoph", dice=[2])
    assert "Qoph" in gm.sees("/")
    assert ada.page() == before


def test_an_effect_is_named_with_its_duration_only_if_it_comes_from_the_party(gm, seat):
    bless = {"name": "Bless", "affects": "allies", "effects": ["+1 status to attack for 2 rounds"]}
    hex_ = {"name": "Qoph", "effects": ["-1 status to ac (DC 613) for 7 rounds", "immune for 1 minute"]}
    ada = seat(bo={"power": [bless]}, cur={"power": [hex_]})
    gm.types("bo casts bless on ada", "cur casts qoph on ada")
    seen = text_of(ada.page())
    assert "Bless +1 status to attack for 2 rounds. From Bo" in seen
    assert "an effect -1 status to ac." in seen
    assert not any(secret in seen for secret in ("Qoph", "7 rounds", "613"))
