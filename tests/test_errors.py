import pytest

from scathe import Campaign, ScatheError, load_encounter
from scathe.errors import located


def test_locations_are_listed_from_the_outside_in():
    with (
        pytest.raises(ScatheError, match=r"^day\.toml: combatant 2: no name$"),
        located("day.toml"),
        located("combatant 2"),
    ):
        raise ScatheError("no name")


def test_a_key_with_its_commands_name_is_named_once():
    with Campaign() as campaign:
        campaign.open(load_encounter("ambush"))
        with pytest.raises(ScatheError, match=r"^attack: \[1\]"):
            campaign.apply({"do": "attack", "attacker": "Brannoc", "target": "River Troll", "attack": [1]})
