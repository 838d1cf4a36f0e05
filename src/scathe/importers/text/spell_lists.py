"""A stat block's line of spells: `DC 24, attack +16; 3rd fireball, heal (×2); Cantrips (3rd) daze`."""

import re

from scathe.importers.text.defense_lines import split_list
from scathe.importers.text.printed_numbers import number_in
from scathe.library.spells import TRADITIONS, Caster, Spellbook, spell_named

_RANK = re.compile(
    r"(?:(?P<kind>cantrips?|constant) ?\((?P<height>\d+)\w*\)|(?P<rank>\d+)(?:st|nd|rd|th)\b)"
    r" ?(?:\(\d+ slots?\))?",
    re.IGNORECASE,
)
"""`3rd (2 slots)`, `Cantrips (3rd)` or `Constant (4th)`."""
_TIMES = r"\((?:[^()]*?[x×] ?|(?=\d\)))(\d+)"
"""`(×2)`, or just `(2)`."""


def add_listed_spells(book: Spellbook, heading: str, wording: str, level: int) -> None:
    tradition = next((known for known in TRADITIONS if known in heading.lower()), None)
    dc, attack = number_in(r"DC (\d+)", wording) or 0, number_in(r"attack ([+-]\d+)", wording)
    caster = Caster(level, dc, attack, tradition=tradition)
    focus_points = number_in(r"(\d+) Focus Point", wording)
    heads = list(_RANK.finditer(wording))
    for head, end in zip(heads, [later.start() for later in heads[1:]] + [len(wording)], strict=False):
        rank, listing = int(head["rank"] or head["height"]), wording[head.end() : end]
        slots = number_in(r"\((\d+) slots?\)", head[0] + listing)
        for item in split_list(listing):
            name = item.partition("(")[0].strip(" -")
            spell = spell_named(name)
            if spell and spell.needs_a_dc and not caster.dc:
                spell = None
            title = spell.name if spell else name.title()
            if head["kind"] or "at will" in item.lower():
                book.add(title, spell, caster, None if rank == caster.top_rank and head["kind"] else rank)
            elif focus_points:
                book.add(title, spell, caster, rank, slot=("focus", focus_points))
            elif slots:
                book.add(title, spell, caster, rank, slot=(f"rank-{rank}", slots))
            else:
                book.add(title, spell, caster, rank, uses=number_in(_TIMES, item) or 1)
