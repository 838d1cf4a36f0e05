"""Works out which rolls, moves and reactions one player may send now, and carries them out.

Each thing has a ticket, which the page sends back. A second tap, or one on an outdated page, finds no match.
"""

from collections.abc import Mapping
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.table import COMMANDS, Campaign, Event
from scathe.table.model.board import Board
from scathe.table.model.events import Offer
from scathe.table.model.member import Member
from scathe.table.rolls.answers import Ask
from scathe.table.simulation_replay import is_a_replay
from scathe.web.security.auth import Keys
from scathe.web.services.known_board import heroes_among, known_board


class AwaitedAnswer(NamedTuple):
    """A roll or a decision that the table has stopped for."""

    name: str
    ask: Ask
    """Its modifier holds only what the player can know of."""
    ticket: str


class OpenOffer(NamedTuple):
    """A reaction, or a use of Hero Points, that can still be added to the last command."""

    name: str
    offer: Offer
    ticket: str


class OwnTurn(NamedTuple):
    hero: Member
    ticket: str


class Seat:
    """One browser's view of the table, at one revision."""

    def __init__(self, campaign: Campaign, keys: Keys, token: str) -> None:
        self.campaign, self.keys = campaign, keys
        self._identities = keys.heroes_of(token)
        self.board = known_board(campaign, self._identities)
        self.heroes = heroes_among(self.board, self._identities)

    def awaited_answer(self) -> AwaitedAnswer | None:
        waiting = self.campaign.waiting
        ask = waiting.story.ask if waiting else None
        if waiting is None or ask is None or ask.gm_only or is_a_replay(self.campaign, waiting.scene):
            return None
        for hero in heroes_among(self.campaign.fight(waiting.scene), self._identities):
            if hero.id == ask.who:
                return AwaitedAnswer(hero.public_name, ask, self.keys.ticket(waiting.id))
        return None

    def open_offers(self) -> list[OpenOffer]:
        is_open = self.keys.players_may_act and self.heroes and not self.campaign.waiting
        last = self.campaign.journal.to_undo(self.board.number) if is_open else None
        if last is None or not last.scene == self.board.number == self.campaign.board.number:
            return []
        return [
            OpenOffer(hero.public_name, offer, self.keys.ticket(last.id, index))
            for index, offer in enumerate(last.story.offers)
            for hero in self.heroes
            if offer.for_player and offer.who == hero.id and not _is_second_reaction(self.board, hero, offer)
        ]

    def own_turn(self) -> OwnTurn | None:
        """Its ticket changes with what the hero does, and with nothing that the GM does unseen."""
        scene = self.board.scene
        hero = next((hero for hero in self.heroes if hero.id == scene.turn), None)
        if hero is None or not self.keys.players_may_act:
            return None
        progress = hero.state.actions_spent, hero.state.attacks_made
        return OwnTurn(hero, self.keys.ticket(self.board.number, scene.round, hero.id, progress))

    def play(
        self, command: Mapping[str, object], request: str | None, asks_players: bool, turn_of: Member | None
    ) -> Event:
        """Apply a player's command. It never stops for a foe's roll or decision, since the pause would reveal it."""
        campaign = self.campaign
        if campaign.waiting:
            raise ScatheError("the table is waiting for a roll or for the GM; try again in a moment")
        if asks_players and "ask" in COMMANDS[str(command["do"])].model_fields:
            command = {**command, "ask": self._players_to_ask()}
        try:
            with campaign.all_or_nothing():
                if turn_of:
                    self._bring_on_turn(turn_of)
                return campaign.apply(command, request=request)
        except ScatheError:  # Its words are for the GM, and could hold a secret.
            raise ScatheError("the table could not do that; tell the GM what you want to do") from None

    def _players_to_ask(self) -> list[str]:
        return [hero.name for hero in heroes_among(self.board, self.keys.using_own_dice) if not hero.hidden]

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


def _is_second_reaction(board: Board, hero: Member, offer: Offer) -> bool:
    """The command is played again with the reactions already taken, so an earlier one would make two."""
    reactions = {"Shield Block", *(power.name for power in board.stats(hero).powers if power.reaction)}
    return hero.state.reaction_used and offer.label in reactions
