"""The other names that a stat block calls its creature by. One for a named creature often speaks of its kind."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from scathe.importers.abilities.scanning.vocabulary import CONDITION, NOUN

_NAME = r"([a-z-]{3,20}(?: [a-z-]{3,20})??)"
_ONLY_THE_OWNER = re.compile(
    rf"he (?<=\b[Tt]he ){_NAME}"
    r"(?: (?:can't use [A-Z]|Strides|Strikes|Flies|breathes|makes [a-z -]{1,30} Strike|has a creature)"
    r"| damages a living creature|'s (?:last action|next turn|multiple attack))"
    rf"|\b(?:If|When) (?:an?|the) {_NAME} (?:(?:scores a critical hit|critically hits|hits a creature) with"
    r"|dies,|is (?:destroyed|reduced to 0 Hit Points),)"
    rf"|^(?:An?|The) {_NAME}'s Strikes "
    rf"|\b(?:hit|damaged|struck) by (?:an?|the) {_NAME}'s "
    rf"|\bcreature that (?:hits|strikes|touches|damages) (?:an?|the) {_NAME} with "
)
_FIRST_SUBJECT = re.compile(
    r"(?:^(?:\([a-z, -]*\) )?(?:\d+ feet\. )?|^(?:Effect|Trigger|Requirements) )(?:The|An?) ([a-z-]{3,20})"
    r"(?: ((?!can|has|must|also|then)[a-z-]{2,19}[a-rt-z])\b)?",
    re.MULTILINE,
)
_NOT_THE_OWNER = re.compile(
    rf"\b(?:{NOUN}|{CONDITION}|non|living|adjacent|triggering|same|first|next|melee|ranged|successful|critical|small|large"
    r"|area|air|ground|aura|cloud|spell|weapon|attack|damage|effect|object|item|wall|corpse|body|host|mount|rider"
    r"|poison|venom|disease|curse|power|touch|sight|sound)\b"
)


def aliases_in(texts: Sequence[str]) -> Iterator[str]:
    """The names of whatever does what only the owner does, or is the subject that two abilities open with."""
    found = ["".join(groups) for text in texts for groups in _ONLY_THE_OWNER.findall(text)]
    subjects = Counter(
        subject
        for text in texts
        for subject in {name for first, second in _FIRST_SUBJECT.findall(text) for name in (first, f"{first} {second}")}
    )
    repeated = (subject for subject, count in subjects.items() if count > 1)
    yield from (name for name in found if not re.search(NOUN, name) and not _NOT_THE_OWNER.fullmatch(name))
    yield from (name for name in repeated if not _NOT_THE_OWNER.search(name))
