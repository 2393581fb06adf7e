"""The timeline, writing, recaps, charts, the home page and the digest."""

import re

import pytest
from django.core.management import call_command

from campaign.models import ChartPoint, SearchText
from campaign.play import undo, words
from tests.cast import Browserless, Cast, narrate
from tests.site.reading import Page, source, text


def test_the_timeline_is_newest_first_under_game_sessions_and_downtimes(cast, ann):
    cast.do("end_session", title="The crypt")
    cast.do("tend_bond", cast.akra, by=cast.ann, bond="Mara")
    cast.do("start_session")
    order = (
        "Game session 2 .*Downtime after game session 1 .*Mara.*Game session 1: The crypt .*joins"
    )
    assert re.search(order, text(ann.get(cast.url("timeline"))))


def test_the_cursor_walks_the_whole_history_once_while_it_grows(cast, ann):
    for number in range(120):
        narrate(cast, f"Line {number}.", audience="gm" if number % 6 == 5 else "everyone")
    seen, link = [], ""
    while link is not None:
        response = ann.get(cast.url("timeline") + link)
        seen += map(int, re.findall(r"Line (\d+)\.", text(response)))
        link = next((each for each in Page(source(response)).links if "before=" in each), None)
        narrate(cast, "Meanwhile.")
    assert seen == [number for number in range(119, -1, -1) if number % 6 != 5]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("q=STRASSE", {"Straße"}),
        ("q=100%25", {"100%"}),
        ("q=akra+snaps", {"nerve goes"}),
        ("q=_", set()),
        ("key=on", {"nerve goes"}),
        ("kind=writing", {"Straße", "100%"}),
        ("session=2", {"100%"}),
        ("character={bram}", {"holds steady"}),
        ("session=x&character=7", set()),
    ],
)
def test_filters_and_search_live_in_the_url(cast, ann, query, found):
    narrate(cast, "Down the Straße.")
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("threat", cast.bram, [20], entry="corpse")
    cast.do("end_session")
    cast.do("start_session")
    narrate(cast, "It is 100% true.")
    page = text(ann.get(f"{cast.url('timeline')}?{query.format(bram=cast.bram.id)}"))
    assert {
        each for each in ("Straße", "100%", "nerve goes", "holds steady") if each in page
    } == found


def test_a_recap_has_the_gms_words_and_what_changed_for_each_character(cast, ann):
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("snap_response", cast.akra, response="blame")
    cast.do("blame", cast.akra, [1], bond="Mara")
    cast.do("end_session", title="The cell", recap="It went badly.")
    cast.do("recuperate", cast.akra, trauma=3)
    words.write(cast.viewer(cast.ann), words.Writing("Never again.", session=1))
    order = "The cell.*It went badly.*Akra Trauma 5 → 0 .*nerve goes.*on Mara, and.*Never again"
    assert re.search(order, text(ann.get(cast.url("recap", 1))))


def test_chart_points_and_search_text_can_be_rebuilt_from_the_events(cast):
    cast.do("threat", [cast.akra, cast.bram], [1, 1], entry="tortured")
    undo.undo(cast.viewer(), cast.bram.events.latest("seq"), undo.Reach.CHARACTER)

    def indexed():
        points = ChartPoint.objects.values_list("seq", "bond", "mark", "scores")
        return sorted(map(str, [*points, *SearchText.objects.values_list("seq", "text")]))

    before = indexed()
    ChartPoint.objects.all().delete()
    SearchText.objects.update(text="")
    call_command("reindex")
    assert indexed() == before


@pytest.mark.parametrize(("steps", "shown"), [(-2, "9 −3 = 6"), (1, "9 3 = 12")])
def test_a_die_that_is_taken_off_shows_its_minus(db, steps, shown):
    cast = Cast.assemble("willpower", sheet={"will": 16, "training": "broad"})
    [event] = cast.do("check", cast.akra, [9, 3], steps=steps)
    assert shown in text(Browserless(cast.ann).get(cast.url("scene_details", event)))
