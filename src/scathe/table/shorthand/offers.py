"""Shorthand for taking one of the offers that followed the last command."""

from scathe.errors import ScatheError
from scathe.table.log_wording import first_few
from scathe.table.shorthand import options
from scathe.table.shorthand.options import Keys, take_all
from scathe.table.shorthand.reader import Reader


def offer(reader: Reader) -> Keys:
    """The command of one of the last command's offers, by its words or its number, with any dice for it."""
    offers = reader.context.offers
    labels = [offer.label for offer in offers]
    if not offers:
        raise ScatheError("nothing is on offer; give a command")
    if (number := reader.number()) is None:
        label = reader.one_of(list(dict.fromkeys(labels)), "offer")
        number = 1 if len(offers) == 1 else labels.index(label) + 1 if label and labels.count(label) == 1 else 0
    if not 1 <= number <= len(offers):
        numbered = [f"`yes {number}` for {label}" for number, label in enumerate(labels, 1)]
        raise ScatheError(f"say which offer: {first_few(numbered)}")
    command = dict(offers[number - 1].command)
    if command["do"] != "amend":
        return take_all(reader, command, options.dice, options.ask)
    # A reaction's rolls fall among those that the command has already made, so they can only be asked for.
    reader.form = "yes [OFFER] [ask | ask-all]"
    asked = take_all(reader, {}, options.ask)
    return command | ({"ask": asked["ask"]} if asked else {})
