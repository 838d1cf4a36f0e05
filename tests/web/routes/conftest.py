import pytest

from tests.table.cast import encounter
from tests.web.visitors import Player


@pytest.fixture
def seat(gm, stranger, app_state, campaign):
    """Opens the small cast on Ada's turn, and gives her player, who may act and lets the table roll."""

    def begin(rules="pf2e-hp", **changes):
        campaign.open(encounter(rules, **changes))
        campaign.apply({"do": "start", "order": ["Ada", "Cur", "Bo", "Dux"]})
        gm.change("/seats/acting", allowed=True)
        player = Player(stranger, app_state, "hers")
        player.send("claim", name="Ada")
        player.send("dice", own=False)
        return player

    return begin


@pytest.fixture
def refused(campaign):
    """Checks that a request is refused and changes nothing, and gives the reason."""

    def reason(send, *words, **body):
        revision, answer = campaign.revision, send(*words, **body)
        assert (answer.is_client_error, campaign.revision) == (True, revision)
        return answer.json()["error"]

    return reason
