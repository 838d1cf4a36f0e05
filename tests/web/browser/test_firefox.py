"""A short evening in Firefox. Playwright cannot drive an ordinary Firefox, so this uses Mozilla's own client."""

import os
import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
PATIENCE_SECONDS = 60
COMMAND_BOX, LOG = '[aria-label="Command"]', '[role="log"]'


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX and not os.environ.get("CI"):
        pytest.skip("put Firefox on PATH to run this test")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free_port = probe.getsockname()[1]
    browser = Marionette(
        bin=FIREFOX, app="fxdesktop", port=free_port, headless=True, workspace=str(tmp_path), gecko_log=str(tmp_path)
    )
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()


class Window:
    """One page in a Firefox window of its own."""

    def __init__(self, browser, link):
        self._browser, self._handle = browser, browser.open("window")["handle"]
        browser.switch_to_window(self._handle)
        browser.navigate(link)
        self.shows("", within="html[data-connection=live]")

    def _find(self, selector):
        self._browser.switch_to_window(self._handle)
        return self._browser.find_element(By.CSS_SELECTOR, selector)

    def _wait(self, condition, message):
        redrawing = (NoSuchElementException, StaleElementException)
        wait = Wait(self._browser, PATIENCE_SECONDS, ignored_exceptions=redrawing)
        wait.until(lambda _: condition(), message=message)

    def types(self, line):
        self._find(COMMAND_BOX).send_keys(line + Keys.ENTER)

    def presses(self, selector):
        self._wait(lambda: self._find(selector).click() is None, f"{selector} could not be pressed")

    def shows(self, text, within="body"):
        self._wait(lambda: text in self._find(within).text, f"{within} never showed {text!r}")

    def stops_showing(self, text, within="body"):
        self._wait(lambda: text not in self._find(within).text, f"{within} still shows {text!r}")


def test_an_evening_in_firefox(serve, firefox):
    table = serve("ambush", "--rules", "toughness")
    gm, players = Window(firefox, table.gm_link), Window(firefox, table.players_link)

    gm.types("start bran, troll, sela, oriel, tamsin, lookout")
    gm.shows("Round 1")
    gm.types("bran > troll : 23 20")
    gm.shows("Brannoc attacks River Troll", within=LOG)
    players.shows("River Troll", within=LOG)
    assert table.state()["combatants"]["River Troll"]["conditions"]["bloodied"] == 1

    gm.types("next")
    gm.types("troll > sela : 25 27")
    players.shows("dying 1")
    gm.types("undo")
    players.stops_showing("dying 1")

    table.kill()
    gm.shows("Connection lost")
    table.start()
    gm.stops_showing("Connection lost")
    gm.types("redo")
    players.shows("dying 1")

    players.presses(".claim button")
    gm.types("turn bran")
    gm.presses("""[data-show*='"players"']""")
    gm.presses("[name=allowed]")
    players.shows("End turn")
    players.presses(".move-buttons > button")
    players.presses(".move:popover-open .target")
    players.presses(".asked .roll")
    players.shows("You rolled", within="#notice")
