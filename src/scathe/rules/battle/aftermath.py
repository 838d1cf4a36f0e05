"""What follows a simulated fight's last blow."""

from scathe.rules.battle.records import Battle
from scathe.rules.dice import Dice
from scathe.rules.dying import recovery_check, stabilise
from scathe.rules.stats import NONE


def see_to_the_dying(dice: Dice, battle: Battle) -> None:
    """A side that still stands stabilises its dying. The rest roll on until stable or dead."""
    fight, dying = battle.fight, 0
    for who in range(len(fight.fighters)):
        fight.fighters[who].state.persistent_count = 0
        battle.scratch[dying] = who
        dying += fight.fighters[who].state.dying > 0
    for nth in range(dying):
        fighter = fight.fighters[battle.scratch[nth]]
        if battle.sides[battle.soldiers[fighter.who].role.side].standing:
            stabilise(dice, fight.rules, fighter)
        while fighter.state.dying:
            recovery_check(dice, fight.rules, fighter)


def sum_up(battle: Battle) -> bool:
    """Finish `battle.outcome`, and say whether the party won."""
    fight, outcome, party_won = battle.fight, battle.outcome, False
    outcome.fights, outcome.rounds = 1, fight.round
    for side in battle.sides:
        won = (side.standing > 0) & (battle.sides_standing == 1)
        outcome.winner += won * (side.number - NONE)
        party_won |= won & fight.fighters[side.members[0]].stats.hero
    for who in battle.heroes:
        state = fight.fighters[who].state
        outcome.down += state.unconscious
        outcome.dead += state.dead
        outcome.maimings += state.maimed
        outcome.rounds_out += state.unconscious * (fight.round - battle.soldiers[who].down_since)
    return party_won
