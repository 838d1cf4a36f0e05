"""Changing who is in a prepared fight."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from scathe.errors import ScatheError
from scathe.library import adjustment_of, short_name
from scathe.roster.combatant import Combatant
from scathe.table import Campaign, PreparedFight
from scathe.table.model.names import numbered_names
from scathe.table.preparation.elite_and_weak import Adjustment, is_same_stat_block, placed_like, plain_form, toggled
from scathe.table.scenes.opening_fights import linked_to_heroes, listed_heroes


class LibraryEdit(NamedTuple):
    """The names of the prepared fights that an edit in the library did and did not reach."""

    reached: list[str]
    left: list[str]


def keep_entries(campaign: Campaign, plan: PreparedFight, entries: Sequence[Combatant]) -> None:
    """Save the fight with these entries. If they add an ally, the party still comes too."""
    changed = linked_to_heroes(plan.changed(combatants=_with_duplicates_merged(entries)), campaign.party)
    if plan.takes_the_party and None in listed_heroes(changed, campaign.party).values():
        changed = changed.changed(with_party=True, is_example=False)
    campaign.prepared.keep(changed)


def _with_duplicates_merged(entries: Sequence[Combatant]) -> list[Combatant]:
    """Two entries that differ only in their counts become one."""
    by_name: dict[str, Combatant] = {}
    for entry in entries:
        earlier = by_name.get(entry.name.casefold())
        if earlier is None:
            by_name[entry.name.casefold()] = entry
        elif _are_alike(earlier, entry):
            by_name[entry.name.casefold()] = earlier.changed(count=earlier.count + entry.count)
        else:
            raise ScatheError(f"this fight has a different {entry.name} already; rename one of them first")
    return list(by_name.values())


def _are_alike(one: Combatant, other: Combatant) -> bool:
    return one.model_dump(exclude={"count"}) == other.model_dump(exclude={"count"})


def named_apart(entry: Combatant, others: Sequence[Combatant]) -> Combatant:
    """The entry, with a number after its name if a different one has that name."""
    taken = {other.name.casefold() for other in others if not _are_alike(other, entry)}
    if entry.name.casefold() not in taken:
        return entry
    names = numbered_names(entry.name, " ({})")
    return entry.changed(name=next(name for name in names if name.casefold() not in taken))


def pass_on_edit(campaign: Campaign, before: Combatant, after: Combatant) -> LibraryEdit:
    """Give an edited stat block to each prepared fight that has it. A copy that was edited there is left alone."""
    outcome = LibraryEdit([], [])
    if is_same_stat_block(before, after):
        return outcome
    for plan in campaign.prepared.all():
        entries, has_its_own_copy = list(plan.combatants), False
        for index, entry in enumerate(entries):
            plain = plain_form(campaign, entry)
            if is_same_stat_block(plain, before):
                fresh, adjustment = placed_like(after, plain), adjustment_of(entry)
                fresh = toggled(campaign, fresh, cast(Adjustment, adjustment)) if adjustment else fresh
                entries[index] = placed_like(fresh, entry)
            elif short_name(plain.name) == short_name(before.name):
                has_its_own_copy = True
        if tuple(entries) != plan.combatants:
            campaign.prepared.keep(plan.changed(combatants=entries))
            outcome.reached.append(plan.name)
        if has_its_own_copy:
            outcome.left.append(plan.name)
    return outcome
