"""How the last fight ended: who fell, and what the heroes take home."""

from typing import NamedTuple

from scathe.rules.state import is_knocked_out
from scathe.table.campaign import Campaign
from scathe.table.commands import fights
from scathe.table.model.board import Board
from scathe.table.model.dealt_wounds import wounds_in_words
from scathe.table.model.scene import PARTY_SCENE
from scathe.table.scenes.hero_lookup import by_identity, heroes_of
from scathe.table.scenes.party_updates import newcomers_of
from scathe.table.scenes.stat_block_changes import wounds_carry
from scathe.table.simulation_replay import is_a_replay
from scathe.table.views.status_text import health_in_words
from scathe.table.views.victory import is_decided, sides_standing


class HeroOutcome(NamedTuple):
    name: str
    health: str
    wounds: list[str]
    goes_home: bool
    """Whether the party's record of this hero now has these wounds."""


class FightSummary(NamedTuple):
    number: int
    name: str
    rounds: int
    winners: list[str] | None
    """The one side left standing, or no side. It is `None` if the fight ended undecided."""
    dead: list[str]
    down: list[str]
    heroes: list[HeroOutcome]
    can_keep: list[str]
    """The heroes of an example or a trial who could still join the party."""


def last_fight_summary(campaign: Campaign) -> FightSummary | None:
    """The summary of the fight that just ended, or `None` if anything has happened to the party since."""
    ending = campaign.journal.to_undo(PARTY_SCENE)
    if ending is None or ending.story.command["do"] != fights.End.do or is_a_replay(campaign, ending.scene):
        return None
    fight, party = campaign.fight(ending.scene), campaign.party
    came_home = not fight.scene.trial and bool(ending.story.command.get("keep_wounds", True))
    fallen = [member for member in fight.present() if is_knocked_out(member.state)]
    return FightSummary(
        fight.number,
        fight.scene.name,
        fight.scene.round,
        winners=sides_standing(fight) if is_decided(fight) else None,
        dead=[member.name for member in fallen if member.state.dead],
        down=[member.name for member in fallen if not member.state.dead],
        heroes=_outcomes(fight, party, came_home),
        can_keep=[hero.name for hero in newcomers_of(fight, party)] if fight.scene.trial else [],
    )


def _outcomes(fight: Board, party: Board, came_home: bool) -> list[HeroOutcome]:
    records, outcomes = by_identity(heroes_of(party)), []
    for hero in heroes_of(fight):
        record = records.get(hero.identity)
        goes_home = came_home and record is not None and (hero.state.dead or wounds_carry(fight, hero, party, record))
        wounds = wounds_in_words(hero)
        outcomes.append(HeroOutcome(hero.name, health_in_words(fight, hero), wounds, goes_home))
    return outcomes
