"""A total gives the same result as the faces behind it, and one that the dice cannot make is refused."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.errors import ScatheError
from tests.table.cast import rolled, strike, table, told, total

PICK = strike("Pick", 10, "1d6+4", "piercing", traits=["deadly-d10"], plus={"fire": "1d6"})


@pytest.mark.parametrize(("called", "ac", "verdict"), [(30, 25, "critical hit"), (29, 25, "lands"), (11, 5, "misses")])
def test_a_total_that_only_a_natural_twenty_or_one_can_make_counts_as_one(called, ac, verdict):
    assert f": {verdict}" in told(table(cur={"ac": ac}).play(f"ada > cur : {called}"))


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        ("155", r"d20\+10, which cannot come to 155"),
        ("31", "say what the die shows"),
        ("30n2", "showing 2 comes to 12, not 30"),
        ("25 -5", "5 to 12, not -5"),
        ("25 155", "5 to 12, not 155"),
        ("30 8", "10 to 24 once it is doubled, not 8"),
    ],
)
def test_an_impossible_total_is_refused(dice, why):
    t = table()
    before = t.records()
    with pytest.raises(ScatheError, match=why):
        t.play(f"ada > cur : {dice}")
    assert t.records() == before


def test_a_question_about_critical_damage_says_so_and_refuses_a_total_that_is_already_doubled():
    t = table()
    t.play("ada > cur ask : n20")
    assert t.state()["waiting"].endswith("slashing damage (d8+4) for a critical hit; the table doubles it")
    with pytest.raises(ScatheError, match="give this roll alone"):
        t.play("16")
    with pytest.raises(ScatheError, match="showing 1 comes to 5, not 12"):
        t.play("12n1")
    assert total(t.play("8"), "damage") == 16


def test_a_damage_total_is_doubled_when_its_attack_is_rerolled_into_a_critical_hit():
    assert total(table().play("ada > cur : 25 9", "reroll : n20"), "damage") == 18


def test_a_total_for_a_named_roll_goes_to_that_roll():
    event = table(ada={"attack": [PICK]}).attack("Ada", "Cur", {"of": "fire", "total": 2}, {"of": "piercing"}, 15, 6)
    assert total(event, "damage") == 6 + 4 + 2


def test_the_gms_total_for_a_foe_includes_its_secret_effects():
    t = table()
    t.play("effect cur rage attack+2 secret")
    assert total(t.play("cur > ada : 22"), "attack") == 22


def test_totals_for_a_spell_are_its_damage_and_then_each_targets_save():
    burst = {"name": "Sound Burst", "damage": "2d10", "type": "sonic", "save": "fortitude", "dc": 20, "targets": 2}
    event = table(options={"check": "rolled"}, cur={"power": [burst]}).play("cur casts sound on ada, bo : 11 18 14")
    assert rolled(event) == ["sonic", "save", "save", "Toughness", "Toughness"]
    assert [value for label, value, _ in event.story.sums if label == "Fortitude"] == [18, 14]


TRAITS = st.sampled_from([[], ["deadly-d10"], ["fatal-d12"], ["deadly-2d8", "agile"]])
DAMAGE = st.sampled_from(["1d6+4", "2d8+3", "1d4", "1d8+1d6+2"])
OTHER_TYPES = st.dictionaries(st.sampled_from(["fire", "cold"]), st.sampled_from(["1d6", "2d4+1"]))
DEFENSES = st.sampled_from(
    [
        {},
        {"resistances": {"piercing": 3}, "weaknesses": {"fire": 5}},
        {"immunities": ["critical-hits"]},
        {"immunities": ["precision"]},
    ]
)


@st.composite
def attacks(draw):
    """A way to set the table, the attack to make at it, and the face of its d20."""
    weapon = strike("Pick", 10, draw(DAMAGE), "piercing", traits=draw(TRAITS), plus=draw(OTHER_TYPES))
    rules, defenses = draw(st.sampled_from(["pf2e-hp", "toughness"])), draw(DEFENSES)
    secrets = {"attack": draw(st.integers(-3, 3)), "damage": draw(st.integers(0, 3))}
    command = {"do": "attack", "attacker": "Ada", "target": "Cur", "sneak": draw(st.booleans())}
    command["modifiers"] = draw(st.sampled_from([{}, {"attack": 2}, {"damage": 2}]))

    def set_table():
        t = table(rules, ada={"attack": [weapon], "sneak_attack": "2d6"}, cur={"ac": 17, "hp": 300} | defenses)
        t.do("effect", target="Ada", name="omen", secret=True, modifiers=secrets)
        return t

    return set_table, command, draw(st.integers(1, 20) | st.just(20))


def play_by_faces(set_table, command, face, data):
    """The event, and each question with the faces that answered it."""
    t, rolls = set_table(), []
    event = t.apply(command | {"ask": "Ada"})
    while ask := event.story.ask:
        faces = [data.draw(st.integers(1, ask.sides)) for _ in range(ask.count)] if rolls else [face]
        rolls.append((ask, faces))
        event = t.do("answer", dice=faces)
    return results(t, event), rolls


def results(t, event):
    return t.state(), [(label, value) for label, value, _ in event.story.sums]


@settings(max_examples=60)
@given(attacks(), st.data())
def test_answering_with_totals_agrees_with_answering_with_faces(attack, data):
    set_table, command, _ = attack
    by_faces, rolls = play_by_faces(*attack, data)
    t = set_table()
    t.apply(command | {"ask": "Ada"})
    events = [t.do("answer", dice=[{"total": sum(faces) + ask.modifier}]) for ask, faces in rolls]
    assert rolls[0][0].modifier == 10
    assert results(t, events[-1]) == by_faces


@settings(max_examples=60)
@given(attacks(), st.data())
def test_one_total_for_each_damage_type_agrees_with_the_faces_or_is_refused_with_the_reason(attack, data):
    set_table, command, face = attack
    by_faces, rolls = play_by_faces(*attack, data)
    by_type = Counter()
    for ask, faces in rolls[1:]:
        damage_type = ask.label if ask.label in ("fire", "cold") else "piercing"
        by_type[damage_type] += (sum(faces) + ask.modifier) * (2 if ask.doubled else 1)
    t = set_table()
    try:
        event = t.apply(command | {"dice": [{"total": each} for each in (face + 10, *by_type.values())]})
    except ScatheError as error:
        assert t.card("Cur").combatant.immunities
        assert "a total is not enough" in str(error)
    else:
        assert results(t, event) == by_faces
