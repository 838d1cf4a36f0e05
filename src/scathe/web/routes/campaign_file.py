"""Putting the campaign back after another program has deleted, replaced or damaged its file."""

from fastapi import APIRouter

from scathe.web.routes.common import CurrentState
from scathe.web.state import Reply

router = APIRouter()


@router.post("/campaign/write-back", response_model=None)
async def write_back(app_state: CurrentState) -> Reply:
    """Unlike other changes from a page, this is not counted first, because nothing can be saved until it is done."""
    set_aside = app_state.campaign.journal.store.write_back()
    app_state.changed()
    other_file = f" The file that had taken its place is kept as {set_aside}." if set_aside else ""
    return {"notice": f"The campaign is saved again.{other_file}", "revision": app_state.revision}
