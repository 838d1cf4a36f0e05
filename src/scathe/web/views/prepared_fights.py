"""A prepared fight as it would be played now, with the present party and the campaign's rules."""

from typing import NamedTuple

from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset
from scathe.table import PreparedFight
from scathe.table.model.board import Board
from scathe.table.scenes.campaign_rules import rules_for
from scathe.table.scenes.hero_lookup import heroes_of
from scathe.table.scenes.opening_fights import is_played_as_a_trial, listed_heroes
from scathe.web.views.short_names import name_shortener


class EntryRow(NamedTuple):
    entry: Combatant
    shown: Combatant
    """For one of the party, the party's stat block and name. For anyone else, the entry."""
    is_of_the_party: bool = False
    has_left: bool = False


class PlanView(NamedTuple):
    ruleset: Ruleset
    party: list[str] | None
    """The heroes who join without being listed, or `None` if the fight has only its own."""
    rows: list[EntryRow]
    is_played_as_a_trial: bool


def plan_view(plan: PreparedFight, party: Board) -> PlanView:
    listed, is_apart = listed_heroes(plan, party), is_played_as_a_trial(plan, party)
    rows = []
    for entry in plan.combatants:
        if entry.is_hero and not is_apart and (hero := listed.get(entry.name)):
            shown = party.combatant(hero).model_copy(update={"name": hero.name})
            rows.append(EntryRow(entry, shown, is_of_the_party=True, has_left=hero.is_gone))
        else:
            rows.append(EntryRow(entry, entry))
    listed_identities = {hero.identity for hero in listed.values() if hero}
    short = name_shortener(party)
    joining = [
        short(hero.name) for hero in heroes_of(party) if hero.identity not in listed_identities and not hero.state.dead
    ]
    return PlanView(rules_for(plan, party), joining if plan.takes_the_party else None, rows, is_apart)
