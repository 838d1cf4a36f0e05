"""A Pathbuilder character's spells. The export has only their names."""

from collections import Counter

from scathe.importers.builder.draft import Draft
from scathe.importers.formats.pathbuilder.exported_sheet import Sheet
from scathe.importers.json_access import Table, keyword, listed, tables, texts, whole
from scathe.library.arithmetic import proficiency
from scathe.library.spells import Caster, spell_named


def add_spells(draft: Draft, sheet: Sheet) -> None:
    for entry in tables(sheet.build, "spellCasters"):
        _add_spell_list(draft, sheet, entry)
    _add_focus_spells(draft, sheet)


def _caster(sheet: Sheet, entry: Table, modifier: int) -> Caster:
    attack = proficiency((whole(entry, "proficiency") or 2) // 2, sheet.level) + modifier
    return Caster(sheet.level, 10 + attack, attack, modifier, keyword(entry, "magicTradition"))


def _add_spell_list(draft: Draft, sheet: Sheet, entry: Table) -> None:
    caster = _caster(sheet, entry, sheet.attribute(keyword(entry, "ability") or "cha"))
    slots = dict(enumerate(whole(count) or 0 for count in listed(entry, "perDay")))
    is_prepared = any(texts(row, "list") for row in tables(entry, "prepared"))
    for row in tables(entry, "prepared" if is_prepared else "spells"):
        rank, names = whole(row, "spellLevel") or 0, texts(row, "list")
        # A list longer than the day's slots is a spellbook, from which any may be prepared.
        is_pooled = keyword(entry, "spellcastingType") == "spontaneous" or len(names) > slots.get(rank, 0) > 0
        for name, count in Counter(names).items():
            if rank == 0:
                draft.spellbook.add(name, spell_named(name), caster)
            elif is_pooled and not entry.get("innate"):
                slot = (f"rank-{rank}", slots.get(rank, 0))
                draft.spellbook.add(name, spell_named(name), caster, rank, slot=slot)
            else:
                draft.spellbook.add(name, spell_named(name), caster, rank, uses=count)


def _add_focus_spells(draft: Draft, sheet: Sheet) -> None:
    points = whole(sheet.build, "focusPoints", "focus.focusPoints") or 1
    for entry in (casting for tradition in tables(sheet.build, "focus") for casting in tables(tradition)):
        caster = _caster(sheet, entry, whole(entry, "abilityBonus") or 0)
        for name in texts(entry, "focusSpells"):
            draft.spellbook.add(name, spell_named(name), caster, slot=("focus", points))
        for name in texts(entry, "focusCantrips"):
            draft.spellbook.add(name, spell_named(name), caster)
