"""Pages in a campaign with many old fights."""

import re

import pytest

from scathe.table import PreparedFight
from scathe.table.storage import journal
from scathe.table.views import fight_list

ON_A_PAGE = 3


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(fight_list, "FIGHTS_ON_A_PAGE", ON_A_PAGE)


def add_fights(campaign, count):
    """Every third is left paused."""
    for index in range(count):
        campaign.open(PreparedFight(name=f"Skirmish {campaign.journal.last_scene + 1}", ruleset="toughness"))
        campaign.apply("end" if index % 3 else "pause")


@pytest.mark.parametrize("address", ["/", "/fights", "/party"])
def test_a_page_reads_no_more_records_when_there_are_more_old_fights(gm, campaign, monkeypatch, address):
    read, counts, from_text = [], [], journal.from_text
    monkeypatch.setattr(journal, "from_text", lambda *arguments: read.append(1) or from_text(*arguments))
    for _ in range(2):
        add_fights(campaign, 90)  # This is enough to fill the part of the log that a page shows.
        read.clear()
        gm.get(address)
        counts.append(len(read))
    assert counts[0] == counts[1] > 0


def test_every_fight_is_reached_by_following_earlier_fights(gm, campaign):
    add_fights(campaign, 14)
    view, seen = {}, set()
    while view is not None:
        text = gm.get("/fights", **view)
        seen.update(map(int, re.findall(r"Skirmish (\d+)", text)))
        view = (link := re.search(r'before=(\d+)">Earlier fights', text)) and {"before": link[1]}
    assert seen == set(range(1, 15))
