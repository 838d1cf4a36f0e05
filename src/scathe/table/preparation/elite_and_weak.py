"""Turns the elite and weak adjustments on and off. They cannot always be reversed exactly, so the original is kept."""

import json
from hashlib import sha256
from typing import Literal

from scathe.library import adjusted, adjustment_of, unadjusted
from scathe.roster.combatant import Combatant
from scathe.table import Campaign

Adjustment = Literal["elite", "weak"]
PLACING = {"name", "count", "side", "hidden", "mask"}
"""The keys that say how a stat block is used in one fight, as opposed to what it is."""


def plain_form(campaign: Campaign, combatant: Combatant) -> Combatant:
    """The combatant without its adjustment. One that was edited since keeps the edits."""
    if adjustment_of(combatant) is None:
        return combatant
    worked_back, original = unadjusted(combatant), campaign.setting(_key_of(combatant))
    return worked_back if original is None else placed_like(Combatant.read(original), worked_back)


def toggled(campaign: Campaign, combatant: Combatant, adjustment: Adjustment) -> Combatant:
    """The combatant made `elite` or `weak` or, if it is that already, plain again."""
    plain = plain_form(campaign, combatant)
    if adjustment_of(combatant) == adjustment:
        return plain
    changed = adjusted(plain, adjustment)
    campaign.set_setting(_key_of(changed), plain.as_table())
    return changed


def placed_like(stat_block: Combatant, entry: Combatant) -> Combatant:
    """The stat block with the entry's name, count, side and secrets."""
    own = {key: value for key, value in stat_block.as_table().items() if key not in PLACING}
    return Combatant.read(own | {key: value for key, value in entry.as_table().items() if key in PLACING})


def is_same_stat_block(one: Combatant, other: Combatant) -> bool:
    return _key_of(one) == _key_of(other)


def _key_of(combatant: Combatant) -> str:
    text = json.dumps(combatant.model_dump(mode="json", exclude=PLACING), sort_keys=True)
    return f"original {sha256(text.encode()).hexdigest()}"
