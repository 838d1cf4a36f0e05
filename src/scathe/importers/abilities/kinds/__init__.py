"""The last step of reading an ability: each module here writes one kind of ability as keys of a stat block."""
