"""Keeping imported stat blocks: in the library, as new versions of heroes, and as newcomers to a scene."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.table.commands.importing import Import
from scathe.table.model.board import Board
from scathe.table.model.events import Event, Standing
from scathe.table.model.scene import PARTY_SCENE
from scathe.table.scenes.imported_heroes import KnownHero, known_heroes, match_imports
from scathe.table.storage.library import ImportResult, Library


class ImportTarget(Protocol):
    """The part of a `Campaign` that an import works with."""

    library: Library

    @property
    def boards(self) -> Sequence[Board]: ...

    def apply(self, command: Import, *, party: bool) -> Event: ...

    def all_or_nothing(self) -> AbstractContextManager[object]: ...

    def setting(self, key: str, default: Any) -> Any: ...

    def set_setting(self, key: str, value: object) -> None: ...


class KeptImport(NamedTuple):
    library: ImportResult
    updated_heroes: list[str]


def heroes_to_update(
    campaign: ImportTarget, combatants: Sequence[Combatant], choices: Mapping[int, str | None] | None = None
) -> dict[int, KnownHero]:
    """Map the index of each stat block that replaces a hero to that hero.

    `choices` holds what the GM chose for some indexes: a hero's identity, or `None` to replace nobody.
    """
    known, choices = known_heroes(campaign.boards), choices or {}
    chosen = [identity for identity in choices.values() if identity]
    if not known.keys() >= set(chosen):
        raise ScatheError("a hero that this would update has left the party; choose again")
    if len(set(chosen)) < len(chosen):
        raise ScatheError("two of these would update the same hero; choose another hero for one of them")
    matched = {
        index: match.hero
        for index, match in match_imports(combatants, known).items()
        if index not in choices and not match.doubt and match.hero.member.identity not in chosen
    }
    return matched | {index: known[identity] for index, identity in choices.items() if identity}


def keep_import(
    campaign: ImportTarget,
    combatants: Sequence[Combatant],
    updates: Mapping[int, KnownHero],
    joining: Collection[int] = (),
    scene: int = PARTY_SCENE,
) -> KeptImport:
    """Keep them all in the library, update heroes, and add those at the indexes `joining` to the scene.

    Undoing the command that this gives also takes back what it did to the library.
    """
    imports = combatants
    combatants = campaign.library.with_corrections(imports)
    changed = {index: hero for index, hero in updates.items() if combatants[index] != hero.combatant}
    commands = {
        board.number: Import(
            updates={hero.member.name: combatants[i] for i, hero in changed.items() if hero.board is board},
            joining=tuple(combatants[index] for index in joining) if board.number == scene else (),
        )
        for board in campaign.boards
    }
    # The fight goes first, since a change to the party reaches the fight, and may rename its heroes.
    due = [(number, command) for number, command in reversed(commands.items()) if command.updates or command.joining]
    with campaign.all_or_nothing():
        before = campaign.library.stored_rows() if due else {}
        in_the_library = campaign.library.keep(*imports)
        events = {number: campaign.apply(command, party=number == PARTY_SCENE) for number, command in due}
        if events:
            after = campaign.library.stored_rows()
            rows = [(key, before.get(key), after.get(key)) for key in before | after]
            event = events.get(scene) or next(iter(events.values()))
            campaign.set_setting(_setting_for(event.id), [(key, old, new) for key, old, new in rows if old != new])
    return KeptImport(in_the_library, [combatants[index].name for index in changed])


def undo_or_redo_import(campaign: ImportTarget, event: int, standing: Standing) -> None:
    """Undo or redo what an event did to the library, if anything."""
    for key, before, after in campaign.setting(_setting_for(event), ()):
        expected, wanted = (after, before) if standing == "undone" else (before, after)
        campaign.library.swap_row(key, expected, wanted)


def _setting_for(event: int) -> str:
    return f"library changes {event}"
