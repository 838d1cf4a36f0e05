"""Commands that mend: healing, treatment, waking and rest."""

from collections.abc import Iterable
from typing import Annotated, Literal

from scathe.dice.notation import parse_dice
from scathe.errors import ScatheError
from scathe.roster.values import Amount, DamageType, DiceText, Flag, Modifier, Name, Positive, one_of
from scathe.rules import care
from scathe.rules.conditions import persistent_of
from scathe.rules.persistent import assist, end_persistent, place_of
from scathe.rules.stats import NONE
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets.attacks import part_of
from scathe.table.commands.base import RollingCommand, SceneCommand, Targeted
from scathe.table.conditions import set_condition
from scathe.table.dice import Cast
from scathe.table.durations import DAY, HOUR, MINUTE, pass_time, set_timer, span
from scathe.table.joining import settle
from scathe.table.play import Play
from scathe.table.records import SECONDS_IN_A_ROUND, Duration, Member
from scathe.table.rolling import described
from scathe.table.wording import listing

_RESTS = {"short": 10 * MINUTE, "night": 8 * HOUR}
_EASED_BY = {"short": ("frightened", "stunned"), "night": ("frightened", "stunned", "fatigued", "drained")}
_LEAST_MINUTES_KNOCKED_OUT = 10
RestKind = Literal["short", "night"]


def _note_care(play: Play, patient: Member, kind: str, again_in: int) -> None:
    """Limits of once a round, hour or day remind the GM, and never refuse."""
    clock = play.scene.clock
    running = {name: time for name, time in patient.cared_for if time > clock}
    if kind in running:
        play.remind(f"{{}} would have to wait {span(running[kind] - clock)} for more {kind}", patient)
    patient.cared_for = tuple((running | {kind: clock + again_in}).items())


def heal_each(play: Play, patients: Iterable[Member], amount: int) -> None:
    for patient in patients:
        fighter = play.fighter(patient)
        care.heal(play.dice, play.rules, fighter, amount)
        if play.ruleset.family == "toughness" and patient.state.bloodied and amount < fighter.stats.healing_per_rank:
            play.remind(f"It takes {fighter.stats.healing_per_rank} at once to rid {{}} of a Bloodied rank", patient)


class Heal(RollingCommand, Targeted):
    """Healing from a spell or a potion."""

    do = "heal"
    amount: DiceText | None = described("Points or dice. Rules that roll no damage need none.")

    def run(self, play: Play) -> None:
        patients = self.victims(play)
        if self.amount is None and play.rules.rolls_damage:
            raise ScatheError("amount: is missing; add the points healed, or dice like 2d8")
        play.heading(f"Healing for {listing(patients)}", *patients)
        amount = 0
        if play.rules.rolls_damage:
            amount = play.roll_amount("healing", part_of("healing", parse_dice(self.amount or 0)))
        heal_each(play, patients, amount)


class _Medicine(RollingCommand):
    target: Name
    medic: Name | None = described("Who gives it.")
    bonus: Modifier | None = described("The Medicine bonus. The medic's own if left out.")

    def attend(self, play: Play, patient: Member, what: str) -> tuple[int, int]:
        """Who rolls, and with what bonus."""
        medic = play.actor(self.medic) if self.medic else None
        if medic:
            play.heading(f"{what} for {{}}, from {{}}", patient, medic)
            who, own_bonus = medic.id, play.combatant(medic).medicine or 0
        else:
            play.heading(f"{what} for {{}}", patient)
            who, own_bonus = NONE, 0
        play.dice.cast = Cast(who, patient.id)
        return who, own_bonus if self.bonus is None else self.bonus


class Treat(_Medicine):
    """Treat Wounds or Battle Medicine; outside Pathfinder, a day's treatment."""

    do = "treat"
    dc: Amount = described("15, 20, 30 or 40. A higher one removes more.", care.TREATMENT_DCS[0])
    battle: Flag = described("Battle Medicine: one action, and Wounded stays.", False)

    def run(self, play: Play) -> None:
        patient, pathfinder = play.target(self.target), play.rules.pathfinder
        what = "Battle Medicine" if self.battle else "Treat Wounds" if pathfinder else "Treatment"
        medic, bonus = self.attend(play, patient, what)
        healer = f" from {play.members[medic].name}" if self.battle and medic != NONE else ""
        _note_care(play, patient, what + healer, HOUR if pathfinder and not self.battle else DAY)
        care.treat(play.dice, play.rules, medic, bonus, self.dc, play.fighter(patient), self.battle)
        settle(play, patient)


class FirstAid(_Medicine):
    """First aid, to stabilise one who is Dying."""

    do = "first_aid"

    def run(self, play: Play) -> None:
        patient = play.target(self.target)
        if not patient.state.dying:
            raise ScatheError(f"{patient.name} is not Dying; use treat or heal")
        medic, bonus = self.attend(play, patient, "First aid")
        care.first_aid(play.dice, play.rules, medic, bonus, play.fighter(patient))


class Assist(RollingCommand):
    """Assisted recovery: a flat check to end one type of persistent damage."""

    do = "assist"
    target: Name
    type: DamageType | None = described("Which type. The one that came first if left out.")

    def run(self, play: Play) -> None:
        patient = play.target(self.target)
        burning = list(persistent_of(patient.state))
        if not burning:
            raise ScatheError(f"{patient.name} has no persistent damage; name one who has")
        if (kind := self.type or burning[0]) not in burning:
            raise ScatheError(f"type: {patient.name} has persistent {' and '.join(burning)}; name a type that it has")
        play.heading(f"Help for {{}} against persistent {kind}", patient)
        _note_care(play, patient, "assisted recovery", SECONDS_IN_A_ROUND)
        play.dice.cast = Cast(target=patient.id)
        assist(play.dice, play.fighter(patient), place_of(patient.state, DAMAGE_TYPES.index(kind)))


class Wake(SceneCommand, Targeted):
    """Shake a sleeper awake, or say when one who is knocked out and stable comes round."""

    do = "wake"
    minutes: Positive | None = described("Wake after this much game time. At once if left out.")

    def run(self, play: Play) -> None:
        sleepers = [each for each in self.victims(play) if each.state.unconscious and not each.state.dying]
        if not sleepers:
            raise ScatheError("only the sleeping and the stable can be woken; end Dying first, or name another")
        when = f" in {span(self.minutes * MINUTE)}" if self.minutes else ""
        play.heading(f"Waking {listing(sleepers)}{when}", *sleepers)
        for sleeper in sleepers:
            if play.rules.pathfinder and not sleeper.state.asleep and (self.minutes or 0) < _LEAST_MINUTES_KNOCKED_OUT:
                play.remind(f"Without healing, {{}} would stay out for {_LEAST_MINUTES_KNOCKED_OUT} minutes", sleeper)
            if self.minutes is None:
                set_condition(play, sleeper, "unconscious", 0)
            else:
                set_timer(sleeper, "unconscious", Duration(at=play.scene.clock + self.minutes * MINUTE))


class Noise(SceneCommand):
    """Set the noise that sleepers may wake to, with a Perception check at the start of each of their turns."""

    do = "noise"
    dc: Amount | None = described("The lowest DC of any noise, or Stealth DC. Left out, all is quiet.")

    def run(self, play: Play) -> None:
        play.heading("All is quiet" if self.dc is None else f"Sleepers wake on a Perception check against DC {self.dc}")
        play.scene.noise = self.dc


def _refuse_while_dying(play: Play, what: str) -> None:
    for member in play.present():
        if member.state.dying and member.side == "party":
            raise ScatheError(f"{what} while {member.name} is Dying; end that with heal, first_aid, next or aftermath")


class Rest(RollingCommand):
    """Everyone rests: ten minutes' Refocus, or a night."""

    do = "rest"
    kind: Annotated[RestKind, one_of("kind of rest", RestKind)] = "short"

    def run(self, play: Play) -> None:
        _refuse_while_dying(play, "no rest can begin")
        night = self.kind == "night"
        play.heading("A night's rest" if night else "A short rest", public=True)
        for member in [play.touch(each) for each in play.present() if not each.state.dead]:
            play.dice.cast = Cast(target=member.id)
            for name, value in member.conditions:
                if name in _EASED_BY[self.kind]:
                    set_condition(play, member, name, value - 1 if name == "drained" else 0)
            (care.nights_rest if night else care.short_rest)(play.dice, play.rules, play.fighter(member))
            if night:
                member.cared_for = ()
        pass_time(play, _RESTS[self.kind])


class Wait(SceneCommand):
    """Let game time pass without resting. Durations run out, and persistent damage ends."""

    do = "wait"
    minutes: Positive

    def run(self, play: Play) -> None:
        _refuse_while_dying(play, "time cannot be skipped")
        play.heading(f"Time passes: {span(self.minutes * MINUTE)}", public=True)
        for member in [each for each in play.present() if each.state.persistent_count]:
            fighter = play.fighter(member)
            while fighter.state.persistent_count:
                end_persistent(play.dice, fighter, 0)
        pass_time(play, self.minutes * MINUTE)
