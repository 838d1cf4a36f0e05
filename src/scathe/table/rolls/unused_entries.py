"""Checks that whatever was entered with a command was used, and refuses the command with the reason if not.

There is one exception. Nobody can know beforehand that an attack will miss, so an entry that the dice themselves made
needless is not refused. The log says that it was not used, and why.
"""

from collections.abc import Iterable, Iterator

from scathe.dice.ledger import Note, Total
from scathe.errors import ScatheError
from scathe.rules.degrees import CRITICAL_SUCCESS, SUCCESS
from scathe.table.log_wording import first_few
from scathe.table.rolls.roll_options import CalledTotal
from scathe.table.rolls.table_dice import DECISIONS, TableDice

_CHECKS_THAT_DECIDE_WHAT_FOLLOWS = ("Medicine", "recovery")
_ENDS_A_BLOW_EARLY = {"no damage": "no damage was dealt", "dies": "someone died first"}
_ENDS_A_BLOW_EARLY |= {"immune": "a target is immune", "is disrupted": "the action was disrupted"}


def account_for_entries(dice: TableDice) -> Iterator[str]:
    """A line for the log about each entry that went unused for a good reason. Any other unused entry is refused."""
    reason = next(_reasons_for_fewer_rolls(dice.entries), None)
    faces = [str(face) for face in dice.typed.left if isinstance(face, int)]
    if faces and not (reason and dice.entered.spare_faces):
        raise ScatheError(f"dice: {first_few(faces)} left over, since this rolls {_rolls(dice)}; remove what is left")
    if unused := [*(f"the face {face}" for face in faces), *_unused(dice)]:
        if reason is None:
            raise ScatheError(f"{first_few(unused)} would not be used, since this rolls {_rolls(dice)}; leave it out")
        yield f"Not used, since {reason}: {first_few(unused)}"
    # These keys apply only if the occasion arises, so leaving them unused is not an error.
    decisions = [label for label, key in DECISIONS.items() if getattr(dice.entered, key) and key not in dice.used]
    decisions += ["the choice yes" if chosen else "the choice no" for chosen in dice.choices_left]
    if decisions:
        yield f"Not used, since the chance did not come: {first_few(decisions)}"


def _rolls(dice: TableDice) -> str:
    rolls = [f"{answer.label} {answer.ask.dice}" for answer in dice.answers if not answer.is_choice]
    return f"only {first_few(rolls)}" if rolls else "no dice"


def _reasons_for_fewer_rolls(entries: Iterable[Total | Note]) -> Iterator[str]:
    check = ""
    for entry in entries:
        if isinstance(entry, Total):
            check = entry.label
        elif entry.label == "attack roll" and entry.value < SUCCESS:
            yield "the attack missed"
        elif entry.label == "degree" and check in _CHECKS_THAT_DECIDE_WHAT_FOLLOWS:
            yield f"the {check} check left nothing more to roll"
        elif entry.label == "degree" and entry.value == CRITICAL_SUCCESS:
            yield "a save avoided the damage"
        elif entry.label == "degree" and check == "flat check" and entry.value < SUCCESS:
            yield "a flat check failed"
        elif entry.label == "no target left":
            yield "no target was left"
        elif entry.label in _ENDS_A_BLOW_EARLY:
            yield _ENDS_A_BLOW_EARLY[entry.label]


def _unused(dice: TableDice) -> Iterator[str]:
    entered, used = dice.entered, dice.used
    yield from (str(face) for face in dice.typed.left if isinstance(face, CalledTotal))
    for modifier in entered.modifiers:
        if modifier not in used:
            yield f"{modifier.value:+} to {modifier.to}" + (f" for {modifier.who}" if modifier.who else "")
    yield from (f"the override of {number}" for number in entered.override if number not in used)
    for name, outcome in ((None, entered.outcome), *entered.outcomes.items()):
        for key, value in (outcome.as_table() if outcome else {}).items():
            if (name, key) not in used:
                yield f"the outcome {value!r}" + (f" for {name}" if name else "")
