import re
from urllib.parse import parse_qsl, urlsplit

from scathe.web.background.worker import Worker


def test_deadly_goes_further_than_harsh_for_four_imported_beginners_against_an_ogre(gm, real_data, monkeypatch):
    async def in_this_process(_worker, job, *arguments):
        return job(*arguments)

    monkeypatch.setattr(Worker, "run", in_this_process)
    for name in ("ezren", "kyra", "merisiel", "valeros"):
        sheet = (real_data / "foundry-pc" / f"{name}-level-1.json").read_bytes()
        gm.change("/imports/keep", batch=gm.upload(f"{name}.json", sheet), to="party")
    gm.change("/plans/new")
    ogre = (real_data / "monster-core" / "ogre-warrior.json").read_bytes()
    gm.change("/imports/keep", batch=gm.upload("ogre.json", ogre), to="plan", plan="New fight")

    def hero_bonus_at(stop):
        address = urlsplit(gm.change("/rules/tune", against="plan:New fight", stop=stop)["go"])
        page = gm.sees(address.path, **dict(parse_qsl(address.query)))
        assert "Nothing needed changing" not in page
        return int(re.search(r"Forgiving hero bonus (\S+)", page)[1].replace("−", "-"))

    assert hero_bonus_at("deadly") < hero_bonus_at("harsh")
