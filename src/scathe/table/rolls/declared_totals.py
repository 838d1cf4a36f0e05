"""Working back from a check's total, as a player calls it out, to the faces that the rules want."""

from scathe.errors import ScatheError
from scathe.rules.checks import LUCK, LUCKY_FROM, UNLUCKY_TO
from scathe.table.rolls.answers import Answer


def faces_behind(answer: Answer, total: int, modifier: int) -> tuple[int, ...]:
    """Faces that come as near to the total as they can. They show an end of the dice only if that is sure."""
    on_the_dice = total - modifier
    if answer.faces:
        return answer.faces
    shown = _one_die(answer, on_the_dice, modifier) if answer.count == 1 else _bell(answer, on_the_dice)
    if shown is None:
        raise ScatheError(
            f"{answer.label}: {answer.count}d{answer.sides}{modifier:+} cannot come to {total}; "
            "add the modifier to the dice, or give their faces"
        )
    return tuple((shown + place) // answer.count for place in range(answer.count))


def _one_die(answer: Answer, on_the_dice: int, modifier: int) -> int | None:
    """Too much may be a bonus that the table was not told of. Too little is far likelier to be the die alone."""
    if on_the_dice < 1:
        return None
    # A natural 1 or 20 has to be stated, unless there is nothing to add to it.
    least, most = (2, answer.sides - 1) if modifier else (1, answer.sides)
    return min(max(on_the_dice, least), most)


def _bell(answer: Answer, on_the_dice: int) -> int | None:
    least, most = answer.count, answer.count * answer.sides
    if least <= on_the_dice <= most:
        return on_the_dice
    if on_the_dice in (least - LUCK, LUCKY_FROM + LUCK, most + LUCK):
        # The player has added the luck already, so the faces must not earn it again.
        return min(max(on_the_dice, UNLUCKY_TO + 1), LUCKY_FROM - 1)
    return None
