"""Which fights are simulated ones that the GM opened to watch. Players are not shown those."""

from scathe.table import Campaign
from scathe.table.model.board import Board


def mark_as_a_replay(campaign: Campaign) -> None:
    campaign.set_setting(f"replay {campaign.board.number}", True)


def is_a_replay(campaign: Campaign, fight: int) -> bool:
    return bool(campaign.setting(f"replay {fight}"))


def board_for_players(campaign: Campaign) -> Board:
    """A replay would give away a fight that they have yet to meet."""
    return campaign.party if is_a_replay(campaign, campaign.board.number) else campaign.board
