"""A stat block as the rules in force read it."""

from collections.abc import Iterator
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.roster.attacks import Harm
from scathe.roster.combatant import Combatant
from scathe.roster.powers import Power
from scathe.rulesets import Ruleset, rules_of, stats_of
from scathe.rulesets.ratings import damage_rank, soak_rating
from scathe.rulesets.readings import conversions_of, not_modelled_of
from scathe.rulesets.tracks import thresholds_at
from scathe.table.views.current_numbers import defense_name
from scathe.web.views.wording import signed


class Block(NamedTuple):
    numbers: dict[str, object]
    attacks: list[tuple[str, str]]
    defenses: dict[str, str]
    conversions: list[str]
    not_modelled: list[str]
    lacking: str
    """Why these rules cannot play it, if they cannot."""


def block_of(ruleset: Ruleset, who: Combatant) -> Block:
    numbers: dict[str, object] = {}
    lacking = ""
    try:
        rules, stats = rules_of(ruleset), stats_of(ruleset, who)
        numbers[defense_name(rules)] = int(stats.defense)
        if ruleset.thresholds:
            numbers["Thresholds"] = " / ".join(map(str, thresholds_at(rules, stats, steps=0)))
        else:
            numbers |= {rules.check_name: signed(stats.guard)} if ruleset.rungs else {"HP": stats.hp}
        numbers["Init"] = signed(stats.initiative)
        if ruleset.rolls_damage:
            numbers |= dict(zip(("Fort", "Ref", "Will"), map(signed, stats.saves), strict=True))
        else:
            numbers["Strength"] = signed(who.strength)
    except ScatheError as refusal:
        lacking = str(refusal)
    harms = (*(each.restated(ruleset.is_pathfinder) for each in who.attack), *who.power)
    return Block(
        numbers,
        [(harm.name, harm_in_words(ruleset, harm)) for harm in harms],
        {name: text for name, text in _defenses(ruleset, who) if text},
        [*who.conversions, *conversions_of(ruleset, who)],
        not_modelled_of(ruleset, who),
        lacking,
    )


def harm_in_words(ruleset: Ruleset, harm: Harm) -> str:
    """Such as `+12, 1d8+4 slashing (agile)`."""
    bonus = getattr(harm, "bonus", None)
    parts = ["" if bonus is None else signed(bonus), _damage(ruleset, harm)]
    if isinstance(harm, Power):
        parts += [
            f"heals {harm.heal}" if harm.heal else "",
            f"{harm.save.title()} DC {harm.dc}" if harm.save else "",
            f"{harm.targets} targets" if harm.targets > 1 else "",
            f"{harm.uses} a day" if harm.uses else "",
            f"{harm.slot} slot" if harm.slot else "",
            f"recharge {harm.recharge}" if harm.recharge else "",
        ]
    parts += [f"{dice} persistent {kind}" for kind, dice in harm.persistent.items()]
    return ", ".join(filter(None, parts)) + (f" ({', '.join(harm.traits)})" if harm.traits else "")


def _damage(ruleset: Ruleset, harm: Harm) -> str:
    by_type = harm.dice_by_type()
    if ruleset.rolls_damage or not by_type:
        return " + ".join(f"{dice} {kind}".removesuffix(" untyped") for kind, dice in by_type.items())
    flat = f"rating {soak_rating(harm)}" if ruleset.family == "soak" else f"rank {damage_rank(harm)}"
    return f"{flat} {harm.type}".removesuffix(" untyped")


def _defenses(ruleset: Ruleset, who: Combatant) -> Iterator[tuple[str, str]]:
    if not ruleset.is_pathfinder:
        yield "Damage reduction", str(who.damage_reduction or "")
        return
    yield "Immune", ", ".join(who.immunities)
    for name, amounts in (("Weak", who.weaknesses), ("Resists", who.resistances)):
        yield name, ", ".join(f"{kind} {amount}" for kind, amount in amounts.items())
    yield "Hardness", str(who.hardness or "")
    yield "Shield", f"{signed(who.shield.bonus)}, Hardness {who.shield.hardness}" if who.shield else ""
    yield "Regeneration", str(who.regeneration.amount) if who.regeneration else ""
    yield "Fast healing", str(who.fast_healing or "")
    yield "Sneak attack", str(who.sneak_attack or "")
