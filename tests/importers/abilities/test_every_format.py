import pytest

from tests.importers.abilities.blocks import warden, whole
from tests.importers.actors import read
from tests.importers.text.test_ability_text import PASTED, in_foundry, in_pf2etools


def abilities_of(content):
    creature = read(content)
    powers = [power for power in creature.power if "spells" not in power.traits]
    return powers, creature.affliction, creature.attack[0].on_hit


def test_foundry_pf2etools_and_pasted_text_give_the_same_abilities():
    powers, afflictions, riders = abilities_of(PASTED)
    assert [power.name for power in powers] == ["Marsh Wail", "Stomp (1 action)", "Stomp (2 actions)"]
    assert ([affliction.dc for affliction in afflictions], riders) == ([21], ("Lurker's Venom", "improved grab"))
    assert abilities_of(in_foundry()) == abilities_of(in_pf2etools()) == (powers, afflictions, riders)


@pytest.mark.parametrize("name", ["Howl as One", "Who Goes There?"])
def test_a_pasted_ability_needs_no_full_stops_between_its_parts(name):
    creature = warden(
        f"{name} [two-actions] Frequency once per round\nEffect One creature must attempt a DC 20 Will save.\n"
        "Failure Sickened 1\nCritical Failure sickened 2"
    )
    assert whole(creature, "name", "critical_failure") == {"name": name, "critical_failure": ["sickened 2"]}
