"""A ledger's entries as lines for people: each check on one line, with its arithmetic and what came of it."""

from collections.abc import Iterable, Iterator, Sequence

from scathe.dice.ledger import Note, Roll, Term, Total
from scathe.rules.state import Fight
from scathe.rules.stats import Family
from scathe.rules.tags import DAMAGE_TYPES

_DEGREES = ("critical failure", "failure", "success", "critical success")
_ATTACK_DEGREES = ("misses", "misses", "lands", "critical hit")
_ROLLED_AGAINST = ("AC", "Defense", "DC")
_EVENTS = {
    "wakes": "{name} wakes",
    "dies": "{name} dies",
    "dying": "{name} is Dying {value}",
    "stable": "{name} is stable",
    "knocked out": "{name} is knocked out",
    "spends Hero Points": "{name} spends all Hero Points and is stable",
    "shield breaks": "{name}'s shield breaks",
    "overexerts": "{name} acted while disabled, and loses 1 hit point",
    "healed": "{name} is healed {value}",
    "loses": "{name} loses {value} hit points",
    "no damage": "no damage",
}
_PERSISTENT_EVENTS = {
    "persistent": "{name} has persistent {type}",
    "persistent ends": "{name}'s persistent {type} ends",
    "suffers": "{name} suffers persistent {type}",
}


def arithmetic(total: Total) -> str:
    """Such as `Soak 12 (d20 10 + armor 2 + Strength 1 − 1 Hit)`."""
    parts = total.parts
    if parts and isinstance(parts[-1], Roll) and total.label != "damage":
        parts = (parts[-1], *parts[:-1])
    elif len(parts) > 1 and isinstance(parts[0], Term) and isinstance(parts[1], Roll):
        parts = _dice_before_their_modifiers(parts)
    plain = all(isinstance(part, Term) and part.label in (total.label, "rating", "Damage") for part in parts)
    sums = "".join(_part(part, total.label) for part in parts).removeprefix(" + ").strip()
    return f"{total.label} {_signed(total.value)}" + ("" if plain and len(parts) < 2 else f" ({sums})")


def _dice_before_their_modifiers(parts: tuple[Roll | Term, ...]) -> tuple[Roll | Term, ...]:
    """Rules state a modifier first, but players read `1d8 5 + 4`."""
    ordered = list(parts)
    for place in range(len(ordered) - 1):
        first, second = ordered[place : place + 2]
        if isinstance(first, Term) and isinstance(second, Roll) and first.label == second.label:
            ordered[place : place + 2] = second, first
    return tuple(ordered)


def _part(part: Roll | Term, of: str) -> str:
    if isinstance(part, Roll):
        dice = f"{len(part.faces) if len(part.faces) > 1 else ''}d{part.sides}"
        return f" + {dice} {part.value}" if part.label == of else f" + {part.label} {dice} {part.value}"
    label = "" if part.label in ("base", "bonus", of) else part.label
    if part.value >= 0:
        return f" + {label} {part.value}" if label else f" + {part.value}"
    one = {"Hits": "Hit", "Injuries": "Injury"}.get(label, label)
    return f" − {-part.value} {one if part.value == -1 else label}".rstrip()


def _signed(value: int) -> str:
    return str(value).replace("-", "−")


def tell(entries: Iterable[Total | Note], fight: Fight, names: Sequence[str]) -> Iterator[str]:
    """A line for each check and each other event. Notes that have no wording here are passed over."""
    totals: list[Total] = []
    margin = ""
    for entry in entries:
        if isinstance(entry, Total):
            totals.append(entry)
        elif entry.label == "margin":
            margin = f"{_margin(fight, entry.value)}, "
        elif verdict := _verdict(entry, fight, names):
            sums = _sums(totals, entry.label)
            yield f"{sums}: {margin}{verdict}" if sums else verdict
            totals, margin = [], ""
    if totals:
        yield _sums(totals, "")


def _sums(totals: list[Total], verdict: str) -> str:
    sums = [arithmetic(total) for total in totals]
    if len(totals) > 1 and (verdict == "row" or totals[-2].label in _ROLLED_AGAINST):
        pair = sums[-2:] if verdict == "row" else sums[:-3:-1]
        sums[-2:] = [" against ".join(pair)]
    return "; ".join(sums)


def _margin(fight: Fight, margin: int) -> str:
    if fight.rules.family == Family.TOUGHNESS:
        return f"margin {_signed(margin)}"
    return f"failed by {margin}" if margin > 0 else "passed"


def _verdict(note: Note, fight: Fight, names: Sequence[str]) -> str:
    label, who, value = note
    match label:
        case "attack roll":
            return _ATTACK_DEGREES[value]
        case "degree":
            return _DEGREES[value]
        case "confirmed":
            return "critical hit" if value else "not confirmed"
        case "row":
            return fight.fighters[who].stats.ladder.rows[value].name
        case "missed by":
            return f"failed by {value}" if value > 0 else "saved"
        case "moves before":
            return f"{names[who]} moves to before {names[value]} in the order"
        case "initiative":
            return names[who]
    if label in _PERSISTENT_EVENTS:
        return _PERSISTENT_EVENTS[label].format(name=names[who], type=DAMAGE_TYPES[value])
    return _EVENTS[label].format(name=names[who], value=value) if label in _EVENTS else ""
