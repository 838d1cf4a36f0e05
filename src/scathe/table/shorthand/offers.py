"""Shorthand for taking one of the offers that followed the last command."""

from collections import Counter
from collections.abc import Sequence

from scathe.errors import ScatheError
from scathe.table.log_wording import first_few
from scathe.table.model.board import Board
from scathe.table.model.command_keys import CommandKeys
from scathe.table.model.events import Offer
from scathe.table.shorthand import options
from scathe.table.shorthand.options import take_all
from scathe.table.shorthand.reader import Reader


def _labels(board: Board, offers: Sequence[Offer]) -> list[str]:
    """Each offer's label, with its owner's name in front if another offer has the same label."""
    times = Counter(offer.label for offer in offers)
    return [
        f"{board.members[offer.who].name}'s {offer.label}" if times[offer.label] > 1 else offer.label
        for offer in offers
    ]


def how_to_choose(board: Board, offers: Sequence[Offer]) -> str:
    return first_few([f"`yes {number}` for {label}" for number, label in enumerate(_labels(board, offers), 1)])


def offer(reader: Reader) -> CommandKeys:
    """Read an offer's number or words, and any dice for it. Returns the command that takes it."""
    offers = reader.context.last.offers if reader.context.last else ()
    if not offers:
        raise ScatheError("nothing is on offer; give a command")
    if (number := reader.number()) is None:
        labels = _labels(reader.board, offers)
        label = reader.one_of(list(dict.fromkeys(labels)), "offer")
        number = 1 if len(offers) == 1 else labels.index(label) + 1 if label and labels.count(label) == 1 else 0
    if not 1 <= number <= len(offers):
        raise ScatheError(f"say which offer: {how_to_choose(reader.board, offers)}")
    command = dict(offers[number - 1].command)
    if command["do"] != "amend":
        return take_all(reader, command, options.dice, options.ask)
    # A reaction's rolls fall among those that the command has already made, so they can only be asked for.
    reader.form = "yes [OFFER] [ask | ask-all]"
    asked = take_all(reader, {}, options.ask)
    return command | ({"ask": asked["ask"]} if asked else {})
