def test_a_search_for_a_class_finds_an_imported_hero_of_that_class(gm, real_data):
    batch = gm.upload("kyra.json", (real_data / "foundry-pc" / "kyra-level-1.json").read_bytes())
    gm.change("/imports/keep", batch=batch, to="library")
    assert "Kyra" in gm.sees("/library", q="cleric")
    assert "Kyra" not in gm.sees("/library", q="wizard")
