"""Builds the `Power` record for a written power."""

from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from scathe.dice.notation import parse_dice
from scathe.errors import ScatheError, nearest, unknown
from scathe.roster import powers as written
from scathe.roster.combatant import Combatant
from scathe.roster.phrases import Proviso
from scathe.roster.requirements import SITUATIONS, parse_requirement
from scathe.rules.damage_sources import Attack, Part
from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import (
    IMMUNITY,
    SUSTAINING,
    Change,
    ChangeKind,
    Conditions,
    Duration,
    Edge,
    Known,
    Mark,
    Outcome,
    key_of,
)
from scathe.rules.numbers import Number
from scathe.rules.powers.power_record import Affects, Against, Check, HigherDC, Power, Requirements, Trigger
from scathe.rules.stats import Save
from scathe.rules.tags import tags_of
from scathe.rulesets.attack_builder import attack_of, part_of
from scathe.rulesets.conditions import bits_of, condition_named, modifying_conditions
from scathe.rulesets.phrase_reader import PhraseReader
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.skills import Skill, skill_of
from scathe.rulesets.traits import highest_level_for, stopping_tags, trait_tags

SIZES = get_args(written.Size)
_NO_SKILL = Skill("", 0, 0)
_WORSE_FOR = "worse-for-"
_UNTIL_NEXT_TURN_ENDS = Duration(Edge.END, Part("", (), 1), sustained=True)


def power_of(
    ruleset: Ruleset,
    power: written.Power,
    user: Combatant | None = None,
    *,
    index: int = NONE,
    pool: int = NONE,
    recharges_with: tuple[int, ...] = (),
    strikes: tuple[Attack, ...] = (),
    afflictions: Mapping[str, Change] | None = None,
    is_rider: bool = False,
) -> Power:
    """Build a `Power` that makes these `strikes`. `user` supplies the skill and the level, and is `None` for a trap."""
    traits, key = set(power.traits), key_of(power.name)
    check = _check_of(power)
    against, save = _against(ruleset, power)
    skill = skill_of(ruleset, user, power.skill) if power.skill and user else _NO_SKILL
    dc_number = Number.SPELL_DC if "spells" in traits else Number.ABILITY_DC
    repeated_save = save if check == Check.SAVE else NONE
    reader = PhraseReader(
        ruleset, power.name, power.traits, repeated_save, power.dc or 0, power.rupture, afflictions or {}
    )
    reader = replace(reader, knows_damage=check not in (Check.ATTACK, Check.STRIKES))
    if check == Check.SKILL:
        reader = replace(reader, dc=0)
    outcomes = tuple(map(reader.outcome, power.phrases_by_degree(), _shares(ruleset, power, check)))
    energy = ({power.type} if power.deals_damage else set()) | traits if ruleset.is_pathfinder else set()
    level = 2 * power.rank if power.rank else (user and user.level) or 0
    actions = 0 if is_rider and power.actions is None else power.action_cost
    mark = Change(
        ChangeKind.GAIN, power.name, key, replace(SUSTAINING, name=power.name), duration=_UNTIL_NEXT_TURN_ENDS
    )
    return Power(
        name=power.name,
        key=key,
        index=index,
        actions=actions if ruleset.is_pathfinder else min(actions, 1),
        reaction=power.is_reaction,
        trigger=Trigger[power.trigger.upper().replace(" ", "_")] if power.trigger else Trigger.NONE,
        damaged_by=tags_of(power.damaged_by),
        is_rider=is_rider,
        pool=pool,
        recharges=power.recharge is not None and index != NONE,
        recharge=part_of("recharge", parse_dice(power.recharge or 0)),
        recharges_with=recharges_with,
        flourish="flourish" in traits,
        finisher="finisher" in traits,
        sustained=power.sustained,
        leaves=(*[mark] * power.sustained, *([reader.lasting(power.lasts)] if power.lasts else ())),
        requires=_requirements(ruleset, power, outcomes, follows_a_hit=is_rider and actions > 0),
        affects=Affects[power.whom_it_affects.upper()],
        targets=power.targets,
        split=power.split or 0,
        area="area-damage" in traits or power.trigger in ("aura", "dies"),
        melee="melee" in traits or any(not strike.ranged for strike in strikes),
        moves="move" in traits,
        spell="spells" in traits,
        spoken="auditory" in traits,
        provokes=bool(traits & {"spells", "move", "manipulate"}) or any(strike.ranged for strike in strikes),
        concentrates="concentrate" in traits,
        disrupts=power.trigger == "provoked" and "disrupts" in traits,
        traits=trait_tags(traits),
        stopped_by=stopping_tags(traits - {"precision"} if strikes else traits),
        highest_level=highest_level_for(traits, level),
        check=check,
        save=save,
        dc=power.dc or 0,
        bonus=skill.bonus,
        number=skill.number or dc_number,
        skill=skill.name,
        against=against,
        against_condition=bits_of(ruleset, [power.against or ""]),
        counts_as_attack=check == Check.ATTACK or (check == Check.SKILL and "attack" in traits),
        keeps_hold="keeps-hold" in traits,
        raises_shield="raises-shield" in traits,
        higher_dcs=tuple(
            HigherDC(name.replace("-", " "), amount, reader.proviso(Proviso(name)))
            for name, amount in power.dc_higher_for.items()
            if name != written.CRITICAL_HIT
        ),
        higher_on_critical=power.dc_higher_for.get(written.CRITICAL_HIT, 0),
        worse_for=tuple(
            key_of(trait.removeprefix(_WORSE_FOR)) for trait in power.traits if trait.startswith(_WORSE_FOR)
        ),
        worse_on_critical=check == Check.SAVE and "worse-on-critical" in traits,
        strikes=strikes,
        counts_as=NONE if power.counts_as is None else power.counts_as,
        combined=power.combined,
        attack=attack_of(ruleset, power),
        heals=power.heal is not None,
        healing=part_of("healing", parse_dice(power.heal or 0)),
        heals_the_living="void" not in energy,
        heals_the_undead="vitality" not in energy,
        reduces=power.reduces,
        outcomes=outcomes,
        has_outcomes=any(outcome.damage or outcome.changes for outcome in outcomes),
    )


def _check_of(power: written.Power) -> Check:
    if power.strikes:
        return Check.STRIKES
    if power.bonus is not None:
        return Check.ATTACK
    return Check.SAVE if power.save else Check.SKILL if power.skill else Check.NONE


def _against(ruleset: Ruleset, power: written.Power) -> tuple[Against, int]:
    """What the power's skill check has to beat, and the save that is rolled or that sets that DC."""
    name = power.save or power.against
    if name is None:
        return Against.FIXED_DC, NONE
    if name.upper() in Save.__members__:
        return Against.SAVE, Save[name.upper()]
    if name in ("perception", "ac", "defense"):
        return Against.PERCEPTION if name == "perception" else Against.DEFENSE, NONE
    if not bits_of(ruleset, [name]):
        raise unknown("DC for 'against'", name, ["fortitude", "reflex", "will", "perception", "ac"])
    return Against.OWN_CONDITION, NONE


def _shares(ruleset: Ruleset, power: written.Power, check: Check) -> tuple[int, ...]:
    """The halves of its damage or healing that each degree gives, from critical failure up."""
    if check == Check.SAVE and ruleset.rolls_damage:
        return (4, 2, 1, 0) if ruleset.is_pathfinder else (2, 2, 1, 1)
    if check == Check.SKILL:
        return (0, 0, 2, 2 if power.heal is None else 4)
    return (0, 0, 0, 0) if check in (Check.ATTACK, Check.STRIKES) else (2, 2, 2, 2)


def _one_of(ruleset: Ruleset, choices: list[tuple[str, ...]]) -> Conditions:
    if len(choices) > 1:
        raise ScatheError("requires: only one requirement can have 'or'; give the other a power of its own")
    names = choices[0] if choices else ()
    for name in names:
        if not condition_named(ruleset, name).bit:
            raise ScatheError(f"requires: {name!r} cannot be required; name a condition such as prone or grabbed")
    return bits_of(ruleset, names)


def _requirements(
    ruleset: Ruleset, power: written.Power, outcomes: tuple[Outcome, ...], follows_a_hit: bool
) -> Requirements:
    read = [parse_requirement(text) for text in power.requires]
    one_of = _one_of(ruleset, [requirement.choices for requirement in read if requirement.choices])
    read = [requirement for requirement in read if not requirement.choices]
    situations = {requirement.name for requirement in read if requirement.name in SITUATIONS}
    named = [requirement for requirement in read if requirement.name not in SITUATIONS and not requirement.under]
    traits = [requirement for requirement in named if not bits_of(ruleset, [requirement.name])]
    for requirement in traits:
        may_be_a_trait = requirement.of_target and requirement.name.upper() not in Mark.__members__
        if not may_be_a_trait or nearest(requirement.name, modifying_conditions(ruleset), 0.85):
            name = condition_named(ruleset, requirement.name).name
            raise ScatheError(f"requires: {name!r} cannot be required; name a condition such as prone or grabbed")
    needs_speech = bool({"spells", "auditory"} & {*power.traits}) and "subtle" not in power.traits

    def conditions(of_target: bool, absent: bool) -> Conditions:
        return bits_of(
            ruleset, (entry.name for entry in named if (entry.of_target, entry.absent) == (of_target, absent))
        )

    return Requirements(
        user_has=conditions(of_target=False, absent=False),
        user_lacks=Conditions(conditions(of_target=False, absent=True) | Known.SPEECHLESS * needs_speech),
        target_has=conditions(of_target=True, absent=False),
        target_has_one_of=one_of,
        target_lacks=conditions(of_target=True, absent=True),
        under=tuple(key_of(requirement.name) for requirement in read if requirement.under),
        target_traits=tuple(key_of(trait.name) for trait in traits if not trait.absent),
        barred_traits=tuple(key_of(trait.name) for trait in traits if trait.absent),
        largest=SIZES.index(power.largest or SIZES[-1]),
        hits=2 if "two hits" in situations else int("hit" in situations or follows_a_hit),
        holding="holding" in situations,
        marked="marked" in situations,
        untouched=any(change.condition is IMMUNITY for outcome in outcomes for change in outcome.changes),
    )
