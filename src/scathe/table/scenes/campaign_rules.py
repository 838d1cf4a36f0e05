"""The campaign's rules. They are the party's rules, and prepared fights follow them unless they have their own."""

from scathe.encounters.loading import DEFAULT_RULES
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset, load_ruleset
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.scenes.hero_lookup import heroes_of
from scathe.table.scenes.stat_block_changes import can_read, change_rules


def choose_rules(party: CommandContext, ruleset: Ruleset) -> None:
    """Make these the campaign's rules, because the GM said so."""
    note_as_replaced(party, party.scene.ruleset)
    change_rules(party, ruleset)


def note_as_replaced(party: CommandContext, ruleset: str) -> None:
    """Fights that were prepared under the rules of this key follow the campaign from now on."""
    party.scene.former_rules = tuple(dict.fromkeys([*party.scene.former_rules, ruleset]))


def is_set_up(party: Board) -> bool:
    """Whether the campaign has heroes, or rules that the GM chose."""
    return bool(heroes_of(party) or party.scene.former_rules)


def fit_rules_to_first_hero(party: CommandContext, hero: Combatant) -> None:
    """If the party is empty, switch to rules that can read the stat block of the first hero to join it."""
    if not heroes_of(party) and not can_read(party, party.scene.ruleset, party.snapshots.key_of(hero)):
        change_rules(party, load_ruleset(DEFAULT_RULES if hero.defense is None else "soak"))


def fit_rules_to_first_fight(party: CommandContext, fight: Board) -> None:
    """If the party is empty, switch to the rules of its first fight, unless the GM chose others of that family."""
    if heroes_of(party) or fight.ruleset == party.ruleset:
        return
    if not party.scene.former_rules or fight.ruleset.family != party.ruleset.family:
        change_rules(party, fight.ruleset)
        party.remind(f"The campaign takes its rules from this first fight: {fight.ruleset.title}")


def rules_for(plan: PreparedFight, party: Board) -> Ruleset:
    """The rules that a prepared fight would be played by now. It follows the campaign only within one family."""
    if plan.own_rules or plan.ruleset.family != party.ruleset.family:
        return plan.ruleset
    was_replaced = any(party.snapshots.ruleset(key) == plan.ruleset for key in party.scene.former_rules)
    return party.ruleset if plan.own_rules is False or was_replaced else plan.ruleset
