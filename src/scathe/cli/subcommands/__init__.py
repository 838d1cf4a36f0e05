"""A thin module for each subcommand of `scathe`. Each imports what it needs only when it runs, so `--help` is quick."""
