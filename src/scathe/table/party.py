"""What a hero keeps when it changes scenes, stat blocks or rules."""

from collections import Counter
from dataclasses import replace

from scathe.encounters.loading import DEFAULT_RULES
from scathe.errors import ScatheError
from scathe.library import identity
from scathe.roster.combatant import PARTY, Combatant
from scathe.rules.battle.muster import wounds_of
from scathe.rules.state import State, copy_state, fresh_state
from scathe.rules.stats import NONE, Stats
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets import Ruleset, load_ruleset
from scathe.table.board import Board
from scathe.table.joining import enlist
from scathe.table.plans import Plan
from scathe.table.play import Play
from scathe.table.records import SECONDS_IN_A_ROUND, Duration, Effect, Member


def hero_key(name: str) -> str:
    """What a hero is known by from one fight, or one level, to the next."""
    return identity(Combatant.model_construct(name=name, side=PARTY))


def heroes_of(board: Board) -> dict[str, Member]:
    return _by_key([each for each in board.members if each.side == PARTY and each.presence != "gone"])


def _by_key(heroes: list[Member]) -> dict[str, Member]:
    """Two whose names differ only by a level are known by their whole names."""
    keys = [hero_key(each.name) for each in heroes]
    times = Counter(keys)
    return {key if times[key] == 1 else each.name.casefold(): each for key, each in zip(keys, heroes, strict=True)}


def _level(board: Board, member: Member) -> int:
    return board.combatant(member).level or 0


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
        if wounds_of(before.state) and not before.state.dead:
            play.remind("{} starts unhurt, since its wounds are those of other rules", member)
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


def suit_first_hero(party: Play, hero: Combatant) -> None:
    """An empty party takes up rules that can read the stat block of the first to join it."""
    if not heroes_of(party) and not _fits(party, party.scene.ruleset, party.sheets.key_of(hero)):
        change_rules(party, load_ruleset(DEFAULT_RULES if hero.defense is None else "soak"))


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
    """Set out a plan's combatants. With no heroes of its own, it gets the party.

    A hero that it lists has the party's stat block if that is of a higher level, or if the plan is `prepared`.
    """
    at_home = heroes_of(party)
    if not any(each.is_hero for each in plan.combatants):
        _call_up(play, party)
    for combatant in plan.combatants:
        enlist(play, combatant, combatant.count, first=int(combatant.headcount > 1))
    for key, member in heroes_of(play).items() if not play.scene.trial else ():
        if known := at_home.get(key):
            is_newer = prepared or _level(party, known) > _level(play, member)
            if is_newer and _fits(play, play.scene.ruleset, known.sheet):
                member.name, member.sheet = known.name, known.sheet
            member.home = known.id, known.sheet
            _bring(play, member, party, known)
    for name, times in Counter(each.name.casefold() for each in play.members).most_common(1):
        if times > 1:
            raise ScatheError(f"two combatants are named {name!r}; rename one, or list it once with a 'count'")


def _call_up(play: Play, party: Board) -> None:
    for hero in heroes_of(party).values():
        if not _fits(play, play.scene.ruleset, hero.sheet):
            play.remind(f"{{}} stays behind: its stat block lacks numbers that {play.ruleset.name} needs", hero)
        elif not hero.state.dead:
            [member] = enlist(play, party.combatant(hero), 1, first=0)
            member.name, member.side = hero.name, PARTY


def come_home(party: Play, fight: Board) -> None:
    """The fight's heroes rejoin the party, or join it. One of the party who left the fight comes home too."""
    party.scene.clock = max(party.scene.clock, fight.scene.clock)
    change_rules(party, fight.ruleset)
    at_home = heroes_of(party)
    unchanged: dict[object, Member] = {(each.id, each.sheet): each for each in at_home.values()}
    left = [each for each in fight.members if each.home and not each.is_here]
    for key, hero in (_by_key(left) | heroes_of(fight)).items():
        known = unchanged.get(hero.home) or at_home.get(key)
        if (known or hero.is_here) and _fits(fight, fight.scene.ruleset, hero.sheet):
            _take_in(party, known, fight, hero)


def _take_in(party: Play, known: Member | None, fight: Board, hero: Member) -> None:
    member = party.touch(known) if known else enlist(party, fight.combatant(hero), 1, first=0)[0]
    changed_at_home = member.sheet != (hero.home and hero.home[1])
    changed_in_the_fight = hero.sheet != (hero.home and hero.home[1])
    is_outgrown = changed_at_home and (not changed_in_the_fight or _level(party, member) > _level(fight, hero))
    if member.benched_under or not is_outgrown:
        member.sheet = hero.sheet
        others = {each.name.casefold() for each in party.members if each.presence != "gone" and each is not member}
        member.name = member.name if hero.name.casefold() in others else hero.name
    member.presence, member.benched_under, member.side = "here", None, PARTY
    _bring(party, member, fight, hero)
