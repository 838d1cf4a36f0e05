"""Splits a stat block's lines into entries, however the lines were wrapped."""

import re
from itertools import pairwise
from typing import NamedTuple

from scathe.importers.text.ability_text import Cost, Timing
from scathe.importers.text.markdown import END_OF_BOLD, LONGEST_LINE, without_bold

_KNOWN_BY_ONE_WORD = (
    *("Source", "Languages", "Skills", "Items"),
    *("Complexity", "Description", "Disable", "Routine", "Reset"),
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
    "Immunities": r"Immun(?:ities|ity(?! to [A-Z])|e:)(?!\w)",
    "Weaknesses": r"Weakness(?:es\b|:|(?= [\w ]{1,20}\d))",
    "Resistances": r"Resist(?:ances\b|(?:ance)?(?::|(?= [\w ]{1,20}\d)))",
    **{word: rf"{word}\b" for word in _KNOWN_BY_ONE_WORD},
    "Knowledge": r"Recall Knowledge|Unspecific Lore|Specific Lore",
}
"""How each of the standard entries begins."""
_LABEL = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _LABELS.items()), re.IGNORECASE)
_LABEL_IN_LOWER_CASE = re.compile(
    r"(?:ac|hp|speed):? ?\d|(?:perception|str|fort(?:itude)?):? ?[+-]\d"
    r"|(?:melee|ranged)\b[^.]{1,60}?[+-]\d.{0,120}\dd\d"
    r"|(?:immunities|weaknesses|resistances):? (?!to |by |and |or |are |of |against )"
)
"""A line that starts in lower case continues the one before it, unless it matches this."""
_TITLE = re.compile(
    r"(?:[A-Z][\w'’!?-]*[ :.]"
    r"|(?:(?:of|the|to|and|or|in|into|from|with|an?|on|upon|at|by|for|as|through|under) ){1,2}(?=[A-Z]))+"
)
"""Capitalised words, with small ones between them: `Breath of the Bog`."""
_OPENS_A_SENTENCE = re.compile(
    r"\b(?:The|A|An|As|When|Whenever|While|If|Each|Any|All|This|These|Those|It|Its|They"
    r"|On|Once|By|After|Trigger|Frequency|Requirements?|Saving|DC)\b(?= |$)"
)
_CONTINUATION = re.compile(
    r"(?:Critical )?(?:Success|Failure)|Effect|Stage \d|Trigger|Frequency|Requirement|Saving Throw|Maximum Duration"
    r"|(?:Fortitude|Reflex|Will)\b(?! [a-z]+ [A-Z]| \[)|Onset|Damage\b|Cantrips|Constant \(|\w+ Speed \d"
)
"""Lines that look like a new entry, but belong to the one before."""
_UNFINISHED_END = re.compile(r"(?:[,(]|\b(?:plus|and|or|Damage|Effect))$")
"""A line that ends like this must be continued by the next one."""
_NEVER_IN_BRACKETS = ("AC", "Melee", "Ranged", "Speed", "Immunities", "Weaknesses", "Resistances", "Skills", "Str")
"""Entries that begin even when the one before has left a bracket open."""
_FINISHED_END = re.compile(r"(?:[.)!\]\d]|, DC \d+(?: basic \w+)?)$")
"""A line that ends like this may be the last of its entry."""
_WIDEST_COLUMN = 100
"""Text with a longer line than this was not wrapped."""
_FULL_LINE = 0.9
"""The share of the longest line at which a line counts as full, since letters differ in width."""
_ICON_OR_TRAITS = re.compile(r"\[|\([a-z][a-z, ]*(?:\) [A-Z\d]|[),]$)")
"""What follows an ability's name, and would not follow a word in the middle of a sentence."""
_ICON = re.compile(r"\[([1-3rf])\](?:,? (?:\[2\],? )?(?:to|or|-) \[([1-3])\])? ?")
"""`[2]`, `[r]` for a reaction, `[f]` for a free action, or `[1] to [3]`."""


class Entry(NamedTuple):
    label: str
    """Which of the standard entries it is. It is empty for an ability."""
    name: str
    text: str
    cost: Cost


def entries_in(lines: list[str]) -> list[Entry]:
    return [_entry(line) for line in _unwrapped([_with_icon_after_name(line) for line in lines])]


def _with_icon_after_name(line: str) -> str:
    """Some layouts put an ability's icon before its name. An icon there is only a bullet if another follows."""
    icon = _ICON.match(line)
    if not icon or not (rest := line[icon.end() :]) or not (name := _ability_name(rest)):
        return line
    after = rest[len(name) :].lstrip(f"{END_OF_BOLD} ")
    return rest if after.startswith("[") else f"{name} {icon[0]}{after}"


def label_of(line: str) -> str:
    """Which of the standard entries the line begins, if any."""
    found = _LABEL.match(without_bold(line)) if line[0].isupper() or _LABEL_IN_LOWER_CASE.match(line) else None
    return (found.lastgroup or "") if found else ""


def _unwrapped(lines: list[str]) -> list[str]:
    width = max(map(len, lines), default=0)
    is_wrapped = width <= _WIDEST_COLUMN and any(line[0].islower() for line in lines)
    entries = lines[:1]
    for previous, line in pairwise(lines):
        with_next_word = len(previous) + 1 + len(line.partition(" ")[0])
        may_be_wrapped = is_wrapped and with_next_word > width * _FULL_LINE
        if _starts_an_entry(line, entries[-1]) and not (may_be_wrapped and _reads_on(line, entries[-1])):
            entries.append(line)
        elif len(entries[-1]) < LONGEST_LINE:
            entries[-1] += f" {without_bold(line)}"
    return entries


def _reads_on(line: str, before: str) -> bool:
    """Whether a line that only happens to begin like an entry continues an ability whose last line was full."""
    if label_of(before) or END_OF_BOLD in line:
        return False
    if label := label_of(line):
        is_whole_entry = label in ("Melee", "Ranged", "Spells", "Str", "HP") or (label == "AC" and "Fort" in line)
        return not is_whole_entry and not _FINISHED_END.search(before[-30:])
    name = _ability_name(line)
    return " " not in name and not _is_plainly_a_name(line[len(name) :].lstrip())


def _is_plainly_a_name(after: str) -> bool:
    """Whether what follows some capitalised words shows that they are an ability's name."""
    return bool(_ICON_OR_TRAITS.match(after) or (_OPENS_A_SENTENCE.match(after) and not after.startswith("DC")))


def _starts_an_entry(line: str, before: str) -> bool:
    label, is_open = label_of(line), before.count("(") > before.count(")") or bool(_UNFINISHED_END.search(before))
    if label:
        # Change Shape lists the Speeds and Strikes of other forms, between semicolons.
        is_another_shape = before.endswith(";") and not label_of(before) and label != "AC"
        return (label in _NEVER_IN_BRACKETS or not is_open) and not is_another_shape
    if line.startswith("Trigger") and label_of(before) == "HP":
        return True  # The name of its reaction was lost, and its text must not be taken for defenses.
    if _CONTINUATION.match(line) or line.startswith("["):
        return False
    if END_OF_BOLD in line:
        return True
    name = _ability_name(line)
    ends_a_strike = name == line and label_of(before) in ("Melee", "Ranged") and re.search("Grab|Knockdown|Push", name)
    if not name or ends_a_strike:
        return False
    after = line[len(name) :].lstrip()
    is_plainly_a_name = _is_plainly_a_name(after)
    if is_open:
        return bool(is_plainly_a_name and not _UNFINISHED_END.search(before) and (label_of(before) or after[0] == "["))
    return bool(is_plainly_a_name or label_of(before) or _FINISHED_END.search(before[-30:]))


def _ability_name(line: str) -> str:
    """With no bold to mark it, a name is the capitalised words before the first sentence begins."""
    if END_OF_BOLD in line:
        return line.partition(END_OF_BOLD)[0]
    title = _TITLE.match(f"{line} ")
    if not title or not line[0].isupper():
        return ""
    run, after = title[0].strip(), line[title.end() :]
    if _ICON.match(after) and not _OPENS_A_SENTENCE.match(run):
        return run.strip(":")
    if opener := _OPENS_A_SENTENCE.search(run):
        return run[: opener.start()].strip(" :.")
    if after[:1] in ("[", "(") or after[:1].isdigit() or after[:1].isupper() or run[-1] == ":":
        return run.strip(":")
    return run.rpartition(" ")[0] if after else run


def _entry(line: str) -> Entry:
    label = label_of(line)
    if label == "Spells":
        name = re.split(r"(?<=spells)|(?<=hexes)", line, flags=re.IGNORECASE)[0]
    else:
        name = re.split(r"[^A-Za-z]", line)[0] if label else _ability_name(line)
    rest = without_bold(line[len(name) :]).strip(" :")
    icon = _ICON.match(rest)
    return Entry(label, name, rest[icon.end() :] if icon else rest, _cost(icon))


def _cost(icon: re.Match[str] | None) -> Cost:
    if icon is None:
        return Cost()
    if icon[1].isdigit():
        return Cost.of_actions(int(icon[1]), int(icon[2] or icon[1]))
    return Cost(Timing.REACTION if icon[1] == "r" else Timing.FREE)
