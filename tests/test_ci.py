"""The README's command for the tests is the one that CI runs."""

from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_ci_ends_with_the_readmes_test_command():
    last_line = (ROOT / ".ci/run").read_text("utf-8").splitlines()[-1]
    assert "pytest" in last_line
    assert last_line in (ROOT / "README.md").read_text("utf-8").splitlines()
