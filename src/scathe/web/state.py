"""Everything that a running table holds. It is used from the event loop's thread alone, so it needs no locks."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, cast
from urllib.parse import urlencode

from scathe.table import Campaign, Event, StaleRevisionError
from scathe.web.background.forecast_history import ForecastHistory
from scathe.web.background.forecasts import Forecasts
from scathe.web.background.long_jobs import Studies
from scathe.web.security.auth import Keys
from scathe.web.security.network import Listening
from scathe.web.services.eviction import forget_oldest
from scathe.web.services.live_updates import Changes
from scathe.web.services.uploads import Batches

Answer = dict[str, Any]
"""What a page is told of its change: a `notice` to give, parameters to `show`, or an address to `go` to."""

WhoRolls = Literal["table", "players", "party", "all"]
"""Whose rolls the table stops for: nobody's, those of claimed characters, the party's or everyone's."""

_MAX_ANSWERS_KEPT = 500


@dataclass(frozen=True)
class Stamp:
    """What a page says of a change: the revision that it showed, and an id that stays the same on a retry."""

    revision: int
    request: str


class AppState:
    def __init__(self, campaign: Campaign, listening: Listening, secret: str | None = None) -> None:
        self.campaign, self.listening = campaign, listening
        self.keys = Keys(campaign, secret)
        self.changes = Changes()
        self.forecasts = Forecasts(self.changes.announce)
        self.course = ForecastHistory(campaign, self.forecasts)
        self.studies = Studies(self.changes.announce)
        self.batches = Batches()
        self.renamed_plans: dict[str, str] = {}
        """A click that ends the typing of a new name still carries the old one."""
        self._edits: int = campaign.setting("edits", 0)
        self._answers: dict[str, Answer] = {}
        self._run = secrets.token_hex(4)

    @property
    def revision(self) -> int:
        """Rises with each command, and with each edit of what the campaign keeps outside its log."""
        return self.campaign.revision + self._edits

    @property
    def version(self) -> str:
        """Differs whenever a page of the GM's might."""
        return f"{self._run}-{self.changes.count}"

    @property
    def who_rolls(self) -> WhoRolls:
        return cast(WhoRolls, self.campaign.setting("who rolls", "players"))

    def gm_link(self, url: str) -> str:
        return f"{url}/?{urlencode({'secret': self.keys.secret})}"

    @property
    def players_link(self) -> str:
        return f"{self.listening.shared_url or self.listening.url}/join/{self.keys.join_code}"

    def apply(
        self, command: Mapping[str, Any], revision: int | None = None, request: str | None = None, party: bool = False
    ) -> Event:
        event = self.campaign.apply(command, revision=revision, request=request, party=party)
        self.changed()
        return event

    def apply_from_a_page(self, command: Mapping[str, Any], stamp: Stamp, party: bool) -> Event:
        return self.apply(command, stamp.revision - self._edits, stamp.request, party)

    def edit(self, stamp: Stamp, change: Callable[[], Answer | None]) -> Answer:
        """Make a change that is not simply a command: at most once, and only to what the GM saw."""
        if stamp.request not in self._answers:
            if stamp.revision != self.revision:
                raise StaleRevisionError("the table has changed since you last saw it; look again, and repeat that")
            # Counted first, so that a retry after a crash is stale whether or not the change was made.
            self.campaign.set_setting("edits", self._edits + 1)
            self._edits += 1
            try:
                self._answers[stamp.request] = (change() or {}) | {"revision": self.revision}
            finally:
                self.changed()
            forget_oldest(self._answers, _MAX_ANSWERS_KEPT)
        return self._answers[stamp.request]

    def changed(self) -> None:
        self.course.follow()
        self.changes.announce()

    def close(self) -> None:
        self.changes.close()
        self.forecasts.close()
        self.studies.worker.close()
        self.course.save()
