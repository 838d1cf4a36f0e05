"""What sets an ability off. A reaction says so under `Trigger`, and a passive ability in its opening words."""

import re
from collections.abc import Iterator

from scathe.importers.abilities.parsing.reading import Reading, UnreadableError
from scathe.importers.abilities.parsing.strike_clauses import strikes_named
from scathe.importers.abilities.parsing.target_clauses import note_target, requirements_in
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.scanning.vocabulary import NOT_A_VERB, NOUN, QUALIFIER, TYPE, TYPES

_FOE = re.compile(rf"\b(?:(?:an?|any|each|another|the) )?(?:{QUALIFIER},? ){{0,3}}{NOUN}{NOT_A_VERB}")
_NEARBY = re.compile(
    r",? (?:(?:that is |while )?(?:(?:with)?in (?:(?:\d{1,3} feet|a \d{1,2}-foot emanation)(?: of user)?"
    r"|user's aura|[a-z' ]{0,25}?reach"
    r"(?: of user(?:'s [a-z]{3,12})?)?)"
    r"|adjacent(?: to user)?)|(?:that |and )?(?:user|it|they|he|she) (?:can (?:see|perceive)|observes)"
    r"(?: foe| with (?:its|their|his|her) [a-z]{3,12}sense)?|and can see foe)"
)
"""With no map, the creature that sets something off is taken to be near enough, and in sight."""
_USER = r"(?:user|it|they|he|she|them|him|her)"
_ONE_BLOW = (
    r"(?:(?:an?|any|its) )?(?:(?:melee|ranged|unarmed|weapon|non-reach|successful|physical) (?:or (?:an? )?)?){0,4}"
)
_ONE_BLOW += r"(?:attack|strike|weapon)s?(?: roll)?"
_BLOW = rf"{_ONE_BLOW}(?:,? or (?:with |a strike with )?{_ONE_BLOW})?"
_TYPED_BLOW = rf"an? (?:melee |non-reach )?{TYPES} {_ONE_BLOW}"
_BY_FOE = r"(?: (?:made )?(?:by|from) foe)?"
_HITS = r"(?:successfully )?(?:hits?|strikes?)(?: and damages?)?"
_CRITICALLY_HITS = r"(?:critically hits?|(?:scores?|gets?|lands?|makes?) a critical hit(?: on| against)?)"
_OR_TOUCHES = rf"(?:,? or (?:otherwise )?touch(?:es)? {_USER})?"
_OR_ANYONE_WHO_TOUCHES = (
    rf",? (?:as well as|or|and) (?:foe )?that touch(?:es)? {_USER}(?: or hits? {_USER} with {_BLOW})?,?"
)
_DAMAGE = rf"(?:any (?:amount of )?)?(?:{TYPES} )?damage"
_TRIGGERS = {
    "aura": r"foe (?:starts|begins|ends) its turn(?: in [a-z\d' ]{3,40})?",
    "provoked": r"foe uses a manipulate action or a move action.{0,160}",
    "targeted": rf"{_USER} (?:is|are) (?:targeted|attacked)(?: (?:by|with) {_BLOW})?{_BY_FOE}"
    rf"|foe (?:targets|attacks) {_USER}(?: with {_BLOW})?|foe (?:makes|attempts) {_BLOW} against {_USER}",
    "hit": rf"{_USER} (?:is|are) (?:hit|struck)(?: or critically hit)?(?: (?:by|with) {_BLOW})?{_BY_FOE}"
    rf"|foe (?:touch(?:es)? (?:user |it )?or )?{_HITS}(?: or touch(?:es)?)? {_USER}(?: with {_BLOW})?{_OR_TOUCHES}"
    rf"|foe {_HITS} {_USER} with {_BLOW}{_OR_ANYONE_WHO_TOUCHES}"
    rf"|(?:foe (?:touch(?:es)? (?:user |it )?or )?(?:damages?|deals? damage to) {_USER} with"
    rf"|{_USER} (?:is damaged by|takes damage from))"
    rf" (?=.*melee){_BLOW}{_OR_TOUCHES}",
    "critically hit": rf"{_USER} (?:(?:is|are) critically hit|takes? damage from a critical hit)"
    rf"(?: (?:by|with) {_BLOW})?{_BY_FOE}"
    rf"|foe {_CRITICALLY_HITS} (?:{_USER}(?: with {_BLOW})?|with {_BLOW} against {_USER})",
    "critically missed": rf"foe critically (?:fails|misses)(?: on| at)? (?:{_USER} with )?{_BLOW}"
    rf"(?: (?:against|to hit|targeting) {_USER})?"
    rf"|foe (?:attempts|makes) {_BLOW} against {_USER} and (?:critically fails|the attack roll is a critical failure)",
    "missed": rf"foe (?:misses {_USER} with {_BLOW}|(?:fails|misses)(?: or critically fails)? {_BLOW} against {_USER}"
    rf"|makes {_BLOW} against {_USER} (?:but|and) misses)",
    "damaged": rf"{_USER} (?:(?:takes?|would take|(?:is|are) dealt) {_DAMAGE}|(?:is|are) damaged)"
    rf"(?: (?:from|by) (?:a hostile source|any source|{_BLOW}|{_TYPED_BLOW}|foe))?"
    rf"|foe (?:successfully )?(?:damages?|(?:deals?|inflicts?) {_DAMAGE} (?:to|on)) {_USER}(?: with {_BLOW})?"
    rf"|foe (?:{_HITS}|damages?) {_USER} with (?:{_TYPED_BLOW}|{_BLOW} that (?:deals|would deal) {_DAMAGE})",
    "ally damaged": r"foe damages (?:user's|one of user's) foe(?:,? and both .{0,40})?",
    "failed escape": r"foe (?:(?:grabbed|restrained)(?: or (?:grabbed|restrained))? (?:by|in) user(?:'s [a-z]{3,12})? )"
    r"fails (?:a check|an attempt) to escape",
    "dies": rf"(?:{_USER} (?:is |are )?)?(?:dies?|killed|slain|destroyed|reduced to 0 hp)"
    r"(?: or (?:is )?(?:otherwise )?(?:destroyed|killed|slain|reduced to 0 hp))?",
    "fight starts": rf"{_USER} (?:rolls|is about to roll)(?: for)? initiative",
}
_TRIGGER_PATTERNS = {trigger: re.compile(pattern) for trigger, pattern in _TRIGGERS.items()}
_NO_RULE = r"(?!(?:that|who|while|if|and the|but|must|for|at|on|in|is|are|takes?|also|then|becomes?|foe)\b)"
_STRIKES = rf"(?:{_NO_RULE}[a-z'-]{{1,20}},? ){{0,10}}?{_NO_RULE}[a-z'-]{{1,20}}"
_LANDS = rf"(?:{_CRITICALLY_HITS}|(?:{_HITS}|damages?|deals? {_DAMAGE})(?: and deals? damage)?(?: to)?)"
_OWN_HIT = re.compile(
    rf"{_USER} {_LANDS}(?: foe)?(?: (?:with|on) a critical hit| (?:with|using) (?P<with>{_STRIKES}))?"
    r"(?: and deals? damage)?"
    rf"|{_USER} (?:makes a successful|(?:critically )?succeeds (?:at|with) an?) (?P<makes>{_STRIKES})"
    rf"|(?P<whose>(?:one of )?user's {_STRIKES}) {_LANDS}(?: foe)?(?: and deals? damage)?"
    rf"|foe (?:is |are )?(?:(?:critically )?(?:hit|struck|damaged|touched|stung)"
    rf"|(?:takes?|dealt) {_DAMAGE})(?: and damaged)?"
    rf" (?:by|from|with) (?P<by>{_STRIKES})|foe (?:is |are )?(?P<bitten>bitten) by user"
)
_ONLY_SOME_HITS = re.compile(
    r"\b(?:two|three|both|second|third|twice|from|after|before|during|without|underwater|charging)\b(?!-)"
)
_FIRST_TIME = re.compile(r"the first time (?:(?:each|per|in a) round )?(?:that )?(.*?)(?: (?:each|in a) round)?")
_WHEN = re.compile(r"(?:when(?:ever)?|if|(?:each|any|every) ?time|upon being|(?=the first time)) ?")
_WHO_DOES = re.compile(
    rf"({_FOE.pattern}) (?:(?:that|who) |(?=(?:critically )?(?:hit|struck|dealt|[a-z]+(?:ed|ten|ung))\b))"
)
_MAIN_VERB = re.compile(r",? (?=(?:must|takes?|is|are|becomes?|attempts?|also|suffers?|gains?|feels?|falls?|risks?)\b)")
_NEXT_TRIGGER = re.compile(r",? or (?=user|an? |that |when |is |[a-z]+s (?!user|it\b)|[a-z]+ly )")
_GOES_ON = re.compile(r"(?:[a-z ]{2,30}, )?or ")
"""What follows this comma is still part of the trigger."""
_MAX_SPLITS = 6


def note_trigger(reading: Reading, wording: str, owner: Owner) -> None:
    """Raises `UnreadableError` unless the trigger, or the first of its alternatives, is understood."""
    if not (_note(reading, wording, owner) or _note_in_part(reading, wording, owner)):
        raise UnreadableError


def without_its_trigger(reading: Reading, sentence: str, owner: Owner) -> str | None:
    """Note the trigger that opens a passive ability's sentence, and return the rest. `None` if none is understood."""
    splits = [split for split in _splits(sentence) if not _GOES_ON.match(split[1])]
    for trigger, rest in splits:
        if _note(reading, trigger, owner, is_passive=True):
            # In `when the warden is hit, it becomes dazzled`, nobody else has been named.
            is_about_the_user = trigger.startswith("user ") and not (reading.rides_on or _FOE.search(trigger))
            return re.sub("^(?:it|they) (?=(?:is|are|becomes?) )", "user ", rest) if is_about_the_user else rest
    return next((rest for trigger, rest in splits if _note_in_part(reading, trigger, owner, is_passive=True)), None)


def _splits(sentence: str) -> Iterator[tuple[str, str]]:
    """Each way of cutting `when X, Y` or `a creature that X must Y` into a trigger and what happens."""
    if when := _WHEN.match(sentence):
        for comma in list(re.finditer(", ", sentence))[:_MAX_SPLITS]:
            yield sentence[when.end() : comma.start()], sentence[comma.end() :]
    elif who := _WHO_DOES.match(sentence):
        for verb in list(_MAIN_VERB.finditer(sentence, who.end()))[:_MAX_SPLITS]:
            yield f"{who[1]} {sentence[who.end() : verb.start()]}", f"the creature {sentence[verb.end() :]}"


def _note_in_part(reading: Reading, wording: str, owner: Owner, is_passive: bool = False) -> bool:
    """Note the first of several triggers that `or` joins, and say whether it was understood."""
    if re.search(" (?:while|if) ", wording):
        return False  # That may limit all of them.
    ends = [found.start() for found in _NEXT_TRIGGER.finditer(wording)][:_MAX_SPLITS]
    if not any(_note(reading, wording[:end], owner, is_passive) for end in reversed(ends)):
        return False
    reading.leave_out("the second half of its trigger")
    return True


def _note(reading: Reading, wording: str, owner: Owner, is_passive: bool = False) -> bool:
    """Note the trigger if all of its wording is understood, and say whether it was."""
    first_time = _FIRST_TIME.fullmatch(wording) if "round" in wording else None
    wording = first_time[1] if first_time else wording
    core = _NEARBY.sub("", _FOE.sub("foe", wording))
    trigger = next((trigger for trigger, pattern in _TRIGGER_PATTERNS.items() if pattern.fullmatch(core)), None)
    if trigger:
        if not _note_answer(reading, trigger, wording, is_passive):
            return False
    elif not _note_own_hit(reading, core, owner):
        return False
    if (foe := _FOE.search(wording)) and trigger == "aura":
        reading.require(*requirements_in(foe[0]))
    elif foe and trigger != "ally damaged":
        note_target(reading, foe[0])
        reading.is_crowd = False
    reading.has_target |= trigger in (None, "hit", "critically hit", "damaged", "failed escape")
    reading.limit = reading.limit or ({"recharge": 0} if first_time else {})
    return True


def _note_answer(reading: Reading, trigger: str, wording: str, is_passive: bool) -> bool:
    """Note a trigger that is not the user's own hit."""
    is_unarmed_only = "unarmed" in wording and not re.search(
        "weapon|melee or|melee attack,|or (?:with )?an? (?:non-reach )?melee", wording
    )
    is_narrower = is_unarmed_only or ("ranged" in wording and "melee" not in wording and trigger != "provoked")
    if is_narrower or (is_passive and (trigger == "aura" or reading.trigger or reading.rides_on)):
        return False
    reading.trigger = trigger
    is_melee = bool(re.search("melee|adjacent|reach|within 5 feet", wording))
    if trigger == "damaged":
        reading.damaged_by = tuple(re.findall(TYPE, wording.replace("physical", "bludgeoning piercing slashing")))
        reading.traits += ("melee",) * is_melee
    elif trigger == "targeted" and "melee" in wording and "ranged" not in wording:
        reading.leave_out("that only a melee attack sets it off")
    reading.answers_ranged_attacks = trigger in ("hit", "critically hit") and not is_melee
    return True


def _note_own_hit(reading: Reading, core: str, owner: Owner) -> bool:
    """Note that the ability follows a hit with one of the user's Strikes."""
    found = _OWN_HIT.fullmatch(core)
    wording = " ".join(found.groups("")) if found else ""
    if not found or reading.trigger or _ONLY_SOME_HITS.search(wording):
        return False
    try:
        named = reading.rides_on or strikes_named(wording, owner)
    except UnreadableError:
        return False
    reading.rides_on = tuple(dict.fromkeys([*named, *(owner.strikes_in(wording) if " or " in wording else ())]))
    reading.needs_critical = "critical" in core
    return True
