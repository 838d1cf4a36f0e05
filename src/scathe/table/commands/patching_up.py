"""The command that mends the whole party after a fight."""

from scathe.errors import ScatheError
from scathe.roster.combatant import PARTY
from scathe.roster.values import Amount, Name, Positive
from scathe.rules.aftermath import end_fight_for
from scathe.rules.care import usual_treatment_dc
from scathe.rules.dice import NONE
from scathe.rules.effects.status import can_act
from scathe.rules.powers import power_record
from scathe.rules.powers.limits import is_ready
from scathe.rules.powers.power_record import Affects
from scathe.rules.powers.resolving import is_healed_by, is_unaffected
from scathe.rules.rest import short_rest
from scathe.rules.thresholds import steps_of
from scathe.table.commands.base import RollingCommand
from scathe.table.commands.healing import Treat, medicine_bonus, treatment_name
from scathe.table.commands.powers_and_actions import Power
from scathe.table.engine.context import CommandContext
from scathe.table.engine.game_time import MINUTE, pass_time, span
from scathe.table.log_wording import listing
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import described
from scathe.table.views.cards import health_of
from scathe.table.views.victory import is_being_fought

_TEN_MINUTES = 10 * MINUTE
_MAX_MINUTES = 24 * 60


class PatchUp(RollingCommand):
    """After a fight, everyone Refocuses, and the best medic treats the party until nothing more would help."""

    do = "patch_up"
    medic: Name | None = described("Who treats them. The default is whoever is best at Medicine.")
    dc: Amount | None = described("The DC of each treatment. The default is the highest that the medic usually makes.")
    minutes: Positive = described("The most game time to spend. The default is eight hours.", 8 * 60)

    def run(self, context: CommandContext) -> None:
        if is_being_fought(context):
            raise ScatheError("the fight is not over; end it first, or use treat or rest")
        if self.minutes not in range(10, _MAX_MINUTES + 1):
            raise ScatheError(f"minutes: {self.minutes} is out of range; use 10 to {_MAX_MINUTES:,}")
        heroes = [context.touch(member) for member in context.present() if member.side == PARTY]
        if not any(can_act(context.fighter(hero)) for hero in heroes):
            raise ScatheError("nobody in the party can act; heal or wake someone first")
        if not any(_has_anything_to_recover(context, hero) for hero in heroes):
            context.heading("Nobody needs patching up", public=True)
            return
        context.heading("The party patches itself up", public=True)
        began = context.scene.clock
        for _ in range(self.minutes * MINUTE // _TEN_MINUTES):
            self._spend_ten_minutes(context, heroes)
            if not self._has_more_to_do(context, heroes):
                break
        context.say(f"It takes {span(context.scene.clock - began)}", kind="heading", public=True)
        if still_hurt := [hero for hero in heroes if _treatable_harm(context, hero)]:
            why = "" if self._medic(context, heroes) else ", since nobody who can act has Medicine"
            context.remind(f"Still in need of treatment{why}: {listing(still_hurt)}", *still_hurt)

    def _spend_ten_minutes(self, context: CommandContext, heroes: list[Member]) -> None:
        """One treatment fits in the time of one Refocus. The worst hurt who can be treated now goes first."""
        _stabilise_the_dying(context, heroes)
        patients = [
            hero for hero in heroes if _treatable_harm(context, hero) and not _was_treated_recently(context, hero)
        ]
        if patients and (medic := self._medic(context, heroes)):
            patient = max(patients, key=lambda hero: _treatable_harm(context, hero))
            dc = usual_treatment_dc(context.rules, medicine_bonus(context, medic)) if self.dc is None else self.dc
            Treat(target=patient.name, medic=medic.name, dc=dc).run(context)
        for healer in heroes:
            if casting := _focus_healing(context, healer, heroes):
                casting.run(context)
        pass_time(context, _TEN_MINUTES)
        _stabilise_the_dying(context, heroes)
        for hero in heroes:
            context.focus_on(hero)
            short_rest(context.dice, context.fight, context.fighter(hero))

    def _has_more_to_do(self, context: CommandContext, heroes: list[Member]) -> bool:
        """Whether to go on. The party waits an hour for Treat Wounds, but not a day for any other treatment."""
        patients = [hero for hero in heroes if _treatable_harm(context, hero)]
        can_be_treated = any(context.rules.pathfinder or not _was_treated_recently(context, hero) for hero in patients)
        can_be_healed = any(_focus_healing(context, healer, heroes) for healer in heroes)
        return can_be_healed or (can_be_treated and self._medic(context, heroes) is not None)

    def _medic(self, context: CommandContext, heroes: list[Member]) -> Member | None:
        trained = [hero for hero in heroes if _is_trained(context, hero)]
        able = [
            member
            for member in ([context.find(self.medic)] if self.medic else trained)
            if can_act(context.fighter(member))
        ]
        return max(able, key=lambda member: medicine_bonus(context, member), default=None)


def _has_anything_to_recover(context: CommandContext, member: Member) -> bool:
    state, pools = member.state, context.stats(member).pools
    needs_to_refocus = any(spent and pool.refocuses for pool, spent in zip(pools, state.spent, strict=False))
    is_ailing = health_of(context, member) != "unhurt" or state.persistent_count or state.effect_count
    return not state.dead and bool(is_ailing or needs_to_refocus)


def _is_trained(context: CommandContext, member: Member) -> bool:
    combatant = context.combatant(member)
    return combatant.medicine is not None or "medicine" in combatant.skills


def _was_treated_recently(context: CommandContext, patient: Member) -> bool:
    return dict(patient.cared_for).get(treatment_name(context.rules), 0) > context.scene.clock


def _treatable_harm(context: CommandContext, member: Member) -> int:
    """How much of its harm treatment can mend and Refocus cannot."""
    state = member.state
    if state.dead:
        return 0
    wounds = state.injuries + state.bloodied + state.wounded + state.hurt + state.disabled
    return wounds + (max(state.damage - state.drained_hp, 0) if context.rules.hit_points else 0)


def _focus_healing(context: CommandContext, healer: Member, heroes: list[Member]) -> Power | None:
    """The use of a healing power that Refocus gives back, such as Lay on Hands, on whoever needs it most."""
    user = context.fighter(healer)
    for power in user.stats.powers if can_act(user) else ():
        is_renewed = power.pool != NONE and user.stats.pools[power.pool].refocuses
        if is_renewed and not power.trigger and is_ready(user, power):
            in_reach = [healer] if power.affects == Affects.SELF else heroes
            patients = [hero for hero in in_reach if _would_gain(context, power, hero)]
            if patients:
                patient = max(patients, key=lambda hero: _treatable_harm(context, hero))
                return Power(user=healer.name, power=power.name, target=patient.name)
    return None


def _would_gain(context: CommandContext, power: power_record.Power, member: Member) -> bool:
    """Whether the healing would mend something that Refocus does not."""
    patient, state = context.fighter(member), member.state
    if state.dead or not is_healed_by(power, patient) or is_unaffected(power, patient):
        return False
    return steps_of(state) > state.bruised if context.rules.thresholds else state.damage > state.drained_hp


def _stabilise_the_dying(context: CommandContext, heroes: list[Member]) -> None:
    for hero in heroes:
        context.focus_on(hero)
        end_fight_for(context.dice, context.rules, context.fighter(hero), True)
