"""Builds small temporary encounters, to ask one question about a few stat blocks."""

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
    """An encounter between two lists of combatants. Their names are numbered, so that no two are the same."""
    sides = [*((PARTY, who) for who in party), *(("foes", who) for who in foes)]
    placed = tuple(
        who.model_copy(update={"side": side, "name": f"{who.name} ({index})"})
        for index, (side, who) in enumerate(sides)
    )
    return Encounter(ruleset=ruleset_from(rules), combatants=placed)


def one_blow(attacker: Combatant, target: Combatant, rules: str | Ruleset) -> Odds:
    """The odds of the attacker's first attack. A hero stays in the party, since the rules can depend on the side."""
    pair = matchup([target], [attacker], rules) if target.is_hero else matchup([attacker], [target], rules)
    return odds(pair, *(reversed(pair.names) if target.is_hero else pair.names))


def chance_to_drop(found: Odds) -> float:
    return found.outcomes["down"] + found.outcomes["dead"]


def with_average_damage(combatant: Combatant) -> Combatant:
    """A copy of the combatant in which every damage roll is replaced by its average."""

    def fixed(harm: _Harm) -> _Harm:
        means = {kind: max(round(dice.mean), 1) for kind, dice in harm.dice_by_type().items()}
        main = {} if harm.damage is None else {"damage": means.pop(harm.type)}
        return harm.model_copy(update=main | {"plus": means})

    attacks = tuple(fixed(attack.restated(True)).model_copy(update={"pathfinder": None}) for attack in combatant.attack)
    return combatant.model_copy(update={"attack": attacks, "power": tuple(map(fixed, combatant.power))})
