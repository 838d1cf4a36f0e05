"""The campaign's SQLite database, with one transaction for each command."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from scathe.table.storage.campaign_file import Write
from scathe.table.storage.errors import explained
from scathe.table.storage.persistence import Interference, Persistence
from scathe.table.storage.schema import new_database


class Store:
    """Reads come from memory. With a `path`, each transaction is also saved to that file before it ends."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.persistence = Persistence(path.absolute()) if path else None
        self._database = self.persistence.database if self.persistence else new_database()
        self._writes: list[Write] = []

    def close(self) -> None:
        persistence, self.persistence = self.persistence, None
        (persistence or self._database).close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Save all of the block's writes when it exits, or none of them. A nested transaction joins the outer one."""
        database, earlier_writes = self._database, len(self._writes)
        is_outermost = not database.in_transaction
        persistence = self.persistence if is_outermost else None
        if persistence:
            persistence.require_file()
        database.execute("SAVEPOINT change")
        try:
            yield
            if persistence and self._writes:
                persistence.commit(self._writes)
        except BaseException:
            del self._writes[earlier_writes:]
            if database.in_transaction:
                database.execute("ROLLBACK TO change")
            raise
        finally:
            if database.in_transaction:
                database.execute("RELEASE change")
            if is_outermost:
                self._writes.clear()

    def interference(self) -> Interference | None:
        """What another program has done to the file, if that keeps changes from being saved."""
        return self.persistence.interference() if self.persistence else None

    def write_back(self) -> Path | None:
        """Undo any interference. Returns where the file that was in the campaign's place has gone, if there was one."""
        return self.persistence.write_back() if self.persistence else None

    def rows(self, query: str, *values: object) -> list[Any]:
        """Run a query that changes nothing."""
        changes = self._database.total_changes
        with explained(self.path):
            rows = self._database.execute(query, values).fetchall()
        assert self._database.total_changes == changes, "only what goes through `write` reaches the file"
        return rows

    def write(self, query: str, rows: Iterable[Sequence[object]]) -> None:
        """Run a statement once for each row of values. Call it inside a transaction."""
        write = Write(query, list(rows))
        if write.rows:
            with explained(self.path):
                self._database.executemany(*write)
            self._writes.append(write)

    def sheet(self, key: str) -> str:
        return str(self.rows("SELECT value FROM sheets WHERE key = ?", key)[0][0])

    def records(self, scene: int) -> dict[str, str]:
        return dict(self.rows("SELECT key, value FROM records WHERE scene = ?", scene))

    def copy(self) -> bytes:
        """The bytes of a campaign file with all that has been saved."""
        return self._database.serialize()
