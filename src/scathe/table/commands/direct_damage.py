"""Commands for damage that nobody rolls an attack for: traps, areas and falls."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from scathe.errors import ScatheError
from scathe.roster import powers
from scathe.roster.attacks import Save, Trait
from scathe.roster.values import LISTED, Amount, DamageType, DiceText, Flag, Name, Positive, one_of
from scathe.rules.tags import CRITICAL_HITS
from scathe.rulesets.power_builder import power_of
from scathe.table.commands.base import RollingCommand, Targeted
from scathe.table.engine.attack_lookup import Weapon, explain_rating
from scathe.table.engine.context import CommandContext
from scathe.table.engine.hazard_damage import harm_all
from scathe.table.log_wording import listing_that, verbatim
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import described

_FEET_A_DIE = 10
_MAX_FALLING_DICE = 20
_HARMLESS_FEET = 5
_MAX_FALLING_DAMAGE = 750

Traits = Annotated[tuple[Trait, ...], Field(max_length=40), LISTED]
SaveName = Annotated[Save, one_of("save", Save)]


class Damage(RollingCommand, Targeted):
    """Deal damage with no attack roll, as from a trap, a hazard, or a blow that was rolled somewhere else."""

    do = "damage"
    amount: DiceText = Field(
        description="Points or dice, before weaknesses and resistances. Under Soak, a number is the DC."
    )
    type: DamageType = "untyped"
    critical: Flag = described("It is from a critical hit. Give an amount that is already doubled.", False)
    nonlethal: Flag = False
    plus: dict[DamageType, DiceText] = described("More damage in the same blow, by type.", {})
    persistent: dict[DamageType, DiceText] = described("Persistent damage that comes with it, by type.", {})
    traits: Traits = described("The blow's traits, such as cold-iron, holy or death.", ())
    save: SaveName | None = described("The basic save that each target makes.")
    dc: Amount | None = described("The DC of that save.")
    name: Name | None = described("What it is called in the log.")

    @model_validator(mode="after")
    def _save_has_a_dc(self) -> Self:
        if (self.save is None) != (self.dc is None):
            raise ScatheError("'save' and 'dc' go together; give both or neither")
        return self

    def more_traits(self) -> list[str]:
        return ["nonlethal"] if self.nonlethal else []

    def run(self, context: CommandContext) -> None:
        targets, rolls_damage = self.living_targets(context), context.rules.rolls_damage
        name = self.name or "Damage"
        written = powers.Power.read(
            {"name": name, "text": name, "type": self.type, "plus": self.plus, "persistent": self.persistent}
            | {"damage": None if rolls_damage and self.amount == 0 else self.amount, "save": self.save, "dc": self.dc}
            | {"traits": [*self.traits, *self.more_traits()]}
        )
        power = power_of(context.ruleset, written)
        if not rolls_damage and isinstance(self.amount, int) and not self.plus:
            power = replace(power, attack=replace(power.attack, rating=self.amount))
        amount = self.amount if rolls_damage or isinstance(self.amount, str) else f"DC {self.amount}"
        called = f" ({verbatim(self.name)})" if self.name else ""
        context.heading(f"{listing_that(targets, 'face')} {amount} {self.type} damage{called}", *targets)
        explain_rating(context, Weapon(written, power.attack))
        self._account_for_keys(context, targets)
        harm_all(context, power, targets, self.critical)

    def _account_for_keys(self, context: CommandContext, targets: list[Member]) -> None:
        rules = context.rules
        if self.save and rules.rolls_damage:
            self.refuse(["critical"], "the save decides how much of the damage is dealt")
        elif self.save:
            context.remind(f"Under {context.ruleset.name} the check against the blow is the only save")
        if self.persistent and not rules.pathfinder:
            context.not_used("persistent")
        if rules.soaks:
            context.not_used(*self.given(["critical", "nonlethal"]))
        for target in targets:
            if self.critical and context.stats(target).immunities & CRITICAL_HITS:
                context.remind("{} is immune to critical hits, so the amount should not be doubled", target)


class Area(Damage):
    """Deal damage to an area, as a fireball does. It is rolled once, and each target makes its own basic save."""

    do = "area"

    def more_traits(self) -> list[str]:
        return [*super().more_traits(), "area-damage"]


class Fall(RollingCommand, Targeted):
    """Deal the damage of a fall. Neither armor nor damage reduction helps against it."""

    do = "fall"
    feet: Positive

    def run(self, context: CommandContext) -> None:
        targets, rules = self.living_targets(context), context.rules
        context.heading(f"{listing_that(targets, 'fall')} {self.feet} feet", *targets, public=True)
        damage = self._points() if rules.pathfinder else self._dice()
        if not damage:
            context.say("That is too short a fall to harm")
            return
        written = powers.Power(name="Fall", damage=damage, type="untyped" if rules.below_zero else "bludgeoning")
        power = power_of(context.ruleset, written)
        power = replace(power, attack=replace(power.attack, ignores_armor=True, weapon_damage=False))
        explain_rating(context, Weapon(written, power.attack))
        harm_all(context, power, targets)
        if rules.pathfinder:
            for target in targets:
                target.state.prone = True

    def _points(self) -> int:
        return min(self.feet // 2, _MAX_FALLING_DAMAGE) if self.feet > _HARMLESS_FEET else 0

    def _dice(self) -> str:
        count = min(self.feet // _FEET_A_DIE, _MAX_FALLING_DICE)
        return f"{count}d6" if count else ""
