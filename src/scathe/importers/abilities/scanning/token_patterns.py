"""The ways in which rules text words each kind of token. Every repeat is bounded, so scanning takes linear time."""

from scathe.importers.abilities.scanning.harmless_wording import HARMLESS
from scathe.importers.abilities.scanning.strike_patterns import STRIKE_PATTERNS
from scathe.importers.abilities.scanning.vocabulary import (
    ATTACK,
    CONDITION,
    COUNT,
    DESCRIBED_CONDITIONS,
    DICE,
    ITS,
    KINDS,
    NOT_A_VERB,
    NOUN,
    QUALIFIER,
    SAVE,
    SIZES_FROM,
    SPAN,
    STATE,
    THE_AURA,
    THE_DC_FALLS,
    THE_PERSISTENT_DAMAGE,
    TYPE,
    WHO,
)
from scathe.library.areas import SHAPES

_DETERMINER = (
    rf"(?:each of (?:those|these)|each|all|every|any number of|any|an?|the|that|this|these|(?:up to )?{COUNT})"
)
_ITS_SAVE = rf"(?: (?:at |on )?(?:{ITS}|this|that|a|any)(?: {SAVE})? saves?(?: against this ability)?)?"
_EXTRA = "(?:additional|extra)"
_MOVES = r"(?:strid(?:es?|ing)|steps?|fl(?:y|ies|ying(?= twice| up to))|swims?|leaps?|jumps?|climbs?|burrows?)"
_ENTERS = r"(?:enter(?:s|ing)?|mov(?:es?|ing) into)"
_LIMITS = (
    rf"(?: (?:that|who) (?:is|are|isn't|aren't|is not) (?:already )?{STATE}(?: or {STATE})?\b(?! by| \d|,? or)"
    r"| (?:with|without|that lacks?|that ha(?:s|ve)) the [a-z]{3,12} trait\b(?! or)"
    rf"| (?:with|that ha(?:s|ve)) the {CONDITION} condition"
    r"| (?:with the ability to|able to|that can|who can) cast spells(?: \(including innate spells\))?)?"
)
"""What may follow a noun to say which creatures are meant."""
_CHECKS = r"(?:attack rolls|attacks|damage rolls|damage|ac|saves|(?:fortitude|reflex|will)(?: saves)?|skill checks"
_CHECKS += r"|perception(?: checks)?|stealth(?: checks)?|speeds?|checks|dcs)"
_MOST = rf"(?:,? \(?(?:to a |up to a )?maximum(?: value)? of (?:{CONDITION} )?\d\)?)"
_IF_ALREADY = rf"(?: if (?:it is |they are )?already {CONDITION})"
_SAVES_AGAIN = rf"(?:can|may) (?:attempt|make) (?:a new|another|an?)(?: dc \d\d)?(?: {SAVE})? save"
_AS_TURNS_END = r"at the end of (?:each of (?:its|their) (?:subsequent )?turns|(?:its|their) turns?|each turn)"
_TO_END_IT = (
    r"(?: to (?:recover|(?:end|remove|shake off) (?:the|this|these|its) [a-z]{4,12}(?: conditions?)?(?: early)?)"
    r"|, (?:ending|removing) (?:the|this) [a-z]{4,12}(?: condition)? on a success)"
)
_DC_FALLS = (
    rf"(?:(?:, and|;) {THE_DC_FALLS} (?:on |with |for )?each "
    r"(?:[a-z ]{0,12}?save(?: attempted)?|attempt|round|time))"
)
_TURN_IN_AREA = r"(?:start|begin|end)(?:s|ing|ning)? (?:its|their|a) turns?"

TOKEN_PATTERNS: dict[str, tuple[str, ...]] = {
    # Limits on use
    "recharge": (
        r"can't (?!be (?:affected|targeted))(?:(?:use |activate )?this ability[^.;,]{0,50}?"
        rf"|(?<=user can.t )use [^.;,]{{1,50}}?|[^.;,]{{1,50}}? (?:again|this ability)) for {SPAN}",
        rf"(?:once used, )?this ability can't be used again for {SPAN}",
        r"can't use this ability again until [a-z ]{3,40} (?:an?|\d{1,2}) (?:hours?|days?)[a-z ]{0,40}$",
        rf"must wait {SPAN} before [a-z ]{{5,40}} again",
        r"(?:^|(?<=user ))can't [^.;,]{1,50}? for \dd\d rounds",
        rf"can (?:only )?use this ability (?:only )?once (?:every {SPAN}|per (?:round|minute|hour|day))",
        r"can't use this ability again (?:this (?:turn|round)|until (?:the (?:start|beginning) of )?"
        rf"{ITS} next turn)",
    ),
    "frequency": (rf"^(?:once|twice|{COUNT} times) per (?:round|minute|hour|day)(?=, )",),
    "immune": (
        rf"(?:temporarily |temporary )?immun(?:e|ity)(?: to (?!being (?!sickened by))(?:(?!can't)[^.;,]){{0,60}}?| to)?"
        rf" for (?:the next )?{SPAN}",
        r"temporarily immune(?: to this ability)? (?:until the (?:battle|encounter|fight) ends|for the rest of the "
        r"(?:battle|encounter|fight))",
        r"(?:(?<=then )|thereafter )immune to this ability$",
        rf"can't be (?:affected|targeted) (?:again )?by [a-z' ]{{0,30}}(?:this (?:ability|effect)|again) for {SPAN}",
        rf"temporarily immune(?: to [a-z' ]{{3,50}}?)? until the (?:start|beginning|end) of {ITS} next turn",
        r"can (?:use )?this ability (?:on|against) (?:a given|the same|a particular) creature only once per "
        r"(?:turn|round)",
    ),
    "regardless": (
        rf"(?:regardless of|no matter)(?: {ITS})? "
        rf"(?:(?:results?|outcome)(?: of (?:{ITS}|(?:an?|the) {NOUN}'s) saves?)?|saves?)",
        r"(?:regardless of )?whether (?:it|they) succeeds? or (?:fails?|not)(?: (?:at )?(?:its|their|the) save)?",
        r"(?:whatever the (?:result|outcome)(?: of the save)?|in (?:either|any) case)",
        rf"(?:that|who) attempts? (?:this|the|a)(?: {SAVE})? save",
        r"after which",
        r"^after using this ability(?=, user (?:is|becomes|takes))",
        rf"(?:after attempting|once an? {NOUN} (?:attempts|has attempted)) (?:this|the|its|their|a) saves?",
    ),
    # Wording that changes nothing
    "traits": (
        rf"(?:this(?: {CONDITION}(?: condition)?)?|it) is an? [a-z, ]{{3,50}} effect",
        r"(?:this|the) (?:[a-z]{3,20} ){0,3}(?:effects?|save) ha(?:s|ve) the [a-z, ]{3,50} traits?",
    ),
    "unprovoking": (r"(?:(?:doesn't|don't) (?:trigger|provoke)|without (?:trigger|provok)ing) reactions",),
    "negates": (
        r"(?:negates|to (?:negate|avoid|resist))(?: (?:this|the|these) (?:effects?|conditions?))?(?=$|[,;)]| and)",
    ),
    "perceives": (
        r"(?:that|who|and) can (?:see|hear)(?: (?:and|or) (?:see|hear))?"
        r"(?: (?:it|them|him|her|user(?!')|(?:the|this|user's) [a-z]{3,12}))?",
        r"(?:that|who) (?:hears?|sees?|witness(?:es)?)"
        r" (?:it|user|this ability|(?:the|this|user's) [a-z]{3,12})(?= must|$)",
    ),
    "harmless": HARMLESS,
    "each_round": (r"each round(?=$|,| or| a creature)",),
    # What sets a passive ability off
    "aura": (
        rf"(?:that |who )?(?:{_ENTERS}(?: {THE_AURA}| it)?,? or )?{_TURN_IN_AREA}"
        rf"(?: (?:(?:with)?in|inside(?: of)?) (?:{THE_AURA}|it)| there)?(?: or enters(?: it| {THE_AURA})?)?",
        r"at the (?:start|beginning|end) of (?:its|their|user's|th(?:e|at) creature's) turn"
        r"(?!, (?:it|they|an?|the)[a-z ]{0,25} "
        r"(?:can|may) )",
    ),
    "enters": (rf"(?:that |who )?(?:first )?{_ENTERS} {THE_AURA}(?: for the first time)?",),
    "both_hit": (
        rf"if {WHO} hits? with both (?:{ATTACK}|claws)(?=, )",
        rf"if (?:user|it) hits the same {NOUN} with both {ATTACK}(?=, )",
        rf"^an? {NOUN} (?:that is )?hit by both (?:[a-z]{{3,12}} )?{ATTACK}",
        rf"if both (?:of (?:them|the|these) )?(?:{ATTACK} )?hit(?: the (?:same )?{NOUN})?(?: and deal damage)?"
        r"(?=, (?!combine))",
    ),
    "hit": (
        rf"(?:if|when) (?:it|they|he|she|user|this|(?:{ITS}|this|that) (?:[a-z]{{3,20}} )?{ATTACK}) "
        r"(?:hits?|is successful|succeeds(?= *,))(?: and deals damage)?(?=,)",
        r"(?:on|with) a (?:successful )?hit",
        rf"if either (?:of (?:these|the) )?{ATTACK} hits(?: and deals damage)?(?=, [a-z ]{{3,20}} must)",
        rf"on a successful {ATTACK}(?=,)",
        rf"(?:hit|struck|damaged) by (?:this|the|that) {ATTACK}\b",
        rf"if (?:it|they|he|she|user|(?:the|this|that) {ATTACK}) (?:deals|dealt|damages)"
        rf"(?: damage(?: to)?)?(?: (?:an?|the) (?:living )?{NOUN})?(?=,)",
    ),
    "miss": (rf"(?:even )?on a (?:miss|failed {ATTACK}|failure \(but not a critical failure\))(?=, )",),
    "critical_hit": (
        r"on a critical hit",
        rf"if (?:it|(?:the|this) {ATTACK}) (?:is|was) a critical (?:hit|success)",
        rf"if either (?:of these )?{ATTACK} is a critical hit",
        rf"if (?:it|he|she|they|user) critically hits?(?: (?:an?|the) {NOUN})?"
        rf"(?: with (?:this|the|that) {ATTACK})?(?=,)",
    ),
    # Checks and their results
    "save": (
        r"(?:(?:must |can |to )?(?:also |then |each |immediately )?(?:succeeds? (?:at |on )?|attempts? (?:at )?|makes? "
        r"|rolls? |pass(?:es)? )|unless (?:it|they) succeeds? (?:at|on) |"
        r"(?:(?<=it )|(?<=target )|(?<=creature )|that )fails? |"
        rf"(?:depending on|subject to) |on (?=a failed ))?(?:a failed )?(?:an? |its )?"
        rf"(?:(?:basic )?dc \d{{1,2}},? (?:basic )?{SAVE}(?: save)?|"
        rf"(?:basic )?{SAVE}(?: save)?,? \(?dc \d{{1,2}}\)?)(?: against (?:this ability|the effect))?"
        r"(?:,? or\b(?! (?:an? )?(?:dc |[a-z]{5,12} check))| to (?:avoid|resist) (?=being|becoming|falling|taking))?",
    ),
    "same_save": (rf"must (?:succeed at|attempt) (?:the|an?|this) {SAVE} save(?:,? or\b|$)",),
    "other_check": (r"or (?:an? )?(?:dc \d{1,2} )?(?:acrobatics|athletics)(?: check)?",),
    "degree": (
        rf"a failed save causes (?:it|them|the {NOUN}) to",
        r"^a critical failure increases (?:this|the) (?:condition|value) to",
        r"(?:on|with) a (?:critical(?:ly)? )?(?:failure(?: or critical failure)?|success|failed save|successful save)",
        rf"(?:(?:if|once) (?:it|they|{_DETERMINER} {NOUN})|that|who) "
        r"(?:successfully saves?|critically (?:fails?|succeeds?)|fails?(?: or critically fails?)?|succeeds?"
        rf"(?: or critically succeeds?)?){_ITS_SAVE}(?: and (?:hasn't|has not|isn't|is not) already [^,]{{3,60}}"
        r"(?=,))?(?! (?:to|at|an?|and|or)\b)",
    ),
    "harmed": (
        rf"(?:that|who) takes? (?:any |this )?(?:{TYPE} )?damage(?: from this ability| in this way)?"
        r"(?= (?:is|are|also|becomes?)\b)",
        r"damaged (?:by this ability|(?:in )?this way)(?= (?:is|are|also|must)\b)",
        rf"^if (?:it|the {NOUN}) takes (?:any )?damage(?=, )",
        r"if (?:it|they) takes? (?:any )?damage$",
    ),
    "proviso": (
        rf"(?<!as )if (?:it|the {NOUN}) has the [a-z]{{3,12}} trait(?=, (?!or))",
        rf"(?<!as )if (?:it|they|(?:the|that|a) {NOUN}) (?:is|are|was|were)(?:n't| not)? (?:already )?(?:an? )?"
        rf"(?:{STATE}|{SIZES_FROM}|{'|'.join(KINDS)})(?: creature)?"
        r"(?: (?:by|from) this (?:ability|effect))?(?: before attempting (?:its|the) save"
        r"| when user used this ability)?"
        r"(?=$|,(?! or)(?! [a-z-]{3,12},? or))",
    ),
    "if_kind": (rf"if {STATE}(?=$|[;)]|,? or )",),
    "instead_of": (rf"(?:instead of|rather than) (?:being |becoming )?{CONDITION}(?: \d)?",),
    "instead": (r"instead$",),
    "as_degree": (r"^as (?:a |on a |with a )?(?:critical )?(?:failure|success)", r"^as stage \d"),
    "new_duration": (
        rf"(?:the duration (?:is|increases to)|(?:the|this) (?:[a-z-]{{3,12}} )?(?:effects?|conditions?) lasts?"
        rf"(?: for)?|(?<=, but )for) {SPAN}",
        rf"the (?:[a-z]{{5,12}} )?penalty(?: to (?:{ITS} )?{_CHECKS})? lasts(?: for)? {SPAN}",
        r"(?:the|this) (?:effects?|conditions?|duration) (?:is|are) (?:permanent|unlimited)(?=$)",
    ),
    "unaffected": (
        r"unaffected(?: by (?:the |this |user's )?[a-z]{3,12}(?=$| and))?",
        r"no (?:ill |adverse )?effects?(?=$|[,;]| and| \()",
    ),
    **STRIKE_PATTERNS,
    "skill": (
        r"(?<=user )attempts (?:an athletics check )?to (?:grapple|trip|shove)",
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
    "share": (rf"(?:no|half|full|double|twice)(?: the| as much| that| this)?(?: {TYPE})? damage",),
    "raises": (
        rf"(?:increases? {ITS} {CONDITION}(?: condition)?(?: value)?(?: from this ability)?|(?:{ITS}|the {NOUN}'s)"
        rf" {CONDITION}(?: condition)?(?: value)? increases) by (?:\d|one|two)(?:{_MOST}|{_IF_ALREADY})?",
        rf"increases? (?:the|that|its|their) (?:value|condition)(?: of {ITS} {CONDITION} condition)? by \d"
        rf"(?:{_MOST}|{_IF_ALREADY})?",
    ),
    "lost_actions": (
        rf"(?:must )?(?:spends?|wastes?) (?:{ITS} (?:next|first) (?:{COUNT} )?|{COUNT} )actions?"
        r" (?!to (?:attempt|end|remove|wipe))[a-z' ]{3,80}?(?=$|[,;(]| and )",
    ),
    "damage": (
        rf"(?:an? {_EXTRA} |{_EXTRA} )?{DICE}(?: {_EXTRA})?(?: persistent| nonlethal| precision)?"
        rf"(?: {TYPE}(?:,? (?:or |and )?(?:bludgeoning|piercing|slashing)){{0,2}}\b(?: damage)?|(?: energy)? damage)"
        r"(?: at the end of each of (?:its|their) turns)?",
    ),
    "modifier": (
        r"(?:an? )?[+-]\d{1,2}(?:-foot)? (?:status |circumstance |item )?(?:bonus|penalty) (?:to|on) "
        rf"(?:(?:all )?(?:of )?(?:{ITS} )?{_CHECKS}\b(?:, and |, | and (?:to |on )?)?){{1,6}}(?<![ ,])"
        r"(?<! and)(?: against (?:(?:fear|mental|emotion|poison|disease|magic)(?: effects)?|user(?!')))?",
        rf"(?:{ITS}|the {NOUN}'s) {_CHECKS}(?: and {_CHECKS})? take a -\d (?:status |circumstance )?penalty"
        rf"(?! (?:to|on))",
        rf"(?:ha(?:s|ve) )?{ITS} speeds? (?:is |are )?reduced by \d{{1,2}} feet",
    ),
    "escape": (
        r"(?<=\()escape \(dc \d{1,2}\)(?=\))",
        r"(?:until (?:it|they) (?:(?:can )?escapes?|gets? free|is freed with a successful|succeeds at an?"
        r"(?: check to)?)"
        r"|escapes?)(?: ?\(?(?:escape )?\(?dc \d{1,2}\)?(?: check to escape)?){1,2}\)?",
        r"until (?:it|they) escapes?",
        r"(?:unless|or until) (?:it|they) escapes?(?: before then| first)? \((?:escape )?dc \d{1,2}\)",
        r"^the (?:dc to escape[a-z' ]{0,50}|escape dc) is \d{1,2}$",
    ),
    "repeat_save": (
        rf"{_SAVES_AGAIN}{_TO_END_IT}? {_AS_TURNS_END}{_TO_END_IT}?{_DC_FALLS}?",
        rf"{_AS_TURNS_END}, (?:it|they|(?:the|an?) (?:[a-z]{{3,12}} )?{NOUN}) {_SAVES_AGAIN}{_TO_END_IT}?{_DC_FALLS}?$",
    ),
    "duration": (
        rf"(?:(?:that|which) lasts? |lasting )?(?:(?<!\bor )(?<!\()for (?:the next )?{SPAN})",
        rf"with a duration of {SPAN}",
        rf"until (?:(?:it|they|the {NOUN}) (?:is|are) )?no longer {CONDITION}",
        rf"until (?:{ITS}|this) {CONDITION} condition ends",
        rf"until (?:it|they) recovers? from (?:being |the ){CONDITION}(?: condition)?",
        r"for the (?:rest|remainder) of (?:its|their|the|this) turn",
        r"permanently(?! on a critical)",
        r"indefinitely",
        rf"until (?:it|they|the {NOUN}) (?:receives?|gets?)"
        r" (?:any (?:kind or amount|amount or kind|amount|kind|type) of |any )?healing"
        r"(?: \(?of any (?:kind or amount|amount|kind)\)?)?(?=$|[,;])",
        rf"until (?:it|they|the {NOUN}) (?:is|are) healed(?=$|[,;])",
        r"(?:with|for) an unlimited duration",
        r"until the (?:curse|disease) is (?:removed|cured|lifted)",
        r"for (?:the same|that) (?:duration|amount of time)",
        r"for the duration(?=$|[,;)])",
        r"(?:during|until|(?<=\d )on) (?:its|their) next turn",
        rf"until the (?:start|beginning|end) of (?:{ITS}|the [a-z]{{3,20}}'s|this) (?:next )?turn",
        rf"(?:for )?(?:as long as|while) (?:it|they|the (?:affected )?{NOUN}) "
        rf"(?:(?:is|are|remains?|stays?) {CONDITION}|ha(?:s|ve) the {CONDITION} condition)(?: by this ability)?",
        rf"(?<!^)while {CONDITION}(?: in this way| by this ability)?(?=$|[,;)])",
        rf"while it remains in {THE_AURA} and for \d{{1,2}} (?:minutes?|hours?) after[a-z ]{{0,20}}",
        rf"until (?:it|they|the {NOUN}) (?:leaves?|exits?|(?:is|are) (?:no longer in|out of)) {THE_AURA}(?=$|[,;)])",
        rf"(?:for )?as long as user ha(?:s|ve) (?:it|them|the {NOUN}) grabbed(?: or restrained)?",
        r"against the triggering attack(?: roll)?",
        rf"(?<!^)(?:for )?(?:as long as|while) (?:it|they) (?:remains?|stays?|is|are) (?:with)?in "
        rf"(?:{THE_AURA}|user's space)(?=$|[,;)]| \()",
        rf"(?<!^)while (?:with)?in {THE_AURA}(?=$|[,;)])",
        rf"(?:for )?(?:as long as|while) (?:{THE_PERSISTENT_DAMAGE} (?:continues|lasts|persists|remains)|(?:it|they) "
        rf"(?:(?:is|are|keeps?|continues?) (?:bleeding|(?:taking|to take) {THE_PERSISTENT_DAMAGE})"
        rf"|(?:takes?|ha(?:s|ve)) {THE_PERSISTENT_DAMAGE}))",
        rf"until (?:{THE_PERSISTENT_DAMAGE} (?:ends|stops|is (?:removed|stopped))|(?:it|they) stops? bleeding)",
    ),
    "until_damaged": (r"or until (?:it|they) (?:takes? (?:any )?damage|(?:is|are) damaged)(?=$|[,;)])",),
    "pushed": (
        rf"(?:pushed|shoved|flung|thrown|hurled|knocked|blown|(?<=is )teleported"
        rf"|(?:flings?|push(?:es|ing)) (?:it|them|the {NOUN}))"
        r"(?: back(?:ward)?| away)?(?: up to)? \d{1,3} feet",
        r"(?:pushed|knocked|blown|hurled|thrown|shoved|flung) (?:back(?:ward)?|away)",
    ),
    "pulled": (
        r"(?:pulled|dragged|drawn|teleported) (?:adjacent to (?:user|it)|into user's reach"
        r"|(?:in)?to an? (?:empty |unoccupied )?(?:space|square) (?:adjacent to user|within user's (?:normal )?reach))",
    ),
    "death": (
        r"(?:(?<!at )(?<!of )(?<!to )(?<!the )(?<!its )(?<!seems )(?<!hp and )"
        r"(?:die|dies|dead|death|(?<=is )slain))(?=$|[,;)]"
        r"| \(| and )",
    ),
    "exposed": (
        rf"(?:exposed|exposure|subjected|expos(?:es|ing) (?:it|them|(?:the )?{NOUN})) to [a-z' -]{{3,50}}?"
        rf"(?=$|[,;(]| and | as well| \(| on a | if )",
        r"plus (?:[a-z'-]{2,20} ){1,3}(?:venom|poison|toxin|fever|plague|pestilence|blight|rot)$",
    ),
    # Whom it reaches
    "others": (rf"(?:adjacent to|around|within \d{{1,3}} feet of) (?:that|the) {NOUN}(?!'s [a-z]{{3,12}}s\b)",),
    "area": (rf"\d{{1,3}}[- ]foot[- ](?:radius[- ])?(?:{'|'.join(SHAPES)}|radius|aura)", r"^(?:aura )?\d{1,3} feet\b"),
    "within": (
        r"within \d{1,3} feet",
        rf"(?:with)?in (?:{ITS} )?(?:melee )?reach",
        rf"in {ITS} (?:[a-z]{{3,12}}'s? )?space",
        r"(?:that )?(?:user|it) is adjacent to",
        r"(?:(?<=enemy )|(?<=enemies )|(?<=creature )|(?<=creatures ))adjacent to user(?!')",
    ),
    "prey": (r"against (?:its|their|his|her|a)(?: hunted)? prey",),
    "held": (
        rf"(?:(?:an?|the|one|each|all) )?(?:living )?{NOUN} (?:that )?(?:it|they|he|she|user)"
        r"(?: (?:has|have) grabbed|(?: is| are|'s) grabbing)(?: or restrained)?",
        rf"(?:an?|any(?: number of)?|the|each) (?:{QUALIFIER} ){{0,2}}{NOUN} (?:(?:that|who) {_TURN_IN_AREA} )?"
        r"grabbed(?: or restrained)? by (?:user(?!'s)|it|them|him|her(?=$|,))",
    ),
    "target": (
        rf"(?:{_DETERMINER} )?(?:{QUALIFIER},? ){{0,3}}{NOUN}{NOT_A_VERB}{_LIMITS}",
        rf"^(?:{'|'.join(KINDS)})s?(?= (?:are|take|that fail|who fail) )",
        rf"{_DETERMINER} [a-z-]{{2,20}} {NOUN}\b(?!'s)",
        r"(?:^[a-z-]{2,20}|flying|swimming|airborne|sleeping|submerged|incorporeal) (?:creatures|enemies)\b",
    ),
    "exceptions": (
        rf"(?:other than|except(?: for)?) (?:[a-z]{{3,12}},? (?:or |and )){{0,2}}(?:{'|'.join(KINDS)})s?"
        r"(?:,? (?:or|and) [a-z]{3,12}s\b)?(?! or | and )",
    ),
    "released": (
        rf"(?<=user then )releases (?:it|the {NOUN})$",
        r"no longer (?:grabbed|restrained)(?: or (?:grabbed|restrained))?(?=$|[,;]| and )",
    ),
    "condition": (
        r"off-guard (?:against|to) (?:user's next (?:attack|strike)|the next (?:melee )?(?:attack|strike) user makes"
        r"(?: against it)?) before the end of user's next turn",
        rf"(?!drained (?:away|of|from)\b){CONDITION}(?: (?:\d{{1,2}}d\d|\d)\b(?! (?:round|minute)))?"
        rf"(?: condition)?(?: to user|(?<=fascinated) (?:with|by) (?:user(?!')|the [a-z]{{3,12}}(?=$|,| for | and )))?",
        *DESCRIBED_CONDITIONS.values(),
    ),
    "new_amount": (
        r"(?:an? )?-\d{1,2}(?:-foot| feet)?(?: status| circumstance)?(?: penalty)?(?= on a critical)",
        r"the (?:[a-z']{6,12} )?values? (?:is|are) \d",
        r"the (?:status |circumstance )?penalty (?:increases to|is|becomes) -\d{1,2}(?: feet)?(?= on a critical|$|,)",
        rf"(?:the|this) (?:[a-z]{{3,10}} ){{1,2}}damage (?:increases to|is increased to|is|becomes) {DICE}"
        rf"(?: persistent)?(?: {TYPE})?(?: damage)?(?= on a critical|$|,| and)",
        r"\d{1,3}d\d{1,3}(?:\+\d{1,3})?(?= on a critical)",
        rf"(?:(?:for )?{SPAN}|permanently)(?= on a critical)",
    ),
    "distance": (r"\d{1,3}(?: feet|-foot(?:-[a-z]{3,8})?)",),
    "move": (_MOVES,),
    "user": (r"user(?!'s)",),
    "pronoun": (r"(?:it|they|he|she)(?!')",),
}
"""The ways of wording each kind of token. Where two match at one place, the earlier wins."""
