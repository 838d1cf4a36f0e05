"""The set phrases of rules text. Every repeat in these patterns is bounded, so scanning takes linear time."""

from scathe.importers.abilities.vocabulary import CONDITION, COUNT, CREATURE_TRAITS, DICE, SIZE, SPAN, TYPE
from scathe.library.areas import SHAPES

_ITS = "(?:its|their|his|her|user's|the)"
_NOUN = (
    r"(?:creatures?|targets?|victims?|enem(?:y|ies)|foes?|opponents?|attackers?|all(?:y|ies)|characters?|pcs?"
    r"|humanoids?|(?<=the )prey|everyone|anyone|everything|those|non-[a-z]{2,20})"
)
_WHO = rf"(?:user|it|they|he|she|(?:the|an?) (?!{_NOUN})[a-z-]{{2,20}}(?: [a-z-]{{2,20}})??)"
_DETERMINER = rf"(?:each|all|every|any number of|any|an?|the|that|this|these|(?:up to )?{COUNT})"
_QUALIFIER = (
    rf"(?:{'|'.join(CREATURE_TRAITS)}|non-?[a-z]{{2,20}}|{CONDITION}(?: or {CONDITION})?|{SIZE} (?:or|and) smaller"
    r"|adjacent|other|nearby|single|different|same|triggering|affected|targeted|enemy|allied|willing|breathing)"
)
_SAVE = r"(?:fortitude|reflex|will|fort|ref)\b"
_ITS_SAVE = rf"(?: (?:at |on )?(?:{_ITS}|this|that|a)(?: {_SAVE})? saves?(?: against this ability)?)?"
_EXTRA = "(?:additional|extra)"
_MAP = rf"(?:{_ITS} |[a-z]{{2,20}}'s )?(?:current )?multiple attack penalty"
_MOVES = r"(?:strid(?:es?|ing)|steps?|fl(?:y|ies)|swims?|leaps?|jumps?|climbs?|burrows?)"
_ATTACK = r"(?:strikes?|attacks?)"
_WEAPONS = r"(?:(?!must |takes? |is |are |and |the [a-z]+ (?:must|takes))[a-z'-]{1,20},? ){0,7}?"
_STRUCK_WITH = (
    rf"(?:{_WEAPONS}{_ATTACK}\b|(?:(?:an? |the )?(?:[a-z-]{{2,20}} )?[a-z-]{{2,20}}'s|its|their|his|her|user|the|an?)"
    r"(?: (?!must|takes?\b|is\b|are\b|becomes?|attempts?|that\b|and\b|also\b)[a-z-]{2,20}){0,3})"
)
_TURN_IN_AREA = r"(?:start|begin|end)(?:s|ing|ning)? (?:its|their) turns?"
_THE_AURA = r"(?:the|this|user's) (?:aura's )?(?:aura|area|emanation|this ability)(?: aura)?"

SET_PHRASES: dict[str, tuple[str, ...]] = {
    # Limits on use
    "recharge": (
        r"can't (?:(?:use |activate )?this ability[^.;,]{0,50}?|(?<=user can.t )use [^.;,]{1,50}?"
        rf"|[^.;,]{{1,50}}? (?:again|this ability)) for {SPAN}",
        r"(?:^|(?<=user ))can't [^.;,]{1,50}? for \dd\d rounds",
        rf"can (?:only )?use this ability (?:only )?once (?:every {SPAN}|per (?:round|minute|hour|day))",
    ),
    "immune": (
        rf"(?:temporarily )?immune(?: to (?!being)[^.;,]{{0,60}}?| to)? for {SPAN}",
        r"can (?:use )?this ability (?:on|against) (?:a given|the same|a particular) creature only once per "
        r"(?:turn|round)",
    ),
    "regardless": (
        rf"(?:regardless of|no matter) {_ITS} (?:results?|outcome)(?: of {_ITS} save)?",
        r"after which",
        rf"(?:after attempting|once an? {_NOUN} (?:attempts|has attempted)) (?:this|the|its|a) save",
    ),
    # Wording that changes nothing
    "traits": (
        r"(?:this|it) is an? [a-z, ]{3,50} effect",
        r"(?:this|the) (?:[a-z]{3,20} ){0,3}effects? ha(?:s|ve) the [a-z, ]{3,50} traits?",
    ),
    "unprovoking": (r"(?:doesn't|don't) (?:trigger|provoke) reactions",),
    "harmless": (
        rf"up to (?:half |twice |double |triple )?(?:of )?{_ITS} (?:[a-z]{{3,6}} )?speed",
        r"(?:greater )?difficult terrain",
        r"(?:that |who |and )?(?:it |they |he |she |user )?can (?:see|hear|sense)(?: (?:and|or) (?:see|hear))?",
        rf"(?:as long as|if) {_WHO} move[sd] at least \d{{1,3}} feet(?: away from {_ITS} starting position)?",
        r"to resist(?: the effect)?(?=$|[,;)])",
        r"(?:with a result )?depending on (?:the result of )?(?:its|their) save$",
        r"(?:the damage|the amount of damage)(?: dealt)? (?:depends|is based) on the number of actions"
        r"(?: spent| used)?",
        rf"(?:appl(?:y|ies|ying)|takes?) (?:the normal )?{_MAP}(?: to each strike)?(?: normally| as normal)?$",
        rf"{_MAP} (?:applies|increases) (?:normally|as normal)",
        r"rolls initiative",
        r"at any point",
        r"in any order",
        rf"can (?:activate|deactivate|suppress|dismiss|resume)(?: or [a-z]{{5,10}})? {_THE_AURA}[^.;]{{0,80}}",
        r"^(?:user|[a-z]{3,20}s) (?:is|are) immune to (?:this [a-z]{3,10}|it)$",
        rf"of {_ITS} choice",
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
        rf"(?:for|on|with) (?:that|this|the) {_ATTACK}\b(?! (?:is|was|hits))",
        r"carrier(?: with no ill effects?)?",
    ),
    "each_round": (r"each round(?=$|,| or)",),
    # What sets a passive ability off
    "aura": (
        rf"(?:that |who )?(?:enter(?:s|ing)?(?: {_THE_AURA})? or )?{_TURN_IN_AREA}"
        rf"(?: (?:with)?in (?:{_THE_AURA}|it))?(?: or enters(?: it| {_THE_AURA})?)?",
        r"^at the start of (?:its|their) turn",
    ),
    "enters": (rf"(?:that |who )?(?:first )?enter(?:s|ing)? {_THE_AURA}",),
    "dies": (rf"(?:when|if) {_WHO} (?:dies|is (?:destroyed|killed|slain|reduced to 0 hp))", r"^when (?:killed|slain)"),
    "retaliates": (
        rf"(?:that |who )?(?:hits|strikes|damages) {_WHO} with an? (?:melee|unarmed) {_ATTACK}"
        rf"(?: or (?:an? |with an? )?(?:non-reach )?(?:melee|unarmed) (?:weapon )?(?:{_ATTACK}|weapon))?",
    ),
    "hit": (
        rf"(?:if|when) (?:it|they|he|she|user|this|(?:the|this|that) (?:[a-z]{{3,20}} )?{_ATTACK}) "
        r"(?:hits?|is successful|succeeds(?= *,))(?: and deals damage)?(?=,)",
        r"(?:on|with) a (?:successful )?hit",
        rf"(?:hit|struck|damaged) by (?:this|the|that) {_ATTACK}\b",
        rf"if (?:the|this) {_ATTACK} deals damage",
    ),
    "critical_hit": (r"on a critical hit", rf"if (?:it|(?:the|this) {_ATTACK}) (?:is|was) a critical (?:hit|success)"),
    "rider": (
        r"(?:that is |who is |(?<= )is )?(?:critically )?(?:hit|struck|damaged|bitten|(?:that )?takes "
        rf"(?:{TYPE} )?damage) (?:by|from) {_STRUCK_WITH}",
        rf"(?:when(?:ever)?|if|each time) {_WHO} (?:critically hits|scores a critical hit|hits|damages)"
        rf"(?: and (?:deals damage(?: to)?|damages))?(?: an? (?:living )?{_NOUN})?(?: with [^.;]{{3,50}}?)?"
        r"(?=, (?!or |[a-z]+,))",
        rf"(?:when(?:ever)?|if) user's {_WEAPONS}(?:hits|damages) an? (?:living )?{_NOUN}",
    ),
    # Checks and their results
    "save": (
        r"(?:(?:must |can |to )?(?:also |then |each |immediately )?(?:succeeds? (?:at |on )?|attempts? |makes? "
        r"|rolls? )|unless (?:it|they) succeeds? (?:at|on) |(?:(?<=it )|(?<=target )|(?<=creature )|that )fails? |"
        rf"(?:depending on|subject to) )?(?:an? |its )?(?:(?:basic )?dc \d{{1,2}},? (?:basic )?{_SAVE}(?: save)?|"
        rf"(?:basic )?{_SAVE}(?: save)?,? \(?dc \d{{1,2}}\)?)(?: against (?:this ability|the effect))?"
        r"(?:,? or\b| to (?:avoid|resist) (?=being|becoming))?",
    ),
    "degree": (
        r"(?:on|with) a (?:critical(?:ly)? )?(?:failure(?: or critical failure)?|success|failed save|successful save)",
        rf"(?:(?:if|once) (?:it|they|{_DETERMINER} {_NOUN})|that|who) "
        r"(?:critically (?:fails?|succeeds?)|fails?(?: or critically fails?)?|succeeds?"
        rf"(?: or critically succeeds?)?){_ITS_SAVE}(?: and (?:hasn't|has not|isn't|is not) already [^,]{{3,60}}"
        r"(?=,))?(?! (?:to|at|an?|and|or)\b)",
    ),
    "as_degree": (r"^as (?:a |on a |with a )?(?:critical )?(?:failure|success)", r"^as stage \d"),
    "new_duration": (rf"(?:the duration is|(?:the|this) (?:effect|condition) lasts(?: for)?|(?<=, but )for) {SPAN}",),
    "unaffected": (r"unaffected", r"no (?:ill )?effects?(?=$|[,;]| and| \()"),
    # Strikes
    "penalty_waits": (
        rf"(?:{_MAP}|the penalty|it) (?:doesn't increase until|increases only) after[^.;]{{0,60}}",
        rf"doesn't (?:apply|increase) {_MAP} until after[^.;]{{0,60}}",
    ),
    "counts_as": (rf"counts? as {COUNT} {_ATTACK} (?:for|toward|when [a-z]{{5,12}}|for the purposes? of) {_MAP}",),
    "counts": (rf"(?:(?:each|both|these|all|the) {_ATTACK} )?counts? towards? {_MAP}(?: normally| as normal)?",),
    "combined": (
        r"(?:if both (?:[a-z]{3,8} )?hit(?: the same [a-z]{5,8})?, )?combine (?:their|the) damage[^.;]{0,30}"
        r" for the purposes? of (?:resistances and weaknesses|weaknesses and resistances)",
    ),
    "one_roll": (
        rf"compares? the (?:attack roll(?: result)?|result) (?:to|against) the acs? of (?:up to )?{COUNT} {_NOUN}",
    ),
    "strike": (
        rf"(?:makes?|making|attempts?|and|then) (?:up to )?(?:an?|{COUNT}) "
        rf"(?:(?!dc )[a-z'-]{{2,20}} ){{0,4}}?strikes?\b(?: with (?:{_ITS}|an?)"
        r"(?: (?!at\b|against|and\b|that\b)[a-z-]{2,20}){1,2})?",
        r"(?:(?<=user )|(?<=then )|(?<=and )|(?<=attempts to ))strikes?(?: twice)?"
        rf"(?: with {_ITS}(?: (?!at\b|against|and\b)[a-z-]{{2,20}}){{1,2}}|(?=$|,))",
    ),
    "strike_bonus": (
        r"(?:at|with) a [+-]\d (?:circumstance |status )?(?:penalty|bonus)(?: to the attack roll)?(?! to)",
        rf"a [+-]\d circumstance (?:bonus|penalty) (?:to|on) (?:{_ITS}|this|that) attack roll\b",
    ),
    "damage_becomes": (rf"(?:the strike's )?damage (?:increases|is increased) to {DICE}(?: {TYPE})?(?: damage)?",),
    "this_strike": (rf"(?:the|this|that|each|these) {_ATTACK}(?= (?:also )?deals?)", r"each strike must target"),
    "skill": (
        r"(?:attempts?|attempting|makes?|rolls?) an? [a-z]{5,12} check against [a-z' ]{3,30} "
        r"(?:fortitude|reflex|will|perception) dc",
    ),
    # Outcomes
    "reduces": (r"resistance \d{1,2}(?: to all damage)? against the triggering (?:attack|damage|strike)",),
    "healing": (rf"(?:regains?|recovers?|heals?|healing|restor(?:es?|ing)) {DICE} (?:hp|damage)",),
    "temp_hp": (rf"{DICE} temporary hp",),
    "share": (r"(?:no|half|full|double)(?: the)? damage",),
    "damage": (
        rf"(?:an? {_EXTRA} |{_EXTRA} )?{DICE}(?: {_EXTRA})?(?: persistent| nonlethal| precision)?"
        rf"(?: {TYPE}(?:,? (?:or )?(?:bludgeoning|piercing|slashing)){{0,2}}\b(?: damage)?| damage)"
        r"(?: at the end of each of (?:its|their) turns)?",
    ),
    "modifier": (
        r"(?:an? )?[+-]\d{1,2}(?:-foot)? (?:status |circumstance |item )?(?:bonus|penalty) (?:to|on) "
        rf"(?:(?:all |{_ITS} )?(?:attack rolls|attacks|damage rolls|damage|ac|saves|(?:fortitude|reflex|will)"
        r"(?: saves)?|skill checks|perception(?: checks)?|speeds?)\b(?:, and |, | and (?:to )?)?){1,6}(?<![ ,])"
        r"(?<! and)(?: against (?:fear|mental|emotion|poison|disease|magic)(?: effects)?)?",
    ),
    "escape": (
        r"(?:until (?:it|they) (?:escapes?|gets? free|is freed with a successful|succeeds at an?(?: check to)?)"
        r"|escapes?)(?: ?\(?(?:escape )?\(?dc \d{1,2}\)?(?: check to escape)?){1,2}\)?",
        r"until (?:it|they) escapes?",
    ),
    "repeat_save": (
        r"can attempt a new (?:[a-z]{4,9} )?save (?:to [a-z ]{5,30} )?at the end of each of (?:its|their) turns"
        r"(?: to (?:recover|end [a-z ]{2,20}))?",
        rf"at the end of each of (?:its|their) turns, (?:it|they|(?:the|an?) (?:[a-z]{{3,12}} )?{_NOUN}) can attempt"
        r" (?:a new|another|a dc \d\d) (?:[a-z]{4,9} )?save(?: to (?:recover|end [a-z ]{2,25}))?$",
    ),
    "duration": (
        rf"(?:(?:that|which) lasts? |lasting )?for {SPAN}",
        r"permanently",
        r"for the same duration",
        r"during (?:its|their) next turn",
        rf"until the (?:start|beginning|end) of (?:{_ITS}|the [a-z]{{3,20}}'s|this) (?:next )?turn",
        rf"(?:for )?(?:as long as|while) (?:it|they|the (?:affected )?{_NOUN}) (?:is|are|remains?) {CONDITION}",
        r"against the triggering attack(?: roll)?",
    ),
    "pushed": (
        rf"(?:pushed|knocked back|shoved|push(?:es|ing) (?:it|them|the {_NOUN}))(?: back| away)?"
        r"(?: up to)? \d{1,3} feet",
    ),
    "death": (r"(?:(?<!at )(?<!of )(?<!to )(?<!the )(?<!and )(?:die|dies|dead|death))(?=$|[,;)]| \(| and )",),
    "exposed": (r"(?:exposed|exposure) to [a-z' -]{3,50}?(?=$|[,;(]| and | as well| \()",),
    # Whom it reaches
    "others": (rf"(?:adjacent to|around|within \d{{1,3}} feet of) (?:that|the) {_NOUN}",),
    "area": (rf"\d{{1,3}}[- ]foot[- ](?:radius[- ])?(?:{'|'.join(SHAPES)}|radius|aura)", r"^(?:aura )?\d{1,3} feet\b"),
    "within": (
        r"within \d{1,3} feet",
        rf"(?:with)?in (?:{_ITS} )?(?:melee )?reach",
        rf"in {_ITS} (?:[a-z]{{3,12}}'s? )?space",
    ),
    "held": (
        rf"(?:an?|the|one|each) {_NOUN} (?:that )?(?:it|they|he|she|user) "
        r"(?:(?:has|have) grabbed|(?:is|are) grabbing)(?: or restrained)?",
    ),
    "target": (
        rf"(?:{_DETERMINER} )?(?:{_QUALIFIER},? ){{0,3}}{_NOUN}\b(?!'s)",
        rf"{_DETERMINER} [a-z-]{{2,20}} {_NOUN}\b(?!'s)",
    ),
    "condition": (rf"{CONDITION}(?: (?:\d{{1,2}}d\d|\d)\b(?! (?:round|minute)))?(?: condition)?(?: to user)?",),
    "dice": (r"\d{1,3}d\d{1,3}(?:\+\d{1,3})?(?= on a critical)", rf"{SPAN}(?= on a critical)"),
    "distance": (r"\d{1,3}(?: feet|-foot(?:-[a-z]{3,8})?)",),
    "move": (_MOVES,),
    "user": (r"user(?!'s)",),
    "pronoun": (r"(?:it|they|he|she)(?!')",),
}
"""The ways of wording each kind of token. Where two match at one place, the earlier wins."""
