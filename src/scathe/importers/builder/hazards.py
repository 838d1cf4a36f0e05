"""How a hazard takes part in a fight, whichever format it came in."""

from scathe.importers.builder.adding_defenses import add_immunities
from scathe.importers.builder.draft import Draft
from scathe.importers.text.ability_text import AbilityText
from scathe.importers.text.printed_numbers import number_in


def make_hazard(draft: Draft, routine: str) -> list[AbilityText]:
    """Mark the draft as a hazard, and return its routine as an ability. A simple hazard has no routine."""
    draft.traits.append("hazard")
    draft.leave_out("Trigger, reset and disabling")
    if "mechanical" in draft.traits:
        add_immunities(draft, ["object immunities"])
    draft.keys["strikes"] = min(number_in(r"^\((\d+) actions?", routine) or 1, 3)
    return [AbilityText.parse("Routine", routine)] if routine else []
