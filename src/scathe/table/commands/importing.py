"""The command that brings a whole import into a scene, so that one undo takes it back."""

from pydantic import Field

from scathe.roster.values import Name
from scathe.table.commands.base import RollingCommand
from scathe.table.commands.combatants import Edit, Join, StatBlock
from scathe.table.engine.context import CommandContext
from scathe.table.model.names import without_level
from scathe.table.rolls.roll_options import described
from scathe.table.scenes.hero_lookup import is_name_taken
from scathe.wording import counted


class Import(RollingCommand):
    """Give some combatants new stat blocks, and add others, in one step."""

    do = "import"
    updates: dict[Name, StatBlock] = Field(
        default_factory=dict, description="The new stat block of each of these, by its present name. Wounds stay."
    )
    joining: tuple[StatBlock, ...] = described("The stat blocks to add.", ())

    def run(self, context: CommandContext) -> None:
        context.heading(f"Import of {counted(len(self.updates) + len(self.joining), 'stat block')}")
        for name, combatant in self.updates.items():
            member = context.find(name, benched=True)
            # The level in a name follows the import, but a name that the GM chose stays.
            is_the_same_name = without_level(combatant.name) == without_level(member.name)
            edit = Edit(target=member.name, combatant=combatant)
            if is_the_same_name and not is_name_taken(context, combatant.name, member):
                edit = edit.model_copy(update={"name": combatant.name})
            edit.run(context)
        for combatant in self.joining:
            Join(combatant=combatant).run(context)
