"""The rules of the game: what an attack, a power, a turn and a rest do.

Every rule is a plain function that takes `dice` and changes only the records handed to it. The table, the exact odds
and the compiled simulator all call these same functions. Those that a simulated fight reaches are compiled as they
stand, so they build no lists or records and use no generators, f-strings or keyword arguments.
"""
