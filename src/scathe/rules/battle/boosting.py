"""What a power that helps the user's side is worth at this moment, and whom to use it on."""

from scathe.rules.battle.battle_state import Battle, Boost
from scathe.rules.dice import NONE
from scathe.rules.effects.status import conditions_mask, has_effect_from, is_immune
from scathe.rules.fight import Fighter
from scathe.rules.powers.limits import is_ready, target_qualifies, user_qualifies
from scathe.rules.powers.power_record import Affects, Power
from scathe.rules.powers.reactions import has_free_slots

USUAL_ROUNDS = 4
"""How long a fight is expected to last. A lasting effect is worth less as the fight goes on."""
_MAX_ALLIES_CONSIDERED = 24


def boost_worth(battle: Battle, fighter: Fighter, power: Power, boost: Boost) -> int:
    if not is_ready(fighter, power) or not user_qualifies(battle.fight.rules, fighter, power.requires):
        return 0
    if power.targets > 1 and not boost.gives and has_effect_from(fighter.state, power.key):
        return 0
    worth = 0
    for nth in range(pick_allies(battle, fighter, power, boost)):
        worth += boost.worths[battle.statuses[battle.scratch[nth]].strategy.kind]
    return worth * min(boost.rounds, max(USUAL_ROUNDS - battle.fight.round, 2))


def pick_allies(battle: Battle, fighter: Fighter, power: Power, boost: Boost) -> int:
    """Put the allies who would gain from the power in `battle.scratch`, and return their number.

    A power for one target goes to the ally who gains the most.
    """
    if power.affects == Affects.SELF:
        battle.scratch[0] = fighter.who
        return 1 if _gain_of(battle, fighter, power, boost, fighter) else 0
    allies, count, most = battle.sides[fighter.side].members, 0, 0
    for nth in range(min(len(allies), _MAX_ALLIES_CONSIDERED)):
        ally = battle.fight.fighters[allies[nth]]
        gain = _gain_of(battle, fighter, power, boost, ally)
        if power.targets == 1 and gain > most:
            battle.scratch[0], count, most = ally.who, 1, gain
        elif gain and count < power.targets:
            battle.scratch[count] = ally.who
            count += 1
    return count


def _gain_of(battle: Battle, user: Fighter, power: Power, boost: Boost, ally: Fighter) -> int:
    rules, status = battle.fight.rules, battle.statuses[ally.who]
    if status.slot == NONE or (power.affects == Affects.COMPANION and ally.master != user.who):
        return 0
    has_it = (
        not boost.gives & ~conditions_mask(rules, ally.state) if boost.gives else has_effect_from(ally.state, power.key)
    )
    if has_it or is_immune(ally, power.stopped_by) or not has_free_slots(ally):
        return 0
    return boost.worths[status.strategy.kind] if target_qualifies(rules, user, power, ally) else 0
