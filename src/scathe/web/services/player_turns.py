"""Works out which rolls, moves and reactions one player may send now, and carries them out.

Each thing has a ticket, which the page sends back. A second tap, or one on an outdated page, finds no match.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.table import COMMANDS, Event
from scathe.table.model.events import Offer
from scathe.table.model.member import Member
from scathe.table.rolls.answers import Ask
from scathe.table.simulation_replay import is_a_replay
from scathe.web.services.delaying import is_delaying, with_return_from_delay
from scathe.web.services.known_board import heroes_among, known_board
from scathe.web.services.player_offers import LastTold, apply_to_last_told, last_told, reactions_for, rerolls_for
from scathe.web.state import AppState


class AwaitedAnswer(NamedTuple):
    """A roll or a decision that the table has stopped for."""

    name: str
    ask: Ask
    """Its modifier holds only what the player can know of."""
    ticket: str


class OpenOffer(NamedTuple):
    """A reaction, or a use of Hero Points, that can still be added to the last command that players were told of."""

    name: str
    offer: Offer
    ticket: str
    told: LastTold

    @property
    def is_reroll(self) -> bool:
        return bool(self.offer.command["do"] == "reroll")


class OwnTurn(NamedTuple):
    hero: Member
    ticket: str


class Seat:
    """One browser's view of the table, at one revision."""

    def __init__(self, app_state: AppState, token: str) -> None:
        self.campaign, self.seats, self._auth = app_state.campaign, app_state.seats, app_state.auth
        self.may_roll = app_state.who_rolls != "table"
        self._identities = self.seats.heroes_of(token)
        self.uses_own_dice = bool(self._identities & self.seats.using_own_dice)
        self.board = known_board(self.campaign, self._identities)
        self.heroes = heroes_among(self.board, self._identities)

    def awaited_answer(self) -> AwaitedAnswer | None:
        waiting = self.campaign.waiting
        ask = waiting.story.ask if waiting else None
        if waiting is None or ask is None or ask.gm_only or is_a_replay(self.campaign, waiting.scene):
            return None
        for hero in heroes_among(self.campaign.fight(waiting.scene), self._identities):
            if hero.id == ask.who:
                return AwaitedAnswer(hero.public_name, ask, self._auth.ticket(waiting.id))
        return None

    def open_offers(self) -> list[OpenOffer]:
        is_open = self.seats.players_may_act and self.heroes and self.board.number == self.campaign.board.number
        told = last_told(self.campaign) if is_open else None
        if told is None:
            return []
        return [
            OpenOffer(hero.public_name, offer, self._auth.ticket(told.event.id, offer), told)
            for hero in self.heroes
            for offer in (*reactions_for(self.board, hero, told.event), *rerolls_for(self.board, hero, told.event))
        ]

    def delaying_heroes(self) -> list[Member]:
        return [hero for hero in self.heroes if self.seats.players_may_act and is_delaying(hero)]

    def own_turn(self) -> OwnTurn | None:
        """Its ticket changes with what the hero does, and with nothing that the GM does unseen."""
        scene = self.board.scene
        hero = next((hero for hero in self.heroes if hero.id == scene.turn), None)
        if hero is None or not self.seats.players_may_act:
            return None
        progress = hero.state.actions_spent, hero.state.attacks_made
        return OwnTurn(hero, self._auth.ticket(self.board.number, scene.round, hero.id, progress))

    def make_move(self, hero: Member, command: Mapping[str, object], request: str | None) -> Event:
        with self._acting():
            self._bring_on_turn(hero)
            command = with_return_from_delay(self.campaign, command)
            return self.campaign.apply(self._asking_players(command), request=request)

    def take_offer(self, taken: OpenOffer) -> Event:
        """The table makes any new roll if there are commands to give again, since those cannot wait for an answer."""
        command = taken.offer.command if taken.told.untold else self._asking_players(taken.offer.command)
        with self._acting():
            return apply_to_last_told(self.campaign, command, taken.told)

    @contextmanager
    def _acting(self) -> Iterator[None]:
        if self.campaign.waiting:
            raise ScatheError("the table is waiting for a roll or for the GM; try again in a moment")
        try:
            with self.campaign.all_or_nothing():
                yield
        except ScatheError:  # Its words are for the GM, and could hold a secret.
            raise ScatheError("the table could not do that; tell the GM what you want to do") from None

    def _asking_players(self, command: Mapping[str, object]) -> Mapping[str, object]:
        """A player's command never stops for a foe's roll or decision, since the pause would reveal it."""
        if not self.may_roll or "ask" not in COMMANDS[str(command["do"])].model_fields:
            return command
        rollers = heroes_among(self.board, self.seats.using_own_dice)
        return {**command, "ask": [hero.name for hero in rollers if not hero.hidden]}

    def _bring_on_turn(self, hero: Member) -> None:
        """Hidden combatants who come before the hero Delay. Making the player wait would show that they are there."""
        for _ in self.board.order:
            board = self.campaign.board
            current = board.members[board.scene.turn]
            if current.id == hero.id:
                return
            if not current.hidden:
                break
            self.campaign.apply({"do": "delay" if current.is_here and not current.state.unconscious else "next"})
        raise ScatheError("the turn does not come to this hero next")
