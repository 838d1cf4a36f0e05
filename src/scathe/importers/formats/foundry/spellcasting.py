"""Reads an actor's spells, with their slots and uses."""

import re
from collections import Counter
from collections.abc import Callable

from scathe.importers.builder.draft import Draft
from scathe.importers.formats.foundry.actor import Actor, Item
from scathe.importers.formats.foundry.spell_items import spell_of
from scathe.importers.json_access import Table, at, keyword, table, tables, whole, without_note
from scathe.importers.text.printed_numbers import number_in
from scathe.library.spells import TOP_RANK, Caster

_MAX_FOCUS_POINTS = 3
_TOO_LONG_FOR_A_FIGHT = re.compile(r"\d+ ?(?:min|hour|day|week)")
"""A casting time of a minute or more."""


def add_spells(draft: Draft, actor: Actor, dc_and_attack: Callable[[Item], tuple[int | None, int | None]]) -> None:
    spells = actor.of_type("spell")
    entries = actor.of_type("spellcastingentry")
    owners = {keyword(entry.id) for entry in entries}
    locations = {spell: keyword(spell.system, "location") for spell in spells}
    for spell in spells:
        if locations[spell] not in owners and _is_cast_in_a_fight(spell):
            draft.spellbook.leave_out(spell.name, whole(spell.system, "level") or 0)
    for entry in entries:
        dc, attack = dc_and_attack(entry)
        entry_id = keyword(entry.id)
        own = [spell for spell in spells if locations[spell] == entry_id]
        if dc and own:
            draft.keep_text(entry.name, f"DC {dc}: {', '.join(spell.name for spell in own)}")
            modifier = whole(actor.system, f"abilities.{keyword(entry.system, 'ability') or 'cha'}.mod")
            caster = Caster(actor.level or 0, dc, attack or None, modifier or 0, keyword(entry.system, "tradition"))
            _add_entry(draft, entry, own, caster)
        else:
            for spell in own:
                draft.spellbook.leave_out(spell.name, whole(spell.system, "level") or 0)
    for name, spell in {spell.name: spell for spell in spells}.items():
        draft.keep_text(name, spell.description)
    if "focus" in draft.spellbook.slots:
        known = sum("focus" in spell.traits and "cantrip" not in spell.traits for spell in spells)
        draft.spellbook.slots["focus"] = (
            whole(actor.system, "resources.focus.max") or min(known, _MAX_FOCUS_POINTS) or 1
        )


def _is_cast_in_a_fight(spell: Item) -> bool:
    return not (at(spell.system, "ritual") or _TOO_LONG_FOR_A_FIGHT.match(keyword(spell.system, "time")))


def _add_entry(draft: Draft, entry: Item, items: list[Item], caster: Caster) -> None:
    kind = keyword(entry.system, "prepared")
    slots = {rank: table(entry.system, f"slots.slot{rank}") for rank in range(TOP_RANK + 1)}
    ready = [(keyword(slot_entry, "id"), rank) for rank in slots for slot_entry in tables(slots[rank], "prepared")]
    for item in items:
        if _is_cast_in_a_fight(item):
            name = without_note(item.name)
            spell = spell_of(name, item)
            for casting in _castings(item, kind, slots, ready):
                draft.spellbook.add(name, spell, caster, **casting)


def _castings(item: Item, kind: str, slots: dict[int, Table], ready: list[tuple[str, int]]) -> list[Table]:
    """Each rank at which the spell is ready, with what pays for it."""
    spell_id = keyword(item.id)
    prepared = Counter(rank for spell, rank in ready if spell == spell_id) if kind == "prepared" else {}
    rank = whole(item.system, "location.heightenedLevel", "heightenedLevel") or whole(item.system, "level") or 0
    if "cantrip" in item.traits or rank == 0:
        is_only_in_the_book = kind == "prepared" and not prepared and tables(slots[0], "prepared")
        return [] if is_only_in_the_book else [{}]
    if kind == "focus" or "focus" in item.traits:
        return [{"slot": ("focus", 1)}]
    if kind == "prepared":
        return [{"rank": ready_rank, "uses": count} for ready_rank, count in prepared.items()]
    if kind == "spontaneous":
        ranks = range(rank, (TOP_RANK if at(item.system, "location.signature") else rank) + 1)
        sizes = {slot_rank: whole(slots.get(slot_rank), "max") for slot_rank in ranks}
        return [{"rank": slot_rank, "slot": (f"rank-{slot_rank}", size)} for slot_rank, size in sizes.items() if size]
    return [{"rank": rank, "uses": _innate_uses(item)}]


def _innate_uses(item: Item) -> int | None:
    if re.search(r"at.will|constant", item.name, re.IGNORECASE):
        return None
    return whole(item.system, "location.uses.max") or number_in(r"[x×](\d+)", item.name) or 1
