"""Damaging and healing spells, heightened and turned into powers."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from scathe.dice.notation import DiceSum, parse_dice
from scathe.library.areas import Area
from scathe.library.damage_keys import damage_keys
from scathe.library.data import data_file
from scathe.roster.words import folded, qualities_among

_DC_OVER_ATTACK = 8
"""How far a creature's spell DC lies above its spell attack, where its stat block gives only the DC."""
_PLAIN_KEYS = ("every", "defense", "basic", "attack_first", "targets", "actions", "touch")
_MAX_SPELLS_NAMED = 3
NOT_BASIC = "beyond its damage; its save is played as a basic one"


class Caster(NamedTuple):
    level: int
    dc: int
    attack: int | None = None
    modifier: int = 0
    """The casting attribute's, which the older cantrips add to their damage."""

    @property
    def top_rank(self) -> int:
        return min(max((self.level + 1) // 2, 1), 10)


@dataclass(frozen=True)
class Roll:
    dice: DiceSum
    step: DiceSum
    """What each step of heightening adds."""
    type: str
    """A damage type, or `healing`."""
    persistent: bool = False
    adds_modifier: bool = False


@dataclass(frozen=True)
class Spell:
    name: str
    rank: int
    rolls: tuple[Roll, ...]
    every: int = 1
    """Ranks to a step of heightening."""
    defense: str | None = None
    """`ac`, a save, or nothing."""
    basic: bool = True
    """Whether its save, if it has one, is a basic one."""
    attack_first: bool = False
    """An attack roll must land before the save."""
    area: Area | None = None
    targets: int = 1
    actions: int = 2
    touch: bool = False
    traits: tuple[str, ...] = ()

    @property
    def heals(self) -> bool:
        return self.rolls[0].type == "healing"

    @property
    def caveat(self) -> str | None:
        """How its power falls short of it."""
        if self.attack_first:
            return "its attack roll; only its save is played"
        return None if self.basic else NOT_BASIC

    def power(self, caster: Caster, rank: int) -> dict[str, Any]:
        reach: dict[str, Any] = (
            self.area.reach() if self.area else {"targets": self.targets, "traits": [] if self.touch else ["ranged"]}
        )
        traits = ["spells", "magical", *reach["traits"], *qualities_among(self.traits)]
        keys = {"actions": self.actions, **reach, "traits": traits}
        if self.defense == "ac":
            keys["bonus"] = caster.dc - _DC_OVER_ATTACK if caster.attack is None else caster.attack
        elif self.defense:
            keys |= {"save": self.defense, "dc": caster.dc}
        return self._dice(max(rank - self.rank, 0) // self.every, caster.modifier) | keys

    def _dice(self, steps: int, modifier: int) -> dict[str, Any]:
        direct: dict[str, DiceSum] = {}
        persistent: dict[str, DiceSum] = {}
        for roll in self.rolls:
            totals = persistent if roll.persistent else direct
            added = [roll.dice, *[roll.step] * steps, DiceSum(flat=modifier if roll.adds_modifier else 0)]
            totals[roll.type] = _gathered(sum(added, totals.get(roll.type, DiceSum())))
        return {"heal": str(direct["healing"])} if self.heals else damage_keys(direct, persistent)


def _gathered(dice: DiceSum) -> DiceSum:
    """`2d6+1d6` as `3d6`."""
    counts: Counter[int] = Counter()
    for count, sides in dice.groups:
        counts[sides] += count
    return DiceSum(tuple((count, sides) for sides, count in counts.items()), dice.flat)


@dataclass
class Spellbook:
    """One combatant's spells, as its `power` and `slots`."""

    powers: list[dict[str, Any]] = field(default_factory=list)
    slots: dict[str, int] = field(default_factory=dict)
    unplayed: dict[str, int] = field(default_factory=dict)
    """The rank of each spell that could change a fight and is not played."""
    caveats: dict[str, str] = field(default_factory=dict)
    """For each spell that is played only in part, how."""

    @property
    def not_modelled(self) -> list[str]:
        """The spells played only in part, and then the highest of those not played at all."""
        notes = [f"{name} ({caveat})" for name, caveat in self.caveats.items()]
        if names := sorted(self.unplayed, key=lambda name: -self.unplayed[name]):
            more = len(names) - _MAX_SPELLS_NAMED
            notes.append(f"Spells ({', '.join(names[:_MAX_SPELLS_NAMED])}{f' and {more} more' if more > 0 else ''})")
        return notes

    def leave_out(self, name: str, rank: int) -> None:
        if name.lower() not in data_file("spells")["peaceful"]:
            self.unplayed[name] = max(rank, self.unplayed.get(name, 0))

    def add(
        self,
        name: str,
        spell: Spell | None,
        caster: Caster,
        rank: int | None = None,
        uses: int | None = None,
        slot: tuple[str, int] | None = None,
    ) -> None:
        """Without a `rank` it is heightened as far as the caster can. `slot` is a pool's name and size."""
        if spell is None:
            self.leave_out(name, rank or 0)
            return
        if spell.caveat:
            self.caveats[spell.name] = spell.caveat
        title = name if rank in (None, spell.rank) else f"{name} (rank {rank})"
        power = {"name": title, **spell.power(caster, rank or caster.top_rank)}
        if slot:
            power["slot"] = slot[0]
            self.slots[slot[0]] = max(self.slots.get(slot[0], 0), slot[1])
        elif uses is not None:
            power["uses"] = uses
        twin = next((each for each in self.powers if each["name"] == title), None)
        if twin is None:
            self.powers.append(power)
        elif "uses" in twin and "uses" in power:
            twin["uses"] += power["uses"]
        elif twin != power:
            self.add(f"{name}, {slot[0] if slot else 'again'}", spell, caster, rank, uses, slot)


def spell_named(name: str) -> Spell | None:
    """A common spell, by its present name or its older one."""
    return _spells().get(folded(name))


def is_never_played(name: str) -> bool:
    """Whether the spell's dice hang on movement, objects or later turns, so that casting it deals none."""
    return name.lower().startswith("wall of") or name in data_file("spells")["never_played"]


@cache
def _spells() -> dict[str, Spell]:
    rows = data_file("spells")["spell"]
    return {folded(each): _spell(name, row) for name, row in rows.items() for each in (name, row.get("was", name))}


def _spell(name: str, row: dict[str, Any]) -> Spell:
    rolls = tuple(
        Roll(
            parse_dice(dice),
            parse_dice(step),
            kind.split()[-1],
            kind.startswith("persistent"),
            row.get("modifier", False),
        )
        for dice, kind, step in row["rolls"]
    )
    plain = {key: row[key] for key in _PLAIN_KEYS if key in row}
    area = Area(*row["area"]) if "area" in row else None
    return Spell(name, row["rank"], rolls, area=area, traits=tuple(row.get("traits", ())), **plain)
