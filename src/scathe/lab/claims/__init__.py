"""Tests the claims that the Soak and Toughness design texts make. Importing this loads numba, which is slow."""

from scathe.lab.claims import single_attacks, toughness_options
from scathe.lab.claims.claim import Claim, Figure, Game
from scathe.lab.claims.whole_fights import Fights
from scathe.lab.progress import Progress, no_progress

__all__ = ["Claim", "Figure", "try_claims"]


def try_claims(
    seed: int, threads: int | None = None, progress: Progress = no_progress, game: Game | None = None
) -> list[Claim]:
    """Test the claims of both design texts, or only those about one `game`."""
    fights = Fights(seed, threads)
    soak = (
        *(single_attacks.agile_and_armored, single_attacks.sniper, single_attacks.cliff, single_attacks.puny_foe),
        *(fights.death_is_rare, fights.harsher_variants, fights.less_rolling, fights.lesser_foes),
        *(single_attacks.zombie, single_attacks.attack_or_damage),
    )
    toughness = (toughness_options.fifth_outcome, toughness_options.armor_option, toughness_options.lethality)
    trials = {"Soak": soak, "Toughness": toughness, None: (*soak, *toughness)}[game]
    claims = []
    for trial in trials:
        claims.append(trial())
        progress(len(claims) / len(trials))
    return claims
