import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe import ScatheError
from scathe.dice.notation import parse_dice
from scathe.roster.phrases import Bonus, Damage, ExtraDamage, Healing, Named, Removal, parse_phrase
from scathe.rules.numbers import SAVES, ModifierType
from tests.making_abilities import phrases

WORDS = "self: for until while or it its next turn 0 2d6 d +1 to and ac against the target (DC 20) up each damage prone"


@pytest.mark.parametrize(
    ("written", "meaning"),
    [
        ("2d6 poison", Damage(parse_dice("2d6"), "poison")),
        ("1d4 persistent bleed", Damage(parse_dice("1d4"), "bleed", persistent=True)),
        ("2d8 + 3 acid damage each turn", Damage(parse_dice("2d8+3"), "acid", each_turn=True)),
        ("10 temp hp", Healing(parse_dice(10), temporary=True)),
        ("drained 1 up to 4", Named("drained", parse_dice(1), 4)),
        ("flat-footed", Named("off-guard")),
        ("reduce sickened by 1", Removal("sickened", 1)),
        ("−1 status penalty to saves against magic", Bonus(-1, ModifierType.STATUS, SAVES, "magical")),
        ("+1d8 precision damage once a round", ExtraDamage(parse_dice("1d8"), True, False, True)),
    ],
)
def test_each_kind_of_phrase_is_read(written, meaning):
    assert parse_phrase(written).meaning == meaning


@given(phrases(has_save=True))
def test_letter_case_and_spaces_never_matter(written):
    assert parse_phrase(f" {written.upper().replace(' ', '  ')}\t") == parse_phrase(written)


@given(st.sampled_from(["prone", "slowed 1", "+1 to ac"]), st.integers(1, 999), st.integers(1, 99))
def test_what_is_added_to_a_phrase_leaves_its_meaning_alone(bare, minutes, dc):
    phrase = parse_phrase(f"self: {bare} against the target (DC {dc}) for {minutes} minutes or until it attacks")
    assert (phrase.meaning, phrase.on_user, phrase.between_them, phrase.dc) == (
        parse_phrase(bare).meaning,
        True,
        True,
        dc,
    )
    span = phrase.duration.span
    assert (span.count.flat * span.rounds_each, phrase.duration.until) == (10 * minutes, "attacks")


@given(st.text(max_size=30) | st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join))
def test_any_text_is_read_or_else_refused_as_a_phrase(written):
    try:
        parse_phrase(written)
    except ScatheError as refusal:
        message = str(refusal)
    else:
        return
    assert "phrase" in message
