"""The form for a ruleset's options, and the dial from forgiving to deadly."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from scathe.errors import ScatheError
from scathe.rulesets import Options, Ruleset
from scathe.table import Campaign, PreparedFight
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.views.lab_input import FightPosition, snapshot
from scathe.web.background.forecasts import ForecastKey, ForecastStatus
from scathe.web.services.examples import examples
from scathe.web.state import AppState
from scathe.web.views.forecast import ForecastNotes, forecast_notes

OPTION_PREFIX = "set."
DIAL = range(6, -7, -1)
"""The party's `hero_bonus`, from forgiving to deadly. Lethality cuts both ways, and can make a party safer."""


class OptionInput(NamedTuple):
    name: str
    help: str
    value: object
    choices: tuple[str, ...]

    @property
    def has_a_dial(self) -> bool:
        return self.name in ("lethality", "hero_bonus")


class Subject(NamedTuple):
    """A fight to try rules on."""

    label: str
    plan: Callable[[], PreparedFight]
    is_trial: bool = True
    """It is played with its own heroes, unhurt."""

    def under(self, campaign: Campaign, ruleset: Ruleset) -> Board:
        return campaign.preview(self.plan().model_copy(update={"ruleset": ruleset, "own_rules": True}), self.is_trial)


class Dial(NamedTuple):
    status: ForecastStatus
    """At the present setting."""
    stops: dict[int, ForecastStatus]
    notes: ForecastNotes | None
    """There are none if the fight cannot be played under these rules."""


@cache
def _schemas() -> dict[str, Any]:
    return dict(Options.model_json_schema()["properties"])


def option_inputs(ruleset: Ruleset) -> list[OptionInput]:
    return [
        OptionInput(name, text, getattr(ruleset.options, name), tuple(_schemas()[name].get("enum", ())))
        for name, text in _options_of(ruleset.family).items()
    ]


_options_of = cache(Options.used_by)


def with_valid_options(base: Ruleset, options: Mapping[str, object]) -> tuple[Ruleset, dict[str, str]]:
    """The rules with each of the options that will do, and for each that will not, the reason."""
    ruleset, errors = base, {}
    for name, value in options.items():
        try:
            ruleset = ruleset.with_options({name: value})
        except ScatheError as error:
            errors[name] = str(error).removeprefix(f"options, {name}: ")
    return ruleset, errors


def subjects_of(campaign: Campaign, ruleset: Ruleset) -> dict[str, Subject]:
    """The GM's own fights and the examples, of those whose stat blocks suit the rules."""
    board, subjects = campaign.board, {}

    def suits(other: Ruleset) -> bool:
        return other.is_pathfinder == ruleset.is_pathfinder

    if campaign.in_a_fight and suits(board.ruleset):
        subjects["fight"] = Subject(f"{board.scene.name}, from the start", partial(_as_plan, board))
    for plan in campaign.prepared.all():
        if suits(plan.ruleset):
            subjects[f"plan:{plan.name}"] = Subject(plan.name, plan.model_copy, is_trial=False)
    for name, plan in examples().items():
        if suits(plan.ruleset):
            subjects[name] = Subject(f"Example: {plan.name}", plan.model_copy)
    return subjects


def _as_plan(board: Board) -> PreparedFight:
    """An entry for those of a side who share a stat block. A group that has reinforcements begins as it was written."""
    alike = defaultdict[Hashable, list[Member]](list)
    for member in board.present():
        alike[member.sheet, member.side, member.group].append(member)
    entries, namesakes = [], Counter(board.combatant(members[0]).name for members in alike.values())
    for first, *others in alike.values():
        who = board.combatant(first)
        name = who.name if others and namesakes[who.name] == 1 else first.name
        changes = {"name": name, "count": 1 + len(others), "side": first.side}
        entries.append(who if who.reinforcements else who.model_copy(update=changes))
    return PreparedFight(name=board.scene.name, ruleset=board.ruleset, combatants=tuple(entries))


def dial_of(app_state: AppState, ruleset: Ruleset, key: str, subject: Subject) -> Dial:
    """The fight is set out once for all stops, since `hero_bonus` changes nothing about how it begins."""
    setting = key, ruleset.model_dump_json(exclude={"options": {"hero_bonus"}})
    try:
        board = app_state.preview(setting, lambda: subject.under(app_state.campaign, ruleset))
    except ScatheError as refusal:
        return Dial(ForecastStatus(is_fresh=True, refusal=str(refusal)), {}, None)

    def status(bonus: int) -> ForecastStatus:
        def position() -> FightPosition:
            return snapshot(board)._replace(ruleset=ruleset.with_options({"hero_bonus": bonus}))

        return app_state.forecasts.status(ForecastKey(("dial", bonus), (setting, app_state.revision)), position)

    stops = {bonus: status(bonus) for bonus in DIAL} if ruleset.rungs else {}
    return Dial(status(ruleset.options.hero_bonus), stops, forecast_notes(board))
