"""What holds after any commands at all, in any order."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scathe.errors import ScatheError
from scathe.table import COMMANDS as KINDS
from scathe.table.views.cards import cards_of
from scathe.table.views.lab_input import snapshot
from scathe.table.views.reminders import due_now
from tests.table.cast import encounter, pathfinder, soak, table

NAMES = st.sampled_from(["Ada", "Bo", "Cur", "Dux 1", "Dux 2", "Eel"])
DICE = st.lists(st.integers(1, 20) | st.none() | st.fixed_dictionaries({"total": st.integers(0, 35)}), max_size=1)
EEL = pathfinder("Eel", "foes") | soak("Eel", "foes")
SPIDER = {"important": True, "features": ["grab"], "reactions": ["reactive strike", "ferocity"]}
SPIDER |= {"affliction": [{"name": "Venom", "dc": 20, "stages": [["2d6 poison"], ["3d6 poison", "paralyzed"]]}]}
CONDITIONS = ["dying", "doomed", "asleep", "unconscious", "dead", "slowed", "bloodied", "hits", "stunned", "drained"]


def command(do, optional=None, **keys):
    return st.fixed_dictionaries({"do": st.just(do)} | keys, optional=optional or {})


ROLLING = {"dice": DICE, "ask": st.just(["party"]), "hero_points": st.booleans(), "shield_block": st.booleans()}
UNTIL = {"until": st.fixed_dictionaries({"edge": st.sampled_from(["start", "end"]), "of": NAMES})}
ABOUT_THE_ORDER = st.one_of(
    command("move", target=NAMES, initiative=st.integers(0, 25)),
    command("move", target=NAMES, before=NAMES),
    command("leave", target=NAMES),
    command("join", combatant=st.just(EEL)),
    command("damage", target=NAMES, amount=st.integers(20, 32)),
    command("heal", target=NAMES, amount=st.integers(0, 30)),
)
COMMANDS = st.one_of(
    ABOUT_THE_ORDER,
    command("next", ROLLING),
    command("attack", ROLLING, attacker=NAMES, target=NAMES),
    command("volley", ROLLING, attackers=st.just("foes"), targets=st.just("party")),
    command("area", ROLLING, targets=st.just("all"), amount=st.just("4d6"), save=st.just("will"), dc=st.just(20)),
    command("condition", UNTIL, target=NAMES, name=st.sampled_from(CONDITIONS), value=st.integers(0, 3)),
    command("condition", target=NAMES, name=st.just("persistent"), type=st.just("fire"), value=st.integers(0, 9)),
    command("effect", UNTIL, target=NAMES, name=st.just("ward"), modifiers=st.just({"defense": 1})),
    command("action", ROLLING, user=NAMES, target=NAMES, action=st.sampled_from(["trip", "grapple", "demoralize"])),
    command("action", ROLLING, user=NAMES, action=st.sampled_from(["escape", "stand", "take cover", "sustain"])),
    command("power", ROLLING, user=st.just("Cur"), target=NAMES, power=st.sampled_from(["grab", "reactive strike"])),
    command("affliction", {"stage": st.integers(0, 2)}, target=NAMES, name=st.just("Venom")),
    command("temp_hp", target=NAMES, amount=st.integers(0, 9)),
    command("amend", change=st.just({"choices": [True]})),
    command("patch_up", minutes=st.just(30)),
    command("edit", target=NAMES, stats=st.fixed_dictionaries({"hp": st.integers(1, 50)})),
    command("amend", change=st.fixed_dictionaries({"target": NAMES})),
    command("resume", fight=st.integers(1, 2)),
    command("rules", ruleset=st.sampled_from(["soak", "toughness", "pf2e-hp"])),
    *(command(do, target=NAMES) for do in ("treat", "first_aid", "assist", "act", "turn", "shield", "wake")),
    *map(
        command, ("start", "delay", "rest", "undo", "redo", "answer", "cancel", "reroll", "end", "pause", "aftermath")
    ),
)


class AnyCommands(RuleBasedStateMachine):
    rules_in_force = ""

    @initialize()
    def sit_down(self):
        horde = {"template": "horde", "count": 2, "reinforcements": {"total": 4}}
        hero = {"hero_points": 1, "shield": {"hardness": 5}}
        self.t = table(self.rules_in_force, order=["all"], ada=hero, dux=horde, cur=SPIDER)

    def attempt(self, said):
        """The event, if the command is not refused."""
        t = self.t
        before, revision, board = t.records(), t.revision, t.board
        dead = {each.id for each in board.members if each.state.dead}
        try:
            event = t.apply(said)
        except ScatheError:
            assert (t.records(), t.revision, t.board) == (before, revision, board)
            return None
        if said["do"] not in ("amend", "reroll", "answer"):
            assert not dead & {each.who for each in event.story.answers}
        if event.standing == "done":
            after = t.records()
            t.play("undo")
            assert t.records() == before
            t.play("redo")
            assert t.records() == after
        return event

    @rule(commands=st.lists(COMMANDS, min_size=1, max_size=4))
    def give(self, commands):
        for each in commands:
            self.attempt(each)

    @precondition(lambda self: not self.t.in_a_fight and not self.t.waiting)
    @rule()
    def open_another(self):
        self.t.open(encounter(self.rules_in_force))
        self.attempt({"do": "start"})

    @precondition(lambda self: self.t.board.scene.round and not self.t.waiting)
    @rule(disturbances=st.lists(ABOUT_THE_ORDER, max_size=4))
    def play_a_round_while_others_move(self, disturbances):
        """Whoever is left alone has exactly one turn in it, and nobody has two."""
        t = self.t
        last_round = t.board.scene.round
        while t.board.scene.round == last_round:
            if not self.attempt({"do": "next"}):
                return
        disturbed = tuple(each["target"] for each in disturbances if "target" in each)
        able = {
            each.member.id
            for each in cards_of(t.board)
            if each.takes_turns and not each.member.name.startswith(disturbed)
        }
        taken = Counter()
        while t.board.scene.round == last_round + 1 and t.board.scene.turn >= 0:
            turn = t.board.scene.turn
            taken[turn] += 1
            if disturbances:
                self.attempt(disturbances.pop())
            if (t.board.scene.turn, t.board.scene.round) == (turn, last_round + 1) and not self.attempt({"do": "next"}):
                return
            assert t.board.scene.turn != turn or t.board.scene.round > last_round + 1 or not t.card(t.turn).takes_turns
            if t.board.scene.turn == turn:
                break
        assert max(taken.values()) == 1
        assert able <= taken.keys()

    @invariant()
    def the_log_adds_up_to_the_state(self):
        replayed = self.t.replayed()
        assert replayed == self.t.records()
        board = self.t.board
        assert {(board.number, key): text for key, text in board.texts.items()}.items() <= replayed.items()

    @invariant()
    def every_rank_is_named_and_all_can_be_shown(self):
        board = self.t.board
        assert sorted(self.t.order) == sorted(self.t.state()["combatants"]) == sorted(snapshot(board).names)
        assert all(due_now(board))
        for card in cards_of(board):
            state = card.member.state
            assert Counter(each.mark for each in card.member.wounds)["bloodied"] == state.bloodied
            assert state.unconscious >= bool(state.dying or state.dead or state.asleep)


@pytest.mark.parametrize("rules", ["toughness", "soak-harsh", "pf2e-hp", "d20-hp", "mm3", "true20"])
def test_any_commands(rules):
    machine = type("Machine", (AnyCommands,), {"rules_in_force": rules})
    run_state_machine_as_test(machine, settings=settings(max_examples=15, stateful_step_count=20))


PLAUSIBLE = [
    "Ada",
    "Cur",
    "foes",
    "fire",
    "dying",
    "persistent",
    "2d6",
    "soak",
    "reflex",
    "end",
    "attack",
    "\ud800",
    "{}",
]
SCALARS = st.none() | st.booleans() | st.integers(-2, 30) | st.integers() | st.floats() | st.sampled_from(PLAUSIBLE)
KEYS = st.sampled_from([*PLAUSIBLE, "to", "value", "total", "row", "of", "name", "hp", "ac", "side", "count", "dice"])
VALUES = SCALARS | st.lists(SCALARS | st.dictionaries(KEYS, SCALARS, max_size=2), max_size=2)
VALUES |= st.dictionaries(KEYS, VALUES, max_size=2)
WORKING = {"target": "Cur", "attacker": "Ada", "attackers": "party", "user": "Ada", "amount": 9, "name": "dying"}
WORKING |= {"feet": 20, "minutes": 5, "combatant": EEL, "text": "", "change": {}, "fight": 1}
WORKING |= {"action": "trip", "ability": "Gas", "check": "will"}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
@settings(max_examples=25)
@given(data=st.data())
def test_any_json_is_done_or_refused_without_a_traceback(kind, data):
    t = table(ada={"power": [{"name": "Zap", "damage": 3}], "abilities": [{"name": "Gas", "text": "2d6, DC 9 Will"}]})
    t.attack("Ada", "Cur")
    needed = {key: WORKING[key] for key, field in kind.model_fields.items() if field.is_required() or key == "target"}
    odd = data.draw(st.dictionaries(st.sampled_from([*kind.model_fields, "dice"]), VALUES, max_size=2))
    with suppress(ScatheError):
        t.apply({"do": kind.do} | needed | odd)
    assert len(cards_of(t.board)) == len(t.order)
