"""Converts the table's records to and from the JSON text that the file holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from scathe.rules.effects.status import refresh
from scathe.rules.fight import Fighter
from scathe.table.model.member import Member
from scathe.table.model.scene import Scene
from scathe.table.storage.errors import StorageError
from scathe.table.storage.snapshots import Snapshots
from scathe.table.storage.stored_state import StoredState, from_stored, to_stored

Record = TypeVar("Record")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError):
        raise StorageError("the campaign is damaged; go back to a backup with `scathe campaign restore`") from None


def as_text(record: object) -> str:
    """Any record but a `Member`. Fields that have their default are left out."""
    kind: type = type(record)
    return _adapter(kind).dump_json(record, exclude_defaults=True).decode()


def from_text(kind: type[Record], text: str) -> Record:
    with _refusing_damage():
        return cast(Record, _adapter(cast(type, kind)).validate_json(text))


def member_as_text(member: Member, scene: Scene, snapshots: Snapshots) -> str:
    ruleset = member.benched_under or scene.ruleset
    state = to_stored(member.state, snapshots.use_keys(ruleset, member.sheet), snapshots.effect_codec(ruleset))
    record = _adapter(Member).dump_python(member, exclude_defaults=True, exclude={"state"})
    record["state"] = _adapter(StoredState).dump_python(state, exclude_defaults=True)
    return to_json(record).decode()


def member_from_text(text: str, scene: Scene, snapshots: Snapshots) -> Member:
    with _refusing_damage():
        record = from_json(text)
        stored = _adapter(StoredState).validate_python(record["state"])
        ruleset, sheet = record.get("benched_under") or scene.ruleset, record["sheet"]
        state = from_stored(stored, snapshots.use_keys(ruleset, sheet), snapshots.effect_codec(ruleset), scene.clock)
        refresh(snapshots.rules(ruleset), Fighter(record["id"], snapshots.stats_or_placeholder(ruleset, sheet), state))
        record["state"] = state
        return cast(Member, _adapter(Member).validate_python(record))
