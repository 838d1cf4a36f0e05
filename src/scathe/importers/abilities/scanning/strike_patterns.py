"""The patterns of the tokens that only an activity of Strikes has."""

from scathe.importers.abilities.scanning.vocabulary import ATTACK, COUNT, DICE, ITS, NOUN, PENALTY, TYPE

STRIKE_PATTERNS: dict[str, tuple[str, ...]] = {
    "penalty_waits": (
        rf"(?:{PENALTY}|the penalty|it) (?:doesn't increase until|increases only) after[^.;]{{0,60}}",
        rf"(?:doesn't (?:apply|increase)|ignor(?:es|ing)) {PENALTY} until after[^.;]{{0,60}}",
        rf"(?:each|both) (?:{ATTACK} )?(?:us(?:ing|es?)|at) {ITS} current multiple attack penalty(?=$|, but)",
        rf"{PENALTY} applies to each {ATTACK} but increases only after[^.;]{{0,60}}",
    ),
    "counts_as": (
        rf"(?:^th(?:is|ese) (?:[a-z]{{3,12}} ){{0,2}}{ATTACK} |^(?:an? )?this ability )?counts? as (?:only )?{COUNT}"
        rf" {ATTACK} (?:for|towards?|when|for the purposes? of)(?: [a-z]{{4,9}}ing)? {PENALTY}",
    ),
    "counts": (
        rf"(?:(?:each|both|these|all|the) (?:{COUNT} )?{ATTACK} (?:both |all )?)?counts? (?:towards?|against) {PENALTY}"
        r"(?: normally| as normal)?",
    ),
    "combined": (
        r"(?:if (?:both|more than one|multiple) (?:[a-z]{3,8} )?hits?(?: the same [a-z ]{4,12})?, )?"
        r"combine (?:their |the )?damage[^.;]{0,40} (?:for the purposes? of|and apply)(?: its| the creature's)?"
        r" (?:resistances and weakness(?:es)?|weaknesses and resistances)(?: only once)?(?=$|, and )",
    ),
    "one_roll": (
        rf"compares? the (?:attack roll(?: result)?|result) (?:to|against) the acs? of (?:up to )?{COUNT} {NOUN}"
        r"(?:, each of (?:whom|which) must be within (?:[a-z' ]{3,30}reach|\d{1,3} feet of user)"
        r"(?: and adjacent to (?:each other|at least one other target))?)?",
    ),
    "strike": (
        rf"(?:makes?|making|attempts?|and|then|it as) (?:up to )?(?:an?|{COUNT}) "
        rf"(?:(?!dc )[a-z'-]{{2,20}} ){{0,4}}?strikes?\b(?: with (?:{ITS}|an?)"
        r"(?: (?!at\b|against|and\b|that\b)[a-z-]{2,20}){1,2})?",
        rf"(?<=attempts to )[a-z]{{3,12}} (?:the|an?) {NOUN} with an? (?:[a-z-]{{2,20}} ){{1,2}}strike\b",
        r"(?:(?<=user )|(?<=then )|(?<=and )|(?<=attempts to ))strikes?(?: twice| once)?"
        rf"(?: (?:an?|the|one) {NOUN}(?= with))?"
        rf"(?: with {ITS}(?: (?!at\b|against|and\b)[a-z-]{{2,20}}){{1,2}}| again|(?=$|[,;])|(?<=once)(?= and ))",
    ),
    "strike_bonus": (
        r"(?:at|with) a [+-]\d (?:circumstance |status )?(?:penalty|bonus)(?: to the attack roll)?(?! to)",
        rf"a [+-]\d (?:circumstance )?(?:bonus|penalty) (?:to|on) (?:{ITS}|this|that) attack roll\b",
        rf"each {ATTACK} takes a -\d penalty$",
    ),
    "damage_becomes": (rf"(?:the strike's )?damage (?:increases|is increased) to {DICE}(?: {TYPE})?(?: damage)?",),
    "extra_dice": (
        rf"deals? (?:an|{COUNT}) (?:extra|additional) (?:dic?e of (?:weapon )?damage|(?:weapon )?damage dic?e)$",
        rf"increases the number of (?:weapon )?damage dice by {COUNT}",
    ),
    "this_strike": (rf"(?:the|this|that|each|these) {ATTACK}(?= (?:also )?deals?)", r"each strike must target"),
}
