"""The table's dice: typed, called out, asked for or rolled, and adjusted by conditions and by the GM."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import get_args

from scathe.dice.ledger import Ledger, Roll, Term
from scathe.errors import ScatheError, located, unknown
from scathe.roster.words import word
from scathe.rules.checks import LUCK, LUCKY_FROM, UNLUCKY_TO
from scathe.rules.degrees import FAILURE, SUCCESS
from scathe.rules.ladder import Drop, Ladder
from scathe.rules.stats import NONE
from scathe.table.answers import Answer, Ask, NeedsAnswerError, Typed
from scathe.table.board import Board
from scathe.table.modifiers import NUMBER_OF_LABEL, Use, stacked, standing_bonuses, worth
from scathe.table.records import Bonus
from scathe.table.rolling import AttackOutcome, Called, Degree, Outcome, Rolling

_NOT_CHECKS = ("damage", "healing", "persistent")
_PART_OF_THE_MAIN_DAMAGE = ("fatal", "deadly", "sneak attack")
_SHARES = ("doubled", "halved")


@dataclass(slots=True)
class Cast:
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
        self.board, self.said, self.cast = board, said, Cast()
        self.answers: list[Answer] = []
        self.passed_up: list[tuple[str, int]] = []
        """Decisions that nobody was asked about, and so were no."""
        self.used: set[str | Bonus] = set()
        self.typed = Typed(said.dice)
        self._choices = deque(said.choices)
        self._kept: dict[tuple[str, int, int, int], deque[Answer]] = defaultdict(deque)
        for answer in kept:
            self._kept[answer.label, answer.who, answer.count, answer.sides].append(answer)
        everyone = any(name.casefold() == "all" for name in said.ask)
        with located("ask"):
            self._asked = None if everyone else {each.id for each in board.find_all(said.ask)} if said.ask else set()
        self._one_offs = [(board.find(each.who).id if each.who else None, each.as_bonus()) for each in said.modifiers]
        self._outcomes = {board.find(name).id: outcome for name, outcome in said.outcomes.items()}
        self._begin_sum()

    def _begin_sum(self) -> None:
        self._offset = 0
        self._last_terms = 0
        self._covered: set[str] = set()
        self._called: int | None = None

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
        answer = self._answer(Ask(label, who, count, sides, modifier))
        if answer.total is not None and not is_check:
            return self._take_called_amount(label, answer.total) - modifier
        faces = answer.faces if answer.total is None else self._faces_of(answer, answer.total - modifier, modifier)
        self.pending.append(Roll(label, who, sides, faces))
        self._last_terms = 0
        return sum(faces)

    def _answer(self, ask: Ask) -> Answer:
        kept = self._kept[ask.label, ask.who, ask.count, ask.sides]
        if kept:
            answer = kept.popleft()
        elif self.typed or not (self._asked is None or ask.who in self._asked):
            answer = self.typed.answer(ask, self.pick)
        else:
            raise NeedsAnswerError(ask, self.answers)
        self.answers.append(answer)
        return answer

    def _faces_of(self, answer: Answer, rest: int, modifier: int) -> tuple[int, ...]:
        """Faces that come as near to `rest` as they can. They show an end of the dice only if that is sure."""
        count, least, most = answer.count, answer.count, answer.count * answer.sides
        with_luck = (least - LUCK, LUCKY_FROM + LUCK, most + LUCK) if count > 1 else ()
        # A d20 may have a bonus that the table was not told of. Too little is far likelier to be the dice alone.
        if not answer.faces and rest not in with_luck and (rest < least or (count > 1 and rest > most)):
            raise ScatheError(
                f"{answer.label}: {count}d{answer.sides}{modifier:+} cannot come to {answer.total}; "
                "add the modifier to the dice, or give their faces"
            )
        if count == 1 and modifier:  # A natural 1 or 20 has to be stated.
            least, most = 2, most - 1
        elif count > 1 and not least <= rest <= most:  # The player has added its luck already.
            least, most = UNLUCKY_TO + 1, LUCKY_FROM - 1
        shown = sum(answer.faces) or min(max(rest, least), most)
        self._offset += rest - shown
        return tuple((shown + place) // count for place in range(count))

    def _own_flat(self) -> list[Roll | Term]:
        """The flat part of the dice being rolled, which a called total includes. One-off modifiers go on top."""
        on_top = {bonus.label for _, bonus in self._one_offs}
        return [part for part in self.pending[len(self.pending) - self._last_terms :] if part.label not in on_top]

    def _take_called_amount(self, label: str, amount: int) -> int:
        """A called amount is final: it holds all the dice of its type, and is already doubled."""
        for part in self._own_flat():
            self.pending.reverse()
            self.pending.remove(part)
            self.pending.reverse()
        is_main = not self._covered and not any(isinstance(part, Roll) for part in self.pending)
        self._covered |= {label, *_PART_OF_THE_MAIN_DAMAGE * is_main}
        self._called, self._last_terms = amount, 0
        self.pending.append(Term(label, amount))
        return amount

    def term(self, label: str, value: int) -> int:
        if label in self._covered:
            value, self._called = 0, 0
        elif self._called is not None and label == "at least 1":
            value = 0
        elif self._called is not None and label in _SHARES:
            value, self._called = (value - self._called if value > 0 else value), None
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
        forced = self._forced(label, value, outcome)
        if forced is None:
            return value
        self.used.add(label)
        if forced != value and label != "threat":
            self.note("overruled", self.cast.target, 0)
        return forced

    def _forced(self, label: str, value: int, outcome: Outcome) -> int | None:
        if label == "attack" and outcome.attack:
            return FAILURE + get_args(AttackOutcome).index(outcome.attack)
        if label == "attack" and outcome.row is not None:
            return max(value, SUCCESS)
        if label == "threat" and outcome.attack:
            return 0
        if label == "degree" and outcome.degree:
            degree = get_args(Degree).index(outcome.degree)
            return degree if self.board.rules.pathfinder else min(max(degree, FAILURE), SUCCESS)
        if label == "row" and outcome.row is not None:
            return row_named(self.board.stats(self.board.members[self.cast.target]).ladder, outcome.row)
        return None

    def choose(self, label: str, who: int, usual: bool) -> bool:
        ask, kept = Ask(label, who), self._kept[label, who, 0, 0]
        key = "shield_block" if label == "Shield Block" else "hero_points"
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
        for key, name in (("shield_block", "Shield Block"), ("hero_points", "spending Hero Points")):
            if getattr(self.said, key) and key not in self.used:
                yield name
        outcome = self.said.outcome.as_table() if self.said.outcome else {}
        yield from (f"the outcome {value!r}" for key, value in outcome.items() if key not in self.used)


def row_named(ladder: Ladder, typed: str) -> int:
    """The first row that has this word in its name, or this number."""
    wanted = word(typed)
    if wanted.isdecimal():
        if int(wanted) >= len(ladder.rows):
            raise ScatheError(f"outcome: there is no row {wanted}; use 0 to {len(ladder.rows) - 1}")
        return int(wanted)
    names = [word(row.name) for row in ladder.rows]
    if wanted in names:
        return names.index(wanted)
    for place, row in enumerate(ladder.rows):
        others = ["down"] * (row.drop != Drop.NONE) + ["unharmed", "none"] * (not row.harms)
        if wanted in (*names[place].split("-"), *others):
            return place
    with located("outcome"):
        raise unknown("row", typed, dict.fromkeys(row.name for row in ladder.rows))
