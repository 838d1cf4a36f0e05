"""One thing that an ability does, such as damage or a condition, and the phrase that a stat block writes it as."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from scathe.importers.abilities.scanning.tokens import Token
from scathe.importers.abilities.scanning.vocabulary import (
    CONDITION,
    COUNTS,
    DESCRIBED_CONDITIONS,
    DICE,
    PERSISTENT_DAMAGE,
    SPAN,
    TYPE,
    VALUED,
    count_in,
)
from scathe.roster import words

_END_BY_THEMSELVES = (
    *("frightened", "sickened", "prone", "drained", "doomed", "wounded", "fatigued", "asleep"),
    *("grabbed", "restrained"),
)
_MODIFIED = re.compile(
    r"attack|damage|\bac\b|fortitude|reflex|will|(?<!tude |flex |will )saves|skill|perception|speed|stealth"
    r"|(?<!skill )(?<!tion )(?<!alth )checks|dcs"
)
_KEYWORDS = {"pushed": "pushed", "pulled": "pulled", "death": "dead", "released": "release"}
HIGHEST_VALUE = "10"
"""The limit for a condition that rises with no stated maximum."""
PERMANENTLY = "permanently"
NEAR_THE_USER = "while near the user"
_FIXED_DURATIONS = {
    "damage|bleed": f"while {PERSISTENT_DAMAGE}",
    "^(?:for )?(?:as long as|while) |^until .* (?:leaves?|exits?|no longer in|out of) ": NEAR_THE_USER,
    "heal": "until it is healed",
    "triggering": "until it is attacked",
    "^for the re": "until the end of this turn",
    "^(?:during|on) ": "until the end of its next turn",
}


@dataclass(frozen=True)
class Outcome:
    kind: str
    """`damage`, `persistent`, `share`, `condition`, `modifier`, `healing`, `temp_hp`, `drain`, `immune`, `exposed`."""
    name: str = ""
    """The damage type, the condition, what is modified, or the affliction."""
    amount: str = ""
    duration: str = ""
    note: str = ""
    """What a phrase has between its meaning and its duration, such as `(DC 20)`."""
    scope: str = "always"
    on_user: bool = False
    is_extra: bool = False
    is_instead: bool = False
    """It takes the place of whatever of its kind a milder result gives."""
    only_if: str = ""
    """What the target must already be, such as `undead` or `slowed by this`."""

    @property
    def key(self) -> tuple[str, str, str]:
        """A worse result's outcome replaces a milder one's that has the same key."""
        return self.kind, self.name, self.only_if

    @property
    def is_harm(self) -> bool:
        return self.kind in ("damage", "persistent")

    @property
    def is_benefit(self) -> bool:
        return self.kind in ("healing", "temp_hp", "drain") or self.amount.startswith("+") or self.name == "quickened"

    @property
    def can_last(self) -> bool:
        return self.kind in ("condition", "modifier", "temp_hp") and self.name not in (*_KEYWORDS.values(), "prone")

    @property
    def is_open_ended(self) -> bool:
        """Whether it would last for ever, because it has no duration and the game gives it no end of its own."""
        ends = self.name in _END_BY_THEMSELVES or (self.name == "stunned" and self.amount) or self.kind == "temp_hp"
        return self.can_last and not (ends or self.duration or "DC" in self.note)

    def of_type(self, damage_type: str) -> Self:
        return replace(self, name=damage_type)

    def phrase(self) -> str:
        meaning = {
            "damage": f"{self.amount} {self.name or 'untyped'}",
            "persistent": f"{self.amount} persistent {self.name}",
            "share": f"{self.amount} damage",
            "modifier": f"{self.amount} to {self.name}",
            "healing": f"heal {self.amount}",
            "temp_hp": f"{self.amount} temp hp",
            "drain": f"{self.name} the damage dealt",
            "immune": "immune",
        }.get(self.kind, f"{self.name} {self.amount}".strip())
        duration = "" if self.duration == PERMANENTLY or self.kind == "temp_hp" else self.duration
        proviso = self.only_if and f"if {self.only_if}:"
        return " ".join(filter(None, [proviso, "self:" * self.on_user, meaning, self.note, duration]))


_compiled = cache(re.compile)


def first(pattern: str, text: str) -> str:
    found = _compiled(pattern).search(text)
    return found[0] if found else ""


def span_in(text: str) -> str:
    """A length of time, with its count as digits."""
    count, _, unit = first(rf"\b{SPAN}", text).partition(" ")
    return f"{COUNTS.get(count, 1) if count.isalpha() else count} {unit}".strip()


def outcome_of(token: Token) -> Outcome:
    if token.kind in _KEYWORDS:
        return Outcome("condition", _KEYWORDS[token.kind])
    text, dice = token.text, first(DICE, token.text)
    match token.kind:
        case "damage":
            return _damage(text, dice)
        case "condition":
            return _condition(text, dice)
        case "raises":
            most = first(r"\d", text.partition("maximum")[2]) or HIGHEST_VALUE
            return Outcome("condition", first(CONDITION, text), str(count_in(text)), note=f"up to {most}")
        case "lost_actions":
            count = count_in(text.partition(" action")[0]) or 1
            return Outcome("condition", "slowed", str(count), "until the end of its next turn")
        case "modifier":
            return _modifier(text)
        case "drain":
            return Outcome("drain", "temp hp equal to" if "temporary" in text else "heal")
        case "share":
            return Outcome("share", amount=text.split()[0].replace("twice", "double"))
        case "immune":
            return Outcome("immune", duration=_length_of_immunity(text))
    return Outcome(token.kind, amount=dice)


def _condition(text: str, dice: str) -> Outcome:
    for name, wording in DESCRIBED_CONDITIONS.items():
        if first(wording, text):
            return Outcome("condition", name)
    name = first(CONDITION, text)
    if text.endswith("next turn"):
        return Outcome(
            "condition", name, "", "until the end of your next turn or until it is attacked", "against the user"
        )
    note = "against the user" if text.endswith("to user") and name == "off-guard" else ""
    return Outcome("condition", name, dice or ("1" if name in VALUED else ""), note=note)


def _length_of_immunity(text: str) -> str:
    if text.endswith("next turn"):
        return duration_of(text[text.index("until") :], on_user=False)
    span = span_in(text.rpartition(" for ")[2])
    if span or not re.search(r"(?:turn|round)$", text):
        return f"for {span or '10 minutes'}"  # With no stated end, it outlasts the fight.
    return "until the end of this turn"


def _damage(text: str, dice: str) -> Outcome:
    typed = first(rf"\b{TYPE}\b", text)
    return Outcome(
        "persistent" if "persistent" in text or typed == "bleed" else "damage",
        words.word(typed),
        dice,
        note="each turn" if "end of each" in text else "",
        is_extra="additional" in text or "extra" in text,
    )


def _modifier(text: str) -> Outcome:
    if "reduced by" in text:
        return Outcome("modifier", "speed", "-" + first(r"\d+", text))
    amount = " ".join(filter(None, [first(r"[+-]\d+", text), first("status|circumstance|item", text)]))
    modified, _, against = text.partition(" against ")
    name = " and ".join(dict.fromkeys(_MODIFIED.findall(modified))).replace("checks", "all checks")
    if against == "user":
        return Outcome("modifier", name, amount, note="against the user")
    return Outcome("modifier", f"{name} against {against.split()[0]}" if against else name, amount)


def duration_of(text: str, on_user: bool) -> str:
    """A `duration` token as a phrase has it. `its next turn` is that of whoever has the outcome."""
    if span := span_in(text):
        return f"for {span}"
    if condition := first(CONDITION, text):
        return f"while {condition}"
    for wording, duration in _FIXED_DURATIONS.items():
        if first(wording, text):
            return duration
    if not (text.startswith("until") and text.endswith("turn")):
        return PERMANENTLY
    edge = "end" if " end " in text else "start"
    if edge == "end" and "next" not in text and (on_user or "user's" in text or re.search("(this|the) turn", text)):
        return "until the end of this turn"
    is_users = on_user or bool(re.search(r"(?<!target)(?<!creature)(?<!victim)'s", text))
    return f"until the {edge} of {'your' if is_users else 'its'} next turn"


def phrases(outcomes: Iterable[Outcome]) -> list[str]:
    return list(dict.fromkeys(outcome.phrase() for outcome in outcomes))
