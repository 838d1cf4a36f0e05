"""What the subcommands print in a terminal, and the files that they write."""
