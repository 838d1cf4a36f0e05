"""A stat block's line of spells: `DC 24, attack +16; 3rd fireball, heal (×2); Cantrips (3rd) daze`."""

import re

from scathe.importers.prose.defenses import split_list
from scathe.library.spells import Caster, Spellbook, spell_named

_RANK = re.compile(
    r"(?:(?P<kind>cantrips?|constant) ?\((?P<height>\d+)\w*\)|(?P<rank>\d+)(?:st|nd|rd|th)\b)"
    r" ?(?:\((?P<slots>\d+) slots?\))?",
    re.IGNORECASE,
)
_TIMES = re.compile(r"\([^()]*?[x×] ?(\d+)", re.IGNORECASE)


def add_listed_spells(book: Spellbook, wording: str, level: int) -> None:
    dc, attack = re.search(r"DC (\d+)", wording), re.search(r"attack ([+-]\d+)", wording, re.IGNORECASE)
    focus = re.search(r"(\d+) Focus Point", wording, re.IGNORECASE)
    caster = Caster(level, int(dc[1]) if dc else 0, int(attack[1]) if attack else None)
    heads = list(_RANK.finditer(wording))
    for head, end in zip(heads, [each.start() for each in heads[1:]] + [len(wording)], strict=False):
        rank, listing = min(int(head["rank"] or head["height"]), 10), wording[head.end() : end]
        slots = head["slots"] or next(iter(re.findall(r"\((\d+) slots?\)", listing)), None)
        for item in split_list(listing):
            name = item.partition("(")[0].strip()
            spell = spell_named(name)
            if spell and spell.defense and not dc:
                spell = None
            title = spell.name if spell else name.title()
            if head["kind"] or "at will" in item.lower():
                book.add(title, spell, caster, None if rank == caster.top_rank and head["kind"] else rank)
            elif focus:
                book.add(title, spell, caster, rank, slot=("focus", int(focus[1])))
            elif slots:
                book.add(title, spell, caster, rank, slot=(f"rank-{rank}", int(slots)))
            else:
                book.add(title, spell, caster, rank, uses=int(times[1]) if (times := _TIMES.search(item)) else 1)
