"""The set phrases of rules text. Every repeat in these patterns is bounded, so scanning takes linear time."""

from scathe.importers.abilities.scanning.harmless_wording import HARMLESS
from scathe.importers.abilities.scanning.strike_patterns import STRIKE_PHRASES
from scathe.importers.abilities.scanning.vocabulary import (
    ATTACK,
    CONDITION,
    COUNT,
    CREATURE_TRAITS,
    DICE,
    ITS,
    NOUN,
    SIZE,
    SPAN,
    STATE,
    THE_AURA,
    TYPE,
    TYPES,
    WHO,
)
from scathe.library.areas import SHAPES

_DETERMINER = rf"(?:each|all|every|any number of|any|an?|the|that|this|these|(?:up to )?{COUNT})"
_QUALIFIER = (
    rf"(?:{'|'.join(CREATURE_TRAITS)}|non-?[a-z]{{2,20}}|{CONDITION}(?: or {CONDITION})?|{SIZE} (?:or|and) smaller"
    r"|adjacent|random|other|such|nearby|single|different|same|triggering|affected|targeted|enemy|allied|willing"
    r"|breathing)"
)
_SAVE = r"(?:fortitude|reflex|will|fort|ref)\b"
_ITS_SAVE = rf"(?: (?:at |on )?(?:{ITS}|this|that|a)(?: {_SAVE})? saves?(?: against this ability)?)?"
_EXTRA = "(?:additional|extra)"
_MOVES = r"(?:strid(?:es?|ing)|steps?|fl(?:y|ies)|swims?|leaps?|jumps?|climbs?|burrows?)"
_WEAPONS = r"(?:(?!must |takes? |is |are |and |the [a-z]+ (?:must|takes))[a-z'-]{1,20},? ){0,7}?"
_STRUCK_WITH = (
    rf"(?:{_WEAPONS}{ATTACK}\b|(?:(?:an? |the )?(?:[a-z-]{{2,20}} )?[a-z-]{{2,20}}'s|its|their|his|her|user|the|an?)"
    r"(?: (?!must|takes?\b|is\b|are\b|becomes?|attempts?|that\b|and\b|also\b)[a-z-]{2,20}){0,3})"
)
_TURN_IN_AREA = r"(?:start|begin|end)(?:s|ing|ning)? (?:its|their) turns?"

SET_PHRASES: dict[str, tuple[str, ...]] = {
    # Limits on use
    "recharge": (
        r"can't (?:(?:use |activate )?this ability[^.;,]{0,50}?|(?<=user can.t )use [^.;,]{1,50}?"
        rf"|[^.;,]{{1,50}}? (?:again|this ability)) for {SPAN}",
        r"(?:^|(?<=user ))can't [^.;,]{1,50}? for \dd\d rounds",
        rf"can (?:only )?use this ability (?:only )?once (?:every {SPAN}|per (?:round|minute|hour|day))",
        r"can't use this ability again (?:this (?:turn|round)|until (?:the (?:start|beginning) of )?(?:its|their"
        r"|his|her)"
        r" next turn)",
    ),
    "first_time": (r"^the first time (?:each|per|in a) round(?: that)?",),
    "immune": (
        rf"(?:temporarily )?immune(?: to (?!being)[^.;,]{{0,60}}?| to)? for {SPAN}",
        rf"temporarily immune(?: to this ability)? until the (?:start|beginning|end) of {ITS} next turn",
        r"can (?:use )?this ability (?:on|against) (?:a given|the same|a particular) creature only once per "
        r"(?:turn|round)",
    ),
    "regardless": (
        rf"(?:regardless of|no matter)(?: {ITS})? (?:results?|outcome)(?: of {ITS} save)?",
        r"whether it succeeds or fails(?: (?:its|the) save)?",
        r"(?:that|who) attempts? (?:this|the|a) save",
        r"after which",
        rf"(?:after attempting|once an? {NOUN} (?:attempts|has attempted)) (?:this|the|its|their|a) saves?",
    ),
    # Wording that changes nothing
    "traits": (
        r"(?:this|it) is an? [a-z, ]{3,50} effect",
        r"(?:this|the) (?:[a-z]{3,20} ){0,3}(?:effects?|save) ha(?:s|ve) the [a-z, ]{3,50} traits?",
    ),
    "unprovoking": (r"(?:doesn't|don't) (?:trigger|provoke) reactions",),
    "harmless": HARMLESS,
    "each_round": (r"each round(?=$|,| or| a creature)",),
    # What sets a passive ability off
    "aura": (
        rf"(?:that |who )?(?:enter(?:s|ing)?(?: {THE_AURA})? or )?{_TURN_IN_AREA}"
        rf"(?: (?:with)?in (?:{THE_AURA}|it))?(?: or enters(?: it| {THE_AURA})?)?",
        r"^at the start of (?:its|their|user's) turn",
    ),
    "enters": (rf"(?:that |who )?(?:first )?enter(?:s|ing)? {THE_AURA}",),
    "dies": (rf"(?:when|if) {WHO} (?:dies|is (?:destroyed|killed|slain|reduced to 0 hp))", r"^when (?:killed|slain)"),
    "retaliates": (
        rf"(?:that |who )?(?:hits|strikes|damages) {WHO} with an? "
        rf"(?=[a-z -]{{0,40}}melee)(?:melee )?(?:unarmed )?{ATTACK}"
        rf"(?: or (?:an? |with an? )?(?:non-reach )?(?:melee|unarmed) (?:weapon )?(?:{ATTACK}|weapon))?"
        r"(?:,? or (?:otherwise )?touches (?:it|them|him|her|user))?",
    ),
    "hurt": (
        rf"^(?:when(?:ever)?|each time|any ?time) (?:an? (?:adjacent )?{NOUN} (?:deals (?:{TYPES} )?damage to|damages)"
        rf" user|user takes (?:{TYPES} )?damage(?: from an adjacent {NOUN})?)(?=, (?!or ))",
    ),
    "both_hit": (
        rf"if both (?:of (?:them|the|these) )?(?:{ATTACK} )?hit(?: the (?:same )?{NOUN})?(?: and deal damage)?"
        r"(?=, (?!combine))",
    ),
    "hit": (
        rf"(?:if|when) (?:it|they|he|she|user|this|(?:the|this|that) (?:[a-z]{{3,20}} )?{ATTACK}) "
        r"(?:hits?|is successful|succeeds(?= *,))(?: and deals damage)?(?=,)",
        r"(?:on|with) a (?:successful )?hit",
        rf"on a successful {ATTACK}(?=,)",
        rf"(?:hit|struck|damaged) by (?:this|the|that) {ATTACK}\b",
        rf"if (?:the|this) {ATTACK} deals damage",
    ),
    "critical_hit": (r"on a critical hit", rf"if (?:it|(?:the|this) {ATTACK}) (?:is|was) a critical (?:hit|success)"),
    "rider": (
        r"(?:that is |who is |(?<= )is )?(?:critically )?(?:hit|struck|damaged|bitten|(?:that )?takes "
        rf"(?:{TYPE} )?damage) (?:by|from) {_STRUCK_WITH}",
        rf"(?:when(?:ever)?|if|each time) {WHO} (?:critically hits|scores a critical hit|hits|damages|deals damage to)"
        rf"(?: and (?:deals damage(?: to)?|damages)| on| against)?(?: an? (?:living )?{NOUN})?(?: with [^.;]{{3,50}}?)?"
        r"(?=, (?!or |[a-z]+,))",
        rf"(?:when(?:ever)?|if) user's {_WEAPONS}(?:hits|damages|deals damages? to) an? (?:living )?{NOUN}",
    ),
    # Checks and their results
    "save": (
        r"(?:(?:must |can |to )?(?:also |then |each |immediately )?(?:succeeds? (?:at |on )?|attempts? (?:at )?|makes? "
        r"|rolls? )|unless (?:it|they) succeeds? (?:at|on) |(?:(?<=it )|(?<=target )|(?<=creature )|that )fails? |"
        rf"(?:depending on|subject to) )?(?:an? |its )?(?:(?:basic )?dc \d{{1,2}},? (?:basic )?{_SAVE}(?: save)?|"
        rf"(?:basic )?{_SAVE}(?: save)?,? \(?dc \d{{1,2}}\)?)(?: against (?:this ability|the effect))?"
        r"(?:,? or\b| to (?:avoid|resist) (?=being|becoming))?",
    ),
    "degree": (
        rf"a failed save causes (?:it|them|the {NOUN}) to",
        r"(?:on|with) a (?:critical(?:ly)? )?(?:failure(?: or critical failure)?|success|failed save|successful save)",
        rf"(?:(?:if|once) (?:it|they|{_DETERMINER} {NOUN})|that|who) "
        r"(?:successfully saves?|critically (?:fails?|succeeds?)|fails?(?: or critically fails?)?|succeeds?"
        rf"(?: or critically succeeds?)?){_ITS_SAVE}(?: and (?:hasn't|has not|isn't|is not) already [^,]{{3,60}}"
        r"(?=,))?(?! (?:to|at|an?|and|or)\b)",
    ),
    "harmed": (
        rf"(?:that|who) takes? (?:any )?(?:{TYPE} )?damage(?: from this ability| in this way)?(?= (?:is|are|also)\b)",
    ),
    "proviso": (
        rf"if (?:it|they|(?:the|that|a) {NOUN}) (?:is|are|was|were) (?:already )?(?:an? )?{STATE}"
        r"(?: (?:by|from) this (?:ability|effect))?(?: before attempting (?:its|the) save"
        r"| when user used this ability)?"
        r"(?=,(?! or)(?! [a-z-]{3,12},? or))",
    ),
    "as_degree": (r"^as (?:a |on a |with a )?(?:critical )?(?:failure|success)", r"^as stage \d"),
    "new_duration": (
        rf"(?:the duration (?:is|increases to)|(?:the|this) (?:[a-z-]{{3,12}} )?(?:effects?|conditions?) lasts?"
        rf"(?: for)?"
        rf"|(?<=, but )for) {SPAN}",
        r"(?:the|this) (?:effects?|conditions?|duration) (?:is|are) (?:permanent|unlimited)(?=$)",
    ),
    "unaffected": (r"unaffected", r"no (?:ill )?effects?(?=$|[,;]| and| \()"),
    **STRIKE_PHRASES,
    "skill": (
        r"(?:attempts?|attempting|makes?|rolls?) an? [a-z]{5,12} check against [a-z' ]{3,30} "
        r"(?:fortitude|reflex|will|perception) dc",
        r"attempts? an? [a-z]{5,12} check (?:and compares? the result to|against) the "
        r"(?:fortitude|reflex|will|perception) dcs?",
    ),
    # Outcomes
    "reduces": (r"resistance \d{1,2}(?: to all damage)? against the triggering (?:attack|damage|strike)",),
    "drain": (
        r"(?:regains?|regaining|recovers?|gains?|gaining) (?:(?:an equal|the same) (?:number|amount) of "
        r"(?:temporary )?hp|that many (?:temporary )?hp|(?:an? (?:number|amount) of )?(?:temporary )?hp equal to the "
        r"(?:amount of )?damage(?: (?:it |they |user )?(?:dealt|deals)| taken)?)(?=$|[,;]| and )",
    ),
    "healing": (rf"(?:regains?|recovers?|heals?|healing|restor(?:es?|ing)) {DICE} (?:hp|damage)",),
    "temp_hp": (rf"{DICE} temporary hp",),
    "share": (r"(?:no|half|full|double)(?: the)? damage",),
    "damage": (
        rf"(?:an? {_EXTRA} |{_EXTRA} )?{DICE}(?: {_EXTRA})?(?: persistent| nonlethal| precision)?"
        rf"(?: {TYPE}(?:,? (?:or |and )?(?:bludgeoning|piercing|slashing)){{0,2}}\b(?: damage)?| damage)"
        r"(?: at the end of each of (?:its|their) turns)?",
    ),
    "modifier": (
        r"(?:an? )?[+-]\d{1,2}(?:-foot)? (?:status |circumstance |item )?(?:bonus|penalty) (?:to|on) "
        rf"(?:(?:all )?(?:{ITS} )?(?:attack rolls|attacks|damage rolls|damage|ac|saves|(?:fortitude|reflex|will)"
        r"(?: saves)?|skill checks|perception(?: checks)?|speeds?|checks|dcs)\b(?:, and |, | and "
        r"(?:to )?)?){1,6}(?<![ ,])"
        r"(?<! and)(?: against (?:(?:fear|mental|emotion|poison|disease|magic)(?: effects)?|user(?!')))?",
        rf"(?:ha(?:s|ve) )?{ITS} speeds? (?:is |are )?reduced by \d{{1,2}} feet",
    ),
    "escape": (
        r"(?:until (?:it|they) (?:(?:can )?escapes?|gets? free|is freed with a successful|succeeds at an?"
        r"(?: check to)?)"
        r"|escapes?)(?: ?\(?(?:escape )?\(?dc \d{1,2}\)?(?: check to escape)?){1,2}\)?",
        r"until (?:it|they) escapes?",
    ),
    "repeat_save": (
        r"can attempt a new (?:[a-z]{4,9} )?save (?:to [a-z ]{5,30} )?at the end of each of (?:its|their) turns"
        r"(?: to (?:recover|end [a-z ]{2,20}))?(?:, and the dc (?:cumulatively )?decreases by 1 on each "
        r"(?:such )?save)?",
        rf"at the end of each of (?:its|their) turns, (?:it|they|(?:the|an?) (?:[a-z]{{3,12}} )?{NOUN}) can attempt"
        r" (?:a new|another|a dc \d\d) (?:[a-z]{4,9} )?save(?: to (?:recover|end [a-z ]{2,25}))?$",
    ),
    "duration": (
        rf"(?:(?:that|which) lasts? |lasting )?(?:(?<!or )(?<!\()for {SPAN})",
        r"permanently",
        r"(?:with|for) an unlimited duration",
        r"until the (?:curse|disease) is (?:removed|cured|lifted)",
        r"for the same duration",
        r"(?:during|until) (?:its|their) next turn",
        rf"until the (?:start|beginning|end) of (?:{ITS}|the [a-z]{{3,20}}'s|this) (?:next )?turn",
        rf"(?:for )?(?:as long as|while) (?:it|they|the (?:affected )?{NOUN}) (?:is|are|remains?) {CONDITION}",
        r"against the triggering attack(?: roll)?",
    ),
    "pushed": (
        rf"(?:pushed|(?:knocked|blown|hurled|thrown) (?:back|away)|shoved|flung|flings? (?:it|them|the {NOUN})"
        rf"|push(?:es|ing) (?:it|them|the {NOUN}))"
        r"(?: back(?:ward)?| away)?"
        r"(?: up to)? \d{1,3} feet",
    ),
    "death": (r"(?:(?<!at )(?<!of )(?<!to )(?<!the )(?<!and )(?:die|dies|dead|death))(?=$|[,;)]| \(| and )",),
    "exposed": (
        r"(?:exposed|exposure) to [a-z' -]{3,50}?(?=$|[,;(]| and | as well| \()",
        r"plus (?:[a-z'-]{2,20} ){1,3}(?:venom|poison|toxin|fever|plague)$",
    ),
    # Whom it reaches
    "others": (rf"(?:adjacent to|around|within \d{{1,3}} feet of) (?:that|the) {NOUN}",),
    "area": (rf"\d{{1,3}}[- ]foot[- ](?:radius[- ])?(?:{'|'.join(SHAPES)}|radius|aura)", r"^(?:aura )?\d{1,3} feet\b"),
    "within": (
        r"within \d{1,3} feet",
        rf"(?:with)?in (?:{ITS} )?(?:melee )?reach",
        rf"in {ITS} (?:[a-z]{{3,12}}'s? )?space",
        r"(?:that )?(?:user|it) is adjacent to",
    ),
    "held": (
        rf"(?:an?|the|one|each) {NOUN} (?:that )?(?:it|they|he|she|user) "
        r"(?:(?:has|have) grabbed|(?:is|are) grabbing)(?: or restrained)?",
        rf"(?:an?|the|each) {NOUN} grabbed(?: or restrained)? by user(?!'s)",
    ),
    "target": (
        rf"(?:{_DETERMINER} )?(?:{_QUALIFIER},? ){{0,3}}{NOUN}\b(?!'s)",
        rf"{_DETERMINER} [a-z-]{{2,20}} {NOUN}\b(?!'s)",
    ),
    "condition": (
        rf"(?!drained (?:away|of|from)\b){CONDITION}(?: (?:\d{{1,2}}d\d|\d)\b(?! (?:round|minute)))?"
        rf"(?: condition)?(?: to user)?",
    ),
    "dice": (r"\d{1,3}d\d{1,3}(?:\+\d{1,3})?(?= on a critical)", rf"(?:for )?{SPAN}(?= on a critical)"),
    "distance": (r"\d{1,3}(?: feet|-foot(?:-[a-z]{3,8})?)",),
    "move": (_MOVES,),
    "user": (r"user(?!'s)",),
    "pronoun": (r"(?:it|they|he|she)(?!')",),
}
"""The ways of wording each kind of token. Where two match at one place, the earlier wins."""
