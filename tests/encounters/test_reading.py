import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe import Combatant, ScatheError, load_day, load_encounter, load_ruleset, odds, read_encounter
from scathe.encounters import example_names
from scathe.files import decode
from tests.making import foe, full_blocks, hero

CLEAN = """\
name = "Zoë’s stand"
rules = "toughness"
[[combatant]]
name = "Zoë"
side = "party"
level = 3
ac = 18
attack = [{ bonus = 5, damage = "1d8+4", type = "fire", traits = ["deadly-d10"], plus = { cold = "1d8-1" } }]
[[combatant]]
name = "Ogre"
side = "foes"
level = 3
ac = 17
weaknesses = { fire = 5 }
"""


def written(tmp_path, text, name="fight.toml", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("1d8+4", "1D8 + 4"),
        ("1d8+4", "d8+4"),
        ("1d8+4", "4 + 1d8"),
        ("1d8-1", "1d8–1"),
        ("1d8-1", "1d8 − 1"),
        ("bonus = 5", 'bonus = "+5"'),
        ("bonus = 5", "bonus = 5.0"),
        ('"fire"', '" Fire"'),
        ("fire = 5", 'FIRE = "+5"'),
        ('["deadly-d10"]', '["Deadly d10"]'),
        ('["deadly-d10"]', '"deadly 1d10"'),
        ('"party"', '"Party "'),
        ('"party"', '"+par ty"'),
        ('"toughness"', '"Toughness"'),
        ("ac =", "AC ="),
        ("\n", "\r\n"),
    ],
)
def test_a_value_as_people_type_it_reads_as_the_clean_one(tmp_path, clean, typed):
    assert load_encounter(written(tmp_path, CLEAN.replace(clean, typed))) == load_encounter(written(tmp_path, CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_editors_save_it_reads_as_the_clean_one(tmp_path, encoding):
    assert load_encounter(written(tmp_path, CLEAN, encoding=encoding)) == load_encounter(written(tmp_path, CLEAN))


@pytest.mark.parametrize(
    "copied",
    [CLEAN.replace("\n", "\r"), f"```toml\n{CLEAN}\n```\n", CLEAN.replace(" = ", "\N{NO-BREAK SPACE}= ")],
    ids=["old Mac line ends", "from a chat", "from a web page"],
)
def test_a_file_as_people_copy_it_reads_as_the_clean_one(tmp_path, copied):
    assert load_encounter(written(tmp_path, copied)) == load_encounter(written(tmp_path, CLEAN))


@given(st.text(st.characters(categories=["L", "P", "S"]), max_size=30))
def test_utf8_is_never_taken_for_another_encoding(name):
    assert decode(f'name = "{name}"'.encode()) == f'name = "{name}"'


@pytest.mark.parametrize(
    ("clean", "faulty", "message"),
    [
        ("level = 3\nac = 18", "level = \nac = 18", r"not valid TOML.*line 6"),
        ("ac = 18", "defence = 18", r"combatant 1 \('Zoë'\).*unknown key 'defence'; did you mean 'defense'"),
        ("ac = 18", "", r"'Zoë'.*'ac' is missing.*add a line"),
        ("ac = 18", 'ac = "high"', r"ac: 'high' is not a whole number"),
        ("ac = 18", "ac = true", r"ac: True is not a whole number"),
        ("ac = 18", "ac = 18\nAC = 19", r"given twice"),
        ('"toughness"', '"tuffness"', r"rules: unknown ruleset 'tuffness'; did you mean 'toughness'"),
        ('"foes"', '"party"', r"two sides"),
        ('side = "foes"', "", r"combatant 2.*side: is missing"),
        ('"Ogre"', '"zoë"', r"two combatants are named"),
        ("1d8+4", "999999d999999", r"attack 1, damage.*1 to 100 dice"),
        ("1d8+4", "1d8 4", r"is not dice"),
        ("ac = 17", "ac = 17\ncount = 1000000000", r"count: 1000000000.*20000"),
        ("fire = 5", "fire = 5, Fire = 3", r"spelt two ways"),
        ('"toughness"', repr("long" * 100), r"unknown ruleset"),
        ("fire = 5", "fier = 5", r"did you mean 'fire'"),
        ("deadly-d10", "deadly", r"like 'deadly-d10'"),
        ('rules = "toughness"', "[options]\nfifth = true", r"unknown key 'fifth'"),
        ('rules = "toughness"', "[tactics.orcs]", r"unknown side 'orcs'"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cure(tmp_path, clean, faulty, message):
    with pytest.raises(ScatheError, match=rf"fight\.toml: .*{message}"):
        load_encounter(written(tmp_path, CLEAN.replace(clean, faulty)))


def test_a_key_that_the_ruleset_does_not_use_is_kept_and_ignored():
    made = read_encounter({"rules": "soak", "options": {"fifth_outcome": True}, "combatant": [hero(will=3), foe()]})
    assert (made.combatants[0].will, made.under("toughness").ruleset.title) == (3, "toughness")


def test_house_rules_extend_a_chain_and_the_encounter_overrides_them(tmp_path):
    written(tmp_path, 'extends = "toughness"\n[options]\nlethality = 2\nimpairment = "none"', "base.toml")
    written(tmp_path, 'extends = "base.toml"\nladder = [{ from = -99, drop = "dead" }]', "ours.toml")
    made = load_encounter(written(tmp_path, CLEAN.replace('"toughness"', '"ours.toml"')), options={"lethality": "+3"})
    assert made.ruleset.title == "ours (lethality=3, impairment=none)"
    assert odds(made, "Zoë", "Ogre").outcomes["dead"] == pytest.approx(0.45)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "ours.toml"', "cycle"),
        ("[options]\nlethality = 1", "extends: is missing"),
        ('extend = "soak"', "did you mean 'extends'"),
        ('extends = "soak"\nladder = [{ from = 5, hits = 1 }, { from = 5, hits = 2 }]', "ladder 2: 'from' must rise"),
        ('extends = "soak"\nladder = [{ from = 5, bruised = 1 }]', "soak has no 'bruised'"),
        (CLEAN, "is an encounter"),
    ],
)
def test_faulty_house_rules_are_refused(tmp_path, text, message):
    with pytest.raises(ScatheError, match=rf"ours\.toml: .*{message}"):
        load_ruleset(written(tmp_path, text, "ours.toml"))


def test_without_a_folder_no_file_is_opened(tmp_path):
    path = written(tmp_path, 'extends = "soak"', "ours.toml")
    with pytest.raises(ScatheError, match="unknown ruleset"):
        read_encounter({"rules": str(path), "combatant": [hero(), foe()]})


@pytest.mark.parametrize("name", example_names())
def test_each_example_loads_by_name(name):
    assert all("party" in each.sides for each in load_day(name))


@given(full_blocks)
def test_a_stat_block_reads_back_as_it_is_written(block):
    combatant = Combatant.read(block | {"name": "Any"})
    assert Combatant.read(combatant.as_table()) == combatant


anything = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "bonus", "fire"]), inner),
    max_leaves=4,
)


@given(st.sampled_from([*Combatant.keys_known(), "from", "pick", "adjust"]), anything, st.booleans())
def test_any_value_is_either_taken_or_refused_in_words(key, value, on_top):
    table = {"combatant": [hero(**{key: value}), foe()]}
    if on_top:
        table = {"combatant": [hero(), foe()], ["options", "tactics", "rules", "combatant"][len(key) % 4]: value}
    try:
        assert len(read_encounter(table).sides) == 2
    except ScatheError as error:
        assert str(error)


def test_a_day_file_names_its_encounters_with_either_slash(tmp_path):
    (tmp_path / "fights").mkdir()
    written(tmp_path / "fights", CLEAN)
    day = written(tmp_path, r"encounters = ['fights\fight.toml', 'fights/fight.toml']", "day.toml")
    assert [each.name for each in load_day(day)] == ["Zoë’s stand"] * 2


@pytest.mark.parametrize(
    ("clean", "typed", "cure"),
    [
        ("bonus = 5", "bonus = 5, hp = 9", "'hp' does not go here; it is the combatant's"),
        ('rules = "toughness"', "lethality = 2", r"under a line that says \[options\]"),
        ('rules = "toughness"', '[options]\nrules = "soak"', r"above \[options\]"),
        ("ac = 17", "ac = 17\n[[attack]]", r"write \[\[combatant.attack\]\]"),
        ("ac = 17", "con = 2", "did you mean 'constitution'"),
        ('type = "fire"', 'damage_type = "fire"', "did you mean 'type'"),
        ('"1d8+4"', '"1d8+4 Slashing"', 'type = "slashing"'),
        ("{ fire = 5 }", '"fire 5"', "like { cold = 5 }"),
        ('"Ogre"', "7", "text, in quotes"),
        ("ac = 17", "important = True", "lower case"),
    ],
)
def test_a_common_slip_is_told_its_own_cure(tmp_path, clean, typed, cure):
    with pytest.raises(ScatheError, match=cure):
        load_encounter(written(tmp_path, CLEAN.replace(clean, typed)))


@pytest.mark.parametrize(
    ("text", "cure"), [("lethality = 2", "under a line"), ("[options]\nladder = [{ from = 1 }]", "move it above")]
)
def test_a_house_rule_on_the_wrong_side_of_the_options_is_told_where_to_go(tmp_path, text, cure):
    with pytest.raises(ScatheError, match=cure):
        load_ruleset(written(tmp_path, f'extends = "soak"\n{text}'))


def test_a_files_ending_can_be_left_off_unless_that_names_an_example_or_a_preset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine", "ambush"):
        written(tmp_path, CLEAN, f"{name}.toml")
    for name in ("ours", "soak"):
        written(tmp_path, 'extends = "toughness"', f"{name}.toml")
    assert (load_encounter("mine").name, load_encounter("ambush").name) == ("Zoë’s stand", "Ambush at the ford")
    assert (load_ruleset("ours").family, load_ruleset("soak").family) == ("toughness", "soak")


def test_a_typed_strike_without_damage_is_pointed_out():
    fight = read_encounter({"combatant": [hero(), foe(attack=[{"name": "Axe", "bonus": 5}])]})
    assert fight.conversions() == {"Foe": ["Axe has no damage, so it does nothing"]}


def test_a_folder_is_called_one_and_hides_no_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("fights", "ambush"):
        (tmp_path / name).mkdir()
    assert load_encounter("ambush").name == "Ambush at the ford"
    with pytest.raises(ScatheError, match=r"is a folder; .* fights/\*.toml"):
        load_day("fights")
