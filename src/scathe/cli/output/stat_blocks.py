"""Shows combatants in the terminal, for the `import` and `library` commands."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.output.files import OutputFile
from scathe.cli.output.terminal import print_json, print_table, say
from scathe.errors import located

if TYPE_CHECKING:
    from scathe.roster.attacks import Attack, Harm
    from scathe.roster.combatant import Combatant
    from scathe.roster.powers import Affliction, Power

FullFlag = Annotated[bool, typer.Option("--full", help="Show whole stat blocks, with the text of each ability.")]
ExportOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write them to a .toml, .json, .csv, .xlsx or .ods file.")
]
_MAX_SHOWN_AS_BLOCKS = 6


def report(combatants: Sequence["Combatant"], as_json: bool, full: bool) -> None:
    """Print a few combatants as stat blocks, or many as a table."""
    if as_json:
        print_json([combatant.as_table() | {"not_modelled": combatant.not_modelled} for combatant in combatants])
    elif full or len(combatants) <= _MAX_SHOWN_AS_BLOCKS:
        for combatant in combatants:
            say(combatant.name, style="bold")
            say("".join(f"  {line}\n" for line in _lines(combatant, full)))
    else:
        print_table(("Name", "First attack", "Level", "AC", "HP", "Not played"), map(_row, combatants), text_columns=2)


def export(combatants: Sequence["Combatant"], file: OutputFile) -> None:
    from scathe.importers.exporting import exported

    with located(f"--export {file.path}"):
        content = exported(combatants, file.path.suffix)
    file.write(content)


def _row(combatant: "Combatant") -> list[object]:
    harms: list[Harm] = [*combatant.attack, *combatant.power]
    first = f"{harms[0].name} {harms[0].damage or ''}" if harms else ""
    return [
        combatant.name,
        first,
        *("" if number is None else number for number in (combatant.level, combatant.ac, combatant.hp)),
        len(combatant.not_modelled),
    ]


def _lines(combatant: "Combatant", full: bool) -> Iterator[str]:
    saves = {"Fortitude": combatant.fortitude, "Reflex": combatant.reflex, "Will": combatant.will}
    attributes = {
        "Strength": combatant.strength,
        "Dexterity": combatant.dexterity,
        "Constitution": combatant.constitution,
    }
    soak = {"Defense": combatant.defense, "armor": combatant.armor, "armor penalty": combatant.armor_penalty or None}
    medicine = {} if "medicine" in combatant.skills else {"Medicine": combatant.medicine}
    lines = {
        "": _listed(
            [
                None if combatant.level is None else f"Level {combatant.level}",
                combatant.template,
                *combatant.traits,
                combatant.source,
            ]
        ),
        "Defenses": _listed([_numbers({"AC": combatant.ac, "HP": combatant.hp}), _numbers(saves, "+")]),
        "Soak": _numbers(soak | {"damage reduction": combatant.damage_reduction or None})
        if combatant.defense is not None
        else "",
        "Modifiers": _numbers({"Initiative": combatant.initiative, **attributes, **medicine}, "+"),
        "Skills": _numbers({skill.title(): bonus for skill, bonus in combatant.skills.items()}, "+"),
        "Immunities": _listed(combatant.immunities),
        "Weaknesses": _numbers(combatant.weaknesses),
        "Resistances": _listed([_resistance(combatant, word) for word in combatant.resistances]),
        "Also": _listed(list(_extras(combatant))),
        "Features": _listed([*combatant.features, *combatant.reactions]),
        "Slots": _listed([f"{name} ×{count}" for name, count in combatant.slots.items()]),
    }
    yield from (f"{label}: {wording}" if label else wording for label, wording in lines.items() if wording)
    for attack in combatant.attack:
        traits = f" ({_listed(attack.traits)})" if attack.traits else ""
        unit = "rating " if attack.pathfinder and isinstance(attack.damage, int) else ""
        damage = " plus ".join(filter(None, [_damage(attack), *_riders(attack)]))
        yield f"Strike: {attack.name} {attack.bonus:+}{traits}, {unit}{damage or 'no damage'}"
    yield from (f"Power: {power.name}, {_power(power)}" for power in combatant.power)
    yield from (f"Affliction: {affliction.name}, {_affliction(affliction)}" for affliction in combatant.affliction)
    if combatant.not_modelled:
        yield f"Not played: {'; '.join(combatant.not_modelled)}"
    yield from combatant.conversions
    if full:
        yield from (
            f"{ability.name}: {ability.text}".replace("\n", "\n    ").strip(": ") for ability in combatant.abilities
        )


def _listed(items: Sequence[str | None]) -> str:
    return ", ".join(filter(None, items))


def _numbers(numbers: Mapping[str, int | None], sign: str = "") -> str:
    return _listed([f"{name} {number:{sign}}" for name, number in numbers.items() if number is not None])


def _resistance(combatant: "Combatant", word: str) -> str:
    notes = {
        "except": combatant.resistance_exceptions.get(word),
        "double against": combatant.resistance_doubled.get(word),
    }
    brackets = "; ".join(f"{label} {_listed(words)}" for label, words in notes.items() if words)
    return f"{word} {combatant.resistances[word]}{f' ({brackets})' if brackets else ''}"


def _extras(combatant: "Combatant") -> Iterator[str]:
    yield _numbers({"speed": combatant.speed, "temporary HP": combatant.temp_hp or None})
    yield _numbers({"Hardness": combatant.hardness or None, "fast healing": combatant.fast_healing or None})
    if regeneration := combatant.regeneration:
        yield f"regeneration {regeneration.amount} (stopped by {_listed(regeneration.stopped_by) or 'nothing'})"
    if shield := combatant.shield:
        yield f"shield +{shield.bonus}{f' (blocks {shield.hardness})' if shield.hardness else ''}"
    if combatant.sneak_attack:
        yield f"sneak attack {combatant.sneak_attack}"
    if combatant.pack_attack:
        yield f"pack attack {combatant.pack_attack}"
    if combatant.void_healing:
        yield "void healing"
    if combatant.companion_of:
        yield f"companion of {combatant.companion_of}"
    yield from (*combatant.conditions, *combatant.modifiers)


def _damage(harm: "Harm") -> str:
    direct = [f"{dice} {kind}" for kind, dice in harm.dice_by_type().items()]
    return " plus ".join(direct + [f"{dice} persistent {kind}" for kind, dice in harm.persistent.items()])


def _riders(attack: "Attack") -> Iterator[str]:
    if attack.splash:
        yield f"{attack.splash} splash"
    yield from attack.on_hit
    yield from (f"{phrase} on a critical hit" for phrase in attack.on_critical)


def _power(power: "Power") -> str:
    from scathe.roster.powers import DEGREES

    summary = _listed(
        [
            power.trigger and f"trigger: {power.trigger}",
            f"requires {' and '.join(power.requires)}" if power.requires else None,
            f"heals {power.heal}" if power.heal else _damage(power),
            _check(power),
            *power.effects,
            f"{power.targets} targets" if power.targets > 1 else None,
            None if power.uses is None else f"{power.uses} a day",
            power.slot and f"{power.slot} slot",
            "once a round" if power.recharge == 0 else None,
            f"recharge {power.recharge}" if power.recharge else None,
        ]
    )
    outcomes = {degree.replace("_", " "): getattr(power, degree) for degree in reversed(DEGREES)}
    return "; ".join([summary, *(f"{degree}: {_listed(phrases)}" for degree, phrases in outcomes.items() if phrases)])


def _check(power: "Power") -> str:
    from scathe.roster.check_wording import check_in_words

    if check := check_in_words(power):
        return check
    if power.strikes:
        return f"Strikes ({_listed(power.strikes)})"
    return _numbers({"attack": power.bonus}, "+")


def _affliction(affliction: "Affliction") -> str:
    stages = [f"stage {number}: {_listed(phrases) or 'nothing'}" for number, phrases in enumerate(affliction.stages, 1)]
    return "; ".join([f"{affliction.save.title()} DC {affliction.dc}", *stages])
