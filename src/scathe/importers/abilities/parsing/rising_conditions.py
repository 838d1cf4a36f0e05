"""Sentences that make a condition add to the one that its target has, and say what happens at its worst."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.reading import Reading, Scope
from scathe.importers.abilities.parsing.stated_outcomes import HIGHEST_VALUE, PERMANENTLY, Outcome
from scathe.importers.abilities.scanning.vocabulary import (
    CANNOT_BE_ASKED_FOR,
    CONDITION,
    VALUED,
)

_STACKS = re.compile(
    r"(?:if|further|each time|additional|(?:on each )?subsequent|multiple exposures)\b.{0,160}\bincreas.{0,120}"
    r"\bmaximum (?:value )?of (?:[a-z]+ )?(?P<most>\d\d?)\)?(?: for both)?"
)
_STACKS_ON_SOMETHING_ELSE = re.compile(r"gains the|\bturn\b|\bround\b|\bdies\b")
_ACTIONS_IN_A_TURN = 3
_ADDS_UP = re.compile(rf"further failed saves against [a-z ]{{3,30}} increases? the {CONDITION} condition")
_AT_ITS_WORST = re.compile(
    r"if this would make (?:a|the) [a-z]{6,8} (?P<name>drained|enfeebled) (?P<value>\d), (?:it|the [a-z]{6,8}) dies"
    r"|once a creature's actions are reduced to 0 by [a-z ]{3,30}, (?:it|that creature) becomes petrified"
    r"(?:, except [a-z ]{3,40} instead of stone)?"
)


def read_rise(reading: Reading, plain: str, scope: Scope) -> bool:
    """Read the sentence if it is one of these, and say whether it was."""
    if (stacks := _STACKS.fullmatch(plain)) and not _STACKS_ON_SOMETHING_ELSE.search(plain):
        return "stunned" not in plain and _stack(reading, stacks["most"], plain, scope)
    if _ADDS_UP.fullmatch(plain):
        return _stack(reading, HIGHEST_VALUE, plain, scope)
    if scope != "always" or not (worst := _AT_ITS_WORST.fullmatch(plain)):
        return False
    if worst["name"]:
        return _add_last_step(reading, worst["name"], int(worst["value"]), "dead")
    return _add_last_step(reading, "slowed", _ACTIONS_IN_A_TURN, "petrified")


def _stack(reading: Reading, most: str, plain: str, scope: Scope) -> bool:
    """Make each valued condition add to the one that the target has, by the steps that the sentence gives."""
    steps, named = re.findall(r"by (\d)", plain), [name for name in VALUED if name in plain.partition("increas")[2]]
    stacking = {
        index: replace(
            outcome,
            amount=steps[-1 if outcome.scope == "critical_failure" else 0] if steps else outcome.amount,
            note=f"up to {most}",
        )
        for index, outcome in enumerate(reading.outcomes)
        if outcome.name in (named or VALUED) and scope in ("always", outcome.scope)
    }
    is_always_the_same = all(step.amount == reading.outcomes[index].amount for index, step in stacking.items())
    if not is_always_the_same and any(step.name in CANNOT_BE_ASKED_FOR for step in stacking.values()):
        return False
    for index, step in stacking.items():
        if is_always_the_same:
            reading.outcomes[index] = step
        else:
            reading.outcomes.append(replace(step, only_if=step.name))
    return bool(stacking)


def _add_last_step(reading: Reading, rising: str, value: int, result: str) -> bool:
    """Give `result` to a target whose `rising` condition is about to reach `value`."""
    steps = [step for step in reading.outcomes if step.name == rising and step.note.startswith("up to")]
    by_this = " by this" * (result == "petrified")
    if not all(step.amount.isdigit() and int(step.amount) < value for step in steps):
        return False
    reading.outcomes += [
        Outcome(
            "condition",
            result,
            duration=PERMANENTLY,
            scope=step.scope,
            only_if=f"{rising} {value - int(step.amount)}{by_this}",
        )
        for step in steps
    ]
    return bool(steps)
