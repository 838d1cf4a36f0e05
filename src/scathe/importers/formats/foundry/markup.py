"""Foundry's HTML and inline links, as the plain sentences that its sheets show."""

import re
from functools import lru_cache

from scathe.importers.formats.foundry.formulas import evaluate
from scathe.importers.text.html import without_tags

_BODY = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,400}"
"""What stands in a link's brackets, which may hold brackets of its own."""
_LABEL = r"(?:\{([^{}]{0,200})\})?"
_INLINE = re.compile(rf"@(\w{{1,20}})\[({_BODY})\]{_LABEL}")
"""`@Damage[2d6[fire]]`, with or without a `{label}`."""
_ROLL = re.compile(rf"\[\[/(\w{{1,9}}) ({_BODY})\]\]{_LABEL}")
"""`[[/r 1d4 #Recharge]]`, with or without a `{label}`."""
_TYPED_ROLL = re.compile(r"((?:[^\[\],]|\[(?:splash|precision)\](?=[ +)])){1,80})\[([^\[\]]*)\]")
"""`1d6[persistent,acid]`."""
_INNER_ROLL = re.compile(r"(\d*d?\d+|\([^()]*\))\[(splash|precision)\]")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|-")
_GLYPH = re.compile(r'<span class="(?:action-glyph|pf2-icon)">\s*(\w)\s*</span>')
_ICONS = {"a": "1", "d": "2", "t": "3"}
"""The action font has a letter as well as a digit for each number of actions."""
_ARITHMETIC = re.compile(r"(?:\b[a-z]{2,8})?\([\d +*/,-]+\)")
"""The innermost brackets or function of a formula, when no dice are inside."""
_DEEPEST_BRACKETS = 5
_LONGEST = 50_000


def plain_text(markup: str, level: int | None = None) -> str:
    """`level` is that of the actor, for rolls that grow with it."""
    markup = markup[:_LONGEST]
    if level is not None and "@actor.level" in markup:
        markup = _INLINE.sub(lambda link: _at_level(link[0], level), markup)
    return _spelt_out(markup)


@lru_cache(maxsize=1024)
def _spelt_out(markup: str) -> str:
    """The creatures of a bestiary share many spells and abilities, so the results are kept."""
    spelt_out = _ROLL.sub(_roll, _INLINE.sub(_inline, markup))
    spelt_out = _GLYPH.sub(lambda glyph: f" [{_ICONS.get(glyph[1].lower(), glyph[1].lower())}] ", spelt_out)
    return without_tags(spelt_out)


def label_words(label: str) -> str:
    """A label is often the key of a translation: `PF2E.IWR.Custom.MagicalSilver` is `Magical Silver`."""
    return _BETWEEN_WORDS.sub(" ", label.rpartition(".")[2])


def _at_level(link: str, level: int) -> str:
    """The link with its arithmetic done: `(floor(@actor.level/2))d6` is `2d6` at level 5."""
    if "@actor.level" not in link:
        return link
    link = link.replace("@actor.level", str(level))
    for _ in range(_DEEPEST_BRACKETS):
        link = _ARITHMETIC.sub(_worked_out, link)
    return link


def _worked_out(arithmetic: re.Match[str]) -> str:
    value = evaluate(arithmetic[0], {})
    return arithmetic[0] if value is None else str(value)


def _inline(link: re.Match[str]) -> str:
    kind, body, label = link.groups()
    first = body.partition("|")[0].removeprefix("type:")
    options = dict(option.partition(":")[::2] for option in body.lower().split("|"))
    match kind.title():
        case "Damage":
            return _labelled_damage(first, label or "")
        case "Check":
            basic = "basic " if options.get("basic", "false") != "false" else ""
            dc = f"DC {options['dc']} " if options.get("dc", "").isdigit() else ""
            return f"{dc}{basic}{options.get('type', first).title()}"
        case "Template":
            return label or f"{options.get('distance', '')}-foot {options.get('type', first)}"
        case "Localize":
            return ""
    name = label or body.rpartition(".")[2]
    return "" if "Effect: " in name else name


def _labelled_damage(formula: str, label: str) -> str:
    """A label is free text that may hide one of several rolls, so then the formula is what counts."""
    if label and "@" in formula:
        return label
    if label[:1].isdigit() and len(_rolls(formula)) < 2:
        return label
    return _damage(formula) + (" damage" if label.endswith("damage") else "")


def _damage(formula: str) -> str:
    """`(2d6+4)[fire],1d6[persistent,acid]` is `2d6+4 fire and 1d6 persistent acid`."""
    return " and ".join(_rolls(formula)) or formula.strip("()")


def _rolls(formula: str) -> list[str]:
    worded = []
    for dice, tags in _TYPED_ROLL.findall(formula):
        kinds = {tag for tag in tags.replace(" ", "").split(",") if "@" not in tag} - {"healing", "untyped"}
        # Splash and precision damage are tagged inside the roll: `(2d6+3[splash])[fire]`.
        terms = [(_INNER_ROLL.sub("", dice), kinds)]
        for inner, manner in _INNER_ROLL.findall(dice):
            terms.append((inner, kinds | {manner} if manner == "splash" else {manner}))
        for term, names in terms:
            if amount := term.strip("(){}+ ").replace(" ", ""):
                worded.append(" ".join([_with_rank(amount), *sorted(names, key=_manner_first)]))
    return worded


def _with_rank(amount: str) -> str:
    """A spell's dice may be a formula of its rank, which needs back the brackets that were stripped from its ends."""
    unopened = amount.count(")") - amount.count("(")
    return "(" * unopened + re.sub(r"@item\.(?:level|rank)", "rank", amount) + ")" * -unopened


def _manner_first(word: str) -> tuple[bool, str]:
    return word not in ("persistent", "splash"), word


def _roll(roll: re.Match[str]) -> str:
    command, body, label = roll.groups()
    if command == "act":
        dc = re.search(r"dc=(\d+)", body)
        return f"{label or body.partition(' ')[0].title()}{f' (DC {dc[1]})' if dc else ''}"
    return label or _damage(body.partition("#")[0].strip())
