"""Other ways of wording a rule, each rewritten in the way that the token patterns know."""

import re

from scathe.importers.abilities.scanning.vocabulary import ATTACK, CONDITION, ITS, NOUN, SAVE

_A_CRITICAL_HIT = rf"(?:on a critical hit|if (?:it|(?:{ITS}|this|that) (?:[a-z]{{3,12}} )?{ATTACK}) (?:is|was) a critical (?:hit|success))"
_SAVE_PENALTY = (
    rf"(?:it|the {NOUN}) takes an? -(\d) (?:circumstance |status )?penalty (?:to|on) (?:this|the|its)(?: {SAVE})? save"
)
_RISES_IF_PRESENT = (
    r"(?<!save),? \(?or,? (?:if (?:it is |they are )?already [a-z ]{4,30}, )?"
    rf"(?:(?:it )?increases? (?:{ITS}|that|these|each of these)|{ITS} [a-z' ]{{3,50}} increases?)"
    r"[a-z' ]{0,50} by \d(?: ?\((?:or )?(?:by )?\d on a critical failure\))?(?: if [a-z ]{5,50})?\)?"
    rf",? \(?(?:up )?to a maximum (?:value )?of (?:{CONDITION} )?(\d)\)?\)?$"
)

_PARAPHRASES = (
    # Each has a word that a sentence must have for the pattern to be worth trying. A line break starts a new sentence.
    ("already", rf"^if (?:an?|the) {NOUN} is (already [a-z-]{{4,12}}(?: by this ability)?) (?:when it|and) fails"
        r"(?: (?:its|an?|the|this) save(?: against this ability)?)?,", r"on a failure, if it is \1,"),
    (" foot", r"(?<=\d)-? foot\b", "-foot"),
    ("electrical", r"(?<=\d )electrical\b", "electricity"),
    ("object", rf"(?:each |all |any )?unattended objects? and (?=(?:each |all |any )?{NOUN})| and unattended objects", ""),
    # A save that is harder after a critical hit
    ("critical", rf" \((?:or )?dc (\d\d)(?: {SAVE})?(?: save)? {_A_CRITICAL_HIT}\)(.*)", r"\2\nthe dc is \1 on a critical hit"),
    ("critical", rf"^{_A_CRITICAL_HIT}, the (?:save )?dc (?:is|increases to|is increased to)(?: instead)? (\d\d)(?: instead)?$",
        r"the dc is \1 on a critical hit"),
    ("critical", rf" \({_SAVE_PENALTY} {_A_CRITICAL_HIT}\)(.*)", r"\2\nthe dc is +\1 on a critical hit"),
    ("critical", rf",? (?:with|taking) an? -(\d) (?:circumstance |status )?penalty {_A_CRITICAL_HIT},?(.*)", r"\2\nthe dc is +\1 on a critical hit"),
    ("critical", rf"^{_A_CRITICAL_HIT}, {_SAVE_PENALTY}$", r"the dc is +\1 on a critical hit"),
    ("critical", rf"^{_SAVE_PENALTY} {_A_CRITICAL_HIT}$", r"the dc is +\1 on a critical hit"),
    # Results
    ("critically failed", r"on a critically failed save", "on a critical failure"),
    ("critically fail", r"(?<=feet )if (?:it|they) critically fails?", "on a critical failure"),
    ("successful", r"^if successful,", "on a hit,"),
    ("is a success", rf"^(?:as long as|if) (?:this|the) {ATTACK} is a success,", "on a hit,"),
    ("maximum", _RISES_IF_PRESENT, r"\nif it has that condition already, it increases to a maximum of \1"),
    ("maximum", r"(save or increase [a-z ]{5,40} by \d) \((?:or )?by (\d) on a critical failure\)(,? to a maximum of ([a-z]{6,10}) \d)$",
        r"\1\3\non a critical failure, it increases its \4 condition by \2\3"),
    ("targeted by", rf"\b(?:an?|the) {NOUN} targeted by this ability", "the target"),
    ("took damage", rf"exposing (?:each|any|all) {NOUN} that (?:took|takes?) damage to", "each creature that takes damage is exposed to"),
    ("damage from", r"(?<=damage )from (?:the|this) (?!ability)[a-z]{3,12} (?=(?:is|are) )", ""),
    ("immediately", r"(?:(?<=is )|(?<=are ))(also )?immediately ", r"\1"),
    ("away from", r"(pushed|knocked|blown|hurled|thrown|shoved|flung) (?:directly )?away from user (\d{1,3} feet)", r"\1 \2"),
    ("remains", r"(?<=creature )remains (?:grabbed|restrained) and ", ""),
    ("this ability", r"(?<=hp) (?:each time|when(?:ever)?) (?:it|they|he|she) uses? this ability$", ""),
    ("makes it", rf"^the [a-z' ]{{3,40}} of user's [a-z]{{3,12}} (?:then )?(?:makes|leaves) (?:it|them) (?={CONDITION})", "user is "),
    ("drained by", rf"^an? {NOUN} (?:whose [a-z]{{4,10}} is|that has (?:its|their) [a-z]{{4,10}}) drained by user", "the target"),
    ("knocking", rf"knocking (?:it|them|the {NOUN}) prone(?: and (?=dealing))?", "and the target is knocked prone, "),
    ("cursed by", r"becomes (?:temporarily )?cursed by [a-z' ]{3,30}?(?:, becoming| to be) ", "becomes "),
    ("curse effect", r"; this is a curse effect (?:with a counteract dc of \d\d|that uses the [a-z ]{4,20} dc as the counteract dc)$", ""),
    ("curse is", r" or until (?:this|the) curse is (?:removed|lifted)$", ""),
    ("and can't use", r"^user is immune to this (?:effect|ability) and ", "user "),
    # Effects that last as long as another
    ("as long as", rf"^(?:affected creatures|an affected creature) ((?:is|are) {CONDITION}) for as long as (?:it is|they are) ({CONDITION})$",
        r"while \2, it \1"),
    ("wakes", r"^(?:it|the creature) wakes (?:up )?automatically (?:if it is still (?:unconscious|asleep) )?after (.{5,12})$"
        r"|^if (?:it is )?(?:still unconscious after|not woken up before) (.{5,12}?)(?: passes)?, (?:it|the creature) wakes (?:up )?automatically$",
        r"it remains unconscious for \1\2"),
    # Strikes
    ("strikes,", r"(?<=makes two )strikes, (?:each of )?which (?:can|must) be (?:any combination of |an? )?"
        r"([a-z]{3,12})(?: strike)? or [a-z -]{3,40} strikes?", r"\1 strikes"),
    ("this save has", r"; (this save has the [a-z]{3,20} trait)$", r"\n\1"),
    ("in addition to", r"(?<=\d )(persistent [a-z]{3,12} damage) in addition to [a-z' ]{3,40} damage$", r"\1"),
    ("hits a", rf"^if (?:the|this|that) (?:[a-z]{{3,12}} )?{ATTACK} hits an? ({CONDITION}) {NOUN},", r"on a hit, if it is \1,"),
    ("and takes damage", rf"^(if the {NOUN} is {CONDITION}) and takes damage,", r"on a hit, \1,"),
    # Repeated saves
    ("new check", r"(?<=attempt a new )check(?= at the end)|(?<=each such )check", "save"),
    ("each round", r"at the end of (its|their) turns? each round", r"at the end of each of \1 turns"),
    ("each round", r"each round at the end of (its|their) turns?", r"at the end of each of \1 turns"),
)  # fmt: skip
_COMPILED = [(word, re.compile(pattern), replacement) for word, pattern, replacement in _PARAPHRASES]


def paraphrased(plain: str) -> list[str]:
    """The sentence in the usual words, as one sentence or as several."""
    for word, pattern, replacement in _COMPILED:
        if word in plain:
            plain = pattern.sub(replacement, plain)
    return plain.split("\n")
