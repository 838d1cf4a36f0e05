"""The victim saves at +0 against DC 12: a face of 1 or 2 fails critically, 12 succeeds, and 20 succeeds critically."""

import pytest

from scathe.rules.rest import pass_rounds
from scathe.rules.state_in_words import afflictions_of
from tests.making import foe, hero
from tests.rules.arena import scene

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = 2, 11, 12, 20
STAGES = [["1 poison"], ["2 poison", "enfeebled 1"], ["4 poison", "enfeebled 2"]]


class Poisoning:
    def __init__(self, first_save, victim=None, **keys):
        venom = {"name": "Venom", "dc": 12, "traits": ["poison"], "stages": STAGES} | keys
        biter = hero(affliction=[venom], power=[{"name": "Sting", "effects": ["Venom"]}])
        self.fight, self.biter, self.victim = scene(biter, foe(fortitude=0, **victim or {}))
        self.expose(*first_save)

    def expose(self, *faces):
        self.fight.use(self.biter, "Sting", self.victim, *faces)

    def next_round(self, *faces):
        self.fight.next_turn(*faces, times=2)
        return self.stage

    @property
    def stage(self):
        return afflictions_of(self.victim.state).get("Venom")


@pytest.mark.parametrize(("face", "stage", "damage"), [(SUCCESS, None, 0), (FAILURE, 1, 1), (CRITICAL_FAILURE, 2, 2)])
def test_the_first_save_sets_the_stage(face, stage, damage):
    poisoning = Poisoning([face])
    assert (poisoning.stage, poisoning.victim.state.damage) == (stage, damage)


@pytest.mark.parametrize(
    ("face", "stage", "damage"),
    [(CRITICAL_SUCCESS, None, 0), (SUCCESS, 1, 1), (FAILURE, 3, 4), (CRITICAL_FAILURE, 3, 4)],
)
def test_each_later_save_moves_the_stage_and_the_victim_suffers_the_new_one(face, stage, damage):
    poisoning = Poisoning([CRITICAL_FAILURE])
    assert (poisoning.next_round(face), poisoning.victim.state.damage - 2) == (stage, damage)


def test_a_stages_conditions_end_with_it_and_leave_those_of_other_sources():
    poisoning = Poisoning([CRITICAL_FAILURE], {"conditions": ["enfeebled 1"]})
    poisoning.next_round(FAILURE)
    assert poisoning.fight.conditions(poisoning.victim) == {"enfeebled": 2}
    poisoning.next_round(CRITICAL_SUCCESS)
    assert poisoning.fight.conditions(poisoning.victim) == {"enfeebled": 1}


def test_a_further_exposure_to_a_poison_adds_a_stage_and_does_not_lengthen_it():
    poisoning = Poisoning([FAILURE], rounds=2)
    poisoning.next_round(FAILURE)
    poisoning.expose(FAILURE)
    assert poisoning.stage == 3
    assert (poisoning.next_round(FAILURE), poisoning.fight.conditions(poisoning.victim)) == (None, {})


def test_a_further_exposure_to_a_disease_does_nothing():
    poisoning = Poisoning([FAILURE], traits=["disease"])
    poisoning.expose()
    assert poisoning.stage == 1


def test_a_virulent_affliction_takes_two_successes_in_a_row_or_a_critical_one_for_each_stage():
    poisoning = Poisoning([CRITICAL_FAILURE], traits=["poison", "virulent"])
    saves = (SUCCESS, FAILURE, SUCCESS, SUCCESS, SUCCESS, CRITICAL_SUCCESS)
    assert [poisoning.next_round(face) for face in saves] == [2, 3, 3, 2, 2, 1]


def test_the_immune_do_not_save():
    assert Poisoning([], {"immunities": ["poison"]}).stage is None


def test_a_bonus_against_poison_counts_on_the_save():
    assert Poisoning([FAILURE], {"modifiers": ["+1 status to saves against poison"]}).stage is None


def test_an_onset_and_longer_stages_run_on_game_time():
    poisoning = Poisoning([FAILURE], onset="1 minute", stages=[["fatigued", "for 1 hour"], ["dead"]])
    assert poisoning.next_round() == 0
    poisoning.fight.run(pass_rounds, poisoning.victim, 608)
    assert (poisoning.stage, poisoning.fight.conditions(poisoning.victim)) == (1, {"fatigued": 1})
    poisoning.fight.run(pass_rounds, poisoning.victim, 1, faces=[FAILURE])
    assert poisoning.victim.state.dead
