"""The board as one player knows it. Their sheet, their moves and every refusal are worked out from this alone.

It still holds the hidden combatants and the foes' stat blocks, so whatever reads it must pick what to show.
"""

from collections.abc import Collection
from dataclasses import replace

from scathe.roster.combatant import PARTY
from scathe.rules.dice import NONE
from scathe.rules.state import Effect, effects_of
from scathe.rules.turns import start_turn, takes_turns
from scathe.table import Campaign
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.member_effects import is_secret, with_effects
from scathe.table.narration import PhrasePicker
from scathe.table.simulation_replay import is_a_replay
from scathe.table.storage.encoding import member_as_text

PLAIN_TO_SEE = ("prone", "asleep", "frightened", "grabbed", "restrained", "blinded", "shield raised")
"""The conditions that players are shown on a foe."""


def known_board(campaign: Campaign, own: Collection[str]) -> Board:
    """`own` holds the identities of the player's heroes, who are never hidden from their own player."""
    # A simulated fight that the GM is watching would give away one that the players have yet to meet.
    board = campaign.party if is_a_replay(campaign, campaign.board.number) else campaign.board
    board = _with_members(board, [replace(hero, hidden=False) for hero in heroes_among(board, own) if hero.hidden])
    if board.scene.turn != NONE and board.members[board.scene.turn].hidden:
        board = _at_next_visible_turn(board)
    affected = (member for member in board.present() if member.state.effect_count and not member.hidden)
    return _with_members(board, [known for member in affected if (known := _without_unknown_effects(board, member))])


def heroes_among(board: Board, identities: Collection[str]) -> list[Member]:
    return [member for member in board.in_order() if member.side == PARTY and member.identity in identities]


def _with_members(board: Board, changed: list[Member]) -> Board:
    if not changed:
        return board
    return board.after((str(member.id), member_as_text(member, board.scene, board.snapshots)) for member in changed)


def _without_unknown_effects(board: Board, member: Member) -> Member | None:
    """It is `None` if the member has no such effect."""

    def is_unknown(effect: Effect) -> bool:
        is_against_the_hidden = effect.versus != NONE and board.members[effect.versus].hidden
        return is_secret(member, effect) or effect.dormant or is_against_the_hidden

    known = [effect for effect in effects_of(member.state) if not is_unknown(effect)]
    if len(known) == member.state.effect_count:
        return None
    return replace(member, state=with_effects(member.state, known))


def _at_next_visible_turn(board: Board) -> Board:
    """During a hidden combatant's turn, it seems to be that of the next one whom players can see.

    That turn is started on a copy, or else a spent reaction or a raised shield would show that it has not begun.
    """
    context = CommandContext(board, lambda _: 0, None, (), PhrasePicker(0))
    fight = context.fight
    fight.turn, fight.round = visible_turn(board)
    if fight.turn != NONE and not board.members[fight.turn].state.dying:
        start_turn(context.dice, fight, context.fighter(board.members[fight.turn]))
    return board.after((change.key, change.after) for change in context.finish())


def visible_turn(board: Board) -> tuple[int, int]:
    """Whose turn it seems to players to be, and in which round."""
    if board.scene.turn == NONE or not board.members[board.scene.turn].hidden:
        return board.scene.turn, board.scene.round
    index = board.order.index(board.scene.turn)
    for rounds_later, ids in enumerate((board.order[index:], board.order[:index])):
        for member in (board.members[who] for who in ids):
            if not member.hidden and takes_turns(board.fighter_of(member)):
                return member.id, board.scene.round + rounds_later
    return NONE, board.scene.round
