"""Files and folders from the disk, dropped through Chromium's own input as a file manager drops them."""

import pytest
from playwright.sync_api import expect

from tests.web.pointing import changing

COLUMNS = "name,side,class,level,ac,hp\n"
MORE_THAN_ONE_READING = 101
"""Chromium lists a folder a hundred entries at a time."""


@pytest.fixture
def table(serve):
    return serve()


@pytest.fixture
def gm(table, visit):
    return visit(table.gm_link)


def written(path, row):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(COLUMNS + row, encoding="utf-8")
    return path


def drop(page, *paths):
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data})


def keep(page):
    expect(page.get_by_role("dialog")).to_be_visible(timeout=60_000)
    with changing(page):
        page.get_by_role("dialog").locator("button.primary").click()


def test_several_files_are_read_in_one_drop(table, gm, tmp_path):
    hero = written(tmp_path / "Íñigo's sheet.csv", "Íñigo,party,bard,3,18,30")
    drop(gm, hero, written(tmp_path / "hag.csv", "Bog Hag,foes,,4,20,60"))
    keep(gm)
    assert table.state()["order"] == ["Íñigo"]
    assert "Bog Hag" in table.http.get("/library.csv").text


def test_a_folder_stands_for_all_the_files_in_it_and_below_it_but_the_hidden(table, gm, tmp_path):
    folder = tmp_path / "bestiary"
    for number in range(MORE_THAN_ONE_READING):
        written(folder / f"{number}.csv", f"Beast {number},foes,,2,17,30")
    written(folder / "marsh" / "deep" / "hag.csv", "Bog Hag,foes,,4,20,60")
    written(folder / ".old" / "imp.csv", "Old Imp,foes,,1,15,10")
    drop(gm, folder, written(tmp_path / "ilse.csv", "Ilse,party,bard,3,18,30"))
    keep(gm)
    library = table.http.get("/library.csv").text
    assert (library.count("Beast "), "Bog Hag" in library, "Old Imp" in library) == (MORE_THAN_ONE_READING, True, False)
    assert table.state()["order"] == ["Ilse"]
