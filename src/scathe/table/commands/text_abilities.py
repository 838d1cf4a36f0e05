"""The command for an ability that is only text, which the GM plays by hand."""

from collections.abc import Iterator
from typing import get_args

from pydantic import Field

from scathe.dice.ledger import Note
from scathe.errors import ScatheError, unknown
from scathe.importers.abilities.stated_rolls import Rolls, rolls_in
from scathe.roster.values import Name, Positive
from scathe.roster.words import folded
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.commands.base import OptionallyTargeted, RollingCommand
from scathe.table.commands.checks_and_rolls import Check
from scathe.table.engine.context import CommandContext
from scathe.table.log_wording import listing, verbatim
from scathe.table.model.events import Offer
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import Degree, described


class Ability(RollingCommand, OptionallyTargeted):
    """Use an ability that is only text. The text is logged, any targets roll its check, and its dice are offered."""

    do = "ability"
    user: Name
    ability: Name = Field(description="The ability's name in the stat block.")
    check: Positive = described("If its text has several DCs, which one the targets roll against. The default is 1.", 1)

    def run(self, context: CommandContext) -> None:
        user = context.find(self.user)
        listed = context.combatant(user).abilities
        ability = next((ability for ability in listed if folded(ability.name) == folded(self.ability)), None)
        if ability is None:
            raise unknown(f"ability of {user.name}", self.ability, [ability.name for ability in listed])
        targets, rolls = self.living_targets(context) if self.names_a_target else [], rolls_in(ability.text)
        whom = f" on {listing(targets)}" if targets else ""
        context.heading(f"{{}} uses {verbatim(ability.name)}{whom}", user, *targets)
        if ability.text:
            context.say(ability.text, kind="sum")
        if not targets:
            self.refuse(["check"], "nobody is named to roll it")
        degrees = self._roll_check(context, rolls, targets)
        context.suggestions += _offers_of_dice(user, ability.name, rolls, targets, degrees)

    def _roll_check(self, context: CommandContext, rolls: Rolls, targets: list[Member]) -> dict[str, str]:
        """Have the targets roll the check. If it is a basic save, this returns each one's degree of success."""
        checks = [stated for stated in rolls.checks if stated.check]
        if self.check > max(len(checks), 1):
            raise ScatheError(f"check: the text has no DC number {self.check}; use the check command for another")
        if not (checks and targets):
            return {}
        stated = checks[self.check - 1]
        names = [target.name for target in targets]
        Check.read({"targets": names, "check": stated.check, "dc": stated.dc}).run(context)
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
