"""What the rules ask of the people at the table, and what they answer."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from scathe.errors import ScatheError
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.rolls.roll_options import Called
from scathe.table.wording import first_few


@dataclass(frozen=True, slots=True)
class _Question:
    """A roll of `count` dice by `who`; or, with no dice, a yes or no. Campaigns store these fields: rename none."""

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

    @property
    def title(self) -> str:
        """As the one who rolls is asked for it: `Reflex save`, `fire damage`."""
        if self.label in DAMAGE_TYPES:
            return f"{self.label} damage"
        return f"{self.save.title()} {self.label}".lstrip()

    @property
    def dice(self) -> str:
        dice = f"{self.count}d{self.sides}" if self.count > 1 else f"d{self.sides}"
        return f"{dice}{self.modifier:+}" if self.modifier else dice


@dataclass(frozen=True, slots=True)
class Answer(_Question):
    faces: tuple[int, ...] = ()
    """With a `total`, the natural face if one was stated."""
    total: int | None = None
    chosen: bool = False

    @property
    def ask(self) -> Ask:
        """What it answers, but for the modifier, which can differ when a command is played again."""
        return Ask(self.label, self.who, self.count, self.sides)


class NeedsAnswerError(Exception):
    """The command cannot go on until someone answers. It is then run again from the start, with `answers` kept."""

    def __init__(self, ask: Ask, answers: Sequence[Answer]) -> None:
        self.ask, self.answers = ask, tuple(answers)


class Typed:
    """The faces and totals that a command gave, not yet used."""

    def __init__(self, dice: Iterable[int | Called | None]) -> None:
        self.left = deque(dice)

    def __bool__(self) -> bool:
        return bool(self.left)

    def answer(self, ask: Ask, below: Callable[[int], int]) -> Answer:
        """The next total, or the next faces with any that are missing rolled. A blank stands for a whole roll."""
        faces: list[int] = []
        total = None
        while len(faces) < ask.count and self.left and isinstance(face := self.left[0], int):
            faces.append(self._possible(face, ask))
            self.left.popleft()
        if not faces and self.left and (called := self.left.popleft()) is not None:
            assert isinstance(called, Called)
            total = called.total
            faces = [self._possible(called.natural, ask)] if called.natural and ask.count == 1 else []
        if total is None:
            faces += [1 + below(ask.sides) for _ in range(ask.count - len(faces))]
        return Answer(ask.label, ask.who, ask.count, ask.sides, tuple(faces), total)

    @staticmethod
    def _possible(face: int, ask: Ask) -> int:
        if not 1 <= face <= ask.sides:
            raise ScatheError(
                f"dice: a d{ask.sides} ({ask.label}) cannot show {face}; give a face from 1 to {ask.sides}, "
                f'or a total: {face} in shorthand, {{"total": {face}}} in JSON'
            )
        return face

    def refuse_faces_left(self, answers: Sequence[Answer]) -> None:
        if faces := [str(each) for each in self.left if isinstance(each, int)]:
            rolls = [f"{each.label} {each.ask.dice}" for each in answers if not each.is_choice]
            asked = f"only {first_few(rolls)}" if rolls else "no dice"
            raise ScatheError(f"dice: {first_few(faces)} left over, since this rolls {asked}; remove what is left")


def as_dice(answers: Iterable[Answer]) -> Iterator[int | dict[str, int]]:
    """The rolls as a command's `dice` would give them."""
    for answer in answers:
        if answer.total is None:
            yield from answer.faces
        else:
            yield {"total": answer.total} | ({"natural": answer.faces[0]} if answer.faces else {})
