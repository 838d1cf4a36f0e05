"""Shorthand for what one combatant does: a Strike, a power, a common action, or an ability that is only text."""

from contextlib import suppress

from scathe.errors import ScatheError
from scathe.rules.dice import NONE
from scathe.rules.powers.records import Affects, Check, Power
from scathe.rulesets.repertoire import common_actions
from scathe.table.engine.powers import action_named, base_name, first_ready, power_named, powers_of, usual_targets
from scathe.table.model.board import Board
from scathe.table.model.records import Member
from scathe.table.shorthand import options
from scathe.table.shorthand.options import Keys, Taker, aimed, flags, take_all
from scathe.table.shorthand.reader import Reader
from scathe.table.wording import first_few

_ATTACKING = "NAME > TARGET [ATTACK] [OPTIONS] [: TOTALS]"
_CASTING = "NAME casts POWER on TARGETS"
_ACTING = "NAME ACTION [TARGET] [dc 20] [: TOTAL]"


def whose_turn(reader: Reader) -> Member:
    if reader.board.scene.turn == NONE:
        raise ScatheError("it is nobody's turn yet; put a name first, or start the fight")
    return reader.board.members[reader.board.scene.turn]


def deeds_of(board: Board, member: Member) -> dict[str, str]:
    """The name of each thing that it can do, and the command for that. Of two with one name, the first counts."""
    combatant = board.combatant(member)
    listed = {
        "attack": [attack.name for attack in combatant.attack],
        "power": [power.name for power in powers_of(board, member)],
        "action": [action.name for action in common_actions(board.ruleset).values()],
        "ability": [ability.name for ability in combatant.abilities],
    }
    deeds: dict[str, tuple[str, str]] = {}
    for do, names in listed.items():
        for name in names:
            deeds.setdefault(name.casefold(), (name, do))
    return dict(deeds.values())


def is_at_a_deed(reader: Reader, doer: Member, in_full: bool = False) -> bool:
    """Whether the next word begins the name of a deed or, `in_full`, is a whole word of one. Nothing is taken."""
    began, typed = reader.at, reader.peek()
    names, reader.at = reader.names(list(deeds_of(reader.board, doer)), "attack"), began
    whole_words = {word + ending for name in names for word in name.casefold().split() for ending in ("", "s", "es")}
    return typed in whole_words if in_full else bool(names)


def _extra(reader: Reader, keys: Keys) -> bool:
    if found := reader.match(r"(?:dmg|damage)?\+([0-9]*d[0-9][0-9d+-]*)"):
        keys["extra"] = found[1]
    elif found := reader.match(r"map([0-2])"):
        keys["attacks_made"] = int(found[1])
    return bool(found)


def deed_options(main: str = "attack", whose: str | None = None) -> tuple[Taker, ...]:
    """What can follow the targets. A bare `+2` goes to the `main` number."""
    own = flags(sneak="sneak", pack="pack", nonlethal="nonlethal", reaction="reaction")
    return _extra, options.dc, *options.rolling(main, whose), options.circumstance, own


def _name_of_deed(reader: Reader, doer: Member, keys: Keys, kinds: tuple[str, ...]) -> bool:
    """Take the name of a deed of one of these kinds, unless the line already has one of that kind."""
    deeds = deeds_of(reader.board, doer)
    needed = bool(reader.match("with|casts?|uses?"))
    began = reader.at
    found = reader.names([name for name, do in deeds.items() if do in kinds and do not in keys], "attack")
    name = _the_one_meant(reader, doer, found, began) if found else None
    if name:
        keys[deeds[name]] = name
    elif needed:
        own = [name for kind in ("power", "attack") for name, do in deeds.items() if do == kind]
        raise ScatheError(
            f"{doer.name} has {first_few(own) or 'no attack or power'}; name one, as in `{_CASTING}`, "
            "or give the numbers, as in `area TARGETS 6d6 fire reflex 20`"
        )
    return bool(name)


def _the_one_meant(reader: Reader, doer: Member, found: list[str], began: int) -> str:
    """Names that differ only in brackets are forms of one power, such as a spell at several ranks."""
    typed = " ".join(reader.tokens[began : reader.at]).casefold()
    found = [name for name in found if base_name(name).casefold() == typed] or found
    if len({base_name(name) for name in found}) > 1:
        raise reader.ambiguous(began, found)
    return first_ready(reader.board, doer, found)


def deed(reader: Reader, doers: list[Member]) -> Keys:
    """What follows the doers: `[DEED] > TARGETS`, `attacks TARGETS` or `[casts] DEED [on] [TARGETS]`, and options."""
    keys: Keys = {}
    doer, reader.form, reader.friendly_side = doers[0], _ATTACKING, doers[0].side
    is_named = reader.match("attacks?") or _name_of_deed(reader, doer, keys, ("attack", "power", "action", "ability"))
    if not is_named and reader.peek() != ">":
        raise reader.refusal(">")
    if keys.keys() - {"attack"}:
        if len(doers) > 1:
            raise ScatheError(f"that could be {first_few([doer.name for doer in doers], ' or ')}; name one")
        return _use(reader, doer, keys)
    reader.match(">|on|at")
    targets = reader.combatants()
    take_all(reader, keys, *deed_options(), lambda reader, keys: _name_of_deed(reader, doer, keys, ("attack", "power")))
    if len(doers) > 1:
        return {"do": "volley", "attackers": [doer.name for doer in doers]} | aimed(targets) | keys
    if "power" in keys:
        return {"do": "power", "user": doer.name} | aimed(targets) | keys
    return {"do": "attack", "attacker": doer.name, "target": _the_one(targets).name} | keys


def _the_one(targets: list[Member]) -> Member:
    targets = [target for target in targets if not target.state.unconscious] or targets
    if len(targets) > 1:
        raise ScatheError(f"the target could be {first_few([target.name for target in targets], ' or ')}; name one")
    return targets[0]


def _use(reader: Reader, user: Member, keys: Keys) -> Keys:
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
    takers = deed_options(_main_number(power), user.name if power.check == Check.SKILL else None)
    if power.strikes:
        takers += (lambda reader, keys: _name_of_deed(reader, user, keys, ("attack",)),)
    return take_all(reader, keys, *takers)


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
