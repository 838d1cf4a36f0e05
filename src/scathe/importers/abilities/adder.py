"""Putting one creature's abilities into its stat block, and listing whatever is not played."""

import re
from collections.abc import Sequence
from textwrap import shorten

from scathe.errors import ScatheError
from scathe.importers.abilities.kinds import glossary
from scathe.importers.abilities.kinds.extra_damage import damage_beyond_the_main, extra_damage
from scathe.importers.abilities.kinds.passives import BUILT_IN_RIDER, add_passive, extend
from scathe.importers.abilities.kinds.power_forms import played_forms
from scathe.importers.abilities.kinds.power_keys import strikes_among
from scathe.importers.abilities.kinds.recharges import (
    may_recharge_another,
    recharge_on_a_critical_hit,
    with_shared_recharge,
)
from scathe.importers.abilities.kinds.staged_afflictions import curse_of_the_moon, has_stages, read_affliction
from scathe.importers.abilities.parsing.reading import Played, UnreadableError
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.scanning.vocabulary import TYPE
from scathe.importers.abilities.stated_rolls import rolls_in
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText
from scathe.roster import words
from scathe.roster.phrases import parse_phrase
from scathe.roster.powers import Affliction, Power
from scathe.roster.values import LONGEST_NAME

LONGEST_READ = 4000
"""An ability with more characters than this is listed as not played, without being read."""
_DC_OR_DAMAGE = re.compile(rf"DC|dc|damage|\d (?:\w+ )?{TYPE}")
_HELPS_OR_HINDERS = re.compile(
    r"permanently slowed|(?:is|it's|are) (?:slowed|off-guard|flat-footed|immobilized|quickened)"
    r"|(?:bonus|penalty) to (?:its |their |all )?(?:attack|ac\b|sav|damage|will|fortitude|reflex)"
)
_NO_PART_IN_A_FIGHT = re.compile(
    r"vision|sense\b|scent\b|sight\b|echolocation|telepathy|(?:constant|at-will) spells|change shape|deep breath"
    r"|rejuvenation|coven|ritual|empathy|glide|\bstep\b|camouflage|swarm mind|gallop|throw rock|catch rock"
)


class AbilityAdder:
    def __init__(self, draft: Draft, abilities: Sequence[AbilityText]) -> None:
        self._draft, self._abilities = draft, abilities
        self._owner = Owner.named(draft.name, draft.traits, draft.attacks, [ability.text for ability in abilities])
        self._listed_by: dict[str, list[Table]] = {}
        """The Strikes that list each rider, by its folded name."""
        for rider in draft.riders:
            self._listed_by.setdefault(_key(rider.name), []).append(rider.strike)

    def add_all(self) -> None:
        """Afflictions come first, because other abilities expose their targets to them."""
        draft = self._draft
        afflictions = {
            label(staged.name): self._add_affliction(staged) for staged in self._abilities if has_stages(staged)
        }
        self._owner = self._owner._replace(
            afflictions=tuple(name for name in afflictions if afflictions[name] is not None)
        )
        for ability in sorted(self._abilities, key=may_recharge_another):
            if not has_stages(ability):
                self._list(ability, self._add(ability))
        self._add_other_riders()
        inflicted = {
            phrase
            for table in (*draft.attacks, *draft.powers)
            for value in table.values()
            if isinstance(value, list)
            for phrase in value
        }
        for ability in filter(has_stages, self._abilities):
            left_out = afflictions[label(ability.name)]
            if left_out is not None and label(ability.name) not in inflicted:
                left_out = ("what exposes a creature to it", *left_out)
            self._list(ability, left_out)

    def _list(self, ability: AbilityText, left_out: tuple[str, ...] | None) -> None:
        """Put the ability under `not_modelled` if need be. `left_out` is `None` if none of it is played."""
        if left_out:
            self._draft.leave_out(shorten(f"{ability.name}: {'; '.join(left_out)}", LONGEST_NAME, placeholder="…"))
        elif left_out is None and (_key(ability.name) in self._listed_by or _could_change_a_fight(ability)):
            self._draft.leave_out(ability.name)

    def _add_affliction(self, ability: AbilityText) -> tuple[str, ...] | None:
        name = label(ability.name)
        if len(ability.text) > LONGEST_READ or ability.cost.actions:
            return None
        try:
            keys, strikes, left_out = read_affliction(ability, self._owner)
            for stage in Affliction.read({"name": name, **keys}).stages:
                self._check_phrases(stage)
        except (UnreadableError, ScatheError):
            return None
        extend(self._draft, "affliction", {"name": name, **keys})
        self._attach(self._listed_by.get(_key(name)) or strikes_among(self._draft.attacks, strikes), "on_hit", [name])
        return left_out

    def _add(self, ability: AbilityText) -> tuple[str, ...] | None:
        """Play what can be played. Returns what is left out, or `None` if that is all of it."""
        if len(ability.text) > LONGEST_READ:
            return None
        try:
            if BUILT_IN_RIDER.fullmatch(ability.name.lower()):
                return () if any(_key(ability.name)[:8] in name for name in self._listed_by) else None
            if (left_out := add_passive(self._draft, ability, self._owner)) is not None:
                return left_out
            listing = self._listed_by.get(_key(ability.name), [])
            listed_by = tuple(strike["name"] for strike in listing)
            played = glossary.played(ability, self._owner, self._draft.attacks)
            played = played or curse_of_the_moon(ability, self._owner, listed_by)
            played = played or extra_damage(self._draft, ability, self._owner)
            played = played or recharge_on_a_critical_hit(self._draft, ability, self._owner)
            played = played or played_forms(self._draft, ability, self._owner, listed_by)
            return self._keep(with_shared_recharge(played, ability, self._abilities), listing)
        except (UnreadableError, ScatheError):
            return None

    def _keep(self, played: Played, listing: list[Table]) -> tuple[str, ...]:
        """Add the powers and riders, once all of them have proved valid. `listing` are the Strikes that list them."""
        own = [power["name"] for power in played.powers]
        for power in played.powers:
            self._check_phrases([phrase for phrase in Power.read(power).phrases() if phrase not in own])
        self._check_phrases([phrase for phrase in (*played.on_hit, *played.on_critical) if phrase not in own])
        # A weapon that can be thrown is two Strikes with one name, and only one of them may list the rider.
        names = {strike["name"] for strike in listing}
        strikes = [
            strike
            for strike in strikes_among(self._draft.attacks, played.rides_on)
            if strike in listing or strike["name"] not in names
        ]
        if played.rides_on and not strikes:
            raise UnreadableError
        self._draft.powers += played.powers
        if played.conditions:
            extend(self._draft, "conditions", *played.conditions)
        self._attach(strikes, "on_hit", played.on_hit)
        self._attach(strikes, "on_critical", played.on_critical)
        self._attach(strikes, "traits", played.strike_traits)
        return (*played.left_out, *(note for other in played.on_other_strikes for note in self._keep(other, listing)))

    def _check_phrases(self, phrases: Sequence[str]) -> None:
        for phrase in phrases:
            if phrase not in self._owner.afflictions:
                parse_phrase(phrase)

    @staticmethod
    def _attach(strikes: list[Table], key: str, riders: Sequence[str]) -> None:
        for strike in strikes:
            counted = damage_beyond_the_main(strike)
            if new := [rider for rider in riders if rider not in (*strike.get(key, ()), *counted)]:
                strike[key] = [*strike.get(key, ()), *new]

    def _add_other_riders(self) -> None:
        """Play the riders that are built in, and list those that name no ability."""
        own = {_key(ability.name) for ability in self._abilities}
        for rider in self._draft.riders:
            choices = [BUILT_IN_RIDER.fullmatch(choice) for choice in rider.name.split(" or ")]
            if built_in := [found[1] for found in choices if found]:
                self._attach([rider.strike], "on_hit", built_in[:1])
                if len(choices) > 1:
                    self._draft.leave_out(f"{rider.name}: all but {built_in[0]}")
            elif _key(rider.name) not in own:
                self._draft.leave_out(rider.name)


def _key(name: str) -> str:
    return words.folded(name.partition(" (")[0])


def _could_change_a_fight(ability: AbilityText) -> bool:
    if ability.in_fights and not _NO_PART_IN_A_FIGHT.search(ability.name.lower()):
        return True
    if _HELPS_OR_HINDERS.search(ability.text.lower()):
        return True
    if not _DC_OR_DAMAGE.search(ability.text):
        return False
    rolls = rolls_in(ability.text)
    saves = any(stated.check in ("fortitude", "reflex", "will") for stated in rolls.checks)
    return saves or any(stated.damage_type for stated in rolls.dice)
