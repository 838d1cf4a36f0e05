"""Shorthand for a combatant's activities: Strikes, powers, common actions, and abilities that are only text."""

from contextlib import suppress

from scathe.errors import ScatheError
from scathe.rules.dice import NONE
from scathe.rules.powers.power_record import Affects, Check, Power
from scathe.rulesets.repertoire import common_actions
from scathe.table.engine.power_lookup import action_named, base_name, first_ready, power_named, powers_of, usual_targets
from scathe.table.log_wording import first_few
from scathe.table.model.board import Board
from scathe.table.model.command_keys import CommandKeys
from scathe.table.model.member import Member
from scathe.table.shorthand import options
from scathe.table.shorthand.options import OptionParser, aimed, flags, take_all
from scathe.table.shorthand.reader import Reader

_KINDS = ("attack", "power", "action", "ability")
_ATTACKING = "NAME > TARGET [ATTACK] [OPTIONS] [: TOTALS]"
_CASTING = "NAME casts POWER on TARGETS"
_ACTING = "NAME ACTION [TARGET] [dc 20] [: TOTAL]"


def whose_turn(reader: Reader) -> Member:
    if reader.board.scene.turn == NONE:
        raise ScatheError("it is nobody's turn yet; put a name first, or start the fight")
    return reader.board.members[reader.board.scene.turn]


def activities_of(board: Board, member: Member) -> dict[str, str]:
    """Map the name of each of the member's activities to its command. If two share a name, the first is used."""
    combatant, powers = board.combatant(member), [power.name for power in powers_of(board, member)]
    # An import keeps the text of Heal beside the power "Heal (rank 2)". The word `heal` must mean the power.
    played = {base_name(name).casefold() for name in powers}
    listed = {
        "attack": [attack.name for attack in combatant.attack],
        "power": powers,
        "action": [action.name for action in common_actions(board.ruleset).values()],
        "ability": [ability.name for ability in combatant.abilities if ability.name.casefold() not in played],
    }
    activities: dict[str, tuple[str, str]] = {}
    for do, names in listed.items():
        for name in names:
            activities.setdefault(name.casefold(), (name, do))
    return dict(activities.values())


def is_at_an_activity(reader: Reader, actor: Member, in_full: bool = False) -> bool:
    """Whether the next word begins an activity's name (with `in_full`, is a whole word of it). Consumes nothing."""
    began, typed = reader.at, reader.peek()
    names, reader.at = reader.names(list(activities_of(reader.board, actor)), "attack"), began
    whole_words = {word + ending for name in names for word in name.casefold().split() for ending in ("", "s", "es")}
    return typed in whole_words if in_full else bool(names)


def _extra(reader: Reader, keys: CommandKeys) -> bool:
    if found := reader.match(r"(?:dmg|damage)?\+([0-9]*d[0-9][0-9d+-]*)"):
        keys["extra"] = found[1]
    elif found := reader.match(r"map([0-2])"):
        keys["attacks_made"] = int(found[1])
    return bool(found)


def activity_options(main: str = "attack", whose: str | None = None) -> tuple[OptionParser, ...]:
    """What can follow the targets. A bare `+2` goes to the `main` number."""
    own = flags(sneak="sneak", pack="pack", nonlethal="nonlethal", reaction="reaction")
    return _extra, options.dc, *options.rolling(main, whose), options.circumstance, own


def _take_activity_name(reader: Reader, actor: Member, keys: CommandKeys, kinds: tuple[str, ...]) -> bool:
    """Take the name of an activity of one of these kinds, unless the line already has one of that kind."""
    activities = activities_of(reader.board, actor)
    needed = bool(reader.match("with|casts?|uses?"))
    began = reader.at
    found = reader.names([name for name, do in activities.items() if do in kinds and do not in keys], "attack")
    name = _the_one_meant(reader, actor, found, began) if found else None
    if name:
        keys[activities[name]] = name
    elif needed:
        own = [name for kind in ("power", "attack") for name, do in activities.items() if do == kind]
        raise ScatheError(
            f"{actor.name} has {first_few(own) or 'no attack or power'}; name one, as in `{_CASTING}`, "
            "or give the numbers, as in `area TARGETS 6d6 fire reflex 20`"
        )
    return bool(name)


def _the_one_meant(reader: Reader, actor: Member, found: list[str], began: int) -> str:
    """Names that differ only in brackets are forms of one power, such as a spell at several ranks."""
    typed = " ".join(reader.tokens[began : reader.at]).casefold()
    found = [name for name in found if base_name(name).casefold() == typed] or found
    if len({base_name(name) for name in found}) > 1:
        raise reader.ambiguous(began, found)
    return first_ready(reader.board, actor, found)


def activity(reader: Reader, actors: list[Member]) -> CommandKeys:
    """Read what follows the actors' names.

    That is `[ACTIVITY] > TARGETS`, `attacks TARGETS` or `[casts] ACTIVITY [on] [TARGETS]`, and then any options.
    """
    keys: CommandKeys = {}
    actor, reader.form, reader.friendly_side = actors[0], _ATTACKING, actors[0].side
    is_named = reader.match("attacks?") or _take_activity_name(reader, actor, keys, _KINDS)
    if not is_named and reader.peek() != ">":
        raise reader.refusal(">")
    if keys.keys() - {"attack"}:
        if len(actors) > 1:
            raise ScatheError(f"that could be {first_few([actor.name for actor in actors], ' or ')}; name one")
        return _use(reader, actor, keys)
    reader.match(">|on|at")
    targets = reader.combatants()
    take_all(
        reader,
        keys,
        *activity_options(),
        lambda reader, keys: _take_activity_name(reader, actor, keys, ("attack", "power")),
    )
    if len(actors) > 1:
        return {"do": "volley", "attackers": [actor.name for actor in actors]} | aimed(targets) | keys
    if "power" in keys:
        return {"do": "power", "user": actor.name} | aimed(targets) | keys
    return {"do": "attack", "attacker": actor.name, "target": _the_one(targets).name} | keys


def _the_one(targets: list[Member]) -> Member:
    targets = [target for target in targets if not target.state.unconscious] or targets
    if len(targets) > 1:
        raise ScatheError(f"the target could be {first_few([target.name for target in targets], ' or ')}; name one")
    return targets[0]


def _use(reader: Reader, user: Member, keys: CommandKeys) -> CommandKeys:
    ((do, name),) = keys.items()
    keys, reader.form = {"do": do, "user": user.name} | keys, _ACTING if do == "action" else _CASTING
    if do == "ability":
        targets = aimed(reader.combatants()) if _names_a_target(reader) else {}
        return take_all(reader, keys | targets, *options.rolling("save"))
    power = (action_named if do == "action" else power_named)(reader.board, user, name).power
    if power.affects != Affects.ENEMIES:
        reader.friendly_side = next((other.side for other in reader.board.present() if other.side != user.side), "")
    if _names_a_target(reader) or not _has_usual_targets(reader.board, user, power):
        named = reader.combatants()
        keys |= aimed([_the_one(named)] if power.check == Check.SKILL and power.targets == 1 else named)
    parsers = activity_options(_main_number(power), user.name if power.check == Check.SKILL else None)
    if power.strikes:
        parsers += (lambda reader, keys: _take_activity_name(reader, user, keys, ("attack",)),)
    return take_all(reader, keys, *parsers)


def _names_a_target(reader: Reader) -> bool:
    return bool(reader.match(">|on|at")) or reader.is_at_a_combatant()


def _main_number(power: Power) -> str:
    if power.check == Check.NONE:
        return "healing" if power.heals else "damage"
    return options.word_for(power.number) if power.check in (Check.SAVE, Check.SKILL) else "attack"


def _has_usual_targets(board: Board, user: Member, power: Power) -> bool:
    with suppress(ScatheError):
        return bool(usual_targets(board, user, power))
    return False
