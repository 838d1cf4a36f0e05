"""The evidence for a ruleset, as charts and as one HTML file. Importing this waits for numba and matplotlib."""

from scathe.lab.report.charts import charts_of
from scathe.lab.report.evidence import Evidence, Study, gather
from scathe.lab.report.page import page_of
from scathe.rulesets import Ruleset, load_ruleset

__all__ = ["Evidence", "Study", "charts_of", "gather", "page_of", "report_html"]


def report_html(ruleset: Ruleset | None = None) -> str:
    """The usual report on a kind of Toughness or of Soak. Without a ruleset it is on `toughness-balanced`."""
    evidence = gather(Study(ruleset or load_ruleset("toughness-balanced")))
    return page_of(evidence, charts_of(evidence))
