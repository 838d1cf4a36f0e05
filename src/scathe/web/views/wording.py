"""Numbers and names as the pages write them."""

import re
from collections.abc import Sequence

from scathe.library import short_name
from scathe.roster.combatant import PARTY
from scathe.table.model.board import Board
from scathe.wording import with_minus_sign

_COMMAND_LINE_ADVICE = re.compile(r" \(on the command line, [^()]*\)")
_KEY_BEFORE_A_VERB = re.compile(r"^(\w+)(?<!s): (?=is )")


def for_a_page(message: str) -> str:
    """A refusal without the advice that is only of use in a terminal, and with `name: is missing` as plain words."""
    return _KEY_BEFORE_A_VERB.sub(r"\1 ", _COMMAND_LINE_ADVICE.sub("", message))


def ability_name(note: str) -> str:
    """The start of a note such as `Gaze: the second save is not played`."""
    return note.partition(": ")[0]


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def signed(value: int) -> str:
    return with_minus_sign(f"{value:+}")


def percent(chance: float) -> str:
    """Only what is certain is 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def sampled(chance: float) -> str:
    """A chance that was estimated from a sample, which is never shown as 0% or 100%."""
    return percent(min(max(chance, 0.001), 0.999))


def briefly(rows: Sequence[str]) -> list[str]:
    """For each row of a ladder, the first thing that the row above does not have: `Hit, Injury` is `Injury`."""
    effects = [row.split(", ") for row in rows]
    return [
        next((effect for effect in own if effect not in above), own[0])
        for own, above in zip(effects, [[], *effects], strict=False)
    ]


def sample_attack(board: Board) -> str:
    """A line of shorthand, with names from this fight if it has both sides."""
    hero = next((member.name for member in board.present() if member.side == PARTY), "hero")
    foe = next((member.name for member in board.present() if member.side != PARTY), "foe")
    return f"{short_name(hero)} > {short_name(foe)} : 23 11".lower().replace(",", "")
