"""The evidence for a ruleset, as charts and as one HTML file. Importing this waits for numba and matplotlib."""

from scathe.lab.report.charts import charts_of
from scathe.lab.report.evidence import Evidence, Study, gather
from scathe.lab.report.page import page_of
from scathe.rulesets import Ruleset, load_ruleset

__all__ = ["Evidence", "Study", "charts_of", "gather", "page_of", "report_html"]


def report_html(ruleset: Ruleset | None = None) -> str:
    """The usual report, on `ruleset` if it is a kind of Toughness and on `toughness-balanced` otherwise."""
    studied = ruleset if ruleset and ruleset.family == "toughness" else load_ruleset("toughness-balanced")
    evidence = gather(Study(studied))
    return page_of(evidence, charts_of(evidence))
