"""A command in progress. It works on copies, so a refusal or a missing roll leaves the board as it was."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from scathe.dice.explanation import tell
from scathe.dice.ledger import Note, Total
from scathe.errors import ScatheError
from scathe.rules.damage_sources import Part, roll_part
from scathe.rules.dice import NONE
from scathe.rules.effects.status import refresh
from scathe.rules.fight import Fighter
from scathe.rules.state import MAX_EFFECTS, State, copy_state, effects_of, is_knocked_out
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.engine.activity_tracker import ActivityTracker
from scathe.table.engine.fighter_list import FighterList
from scathe.table.engine.repeated_lines import with_repeats_merged
from scathe.table.model.board import Board, Change
from scathe.table.model.events import Line, LineKind, Offer
from scathe.table.model.member import Member
from scathe.table.model.member_effects import note_on
from scathe.table.model.numbering import Numbering
from scathe.table.narration import HarmSource, Narrator, PhrasePicker
from scathe.table.rolls.answers import Answer
from scathe.table.rolls.roll_context import RollContext
from scathe.table.rolls.roll_options import Rolling
from scathe.table.rolls.table_dice import TableDice
from scathe.table.storage.encoding import as_text, member_as_text
from scathe.table.storage.snapshots import placeholder_stats


class CommandContext(Board):
    """A working copy of a board, with the dice, the narrator and the log lines of the command that is changing it."""

    def __init__(
        self,
        board: Board,
        random_below: Callable[[int], int],
        entered: Rolling | None,
        kept: Iterable[Answer],
        phrase_picker: PhrasePicker,
    ) -> None:
        super().__init__(board.number, board.snapshots)
        self.scene, self.members, self.order = replace(board.scene), board.members.copy(), board.order
        self.texts = board.texts
        self.fight = self.as_fight()
        self.fighters = self.fight.fighters
        """Each member's `Fighter`, by id, for reading only. Call `fighter` to get one that may be changed."""
        self.fight.fighters = FighterList(self.fighters, self.members, self.touch)
        self.dice = TableDice(self, self.fight, random_below, entered or Rolling(), kept)
        self.down = {member.id for member in self.members if is_knocked_out(member.state)}
        """The ids of those who were knocked out when `settle` last ran."""
        self.narrator = Narrator(self, phrase_picker.copy(), self.down.copy())
        self.tracker = self.dice.listener = ActivityTracker(self)
        self.lines: list[Line] = []
        self.suggestions: list[Offer] = []
        """Commands that the GM may want to give next."""
        self.touched: set[int] = set()
        """The ids of the members of whom this command has its own copy."""
        self.entries_settled = 0
        """How many of the dice's entries `settle` has dealt with."""
        self._next_heading: Line | None = None
        self._entries_told, self._names = 0, [member.name for member in self.members]

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self.members)

    def touch(self, member: Member) -> Member:
        """This command's own copy of the member, which it may change."""
        who = member.id
        if who not in self.touched:
            self.touched.add(who)
            state = copy_state(self.members[who].state, len(DAMAGE_TYPES), MAX_EFFECTS)
            self.members[who] = replace(self.members[who], state=state)
            if self.members[who].is_here:
                self.fighters[who].state = state
            else:
                self.rebuild_fighter(self.members[who])
        return self.members[who]

    def fighter(self, member: Member) -> Fighter:
        """The member's `Fighter` record, which a rule may change."""
        return self.fighters[self.touch(member).id]

    def rebuild_fighter(self, member: Member) -> None:
        """Rebuild the member's `Fighter` record after its stat block, state or presence was replaced."""
        if len(member.state.effects) < MAX_EFFECTS:
            member.state = copy_state(member.state, len(DAMAGE_TYPES), MAX_EFFECTS)
        fighter, fresh = self.fighters[member.id], self.fighter_of(member)
        fighter.stats, fighter.state, fighter.present = fresh.stats, fresh.state, fresh.present
        fighter.side, fighter.master = fresh.side, fresh.master
        refresh(self.rules, fighter)

    def add(self, member: Member) -> Member:
        """Add a new member. The caller must link it into the turn order, and call `connect` before it fights."""
        self.numbering.count(member)
        self.members.append(member)
        self._names.append(member.name)
        self.fighters.append(self.fighter_of(member))
        self.fight.fighters.append(self.fighters[-1])
        self.fight.changed.append(NONE)
        return self.touch(member)

    def _living(self, member: Member) -> Member:
        if member.state.dead:
            raise ScatheError(f"{member.name} is dead and cannot be targeted; name another, or undo the death")
        return self.touch(member)

    def target(self, name: str) -> Member:
        return self._living(self.find(name))

    def targets(self, names: Iterable[str]) -> list[Member]:
        found = {member.id: self._living(member) for member in self.find_all(names)}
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
        """Add a line to the log, with each `{}` in `text` replaced by the name of the next member of `about`.

        Players see the line if it is `public` and none of those members is hidden.
        """
        self.flush()
        shown = public and not any(member.hidden for member in about)
        for_players = _filled(text, [member.public_name for member in about]) if shown else None
        named = tuple((member.id, member.public_name) for member in about) if shown else None
        self.lines.append(Line(kind, _filled(text, [member.name for member in about]), for_players, named))

    def heading(self, text: str, *about: Member, public: bool = False) -> None:
        self.say(text, *about, kind="heading", public=public)

    def head_target(self, target: Member) -> None:
        """Put the target's name above what the rules do next. If they do nothing to it, the name is left out."""
        self.flush()
        self._next_heading = Line("heading", f"{target.name}:")

    def remind(self, text: str, *about: Member) -> None:
        self.say(text, *about, kind="reminder")

    def not_used(self, *keys: str) -> None:
        """Say that these keys mean nothing under the present rules. They are not refused, so one script suits all."""
        for key in keys:
            self.remind(f"Not used, since {self.ruleset.name} has no use for it: {key}")

    def flush(self) -> None:
        """Write log lines for everything that the rules have done since the last line."""
        entries, self._entries_told = self.dice.entries[self._entries_told :], len(self.dice.entries)
        if not entries:
            return
        lines = [Line("sum", line) for line in tell(entries, self.fight, self._names)]
        lines += self.narrator.narrate(entry for entry in entries if isinstance(entry, Note))
        if lines and self._next_heading:
            self.lines.append(self._next_heading)
        self.lines += lines
        self._next_heading = None

    def roll_amount(self, label: str, part: Part, who: int = NONE) -> int:
        """Roll an amount that is not the damage of a blow, such as healing."""
        return self.dice.total(label, roll_part(self.dice, who, part))

    def focus_on(self, member: Member) -> None:
        """Attribute the next rolls to this member, with no attacker involved."""
        self.flush()
        self.dice.roll_context, self.narrator.harm_source = RollContext(target=member.id), HarmSource()

    def stand_in(self) -> Fighter:
        """A blank fighter that rolls when no combatant does, as for a trap. It has only the command's modifiers."""
        return Fighter(NONE, placeholder_stats(), State(), side=NONE)

    def current_order(self) -> Iterator[int]:
        """The current turn order. Use this during a command, because `order` is only updated by `finish`."""
        who = self.fight.first
        while who != NONE:
            yield who
            who = self.fighters[who].after

    def finish(self) -> list[Change]:
        """Every record that differs from the board that this began with."""
        if self.fight.overflowed != NONE:
            name = self.members[self.fight.overflowed].name
            raise ScatheError(
                f"{name} would have more than {MAX_EFFECTS} conditions and effects; end some of them first"
            )
        self.flush()
        self.lines = list(with_repeats_merged(self.lines, self.dice.entries, self.fight, self._names))
        self.scene.turn, self.scene.round = self.fight.turn, self.fight.round
        self.order = list(self.current_order())
        texts = {"scene": as_text(self.scene), "order": json.dumps(self.order, separators=(",", ":"))}
        for who in sorted(self.touched):
            member = self.members[who]
            self.narrator.name_wounds(member)
            member.state = copy_state(member.state)
            in_force = [note_on(member, effect) for effect in effects_of(member.state)]
            member.effect_notes = tuple(note for note in member.effect_notes if note in in_force)
            texts[str(who)] = member_as_text(member, self.scene, self.snapshots)
        changes = (Change(self.number, key, self.texts.get(key), text) for key, text in texts.items())
        return [change for change in changes if change.before != change.after]

    def sums(self) -> tuple[Total, ...]:
        return tuple(entry for entry in self.dice.entries if isinstance(entry, Total))

    def offers(self) -> Iterator[Offer]:
        """For each decision that was passed up, the command that takes it after all."""
        choices = [answer for answer in self.dice.answers if answer.is_choice]
        for ask in dict.fromkeys(self.dice.passed_up):
            index = choices.index(Answer(ask.label, ask.who, chosen=False))
            taken = [*(choice.chosen for choice in choices[:index]), True]
            yield Offer(ask.label, ask.who, {"do": "amend", "change": {"choices": taken}}, not ask.gm_only)


def _filled(text: str, names: list[str]) -> str:
    """Replace each `{}` in `text` with the next name. `{{}}` is a user's literal `{}`, as escaped by `verbatim`."""
    if not names:
        return text
    remaining = iter(names)
    return re.sub(r"\{\{\}\}|\{\}", lambda found: next(remaining, "{}") if found[0] == "{}" else "{}", text)
