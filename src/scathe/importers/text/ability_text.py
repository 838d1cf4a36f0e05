"""An ability as its stat block states it. Every format is brought to this one shape before its rules are read."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from scathe.importers.text.printed_numbers import with_plain_minus

DEGREES = ("Critical Success", "Success", "Failure", "Critical Failure")
_CONDITIONS_OF_USE = ("Frequency", "Trigger", "Requirements")
_LABELS = (
    r"Critical [Ss]uccess|Critical [Ff]ailure|Success|Failure|Frequency|Trigger|Requirements?|Prerequisites?|Effect"
    r"|Saving Throw|Onset|Maximum Duration|Stage ?\d+"
)
_LABEL = re.compile(
    rf"(?=[A-Z])(?:(?:^|(?<=[.;:)] ))({_LABELS})\b:? ?|(?<= )({_LABELS}):? (?=[A-Z\d\[]|(?<=Critical Failure )))"
)
"""A label opens a line or a sentence, or else is followed by a capital, a number or an action icon."""
_FIRST_WORD_OF_A_LABEL = re.compile(
    "Critical|Success|Failure|Frequency|Trigger|Requirement|Prereq|Effect|Saving|Onset|Maximum|Stage"
)
"""Most lines have no label, and this pattern finds that out faster than `_LABEL` does."""
_BEFORE_A_STAGE = re.compile(
    r"\b(Fortitude|Reflex|Will|save|(?:round|minute|hour|day|week)s?\)?),?(?= Stage ?\d)(?! Stage ?\d+\W*$)"
)
"""Where a semicolon is missing, as when each stage stood on a line of its own."""
_ICON_BEFORE_DICE = re.compile(r" (?=\[[1-3]\] \d)")
_END_OF_SENTENCE = re.compile(r"(?<=[.;]) (?=[A-Z])")
_OPENING_TRAITS = re.compile(r"\(([A-Za-z][A-Za-z ,;'-]*)\)[ .;,]*")


class Timing(StrEnum):
    ACTION = "action"
    REACTION = "reaction"
    FREE = "free"
    PASSIVE = "passive"


class Cost(NamedTuple):
    timing: Timing = Timing.PASSIVE
    actions: tuple[int, ...] = ()
    """Each number of actions that may be spent: `(2,)`, or `(1, 2, 3)` for a troop's attack."""

    @classmethod
    def of_actions(cls, fewest: int, most: int | None = None) -> Self:
        first, last = (max(1, min(count, 3)) for count in (fewest, most or fewest))
        return cls(Timing.ACTION, tuple(range(first, max(first, last) + 1)))


@dataclass(frozen=True)
class AbilityText:
    """The text is plain: it has no markup, its dashes and apostrophes are ASCII, and an action icon is `[2]`."""

    name: str
    cost: Cost = field(default_factory=Cost)
    traits: tuple[str, ...] = ()
    """In alphabetical order, in lower case, with hyphens in place of spaces."""
    frequency: str = ""
    trigger: str = ""
    requirements: str = ""
    effect: str = ""
    """The rest of the text. `Saving Throw`, `Onset`, `Maximum Duration`, `Stage 1` and `[1] 2d6` each open a line."""
    degrees: Mapping[str, str] = field(default_factory=dict)
    """The text for each of `DEGREES` that has some. An ability with several sets of them keeps all in `effect`."""
    glossary: str = ""
    """The glossary entry that the file refers to, such as `improved-grab`. Pasted text has only the name."""
    in_fights: bool = True
    """False if the stat block lists it among the senses and other abilities for outside a fight."""
    may_lack_icon: bool = False
    """True if it stands among the actions but shows no cost, as happens when a copy drops the icons."""
    damage_is_in_strikes: bool = False
    """True if the damage that it adds to Strikes has been added already, from the file's own rules."""

    @classmethod
    def parse(cls, name: str, text: str, cost: Cost | None = None, traits: Iterable[str] = ()) -> Self:
        """Cut `text` at its labels. It may open with traits in brackets, and a line break in it ends a paragraph."""
        text = with_plain_minus(text).replace("’", "'").replace("ʼ", "'").strip(" ;\n")
        if bracketed := _OPENING_TRAITS.match(text):
            traits, text = [*traits, *re.split("[,;]", bracketed[1])], text[bracketed.end() :]
        labelled, effect = _sorted_clauses(list(_clauses(text)))
        return cls(
            name=" ".join(name.replace("’", "'").split()),
            cost=_with_variable_actions(cost or Cost(), effect),
            traits=tuple(sorted({"-".join(trait.lower().split()) for trait in traits} - {""})),
            frequency=labelled.get("Frequency", ""),
            trigger=labelled.get("Trigger", ""),
            requirements=labelled.get("Requirements", ""),
            effect=effect,
            degrees={degree: labelled[degree] for degree in DEGREES if degree in labelled},
        )

    @cached_property
    def text(self) -> str:
        """The whole ability for the GM to read. `parse` reads it back."""
        stated = zip(_CONDITIONS_OF_USE, (self.frequency, self.trigger, self.requirements), strict=True)
        lines = [f"{label} {wording}" for label, wording in stated if wording]
        lines.append(f"Effect {self.effect}" if lines and self.effect else self.effect)
        lines += [f"{degree} {wording}" for degree, wording in self.degrees.items()]
        traits = f"({', '.join(self.traits)}) " if self.traits else ""
        return (traits + "\n".join(filter(None, lines))).strip()


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each label with the text that follows it. Text that opens a paragraph without a label has an empty one."""
    for line in text.splitlines():
        spaced = " ".join(line.split())
        spaced = _BEFORE_A_STAGE.sub(r"\1;", spaced) if "Stage" in spaced else spaced
        opening, *pieces = _LABEL.split(spaced) if _FIRST_WORD_OF_A_LABEL.search(spaced) else [spaced]
        if opening.strip():
            yield "", opening.strip()
        for after_a_stop, in_mid_sentence, wording in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            label = re.sub(r"(?<=Stage)(?=\d)", " ", (after_a_stop or in_mid_sentence).title())
            yield "Requirements" if label.startswith(("Requirement", "Prerequisite")) else label, wording.strip(" ;")


def _sorted_clauses(clauses: list[tuple[str, str]]) -> tuple[dict[str, str], str]:
    """The text of the degrees and the conditions of use, by label, and all the other text."""
    labels = [label for label, _ in clauses]
    degrees = [label for label in labels if label in DEGREES]
    kept_apart = {*_CONDITIONS_OF_USE, *(degrees if len(set(degrees)) == len(degrees) else ())}
    last_degree = max((index for index, label in enumerate(labels) if label in DEGREES), default=0)
    labelled: dict[str, str] = {}
    effect: list[str] = []
    open_degree = ""
    for index, (label, wording) in enumerate(clauses):
        if not label and open_degree and index < last_degree:
            labelled[open_degree] += f" {wording}"
        elif label in DEGREES and label in kept_apart:
            labelled[label], open_degree = wording, label
        elif label in kept_apart and label not in labelled:
            # A frequency is one sentence, and so is a condition of use that nothing follows. The rest is the effect.
            is_one_sentence = label == "Frequency" or index == len(clauses) - 1
            first, *rest = _END_OF_SENTENCE.split(wording, 1) if is_one_sentence else [wording]
            labelled[label] = first.rstrip(" .;")
            effect += [f" {sentences.rstrip('.')}." for sentences in rest]
        elif label in ("", "Effect"):
            effect.append(f" {wording}")
        else:
            effect.append(f"\n{label} {wording}")
    return labelled, _ICON_BEFORE_DICE.sub("\n", "".join(effect)).strip()


def _with_variable_actions(cost: Cost, effect: str) -> Cost:
    """Foundry stores one number of actions, so a range of them shows only in the lines of the text."""
    counts = [int(count) for count in re.findall(r"^\[([1-3])\] \d", effect, re.MULTILINE)]
    is_variable = len(set(counts)) > 1 and cost.timing in (Timing.ACTION, Timing.PASSIVE)
    return Cost.of_actions(min(counts), max(counts)) if is_variable else cost
