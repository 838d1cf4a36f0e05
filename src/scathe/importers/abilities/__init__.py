"""The one reader of rules text. It turns a creature's abilities into what the rules can play."""

import re
from collections.abc import Sequence

from scathe.importers.builder.draft import Draft, label
from scathe.importers.text.ability_text import AbilityText, Timing
from scathe.importers.text.damage import DICE
from scathe.importers.text.powers import power_in
from scathe.roster import words

_AFTER_A_GRAB_OR_A_MOVE = re.compile(r"\b(?:constrict|engulf|rend|swallow whole|trample)\b")
"""Common abilities that stat blocks give only the numbers of, leaving their conditions to the glossary."""
_PLAYED = re.compile(
    r"(?:sneak attack|shield block|raise (?:a )?shield|(?:void|negative) healing|regeneration|fast healing)\b"
)
"""Abilities that are played through a key of their own."""
_NO_PART_IN_A_FIGHT = re.compile(
    r"vision|sense\b|scent\b|sight\b|echolocation|telepathy|(?:constant|at-will) spells|change shape|deep breath"
    r"|rejuvenation|coven|ritual|empathy|glide|\bstep\b|camouflage|swarm mind|buck\b|gallop|throw rock|catch rock"
)
_SET_OFF = re.compile(r"Trigger|\baura\b|^When")
"""Text of something that takes no action."""


def add_abilities(draft: Draft, abilities: Sequence[AbilityText]) -> None:
    """Play each ability and each Strike's rider, or list it as not modelled. Call this once the Strikes are in."""
    for rider in draft.riders:
        draft.leave_out(rider.name)
    for ability in abilities:
        draft.keep_text(ability.name, ability.text)
        if "hazard" not in draft.traits or not _add_hazard_power(draft, ability):
            _add_ability(draft, ability)


def _add_ability(draft: Draft, ability: AbilityText) -> None:
    name, text = ability.name.lower(), ability.text
    if name.startswith("sneak attack") and (dice := re.search(rf"(?=\d+[dD]){DICE}", text)):
        draft.keys["sneak_attack"] = dice[0]
        return
    actions = _assumed_cost(draft, ability) if ability.may_lack_icon else min(ability.cost.actions, default=None)
    stands_alone = not _AFTER_A_GRAB_OR_A_MOVE.search(name)
    if actions and stands_alone and _add_power(draft, ability, actions, unavoidable="swarm's space" in text):
        return
    matters = (ability.in_fights and not _NO_PART_IN_A_FIGHT.search(name)) or "permanently slowed" in text.lower()
    if matters and not _PLAYED.match(name):
        draft.leave_out(ability.name)


def _add_hazard_power(draft: Draft, ability: AbilityText) -> bool:
    """A hazard's routine is used each turn. Its reaction is sprung once, on its first turn."""
    if ability.name == "Routine":
        if _add_power(draft, ability, 1, unavoidable=True):
            draft.powers[-1].setdefault("recharge", 0)
            return True
        return bool(draft.attacks)
    if ability.cost.timing in (Timing.REACTION, Timing.FREE) and _add_power(draft, ability, 1, unavoidable=True):
        draft.powers[-1]["uses"] = 1
        return True
    return False


def _assumed_cost(draft: Draft, ability: AbilityText) -> int | None:
    """Copies often drop the action icons. An area attack then takes the usual two actions, and a swarm's one."""
    reading = power_in(ability.text)
    if not reading or "area-damage" not in reading.keys.get("traits", ()) or _SET_OFF.search(ability.text):
        return None
    actions = 1 if "swarm" in ability.text else 2
    note = f"the text shows no count of actions, so it is taken to be {actions}."
    draft.conversions.append(f"{label(ability.name)}: {note}")
    return actions


def _add_power(draft: Draft, ability: AbilityText, actions: int, unavoidable: bool) -> bool:
    """Play the ability as a power, if it describes one."""
    reading = power_in(ability.text, unavoidable)
    if reading is None:
        return False
    reading.keys["traits"] = [*reading.keys.get("traits", ()), *words.qualities_among(ability.traits)]
    draft.powers.append({"name": label(ability.name), "actions": actions, **reading.keys})
    if reading.caveat:
        draft.leave_out(f"{ability.name} ({reading.caveat})")
    return True
