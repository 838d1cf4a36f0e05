import json
import re

import httpx2
import pytest

from scathe.web.background.forecast_input import as_encounter
from scathe.web.background.forecasts import Forecasts
from tests.web.visitors import Player, text_of

LURKER = {
    "name": "Zzyzx",
    "level": 7,
    "ac": 613,
    "hp": 719,
    "initiative": 487,
    "constitution": 353,
    "attack": {"name": "Qoph", "bonus": 811, "damage": "1d4+2", "type": "piercing"},
}
SECRETS = re.compile(r"zzyzx|qoph|\b(613|719|487|353|811|362|372)\b", re.IGNORECASE)


@pytest.fixture
def sela(stranger, app_state, ambush):
    player = Player(stranger, app_state, "hers")
    assert player.send("claim", name="Sela").status_code == 200
    return player


def test_players_see_their_own_wounds_and_foes_in_words(gm, sela):
    gm.types("dmg troll 21 slashing", "dmg sela 18 fire")
    seen = text_of(sela.page())
    assert "River Troll bloodied" in seen
    assert "Toughness +6" in seen
    assert re.search("Wounds .* Conditions bloodied 1 Each rank is −1 Toughness.* slowed 1", seen)


def test_a_hidden_wave_changes_not_one_byte(gm, sela):
    gm.types("bran > troll")
    before = sela.page()
    gm.change("/commands/fight", do="join", combatant=LURKER, count=3, hidden=True)
    gm.types(*["dmg zzyzx 2 1 fire"] * 40, "zzyzx 1 frightened 2", "remove zzyzx 3", "undo")
    assert sela.page() == before


def test_the_turn_marker_does_not_pause_for_the_hidden(gm, sela):
    gm.change("/commands/fight", do="join", combatant=LURKER, hidden=True, after="Brannoc")
    gm.types("next")
    during = sela.page()
    gm.types("next")
    assert "River Troll’s turn" in during
    assert sela.page() == during


def test_the_round_turns_for_players_when_only_the_hidden_are_left_to_act(gm, sela):
    gm.change("/commands/fight", do="join", combatant=LURKER, hidden=True, after="Lookout 3")
    gm.types("turn zzyzx")
    during = sela.page()
    gm.types("next")
    assert "Round 2 Brannoc’s turn" in text_of(during)
    assert sela.page() == during


def test_a_secret_effect_shows_in_no_number(gm, sela):
    before = sela.page()
    gm.change("/commands/fight", do="effect", target="Sela", name="curse", secret=True, modifiers={"defense": -2})
    assert sela.page() == before


def test_a_duration_does_not_name_who_caused_it(gm, sela):
    gm.change("/commands/fight", do="join", combatant=LURKER, hidden=True)
    gm.types("sela blinded until end zzyzx")
    assert "blinded" in sela.page()
    assert not SECRETS.search(sela.page())


def test_a_character_has_one_player_until_the_gm_frees_it(gm, sela, stranger, app_state):
    rival = Player(stranger, app_state, "his")
    rival.send("claim", name="Sela", release=True)
    assert rival.send("claim", name="Sela").status_code == 400
    gm.change("/seats/free", hero=gm.app_state.campaign.board.find("Sela").identity)
    assert rival.send("claim", name="Sela").status_code == 200


def test_a_foe_cannot_be_claimed_and_the_refusal_names_none(gm, sela):
    gm.change("/commands/fight", do="join", combatant=LURKER, hidden=True, side="party")
    assert sela.send("claim", name="River Troll").status_code == 400
    assert "Zzyzx" not in sela.send("claim", name="Zzyzy").text


def test_a_player_answers_only_for_the_claimed_character(gm, sela, stranger, app_state, ambush):
    brannoc = Player(stranger, app_state, "his")
    brannoc.send("claim", name="Brannoc")
    gm.types("sela dying 1", "next", "next")
    ticket = sela.ticket()
    assert "ask-" not in brannoc.page()
    assert brannoc.send("answer", ticket=ticket, faces=[1]).status_code == 409
    assert sela.send("answer", ticket=ticket, faces=[15]).status_code == 200
    assert "dying" not in ambush.state()["combatants"]["Sela"]["conditions"]


def test_a_second_tap_does_not_answer_the_next_roll(gm, sela):
    gm.types("sela > troll")
    ticket = sela.ticket()
    assert [sela.send("answer", ticket=ticket, faces=[15]).status_code for _ in range(2)] == [200, 409]
    assert "d6" in text_of(sela.page())


@pytest.mark.parametrize("faces", [[0], [21], [15, 6]])
def test_a_player_gives_only_possible_faces_of_their_own_roll(gm, sela, ambush, faces):
    gm.types("sela > troll")
    assert sela.send("answer", ticket=sela.ticket(), faces=faces).status_code == 400
    assert ambush.waiting.story.ask.label == "attack"


@pytest.mark.parametrize(("who", "asked"), [("table", False), ("players", False), ("party", True), ("all", True)])
def test_the_gm_chooses_whose_rolls_are_asked_for(gm, sela, ambush, who, asked):
    gm.change("/who-rolls", who=who)
    gm.types("bran > troll")
    assert bool(ambush.waiting) == asked


def test_no_byte_sent_to_a_player_holds_a_hidden_or_masked_foes_name_or_numbers(serve):
    table, sent = serve("ambush", "--rules", "toughness"), []

    def keep(answer):
        answer.read()
        sent.append(f"{answer.headers}{answer.text}")

    with httpx2.Client(trust_env=False, timeout=20) as player:
        keep(player.get(table.players_link))
        keep(player.post(f"{table.players_link}/claim", json={"name": "Sela"}))
        with player.stream("GET", f"{table.players_link}/events") as stream:
            lines = stream.iter_lines()

            def do(do, **keys):
                """The note ends the wait, and shows that all before it has been sent."""
                table.do(do, **keys)
                keep(player.get(table.players_link))
                mark = f"mark-{len(sent)}-end"
                table.do("note", text=mark, public=True)
                while mark not in sent[-1]:
                    line = next(lines)
                    sent.append(json.loads(line[6:]) if line.startswith("data: ") else line)
                table.do("undo")

            do("join", combatant=LURKER, mask="Hooded figure")
            do("join", combatant=LURKER | {"name": "Zzyzx the Unseen"}, count=2, hidden=True)
            do("start")
            do("attack", attacker="Sela", target="Zzyzx", dice=[20])
            do("reroll")
            do("undo")
            do("attack", attacker="Zzyzx", target="Sela")
            do("attack", attacker="Zzyzx the Unseen 1", target="Brannoc")
            do("area", targets=["foes"], amount=900, type="fire")
            do("next")
            table.do("attack", attacker="Oriel", target="Sela", ask="party")
            keep(player.get(table.players_link))
    everything = re.sub(r"scathe-player[^;]*|'content-length': '\d+'", "", "\n".join(sent))
    assert "Hooded figure" in everything
    assert not SECRETS.search(everything)
    assert len(SECRETS.findall(table.http.get("/").text)) > 10


def test_one_number_for_several_dice_is_their_sum(gm, sela):
    gm.types("sela > troll +3d6 : 25 9")
    statuses = [sela.send("answer", ticket=sela.ticket(), faces=[sum_]).status_code for sum_ in (2, 19, 11)]
    assert statuses == [400, 400, 200]
    assert "3d6 11" in gm.sees("/")


def test_a_player_who_is_asked_for_a_check_is_told_who_struck(gm, sela):
    before = sela.page().count("River Troll")
    gm.types("rules check=rolled", "troll > sela : 25 9")
    assert "roll Toughness" in text_of(sela.page())
    assert sela.page().count("River Troll") > before


def test_a_player_is_told_what_the_table_rolled_for_them(gm, sela):
    gm.types("sela dying 1", "next", "next")
    face = sela.send("answer", ticket=sela.ticket()).json()["notice"].splitlines()[0].removeprefix("You rolled ")
    assert f"recovery {face} (d20" in gm.sees("/")


def test_players_see_the_uses_left_to_their_own_characters_only(gm, sela):
    gm.change("/commands/fight", do="power", user="Oriel", power="Heal", targets=["Sela"])
    assert "of 3 left" not in text_of(sela.page())
    sela.send("claim", name="Oriel")
    assert "Heal 2 of 3 left" in text_of(sela.page())


def test_a_player_is_told_which_save_to_roll_by_a_name_without_its_level(gm, sela):
    gm.types('set sela name="Sela (Level 3)"', "area sela 4d6 fire reflex 20")
    assert "Sela, roll Reflex save: d20" in text_of(sela.page())


def test_a_fallen_foe_is_simply_down(gm, sela):
    gm.types("dmg lookout 40")
    assert "Lookout 1 down" in text_of(sela.page())
    assert "Lookout 1 dying 1 AC" in gm.sees("/")


def test_a_simulated_fight_that_the_gm_watches_changes_not_one_byte(gm, sela, monkeypatch):
    async def first_fight(_forecasts, _job, snapshot, *_):
        return as_encounter(snapshot)[0], 1

    monkeypatch.setattr(Forecasts, "run", first_fight)
    gm.types("end")
    gm.change("/plans/new", example="barrow")
    before = sela.page()
    for _ in range(2):
        gm.change("/fights/replay", kind="typical", plan="The opened barrow")
        assert "Next step" in gm.sees("/")
    gm.types("resume", "redo", "redo", "area sela 6 fire will 20")
    assert sela.page() == before


def test_what_was_told_before_a_fight_is_not_told_again_after_it(gm, sela):
    gm.types("end")
    gm.change("/commands/party", do="note", text="The rain sets in.", public=True)
    assert "The rain" in sela.page()
    gm.change("/fights/open", example="bridge")
    gm.types("end")
    assert "The rain" not in sela.page()


def test_a_masked_ally_cannot_be_claimed_but_stays_with_the_player_who_holds_it(gm, sela):
    gm.types("mask oriel Stranger", "mask sela Shape")
    assert sela.send("claim", name="Stranger").status_code == 400
    assert "Rapier" in sela.page()
    assert sela.send("claim", name="Shape", release=True).status_code == 200
    assert "Rapier" not in sela.page()


def test_a_sheet_says_what_each_wound_does_and_keeps_thresholds_apart_from_wounds(gm, sela):
    gm.types("rules toughness-balanced")
    assert re.search(r"If you are hit now \(damage\) \d+\+ Bruised .* No wounds or conditions", text_of(sela.page()))
    gm.types("wound sela cracked ribs")
    assert "Wounds cracked ribs It gives slowed 1. It is a rank of Bloodied." in text_of(sela.page())
