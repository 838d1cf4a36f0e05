import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe.encounters.threat import threat_of
from scathe.errors import ScatheError
from scathe.lab.tuning import Goal, parse_goals
from tests.making import encounter, foe, hero

SEVERE = [Goal("death", 0.05, "severe"), Goal("rounds", 4, "severe")]


@pytest.mark.parametrize(
    ("text", "goals"),
    [
        ("a severe fight kills a hero 5% of the time and lasts 4 rounds", SEVERE),
        ("Severe: Death=5 %, ROUNDS=4.", SEVERE),
        ("in a sever fight, a hero dies 1 time in 20; it lasts 4 rounds", SEVERE),
        ("a severe fight lasts 4 rounds and kills a hero 5 percent of the time", SEVERE[::-1]),
        ("the party wins 87,5% of the time", [Goal("win", 0.875)]),
        ("kills every hero 2% of the time", [Goal("wipe", 0.02)]),
        ("I want severe encounters to kill one hero once in twenty, and to take about four rounds", SEVERE),
        ("a 1/20 chance of death", [Goal("death", 0.05)]),
        ("the party wins half the time", [Goal("win", 0.5)]),
        ("the party loses 10% of the time", [Goal("win", 0.9)]),
        ("we lose a hero 10% of the time", [Goal("death", 0.1)]),
        ("everyone dies 1% of the time", [Goal("wipe", 0.01)]),
        ("the party dies 2% of the time", [Goal("wipe", 0.02)]),
        ("moderate: win=99%, extreme: win=50%", [Goal("win", 0.99, "moderate"), Goal("win", 0.5, "extreme")]),
    ],
)
def test_a_goal_is_read_as_people_write_it(text, goals):
    assert parse_goals(text) == goals


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "asks for nothing"),
        ("make it scary", "one number"),
        ("death=5", "percentage"),
        ("death=101%", "percentage"),
        ("death=-5%", "percentage"),
        ("rounds=0", "from 1 to 100"),
        ("lasts 3 to 5 rounds", "one number"),
        ("a hero dies at most 5% of the time", "cannot be used in a goal"),
        ("the foes win 10%", "cannot be used in a goal"),
        ("no hero dies 95% of the time", "'no' cannot"),
        ("a hero doesn't die 95% of the time", "doesn't"),
        ("the enemy wins 20% of the time", "'enemy' cannot"),
        ("the troll dies 50% of the time", "'troll' cannot"),
        ("two heroes die 5% of the time", "one number"),
        ("fights last 10 minutes", "'minutes' cannot"),
        ("fights last 4 rounds or less", "'or' cannot"),
        ("up to 5% deaths", "'up to' cannot"),
        ("a hard fight lasts 4 rounds", "'hard' cannot.*The threats are trivial"),
        ("a severe or extreme fight lasts 4 rounds", "two threats"),
        ("rounds=4, " * 60, "longer than"),
    ],
)
def test_what_could_be_misread_is_refused(text, complaint):
    with pytest.raises(ScatheError, match=complaint):
        parse_goals(text)


@given(st.sampled_from(["win", "death", "wipe"]), st.integers(0, 100), st.sampled_from([None, "low", "extreme"]))
def test_a_goal_reads_back_from_its_own_words(figure, percent, threat):
    goal = Goal(figure, percent / 100, threat)
    assert parse_goals(str(goal)) == [goal]


@given(st.text() | st.lists(st.sampled_from(["win", "1", " in ", "0", "%", ",", ".", "severe", " "])).map("".join))
def test_any_text_gives_goals_in_range_or_a_refusal(text):
    try:
        goals = parse_goals(text)
    except ScatheError:
        return
    assert all(0 <= goal.target <= (100 if goal.figure == "rounds" else 1) for goal in goals)


@pytest.mark.parametrize(
    ("heroes", "level", "foes", "threat"),
    [(4, 3, 1, "trivial"), (4, 3, 2, "moderate"), (4, 6, 1, "severe"), (2, 3, 2, "extreme"), (4, None, 1, None)],
)
def test_threat_is_the_nearest_budget_for_the_partys_size(heroes, level, foes, threat):
    assert threat_of(encounter("soak", hero(count=heroes), foe(level=level, count=foes))) == threat
