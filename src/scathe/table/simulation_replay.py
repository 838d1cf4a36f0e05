"""A simulated fight as the table's own commands, with the dice that it rolled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scathe.dice.ledger import Note, Roll, Total
from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.roster.attacks import Harm
from scathe.rules.dice import NONE
from scathe.table.campaign import Campaign
from scathe.table.commands.fights import Open
from scathe.table.model.command_keys import CommandKeys
from scathe.table.model.prepared_fight import PreparedFight

MAX_REPLAY_SIZE = 5_000_000
"""The limit on commands times combatants, since each command takes longer in a larger fight."""

_DETAILS = ("flanked", "sneak", "pack", "aims at", "chooses")
_MOVES = {"stands": "Stand", "strides": "Stride"}


@dataclass
class _Script:
    """The commands for one fight of a day."""

    encounter: Encounter
    beforehand: list[CommandKeys] = field(default_factory=list)
    """The commands for the party's rest and treatment, which come before the fight is opened."""
    opening_dice: list[int] = field(default_factory=list)
    """The faces rolled for the conditions that stat blocks begin with."""
    initiative_dice: list[tuple[str, int]] = field(default_factory=list)
    """Each face with its owner's name, since the simulator also rolls for those who died in an earlier fight."""
    commands: list[CommandKeys] = field(default_factory=list)
    """The commands of the fight itself, the first of which is `start`."""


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
    scripts = _LedgerReader(day).read(entries)
    size = sum(len(script.commands) * len(script.encounter.names) for script in scripts)
    if size > MAX_REPLAY_SIZE:
        raise ScatheError(
            f"this fight is too large to replay at the table: its commands times its combatants come to {size:,}, "
            f"and the limit is {MAX_REPLAY_SIZE:,}; use fewer combatants"
        )
    with campaign.all_or_nothing():
        for script in scripts:
            _play(campaign, script, name, trial=len(day) == 1)
        while rewind and campaign.journal.to_undo(campaign.board.number):
            campaign.apply({"do": "undo"})


def _play(campaign: Campaign, script: _Script, name: str | None, trial: bool) -> None:
    for command in script.beforehand:
        campaign.apply(command)
    plan = PreparedFight.of(script.encounter)
    plan = plan.model_copy(update={"name": name or plan.name, "is_example": False})
    campaign.apply(Open(encounter=plan, trial=trial, dice=tuple(script.opening_dice)))
    campaign.set_setting(f"replay {campaign.board.number}", True)
    dead = {member.name for member in campaign.board.present() if member.state.dead}
    script.commands[0]["dice"][:0] = [face for owner, face in script.initiative_dice if owner not in dead]
    for command in script.commands:
        campaign.apply(command)


def is_a_replay(campaign: Campaign, fight: int) -> bool:
    """Whether the fight is a simulated one that was opened to be watched. Players are never shown those."""
    return bool(campaign.setting(f"replay {fight}"))


def _name_or_number(listed: Sequence[Harm], index: int) -> str | int:
    names = [entry.name.casefold() for entry in listed]
    return listed[index].name if index < len(names) and names.index(names[index]) == index else index + 1


class _LedgerReader:
    """Each decision in the ledger begins a command, which then takes every die and every choice up to the next."""

    def __init__(self, day: Sequence[Encounter]) -> None:
        self._day, self._scripts = day, [_Script(day[0])]
        self._command: CommandKeys = {}
        self._is_between_turns = False
        """The latest command is a `next`, and the fight may end before it has started another turn."""

    def read(self, entries: Iterable[Total | Note]) -> list[_Script]:
        for entry in entries:
            if isinstance(entry, Total):
                self._take_dice(entry)
            elif entry.label in _DETAILS:
                self._add_detail(entry)
            else:
                self._follow_decision(entry)
                self._follow_the_order(entry)
        return self._scripts

    def _begin(self, do: str, **keys: object) -> None:
        script = self._scripts[-1]
        self._command = {"do": do} | keys | {"dice": [], "choices": [], "usual_choices": True}
        (script.commands if script.commands or do == "start" else script.beforehand).append(self._command)

    def _take_dice(self, total: Total) -> None:
        script, rolls = self._scripts[-1], [part for part in total.parts if isinstance(part, Roll)]
        faces = [face for roll in rolls for face in roll.faces]
        if total.label == "initiative":
            if not script.commands:
                self._begin("start")
            script.initiative_dice += [(script.encounter.names[roll.who], roll.value) for roll in rolls]
        elif not self._command:
            script.opening_dice += faces
        elif total.label == "DC" and self._command["do"] == "treat":
            self._command.setdefault("dc", total.value)
        elif faces:
            self._command["dice"] += faces

    def _follow_decision(self, note: Note) -> None:
        encounter = self._scripts[-1].encounter
        label, who, value, name = note
        names, combatant = encounter.names, encounter.combatants[encounter.entries[who]]
        match label:
            case "attack":
                self._begin("attack", attacker=names[who], attack=_name_or_number(combatant.attack, value))
            case "power" if value == NONE:
                self._begin("action", user=names[who], action=name, targets=[])
            case "power":
                self._begin("power", user=names[who], power=_name_or_number(combatant.power, value), targets=[])
            case "stands" | "strides":
                self._begin("action", user=names[who], action=_MOVES[label])
            case "first aid" | "treat":
                self._begin(label.replace(" ", "_"), medic=names[who], target=names[value])
            case "assist":
                self._begin("assist", target=names[value])
            case "shakes":
                self._scripts[-1].commands.append({"do": "wake", "target": names[value]})
            case "raises shield":
                self._scripts[-1].commands.append({"do": "shield", "target": names[who]})
            case "flees":
                self._begin("leave", target=names[who], advance=False)

    def _add_detail(self, note: Note) -> None:
        if note.label == "chooses":
            self._command["choices"].append(bool(note.value))
        elif note.label != "aims at":
            self._command[note.label] = True
        elif self._command["do"] == "attack":
            self._command["target"] = self._scripts[-1].encounter.names[note.value]
        else:
            self._command["targets"].append(self._scripts[-1].encounter.names[note.value])

    def _follow_the_order(self, note: Note) -> None:
        if note.label == "turn ends" or (note.label == "turn" and self._command["do"] == "leave"):
            self._begin("next")
            self._is_between_turns = note.label == "turn ends"
        elif note.label == "turn":
            self._is_between_turns = False
        elif note.label == "fight ends":
            if self._is_between_turns:
                self._command |= {"do": "aftermath", "end_turn": True}
            else:
                self._begin("aftermath")
            # Nobody reacts once a simulated fight is over, so one who dies in the aftermath does not burst.
            self._command["usual_choices"] = False
            self._is_between_turns = False
        elif note.label == "rest":
            self._scripts.append(_Script(self._day[note.value], [{"do": "end"}]))
            self._begin("rest", kind="short")
        elif note.label == "fight opens":
            self._command = {}
