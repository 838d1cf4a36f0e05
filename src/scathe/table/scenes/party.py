"""Heroes going out from the party to a fight, and coming home."""

from collections import Counter
from dataclasses import replace

from scathe.encounters.loading import DEFAULT_RULES
from scathe.errors import ScatheError
from scathe.library import short_name
from scathe.roster.combatant import PARTY, Combatant
from scathe.rules.stats import NONE
from scathe.rulesets import load_ruleset
from scathe.table.engine.context import CommandContext
from scathe.table.engine.joining import enlist
from scathe.table.model.board import Board
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.model.records import SECONDS_IN_A_ROUND, Duration, Effect, Member
from scathe.table.scenes.stat_block_changes import can_read, carry_wounds, change_rules


def hero_key(name: str) -> str:
    """What a hero is known by from one fight, or one level, to the next."""
    return short_name(name).casefold()


def heroes_of(board: Board) -> dict[str, Member]:
    return _by_key([each for each in board.members if each.side == PARTY and not each.is_gone])


def _by_key(heroes: list[Member]) -> dict[str, Member]:
    """Two whose names differ only by a level are known by their whole names."""
    keys = [hero_key(each.name) for each in heroes]
    times = Counter(keys)
    return {key if times[key] == 1 else each.name.casefold(): each for key, each in zip(keys, heroes, strict=True)}


def _level(board: Board, member: Member) -> int:
    return board.combatant(member).level or 0


def suit_first_hero(party: CommandContext, hero: Combatant) -> None:
    """An empty party takes up rules that can read the stat block of the first to join it."""
    if not heroes_of(party) and not can_read(party, party.scene.ruleset, party.sheets.key_of(hero)):
        change_rules(party, load_ruleset(DEFAULT_RULES if hero.defense is None else "soak"))


def _bring(context: CommandContext, member: Member, source: Board, before: Member) -> None:
    """All that a hero takes from one scene to the next. What was counted in turns is counted by the clock."""
    carry_wounds(context, member, source, before)
    state = member.state
    state.attacks_made, state.shield_raised, state.reaction_used, state.fell = 0, False, False, False
    state.prone &= state.unconscious
    member.conditions, member.cared_for, member.deep_sleep = before.conditions, before.cared_for, before.deep_sleep
    member.effects = tuple(_by_the_clock(each, context.scene.clock) for each in before.effects)
    context.refit(member)


def _by_the_clock(effect: Effect, clock: int) -> Effect:
    if effect.duration is None or effect.duration.of == NONE:
        return effect
    return replace(effect, duration=Duration(at=clock + effect.duration.turns * SECONDS_IN_A_ROUND))


def set_out(context: CommandContext, plan: PreparedFight, party: Board, prepared: bool) -> None:
    """Set out a plan's combatants. With no heroes of its own, it gets the party.

    A hero that it lists has the party's stat block if that is of a higher level, or if the plan is `prepared`.
    """
    if not any(each.is_hero for each in plan.combatants):
        _call_up(context, party)
    for combatant in plan.combatants:
        enlist(context, combatant, combatant.count, first=1 if combatant.headcount > 1 else 0)
    if not context.scene.trial:
        _bring_from_home(context, party, prepared)
    for name, times in Counter(each.name.casefold() for each in context.members).items():
        if times > 1:
            raise ScatheError(f"two combatants are named {name!r}; rename one, or list it once with a 'count'")


def _bring_from_home(context: CommandContext, party: Board, prepared: bool) -> None:
    at_home = heroes_of(party)
    for key, member in heroes_of(context).items():
        if known := at_home.get(key):
            is_newer = prepared or _level(party, known) > _level(context, member)
            if is_newer and can_read(context, context.scene.ruleset, known.sheet):
                member.name, member.sheet = known.name, known.sheet
            member.home, member.identity = (known.id, known.sheet), known.identity
            _bring(context, member, party, known)


def _call_up(context: CommandContext, party: Board) -> None:
    for hero in heroes_of(party).values():
        if not can_read(context, context.scene.ruleset, hero.sheet):
            context.remind(f"{{}} stays behind: its stat block lacks numbers that {context.ruleset.name} needs", hero)
        elif not hero.state.dead:
            [member] = enlist(context, party.combatant(hero), 1, first=0)
            member.name, member.side, member.identity = hero.name, PARTY, hero.identity


def come_home(party: CommandContext, fight: Board) -> None:
    """The fight's heroes rejoin the party, or join it. One of the party who left the fight comes home too."""
    party.scene.clock = max(party.scene.clock, fight.scene.clock)
    change_rules(party, fight.ruleset)
    at_home = heroes_of(party)
    unchanged: dict[object, Member] = {(each.id, each.sheet): each for each in at_home.values()}
    left = [each for each in fight.members if each.home and not each.is_here]
    for key, hero in (_by_key(left) | heroes_of(fight)).items():
        known = unchanged.get(hero.home) or at_home.get(key)
        if (known or hero.is_here) and can_read(fight, fight.scene.ruleset, hero.sheet):
            _take_in(party, known, fight, hero)


def _take_in(party: CommandContext, known: Member | None, fight: Board, hero: Member) -> None:
    member = party.touch(known) if known else enlist(party, fight.combatant(hero), 1, first=0)[0]
    member.identity = member.identity if known else hero.identity
    _, sheet_taken_out = hero.home or (NONE, None)
    changed_at_home, changed_in_the_fight = member.sheet != sheet_taken_out, hero.sheet != sheet_taken_out
    is_outgrown = changed_at_home and (not changed_in_the_fight or _level(party, member) > _level(fight, hero))
    if member.benched_under or not is_outgrown:
        member.sheet = hero.sheet
        others = {each.name.casefold() for each in party.members if not each.is_gone and each is not member}
        member.name = member.name if hero.name.casefold() in others else hero.name
    member.presence, member.benched_under, member.side = "here", None, PARTY
    _bring(party, member, fight, hero)
