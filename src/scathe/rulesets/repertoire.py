"""All that one stat block can do: its Strikes, its own powers, the built-in abilities that it names, and its riders."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from scathe.dice.notation import DiceSum
from scathe.errors import ScatheError, located, quoted, unknown
from scathe.files import parse_toml
from scathe.roster import powers as written
from scathe.roster.attacks import Attack as WrittenAttack
from scathe.roster.combatant import Combatant
from scathe.roster.phrases import parse_phrase
from scathe.roster.values import ByIdentity
from scathe.roster.words import folded
from scathe.rules.damage_sources import Attack
from scathe.rules.dice import NONE
from scathe.rules.powers.power_record import Power
from scathe.rules.stats import Pool
from scathe.rulesets.attack_builder import attack_of, part_of
from scathe.rulesets.conditions import modifying_conditions
from scathe.rulesets.phrase_reader import exposure_to
from scathe.rulesets.power_builder import power_of
from scathe.rulesets.ruleset import Ruleset

_OTHER_NAMES = {"attackofopportunity": "reactivestrike"}
_STAT_BLOCKS_KEPT = 600


class Abilities(NamedTuple):
    attacks: tuple[Attack, ...]
    powers: tuple[Power, ...]
    pools: tuple[Pool, ...]


@cache
def _built_in() -> dict[str, tuple[written.Power, ...]]:
    tables = parse_toml((files("scathe.rulesets") / "abilities.toml").read_text(encoding="utf-8"))
    return {kind: tuple(map(written.Power.read, entries)) for kind, entries in tables.items()}


def common_actions(ruleset: Ruleset) -> dict[str, written.Power]:
    """What anyone can do under these rules, by folded name."""
    return {folded(power.name): power for power in (*_built_in()["action"], *ruleset.action)}


def named_abilities(ruleset: Ruleset) -> dict[str, written.Power]:
    """What a stat block can have by naming it, by folded name."""
    return {folded(power.name): power for power in (*_built_in()["ability"], *ruleset.ability)}


def check_house_abilities(ruleset: Ruleset) -> None:
    """Refuse a house condition, action or ability that cannot be played, whether or not anyone uses it yet."""
    if ruleset.conditions:
        modifying_conditions(ruleset)
    for action in ruleset.action:
        with located(f"action {action.name!r}"):
            power_of(ruleset, action)
    for ability in ruleset.ability:  # The names in its phrases are checked later, since a stat block may define them.
        with located(f"ability {ability.name!r}"):
            for phrase in ability.phrases():
                parse_phrase(phrase)


def _cache_key(ruleset: Ruleset, combatant: Combatant, *more: str) -> Hashable:
    """The cache key for a stat block's abilities. It leaves out the options, which never change an ability."""
    rules = ruleset.model_dump_json(include={"family", "conditions", "action", "ability"})
    return rules, ruleset.thresholds is None, ByIdentity(combatant), *more


@cached(LRUCache(_STAT_BLOCKS_KEPT), key=_cache_key, lock=Lock())
def abilities_of(ruleset: Ruleset, combatant: Combatant) -> Abilities:
    repertoire = Repertoire(ruleset, combatant)
    return Abilities(repertoire.attacks, repertoire.powers, tuple(repertoire.pools))


@cached(LRUCache(_STAT_BLOCKS_KEPT * 8), key=_cache_key, lock=Lock())
def action_of(ruleset: Ruleset, combatant: Combatant, name: str) -> Power:
    """Build one of the `common_actions`, using this stat block's skill bonus."""
    actions = common_actions(ruleset)
    if folded(name) not in actions:
        raise unknown("action", name, [action.name for action in actions.values()])
    return Repertoire(ruleset, combatant, reads_all=False).read(actions[folded(name)])


def written_powers(ruleset: Ruleset, who: Combatant) -> list[written.Power]:
    """The combatant's powers as they were written. This skips the cost of building their records."""
    return Repertoire(ruleset, who, reads_powers=False).written


class Repertoire:
    """Builds a stat block's Strikes and powers. `written[i]` is the written form of `powers[i]`."""

    def __init__(
        self, ruleset: Ruleset, combatant: Combatant, reads_all: bool = True, reads_powers: bool = True
    ) -> None:
        self._ruleset, self._who = ruleset, combatant
        self._strikes = [attack.restated(ruleset.is_pathfinder) for attack in combatant.attack]
        self._riders: set[int] = set()
        self.written = list(combatant.power)
        self.pools = [Pool(name, size, refocuses=name == "focus") for name, size in combatant.slots.items()]
        self._afflictions = {
            folded(affliction.name): exposure_to(ruleset, affliction, combatant.level or 0)
            for affliction in (combatant.affliction if reads_all else ())
        }
        self.attacks: tuple[Attack, ...] = ()
        self.powers: tuple[Power, ...] = ()
        if reads_all:
            self._add_named("features", combatant.features)
            self._add_named("reactions", combatant.reactions)
            self.attacks = tuple(self._strike(attack, index) for index, attack in enumerate(self._strikes))
            self._find_riders_of_strikes()
        if reads_all and reads_powers:
            self.powers = tuple(self.read(power, index) for index, power in enumerate(self.written))

    def _index_of(self, name: str) -> int | None:
        """The index of the power with this name. A built-in ability is added the first time that it is named."""
        wanted = _OTHER_NAMES.get(folded(name), folded(name))
        for index, power in enumerate(self.written):
            if folded(power.name) in (wanted, folded(name)) and (index < len(self._who.power) or power.text):
                return index
        if ability := named_abilities(self._ruleset).get(wanted):
            self.written.append(ability if ability.text else ability.model_copy(update={"text": ability.name}))
            return len(self.written) - 1
        return None

    def _add_named(self, key: str, names: Iterable[str]) -> None:
        for name in names:
            with located(key):
                if (index := self._index_of(name)) is None:
                    raise unknown("ability", name, [power.name for power in named_abilities(self._ruleset).values()])
                if key == "reactions" and not self.written[index].trigger:
                    raise ScatheError(f"{quoted(name)} has no trigger; give it one, or list it under 'features'")

    def _strike(self, attack: WrittenAttack, index: int) -> Attack:
        record = attack_of(self._ruleset, attack, self._who.strength)
        with located(f"attack {attack.name!r}"):
            on_hit, on_critical = (
                self._riders_for(attack.name, names) for names in (attack.on_hit, attack.on_critical)
            )
        return replace(record, index=index, on_hit=on_hit, on_critical=on_critical)

    def _riders_for(self, strike: str, names: Iterable[str]) -> tuple[int, ...]:
        """The indexes of a Strike's riders.

        Afflictions and plain phrases are wrapped in free powers that apply them.
        """
        indexes: list[int] = []
        for name in names:
            index = None if folded(name) in self._afflictions else self._index_of(name)
            last = self.written[indexes[-1]] if indexes else None
            if index is not None:
                self._check_rider(self.written[index])
                indexes.append(index)
            elif last and indexes[-1] >= len(self._who.power) and not last.text:
                self.written[indexes[-1]] = last.model_copy(update={"effects": (*last.effects, name)})
            else:
                indexes.append(len(self.written))
                self.written.append(written.Power.read({"name": strike, "actions": 0, "effects": [name]}))
        self._riders.update(indexes)
        return tuple(indexes)

    @staticmethod
    def _check_rider(power: written.Power) -> None:
        if power.trigger:
            raise ScatheError(f"{power.name!r} has a trigger of its own; list it under 'reactions' instead")
        if power.strikes and not power.actions:
            raise ScatheError(
                f"{power.name!r} makes a Strike for free, which could set it off again without end; "
                "give it 'actions', or take it off this list"
            )

    def _find_riders_of_strikes(self) -> None:
        """Find the powers that a power of Strikes names under `success`, and record them as riders."""
        own = {folded(power.name): index for index, power in enumerate(self._who.power)}
        for power in self.written:
            for name in power.phrases():
                if folded(name) in own and folded(name) not in self._afflictions and self._names_a_power(power, name):
                    with located(f"power {power.name!r}"):
                        self._check_rider(self.written[own[folded(name)]])
                    self._riders.add(own[folded(name)])

    @staticmethod
    def _names_a_power(power: written.Power, name: str) -> bool:
        return bool(power.strikes) and name in (*(power.success or ()), *(power.critical_success or ()))

    def read(self, power: written.Power, index: int = NONE) -> Power:
        with located(f"power {power.name!r}"):
            power, strikes = self._strikes_of(power)
            return power_of(
                self._ruleset,
                power,
                self._who,
                index=index,
                pool=self._pool_of(power) if index != NONE else NONE,
                recharges_with=self._recharge_group(folded(power.recharge_group)) if power.recharge_group else (),
                strikes=strikes,
                afflictions=self._afflictions,
                is_rider=index in self._riders,
            )

    def _recharge_group(self, name: str) -> tuple[int, ...]:
        groups = (folded(power.recharge_group or "") for power in self.written)
        return tuple(index for index, group in enumerate(groups) if group and group == name)

    def _pool_of(self, power: written.Power) -> int:
        if power.slot:
            if power.slot not in self._who.slots:
                raise unknown("entry of 'slots'", power.slot, self._who.slots)
            return list(self._who.slots).index(power.slot)
        if power.uses is None:
            return NONE
        self.pools.append(Pool(power.name, power.uses, refocuses=False))
        return len(self.pools) - 1

    def _strikes_of(self, power: written.Power) -> tuple[written.Power, tuple[Attack, ...]]:
        """Return the power without its riders, and its Strikes with the power's bonus, damage and riders added."""
        if not power.strikes:
            return power, ()
        own = {folded(rider.name): index for index, rider in enumerate(self._who.power) if index in self._riders}
        on_hit, on_critical = (_indexes_in(own, phrases) for phrases in (power.success, power.critical_success))
        strikes = []
        for nth, name in enumerate(power.strikes):
            # A rider that needs two hits skips the first Strike, so that a hit before the power does not count.
            riders = tuple(rider for rider in on_hit if nth or "two hits" not in self._who.power[rider].requires)
            if (index := self._strike_named(name)) is not None:
                base = self.attacks[index] if self.attacks else self._strike(self._strikes[index], index)
                record = attack_of(self._ruleset, _with_power(self._strikes[index], power), self._who.strength)
                is_precise = "precision" in power.traits and self._ruleset.rolls_damage
                strikes.append(
                    replace(
                        record,
                        index=index,
                        on_hit=base.on_hit + riders,
                        on_critical=base.on_critical + tuple(rider for rider in on_critical if rider not in on_hit),
                        precision=(part_of(power.name, power.all_dice()),) if is_precise else (),
                    )
                )
        kept = {
            degree: tuple(phrase for phrase in phrases if folded(phrase) not in own)
            for degree in ("success", "critical_success")
            if (phrases := getattr(power, degree))
        }
        return power.model_copy(update=kept), tuple(strikes)

    def _strike_named(self, name: str) -> int | None:
        """The index of the attack with this name. `any`, `melee` and `ranged` mean the first such attack, if any."""
        names = [folded(attack.name) for attack in self._strikes]
        if folded(name) in names:
            return names.index(folded(name))
        if folded(name) not in ("any", "melee", "ranged"):
            raise unknown("attack", name, [attack.name for attack in self._strikes])
        barred = {"melee": True, "ranged": False}.get(folded(name))
        return next((index for index, attack in enumerate(self._strikes) if attack.is_ranged != barred), None)


def _indexes_in(own: Mapping[str, int], phrases: Iterable[str] | None) -> tuple[int, ...]:
    return tuple(own[folded(phrase)] for phrase in phrases or () if folded(phrase) in own)


def _with_power(strike: WrittenAttack, power: written.Power) -> WrittenAttack:
    """Add a power's bonus and damage to a Strike. Untyped damage takes the Strike's type, and precision is left out."""
    dice = strike.dice_by_type()
    main_type = next(iter(dice), strike.type)
    for kind, extra in ({} if "precision" in power.traits else power.dice_by_type()).items():
        kind = main_type if kind == "untyped" else kind
        dice[kind] = dice.get(kind, DiceSum()) + extra
    changes = {
        "bonus": strike.bonus + power.strike_bonus,
        "damage": None,
        "plus": {kind: str(total) for kind, total in dice.items()},
        "persistent": strike.persistent | power.persistent,
    }
    return strike.model_copy(update=changes) if power.deals_damage or power.strike_bonus else strike
