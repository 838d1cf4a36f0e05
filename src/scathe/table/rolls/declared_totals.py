"""Reading a total that someone called out, so that it gives the same result as the faces behind it."""

from scathe.errors import ScatheError
from scathe.table.rolls.answers import Ask

MAX_UNKNOWN_MODIFIER = 5
"""A total may differ from its dice by this much, for a bonus or a penalty that the table was not told of."""


def faces_behind(ask: Ask, total: int, faces: tuple[int, ...] = ()) -> tuple[int, ...]:
    """The faces that a total stands for, or those stated beside it. A total that the dice cannot make is refused."""
    on_the_dice = total - ask.modifier
    if faces:
        if abs(on_the_dice - sum(faces)) > MAX_UNKNOWN_MODIFIER:
            raise ScatheError(
                f"{ask.dice} showing {sum(faces)} comes to {sum(faces) + ask.modifier}, "
                f"not {total}; correct one of them, or give the face alone and add a modifier"
            )
        return faces
    if not ask.minimum <= total <= ask.maximum:
        raise ScatheError(
            f"the {ask.title} roll is {ask.dice}, which cannot come to {total}; "
            f"give a total from {ask.minimum} to {ask.maximum}, or say what the die shows"
        )
    return shared_out(on_the_dice, ask.count)


def shared_out(amount: int, count: int) -> tuple[int, ...]:
    """The faces of `count` dice that add up to `amount`, as near to each other as they can be."""
    return tuple((amount + index) // count for index in range(count))
