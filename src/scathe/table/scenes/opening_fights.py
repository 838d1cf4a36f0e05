"""Filling a new fight with its combatants, and with the party as it now stands."""

from collections import Counter

from scathe.dice.ledger import blank_dice
from scathe.errors import ScatheError
from scathe.roster.combatant import PARTY
from scathe.rules.reinforcements import begin_with_conditions
from scathe.table.engine.context import CommandContext
from scathe.table.engine.joining import add_group
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.names import without_level
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.scenes.campaign_rules import is_set_up, rules_for
from scathe.table.scenes.hero_lookup import by_identity, heroes_of, level_of, match_names
from scathe.table.scenes.stat_block_changes import can_read, carry_to_scene


def listed_heroes(plan: PreparedFight, party: Board) -> dict[str, Member | None]:
    """Map the name of each hero in the prepared fight to the party's record of it, even if that hero has left."""
    records = by_identity(party.members)
    names = [name for entry in plan.combatants if entry.is_hero for name in entry.names()]
    found = {name: records.get(plan.identities.get(name, "")) for name in names}
    linked = {hero.identity for hero in found.values() if hero}
    unlinked = [name for name, hero in found.items() if hero is None]
    candidates = [hero for hero in heroes_of(party) if hero.identity not in linked]
    return found | dict(zip(unlinked, match_names(unlinked, candidates), strict=True))


def linked_to_heroes(plan: PreparedFight, party: Board) -> PreparedFight:
    """A copy of the prepared fight that records the identity of each party member whom it lists."""
    identities = {name: hero.identity for name, hero in listed_heroes(plan, party).items() if hero}
    return plan if identities == plan.identities else plan.changed(identities=identities)


def adopted(plan: PreparedFight, party: Board) -> PreparedFight:
    """A fight from a file, as this campaign should keep it: linked to its heroes, and with the rules that it names."""
    plan = linked_to_heroes(plan, party)
    return plan if rules_for(plan, party) == plan.ruleset else plan.changed(own_rules=True)


def is_played_as_a_trial(plan: PreparedFight, party: Board) -> bool:
    """An example with heroes of its own is played as a trial, so that it does not change a campaign."""
    return plan.is_example and is_set_up(party) and None in listed_heroes(plan, party).values()


def needs_a_choice_of_rules(plan: PreparedFight, party: Board) -> bool:
    """Whether opening it would take the party into a family of rules in which its wounds mean nothing."""
    takes_heroes = bool(heroes_of(party)) if plan.takes_the_party else any(listed_heroes(plan, party).values())
    return takes_heroes and plan.ruleset.family != party.ruleset.family and not is_played_as_a_trial(plan, party)


def populate_fight(context: CommandContext, plan: PreparedFight, party: Board, prepared: bool) -> None:
    """Add the party, if the fight takes it, and then the fight's own combatants.

    A listed hero gets the party's stat block if the fight is `prepared`, or if the listed one is of a lower level.
    """
    listed = listed_heroes(plan, party)
    if plan.takes_the_party:
        listed_identities = {hero.identity for hero in listed.values() if hero}
        for hero in heroes_of(party):
            if hero.identity not in listed_identities and not hero.state.dead:
                _add_party_hero(context, party, hero)
    for entry in plan.combatants:
        if entry.is_hero and entry.headcount == 1 and (known := listed[entry.name]) and known.is_gone:
            context.remind(f"{known.name} has left the party, and stays out")
            continue
        for member in add_group(context, entry, entry.count, first=1 if entry.headcount > 1 else 0):
            if entry.is_hero and (known := listed[member.name]) and not known.is_gone:
                _update_listed_hero(context, member, party, known, prepared)
    for name, times in Counter(member.name.casefold() for member in context.members).items():
        if times > 1:
            raise ScatheError(f"two combatants are named {name!r}; rename one, or list it once with a 'count'")


def _add_party_hero(context: CommandContext, party: Board, hero: Member) -> None:
    if not can_read(context, context.scene.ruleset, hero.sheet):
        context.remind(f"{{}} stays behind: its stat block lacks numbers that {context.ruleset.name} needs", hero)
        return
    [member] = add_group(context, party.combatant(hero), 1, first=0)
    member.name, member.side, member.hidden, member.mask = hero.name, PARTY, hero.hidden, hero.mask
    _take_wounds_from_party(context, member, party, hero)


def _update_listed_hero(context: CommandContext, member: Member, party: Board, hero: Member, prepared: bool) -> None:
    member.hidden, member.mask = member.hidden or hero.hidden, hero.mask or member.mask
    if not context.scene.trial:
        is_outdated = prepared or level_of(party, hero) > level_of(context, member)
        if is_outdated and can_read(context, context.scene.ruleset, hero.sheet):
            member.name, member.sheet = hero.name, hero.sheet
        elif without_level(member.name) != without_level(hero.name):
            member.name = hero.name
    _take_wounds_from_party(context, member, party, hero)


def _take_wounds_from_party(context: CommandContext, member: Member, party: Board, hero: Member) -> None:
    member.identity, member.former_names = hero.identity, hero.former_names
    if not context.scene.trial:
        member.given_sheet = member.sheet
        carry_to_scene(context, member, party, hero)
        fighter = context.fighter(member)
        fighter.state.temp_hp = max(fighter.state.temp_hp, fighter.stats.temp_hp)
        begin_with_conditions(blank_dice(), context.fight, fighter)


def recognise_heroes(context: CommandContext, previous: Board, party: Board) -> None:
    """Give heroes who are not in the party yet their identities from the last fight, so players keep their claims."""
    taken = by_identity(party.members)
    newcomers = [hero for hero in heroes_of(context) if hero.identity not in taken]
    candidates = [hero for hero in heroes_of(previous) if hero.identity not in taken]
    for hero, earlier in zip(newcomers, match_names([hero.name for hero in newcomers], candidates), strict=True):
        if earlier:
            hero.identity = earlier.identity
            hero.hidden, hero.mask = hero.hidden or earlier.hidden, earlier.mask or hero.mask
