"""One scene, which is a fight or the party, with its combatants and turn order."""

import json
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from scathe.errors import ScatheError, quoted, unknown
from scathe.roster.combatant import Combatant
from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import key_of
from scathe.rules.fight import Fight, Fighter, Watchers, connect
from scathe.rules.order import link
from scathe.rules.state import State
from scathe.rules.stats import Rules, Stats
from scathe.rulesets import Ruleset
from scathe.table.log_wording import first_few
from scathe.table.model.member import Member
from scathe.table.model.names import normalized_name, without_level
from scathe.table.model.scene import Scene
from scathe.table.storage.encoding import from_text, member_from_text
from scathe.table.storage.snapshots import Snapshots, placeholder_stats

_EVERYONE = ("all", "everyone")


class Change(NamedTuple):
    """One record's stored text before and after an event. `None` means that the record does not exist."""

    scene: int
    key: str
    before: str | None
    after: str | None

    def reversed(self) -> "Change":
        return Change(self.scene, self.key, self.after, self.before)


class Board:
    """A scene at one revision. `texts` holds each record as it is stored, so a command can tell what it changed."""

    scene: Scene

    def __init__(self, number: int, snapshots: Snapshots) -> None:
        self.number, self.snapshots = number, snapshots
        self.members: list[Member] = []
        self.order: Sequence[int] = ()
        self.texts: dict[str, str] = {}

    def after(self, records: Iterable[tuple[str, str | None]]) -> "Board":
        """A new board with these records replaced. A text of `None` removes the record."""
        board = copy(self)
        board.texts = self.texts.copy()
        members, changed = dict(enumerate(self.members)), set[str]()
        for key, text in records:
            if text is None:
                del board.texts[key], members[int(key)]
                continue
            board.texts[key] = text
            changed.add(key)
        if "scene" in changed:
            board.scene = from_text(Scene, board.texts["scene"])
        if "order" in changed:
            board.order = json.loads(board.texts["order"])
        has_new_rules = bool(self.members) and board.scene.ruleset != self.scene.ruleset
        for key in filter(str.isdigit, board.texts if has_new_rules else changed):
            members[int(key)] = member_from_text(board.texts[key], board.scene, self.snapshots)
        board.members = [members[who] for who in range(len(members))]
        return board

    @property
    def ruleset(self) -> Ruleset:
        return self.snapshots.ruleset(self.scene.ruleset)

    @property
    def rules(self) -> Rules:
        return self.snapshots.rules(self.scene.ruleset)

    def combatant(self, member: Member) -> Combatant:
        return self.snapshots.combatant(member.sheet)

    def stats(self, member: Member) -> Stats:
        return self.snapshots.stats(self.scene.ruleset, member.sheet)

    def master_of(self, member: Member) -> int:
        """The id of the one who commands this companion. It is `NONE` if there is no such combatant here."""
        master = self.combatant(member).companion_of
        if master is None:
            return NONE
        wanted = without_level(master)
        found = [
            other
            for other in self.present()
            if other.id != member.id
            and any(without_level(name) == wanted for name in (other.name, *other.former_names))
        ]
        return found[0].id if found else NONE

    def present(self) -> Iterator[Member]:
        """The combatants in the scene, including the dead, in the order in which they joined."""
        return (member for member in self.members if member.is_here)

    def in_order(self) -> list[Member]:
        return [member for who in self.order if (member := self.members[who]).is_here]

    def fighter_of(self, member: Member) -> Fighter:
        """The member as a record for the rules, sharing its state. One who has left counts as dead."""
        if not member.is_here:
            return Fighter(member.id, placeholder_stats(), State(unconscious=True, dead=True), present=False)
        master, initiative = self.master_of(member), member.initiative or 0
        return Fighter(member.id, self.stats(member), member.state, key_of(member.side), True, master, initiative)

    def as_fight(self) -> Fight:
        fight = Fight(self.rules, [self.fighter_of(member) for member in self.members])
        fight.turn, fight.round = self.scene.turn, self.scene.round
        for who in self.order:
            link(fight, fight.fighters[who], NONE)
        self.connect(fight)
        return fight

    def connect(self, fight: Fight) -> None:
        """Work out who may react to whom. Reinforcements react along with their group, as they do in the simulator."""
        connect(fight)

        def by_group(ids: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(sorted(ids, key=lambda who: self.members[who].group))

        of_side = {fighter.side: fighter.watchers for fighter in fight.fighters}
        ordered = {
            side: Watchers(by_group(old.strikers), by_group(old.auras), by_group(old.protectors))
            for side, old in of_side.items()
        }
        for fighter in fight.fighters:
            fighter.watchers = ordered[fighter.side]

    def find(self, name: str, benched: bool = False) -> Member:
        """The one combatant that a name stands for, in any letter case."""
        found = self.find_all([name], benched)
        if len(found) != 1:
            names = first_few([member.name for member in found]) or "nobody who is alive"
            raise ScatheError(f"{quoted(name)} stands for {names}; name one combatant")
        return found[0]

    def find_all(self, names: Iterable[str], benched: bool = False) -> list[Member]:
        """Each name stands for one combatant, or for the living members of a group, of a side, or of `all`."""
        members = [member for member in self.members if member.is_here or (benched and member.presence == "benched")]
        by_name = {member.name.casefold(): member for member in members}
        found = []
        for name in names:
            wanted = normalized_name(name)
            if wanted in by_name:
                found.append(by_name[wanted])
                continue
            group = [member for member in members if wanted in self._collective_names(member)]
            if group:
                found += [member for member in group if not member.state.dead]
            else:
                found.append(_find_without_level(members, name))
        return found

    def _collective_names(self, member: Member) -> tuple[str, ...]:
        return (self.combatant(member).name.casefold(), member.side, *_EVERYONE)


def _find_without_level(members: Sequence[Member], name: str) -> Member:
    """Match `Valeros` to "Valeros (Level 5)", unless several members would match."""
    found = [member for member in members if without_level(member.name) == normalized_name(name)]
    if not found:
        raise unknown("combatant", name, [member.name for member in members])
    if len(found) > 1:
        names = first_few([member.name for member in found], " or ")
        raise ScatheError(f"{quoted(name)} could be {names}; give the level")
    return found[0]
