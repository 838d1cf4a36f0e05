"""The encounters that thresholds are fitted on, the fit itself, and what the preset promises."""

import tomllib

import pytest

from scathe.encounters.threat import threat_of
from scathe.errors import ScatheError
from scathe.lab.matchups import with_average_damage
from scathe.lab.progress import no_progress
from scathe.lab.tuning.accuracy import Accuracy
from scathe.lab.tuning.bestiary import bestiary
from scathe.lab.tuning.feature_worths import changes_in_length
from scathe.lab.tuning.landed_blows import row_shares
from scathe.lab.tuning.parties import Build, plain_hero
from scathe.lab.tuning.refit import refit
from scathe.lab.tuning.suites import MARTIAL, SUITES, WHOLE, suite
from scathe.lab.tuning.trials import play
from scathe.rulesets import house_rules, load_ruleset

BALANCED = load_ruleset("toughness-balanced")


def test_the_halves_of_a_bestiary_share_no_creature_and_cover_the_same_levels():
    fitted, held_out = bestiary()
    assert not {each.name for each in fitted} & {each.name for each in held_out}
    assert {each.level for each in fitted} == {each.level for each in held_out}


def test_a_suite_has_every_level_and_the_threats_that_it_says():
    cases = suite(bestiary().held_out, SUITES[MARTIAL], 3, seed=1)
    assert len(cases) == 20 * 3 * 3
    assert all(threat_of(case.encounter) == case.threat for case in cases)


def test_a_folder_without_creatures_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy more dice.")
    with pytest.raises(ScatheError, match="no two Pathfinder creatures"):
        bestiary([tmp_path])


def test_average_damage_keeps_each_type_apart():
    sword = with_average_damage(plain_hero("fighter", 8, Build(runes=True))).attack[0]
    assert isinstance(sword.damage, int)
    assert sword.plus == {"fire": 4}


@pytest.mark.parametrize(("kind", "win", "length"), [(MARTIAL, 3, 7), (WHOLE, 4, 10)])
def test_real_creatures_that_were_left_out_of_the_fit_fight_as_with_hit_points(real_data, kind, win, length):
    cases = suite(bestiary([real_data / "monster-core"]).held_out, SUITES[kind], 12, seed=1)
    wanted = play([case.encounter for case in cases], 2000, 1, None)
    accuracy = Accuracy(cases, play([case.encounter.under(BALANCED) for case in cases], 2000, 1, None), wanted)
    assert accuracy.gap.win <= win
    assert accuracy.gap.rounds <= length
    assert max(map(abs, accuracy.bias.values())) <= 3
    assert 2 / 3 <= accuracy.deaths_ratio <= 3 / 2


def test_all_four_rows_come_up_and_at_most_a_third_are_bloodied():
    fitted, held_out = bestiary()
    shares = row_shares(suite([*fitted, *held_out], SUITES[MARTIAL], 3, seed=1), BALANCED, seed=1)
    assert list(shares) == ["glances off", "Bruised", "Bloodied", "down"]
    assert min(shares.values()) > 0
    assert shares["Bloodied"] <= 1 / 3


def test_each_feature_keeps_about_its_worth_over_all_levels():
    ours, theirs = (changes_in_length(rules, 500, 1, None) for rules in (BALANCED, "pf2e-hp"))
    for feature, changes in ours.items():
        assert sum(changes) == pytest.approx(sum(theirs[feature]), rel=0.5), feature


def test_a_fit_brings_wrong_thresholds_back():
    wrong = BALANCED.changed(thresholds=BALANCED.thresholds.changed(bloodied=0.4, down=1))
    found = refit(wrong, [], 1, None, no_progress, encounters=1, rounds=1)
    assert house_rules(tomllib.loads(found.house_file())).thresholds == found.ruleset.thresholds
    assert found.ruleset.thresholds.bloodied < 0.35
    assert found.summary()["held_out"][MARTIAL]["rounds"] < 15


def test_rules_without_thresholds_cannot_be_fitted():
    with pytest.raises(ScatheError, match="no thresholds to fit"):
        refit(load_ruleset("toughness"), [], 1, None, no_progress)
