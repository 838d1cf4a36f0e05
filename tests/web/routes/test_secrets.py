"""Secrets follow their combatant through reinforcements, renaming and changes of scene."""

import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.encounters import load_encounter
from scathe.errors import ScatheError
from scathe.table import Campaign
from scathe.table.views.log_export import as_markdown
from scathe.web.rendering import render
from scathe.web.security.network import Network
from scathe.web.services.player_turns import Seat
from scathe.web.state import AppState
from scathe.web.views.players import players_view
from tests.running import scathe
from tests.table.cast import encounter, pathfinder, strike, table

HORDE = pathfinder("Zzyzx", "foes", count=2, template="horde", reinforcements={"each": 2, "total": 8})
HORDE["attack"] = [strike("Qoph", 30, "1d4", "piercing")]
ALLY = pathfinder("Xerxes", "party")
SECRETS = re.compile("zzyzx|qoph|xerxes|ygg", re.IGNORECASE)


def players_page(campaign):
    seat = Seat(AppState(campaign, Network([], 0, None), "secret"), token="")
    return render("players.html", seen=players_view(seat), players_path="/join/code")


LINES = st.sampled_from(
    [
        *(f"dmg zzyzx {number} 60" for number in range(1, 5)),
        *("zzyzx > ada", "xerxes > cur", "ada > zzyzx 1", "cur > xerxes", "area foes 30 fire", "add zzyzx, hidden"),
        *("set zzyzx 2 name=Ygg", "set xerxes name=Yggdrasil", "remove zzyzx 1", "heal all 20", "next", "reroll"),
        *("pause", "resume", "end", "open another"),
    ]
)


@settings(max_examples=40)
@given(
    before=st.lists(st.sampled_from(["zzyzx > ada", "xerxes > cur", "dmg zzyzx 1 60", "next"]), max_size=3),
    disguises=st.tuples(*[st.sampled_from(["hide {}", "mask {} Hooded figure"])] * 2),
    after=st.lists(LINES, min_size=3, max_size=12),
)
def test_players_are_never_sent_a_name_once_it_is_hidden_or_masked(before, disguises, after):
    t = table(more=[HORDE, ALLY])

    def attempt(line):
        with suppress(ScatheError):
            t.open(encounter(ada={"side": "foes"}, bo={"side": "foes"})) if line == "open another" else t.play(line)

    for line in before:
        attempt(line)
    assert SECRETS.search(players_page(t))
    for disguise, kind in zip(disguises, ("Zzyzx", "Xerxes"), strict=True):
        # A group's name stands only for its living, so the dead are named one by one.
        t.play(disguise.format(", ".join(f'"{name}"' for name in t.order if name.startswith(kind))))
    for line in after:
        attempt(line)
        assert not SECRETS.search(players_page(t) + as_markdown(t, for_players=True)), line


def test_reinforcements_and_newcomers_wear_the_mask_of_their_kind_each_with_a_number():
    with Campaign() as campaign:
        campaign.open(load_encounter("rooftops"))
        for line in ("mask cutthroat Shadowy figure", "cutthroat 1 dead", "add cutthroat"):
            campaign.apply(line)
        cutthroats = [each for each in campaign.board.members if each.name.startswith("Cutthroat")]
        assert len(cutthroats) > 6
        assert [each.mask for each in cutthroats] == [f"Shadowy figure {n}" for n in range(1, len(cutthroats) + 1)]
        assert "Cutthroat" not in players_page(campaign)


def test_a_newcomer_is_not_masked_if_players_know_its_kind_by_name():
    t = table(cur={"count": 2})
    t.play("mask cur 1 Old friend", "add cur")
    assert [t.board.find(f"Cur {number}").mask for number in (1, 2, 3)] == ["Old friend", None, None]


def test_a_newcomer_is_masked_like_the_living_of_its_kind_whatever_the_dead_were_called():
    t = table(cur={"count": 2})
    t.play("cur 1 dead", "mask cur Shape", "add cur")
    assert t.board.find("Cur 3").mask == "Shape 3"


def test_narration_that_was_withheld_comes_back_when_its_subject_is_revealed():
    t = table()
    t.play("cur > ada")
    before = players_page(t)
    t.play("hide cur")
    assert "Cur" not in players_page(t)
    t.play("reveal cur")
    assert players_page(t) == before


def test_a_simulated_fight_kept_in_a_campaign_is_not_shown_to_players(tmp_path):
    scathe("run", "ambush", "--seed", "1", "--campaign", tmp_path / "kept.scathe")
    with Campaign(tmp_path / "kept.scathe") as campaign:
        assert campaign.board.find("River Troll")
        assert "Troll" not in players_page(campaign)


def test_half_a_surrogate_pair_in_an_address_is_shown_as_a_question_mark(gm, ambush):
    assert 'value="a?"' in gm.get("/", dialog="command", about='{"do": "note", "text": "a\\ud800"}')
