"""Finds the power or the common action that a command names, and its default targets."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.roster import powers as written
from scathe.roster.words import folded
from scathe.rules.dice import NONE
from scathe.rules.effects.status import is_held_by
from scathe.rules.powers.limits import is_ready
from scathe.rules.powers.power_record import Affects, Power
from scathe.rulesets.repertoire import Repertoire, action_of, common_actions
from scathe.table.engine.attack_lookup import index_named, weapon_of
from scathe.table.model.board import Board
from scathe.table.model.member import Member


class Usable(NamedTuple):
    """A power or a common action, both as it was written and as the rules read it."""

    written: written.Power
    power: Power


def powers_of(board: Board, member: Member) -> list[Power]:
    """Its own powers, and the built-in ones that it names. A rider made only of phrases has no name of its own."""
    stats, own = board.stats(member), len(board.combatant(member).power)
    strikes = {attack.name for attack in stats.attacks}
    return [power for power in stats.powers if power.index < own or power.name not in strikes]


def power_named(board: Board, member: Member, name: str | None) -> Usable:
    """The member's power with this name or number. If it has none, this is the common action of that name."""
    combatant, powers = board.combatant(member), board.stats(member).powers
    if name and not _has_power(board, member, name):
        if _is_common(board, name):
            return action_named(board, member, name)
        if forms := [power.name for power in powers if folded(base_name(power.name)) == folded(name)]:
            name = first_ready(board, member, forms)
    index = index_named("power", member, powers, name)
    listed = combatant.power if index < len(combatant.power) else Repertoire(board.ruleset, combatant).written
    return Usable(listed[index], powers[index])


def base_name(name: str) -> str:
    """`Heal` for `Heal (rank 3, 1 action)`."""
    return name.partition("(")[0].strip()


def first_ready(board: Board, member: Member, names: Sequence[str]) -> str:
    """Of several forms of one power, the first that has a use left, or else the first of all."""
    fighter = board.fighter_of(member)
    ready = {power.name for power in fighter.stats.powers if is_ready(fighter, power)}
    return next((name for name in names if name in ready), names[0])


def action_named(board: Board, member: Member, name: str) -> Usable:
    """The common action of this name or, if there is none, the member's power of that name, such as Grab."""
    if not _is_common(board, name) and _has_power(board, member, name):
        return power_named(board, member, name)
    power = action_of(board.ruleset, board.combatant(member), name)
    if power.moves and not board.rules.pathfinder:  # Outside Pathfinder, moving is part of any turn.
        power = replace(power, actions=0)
    return Usable(common_actions(board.ruleset)[folded(name)], power)


def _is_common(board: Board, name: str) -> bool:
    return folded(name) in common_actions(board.ruleset)


def _has_power(board: Board, member: Member, name: str) -> bool:
    return any(power.name.casefold() == name.casefold() for power in board.stats(member).powers)


def with_attack(board: Board, member: Member, usable: Usable, attack: str) -> Power:
    """A copy of a power that makes Strikes, in which every Strike uses this attack."""
    strikes = (weapon_of(board, member, attack).written.name,) * len(usable.written.strikes)
    changed = usable.written.model_copy(update={"strikes": strikes})
    read = Repertoire(board.ruleset, board.combatant(member)).read(changed)
    return replace(usable.power, strikes=read.strikes, melee=read.melee, provokes=read.provokes)


def held_by(board: Board, holder: Member) -> list[Member]:
    holding_effects = (member for member in board.present() if member.state.effect_count)
    return [member for member in holding_effects if is_held_by(board.fighter_of(member), holder.id)]


def usual_targets(board: Board, user: Member, power: Power) -> list[Member]:
    """A power's targets when the command names none. Raises an error if the GM has to choose."""
    allies = [member for member in board.present() if member.side == user.side and not member.state.dead]
    targets = []
    if power.affects == Affects.SELF:
        targets = [user]
    elif power.affects == Affects.COMPANION:
        fighters = board.as_fight().fighters
        targets = [ally for ally in allies if fighters[ally.id].master == user.id]
    elif power.affects == Affects.ALLIES:
        targets = allies if power.targets > 1 else []
    elif power.requires.hits and user.state.hits_in_a_row and user.state.last_target != NONE:
        targets = [board.members[user.state.last_target]]
    elif power.requires.holding or power.keeps_hold:
        targets = held_by(board, user)
    targets = [target for target in targets if target.is_here and not target.state.dead]
    if not targets or (power.affects == Affects.ENEMIES and len(targets) > power.targets):
        raise ScatheError(f"target: is missing; say whom {power.name} is used on")
    return targets
