"""What the page offers the GM for one press: reactions, auras, riders such as Grab, and the ways out of conditions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scathe.rules.dice import NONE
from scathe.rules.effects.status import can_act
from scathe.rules.powers.limits import can_trigger
from scathe.rules.powers.records import Trigger
from scathe.table.engine.offers import offers_after_a_hit, offers_for_the_turn
from scathe.table.model.board import Board
from scathe.table.model.events import Event, Offer
from scathe.table.model.member import Member
from scathe.table.views.victory import is_being_fought

_MAX_REACTIONS_SHOWN = 12


class ShownOffer(NamedTuple):
    offer: Offer
    keys: str
    """The shorthand that takes it. Only the offers of the last command have one."""


class Offers(NamedTuple):
    due: Sequence[ShownOffer] = ()
    """The offers of the last command, and those that stay open for the rest of this turn."""
    on_a_move: Sequence[Offer] = ()
    """Reactive Strike and its like. The table has no map, so it cannot see most of the moves that provoke one."""


def open_offers(board: Board, last: Event | None) -> Offers:
    latest = last.story.offers if last and last.scene == board.number else ()
    due = [ShownOffer(offer, "y" if len(latest) == 1 else f"y {number}") for number, offer in enumerate(latest, 1)]
    if board.scene.turn == NONE or not is_being_fought(board):
        return Offers(due)
    member = board.members[board.scene.turn]
    if not (member.is_here and can_act(board.fighter_of(member))):
        return Offers(due)
    offered = {(offer.who, offer.label) for offer in latest}
    lasting = (*offers_after_a_hit(board, member), *offers_for_the_turn(board, member))
    due += [ShownOffer(offer, "") for offer in lasting if (offer.who, offer.label) not in offered]
    enemies = (enemy for enemy in board.in_order() if enemy.side != member.side)
    provoked = (offer for enemy in enemies for offer in _when_provoked(board, enemy, member))
    on_a_move = [offer for offer in provoked if (offer.who, offer.label) not in offered]
    return Offers(due, on_a_move[:_MAX_REACTIONS_SHOWN])


def _when_provoked(board: Board, user: Member, mover: Member) -> Iterator[Offer]:
    for power in board.stats(user).powers:
        if power.trigger == Trigger.PROVOKED and can_trigger(board.rules, board.fighter_of(user), power):
            command = {"do": "power", "user": user.name, "power": power.name, "target": mover.name}
            yield Offer(power.name, user.id, command)
