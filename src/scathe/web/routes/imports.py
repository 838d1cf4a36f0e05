"""Reading what is dropped, chosen or pasted, and keeping the part of it that the GM wants."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field

from scathe.errors import ScatheError
from scathe.files import MAX_BYTES
from scathe.roster.combatant import Combatant
from scathe.roster.values import LONGEST_NAME, Name, Value
from scathe.table import Campaign
from scathe.table.log_wording import first_few
from scathe.table.preparation.keeping_imports import heroes_to_update, keep_import
from scathe.table.scenes.imported_heroes import KnownHero, known_heroes
from scathe.table.scenes.opening_fights import adopted
from scathe.web.routes.common import CurrentState, change
from scathe.web.security.request_checks import body_of, json_of
from scathe.web.services.adding_creatures import Destination
from scathe.web.services.uploads import read_upload
from scathe.web.state import AppState, Reply
from scathe.web.views.import_preview import NEW_HERO

router = APIRouter(prefix="/imports")


@router.post("", response_model=None)
async def upload(request: Request, app_state: CurrentState, name: str = "upload", batch: str = "") -> Reply:
    """One file's bytes. Its `name` is only a label."""
    read = await asyncio.to_thread(read_upload, name[-LONGEST_NAME:], await body_of(request, MAX_BYTES))
    batch = batch or app_state.batches.begin()
    app_state.batches[batch].add(read)
    return {"batch": batch}


class _Assumption(Value):
    batch: Name
    assume: dict[str, Any] = Field(default_factory=dict)


@router.post("/assume", response_model=None)
async def assume(request: Request, app_state: CurrentState) -> Reply:
    """Read again what was refused, with the numbers that it lacked."""
    asked = _Assumption.read(await json_of(request))
    batch = app_state.batches[asked.batch]
    for refused in [upload for upload in batch.uploads if upload.imported.refusals]:
        batch.add(await asyncio.to_thread(read_upload, refused.name, refused.data, asked.assume))
    return {}


class _Keeping(Destination):
    batch: Name
    chosen: tuple[int, ...] | None = None
    """Their indexes in the batch, or else all of them."""
    heroes: dict[int, Name] = Field(default_factory=dict)
    """For an index in the batch, the identity of the hero that it updates, or `NEW_HERO`."""


@change(router, "/keep", _Keeping)
def keep(app_state: AppState, asked: _Keeping) -> Reply:
    campaign, batch = app_state.campaign, app_state.batches[asked.batch]
    chosen = batch.newest(asked.chosen)
    if not (chosen or batch.rulesets or batch.plans):
        raise ScatheError("nothing is ticked; tick what you want to keep")
    with campaign.all_or_nothing():
        sentences = _keep_stat_blocks(campaign, asked, chosen) if chosen else []
        sentences += [
            f"The rules {campaign.house_rules.add(rules).name} are on the Rules page." for rules in batch.rulesets
        ]
        for plan in batch.plans:
            kept = campaign.prepared.add(adopted(plan, campaign.party))
            sentences.append(f"{kept.name} is among the prepared fights.")
    return {"notice": " ".join(sentences)}


def _keep_stat_blocks(campaign: Campaign, asked: _Keeping, chosen: dict[int, Combatant]) -> list[str]:
    """Returns a sentence for each thing that was done."""
    combatants = list(chosen.values())
    choices = {
        index: None if asked.heroes[number] == NEW_HERO else asked.heroes[number]
        for index, number in enumerate(chosen)
        if number in asked.heroes
    }
    updates = heroes_to_update(campaign, combatants, choices)
    joining = _joining(campaign, asked, combatants, updates)
    if asked.to == "plan":
        newcomers = campaign.library.with_corrections([combatants[index] for index in joining])
        result = keep_import(campaign, combatants, updates)
        asked.put(campaign, newcomers)
    else:
        result = keep_import(campaign, combatants, updates, joining, asked.board(campaign).number)
    sentences = [f"Kept in the library: {result.library.summary()}."]
    if result.updated_heroes:
        sentences.append(f"Updated, with wounds kept: {', '.join(result.updated_heroes)}.")
    if joining:
        added = first_few([combatants[index].name for index in joining])
        sentences.append(f"Added to the {'party' if asked.to == 'party' else 'fight'}: {added}.")
    return sentences


def _joining(
    campaign: Campaign, asked: _Keeping, combatants: list[Combatant], updates: dict[int, KnownHero]
) -> list[int]:
    """The party takes only the heroes, unless there are none. A hero who is there already is not added again."""
    if asked.to == "library":
        return []
    if asked.to == "plan":
        there = known_heroes([campaign.preview(asked.prepared(campaign))]) if updates else {}
    else:
        there = known_heroes([asked.board(campaign)])
    takes_anyone = asked.to != "party" or not any(combatant.is_hero for combatant in combatants)
    return [
        index
        for index, combatant in enumerate(combatants)
        if (takes_anyone or combatant.is_hero) and not (index in updates and updates[index].member.identity in there)
    ]
