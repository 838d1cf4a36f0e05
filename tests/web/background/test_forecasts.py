import asyncio
import re

import pytest

from scathe import lab
from scathe.encounters import load_encounter
from scathe.lab.tuning import DIAL
from scathe.table.views.lab_input import snapshot
from scathe.web.background import forecasts, jobs
from scathe.web.background.forecast_history import ForecastHistory
from scathe.web.background.forecast_input import as_encounter
from scathe.web.background.forecasts import ForecastKey, Forecasts
from scathe.web.background.worker import Worker, WorkerError
from scathe.web.services.examples import examples
from scathe.web.views.rules import dial_of, subjects_of
from tests.web.vault import vault
from tests.web.visitors import BEARER

FORECAST = jobs.Forecast("party", 0.5, 0.5, 0.1, 3, 100)


@pytest.mark.parametrize("example", examples())
def test_before_the_fight_the_forecast_is_the_labs_own_figure(campaign, example):
    campaign.open(encounter := load_encounter(example))
    found = jobs.forecast(snapshot(campaign.board))
    assert found.win == lab.simulate(encounter, found.fights, jobs.SEED).win["party"].value


def test_the_forecast_plays_on_from_the_present_state(ambush):
    before = jobs.forecast(snapshot(ambush.board))
    for hero in ("bran", "oriel"):
        ambush.apply(f"{hero} dead")
    after = jobs.forecast(snapshot(ambush.board))
    assert after.win < before.win - 0.1
    assert after.death_or_wipe == 1


def test_a_forecast_copes_with_comings_and_goings(campaign):
    campaign.open(load_encounter("rooftops"))
    for line in ("start", "dmg cutthroat 1 60", "remove cutthroat 2", "add 2 knight", "add knight, party"):
        campaign.apply(line)
    assert 0 < jobs.forecast(snapshot(campaign.board)).win < 1


def test_regeneration_that_nobody_can_stop_is_noted_under_the_tables_name_while_its_owner_lives(campaign):
    campaign.open(vault())
    campaign.apply({"do": "edit", "target": "Lurker", "name": "Old Mud"})

    def notes_when_stopped_by(damage_type):
        regeneration = {"amount": 5, "stopped_by": [damage_type]}
        campaign.apply({"do": "edit", "target": "Old Mud", "stats": {"regeneration": regeneration}})
        return dict(jobs.forecast(snapshot(campaign.board), is_rough=True).regeneration_notes)

    assert not notes_when_stopped_by("fire")
    assert "nobody here can stop its regeneration, which takes acid" in notes_when_stopped_by("acid")["Old Mud"]
    campaign.apply("old mud dead")
    assert not jobs.forecast(snapshot(campaign.board), is_rough=True).regeneration_notes


def test_the_evidence_under_soak_is_about_soak(gm, campaign, monkeypatch):
    async def family_only(_worker, _job, ruleset):
        return ruleset.family

    monkeypatch.setattr(Worker, "run", family_only)
    campaign.open(load_encounter("bridge", "soak"))
    link = re.search(r'href="(/report[^"]*)">The evidence', gm.get("/rules"))[1]
    gm.client.get(link, headers=BEARER)
    assert gm.get("/report.html") == "soak"


def test_the_page_offers_every_stop_of_the_tuners_dial(gm):
    assert " ".join(stop.title() for stop in DIAL) in gm.sees("/rules")


def test_the_history_follows_undo_and_redo_and_outlives_a_restart(ambush, monkeypatch):
    async def by_round(_worker, _job, position, **_):
        return jobs.Forecast("party", position.fight.turn / 10, 0, 0, 1, 1)

    monkeypatch.setattr(Worker, "run", by_round)

    async def play():
        news = asyncio.Event()
        history = ForecastHistory(ambush, Forecasts(news.set))

        async def after(*lines):
            for line in lines:
                ambush.apply(line)
            while not history.follow().is_fresh:
                await news.wait()
                news.clear()
            return [point.win for point in history.points()]

        assert await after() == [0]
        await after("next")
        assert await after("next") == [0, 0.4, 0.1]
        assert await after("undo", "undo") == [0]
        assert await after("redo") == [0, 0.4]
        assert await after("turn tamsin") == [0, 0.4, 0.3]
        history.save()
        history = ForecastHistory(ambush, Forecasts(news.set))
        assert await after() == [0, 0.4, 0.3]

    asyncio.run(play())


def test_the_report_is_written_in_the_background_and_framed_without_scripts(gm, monkeypatch):
    async def name_only(_worker, _job, ruleset):
        return f"<h1>{ruleset.name}</h1>"

    monkeypatch.setattr(Worker, "run", name_only)
    assert "Simulating the fights" in gm.sees("/report", rules="toughness-balanced")
    assert 'src="/report.html?rules=toughness-balanced"' in gm.get("/report", rules="toughness-balanced")
    report = gm.client.get("/report.html?rules=toughness-balanced", headers=BEARER)
    assert report.text == "<h1>toughness-balanced</h1>"
    assert "sandbox" in report.headers["content-security-policy"]


@pytest.fixture
def failing_once(monkeypatch):
    """The first job fails as it would if the simulator's process died, and later ones succeed."""
    failures = [WorkerError("the simulator stopped")]

    async def run(_worker, job, *_, **__):
        if failures:
            raise failures.pop()
        return FORECAST if job is jobs.forecast else "done"

    monkeypatch.setattr(Worker, "run", run)


def test_a_report_that_failed_says_so_and_is_written_when_asked_for_again(gm, failing_once):
    assert "Simulating the fights" in gm.sees("/report")
    assert "the simulator stopped. Try again" in gm.sees("/report")
    assert "Simulating the fights" in gm.sees("/report")
    assert gm.get("/report.html") == "done"


def test_a_forecast_that_failed_is_worked_out_again_for_the_same_state(ambush, failing_once, monkeypatch):
    monkeypatch.setattr(forecasts, "RETRY_AFTER_SECONDS", 0.5)

    async def play():
        updates = asyncio.Queue()
        background = Forecasts(lambda: updates.put_nowait(None))

        async def after_asking():
            assert not background.status(ForecastKey("fight", 1), lambda: snapshot(ambush.board)).is_fresh
            await updates.get()
            return background.status(ForecastKey("fight", 1), lambda: snapshot(ambush.board))

        assert (await after_asking()).refusal == "the simulator stopped"
        await asyncio.sleep(0.6)
        assert (await after_asking()).forecast == FORECAST

    asyncio.run(play())


def test_the_encounter_is_read_again_only_when_more_than_the_position_changes(ambush):
    first, _ = as_encounter(snapshot(ambush.board))
    ambush.apply("dmg troll 14")
    second, position = as_encounter(snapshot(ambush.board))
    assert second is first
    assert position.states[second.find("River Troll")].bruised + position.states[second.find("River Troll")].bloodied
    ambush.apply("set troll ac=30")
    third, _ = as_encounter(snapshot(ambush.board))
    assert third.stats[third.entries[third.find("River Troll")]].defense == 30


def test_each_stop_of_the_dial_is_the_forecast_under_that_hero_bonus(app_state, campaign, monkeypatch):
    campaign.open(load_encounter("ambush", "toughness-balanced"))
    campaign.apply("set lookout 2 ac=30")
    monkeypatch.setattr(Forecasts, "status", lambda _, _key, fight: jobs.forecast(fight(), is_rough=True))
    ruleset = campaign.board.ruleset
    subject = subjects_of(campaign, ruleset)["fight"]
    stops = dial_of(app_state, ruleset, "fight", subject).stops
    for bonus in (-6, 6):
        board = subject.under(campaign, ruleset.with_options({"hero_bonus": bonus}))
        assert len({member.name for member in board.members}) == len(campaign.board.members)
        assert stops[bonus] == jobs.forecast(snapshot(board), is_rough=True)
    assert stops[-6].win < stops[6].win
