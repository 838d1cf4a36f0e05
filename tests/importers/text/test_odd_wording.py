"""Small differences of wording and stray marks in a pasted stat block."""

import textwrap

import pytest

from tests.importers.actors import read

LINES = [
    "Fen Toad Creature 3",
    "Perception +9",
    "Str +3, Dex +1, Con +2, Int -4, Wis +1, Cha -2",
    "AC 18; Fort +11, Ref +8, Will +6",
    "HP 50",
    "Speed 20 feet",
    "Melee [one-action] jaws +11 (agile), Damage 1d10+5 piercing plus 1d4 acid",
    "Belch [two-actions] Each creature in a 15-foot cone takes 4d6 acid damage (DC 20 basic Reflex save).",
]
TOAD = "\n".join(LINES)


def with_hit_points(line):
    return read(TOAD.replace("HP 50", line))


@pytest.mark.parametrize("mark", ["◆ ", "1. ", "12) ", "•", "► ", "\u200e", "\ufeff", "\u2060", "\uf0b7 ", "\x1b[32m"])
@pytest.mark.parametrize("marked", [[6], [7], range(len(LINES))], ids=["strike", "ability", "all"])
def test_a_mark_before_a_line_changes_nothing(mark, marked):
    assert read("\n".join(mark * (index in marked) + line for index, line in enumerate(LINES))) == read(TOAD)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("AC 18;", "AC : 18 ;"),
        ("Toad Creature 3", "Toad (Creature 3)"),
        ("Toad Creature 3", "Toad — Creature Level 3"),
        ("+11 (agile)", "+11 to hit (agile)"),
        ("(agile),", "(agile,"),
        (" plus 1d4", " + 1d4"),
        ("Belch [two-actions]", "◆◆ Belch"),
    ],
)
def test_another_way_to_type_it_reads_the_same(clean, typed):
    assert read(TOAD.replace(clean, typed)) == read(TOAD)


def test_a_number_that_ends_a_wrapped_sentence_is_not_a_list_mark():
    assert (
        "DC 21. The"
        in read(f"{TOAD}\nGlue A creature is stuck until it makes DC\n21. The glue dries.").abilities[-1].text
    )


@pytest.mark.parametrize("typed", ["1,050", "1.050", "1\u202f050", "1050"])
def test_hit_points_may_have_a_thousands_separator(typed):
    assert with_hit_points(f"HP {typed}; Immunities fire").hp == 1050


@pytest.mark.parametrize(
    "typed",
    [
        "Resistances acid 10, all (except sonic) 5",
        "Resistances acid 10 and all damage 5 (except sonic)",
        "Resistance: 10 acid, all 5 [except sonic]",
        "Resist acid damage 10, all except sonic 5",
        "Resistance to acid (10), all 5 (except sonic",
    ],
)
@pytest.mark.parametrize("joint", ["; ", "\n"])
def test_resistances_are_read_however_they_are_worded(joint, typed):
    toad = with_hit_points(f"HP 50{joint}{typed}")
    assert (toad.resistances, toad.resistance_exceptions) == ({"acid": 10, "all": 5}, {"all": ("sonic",)})


def test_one_amount_may_serve_two_types():
    toad = with_hit_points("HP 50; Immunities poison and disease; Weaknesses fire and cold 5")
    assert (toad.immunities, toad.weaknesses) == (("poison", "disease"), {"fire": 5, "cold": 5})


def test_defenses_in_the_lore_after_a_stat_block_are_listed_and_not_applied():
    lore = "\nOlder Toads\nGive an old one these.\nResistances cold 20\nWeaknesses fire 10"
    toad = read(TOAD.replace("HP 50", "HP 50; Resistances cold 5") + lore)
    assert (toad.resistances, toad.weaknesses) == ({"cold": 5}, {})
    assert any(note.startswith("Resistances cold 20") for note in toad.not_modelled)


@pytest.mark.parametrize(
    "typed",
    [
        " (deactivated by fire or acid; Immunities poison",
        " (deactivated by fire or acid\nImmunities poison",
        " (Fire, Acid); Immunities poison",
        ", negated by fire or acid damage; Immunities poison",
        "; Immunities poison\nRegeneration It is deactivated by fire or acid.",
    ],
)
def test_what_stops_regeneration_is_found(typed):
    toad = with_hit_points(f"HP 50, regeneration 10{typed}")
    assert (toad.regeneration.stopped_by, toad.immunities) == (("fire", "acid"), ("poison",))


@pytest.mark.parametrize("typed", ["", " (deactivated by moonlight)"])
def test_regeneration_that_nothing_is_known_to_stop_is_listed(typed):
    notes = with_hit_points(f"HP 50, regeneration 10{typed}").not_modelled
    assert any(note.startswith("What stops its regeneration") for note in notes)


@pytest.mark.parametrize(
    ("line", "listed"),
    [
        ("Melee [one-action] tongue, Damage 1d4+2 acid", "Tongue"),
        ("Melee tongue +9, Damage 500d6 acid", "Tongue"),
        ("Melee tongue +9000, Damage 1d6 acid", "Tongue"),
        ("Spew [two-actions] Those in a 15-foot cone take 2d6 acid damage (DC 99999 basic Reflex save).", "Spew"),
    ],
)
def test_one_odd_line_is_listed_and_the_creature_is_kept(line, listed):
    toad = read(f"{TOAD}\n{line}")
    assert [harm.name for harm in (*toad.attack, *toad.power)] == ["Jaws", "Belch"]
    assert any(note.startswith(listed) for note in toad.not_modelled)


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("Shrug It Off", "[reaction] Trigger The toad is hit. Effect It croaks."),
        ("Sink into Mud", "(earth) The toad hides."),
        ("Slumber", "Usually, the toad is asleep."),
        ("Extra Reaction", "The toad reacts twice."),
    ],
)
def test_an_abilitys_name_is_found_without_bold_type(name, rest):
    assert read(f"{TOAD}\n{name} {rest}").abilities[-1].name == name


@pytest.mark.parametrize("width", range(40, 70, 3))
def test_wrapping_never_splits_an_ability(width):
    glue = (
        "Glue [one-action] The toad spits twice at one foe. These Strikes count as one. Slowed Creatures stay"
        " stuck until an ally cuts the glue, which has AC 15 and a fly Speed 10 feet. It lowers their resistances by 2."
    )
    wrapped = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in (*LINES, glue))
    assert read(wrapped) == read(f"{TOAD}\n{glue}")


def test_damage_may_add_dice_of_several_sizes():
    (jaws,) = read(TOAD.replace("1d10+5", "1d10+1d4 + 5")).attack
    assert (jaws.damage, jaws.type) == ("1d10+1d4+5", "piercing")
