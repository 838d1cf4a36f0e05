"""`scathe claims`: test what the authors of Soak and Toughness say of their designs."""

from scathe.cli.lab_options import DEFAULT_SEED, FixedSeedOption, ThreadsOption
from scathe.cli.options import JsonFlag
from scathe.cli.output.progress import progress_bar
from scathe.cli.output.terminal import print_json, print_table, say


def command(seed: FixedSeedOption = DEFAULT_SEED, threads: ThreadsOption = None, as_json: JsonFlag = False) -> None:
    """Test what the Soak and Toughness design texts assert, beside the same figures with hit points."""
    from scathe.lab.claims import try_claims

    with progress_bar("Testing") as progress:
        claims = try_claims(seed, threads, progress)
    if as_json:
        print_json([claim.summary() for claim in claims])
        return
    for claim in claims:
        say(f"{claim.verdict.upper()}: {claim.statement}", "bold green" if claim.holds else "bold red")
        say(claim.test, "dim", wrap=True)
        print_table(("", claim.game, "Hit points"), (figure.cells() for figure in claim.figures))
        say()
    say(f"{sum(claim.holds for claim in claims)} of {len(claims)} claims hold.", "bold")
