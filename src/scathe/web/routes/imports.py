"""Reading what is dropped, chosen or pasted, and keeping the part of it that the GM wants."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field

from scathe.errors import ScatheError
from scathe.files import MOST_BYTES
from scathe.library import identity
from scathe.roster.values import LONGEST_NAME, Name, Value
from scathe.table.party import hero_key, heroes_of
from scathe.web.batches import read_upload
from scathe.web.guard import body_of, json_of
from scathe.web.routes.access import Here, change
from scathe.web.routes.creatures import Placed
from scathe.web.shelves import check_rules_name, unused_name
from scathe.web.venue import Answer, Venue

router = APIRouter(prefix="/imports")


@router.post("", response_model=None)
async def upload(request: Request, venue: Here, name: str = "upload", batch: str = "") -> Answer:
    """One file's bytes. Its `name` is only a label."""
    read = await asyncio.to_thread(read_upload, name[-LONGEST_NAME:], await body_of(request, MOST_BYTES))
    batch = batch or venue.batches.begin()
    venue.batches[batch].add(read)
    return {"batch": batch}


class _Assumption(Value):
    batch: Name
    assume: dict[str, Any] = Field(default_factory=dict)


@router.post("/assume", response_model=None)
async def assume(request: Request, venue: Here) -> Answer:
    """Read again what was refused, with the numbers that it lacked."""
    asked = _Assumption.read(await json_of(request))
    batch = venue.batches[asked.batch]
    for each in [each for each in batch.uploads if each.imported.refusals]:
        batch.add(await asyncio.to_thread(read_upload, each.name, each.data, asked.assume))
    return {}


class _Keeping(Placed):
    batch: Name
    chosen: tuple[int, ...] | None = None
    """Their places in the batch, or else all of them."""


@change(router, "/keep", _Keeping)
def keep(venue: Venue, asked: _Keeping) -> Answer:
    campaign, batch = venue.campaign, venue.batches[asked.batch]
    wanted = None if asked.chosen is None else set(asked.chosen)
    ticked = (each for place, each in enumerate(batch.combatants) if wanted is None or place in wanted)
    chosen = list({identity(each): each for each in ticked}.values())
    if not (chosen or batch.rulesets or batch.plans):
        raise ScatheError("nothing is ticked; tick what you want to keep")
    board = campaign.board if asked.to == "fight" else campaign.party
    present = heroes_of(board) if asked.to in ("fight", "party") else {}
    with campaign.all_or_nothing():
        updated = campaign.keep(chosen)
        if asked.to != "library":
            asked.put(campaign, [each for each in chosen if not (each.is_hero and hero_key(each.name) in present)])
        for ruleset in batch.rulesets:
            check_rules_name(ruleset.name)
            campaign.house_rules.keep(ruleset)
        for plan in batch.plans:
            campaign.prepared.keep(plan.changed(name=unused_name(plan.name, campaign.prepared)))
    kept = [
        f"Kept {len(chosen)} in the library." * bool(chosen),
        f"Added to the {'party' if asked.to == 'party' else 'fight'}." * (asked.to != "library" and bool(chosen)),
        f"Updated, with wounds kept: {', '.join(updated)}." * bool(updated),
        *(f"The rules {each.name} are on the Rules page." for each in batch.rulesets),
        *(f"{each.name} is among the prepared fights." for each in batch.plans),
    ]
    return {"notice": " ".join(filter(None, kept))}
