from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from scathe.dice.stream import Stream, begin, faces, roll


@pytest.mark.parametrize(("count", "sides"), [(1, 20), (3, 6), (5, 4), (2, 100)])
def test_dice_that_share_a_draw_are_fair_and_independent(count, sides):
    stream = Stream()
    begin(stream, 1, 1)
    seen = Counter(faces(stream, count, sides) for _ in range(20 * sides**count))
    assert chisquare([seen[each] for each in product(range(1, sides + 1), repeat=count)]).pvalue > 0.001


@given(count=st.integers(1, 100), sides=st.integers(1, 100), seed=st.integers(0, 2**64 - 1))
def test_a_roll_is_the_sum_of_the_faces_that_a_replay_shows(count, sides, seed):
    summed, shown = Stream(), Stream()
    for stream in (summed, shown):
        begin(stream, seed, 1)
    each = faces(shown, count, sides)
    assert (roll(summed, count, sides), count, summed.position) == (sum(each), len(each), shown.position)
