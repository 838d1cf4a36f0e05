import pytest

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.table import Campaign
from scathe.table.preparation.keeping_imports import heroes_to_update, keep_import
from scathe.table.preparation.library_corrections import correct_library, remember_correction

SPIT = {"name": "Spit", "save": "reflex", "dc": 17, "damage": "2d6", "slot": "glands"}
TOAD = Combatant.read({"name": "Toad", "level": 2, "ac": 17, "hp": 30, "slots": {"glands": 2}, "power": [SPIT]})
ILSE = Combatant.read({"name": "Ilse (Level 3)", "side": "party", "level": 3, "ac": 19, "hp": 40})


@pytest.fixture
def campaign():
    with Campaign(seed=1) as opened:
        opened.library.keep(TOAD)
        yield opened


def correct(campaign, *tables):
    correct_library(campaign, {"combatant": list(tables)})


def test_a_correction_outlasts_each_later_import_and_a_restart(tmp_path):
    with Campaign(tmp_path / "game.scathe") as campaign:
        campaign.library.keep(TOAD)
        correct(campaign, {"name": "toad", "ac": 15})
    with Campaign(tmp_path / "game.scathe") as campaign:
        for hp in (35, 40):
            assert campaign.library.keep(TOAD.changed(hp=hp, ac=18)).corrected == ["Toad"]
            assert [(who.ac, who.hp) for who in campaign.library.all()] == [(15, hp)]


def test_a_corrected_name_is_still_updated_by_its_import(campaign):
    campaign.library.save_edit(TOAD.changed(name="Marsh Toad"), replacing="Toad")
    campaign.library.keep(TOAD.changed(hp=35))
    assert [(who.name, who.hp) for who in campaign.library.all()] == [("Marsh Toad", 35)]


def test_an_import_that_the_corrections_do_not_fit_is_kept_beside_them(campaign):
    correct(campaign, {"name": "Toad", "power": [{"name": "Spit", "dc": 20}]})
    assert campaign.library.keep(TOAD.changed(power=[], slots={})).renamed == ["Toad (2)"]
    assert campaign.library.get("Toad").power[0].dc == 20


def test_one_bad_correction_in_a_file_leaves_the_library_as_it_was(campaign):
    with pytest.raises(ScatheError, match=r"combatant 2 \('Toad'\): power 1, dc: 'high' is not a whole number"):
        correct(campaign, {"name": "Toad", "ac": 15}, {"name": "Toad", "power": [{"name": "Spit", "dc": "high"}]})
    assert campaign.library.get("Toad").ac == 17


def test_a_heros_correction_reaches_the_party_again_at_the_next_level_and_undo_takes_the_import_back(campaign):
    keep_import(campaign, [ILSE], {}, joining=[0])
    assert remember_correction(campaign, ILSE, ILSE.changed(diehard=True))
    newer = [ILSE.changed(name="Ilse (Level 4)", level=4, hp=50)]
    keep_import(campaign, newer, heroes_to_update(campaign, newer))
    ilse = campaign.party.combatant(campaign.party.find("Ilse"))
    assert (ilse.hp, ilse.diehard) == (50, True)
    campaign.apply("undo", party=True)
    assert (campaign.library.get("Ilse").diehard, campaign.library.as_imported("Ilse").level) == (True, 3)


def test_levelling_a_hero_by_hand_is_not_a_correction(campaign):
    campaign.library.keep(ILSE)
    assert not remember_correction(campaign, ILSE, ILSE.changed(level=4, hp=50))
