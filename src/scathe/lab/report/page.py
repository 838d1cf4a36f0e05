"""The report as one HTML file that needs nothing else."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from scathe.lab.report.evidence import Evidence, SoakEvidence
from scathe.lab.report.simulated_evidence import FIGHTS
from scathe.lab.tuning.feature_worths import WORTH_LEVELS
from scathe.lab.tuning.landed_blows import FROM_LEVEL
from scathe.lab.tuning.suites import MARTIAL, THREATS, WHOLE
from scathe.rulesets.explaining import summary_of
from scathe.rulesets.reference import ladder_table, reference_tables
from scathe.wording import with_minus_sign


def page_of(evidence: Evidence | SoakEvidence, charts: dict[str, str]) -> str:
    templates = Environment(loader=PackageLoader("scathe.lab.report", ""), autoescape=True, undefined=StrictUndefined)
    templates.filters["signed"] = lambda value, form=".1f": with_minus_sign(format(value, f"+z{form}"))
    ruleset = evidence.study.ruleset
    return templates.get_template(f"{ruleset.family}.html").render(
        vars(evidence),
        title=ruleset.title,
        charts=charts,
        rules=summary_of(ruleset),
        tables={"The ladder": ladder_table(ruleset), **reference_tables(ruleset)},
        martial=MARTIAL,
        casters=WHOLE,
        from_level=FROM_LEVEL,
        threats=THREATS,
        fights=FIGHTS,
        worth_levels=WORTH_LEVELS,
    )
