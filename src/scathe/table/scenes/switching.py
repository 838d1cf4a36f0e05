"""The steps that involve more than one scene: opening, pausing, resuming and ending fights."""

import json
from collections.abc import Callable
from dataclasses import replace

from scathe.encounters.loading import DEFAULT_RULES
from scathe.errors import ScatheError, located, unknown
from scathe.rulesets import load_ruleset
from scathe.table.commands import Command, combatants, fights, importing, rules_and_notes
from scathe.table.commands.base import NO_FIGHT
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board, Change
from scathe.table.model.events import Line, Story
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.model.scene import PARTY_SCENE, Scene
from scathe.table.rolls.roll_options import Rolling
from scathe.table.rolls.unused_entries import account_for_entries
from scathe.table.scenes.campaign_rules import choose_rules, note_as_replaced, rules_for
from scathe.table.scenes.hero_lookup import heroes_of
from scathe.table.scenes.merging_party_changes import merge_party_changes
from scathe.table.scenes.opening_fights import (
    is_played_as_a_trial,
    needs_a_choice_of_rules,
    populate_fight,
    recognise_heroes,
)
from scathe.table.scenes.party_updates import admit_newcomers, newcomers_of, update_party
from scathe.table.storage.journal import Journal, Step, logged_only
from scathe.table.views.status_text import health_in_words
from scathe.table.views.victory import is_decided

CATCH_UP = "catch_up"
"""The `do` of the event that merges the party's changes into a fight. It is not a command that the GM can give."""
INVOLVING_OTHER_SCENES = (CATCH_UP, fights.Keep.do, rules_and_notes.Rules.do, importing.Import.do)
"""The events that reach beyond their own scene, and so cannot be amended or rerolled."""


class Scenes:
    """Builds the steps that move between scenes.

    `begin` makes a `CommandContext` for a board, and `plan_named` finds a prepared fight by its name.
    """

    def __init__(
        self, journal: Journal, begin: Callable[..., CommandContext], plan_named: Callable[[str], PreparedFight]
    ) -> None:
        self._journal, self._begin, self._plan_named = journal, begin, plan_named

    @property
    def _party(self) -> Board:
        return self._journal.board(PARTY_SCENE)

    def first_step(self) -> Step:
        """The first event of a campaign, which makes an empty party."""
        board = Board(PARTY_SCENE, self._journal.snapshots)
        board.scene = Scene("The party", board.snapshots.key_of(load_ruleset(DEFAULT_RULES)), "party")
        return Step(PARTY_SCENE, Story({"do": "found"}), self._begin(board).finish(), "fixed")

    def open(self, command: fights.Open) -> list[Step]:
        journal = self._journal
        previous, party = journal.board(journal.current), self._party
        steps = []
        if previous.number != PARTY_SCENE and is_decided(previous):
            steps.append(self.end(fights.End()))
            party = journal.boards_after(steps[0].changes).get(PARTY_SCENE, party)
        plan = self._plan_to_open(command, party)
        context = self._build_fight(
            plan, party, command.prepared is not None, command.trial, Rolling(dice=command.dice)
        )
        for line in account_for_entries(context.dice):
            context.remind(line)
        context.scene.party_revision = journal.revision + len(steps)
        if previous.number != PARTY_SCENE:
            recognise_heroes(context, previous, party)
            context.remind(f"Fight {previous.number}, {previous.scene.name}, {'has ended' if steps else 'is paused'}")
        story = Story({"do": command.do, "name": plan.name}, clock=context.scene.clock, lines=tuple(context.lines))
        return [*steps, Step(context.number, story, context.finish(), "fixed", current=context.number)]

    def _plan_to_open(self, command: fights.Open, party: Board) -> PreparedFight:
        plan = command.encounter or self._plan_named(command.prepared or "")
        if command.rules == "campaign":
            return plan.model_copy(update={"ruleset": party.ruleset})
        if command.rules == "own" or command.encounter:
            return plan
        if not command.trial and needs_a_choice_of_rules(plan, party):
            raise ScatheError(
                f"{plan.name} was prepared under {plan.ruleset.name}, and wounds do not carry between that and the"
                f" campaign's {party.ruleset.name}; choose with `open {plan.name}, campaign rules` or"
                f" `open {plan.name}, own rules` (in JSON, 'rules' is campaign or own)"
            )
        return plan.model_copy(update={"ruleset": rules_for(plan, party)})

    def preview(self, plan: PreparedFight, trial: bool) -> Board:
        plan = plan.model_copy(update={"ruleset": rules_for(plan, self._party)})
        context = self._build_fight(plan, self._party, not trial, trial, Rolling())
        return Board(context.number, context.snapshots).after((change.key, change.after) for change in context.finish())

    def _build_fight(
        self, plan: PreparedFight, party: Board, prepared: bool, trial: bool, entered: Rolling
    ) -> CommandContext:
        board = Board(self._journal.last_scene + 1, self._journal.snapshots)
        board.scene = Scene(
            plan.name, board.snapshots.key_of(plan.ruleset), clock=party.scene.clock, notes=plan.description
        )
        board.scene.trial, board.scene.surprise = trial or is_played_as_a_trial(plan, party), plan.surprise
        board.scene.tactics = json.dumps({side: tactics.as_table() for side, tactics in plan.tactics.items()})
        context = self._begin(board, entered)
        context.heading(f"{plan.name}, under {plan.ruleset.title}")
        with located(plan.name):
            populate_fight(context, plan, party, prepared)
        if board.scene.trial and not trial:
            context.remind("This is an example, so it leaves your party and your rules as they are")
        elif not trial and heroes_of(party) and plan.ruleset.family != party.ruleset.family:
            context.remind(f"The campaign stays under {party.ruleset.name}, and wounds do not carry between the two")
        return context

    def _present_fight(self) -> Board:
        if self._journal.current == PARTY_SCENE:
            raise ScatheError(NO_FIGHT)
        return self._journal.board(self._journal.current)

    def pause(self, command: fights.Pause) -> Step:
        fight = self._present_fight()
        return logged_only(fight, command.as_json(), f"{fight.scene.name} is paused")._replace(current=PARTY_SCENE)

    def resume(self, command: fights.Resume) -> list[Step]:
        unfinished = sorted(self._journal.open_scenes())
        paused = [number for number in unfinished if number != self._journal.current]
        if command.fight is None and not paused:
            raise ScatheError("no fight is paused; open one")
        number = command.fight or paused[-1]
        if number not in unfinished:
            raise unknown("paused fight", number, map(str, paused))
        fight = self._journal.board(number)
        merging = self._merging_step(fight, self._party, self._journal.revision)
        step = logged_only(fight, command.as_json(), f"{fight.scene.name} goes on")
        lines = (*step.story.lines, *(line for update in merging for line in update.story.lines))
        return [*merging, step._replace(story=replace(step.story, lines=lines), current=number)]

    def end(self, command: fights.End) -> Step:
        """End the fight. The step is in the party's log as well as the fight's, and is undone from the party."""
        fight = self._present_fight()
        closing, party = self._begin(fight), self._begin(self._party)
        closing.scene.status = "ended"
        if command.keep_wounds and not fight.scene.trial:
            merge_party_changes(closing, self._party_known_to(fight), self._party)
            update_party(party, closing)
            _report_health(party)
        else:
            party.say("The party is as it was before it")
        lines = (Line("heading", f"{fight.scene.name} ends", "The fight is over"), *party.lines)
        story = Story(command.as_json(), fight.scene.round, fight.scene.clock, lines)
        return Step(
            fight.number, story, closing.finish() + party.finish(), undone_from=PARTY_SCENE, current=PARTY_SCENE
        )

    def keep(self, command: fights.Keep) -> Step:
        ended = sorted(self._journal.ended_scenes())
        if not ended:
            raise ScatheError("no fight has ended; end this one first")
        number = command.fight or ended[-1]
        if number not in ended:
            raise unknown("ended fight", number, map(str, ended))
        fight, party = self._journal.board(number), self._begin(self._party)
        if not newcomers_of(fight, party):
            raise ScatheError(f"{fight.scene.name} has no heroes who are new to the party; name another fight")
        party.heading(f"The heroes of {fight.scene.name} join the party")
        admit_newcomers(party, fight)
        _report_health(party)
        return Step(PARTY_SCENE, Story(command.as_json(), 0, party.scene.clock, tuple(party.lines)), party.finish())

    def with_other_scenes(self, command: Command, step: Step) -> list[Step]:
        """Extend a command's step with its effects on the other scene, which is the party or the current fight."""
        journal = self._journal
        if isinstance(command, rules_and_notes.Rules) and step.scene != PARTY_SCENE:
            return [self._with_campaign_rules(command, step)]
        adds_combatants = step.changes and step.story.command["do"] in (combatants.Join.do, importing.Import.do)
        if adds_combatants and step.scene != PARTY_SCENE:
            return [self._with_late_heroes(step)]
        changes_only_the_party = {change.scene for change in step.changes} == {PARTY_SCENE}
        if not changes_only_the_party or journal.current == PARTY_SCENE:
            return [step]
        party = journal.boards_after(step.changes)[PARTY_SCENE]
        # The command's own step comes last, since the caller is answered with the last one. So it is revision + 2.
        return [*self._merging_step(self._present_fight(), party, journal.revision + 2), step]

    def _with_campaign_rules(self, command: rules_and_notes.Rules, step: Step) -> Step:
        """Extend a change of rules in a fight to the campaign, if the campaign's rules are of the same family.

        A change of family rewrites every hero's record. So it can be made only between fights, where it is undone in
        order with the party's other commands.
        """
        fight, party = self._present_fight(), self._begin(self._party)
        if not (command.this_fight_only or fight.scene.trial):
            chosen = (command.ruleset or fight.ruleset).with_options(command.options)
            replaces_the_fights = bool(command.ruleset) or not heroes_of(party)
            if replaces_the_fights:
                note_as_replaced(party, fight.scene.ruleset)
            if chosen.family == party.ruleset.family:
                choose_rules(party, chosen if replaces_the_fights else party.ruleset.with_options(command.options))
        line = f"The campaign's rules are {party.ruleset.title}"
        story = replace(step.story, lines=(*step.story.lines, Line("reminder", line)))
        return step._replace(story=story, changes=[*step.changes, *party.finish()])

    def _with_late_heroes(self, step: Step) -> Step:
        """Give a party member who joins a fight in progress its wounds and its secret effects."""
        joined = self._journal.boards_after(step.changes)[step.scene]
        before = self._journal.board(step.scene).texts
        adds_a_hero = any(str(hero.id) not in before for hero in heroes_of(joined))
        merging = self._merging_step(joined, self._party, self._journal.revision) if adds_a_hero else []
        if not merging:
            return step
        after = {change.key: change.after for change in (*step.changes, *merging[0].changes)}
        changes = [Change(step.scene, key, before.get(key), text) for key, text in after.items()]
        story = replace(step.story, lines=(*step.story.lines, *merging[0].story.lines[1:]))
        return step._replace(story=story, changes=changes)

    def _party_known_to(self, fight: Board) -> Board:
        return self._journal.board_as_of(PARTY_SCENE, fight.scene.party_revision)

    def _merging_step(self, fight: Board, party: Board, revision: int) -> list[Step]:
        """The step that brings the fight up to date with `party`, which is the party at `revision`, if one is due."""
        if fight.scene.trial:
            return []
        context = self._begin(fight)
        context.heading("The heroes catch up with what has happened to the party")
        heroes = merge_party_changes(context, self._party_known_to(fight), party)
        if not heroes:
            return []
        for hero in heroes:
            if hero.is_here:
                context.say(f"{{}}: {health_in_words(context, hero)}", hero)
        context.scene.party_revision = revision
        story = Story({"do": CATCH_UP}, fight.scene.round, fight.scene.clock, tuple(context.lines))
        return [Step(fight.number, story, context.finish())]


def _report_health(party: CommandContext) -> None:
    for hero in party.present():
        party.say(f"{{}}: {health_in_words(party, hero)}", hero)
