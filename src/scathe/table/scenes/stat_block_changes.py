"""What a combatant keeps when its stat block or its rules change."""

from dataclasses import replace

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.rules.battle.bookkeeping import wounds_of
from scathe.rules.state import State, copy_state, fresh_state
from scathe.rules.stats import Stats
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets import Ruleset
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.records import Member


def _refitted(state: State, old: Stats, new: Stats) -> State:
    """The same wounds, with spent uses matched to the new stat block's by name."""
    state = copy_state(state, len(DAMAGE_TYPES))
    spent = {pool.name: used for pool, used in zip(old.pools, state.spent, strict=True)}
    waits = {power.attack.name: wait for power, wait in zip(old.powers, state.waits, strict=True)}
    state.spent = [spent.get(pool.name, 0) for pool in new.pools]
    state.waits = [waits.get(power.attack.name, 0) for power in new.powers]
    state.hero_points = max(state.hero_points + new.hero_points - old.hero_points, 0)
    if new.hp != old.hp:  # The fallen stay as far down as they were, and nobody else falls.
        state.damage = state.damage + new.hp - old.hp if state.damage >= old.hp else min(state.damage, new.hp - 1)
    return state


def _played_under(board: Board, member: Member) -> str:
    """The key of the rules by which its wounds were taken."""
    return member.benched_under or board.scene.ruleset


def carry_wounds(context: CommandContext, member: Member, source: Board, before: Member) -> None:
    """Give `member` the wounds of `before`. Those of another family of rules mean nothing here, save for death."""
    sheets, old_rules, new_rules = context.sheets, _played_under(source, before), _played_under(context, member)
    new = sheets.stats(new_rules, member.sheet)
    if sheets.ruleset(old_rules).family == sheets.ruleset(new_rules).family:
        member.state, member.wounds = _refitted(before.state, sheets.stats(old_rules, before.sheet), new), before.wounds
    else:
        if wounds_of(before.state) and not before.state.dead:
            context.remind("{} starts unhurt, since its wounds are those of other rules", member)
        member.state, member.wounds = copy_state(fresh_state(new), len(DAMAGE_TYPES)), ()
        member.state.dead = member.state.unconscious = before.state.dead
    context.refit(member)


def change_sheet(context: CommandContext, member: Member, combatant: Combatant) -> None:
    before, sheet = replace(member), context.sheets.key_of(combatant)
    member.sheet = sheet
    if member.benched_under and can_read(context, context.scene.ruleset, sheet):
        member.presence, member.benched_under = "here", None
    carry_wounds(context, member, context, before)


def can_read(board: Board, ruleset: str, sheet: str) -> bool:
    """The stat block has every number that these rules need."""
    try:
        board.sheets.stats(ruleset, sheet)
    except ScatheError:
        return False
    return True


def change_rules(context: CommandContext, ruleset: Ruleset) -> None:
    """In the party, a hero whose stat block the new rules cannot read sits out, wounds and all, until they can."""
    old, key = context.scene.ruleset, context.sheets.key_of(ruleset)
    if context.fight.round and ruleset.family != context.ruleset.family and context.scene.status != "party":
        raise ScatheError(f"wounds do not carry from {context.ruleset.name} to {ruleset.name}; open the fight again")
    members = [context.touch(each) for each in context.members if not each.is_gone] if key != old else []
    context.scene.ruleset, context.fight.rules = key, context.sheets.rules(key)
    for member in members:
        before = replace(member, benched_under=member.benched_under or old)
        fits = context.scene.status != "party" or can_read(context, key, member.sheet)
        member.presence, member.benched_under = ("here", None) if fits else ("benched", before.benched_under)
        carry_wounds(context, member, context, before)
