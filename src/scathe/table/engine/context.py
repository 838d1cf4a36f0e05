"""A command in progress. It works on copies, so a refusal or a missing roll leaves the board as it was."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from scathe.dice.explanation import tell
from scathe.dice.ledger import Note, Total
from scathe.errors import ScatheError
from scathe.rules.damage import roll_part
from scathe.rules.state import Fighter, copy_state
from scathe.rules.stats import NONE, Part
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rules.wounds import is_knocked_out
from scathe.table.model.board import Board, Change
from scathe.table.model.events import Line, LineKind, Offer
from scathe.table.model.numbering import Numbering
from scathe.table.model.records import Member
from scathe.table.narration import Narrator, PhrasePicker
from scathe.table.rolls.answers import Answer
from scathe.table.rolls.roll_options import Rolling
from scathe.table.rolls.table_dice import TableDice
from scathe.table.storage.encoding import as_text, member_as_text


class CommandContext(Board):
    def __init__(
        self,
        board: Board,
        below: Callable[[int], int],
        entered: Rolling | None,
        kept: Iterable[Answer],
        phrase_picker: PhrasePicker,
    ) -> None:
        super().__init__(board.number, board.sheets)
        self.scene, self.members, self.order = replace(board.scene), board.members.copy(), board.order
        self.texts = board.texts
        self.fight = self.as_fight()
        self.dice = TableDice(self, below, entered or Rolling(), kept)
        self.down = {each.id for each in self.members if is_knocked_out(each.state)}
        """Those who were knocked out when last settled."""
        self.narrator = Narrator(self, phrase_picker.copy(), self.down.copy())
        self.lines: list[Line] = []
        self.touched: set[int] = set()
        self._entries_told, self._names = 0, [each.name for each in self.members]

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self.members)

    def touch(self, member: Member) -> Member:
        """This command's own copy of the member, which it may change."""
        who = member.id
        if who not in self.touched:
            self.touched.add(who)
            state = copy_state(self.members[who].state, len(DAMAGE_TYPES))
            self.members[who] = replace(self.members[who], state=state)
            self.refit(self.members[who])
        return self.members[who]

    def fighter(self, member: Member) -> Fighter:
        """The member as a rule may change it."""
        return self.fight.fighters[self.touch(member).id]

    def refit(self, member: Member) -> None:
        """Show the rules a member whose stat block, state or presence was replaced."""
        fighter, fresh = self.fight.fighters[member.id], self.fighter_of(member)
        fighter.stats, fighter.state = fresh.stats, fresh.state

    def add(self, member: Member) -> Member:
        """A newcomer, which the caller then links into the order."""
        self.numbering.count(member)
        self.members.append(member)
        self._names.append(member.name)
        self.fight.fighters.append(self.fighter_of(member))
        return self.touch(member)

    def _living(self, member: Member) -> Member:
        if member.state.dead:
            raise ScatheError(f"{member.name} is dead and cannot be targeted; name another, or undo the death")
        return self.touch(member)

    def target(self, name: str) -> Member:
        return self._living(self.find(name))

    def targets(self, names: Iterable[str]) -> list[Member]:
        found = {each.id: self._living(each) for each in self.find_all(names)}
        if not found:
            raise ScatheError("there is nobody alive to target; name a combatant")
        return list(found.values())

    def actor(self, name: str) -> Member:
        member = self.find(name)
        if member.state.unconscious:
            why = "dead" if member.state.dead else "asleep" if member.state.asleep else "unconscious"
            raise ScatheError(f"{member.name} is {why} and cannot act; name another, or end that condition first")
        return self.touch(member)

    def say(self, text: str, *about: Member, kind: LineKind = "change", public: bool = False) -> None:
        """Add a line. Each `{}` in `text` is one of `about`; players see it if it is `public` and none is hidden."""
        self.flush()
        shown = public and not any(each.hidden for each in about)
        for_players = _filled(text, [each.public_name for each in about]) if shown else None
        named = tuple((each.id, each.public_name) for each in about) if shown else None
        self.lines.append(Line(kind, _filled(text, [each.name for each in about]), for_players, named))

    def heading(self, text: str, *about: Member, public: bool = False) -> None:
        self.say(text, *about, kind="heading", public=public)

    def remind(self, text: str, *about: Member) -> None:
        self.say(text, *about, kind="reminder")

    def not_used(self, *keys: str) -> None:
        """Say that these keys mean nothing under the present rules. They are not refused, so one script suits all."""
        for key in keys:
            self.remind(f"Not used, since {self.ruleset.name} has no use for it: {key}")

    def flush(self) -> None:
        """Tell what the rules have done since the last line."""
        entries, self._entries_told = self.dice.entries[self._entries_told :], len(self.dice.entries)
        if entries:
            self.lines += [Line("sum", line) for line in tell(entries, self.fight, self._names)]
            self.lines += self.narrator.narrate(entry for entry in entries if isinstance(entry, Note))

    def roll_amount(self, label: str, part: Part, who: int = NONE) -> int:
        """Roll points that are no blow's, such as those of healing."""
        return self.dice.total(label, roll_part(self.dice, who, part))

    def chain(self) -> Iterator[int]:
        """The order as it now stands. `order` is brought up to date only by `finish`."""
        who = self.fight.first
        while who != NONE:
            yield who
            who = self.fight.fighters[who].after

    def finish(self) -> list[Change]:
        """Every record that differs from the board that this began with."""
        self.flush()
        self.scene.turn, self.scene.round = self.fight.turn, self.fight.round
        self.order = list(self.chain())
        texts = {"scene": as_text(self.scene), "order": json.dumps(self.order, separators=(",", ":"))}
        for who in sorted(self.touched):
            member = self.members[who]
            self.narrator.name_wounds(member)
            member.state = copy_state(member.state)
            texts[str(who)] = member_as_text(member, self.sheets)
        changes = (Change(self.number, key, self.texts.get(key), text) for key, text in texts.items())
        return [each for each in changes if each.before != each.after]

    def sums(self) -> tuple[Total, ...]:
        return tuple(entry for entry in self.dice.entries if isinstance(entry, Total))

    def offers(self) -> Iterator[Offer]:
        """For each decision that was passed up, the command that takes it after all."""
        choices = [answer for answer in self.dice.answers if answer.is_choice]
        for label, who in dict.fromkeys(self.dice.passed_up):
            first = next(each for each in choices if (each.label, each.who, each.chosen) == (label, who, False))
            taken = [each.chosen or each is first for each in choices[: choices.index(first) + 1]]
            yield Offer(label, who, {"do": "amend", "change": {"choices": taken}})


def _filled(text: str, names: list[str]) -> str:
    """`text` with a name for each of its first `{}`. A `{{}}` is a user's own `{}`, as `verbatim` wrote it."""
    if not names:
        return text
    remaining = iter(names)
    return re.sub(r"\{\{\}\}|\{\}", lambda found: next(remaining, "{}") if found[0] == "{}" else "{}", text)
