"""A whole stat block, sorted into the sections in which Pathfinder prints one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scathe.importers.abilities.stated_rolls import Rolls, StatedCheck, rolls_in
from scathe.roster.attacks import Attack
from scathe.roster.combatant import Ability, Combatant
from scathe.roster.powers import Power
from scathe.roster.words import folded
from scathe.rules.stats import Stats
from scathe.rulesets import Ruleset
from scathe.rulesets.repertoire import written_powers
from scathe.rulesets.skills import Skill, skill_of
from scathe.table.engine.power_lookup import base_name
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.web.caching import cached_by_stat_block
from scathe.web.views.ability_wording import affliction_in_words, power_in_words, strike_in_words
from scathe.web.views.stat_blocks import SHORT_SAVES, Block, block_of

_SAVES = ("fortitude", "reflex", "will")
_NO_ROLLS = Rolls((), ())
_VARIANT = re.compile(r".+ \((?P<variant>[^()]*)\)")
_SHOWN_BY_THE_LAYOUT = re.compile(r"rank \d+|\d actions?")
_SPELL_LIST = re.compile(r"(?:DC (?P<dc>\d{1,2})[^:]{0,40}: )?(?P<names>.*)", re.DOTALL)
_NAMED_SAVE = re.compile(r"\b(basic )?(fortitude|reflex|will) sav", re.IGNORECASE)
_HAS_A_TRIGGER = re.compile(r"^(\([^()]*\) )?Trigger\b", re.MULTILINE)
_UNLIMITED, _FOCUS, _NOT_PLAYED = "At will", "Focus", "By hand"


class Entry(NamedTuple):
    """One Strike, power, affliction, or ability that is only text."""

    kind: Literal["attack", "power", "affliction", "ability"]
    """The command that uses it."""
    name: str
    number: int = 0
    """Its position among the combatant's Strikes or powers, from 1."""
    written: Attack | Power | None = None
    summary: str = ""
    """What the table plays of it."""
    text: str = ""
    rolls: Rolls = _NO_ROLLS
    """The DCs and dice in the text of an ability that is not played."""
    has_borrowed_dc: bool = False
    """It is a spell whose DC comes from its spell list, and is not in its text."""

    @property
    def base_name(self) -> str:
        """`Harm (rank 2, 1 action)` is a way of casting `Harm`."""
        return base_name(self.name)

    @property
    def variant(self) -> str:
        """What sets it apart from the other ways of casting it, besides its rank and its actions."""
        found = _VARIANT.fullmatch(self.name)
        parts = found["variant"].split(", ") if found else []
        return ", ".join(part for part in parts if not _SHOWN_BY_THE_LAYOUT.fullmatch(part))

    @property
    def is_triggered(self) -> bool:
        if isinstance(self.written, Power):
            return self.written.is_reaction or self.written.trigger not in (None, "other")
        return bool(_HAS_A_TRIGGER.search(self.text))


class SpellGroup(NamedTuple):
    title: str
    slot: str | None
    """The entry of the combatant's `slots` that the group shares, if there is one."""
    spells: list[Entry]


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    who: Combatant
    block: Block
    perception: Skill | None
    skills: list[Skill]
    saves: list[Skill]
    reactions: list[Entry]
    """Reactions and auras, which are printed with the defenses."""
    strikes: list[Entry]
    spells: list[SpellGroup]
    actions: list[Entry]
    """The other powers, and the afflictions."""
    others: list[Entry]
    """The abilities that are only text."""

    @property
    def numbers(self) -> dict[str, object]:
        """The numbers that are not among its checks."""
        shown_as_checks = {*SHORT_SAVES.values(), "Init"} if self.perception else set()
        if self.perception and self.perception.bonus != self.who.initiative:
            shown_as_checks.remove("Init")
        return {name: value for name, value in self.block.numbers.items() if name not in shown_as_checks}

    def own_uses(self, spell: Entry, group: SpellGroup) -> int:
        """How often a day the spell can be cast, if it has a limit that is not its group's. Otherwise 0."""
        power = spell.written
        if not isinstance(power, Power) or (power.slot and power.slot == group.slot):
            return 0
        return self.who.slots[power.slot] if power.slot else power.uses or 0

    @property
    def described_spells(self) -> list[Entry]:
        return sorted((spell for group in self.spells for spell in group.spells), key=lambda spell: spell.name)


@cached_by_stat_block
def layout_on(board: Board, member: Member) -> Layout:
    return layout_of(board.ruleset, board.combatant(member), board.stats(member))


def layout_of(ruleset: Ruleset, who: Combatant, known_stats: Stats | None = None) -> Layout:
    block = block_of(ruleset, who, known_stats)
    texts = {folded(ability.name): ability.text for ability in who.abilities}
    played = [*_powers(ruleset, who, texts, can_be_read=not block.lacking), *_afflictions(who, texts)]
    taken = {folded(name) for entry in played for name in (entry.name, entry.base_name)}
    unplayed = list(
        {folded(ability.name): ability for ability in who.abilities if folded(ability.name) not in taken}.values()
    )
    unplayed_spells, others = _split_off_spells(unplayed)
    rest = [*(entry for entry in played if not _is_spell(entry)), *others]
    has_saves = ruleset.rolls_damage and not block.lacking
    return Layout(
        who,
        block,
        perception=skill_of(ruleset, who, "perception") if has_saves else None,
        skills=[] if block.lacking else [skill_of(ruleset, who, name) for name in sorted(who.skills)],
        saves=[skill_of(ruleset, who, name) for name in _SAVES] if has_saves else [],
        reactions=[entry for entry in rest if entry.is_triggered],
        strikes=list(_strikes(ruleset, who)),
        spells=_spell_groups(who, [entry for entry in played if _is_spell(entry)], unplayed_spells),
        actions=[entry for entry in rest if entry.kind != "ability" and not entry.is_triggered],
        others=[entry for entry in others if not entry.is_triggered],
    )


def _strikes(ruleset: Ruleset, who: Combatant) -> Iterator[Entry]:
    for number, attack in enumerate(who.attack, 1):
        strike = attack.restated(ruleset.is_pathfinder)
        yield Entry("attack", strike.name, number, strike, strike_in_words(ruleset, strike))


def _powers(ruleset: Ruleset, who: Combatant, texts: dict[str, str], can_be_read: bool) -> Iterator[Entry]:
    """Its own powers and the built-in ones that it names. A rider made of phrases is shown with its Strike."""
    strikes = {attack.name for attack in who.attack}
    for index, power in enumerate(written_powers(ruleset, who) if can_be_read else who.power):
        if index < len(who.power) or power.name not in strikes:
            text = texts.get(folded(power.name)) or texts.get(folded(base_name(power.name))) or power.text
            yield Entry("power", power.name, index + 1, power, power_in_words(ruleset, power), text)


def _afflictions(who: Combatant, texts: dict[str, str]) -> Iterator[Entry]:
    for affliction in who.affliction:
        text = texts.get(folded(affliction.name)) or affliction.text
        yield Entry("affliction", affliction.name, summary=affliction_in_words(affliction), text=text)


def _is_spell(entry: Entry) -> bool:
    return isinstance(entry.written, Power) and "spells" in entry.written.traits


def _split_off_spells(abilities: list[Ability]) -> tuple[list[Entry], list[Entry]]:
    """The spells that are only text, and the other abilities. An import lists spells as `DC 21: Charm, Light`."""
    dcs: dict[str, str | None] = {}
    for ability in abilities:
        if ability.name.endswith("Spells") and (found := _SPELL_LIST.fullmatch(ability.text)):
            dcs |= {folded(name): found["dc"] for name in found["names"].split(", ")}
    spells, others = list[Entry](), list[Entry]()
    for ability in abilities:
        rolls, save = rolls_in(ability.text), _NAMED_SAVE.search(ability.text)
        has_borrowed_dc = False
        if (dc := dcs.get(folded(ability.name))) and save and not rolls.checks:
            has_borrowed_dc = True
            rolls = rolls._replace(checks=(StatedCheck(int(dc), save[2].lower(), bool(save[1])),))
        entry = Entry("ability", ability.name, text=ability.text, rolls=rolls, has_borrowed_dc=has_borrowed_dc)
        (spells if folded(ability.name) in dcs else others).append(entry)
    return spells, others


def _spell_groups(who: Combatant, played: list[Entry], unplayed: list[Entry]) -> list[SpellGroup]:
    """The highest rank first, then the focus spells, those without limit, and those that the table does not play."""
    by_rank, by_title = defaultdict[int, list[Entry]](list), defaultdict[str, list[Entry]](list)
    for spell in played:
        power = spell.written
        assert isinstance(power, Power)
        if power.slot == "focus":
            by_title[_FOCUS].append(spell)
        elif power.slot or power.uses is not None:
            by_rank[power.rank or 0].append(spell)
        else:
            by_title[_UNLIMITED].append(spell)
    groups = [
        *(
            SpellGroup(f"Rank {rank}" if rank else "Limited", slot if slot in who.slots else None, by_rank[rank])
            for rank in sorted(by_rank, reverse=True)
            for slot in [f"rank-{rank}"]
        ),
        SpellGroup(_FOCUS, "focus", by_title[_FOCUS]),
        SpellGroup(_UNLIMITED, None, by_title[_UNLIMITED]),
        SpellGroup(_NOT_PLAYED, None, unplayed),
    ]
    return [group for group in groups if group.spells]
