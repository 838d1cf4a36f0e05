"""Renders the HTML templates, and registers the filters and globals that they use.

Every value passed to a template is escaped, and is never evaluated as a template itself.
"""

from typing import Any, get_args

import segno
import tomli_w
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from scathe.dice.explanation import arithmetic
from scathe.files import MAX_BYTES
from scathe.library import adjustment_of, short_name
from scathe.roster.combatant import PARTY, Proficiency, Template
from scathe.rules.powers.resolving import DC_BASE
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rules.thresholds import steps_of
from scathe.rulesets.explaining import summary_of
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.reference import ladder_table
from scathe.table.engine.game_time import span
from scathe.table.engine.setting_conditions import condition_names
from scathe.table.scenes.campaign_rules import rules_for
from scathe.table.shorthand import EXAMPLES
from scathe.table.simulation_replay import is_a_replay
from scathe.table.views.current_numbers import thresholds_count
from scathe.web.background.trial_duels import OPPONENTS
from scathe.web.caching import cached_fragment
from scathe.web.digests import unless_shown
from scathe.web.services import saved_effects
from scathe.web.views import (
    ability_form,
    badge_commands,
    command_forms,
    forecast,
    party,
    severity,
    short_names,
    stat_block_form,
    stat_block_in_play,
    stat_block_layout,
    stat_blocks,
    uses,
    wording,
)


def qr_code(url: str) -> Markup:
    return Markup(segno.make(url).svg_inline(omitsize=True, light="#fff", title="QR code of the players’ link"))


_TEMPLATES = Environment(
    loader=PackageLoader("scathe.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    arithmetic=arithmetic,
    ability_name=wording.ability_name,
    for_a_page=wording.for_a_page,
    percent=wording.percent,
    qr_code=qr_code,
    sampled=wording.sampled,
    sentence=wording.sentence,
    short_name=short_name,
    signed=wording.signed,
    span=span,
    toml=tomli_w.dumps,
    unless_shown=unless_shown,
)
_TEMPLATES.globals.update(
    DAMAGE_TYPES=DAMAGE_TYPES,
    DC_BASE=DC_BASE,
    MAX_BYTES=MAX_BYTES,
    OPPONENTS=OPPONENTS,
    PARTY=PARTY,
    PROFICIENCIES=get_args(Proficiency),
    SHORTHAND=EXAMPLES,
    SHORT_SAVES=stat_blocks.SHORT_SAVES,
    TEMPLATES=get_args(Template),
    ability_form=ability_form.ability_form,
    adjustment_of=adjustment_of,
    badge_commands=badge_commands,
    block_of=stat_blocks.block_of,
    briefly=wording.briefly,
    cached_fragment=cached_fragment,
    can_be_saved=saved_effects.can_be_saved,
    command_forms=command_forms.command_forms,
    condition_names=condition_names,
    forecast_notes=forecast.forecast_notes,
    severity_of=severity.severity_of,
    in_play=stat_block_in_play.InPlay,
    is_a_replay=is_a_replay,
    ladder_of=ladder_of,
    ladder_table=ladder_table,
    layout_of=stat_block_layout.layout_of,
    name_shortener=short_names.name_shortener,
    names_of=short_names.names_of,
    named_rolls=command_forms.named_rolls,
    next_step_for=party.next_step_for,
    number_fields=stat_block_form.number_fields,
    round_marks=forecast.round_marks,
    rules_for=rules_for,
    sample_attack=wording.sample_attack,
    saved_effects=saved_effects.saved_effects,
    spent_in_brief=uses.spent_in_brief,
    steps_of=steps_of,
    summary_of=summary_of,
    thresholds_count=thresholds_count,
    unplayed_abilities=ability_form.unplayed_abilities,
    uses_of=uses.uses_of,
)
_TEMPLATES.globals["ui"] = _TEMPLATES.get_template("parts/controls.html").module


def render(template: str, **context: Any) -> str:
    return _TEMPLATES.get_template(template).render(context)
