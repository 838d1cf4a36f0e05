"""Commands for healing, temporary Hit Points, treatment and first aid."""

from collections.abc import Iterable

from pydantic import Field

from scathe.dice.notation import parse_dice
from scathe.errors import ScatheError
from scathe.roster.values import Amount, DamageType, DiceText, Flag, Modifier, Name
from scathe.rules import care
from scathe.rules.actions import spend_actions
from scathe.rules.damage_sources import roll_amount, roll_part
from scathe.rules.dice import NONE
from scathe.rules.effects.modifiers import modifier
from scathe.rules.effects.outcomes import give_temporary_hit_points
from scathe.rules.fight import Fighter
from scathe.rules.numbers import Number
from scathe.rules.persistent import assist, persistent_index
from scathe.rules.state_in_words import persistent_of
from scathe.rules.stats import Rules
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets.attack_builder import part_of
from scathe.rulesets.skills import skill_of
from scathe.table.commands.base import RollingCommand, Targeted
from scathe.table.engine.context import CommandContext
from scathe.table.engine.follow_up import settle
from scathe.table.engine.game_time import DAY, HOUR, span
from scathe.table.engine.limit_reminders import remind_of_actions
from scathe.table.log_wording import listing
from scathe.table.model.member import Member
from scathe.table.model.scene import SECONDS_IN_A_ROUND
from scathe.table.rolls.roll_context import RollContext
from scathe.table.rolls.roll_options import described

_FIRST_AID_ACTIONS = 2


def _note_care(context: CommandContext, patient: Member, kind: str, again_in: int) -> None:
    """Record when the patient can have this treatment again. If it comes too soon, the GM is only reminded."""
    clock = context.scene.clock
    running = {name: time for name, time in patient.cared_for if time > clock}
    if kind in running:
        context.remind(f"{{}} would have to wait {span(running[kind] - clock)} for more {kind}", patient)
    patient.cared_for = tuple((running | {kind: clock + again_in}).items())


def _take_actions(context: CommandContext, medic: Fighter, actions: int) -> None:
    if medic.who != NONE:
        remind_of_actions(context, context.members[medic.who], actions)
        spend_actions(context.fight, medic, actions)


def medicine_bonus(context: CommandContext, member: Member) -> int:
    return skill_of(context.ruleset, context.combatant(member), "medicine").bonus


def treatment_name(rules: Rules) -> str:
    return "Treat Wounds" if rules.pathfinder else "Treatment"


def heal_each(context: CommandContext, patients: Iterable[Member], amount: int) -> None:
    for patient in patients:
        fighter = context.fighter(patient)
        care.heal(context.dice, context.rules, fighter, amount)
        if context.ruleset.family == "toughness" and patient.state.bloodied and amount < fighter.stats.healing_per_rank:
            context.remind(f"It takes {fighter.stats.healing_per_rank} at once to rid {{}} of a Bloodied rank", patient)


class Heal(RollingCommand, Targeted):
    """Heal each target, as a spell or a potion does."""

    do = "heal"
    amount: DiceText | None = described("Points or dice. Rules that roll no damage, such as Soak, need no amount.")

    def run(self, context: CommandContext) -> None:
        patients = self.living_targets(context)
        if self.amount is None and context.rules.rolls_damage:
            raise ScatheError("amount: is missing; add the points healed, or dice like 2d8")
        context.heading(f"Healing for {listing(patients)}", *patients)
        amount = 0
        if context.rules.rolls_damage:
            amount = modifier(context.dice, context.rules, context.stand_in(), Number.HEALING)
            amount += roll_part(context.dice, NONE, part_of("healing", parse_dice(self.amount or 0)))
            amount = context.dice.total("healing", amount)
        elif self.amount is not None:
            context.not_used("amount")
        heal_each(context, patients, amount)


class _Medicine(RollingCommand):
    target: Name
    medic: Name | None = described("Who makes the Medicine check.")
    bonus: Modifier | None = described("The Medicine bonus. The default is the medic's own.")

    def attend(self, context: CommandContext, patient: Member, what: str) -> tuple[Fighter, int]:
        """Write the heading, and return who rolls and with what bonus."""
        medic = context.actor(self.medic) if self.medic else None
        if medic:
            context.heading(f"{what} for {{}}, from {{}}", patient, medic)
            roller, own_bonus = context.fighter(medic), medicine_bonus(context, medic)
        else:
            context.heading(f"{what} for {{}}", patient)
            roller, own_bonus = context.stand_in(), 0
        context.dice.roll_context = RollContext(roller.who, patient.id)
        return roller, own_bonus if self.bonus is None else self.bonus


class Treat(_Medicine):
    """Use Treat Wounds or Battle Medicine. Outside Pathfinder, this is the treatment that is allowed once a day."""

    do = "treat"
    dc: Amount = described(
        "The DC, which is 15, 20, 30 or 40. A success against a higher one heals more.", care.TREATMENT_DCS[0]
    )
    battle: Flag = described("Use Battle Medicine, which takes one action and does not end Wounded.", False)

    def run(self, context: CommandContext) -> None:
        patient, pathfinder = context.target(self.target), context.rules.pathfinder
        what = "Battle Medicine" if self.battle else treatment_name(context.rules)
        medic, bonus = self.attend(context, patient, what)
        if not pathfinder:
            context.not_used(*self.given(["battle"]))
        healer = f" from {context.members[medic.who].name}" if self.battle and medic.who != NONE else ""
        if self.battle and pathfinder:
            _take_actions(context, medic, 1)
        _note_care(context, patient, what + healer, HOUR if pathfinder and not self.battle else DAY)
        care.treat(context.dice, context.rules, medic, bonus, self.dc, context.fighter(patient), self.battle)
        settle(context, patient)


class FirstAid(_Medicine):
    """Give first aid, to stabilise someone who is Dying."""

    do = "first_aid"

    def run(self, context: CommandContext) -> None:
        patient = context.target(self.target)
        if not patient.state.dying:
            raise ScatheError(f"{patient.name} is not Dying; use treat or heal")
        medic, bonus = self.attend(context, patient, "First aid")
        _take_actions(context, medic, min(_FIRST_AID_ACTIONS, context.rules.actions))
        care.first_aid(context.dice, context.rules, medic, bonus, context.fighter(patient))


class Assist(RollingCommand):
    """Help someone against persistent damage. That gives a flat check to end one type of it."""

    do = "assist"
    target: Name
    type: DamageType | None = described("The type of damage. The default is the one that the target got first.")

    def run(self, context: CommandContext) -> None:
        patient = context.target(self.target)
        burning = list(persistent_of(patient.state))
        if not burning:
            raise ScatheError(f"{patient.name} has no persistent damage; name one who has")
        if (kind := self.type or burning[0]) not in burning:
            raise ScatheError(f"type: {patient.name} has persistent {' and '.join(burning)}; name a type that it has")
        context.heading(f"Help for {{}} against persistent {kind}", patient)
        _note_care(context, patient, "assisted recovery", SECONDS_IN_A_ROUND)
        context.dice.roll_context = RollContext(target=patient.id)
        assist(
            context.dice,
            context.rules,
            context.fighter(patient),
            persistent_index(patient.state, DAMAGE_TYPES.index(kind)),
        )


class TempHp(RollingCommand, Targeted):
    """Give temporary Hit Points. They do not add up, so a target who has some keeps the higher amount."""

    do = "temp_hp"
    amount: DiceText = Field(description="Points or dice.")
    exactly: Flag = described(
        "Replace the old amount even if it is higher. With an amount of 0, this takes them away.", False
    )

    def run(self, context: CommandContext) -> None:
        targets = self.living_targets(context)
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
