"""The GM screen, the cards and the handout say what the table does."""

import pytest
from bs4 import BeautifulSoup

from scathe.table.views.state_json import state_of
from tests.making import encounter, foe, hero


@pytest.fixture
def printed(gm, campaign):
    def page(path, rules, options=None, **keys):
        campaign.open(encounter(rules, hero(**keys), foe(), options=options))
        return BeautifulSoup(gm.get(path), "html.parser").main

    return page


def text_of(element):
    return " ".join(element.get_text(" ").split())


def track_of(cards):
    return [[cell.text for cell in row.select("td")] for row in cards.select_one(".track").select("tbody tr")]


def test_each_row_of_a_cards_track_is_what_the_table_plays(printed, gm, campaign):
    track = track_of(printed("/cards", "toughness-balanced", {"hero_bonus": 2, "lethality": 1}, hp=90))
    assert track[-1][-1] == "1"
    for step in (0, 1, 5):
        campaign.apply({"do": "condition", "target": "Hero", "name": "bruised", "value": step})
        assert track[step] == [
            str(least) for least in state_of(campaign.board)["combatants"]["Hero"]["thresholds"].values()
        ]


def test_a_soak_card_has_the_modifier_after_each_hit(printed):
    assert track_of(printed("/cards", "soak", armor=3, strength=1))[:3] == [["+4"], ["+3"], ["+2"]]


def test_a_gritty_card_has_no_boxes_for_hits(printed):
    card = text_of(printed("/cards", "soak-gritty").article)
    assert "Injury" in card
    assert "Hit" not in card


def test_a_card_has_diehard_hero_points_and_special_abilities(printed):
    keys = {"diehard": True, "hero_points": 2, "abilities": [{"name": "Nimble", "text": "Dodges once a round."}]}
    card = text_of(printed("/cards", "toughness", **keys).article)
    assert all(words in card for words in ("(Diehard), dead at 5", "Hero Points ✕ ✕", "Nimble Dodges once a round."))


def test_with_armor_a_critical_hit_is_judged_against_the_full_ac(printed):
    assert "Beating the full AC" in text_of(printed("/screen", "toughness", {"resist_with": "armor"}))
    assert "Critical hit at 28" in text_of(printed("/cards", "toughness", {"resist_with": "armor"}).article)


@pytest.mark.parametrize("path", ["/screen", "/handout"])
@pytest.mark.parametrize("rules", ["toughness", "toughness-balanced"])
def test_the_page_says_what_down_does_and_that_the_hero_bonus_is_on_the_cards(printed, path, rules):
    text = text_of(printed(path, rules, {"hero_bonus": 2}))
    assert "Dying 1 + Wounded" in text
    assert "Hero bonus +2 is already on the heroes\u2019 cards" in text


@pytest.mark.parametrize("path", ["/screen", "/handout", "/cards"])
@pytest.mark.parametrize(
    ("rules", "first_cut"),
    [("toughness-balanced", "cut hamstring : clumsy 1"), ("soak-harsh", "lost fingers : -1 to attack")],
)
def test_the_wound_table_is_on_every_page(printed, path, rules, first_cut):
    assert f"Slashing {first_cut}" in text_of(printed(path, rules))


@pytest.mark.parametrize("rules", ["toughness", "soak"])
def test_rules_that_deal_no_wounds_print_no_table(printed, rules):
    assert not printed("/screen", rules).select(".wound-table")


def test_the_handout_explains_the_conditions_that_wounds_give(printed):
    assert "Stupefied A status penalty" in text_of(printed("/handout", "toughness-balanced"))


def test_a_card_has_the_wounds_of_its_own_body(printed):
    card = text_of(printed("/cards", "toughness-balanced", traits=["animal"]).article)
    assert "cut tendon" in card
    assert "cut hamstring" not in card


def test_a_card_has_speed_skills_riders_reactions_outcomes_and_afflictions(printed):
    keys = {
        "speed": 35,
        "skills": {"athletics": 9},
        "reactions": ["reactive strike"],
        "attack": [{"name": "Sting", "bonus": 8, "damage": "1d6", "type": "piercing", "on_hit": ["Venom"]}],
        "power": [{"name": "Howl", "save": "will", "dc": 17, "failure": ["frightened 2"]}],
        "affliction": [{"name": "Venom", "dc": 16, "stages": [["1d4 poison"]]}],
    }
    card = text_of(printed("/cards", "toughness-balanced", **keys).article)
    for words in ("35 feet", "Athletics +9", "Reactive Strike", "plus Venom", "Failure: frightened 2", "Stage 1: 1d4"):
        assert words in card
