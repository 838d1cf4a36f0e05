"""Where the rolls at the table come from: typed faces, declared totals, players, or the computer."""
