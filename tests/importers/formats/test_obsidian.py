"""The ways in which shared Obsidian vaults lay out a stat block."""

import json

import pytest

from tests.importers.actors import read

NUMBERS = """name: Bog Warden
level: 6
size: Large
trait_01: Plant
ac: 22
hp: 90
attacks:
  - name: Melee strike
    desc: "Claw +15 (`pf2:1`) (agile), **Damage** 2d6+6 slashing 1d4 acid"
"""


def with_entries(*entries):
    """A warden whose `abilities_bot` has these pairs of a name and a text."""
    listed = json.dumps([{"name": name, "desc": text} for name, text in entries])
    return read(f"```statblock\n{NUMBERS}abilities_bot: {listed}\n```")


def test_a_stat_block_can_be_in_the_properties_of_a_note():
    warden = read(f"---\nstatblock: true\n{NUMBERS}---\nIt lurks.\n```statblock\ncreature: Bog Warden\n```")
    assert warden == read(f"---\nstatblock: true\n{NUMBERS}---\n") == with_entries()
    assert (warden.traits, warden.hp) == (("large", "plant"), 90)


def test_a_strike_can_have_its_icon_in_brackets_and_no_word_between_its_kinds_of_damage():
    (claw,) = with_entries().attack
    assert (claw.name, claw.traits, claw.damage, claw.plus) == ("Claw", ("agile",), "2d6+6", {"acid": "1d4"})


def test_each_stage_can_be_an_entry_of_its_own():
    warden = with_entries(
        ("Bog Rot", "(disease) Saving Throw DC 20 Fortitude"),
        ("Stage 1", "sickened 1 (1 round)"),
        ("Stage 2", "sickened 2 (1 round)"),
    )
    assert warden.affliction[0].stages == (("sickened 1",), ("sickened 2",))


def test_line_breaks_and_an_exporters_words_are_passed_over():
    text = (
        "`pf2:1` **Requirements** The warden has a creature grabbed <br> **Effect** The target must succeed at a"
        " DC 20 Will check save or fall prone. The warden regains 2d4 healing Hit Points."
    )
    (power,) = with_entries(("Wring", text)).power
    assert (power.requires, power.save, power.failure[0]) == (("holding",), "will", "prone")
    assert "self: heal 2d4" in power.phrases()


@pytest.mark.parametrize(
    ("name", "numbers", "glossary"),
    [
        ("Trample", "`pf2:3` Small or smaller, claw, DC 20", "The monster moves, and each one in its way must save."),
        ("Rend", "`pf2:1` Claw", "A Rend entry names a Strike. **Requirements** The monster hit twice. **Effect** Ow."),
        (
            "Frightful Presence",
            "(aura) 30 feet, DC 20",
            "A creature that first enters the area saves against this monster. **Failure** It is frightened 2.",
        ),
    ],
)
def test_the_glossarys_text_after_the_numbers_changes_nothing(name, numbers, glossary):
    short, full = with_entries((name, numbers)), with_entries((name, f"{numbers} <br> {glossary}"))
    assert short.power
    assert (full.power, full.not_modelled) == (short.power, short.not_modelled)


def test_a_creatures_own_rule_after_the_glossarys_text_is_listed():
    text = "`pf2:1` 1d8 bludgeoning, DC 20 The monster squeezes. The warden then regains 5 Hit Points."
    assert "Constrict: The warden then regains 5 Hit Points" in with_entries(("Constrict", text)).not_modelled


def test_dashes_can_separate_the_ranks_of_spells():
    warden = with_entries(("Primal Innate Spells", "DC 20 - __1st__ Fear - __3rd__ Made Up - __4th__ Fireball"))
    assert "Spells (Made Up)" in warden.not_modelled


def test_a_reaction_that_has_lost_its_name_is_not_taken_for_defenses():
    entries = 'abilities_mid: [{name: Trigger, desc: "An ally burns, and has weakness to fire 10"}]'
    warden = read(f"```statblock\n{NUMBERS}{entries}\n```")
    assert (warden.weaknesses, "Trigger" in warden.not_modelled) == ({}, True)


def test_a_count_of_castings_may_be_a_bare_number():
    assert with_entries(("Primal Innate Spells", "DC 20; __3rd__ [[fireball]] (3)")).power[0].uses == 3
