"""What the page offers the GM for one press: reactions, auras, riders such as Grab, and the ways out of conditions."""

from collections.abc import Iterator
from typing import NamedTuple

from scathe.rules.dice import NONE
from scathe.rules.effects.status import can_act
from scathe.rules.powers.limits import can_trigger
from scathe.rules.powers.power_record import Trigger
from scathe.table import Campaign
from scathe.table.engine.offers import offers_after_a_hit, offers_for_the_turn
from scathe.table.model.board import Board
from scathe.table.model.events import Offer
from scathe.table.model.member import Member
from scathe.table.simulation_replay import is_a_replay
from scathe.table.views.victory import is_being_fought

_MAX_REACTIONS_SHOWN = 12


class Offers(NamedTuple):
    """Each is keyed by the line that takes it. The shorthand numbers the last command's offers in the same way."""

    due: dict[str, Offer]
    """The offers of the last command, and those that stay open for the rest of this turn."""
    on_a_move: dict[str, Offer]
    """Reactive Strike and its like. The table has no map, so it cannot see most of the moves that provoke one."""

    def taken_by(self, line: str) -> Offer | None:
        return (self.due | self.on_a_move).get(" ".join(line.lower().split()))


def open_offers(campaign: Campaign, board: Board) -> Offers:
    if campaign.waiting or is_a_replay(campaign, board.number):
        return Offers({}, {})
    last = campaign.journal.to_undo(board.number)
    latest = last.story.offers if last and last.scene == board.number else ()
    offered = {(offer.who, offer.label) for offer in latest}
    lasting, on_a_move = (
        [offer for offer in offers if (offer.who, offer.label) not in offered] for offers in _for_this_turn(board)
    )
    due, on_a_move = [*latest, *lasting], on_a_move[:_MAX_REACTIONS_SHOWN]
    lines = [f"y {number}" for number in range(1, len(due) + len(on_a_move) + 1)]
    if len(latest or due) == 1:
        lines[0] = "y"
    return Offers(dict(zip(lines, due, strict=False)), dict(zip(lines[len(due) :], on_a_move, strict=True)))


def _for_this_turn(board: Board) -> tuple[list[Offer], list[Offer]]:
    """What the one whose turn it is can still do, and what its enemies can do if it moves."""
    if board.scene.turn == NONE or not is_being_fought(board):
        return [], []
    member = board.members[board.scene.turn]
    if not (member.is_here and can_act(board.fighter_of(member))):
        return [], []
    enemies = (enemy for enemy in board.in_order() if enemy.side != member.side)
    provoked = [offer for enemy in enemies for offer in _when_provoked(board, enemy, member)]
    return [*offers_after_a_hit(board, member), *offers_for_the_turn(board, member)], provoked


def _when_provoked(board: Board, user: Member, mover: Member) -> Iterator[Offer]:
    for power in board.stats(user).powers:
        if power.trigger == Trigger.PROVOKED and can_trigger(board.rules, board.fighter_of(user), power):
            command = {"do": "power", "user": user.name, "power": power.name, "target": mover.name}
            yield Offer(power.name, user.id, command)
