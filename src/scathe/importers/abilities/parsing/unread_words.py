"""Judging the words that no pattern matched: they are flavour, or they state a rule that cannot be played."""

import re
from collections.abc import Iterable

from scathe.importers.abilities.scanning.harmless_wording import is_harmless
from scathe.importers.abilities.scanning.sentences import Sentence
from scathe.importers.abilities.scanning.tokens import OUTCOMES, Token

PLAYED = (*OUTCOMES, "save", "same_save", "strike", "skill", "reduces", "as_degree")
"""The kinds of token that make something happen."""

_RULE_WORDS = re.compile(
    r"\d|\b(?:saves?\b|checks?\b|bonus|penalt|dc\b|actions?\b|reaction|spell|casts?\b(?! dim| bright)|immun"
    r"|resistance|hp\b|rounds?\b"
    r"|minutes?\b|can't|unable|can try|must\b|counteract|regain|grappl|disarms?\b|reposition|speeds?\b|level|rank\b"
    r"|conceal|recharg"
    r"|teleport|undetected|condition|degree|critical|escape|suffocat|duration|stage|ac\b"
    r"|sustain(?! (?:it|them|him|her)sel)|demoraliz|feint|raises? a shield"
    r"|(?:worse|better)(?:$| than)|equal to|with different|split (?:evenly|between|among)"
    r"|following|as above|previous stage|chooses?\b(?!$)|grabbing|virulent|permanent\b|no more than|but not\b|one of"
    r"(?! (?:its|their|his|her) (?!two|three|four)| the (?:[a-z]+ ){1,2}(?:of|on|from) )|no longer"
    r"|sacrifices (?:it|them|him|her)sel|hits?\b|heal(?:s|ed|ing)?\b|"
    r"(?:makes?|attempts?) [a-z -]{0,30}(?:strike|attack))"
)
_LOOSE_WORDS = re.compile(
    r"\b(?:damag|strik|attack|weakness|(?:its|their|his|her|this|next|each|same|a|s) turns?\b|effects?\b|affect"
    r"|grabs?\b|trips?\b|shoves?\b|as (?:if|though)\b|slain"
    r"|rises? as|summon|cover\b|invisib|hidden|persist|loses?\b|doubl|rolls?\b|uses?\b|curse"
    r"|remains?\b(?! (?:embedded|lodged|stuck) in)|lasts?\b|ends\b"
    r"|dying|swallow|engulf|constrict|releas(?:e|ing) (?:any|the|it)|drops?\b(?!$)|transforms?\b|compel"
    r"|this ability|choice|blindness"
    r"|deafness|paralysis|push|flung|fling|avoid|ignor|negat(?!ive)|prevent|reduc|increas|halv|sleep|silenc|dumb"
    r"|speak|shrunk|banish|mute\b|berserk|is destroyed|kills\b|destroys$|vanish|suppressed|sunlight"
    r"|inactive|deactivated|expos|subjected)"
)
"""These are rules in what follows a check. In the description that leads up to it, they are ordinary English."""
_CONDITIONAL = re.compile(
    r"\b(?:(?<!as )if|unless|when|whenever|while|until|as long as|instead|only|once(?!,? (?:and |then))"
    r"|each time|any ?time|first time|at least|already"
    r"|for (?:each|every)|per|except|otherwise|would|next|later|at the (?:start|end|beginning)"
    r"|each dealing|upon [a-z]{3,12}ing|without [a-z]{3,12}ing|^underwater"
    r"|^in (?:bright|dim|darkness|sunlight|water|(?:its|their|his|her) [a-z]{3,12} form))\b"
)
_NARROWS_TARGET = re.compile(
    r"(?:(?:that|who|whose|with(?:out)? (?:the|no|an?)|under|not|wearing|holding|using|taking(?= persistent))(?= )|in "
    r"(?:the )?(?:bright|dim|dark|water|sun)"
    r"|(?:marked|cursed|infected|afflicted|poisoned|charmed|possessed) (?:by|with)|affected by user's"
    r"|(?:and (?:is|are) )?suffering|carrying|(?:and objects )?adjacent to the(?= [a-z]))\b"
)
_AFTER_AN_AREA = re.compile(r"(?:that|who) (?:are|aren't|have|don't)|wearing|holding")
_MEANS = re.compile(r"with an? [a-z-]{2,20}(?: [a-z-]{2,20})? of ")
_PART_OF_A_TARGET = re.compile(r"trait|size|modifier|score|value|body|least")
_PLACE = re.compile(r"^(?:caught )?(?:with)?in (?:the|this|user's) [a-z]{3,12} ")
_NARROWS_OUTCOME = re.compile(
    r"(?:against|vs|involving|imposed|to (?!$|its$|any|all|each|nearby)|of (?:a|the) |made\b|for\b|every\b"
    r"|each (?:hour|day|minute)|equal|after|once|twice|, as [a-z ]{3,30},)"
)
_AGAINST_A_THING = re.compile(r"against an? (?:[a-z-]{2,20} )?(?:object|item|tree|structure|door|wall|vehicle)\b")
_FURTHER_OUTCOME = re.compile(
    r"(?:, )?(?:and|or|plus|but)\b,? (?!(?:is|are|also|the|an?|then|it|as|becomes?|takes?|gains?|falls?|drops?$|be"
    r"|knocked|being|taking|becoming|falling|dealing)\b)\w"
)
_NEXT_PREDICATE = re.compile(
    r"(?:(?:^|,? )and(?: (?:is|are|be|also|then|takes?|becomes?|falls?|knocked))*|, "
    r"(?:dealing|taking|becoming|falling))$"
)
_BINDS_WHAT_FOLLOWS = re.compile(rf"{_CONDITIONAL.pattern}|\b(?:must|can(?!')|may|to|that|who|which|choice|save)\b")
_NEW_CLAUSE = re.compile(r"(?:,|and\b|but\b|plus\b|during which)")
_QUALIFIES_LAST_CLAUSE = re.compile(r",? ?(?:but )?(?:only|if|unless|except|instead|provided)\b")
_ENDS_EARLY = re.compile(r"(?:,? ?or |for )?(?:until|as long as|while)\b")
_CAN_END_A_CLAUSE = (
    *OUTCOMES,
    "duration",
    "until_damaged",
    "repeat_save",
    "escape",
    "save",
    "recharge",
    "strike",
    "unaffected",
    ")",
)
_MAX_TOKENS = 100
"""No real sentence has more. The limit keeps the time to read a text in proportion to its length."""
OCCASIONS = ("aura", "enters")


def states_rules(words: str) -> bool:
    """Whether the words could mean something in a fight."""
    return bool(_RULE_WORDS.search(words) or _LOOSE_WORDS.search(words))


def rules_in(text: Iterable[Sentence]) -> tuple[str, ...]:
    """The sentences that could mean something in a fight, as they are printed."""
    return tuple(
        sentence.printed.rstrip(".")
        for sentence in text
        if states_rules(sentence.plain) and not is_harmless(sentence.plain)
    )


def is_conditional(words: str) -> bool:
    return bool(_CONDITIONAL.search(words))


def names_a_result(token: Token) -> bool:
    """Whether the token is such as `on a failure` or `must succeed at a save or`."""
    return token.kind == "degree" or (token.kind in ("save", "same_save") and token.text.endswith(" or"))


def narrows_target(tokens: list[Token], index: int) -> bool:
    """Whether the words at `index` limit the targets, as in `a creature that is under a fear effect`."""
    is_after_target = any(token.kind == "target" for token in tokens[max(index - 3, 0) : index])
    follows_directly = index > 0 and tokens[index - 1].kind in ("target", "within", "perceives")
    follows_directly |= (
        index > 0 and tokens[index - 1].kind == "area" and bool(_AFTER_AN_AREA.match(tokens[index].text))
    )
    words = "" if tokens[index].kind in ("perceives", "harmless") else _PLACE.sub("", tokens[index].text)
    # In `the warden blasts a creature with a jet of mud`, the words say how and not whom.
    is_the_means = tokens[0].kind == "user" and _MEANS.match(words) and not _PART_OF_A_TARGET.search(words)
    return is_after_target and follows_directly and not is_the_means and bool(_NARROWS_TARGET.match(words))


def split_unread(tokens: list[Token], is_opening: bool, is_result: bool) -> tuple[list[Token], list[Token]]:
    """The tokens of a sentence that can be played, and those that cannot.

    `is_opening` says that no check has been met yet, and `is_result` that the sentence is about the result of one.
    """
    if len(tokens) > _MAX_TOKENS:
        return [], tokens
    plays = any(token.kind in PLAYED for token in tokens)
    is_about_a_creature = any(token.kind in ("target", "pronoun") for token in tokens[:3])
    is_basic = any(token.kind == "save" and "basic" in token.text for token in tokens)
    last_played = max((index for index, token in enumerate(tokens) if token.kind in PLAYED), default=0)
    for index, token in enumerate(tokens):
        is_result |= names_a_result(token)
        is_opening &= token.kind not in PLAYED or (is_basic and not is_result and index < last_played)
        if token.kind == "distance" and is_result:
            return cut_at(tokens, index)
        if token.kind != "words":
            continue
        words = re.sub(r"\b(?:makes?|attempts?)\b", "", token.text) if is_basic else token.text
        has_rule = _RULE_WORDS.search(words) or (not is_opening and _LOOSE_WORDS.search(words))
        is_judged = plays or (is_about_a_creature and not is_opening)
        if has_rule or (is_judged and _qualifies(tokens, index, is_result)):
            return _without_predicate(tokens, index, is_result) or cut_at(tokens, index)
    return tokens, []


def _without_predicate(tokens: list[Token], index: int, is_result: bool) -> tuple[list[Token], list[Token]] | None:
    """Leave out the middle of `it can't speak for 1 round and is frightened 2`. `None` if that is not safe."""
    previous = tokens[index - 1].kind if index else ""
    if previous not in ("target", "pronoun", "save", *OUTCOMES, "duration") or _narrows(tokens, index):
        return None
    for end, token in enumerate(tokens[index:-1], index):
        if token.kind not in ("words", "duration", "harmless", "distance") or _BINDS_WHAT_FOLLOWS.search(token.text):
            return None
        joint = _NEXT_PREDICATE.search(token.text) if token.kind == "words" else None
        if joint and tokens[end + 1].kind in (OUTCOMES if not joint[0].endswith("and") else ("condition",)):
            head = [token._replace(text=token.text[: joint.start()])] if joint.start() else []
            tail = Token("words", joint[0].strip(), token.start + joint.start())
            if not (skipped := [*tokens[index:end], *head]):
                return None
            usable, unread = split_unread([*tokens[:index], tail, *tokens[end + 1 :]], False, is_result)
            return usable, sorted([*skipped, *unread], key=lambda token: token.start)
    return None


def _narrows(tokens: list[Token], index: int) -> bool:
    """Whether the words at `index` limit the target or the outcome before them."""
    words = tokens[index].text
    if index and tokens[index - 1].kind in ("healing", "temp_hp") and words == "to":
        return True  # It is not the user who gains.
    if index and tokens[index - 1].kind == "strike" and _AGAINST_A_THING.match(words):
        return True
    if narrows_target(tokens, index) and not re.match(r"that (?:deals?|takes?)$", words):
        return True
    return (
        index > 0
        and tokens[index - 1].kind in ("modifier", "condition", "damage")
        and bool(_NARROWS_OUTCOME.match(words))
    )


def _qualifies(tokens: list[Token], index: int, is_result: bool) -> bool:
    """Whether words with no rule of their own limit or add to what the sentence does."""
    words, previous = tokens[index].text, tokens[index - 1].kind if index else ""
    if re.fullmatch("when|whenever|if", words) and any(token.kind in OCCASIONS for token in tokens[index : index + 4]):
        return False
    if words == "if" and any(token.kind == "save" and "fail" in token.text for token in tokens[index : index + 3]):
        return False
    if previous == "as_degree":
        words = words.replace("except", "")
    if any(token.kind == "degree" and "critical" in token.text for token in tokens[:index]):
        words = re.sub(r"\binstead\b(?! of)", "", words) if index < len(tokens) - 1 else words
    comes_later = previous == "duration" and index + 1 < len(tokens) and tokens[index + 1].kind == "condition"
    if _narrows(tokens, index) or (comes_later and re.search(r"\bthen\b", words)):
        return True
    adds_more = (
        (is_result or words.startswith("plus "))
        and previous in (*OUTCOMES, "duration", ")")
        and _FURTHER_OUTCOME.match(words)
    )
    return is_conditional(words) or bool(adds_more)


def cut_at(tokens: list[Token], index: int) -> tuple[list[Token], list[Token]]:
    """Cut at the start of the clause that holds the unread words, so that nothing which they qualify is played."""
    words = tokens[index].text
    if index and tokens[index - 1].kind in ("condition", "modifier", "duration") and _ENDS_EARLY.match(words):
        return tokens[:index], tokens[index:]
    kinds = [token.kind for token in tokens]
    # In `(2d6 damage and ... on a critical failure)`, the damage must not be kept without the result that it needs.
    is_result_in_brackets = kinds[:index].count("(") > kinds[:index].count(")") and "degree" in kinds[index:]
    depth = 0
    for start in range(index, 0, -1):
        token, previous = tokens[start], tokens[start - 1].kind
        depth += (token.kind == ")") - (token.kind == "(")
        if depth < 0:
            return _without_brackets(tokens, start)
        opens_clause = token.kind == "words" and previous in _CAN_END_A_CLAUSE and bool(_NEW_CLAUSE.match(token.text))
        opens_clause = opens_clause or (previous == "save" and tokens[start - 1].text.endswith(" or"))
        if token.text == "and" and previous == "damage" and kinds[start + 1 : start + 2] == ["damage"]:
            continue  # What limits the second amount limits the first too.
        if opens_clause and _QUALIFIES_LAST_CLAUSE.match(token.text) and previous != "unaffected":
            continue
        if depth == 0 and not is_result_in_brackets and (token.kind == ";" or previous == "as_degree" or opens_clause):
            return tokens[:start], tokens[start:]
    return [], tokens


def _without_brackets(tokens: list[Token], start: int) -> tuple[list[Token], list[Token]]:
    """Leave out an aside in brackets, and go on with the rest of the sentence."""
    end = next((index + 1 for index in range(start, len(tokens)) if tokens[index].kind == ")"), len(tokens))
    save = [token for token in tokens[start + 1 : start + 2] if token.kind == "save" and "basic" in token.text]
    rest, unread = split_unread([*tokens[:start], *save, *tokens[end:]], is_opening=False, is_result=False)
    return rest, sorted([*tokens[start + 2 * len(save) : end], *unread], key=lambda token: token.start)
