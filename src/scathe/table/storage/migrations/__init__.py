"""The steps that bring a campaign of an earlier format up to date.

To change what is stored, add a module `format_N_what_changes.py` with a function `migrate(database)`, and list it last
in `runner.STEPS`. A step works on SQL and plain JSON, with the help of `rewriting`. It imports nothing else from
scathe, because it must do the same thing after the rest of the program has changed.
"""
