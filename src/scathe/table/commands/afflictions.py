"""The command that exposes someone to a poison or a disease, sets its stage, or cures it."""

from typing import Annotated

from pydantic import Field

from scathe.errors import ScatheError, unknown
from scathe.roster.values import WHOLE, Name
from scathe.roster.words import folded
from scathe.rules.effects.afflictions import expose, set_stage
from scathe.rules.effects.definitions import Change, ChangeKind
from scathe.rules.state import effects_of
from scathe.rules.state_in_words import afflictions_of
from scathe.rulesets.phrase_reader import exposure_to
from scathe.table.commands.base import RollingCommand, Targeted
from scathe.table.engine.context import CommandContext
from scathe.table.log_wording import verbatim
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import described


class Affliction(RollingCommand, Targeted):
    """Expose each target to a poison or a disease, which it saves against. Or set its stage, or cure it."""

    do = "affliction"
    name: Name = Field(description="An affliction that the target has, or that is in the stat block of anyone here.")
    stage: Annotated[int, Field(ge=0, le=20), WHOLE] | None = described(
        "The target suffers this stage, with no save. 0 cures it."
    )
    source: Name | None = described("Whose affliction it is, where several have one of that name.")

    def run(self, context: CommandContext) -> None:
        targets = self.living_targets(context)
        for target in targets:
            source, change = self._find(context, target)
            stages = len(change.condition.affliction[0].stages)
            if (self.stage or 0) > stages:
                raise ScatheError(f"stage: {change.name} has no stage {self.stage}; use 0 to {stages}")
            if self.stage == 0 and change.name not in afflictions_of(target.state):
                raise ScatheError(f"{target.name} does not have {change.name}; name one who does")
            doing = {None: "is exposed to", 0: "is cured of"}.get(self.stage, f"is put at stage {self.stage} of")
            context.heading(f"{{}} {doing} {verbatim(change.name)}", target)
            context.focus_on(target)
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
