"""Exported logs hold users' text as text."""

import json

import pytest

from scathe.table.views.log_export import as_json_lines, as_markdown
from tests.table.cast import table


@pytest.mark.parametrize("control", ["\x1b", "\x07", "\x7f", "\x9b"])
def test_an_export_holds_no_character_that_could_steer_a_terminal(control):
    with table() as t:
        t.do("note", text=(text := f"a{control}2Jb"))
        markdown, json_lines = as_markdown(t), as_json_lines(t)
    assert control not in markdown + json_lines
    assert "2Jb" in markdown
    assert json.loads(json_lines.splitlines()[-1])["text"] == text
