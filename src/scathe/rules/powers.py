"""The limits on a power's use."""

from scathe.rules.damage import roll_part
from scathe.rules.dice import Dice
from scathe.rules.state import Fighter
from scathe.rules.stats import NONE


def is_ready(fighter: Fighter, place: int) -> bool:
    pool = fighter.stats.powers[place].pool
    has_uses = pool == NONE or fighter.state.spent[pool] < fighter.stats.pools[pool].size
    return has_uses and fighter.state.waits[place] == 0


def spend(dice: Dice, fighter: Fighter, place: int) -> None:
    """Pay for one use of a power, before its effect is rolled."""
    power = fighter.stats.powers[place]
    if power.pool != NONE:
        fighter.state.spent[power.pool] += 1
    if power.recharges:
        fighter.state.waits[place] = 1 + dice.total("recharge", roll_part(dice, fighter.who, power.recharge))
