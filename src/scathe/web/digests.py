"""Leaves out of a redrawn page the elements that the browser has already. static/js/morph.js keeps those in place."""

from collections.abc import Collection

from markupsafe import Markup

DIGESTS_HEADER = "scathe-digests"


def unless_shown(element: str, digests_shown: Collection[str]) -> Markup:
    """`element` is the HTML of one element that has an id or a key. It is marked with a digest of its content."""
    digest = f"{hash(element) % 2**48:x}"
    opening, _, rest = str(element).strip().partition(">")
    if digest in digests_shown:
        return Markup(f'{opening} data-digest="{digest}" data-left-out>{rest[rest.rindex("</") :]}')
    return Markup(f'{opening} data-digest="{digest}">{rest}')
