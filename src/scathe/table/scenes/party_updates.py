"""Writing what happened to a fight's heroes into the party's records."""

from scathe.roster.combatant import PARTY
from scathe.rules.dice import NONE
from scathe.rules.order import link
from scathe.rules.state import fresh_state
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.names import numbered_names, without_level
from scathe.table.scenes.campaign_rules import fit_rules_to_first_fight
from scathe.table.scenes.hero_lookup import by_identity, heroes_of, is_name_taken, level_of, rename
from scathe.table.scenes.stat_block_changes import (
    can_read,
    carry_to_scene,
    carry_wounds,
    change_stat_block,
    rules_played_by,
    wounds_carry,
)


def update_party(party: CommandContext, fight: Board) -> None:
    """Update the party from a fight into which its own changes have been merged.

    A hero who has left the party is not brought back.
    """
    party.scene.clock = max(party.scene.clock, fight.scene.clock)
    records = by_identity(heroes_of(party))
    for hero in fight.members:
        if record := records.get(hero.identity):
            _update_record(party, party.touch(record), fight, hero)
    admit_newcomers(party, fight)


def newcomers_of(fight: Board, party: Board) -> list[Member]:
    """The fight's heroes of whom the party has no record."""
    known = by_identity(party.members)
    return [hero for hero in heroes_of(fight) if hero.identity not in known]


def admit_newcomers(party: CommandContext, fight: Board) -> None:
    """Add the fight's new heroes to the party. One whose stat block the campaign's rules cannot read is benched."""
    newcomers = newcomers_of(fight, party)
    if newcomers:
        fit_rules_to_first_fight(party, fight)
    names = {member.name.casefold() for member in party.members if not member.is_gone}
    for hero in newcomers:
        name = next(name for name in numbered_names(hero.name) if name.casefold() not in names)
        names.add(name.casefold())
        index = len(party.members)
        record = Member(index, name, hero.sheet, PARTY, fresh_state(fight.stats(hero)), hero.identity, group=index)
        record.former_names, record.hidden, record.mask = hero.former_names, hero.hidden, hero.mask
        if not can_read(party, party.scene.ruleset, hero.sheet):
            record.presence, record.benched_under = "benched", fight.scene.ruleset
            party.remind(f"{name} sits out: its stat block lacks numbers that {party.ruleset.name} needs")
        record = party.add(record)
        link(party.fight, party.fighter(record), NONE)
        carry_to_scene(party, record, fight, hero)


def _update_record(party: CommandContext, record: Member, fight: Board, hero: Member) -> None:
    is_newer = hero.sheet != hero.given_sheet or level_of(fight, hero) > level_of(party, record)
    takes_the_sheet = is_newer and can_read(party, rules_played_by(party, record), hero.sheet)
    if takes_the_sheet:
        change_stat_block(party, record, fight.combatant(hero))
    was_renamed = hero.former_names != record.former_names or without_level(hero.name) != without_level(record.name)
    if (takes_the_sheet or was_renamed) and not is_name_taken(party, hero.name, record):
        rename(record, hero.name)
    record.hidden, record.mask = hero.hidden, hero.mask
    if wounds_carry(fight, hero, party, record):
        carry_to_scene(party, record, fight, hero)
    elif hero.state.dead != record.state.dead:
        carry_wounds(party, record, fight, hero)
