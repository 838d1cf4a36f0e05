"""Spells, and how a caster's spells become the powers and slots of a stat block."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from itertools import islice
from typing import NamedTuple

from scathe.library.areas import Area
from scathe.library.data import data_file
from scathe.library.templates import Keys, Values, filled, reached
from scathe.roster.words import folded, word

TOP_RANK = 10
TRADITIONS = ("arcane", "divine", "occult", "primal")
_TABLES = ("cantrips", "focus", "rank-1", "rank-2", "ranks-3-4", "ranks-5-6", "ranks-7-10")
_DC_OVER_ATTACK = 8
"""How far a creature's spell DC lies above its spell attack, where its stat block gives only the DC."""
_SPELLS_IN_A_NOTE = 4


class Caster(NamedTuple):
    level: int
    dc: int
    attack: int | None = None
    modifier: int = 0
    """The modifier of the casting attribute, which the older cantrips add to their damage."""
    tradition: str | None = None

    @property
    def top_rank(self) -> int:
        return min(max((self.level + 1) // 2, 1), TOP_RANK)


@dataclass(frozen=True)
class Spell:
    """An entry of the spell tables. Any key of an entry that is not a field here is part of its `template`."""

    name: str
    rank: int
    template: Keys
    """The keys of its power, but for the caster's DC and bonus.

    It can also have `attack = true` for an attack roll, `touch = true`, and an `area` as a shape and a size in feet.
    Its placeholders can name the `rank` that it is cast at, the caster's `dc` and `modifier`, and its own `name`.
    """
    every: int = 1
    """How many ranks make one step of heightening."""
    by_rank: Mapping[str, Values] = field(default_factory=dict)
    """More values for placeholders, each by the rank from which it applies."""
    heightened: Mapping[str, Keys] = field(default_factory=dict)
    """Keys that replace those of the template from some rank on."""
    forms: Sequence[Keys] = ({},)
    """What sets apart each way of casting it. Each becomes a power, and all but the first are named by a `form`."""
    also: Sequence[str] = ()
    """The names that it had in older books."""
    not_played: str | None = None
    """The part of it that is left out, for `not_modelled`."""

    @property
    def needs_a_dc(self) -> bool:
        return "save" in self.template or "attack" in self.template

    def powers(self, name: str, caster: Caster, rank: int) -> list[Keys]:
        """One power for each of its forms, heightened to `rank`."""
        rank = max(rank, self.rank)
        template = self.template
        for from_rank, changes in self.heightened.items():
            if rank >= int(from_rank):
                template = template | changes
        values = {
            "name": name,
            "rank": rank,
            "steps": (rank - self.rank) // self.every,
            "dc": caster.dc,
            "modifier": caster.modifier,
            **{key: reached(by_rank, rank) for key, by_rank in self.by_rank.items()},
        }
        return [_power(name, filled(template | form, values), caster) | {"rank": rank} for form in self.forms]


def _power(name: str, keys: Keys, caster: Caster) -> Keys:
    if form := keys.pop("form", None):
        name = f"{name.removesuffix(')')}, {form})" if name.endswith(")") else f"{name} ({form})"
    is_near = keys.pop("touch", False) or keys.get("affects") == "self"
    reach: Keys = Area(*keys.pop("area")).reach() if "area" in keys else {"traits": [] if is_near else ["ranged"]}
    if keys.pop("attack", False):
        keys["bonus"] = caster.dc - _DC_OVER_ATTACK if caster.attack is None else caster.attack
    if "save" in keys:
        keys["dc"] = caster.dc
    if "trigger" not in keys:
        keys.setdefault("actions", 2)
    tradition = [caster.tradition] if caster.tradition in TRADITIONS else []
    traits = ["spells", "magical", *tradition, *reach["traits"], *map(word, keys.get("traits", ()))]
    return {"name": name, **reach, **keys, "traits": traits}


@dataclass
class Spellbook:
    """One combatant's spells, as its `power` and `slots`."""

    powers: list[Keys] = field(default_factory=list)
    slots: dict[str, int] = field(default_factory=dict)
    unplayed: dict[str, int] = field(default_factory=dict)
    """The rank of each spell that could change a fight and is not played."""
    played_in_part: dict[str, str] = field(default_factory=dict)
    """What is left out of each spell that is played only in part."""

    @property
    def not_modelled(self) -> list[str]:
        """The spells that are played only in part, and then those that are not played at all, highest first."""
        notes = [f"{name} ({left_out})" for name, left_out in self.played_in_part.items()]
        names = iter(sorted(self.unplayed, key=lambda name: -self.unplayed[name]))
        while some := list(islice(names, _SPELLS_IN_A_NOTE)):
            notes.append(f"Spells ({', '.join(some)})")
        return notes

    def leave_out(self, name: str, rank: int) -> None:
        if name.lower() not in data_file("spell_tables/unplayed")["peaceful"]:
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
        """Add a spell. Without a `rank` it is heightened as far as the caster can. `slot` is a pool's name and size."""
        if spell is None:
            self.leave_out(name, rank or 0)
            return
        if max(rank or 0, spell.rank) > TOP_RANK:
            self.played_in_part[name] = f"its casting at a rank above {TOP_RANK}, which is the highest"
            return
        if spell.not_played:
            self.played_in_part[name] = spell.not_played
        title = name if rank in (None, spell.rank) else f"{name} (rank {rank})"
        powers = spell.powers(title, caster, rank or caster.top_rank)
        if uses is not None and len(powers) > 1:
            # The forms of a spell share its uses, as powers share a slot.
            pool = word(f"{spell.name} rank {powers[0]['rank']}")
            slot, uses = (pool, self.slots.get(pool, 0) + uses), None
        cost: Keys = {"slot": slot[0]} if slot else {} if uses is None else {"uses": uses}
        if slot:
            self.slots[slot[0]] = max(self.slots.get(slot[0], 0), slot[1])
        for power in powers:
            self._keep(power | cost)

    def _keep(self, power: Keys) -> None:
        """A spell that is added twice gains the uses. If it is paid for in another way, it gets another name."""
        twin = next((kept for kept in self.powers if kept["name"] == power["name"]), None)
        if twin is None:
            self.powers.append(power)
        elif "uses" in twin and "uses" in power:
            twin["uses"] += power["uses"]
        elif twin != power:
            self._keep(power | {"name": f"{power['name']}, {power.get('slot', 'again')}"})


def spell_named(name: str) -> Spell | None:
    """A spell of the tables, by its present name or an older one."""
    return known_spells().get(folded(name))


def is_never_played(name: str) -> bool:
    """Whether the spell's dice depend on movement, objects or later turns, so that casting it deals none."""
    return name.lower().startswith("wall of") or name in data_file("spell_tables/unplayed")["never_played"]


@cache
def known_spells() -> dict[str, Spell]:
    """Every spell of the tables, by each of its folded names."""
    own_keys = {attribute.name for attribute in fields(Spell)}
    spells: dict[str, Spell] = {}
    for table in _TABLES:
        for name, entry in data_file(f"spell_tables/{table}").items():
            template = {key: value for key, value in entry.items() if key not in own_keys}
            rest = {key: value for key, value in entry.items() if key in own_keys}
            spell = Spell(name, template=template, **rest)
            spells |= dict.fromkeys(map(folded, (name, *spell.also)), spell)
    return spells
