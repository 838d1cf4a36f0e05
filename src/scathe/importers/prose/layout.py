"""Cutting pasted text into stat blocks, and each into its entries, however it was marked up or wrapped."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import capwords
from typing import NamedTuple

from scathe.errors import ScatheError

UNREADABLE = "\x01"
"""Starts a line that stands for a stat block which could not be turned into text, and says why."""
_LONGEST_LINE = 20_000
_MOST_LINES = 2_000
_ICONS = {
    "[1]": r"\[(?:one|single)[- ]action\]|\[1\]|\[#?a\]|Single Action|One Action|pf2:1|⬻|◆|◈",
    "[2]": r"\[two[- ]actions?\]|\[#?aa\]|Two Actions|pf2:2|⬺|◆◆|◈◈",
    "[3]": r"\[three[- ]actions?\]|\[#?aaa\]|Three Actions|pf2:3|⬽|◆◆◆|◈◈◈",
    "[0]": r"\[(?:reaction|free[- ]action|#?[rf])\]|Free Action|(?<=[a-z] )Reaction(?= [A-Z(]|$)|pf2:[0r]|⬲|⭓|⤾|↺|◇",
}
_HEADER = re.compile(
    r"(?P<name>.{0,120}?) ?(?P<kind>Creature|CREATURE|Hazard|HAZARD|(?<![a-z] )creature):? (?P<level>-? ?\d{1,3})"
)
_LABELS = {
    "Perception": r"Perception:? ?[+-]?\d",
    "Str": r"Str(?:ength)?:? ?[+-]?\d",
    "AC": r"AC:? ?\d",
    "Saves": r"(?:Saves:? )?Fort(?:itude)?:? ?[+-]\d",
    "HP": r"(?:HP|Hit Points):? ?\d",
    "Hardness": r"(?:\w+ )?Hardness:? \d+[,;]",
    "Speed": r"Speed:? (?:\d|fly|swim|burrow|climb)",
    "Spells": r"(?:[A-Z][\w']+ ){1,4}(?:Spells|Hexes)[:,]? \(?(?:DC|\d)",
    "Rituals": r"(?:\w+ )?Rituals:? (?:DC|\d)",
    "Stealth": r"Stealth:? (?:DC|[+-]\d+(?! *,))",
    "Melee": r"Melee\b(?! [Ss]trike| attack)",
    "Ranged": r"Ranged\b(?! [Ss]trike| attack)",
    **{
        word: rf"{word}\b"
        for word in ("Source", "Languages", "Skills", "Items", "Immunities", "Weaknesses", "Resistances")
    },
    **{word: rf"{word}\b" for word in ("Complexity", "Description", "Disable", "Routine", "Reset")},
    "Knowledge": r"Recall Knowledge|Unspecific Lore|Specific Lore",
}
_LABEL = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _LABELS.items()), re.IGNORECASE)
_RUN_TOGETHER = re.compile(
    r" (?=(?:Perception [+-]|Skills |Str [+-]|Items |AC \d|HP \d+(?!\d|, BT)|Speed \d|Melee |Ranged ))"
)
_TITLE = re.compile(r"(?:[A-Z][\w'’!-]*[ :.]|(?:(?:of|the|to|and|in|from|with|a|on|for) ){1,2}(?=[A-Z]))+")
_OPENS_A_SENTENCE = re.compile(
    r"\b(?:The|A|An|As|When|Whenever|While|If|Each|Any|All|This|It|Its|They"
    r"|On|Once|By|After|Trigger|Frequency|Requirements?|Saving|DC)\b(?= |$)"
)
_GOES_ON = re.compile(
    r"(?:Critical )?(?:Success|Failure)|Effect|Stage \d|Trigger|Frequency|Requirement|Saving Throw|Maximum Duration"
    r"|Onset|Damage\b|Cantrips|Constant \(|\w+ Speed \d"
)
_DANGLES = re.compile(r"(?:[,(]|\b(?:plus|and|or|Damage|Effect))$")
_ENDS = re.compile(r"(?:[.)!\]\d]|, DC \d+(?: basic \w+)?)$")
_BOLD = "\x02"


class Entry(NamedTuple):
    label: str
    """Which of the standard entries it is; empty for an ability."""
    name: str
    text: str
    icon: int | None
    """The count of actions; 0 for a reaction or a free action."""

    @property
    def actions(self) -> int | None:
        return self.icon or None

    @property
    def traits(self) -> list[str]:
        bracketed = re.match(r"\(([^()]*)\)", self.text)
        return bracketed[1].split(",") if bracketed else []


@dataclass
class Block:
    name: str = ""
    level: int | None = None
    is_hazard: bool = False
    lines: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    def check(self) -> None:
        """Find the traits and entries, or refuse what cannot be a whole stat block."""
        if self.name.startswith(UNREADABLE):
            raise ScatheError(self.lines[0])
        if not self.name:
            raise ScatheError("has no line like 'Ogre Creature 3'; copy the whole stat block, from its name down")
        if len(self.lines) > _MOST_LINES:
            raise ScatheError(f"runs to more than {_MOST_LINES:,} lines; copy the stat block alone")
        first = next((place for place, line in enumerate(self.lines) if _label(line)), len(self.lines))
        heading = " ".join(line for line in self.lines[:first] if len(line) < 100 and not line.endswith("."))
        self.traits = re.findall(r"[A-Z]?[a-z]{3,}|\b[A-Z]{3,}\b", heading)[:30]
        self.entries = [_entry(each) for each in _unwrapped(self.lines[first:])]

    def line(self, *labels: str) -> str:
        return "; ".join(f"{entry.name} {entry.text}" for entry in self.entries if entry.label in labels)


def blocks_in(content: str) -> list[Block]:
    blocks = [Block()]
    for line in _plain_lines(content):
        header = _HEADER.match(line.replace(_BOLD, ""))
        rest = line.replace(_BOLD, "")[header.end() :].strip() if header else ""
        if line.startswith(UNREADABLE):
            blocks.append(Block(f"{UNREADABLE}statblock", lines=[line[1:]]))
        elif header and (not rest or "AC " in rest):
            name = header["name"].strip(" :-") or (
                blocks[-1].lines.pop().replace(_BOLD, "") if blocks[-1].lines else ""
            )
            level = int(header["level"].replace(" ", ""))
            blocks.append(Block(capwords(name) if name.isupper() else name, level, header["kind"].lower() == "hazard"))
            blocks[-1].lines += filter(None, _RUN_TOGETHER.split(rest))
        else:
            blocks[-1].lines.append(line)
    return blocks[1:] or blocks


def _plain_lines(content: str) -> Iterator[str]:
    for raw in content.splitlines():
        line = (
            unicodedata.normalize("NFKC", raw[:_LONGEST_LINE])
            .replace("\xad", "")
            .replace("\u200b", "")
            .replace(_BOLD, "")
        )
        line = re.sub(r"[‐‑‒–−]", "-", " ".join(line.split()))
        if not line or re.fullmatch(r"```.*|[-*_=]{3,}", line):
            continue
        line = re.sub(
            r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)", lambda link: link[1] or link[2] or "", line
        )
        line = re.sub(r"^(?:[#>]+ ?|[-*•] )+", "", line)
        line = re.sub(r"^(?:\*\*|__)(.{1,80}?):?(?:\*\*|__):?", rf"\1{_BOLD}", line)
        line = re.sub(r"[*_`]|==", "", line)
        for icon in ("[3]", "[2]", "[1]", "[0]"):
            line = re.sub(_ICONS[icon], f" {icon} ", line)
        # A dice roller's copy of each roll: 1d8+4 (1d8+4), +9 (1d20+9).
        line = re.sub(r"(?<=\d) \(\d+d\d+(?: ?[+-] ?\d+)?\)", "", line)
        if line := " ".join(line.split()):
            yield line


def _label(line: str) -> str:
    found = _LABEL.match(line.replace(_BOLD, "")) if line[0].isupper() else None
    return found.lastgroup or "" if found else ""


def _unwrapped(lines: list[str]) -> list[str]:
    entries = lines[:1]
    for line in lines[1:]:
        if _starts_an_entry(line, entries[-1]):
            entries.append(line)
        elif len(entries[-1]) < _LONGEST_LINE:
            entries[-1] += f" {line.replace(_BOLD, '')}"
    return entries


def _starts_an_entry(line: str, before: str) -> bool:
    label, is_open = _label(line), before.count("(") > before.count(")") or bool(_DANGLES.search(before))
    if label:
        is_another_shape = before.endswith(";") and not _label(before) and label != "AC"
        return (label in ("AC", "Melee", "Ranged", "Speed") or not is_open) and not is_another_shape
    if _GOES_ON.match(line):
        return False
    if _BOLD in line:
        return True
    name = _ability_name(line)
    ends_a_strike = name == line and _label(before) in ("Melee", "Ranged") and re.search("Grab|Knockdown|Push", name)
    if not name or is_open or ends_a_strike:
        return False
    after = line[len(name) :].lstrip()
    is_plainly_a_name = after.startswith("[") or (_OPENS_A_SENTENCE.match(after) and not after.startswith("DC"))
    return bool(is_plainly_a_name or _label(before) or _ENDS.search(before[-30:]))


def _ability_name(line: str) -> str:
    """With no bold to mark it, a name is the capitalised words before the first sentence begins."""
    if _BOLD in line:
        return line.partition(_BOLD)[0]
    title = _TITLE.match(f"{line} ")
    if not title or not line[0].isupper():
        return ""
    run, after = title[0].strip(), line[title.end() :]
    if opener := _OPENS_A_SENTENCE.search(run):
        return run[: opener.start()].strip(" :.")
    if after[:1] in ("[", "(") or after[:1].isdigit() or run[-1] == ":":
        return run.strip(":")
    return run.rpartition(" ")[0] if after else run


def _entry(line: str) -> Entry:
    label = _label(line)
    if label == "Spells":
        name = re.split(r"(?<=Spells)|(?<=Hexes)|(?<=SPELLS)|(?<=spells)", line)[0]
    else:
        name = re.split(r"[^A-Za-z]", line)[0] if label else _ability_name(line)
    rest = line[len(name) :].replace(_BOLD, "").strip(" :")
    icon = re.match(r"\[([0-3])\](?: (?:to|or) \[[0-3]\])? ?", rest)
    return Entry(label, name, rest[icon.end() :] if icon else rest, int(icon[1]) if icon else None)
