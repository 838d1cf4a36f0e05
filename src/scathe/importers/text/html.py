"""HTML as plain lines."""

import html
import re

_BREAK = re.compile(r"</p>|<br ?/?>|<hr ?/?>|</li>|</h\d>|</tr>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")


def without_tags(markup: str) -> str:
    """The text, with a line for each paragraph."""
    lines = html.unescape(_TAG.sub("", _BREAK.sub("\n", markup))).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())
