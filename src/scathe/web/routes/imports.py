"""Reading what is dropped, chosen or pasted, and keeping the part of it that the GM wants."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field

from scathe.errors import ScatheError
from scathe.files import MAX_BYTES
from scathe.roster.values import LONGEST_NAME, Name, Value
from scathe.table.scenes.party import hero_key, heroes_of
from scathe.web.routes.common import CurrentState, change
from scathe.web.security.request_checks import body_of, json_of
from scathe.web.services.adding_creatures import Placed
from scathe.web.services.saved_items import keep_house_rules, keep_new_plan
from scathe.web.services.uploads import read_upload
from scathe.web.state import Answer, AppState

router = APIRouter(prefix="/imports")


@router.post("", response_model=None)
async def upload(request: Request, app_state: CurrentState, name: str = "upload", batch: str = "") -> Answer:
    """One file's bytes. Its `name` is only a label."""
    read = await asyncio.to_thread(read_upload, name[-LONGEST_NAME:], await body_of(request, MAX_BYTES))
    batch = batch or app_state.batches.begin()
    app_state.batches[batch].add(read)
    return {"batch": batch}


class _Assumption(Value):
    batch: Name
    assume: dict[str, Any] = Field(default_factory=dict)


@router.post("/assume", response_model=None)
async def assume(request: Request, app_state: CurrentState) -> Answer:
    """Read again what was refused, with the numbers that it lacked."""
    asked = _Assumption.read(await json_of(request))
    batch = app_state.batches[asked.batch]
    for each in [each for each in batch.uploads if each.imported.refusals]:
        batch.add(await asyncio.to_thread(read_upload, each.name, each.data, asked.assume))
    return {}


class _Keeping(Placed):
    batch: Name
    chosen: tuple[int, ...] | None = None
    """Their places in the batch, or else all of them."""


@change(router, "/keep", _Keeping)
def keep(app_state: AppState, asked: _Keeping) -> Answer:
    campaign, batch = app_state.campaign, app_state.batches[asked.batch]
    chosen = batch.one_of_each(asked.chosen)
    if not (chosen or batch.rulesets or batch.plans):
        raise ScatheError("nothing is ticked; tick what you want to keep")
    present = heroes_of(asked.board(campaign)) if asked.to in ("fight", "party") else {}
    with campaign.all_or_nothing():
        updated = campaign.keep(chosen)
        if asked.to != "library":
            asked.put(campaign, [each for each in chosen if not (each.is_hero and hero_key(each.name) in present)])
        for ruleset in batch.rulesets:
            keep_house_rules(campaign, ruleset)
        plans = [keep_new_plan(campaign, plan) for plan in batch.plans]

    sentences = [f"Kept {len(chosen)} in the library."] if chosen else []
    if chosen and asked.to != "library":
        sentences.append(f"Added to the {'party' if asked.to == 'party' else 'fight'}.")
    if updated:
        sentences.append(f"Updated, with wounds kept: {', '.join(updated)}.")
    sentences += [f"The rules {each.name} are on the Rules page." for each in batch.rulesets]
    sentences += [f"{name} is among the prepared fights." for name in plans]
    return {"notice": " ".join(sentences)}
