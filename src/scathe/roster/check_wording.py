"""The check that a power calls for, in the words that both the terminal and the pages use."""

from scathe.roster.powers import Power


def check_in_words(power: Power) -> str:
    """Such as `basic Reflex DC 21` or `Athletics against Fortitude`. It is empty if there is no save or skill check."""
    if power.save:
        return f"{'basic ' if power.deals_damage else ''}{power.save.title()} DC {power.dc}"
    if power.skill:
        return f"{power.skill.title()} against {power.against.title() if power.against else f'DC {power.dc}'}"
    return ""
