"""What a hero keeps when it changes scenes, stat blocks or rules."""

from dataclasses import replace

from scathe.errors import ScatheError
from scathe.library import identity
from scathe.roster.combatant import PARTY, Combatant
from scathe.rules.state import State, copy_state, fresh_state
from scathe.rules.stats import NONE, Stats
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets import Ruleset
from scathe.table.board import Board
from scathe.table.joining import enlist
from scathe.table.plans import Plan
from scathe.table.play import Play
from scathe.table.records import SECONDS_IN_A_ROUND, Duration, Effect, Member


def hero_key(name: str) -> str:
    """What a hero is known by from one fight, or one level, to the next."""
    return identity(Combatant.model_construct(name=name, side=PARTY))


def heroes_of(board: Board) -> dict[str, Member]:
    return {hero_key(each.name): each for each in board.members if each.side == PARTY and each.presence != "gone"}


def _refitted(state: State, old: Stats, new: Stats) -> State:
    """The same wounds, with spent uses matched to the new stat block's by name."""
    state = copy_state(state, len(DAMAGE_TYPES))
    spent = {pool.name: used for pool, used in zip(old.pools, state.spent, strict=True)}
    waits = {power.attack.name: wait for power, wait in zip(old.powers, state.waits, strict=True)}
    state.spent = [spent.get(pool.name, 0) for pool in new.pools]
    state.waits = [waits.get(power.attack.name, 0) for power in new.powers]
    state.hero_points = max(state.hero_points + new.hero_points - old.hero_points, 0)
    if new.hp != old.hp:
        state.damage = state.damage + new.hp - old.hp if state.damage >= old.hp else min(state.damage, new.hp - 1)
    return state


def _stats_of(board: Board, member: Member) -> Stats:
    """Its stat block under the rules by which its wounds were taken."""
    return board.sheets.stats(member.benched_under or board.scene.ruleset, member.sheet)


def _carry(play: Play, member: Member, source: Board, before: Member) -> None:
    """Give `member` the wounds of `before`. Those of another family of rules mean nothing here, save for death."""
    new, old_rules = _stats_of(play, member), before.benched_under or source.scene.ruleset
    if play.sheets.ruleset(old_rules).family == play.sheets.ruleset(member.benched_under or play.scene.ruleset).family:
        member.state, member.wounds = _refitted(before.state, _stats_of(source, before), new), before.wounds
    else:
        member.state, member.wounds = copy_state(fresh_state(new), len(DAMAGE_TYPES)), ()
        member.state.dead = member.state.unconscious = before.state.dead
    play.refit(member)


def change_sheet(play: Play, member: Member, combatant: Combatant) -> None:
    before, sheet = replace(member), play.sheets.key_of(combatant)
    member.sheet = sheet
    if member.benched_under and _fits(play, play.scene.ruleset, sheet):
        member.presence, member.benched_under = "here", None
    _carry(play, member, play, before)


def _fits(board: Board, ruleset: str, sheet: str) -> bool:
    try:
        board.sheets.stats(ruleset, sheet)
    except ScatheError:
        return False
    return True


def change_rules(play: Play, ruleset: Ruleset) -> None:
    """In the party, a hero whose stat block the new rules cannot read sits out, wounds and all, until they can."""
    old, key = play.scene.ruleset, play.sheets.key_of(ruleset)
    if play.fight.round and ruleset.family != play.ruleset.family and play.scene.status != "party":
        raise ScatheError(f"wounds do not carry from {play.ruleset.name} to {ruleset.name}; open the fight again")
    members = [play.touch(each) for each in play.members if each.presence != "gone"] if key != old else []
    play.scene.ruleset, play.fight.rules = key, play.sheets.rules(key)
    for member in members:
        before = replace(member, benched_under=member.benched_under or old)
        fits = play.scene.status != "party" or _fits(play, key, member.sheet)
        member.presence, member.benched_under = ("here", None) if fits else ("benched", before.benched_under)
        _carry(play, member, play, before)


def _bring(play: Play, member: Member, source: Board, before: Member) -> None:
    """All that a hero takes from one scene to the next. What was counted in turns is counted by the clock."""
    _carry(play, member, source, before)
    state = member.state
    state.attacks_made, state.shield_raised, state.reaction_used, state.fell = 0, False, False, False
    state.prone &= state.unconscious
    member.conditions, member.cared_for, member.deep_sleep = before.conditions, before.cared_for, before.deep_sleep
    member.effects = tuple(_by_the_clock(each, play.scene.clock) for each in before.effects)
    play.refit(member)


def _by_the_clock(effect: Effect, clock: int) -> Effect:
    if effect.duration is None or effect.duration.of == NONE:
        return effect
    return replace(effect, duration=Duration(at=clock + effect.duration.turns * SECONDS_IN_A_ROUND))


def field(play: Play, plan: Plan, party: Board, prepared: bool) -> None:
    """Set out a plan's combatants. With no heroes of its own it gets the party's, as does a `prepared` one by name."""
    heroes = heroes_of(party)
    if not any(each.is_hero for each in plan.combatants):
        for hero in heroes.values():
            if not _fits(play, play.scene.ruleset, hero.sheet):
                play.remind(f"{{}} stays behind: its stat block lacks numbers that {play.ruleset.name} needs", hero)
            elif not hero.state.dead:
                enlist(play, party.combatant(hero).changed(name=hero.name, count=1), 1, first=0)
    for combatant in plan.combatants:
        if prepared and combatant.is_hero and (known := heroes.get(hero_key(combatant.name))):
            combatant = party.combatant(known)
        enlist(play, combatant, combatant.count, first=int(combatant.headcount > 1))
    names: set[str] = set()
    for member in play.members:
        if member.name.casefold() in names:
            raise ScatheError(f"two combatants are named {member.name!r}; rename one, or list it once with a 'count'")
        names.add(member.name.casefold())
        if member.side == PARTY and not play.scene.trial and (known := heroes.get(hero_key(member.name))):
            member.party_sheet = known.sheet
            _bring(play, member, party, known)


def come_home(party: Play, fight: Board) -> None:
    """The fight's heroes rejoin the party, or join it. One who left the fight comes home too."""
    party.scene.clock = max(party.scene.clock, fight.scene.clock)
    change_rules(party, fight.ruleset)
    at_home = heroes_of(party)
    fought = sorted((each for each in fight.members if each.side == PARTY and each.name), key=lambda each: each.is_here)
    for key, hero in {hero_key(each.name): each for each in fought}.items():
        if not (hero.is_here or (key in at_home and _fits(fight, fight.scene.ruleset, hero.sheet))):
            continue
        if key in at_home:
            member = party.touch(at_home[key])
        else:
            [member] = enlist(party, fight.combatant(hero), 1, first=0)
        # A stat block that changed at home while the fight was paused is the newer one.
        if hero.sheet != hero.party_sheet or member.benched_under:
            member.name, member.sheet = hero.name, hero.sheet
        member.presence, member.benched_under = "here", None
        _bring(party, member, fight, hero)
