"""Wording that sounds like a rule, but changes nothing in a fight that has no map."""

import re

from scathe.importers.abilities.scanning.vocabulary import (
    ATTACK,
    CONDITION,
    DICE,
    ITS,
    NOUN,
    PENALTY,
    SPAN,
    THE_AURA,
    WHO,
)

_LATER = r"(?:the next (?:midnight|sunset|dawn|night|day)|(?:in|after) (?:\dd)?\d{1,2} (?:hours?|days?))"
_TO_THE_STRIKES = rf" to (?:the|these|both|each) {ATTACK}"
_NO_RULE = (
    rf"(?!{CONDITION}|\b(?:spell|ritual|effect|(?<!this )abilit|action|damage|save|check|if\b|unless|until|can|must"
    r"|normal|hp\b|conceal|invisib|hidden|would|strike|(?:its|their|next|each) turn|only|di(?:es|e)\b|immun|penalt"
    r"|bonus|drop|lose|teleport|swallow))"
)

HARMLESS = (
    rf"up to (?:half |twice |double |triple )?(?:of )?{ITS} (?:[a-z]{{3,6}} )?speed",
    r"(?:ignor(?:es|ing) )?(?:greater )?difficult terrain(?: \(but not greater difficult terrain\))?",
    rf"(?:with|gaining) a \+\d{{1,2}}-foot [a-z]{{6,12}} bonus to {ITS} speed(?=$|,| and| during)",
    r"(?:at|with) (?!half|full|normal|double|its|their|his|her)[a-z]{4,12} speed",
    rf"but can't end {ITS} movement (?:in|there)[a-z' ]{{0,30}}$",
    r"(?:that )?(?:it|they|he|she|user) can (?:see|hear|sense|observe|perceive)(?: (?:and|or) (?:see|hear))?",
    rf"if {WHO} ends {ITS} (?:movement|move|stride) (?:within|adjacent)[a-z ]{{5,45}}(?=, )",
    rf"(?:as long as|if) {WHO} move[sd]? at least \d{{1,3}} feet(?: away from {ITS} starting position)?",
    r"no (?:additional|further) (?:ill )?effects?",
    rf"instead of (?:{SPAN}|{DICE})(?=$|[,;)])",
    r"or until (?:it|they) recovers? (?:due to|by|from) taking damage",
    r"(?:with a result )?depending on (?:the result of )?(?:its|their) save$",
    r"(?:the (?:amount of )?damage(?: dealt)? (?:depends|is based)|damage depending) on the number of actions"
    r"(?: spent| used)?",
    r"with the (?:following|below) (?:outcomes|effects|results)$",
    rf"for {ITS} choice of bludgeoning, piercing, or slashing",
    r"after (?:this|the) strike",
    rf"at the end of (?:{ITS}|this|that) (?:movement|move|stride)\b",
    rf"(?:(?:each|the) {ATTACK} |each of which )?(?:appl(?:y|ies|ying)|takes?) (?:the normal )?{PENALTY}"
    rf"(?:{_TO_THE_STRIKES})?(?: normally| as normal)?$",
    rf"{PENALTY} (?:applies(?:{_TO_THE_STRIKES})?|increases) (?:normally|as normal)(?:{_TO_THE_STRIKES})?",
    r"(?<=\()this lets (?:it|them|him|her) attack a creature within [a-z\d' ]{10,80}(?=\))",
    r"or (?:makes a strike|strikes?) and then (?:strides?|steps?)(?: up to \d{1,3} feet)?$",
    r"or until [a-z ]{5,60}, (?:requiring|which takes) \d{1,2} (?:minutes|hours?) of [a-z ]{3,50}$",
    r"rolls initiative",
    r"(?:and )?(?:seems|appears) (?:to be )?dead$",
    r"(?:and )?(?:must|has to) hold (?:its|their) breath or (?:begin|start) (?:suffocating|to suffocate)",
    r"and can't be (?:awakened|woken)(?: by any means)?(?: as long as (?:it|they) remains? at this stage)?$",
    r"including to cast (?:a )?spells?",
    r"at any point",
    r"in any order",
    rf"of {ITS} choice",
    r"(?:are|is) unaffected by",
    r"(?:(?<=\()|or )(?:back )?\d{1,3} feet on a critical (?:failure|hit)",
    r"whose (?:squares?|spaces?) (?:it|they|user) (?:(?:pass|move)(?:e?[sd])? (?:through|into)|enter(?:s|ed)?)",
    r"(?:that )?(?:it|they|he|she|user) (?:pass|move)(?:e?s)? (?:through|adjacent to)(?= during| takes?|$)",
    r"in spaces through which (?:it|they|user) moves?(?: with this ability)?",
    r"(?<=damage )of the same (?:damage )?type",
    r"in addition to (?:dealing|the strike's|its normal) damage",
    r"(?:standing )?on the ground",
    r"(?:(?:,|and) )?(?:it|they|user) can use (?:the|this|its|their) extra action (?:only )?"
    r"(?:to|for)(?:,? (?:or )?(?:stride|step|fly|strike)){1,3},? (?:or )?strike(?: actions)?$",
    r"(?:it is|user is) aware of",
    r"(?:that )?(?:it|user) can (?:sense|perceive) with its [a-z]{3,12}sense",
    r"(?<=save )(?:halves|to (?:reduce|halve)) (?:the|this) damage",
    r"with no perception check to wake up",
    r"(?:can|will) (?:be (?:affected|damaged)|take (?:this )?damage) only once[^.;]{0,50}",
    r"(?:it|they|he|she|user) chooses?(?=$|,)",
    r"(?<=creature )(?:that )?(?:user|it|they|he|she) (?:just )?(?:hit|bit)",
    r"of that strike",
    r"(?:deals?|inflicts?|takes) (?:its )?(?:damage as normal|normal damage)",
    r"(?:as|in a) (?:normal|straight line)",
    r"(?:other than|except) (?:other )?user",
    r"rolls? (?:the )?damage (?:only )?once(?: and appl(?:y|ies) it to each [a-z]{3,8}(?: hit)?)?",
    r"when (?:it|they|he|she) lands?",
    r"(?:with an? |that has a )(?:extended )?reach of \d{1,3} feet",
    rf"(?:increas|extend)(?:es|ing) {ITS} reach (?:to|by) \d{{1,3}} feet",
    r"(?:in the form of|as) a volley",
    r"makes? (?:an? )?coordinated (?:melee )?attacks?",
    r"(?:melee|ranged) attack(?= against (?:each|all|every)| in the form)",
    rf"(?:for|on|with) (?:that|this|the|each) {ATTACK}\b(?! (?:is|was|hits))",
    r"carrier(?: with no ill effects?)?",
    rf"(?:and )?rises as [a-z' -]{{3,40}} {_LATER}$",
    r"(?:(?:and )?(?:is|are) )?(?:pulled|dragged) (?:up to )?\d{1,3} feet(?: (?:closer to|towards?) user)?",
    r"(?<=temporary hp )(?:that|which) lasts? (?:for )?\d{1,2} (?:minutes?|hours?)",
    r"(?:the|these|any) temporary hp lasts? (?:for )?\d{1,2} (?:minutes?|hours?)",
    r"during (?:its|their|this|that|the|user's) (?:movement|move|stride|flight)",
    r"if (?:it|they) (?:is|are) within reach",
    r"^after using this ability",
    r"^when user uses this ability(?=, (?:it|they|he|she) targets?)",
    r"(?<=target )of the (?:critical hit|(?:required )?strike|attack)",
    r"(?<=creature )attacking (?:it|user)",
    r"as (?:it|they|he|she) (?:would like|wishes|wish|wants?|likes?)",
    r"makes? (?:only )?one attack roll(?: only)?,? and compares? (?:it|the result) (?:to|against) each [a-z]{5,8}'s ac",
    # A closing description, as in `is blinded as the crows peck at its face`.
    r"(?<!long )(?<!well )(?<!same )(?<!soon )(?<!such )(?<!much )(?<!many )(?<!far )(?<= )"
    rf"as (?!(?:an?|if|though|long|well|soon|much|many|far|above|described|part|one|with|per)\b)"
    rf"(?:{_NO_RULE}[a-z' -]){{8,100}}$",
)

_A_LONG_TIME = r"(?:(?:\dd)?\d{1,2} |an? |one |several )?(?:hours?|days?|weeks?|months?)"
_AFTER_THE_FIGHT = re.compile(
    rf"(?:every|each|save once per|after|at the end of the|over the course of) {_A_LONG_TIME}\b|full night's rest"
    r"|the next (?:midnight|sunset|dawn|night|day)|each full moon"
)
_DURING_THE_FIGHT = re.compile(
    r"\b(?:rounds?|minutes?|turns?\b(?! (?:in)?to)|immediately|instantly|actions?|until|immun"
    r"|user can|can (?:only )?use|once every)"
)
_INFLICTS_NOW = re.compile(rf"\b(?:is|becomes?|are) {CONDITION}|takes \d| and ")
_SLAIN = re.compile(
    rf"(?:(?:if|when) )?(?:an?|any|the) (?:living )?{NOUN} (?:that |who )?(?:is )?(?:killed|slain|dies)\b"
)
_RISES_LATER = re.compile(rf"rises as [a-z' -]{{3,40}} {_LATER}")
_AFTER_DEATH = re.compile(r"can't be|can be|soul|corpse|body|remains|turns to|crumbles|melts|dissolves|is reduced to")
_HAS_NUMBERS = re.compile(r"\dd\d|damage|hp\b|bonus|penalt|\bdc\b")
_COMES_BACK = re.compile("rises|rising|becomes an?|explo")
_SCENERY = re.compile(
    r"(?:(?:the|this|all|any|an?|unattended|non-?magical|non-creature|mundane|small) ){0,3}"
    r"(?:area|ground|terrain|surfaces?|squares?|objects?|structures?|plant life|vegetation)\b"
)
_REACHES_CREATURES = re.compile(
    rf"{NOUN}|{CONDITION}|{_HAS_NUMBERS.pattern}|conceal|cover\b|dark|hazard|effects? of|wall|balance|can't|user can"
    "|strike|strid|step|fl(?:y|ies)|swim|burrow|leap"
)
_SWITCHES = r"(?:(?:de|re)?activates?|extinguish|suppress|dismiss|resume|stop|start|disable|enable|turn|end)"
_SWITCHES_AN_AURA = re.compile(
    rf"(?:user|it|they|he|she|the [a-z-]{{2,20}}) can {_SWITCHES}(?: (?:or|and) {_SWITCHES})? "
    rf"(?:{THE_AURA}|this effect)"
)
_LASTING = r"(?:(?:the|its|their) )?(?:drain|drained|fatigued?|enfeebled|clumsy|stupefied|doomed)"
"""These conditions do not wear off during a fight."""
_LESSEN, _LESSENED = r"(?:reduce|remove|recover from)", r"(?:reduced|removed|healed)(?: or recovered from)?"
_UNTIL_CURED = r"(?:until [a-z' -]{3,40} (?:is|has been) (?:cured|removed|lifted)|while [a-z' -]{3,50})"
_RAISING_THE_DEAD = re.compile(r"resurrect|(?:restored?|returns?|returned|brought back|restoring the soul) to life")
_OTHER_SENTENCES = (
    # What matters only once the fight is over
    r"[^,]{0,60} check reveals.*",
    r"(?:this|these|the [a-z]{3,12}) conditions? (?:persists?|lasts?|is permanent) until (?:the curse|it) is "
    r"(?:removed|cured|lifted)[a-z ]{0,40}",
    r"[a-z ]{2,20} can't recover from (?:the )?(?:fatigued|drained|enfeebled|clumsy|stupefied) [a-z' ]{0,60}"
    r"until (?:(?:the|this) (?:disease|curse)|this ability) is (?:cured|removed)",
    rf"(?:{_LASTING}(?: conditions?)?(?: from [a-z' -]{{3,40}})? can't be {_LESSENED}|[a-z ]{{2,20}} can't {_LESSEN} "
    rf"{_LASTING}(?: conditions?)?(?: from [a-z' -]{{3,40}})?)(?: naturally)? {_UNTIL_CURED}",
    r"this (?:fatigue|condition) ends (?:when|as soon as) the creature (?:eats|drinks)[a-z ]{0,20}",
    rf"(?:it recovers after it has been|this [a-z]{{7,9}} ends as soon as the creature remains) out(?:side)? of "
    rf"{THE_AURA} for \d{{1,2}} (?:minutes?|hours?)",
    r"(?:on a critical failure, )?(?:this|the) condition doesn't heal naturally[a-z ]{0,50}",
    r"(?:this|the) (?:[a-z]{3,12} )?damage doesn't (?:harm|affect) objects",
    # What needs a map, or a fight under water
    rf"(?:and )?(?:it |they |the {NOUN} )?treats? [a-z' ]{{3,30}} as (?:greater )?difficult terrain(?: for {SPAN})?",
    r"[a-z, ]{0,50}holding (?:its|their) breath loses [a-z\d' ]{3,30} of air",
    rf"{WHO} (?:also )?ignores? the penalty for [a-z ]{{3,50}} range increment[a-z ]{{0,20}}",
    r"[a-z -]{0,30}(?:plant life|vegetation) [a-z ]{3,50}, removing (?:any )?cover [a-z ]{0,30}by trees[a-z ]{0,30}",
    r"the range (?:increases|decreases|is doubled) [a-z\d' ]{5,80}",
    r"(?:the|this) area becomes difficult terrain[a-z\d ]{0,20}, (?:though|but) [a-z ]{5,50} to clear .*",
    r"(?:there is )?no additional effect [a-z ]{3,60} overlap",
    # Choices that the user would never need, since an area catches only its enemies
    r"user can (?:choose to )?(?:exclude|exempt) [a-z' ,]{3,250}",
    r"this (?:ability|aura|effect) doesn't (?:affect|harm) (?:other )?(?:user|(?:user's|its|his|her|their) allies)",
    r"(?:and )?(?:other )?user (?:is|are) (?:immune|unaffected)(?: (?:to|by) (?:it|(?:this|these|the) [a-z]{3,10}))?",
    # What the rules do anyway
    rf"(?:an?|each|the) {NOUN} can't be (?:affected|damaged) more than once by [a-z' ]{{3,40}}",
    rf"(?:(?:an?|each) {NOUN}(?: in more than one [a-z]{{4,12}})? "
    r"(?:is (?:affected|damaged)|attempts (?:the|this) save)"
    rf"|(?:{WHO} can (?:affect|attempt to this ability)|this ability (?:damages|affects)) (?:each|the same) {NOUN})"
    r" only once"
    r"(?:(?: in a single use| per use|, even if) [a-z' ]{3,80})?",
    r"user is immune to (?:the effects of )?(?:its|their|his|her) own [a-z ]{3,30}",
    r"(?:the|these) [a-z]{3,12} can't overlap",
    rf"only the {NOUN}(?: of this ability)? can (?:hear|see) [a-z ]{{3,20}}",
    rf"(?:an?|each) {NOUN} (?:(?:can take|takes) (?:this|the) damage|(?:needs? to )?attempts? (?:this|the|a) save)"
    r" only once per (?:round|turn)",
    rf"the {NOUN} doesn't need to [a-z ]{{0,20}}(?:see|hear|understand) [a-z' ]{{3,40}}",
    rf"(?:it|they|(?:the|an?) (?:{CONDITION} )?{NOUN}) can (?:attempt to )?escape (?:as normal|normally)",
)
_OTHER_SENTENCE = re.compile("|".join(_OTHER_SENTENCES))


def is_harmless(wording: str) -> bool:
    """Whether a whole sentence, or the whole of a clause that is not played, changes nothing in a fight."""
    if _SLAIN.match(wording):
        return _is_about_a_corpse(wording)
    if _RAISING_THE_DEAD.search(wording):
        return "can't" in wording and not (_HAS_NUMBERS.search(wording) or _INFLICTS_NOW.search(wording))
    if _SCENERY.match(wording) or "difficult terrain" in wording:
        return not _REACHES_CREATURES.search(re.sub(SPAN, "", wording)) or bool(_OTHER_SENTENCE.fullmatch(wording))
    if _SWITCHES_AN_AURA.match(wording.replace("the effects of ", "")):
        return not _HAS_NUMBERS.search(wording)
    if later := _AFTER_THE_FIGHT.search(wording):
        return not (_DURING_THE_FIGHT.search(wording) or _INFLICTS_NOW.search(wording, 0, later.start()))
    return bool(_OTHER_SENTENCE.fullmatch(wording))


def _is_about_a_corpse(wording: str) -> bool:
    """What becomes of the slain matters only if they rise or burst while the fight goes on."""
    matters = any(pattern.search(wording) for pattern in (_DURING_THE_FIGHT, _HAS_NUMBERS, _COMES_BACK))
    return bool(_RISES_LATER.search(wording) or (_AFTER_DEATH.search(wording) and not matters))
