"""The log of events, and the records that they add up to. Undo and redo run no rule: they write stored changes."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from scathe.table.model.board import Board, Change
from scathe.table.model.command_keys import CommandKeys
from scathe.table.model.events import Event, Line, Standing, Story
from scathe.table.model.scene import PARTY_SCENE, Scene
from scathe.table.storage.database import Store
from scathe.table.storage.encoding import as_text, from_text
from scathe.table.storage.snapshots import Snapshots

_EVENT = "SELECT id, scene, standing, story FROM events"
_STATUS = "json_extract(value, '$.status')"
_DROP_UNDONE = """UPDATE events INDEXED BY to_redo SET standing = 'dropped'
    WHERE standing = 'undone' AND ? IN (scene, lands)"""


class Step(NamedTuple):
    """An event about to be saved."""

    scene: int
    story: Story
    changes: Sequence[Change] = ()
    standing: Standing = "done"
    undone_from: int | None = None
    """The scene whose undo history it joins, if that is not its own. The end of a fight is undone from the party."""
    current: int | None = None
    """The scene being played after it, if that changes."""
    new_standing: tuple[int, Standing] | None = None
    """The event that this step undoes or redoes, and that event's new standing."""


def logged_only(board: Board, command: CommandKeys, heading: str) -> Step:
    """A step that is logged but cannot be undone, such as pausing a fight."""
    story = Story(command, board.scene.round, board.scene.clock, (Line("heading", heading),))
    return Step(board.number, story, standing="fixed")


def _event(row: Any) -> Event:
    return Event(row[0], row[1], row[2], from_text(Story, row[3]))


class Journal:
    def __init__(self, store: Store) -> None:
        self.store, self.snapshots = store, Snapshots(store)
        self.reload()

    def reload(self) -> None:
        """Drop what is cached, as is needed after a transaction has been rolled back."""
        self._boards: dict[int, Board] = {}
        self.last = self._first_event("ORDER BY id DESC")
        rows = self.store.rows("SELECT current FROM events ORDER BY id DESC LIMIT 1")
        self.current: int = rows[0][0] if rows else PARTY_SCENE

    @property
    def revision(self) -> int:
        return self.last.id if self.last else 0

    def board(self, scene: int) -> Board:
        if scene not in self._boards:
            self._boards[scene] = Board(scene, self.snapshots).after(self.store.records(scene).items())
        return self._boards[scene]

    def board_as_of(self, scene: int, revision: int) -> Board:
        """A scene as it was at an earlier revision, found by taking back every change to it since."""
        query = """SELECT json_extract(change.value, '$[1]'), json_extract(change.value, '$[2]')
            FROM events, json_each(events.changes) AS change
            WHERE events.id > ? AND json_extract(change.value, '$[0]') = ?
            ORDER BY events.id DESC, change.key DESC"""
        board, earliest = self.board(scene), dict(self.store.rows(query, revision, scene))
        return board.after((key, text) for key, text in earliest.items() if text != board.texts.get(key))

    @property
    def last_scene(self) -> int:
        """The number of the latest fight. Scenes are numbered from the party's 0, without gaps."""
        return int(self.store.rows("SELECT max(scene) FROM records")[0][0])

    def scenes(self) -> dict[int, Scene]:
        return self._scenes("INDEXED BY scenes WHERE key = 'scene' ORDER BY scene")

    def open_scenes(self, limit: int = -1, before: int | None = None) -> dict[int, Scene]:
        """The latest `limit` unfinished fights with a number below `before`, newest first."""
        # `open` is the default status, and defaults are not stored.
        return self._latest_scenes("open_fights", f"{_STATUS} IS NULL", limit, before)

    def ended_scenes(self, limit: int = -1, before: int | None = None) -> dict[int, Scene]:
        """The latest `limit` ended fights with a number below `before`, newest first."""
        return self._latest_scenes("scenes", f"{_STATUS} = 'ended'", limit, before)

    def _latest_scenes(self, index: str, condition: str, limit: int, before: int | None) -> dict[int, Scene]:
        end = self.last_scene + 1
        which = f"INDEXED BY {index} WHERE key = 'scene' AND {condition} AND scene < ? ORDER BY scene DESC LIMIT ?"
        return self._scenes(which, min(before or end, end), limit)

    def _scenes(self, condition: str, *values: object) -> dict[int, Scene]:
        rows = self.store.rows(f"SELECT scene, value FROM records {condition}", *values)
        return {number: from_text(Scene, text) for number, text in rows}

    def _first_event(self, condition: str, *values: object) -> Event | None:
        return next(map(_event, self.store.rows(f"{_EVENT} {condition} LIMIT 1", *values)), None)

    def event(self, number: int) -> Event:
        return _event(self.store.rows(f"{_EVENT} WHERE id = ?", number)[0])

    def requested(self, request: str) -> Event | None:
        return self._first_event("WHERE request = ?", request)

    def to_undo(self, scene: int) -> Event | None:
        return self._first_event("INDEXED BY to_undo WHERE standing = 'done' AND lands = ? ORDER BY id DESC", scene)

    def to_redo(self, scene: int) -> Event | None:
        return self._first_event("INDEXED BY to_redo WHERE standing = 'undone' AND scene = ? ORDER BY id", scene)

    def log(self, scene: int, limit: int = -1, before: int | None = None) -> list[Event]:
        """The latest events not undone, oldest first. A fight's log has its opening; the party's has fights' ends."""
        if scene == PARTY_SCENE:
            which = "INDEXED BY to_undo WHERE standing = 'done' AND lands = ?1"
        else:
            which = "WHERE scene = ?1 AND (standing = 'done' OR id = (SELECT min(id) FROM events WHERE scene = ?1))"
        query = f"{_EVENT} {which} AND id < ?2 ORDER BY id DESC LIMIT ?3"
        return [_event(row) for row in reversed(self.store.rows(query, scene, before or self.revision + 1, limit))]

    def changes(self, event: Event) -> list[Change]:
        [(text,)] = self.store.rows("SELECT changes FROM events WHERE id = ?", event.id)
        return [Change(*change) for change in json.loads(text)]

    def fits(self, changes: Iterable[Change]) -> bool:
        """Whether every record is still as these changes expect to find it."""
        return all(self.board(change.scene).texts.get(change.key) == change.before for change in changes)

    def boards_after(self, changes: Sequence[Change]) -> dict[int, Board]:
        return {
            scene: self.board(scene).after((change.key, change.after) for change in changes if change.scene == scene)
            for scene in {change.scene for change in changes}
        }

    def save(self, steps: Sequence[Step], request: str | None = None) -> Event:
        """Write the steps in one transaction. The cached boards change only after it has succeeded."""
        boards = self.boards_after([change for step in steps for change in step.changes])
        number, current = self.revision, self.current
        with self.store.transaction():
            self.store.write("INSERT OR IGNORE INTO sheets VALUES (?, ?)", self.snapshots.unsaved.items())
            for step in steps:
                number, current = number + 1, current if step.current is None else step.current
                self._write(step, number, current, request if step is steps[-1] else None)
        self.snapshots.unsaved.clear()
        self._boards = {
            scene: board for scene, board in (self._boards | boards).items() if scene in (PARTY_SCENE, current)
        }
        self.last, self.current = Event(number, steps[-1].scene, steps[-1].standing, steps[-1].story), current
        return self.last

    def _write(self, step: Step, number: int, current: int, request: str | None) -> None:
        store, lands = self.store, step.scene if step.undone_from is None else step.undone_from
        if step.standing == "done":
            store.write(_DROP_UNDONE, {(step.scene,), (lands,)})
        if step.new_standing:
            store.write("UPDATE events SET standing = ?2 WHERE id = ?1", [step.new_standing])
        texts = as_text(step.story), json.dumps(step.changes)
        row = (number, step.scene, lands, current, step.standing, request, *texts)
        store.write("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [row])
        kept = [(change.scene, change.key, change.after) for change in step.changes if change.after is not None]
        store.write("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", kept)
        gone = [(change.scene, change.key) for change in step.changes if change.after is None]
        store.write("DELETE FROM records WHERE scene = ? AND key = ?", gone)
