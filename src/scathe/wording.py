"""Formats counts and numbers for people to read."""


def counted(count: int, noun: str) -> str:
    """Such as `1 round` or `20,000 fights`."""
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def with_minus_sign(figure: object) -> str:
    """A number, or a range of numbers, with a true minus sign in place of each hyphen."""
    return str(figure).replace("-", "−")
