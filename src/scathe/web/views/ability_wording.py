"""What a Strike, a power or an affliction does, in a line of words."""

from collections.abc import Iterator

from scathe.roster.attacks import Attack, Harm
from scathe.roster.check_wording import check_in_words
from scathe.roster.powers import DEGREES, Affliction, Power
from scathe.rulesets import Ruleset
from scathe.rulesets.ratings import damage_rank, soak_rating
from scathe.web.views.wording import sentence, signed
from scathe.wording import counted


def harm_in_words(ruleset: Ruleset, harm: Harm) -> str:
    """Its numbers and traits, such as `+12, 1d8+4 slashing (agile)`."""
    bonus = getattr(harm, "bonus", None)
    parts = ["" if bonus is None else signed(bonus), damage_in_words(ruleset, harm)]
    if isinstance(harm, Power):
        parts += [*_check_and_limits(harm), f"{harm.slot} slot" if harm.slot else ""]
    return _listed(parts) + (f" ({', '.join(harm.traits)})" if harm.traits else "")


def damage_in_words(ruleset: Ruleset, harm: Harm) -> str:
    by_type = harm.dice_by_type()
    if ruleset.rolls_damage or not by_type:
        damage = " + ".join(f"{dice} {kind}".removesuffix(" untyped") for kind, dice in by_type.items())
    else:
        flat = f"rating {soak_rating(harm)}" if ruleset.family == "soak" else f"rank {damage_rank(harm)}"
        damage = f"{flat} {harm.type}".removesuffix(" untyped")
    return _listed([damage, *(f"{dice} persistent {kind}" for kind, dice in harm.persistent.items())])


def strike_in_words(ruleset: Ruleset, strike: Attack) -> str:
    """Its damage and riders, such as `2d8+6 piercing plus Grab`."""
    splash = f"{strike.splash} splash" if strike.splash else ""
    on_a_hit = " plus ".join(filter(None, [damage_in_words(ruleset, strike), splash, *strike.on_hit])) or "no damage"
    return on_a_hit + (f"; on a critical hit, {_listed(strike.on_critical)}" if strike.on_critical else "")


def power_in_words(ruleset: Ruleset, power: Power) -> str:
    """All that the table plays of it, such as `Will DC 21. Failure: frightened 2.`"""
    damage = damage_in_words(ruleset, power)
    numbers = [
        "" if power.bonus is None else f"attack {signed(power.bonus)}",
        counted(len(power.strikes), "Strike") if power.strikes else "",
        f"{counted(power.split, 'missile')} of {damage}" if power.split else damage,
        f"{power.reduces} less damage" if power.reduces else "",
        *_check_and_limits(power),
        *power.effects,
    ]
    outcomes = {degree.replace("_", " "): getattr(power, degree) or () for degree in reversed(DEGREES)}
    return _sentences({"trigger": _trigger(power), "requires": power.requires, "": tuple(numbers)} | outcomes)


def affliction_in_words(affliction: Affliction) -> str:
    save = (
        f"{affliction.save.title()} DC {affliction.dc}",
        f"onset {affliction.onset}" if affliction.onset else "",
        f"at most {counted(affliction.rounds, 'round')}" if affliction.rounds else "",
        *(f"only {trait}" for trait in affliction.only_for),
        *(f"not {trait}" for trait in affliction.spares),
    )
    return _sentences({"": save} | {f"stage {number}": stage for number, stage in enumerate(affliction.stages, 1)})


def _trigger(power: Power) -> tuple[str, ...]:
    """Only its text can say what the trigger `other` is."""
    return (power.trigger,) if power.trigger and power.trigger != "other" else ()


def _check_and_limits(power: Power) -> Iterator[str]:
    if power.heal:
        yield f"heals {power.heal}"
    yield check_in_words(power)
    for name, amount in power.dc_higher_for.items():
        yield f"DC {signed(amount)} for {name.replace('-', ' ')}"
    if power.lasts:
        yield f"lasts {power.lasts}"
    if "area-damage" in power.traits:
        yield "area"
    elif power.targets > 1:
        yield f"{power.targets} targets"
    if power.uses:
        yield f"{power.uses} a day"
    if power.recharge:
        yield f"recharge {power.recharge}" + (f" for any {power.recharge_group}" if power.recharge_group else "")


def _listed(parts: list[str] | tuple[str, ...]) -> str:
    return ", ".join(filter(None, parts))


def _sentences(labelled: dict[str, tuple[str, ...]]) -> str:
    """A sentence for each label that has anything listed under it."""
    clauses = (
        f"{label}: {_listed(parts)}" if label else _listed(parts) for label, parts in labelled.items() if any(parts)
    )
    return " ".join(map(sentence, clauses))
