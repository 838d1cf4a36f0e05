import os

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from scathe import lab
from scathe.encounters import load_encounter
from scathe.table import Campaign
from scathe.web.app import app_for
from scathe.web.background.forecasts import Forecasts, ForecastStatus
from scathe.web.background.jobs import load_simulator
from scathe.web.security.network import Network
from scathe.web.state import AppState
from tests.web import browsing
from tests.web.visitors import GM, ORIGIN, PORT, SECRET

ORDER = ["Brannoc", "River Troll", "Sela", "Oriel", "Tamsin", "Lookout"]

expect.set_options(timeout=10_000)


@pytest.fixture
def campaign():
    with Campaign(seed=1) as opened:
        yield opened


@pytest.fixture
def app_state(campaign, monkeypatch):
    """A table with no sockets and no simulator."""
    monkeypatch.setattr(Forecasts, "status", lambda *_: ForecastStatus())
    return AppState(campaign, Network([], PORT, None), SECRET)


@pytest.fixture
def stranger(app_state):
    with TestClient(app_for(app_state), base_url=ORIGIN, follow_redirects=False) as client:
        yield client


@pytest.fixture
def gm(stranger, app_state):
    return GM(stranger, app_state)


@pytest.fixture
def ambush(campaign):
    campaign.open(load_encounter("ambush", "toughness"))
    campaign.apply({"do": "start", "order": ORDER})
    return campaign


@pytest.fixture(scope="session")
def compiled():
    """Fills the cache. Otherwise each short test's server would start compiling and be killed before it finished."""
    load_simulator()
    for example, rules in (("ambush", "toughness"), ("bridge", "soak")):
        lab.simulate(load_encounter(example, rules), fights=100)


@pytest.fixture
def serve(tmp_path, compiled):
    """Starts a real `scathe play` with these words."""
    tables = []

    def start(*words, **keys):
        tables.append(browsing.Table(tmp_path / f"{len(tables)}.scathe", *words, "--seed", 1, **keys))
        return tables[-1]

    yield start
    for table in tables:
        table.kill()


@pytest.fixture
def table(serve):
    table = serve("ambush", "--rules", "toughness")
    table.do("start", order=ORDER)
    return table


@pytest.fixture(scope="module")
def chromium():
    if not browsing.CHROMIUM and not os.environ.get("CI"):
        pytest.skip("put Chromium on PATH to run the browser tests")
    with browsing.chromium() as browser:
        yield browser


@pytest.fixture
def visit(chromium):
    """Opens a link in a browser of its own. A script's error or a breach of the content policy fails the test."""
    pages, faults = [], []

    def open_link(link, **options):
        page = browsing.opened(chromium, link, **options)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("response", lambda answer: answer.status == 500 and faults.append(answer.url))
        pages.append(page)
        return page

    yield open_link
    for page in pages:
        page.context.close()
    assert not faults
