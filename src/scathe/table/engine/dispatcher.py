"""Turns a command into the steps that the journal saves. Nothing here changes a scene."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from scathe.errors import ScatheError
from scathe.table.commands import Command, fights, history, read_command
from scathe.table.commands.base import SceneCommand
from scathe.table.engine.amend import Rerun, amended, rerolled
from scathe.table.engine.context import CommandContext
from scathe.table.engine.follow_up import settle
from scathe.table.engine.offers import next_steps
from scathe.table.model.board import Board, Change
from scathe.table.model.command_keys import CommandKeys, without
from scathe.table.model.events import Event, Line, Story
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.model.scene import PARTY_SCENE
from scathe.table.narration import PhrasePicker
from scathe.table.rolls.answers import Answer, Ask, NeedsAnswerError, TypedDice, with_answer
from scathe.table.rolls.declared_damage import check_one_roll
from scathe.table.rolls.roll_options import Rolling
from scathe.table.rolls.unused_entries import account_for_entries
from scathe.table.scenes.switching import INVOLVING_OTHER_SCENES, Scenes
from scathe.table.storage.journal import Journal, Step, logged_only
from scathe.table.views.status_text import changes_in_words, could_use, waiting_for


class Dispatcher:
    def __init__(
        self, journal: Journal, random_below: Callable[[int], int], plan_named: Callable[[str], PreparedFight]
    ) -> None:
        self._journal, self._random_below = journal, random_below
        self.scenes = Scenes(journal, self._begin, plan_named)
        self._phrase_picker = PhrasePicker(journal.revision)

    @property
    def waiting(self) -> Event | None:
        """The command that has stopped for a roll or a decision."""
        last = self._journal.last
        return last if last and last.story.ask else None

    def steps(self, command: Command, scene: int) -> list[Step]:
        """What the command would do. The caller saves these steps, and the last is the command's own."""
        self._journal.snapshots.unsaved.clear()
        if self.waiting:
            return self.scenes.with_other_scenes(command, self._while_waiting(command, self.waiting))
        board = self._journal.board(scene)
        match command:
            case SceneCommand():
                return self.scenes.with_other_scenes(command, self._play(board, command))
            case history.Undo() | history.Redo():
                return self.scenes.with_other_scenes(command, self._undo_or_redo(command, scene))
            case history.Amend() | history.Reroll():
                return self.scenes.with_other_scenes(command, self._amend_or_reroll(command, board))
            case fights.Open():
                return self.scenes.open(command)
            case fights.Pause():
                return [self.scenes.pause(command)]
            case fights.Resume():
                return self.scenes.resume(command)
            case fights.End():
                return [self.scenes.end(command)]
            case fights.Keep():
                return self.scenes.with_other_scenes(command, self.scenes.keep(command))
        raise ScatheError("no command is waiting for a roll; give a command first")

    def _begin(self, board: Board, entered: Rolling | None = None, kept: Sequence[Answer] = ()) -> CommandContext:
        return CommandContext(board, self._random_below, entered, kept, self._phrase_picker)

    def _play(
        self,
        board: Board,
        command: SceneCommand,
        kept: Sequence[Answer] = (),
        prelude: Callable[[CommandContext], None] | None = None,
    ) -> Step:
        context = self._begin(board, command if isinstance(command, Rolling) else None, kept)
        try:
            if prelude:
                prelude(context)
            command.run(context)
            settle(context, *(context.members[who] for who in sorted(context.touched)))
        except NeedsAnswerError as stop:
            return _stopped(context, command, stop)
        for line in account_for_entries(context.dice):
            context.remind(line)
        # The phrase picker advances only now, so a command that stopped to ask keeps its wording when it resumes.
        self._phrase_picker = context.narrator.phrase_picker
        changes = context.finish()
        suggestions = [*context.suggestions, *next_steps(context)]
        offers = (*context.offers(), *suggestions)
        lines = [*context.lines, *changes_in_words(board, context)]
        lines += [Line("reminder", could_use(context, ask)) for ask in dict.fromkeys(context.dice.passed_up)]
        lines += [
            Line("reminder", f"{context.members[offer.who].name} could use {offer.label}") for offer in suggestions
        ]
        story = Story(
            command.as_json(), context.fight.round, context.scene.clock, tuple(lines), tuple(context.dice.answers)
        )
        return Step(board.number, replace(story, sums=context.sums(), offers=offers), changes)

    def _while_waiting(self, command: Command, event: Event) -> Step:
        """Answer or drop the command that has stopped to ask. Any other command is refused meanwhile."""
        story, board = event.story, self._journal.board(event.scene)
        assert story.ask
        if isinstance(command, history.Cancel | history.Undo):
            return logged_only(board, command.as_json(), f"Dropped: {event.description}")
        if not isinstance(command, history.AnswerCommand):
            raise ScatheError(f"{waiting_for(board, story.ask)}; answer that first, or type `roll all` or `cancel`")
        typed, keys = TypedDice(command.dice), without(story.command, "choices")
        kept = with_answer(story.answers, self._answer_to(story.ask, command, typed))
        if command.rest:
            keys = without(keys, "ask", "ask_choices")
        keys["dice"] = [*typed.left, *keys["dice"]]
        if story.revises is None:
            return self._play(board, _scene_command(keys), kept)
        last = self._journal.event(story.revises)
        return self._rerun(Rerun(event.title, last.story, keys, kept, story.hero_points_spent), last, board)

    def _answer_to(self, ask: Ask, command: history.AnswerCommand, typed: TypedDice) -> Answer:
        if ask.is_choice:
            command.refuse(["dice"], "the question wants yes or no")
            return Answer(ask.label, ask.who, chosen=command.choice)
        if command.choice:
            raise ScatheError(f"choice: the question is a roll of {ask.dice}; give its faces or its total")
        answer = typed.answer(ask, self._random_below)
        if answer.total is None or ask.is_check:
            return answer
        check_one_roll(ask, answer.total, answer.faces)
        return replace(answer, one_roll=True)

    def _undo_or_redo(self, command: history.Undo | history.Redo, scene: int) -> Step:
        journal, undoing = self._journal, isinstance(command, history.Undo)
        event = journal.to_undo(scene) if undoing else journal.to_redo(scene)
        if event is None:
            raise ScatheError(
                f"there is nothing to {command.do}; give {'another command' if undoing else 'undo'} first"
            )
        changes = journal.changes(event)
        if undoing:
            changes = [change.reversed() for change in reversed(changes)]
        if not journal.fits(changes):
            raise ScatheError(f"the party has changed since {event.title!r}; give that command again")
        step = logged_only(
            journal.board(scene), command.as_json(), f"{'Undone' if undoing else 'Redone'}: {event.description}"
        )
        if event.story.command["do"] == fights.End.do:
            step = step._replace(current=event.scene if undoing else PARTY_SCENE)
        return step._replace(changes=changes, new_standing=(event.id, "undone" if undoing else "done"))

    def _amend_or_reroll(self, command: history.Amend | history.Reroll, board: Board) -> Step:
        """Replay the last command from the state in which it began. Undoing the replay restores its first result."""
        last = self._journal.to_undo(board.number)
        if last is None or last.scene != board.number:
            raise ScatheError(f"there is no command to {command.do}; give one first")
        if last.story.command["do"] in INVOLVING_OTHER_SCENES:
            raise ScatheError(f"{last.title!r} cannot be played again; undo it instead")
        if isinstance(command, history.Amend):
            return self._rerun(amended(command, last.story), last, board)
        return self._rerun(rerolled(command, last.story, self._before(last, board)), last, board)

    def _before(self, event: Event, board: Board) -> Board:
        """The board as it was before the event, and before any earlier tries at the same command."""
        while True:
            board = board.after((change.key, change.before) for change in self._journal.changes(event))
            if event.story.revises is None:
                return board
            event = self._journal.event(event.story.revises)

    def _rerun(self, rerun: Rerun, last: Event, board: Board) -> Step:
        start = self._before(last, board)
        step = self._play(start, _scene_command(rerun.keys), rerun.kept, rerun.begin)
        story = replace(step.story, revises=last.id, hero_points_spent=rerun.payers)
        if story.ask:
            return step._replace(story=story)
        result = start.texts | {change.key: change.after for change in step.changes}
        changes = [Change(board.number, key, board.texts.get(key), result.get(key)) for key in board.texts | result]
        return Step(board.number, story, [change for change in changes if change.before != change.after])


def _stopped(context: CommandContext, command: SceneCommand, stop: NeedsAnswerError) -> Step:
    """The step for a command that stopped to ask. It changes nothing, and keeps the answers and the unused dice."""
    context.remind(waiting_for(context, stop.ask))
    unused = Rolling(dice=tuple(context.dice.typed.left)).model_dump(mode="json", exclude_unset=True)
    story = Story(
        command.as_json() | unused, context.fight.round, context.scene.clock, tuple(context.lines), stop.answers
    )
    return Step(context.number, replace(story, ask=stop.ask), standing="fixed")


def _scene_command(keys: CommandKeys) -> SceneCommand:
    command = read_command(keys)
    assert isinstance(command, SceneCommand)
    return command
