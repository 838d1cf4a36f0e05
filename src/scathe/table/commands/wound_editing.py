"""The command that adds, renames or removes a named wound."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from scathe.dice.ledger import blank_dice
from scathe.errors import ScatheError, unknown
from scathe.roster.values import Flag, Name, one_of
from scathe.roster.words import folded
from scathe.rules.effects.definitions import key_of
from scathe.rules.named_wounds import MAX_WOUNDS, give_wound
from scathe.table.commands.base import SceneCommand
from scathe.table.engine.context import CommandContext
from scathe.table.engine.setting_conditions import change_value, condition_named
from scathe.table.log_wording import verbatim
from scathe.table.model import member
from scathe.table.model.dealt_wounds import remove_rank, wound_effects
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import described

_Mark = Literal["maimed", "injuries", "bloodied"]
_FROM_THE_TABLE = ("bloodied", "maimed")


class Wound(SceneCommand):
    """Add a named wound and its rank, or rename or remove one. Use this to give or remove a maiming under Soak."""

    do = "wound"
    target: Name
    name: Name = Field(description="Such as cracked ribs. A name from the wound table brings that wound's effects.")
    rename: Name | None = described("A new name for the wound that it has.")
    remove: Flag = described("Remove the wound, and its rank.", False)
    mark: Annotated[_Mark, one_of("kind of wound", _Mark)] | None = described(
        "What a new wound is a rank of. The default is maimed under Soak, and bloodied under Toughness."
    )

    def run(self, context: CommandContext) -> None:
        target = context.target(self.target)
        if self.remove:
            self.refuse(["rename"], "the wound is removed")
        if self.rename or self.remove:
            self.refuse(["mark"], "the wound already has its kind")
            self._change(context, target)
            return
        if context.rules.hit_points:
            raise ScatheError(f"{context.ruleset.name} has hit points and no named wounds; add an effect instead")
        usual = {"soak": "maimed", "true20": "wounded"}.get(context.ruleset.family, "bloodied")
        mark = condition_named(context.ruleset, self.mark or usual)
        context.heading(f"{{}} has a wound: {verbatim(self.name)}", target)
        rank = getattr(target.state, mark) + 1
        name = self._give_effects(context, target, rank) if mark in _FROM_THE_TABLE else self.name
        target.wounds += (member.Wound(mark, name),)
        change_value(context, target, mark, rank)

    def _give_effects(self, context: CommandContext, target: Member, rank: int) -> str:
        """If the wound table has a wound of this name for the target's body, deal it. Returns the name to keep."""
        fighter = context.fighter(target)
        possible = (wound for choices in fighter.stats.wounds for wound in choices.wounds)
        wound = next((wound for wound in possible if folded(wound.name) == folded(self.name)), None)
        if wound is None or rank > MAX_WOUNDS:
            return self.name
        give_wound(blank_dice(), fighter, wound, rank)
        return wound.name

    def _change(self, context: CommandContext, target: Member) -> None:
        names = [folded(wound.name) for wound in target.wounds]
        if folded(self.name) not in names:
            raise unknown(f"wound of {target.name}", self.name, [wound.name for wound in target.wounds])
        index = names.index(folded(self.name))
        earlier, wound, later = target.wounds[:index], target.wounds[index], target.wounds[index + 1 :]
        rank = 1 + sum(other.mark == wound.mark for other in earlier) if wound.mark in _FROM_THE_TABLE else None
        if self.rename:
            context.heading(f"{{}}: {verbatim(self.name)} is now {verbatim(self.rename)}", target)
            target.wounds = (*earlier, replace(wound, name=self.rename), *later)
            for effect in wound_effects(target.state):
                if effect.rank == rank:
                    effect.name, effect.origin = self.rename, key_of(self.rename)
        else:
            context.heading(f"{{}}: {verbatim(self.name)} is gone", target)
            target.wounds = (*earlier, *later)
            if rank:
                remove_rank(target.state, rank)
            change_value(context, target, wound.mark, getattr(target.state, wound.mark) - 1)
