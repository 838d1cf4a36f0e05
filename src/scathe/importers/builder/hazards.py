"""How a hazard takes part in a fight, whichever format it came in."""

from collections.abc import Iterable

from scathe.importers.builder.defenses import add_immunities
from scathe.importers.builder.draft import Draft
from scathe.importers.text.numbers import number_in


def add_routine(draft: Draft, routine: str) -> None:
    """What a complex hazard does each turn. Call this for a simple one too, with no text."""
    draft.traits.append("hazard")
    draft.leave_out("Trigger, reset and disabling")
    if "mechanical" in draft.traits:
        add_immunities(draft, ["object immunities"])
    draft.keys["strikes"] = min(number_in(r"^\((\d+) actions?", routine) or 1, 3)
    if routine and draft.add_power("Routine", routine, 1, (), unavoidable=True):
        draft.powers[-1].setdefault("recharge", 0)
    elif routine and not draft.attacks:
        draft.leave_out("Routine")


def add_hazard_ability(
    draft: Draft, name: str, text: str, actions: int | None, traits: Iterable[str], is_reaction: bool
) -> None:
    """A hazard's reaction is sprung once, on its first turn."""
    if is_reaction and draft.add_power(name, text, 1, traits, unavoidable=True):
        draft.powers[-1]["uses"] = 1
        draft.keep_text(name, text)
    else:
        draft.add_ability(name, text, actions, traits)
