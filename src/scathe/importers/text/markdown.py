"""Pasted text as plain lines: without Markdown or links, and with one spelling for each action icon."""

import re
import unicodedata
from collections.abc import Iterator

from scathe.importers.text.printed_numbers import with_plain_minus

END_OF_BOLD = "\x02"
"""A marker that is put after the bold words that open a line, since those words name an entry."""
LONGEST_LINE = 20_000
_DIAMOND = "[◆◈❖♦⬥🔷🔹]\N{VARIATION SELECTOR-16}?"
"""One action, as any of the diamonds that people type."""
_ICONS = {
    "[3]": rf"(?i:\[three[- ]actions?\])|\[#?aaa\]|Three Actions|pf2:3|⬽|{_DIAMOND} ?{_DIAMOND} ?{_DIAMOND}",
    "[2]": rf"(?i:\[two[- ]actions?\])|\[#?aa\]|Two Actions|pf2:2|⬺|{_DIAMOND} ?{_DIAMOND}",
    "[1]": rf"\[(?i:(?:one|single)[- ]action)\]|\[1\]|\[#?a\]|Single Action|One Action|pf2:1|⬻|{_DIAMOND}",
    "[r]": r"\[(?i:reaction|#?r)\]|(?<=[a-z] )(?<!Extra )Reaction(?= [A-Z(]|$)|pf2:r|⬲|⤾|↺",
    "[f]": r"\[(?i:free[- ]action|#?f)\]|Free Action|pf2:0|⭓|◇",
}
"""How sites, fonts and notes write each count of actions. The longest come first, because `◆◆` contains `◆`."""
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|"
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ue000-\uf8ff\ufe0e\ufeff\ufffc]"
)
"""Terminal colors, control characters, soft hyphens, marks of direction, and the private symbols of a PDF's fonts."""
_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[:;,)])|(?<=\() ")
_FENCE_OR_RULE = re.compile(r"```.*|[-*_=]{3,}")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
"""`[[note|text]]` or `[text](address)`."""
_HEADING_QUOTE_OR_BULLET = re.compile(r"^(?:[#>]+ ?|[-*] |\+ (?!\d)|[•·‣▪■●○◦►▶→|] ?)+")
_BOLD_OPENING = re.compile(r"^(?:\d{1,2}[.)] )?(?:\*\*|__)(.{1,80}?):?(?:\*\*|__):?")
_EMPHASIS = re.compile(r"[*_`]|==")
_LINE_BREAK = re.compile(r"<[bh]r ?/?>")
_EXPORTERS_WORD = re.compile(r"(?:(?<=Fortitude)|(?<=Reflex)|(?<=Will)) check\b|(?<=\d) healing(?= Hit Points)")
"""What notes made from Foundry's files add: `DC 20 Will check save`, `3d4 healing Hit Points`."""
_ROLLERS_COPY = re.compile(r"(?<=\d) \(\d+d\d+(?: ?[+-] ?\d+)?\)")
"""The brackets that a dice roller adds: `1d8+4 (1d8+4)`, `+9 (1d20+9)`."""


def plain_lines(content: str) -> Iterator[str]:
    for raw in content.splitlines():
        line = unicodedata.normalize("NFKC", visible(raw[:LONGEST_LINE]))
        line = _SPACE_BEFORE_PUNCTUATION.sub("", with_plain_minus(" ".join(line.split())))
        if not _FENCE_OR_RULE.fullmatch(line) and (line := _unmarked(line)):
            yield line


def visible(content: str) -> str:
    """The text without the characters that show as nothing, and with ordinary spaces for no-break ones."""
    return _INVISIBLE.sub("", content).replace("\xa0", " ")


def without_bold(line: str) -> str:
    return line.replace(END_OF_BOLD, "")


def _unmarked(line: str) -> str:
    line = _LINK.sub(lambda link: link[1] or link[2] or "", line)
    line = _HEADING_QUOTE_OR_BULLET.sub("", line)
    line = _BOLD_OPENING.sub(rf"\1{END_OF_BOLD}", line)
    line = _EXPORTERS_WORD.sub("", _EMPHASIS.sub("", _LINE_BREAK.sub(" ", line)))
    for icon, spellings in _ICONS.items():
        line = re.sub(spellings, f" {icon} ", line)
    return " ".join(_ROLLERS_COPY.sub("", line).split())
