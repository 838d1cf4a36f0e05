"""Correcting the stat blocks in a campaign's library: from a file, or along with a hero of the party."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from scathe.errors import ScatheError, located, quoted
from scathe.roster.combatant import Combatant
from scathe.roster.corrections import carried_over, with_correction
from scathe.roster.values import LISTED, Value, with_plain_keys
from scathe.rulesets import Ruleset, stats_of
from scathe.table.campaign import Campaign
from scathe.table.preparation.editing_fights import pass_on_edit
from scathe.table.preparation.elite_and_weak import placed_like


class _CorrectionsFile(Value):
    combatant: Annotated[tuple[dict[str, Any], ...], Field(min_length=1), LISTED]


def correct_library(campaign: Campaign, document: Mapping[str, object]) -> list[tuple[Combatant, Combatant]]:
    """Makes all of the corrections or none. Returns each stat block as it was before and as it is now."""
    changes = []
    with campaign.all_or_nothing():
        for number, table in enumerate(_CorrectionsFile.read(document).combatant, 1):
            keys = with_plain_keys(table)
            name = keys.pop("name", None)
            with located(f"combatant {number}" + (f" ({quoted(name)})" if name else "")):
                if not isinstance(name, str):
                    raise ScatheError("name: is missing; give the name that it has in the library")
                before = campaign.library.get(name)
                after = with_correction(before, keys, campaign.library.as_imported(before.name))
                check_playable(campaign.party.ruleset, before, after)
                campaign.library.save_edit(after, replacing=before.name)
                pass_on_edit(campaign, before, after)
            changes.append((before, after))
    return changes


def check_playable(ruleset: Ruleset, before: Combatant, after: Combatant) -> None:
    """Refuses an edit that these rules cannot play, unless they could not play the stat block before it either."""
    try:
        stats_of(ruleset, before)
    except ScatheError:
        return
    stats_of(ruleset, after)


def remember_correction(campaign: Campaign, before: Combatant, after: Combatant) -> bool:
    """Repeats an edit of a hero in the library's copy of that hero, so that the edit survives the next import.

    Returns whether it did so. A change of level is not repeated, since the next import is meant to replace that.
    """
    [earlier] = campaign.library.earlier_imports([before])
    if earlier and earlier.kept.level == before.level == after.level:
        with suppress(ScatheError):  # The library's version has been changed in a way that this does not fit.
            corrected = placed_like(carried_over(before, after, earlier.kept), earlier.kept)
            campaign.library.save_edit(corrected, replacing=earlier.kept.name)
            return corrected.model_dump() != earlier.kept.model_dump()
    return False
