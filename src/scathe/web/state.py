"""Everything that a running table holds. It is used from the event loop's thread alone, so it needs no locks."""

import secrets
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, cast
from urllib.parse import urlencode

from cachetools import LRUCache

from scathe.table import Campaign, Event, StaleRevisionError
from scathe.table.model.board import Board
from scathe.web.background.forecast_history import ForecastHistory
from scathe.web.background.forecasts import Forecasts
from scathe.web.background.long_jobs import LongJobs
from scathe.web.background.trial_duels import TrialDuels
from scathe.web.security.auth import Auth
from scathe.web.security.network import Network
from scathe.web.security.seats import Seats
from scathe.web.services.live_updates import LiveUpdates
from scathe.web.services.uploads import Batches

Reply = dict[str, Any]
"""The reply to a change that a page sent: a `notice` to display, parameters to `show`, or an address to `go` to."""

WhoRolls = Literal["table", "players", "party", "all"]
"""Whose rolls the table stops for: nobody's, those of claimed characters, the party's or everyone's."""

_MAX_REPLIES_KEPT, _MAX_PREVIEWS_KEPT = 500, 4


@dataclass(frozen=True)
class Stamp:
    """Comes with each change from a page: the revision that it was showing, and an id that a retry repeats."""

    revision: int
    request: str


class AppState:
    def __init__(self, campaign: Campaign, network: Network, secret: str | None = None) -> None:
        self.campaign, self.network = campaign, network
        self.auth, self.seats = Auth(campaign, secret), Seats(campaign)
        self.live_updates = LiveUpdates()
        self.forecasts = Forecasts(self.live_updates.announce)
        self.forecast_history = ForecastHistory(campaign, self.forecasts)
        self.long_jobs = LongJobs(self.live_updates.announce)
        self.trial_duels = TrialDuels(self.live_updates.announce)
        self.batches = Batches()
        self.renamed_plans: dict[str, str] = {}
        """The new name of each renamed prepared fight. The click that commits a new name still sends the old one."""
        self._edits: int = campaign.setting("edits", 0)
        self._players_choices = 0
        self._replies: LRUCache[str, Reply] = LRUCache(_MAX_REPLIES_KEPT)
        self._previews: LRUCache[Hashable, Board] = LRUCache(_MAX_PREVIEWS_KEPT)
        self._run_id = secrets.token_hex(4)

    @property
    def revision(self) -> int:
        """Rises with each command, and with each edit of what the campaign keeps outside its log."""
        return self.campaign.revision + self._edits

    @property
    def version(self) -> str:
        """Changes whenever one of the GM's pages may need to be redrawn."""
        return f"{self._run_id}-{self.live_updates.count}"

    @property
    def players_version(self) -> tuple[int, int]:
        """Changes whenever a player's page may need to be redrawn. Unlike `version`, a new forecast leaves it alone."""
        return self.revision, self._players_choices

    @property
    def who_rolls(self) -> WhoRolls:
        return cast(WhoRolls, self.campaign.setting("who rolls", "players"))

    def gm_link(self, url: str) -> str:
        return f"{url}/?{urlencode({'secret': self.auth.secret})}"

    @property
    def players_link(self) -> str:
        return f"{self.network.shared_url or self.network.url}/join/{self.auth.join_code}"

    def apply(
        self, command: Mapping[str, Any], revision: int | None = None, request: str | None = None, party: bool = False
    ) -> Event:
        event = self.campaign.apply(command, revision=revision, request=request, party=party)
        self.changed()
        return event

    def apply_from_a_page(self, command: Mapping[str, Any], stamp: Stamp, party: bool) -> Event:
        return self.apply(command, stamp.revision - self._edits, stamp.request, party)

    def edit(self, stamp: Stamp, change: Callable[[], Reply | None]) -> Reply:
        """Makes a change other than a command. It is made at most once, and only if the GM's page was up to date."""
        if stamp.request not in self._replies:
            if stamp.revision != self.revision:
                raise StaleRevisionError("the table has changed since you last saw it; look again, and repeat that")
            # The edit is counted first, so a retry after a crash is refused whether or not the change was made.
            self.campaign.set_setting("edits", self._edits + 1)
            self._edits += 1
            try:
                self._replies[stamp.request] = (change() or {}) | {"revision": self.revision}
            finally:
                self.changed()
        return self._replies[stamp.request]

    def preview(self, key: Hashable, set_out: Callable[[], Board]) -> Board:
        """A fight that is only being tried out. It is set out once for each `key`, until the campaign changes."""
        if (key, self.revision) not in self._previews:
            self._previews[key, self.revision] = set_out()
        return self._previews[key, self.revision]

    def changed(self) -> None:
        self.forecast_history.follow()
        self.live_updates.announce()

    def player_chose(self) -> None:
        """A player has changed something that is not a command, such as which hero is theirs."""
        self._players_choices += 1
        self.live_updates.announce()

    def close(self) -> None:
        self.live_updates.close()
        self.forecasts.close()
        self.long_jobs.worker.close()
        self.trial_duels.worker.close()
        self.forecast_history.save()
