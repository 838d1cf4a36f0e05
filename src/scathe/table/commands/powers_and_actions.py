"""Commands for the powers of a stat block, and for the actions that anyone can take."""

from dataclasses import replace

from pydantic import Field

from scathe.errors import ScatheError
from scathe.roster.values import Amount, Name
from scathe.rules.actions import use_power
from scathe.rules.powers import power_record
from scathe.rules.powers.power_record import Affects, Against, Check, Trigger
from scathe.table.commands.base import OptionallyTargeted
from scathe.table.commands.strikes import NameOrNumber, Striking
from scathe.table.engine.attack_lookup import Weapon, explain_rating
from scathe.table.engine.context import CommandContext
from scathe.table.engine.limit_reminders import remind_of_power, remind_of_second_half
from scathe.table.engine.power_lookup import Usable, action_named, power_named, usual_targets, with_attack
from scathe.table.log_wording import listing, verbatim
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import described

_ONLY_FOR_ATTACK_ROLLS = ("flanked", "pack", "sneak", "extra", "nonlethal")


class _Using(Striking, OptionallyTargeted):
    """Actions, uses and requirements are counted. Going past them brings a reminder, and is not refused."""

    user: Name
    dc: Amount | None = described("A DC for its skill check, in place of the usual one.")

    def use(self, context: CommandContext, user: Member, usable: Usable) -> None:
        power = self._as_entered(context, usable.power)
        targets = self._targets_of(context, user, power)
        whom = "" if targets == [user] else f" on {listing(targets)}"
        context.heading(f"{{}} uses {verbatim(power.name)}{whom}", user, *(targets if whom else ()))
        remind_of_power(context, user, Usable(usable.written, power), targets)
        if power.reduces:
            context.remind(
                f"Used by itself, it takes nothing off a blow; `yes` after the blow would take {power.reduces}"
            )
        if not power.strikes:
            explain_rating(context, Weapon(usable.written, power.attack))
        blow, whos = self.new_blow(context, user), [target.id for target in targets]
        context.tracker.begin(user.id, blow, power.attack, power, whos)
        context.dice.note_about("uses", user.id, 0, power.name)
        with self.counting(context, user, power.reaction):
            use_power(context.dice, context.fight, context.fighter(user), power, whos, len(whos), blow)
        remind_of_second_half(context, user, power)

    def _as_entered(self, context: CommandContext, power: power_record.Power) -> power_record.Power:
        if power.trigger == Trigger.DROPS:
            raise ScatheError(
                f"{power.name} is used as a blow lands; give that blow, and then take it when it is offered"
            )
        if power.check not in (Check.ATTACK, Check.STRIKES):
            self.refuse(_ONLY_FOR_ATTACK_ROLLS, f"{power.name} makes no attack roll")
        if not (power.counts_as_attack or power.strikes):
            self.refuse(["attacks_made"], f"{power.name} makes no attack roll")
        if power.check != Check.SKILL:
            self.refuse(["dc"], f"{power.name} makes no skill check")
        if self.dc is not None:
            power = replace(power, against=Against.FIXED_DC, dc=self.dc)
        strikes = tuple(self.adjusted(context, strike) for strike in power.strikes)
        attack = power.attack if strikes else self.adjusted(context, power.attack)
        return replace(power, attack=attack, strikes=strikes, reaction=power.reaction or self.reaction)

    def _targets_of(self, context: CommandContext, user: Member, power: power_record.Power) -> list[Member]:
        if not self.names_a_target:
            return [context.touch(target) for target in usual_targets(context, user, power)]
        targets = self.living_targets(context)
        if power.affects == Affects.SELF and targets != [user] and not power.attack.harms:
            self.refuse(["target", "targets"], f"{power.name} affects only its user")
        if len(targets) > (most := len(power.strikes) or power.split or len(targets)):
            raise ScatheError(f"targets: {power.name} can reach no more than {most}; name fewer")
        return targets


class Power(_Using):
    """Use a spell, feat, breath weapon or reaction of the stat block, or a built-in one that it names, such as Grab."""

    do = "power"
    power: NameOrNumber | None = described("The power's name or number. The default is the user's first.")
    attack: NameOrNumber | None = described("For a power that makes Strikes, the attack to make them with.")

    def run(self, context: CommandContext) -> None:
        user = context.find(self.user)
        usable = power_named(context, user, self.power)
        user = context.touch(user) if usable.power.trigger == Trigger.DIES else context.actor(self.user)
        if not usable.written.strikes:
            self.refuse(["attack"], f"{usable.power.name} makes no Strike")
        elif self.attack:
            usable = usable._replace(power=with_attack(context, user, usable, self.attack))
        elif not usable.power.strikes:
            raise ScatheError(f"{user.name} has no attack that suits {usable.power.name}; name one with 'attack'")
        self.use(context, user, usable)


class Action(_Using):
    """Take an action that anyone can take, such as Demoralize, Trip, Grapple, Escape, Stand or Sustain."""

    do = "action"
    action: Name = Field(description="The action's name. House rules can add more actions.")

    def run(self, context: CommandContext) -> None:
        user = context.actor(self.user)
        self.use(context, user, action_named(context, user, self.action))
