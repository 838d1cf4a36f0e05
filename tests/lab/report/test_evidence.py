"""The preset's promises, the claims, and the report that shows them."""

import json
import re
import tomllib

import pytest
from scathe.lab.tuning.preset import refit

from scathe.errors import ScatheError
from scathe.lab.claims import try_claims
from scathe.lab.matchups import with_average_damage
from scathe.lab.progress import unwatched
from scathe.lab.report import Study, gather
from scathe.lab.report.simulated_evidence import Arena
from scathe.lab.tuning import fitting
from scathe.lab.tuning.bestiary import bestiary
from scathe.lab.tuning.parties import Build, martials, plain_hero
from scathe.lab.tuning.suites import suite
from scathe.lab.tuning.threat import threat_of
from scathe.rulesets import house_rules, load_ruleset
from tests.running import scathe

BALANCED = load_ruleset("toughness-balanced")


def test_the_halves_of_a_bestiary_share_no_creature_and_cover_the_same_levels():
    fitted, held_out = bestiary()
    assert not {each.name for each in fitted} & {each.name for each in held_out}
    assert {each.level for each in fitted} == {each.level for each in held_out}


def test_a_suite_has_every_level_and_the_threats_that_it_says():
    cases = suite(bestiary().held_out, martials, 3, seed=1)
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


def test_real_creatures_that_were_left_out_of_the_fit_fight_as_with_hit_points(real_data):
    arena = Arena(seed=1, threads=None)
    cases = suite(bestiary([real_data / "monster-core"]).held_out, martials, 6, seed=1)
    accuracy = arena.judged(arena.reference(cases), BALANCED)
    assert accuracy.gap.win <= 6
    assert accuracy.gap.rounds <= 10
    assert max(map(abs, accuracy.bias.values())) <= 3


def test_a_small_fit_from_nothing_is_far_nearer_than_toughness_as_written(monkeypatch):
    monkeypatch.setattr(fitting, "_SLOPES", (4.5,))
    monkeypatch.setattr(fitting, "_FIGHTS", 100)
    text, summary = refit([], {}, 1, None, unwatched, encounters=1)
    assert house_rules(tomllib.loads(text)).scale.per_doubling == 4.5
    assert summary["held_out"]["rounds"] < 25  # As written it is over 50.


@pytest.fixture(scope="module")
def claims():
    return {claim.statement: claim for claim in try_claims(seed=1)}


def test_the_armory_levels_its_fighters_and_leaves_a_puny_foe_dangerous(claims):
    assert all(0.45 <= each.value <= 0.55 for each in claims["The agile and the armored fighter are level"].figures)
    # DC 9 + 21 − (12 − 9) = 27, against d20 + 15: the faces 1 to 11 fail.
    assert claims["A puny foe is never harmless"].figures[0].value == pytest.approx(11 / 20)


def test_a_fall_is_its_rating_against_strength_alone(claims):
    # 10d6 is rating 25, and d20 + 3 fails it by 10 on the faces 1 to 12.
    assert claims["Nobody knows that they will walk away from a cliff"].figures[1].value == pytest.approx(12 / 20)


def test_claims_that_fail_are_reported_as_failing(claims):
    assert [statement for statement, claim in claims.items() if not claim.holds] == [
        "There is less rolling and adding",
        "A point of attack is worth two of damage",
        "Armor as damage reduction makes combatants tougher",
    ]


@pytest.mark.parametrize(
    ("study", "complaint"),
    [
        (Study(load_ruleset("soak")), "soak is not"),
        (Study(BALANCED, option="letality", encounters=1), "did you mean 'lethality'"),
        (Study(BALANCED, option="check", values=["d12"], encounters=1), "unknown check"),
    ],
)
def test_a_report_that_cannot_be_made_is_refused(study, complaint):
    with pytest.raises(ScatheError, match=complaint):
        gather(study)


def test_the_report_stands_alone_and_keeps_a_users_text_as_text(tmp_path):
    (tmp_path / "house.toml").write_text('extends = "toughness-balanced"\nname = "<script>$x^$"', "utf-8")
    out = tmp_path / "report.html"
    words = "--rules", tmp_path / "house.toml", "--sweep", "fifth_outcome", "--encounters", 1, "--charts", tmp_path
    found = json.loads(scathe("report", "--out", out, *words, "--json").stdout)
    page = out.read_text("utf-8")
    assert "<script" not in page
    assert not re.search(r'(src|href)="(?!#|data:)', page)
    assert page.count("<svg") == len(list(tmp_path.glob("*.svg"))) == 7
    assert f"{found['accuracy']['Four martial heroes']['<script>$x^$']['win']:.1f} points" in page
    assert found["sweep"]["fifth_outcome"]["true"]["rounds"] > found["sweep"]["fifth_outcome"]["false"]["rounds"]
