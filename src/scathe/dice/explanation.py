"""Turns a ledger's entries into readable lines, one for each check, with its arithmetic and its result."""

from collections.abc import Iterable, Iterator, Sequence

from scathe.dice.ledger import Note, Roll, Term, Total
from scathe.rules.fight import Fight
from scathe.rules.state_in_words import describe_wound
from scathe.rules.stats import Family
from scathe.rules.tags import DAMAGE_TYPES
from scathe.wording import counted, with_minus_sign

_DEGREES = ("critical failure", "failure", "success", "critical success")
_ATTACK_DEGREES = ("misses", "misses", "lands", "critical hit")
_ROLLED_AGAINST = ("AC", "Defense", "DC")
_FORCES = ("DC", "damage", "blocked damage", "damage left", "force")
_DAMAGE_CHECKS = ("Soak", "Toughness")
_ENDS = ("condition falls to", "effect ends")
_UNLABELLED = ("base", "bonus", "rating")
_EVENTS = {
    "wakes": "{name} wakes",
    "dies": "{name} dies",
    "dying": "{name} is Dying {value}",
    "stable": "{name} is stable",
    "knocked out": "{name} is knocked out",
    "spends Hero Points": "{name} spends all Hero Points and is stable",
    "shield breaks": "{name}'s shield breaks",
    "overexerts": "{name} acted while disabled, and loses 1 hit point",
    "no damage": "no damage",
    "wound": "{name} has a wound: {about}",
    "incapacitation": "{name} is of too high a level for its full effect: {degree}",
    "worse on a critical hit": "the critical hit makes it worse for {name}: {degree}",
    "immune": "{name} is immune to {about}",
    "gains": "{name} is {about}{number}",
    "is affected by": "{name} is under {about}",
    "effect ends": "{about} ends for {name}",
    "saves against": "{name} saves against {about}",
    "catches": "{name} has caught {about}, which does nothing yet",
    "stage": "{name} is at stage {value} of {about}",
    "takes damage from": "{name} takes damage from {about}",
    "temporary Hit Points": "{name} has {value} temporary Hit Points",
    "stunned for": "{name} loses {actions} to Stunned",
    "stays standing": "{name} uses {about} and stays standing",
    "reacts": "{name} uses {about}",
    "is disrupted": "{name}'s action is disrupted",
    "recharges": "{name} can use {about} again",
    "worse for its kind": "it is worse for one of {name}'s kind: {degree}",
    "is pushed": "{name} is pushed away",
    "is pulled": "{name} is pulled within reach",
    "builds up": "too little to wound, so it carries over",
}
_PERSISTENT_EVENTS = {
    "persistent": "{name} has persistent {type}",
    "persistent ends": "{name}'s persistent {type} ends",
    "suffers": "{name} suffers persistent {type}",
}


def arithmetic(total: Total) -> str:
    """A total with its terms, such as `Soak 12 (d20 10 + armor 2 + Strength 1 − 1 Hit)`."""
    return f"{total.label} {_figure(total)}"


def _figure(total: Total) -> str:
    """The total's value, followed by its parts in brackets if they add any information."""
    value, parts = with_minus_sign(total.value), _dice_first(total)
    if len(parts) == 1 and isinstance(parts[0], Roll):
        kind = "" if parts[0].label == total.label else f" {parts[0].label}"
        return f"{value}{kind} ({_dice(parts[0])})"
    if len(parts) == 1 and parts[0].label in DAMAGE_TYPES and parts[0].label != total.label:
        return f"{value} {parts[0].label}"
    if len(parts) < 2 and all(part.label in (total.label, *_UNLABELLED) for part in parts):
        return value
    if len(parts) == 1:
        return f"{value} ({parts[0].label})"
    sums, before = "", total.label
    for part in parts:
        sums += _part(part, "" if part.label in (total.label, before, *_UNLABELLED) else part.label)
        before = part.label if isinstance(part, Roll) else total.label
    return f"{value} ({sums.removeprefix(' + ').strip()})"


def _dice_first(total: Total) -> list[Roll | Term]:
    """Put dice before their modifiers, as in `d20 10 + 2`. The rules record the modifier first."""
    ordered = list(total.parts)
    for index in range(len(ordered) - 1):
        first, second = ordered[index : index + 2]
        if isinstance(first, Term) and isinstance(second, Roll) and first.label == second.label:
            ordered[index : index + 2] = second, first
    return sorted(
        ordered, key=lambda part: not (part.label == "base" or (isinstance(part, Roll) and part.label == total.label))
    )


def _dice(roll: Roll) -> str:
    return f"{len(roll.faces) if len(roll.faces) > 1 else ''}d{roll.sides}"


def _part(part: Roll | Term, label: str) -> str:
    if isinstance(part, Roll):
        return " ".join(filter(None, [" +", label, _dice(part), str(part.value)]))
    if part.value >= 0:
        return " ".join(filter(None, [" +", label, str(part.value)]))
    one = {"Hits": "Hit", "Injuries": "Injury"}.get(label, label)
    return f" − {-part.value} {one if part.value == -1 else label}".rstrip()


def tell(entries: Iterable[Total | Note], fight: Fight, names: Sequence[str]) -> Iterator[str]:
    """A line for each check and each other event. Notes that have no wording here are passed over."""
    totals: list[Total] = []
    thresholds: list[str] = []
    margin = overruled = ""
    for entry in _without_renewed_ends(list(entries)):
        if isinstance(entry, Total):
            if entry.parts or entry.label != "Toughness":  # Thresholds usually have no modifier to show.
                totals.append(entry)
        elif entry.label == "threshold":
            thresholds.append(str(entry.value))
        elif entry.label == "margin":
            margin = f"{_margin(fight, entry.value)}, "
        elif entry.label == "overruled":
            overruled = " (by the GM's word)"
        elif entry.label == "initiative":
            yield f"{names[entry.who]}: {_sums(totals)}"
            totals = []
        elif verdict := _verdict(entry, fight, names):
            sums = _against_thresholds(totals, thresholds) if thresholds else _sums(totals)
            yield f"{sums}: {margin}{verdict}{overruled}" if sums else verdict + overruled
            totals, thresholds, margin, overruled = [], [], "", ""
    if totals:
        yield _sums(totals)


def _without_renewed_ends(entries: Sequence[Total | Note]) -> Iterator[Total | Note]:
    """A new stage of an affliction ends the last one's conditions. Leave out the end of any that it gives again."""
    gained = {(entry.who, entry.name) for entry in entries if isinstance(entry, Note) and entry.label == "gains"}
    follows_stage = False
    for entry in entries:
        follows_stage = entry.label == "stage" or (follows_stage and entry.label in _ENDS)
        if not (follows_stage and isinstance(entry, Note) and (entry.who, entry.name) in gained):
            yield entry


def _is_still_impaired(note: Note, fight: Fight) -> bool:
    """Whether the note ends a condition, such as slowed, that the fighter still has because of a wound."""
    is_end = note.label == "condition falls to" and note.name == fight.rules.impairment and not note.value
    return is_end and fight.fighters[note.who].state.impaired


def _against_thresholds(totals: list[Total], thresholds: list[str]) -> str:
    damage = "; ".join(arithmetic(total) for total in totals if total.label != "Toughness")
    check = "".join(f", with {arithmetic(total)}" for total in totals if total.label == "Toughness")
    return f"{damage} against thresholds {' / '.join(thresholds)}{check}".strip()


def _sums(totals: list[Total]) -> str:
    """Write out the totals in order, ending with the check and the number that it was rolled against."""
    forces = [total for total in totals[:-1] if total.label in _FORCES]
    if forces and totals[-1].label in _DAMAGE_CHECKS:
        force, check = forces[-1], totals[-1]
        others = [total for total in totals[:-1] if total is not force]
        if force.label == "DC":
            last = f"{check.label} {arithmetic(force)} against {_figure(check)}"
        else:
            last = f"{arithmetic(force)} against {arithmetic(check)}"
    elif len(totals) > 1 and totals[-2].label in _ROLLED_AGAINST:
        others, last = totals[:-2], f"{arithmetic(totals[-1])} against {arithmetic(totals[-2])}"
    else:
        others, last = totals, ""
    return "; ".join(filter(None, [*map(arithmetic, others), last]))


def _margin(fight: Fight, margin: int) -> str:
    if fight.rules.family == Family.TOUGHNESS:
        return f"margin {with_minus_sign(margin)}"
    return f"failed by {margin}" if margin > 0 else "passed"


def _verdict(note: Note, fight: Fight, names: Sequence[str]) -> str:
    label, who, value, _ = note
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
        case "healed":
            return f"{names[who]} is healed" + (f" {value}" if fight.rules.rolls_damage else "")
        case "loses":
            return f"{names[who]} loses {counted(value, 'hit point')}"
    if label in _PERSISTENT_EVENTS:
        return _PERSISTENT_EVENTS[label].format(name=names[who], type=DAMAGE_TYPES[value])
    is_told = label in _EVENTS or (label == "condition falls to" and not _is_still_impaired(note, fight))
    about = describe_wound(fight.fighters[who], note.name) if label == "wound" else note.name
    return _event(note._replace(name=about), names[who]) if is_told else ""


def _event(note: Note, name: str) -> str:
    label, _, value, about = note
    if label == "condition falls to":
        return f"{name} is {about} {value}" if value else f"{name} is no longer {about}"
    return _EVENTS[label].format(
        name=name,
        value=value,
        about=about,
        number=f" {value}" if value else "",
        actions=counted(value, "action"),
        degree=_DEGREES[value % len(_DEGREES)],
    )
