"""One made-up creature, written in every Pathfinder format."""

import json

import pytest

from tests.importers.actors import SAMPLES, foundry_lurker, old_foundry_lurker, pf2etools_lurker, read, read_all

TEXTS = {path.name: path.read_text(encoding="utf-8") for path in SAMPLES.glob("mire-lurker*")}
LURKERS = TEXTS | {"foundry": foundry_lurker(), "old foundry": old_foundry_lurker(), "pf2etools": pf2etools_lurker()}


@pytest.fixture(params=sorted(LURKERS))
def lurker(request):
    return read(LURKERS[request.param])


def test_the_numbers_are_those_of_the_file(lurker):
    assert (lurker.name, lurker.level, lurker.ac, lurker.hp, lurker.initiative) == ("Mire Lurker", 4, 20, 66, 11)
    assert (lurker.fortitude, lurker.reflex, lurker.will) == (13, 7, 10)
    assert (lurker.strength, lurker.dexterity, lurker.constitution) == (5, -1, 3)


def test_defenses_get_their_present_names(lurker):
    assert set(lurker.immunities) == {"poison", "void"}
    assert (lurker.weaknesses, lurker.resistances) == ({"cold-iron": 5}, {"physical": 3, "cold": 5})
    assert lurker.resistance_exceptions == {"physical": ("silver", "adamantine")}
    assert (lurker.regeneration.amount, lurker.regeneration.stopped_by) == (5, ("acid", "fire"))


def test_strikes_keep_their_order_and_every_roll(lurker):
    jaws, spit = lurker.attack
    assert (jaws.name, jaws.bonus, jaws.damage, jaws.type) == ("Jaws", 14, "2d8+5", "piercing")
    assert (jaws.plus, jaws.persistent) == ({"acid": "1d6"}, {"bleed": "1d4"})
    assert "deadly-d8" in jaws.traits
    assert (spit.bonus, spit.damage, spit.type, spit.is_ranged, jaws.is_ranged) == (8, "2d6-1", "acid", True, False)
    assert lurker.sneak_attack == "1d6"


def test_breath_and_spells_become_powers(lurker):
    powers = {
        each.name: (each.damage, each.save, each.dc, each.targets, each.recharge, each.uses) for each in lurker.power
    }
    powers.pop("Constrict", None)  # Only one of the samples has it.
    assert powers == {
        "Bog Breath": ("5d6", "fortitude", 21, 3, "1d4", None),
        "Breathe Fire (rank 2)": ("4d6", "reflex", 21, 2, None, 2),
        "Electric Arc": ("3d4", "reflex", 21, 2, None, None),
    }


def test_only_what_is_not_played_is_listed(lurker):
    listed = {each.lower() for each in lurker.not_modelled}
    assert "improved grab" in lurker.attack[0].on_hit
    assert not listed & {"improved grab", "bog breath", "sneak attack", "darkvision", "reed walker"}
    assert "30-foot cone" in next(each.text for each in lurker.abilities if each.name == "Bog Breath")


def test_soak_gets_a_shown_conversion(lurker):
    assert (lurker.defense, lurker.armor) == (10 - 1 + 4, 7 + 2)
    assert [(each.soak.bonus, each.soak.damage) for each in lurker.attack] == [(14 - 2 - 5 - 1, "2d8"), (8 - 2, "2d6")]
    assert any("Defense 13" in note for note in lurker.conversions)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", sorted(TEXTS))
def test_a_file_saved_on_windows_reads_the_same(name, encoding):
    assert read(TEXTS[name].replace("\n", "\r\n").encode(encoding)) == read(TEXTS[name])


def test_several_stat_blocks_in_one_paste_and_a_cut_one_spoils_no_other():
    cut = "Half a Toad Creature 1\nPerception +4\nAC 14; Fort +5\n"
    imported = read_all(TEXTS["mire-lurker.txt"] + cut + TEXTS["mire-lurker-stats.md"])
    assert [len(each.attack) for each in imported.combatants] == [2, 2]
    (refusal,) = imported.refusals
    assert "Half a Toad: has no 'hp'" in refusal


def test_a_stat_block_pasted_as_one_line_keeps_its_numbers():
    toad = read(
        "Toad Creature 1 Perception +4 Str +1, Dex +2, Con +3 AC 14; Fort +5 HP 20 Melee jaws +7, Damage 1d6 acid"
    )
    assert (toad.ac, toad.hp, toad.constitution, toad.attack[0].damage) == (14, 20, 3, "1d6")


def test_what_a_stat_block_leaves_out_is_said():
    toad = read(
        "Toad Creature 1\nAC 14\nHP 20\nSpeed 5 feet\n"
        "Spew It deals 2d6 acid damage in a 15-foot cone (DC 17 basic Reflex)."
    )
    assert {"Initiative (none is given, so it is 0)", "Constitution (none is given, so it is 0)"} <= set(
        toad.not_modelled
    )
    assert toad.power[0].actions == 2
    assert "no count of actions" in toad.conversions[0]


def test_a_printed_shield_and_a_printed_hazard():
    guard = read(
        "Guard Creature 1\nItems shield (Hardness 5, HP 20)\n"
        "AC 16 (18 with shield raised)\nHP 9\nShield Block [reaction]"
    )
    assert (guard.ac, guard.hp, guard.shield.as_table()) == (16, 9, {"bonus": 2, "hardness": 5, "hp": 20})
    trap = read(
        "Dart Wall Hazard 2\nMechanical Trap\nStealth DC 21 (trained)\nAC 18; Fort +11, Ref +3\n"
        "Hardness 8, HP 32 (BT 16)\n"
        "Volley [reaction] Trigger The plate sinks. Effect Darts deal 3d6 piercing damage (DC 18 basic Reflex save)."
    )
    assert (trap.initiative, trap.hardness, trap.hp, trap.power[0].uses) == (11, 8, 32, 1)


def test_a_note_with_action_codes_and_unquoted_links():
    note = """```statblock
name: Bone Toad
level: Creature 1
trait_01: [[mindless]]
trait_02: "Undead"
ac: 14
hp: 9
attacks:
  - name: ""
  - name: "**Melee** `pf2:1` Jaws"
    desc: "+7 (agile)\\n__Damage__  1d6 + 2 piercing"
```"""
    toad = read(note)
    assert (toad.traits, toad.attack[0].name, toad.attack[0].damage) == (("mindless", "undead"), "Jaws", "1d6+2")
    assert "cut off" in read(note.partition("attacks")[0] + "```").not_modelled[-2]


def test_a_faulty_fence_is_named_by_its_place_and_spoils_no_other():
    imported = read_all(TEXTS["mire-lurker-fantasy.md"].replace("  ", "\xa0\xa0") + "\n```statblock\nname: [\n```")
    assert imported.combatants == [read(TEXTS["mire-lurker-fantasy.md"])]
    assert imported.refusals[0].startswith("sample: stat block 2: is not valid YAML")


def test_a_count_of_castings_may_be_written_with_a_point():
    assert read(json.dumps(pf2etools_lurker()).replace('"amount": 2', '"amount": 2.0')) == read(pf2etools_lurker())


def test_a_named_spell_that_is_played_in_part_is_listed_once_for_all_its_ranks():
    priest = read(
        "Priest Creature 5\nPerception +9\nStr +0, Dex +1, Con +1\nAC 20\nHP 60\n"
        "Divine Prepared Spells DC 22; 3rd fireball, glitterdust; 2nd revealing light"
    )
    assert len(priest.power) == 3
    assert priest.not_modelled == ("Revealing Light (showing the invisible and the concealed)",)
