"""Finding house rules by simulation. Importing this loads numba, which is slow."""

from scathe.lab.tuning.from_files import tuner_for
from scathe.lab.tuning.goals import Goal, parse_goals
from scathe.lab.tuning.result import Tuning
from scathe.lab.tuning.trials import Figures
from scathe.lab.tuning.tuner import DIAL, Tuner

__all__ = ["DIAL", "Figures", "Goal", "Tuner", "Tuning", "parse_goals", "tuner_for"]
