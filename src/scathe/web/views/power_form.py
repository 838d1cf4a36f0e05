"""What the form for one spell or power asks for."""

from collections.abc import Sequence
from typing import NamedTuple

from scathe.roster.powers import Power
from scathe.rules.powers.power_record import Check
from scathe.table.engine.power_lookup import power_named
from scathe.table.model.board import Board
from scathe.table.rolls.roll_options import OneOff
from scathe.web.views.ability_wording import power_in_words


class PowerForm(NamedTuple):
    written: Power
    summary: str
    totals: dict[str, str]
    """For each roll whose total can be entered, the label of its box."""

    @property
    def rolls_attack(self) -> bool:
        return _rolls_attack(self.written)


def _rolls_attack(power: Power) -> bool:
    return bool(power.strikes) or (power.bonus is not None and power.heal is None)


def modifiers_that_apply(power: Power, chosen: Sequence[OneOff]) -> list[OneOff]:
    """What becomes of the modifiers that were pressed for an attack.

    A skill check takes the one for the attack roll, and cover helps a Reflex save.
    """
    if _rolls_attack(power):
        return list(chosen)
    if power.skill:
        return [modifier.changed(to="skill") for modifier in chosen if modifier.to == "attack"]
    return [modifier.changed(to="save") for modifier in chosen if modifier.label == "cover" and power.save == "reflex"]


def power_form(board: Board, user: str, name: str) -> PowerForm:
    """`name` is that of a power or a common action, or a power's number."""
    written, power = power_named(board, board.find(user), name)
    totals = {"attack": "Attack total"} if power.check == Check.ATTACK else {}
    if board.rules.rolls_damage and power.heals and power.healing.dice:
        totals["healing"] = "Healing rolled"
    elif board.rules.rolls_damage:
        types = [part.label for part in power.attack.parts if part.dice]
        totals |= {kind: "Damage rolled" if len(types) == 1 else f"{kind.capitalize()} rolled" for kind in types}
    return PowerForm(written, power_in_words(board.ruleset, written), totals)
