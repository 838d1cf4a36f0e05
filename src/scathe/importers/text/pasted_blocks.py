"""Splits pasted text into stat blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from string import capwords

from scathe.errors import ScatheError, quoted
from scathe.importers.text.defense_lines import with_brackets_closed
from scathe.importers.text.entries import Entry, entries_in, label_of
from scathe.importers.text.markdown import plain_lines, without_bold
from scathe.importers.text.printed_numbers import signed

_MAX_LINES = 2_000
_MAX_TRAITS = 30
_HEADER = re.compile(
    r"(?P<name>.{0,120}?) ?\(?(?P<kind>Creature|CREATURE|Hazard|HAZARD|(?<![a-z] )creature)"
    r"(?: (?i:level))?:? ?(?P<level>-? ?\d{1,3})\)?"
)
"""`Ogre Warrior Creature 3`. The name may be on the line before."""
_LIST_MARK = re.compile(r"(?:\d{1,2}[.)]|\[[1-3rf]\]) (?=[A-Z])")
"""A number or an action icon before a line."""
_NAME_AND_ICON = re.compile(r"[A-Z][\w' -]{1,40} \[[1-3rf]\]")
_DEFENSES = ("AC", "HP", "Hardness", "Immunities", "Weaknesses", "Resistances", "Saves")
_RUN_TOGETHER = re.compile(
    r" (?=(?:Perception [+-]|Skills |Str [+-]|Items |AC \d|HP \d+(?!\d|, BT)|Speed \d|Melee |Ranged ))"
)
"""Where entries begin, in a stat block that was pasted as one line."""
_TRAIT = re.compile(r"[A-Z]?[a-z]{3,}|\b[A-Z]{3,}\b")
"""A copy may run them together: `CEMediumGnollHumanoid`."""


@dataclass
class Block:
    name: str = ""
    level: int | None = None
    is_hazard: bool = False
    lines: list[str] = field(default_factory=list)

    def check(self) -> None:
        """Refuse what cannot be a whole stat block."""
        if not self.name:
            raise ScatheError("has no line like 'Ogre Creature 3'; copy the whole stat block, from its name down")
        if len(self.lines) > _MAX_LINES:
            raise ScatheError(f"runs to more than {_MAX_LINES:,} lines; copy the stat block alone")
        lines = self.lines[self._first_entry :]
        has_no_capitals = any(line.islower() and label_of(line) in ("AC", "HP") for line in lines)
        if has_no_capitals and (unsure := [line for line in lines if line[0].islower() and not label_of(line)]):
            raise ScatheError(
                f"{quoted(without_bold(unsure[0]))} may begin an entry or go on with one; begin each with a capital"
            )

    @cached_property
    def _first_entry(self) -> int:
        return next((index for index, line in enumerate(self.lines) if label_of(line)), len(self.lines))

    @property
    def traits(self) -> list[str]:
        """The words above the first entry, apart from any sentences of lore."""
        above = (line for line in self.lines[: self._first_entry] if len(line) < 100 and not line.endswith("."))
        return _TRAIT.findall(" ".join(above))[:_MAX_TRAITS]

    @cached_property
    def entries(self) -> list[Entry]:
        return entries_in(self.lines[self._first_entry :])

    def line(self, label: str) -> str:
        """The first entry with this label. A later one belongs to an ability or to the lore after the stat block."""
        return next((f"{entry.name} {entry.text}" for entry in self.entries if entry.label == label), "")

    def defenses(self) -> tuple[str, list[str]]:
        """The creature's own defenses as one line, and those that come too late in the text to be its own."""
        own: list[str] = []
        later: list[str] = []
        passed: set[str] = set()
        has_ended = False
        for entry in self.entries:
            passed.add(entry.label)
            if not entry.label and "HP" in passed and passed & {"Speed", "Melee", "Ranged"}:
                has_ended = True
            elif entry.label in _DEFENSES:
                (later if has_ended else own).append(with_brackets_closed(f"{entry.name} {entry.text}"))
        return "; ".join(own), later


def _without_list_marks(lines: list[str]) -> Iterator[str]:
    """A mark may also be an ability's cost or the end of a wrapped sentence, so it goes only where that cannot be."""
    bare = [line[mark.end() :] if (mark := _LIST_MARK.match(line)) else line for line in lines]
    pairs = list(zip(lines, bare, strict=True))
    is_a_list = sum(line != rest and label_of(rest) in ("AC", "HP") for line, rest in pairs) > 1
    for line, rest in pairs:
        begins_an_entry = line != rest and (label_of(rest) or _HEADER.fullmatch(rest) or _NAME_AND_ICON.match(rest))
        yield rest if is_a_list or begins_an_entry else line


def blocks_in(content: str) -> list[Block]:
    """Text with no header in it is one block without a name."""
    blocks = [Block()]
    for line in _without_list_marks(list(plain_lines(content))):
        header = _HEADER.match(without_bold(line))
        rest = header.string[header.end() :].strip() if header else ""
        if header and (not rest or "AC " in rest):
            name = header["name"].strip(" :-—|,")
            if not name and blocks[-1].lines:
                name = without_bold(blocks[-1].lines.pop())
            name = capwords(name) if name.isupper() else name
            lines = [line for line in _RUN_TOGETHER.split(rest) if line]
            blocks.append(Block(name, signed(header["level"]), header["kind"].lower() == "hazard", lines))
        else:
            blocks[-1].lines.append(line)
    return blocks[1:] or blocks
