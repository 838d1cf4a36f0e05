"""The table's dice: typed, called out, asked for or rolled, and adjusted by conditions and by the GM."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from scathe.dice.ledger import Ledger, Roll, Term
from scathe.errors import located
from scathe.rules.stats import NONE
from scathe.table.engine.modifiers import NUMBER_OF_LABEL, Use, stacked, standing_bonuses, worth
from scathe.table.model.board import Board
from scathe.table.model.records import Bonus
from scathe.table.rolls.answers import Answer, Ask, NeedsAnswerError, Typed
from scathe.table.rolls.declared_totals import faces_behind
from scathe.table.rolls.overrides import overruled
from scathe.table.rolls.roll_options import Called, Rolling

_NOT_CHECKS = ("damage", "healing", "persistent")
_PART_OF_THE_MAIN_DAMAGE = ("fatal", "deadly", "sneak attack")
_SHARES = ("doubled", "halved")
DECISIONS = {"Shield Block": "shield_block", "Hero Points": "hero_points"}
"""Each decision that the rules ask for, and the key with which a command says yes to it."""


@dataclass(slots=True)
class RollContext:
    """Whose numbers are being added up just now."""

    actor: int = NONE
    target: int = NONE
    manner: str = ""
    """How the actor attacks."""
    save: str = ""
    defense_is_known: bool = False
    """The confirmation of a threat states the defense again, modifiers and all."""


class TableDice(Ledger):
    """`kept` answers, from an earlier try at the same command, are used before anything that the command types."""

    def __init__(self, board: Board, below: Callable[[int], int], said: Rolling, kept: Iterable[Answer] = ()) -> None:
        super().__init__(below)
        self.board, self.said, self.cast = board, said, RollContext()
        self.answers: list[Answer] = []
        self.passed_up: list[tuple[str, int]] = []
        """Decisions that were no without a question, and so can still be offered."""
        self.used: set[str | Bonus] = set()
        self.typed = Typed(said.dice)
        self._choices = deque(said.choices)
        self._kept: dict[Ask, deque[Answer]] = defaultdict(deque)
        for answer in kept:
            self._kept[answer.ask].append(answer)
        self._asks_everyone = any(name.casefold() == "all" for name in said.ask)
        with located("ask"):
            self._asked = (
                set() if self._asks_everyone or not said.ask else {each.id for each in board.find_all(said.ask)}
            )
        self._one_offs = [(board.find(each.who).id if each.who else None, each.as_bonus()) for each in said.modifiers]
        self._outcomes = {board.find(name).id: outcome for name, outcome in said.outcomes.items()}
        self._begin_sum()

    def _begin_sum(self) -> None:
        self._offset = 0
        """By how much a called check is more than its faces and modifiers."""
        self._last_terms = 0
        """How many of the pending parts the latest term added."""
        self._covered: set[str] = set()
        """The rolls and terms that a called amount already holds."""
        self._called: int | None = None
        """The latest called amount, which must not be doubled again."""

    def one_offs(self, number: str, who: int) -> list[Bonus]:
        found = [bonus for whose, bonus in self._one_offs if bonus.to == number and whose in (None, who)]
        self.used.update(found)
        return found

    def _standing(self, number: str, who: int) -> list[Bonus]:
        if who == NONE or (number == "dc" and not self.cast.save):
            return []
        manner = self.cast.save if number == "save" else self.cast.manner
        return standing_bonuses(self.board.ruleset, self.board.members[who], Use(number, manner))

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        if label in self._covered:
            return 0
        number = NUMBER_OF_LABEL.get(label, "")
        is_check = number not in ("", *_NOT_CHECKS) or label == "explosion"
        if is_check:
            modifier = 0 if label == "explosion" else worth(stacked(self.pending, self._standing(number, who)))
        else:
            modifier = worth(self._own_flat())
        answer = self._answer(Ask(label, who, count, sides, modifier, self.cast.save if number == "save" else ""))
        if answer.total is not None and not is_check:
            return self._take_called_amount(label, answer.total) - modifier
        faces = answer.faces
        if answer.total is not None:
            faces = faces_behind(answer, answer.total, modifier)
            self._offset += answer.total - modifier - sum(faces)
        self.pending.append(Roll(label, who, sides, faces))
        self._last_terms = 0
        return sum(faces)

    def _answer(self, ask: Ask) -> Answer:
        kept = self._kept[replace(ask, modifier=0)]
        if kept:
            answer = kept.popleft()
        elif self.typed or not (self._asks_everyone or ask.who in self._asked):
            answer = self.typed.answer(ask, self.pick)
        else:
            raise NeedsAnswerError(ask, self.answers)
        self.answers.append(answer)
        return answer

    def _own_flat(self) -> list[Roll | Term]:
        """The flat part of the dice being rolled, which a called total includes. One-off modifiers go on top."""
        on_top = {bonus.label for _, bonus in self._one_offs}
        return [part for part in self.pending[len(self.pending) - self._last_terms :] if part.label not in on_top]

    def _take_called_amount(self, label: str, amount: int) -> int:
        """A called amount is final: it holds all the dice of its type, and is already doubled."""
        start, included = len(self.pending) - self._last_terms, self._own_flat()
        self.pending[start:] = [part for part in self.pending[start:] if part not in included]
        is_main = not self._covered and not any(isinstance(part, Roll) for part in self.pending)
        self._covered |= {label, *_PART_OF_THE_MAIN_DAMAGE} if is_main else {label}
        self._called, self._last_terms = amount, 0
        self.pending.append(Term(label, amount))
        return amount

    def term(self, label: str, value: int) -> int:
        if label in self._covered:
            value, self._called = 0, 0
        elif self._called is not None and label == "at least 1":
            value = 0
        elif self._called is not None and label in _SHARES:
            if value > 0:
                value -= self._called
            self._called = None
        before = len(self.pending)
        value = super().term(label, value)
        self._last_terms = len(self.pending) - before
        return value

    def total(self, label: str, value: int) -> int:
        number, before = NUMBER_OF_LABEL.get(label, ""), worth(self.pending)
        if number not in ("", "damage") and not (number == "defense" and self.cast.defense_is_known):
            self.cast.defense_is_known |= number == "defense"
            who = self._whose(number)
            whose_one_off = self.cast.target if number == "dc" else who
            if bonuses := self._standing(number, who) + self.one_offs(number, whose_one_off):
                self.pending = stacked(self.pending, bonuses)
        value += worth(self.pending) - before + super().term("as called", self._offset)
        if number in self.said.override:
            value += super().term("by the GM", self.said.override[number] - value)
        self.used.add(number)
        self._begin_sum()
        return super().total(label, max(value, 0) if number in _NOT_CHECKS else value)

    def _whose(self, number: str) -> int:
        for part in self.pending:
            if isinstance(part, Roll):
                return part.who
        return self.cast.actor if number in ("attack", "dc", "healing") else self.cast.target

    def result(self, label: str, value: int) -> int:
        outcome = self._outcomes.get(self.cast.target) or self.said.outcome
        if outcome is None:
            return value
        forced = overruled(self.board, self.cast.target, outcome, label, value)
        if forced is None:
            return value
        self.used.add(label)
        if forced != value and label != "threat":
            self.note("overruled", self.cast.target, 0)
        return forced

    def choose(self, label: str, who: int, usual: bool) -> bool:
        ask, key = Ask(label, who), DECISIONS[label]
        kept = self._kept[ask]
        self.used.add(key)
        if kept:
            chosen = kept.popleft().chosen
        elif self._choices:
            chosen = self._choices.popleft()
        elif getattr(self.said, key):
            chosen = True
        elif self.said.usual_choices:
            chosen = usual
        elif self.said.ask_choices:
            raise NeedsAnswerError(ask, self.answers)
        else:
            chosen = False
        if not (chosen or self.said.ask_choices or self.said.usual_choices):
            self.passed_up.append((label, who))
        self.answers.append(Answer(label, who, chosen=chosen))
        return super().choose(label, who, chosen)

    def unused(self) -> Iterator[str]:
        """What the command said that never came up. Faces left over are refused instead."""
        self.typed.refuse_faces_left(self.answers)
        totals = [str(each.total) for each in self.typed.left if isinstance(each, Called)]
        yield from (f"the total {total}" for total in totals)
        yield from (f"{each.value:+} to {each.to}" for _, each in self._one_offs if each not in self.used)
        yield from (f"the override of {number}" for number in self.said.override if number not in self.used)
        yield from (label for label, key in DECISIONS.items() if getattr(self.said, key) and key not in self.used)
        outcome = self.said.outcome.as_table() if self.said.outcome else {}
        yield from (f"the outcome {value!r}" for key, value in outcome.items() if key not in self.used)
