import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe.dice.notation import DiceSum
from scathe.importers.text.damage_lines import Part, harm_keys, parts_and_effects
from scathe.rules.tags import DAMAGE_TYPES
from tests.importers.actors import read, refusal

DICE = st.builds(DiceSum, st.tuples(st.tuples(st.integers(1, 20), st.sampled_from([4, 6, 12]))), st.integers(-3, 30))
PARTS = st.lists(
    st.builds(
        Part, DICE, st.sampled_from([each for each in DAMAGE_TYPES if each != "bleed"]), st.booleans(), st.just(False)
    ),
    min_size=1,
    max_size=4,
)


@given(PARTS, st.sampled_from([" plus ", ", ", " and ", ", and "]), st.sampled_from("-–−"))
def test_worded_damage_reads_back(parts, joint, minus):
    worded = [f"{each.dice} {'persistent ' * each.persistent}{each.type}".replace("-", minus) for each in parts]
    assert parts_and_effects(joint.join([*worded, "Grab"])) == (parts, ["Grab"])


def test_the_weapons_own_damage_is_the_main_one_even_if_smaller():
    parts, _ = parts_and_effects("3d8 fire plus 1d6+6 piercing plus 1d4 precision")
    assert harm_keys(parts) == {"damage": "1d6+1d4+6", "type": "piercing", "plus": {"fire": "3d8"}}


def test_damage_with_a_condition_is_an_effect():
    assert parts_and_effects("1d8 slashing, plus 2d6 fire vs. plants")[1] == ["2d6 fire vs. plants"]


@pytest.mark.parametrize("pip", ["◆", "❖", "♦\N{VARIATION SELECTOR-16}", "◆ "])
def test_any_diamond_is_an_action(pip):
    blast = f"Spew {pip * 3} It deals 2d6 acid damage in a 15-foot cone (DC 17 basic Reflex save)."
    toad = read(f"Toad Creature 1\nAC 15\nHP 24\nMelee {pip} jaws +8, Damage 1d8+2 piercing\n{blast}")
    assert (toad.attack[0].name, toad.power[0].name, toad.power[0].actions) == ("Jaws", "Spew", 3)


TOAD = (
    "Perception +7",
    "Str +2, Dex +4, Con +1, Int +0, Wis +0, Cha +0",
    "AC 18; Fort +7, Ref +10, Will +5",
    "HP 30; Immunities poison; Weaknesses fire 3",
    "Resistances all damage 2 (except force; double resistance vs. non-magical)",
    "Melee jaws +10 (agile), Damage 1d6+4 piercing",
    "Ranged spit +9, Damage 1d6 acid",
)


@pytest.mark.parametrize("lowered", [*([place] for place in range(len(TOAD))), range(len(TOAD))])
def test_a_stat_block_typed_in_lower_case_loses_nothing(lowered):
    typed = [line.lower() if place in lowered else line for place, line in enumerate(TOAD)]
    toad = read("\n".join(["Toad Creature 2", *typed]))
    assert toad == read("\n".join(["Toad Creature 2", *TOAD]))
    assert (toad.weaknesses, toad.resistance_doubled, len(toad.attack)) == ({"fire": 3}, {"all": ("non-magical",)}, 2)


def test_with_no_capitals_an_ability_cannot_be_told_from_a_wrapped_line_and_is_refused():
    typed = "Toad Creature 2\n" + "\n".join([*TOAD, "Speed 20 feet", "Spew [two-actions] 2d6 acid damage"]).lower()
    assert "'spew [2] 2d6 acid damage' may begin an entry" in refusal(typed)


def test_a_wrapped_sentence_that_starts_like_an_entry_goes_on():
    sentence = "Hex The target loses its\nresistances to fire, and takes -1 to\nranged attacks for 1d4 rounds."
    toad = read("\n".join(["Toad Creature 2", *TOAD, sentence]))
    assert (toad.resistances, len(toad.attack), toad.abilities[-1].text.endswith("rounds.")) == ({"all": 2}, 2, True)


def test_sneak_attack_is_read_with_a_capital_d():
    assert read("\n".join(["Toad Creature 2", *TOAD, "Sneak Attack It deals 1D6 more."])).sneak_attack == "1d6"


def test_damage_in_capitals_keeps_every_part():
    parts, effects = parts_and_effects("2D8+7 PIERCING PLUS 1D6 ACID AND GRAB")
    assert ([(str(each.dice), each.type) for each in parts], effects) == (
        [("2d8+7", "piercing"), ("1d6", "acid")],
        ["GRAB"],
    )


def test_an_icon_in_brackets_may_have_capitals():
    assert read("\n".join(["Toad Creature 2", *TOAD]).replace("Melee", "Melee [One-Action]")).attack[0].name == "Jaws"
