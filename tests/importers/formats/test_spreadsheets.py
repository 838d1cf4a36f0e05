import csv
import io
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from scathe.importers.exporting import FORMS, exported
from scathe.importers.formats.spreadsheets.formula_guard import guarded, unguarded
from scathe.importers.formats.spreadsheets.headings import column
from scathe.library import built_in
from scathe.roster.attacks import Attack
from scathe.roster.combatant import Combatant
from tests.importers.actors import foundry_lurker, read, read_all, refusal

CLEAN = "name,side,level,ac,hp,attack,bonus,damage,type\nBrannoc,party,3,20,44,Longsword,12,1d8+4,slashing\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace("type", "type,hardness").replace("slashing", "slashing,—") + "Total,,3,20,44",
        "".join(f"| {row.replace(',', ' | ')} |\n" for row in CLEAN.replace("\n", "\n---,---\n", 1).splitlines()),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("party", "Party.").replace("44", "４４").replace("slashing", "ｓｌａｓｈｉｎｇ"),
        CLEAN.replace(",", ";").replace("44", "44,00"),
        "sep=,\nOur party,,\n\n" + CLEAN.replace("\n", "\r\n\r\n") + ",,,,\n",
        "Character,Team,Lvl,Armor Class,Hit Points,Weapon,To Hit,Damage\n"
        "Brannoc, Party,3,20.0,44,Longsword,+12,1D8 + 4 Slashing",
        "name,side,level,ac,hp,attack 1\nBrannoc,party,3,20,44,Longsword +12 1d8+4 slashing",
    ],
)
def test_a_sheet_as_people_type_it_reads_as_a_clean_one(content):
    assert read(content).as_table() == read(CLEAN).as_table()


def test_lists_second_attacks_and_the_gms_own_columns():
    row = read(
        'name,ac,resistances,attack 2,bonus 2,bonus,Player\nGolem,20,"physical 5 (except silver), fire 2",Rock,7,9,Sam'
    )
    assert (row.resistances, row.resistance_exceptions) == ({"physical": 5, "fire": 2}, {"physical": ("silver",)})
    assert [(each.name, each.bonus) for each in row.attack] == [("Strike", 9), ("Rock", 7)]
    assert (row.abilities[0].name, row.abilities[0].text) == ("Player", "Sam")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,ac,inititive\nA,15,2", "did you mean 'initiative'"),
        ("name,ac,armor class\nA,15,16", "mean the same"),
        ("name,ac,Str\nA,15,13", "looks like a score"),
        ("name,ac\n", "no rows"),
        ("name,ac,hp\nA,15,1.000", "'1.000' is not a whole number"),
        ("name,ac,weaknesses\nA,15,fire", "'fire' has no amount"),
        ("who,level,ac,hp\nA,1,15,9", "no column is headed 'name'"),
        ("name,ac\nA,15,16", "more cells"),
        ("name,ac,hp\nA,,9", "row 2: A: has no 'ac'"),
        ('name,ac\n"A,15', "cut off"),
    ],
)
def test_what_is_doubtful_is_refused_with_its_cause(content, cause):
    assert cause in refusal(content)


def test_one_bad_row_spoils_no_other():
    imported = read_all("name,ac,Str\nA,high,1\nB,15,12")
    assert [each.name for each in imported.combatants] == ["B"]
    assert "row 2: A: ac: 'high' is not a whole number" in imported.refusals[0]


@pytest.mark.parametrize("form", FORMS)
def test_an_export_imports_unchanged(form):
    combatants = [read(foundry_lurker()), *map(built_in, ("warpriest 9", "horde", "elite caster 3"))]
    again = read_all(exported(combatants, form), f"export.{form}")
    assert [each.model_dump() for each in again.combatants] == [each.model_dump() for each in combatants]


@given(st.text("=+-@'\",;<&é1a", min_size=1, max_size=8), st.sampled_from(sorted(FORMS)))
def test_any_name_survives_an_export(name, form):
    assert read(exported([built_in("knight").changed(name=name)], form)).name == name


def test_a_name_like_a_formula_stays_text():
    knight = [built_in("knight").changed(name="=1+1")]
    assert list(csv.reader(io.StringIO(exported(knight, "csv").decode())))[1][0] == "'=1+1"
    assert b"<f>" not in ZipFile(io.BytesIO(exported(knight, "xlsx"))).read("xl/worksheets/sheet1.xml")
    assert b'"string"><text:p>=1+1<' in ZipFile(io.BytesIO(exported(knight, "ods"))).read("content.xml")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("+2", "+2"),
        ("-1.5", "-1.5"),
        ("-1+1", "'-1+1"),
        ("@A", "'@A"),
        ("\t=A", "'\t=A"),
        ("'+2", "''+2"),
        ("'A", "'A"),
    ],
)
def test_only_text_that_could_be_a_formula_is_guarded(text, cell):
    assert (guarded(text), unguarded(cell)) == (cell, text)


def test_a_plain_number_that_an_earlier_export_guarded_is_read():
    assert read("name,ac\n'+2,15").name == "+2"


def test_a_comma_may_mark_thousands():
    assert read('name,ac,hp\nA,15,"1,200"').hp == 1200


def workbook(change=lambda book, sheet: None, rows=(["name", "ac", "con"], ["A", 15])):
    content = io.BytesIO()
    with Workbook(content) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        change(book, sheet)
    return content.getvalue()


def test_a_csv_export_that_was_saved_as_a_workbook_loses_its_apostrophes():
    rows = list(csv.reader(io.StringIO(exported([built_in("knight").changed(name="=1+1")], "csv").decode("utf-8-sig"))))
    assert read(workbook(rows=rows)).name == "=1+1"


def test_a_stray_value_far_away_is_refused_but_stray_formatting_is_not():
    assert "far outside" in refusal(workbook(lambda _, sheet: sheet.write("XFD1000000", "x")))
    assert (
        read(workbook(lambda book, sheet: sheet.write_blank("XFD1000000", None, book.add_format({"bold": 1})))).ac == 15
    )


def test_the_limit_on_cells_holds_for_ods_too(monkeypatch):
    monkeypatch.setattr("scathe.importers.formats.spreadsheets.workbooks._MAX_CELLS", 10)
    assert "far outside" in refusal(exported([built_in("knight")], "ods"))


def test_a_failed_formula_is_refused_and_not_taken_for_a_blank():
    assert "'#REF!' is not a whole" in refusal(
        workbook(lambda _, sheet: sheet.write_formula("C2", "=X", None, "#REF!"))
    )


def test_a_workbook_that_is_cut_off_or_has_only_headings_is_refused():
    assert "save it again" in refusal(workbook()[:500])
    assert "a row under them" in refusal(workbook(rows=[["name", "ac"]]))


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("Total,18,30", ["Total"]),
        ("Ada,15,20\nTotal,18,30", ["Ada", "Total"]),
        ("Ada,15,20\nBo,16,25\nTotal,31,45", ["Ada", "Bo"]),
        ("Ada,15,20\nBo,16,25\nTotals:,,45", ["Ada", "Bo"]),
    ],
)
def test_a_row_named_total_is_passed_over_only_if_it_holds_the_sums(rows, names):
    imported = read_all(f"Name,AC,HP\n{rows}")
    assert ([combatant.name for combatant in imported.combatants], imported.refusals) == (names, [])


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_exported_combatant_named_total_is_read_back(form):
    twins = [Combatant.read({"name": name, "ac": 15, "defense": 12}) for name in ("Ada", "Total")]
    assert read_all(exported(twins, form)).combatants == twins


def test_every_key_of_a_stat_block_and_of_an_attack_can_head_a_column():
    keys = Combatant.keys_known()
    assert [column(key).key for key in keys] == list(keys)
    assert [column(f"attack 2 {key}")[1:] for key in Attack.keys_known()] == [
        ("attack", 2, key) for key in Attack.keys_known()
    ]
