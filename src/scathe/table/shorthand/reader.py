"""Reads a line word by word, accepting any case and prefixes, and records the completions at each position."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from scathe.dice.notation import plain
from scathe.errors import ScatheError, quoted, unknown
from scathe.library.lookup import searchable
from scathe.table.log_wording import first_few
from scathe.table.model.board import Board
from scathe.table.model.events import Story
from scathe.table.model.member import Member
from scathe.table.model.names import normalized_name
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.rolls.answers import Ask
from scathe.table.storage.collections import EditableCollection
from scathe.table.storage.library import Library

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[>:,]|\w+=(?=")|(?!->)[^\s>:,]+')
"""A token is words in quotes, one of `>:,`, a `key=` before quotes, or a word. The dash of `->` is skipped."""
_WORD = re.compile(r"[^\W\d_]+|\d+")
_NOT_IN_A_NAME = re.compile(r"^[-–−>:,]|[+=]|^\d*d\d+")
_BETWEEN_NAMES = {"and", "on", "at", "with", "is", "takes", "attack", "attacks", "cast", "casts", "use", "uses"}
_PLAIN_NAME = re.compile(r"[^\W_][\w '’().-]*")


class Context(NamedTuple):
    board: Board
    ask: Ask | None
    library: Library
    prepared: EditableCollection[PreparedFight]
    last: Story | None
    """What the last command did, for `amend` and `yes`."""


class Completion(NamedTuple):
    """`text` replaces the line from `start` on."""

    start: int
    text: str
    kind: str


@lru_cache(maxsize=4096)  # Every name in the fight is split again for each key that is typed.
def _words(text: str) -> list[str]:
    return _WORD.findall(searchable(text))


def _abbreviates(typed: Sequence[str], name: str, partial: bool = False) -> bool:
    """Whether each typed word, in order, is the beginning or the plural of one of the name's words."""
    words = iter(_words(name))
    return all(any(_stands_for(part, word, partial) for word in words) for part in typed)


def _stands_for(typed: str, word: str, partial: bool) -> bool:
    """`1` does not stand for `12`, unless the line is `partial`, which means that it is still being typed."""
    if typed in (word, f"{word}s", f"{word}es"):
        return True
    return word.startswith(typed) and (partial or not typed.isdecimal())


class Reader:
    def __init__(self, line: str, context: Context) -> None:
        self.line, self.context, self.board = line, context, context.board
        matches = list(_TOKEN.finditer(line.replace("“", '"').replace("”", '"')))
        self.tokens, self._starts = [match[0] for match in matches], [match.start() for match in matches]
        self.at = 0
        """The index of the next token."""
        self.friendly_side = ""
        """Completion lists the combatants of this side last, since they are unlikely targets."""
        self.form = ""
        """How the command being read is written, for a refusal to show."""
        self._offered: list[tuple[int, str, Sequence[str]]] = []

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    def peek(self) -> str:
        return "" if self.done else plain(self.tokens[self.at])

    def words_left(self) -> list[str]:
        return [plain(token) for token in self.tokens[self.at :]]

    def refusal(self, wanted: str) -> ScatheError:
        found = "the line ends" if self.done else f"there is {quoted(self.tokens[self.at])}"
        return ScatheError(f"{found} where {wanted} should be; {self.advice}")

    @property
    def advice(self) -> str:
        return f"write it as `{self.form}`" if self.form else "type ? for examples"

    def part_words_at(self, sign: str) -> None:
        """Read `bran=18` as `bran =18`."""
        for at in reversed(range(self.at, len(self.tokens))):
            if (cut := self.tokens[at].find(sign)) > 0 and not self.tokens[at].startswith('"'):
                self._part(at, cut)

    def _part(self, at: int, cut: int) -> None:
        token = self.tokens[at]
        self.tokens[at : at + 1] = token[:cut], token[cut:]
        self._starts.insert(at + 1, self._starts[at] + cut)

    def match(self, pattern: str) -> re.Match[str] | None:
        """Take the next word if the whole of it matches the pattern."""
        found = None if self.done else re.fullmatch(pattern, self.peek())
        if found:
            self.at += 1
        return found

    def number(self) -> int | None:
        found = self.match(r"[+-]?[0-9]{1,6}")
        return int(found[0]) if found else None

    def measure(self, units: Iterable[str]) -> tuple[int, str | None]:
        """Read a number and, if it has one, its unit: `10`, `10 min` or `10min`."""
        if joined := re.fullmatch("([0-9]+)[a-z]+", self.peek()):
            self._part(self.at, joined.end(1))
        count = self.number()
        if count is None:
            raise self.refusal("a number")
        return count, self.keyword(units, min_letters=1)

    def amount(self) -> str | None:
        """Read a whole number or a sum of dice, if one comes next."""
        found = self.match(r"[0-9]*d[0-9][0-9d+-]*|[0-9]{1,6}")
        if found and (sign := self.match("[+-]")):
            more = self.amount()
            return more and found[0] + sign[0] + more
        return found[0] if found else None

    def keyword(self, choices: Iterable[str], kind: str = "word", min_letters: int = 2) -> str | None:
        """Take the next word if it is one of `choices`, or at least `min_letters` that begin exactly one."""
        choices, typed = list(choices), self.peek()
        self.offer(kind, choices)
        found = [choice for choice in choices if choice == typed]
        if not found and len(typed) >= min_letters and (letters := typed.replace("-", "")):
            found = [choice for choice in choices if choice.replace("-", "").startswith(letters)]
        if len(found) > 1:
            raise ScatheError(f"{quoted(typed)} could be {first_few(found, ' or ')}; type more of it")
        self.at += len(found)
        return found[0] if found else None

    def text(self) -> str:
        """Read words in quotes, or else one word."""
        if self.done:
            raise self.refusal("some words")
        self.at += 1
        return _unquoted(self.tokens[self.at - 1])

    def rest(self, leave: int = 0) -> str:
        """Read all that is left except the last `leave` words, exactly as it was typed."""
        last = len(self.tokens) - leave
        if self.at >= last:
            raise self.refusal("some words")
        if self.at == last - 1:
            return self.text()
        text = self.line[self._starts[self.at] : self._starts[last - 1] + len(self.tokens[last - 1])]
        self.at = last
        return text

    def names(self, known: Sequence[str], kind: str) -> list[str]:
        """Take the longest run of words that abbreviates any of `known`, and give those that it fits best."""
        self.offer(kind, known)
        if exact := self._exactly(known):
            self.at += 1
            return exact
        typed: list[str] = []
        found = list(known)
        while not self.done and not _NOT_IN_A_NAME.search(self.peek()) and (more := _words(self.tokens[self.at])):
            narrower = [name for name in found if _abbreviates(typed + more, name)]
            if typed and self.peek() in _BETWEEN_NAMES:  # A separator continues a name only as a whole word.
                narrower = [name for name in narrower if self.peek() in _words(name)]
            if not narrower:
                break
            typed, found, self.at = typed + more, narrower, self.at + 1
        if not typed:
            return []
        whole = [name for name in found if _words(name) == typed]
        return whole or [name for name in found if _words(name)[0].startswith(typed[0])] or found

    def _exactly(self, known: Sequence[str]) -> list[str]:
        """The names that the next word matches in full, if it is quoted or is not a plain word."""
        if self.done or _PLAIN_NAME.fullmatch(token := self.tokens[self.at]):
            return []
        return [name for name in known if normalized_name(name) == normalized_name(_unquoted(token))]

    def one_of(self, known: Sequence[str], kind: str, up_to: int | None = None) -> str | None:
        """Read one of the `known` names. With `up_to`, nothing is read unless the name ends at that token."""
        began, found = self.at, self.names(known, kind)
        if up_to not in (None, self.at):
            self.at = began
            return None
        if len(found) > 1:
            raise self.ambiguous(began, found)
        return found[0] if found else None

    def ambiguous(self, began: int, found: Sequence[str]) -> ScatheError:
        typed = " ".join(self.tokens[began : self.at])
        return ScatheError(f"{quoted(typed)} could be {first_few(found, ' or ')}; type more of the name")

    def _members(self, collectives: Sequence[str]) -> list[Member]:
        members = {member.name: member for member in self.board.members if not member.is_gone}
        self.offer_combatants()
        self.offer("side", collectives)
        if self.peek() in collectives and not any(self.peek() == name.casefold() for name in members):
            return self.board.find_all([self.text()])
        found = [members[name] for name in self.names(list(members), "combatant")]
        if not found and (self.done or self.peek()[:1] in "0123456789>:"):
            raise self.refusal("a combatant")
        if not found and self.peek() in ("all", *(member.side for member in members.values())):
            raise ScatheError(f"{quoted(self.peek())} is several, and this takes one combatant; give a name")
        if not found:
            raise unknown("combatant", self.tokens[self.at], members)
        return [member for member in found if not member.state.dead] or found

    def combatant(self) -> Member:
        """Read one combatant. If several match, the one who is still standing is chosen."""
        began, found = self.at, self._members(())
        found = [member for member in found if not member.state.unconscious] or found
        if len(found) > 1:
            raise self.ambiguous(began, [member.name for member in found])
        return found[0]

    def group(self) -> list[Member]:
        """Read a name that stands for one combatant, all who share a stat block, a side, or everyone."""
        collectives = [*dict.fromkeys(member.side for member in self.board.present()), "all"]
        began, is_collective = self.at, self.peek() in collectives
        found = self._members(collectives)
        if not found:
            raise ScatheError(f"{quoted(self.tokens[began])} stands for the living, and none is alive; give a name")
        if not is_collective and len({self.board.combatant(member).name for member in found}) > 1:
            raise self.ambiguous(began, [member.name for member in found])
        return found

    def combatants(self) -> list[Member]:
        """Read one or more groups, with commas or `and` between them."""
        found = self.group()
        while self.match(",|and"):
            found += self.group()
        return found

    def is_at_a_combatant(self) -> bool:
        """Whether the next words name anyone. A name that could be several is still a name. Nothing is taken."""
        began = self.at
        with suppress(ScatheError):
            self.group()
        is_a_name, self.at = self.at > began, began
        return is_a_name

    def offer_combatants(self) -> None:
        members = (member for member in self.board.members if not member.is_gone)
        likeliest = sorted(members, key=lambda member: (member.state.dead, member.side == self.friendly_side))
        self.offer("combatant", [member.name for member in likeliest])

    def offer(self, kind: str, choices: Sequence[str]) -> None:
        """Record that any of `choices` could stand at the present position, so that completion can list them."""
        self._offered.append((self.at, kind, choices))

    def completions(self) -> list[Completion]:
        open_word = bool(self.tokens) and not self.line[-1].isspace() and self.tokens[-1] not in ">:,"
        found: dict[tuple[int, str], Completion] = {}
        for at, kind, choices in self._offered:
            tokens = self.tokens[at:]
            if open_word != bool(tokens) or any(token in ">:," for token in tokens):
                continue
            start, typed = self._starts[at] if tokens else len(self.line), _words(" ".join(tokens))
            if tokens and not typed:
                continue
            fitting = [choice for choice in choices if _abbreviates(typed, choice, partial=True)]
            for choice in sorted(fitting, key=lambda name: not searchable(name).startswith(typed[0] if typed else "")):
                text = choice if _PLAIN_NAME.fullmatch(choice) else json.dumps(choice, ensure_ascii=False)
                found.setdefault((start, text), Completion(start, text, kind))
        return list(found.values())


def _unquoted(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if re.fullmatch(r'".*"', token, re.DOTALL) else token
