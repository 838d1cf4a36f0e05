"""What holds over a whole campaign, whatever the GM does: a hero's wounds change only by a command that says so.

Each hero is followed by its identity and given Bruises, which only add up. The model counts, for each open fight and
for the party, how many Bruises a hero has been dealt there. It never looks at how the campaign carries them about.
"""

import shutil
import tempfile
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scathe.roster.combatant import Combatant
from scathe.table import PreparedFight
from scathe.table.scenes.hero_lookup import by_identity
from tests.table.cast import Table, pathfinder

HEROES = st.sampled_from([0, 1])
RAT = pathfinder("Rat", "foes")
PLANS = {
    "The party": [RAT],
    "Both by name": [pathfinder("Ada", "party"), pathfinder("Bo", "party"), RAT],
}


@dataclass
class Ledger:
    """`home` is each hero's Bruises in the party. `taken` is, for each open fight, the Bruises taken in it."""

    home: Counter = field(default_factory=Counter)
    taken: dict[int, Counter] = field(default_factory=dict)


class Campaigns(RuleBasedStateMachine):
    @initialize()
    def found(self):
        self.folder = Path(tempfile.mkdtemp())
        self.t = Table(self.folder / "campaign", seed=1)
        self.t.play("rules toughness")
        for name in ("Ada", "Bo"):
            self.t.do("join", combatant=pathfinder(name, "party"))
        for name, combatants in PLANS.items():
            self.t.prepared.keep(PreparedFight.read({"name": name, "ruleset": "toughness", "combatants": combatants}))
        self.identities = [member.identity for member in self.t.party.members]
        self.ledger, self.levels, self.lethality, self.renames = Ledger(), [3, 3], 0, 0
        self.before_last = None
        """The ledger before the last command, if that command is one which the next step may undo."""

    def teardown(self):
        if hasattr(self, "t"):
            self.t.close()
            shutil.rmtree(self.folder)

    def hero(self, index, board):
        return by_identity(board.members)[self.identities[index]]

    def give(self, command, party=False, can_undo=False):
        self.t.apply(command, party=party)
        self.before_last = (deepcopy(self.ledger), party) if can_undo else None

    @precondition(lambda self: len(self.ledger.taken) < 3)
    @rule(plan=st.sampled_from(list(PLANS)))
    def open(self, plan):
        self.give({"do": "open", "prepared": plan})
        self.ledger.taken[self.t.board.number] = Counter()

    @precondition(lambda self: self.t.in_a_fight)
    @rule()
    def pause(self):
        self.give("pause")

    @precondition(lambda self: self.ledger.taken)
    @rule(data=st.data())
    def resume(self, data):
        self.give({"do": "resume", "fight": data.draw(st.sampled_from(sorted(self.ledger.taken)))})

    @precondition(lambda self: self.t.in_a_fight)
    @rule(keep_wounds=st.booleans())
    def end(self, keep_wounds):
        number = self.t.board.number
        self.give({"do": "end", "keep_wounds": keep_wounds}, can_undo=True)
        taken = self.ledger.taken.pop(number)
        if keep_wounds:
            self.ledger.home.update(taken)

    @rule(index=HEROES, party=st.booleans())
    def bruise(self, index, party):
        board = self.t.party if party else self.t.board
        hero = self.hero(index, board)
        command = {"do": "condition", "target": hero.name, "name": "bruised", "value": hero.state.bruised + 1}
        self.give(command, party, can_undo=True)
        self.ledger.taken.get(board.number, self.ledger.home)[index] += 1

    @rule()
    def rest(self):
        """A rest clears the Bruises that the party has, and not those that are still out in a fight."""
        self.give({"do": "rest", "kind": "short"}, party=True, can_undo=True)
        self.ledger.home.clear()

    @rule(index=HEROES, party=st.booleans())
    def rename(self, index, party):
        self.renames += 1
        hero = self.hero(index, self.t.party if party else self.t.board)
        self.give({"do": "edit", "target": hero.name, "name": f"Name{self.renames}"}, party, can_undo=True)

    @rule(index=HEROES, gain=st.sampled_from([-1, 1]))
    def import_under_the_first_name(self, index, gain):
        level = min(self.levels[index] + gain, 20)
        self.t.keep([Combatant.read(pathfinder(f"{('Ada', 'Bo')[index]} (Level {level})", "party", level=level))])
        self.levels[index], self.before_last = max(level, self.levels[index]), None

    @rule(lethality=st.integers(0, 3), party=st.booleans())
    def change_rules(self, lethality, party):
        self.give({"do": "rules", "options": {"lethality": lethality}}, party)
        self.lethality = lethality

    @rule()
    def restart(self):
        self.t.close()
        self.t = Table(self.folder / "campaign", seed=1)

    @precondition(lambda self: self.before_last)
    @rule(redo=st.booleans())
    def undo(self, redo):
        (before, party), after = self.before_last, self.ledger
        self.give("undo", party)
        self.ledger = before
        if redo:
            self.check_wounds()
            self.give("redo", party)
            self.ledger = after

    @invariant()
    def check_wounds(self):
        for board in self.t.boards:
            taken = self.ledger.taken.get(board.number, Counter())
            found = [self.hero(index, board).state.bruised for index in (0, 1)]
            assert found == [self.ledger.home[index] + taken[index] for index in (0, 1)]

    @invariant()
    def the_party_is_the_same_two_at_their_latest_levels(self):
        assert [member.identity for member in self.t.party.members] == self.identities
        for board in self.t.boards:
            assert [board.combatant(self.hero(index, board)).level for index in (0, 1)] == self.levels

    @invariant()
    def the_rules_are_the_last_that_were_chosen(self):
        assert self.t.party.ruleset.options.lethality == self.lethality
        assert self.t.preview(self.t.prepared.get("The party")).ruleset == self.t.party.ruleset


TestCampaigns = Campaigns.TestCase
TestCampaigns.settings = settings(max_examples=15, stateful_step_count=30, deadline=None, derandomize=True)
