"""Take the README's picture again: `python -m benchmarks.picture`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from scathe.library import built_in
from tests.web.browsing import FIRST_COMPILE_MS, Table, chromium, opened

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "table.png"
_FIGHT = """
start sela=24 troll=21 bran=18 lookout=16 tamsin=14 witch=12 oriel=8
sela > troll flanked sneak : 24 13
next
troll > bran claw : 25 9
troll > sela : 26 15
next
bran > lookout 1 : 27 22
shield bran
next
lookout > oriel, tamsin
turn tamsin
area lookout 2, lookout 3 14 fire
next
witch fear bran
"""


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Table(Path(folder, "picture.scathe"), "ambush", "--rules", "toughness-balanced", "--seed", 20) as table,
        chromium() as browser,
    ):
        table.do("join", combatant=built_in("caster 4").changed(name="Bog Witch").as_table())
        table.do("edit", target="Brannoc", stats={"reactions": ["reactive strike"]})
        page = opened(browser, table.gm_link, 1440, 904, color_scheme="dark", reduced_motion="reduce")
        page.set_default_timeout(FIRST_COMPILE_MS)
        for line in _FIGHT.strip().splitlines():
            revision = page.get_attribute("#page", "data-revision")
            page.keyboard.type(f"{line}\n")
            page.wait_for_selector(
                f"#page:not([data-revision='{revision}']) .figures:not(.stale), #notice.error:popover-open"
            )
            if refusal := page.text_content("#notice"):
                raise SystemExit(f"{line}: {refusal}")
        page.keyboard.type("> sela flanked : 23 11")
        page.wait_for_selector(".modifiers [aria-pressed=true]")
        page.wait_for_selector(".figures:not(.stale, .rough)")
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
