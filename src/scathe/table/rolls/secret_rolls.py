"""Which rolls and decisions are kept from the player whose hero they belong to."""

from scathe.rules.dice import NONE
from scathe.rules.powers.power_record import Affects, Power, Trigger
from scathe.table.model.board import Board
from scathe.table.rolls.roll_context import RollContext

_KNOWN_TO_THEIR_VICTIM = ("persistent", "healing")
_OFFERED_AGAINST_ANYONE = Trigger.DAMAGED | Trigger.ALLY_DAMAGED


def is_secret_amount(label: str, who: int, context: RollContext) -> bool:
    """Whether these dice come from a foe's stat block although the victim rolls them, as a poison's do."""
    return who == context.target != context.actor and not label.startswith(_KNOWN_TO_THEIR_VICTIM)


def is_secret_reaction(board: Board, power: Power, who: int, against: int, context: RollContext) -> bool:
    """Whether offering this reaction to a player could give away a secret.

    Being offered it can show that someone hidden is there. Not being offered it can show what a foe is immune to.
    """
    others = {against, context.actor, context.target} - {who, NONE}
    if any(board.members[other].hidden for other in others):
        return True
    if power.affects != Affects.ENEMIES or power.trigger & _OFFERED_AGAINST_ANYONE:
        return False
    needs = power.requires
    return any(
        (
            power.stopped_by,
            needs.target_traits,
            needs.barred_traits,
            needs.target_has,
            needs.target_has_one_of,
            needs.target_lacks,
        )
    )
