"""Every format hands the reader of rules text the same ability."""

from dataclasses import replace

import pytest

from scathe.importers.formats import pasted_text, pf2etools
from scathe.importers.formats.foundry import creatures_and_hazards
from scathe.importers.text.ability_text import AbilityText, Cost, Timing
from tests.importers.actors import action, npc, pf2etools_lurker, read, strike

WAIL = AbilityText(
    "Marsh Wail",
    Cost(Timing.REACTION),
    ("fear", "mental"),
    frequency="once per day",
    trigger="The lurker's prey flees",
    effect="The prey must attempt a DC 21 Will save.",
    degrees={"Success": "It is unaffected.", "Failure": "It takes 2d6 mental damage."},
)
STOMP = AbilityText(
    "Stomp", Cost(Timing.ACTION, (1, 2)), effect="It stomps.\n[1] 1d8 sonic damage\n[2] 2d8+4 sonic damage"
)
VENOM = AbilityText(
    "Lurker's Venom",
    traits=("poison",),
    effect="Saving Throw DC 21 Fortitude\nMaximum Duration 6 rounds\nStage 1 1d6 poison damage (1 round)",
)
PASTED = """Mire Lurker Creature 4
AC 20
HP 66
Marsh Wail [reaction] (mental, fear) Frequency once per day; Trigger The lurker’s prey
flees. Effect The prey must attempt a DC 21 Will save.
Success It is unaffected.
Failure It takes 2d6 mental damage.
Speed 20 feet
Melee jaws +14, Damage 2d8 piercing plus lurker’s venom and Improved Grab
Stomp [one-action] to [two-actions] It stomps.
[one-action] 1d8 sonic damage
[two-actions] 2d8+4 sonic damage
Lurker’s Venom (poison) Saving Throw DC 21 Fortitude; Maximum Duration 6 rounds; Stage 1 1d6 poison damage (1 round)
"""


def in_foundry():
    wail = (
        "<p><strong>Trigger</strong> The lurker's prey flees</p><hr /><p><strong>Effect</strong> The prey must attempt"
        " a @Check[will|dc:21] save.</p><p><strong>Success</strong> It is unaffected.</p>"
        "<p><strong>Failure</strong> It takes @Damage[2d6[mental]] damage.</p>"
    )
    stomp = (
        '<p>It stomps.</p><p><span class="action-glyph">1</span> @Damage[1d8[sonic]] damage</p>'
        '<p><span class="action-glyph">D</span> @Damage[(2d8+4)[sonic]] damage</p>'
    )
    venom = (
        "<p><strong>Saving Throw</strong> @Check[fortitude|dc:21]</p><p><strong>Maximum Duration</strong> 6 rounds</p>"
        "<p><strong>Stage 1</strong> @Damage[1d6[poison]] damage (1 round)</p>"
    )
    return npc(
        strike("Jaws", 14, ("2d8", "piercing"), attackEffects={"value": ["lurkers-venom", "improved-grab"]}),
        action("Marsh Wail", wail, kind="reaction", traits=["fear", "mental"], frequency={"max": 1, "per": "day"}),
        action("Stomp", stomp, 1),
        action("Lurker's Venom", venom, traits=["poison"]),
    )


def in_pf2etools():
    degrees = {"Success": "It is unaffected.", "Failure": "It takes {@damage 2d6} mental damage."}
    wail = {
        "name": "Marsh Wail",
        "activity": {"number": 1, "unit": "reaction"},
        "traits": ["fear", "mental"],
        "frequency": {"number": 1, "unit": "day"},
        "trigger": "The lurker's prey flees.",
        "entries": ["The prey must attempt a {@dc 21} Will save.", {"type": "successDegree", "entries": degrees}],
    }
    stomp = {
        "name": "Stomp",
        "activity": {"number": 1, "unit": "varies", "entry": "{@as 1} to {@as 2}"},
        "entries": ["It stomps. {@as 1} {@damage 1d8} sonic damage {@as 2} {@damage 2d8+4} sonic damage"],
    }
    venom = {"name": "Lurker's Venom", "traits": ["poison"], "DC": 21, "savingThrow": "Fortitude"}
    venom |= {"maxDuration": "6 rounds", "stages": [{"stage": 1, "entry": "1d6 poison damage", "duration": "1 round"}]}
    jaws = {"name": "jaws", "attack": 14, "damage": "2d8 piercing plus lurker's venom and Improved Grab"}
    changes = {"attacks": [jaws | {"effects": ["Improved Grab"]}], "abilities": {"mid": [wail], "bot": [stomp, venom]}}
    return pf2etools_lurker()["creature"][0] | changes


def handed_over(monkeypatch, module, content):
    calls = []
    monkeypatch.setattr(module, "add_abilities", lambda draft, abilities: calls.append((draft.riders, abilities)))
    read(content)
    ((riders, abilities),) = calls
    return [rider.name for rider in riders], [replace(ability, may_lack_icon=False) for ability in abilities]


@pytest.mark.parametrize(
    ("module", "content"),
    [(pasted_text, PASTED), (creatures_and_hazards, in_foundry()), (pf2etools, in_pf2etools())],
    ids=["pasted", "foundry", "pf2etools"],
)
def test_every_format_gives_the_same_abilities_and_riders(monkeypatch, module, content):
    assert handed_over(monkeypatch, module, content) == (["lurker's venom", "improved grab"], [WAIL, STOMP, VENOM])


def test_a_reference_to_the_glossary_is_kept(monkeypatch):
    creature = npc(action("Clutch", "<p>@Localize[PF2E.NPC.Abilities.Glossary.ImprovedGrab]</p>", kind="free"))
    (ability,) = handed_over(monkeypatch, creatures_and_hazards, creature)[1]
    assert (ability.glossary, ability.cost.timing) == ("improved-grab", Timing.FREE)


@pytest.mark.parametrize("ability", [WAIL, STOMP, VENOM])
def test_the_text_shown_to_the_gm_parses_back(ability):
    assert AbilityText.parse(ability.name, ability.text, ability.cost) == ability


def test_two_sets_of_degrees_stay_in_the_effect():
    ability = AbilityText.parse("Gases", "Frost. Failure It is slowed. Fumes. Failure It is sickened.")
    assert (ability.degrees, ability.effect) == ({}, "Frost.\nFailure It is slowed. Fumes.\nFailure It is sickened.")
