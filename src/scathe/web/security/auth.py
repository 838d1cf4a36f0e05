"""Checks the GM's secret and the players' join code, and remembers who has claimed a hero and what they may do.

The campaign stores only hashes of browsers' tokens. Open pages survive a restart, and the file lets nobody log in.
"""

import hmac
import secrets
from hashlib import sha256

from scathe.errors import ScatheError
from scathe.table import Campaign
from scathe.table.model.member import Member

_MAX_GM_BROWSERS = 20
_CODE_LETTERS, _CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 8


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode(errors="replace"))


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Keys:
    def __init__(self, campaign: Campaign, chosen_secret: str | None) -> None:
        self._campaign = campaign
        self.secret = chosen_secret or secrets.token_urlsafe(18)
        # Choosing another secret logs out the browsers that logged in with the old one.
        self._binding = chosen_secret or ""
        self._gm_browsers: list[str] = campaign.setting("gm browsers", [])
        self._seats: dict[str, str] = campaign.setting("seats", {})
        self.players_may_act: bool = campaign.setting("players may act", False)
        self._using_table_dice = frozenset[str](campaign.setting("using table dice", []))
        self.join_code: str = campaign.setting("join code", "")
        if not self.join_code:
            self.change_join_code()
        self._ticket_key: str = campaign.setting("ticket key", "")
        if not self._ticket_key:
            self._ticket_key = secrets.token_hex(16)
            campaign.set_setting("ticket key", self._ticket_key)

    def is_secret(self, given: str) -> bool:
        return _same(given, self.secret)

    def admit_gm(self) -> str:
        token = secrets.token_urlsafe(24)
        browsers = [*self._gm_browsers, _hashed(token + self._binding)][-_MAX_GM_BROWSERS:]
        self._campaign.set_setting("gm browsers", browsers)
        self._gm_browsers = browsers
        return token

    def is_gm(self, token: str) -> bool:
        return _hashed(token + self._binding) in self._gm_browsers

    def is_join_code(self, given: str) -> bool:
        return _same(given.lower(), self.join_code)

    def change_join_code(self) -> None:
        """Free every hero, and make the old players' link stop working."""
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self._keep_seats({})
        self._campaign.set_setting("join code", code)
        self.join_code = code

    @property
    def claimed(self) -> frozenset[str]:
        """The identity of each hero that a player has claimed."""
        return frozenset(self._seats)

    def claimed_heroes(self) -> list[Member]:
        """The claimed heroes who are in the party or in the present fight."""
        members = (member for board in self._campaign.boards for member in board.members if not member.is_gone)
        return list({member.identity: member for member in members if member.identity in self._seats}.values())

    def heroes_of(self, token: str) -> frozenset[str]:
        return frozenset(hero for hero, holder in self._seats.items() if holder == _hashed(token))

    def claim(self, hero: str, token: str) -> None:
        if self._seats.get(hero, _hashed(token)) != _hashed(token):
            raise ScatheError("someone else has that character; ask the GM to free it")
        if hero not in self._seats:
            self._keep_seats(self._seats | {hero: _hashed(token)})

    def free(self, hero: str) -> None:
        self._keep_seats({other: holder for other, holder in self._seats.items() if other != hero})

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

    def ticket(self, *parts: object) -> str:
        """An opaque token for an event or a turn. A plain number would let players count the GM's hidden commands."""
        return hmac.new(self._ticket_key.encode(), ascii(parts).encode(), sha256).hexdigest()[:16]

    def _keep_seats(self, seats: dict[str, str]) -> None:
        self._campaign.set_setting("seats", seats)
        self._seats = seats
