"""What the form for one spell or power asks for."""

from collections.abc import Sequence
from typing import NamedTuple

from scathe.roster.powers import Power
from scathe.rules.powers.records import Check
from scathe.rulesets.repertoire import Repertoire
from scathe.table.engine.attacks import index_named
from scathe.table.model.board import Board
from scathe.table.rolls.roll_options import OneOff
from scathe.web.views.stat_blocks import harm_in_words


class PowerForm(NamedTuple):
    written: Power
    summary: str
    totals: dict[str, str]
    """For each roll whose total can be entered, the label of its box."""

    @property
    def rolls_attack(self) -> bool:
        return self.written.bonus is not None and self.written.heal is None

    def applying(self, modifiers: Sequence[OneOff]) -> list[OneOff]:
        """What becomes of the modifiers chosen for an attack. Without an attack roll, cover helps a Reflex save."""
        if self.rolls_attack:
            return list(modifiers)
        cover = [each for each in modifiers if each.label == "cover" and self.written.save == "reflex"]
        return [each.changed(to="save") for each in cover]


def power_form(board: Board, user: str, name: str) -> PowerForm:
    member = board.find(user)
    powers = Repertoire(board.ruleset, board.combatant(member)).written
    index = index_named("power", member, powers, name)
    written, power = powers[index], board.stats(member).powers[index]
    totals = {"attack": "Attack total"} if power.check == Check.ATTACK else {}
    if board.rules.rolls_damage and power.heals and power.healing.dice:
        totals["healing"] = "Healing rolled"
    elif board.rules.rolls_damage:
        types = [part.label for part in power.attack.parts if part.dice]
        totals |= {each: "Damage rolled" if len(types) == 1 else f"{each.capitalize()} rolled" for each in types}
    return PowerForm(written, harm_in_words(board.ruleset, written), totals)
