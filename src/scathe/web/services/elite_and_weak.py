"""Elite and weak as switches. An adjustment cannot always be worked backwards, so what it was made from is kept."""

import json
from hashlib import sha256
from typing import Literal

from scathe.errors import ScatheError
from scathe.library import ADJUSTMENTS, adjusted
from scathe.roster.combatant import Combatant
from scathe.table import Campaign

Adjustment = Literal["elite", "weak"]
_PLACING = {"count", "side", "hidden"}


def adjustment_of(who: Combatant) -> str | None:
    return next((each for each in ADJUSTMENTS if who.name.lower().startswith(f"{each} ")), None)


def toggled(campaign: Campaign, who: Combatant, adjustment: Adjustment) -> Combatant:
    """The combatant made `elite` or `weak` or, if it is that already, as it was before."""
    present, plain = adjustment_of(who), who
    if present:
        if (original := campaign.setting(_key_of(who))) is None:
            raise ScatheError(f"{who.name} came here {present}, or has been edited; remove it, and add the plain one")
        plain = Combatant.read(original | who.model_dump(include=_PLACING))
    if present == adjustment:
        return plain
    changed = adjusted(plain, adjustment)
    campaign.set_setting(_key_of(changed), plain.as_table())
    return changed


def _key_of(who: Combatant) -> str:
    text = json.dumps(who.model_dump(mode="json", exclude=_PLACING), sort_keys=True)
    return f"original {sha256(text.encode()).hexdigest()}"
