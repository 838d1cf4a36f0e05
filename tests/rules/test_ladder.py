from hypothesis import example, given
from hypothesis import strategies as st

from scathe.rules.ladder import WIDEST_MARGIN, Row, make_ladder, row_at

starts = st.sets(st.integers(1 - WIDEST_MARGIN, WIDEST_MARGIN), min_size=1, max_size=6).map(sorted)


@given(starts=starts, margin=st.integers(-3 * WIDEST_MARGIN, 3 * WIDEST_MARGIN))
@example(starts=[1 - WIDEST_MARGIN, WIDEST_MARGIN], margin=WIDEST_MARGIN + 1)
@example(starts=[1 - WIDEST_MARGIN, WIDEST_MARGIN], margin=-WIDEST_MARGIN - 1)
def test_a_margin_comes_to_the_last_row_that_it_reaches(starts, margin):
    ladder = make_ladder((Row("any"),) * (len(starts) + 1), tuple(starts))
    assert row_at(ladder, margin) == sum(margin >= start for start in starts)
