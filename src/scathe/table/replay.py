"""A simulated fight as the table's own commands, with the dice that it rolled."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from scathe.dice.ledger import Note, Roll, Total
from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.roster.attacks import Harm
from scathe.table.campaign import Campaign
from scathe.table.model.prepared_fight import PreparedFight

Keys = dict[str, Any]

MAX_REPLAY_SIZE = 5_000_000
"""The limit on commands times combatants, since each command takes longer in a larger fight."""


def open_replay(
    campaign: Campaign,
    encounters: Encounter | Sequence[Encounter],
    entries: Iterable[Total | Note],
    name: str | None = None,
    rewind: bool = False,
) -> None:
    """Open a simulated fight from its ledger, and play it to its end. With `rewind`, redo then steps through it.

    One fight is a trial, which leaves the party alone. A day carries its wounds through the party, which must be empty.
    """
    day = [encounters] if isinstance(encounters, Encounter) else list(encounters)
    if len(day) > 1 and campaign.party.members:
        raise ScatheError("a day is replayed with its own heroes as the party; use a campaign that has none")
    fights = list(_Reading(day).fights(entries))
    size = sum(len(commands) * len(encounter.names) for commands, encounter in zip(fights, day, strict=False))
    if size > MAX_REPLAY_SIZE:
        raise ScatheError(
            f"this fight is too large to replay at the table: its commands times its combatants come to {size:,}, "
            f"and the limit is {MAX_REPLAY_SIZE:,}; use fewer combatants"
        )
    with campaign.all_or_nothing():
        for place, commands in enumerate(fights):
            if place:
                campaign.apply({"do": "end"})
            plan = PreparedFight.of(day[place])
            campaign.open(plan.model_copy(update={"name": name or plan.name, "is_example": False}), trial=len(day) == 1)
            campaign.set_setting(f"replay {campaign.board.number}", True)
            for command in commands:
                if command["do"] == "start":
                    dead = {each.name for each in campaign.board.present() if each.state.dead}
                    rolls = [face for who, face in command.pop("rolled") if who not in dead]
                    command["dice"] = rolls + command["dice"]
                campaign.apply(command)
        while rewind and campaign.journal.to_undo(campaign.board.number):
            campaign.apply({"do": "undo"})


def is_a_replay(campaign: Campaign, fight: int) -> bool:
    """Whether the fight is a simulated one that was opened to be watched. Players are never shown those."""
    return bool(campaign.setting(f"replay {fight}"))


def _name_or_number(listed: Sequence[Harm], place: int) -> str | int:
    names = [each.name.casefold() for each in listed]
    return listed[place].name if names.index(names[place]) == place else place + 1


class _Reading:
    """Each decision in the ledger begins a command, which then takes every die up to the next.

    Two keys are no command's, and are taken out before it is given: `rolled` holds each initiative die with its owner,
    since the dead of an earlier fight roll none, and `unfinished` marks a `next` that may turn out to end the fight.
    """

    def __init__(self, day: Sequence[Encounter]) -> None:
        self._day, self._encounter = day, day[0]
        self._commands: list[Keys] = []
        self._after_saves: int | None = None
        """Where the next save goes in the latest command's dice. The table rolls every save before any harm."""

    def fights(self, entries: Iterable[Total | Note]) -> Iterator[list[Keys]]:
        for entry in entries:
            if isinstance(entry, Total):
                self._take_dice(entry)
            elif entry.label == "rest":
                yield self._commands
                self._encounter, self._commands = self._day[entry.value], []
                self._begin(do="rest", kind="short")
            else:
                self._follow(entry)
        yield self._commands

    @property
    def _doing(self) -> str:
        return str(self._commands[-1]["do"]) if self._commands else ""

    def _begin(self, rolls: bool = True, **keys: object) -> None:
        self._after_saves = None
        self._commands.append(keys | ({"dice": [], "usual_choices": True} if rolls else {}))

    def _take_dice(self, total: Total) -> None:
        rolls = [part for part in total.parts if isinstance(part, Roll)]
        if total.label == "initiative":
            if self._doing != "start":
                self._begin(do="start", rolled=[])
            self._commands[-1]["rolled"] += [(self._encounter.names[each.who], each.value) for each in rolls]
            return
        if self._doing == "treat" and total.label == "DC":
            self._commands[-1].setdefault("dc", total.value)
        faces = [face for roll in rolls for face in roll.faces]
        if self._doing == "power" and total.label == "save":
            dice = self._commands[-1]["dice"]
            index = len(dice) if self._after_saves is None else self._after_saves
            dice[index:index], self._after_saves = faces, index + len(faces)
        elif faces:
            self._commands[-1]["dice"] += faces

    def _follow(self, note: Note) -> None:
        label, who, value, _ = note
        names = self._encounter.names
        combatant = self._encounter.combatants[self._encounter.entries[who]]
        match label:
            case "attack" | "sneak attack":
                attack = _name_or_number(combatant.attack, value)
                self._begin(do="attack", attacker=names[who], attack=attack, sneak=label == "sneak attack", targets=[])
            case "power":
                self._begin(do="power", user=names[who], power=_name_or_number(combatant.power, value), targets=[])
            case "target" if self._doing == "attack":
                self._commands[-1] |= {"target": names[value], "targets": None}
            case "target":
                self._commands[-1]["targets"].append(names[value])
            case "first aid" | "treat":
                self._begin(do=label.replace(" ", "_"), medic=names[who], target=names[value])
            case "assist":
                self._begin(do="assist", target=names[value])
            case "stands":
                self._begin(do="condition", target=names[who], name="prone", value=0)
            case "raises shield":
                self._begin(rolls=False, do="shield", target=names[who])
            case _:
                self._follow_the_order(label, names[who])

    def _follow_the_order(self, label: str, name: str) -> None:
        if label == "flees":
            self._begin(do="leave", target=name, advance=False)
        elif label == "turn ends" or (label == "turn" and self._doing == "leave"):
            self._begin(do="next", unfinished=True)
        if label == "turn":
            self._commands[-1].pop("unfinished", None)
        elif label == "fight ends" and self._commands[-1].pop("unfinished", None):
            self._commands[-1] |= {"do": "aftermath", "end_turn": True}
        elif label == "fight ends":
            self._begin(do="aftermath")
