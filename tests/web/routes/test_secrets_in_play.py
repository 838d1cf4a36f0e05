"""Whatever players and the GM do, what a player is sent does not depend on a secret."""

import re
from contextlib import contextmanager, suppress

import pytest
from fastapi.testclient import TestClient
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scathe.errors import ScatheError
from scathe.web.app import app_for
from scathe.web.background.forecast_history import ForecastHistory
from scathe.web.security.network import Network
from scathe.web.state import AppState
from tests.table.cast import pathfinder, strike, table
from tests.web.visitors import ORIGIN, PORT, Player

ADA = {
    "hp": 4000,
    "reactions": ["reactive strike", "nimble dodge"],
    "shield": {"hardness": 3},
    "slots": {"rank-1": 2},
    "power": [
        {"name": "Burst", "save": "reflex", "dc": 19, "damage": "2d6", "slot": "rank-1", "traits": ["area", "spells"]},
        {"name": "Retribution", "trigger": "ally damaged", "reduces": 5, "strikes": ["melee"]},
    ],
}
VENOM = {"name": "Ygg Venom", "dc": 613, "traits": ["poison"], "stages": [["7d10 poison", "-1 status to will"]]}
SECRET_POWERS = [
    {"name": "Ygg Stench", "trigger": "aura", "save": "will", "dc": 719, "failure": ["-1 status to ac for 1 round"]},
    {"name": "Ygg Riposte", "trigger": "missed", "strikes": ["melee"]},
    {"name": "Ygg Gaze", "save": "will", "dc": 487, "failure": ["slowed 1 for 9 rounds or until it saves"]},
]
SECRET_BLOCK = {"power": SECRET_POWERS, "affliction": [VENOM], "reactions": ["reactive strike"], "hp": 3530}
SECRETS = re.compile(r"zzyzx|qoph|ygg|\b(613|719|487|3530|7d10)\b", re.IGNORECASE)
TICKETS = re.compile(r"\b[0-9a-f]{16}\b|/join/\w+")

MOVES = st.tuples(
    st.just("move"),
    st.sampled_from(["Sword", "Burst", "Demoralize", "Trip", "Stride", "Raise a Shield", "End turn"]),
    st.sampled_from([["Hood"], ["Hood"], ["Dux"], [], ["Hood", "Dux"], ["Zzyzx"], ["Qoph"], ["foes"]]),
)
PLAYER_STEPS = st.one_of(MOVES, MOVES, st.just(("react",)), st.tuples(st.just("dice"), st.booleans()))
TWO_ROUNDS = [
    *(("move", "Burst", ["Hood", "Dux"]), ("move", "Raise a Shield", []), ("move", "Sword", ["Hood"])),
    *(("move", "End turn", []), ("gm", "dux stride"), ("react",), *[("gm", "next")] * 3),
    *(("move", "Sword", ["Qoph"]), ("move", "Sword", ["Hood"]), ("move", "Demoralize", ["Hood"])),
]


def gm_steps(*lines):
    return st.tuples(st.just("gm"), st.sampled_from(lines))


@pytest.fixture(scope="module")
def client():
    """One application serves every example, since building one takes longer than playing it."""
    with pytest.MonkeyPatch.context() as patch, table() as campaign:
        patch.setattr(ForecastHistory, "follow", lambda _: None)
        with TestClient(app_for(AppState(campaign, Network([], PORT, None))), base_url=ORIGIN) as opened:
            yield opened


class Evening:
    """Ada's player faces a masked foe. `sent` gathers all that the player's browser receives."""

    def __init__(self, client, campaign):
        client.app.state.app_state = app_state = AppState(campaign, Network([], PORT, None))
        app_state.seats.let_players_act(True)
        self.campaign, self.player, self.sent = campaign, Player(client, app_state, "hers"), []
        self.player.send("claim", name="Ada")

    def take(self, kind, *words):
        player = self.player
        if kind == "gm":
            self._as_the_gm(words[0])
        elif kind == "dice":
            self._send("dice", own=words[0])
        elif kind == "react":
            self._send("offer", ticket=next(iter(player.offers().values()), "none"))
        else:
            self._send("move", **player.moves().get(words[0], {"move": "strike-1", "ticket": "none"}), targets=words[1])
        self.sent.append(player.page())
        while self.campaign.waiting:
            self._send("answer", ticket=player.ticket())
            self.sent.append(player.page())

    def _send(self, path, **body):
        answer = self.player.send(path, **body)
        self.sent.append(f"{answer.status_code} {answer.text}")

    def _as_the_gm(self, line):
        """The GM's `next` passes over the hidden, who do nothing."""
        with suppress(ScatheError):
            while line == "next" and self.campaign.board.find(self.campaign.turn).hidden:
                self.campaign.apply("next")
            self.campaign.apply(self.campaign.parse(line) | {"ask": ["Ada"]})


@contextmanager
def evening(client, name, block, lurks_after=None):
    cur = {"name": name, "hp": 3530} | block
    with table("pf2e-hp", order=("Ada", name, "Bo", "Dux"), ada=ADA, bo={"hp": 4000}, cur=cur, dux={"hp": 900}) as t:
        t.play(f"mask {name} Hood")
        if lurks_after:
            t.do("join", combatant=pathfinder("Qoph", "foes") | block, hidden=True, after=lurks_after)
        yield Evening(client, t)


@pytest.mark.slow
@settings(max_examples=10)
@example(lurks_after="Ada", steps=TWO_ROUNDS)
@example(lurks_after="Dux", steps=TWO_ROUNDS)
@given(
    lurks_after=st.sampled_from(["Ada", "Dux"]),
    steps=st.lists(
        st.one_of(PLAYER_STEPS, gm_steps("next", "next", "dux > ada", "dux > bo", "dux stride")),
        min_size=4,
        max_size=10,
    ),
)
def test_a_table_with_secrets_sends_a_player_the_same_as_one_without(client, lurks_after, steps):
    immune = {"immunities": ["cold"], "weaknesses": {"acid": 5}, "perception": 30}
    with evening(client, "Cur", {}) as plain:
        for step in steps:
            plain.take(*step)
    with evening(client, "Zzyzx", SECRET_BLOCK | immune, lurks_after) as secret:
        secret.campaign.do("effect", target="Ada", name="Ygg", secret=True, modifiers={"perception": -2})
        for step in steps:
            secret.take(*step)
    assert [TICKETS.sub("", text) for text in secret.sent] == [TICKETS.sub("", text) for text in plain.sent]


@pytest.mark.slow
@settings(max_examples=10)
@example(steps=[*TWO_ROUNDS, ("gm", "qoph uses ygg gaze on ada"), ("gm", "next"), ("gm", "yes"), ("gm", "qoph > ada")])
@given(
    steps=st.lists(
        st.one_of(
            PLAYER_STEPS,
            gm_steps("zzyzx > ada", "qoph > ada", "qoph > bo", "qoph stride", "yes", "yes", "next", "reroll"),
            gm_steps("zzyzx uses ygg gaze on ada", "qoph uses ygg gaze on ada", "qoph grapple ada", "qoph feint ada"),
        ),
        min_size=4,
        max_size=10,
    )
)
def test_no_name_or_number_of_a_secret_foe_reaches_a_player_whatever_it_does_to_them(client, steps):
    bite = {"attack": [strike("Ygg Bite", 40, "1d4", "piercing", on_hit=["Ygg Venom"])]}
    with evening(client, "Zzyzx", SECRET_BLOCK | bite, "Dux") as secret:
        secret.take("gm", "zzyzx > ada")
        assert secret.campaign.of("Ada")["afflictions"]
        for step in steps:
            secret.take(*step)
    # Ada's own Hit Points can come to any number.
    assert not SECRETS.search(re.sub(r"\d+ of 4000", "", TICKETS.sub("", "\n".join(secret.sent))))
