"""How the families of rules differ. This is the one place that says so: the rules ask only for these features."""

from dataclasses import replace

from scathe.rules.effects.definitions import NO_CONDITION
from scathe.rules.stats import Family, Recovery, Rules
from scathe.rulesets.conditions import modifying_conditions
from scathe.rulesets.ruleset import Ruleset

_ACTIONS_LOST_TO = {"slowed": 1, "staggered": 2, "none": 0}

_PLAIN = Rules(Family.SOAK, "Toughness", Recovery.FLAT_CHECK, NO_CONDITION, NO_CONDITION, NO_CONDITION)
_PATHFINDER = replace(_PLAIN, actions=3, pathfinder=True, rolls_damage=True)

FAMILIES = {
    "soak": replace(_PLAIN, check_name="Soak", recovery=Recovery.HIGH_FACE, soaks=True),
    "toughness": replace(_PATHFINDER, family=Family.TOUGHNESS, naturals_shift_rows=True),
    "pf2e-hp": replace(_PATHFINDER, family=Family.PF2E_HP, hit_points=True, critical_dying=True),
    "d20-hp": replace(
        _PLAIN,
        family=Family.D20_HP,
        recovery=Recovery.PERCENTILE,
        rolls_damage=True,
        hit_points=True,
        below_zero=True,
        confirms_criticals=True,
    ),
    "mm3": replace(
        _PLAIN,
        family=Family.MM3,
        recovery=Recovery.FORTITUDE,
        damage_saves=True,
        natural_criticals=True,
        critical_rating=5,
        impairment="dazed",
        impairment_fades=True,
    ),
    "true20": replace(
        _PLAIN,
        family=Family.TRUE20,
        recovery=Recovery.CONSTITUTION,
        damage_saves=True,
        lethal_apart=True,
        confirms_criticals=True,
        critical_rating=3,
    ),
}


def rules_of(ruleset: Ruleset) -> Rules:
    """The family's features, with the ruleset's options and conditions."""
    options, conditions = ruleset.options, modifying_conditions(ruleset)
    rules = replace(
        FAMILIES[ruleset.family],
        off_guard=conditions["off-guard"],
        prone=conditions["prone"],
        unconscious=conditions["unconscious"],
        lethality=options.lethality,
        explode=options.explode and ruleset.family == "soak",
    )
    if ruleset.family != "toughness":
        return rules
    return replace(
        rules,
        rolled_check=options.check != "static",
        thresholds=ruleset.thresholds is not None,
        critical_dying=options.critical_dying,
        impairment=options.impairment,
        impairment_costs=_ACTIONS_LOST_TO[options.impairment],
        impairment_fades=options.impairment_lasts == "round",
    )
