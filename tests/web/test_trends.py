from tests.site.reading import text


def test_the_gm_screen_charts_each_score_that_moved_with_its_name_and_numbers(cast, gm):
    assert "Lately:" not in text(gm.get(cast.url("screen")))
    for trauma, unnatural in ((4, 2), (1, 5)):
        cast.do("edit_sheet", cast.akra, trauma=trauma, unnatural=unnatural)
    screen = text(gm.get(cast.url("screen")))
    assert "Akra's chart. Lately: Trauma 5 → 1 Unnatural 5 → 2 → 5 Actions" in screen
    assert "Bram's chart" not in screen
