"""Commands about the scene as a whole: changing its rules, and writing a note in its log."""

from typing import Any

from scathe.encounters.ignored_options import unused_options
from scathe.errors import ScatheError
from scathe.roster.values import Flag, Text
from scathe.table.commands.base import NO_FIGHT, SceneCommand
from scathe.table.engine.context import CommandContext
from scathe.table.model.prepared_fight import RulesetField
from scathe.table.rolls.roll_options import described
from scathe.table.scenes.campaign_rules import choose_rules
from scathe.table.scenes.stat_block_changes import change_rules


class Rules(SceneCommand):
    """Change the rules, or some of their options, from here on. In a fight, the campaign's rules change too."""

    do = "rules"
    ruleset: RulesetField | None = described("A preset's name, or a whole ruleset.")
    options: dict[str, Any] = described("Options to set, such as lethality.", {})
    this_fight_only: Flag = described("Leave the campaign's rules as they are.", False)

    def run(self, context: CommandContext) -> None:
        ruleset = (self.ruleset or context.ruleset).with_options(self.options)
        context.heading(f"The rules are now {ruleset.title}")
        for option, [reason] in unused_options(ruleset).items():
            context.remind(f"{option} = {reason}")
        if context.scene.status != "party":
            change_rules(context, ruleset)
        elif self.this_fight_only:
            raise ScatheError(f"this_fight_only: {NO_FIGHT}")
        else:
            choose_rules(context, ruleset)


class Note(SceneCommand):
    """Write something in the log."""

    do = "note"
    text: Text
    public: Flag = described("Players are shown it.", False)

    def run(self, context: CommandContext) -> None:
        context.say(self.text, kind="narration", public=self.public)
