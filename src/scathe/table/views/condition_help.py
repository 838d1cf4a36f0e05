"""A one-line explanation of each condition. The text for wounds and dying is here, and the rest is in the ruleset."""

from scathe.rulesets import Ruleset
from scathe.rulesets.conditions import written_conditions
from scathe.rulesets.stats_builder import death_at_of

_EVERYWHERE = {
    "hits": "Each is −1 on Soak checks. A short rest or magical healing clears them all.",
    "injuries": "Each is −1 on Defense, attacks, Soak checks and initiative. A night, treatment or magic removes one.",
    "maimed": "A lasting injury. Only the GM removes it.",
    "bloodied": "Each rank is −1 Toughness. Treat Wounds or healing removes it; rest does not.",
    "bruised": "Each rank is −1 Toughness. Ten minutes' rest removes them all.",
    "dead": "Takes no turns, and cannot be targeted.",
}
_PATHFINDER = {
    "dying": "Unconscious, and rolls a flat check against 10 + Dying each turn. A hero dies at {death}, less Doomed.",
    "wounded": "Adds to Dying on going down again. Ends when Treat Wounds leaves no rank.",
    "doomed": "Lowers the Dying value that kills. Falls by 1 with each night's rest.",
    "persistent": "A Toughness save against 10 + severity at the end of each turn. Each success lowers it by 1.",
}
_BY_FAMILY = {
    "soak": {"dying": "Rolls a d20 each turn: stable on 19 or 20, or else Dying rises by 1. A hero dies at {death}."},
    "toughness": _PATHFINDER,
    "pf2e-hp": _PATHFINDER
    | {
        "wounded": "Adds to Dying on going down again. Ends with Treat Wounds, or a rest at full hit points.",
        "persistent": "Dealt at the end of each turn, and then ended by a DC 15 flat check.",
    },
    "d20-hp": {
        "dying": "Below 0 hit points. Each turn it has a 10% chance to stabilise, or else loses 1. Dies at −10.",
        "disabled": "At exactly 0 hit points. Attacking costs 1 more.",
    },
    "mm3": {
        "bruised": "Each is −1 on Toughness checks. Rest removes one condition a minute.",
        "dazed": "Has one action on its next turn.",
        "staggered": "Has one action until it recovers. Staggered again, it is incapacitated.",
        "dying": "A DC 15 Fortitude check each turn: stable on 20, dead after three degrees of failure.",
    },
    "true20": {
        "bruised": "Each is −1 against nonlethal damage.",
        "dazed": "Loses a round. Each is −1 against nonlethal damage.",
        "staggered": "Misses its next turn, and has one action after that. Staggered again, it is unconscious.",
        "hurt": "Each is −1 against lethal damage.",
        "wounded": "Each is −1 against lethal damage; any at all is −2 on attacks.",
        "disabled": "Has one action. Disabled again, it is dying.",
        "dying": "A DC 10 Constitution check each turn: dead on a failure, stable on 20.",
    },
}
_WITH_THRESHOLDS = {
    "bruised": "Each rank is one step along the track. Ten minutes' rest removes them all.",
    "bloodied": "Each rank is three steps along the track. Healing gives them back; Treat Wounds removes the rank.",
    "persistent": "Builds up at the end of each turn until it lands as a blow. Then a DC 15 flat check ends it.",
}
_ONLY_NOTED = "Noted for the GM. It changes no number here."


def explanation(ruleset: Ruleset, condition: str) -> str:
    text = _BY_FAMILY[ruleset.family].get(condition) or _EVERYWHERE.get(condition)
    if text:
        text = _WITH_THRESHOLDS.get(condition, text) if ruleset.thresholds else text
        return text.format(death=death_at_of(ruleset, True))
    if condition == "unconscious" and not ruleset.is_pathfinder:
        return "Cannot act, and has Defense 5. Healing or a rest wakes one who is stable."
    entry = written_conditions(ruleset).get(condition)
    if entry is None:
        text = _ONLY_NOTED
    else:
        text = entry.text or " ".join(f"{phrase}." for phrase in entry.modifiers) or _ONLY_NOTED
    if ruleset.family == "toughness" and condition == ruleset.options.impairment:
        fades = ruleset.options.impairment_lasts == "round"
        ends = "after the victim's next turn" if fades else "with the last Bloodied rank"
        return f"{text} From a wound, it ends {ends}."
    return text
