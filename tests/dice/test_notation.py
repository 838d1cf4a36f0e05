import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe import ScatheError
from scathe.dice.notation import DiceSum, parse_dice


@given(st.lists(st.tuples(st.integers(1, 30), st.integers(1, 100)), max_size=3), st.integers(0, 999))
def test_dice_read_back_as_they_are_written(groups, flat):
    dice = DiceSum(tuple(groups), flat)
    assert parse_dice(str(dice)) == parse_dice(str(dice).upper().replace("+", " + ")) == dice


@pytest.mark.parametrize(
    ("written", "dice"),
    [("d8–1", DiceSum(((1, 8),), -1)), ("100d100", DiceSum(((100, 100),))), (10_000, DiceSum(flat=10_000))],
)
def test_any_dash_and_the_largest_numbers_are_read(written, dice):
    assert parse_dice(written) == dice


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("2d6 4", "is not dice"),
        ("2d6-1d4", "subtracts dice"),
        *((written, "out of range") for written in ("0d6", "60d6+41d4", "1d0", "1d101", "10001", "-1")),
    ],
)
def test_bad_dice_are_refused(written, message):
    with pytest.raises(ScatheError, match=message):
        parse_dice(written)
