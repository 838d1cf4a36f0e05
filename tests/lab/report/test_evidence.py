"""The claims of the design texts, and the report that shows them."""

import json
import re

import pytest

from scathe.errors import ScatheError
from scathe.lab.claims import try_claims
from scathe.lab.report import Study, gather, report_html
from scathe.lab.tuning.suites import MARTIAL
from scathe.rulesets import load_ruleset
from tests.running import scathe

BALANCED = load_ruleset("toughness-balanced")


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
        (Study(load_ruleset("mm3")), "no report on mm3"),
        (Study(load_ruleset("soak"), option="explode"), "has no sweep"),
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
    assert page.count("<svg") == len(list(tmp_path.glob("*.svg"))) == 6
    assert f"{found['accuracy'][MARTIAL]['<script>$x^$']['win']:.1f} points" in page
    assert found["sweep"]["fifth_outcome"]["true"]["rounds"] > found["sweep"]["fifth_outcome"]["false"]["rounds"]


def test_soaks_report_is_about_soak():
    page = report_html(load_ruleset("soak-harsh"))
    assert "<h1>soak-harsh against hit points" in page
    assert "A puny foe is never harmless" in page
    assert "Toughness" not in page
