"""Reading damage or healing that was called out as a total.

The answer to a question is the one roll that was asked for. A total that comes with its command is all the damage of
one type, as a player announces it: already doubled, and with sneak attack and critical dice in the first type.
"""

from dataclasses import dataclass

from scathe.errors import ScatheError
from scathe.rules.damage_sources import Attack, DiceGroup, Part
from scathe.rules.dice import NONE
from scathe.rules.fight import Blow, Fighter
from scathe.rules.state import effects_of
from scathe.rules.tags import CRITICAL_HITS, PRECISION
from scathe.table.rolls.answers import Ask
from scathe.table.rolls.declared_totals import MAX_UNKNOWN_MODIFIER, faces_behind

_DOUBLE_DAMAGE = 4
_GIVE_EACH_ROLL = "give the faces, or have the table ask for each roll"


@dataclass(frozen=True, slots=True)
class DamageContext:
    """The blow whose damage is being rolled. It has no target yet while an area's damage is rolled for all."""

    attack: Attack
    blow: Blow
    attacker: Fighter | None = None
    target: Fighter | None = None

    def extras(self, only_precision: bool = False) -> list[Part]:
        """What the attacker adds to the first type of damage, such as sneak attack or a rage."""
        attack, blow, attacker = self.attack, self.blow, self.attacker
        if attacker is None or self.target is None or blow.shared or not (attack.is_strike or blow.sneak):
            return []
        parts = [*attack.precision, *(attacker.stats.sneak_attack if blow.sneak or blow.off_guard else ())]
        parts += attacker.stats.pack_attack if blow.pack and not only_precision else ()
        effects = [effect for effect in effects_of(attacker.state) if effect.versus in (NONE, self.target.who)]
        for condition in (attacker.stats.innate, *(effect.condition for effect in effects)):
            for extra in condition.extra_damage:
                is_spent = extra.once_a_round and attacker.state.precision_used
                if extra.numbers & attack.damage_number and not is_spent and (extra.precision or not only_precision):
                    parts += extra.parts
        return parts

    @property
    def is_critical_hit(self) -> bool:
        return self.blow.critical and not self.blow.shared

    @property
    def critical_dice(self) -> tuple[DiceGroup, ...]:
        return self.attack.critical_dice if self.is_critical_hit else ()

    def doubles(self, label: str) -> bool:
        """Whether the player would double the dice of this label. The dice that a critical hit adds are not doubled."""
        return self.blow.halves == _DOUBLE_DAMAGE and all(group.label != label for group in self.critical_dice)

    def is_first_type(self, label: str) -> bool:
        return bool(self.attack.parts) and label == self.attack.parts[0].label

    def own_dice(self, label: str) -> list[DiceGroup]:
        first = (self.attack.critical_part,) if self.is_critical_hit else self.attack.parts[:1]
        parts = (*first, *self.attack.parts[1:], *self.attack.persistent)
        return [group for part in parts for group in part.dice if group.label == label]

    def is_one_roll(self, label: str) -> bool:
        """Whether all the damage of this type is a single roll, with nothing doubled or added."""
        has_extras = self.is_first_type(label) and bool(self.extras())
        return len(self.own_dice(label)) == 1 and not (self.blow.critical or has_extras)

    def labels_included(self, label: str) -> set[str]:
        """The rolls that a total for this type of damage stands for."""
        if not self.is_first_type(label):
            return {label}
        return {label, *(group.label for group in self.critical_dice), *(part.label for part in self.extras())}


def check_one_roll(ask: Ask, total: int, faces: tuple[int, ...]) -> None:
    """Refuse a total that this roll cannot make.

    A roll that will be doubled is allowed no unknown bonus, since a total that high has probably been doubled already.
    """
    if faces:
        faces_behind(ask, total, faces)
    if not max(ask.minimum, 0) <= total <= max(ask.maximum, 1) + (0 if ask.doubled else MAX_UNKNOWN_MODIFIER):
        advice = ", and the table will double it" if ask.doubled else ""
        raise ScatheError(f"{ask.title} is {ask.dice}, which cannot come to {total}; give this roll alone{advice}")


def whole_amount(ask: Ask, total: int, damage_context: DamageContext | None) -> int:
    """What a total for a whole type of damage is worth against its target, before weaknesses and resistances."""
    least, most = _range_of(ask, damage_context)
    # Damage often has dice that the table was not told of, so only a total far beyond its own is taken for a slip.
    if not least <= total <= 3 * most + 10:
        doubling = " once it is doubled" if ask.doubled else ""
        raise ScatheError(
            f"{ask.title} comes to {least} to {most}{doubling}, not {total}; "
            "correct the total, or override the result if you mean it"
        )
    if damage_context is None or damage_context.target is None:
        return total
    is_first = damage_context.is_first_type(ask.label)
    if is_first and damage_context.extras(only_precision=True) and damage_context.target.stats.adjusts & PRECISION:
        raise ScatheError(
            f"a total is not enough, since the target takes precision damage differently; {_GIVE_EACH_ROLL}"
        )
    if ask.doubled and damage_context.is_critical_hit and damage_context.target.stats.immunities & CRITICAL_HITS:
        if total % 2 or (is_first and damage_context.critical_dice):
            raise ScatheError(
                f"a total is not enough, since the target takes no double damage from critical hits; {_GIVE_EACH_ROLL}"
            )
        return total // 2
    return total


def _range_of(ask: Ask, damage_context: DamageContext | None) -> tuple[int, int]:
    """The least and the most that the dice of one type can come to."""
    if damage_context is None or not (own_dice := damage_context.own_dice(ask.label)):
        return max(ask.minimum, 0), max(ask.maximum, 1)
    flat, times = ask.modifier, 2 if ask.doubled else 1
    added: tuple[DiceGroup, ...] = ()
    if damage_context.is_first_type(ask.label):
        added = damage_context.critical_dice
        for part in damage_context.extras():
            own_dice, flat = [*own_dice, *part.dice], flat + part.flat
    least = max(flat + sum(term.count for term in own_dice), 0) * times + sum(term.count for term in added)
    most = max(flat + sum(term.count * term.sides for term in own_dice), 1) * times
    return least, most + sum(term.count * term.sides for term in added)
