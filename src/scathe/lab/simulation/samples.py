"""The fights from which the compiler learns what usually happens. They affect the simulator's speed alone."""

from collections.abc import Iterator
from itertools import product

from scathe import library
from scathe.encounters import Encounter, load_encounter
from scathe.lab.simulation.setup import deploy
from scathe.roster.combatant import Combatant
from scathe.rules.battle.battle_state import Day
from scathe.rulesets import load_ruleset

_EXAMPLES = ("ambush", "barrow", "caravan", "crypt", "rooftops", "statuary", "toll", "vault")
_SOAK_RULES = ("soak", "soak-harsh")
_PATHFINDER_RULES = ("toughness", "toughness-balanced", "pf2e-hp")
_PARTIES = {
    4: ("fighter", "rogue", "cleric", "wizard"),
    10: ("champion", "barbarian", "bard", "sorcerer"),
    16: ("ranger", "monk", "druid", "witch"),
}
_NUMBERS = {"name", "side", "level", "ac", "hp", "initiative", "fortitude", "reflex", "will", "constitution"}
_DEFENSES = {"immunities", "weaknesses", "resistances"}


def sample_days() -> Iterator[Day]:
    encounters = [load_encounter(name) for name in _EXAMPLES]
    duel = load_encounter("bridge")
    for rules, count in product(_SOAK_RULES, (2, 5)):
        squads = tuple(combatant.changed(count=count) for combatant in duel.combatants)
        encounters.append(Encounter(ruleset=load_ruleset(rules), combatants=squads))
    for level, classes in _PARTIES.items():
        heroes = [library.hero(class_, level) for class_ in classes]
        foes = [library.creature(role, level) for role in library.roles()]
        foes[0] = foes[0].changed(resistances={"physical": level}, weaknesses={"fire": level}, immunities=["poison"])
        for ruleset in map(load_ruleset, _PATHFINDER_RULES):
            encounters.append(Encounter(ruleset=ruleset, combatants=(*heroes, *foes)))
            encounters.append(Encounter(ruleset=ruleset, combatants=tuple(map(_with_strikes_alone, (*heroes, *foes)))))
    return (deploy([encounter]) for encounter in encounters)


def _with_strikes_alone(combatant: Combatant) -> Combatant:
    strike = combatant.attack[0].changed(on_hit=(), on_critical=())
    return Combatant.read(combatant.model_dump(include=_NUMBERS | _DEFENSES) | {"attack": [strike]})
