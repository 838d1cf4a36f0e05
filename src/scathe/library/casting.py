"""The spells of the ready heroes and creatures."""

from dataclasses import replace

from scathe.errors import unknown
from scathe.library.spells import TOP_RANK, Caster, Spell, Spellbook, spell_named
from scathe.library.templates import Keys

_RANKS_WORTH_CASTING = 3


def known_spell(name: str) -> Spell:
    if spell := spell_named(name):
        return spell
    raise unknown("spell", name, ())


def spellbook_of(caster: Caster, lists: Keys, slots: int) -> Spellbook:
    """The spellbook for the `cantrips`, `spells` and `support` of `lists`, with slots of the three highest ranks.

    At each rank it has the last of `spells` that it can cast for each purpose. A support spell gains little from
    heightening, so it has each of those once, at the lowest of the three ranks that can hold it.
    """
    book = Spellbook()
    for name in lists.get("cantrips", ()):
        book.add(name, known_spell(name), caster)
    lowest = max(caster.top_rank - _RANKS_WORTH_CASTING + 1, 1)
    spells, support = ([known_spell(name) for name in lists.get(key, ())] for key in ("spells", "support"))
    for rank in range(caster.top_rank, lowest - 1, -1) if slots else ():
        is_newly_gained = caster.level < 2 * rank
        count = 1 if rank == TOP_RANK else slots - 1 if is_newly_gained else slots
        by_purpose = {_purpose(spell, caster): spell for spell in spells if spell.rank <= rank}
        for spell in (*by_purpose.values(), *(spell for spell in support if max(spell.rank, lowest) == rank)):
            book.add(spell.name, _at_its_usual_cost(spell), caster, rank, slot=(f"rank-{rank}", count))
    return book


def keys_of(book: Spellbook) -> Keys:
    """The keys that a spellbook adds to a stat block."""
    keys = {"power": book.powers, "slots": book.slots, "not_modelled": book.not_modelled}
    return {key: value for key, value in keys.items() if value}


def _purpose(spell: Spell, caster: Caster) -> str:
    power = spell.powers(spell.name, caster, spell.rank)[0]
    if "heal" in power and power.get("affects") != "enemies":
        return "healing"
    return "a crowd" if power.get("targets", 1) > 1 else "one foe"


def _at_its_usual_cost(spell: Spell) -> Spell:
    """Leave out the forms that take more or fewer actions than the first, to keep the stat block short."""
    return replace(spell, forms=[form for form in spell.forms if form.get("actions") == spell.forms[0].get("actions")])
