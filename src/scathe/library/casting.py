"""The spells of the built-in casters."""

from collections.abc import Iterable, Sequence

from scathe.errors import unknown
from scathe.library.spells import Caster, Spell, Spellbook, spell_named

_RANKS_WORTH_CASTING = 3


def known_spell(name: str) -> Spell:
    if spell := spell_named(name):
        return spell
    raise unknown("spell", name, ())


def spellbook_of(caster: Caster, cantrips: Iterable[str], names: Sequence[str], slots: int) -> Spellbook:
    """The cantrips, and for each of the top three ranks the latest spell for one foe, for a crowd, and to heal."""
    book = Spellbook()
    for name in cantrips:
        book.add(name, known_spell(name), caster)
    top = min(caster.top_rank, 10 if caster.level >= 19 else 9)
    for rank in range(top, max(top - _RANKS_WORTH_CASTING, 0), -1):
        is_newly_gained = caster.level < 2 * rank
        count = 1 if rank == 10 else slots - 1 if is_newly_gained else slots
        in_reach = [spell for spell in map(known_spell, names) if spell.rank <= rank]
        by_purpose = {(spell.heals, bool(spell.area) or spell.targets > 1): spell for spell in in_reach}
        for spell in by_purpose.values():
            book.add(spell.name, spell, caster, rank, slot=(f"rank-{rank}", count))
    return book
