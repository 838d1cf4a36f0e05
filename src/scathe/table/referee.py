"""From a command to the steps that the journal saves. Nothing here changes anything."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from scathe.encounters.loading import DEFAULT_RULES
from scathe.errors import ScatheError, located, unknown
from scathe.rulesets import load_ruleset
from scathe.table.answers import Answer, NeedsAnswerError, Typed
from scathe.table.board import Board, Change
from scathe.table.commands import Command, history, read_command
from scathe.table.commands.base import SceneCommand
from scathe.table.durations import drop_idle_timers, tick
from scathe.table.events import Event, Line, Story
from scathe.table.journal import Journal, Step
from scathe.table.narration import Voice
from scathe.table.party import come_home, field
from scathe.table.plans import Plan
from scathe.table.play import Play
from scathe.table.records import PARTY_SCENE, Scene
from scathe.table.rolling import Rolling
from scathe.table.second_thoughts import amended, rerolled, without
from scathe.table.summary import changes_in_words, is_decided, waiting_for


class Referee:
    def __init__(self, journal: Journal, below: Callable[[int], int], plan_named: Callable[[str], Plan]) -> None:
        self._journal, self._below, self._plan_named = journal, below, plan_named
        self._voice = Voice(journal.revision)

    @property
    def waiting(self) -> Event | None:
        """The command that has stopped for a roll or a decision."""
        last = self._journal.last
        return last if last and last.story.ask else None

    def steps(self, command: Command, scene: int) -> list[Step]:
        self._journal.sheets.unsaved.clear()
        if self.waiting:
            return [self._while_waiting(command, self.waiting)]
        board = self._journal.board(scene)
        match command:
            case SceneCommand():
                return [self._play(board, command)]
            case history.Undo() | history.Redo():
                return [self._retrace(command, scene)]
            case history.Amend() | history.Reroll():
                return [self._again(command, board)]
            case history.Open():
                return self._open(command)
            case history.Resume():
                return [self._resume(command)]
            case history.Pause() | history.End():
                if self._journal.current == PARTY_SCENE:
                    raise ScatheError("no fight is being played; open or resume one")
                fight = self._journal.board(self._journal.current)
                return [self._end(fight, command) if isinstance(command, history.End) else self._pause(fight)]
        raise ScatheError("no command is waiting for a roll; give a command first")

    def _begin(self, board: Board, said: Rolling | None = None, kept: Sequence[Answer] = ()) -> Play:
        return Play(board, self._below, said, kept, self._voice)

    def _play(
        self,
        board: Board,
        command: SceneCommand,
        kept: Sequence[Answer] = (),
        prelude: Callable[[Play], None] | None = None,
    ) -> Step:
        play = self._begin(board, command if isinstance(command, Rolling) else None, kept)
        try:
            if prelude:
                prelude(play)
            command.run(play)
        except NeedsAnswerError as stop:
            play.say(waiting_for(play, stop.ask), kind="reminder")
            unused = Rolling(dice=tuple(play.dice.typed.left)).model_dump(mode="json", include={"dice"})
            story = Story(
                command.as_json() | unused, play.fight.round, play.scene.clock, tuple(play.lines), stop.answers
            )
            return Step(board.number, replace(story, ask=stop.ask), standing="fixed")
        # Not before, so that a command which stops to ask is told in the same words when it goes on.
        self._voice = play.narrator.voice
        for who in play.touched:
            drop_idle_timers(play, play.members[who])
        changes = play.finish()
        offers = tuple(play.offers())
        lines = [*play.lines, *changes_in_words(board, play)]
        lines += [Line("reminder", f"{play.members[each.who].name} could use {each.label}") for each in offers]
        story = Story(command.as_json(), play.fight.round, play.scene.clock, tuple(lines), tuple(play.dice.answers))
        return Step(board.number, replace(story, sums=play.sums(), offers=offers), changes)

    def _while_waiting(self, command: Command, event: Event) -> Step:
        story, board = event.story, self._journal.board(event.scene)
        assert story.ask
        if isinstance(command, history.Cancel | history.Undo):
            return self._aside(board, command, f"Dropped: {event.title}")
        if not isinstance(command, history.Answer):
            raise ScatheError(f"{waiting_for(board, story.ask)}; give answer or cancel first")
        typed, keys = Typed(command.dice), without(story.command, "choices")
        if story.ask.is_choice:
            answer = Answer(story.ask.label, story.ask.who, chosen=command.choice)
        else:
            answer = typed.answer(story.ask, self._below)
        if command.rest:
            keys = without(keys, "ask", "ask_choices")
        return self._play(
            board, _scene_command(keys | {"dice": [*typed.left, *keys["dice"]]}), (*story.answers, answer)
        )

    @staticmethod
    def _aside(board: Board, command: Command, text: str) -> Step:
        """A step that is no part of undo."""
        story = Story(command.as_json(), board.scene.round, board.scene.clock, (Line("heading", text),))
        return Step(board.number, story, standing="fixed")

    def _retrace(self, command: history.Undo | history.Redo, scene: int) -> Step:
        journal, undoing = self._journal, isinstance(command, history.Undo)
        event = journal.to_undo(scene) if undoing else journal.to_redo(scene)
        if event is None:
            raise ScatheError(
                f"there is nothing to {command.do}; give {'another command' if undoing else 'undo'} first"
            )
        changes = journal.changes(event)
        if undoing:
            changes = [each.reversed() for each in reversed(changes)]
        if not journal.fits(changes):
            raise ScatheError(f"the party has changed since {event.title!r}; give that command again")
        step = self._aside(journal.board(scene), command, f"{'Undone' if undoing else 'Redone'}: {event.title}")
        if event.story.command["do"] == history.End.do:
            step = step._replace(current=event.scene if undoing else PARTY_SCENE)
        return step._replace(changes=changes, restands=(event.id, "undone" if undoing else "done"))

    def _again(self, command: history.Amend | history.Reroll, board: Board) -> Step:
        """Play the last command from where it began. Undoing this gives back its first result."""
        last = self._journal.to_undo(board.number)
        if last is None or last.scene != board.number:
            raise ScatheError(f"there is no command to {command.do}; give one first")
        start, earlier = board, last
        while True:
            start = start.after((each.key, each.before) for each in self._journal.changes(earlier))
            if earlier.story.revises is None:
                break
            earlier = self._journal.event(earlier.story.revises)
        if isinstance(command, history.Amend):
            retake = amended(command, last.story)
        else:
            retake = rerolled(command, last.story, start, self._below)
        step = self._play(start, _scene_command(retake.keys), retake.kept, retake.begin)
        result = start.texts | {each.key: each.after for each in step.changes}
        changes = [Change(board.number, key, board.texts.get(key), result.get(key)) for key in board.texts | result]
        story = replace(step.story, revises=last.id, hero_points_spent=retake.payers)
        return Step(board.number, story, [each for each in changes if each.before != each.after])

    def founding(self) -> Step:
        """The first event of a campaign: an empty party."""
        board = Board(PARTY_SCENE, self._journal.sheets)
        board.scene = Scene("The party", board.sheets.key_of(load_ruleset(DEFAULT_RULES)), "party")
        return Step(PARTY_SCENE, Story({"do": "found"}), self._begin(board).finish(), "fixed")

    def _open(self, command: history.Open) -> list[Step]:
        journal = self._journal
        plan = command.encounter or self._plan_named(command.prepared or "")
        steps, party = [], journal.board(PARTY_SCENE)
        if journal.current != PARTY_SCENE and is_decided(before := journal.board(journal.current)):
            steps.append(self._end(before, history.End()))
            party = journal.boards_after(steps[0].changes).get(PARTY_SCENE, party)
        play = self._set_out(plan, party, command.prepared is not None, command.trial)
        story = Story({"do": command.do, "name": plan.name}, clock=play.scene.clock, lines=tuple(play.lines))
        return [*steps, Step(play.number, story, play.finish(), "fixed", current=play.number)]

    def _set_out(self, plan: Plan, party: Board, prepared: bool, trial: bool) -> Play:
        board = Board(max(self._journal.scenes()) + 1, self._journal.sheets)
        board.scene = Scene(plan.name, board.sheets.key_of(plan.ruleset), clock=party.scene.clock, trial=trial)
        board.scene.surprise = plan.surprise
        board.scene.tactics = json.dumps({side: each.as_table() for side, each in plan.tactics.items()})
        play = self._begin(board)
        play.heading(f"{plan.name}, under {plan.ruleset.title}")
        with located(plan.name):
            field(play, plan, party, prepared)
        return play

    def preview(self, plan: Plan, trial: bool) -> Board:
        play = self._set_out(plan, self._journal.board(PARTY_SCENE), not trial, trial)
        return Board(play.number, play.sheets).after((each.key, each.after) for each in play.finish())

    def _pause(self, fight: Board) -> Step:
        return self._aside(fight, history.Pause(), f"{fight.scene.name} is paused")._replace(current=PARTY_SCENE)

    def _resume(self, command: history.Resume) -> Step:
        paused = [number for number, scene in self._journal.scenes().items() if scene.status == "open"]
        if command.fight not in paused:
            raise unknown("paused fight", command.fight, map(str, paused))
        fight = self._journal.board(command.fight)
        return self._aside(fight, command, f"{fight.scene.name} goes on")._replace(current=command.fight)

    def _end(self, fight: Board, command: history.End) -> Step:
        closing, home = self._begin(fight), self._begin(self._journal.board(PARTY_SCENE))
        closing.scene.status = "ended"
        if command.keep_wounds and not fight.scene.trial:
            come_home(home, fight)
            tick(home, "start", ())
        lines = (Line("heading", f"{fight.scene.name} ends", "The fight is over"), *home.lines)
        story = Story(command.as_json(), fight.scene.round, fight.scene.clock, lines)
        return Step(fight.number, story, closing.finish() + home.finish(), lands=PARTY_SCENE, current=PARTY_SCENE)


def _scene_command(keys: dict[str, object]) -> SceneCommand:
    command = read_command(keys)
    assert isinstance(command, SceneCommand)
    return command
