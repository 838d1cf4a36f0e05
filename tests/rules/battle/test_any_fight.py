"""What must hold of every simulated fight, played in plain Python."""

from dataclasses import is_dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe import ScatheError, play_fight
from scathe.dice.ledger import Ledger
from scathe.lab.simulation.setup import deploy
from scathe.rules.battle.day import play_day
from scathe.rules.dice import NONE
from scathe.rules.effects.status import MAX_ROUNDS, can_fight
from scathe.rules.hints import Scratch
from scathe.rules.state import MAX_EFFECTS
from scathe.rulesets import preset_names
from tests.making import battles, encounter, foe, hero

UNWRITTEN = object()


class Checked:
    """Compiled code would read some other memory where Python counts from the end, or finds last fight's number."""

    def __getitem__(self, index):
        assert isinstance(index, slice) or index >= 0, "NONE was used as an index"
        item = super().__getitem__(index)
        assert item is not UNWRITTEN, "working space was read before it was written"
        return item


class CheckedTuple(Checked, tuple):
    pass


class CheckedList(Checked, list):
    def __setitem__(self, index, item):
        assert isinstance(index, slice) or index >= 0, "NONE was used as an index"
        super().__setitem__(index, item)


def checked(value, copies):
    """A copy of a record in which every list and tuple is `Checked`. `copies` keeps what is shared so."""
    if isinstance(value, int | str):
        return value
    if id(value) not in copies:
        copy = value
        if isinstance(value, Scratch) and value and isinstance(value[0], int):
            copy = CheckedList([UNWRITTEN] * len(value))
        elif type(value) in (list, Scratch, tuple):
            copy = (CheckedTuple if type(value) is tuple else CheckedList)(checked(item, copies) for item in value)
        elif is_dataclass(value):
            copy = object.__new__(type(value))
            for name in value.__dataclass_fields__:
                object.__setattr__(copy, name, checked(getattr(value, name), copies))
        copies[id(value)] = copy
    return copies[id(value)]


def order_of(fight):
    order, who = [], fight.first
    while who != NONE and len(order) <= len(fight.fighters):
        order.append(who)
        who = fight.fighters[who].after
    return order


def play_and_check(encounters, random):
    day = deploy(encounters)
    day = checked(day, {})
    play_day(Ledger(random.randrange), day)
    battle = day.battles[day.outcome.fights - 1]
    fight, order = battle.fight, order_of(battle.fight)
    able = [fighter for fighter in fight.fighters if can_fight(fight.rules, fighter)]
    assert len({fighter.side for fighter in able}) == battle.sides_standing
    assert battle.sides_standing < 2 or fight.round == MAX_ROUNDS
    assert len(order) == len(set(order))
    assert {fighter.who for fighter in able} <= set(order)


QUICK_RULES = ("toughness-balanced", "pf2e-hp", "soak-harsh")
"""Each ruleset takes over a second, so the quick checks try only these."""


@pytest.mark.parametrize(
    "rules", [pytest.param(name, marks=() if name in QUICK_RULES else pytest.mark.slow) for name in preset_names()]
)
@settings(max_examples=20)
@given(data=st.data(), random=st.randoms(use_true_random=True), length=st.integers(1, 2))
def test_every_fight_ends_with_its_counts_right_and_reads_no_stray_memory(rules, data, random, length):
    play_and_check([data.draw(battles(rules))] * length, random)


def test_a_regenerating_loser_who_could_never_recover_does_not_roll_for_ever():
    troll = foe(hp=5, regeneration={"amount": 1}, recovery_bonus=-100, attack=[])
    assert play_fight(encounter("pf2e-hp", hero(), troll), seed=1).winner == "party"


def test_more_effects_than_slots_are_refused():
    values = range(1, MAX_EFFECTS // 2 + 1)
    riders = {
        "on_hit": [f"clumsy {value}" for value in values],
        "on_critical": [f"stupefied {value}" for value in values],
    }
    made = encounter("pf2e-hp", hero(attack=[{"bonus": 99, "damage": 1} | riders]), foe(conditions=["dazzled"]))
    with pytest.raises(ScatheError, match=f"more than {MAX_EFFECTS} effects at once"):
        play_fight(made, seed=1)
