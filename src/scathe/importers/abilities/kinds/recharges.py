"""Abilities that change when another one can be used again."""

import re
from collections.abc import Sequence

from scathe.importers.abilities.parsing.reading import SHARES_A_RECHARGE, Played
from scathe.importers.abilities.scanning.sentences import Owner, sentences
from scathe.importers.abilities.scanning.vocabulary import WHO
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText, Timing

_SCORES = rf"when(?:ever)? {WHO} (?:scores? a critical hit|critically hits?)(?: with a strike)?"
_RECHARGES = rf"{WHO} recharges? (?:(?:its|their|his|her) )?([a-z' -]{{3,40}}?)"
_ON_A_CRITICAL_HIT = re.compile(rf"{_RECHARGES} {_SCORES}|{_SCORES}, {_RECHARGES}")
_WAITS = re.compile(r"can't [^.]{0,120}")


def may_recharge_another(ability: AbilityText) -> bool:
    return ability.cost.timing is Timing.PASSIVE and " recharge" in ability.effect and "critical" in ability.effect


def recharge_on_a_critical_hit(draft: Draft, ability: AbilityText, owner: Owner) -> Played | None:
    """An ability such as Draconic Momentum. The power that it recharges must be in the draft already."""
    text = sentences(ability.effect, ability.name, owner) if may_recharge_another(ability) else ()
    if len(text) != 1 or not (found := _ON_A_CRITICAL_HIT.fullmatch(text[0].plain)):
        return None
    for power in draft.powers:
        if "recharge" in power and power["name"].partition(" (")[0].lower() in found.groups():
            name = label(ability.name)
            rider = {"name": name, "actions": 0, "affects": "self", "effects": [f"recharge {power['name']}"]}
            return Played([rider], rides_on=("any",), on_critical=[name])
    return None


def with_shared_recharge(played: Played, ability: AbilityText, abilities: Sequence[AbilityText]) -> Played:
    """Two abilities are in one group if each says that using it makes the other wait too."""
    if SHARES_A_RECHARGE not in played.left_out:
        return played
    group = sorted(
        other.name for other in abilities if other is ability or (_bars(ability, other) and _bars(other, ability))
    )
    if len(group) != 2:
        return played
    return played._replace(
        powers=in_recharge_group(played.powers, " or ".join(group)),
        left_out=[note for note in played.left_out if note != SHARES_A_RECHARGE],
    )


def in_recharge_group(powers: Sequence[Table], name: str) -> list[Table]:
    """The powers, with those that recharge put in the group of this name."""
    return [power | {"recharge_group": label(name)} if "recharge" in power else power for power in powers]


def _bars(ability: AbilityText, other: AbilityText) -> bool:
    return any(other.name in wording for wording in _WAITS.findall(ability.effect))
