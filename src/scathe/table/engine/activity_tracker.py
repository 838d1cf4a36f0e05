"""Follows the notes that the rules make, so that the dice and the narration know who is doing what to whom.

One call to the rules can pass through several targets, Strikes, riders and reactions.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from scathe.dice.ledger import Note, Total
from scathe.rules.damage_sources import Attack
from scathe.rules.dice import NONE
from scathe.rules.fight import Blow, Fight
from scathe.rules.numbers import Number
from scathe.rules.powers.power_record import Check, Power
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.log_wording import verbatim
from scathe.table.model.member import Member
from scathe.table.narration import HarmSource, Narrator
from scathe.table.rolls.declared_damage import DamageContext
from scathe.table.rolls.roll_context import RollContext
from scathe.table.rolls.table_dice import TableDice


class _Command(Protocol):
    """The part of a `CommandContext` that a tracker works with."""

    members: list[Member]
    fight: Fight
    dice: TableDice
    narrator: Narrator

    def flush(self) -> None: ...

    def heading(self, text: str, *about: Member) -> None: ...

    def head_target(self, target: Member) -> None: ...


class _Activity(NamedTuple):
    """The Strike or the power that is being carried out."""

    blow: Blow
    attack: Attack
    power: Power | None
    heads_each_target: bool
    """Whether the log gives each target a heading, since the sums alone do not say whose rolls they are."""


class ActivityTracker:
    def __init__(self, command: _Command) -> None:
        self._command = command
        self._activity: _Activity | None = None
        self._interrupted: list[tuple[_Activity | None, RollContext, HarmSource]] = []
        self._is_type_unknown = False

    def begin(self, user: int, blow: Blow, attack: Attack, power: Power | None, targets: Sequence[int]) -> None:
        """Start following `power`, or a plain Strike if it is None."""
        rolls_for_each = power is not None and (power.check != Check.NONE or attack.harms)
        self._activity = _Activity(blow, attack, power, len(targets) > 1 and rolls_for_each)
        self._aim(user, attack, blow, targets[0] if len(targets) == 1 else NONE)

    def __call__(self, note: Note) -> None:
        """The dice call this with each note, before they record it."""
        command, activity = self._command, self._activity
        match note.label:
            case "target" | "takes effect on" if activity:
                if activity.heads_each_target and (note.label == "target" or self._is_affected(activity, note.value)):
                    command.head_target(command.members[note.value])
                self._aim(note.who, activity.attack, activity.blow, note.value)
            case "strikes" if activity and activity.power:
                attacker, target = command.members[note.who], command.members[note.value]
                command.heading(f"{{}} attacks {{}} with {verbatim(note.name)}", attacker, target)
                strike = next(strike for strike in activity.power.strikes if strike.name == note.name)
                self._aim(note.who, strike, activity.blow, note.value)
            case "rider":
                self._begin_rider(note)
            case "reacts":
                self._begin_reaction(note)
            case "reaction ends":
                command.flush()
                self._activity, command.dice.roll_context, command.narrator.harm_source = self._interrupted.pop()
            case "takes damage from":
                command.flush()
                actor = command.dice.roll_context.actor
                command.dice.roll_context = RollContext(actor, note.who, is_side_effect=actor != NONE)
                self._is_type_unknown = True
            case "row" | "loses" | "no damage" if self._is_type_unknown:
                self._learn_type()

    def _is_affected(self, activity: _Activity, target: int) -> bool:
        """Whether the result of the target's save has any effect."""
        degree = self._command.fight.fighters[target].degree
        if activity.power is None or degree == NONE:
            return False
        outcome = activity.power.outcomes[degree]
        harms_or_heals = activity.attack.harms or activity.power.heals
        return bool(outcome.damage or outcome.changes or (outcome.halves and harms_or_heals))

    def _power_named(self, note: Note) -> Power:
        return next(power for power in self._command.fight.fighters[note.who].stats.powers if power.name == note.name)

    def _begin_rider(self, note: Note) -> None:
        """A rider that is made of phrases has the same name as its Strike, so it gets no heading of its own."""
        command = self._command
        if all(attack.name != note.name for attack in command.fight.fighters[note.who].stats.attacks):
            user, target = command.members[note.who], command.members[note.value]
            command.heading(f"{{}} uses {verbatim(note.name)} on {{}}", user, target)
        self._aim(note.who, self._power_named(note).attack, command.fight.second_blow, note.value)
        command.dice.roll_context.is_side_effect = True

    def _begin_reaction(self, note: Note) -> None:
        command, power = self._command, self._power_named(note)
        self._interrupted.append((self._activity, command.dice.roll_context, command.narrator.harm_source))
        heads_each_target = note.value == NONE and power.targets > 1
        self._activity = _Activity(command.fight.reaction_blow, power.attack, power, heads_each_target)
        self._aim(note.who, power.attack, self._activity.blow, note.value)

    def _aim(self, user: int, attack: Attack, blow: Blow, target: int) -> None:
        command = self._command
        command.flush()
        source, victim = (None if who == NONE else command.members[who] for who in (user, target))
        damage_type = DAMAGE_TYPES[attack.parts[0].type] if attack.parts else "untyped"
        kind = "spell" if attack.attack_number == Number.SPELL_ATTACK else "missile" if attack.ranged else ""
        command.narrator.harm_source = HarmSource(damage_type, source, victim, attack.name, kind)
        dealer, dealt_to = (None if who == NONE else command.fight.fighters[who] for who in (user, target))
        damage_context = DamageContext(attack, blow, dealer, dealt_to)
        command.dice.roll_context, self._is_type_unknown = (
            RollContext(user, target, damage_context=damage_context),
            False,
        )

    def _learn_type(self) -> None:
        """Tell the narrator the type of the damage just rolled, which is the label of its total."""
        command = self._command
        totals = (entry.label for entry in reversed(command.dice.entries) if isinstance(entry, Total))
        damage_type = next((label for label in totals if label in DAMAGE_TYPES), "untyped")
        command.narrator.harm_source = replace(command.narrator.harm_source, type=damage_type)
        self._is_type_unknown = False
