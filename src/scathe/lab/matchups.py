"""Encounters made on the spot, to ask one question of a few stat blocks."""

from collections.abc import Sequence
from typing import TypeVar

from scathe.encounters import Encounter
from scathe.encounters.encounter import ruleset_from
from scathe.lab.exact.attack_odds import Odds, odds
from scathe.roster.attacks import Harm
from scathe.roster.combatant import PARTY, Combatant
from scathe.rulesets import Ruleset

_Harm = TypeVar("_Harm", bound=Harm)


def matchup(party: Sequence[Combatant], foes: Sequence[Combatant], rules: str | Ruleset) -> Encounter:
    """Everyone is given a side, and a name that is not taken."""
    sides = [*((PARTY, who) for who in party), *(("foes", who) for who in foes)]
    placed = tuple(
        who.model_copy(update={"side": side, "name": f"{who.name} ({place})"})
        for place, (side, who) in enumerate(sides)
    )
    return Encounter(ruleset=ruleset_from(rules), combatants=placed)


def one_blow(attacker: Combatant, target: Combatant, rules: str | Ruleset) -> Odds:
    """The target keeps its side, which a scale's offset may hang on."""
    pair = matchup([target], [attacker], rules) if target.is_hero else matchup([attacker], [target], rules)
    return odds(pair, *(reversed(pair.names) if target.is_hero else pair.names))


def chance_to_drop(found: Odds) -> float:
    return found.outcomes["down"] + found.outcomes["dead"]


def with_average_damage(who: Combatant) -> Combatant:
    """Every damage roll is its mean, so that a blow's force is a fixed number."""

    def fixed(harm: _Harm) -> _Harm:
        means = {kind: max(round(dice.mean), 1) for kind, dice in harm.dice_by_type().items()}
        main = {} if harm.damage is None else {"damage": means.pop(harm.type)}
        return harm.model_copy(update=main | {"plus": means})

    attacks = tuple(fixed(each.restated(True)).model_copy(update={"pathfinder": None}) for each in who.attack)
    return who.model_copy(update={"attack": attacks, "power": tuple(map(fixed, who.power))})
