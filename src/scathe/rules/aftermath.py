"""How a fight is wound up after its last blow."""

from scathe.rules.dice import Dice
from scathe.rules.dying import is_regenerating, recovery_check, stabilise
from scathe.rules.fight import Fighter
from scathe.rules.stats import Rules


def wind_up(dice: Dice, rules: Rules, fighter: Fighter, side_stands: bool) -> None:
    """Persistent damage stops. A side that still stands stabilises its dying. Others roll until stable or dead.

    One who regenerates cannot die, so it has nothing to roll for.
    """
    fighter.state.persistent_count = 0
    if side_stands or is_regenerating(fighter):
        stabilise(dice, rules, fighter)
    while fighter.state.dying:
        recovery_check(dice, rules, fighter)
