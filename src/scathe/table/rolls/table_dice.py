"""The table's dice: typed, called out, asked for or rolled, and adjusted by conditions and by the GM."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from scathe.dice.ledger import Ledger, Roll, Term
from scathe.errors import located
from scathe.roster.combatant import PARTY
from scathe.rules.stats import NONE
from scathe.table.engine.modifiers import NUMBER_OF_LABEL, Use, stacked, standing_bonuses, worth
from scathe.table.model.board import Board
from scathe.table.model.records import Bonus
from scathe.table.rolls.answers import AMOUNTS, Answer, Ask, NeedsAnswerError, Typed
from scathe.table.rolls.declared_damage import Dealing, whole_amount
from scathe.table.rolls.declared_totals import faces_behind
from scathe.table.rolls.overrides import overruled
from scathe.table.rolls.roll_options import OneOff, Rolling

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
    dealing: Dealing | None = None
    defense_is_known: bool = False
    """The confirmation of a threat states the defense again, modifiers and all."""


class TableDice(Ledger):
    """`kept` answers, from an earlier try at the same command, are used before anything that the command types."""

    def __init__(
        self, board: Board, below: Callable[[int], int], entered: Rolling, kept: Iterable[Answer] = ()
    ) -> None:
        super().__init__(below)
        self.board, self.entered, self.roll_context = board, entered, RollContext()
        self.answers: list[Answer] = []
        self.passed_up: list[tuple[str, int]] = []
        """Decisions that were no without a question, and so can still be offered."""
        self.used: set[str | OneOff | tuple[str | None, str]] = set()
        """The numbers, decisions, modifiers and outcomes that came up. An outcome is its target's name and its key."""
        self.typed = Typed(entered.dice)
        self.choices_left = deque(entered.choices)
        self._kept: dict[Ask, deque[Answer]] = defaultdict(deque)
        for answer in kept:
            self._kept[answer.ask].append(answer)
        self._asks_everyone = any(name.casefold() == "all" for name in entered.ask)
        with located("ask"):
            self._asked = (
                set() if self._asks_everyone or not entered.ask else {each.id for each in board.find_all(entered.ask)}
            )
        self._one_offs = [(board.find(each.who).id if each.who else None, each) for each in entered.modifiers]
        self._outcomes = {board.find(name).id: name for name in entered.outcomes}
        self._begin_sum()

    def _begin_sum(self) -> None:
        self._offset = 0
        """By how much a called check is more than its faces and modifiers."""
        self._last_terms, self._last_label = 0, ""
        """How many of the pending parts the latest term added, and its label."""
        self._covered: set[str] = set()
        """The rolls and terms that a called amount already holds."""
        self._called: int | None = None
        """The latest called amount, which must not be doubled again."""

    def one_offs(self, number: str, who: int) -> list[Bonus]:
        found = [each for whose, each in self._one_offs if each.to == number and whose in (None, who)]
        self.used.update(found)
        return [each.as_bonus() for each in found]

    def _secret_bonuses(self, who: int) -> list[Bonus]:
        """What a player cannot know of, and so has left out of a total. The GM knows all about the other sides."""
        if who == NONE or self.board.members[who].side != PARTY:
            return []
        return [bonus for effect in self.board.members[who].effects if effect.secret for bonus in effect.bonuses]

    def _standing(self, number: str, who: int) -> list[Bonus]:
        if who == NONE or (number == "dc" and not self.roll_context.save):
            return []
        manner = self.roll_context.save if number == "save" else self.roll_context.manner
        return standing_bonuses(self.board.ruleset, self.board.members[who], Use(number, manner))

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        if label in self._covered:
            return 0
        roll = self._roll_check if Ask(label, who).is_check else self._roll_amount
        return roll(label, who, count, sides)

    def _roll_check(self, label: str, who: int, count: int, sides: int) -> int:
        number, secret = NUMBER_OF_LABEL.get(label, ""), self._secret_bonuses(who)
        known = [bonus for bonus in self._standing(number, who) if bonus not in secret]
        modifier = 0 if label == "explosion" else worth(stacked(self.pending, known))
        ask = Ask(label, who, count, sides, modifier, self.roll_context.save if number == "save" else "")
        answer = self._answer(ask)
        if answer.total is None:
            return self._record(ask, answer.faces)
        faces = faces_behind(ask, answer.total, answer.faces)
        self._offset += answer.total - modifier - sum(faces)
        return self._record(ask, faces)

    def _roll_amount(self, label: str, who: int, count: int, sides: int) -> int:
        dealing, flat = self.roll_context.dealing, self._own_flat(label, who)
        critical, doubled = (dealing.is_critical_hit, dealing.doubles(label)) if dealing else (False, False)
        ask = Ask(label, who, count, sides, worth(flat), critical=critical, doubled=doubled)
        answer = self._answer(ask)
        if answer.total is None:
            return self._record(ask, answer.faces)
        if answer.one_roll:
            amount = answer.total
        else:
            amount = whole_amount(ask, answer.total, dealing)
            if dealing and dealing.is_one_roll(label):
                # If the attack is rerolled into a critical hit, this total is then doubled as its faces would be.
                self.answers[-1] = replace(answer, one_roll=True)
            self._covered |= dealing.labels_included(label) if dealing else {label}
            self._called = (self._called or 0) + amount
        start = len(self.pending) - self._last_terms
        self.pending[start:] = [*(part for part in self.pending[start:] if part not in flat), Term(label, amount)]
        self._last_terms = 0
        return amount - ask.modifier

    def _record(self, ask: Ask, faces: tuple[int, ...]) -> int:
        self.pending.append(Roll(ask.label, ask.who, ask.sides, faces))
        self._last_terms = 0
        return sum(faces)

    def _answer(self, ask: Ask) -> Answer:
        kept = self._kept[replace(ask, modifier=0)]
        answer = kept.popleft() if kept else None
        if answer is None or answer.is_blank:
            if not self.typed.covers(ask) and (self._asks_everyone or ask.who in self._asked):
                raise self._stop_for(ask)
            answer = self.typed.answer(ask, self.pick)
        self.answers.append(answer)
        return answer

    def _stop_for(self, ask: Ask) -> NeedsAnswerError:
        """A command that is being played again also keeps the answers that it has not yet come back to."""
        return NeedsAnswerError(ask, self.answers, [answer for kept in self._kept.values() for answer in kept])

    def _own_flat(self, label: str, who: int) -> list[Roll | Term]:
        """The flat part of the dice being rolled, which a total includes. Modifiers and secrets go on top."""
        if self._last_label not in (label, "severity", "higher DC"):
            return []
        on_top = {"extra", *(each.label for each in self.entered.modifiers)}
        on_top |= {each.label for each in self._secret_bonuses(who)}
        return [part for part in self.pending[len(self.pending) - self._last_terms :] if part.label not in on_top]

    def term(self, label: str, value: int) -> int:
        if label in self._covered:
            value, self._called = 0, 0
        elif self._called is not None and label == "at least 1":
            value = 0
        elif self._called is not None and label in _SHARES:
            if label == "doubled":
                value -= self._called
            self._called = None
        before = len(self.pending)
        value = super().term(label, value)
        self._last_terms, self._last_label = len(self.pending) - before, label
        return value

    def total(self, label: str, value: int) -> int:
        number, before = NUMBER_OF_LABEL.get(label, ""), worth(self.pending)
        if number not in ("", "damage") and not (number == "defense" and self.roll_context.defense_is_known):
            self.roll_context.defense_is_known |= number == "defense"
            who = self._whose(number)
            whose_one_off = self.roll_context.target if number == "dc" else who
            if bonuses := self._standing(number, who) + self.one_offs(number, whose_one_off):
                self.pending = stacked(self.pending, bonuses)
        value += worth(self.pending) - before + super().term("as called", self._offset)
        if number in self.entered.override:
            value += super().term("by the GM", self.entered.override[number] - value)
        self.used.add(number)
        self._begin_sum()
        return super().total(label, max(value, 0) if number in AMOUNTS else value)

    def _whose(self, number: str) -> int:
        for part in self.pending:
            if isinstance(part, Roll):
                return part.who
        return self.roll_context.actor if number in ("attack", "dc", "healing") else self.roll_context.target

    def result(self, label: str, value: int) -> int:
        name = self._outcomes.get(self.roll_context.target)
        outcome = self.entered.outcomes[name] if name else self.entered.outcome
        if outcome is None:
            return value
        forced = overruled(self.board, self.roll_context.target, outcome, label, value)
        if forced is None:
            return value
        self.used.add((name, label))
        if forced != value and label != "threat":
            self.note("overruled", self.roll_context.target, 0)
        return forced

    def choose(self, label: str, who: int, usual: bool) -> bool:
        ask, key = Ask(label, who), DECISIONS[label]
        kept = self._kept[ask]
        self.used.add(key)
        if kept:
            chosen = kept.popleft().chosen
        elif self.choices_left:
            chosen = self.choices_left.popleft()
        elif getattr(self.entered, key):
            chosen = True
        elif self.entered.usual_choices:
            chosen = usual
        elif self.entered.ask_choices:
            raise self._stop_for(ask)
        else:
            chosen = False
        if not (chosen or self.entered.ask_choices or self.entered.usual_choices):
            self.passed_up.append((label, who))
        self.answers.append(Answer(label, who, chosen=chosen))
        return super().choose(label, who, chosen)

    def picked_degree(self, target: int) -> str | None:
        """The result of a save that the GM picked for this target, where no save is rolled."""
        name = self._outcomes.get(target)
        outcome = self.entered.outcomes[name] if name else self.entered.outcome
        self.used.add((name, "degree"))
        return outcome.degree if outcome else None
