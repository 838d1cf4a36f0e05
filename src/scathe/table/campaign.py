"""A campaign: the party, its fights, and the log of everything that was done."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from secrets import randbits
from typing import Any, Self

from platformdirs import user_data_path

from scathe.dice.stream import MASK, Stream, begin, below
from scathe.encounters import Encounter
from scathe.errors import ScatheError, located, unknown
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset
from scathe.table import shorthand
from scathe.table.commands import Command, fights, read_command
from scathe.table.engine.dispatcher import Dispatcher
from scathe.table.model.board import Board
from scathe.table.model.command_keys import CommandKeys
from scathe.table.model.events import Event
from scathe.table.model.member import Member
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.model.scene import PARTY_SCENE
from scathe.table.preparation.keeping_imports import heroes_to_update, keep_import, undo_or_redo_import
from scathe.table.storage.collections import EditableCollection, read_setting, write_setting
from scathe.table.storage.database import Store
from scathe.table.storage.journal import Journal
from scathe.table.storage.library import Library
from scathe.table.views.fight_list import FightListing, listings_of
from scathe.table.views.state_json import SceneState, state_of
from scathe.table.views.victory import is_decided

LONGEST_REQUEST_ID = 200


class StaleRevisionError(ScatheError):
    """The command was meant for a state that has since changed. Nothing was done."""


def default_path() -> Path:
    try:
        return user_data_path("scathe", appauthor=False) / "campaign.scathe"
    except RuntimeError:
        raise ScatheError("you have no home folder to keep a campaign in; name a file with --campaign") from None


class Campaign:
    """Opens or creates the file at `path`, and holds it until `close`. With no path it lives in memory.

    Use it from one thread at a time. `seed` fixes the dice that the table rolls.
    """

    def __init__(self, path: Path | str | None = None, seed: int | None = None) -> None:
        self.path = None if path is None else Path(path)
        self._store = Store(self.path)
        self.prepared = EditableCollection(self._store, PreparedFight, "prepared fight")
        self.house_rules = EditableCollection(self._store, Ruleset, "house rules")
        self.library = Library(self._store)
        try:
            self.journal = Journal(self._store)
            dice = Stream()
            begin(dice, randbits(64) if seed is None else seed & MASK, 0)
            self._dispatcher = Dispatcher(self.journal, partial(below, dice), self.prepared.get)
            if not self.journal.revision:
                self.journal.save([self._dispatcher.scenes.first_step()])
        except ScatheError:
            self.close()
            raise

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def apply(
        self,
        command: Command | Mapping[str, Any] | str,
        *,
        revision: int | None = None,
        request: str | None = None,
        party: bool = False,
    ) -> Event:
        """Carry out a command, or a line of shorthand. It is on disk when this returns; a refusal changes nothing.

        It is refused if `revision` is not the present one. If a command with the same `request` id has been carried
        out, nothing is done again. With `party`, it applies to the party even while a fight is being played.
        """
        if request is not None:
            if not (0 < len(request) <= LONGEST_REQUEST_ID and request.isprintable()):
                raise ScatheError(f"the request id is not valid; use 1 to {LONGEST_REQUEST_ID} printable characters")
            if earlier := self.journal.requested(request):
                return replace(earlier, repeated=True)
        if revision is not None and revision != self.revision:
            raise StaleRevisionError("the table has changed since you last saw it; look again, and repeat the command")
        scene = PARTY_SCENE if party else self.journal.current
        read = read_command(self.parse(command, party) if isinstance(command, str) else command)
        with located(read.do):
            steps = self._dispatcher.steps(read, scene)
        if steps[-1].new_standing is None:
            return self.journal.save(steps, request)
        with self.all_or_nothing():
            undo_or_redo_import(self, *steps[-1].new_standing)
            return self.journal.save(steps, request)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """The commands applied inside are saved together on leaving or, if anything is raised, not at all."""
        try:
            with self._store.transaction():
                yield
        except BaseException:
            self.journal.reload()
            raise

    def parse(self, line: str, party: bool = False) -> CommandKeys:
        """The command that a line of shorthand stands for."""
        return shorthand.parse(line, self._context(party))

    def complete(self, line: str, party: bool = False) -> list[shorthand.Completion]:
        """The words that could finish a line of shorthand, the likeliest first."""
        return shorthand.complete(line, self._context(party))

    def members_named(self, words: str) -> list[Member]:
        """The combatants that these words name in the shorthand."""
        return shorthand.Reader(words, self._context(party=False)).combatants()

    def _context(self, party: bool) -> shorthand.Context:
        waiting = self.waiting
        ask = waiting.story.ask if waiting else None
        board = self.party if party else self.board
        last = self.journal.to_undo(board.number)
        return shorthand.Context(board, ask, self.library, self.prepared, last.story if last else None)

    def open(self, encounter: Encounter | PreparedFight, trial: bool = False) -> Event:
        """Open a new fight. A `trial` neither takes wounds from the party nor leaves any on it."""
        plan = encounter if isinstance(encounter, PreparedFight) else PreparedFight.of(encounter)
        return self.apply(fights.Open(encounter=plan, trial=trial))

    def preview(self, plan: PreparedFight, trial: bool = False) -> Board:
        """The board that opening this prepared fight would give, using the party's saved wounds and stat blocks."""
        return self._dispatcher.scenes.preview(plan, trial)

    @property
    def revision(self) -> int:
        """A number that rises with every event, including undo, redo, a request for a roll and a change of fight."""
        return self.journal.revision

    @property
    def board(self) -> Board:
        """The fight being played or, between fights, the party. It is a snapshot, which no later command changes."""
        return self.journal.board(self.journal.current)

    @property
    def party(self) -> Board:
        return self.journal.board(PARTY_SCENE)

    @property
    def boards(self) -> list[Board]:
        """The party, and the fight if one is being played."""
        return [self.party, self.board] if self.in_a_fight else [self.party]

    @property
    def in_a_fight(self) -> bool:
        return self.journal.current != PARTY_SCENE

    @property
    def under_way(self) -> bool:
        """Whether a fight is open and something has been done in it."""
        journal = self.journal
        return self.in_a_fight and any(
            (self.waiting, journal.to_undo(journal.current), journal.to_redo(journal.current))
        )

    @property
    def decided(self) -> bool:
        """Whether the fight has at most one side left that can fight."""
        return is_decided(self.board)

    @property
    def waiting(self) -> Event | None:
        """The command that has stopped for a roll or a decision. Its `story.ask` says which."""
        return self._dispatcher.waiting

    def state(self) -> SceneState:
        """The present scene as plain values, ready to be written as JSON."""
        return state_of(self.board, self.waiting)

    def log(self, limit: int = -1, before: int | None = None, fight: int | None = None) -> list[Event]:
        """A scene's latest `limit` events, oldest first, without those undone or played again."""
        events = self.journal.log(self.fight(fight).number, limit, before)
        revised = {event.story.revises for event in events}
        return [event for event in events if event.id not in revised]

    def fights(self) -> list[FightListing]:
        """Every fight that has been opened, oldest first."""
        return listings_of(self.journal, self.journal.scenes())

    def fight(self, number: int | None) -> Board:
        """The fight with this number. Number 0 is the party, and `None` is the current board."""
        if number is None or number == self.journal.current:
            return self.board
        if not PARTY_SCENE <= number <= self.journal.last_scene:
            raise unknown("fight", number, map(str, self.journal.scenes()))
        return self.journal.board(number)

    def keep(self, combatants: Iterable[Combatant]) -> list[str]:
        """Keep stat blocks in the library, and return the names of the heroes whom they updated.

        A hero of the party or of this fight takes its new stat block and keeps its wounds, unless the new one is of a
        lower level or another class.
        """
        combatants = list(combatants)
        return keep_import(self, combatants, heroes_to_update(self, combatants)).updated_heroes

    def setting(self, key: str, default: Any = None) -> Any:
        """A JSON value that a user interface has stored in the campaign. Undo does not affect settings."""
        return read_setting(self._store, key, default)

    def set_setting(self, key: str, value: Any) -> None:
        write_setting(self._store, key, value)

    def as_bytes(self) -> bytes:
        """A whole copy of the campaign file."""
        return self._store.copy()
