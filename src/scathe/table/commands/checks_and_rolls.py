"""Commands that only roll: a save, a skill check, a flat check, or any dice."""

from pydantic import Field

from scathe.dice.notation import parse_dice
from scathe.roster.values import Amount, DiceText, Flag, Name
from scathe.roster.words import word
from scathe.rules.degrees import plain_check, saving_throw, skill_check
from scathe.rules.dice import NONE
from scathe.rules.effects.modifiers import modifier_against
from scathe.rules.numbers import SAVES, Number
from scathe.rulesets.attack_builder import part_of
from scathe.rulesets.skills import Skill, skill_of
from scathe.rulesets.traits import trait_tags
from scathe.table.commands.base import RollingCommand, Targeted
from scathe.table.commands.direct_damage import Traits
from scathe.table.engine.context import CommandContext
from scathe.table.log_wording import listing_that, verbatim
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import described

_FLAT_CHECK = Skill("flat check", 0, Number.FLAT_CHECK)


class Check(RollingCommand, Targeted):
    """Each target rolls a save, a skill check, Perception or a flat check, with all that its conditions add."""

    do = "check"
    check: Name = Field(description="A save, a skill, perception or flat.")
    dc: Amount | None = described("The DC to roll against. Without one, the log gives only the total.")
    traits: Traits = described("What it is against, such as fear or magical, for a modifier that depends on that.", ())

    def run(self, context: CommandContext) -> None:
        targets = self.living_targets(context)
        against = "" if self.dc is None else f" against DC {self.dc}"
        name = verbatim(self._skill(context, targets[0]).name)
        context.heading(f"{listing_that(targets, 'roll')} {name}{against}", *targets)
        for target in targets:
            if len(targets) > 1:
                context.head_target(target)
            context.focus_on(target)
            self.roll_for(context, target)

    def _skill(self, context: CommandContext, member: Member) -> Skill:
        if word(self.check) in ("flat", "flat-check"):
            return _FLAT_CHECK
        return skill_of(context.ruleset, context.combatant(member), self.check)

    def roll_for(self, context: CommandContext, member: Member) -> None:
        dice, rules, skill = context.dice, context.rules, self._skill(context, member)
        dc = None if self.dc is None else dice.total("DC", self.dc)
        bonus, fighter = dice.term("bonus", skill.bonus), context.fighter(member)
        bonus += modifier_against(dice, rules, fighter, skill.number, NONE, trait_tags(self.traits), False)
        if dc is None:
            dice.total(skill.name, dice.roll(skill.name, member.id, 1, 20) + bonus)
        elif skill == _FLAT_CHECK:
            plain_check(dice, skill.name, member.id, bonus, dc)
        else:
            (saving_throw if skill.number & SAVES else skill_check)(dice, rules, skill.name, member.id, bonus, dc)


class Roll(RollingCommand):
    """Roll any dice, and write the result in the log."""

    do = "roll"
    amount: DiceText = Field(description="The dice, such as 2d6+3.")
    who: Name | None = described("Whose roll it is, so that a player can be asked for it.")
    name: Name | None = described("What the roll is for, as the log will say.")
    public: Flag = described("Players are shown the result.", False)

    def run(self, context: CommandContext) -> None:
        rollers = [context.find(self.who)] if self.who else []
        purpose = f" for {self.name}" if self.name else ""
        rolls = f"{{}} rolls {self.amount}{verbatim(purpose)}" if rollers else f"A roll of {self.amount}{purpose}"
        context.heading(rolls, *rollers, public=self.public)
        part = part_of("roll", parse_dice(self.amount))
        total = context.roll_amount("roll", part, rollers[0].id if rollers else NONE)
        if self.public:
            context.say(f"It comes to {total}", *rollers, kind="narration", public=True)
