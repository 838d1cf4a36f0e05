"""The rules compiled as they stand, with numba. Nothing here knows a rule, and only simulating imports it."""
