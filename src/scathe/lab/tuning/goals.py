"""What a GM wants of a fight, and reading it from their own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from statistics import fmean

from scathe.encounters.threat import BUDGETS
from scathe.errors import ScatheError, located, nearest, quoted
from scathe.lab.tuning.trials import Figures
from scathe.rules.effects.status import MAX_ROUNDS

EXAMPLE = "a severe fight kills a hero 5% of the time and lasts 4 rounds"
_LONGEST_GOAL = 500
# "Kills every hero" is a wipe, so that is looked for first.
_WORDS = {
    "wipe": r"wipe[sd]?|tpks?|(every|all)( the)? hero(es)?|every(one|body)|(whole|entire|total) party"
    r"|kill(s|ed)? the party|party (dies|is killed)",
    "death": r"kill(s|ed)?|deaths?|die[sd]?|dead|loses? (an? )?(hero|character|pc|player|some(one|body))",
    "win": r"wins?|won|victory",
    "loss": r"loses?",
    "rounds": r"rounds?|lasts?|length|turns?",
}
_FILLER = re.compile(
    r"a|an|the|of|in|on|for|per|out|is|are|be|gets?|has|have|with|there|it|its|i|we|my|our|want|like|would|should|will"
    r"|to|each|every|about|around|roughly|average|typical(ly)?|usual(ly)?|mean|times?|chances?|rates?|odds|risk"
    r"|probability|percent|cent|fights?|encounters?|combats?|battles?|threat|hero(es)?|characters?|players?|pcs?"
    r"|someone|somebody|party|down|takes?|ends?|goes|runs?|long"
)
"""The words that a goal may contain harmlessly. Any other could change its meaning, as in `no hero dies`."""
_NUMBER_WORDS = {
    **{"one": 1, "once": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9},
    **{"ten": 10, "twelve": 12, "twenty": 20, "fifty": 50, "half": "50%"},
}
_PHRASES = {
    "death": "a hero dies",
    "wipe": "every hero is down",
    "death_or_wipe": "a hero dies or the party is wiped out",
    "win": "the party wins",
    "rounds": "it lasts",
}
_NUMBER = r"\d+(?:[.,]\d+)?|[.]\d+"
_NEAR_IN_LENGTH, _NEAR_IN_RATE, _NEAREST_RATE = 0.1, 0.2, 0.005


@dataclass(frozen=True)
class Goal:
    figure: str
    """The name of a field of `Figures`."""
    target: float
    threat: str | None = None
    """The goal applies to the mean of the encounters with this threat. With no threat, it applies to all of them."""

    @property
    def tolerance(self) -> float:
        if self.figure == "rounds":
            return _NEAR_IN_LENGTH * self.target
        return max(_NEAR_IN_RATE * min(self.target, 1 - self.target), _NEAREST_RATE)

    def miss(self, value: float) -> float:
        """How far `value` is from the target, in tolerances.

        Rates are compared by their odds. Otherwise a rate near 0 would miss every high target by about as much, and
        the search would give it up to keep the other goals.
        """
        if self.figure == "rounds":
            return (value - self.target) / self.tolerance
        tolerance_in_log_odds = self.tolerance / (self.target + _NEAREST_RATE) / (1 - self.target + _NEAREST_RATE)
        return (_log_odds(value) - _log_odds(self.target)) / tolerance_in_log_odds

    def reached(self, played: Sequence[Figures], threats: Sequence[str | None]) -> float:
        pairs = zip(played, threats, strict=True)
        return fmean(getattr(figures, self.figure) for figures, threat in pairs if self.threat in (None, threat))

    def written(self, value: float) -> str:
        return f"{value:.1f} rounds" if self.figure == "rounds" else f"{value:.1%}"

    def __str__(self) -> str:
        how_often = "" if self.figure == "rounds" else " of the time"
        where = f"in {self.threat} fights, " if self.threat else ""
        return f"{where}{_PHRASES[self.figure]} {self.written(self.target)}{how_often}"


def _log_odds(rate: float) -> float:
    return log((rate + _NEAREST_RATE) / (1 - rate + _NEAREST_RATE))


def parse_goals(text: str) -> list[Goal]:
    """Read goals from a sentence like `EXAMPLE`, or from `severe: death=5%, rounds=4`.

    A threat applies to every later goal, until another threat is named.
    """
    goals, threat = [], None
    with located(f"goal {quoted(text)}"):
        if len(text) > _LONGEST_GOAL:
            raise ScatheError(f"is longer than {_LONGEST_GOAL} characters; split it into several")
        plain = re.sub(r"[\s_]+", " ", text.lower())
        plain = re.sub(r"\bone (?=hero|character|pc|player)", "a ", plain)
        plain = re.sub(r"[a-z]+", lambda found: str(_NUMBER_WORDS.get(found[0], found[0])), plain)
        for clause in re.split(r"\b(?:and|but|while)\b|;|,(?!\d)|(?<!\d),|\.(?!\d)", plain):
            named = _threat(clause)
            threat = named or threat
            if re.search(r"\d", clause) or _figure(clause) or (clause.strip() and not named):
                goals.append(_goal(clause.strip(), threat))
        if not goals:
            raise ScatheError(f"asks for nothing; write it like {EXAMPLE!r}")
    return goals


def _threat(clause: str) -> str | None:
    named = {threat for word in re.findall("[a-z]+", clause) if (threat := nearest(word, BUDGETS, 0.8))}
    if len(named) > 1:
        raise ScatheError(f"{quoted(clause.strip())} names two threats; give each its own goal")
    return next(iter(named), None)


def _figure(clause: str) -> str | None:
    return next((figure for figure, words in _WORDS.items() if re.search(rf"\b({words})\b", clause)), None)


def _goal(clause: str, threat: str | None) -> Goal:
    figure, numbers = _figure(clause), re.findall(rf"[-−]?(?:{_NUMBER})", clause)
    values = [float(number.replace(",", ".").replace("−", "-")) for number in numbers]
    if figure and figure != "rounds" and len(values) == 2 and re.search(r"\d( [a-z ]*\b(in|of) (every )?|/)\d", clause):
        values, clause = [100 * values[0] / max(values[1], 1)], f"{clause} %"
    if figure is None or len(values) != 1:
        raise ScatheError(
            f"{quoted(clause)} should give one number for one of death, wipe, win and rounds; write it like {EXAMPLE!r}"
        )
    _check_words(clause)
    target = _target(figure, values[0], is_percent=bool(re.search("%|per ?cent", clause)))
    return Goal("win", round(1 - target, 12), threat) if figure == "loss" else Goal(figure, target, threat)


def _check_words(clause: str) -> None:
    rest = re.sub(rf"\b({'|'.join(_WORDS.values())})\b", " ", clause)
    words = re.findall(r"at least|at most|up to|[<>≤≥]|[^\W\d]+(?:['’]\w+)?", rest)
    if strange := [word for word in words if not (_FILLER.fullmatch(word) or _threat(word))]:
        raise ScatheError(
            f"{strange[0]!r} cannot be used in a goal; give one target figure for the party, like {EXAMPLE!r}. "
            f"The threats are {', '.join(BUDGETS)}"
        )


def _target(figure: str, value: float, is_percent: bool) -> float:
    if figure == "rounds":
        if is_percent or not 1 <= value <= MAX_ROUNDS:
            raise ScatheError(f"a fight lasts from 1 to {MAX_ROUNDS} rounds; give a number between those")
        return value
    if not is_percent or not 0 <= value <= 100:
        raise ScatheError(f"give the chance of a {figure} as a percentage from 0% to 100%, with the % sign")
    return value / 100
