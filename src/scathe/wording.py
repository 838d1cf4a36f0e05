"""Counts and numbers as people read them."""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def with_minus_sign(figure: object) -> str:
    """A number, or a span of them, with a true minus sign in place of each hyphen."""
    return str(figure).replace("-", "−")
