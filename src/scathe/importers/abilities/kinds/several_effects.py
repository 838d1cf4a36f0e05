"""An ability that offers a choice of named effects, such as a dragon's two kinds of breath."""

import re
from dataclasses import replace

from scathe.importers.abilities.scanning.vocabulary import count_in
from scathe.importers.text.ability_text import AbilityText

_OFFER = re.compile(
    r"(?:,? (?:in|with|creating|producing|that has))? one of (two|three|four) (?:ways|effects)(?=[.:]|, then )"
)
_HEADING = re.compile(
    r"(?<=[.:] )(?!(?:The|Each|Any|All|An?|If|On|It|This|When)\b)([A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20}){0,2})"
    r"(?: \(([A-Za-z, ]{3,80})\))?[;:]? (?=(?:The|Each|An?|All) |\d{1,3}[- ]f(?:oo|ee)t)"
)
"""An effect's name and any traits: `Frost (arcane, cold)`."""
_RECHARGE = re.compile(r"(?<=\. )[^.]{0,60} can't [^.]{0,60} again for [^.]{0,20}\.")
_OTHER_SAVE = re.compile(r"DC \d+ (?:Fortitude|Reflex|Will)")
"""A save that is not basic, to which any degrees of success belong."""


def named_effects(ability: AbilityText) -> dict[str, AbilityText]:
    """Each effect as an ability of its own, with the text that they share. It is empty if there is no such choice."""
    if not (offer := _OFFER.search(ability.effect)):
        return {}
    if ability.degrees and len(_OTHER_SAVE.findall(ability.effect)) != 1:
        return {}
    recharge = " ".join(_RECHARGE.findall(ability.effect))
    shared, *pieces = _HEADING.split(_RECHARGE.sub("", _OFFER.sub("", ability.effect)).replace("  ", " "))
    effects = {
        name: replace(
            ability,
            effect=f"{shared} {wording} {recharge}".strip(),
            degrees=ability.degrees if _OTHER_SAVE.search(wording) else {},
            traits=(*ability.traits, *re.findall("[a-z]+", (traits or "").lower())),
        )
        for name, traits, wording in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    }
    return effects if len(effects) == len(pieces) // 3 == count_in(offer[1]) else {}
