"""The dialog that builds a Soak character or foe. Its choices are in the address, so it is redrawn as they change."""

from collections.abc import Mapping
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.library import soak_armor, soak_weapons
from scathe.library.soak_builds import NO_ARMOR, SoakBuild, SoakRole, is_a_shield, soak_roles
from scathe.roster.combatant import PARTY, Combatant
from scathe.rulesets import Ruleset, load_ruleset
from scathe.web.background.trial_duels import TrialDuel
from scathe.web.state import AppState

_PREFIX = "build."


class Armory(NamedTuple):
    """The label of each choice, with its numbers."""

    weapons: dict[str, str]
    suits: dict[str, str]
    shields: dict[str, str]


class SoakBuilder(NamedTuple):
    typed: dict[str, str]
    build: SoakBuild
    """The choices, without any that cannot be read."""
    error: str
    who: Combatant
    ruleset: Ruleset
    roles: dict[str, SoakRole]
    armory: Armory
    duels: list[TrialDuel] | None
    why_no_duels: str


def soak_builder(app_state: AppState, view: Mapping[str, str], in_force: Ruleset, to: str) -> SoakBuilder:
    """`to` is where the build would go. Under any other family of rules, it is shown under plain Soak."""
    ruleset = in_force if in_force.family == "soak" else load_ruleset("soak", folder=None)
    typed = {key.removeprefix(_PREFIX): view[key] for key in view if key.startswith(_PREFIX) and view[key].strip()}
    build, error = _readable(typed | ({"side": PARTY} if to == "party" else {}))
    who = build.combatant()
    result = app_state.trial_duels.of(ruleset, who)
    duels, why_no_duels = (None, str(result)) if isinstance(result, ScatheError) else (result, "")
    return SoakBuilder(typed, build, error, who, ruleset, soak_roles(), _armory(), duels, why_no_duels)


def _readable(typed: Mapping[str, str]) -> tuple[SoakBuild, str]:
    build, error = SoakBuild(), ""
    for key, text in typed.items():
        try:
            changed = build.changed(**{key: text})
            changed.combatant()
            build = changed
        except ScatheError as refusal:
            error = error or str(refusal)
    return build, error


def _armory() -> Armory:
    weapons = {
        name: f"{name} ({', '.join([str(weapon.damage), *weapon.traits])})" for name, weapon in soak_weapons().items()
    }
    worn = {
        name: f"{name} (Soak +{piece.armor}{f', Defense −{piece.penalty}' if piece.penalty else ''})"
        for name, piece in soak_armor().items()
    }
    suits = {NO_ARMOR: NO_ARMOR} | {name: label for name, label in worn.items() if not is_a_shield(name)}
    return Armory(weapons, suits, {name: label for name, label in worn.items() if is_a_shield(name)})
