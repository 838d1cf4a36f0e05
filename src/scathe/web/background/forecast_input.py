"""A fight at the table, as the simulator takes it: an encounter, and a position in it to play on from."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from itertools import count, islice

from scathe import lab
from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.rules.dice import NONE
from scathe.rules.fight import Fight
from scathe.rules.state import State, fresh_state
from scathe.table.model.member_effects import renumbered
from scathe.table.views.lab_input import FightPosition

_last_encounter = deque[Encounter](maxlen=1)


def as_encounter(snapshot: FightPosition) -> "tuple[Encounter, lab.Position]":
    if len(set(snapshot.sides)) < 2:
        raise ScatheError("it needs both heroes and foes")
    groups = _identical_groups(snapshot)
    encounter = _encounter(snapshot, groups)
    return encounter, _position(snapshot.fight, groups, encounter)


def _encounter(snapshot: FightPosition, groups: list[list[int]]) -> Encounter:
    """Most commands change only the position. The last encounter is then used again, with all that it has cached."""
    entries: dict[str, Combatant] = {}
    names: dict[int, str] = {}
    for identical in groups:
        first = identical[0]
        entry = _entry(snapshot.combatants[first], snapshot.sides[first], len(identical), taken=entries)
        entries[entry.name.casefold()] = entry
        names.update(zip(identical, entry.names(), strict=False))
    fields = {
        "ruleset": snapshot.ruleset,
        "combatants": tuple(
            entry.model_copy(update={"companion_of": names.get(snapshot.fight.fighters[identical[0]].master)})
            for entry, identical in zip(entries.values(), groups, strict=True)
        ),
        "tactics": {side: tactics for side, tactics in snapshot.tactics.items() if side in snapshot.sides},
        "surprise": snapshot.surprise if snapshot.surprise in snapshot.sides else None,
    }
    if not (_last_encounter and all(getattr(_last_encounter[0], name) == value for name, value in fields.items())):
        _last_encounter.append(Encounter.read({"name": "This fight", **fields}))
    return _last_encounter[0]


def _position(fight: Fight, groups: list[list[int]], encounter: Encounter) -> "lab.Position":
    index_of: dict[int, int] = {}
    states: list[State] = []
    for entry, identical in zip(encounter.combatants, groups, strict=True):
        index_of.update((who, len(states) + index) for index, who in enumerate(identical))
        states += [fresh_state(fight.fighters[identical[0]].stats) for _ in range(entry.headcount)]
    for who, index in index_of.items():
        states[index] = renumbered(fight.fighters[who].state, index, index_of)
    order = [index_of[who] for who in _turn_order(fight)]
    return lab.Position(states, order, index_of.get(fight.turn, NONE), fight.round)


def table_names(snapshot: FightPosition) -> list[list[str]]:
    """For each entry of the encounter, what the table calls its members. Those still in reserve take free numbers."""
    taken, names = set(snapshot.names), []
    for identical in _identical_groups(snapshot):
        combatant = snapshot.combatants[identical[0]]
        in_reserve = max(combatant.headcount - len(identical), 0) if combatant.reinforcements else 0
        numbered = (f"{combatant.name} {number}" for number in count(len(identical) + 1))
        reserves = list(islice((name for name in numbered if name not in taken), in_reserve))
        taken.update(reserves)
        names.append([snapshot.names[who] for who in identical] + reserves)
    return names


def _identical_groups(snapshot: FightPosition) -> list[list[int]]:
    """Groups of fighters who can share one entry. The simulator's setup time grows with the square of the entries."""
    identical: dict[tuple[int, int, str], list[int]] = defaultdict(list)
    for who, combatant in enumerate(snapshot.combatants):
        group = snapshot.groups[who] if combatant.reinforcements else NONE
        identical[id(combatant), group, snapshot.sides[who]].append(who)
    return list(identical.values())


def _entry(combatant: Combatant, side: str, count: int, taken: Collection[str]) -> Combatant:
    name = f"{combatant.name[:100]} ({len(taken) + 1})" if combatant.name.casefold() in taken else combatant.name
    more = combatant.reinforcements
    reserves = more if more and more.total > count else None
    return combatant.model_copy(update={"name": name, "side": side, "count": count, "reinforcements": reserves})


def _turn_order(fight: Fight) -> Iterator[int]:
    """The fighters in turn order. It is empty until initiative is rolled."""
    who = NONE if fight.turn == NONE else fight.first
    while who != NONE:
        yield who
        who = fight.fighters[who].after
