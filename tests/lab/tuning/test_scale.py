from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe.errors import ScatheError
from scathe.lab import odds
from scathe.lab.matchups import one_blow
from scathe.lab.report.exact_evidence import goblin_drop
from scathe.lab.tuning.parties import plain_hero
from scathe.lab.tuning.tracks import class_facts, fit_tracks
from scathe.library import HERO_LEVELS, creature
from scathe.roster.combatant import Combatant
from scathe.roster.words import CLASSES
from scathe.rulesets import house_rules, load_ruleset, stats_of
from scathe.rulesets.reference import offset_table, reference_tables, scale_table
from tests.making import encounter, foe, hero

BALANCED = load_ruleset("toughness-balanced")
OFFSETS = {"toughness": [5, 6], "hit_points": [20], "fortitude": [7], "armor": [9]}
ROUND_NUMBERS = house_rules(
    {
        "extends": "toughness-balanced",
        "scale": {"per_doubling": 4, "hero": OFFSETS, "creature": OFFSETS},
        "class_tracks": {"fighter": [5, 13]},
    }
)


def read(block, ruleset=ROUND_NUMBERS):
    return stats_of(ruleset, Combatant.read(block))


def sturdiness(block, ruleset=BALANCED):
    stats = read(block, ruleset)
    return stats.guard - stats.scale_shift


def test_doubling_the_damage_adds_the_same_force():
    assert [ROUND_NUMBERS.scale.force(points) for points in (1, 2, 16, 32, 64)] == [0, 4, 16, 20, 24]


@given(st.floats(1, 20))
def test_the_printed_lookup_is_the_one_that_is_played(per_doubling):
    scale = BALANCED.scale.changed(per_doubling=per_doubling)
    printed = []
    for span, force in scale_table(scale):
        first, _, last = span.replace("+", "–1200").partition("–")
        printed += [force] * (int(last or first) - int(first) + 1)
    assert printed[:999] == [scale.force(points) for points in range(1, 1000)]


def test_the_reference_fits_on_one_page():
    tables = reference_tables(BALANCED)
    assert list(tables) == ["The scale", "Offsets", "Toughness by class"]
    assert sum(map(len, tables.values())) <= 50
    assert reference_tables(load_ruleset("soak")) == {}


def test_the_printed_offsets_follow_what_meets_the_blow():
    table = offset_table(ROUND_NUMBERS.with_options({"resist_with": "armor"}))
    assert table[:2] == [("Level", "Hero", "Creature"), ("−1", "", "+9")]


@pytest.mark.parametrize(("level", "proficiency"), [(4, 2), (5, 4), (12, 4), (13, 6)])
def test_a_heros_toughness_stays_constitution_level_and_proficiency(level, proficiency):
    assert read(hero(level=level, constitution=3, **{"class": "fighter"})).guard == 3 + level + proficiency


def test_a_creatures_toughness_is_its_hit_points_on_the_scale():
    stats = read(foe(hp=64, constitution=5))
    assert (stats.guard, stats.scale_shift) == (24, 20)
    assert read(foe(hp=64, resistances={"physical": 5})).guard == 25
    assert read(foe(hp=64, resistances={"fire": 5})).guard == 24


def test_a_creature_without_hit_points_is_trained_and_its_offset_keeps_pace_with_its_level():
    stats = read(foe(hp=None, level=3, constitution=2))
    assert (stats.guard, stats.scale_shift) == (7, 6 + 3)


def test_a_heros_hit_points_move_its_offset_half_way():
    def offset(hp, ruleset=ROUND_NUMBERS):
        return read(hero(level=1, constitution=2, hp=hp, **{"class": "fighter"}), ruleset).scale_shift

    assert [offset(hp) for hp in (None, 16, 32, 64)] == [5, 7, 5, 3]
    assert offset(64, ROUND_NUMBERS.changed(scale=ROUND_NUMBERS.scale.changed(trust_in_hit_points=0))) == 5


@pytest.mark.parametrize("hp", [None, 150])
def test_a_hero_without_a_class_is_trained_but_keeps_pace_with_a_fighter(hp):
    unclassed = hero(level=13, hp=hp)
    assert read(unclassed).guard == 13 + 2
    assert sturdiness(unclassed) == sturdiness(unclassed | {"class": "fighter"})


@given(st.sampled_from(HERO_LEVELS), st.none() | st.integers(10, 400), st.integers(-1, 4))
def test_constitution_and_rank_count_whatever_the_hit_points(level, hp, constitution):
    plain = hero(level=level, hp=hp, constitution=constitution, toughness_rank="expert")
    assert sturdiness(plain | {"constitution": constitution + 2}) > sturdiness(plain)
    assert sturdiness(plain | {"toughness_rank": "master"}) > sturdiness(plain)


@pytest.mark.parametrize(
    ("margin", "faces_that_drop"), [(-4, 0), (-3, 0), (-2, 1), (14, 4), (26, 212), (41, 212), (42, 215)]
)
def test_the_bell_adds_fifteen_from_seventeen_and_takes_fifteen_off_a_three(margin, faces_that_drop):
    """`margin` is before the 3d6. A blow of 16 has the force 16, against an offset of 20 and a Toughness of 24."""
    blow = {"bonus": 8, "damage": 16}
    target = foe(hp=64, immunities=["critical-hits"])
    fight = encounter("toughness", hero(attack=[blow]), target).under(ROUND_NUMBERS, lethality=margin - 12)
    outcomes = odds(fight, "Hero", "Foe").outcomes
    assert outcomes["down"] / (1 - outcomes["miss"]) == pytest.approx(faces_that_drop / 216)


@pytest.mark.parametrize("level", HERO_LEVELS)
def test_every_row_comes_up_between_equals(level):
    fighter, brute = plain_hero("fighter", level), creature("brute", level)
    for attacker, target in ((fighter, fighter), (fighter, brute), (brute, fighter), (brute, brute)):
        rows = one_blow(attacker, target, BALANCED).rows
        assert len(rows) == 5
        assert min(rows.values()) > 0.001


def test_a_sword_usually_drops_a_goblin_on_the_scale_and_never_as_written():
    assert goblin_drop(BALANCED) > 0.9
    assert goblin_drop(load_ruleset("toughness")) == 0


@pytest.mark.parametrize("level", [1, 10, 20])
def test_the_options_keep_their_meaning(level):
    def attacks(template=None, **options):
        target = creature("skirmisher", level).changed(template=template)
        return one_blow(plain_hero("fighter", level), target, BALANCED.with_options(options)).mean_attacks_to_drop

    usual = attacks()
    assert attacks("horde") <= attacks("minion") < usual
    assert attacks(lethality=2) < usual < attacks(fifth_outcome=True)
    for options in ({"check": "rolled"}, {"check": "static"}, {"resist_with": "armor"}, {"resist_with": "fortitude"}):
        assert usual / 2.5 < attacks(**options) < usual * 2.5


def test_a_house_rule_changes_one_list_of_offsets_and_keeps_the_rest():
    changed = house_rules({"extends": "toughness-balanced", "Scale": {"Hero": {"armor": [1]}}}).scale
    assert changed == BALANCED.scale.changed(hero=BALANCED.scale.hero.changed(armor=[1]))


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"extends": "soak", "scale": BALANCED.scale.as_table()}, "soak has none"),
        ({"extends": "toughness-balanced", "scale": {"per_doubling": 0}}, "per_doubling"),
        ({"extends": "toughness-balanced", "scale": {"per_doubling": float("nan")}}, "per_doubling"),
        ({"extends": "toughness-balanced", "scale": {"hero": {"armor": []}}}, "armor"),
        ({"extends": "toughness", "scale": {"per_doubling": 4}}, "hero: is missing"),
    ],
)
def test_a_faulty_scale_is_refused_by_name(table, complaint):
    with pytest.raises(ScatheError, match=complaint):
        house_rules(table)


@pytest.mark.parametrize("rules", ["soak", "toughness", "toughness-balanced", "mm3", "true20"])
def test_the_hero_bonus_is_the_partys_and_an_adjustment_is_its_namesakes(rules):
    house = house_rules({"extends": rules, "options": {"hero_bonus": 2}, "adjustments": {"Old Troll": -3}})
    blocks = hero(), foe(), foe("old troll"), foe("Old Troll 2")
    assert [read(each, house).guard - read(each, load_ruleset(rules)).guard for each in blocks] == [2, 0, -3, -3]


@pytest.mark.parametrize(("rules", "grace", "hero_dies", "foe_dies"), [("soak", 2, 12, 10), ("toughness", -8, 2, 4)])
def test_grace_moves_a_heros_death_but_never_below_dying_two(rules, grace, hero_dies, foe_dies):
    ruleset = load_ruleset(rules).with_options({"dying_grace": grace})
    assert [read(each, ruleset).death_at for each in (hero(), foe())] == [hero_dies, foe_dies]


def test_the_shipped_tracks_are_the_fitted_ones():
    assert BALANCED.class_tracks == load_ruleset("toughness").class_tracks == fit_tracks()
    assert set(BALANCED.class_tracks) == set(CLASSES)


def test_every_class_starts_trained_and_parts_from_its_fortitude():
    for name, track in BALANCED.class_tracks.items():
        assert track[0] > 1
        assert list(track) != class_facts()[name]["fortitude"]


def test_classes_keep_the_order_of_their_hit_points():
    tiers = [
        [
            [sturdiness(hero(level=level, hp=None, **{"class": name})) for level in HERO_LEVELS]
            for name, facts in class_facts().items()
            if facts["hp"] == hp
        ]
        for hp in (6, 8, 10, 12)
    ]
    for frailer, sturdier in pairwise(tiers):
        assert max(map(sum, frailer)) < min(map(sum, sturdier))
        assert all(max(each[n] for each in frailer) <= min(each[n] for each in sturdier) for n in range(20))
