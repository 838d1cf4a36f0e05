"""Hides from players the simulated fights that the GM opens to watch."""

from scathe.table import Campaign
from scathe.table.model.board import Board
from scathe.table.simulation_replay import is_a_replay


def board_for_players(campaign: Campaign) -> Board:
    """The board that players see. It is never a replay, which would give away a fight that they have yet to meet."""
    return campaign.party if is_a_replay(campaign, campaign.board.number) else campaign.board
