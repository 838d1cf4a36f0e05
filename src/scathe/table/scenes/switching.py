"""The steps that change which scene is being played: opening, pausing, resuming and ending fights."""

import json
from collections.abc import Callable

from scathe.encounters.loading import DEFAULT_RULES
from scathe.errors import ScatheError, located, unknown
from scathe.rulesets import load_ruleset
from scathe.table.commands import history
from scathe.table.commands.base import NO_FIGHT
from scathe.table.engine.context import CommandContext
from scathe.table.engine.durations import tick
from scathe.table.model.board import Board
from scathe.table.model.events import Line, Story
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.model.records import PARTY_SCENE, Scene
from scathe.table.scenes.party import come_home, set_out
from scathe.table.storage.journal import Journal, Step, aside
from scathe.table.views.summary import health_in_words, is_decided


class Scenes:
    """`begin` starts work on a copy of a board."""

    def __init__(
        self, journal: Journal, begin: Callable[[Board], CommandContext], plan_named: Callable[[str], PreparedFight]
    ) -> None:
        self._journal, self._begin, self._plan_named = journal, begin, plan_named

    def founding(self) -> Step:
        """The first event of a campaign: an empty party."""
        board = Board(PARTY_SCENE, self._journal.sheets)
        board.scene = Scene("The party", board.sheets.key_of(load_ruleset(DEFAULT_RULES)), "party")
        return Step(PARTY_SCENE, Story({"do": "found"}), self._begin(board).finish(), "fixed")

    def open(self, command: history.Open) -> list[Step]:
        journal = self._journal
        plan = command.encounter or self._plan_named(command.prepared or "")
        before, party = journal.board(journal.current), journal.board(PARTY_SCENE)
        steps = []
        if before.number != PARTY_SCENE and is_decided(before):
            steps.append(self.end(history.End()))
            party = journal.boards_after(steps[0].changes).get(PARTY_SCENE, party)
        context = self._set_out(plan, party, command.prepared is not None, command.trial)
        if before.number != PARTY_SCENE:
            context.remind(f"Fight {before.number}, {before.scene.name}, {'has ended' if steps else 'is paused'}")
        story = Story({"do": command.do, "name": plan.name}, clock=context.scene.clock, lines=tuple(context.lines))
        return [*steps, Step(context.number, story, context.finish(), "fixed", current=context.number)]

    def preview(self, plan: PreparedFight, trial: bool) -> Board:
        context = self._set_out(plan, self._journal.board(PARTY_SCENE), not trial, trial)
        return Board(context.number, context.sheets).after((each.key, each.after) for each in context.finish())

    def _set_out(self, plan: PreparedFight, party: Board, prepared: bool, trial: bool) -> CommandContext:
        board = Board(max(self._journal.scenes()) + 1, self._journal.sheets)
        board.scene = Scene(plan.name, board.sheets.key_of(plan.ruleset), clock=party.scene.clock, trial=trial)
        board.scene.surprise = plan.surprise
        board.scene.tactics = json.dumps({side: each.as_table() for side, each in plan.tactics.items()})
        context = self._begin(board)
        context.heading(f"{plan.name}, under {plan.ruleset.title}")
        with located(plan.name):
            set_out(context, plan, party, prepared)
        return context

    def _present_fight(self) -> Board:
        if self._journal.current == PARTY_SCENE:
            raise ScatheError(NO_FIGHT)
        return self._journal.board(self._journal.current)

    def pause(self, command: history.Pause) -> Step:
        fight = self._present_fight()
        return aside(fight, command.as_json(), f"{fight.scene.name} is paused")._replace(current=PARTY_SCENE)

    def resume(self, command: history.Resume) -> Step:
        unfinished = [number for number, scene in self._journal.scenes().items() if scene.status == "open"]
        paused = [number for number in unfinished if number != self._journal.current]
        if command.fight is None and not paused:
            raise ScatheError("no fight is paused; open one")
        number = command.fight or paused[-1]
        if number not in unfinished:
            raise unknown("paused fight", number, map(str, paused))
        fight = self._journal.board(number)
        return aside(fight, command.as_json(), f"{fight.scene.name} goes on")._replace(current=number)

    def end(self, command: history.End) -> Step:
        """It is in the party's log as well as the fight's, and is undone from there."""
        fight = self._present_fight()
        closing, home = self._begin(fight), self._begin(self._journal.board(PARTY_SCENE))
        closing.scene.status = "ended"
        if command.keep_wounds and not fight.scene.trial:
            come_home(home, fight)
            tick(home, "start", ())
            for hero in home.present():
                home.say(f"{{}}: {health_in_words(home, hero)}", hero)
        else:
            home.say("The party is as it was before it")
        lines = (Line("heading", f"{fight.scene.name} ends", "The fight is over"), *home.lines)
        story = Story(command.as_json(), fight.scene.round, fight.scene.clock, lines)
        return Step(fight.number, story, closing.finish() + home.finish(), lands=PARTY_SCENE, current=PARTY_SCENE)
