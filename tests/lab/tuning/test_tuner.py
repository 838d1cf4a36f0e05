import json
import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from scathe import load_encounter, simulate
from scathe.errors import ScatheError
from scathe.lab.progress import no_progress
from scathe.lab.tuning import DIAL, Tuner, parse_goals, tuner_for
from scathe.lab.tuning.house_file import house_file
from scathe.lab.tuning.option_search import descend
from scathe.rulesets import house_rules, load_ruleset, preset_names
from tests.making import encounter, foe, hero
from tests.running import scathe

HIT_POINTS = load_ruleset("pf2e-hp")


def skirmish(rules, foes=3):
    return encounter(rules, hero(count=4), foe(count=foes))


def saved(folder, name="fight", foes=4, **keys):
    path = folder / f"{name}.toml"
    path.write_text(tomli_w.dumps({"combatant": [hero(count=4), foe(f"{name} foe", count=foes)]} | keys), "utf-8")
    return path


def test_the_search_follows_a_valley_that_no_single_knob_can():
    def loss(values):
        return 10 * abs(values["a"] - values["b"]) + abs(values["a"] - 7)

    assert descend({"a": 0, "b": 0}, [{"a": 1}, {"b": 1}], loss, no_progress) == {"a": 0, "b": 0}
    assert descend({"a": 0, "b": 0}, [{"a": 1, "b": 1}], loss, no_progress) == {"a": 7, "b": 7}


@pytest.mark.parametrize("rules", ["toughness", "toughness-balanced", "soak"])
def test_goals_are_met_when_the_house_rules_are_played_afresh(rules):
    goals = parse_goals("a severe fight kills a hero 5% of the time and lasts 4 rounds")
    tuning = Tuner([skirmish(rules)], seed=1).to(goals)
    played = simulate(skirmish(rules).under(house_rules(tomllib.loads(tuning.house_file()))), 20_000, seed=99)
    assert tuning.met
    assert played.figures["any_hero_dies"].value == pytest.approx(0.05, abs=0.015)
    assert played.rounds.value == pytest.approx(4, abs=0.45)


def test_goals_that_cannot_be_met_say_so_and_how_near_they_came():
    tuning = Tuner([skirmish("soak")], seed=1).to(parse_goals("win=90%, wipe=90%"))
    assert not tuning.met
    assert f"Now {tuning.after[0].win:.1%}" in tuning.house_file()
    assert "no rules that meet every goal" in tuning.verdict[-1]


def test_the_dial_gets_deadlier_and_keeps_the_length():
    tunings = [Tuner([skirmish("toughness-balanced")], seed=1).dial(stop) for stop in list(DIAL)[::2]]
    forgiving, tense, deadly = (each.after[0] for each in tunings)
    assert forgiving.death_or_wipe < tense.death_or_wipe < deadly.death_or_wipe
    assert "a hero dies or the party is wiped out" in tunings[0].findings[-1].goal
    assert all(each.after[0].rounds == pytest.approx(each.before[0].rounds, rel=0.12) for each in tunings)


def test_deadly_is_deadlier_than_harsh_even_for_heroes_whom_little_can_kill():
    lucky = hero(count=4, level=1, hp=18, hero_points=1, power=[{"name": "Heal", "heal": "1d8+8", "uses": 1}])
    ogre = foe(hp=50, ac=17, attack=[{"bonus": 12, "damage": "1d10+7"}])
    tuner = Tuner([encounter("toughness-balanced", lucky, ogre)], seed=1)
    harsh, deadly = (tuner.dial(stop).after[0].death_or_wipe for stop in ("harsh", "deadly"))
    assert deadly > 1.3 * harsh


def test_one_seed_gives_one_answer_whatever_the_threads():
    one, two = (Tuner([skirmish("toughness")], seed=3, threads=threads).like(HIT_POINTS) for threads in (1, 2))
    assert one.house_file() == two.house_file()


def test_encounters_without_levels_are_taken_to_be_of_the_threat_that_is_named():
    unrated = encounter("soak", hero(level=None, count=4), foe(count=3))
    assert Tuner([unrated], seed=1).to(parse_goals("a severe fight lasts 4 rounds")).met


def test_the_party_is_found_on_either_side():
    tuning = Tuner([encounter("soak", foe(), hero(count=4))], seed=1).to(parse_goals("rounds=2"))
    assert tuning.before[0].win > 0.9


@pytest.mark.parametrize(
    ("fights", "goal", "complaint"),
    [
        ([skirmish("soak")], "trivial: rounds=3", r"none of these encounters is trivial \(they are severe\)"),
        ([skirmish("pf2e-hp")], "rounds=3", "nothing to tune"),
        ([encounter("soak", foe(), foe("Other", side="others"))], "rounds=3", "no party"),
        ([], "rounds=3", "at least one"),
        ([skirmish("soak")] * 201, "rounds=3", "at most 200"),
    ],
)
def test_what_cannot_be_tuned_is_refused(fights, goal, complaint):
    with pytest.raises(ScatheError, match=complaint):
        Tuner(fights).to(parse_goals(goal))


@pytest.mark.parametrize(
    ("own", "named", "like", "start"),
    [
        ("toughness", None, "pf2e-hp", "toughness-balanced"),
        ("toughness", "toughness", "pf2e-hp", "toughness"),
        ("toughness", None, None, "toughness"),
        ("pf2e-hp", None, None, "toughness-balanced"),
        ("d20-hp", None, "d20-hp", "soak"),
        ("soak-harsh", None, "d20-hp", "soak-harsh"),
    ],
)
def test_tuning_starts_from_rules_that_can_get_there(tmp_path, own, named, like, start):
    tuner = tuner_for([str(saved(tmp_path, rules=own))], named, like=like and load_ruleset(like))
    assert tuner.start.name == start


def test_the_command_writes_rules_that_play_like_hit_points_under_a_files_own_options(tmp_path):
    files = saved(tmp_path), saved(tmp_path, "fifth", 3, options={"fifth_outcome": True, "lethality": 5})
    house = tmp_path / "house.toml"
    found = json.loads(scathe("tune", *files, "--like", "pf2e-hp", "--out", house, "--seed", 1, "--json").stdout)
    assert found["cautions"] == ["fifth sets lethality itself, which house rules cannot change"]
    for file, reported in zip(files, found["encounters"], strict=True):
        ours, theirs = (simulate(load_encounter(file, rules), 20_000, seed=5) for rules in (house, "pf2e-hp"))
        assert ours.rounds.value == pytest.approx(reported["after"]["rounds"], rel=0.02)
        assert ours.rounds.value == pytest.approx(theirs.rounds.value, rel=0.15)
        assert ours.win["party"].value == pytest.approx(theirs.win["party"].value, abs=0.08)


def test_the_command_never_replaces_an_encounter(tmp_path):
    file = saved(tmp_path)
    before = file.read_bytes()
    refusal = scathe("tune", file, "--like", "pf2e-hp", "--out", file)
    assert (refusal.returncode, file.read_bytes()) == (2, before)
    assert "already exists" in refusal.stderr


@given(
    st.sampled_from([name for name in preset_names() if load_ruleset(name).rungs]),
    st.integers(-5, 5),
    st.dictionaries(st.sampled_from(["Ogre", 'Ædric "the [Bold]"', "a.b = c", "scale"]), st.integers(1, 5)),
    st.sampled_from([{}, {"ladder": [{"from": 2, "name": 'o"ut', "drop": "dead"}]}]),
    st.text(),
)
def test_a_house_file_reads_back_as_the_rules_that_it_was_made_from(preset, lethality, adjustments, ladder, remark):
    ruleset = house_rules({"extends": preset, "options": {"lethality": lethality}, "adjustments": adjustments} | ladder)
    read = house_rules(tomllib.loads(house_file(ruleset, [remark])))
    assert read.model_dump() == ruleset.model_dump()


def test_fights_that_the_party_wins_anyway_are_not_matched_by_heroes_who_cannot_die():
    tuning = Tuner(["ambush", "barrow"], "toughness-balanced", seed=1).like(HIT_POINTS)
    assert tuning.met
    assert tuning.ruleset.options.hero_bonus <= 4
    assert all(each.death > 0.003 for each in tuning.after)
