"""Updates a fight's heroes with the changes made to the party since the two were last synchronised.

Each hero has three versions: the party's record as it was then (`base`), the party's record now (`latest`), and the
fight's copy. Whatever changed between the first two is applied to the third, so neither side's changes are lost.
"""

from dataclasses import fields, replace
from typing import Any

from scathe.rules.state import Effect, State, copy_state, effects_of, fresh_state
from scathe.rules.stats import Stats
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.member_effects import with_effects
from scathe.table.scenes.hero_lookup import by_identity, heroes_of, is_name_taken, match_names, rename
from scathe.table.scenes.stat_block_changes import (
    can_read,
    carry_wounds,
    change_stat_block,
    state_for_new_scene,
    state_for_new_stats,
    stats_played_by,
    wounds_carry,
)

_TALLIES = (
    *("hits", "injuries", "maimed", "bruised", "bloodied", "hurt", "damage", "wounded", "doomed"),
    *("hero_points", "shield_damage", "spent"),
)
"""The fields of `State` that add up: a Bruise in each of two fights makes two."""
_CARRIED = ("wounds", "effect_notes", "cared_for", "deep_sleep")


def merge_party_changes(fight: CommandContext, base_party: Board, party: Board) -> list[Member]:
    """Apply the party's changes to the fight's heroes. Returns the heroes for whom there were any."""
    _recognise_newcomers(fight, base_party, party)
    bases, records = by_identity(base_party.members), by_identity(heroes_of(party))
    changed = []
    for member in [member for member in fight.members if member.identity in records]:
        latest = records[member.identity]
        base = bases.get(member.identity) if member.given_sheet else None
        if latest != base:
            member = fight.touch(member)
            _merge_stat_block_and_names(fight, member, base, party, latest)
            _merge_wounds(fight, member, base_party, base, party, latest)
            changed.append(member)
    return changed


def _recognise_newcomers(fight: CommandContext, base_party: Board, party: Board) -> None:
    """Link each hero who entered this fight from outside the party to the party's hero of that name, if there is one.

    A hero who was added after its namesake had died is somebody else, and is not linked.
    """
    already_dead = by_identity(hero for hero in base_party.members if hero.state.dead)
    in_the_party, in_the_fight = by_identity(party.members), by_identity(fight.members)
    newcomers = [hero for hero in heroes_of(fight) if hero.identity not in in_the_party]
    candidates = [hero for hero in heroes_of(party) if hero.identity not in in_the_fight]
    candidates = [hero for hero in candidates if hero.identity not in already_dead]
    for hero, record in zip(newcomers, match_names([hero.name for hero in newcomers], candidates), strict=True):
        if record:
            hero = fight.touch(hero)
            hero.identity, hero.given_sheet = record.identity, None


def _merge_stat_block_and_names(
    fight: CommandContext, member: Member, base: Member | None, party: Board, latest: Member
) -> None:
    combatant = party.combatant(latest)
    if base:
        has_a_newer_sheet = latest.sheet != base.sheet
    else:
        has_a_newer_sheet = (combatant.level or 0) >= (fight.combatant(member).level or 0)
    if has_a_newer_sheet and can_read(fight, fight.scene.ruleset, latest.sheet):
        change_stat_block(fight, member, combatant)
    if has_a_newer_sheet or member.given_sheet is None:
        member.given_sheet = member.sheet
    before = base or replace(member, hidden=False, mask=None)
    if latest.name != before.name and not is_name_taken(fight, latest.name, member):
        rename(member, latest.name)
    member.hidden = _merged(before.hidden, member.hidden, latest.hidden)
    member.mask = _merged(before.mask, member.mask, latest.mask)


def _merge_wounds(
    fight: CommandContext, member: Member, base_party: Board, base: Member | None, party: Board, latest: Member
) -> None:
    was_dead = base is not None and base.state.dead
    if latest.state.dead != was_dead:
        carry_wounds(fight, member, party, replace(latest, state=state_for_new_scene(latest, member.id)))
        return
    if member.state.dead or not wounds_carry(party, latest, fight, member):
        return
    stats = stats_played_by(fight, member)
    if base and wounds_carry(base_party, base, fight, member):
        base_state = state_for_new_stats(state_for_new_scene(base, member.id), stats_played_by(base_party, base), stats)
        base = replace(base, state=base_state)
    else:
        base = Member(member.id, member.name, member.sheet, member.side, fresh_state(stats))
    latest_state = state_for_new_stats(state_for_new_scene(latest, member.id), stats_played_by(party, latest), stats)
    member.state = _merged_state(base.state, member.state, latest_state, stats)
    for name in _CARRIED:
        setattr(member, name, _merged(getattr(base, name), getattr(member, name), getattr(latest, name)))
    member.cared_for = tuple(dict(member.cared_for).items())
    fight.rebuild_fighter(member)


def _merged_state(base: State, ours: State, latest: State, stats: Stats) -> State:
    versions = [copy_state(state) for state in (base, ours, latest)]
    merged = State()
    for field in fields(State):
        merge = _summed if field.name in _TALLIES else _merged
        setattr(merged, field.name, merge(*(getattr(state, field.name) for state in versions)))
    merged.persistent_count = len(merged.persistent)
    merged = with_effects(merged, _merged_effects(*map(effects_of, versions)))
    if merged.dying:
        merged.unconscious = True
    if stats.hp and merged.damage not in (ours.damage, latest.damage):
        # Adding up two sets of damage neither drops a hero nor gets one back on its feet.
        worst = max(ours.damage, latest.damage)
        stays_down = merged.unconscious and worst >= stats.hp
        merged.damage = worst if stays_down else min(merged.damage, stats.hp - 1)
    return merged


def _merged_effects(base: list[Effect], ours: list[Effect], latest: list[Effect]) -> list[Effect]:
    """A three-way merge of effects. The party's version wins for each that has begun, changed or ended there."""
    begun = [effect for effect in latest if effect not in base]
    ended = [effect for effect in base if effect not in latest]
    outdated = {(effect.origin, effect.condition.key) for effect in (*begun, *ended)}
    return [*(effect for effect in ours if (effect.origin, effect.condition.key) not in outdated), *begun]


def _summed(base: Any, ours: Any, latest: Any) -> Any:
    if isinstance(base, list):
        return list(map(_summed, base, ours, latest))
    return max(ours + latest - base, 0)


def _merged(base: Any, ours: Any, latest: Any) -> Any:
    """A three-way merge of one value, in which a change in the party wins. Tuples are merged item by item."""
    if latest == base:
        return ours
    if isinstance(base, tuple):
        kept = (item for item in ours if item in latest or item not in base)
        return (*kept, *(item for item in latest if item not in base))
    return latest
