"""Commands that add, remove and edit combatants."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from scathe.errors import ScatheError
from scathe.importers import read_entry
from scathe.roster.combatant import PARTY, Combatant, Count
from scathe.roster.values import WHOLE, Amount, Flag, Modifier, Name, Side, with_plain_keys
from scathe.rules.dice import NONE
from scathe.rules.dying import D20_DEATH_BELOW_ZERO
from scathe.rules.turns import actions_of
from scathe.table.commands.base import RollingCommand, SceneCommand, Targeted
from scathe.table.engine.context import CommandContext
from scathe.table.engine.follow_up import settle
from scathe.table.engine.initiative import (
    follow_masters,
    insert_by_initiative,
    place_after,
    roll_for,
    set_initiative,
)
from scathe.table.engine.joining import add_group
from scathe.table.engine.masked_names import mask_like_their_kind, put_on_mask
from scathe.table.engine.turn_changes import anyone_takes_turns, begin_next_turn, close_turn
from scathe.table.log_wording import listing, listing_that
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import described
from scathe.table.scenes.campaign_rules import fit_rules_to_first_hero
from scathe.table.scenes.hero_lookup import is_name_taken, rename
from scathe.table.scenes.stat_block_changes import change_stat_block
from scathe.wording import counted

StatBlock = Annotated[
    Combatant, BeforeValidator(lambda value: read_entry(value, None) if isinstance(value, Mapping) else value)
]


class Join(RollingCommand):
    """Add combatants. They are numbered after any others of that name, and by default they share one initiative."""

    do = "join"
    combatant: StatBlock = Field(description="A stat block, with the keys of an encounter file.")
    count: Count | None = None
    side: Side | None = None
    hidden: Flag | None = described("Players are not told that they exist.")
    mask: Name | None = described("The name that players see.")
    initiative: Modifier | None = described(
        "Their initiative total. If the fight is under way and you leave it out, it is rolled."
    )
    after: Name | None = described("The combatant whom they follow in the order, in place of an initiative.")
    together: Flag = described("They share one initiative. Turn this off to have each roll its own.", True)

    def run(self, context: CommandContext) -> None:
        if self.after:
            self.refuse(["initiative", "together"], "they take the initiative of the one whom they follow")
        if context.scene.status == "party" and self.side != PARTY:
            self.refuse(["side"], "only heroes can join between fights")
        side = PARTY if context.scene.status == "party" else self.side
        given = {"count": self.count, "side": side, "hidden": self.hidden, "mask": self.mask}
        combatant = self.combatant.changed(**{key: value for key, value in given.items() if value is not None})
        if context.scene.status == "party":
            fit_rules_to_first_hero(context, combatant)
        leader = context.find(self.after) if self.after else None
        added = add_group(context, combatant, combatant.count)
        context.connect(context.fight)
        mask_like_their_kind(context, added)
        if len(added) == 1:
            context.heading("{} joins", added[0], public=True)
        else:
            context.heading("{} to {} join", added[0], added[-1], public=True)
        if leader:
            for member in reversed(added):
                set_initiative(context, member, leader.initiative)
                place_after(context, member, leader.id)
        elif context.fight.round and self.initiative is None and context.master_of(added[0]) != NONE:
            follow_masters(context, added)
        elif context.fight.round or self.initiative is not None:
            known = {} if self.initiative is None else {member.id: self.initiative for member in added}
            roll_for(context, added, known, self.together)
            insert_by_initiative(context, added)
        if context.fight.round and context.fight.turn == NONE:
            begin_next_turn(context)


class Leave(RollingCommand, Targeted):
    """Take combatants out of the fight or the party. If it was the turn of one of them, the next turn begins."""

    do = "leave"
    advance: Flag = described("Turn this off, and the next turn does not begin until you end this one.", True)

    def run(self, context: CommandContext) -> None:
        leaving = self.named_targets(context, benched=True)
        if not leaving:
            raise ScatheError("targets: none of them is alive; name the dead one by one")
        context.heading(listing_that(leaving, "leave"), *leaving, public=True)
        for member in leaving:
            member.presence = "gone"
            context.rebuild_fighter(member)
        settle(context, *leaving)
        if self.advance and any(member.id == context.fight.turn for member in leaving):
            close_turn(context, context.members[context.fight.turn])
            if anyone_takes_turns(context):
                begin_next_turn(context)
            else:
                context.fight.turn = NONE


class Edit(SceneCommand, Targeted):
    """Change a combatant: any key of its stat block, what players see of it, or what it has left. Wounds stay."""

    do = "edit"
    stats: dict[str, Any] = described("Keys of the stat block, with their new values. A null removes that key.", {})
    combatant: StatBlock | None = described("A whole new stat block, in place of its own.")
    name: Name | None = described("A new name.")
    hidden: Flag | None = described("Players are not told that it exists.")
    mask: Annotated[str, Field(max_length=120)] | None = described(
        "The name that players see. An empty one shows its own name again."
    )
    hp_left: Annotated[int, Field(gt=-D20_DEATH_BELOW_ZERO, le=10_000), WHOLE] | None = described(
        "How many hit points it has left, under rules that count them."
    )
    hero_points_left: Annotated[int, Field(ge=0, le=10), WHOLE] | None = described("How many Hero Points it has left.")
    shield_damage: Amount | None = described("How much damage its shield has taken. With 0, it is repaired.")
    actions_left: Annotated[int, Field(ge=0, le=10), WHOLE] | None = described(
        "How many actions it has left in its turn."
    )
    has_reaction: Flag | None = described("Whether its reaction for this round is unspent.")
    refill: Flag = described("Give back every use of its powers.", False)

    def run(self, context: CommandContext) -> None:
        members = self.named_targets(context, benched=True)
        stats = with_plain_keys(self.stats)
        name = self.name or stats.pop("name", None)
        if not members or (name and len(members) > 1):
            raise ScatheError("target: name one combatant")
        context.heading(f"{listing(members)}: {self._describe_changes(stats)}", *members)
        for member in members:
            if stats or self.combatant:
                self._change_stat_block(context, member, stats)
            if name:
                _rename(context, member, _validated_name(name))
            if self.hidden is not None:
                member.hidden = self.hidden
            if self.mask is not None:
                member.mask = None
            self._set_resources(context, member)
        if self.mask and self.mask.strip():
            put_on_mask(context, members, _validated_name(self.mask))

    def _describe_changes(self, stats: Mapping[str, Any]) -> str:
        changed = [key for key in self.as_table() if key not in ("target", "targets", "stats")] + list(stats)
        match changed:
            case ["hidden"] if not stats:
                return "hidden from players" if self.hidden else "shown to players"
            case ["mask"] if self.mask is not None:
                return f"masked as {self.mask}" if self.mask.strip() else "unmasked"
            case ["actions_left"] if self.actions_left is not None:
                return f"{counted(self.actions_left, 'action')} left"
            case ["has_reaction"]:
                return "reaction given back" if self.has_reaction else "reaction spent"
            case ["refill"]:
                return "powers refilled"
        listed = ", ".join("stat block" if key == "combatant" else key.replace("_", " ") for key in changed)
        return f"{listed or 'nothing'} changed"

    def _change_stat_block(self, context: CommandContext, member: Member, stats: dict[str, Any]) -> None:
        table = (self.combatant or context.combatant(member)).as_table() | {"side": member.side} | stats
        combatant = Combatant.read({key: value for key, value in table.items() if value is not None})
        change_stat_block(context, member, combatant)
        member.side = combatant.side
        member.hidden = combatant.hidden if "hidden" in stats else member.hidden
        member.mask = combatant.mask if "mask" in stats else member.mask

    def _set_resources(self, context: CommandContext, member: Member) -> None:
        state = member.state
        if self.hp_left is not None:
            if not context.rules.hit_points:
                raise ScatheError(f"hp_left: {context.ruleset.name} has no hit points; set a condition instead")
            left = max(self.hp_left, 0) if context.rules.pathfinder else self.hp_left
            state.damage = max(context.stats(member).hp - left, state.drained_hp)
        if self.hero_points_left is not None:
            state.hero_points = self.hero_points_left if context.rules.pathfinder else 0
        if self.shield_damage is not None:
            state.shield_damage = self.shield_damage
        if self.actions_left is not None:
            if self.actions_left > (most := actions_of(context.rules, context.fighter(member))):
                raise ScatheError(f"actions_left: {member.name}'s turn has {counted(most, 'action')}; give no more")
            state.actions_spent = most - self.actions_left
        if self.has_reaction is not None:
            state.reaction_used = not self.has_reaction
        if self.refill:
            state.spent, state.waits = [0] * len(state.spent), [0] * len(state.waits)


def _validated_name(typed: object) -> str:
    return Combatant.read({"name": typed}).name


def _rename(context: CommandContext, member: Member, name: str) -> None:
    if is_name_taken(context, name, member):
        raise ScatheError(f"name: there is already a {name}; choose another name")
    rename(member, name)
