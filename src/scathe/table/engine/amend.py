"""Playing the last command again: amended with the same dice, or with one roll made anew."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from scathe.errors import ScatheError, quoted, unknown
from scathe.roster.combatant import PARTY
from scathe.roster.values import with_plain_keys
from scathe.rules.dice import NONE
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.commands import COMMANDS, history
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.command_keys import CommandKeys, without
from scathe.table.model.events import Story
from scathe.table.model.names import normalized_name
from scathe.table.rolls.answers import Answer
from scathe.table.rolls.roll_options import NumberWord, Rolling
from scathe.table.rolls.table_dice import DECISIONS

_OTHER_NAMES_OF_ROLLS = {"confirmation": "attack", "massive damage": "save", "flat check": "flat"}
_OTHER_NAMES_OF_ROLLS |= dict.fromkeys(("Soak", "Toughness", "Toughness save"), "check")


def number_rolled(answer: Answer) -> str:
    """The word with which a modifier or a reroll names this roll, such as `attack`, `save` or `skill`."""
    if answer.label in DAMAGE_TYPES:
        return "damage"
    label = _OTHER_NAMES_OF_ROLLS.get(answer.label, answer.label.casefold())
    return "skill" if label not in get_args(NumberWord) and answer.ask.is_check else label


@dataclass(frozen=True, slots=True)
class Rerun:
    """How an earlier command is to be played again."""

    title: str
    first: Story
    keys: CommandKeys
    kept: list[Answer]
    """The rolls and decisions of the first try that still stand."""
    payers: tuple[int, ...]
    """The combatant who spent a Hero Point on each reroll so far."""

    def begin(self, context: CommandContext) -> None:
        context.heading(self.title)
        for answer in self.kept:
            is_whole_total = answer.total is not None and not answer.one_roll
            if is_whole_total and answer.label in DAMAGE_TYPES and answer in self.first.answers:
                context.remind(f"The damage called out, {answer.total}, stands as it was; reroll it to change it")
        for who, rerolls in Counter(self.payers).items():
            member = context.touch(context.members[who])
            paid = min(rerolls, member.state.hero_points)
            member.state.hero_points -= paid
            for _ in range(paid):
                context.say("{} spends a Hero Point", member, public=True)
            if paid < rerolls:
                context.remind("{} has no Hero Point to spend", member)


def _keys_of(first: Story, ask: Sequence[str]) -> CommandKeys:
    """The first command without its answers. If it rolls, it stops for the new rolls of those in `ask`."""
    keys = without(first.command, "dice", "choices", "ask", "ask_choices")
    return keys | {"ask": ask} if ask and issubclass(COMMANDS[keys["do"]], Rolling) else keys


def _keys_that_replace(answer: Answer) -> set[str]:
    return {"choices", DECISIONS.get(answer.label, "choices")} if answer.is_choice else {"dice"}


def amended(command: history.Amend, first: Story) -> Rerun:
    """Apply an amendment to the original command. Modifiers are added to its own, and other keys replace its own."""
    keys, change = _keys_of(first, command.ask), without(with_plain_keys(command.change), "do", "ask", "ask_choices")
    # A key that no command has is left for the command to refuse, with its nearest spelling.
    of_others = {key for kind in COMMANDS.values() for key in kind.model_fields} - set(
        COMMANDS[keys["do"]].model_fields
    )
    if unusable := [key for key, value in change.items() if key in of_others and value is not None]:
        raise ScatheError(f"the last command was `{keys['do']}`, which takes no {quoted(unusable[0])}; undo it instead")
    if change.keys() & {"target", "targets"}:
        keys = without(keys, "target", "targets")
    if change.get("modifiers") and "modifiers" in keys:
        change["modifiers"] = [*keys["modifiers"], *Rolling.read({"modifiers": change["modifiers"]}).modifiers]
    kept = [answer for answer in first.answers if not change.keys() & _keys_that_replace(answer)]
    if "choices" in change:
        # Taking up one offer does not withdraw a later one that was taken up before it.
        given = len(Rolling.read({"choices": change["choices"]}).choices)
        kept += [answer for answer in first.answers if answer.is_choice][given:] if given else []
    return Rerun("Amended", first, keys | change, kept, first.hero_points_spent)


def rerolled(command: history.Reroll, first: Story, board: Board) -> Rerun:
    kept = list(first.answers)
    index = _index_of_roll(command, board, kept)
    old = kept[index]
    if command.hero_point and not NONE < old.who < len(board.members):
        raise ScatheError("hero_point: that roll is nobody's own; reroll it without one")
    kept[index] = Answer(old.label, old.who, old.count, old.sides)
    keys = _keys_of(first, command.ask) | {"dice": list(command.dice)}
    payers = (*first.hero_points_spent, old.who) if command.hero_point else first.hero_points_spent
    return Rerun("Rerolled", first, keys, kept, payers)


def _index_of_roll(command: history.Reroll, board: Board, answers: Sequence[Answer]) -> int:
    who = board.find(command.who).id if command.who else None
    rolls = {
        index: answer for index, answer in enumerate(answers) if not answer.is_choice and who in (None, answer.who)
    }
    if not rolls:
        raise ScatheError("the last command made no such roll; use undo or amend")
    if command.hero_point:
        heroes = {member.id for member in board.members if member.side == PARTY}
        rolls = {index: roll for index, roll in rolls.items() if roll.who in heroes} or rolls
    if command.roll is None:
        fitting = [index for index, roll in rolls.items() if roll.sides == 20] or list(rolls)
    else:
        wanted = normalized_name(command.roll)
        fitting = [index for index, roll in rolls.items() if wanted in (roll.label.casefold(), number_rolled(roll))]
        if not fitting:
            raise unknown("roll", command.roll, dict.fromkeys(roll.label for roll in rolls.values()))
    if command.nth > len(fitting):
        raise ScatheError(f"nth: is more than the number of such rolls; give {len(fitting)} or less")
    return fitting[command.nth - 1]
