"""Play the manual's first evening, and take its pictures again: `python -m benchmarks.first_evening`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from benchmarks.picture import PICTURE
from tests.web.browsing import FIRST_COMPILE_MS, Table, chromium, opened

_SEED = 3
"""With this seed, the rogue wins initiative."""
_REST_OF_THE_FIGHT = """
next
gorgon > hale : 27 17
next
next
python > hale : 25 13
yes grab
next
hale > python : 33 40
hale > python : 22 16
hale demoralizes gorgon
next
dmg gorgon 30 fire
dmg foes 40 fire
"""


def _press(page: Page, button: str) -> None:
    page.get_by_role("button", name=button, exact=True).click()


def _type(page: Page, line: str) -> None:
    with page.expect_response("**/commands/*") as response:
        page.keyboard.type(f"{line}\n")
    answer = response.value.json()
    if "error" in answer:
        raise SystemExit(f"{line}: {answer['error']}")
    page.wait_for_selector(f"#page[data-revision='{answer['revision']}'] :is(.figures:not(.stale), .decided)")


def _path(name: str) -> Path:
    return PICTURE.with_name(f"first-evening-{name}.png")


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Table(Path(folder, "evening.scathe"), "--seed", _SEED) as table,
        chromium() as browser,
    ):
        page = opened(browser, table.gm_link, 1280, 900, color_scheme="light", reduced_motion="reduce")
        page.set_default_timeout(FIRST_COMPILE_MS)
        page.screenshot(path=_path("examples"), clip={"x": 0, "y": 0, "width": 1280, "height": 520})

        _press(page, "Try The statue garden")
        _press(page, "Roll initiative")
        page.get_by_role("heading", name="Wren’s turn").first.wait_for()
        _press(page, "Flanked")
        page.wait_for_selector(".modifiers [aria-pressed=true]")
        page.wait_for_selector(".figures:not(.rough, .stale)")
        page.get_by_label("Attack total").fill("26")
        page.get_by_label("Damage", exact=True).fill("21")
        page.screenshot(path=_path("table"))

        page.set_viewport_size({"width": 1600, "height": 1100})  # So that no panel has to scroll.
        _press(page, "Attack Gorgon")
        page.get_by_role("log").get_by_role("listitem").filter(has_text="Rapier").screenshot(path=_path("blow"))

        page.get_by_label("Command", exact=True).focus()
        for line in _REST_OF_THE_FIGHT.strip().splitlines():
            _type(page, line)
        _press(page, "End the fight")
        page.get_by_label("How the fight ended").screenshot(path=_path("summary"))
        _press(page, "Keep these heroes")
        _press(page, "Patch everyone up")


if __name__ == "__main__":
    main()
