from campaign.web.shared.drawing import charts
from tests.site.reading import Page, source


def test_a_long_chart_is_thinned_without_losing_a_marked_point(cast, monkeypatch):
    monkeypatch.setattr(charts, "MOST_PLAIN_POINTS", 5)
    monkeypatch.setattr(charts, "LARGEST_STEPS", 0)
    snaps = []
    for round_ in range(20):
        events = cast.do(
            "threat", cast.akra, [1], entry="tortured" if round_ % 7 == 3 else "corpse"
        )
        snaps += [cast.url("event", event) for event in events if event.mark]
        cast.do("recover", cast.akra, aspect="trauma", points=9)
    chart = charts.chart(cast.viewer(), cast.akra)
    assert [row.url for row in chart.marked] == snaps
    assert (len(snaps), len(chart.rows) + chart.left_out) == (3, 41)
    assert len(chart.rows) <= 9
    assert chart.rows[-1].values == ["5", "5", "5"]


def test_a_long_chart_keeps_its_largest_loss_at_its_true_size(cast, gm, monkeypatch):
    monkeypatch.setattr(charts, "MOST_PLAIN_POINTS", 4)
    monkeypatch.setattr(charts, "LARGEST_STEPS", 1)
    for trauma in (4, 5, 4, 5):
        cast.do("edit_sheet", cast.akra, trauma=trauma)
    [loss] = cast.do("edit_sheet", cast.akra, trauma=1)
    for trauma in (2, 3, 4, 5) + (4, 5) * 8:
        cast.do("edit_sheet", cast.akra, trauma=trauma)
    chart, url = charts.chart(cast.viewer(), cast.akra), cast.url("event", loss)
    assert [row.steps for row in chart.rows if row.url == url] == [[(0, 80)]]
    assert len(chart.rows) <= 7
    tags = Page(source(gm.get(cast.url("chart", cast.akra)))).tags
    assert url in [attrs["href"] for _, attrs in tags if attrs.get("class") == "step"]
