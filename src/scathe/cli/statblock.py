"""Combatants in the terminal, for `import` and `library`."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.common import print_json, print_table, say
from scathe.cli.output_files import OutputFile
from scathe.errors import located

if TYPE_CHECKING:
    from scathe.roster.attacks import Harm, Power
    from scathe.roster.combatant import Combatant

FullFlag = Annotated[bool, typer.Option("--full", help="Show whole stat blocks, with the text of each ability.")]
ExportOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write them to a .toml, .json, .csv, .xlsx or .ods file.")
]
_MAX_SHOWN_AS_BLOCKS = 6


def report(combatants: Sequence["Combatant"], as_json: bool, full: bool) -> None:
    """A few are shown as stat blocks, and many as a table."""
    if as_json:
        print_json([each.as_table() | {"not_modelled": each.not_modelled} for each in combatants])
    elif full or len(combatants) <= _MAX_SHOWN_AS_BLOCKS:
        for each in combatants:
            say(each.name, style="bold")
            say("".join(f"  {line}\n" for line in _lines(each, full)))
    else:
        print_table(("Name", "First attack", "Level", "AC", "HP", "Not played"), map(_row, combatants), text_columns=2)


def export(combatants: Sequence["Combatant"], file: OutputFile) -> None:
    from scathe.importers.exporting import exported

    with located(f"--export {file.path}"):
        content = exported(combatants, file.path.suffix)
    file.write(content)


def _row(who: "Combatant") -> list[object]:
    harms: list[Harm] = [*who.attack, *who.power]
    first = f"{harms[0].name} {harms[0].damage or ''}" if harms else ""
    return [
        who.name,
        first,
        *("" if each is None else each for each in (who.level, who.ac, who.hp)),
        len(who.not_modelled),
    ]


def _lines(who: "Combatant", full: bool) -> Iterator[str]:
    saves = {"Fortitude": who.fortitude, "Reflex": who.reflex, "Will": who.will}
    attributes = {"Strength": who.strength, "Dexterity": who.dexterity, "Constitution": who.constitution}
    soak = {"Defense": who.defense, "armor": who.armor, "armor penalty": who.armor_penalty or None}
    lines = {
        "": _listed([None if who.level is None else f"Level {who.level}", who.template, *who.traits, who.source]),
        "Defenses": _listed([_numbers({"AC": who.ac, "HP": who.hp}), _numbers(saves, "+")]),
        "Soak": _numbers(soak | {"damage reduction": who.damage_reduction or None}) if who.defense is not None else "",
        "Modifiers": _numbers({"Initiative": who.initiative, **attributes, "Medicine": who.medicine}, "+"),
        "Immunities": _listed(who.immunities),
        "Weaknesses": _numbers(who.weaknesses),
        "Resistances": _listed([_resistance(who, word) for word in who.resistances]),
        "Also": _listed(list(_extras(who))),
        "Slots": _listed([f"{name} ×{count}" for name, count in who.slots.items()]),
    }
    yield from (f"{label}: {wording}" if label else wording for label, wording in lines.items() if wording)
    for attack in who.attack:
        traits = f" ({_listed(attack.traits)})" if attack.traits else ""
        unit = "rating " if attack.pathfinder and isinstance(attack.damage, int) else ""
        yield f"Strike: {attack.name} {attack.bonus:+}{traits}, {unit}{_damage(attack) or 'no damage'}"
    yield from (f"Power: {each.name}, {_power(each)}" for each in who.power)
    if who.not_modelled:
        yield f"Not played: {'; '.join(who.not_modelled)}"
    yield from who.conversions
    if full:
        yield from (f"{each.name}: {each.text}".replace("\n", "\n    ").strip(": ") for each in who.abilities)


def _listed(items: Sequence[str | None]) -> str:
    return ", ".join(filter(None, items))


def _numbers(numbers: Mapping[str, int | None], sign: str = "") -> str:
    return _listed([f"{name} {number:{sign}}" for name, number in numbers.items() if number is not None])


def _resistance(who: "Combatant", word: str) -> str:
    notes = {"except": who.resistance_exceptions.get(word), "double against": who.resistance_doubled.get(word)}
    brackets = "; ".join(f"{label} {_listed(words)}" for label, words in notes.items() if words)
    return f"{word} {who.resistances[word]}{f' ({brackets})' if brackets else ''}"


def _extras(who: "Combatant") -> Iterator[str]:
    yield _numbers({"Hardness": who.hardness or None, "fast healing": who.fast_healing or None})
    if who.regeneration:
        yield f"regeneration {who.regeneration.amount} (stopped by {_listed(who.regeneration.stopped_by) or 'nothing'})"
    if who.shield:
        yield f"shield +{who.shield.bonus}{f' (blocks {who.shield.hardness})' if who.shield.hardness else ''}"
    if who.sneak_attack:
        yield f"sneak attack {who.sneak_attack}"


def _damage(harm: "Harm") -> str:
    direct = [f"{dice} {kind}" for kind, dice in harm.dice_by_type().items()]
    return " plus ".join(direct + [f"{dice} persistent {kind}" for kind, dice in harm.persistent.items()])


def _power(power: "Power") -> str:
    return _listed(
        [
            f"heals {power.heal}" if power.heal else _damage(power),
            f"DC {power.dc} basic {power.save.title()}" if power.save else _numbers({"attack": power.bonus}, "+"),
            f"{power.targets} targets" if power.targets > 1 else None,
            None if power.uses is None else f"{power.uses} a day",
            power.slot and f"{power.slot} slot",
            "once a round" if power.recharge == 0 else None,
            f"recharge {power.recharge}" if power.recharge else None,
        ]
    )
