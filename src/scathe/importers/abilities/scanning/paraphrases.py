"""Other ways of wording a rule, each rewritten in the way that the token patterns know."""

import re
from typing import NamedTuple

from scathe.importers.abilities.scanning.vocabulary import ATTACK, CONDITION, ITS, NOUN, QUALIFIER, SAVE, SIZE


class Paraphrase(NamedTuple):
    hint: str
    """Words that every match has. Most sentences lack them, and looking is faster than matching."""
    pattern: str
    usual: str
    """What a match becomes. A line break starts a new sentence."""


_ON_A_CRITICAL = (
    rf"(?:on a critical hit|if (?:it|(?:{ITS}|this|that) (?:[a-z]{{3,12}} )?{ATTACK}) (?:is|was) a critical "
    r"(?:hit|success))"
)
_PENALTY = r"an? -(\d) (?:circumstance |status )?penalty"
_TAKES_A_PENALTY = rf"(?:it|the {NOUN}) takes {_PENALTY} (?:to|on) (?:this|the|its)(?: {SAVE})? save"
_HIGHER_DCS = (
    Paraphrase(
        "critical",
        rf" \((?:or )?dc (\d\d)(?: {SAVE})?(?: save)? {_ON_A_CRITICAL}\)(.*)",
        r"\2\nthe dc is \1 on a critical hit",
    ),
    Paraphrase(
        "critical",
        rf"^{_ON_A_CRITICAL}, the (?:save )?dc (?:is|increases to|is increased to)(?: instead)? (\d\d)(?: instead)?$",
        r"the dc is \1 on a critical hit",
    ),
    Paraphrase(
        "critical",
        rf"(?: \({_TAKES_A_PENALTY}|,? (?:with|taking) {_PENALTY}) {_ON_A_CRITICAL}[),]?(.*)",
        r"\3\nthe dc is +\1\2 on a critical hit",
    ),
    Paraphrase(
        "to this save",
        rf"(?: \(|; )(an? [a-z ]{{3,40}} takes {_PENALTY} to this save)\)?$",
        r"\n\1",
    ),
    Paraphrase(
        "to this save if",
        rf"; the {NOUN} (takes {_PENALTY} to this save) if it is ([a-z -]{{4,40}})$",
        r"\na creature that is \3 \1",
    ),
    Paraphrase(
        "critical",
        rf"^(?:{_ON_A_CRITICAL}, {_TAKES_A_PENALTY}|{_TAKES_A_PENALTY} {_ON_A_CRITICAL})$",
        r"the dc is +\1\2 on a critical hit",
    ),
)
_TARGETS = (
    Paraphrase("each round a", rf"^each round (an? (?:living )?{NOUN}) (?=(?:begins|starts) its turn)", r"when \1 "),
    Paraphrase("upon entering", rf"^upon entering (the aura), ({NOUN}) must", r"\2 that enter \1 must"),
    Paraphrase(" foot", r"(?<=\d)-? foot\b", "-foot"),
    Paraphrase("objects and", rf"(?:all |any )?unattended objects and (?=(?:all |any )?{NOUN})", ""),
    Paraphrase("object and", r"each unattended object and (?=each )", ""),
    Paraphrase(" size or", rf"({NOUN}) of ({SIZE}) size (or (?:smaller|larger))", r"\2 \3 \1"),
    Paraphrase("targeted by", rf"\b(?:an?|the) {NOUN} targeted by this ability", "the target"),
    Paraphrase(
        "drained by",
        rf"^an? {NOUN} (?:whose [a-z]{{4,10}} is|that has (?:its|their) [a-z]{{4,10}}) drained by user",
        "the target",
    ),
    Paraphrase("once to", r" once (?=to each )", " "),
    Paraphrase("and can't use", r"^user is immune to this (?:effect|ability) and ", "user "),
)
_RESULTS = (
    Paraphrase(
        "already",
        rf"^if (?:an?|the) {NOUN} is (already [a-z-]{{4,12}}(?: by this ability)?) (?:when it|and) fails"
        r"(?: (?:its|an?|the|this) save(?: against this ability)?)?,",
        r"on a failure, if it is \1,",
    ),
    Paraphrase(
        "fail", rf"(?<=[a-z\d]) if (?:it|they) fails? (?=a dc \d\d {SAVE} save(?:$| \())", " unless it succeeds at "
    ),
    Paraphrase("a critical failure", r"(?<=that )(?:gets|rolls) a critical failure", "critically fails"),
    Paraphrase("is alive", r"(?<=creature is )alive(?=,)", "living"),
    Paraphrase("critically failed", "on a critically failed save", "on a critical failure"),
    Paraphrase("critically fail", r"(?<=feet )if (?:it|they) critically fails?", "on a critical failure"),
    Paraphrase("success", rf"^(?:if successful|(?:as long as|if) (?:this|the) {ATTACK} is a success),", "on a hit,"),
    Paraphrase(
        "hits a",
        rf"^if (?:the|this|that) (?:[a-z]{{3,12}} )?{ATTACK} hits an? ({CONDITION}) {NOUN},",
        r"on a hit, if it is \1,",
    ),
    Paraphrase("and takes damage", rf"^(if the {NOUN} is {CONDITION}) and takes damage,", r"on a hit, \1,"),
    Paraphrase(
        "exposing",
        rf"exposing (?:each|any|all) {NOUN} (?:that (?:took|takes?) damage|struck|damaged) to",
        "each creature that takes damage is exposed to",
    ),
    Paraphrase("damage from", r"(?<=damage )from (?:the|this) (?!ability)[a-z]{3,12} (?=(?:is|are) )", ""),
)
_OUTCOMES = (
    Paraphrase(
        "ing ",
        rf"\b(blind|deafen|dazzl|sicken|immobiliz|paralyz|confus)ing (it|them|the {NOUN})(?= for \d)",
        r"making \2 \1ed",
    ),
    Paraphrase("weakness", r"^(weakness (?:\d\d? )?to [a-z]{3,12}(?: \d\d?)?),? and (.+)", r"\2\n\1"),
    Paraphrase("electrical", r"(?<=\d )electrical\b", "electricity"),
    Paraphrase("immediately", r"(?:(?<=is )|(?<=are ))(also )?immediately ", r"\1"),
    Paraphrase(
        "away from",
        r"(pushed|knocked|blown|hurled|thrown|shoved|flung) (?:directly )?away from user (\d{1,3} feet)",
        r"\1 \2",
    ),
    Paraphrase(
        "knocking", rf"knocking (?:it|them|the {NOUN}) prone and (?=dealing)", "and the target is knocked prone, "
    ),
    Paraphrase("remains", r"(?<=creature )remains (?:grabbed|restrained) and ", ""),
    Paraphrase("cursed by", r"becomes (?:temporarily )?cursed by [a-z' ]{3,30}?(?:, becoming| to be) ", "becomes "),
    Paraphrase("cursed by", r" and becomes temporarily cursed by [a-z' ]{3,30}$", ""),
    Paraphrase(" ends", r"^the gra(?:b|pple) (?:then )?ends$", "the target is no longer grabbed"),
    Paraphrase(
        "creature falls",
        r"^the creature falls \d{1,3} feet \(assuming [a-z ]{10,60}\) and takes",
        "the target is no longer grabbed and falls prone\nthe target takes",
    ),
    Paraphrase(
        "curse effect",
        r"; this is a curse effect (?:with a counteract dc of \d\d|that uses the [a-z ]{4,20} as the counteract dc)$",
        "",
    ),
    Paraphrase("this ability", r"(?<=hp) (?:each time|when(?:ever)?) (?:it|they|he|she) uses? this ability$", ""),
    Paraphrase(
        " of user's",
        rf"^the [a-z]{{3,12}} of user's [a-z]{{3,12}} (?:then )?(?:makes|leaves) (?:it|them) (?={CONDITION})",
        "user is ",
    ),
    Paraphrase("in addition to", r"(persistent [a-z]{3,12} damage) in addition to [a-z' ]{3,40} damage$", r"\1"),
    Paraphrase(
        "maximum",
        r"(?<!save),? \(?or,? (?:if (?:it is |they are )?already [a-z ]{4,30}, )?"
        rf"(?:(?:it )?increases? (?:{ITS}|that|these|each of these)|{ITS} [a-z' ]{{3,50}} increases?)"
        r"[a-z' ]{0,50} by \d(?: ?\((?:or )?(?:by )?\d on a critical failure\))?(?: if [a-z ]{5,50})?\)?"
        rf",? \(?(?:up )?to a maximum (?:value )?of (?:{CONDITION} )?(\d)\)?\)?$",
        r"\nif it has that condition already, it increases to a maximum of \1",
    ),
    Paraphrase(
        "maximum",
        r"(save or increase [a-z ]{5,40} by \d) \((?:or )?by (\d) on a critical failure\)"
        r"(,? to a maximum of ([a-z]{6,10}) \d)$",
        r"\1\3\non a critical failure, it increases its \4 condition by \2\3",
    ),
)
_DURATIONS = (
    Paraphrase("curse is", r" or until (?:this|the) curse is (?:removed|lifted)$", ""),
    Paraphrase(
        "as long as",
        rf"^(?:affected creatures|an affected creature) ((?:is|are) {CONDITION}) for as long as (?:it is|they are) "
        rf"({CONDITION})$",
        r"while \2, it \1",
    ),
    Paraphrase(
        "wakes",
        r"^(?:it|the creature) wakes (?:up )?automatically (?:if it is still (?:unconscious|asleep) )?after (.{5,12})$"
        r"|^if (?:it is )?(?:still unconscious after|not woken up before) (.{5,12}?)(?: passes)?, (?:it|the creature) "
        r"wakes (?:up )?automatically$",
        r"it remains unconscious for \1\2",
    ),
    Paraphrase(" condition", rf"\bgains the ({CONDITION}(?: \d)?) condition(?= for | until )", r"becomes \1"),
    Paraphrase("new check", r"(?<=attempt a new )check(?= at the end)|(?<=each such )check", "save"),
    Paraphrase(
        "each round",
        r"at the end of (its|their) turns? each round|each round at the end of (its|their) turns?",
        r"at the end of each of \1\2 turns",
    ),
)
_NAME = r"[a-z-]{2,20}(?: [a-z-]{2,20})?"
_ONE_EACH = "each strike must target a different creature"
_STRIKES = (
    Paraphrase(
        "strikes,",
        r"(?<=makes two )strikes, (?:each of )?which (?:can|must) be (?:any combination of |an? )?"
        r"([a-z]{3,12})(?: strike)? or [a-z -]{3,40} strikes?",
        r"\1 strikes",
    ),
    Paraphrase(
        "user strikes an",
        rf"^user strikes (an? {QUALIFIER} {NOUN}) (with {ITS} [a-z-]{{3,20}})$",
        r"user strikes \2 against \1",
    ),
    Paraphrase(
        "a strike with",
        rf"a strike with {ITS} ({_NAME}), ({_NAME}), and ({_NAME})(?=, each )",
        r"a \1 strike and a \2 strike and a \3 strike",
    ),
    Paraphrase(
        " strike, and ", rf"(?<=makes a )({_NAME} strike), ({_NAME} strike), and (?!an? )", r"\1 and a \2 and a "
    ),
    Paraphrase(
        " with ",
        rf"(?:strikes once|makes two strikes, one) with {ITS} ({_NAME}) and onc?e with {ITS} ({_NAME})(?=$|,)",
        r"makes a \1 strike and a \2 strike",
    ),
    Paraphrase(
        "bonus to damage",
        r"(?<=strike) with a \+(\d{1,2}) circumstance bonus to damage$",
        r"\non a hit, it deals \1 additional damage",
    ),
    Paraphrase(
        "bonus to damage",
        r"^(?:user|it|they|he|she) gains? a \+(\d{1,2}) circumstance bonus to damage on th(?:at|is) strike$",
        r"on a hit, it deals \1 additional damage",
    ),
    Paraphrase("automatically grabs", r"(?:user|it) automatically grabs the target", "the target is grabbed"),
    Paraphrase("releases", rf"^if it fails, (?:user|it) releases the {NOUN}$", "on a miss, user then releases it"),
    Paraphrase("both hit", r"^if they both hit,", "if both hit,"),
    Paraphrase("creature hit", r"(?<=, )the creature hit (?=is )", "the target "),
    Paraphrase(
        "same creature",
        r"^(?:user|it|they|he|she) can't strike the same creature more than once$",
        _ONE_EACH,
    ),
    Paraphrase("more than one", r"^no (?:single )?creature can be targeted by more than one [a-z ]{6,70}$", _ONE_EACH),
    Paraphrase("must target", r"^each must target|each of which must be against", "each strike must target"),
    Paraphrase("this save has", r"; (this save has the [a-z]{3,20} trait)$", r"\n\1"),
)
_ALL = (*_HIGHER_DCS, *_TARGETS, *_RESULTS, *_OUTCOMES, *_DURATIONS, *_STRIKES)


def paraphrased(plain: str) -> list[str]:
    """The sentence in the usual words, as one sentence or as several."""
    for hint, pattern, usual in _ALL:
        if hint in plain:
            plain = re.sub(pattern, usual, plain)
    return plain.split("\n")
