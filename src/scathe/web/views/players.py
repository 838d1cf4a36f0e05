"""Everything that players are shown. Their page gets only these values, so whatever is left out here stays secret."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import NamedTuple

from scathe.roster.combatant import PARTY
from scathe.table import Campaign, Event
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.scene import PARTY_SCENE
from scathe.table.views.cards import Card, card_of
from scathe.table.views.player_log import text_for_players
from scathe.web.services.delaying import acting_next
from scathe.web.services.known_board import PLAIN_TO_SEE
from scathe.web.services.player_turns import AwaitedAnswer, OpenOffer, Seat
from scathe.web.views.hero_marks import Mark, marks_of
from scathe.web.views.hero_sheet import Sheet, sheet_of
from scathe.web.views.short_names import public_name_shortener

_LINES_SHOWN = 8


class OrderRow(NamedTuple):
    name: str
    is_hero: bool
    has_turn: bool
    health: str
    marks: tuple[Mark, ...]
    wounds: tuple[str, ...]


class OfferButton(NamedTuple):
    hero: str
    label: str
    ticket: str


class PlayersView(NamedTuple):
    in_a_fight: bool
    round: int
    order: list[OrderRow]
    sheets: list[Sheet]
    unclaimed: list[str]
    story: list[str]
    """The latest line first."""
    awaited: AwaitedAnswer | None
    reactions: list[OfferButton]
    rerolls: list[OfferButton]
    delaying: dict[str, bool]
    """For each of the player's heroes who is delaying, whether the player has asked to act after this turn."""
    turn_ticket: str | None
    """It is given while the player may take a turn."""
    uses_own_dice: bool
    may_roll: bool
    """The GM lets players roll their own dice."""
    short: Callable[[str], str]
    """Leaves the levels out of the names in a text."""


def claimable_heroes(seat: Seat) -> dict[str, Member]:
    """By the names that players know them by. A masked hero's sheet is only for the player who already holds it."""
    heroes = (hero for hero in seat.board.present() if hero.side == PARTY and not (hero.hidden or hero.mask))
    return {hero.public_name: hero for hero in (*heroes, *seat.heroes)}


def players_view(seat: Seat) -> PlayersView:
    campaign, board, turn, offers = seat.campaign, seat.board, seat.own_turn(), seat.open_offers()
    return PlayersView(
        in_a_fight=board.number != PARTY_SCENE,
        round=board.scene.round,
        order=[_order_row(board, card_of(board, member)) for member in board.in_order() if not member.hidden],
        sheets=[sheet_of(board, hero) for hero in seat.heroes],
        unclaimed=[name for name, hero in claimable_heroes(seat).items() if hero.identity not in seat.seats.claimed],
        story=_story(campaign, board),
        awaited=seat.awaited_answer(),
        reactions=_buttons(offer for offer in offers if not offer.is_reroll),
        rerolls=_buttons(offer for offer in offers if offer.is_reroll),
        delaying={hero.public_name: hero in acting_next(campaign, board) for hero in seat.delaying_heroes()},
        turn_ticket=turn.ticket if turn else None,
        uses_own_dice=seat.uses_own_dice,
        may_roll=seat.may_roll,
        short=public_name_shortener(board),
    )


def _buttons(offers: Iterable[OpenOffer]) -> list[OfferButton]:
    return [OfferButton(open_offer.name, open_offer.offer.label, open_offer.ticket) for open_offer in offers]


def _order_row(board: Board, card: Card) -> OrderRow:
    has_turn = card.member.id == board.scene.turn
    if card.member.side == PARTY:
        return OrderRow(card.public_name, True, has_turn, card.health, tuple(marks_of(board, card)), tuple(card.wounds))
    badges = (
        badge for badge in card.badges if badge.kind in ("condition", "persistent", "shield") and card.takes_turns
    )
    marks = tuple(Mark(badge.name) for badge in badges if badge.name in PLAIN_TO_SEE or badge.kind == "persistent")
    return OrderRow(card.public_name, False, has_turn, card.health, marks, ())


def public_lines(board: Board, events: Iterable[Event]) -> list[str]:
    """Headings are left out: one that was missing would show that a hidden combatant has the turn."""
    lines = (line for event in events for line in event.lines if line.kind != "heading")
    short = public_name_shortener(board)
    return [short(text) for line in lines if (text := text_for_players(board, line))]


def _story(campaign: Campaign, board: Board) -> list[str]:
    """It looks back as far as this scene goes, so that commands which players cannot see push no line off the page."""
    limit = 4 * _LINES_SHOWN
    waiting = [campaign.waiting] if campaign.waiting and campaign.waiting.scene == board.number else []
    while True:
        latest_first = [*waiting, *campaign.log(limit, fight=board.number)[::-1]]
        events = list(takewhile(lambda event: event.scene == board.number, latest_first))
        lines = public_lines(board, reversed(events))[::-1]
        if len(lines) >= _LINES_SHOWN or len(events) < len(latest_first) or limit >= campaign.revision:
            return lines[:_LINES_SHOWN]
        limit *= 4
