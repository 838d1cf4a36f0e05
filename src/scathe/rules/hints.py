"""Advice for the compiler, which changes no result."""


def rarely(condition: int) -> bool:
    """The condition itself. Compiled, what it guards is laid aside, so that a fight pays only for what it uses."""
    return bool(condition)


def usually(condition: int) -> bool:
    return bool(condition)
