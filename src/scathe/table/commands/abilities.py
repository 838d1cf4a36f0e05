"""Commands for what the GM plays by hand: abilities that are only text, afflictions and temporary Hit Points."""

from collections.abc import Iterator
from typing import Annotated, get_args

from pydantic import Field

from scathe.dice.ledger import Note
from scathe.dice.notation import parse_dice
from scathe.errors import ScatheError, unknown
from scathe.importers.abilities.stated_rolls import Rolls, rolls_in
from scathe.roster.values import WHOLE, DiceText, Flag, Name, Positive
from scathe.roster.words import folded
from scathe.rules.attacks import roll_amount
from scathe.rules.conditions import afflictions_of
from scathe.rules.dice import NONE
from scathe.rules.effects.afflictions import expose, set_stage
from scathe.rules.effects.outcomes import give_temporary_hit_points
from scathe.rules.effects.records import Change, ChangeKind
from scathe.rules.state import effects_of
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets.attacks import part_of
from scathe.rulesets.outcomes import exposure_to
from scathe.table.commands.base import RollingCommand, Targeted
from scathe.table.commands.checks import Check
from scathe.table.commands.powers import OptionallyTargeted
from scathe.table.engine.context import CommandContext
from scathe.table.model.events import Offer
from scathe.table.model.records import Member
from scathe.table.rolls.roll_options import Degree, described
from scathe.table.wording import listing, verbatim


class Ability(RollingCommand, OptionallyTargeted):
    """Use an ability that is only text. The text is logged, any targets roll its check, and its dice are offered."""

    do = "ability"
    user: Name
    ability: Name = Field(description="Its name in the stat block.")
    check: Positive = described("Which of the DCs in its text the targets roll against.", 1)

    def run(self, context: CommandContext) -> None:
        user = context.find(self.user)
        listed = context.combatant(user).abilities
        ability = next((ability for ability in listed if folded(ability.name) == folded(self.ability)), None)
        if ability is None:
            raise unknown(f"ability of {user.name}", self.ability, [ability.name for ability in listed])
        targets, rolls = self.victims(context) if self.names_a_target else [], rolls_in(ability.text)
        whom = f" on {listing(targets)}" if targets else ""
        context.heading(f"{{}} uses {verbatim(ability.name)}{whom}", user, *targets)
        if ability.text:
            context.say(ability.text, kind="sum")
        if not targets:
            self.refuse(["check"], "nobody is named to roll it")
        degrees = self._roll_check(context, rolls, targets)
        context.suggestions += _offers_of_dice(user, ability.name, rolls, targets, degrees)

    def _roll_check(self, context: CommandContext, rolls: Rolls, targets: list[Member]) -> dict[str, str]:
        """Each target's degree, if the check is a basic save."""
        checks = [stated for stated in rolls.checks if stated.check]
        if self.check > max(len(checks), 1):
            raise ScatheError(f"check: the text has no DC number {self.check}; use the check command for another")
        if not (checks and targets):
            return {}
        stated = checks[self.check - 1]
        Check.read({"targets": [target.name for target in targets], "check": stated.check, "dc": stated.dc}).run(
            context
        )
        notes = (entry for entry in context.dice.entries if isinstance(entry, Note) and entry.label == "degree")
        degrees = {context.members[note.who].name: get_args(Degree)[note.value] for note in notes}
        return degrees if stated.is_basic and context.rules.rolls_damage else {}


def _offers_of_dice(
    user: Member, name: str, rolls: Rolls, targets: list[Member], degrees: dict[str, str]
) -> Iterator[Offer]:
    """Damage is offered against the targets, by the results of a basic save if they have made one."""
    aimed = {"targets": [target.name for target in targets]}
    outcomes = {"outcomes": {target: {"degree": degree} for target, degree in degrees.items()}} if degrees else {}
    for dice, damage_type, is_persistent in rolls.dice:
        if not targets or damage_type not in DAMAGE_TYPES:
            yield Offer(f"a roll of {dice}", user.id, {"do": "roll", "amount": dice, "name": name})
        elif is_persistent:
            command = {"do": "condition", "name": "persistent", "type": damage_type, "value": dice}
            yield Offer(f"{dice} persistent {damage_type}", user.id, command | aimed)
        else:
            command = {"do": "damage", "amount": dice, "type": damage_type, "name": name}
            yield Offer(f"{dice} {damage_type}", user.id, command | aimed | outcomes)


class Affliction(RollingCommand, Targeted):
    """Expose each target to a poison or a disease, which it saves against; or put it at a stage, or cure it."""

    do = "affliction"
    name: Name = Field(description="One that the target has, or that is in the stat block of anyone here.")
    stage: Annotated[int, Field(ge=0, le=20), WHOLE] | None = described(
        "The target suffers this stage, with no save. 0 cures it."
    )
    source: Name | None = described("Whose affliction it is, where several have one of that name.")

    def run(self, context: CommandContext) -> None:
        targets = self.victims(context)
        for target in targets:
            source, change = self._find(context, target)
            stages = len(change.condition.affliction[0].stages)
            if (self.stage or 0) > stages:
                raise ScatheError(f"stage: {change.name} has no stage {self.stage}; use 0 to {stages}")
            if self.stage == 0 and change.name not in afflictions_of(target.state):
                raise ScatheError(f"{target.name} does not have {change.name}; name one who does")
            doing = "is exposed to" if self.stage is None else "is put at a stage of" if self.stage else "is cured of"
            context.heading(f"{{}} {doing} {verbatim(change.name)}", target)
            context.attend_to(target)
            if self.stage is None:
                expose(context.dice, context.fight, source, context.fighter(target), change)
            else:
                set_stage(context.dice, context.fight, source, context.fighter(target), change, self.stage)

    def _find(self, context: CommandContext, target: Member) -> tuple[int, Change]:
        """The affliction, and who inflicts it. The one that the target already has comes first."""
        caught = [effect for effect in effects_of(target.state) if effect.condition.affliction]
        for effect in caught:
            if folded(effect.name) == folded(self.name) and not self.source:
                return effect.source, Change(ChangeKind.EXPOSE, effect.name, effect.origin, effect.condition)
        sources = [context.find(self.source)] if self.source else list(context.present())
        known = [(source, written) for source in sources for written in context.combatant(source).affliction]
        for source, written in known:
            if folded(written.name) == folded(self.name):
                change = exposure_to(context.ruleset, written, context.combatant(source).level or 0)
                return source.id, change
        names = [*(effect.name for effect in caught), *(written.name for _, written in known)]
        raise unknown("affliction", self.name, dict.fromkeys(names))


class TempHp(RollingCommand, Targeted):
    """Give temporary Hit Points. They do not add up: the higher of the old and the new stays."""

    do = "temp_hp"
    amount: DiceText = Field(description="Points or dice.")
    exactly: Flag = described("Replace the old even if that is higher, so that 0 takes them away.", False)

    def run(self, context: CommandContext) -> None:
        targets = self.victims(context)
        context.heading(f"Temporary Hit Points for {listing(targets)}", *targets)
        if not context.rules.rolls_damage:
            context.not_used("amount")
            return
        part = part_of("temporary Hit Points", parse_dice(self.amount))
        amount = max(roll_amount(context.dice, NONE, part), 0)
        for target in targets:
            if self.exactly:
                target.state.temp_hp = 0
            give_temporary_hit_points(context.dice, context.fight, context.fighter(target), amount)
