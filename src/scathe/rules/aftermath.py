"""What happens to each fighter once the fight is over."""

from scathe.rules.dice import Dice
from scathe.rules.dying import is_regenerating, recovery_check, stabilise
from scathe.rules.fight import Fighter
from scathe.rules.stats import Rules


def end_fight_for(dice: Dice, rules: Rules, fighter: Fighter, side_stands: bool) -> None:
    """End persistent damage and settle whether a dying fighter lives.

    The dying are stabilised if their side still stands or if they regenerate. The rest roll until stable or dead.
    """
    fighter.state.persistent_count = 0
    if side_stands or is_regenerating(fighter):
        stabilise(dice, rules, fighter)
    while fighter.state.dying:
        recovery_check(dice, rules, fighter)
