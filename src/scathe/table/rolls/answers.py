"""What the rules ask of the people at the table, and what they answer."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from scathe.errors import ScatheError
from scathe.rules.dice import NONE
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.rolls.roll_options import CalledTotal, Die

AMOUNTS = ("damage", "healing", "persistent")
_SIDES_OF_CHECKS = (20, 100)


@dataclass(frozen=True, slots=True)
class _Question:
    """A roll of `count` dice by `who` or, if `count` is 0, a decision. Campaigns store these fields, so rename none."""

    label: str
    who: int
    count: int = 0
    sides: int = 0

    @property
    def is_choice(self) -> bool:
        return self.count == 0


@dataclass(frozen=True, slots=True)
class Ask(_Question):
    modifier: int = 0
    save: str = field(default="", compare=False)
    """Which save, if it is one."""
    critical: bool = field(default=False, compare=False)
    """Whether it is damage from a critical hit."""
    doubled: bool = field(default=False, compare=False)
    """Whether it is damage that the table will double."""
    against: int = field(default=NONE, compare=False)
    """The target of a reaction or an aura."""
    gm_only: bool = field(default=False, compare=False)
    """Whether only the GM may be asked, since asking a player would give a secret away or break a limit."""

    @property
    def is_check(self) -> bool:
        """Whether it is rolled against a DC, as opposed to being an amount such as damage or healing."""
        is_an_amount = self.label in DAMAGE_TYPES or self.label.startswith(AMOUNTS)
        return self.count == 1 and self.sides in _SIDES_OF_CHECKS and not is_an_amount

    @property
    def minimum(self) -> int:
        return self.count + self.modifier

    @property
    def maximum(self) -> int:
        return self.count * self.sides + self.modifier

    @property
    def title(self) -> str:
        """The roll's name as the roller is shown it, such as `Reflex save` or `fire damage`."""
        if self.label in DAMAGE_TYPES or (self.critical and not self.label.startswith(("persistent", "sneak"))):
            return f"{self.label} damage"
        return f"{self.save.title()} {self.label}".lstrip()

    @property
    def dice(self) -> str:
        dice = f"{self.count}d{self.sides}" if self.count > 1 else f"d{self.sides}"
        return f"{dice}{self.modifier:+}" if self.modifier else dice


@dataclass(frozen=True, slots=True)
class Answer(_Question):
    faces: tuple[int, ...] = ()
    """What the dice showed. If there is a `total`, this holds only a natural face that was stated with it."""
    total: int | None = None
    chosen: bool = False
    one_roll: bool = False
    """Whether the total is this roll alone, and not all the damage of its type."""

    @property
    def is_blank(self) -> bool:
        """Whether this is only a placeholder for a roll that is to be made again."""
        return not (self.is_choice or self.faces or self.total is not None)

    @property
    def ask(self) -> Ask:
        """The question that this answers, without the modifier, which can differ when a command is played again."""
        return Ask(self.label, self.who, self.count, self.sides)


class NeedsAnswerError(Exception):
    """The command cannot go on until someone answers. It is then run again from the start, with `answers` kept."""

    def __init__(self, ask: Ask, answers: Sequence[Answer], later: Sequence[Answer]) -> None:
        gap = [Answer(ask.label, ask.who, ask.count, ask.sides)] if later and not ask.is_choice else []
        self.ask, self.answers = ask, (*answers, *gap, *later)


def index_of_awaited(answers: Sequence[Answer]) -> int:
    """Where the answer that a stopped command is waiting for belongs among those that it has."""
    return next((index for index, answer in enumerate(answers) if answer.is_blank), len(answers))


def with_answer(answers: Sequence[Answer], answer: Answer) -> list[Answer]:
    index = len(answers) if answer.is_choice else index_of_awaited(answers)
    return [*answers[:index], answer, *answers[index + 1 :]]


class TypedDice:
    """The faces and totals that a command gave, and that have not been used yet."""

    def __init__(self, dice: Iterable[Die]) -> None:
        self._in_order = deque[Die]()
        self._by_roll = defaultdict[str, deque[CalledTotal]](deque)
        for die in dice:
            if isinstance(die, CalledTotal) and die.of:
                self._by_roll[die.of.casefold()].append(die)
            else:
                self._in_order.append(die)

    @property
    def left(self) -> list[Die]:
        return [*self._in_order, *chain.from_iterable(self._by_roll.values())]

    def covers(self, ask: Ask) -> bool:
        return bool(self._in_order or self._by_roll[ask.label.casefold()])

    def answer(self, ask: Ask, random_below: Callable[[int], int]) -> Answer:
        """Take the next total or the next faces, and roll any faces that are missing. `None` has them all rolled."""
        dice = self._by_roll[ask.label.casefold()] or self._in_order
        faces: list[int] = []
        while len(faces) < ask.count and dice and isinstance(face := dice[0], int):
            faces.append(self._possible(face, ask))
            dice.popleft()
        if not faces and dice and isinstance(called := dice.popleft(), CalledTotal):
            if called.natural and ask.count > 1:
                raise ScatheError(f"dice: {ask.title} ({ask.dice}) has no one natural face; give its total alone")
            natural = (self._possible(called.natural, ask),) if called.natural else ()
            return Answer(ask.label, ask.who, ask.count, ask.sides, natural, called.total, one_roll=called.one_roll)
        faces += [1 + random_below(ask.sides) for _ in range(ask.count - len(faces))]
        return Answer(ask.label, ask.who, ask.count, ask.sides, tuple(faces))

    @staticmethod
    def _possible(face: int, ask: Ask) -> int:
        if not 1 <= face <= ask.sides:
            raise ScatheError(
                f"dice: a d{ask.sides} ({ask.label}) cannot show {face}; give a face from 1 to {ask.sides}, "
                f'or a total: {face} in shorthand, {{"total": {face}}} in JSON'
            )
        return face


def as_dice(answers: Iterable[Answer]) -> Iterator[int | dict[str, int]]:
    """The rolls as a command's `dice` would give them."""
    for answer in answers:
        if answer.total is None:
            yield from answer.faces
        else:
            natural = {"natural": answer.faces[0]} if answer.faces else {}
            yield {"total": answer.total} | natural | ({"one_roll": True} if answer.one_roll else {})
