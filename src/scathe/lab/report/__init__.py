"""The evidence for a ruleset, as charts and as one HTML file. Importing this loads numba and matplotlib."""

from scathe.lab.report.charts import charts_of
from scathe.lab.report.evidence import Evidence, Study, gather
from scathe.lab.report.page import page_of
from scathe.rulesets import Ruleset, load_ruleset

__all__ = ["Evidence", "Study", "charts_of", "gather", "page_of", "report_html"]


def report_html(ruleset: Ruleset | None = None) -> str:
    """The default report on a Toughness or Soak ruleset. With no ruleset, it reports on `toughness-balanced`."""
    evidence = gather(Study(ruleset or load_ruleset("toughness-balanced")))
    return page_of(evidence, charts_of(evidence))
