from scathe.encounters import read_encounter
from scathe.web.views.forecast import forecast_notes, threat_on

HEROES = {"name": "Hero", "side": "party", "count": 4, "level": 3, "ac": 19, "hp": 40}
FOE = {"name": "Gorgon", "side": "foes", "level": 3, "ac": 19, "hp": 40}


def board_of(campaign, *combatants, **keys):
    campaign.open(read_encounter({"combatant": list(combatants), **keys}))
    return campaign.board


def test_what_could_decide_the_fight_is_told_from_what_could_not(campaign):
    keys = {
        "power": [{"name": "Gore", "damage": "2d6"}],
        "abilities": [{"name": "Stare", "text": "The target is petrified."}, {"name": "Mimic", "text": "It talks."}],
        "not_modelled": ["Stare", "Mimic", "Gore (pushing)", "Spells (Wish)"],
    }
    notes = forecast_notes(board_of(campaign, HEROES, FOE | keys))
    assert notes.decisive == {"Gorgon": ["Stare", "Spells (Wish)"]}
    assert notes.minor == {"Gorgon": ["Mimic", "Gore (pushing)"]}


def test_an_option_that_the_rules_ignore_is_shown(gm, campaign):
    board_of(campaign, HEROES, FOE, rules="pf2e-hp", options={"lethality": 10})
    assert "The option lethality is ignored" in gm.sees("/")


def test_a_dead_foes_abilities_are_no_longer_named(campaign):
    board_of(campaign, HEROES, FOE | {"not_modelled": ["Stare"]}, FOE | {"name": "Imp"})
    campaign.apply("gorgon dead")
    assert not forecast_notes(campaign.board).decisive


def test_the_threat_counts_reinforcements_once_and_has_an_end_to_its_scale(campaign):
    horde = FOE | {"level": -1, "count": 2, "reinforcements": {"total": 8}}
    assert threat_on(board_of(campaign, HEROES, horde))[:3] == ("moderate", 80, 80)
    assert threat_on(board_of(campaign, HEROES, FOE | {"level": 8})).is_off_the_scale
