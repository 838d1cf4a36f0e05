"""Remembers which browser has claimed each hero, and what players may do."""

from scathe.errors import ScatheError
from scathe.table import Campaign
from scathe.table.model.member import Member
from scathe.web.security.auth import hashed


class Seats:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._seats: dict[str, str] = campaign.setting("seats", {})
        """For each claimed hero's identity, the hash of its browser's token."""
        self._using_table_dice = frozenset[str](campaign.setting("using table dice", []))
        self.players_may_act: bool = campaign.setting("players may act", False)

    @property
    def claimed(self) -> frozenset[str]:
        """The identity of each hero that a player has claimed."""
        return frozenset(self._seats)

    def claimed_heroes(self) -> list[Member]:
        """The claimed heroes who are in the party or in the present fight."""
        members = (member for board in self._campaign.boards for member in board.members if not member.is_gone)
        return list({member.identity: member for member in members if member.identity in self._seats}.values())

    def heroes_of(self, token: str) -> frozenset[str]:
        return frozenset(hero for hero, holder in self._seats.items() if holder == hashed(token))

    def claim(self, hero: str, token: str) -> None:
        if self._seats.get(hero, hashed(token)) != hashed(token):
            raise ScatheError("someone else has that character; ask the GM to free it")
        if hero not in self._seats:
            self._keep_seats(self._seats | {hero: hashed(token)})

    def free(self, hero: str) -> None:
        self._keep_seats({other: holder for other, holder in self._seats.items() if other != hero})

    def free_all(self) -> None:
        self._keep_seats({})

    def let_players_act(self, allowed: bool) -> None:
        self._campaign.set_setting("players may act", allowed)
        self.players_may_act = allowed

    @property
    def using_own_dice(self) -> frozenset[str]:
        """The identity of each claimed hero whose player wants to be asked for its rolls."""
        return self.claimed - self._using_table_dice

    def choose_dice(self, token: str, own: bool) -> None:
        heroes = self.heroes_of(token)
        using_table_dice = self._using_table_dice - heroes if own else self._using_table_dice | heroes
        self._campaign.set_setting("using table dice", sorted(using_table_dice))
        self._using_table_dice = using_table_dice

    def _keep_seats(self, seats: dict[str, str]) -> None:
        self._campaign.set_setting("seats", seats)
        self._seats = seats
