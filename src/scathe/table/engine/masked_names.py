"""Gives combatants masks, which are the names that players see in place of their real ones."""

from collections.abc import Sequence

from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.names import split_number


def put_on_mask(board: Board, members: Sequence[Member], mask: str) -> None:
    """Mask these members. Several who wear one mask are numbered, so that players can tell them apart."""
    wearers = {member.id for member in members}
    taken = {other.public_name.casefold() for other in board.present() if other.id not in wearers and not other.hidden}
    is_shared = len(members) > 1 or any(mask.casefold() in (name, split_number(name)[0]) for name in taken)
    for member in members:
        number = split_number(member.name)[1] or 1
        while f"{mask} {number}".casefold() in taken:
            number += 1
        member.mask = f"{mask} {number}" if is_shared else mask
        taken.add(member.mask.casefold())


def mask_like_their_kind(board: Board, newcomers: Sequence[Member]) -> None:
    """Give newcomers the mask of their kind, unless players can see one of that kind under its real name."""
    first = newcomers[0]
    kind = board.combatant(first).name
    earlier = [other for other in board.members[: first.id] if other.name and board.combatant(other).name == kind]
    masks = [other.mask for other in earlier if other.mask]
    in_plain_sight = any(other.is_here and not (other.mask or other.hidden or other.state.dead) for other in earlier)
    if masks and not (first.mask or in_plain_sight):
        put_on_mask(board, newcomers, split_number(masks[-1])[0])
