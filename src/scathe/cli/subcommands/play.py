"""`scathe play`: the web table."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.options import CampaignOption, RulesOption, SeedOption, SetOption, open_encounter, settings
from scathe.cli.output.terminal import print_ignored_options, say
from scathe.errors import ScatheError

if TYPE_CHECKING:
    from scathe.encounters import Encounter
    from scathe.table import Campaign
    from scathe.web.state import AppState


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="An encounter file, or the name of an example, to open.")
    ] = None,
    campaign: CampaignOption = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The default is the first free port from 7420.")
    ] = None,
    share: Annotated[bool, typer.Option("--share", help="Let phones and a TV on your network join.")] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="With --share, the address of this machine to share at.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the table in your browser.")] = True,
    rules: RulesOption = None,
    set_: SetOption = None,
    seed: SeedOption = None,
) -> None:
    """Open the web table, at which a GM runs the evening."""
    from scathe.table import Campaign, default_path
    from scathe.web.security.network import home_address, listen
    from scathe.web.server import serve
    from scathe.web.state import AppState

    if host and not share:
        raise ScatheError("--host says where to share the table; add --share, or leave it out")
    encounter = open_encounter(file, rules, set_) if file else None
    network = listen(port, host or (home_address() if share else None))
    with Campaign(campaign or default_path(), seed) as opened:
        if encounter:
            _open_fight(opened, encounter)
        else:
            _choose_rules(opened, rules, settings(set_))
        app_state = AppState(opened, network, os.environ.get("SCATHE_GM_TOKEN", "").strip())
        serve(app_state, lambda: _announce(app_state, browser))


def _open_fight(campaign: "Campaign", encounter: "Encounter") -> None:
    if campaign.under_way:
        say(f"Going on with {campaign.board.scene.name}, which is under way. End or pause it to open another.")
    else:
        campaign.open(encounter)
        print_ignored_options(encounter.ignored_options())


def _choose_rules(campaign: "Campaign", rules: str | None, options: dict[str, str]) -> None:
    from scathe.encounters.ignored_options import unused_options
    from scathe.rulesets import load_ruleset
    from scathe.web.services.choosing_rules import use_rules

    if rules or options:
        wanted = (load_ruleset(rules) if rules else campaign.party.ruleset).with_options(options)
        use_rules(campaign, wanted)
        print_ignored_options(unused_options(wanted))


def _announce(app_state: "AppState", browser: bool) -> None:
    import threading
    import webbrowser

    say(f"Your table: {app_state.gm_link(app_state.network.url)}", style="bold")
    if shared := app_state.network.shared_url:
        say(f"Your table, from a tablet: {app_state.gm_link(shared)}")
    say(f"Players: {app_state.players_link}" + ("" if shared else " (on this machine only; add --share for phones)"))
    say(f"Everything is saved as it happens, in {app_state.campaign.path}. Ctrl+C closes the table.")
    if browser:  # With some browsers, `webbrowser.open` does not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(app_state.gm_link(app_state.network.url),), daemon=True).start()
