"""Wording that sounds like a rule, but changes nothing in a fight that has no map."""

import re

from scathe.importers.abilities.scanning.vocabulary import ATTACK, CONDITION, ITS, NOUN, PENALTY, THE_AURA, WHO

_LATER = r"(?:the next (?:midnight|sunset|dawn|night|day)|(?:in|after) (?:\dd)?\d{1,2} (?:hours?|days?))"
_NO_RULE = (
    rf"(?!{CONDITION}|\b(?:spell|ritual|effect|abilit|action|damage|save|check|if\b|unless|until|can|must|normal|hp\b"
    r"|conceal|invisib|hidden|would|strike|turn|only|di(?:es|e)\b|immun|penalt|bonus|drop|lose|teleport|swallow))"
)

HARMLESS = (
    rf"up to (?:half |twice |double |triple )?(?:of )?{ITS} (?:[a-z]{{3,6}} )?speed",
    r"(?:greater )?difficult terrain",
    r"(?:that |who |and )?(?:it |they |he |she |user )?can (?:see|hear|sense)(?: (?:and|or) (?:see|hear))?",
    rf"(?:as long as|if) {WHO} move[sd] at least \d{{1,3}} feet(?: away from {ITS} starting position)?",
    r"to resist(?: the effect)?(?=$|[,;)])",
    r"(?:with a result )?depending on (?:the result of )?(?:its|their) save$",
    r"(?:the (?:amount of )?damage(?: dealt)? (?:depends|is based)|damage depending) on the number of actions"
    r"(?: spent| used)?",
    r"with the (?:following|below) (?:outcomes|effects|results)$",
    rf"for {ITS} choice of bludgeoning, piercing, or slashing",
    r"after (?:this|the) strike",
    rf"at the end of {ITS} movement",
    rf"(?:appl(?:y|ies|ying)|takes?) (?:the normal )?{PENALTY}(?: to each strike)?(?: normally| as normal)?$",
    rf"{PENALTY} (?:applies|increases) (?:normally|as normal)",
    r"rolls initiative",
    r"at any point",
    r"in any order",
    rf"can turn {THE_AURA} (?:on or off|off or on)[^.;]{{0,80}}",
    rf"can (?:activate|deactivate|suppress|dismiss|resume)(?: or [a-z]{{5,10}})? {THE_AURA}[^.;]{{0,80}}",
    r"^user (?:is|are) immune(?: to (?:this [a-z]{3,10}|it))?$",
    rf"of {ITS} choice",
    r"(?:are|is) unaffected by",
    r"(?:or )?(?:pushed )?(?:back )?\d{1,3} feet on a critical (?:failure|hit)",
    r"on the ground",
    r"(?:can|will) be affected only once[^.;]{0,50}",
    r"(?:it|they|he|she|user) chooses?(?=$|,)",
    r"(?<=creature )(?:user|it) (?:just )?(?:hit|bit)",
    r"of that strike",
    r"(?:deals?|inflicts?) (?:its )?(?:damage as normal|normal damage)",
    r"(?:as|in a) (?:normal|straight line)",
    r"other than user",
    r"rolls? damage only once",
    r"(?:with an? |that has a )(?:extended )?reach of \d{1,3} feet",
    r"(?:in the form of|as) a volley",
    r"(?:melee|ranged) attack(?= against (?:each|all|every)| in the form)",
    rf"(?:for|on|with) (?:that|this|the) {ATTACK}\b(?! (?:is|was|hits))",
    r"carrier(?: with no ill effects?)?",
    rf"(?:and )?rises as [a-z' -]{{3,40}} {_LATER}$",
    r"(?:(?:and )?(?:is|are) )?(?:pulled|dragged) (?:up to )?\d{1,3} feet(?: (?:closer to|towards?) user)?",
    r"(?<=temporary hp )(?:that|which) lasts? (?:for )?\d{1,2} (?:minutes?|hours?)",
    r"(?:the|these|any) temporary hp lasts? (?:for )?\d{1,2} (?:minutes?|hours?)",
    r"(?:that |who )?can (?:see|hear) (?:it|them|him|her|user)(?!')",
    r"during (?:its|their|this|user's) (?:movement|move|stride|flight)",
    r"if (?:it|they) (?:is|are) within reach",
    r"^after using this ability",
    r"as (?:it|they|he|she) (?:would like|wishes|wish|wants?|likes?)",
    r"(?<=^the creature )is unaffected by [a-z' ]{3,30}$",
    r"makes? (?:only )?one attack roll(?: only)?,? and compares? (?:it|the result) (?:to|against) each [a-z]{5,8}'s ac",
    # A closing description, as in `is blinded as the crows peck at its face`.
    r"(?<!long )(?<!well )(?<!same )(?<!soon )(?<!such )(?<!much )(?<!many )(?<!far )(?<= )"
    rf"as (?:the|its|their|it|they|user)\b(?:{_NO_RULE}[a-z' -]){{8,100}}$",
)

_HARMLESS_SENTENCES = (
    # What happens only once the fight is over
    r".{0,120}(?:decreases|reduces|is reduced) by (?:\d|one) (?:every|each|per|after) (?:\d{1,2} )?(?:hour|day).{0,80}",
    r"[^,]{0,60} check reveals.{0,200}",
    r"each time [a-z ]{2,30} gets a full night's rest, [^.;]{0,120}",
    r"[a-z ]{2,30} can attempt a new [a-z\d ]{0,20}save (?:against [a-z ]{3,20} )?(?:once )?(?:per|every|each) "
    r"(?:24 )?(?:hours?|day|week)(?: to [a-z ]{3,30})?",
    rf"(?:an?|any) (?:living )?{NOUN} (?:killed|slain|that dies|who dies) [a-z' ]{{0,60}}?(?:turns to|crumbles|melts"
    rf"|can't be (?:resurrected|restored to life|returned to life)|rises as [a-z' -]{{3,40}} {_LATER})[^.]{{0,160}}",
    r"(?:this|these|the [a-z]{3,12}) conditions? (?:persists?|lasts?|is permanent) until (?:the curse|it) is "
    r"(?:removed|cured|lifted)[a-z ]{0,40}",
    r"[a-z ]{2,20} can't recover from the (?:fatigued|drained|enfeebled|clumsy|stupefied) condition [a-z' ]{0,50}"
    r"until (?:the|this) (?:disease|curse) is (?:cured|removed)",
    # What needs a map, or a fight under water
    r"(?:the|this) (?:area|ground|terrain)[a-z' ]{0,40}? (?:is|becomes|remains) (?:greater )?difficult terrain"
    rf"(?: (?:for|until) [a-z\d' ]{{2,30}}?(?:rounds?|minutes?|hours?|turn))?(?:{_NO_RULE}[a-z' ,-]){{0,80}}",
    r"[a-z, ]{0,50}holding (?:its|their) breath loses [a-z\d' ]{3,30} of air",
    # Choices that the user would never need, since an area catches only its enemies
    r"[a-z -]{2,30} can turn this aura (?:on or off|off or on) [a-z, ]{0,80}(?:not to"
    r"|to not) affect allies[a-z ]{0,20}",
    r"user can (?:choose to )?(?:exclude|exempt) [a-z' ]{3,120}",
    r"this (?:ability|aura|effect) doesn't (?:affect|harm) (?:other )?(?:user|(?:user's|its|his|her|their) allies)",
    r"user can (?:stop|start|suppress|dismiss) (?:or|and) (?:resume|stop|reactivate) this (?:ability"
    r"|aura)[a-z, ]{0,70}",
)
_HARMLESS_SENTENCE = re.compile("|".join(_HARMLESS_SENTENCES))


def is_harmless(sentence: str) -> bool:
    return bool(_HARMLESS_SENTENCE.fullmatch(sentence))
