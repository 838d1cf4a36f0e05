"""What a combatant keeps when its stat block or its rules change, or when it moves to another scene."""

from dataclasses import replace

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.rules.effects.definitions import Edge
from scathe.rules.state import State, clear_turn_state, copy_state, effects_of, fresh_state
from scathe.rules.stats import Stats
from scathe.rulesets import Ruleset
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.member_effects import renumbered, with_effects


def can_read(board: Board, ruleset: str, sheet: str) -> bool:
    """Whether the stat block has every number that these rules need."""
    try:
        board.snapshots.stats(ruleset, sheet)
    except ScatheError:
        return False
    return True


def rules_played_by(board: Board, member: Member) -> str:
    """The key of the rules under which the member's wounds were taken."""
    return member.benched_under or board.scene.ruleset


def stats_played_by(board: Board, member: Member) -> Stats:
    return board.snapshots.stats(rules_played_by(board, member), member.sheet)


def wounds_carry(source: Board, before: Member, destination: Board, member: Member) -> bool:
    """Whether both combatants use the same family of rules. The wounds of one family mean nothing in another."""
    old, new = rules_played_by(source, before), rules_played_by(destination, member)
    return source.snapshots.ruleset(old).family == source.snapshots.ruleset(new).family


def state_for_new_stats(state: State, old: Stats, new: Stats) -> State:
    """A copy of the state for another stat block. Spent uses are matched by name."""
    state = copy_state(state)
    spent = {pool.name: used for pool, used in zip(old.pools, state.spent, strict=True)}
    waits = {power.name: wait for power, wait in zip(old.powers, state.waits, strict=True)}
    state.spent = [spent.get(pool.name, 0) for pool in new.pools]
    state.waits = [waits.get(power.name, 0) for power in new.powers]
    state.hero_points = max(state.hero_points + new.hero_points - old.hero_points, 0)
    if new.hp != old.hp:  # A new maximum must neither revive a fallen combatant nor drop a standing one.
        state.damage = state.damage + new.hp - old.hp if state.damage >= old.hp else min(state.damage, new.hp - 1)
    return state


def carry_wounds(context: CommandContext, member: Member, source: Board, before: Member) -> None:
    """Give `member` the wounds of `before`. Only death and effects carry over from another family of rules."""
    new = stats_played_by(context, member)
    if wounds_carry(source, before, context, member):
        member.state = state_for_new_stats(before.state, stats_played_by(source, before), new)
        member.wounds = before.wounds
    else:
        old = before.state
        if any((old.hits, old.injuries, old.bruised, old.bloodied, old.damage)) and not old.dead:
            context.remind("{} starts unhurt, since its wounds are those of other rules", member)
        effects = (effect for effect in effects_of(old) if not (effect.condition.mark or effect.rank))
        member.state, member.wounds = with_effects(fresh_state(new), effects), ()
        member.state.dead = member.state.unconscious = before.state.dead
    context.rebuild_fighter(member)


def carry_to_scene(context: CommandContext, member: Member, source: Board, before: Member) -> None:
    """Give `member` all that a hero takes from one scene to the next."""
    carry_wounds(context, member, source, replace(before, state=state_for_new_scene(before, member.id)))
    state = member.state
    clear_turn_state(state)
    state.shield_raised, state.reaction_used, state.precision_used, state.fell = False, False, False, False
    if not state.unconscious:
        state.prone = False
    member.effect_notes, member.cared_for, member.deep_sleep = before.effect_notes, before.cared_for, before.deep_sleep
    context.rebuild_fighter(member)


def state_for_new_scene(hero: Member, new_id: int) -> State:
    """The hero's state for another scene. Its effects last as many rounds as they had left, in its own turns."""
    state = renumbered(hero.state, new_id, {hero.id: new_id})
    return with_effects(state, (effect for effect in effects_of(state) if effect.edge == Edge.NEVER or effect.turns))


def change_stat_block(context: CommandContext, member: Member, combatant: Combatant) -> None:
    before, sheet = replace(member), context.snapshots.key_of(combatant)
    member.sheet = sheet
    if member.benched_under and can_read(context, context.scene.ruleset, sheet):
        member.presence, member.benched_under = "here", None
    carry_wounds(context, member, context, before)


def change_rules(context: CommandContext, ruleset: Ruleset) -> None:
    """In the party, a hero whose stat block the new rules cannot read sits out with its wounds until they can."""
    old, new = context.scene.ruleset, context.snapshots.key_of(ruleset)
    is_the_party = context.scene.status == "party"
    if context.fight.round and ruleset.family != context.ruleset.family and not is_the_party:
        raise ScatheError(f"wounds do not carry from {context.ruleset.name} to {ruleset.name}; open the fight again")
    if new == old:
        return
    members = [context.touch(member) for member in context.members if not member.is_gone]
    context.scene.ruleset, context.fight.rules = new, context.snapshots.rules(new)
    for member in members:
        before = replace(member, benched_under=member.benched_under or old)
        if is_the_party and not can_read(context, new, member.sheet):
            member.presence, member.benched_under = "benched", before.benched_under
        else:
            member.presence, member.benched_under = "here", None
        carry_wounds(context, member, context, before)
