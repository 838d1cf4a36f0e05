"""Checks the GM's secret and the players' join code, and signs the tickets that players' pages send back.

The campaign stores only hashes of browsers' tokens. Open pages survive a restart, and the file lets nobody log in.
"""

import hmac
import secrets
from hashlib import sha256

from scathe.table import Campaign

_MAX_GM_BROWSERS = 20
_CODE_LETTERS, _CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 8


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode(errors="replace"))


def hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Auth:
    def __init__(self, campaign: Campaign, chosen_secret: str | None) -> None:
        self._campaign = campaign
        self.secret = chosen_secret or secrets.token_urlsafe(18)
        # Choosing another secret logs out the browsers that logged in with the old one.
        self._binding = chosen_secret or ""
        self._gm_browsers: list[str] = campaign.setting("gm browsers", [])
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
        browsers = [*self._gm_browsers, hashed(token + self._binding)][-_MAX_GM_BROWSERS:]
        self._campaign.set_setting("gm browsers", browsers)
        self._gm_browsers = browsers
        return token

    def is_gm(self, token: str) -> bool:
        return hashed(token + self._binding) in self._gm_browsers

    def is_join_code(self, given: str) -> bool:
        return _same(given.lower(), self.join_code)

    def change_join_code(self) -> None:
        """The players' old link stops working."""
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self._campaign.set_setting("join code", code)
        self.join_code = code

    def ticket(self, *parts: object) -> str:
        """An opaque token for an event or a turn. A plain number would let players count the GM's hidden commands."""
        return hmac.new(self._ticket_key.encode(), ascii(parts).encode(), sha256).hexdigest()[:16]
