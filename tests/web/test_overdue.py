import pytest

from campaign.play import undo
from campaign.play.undo import Reach
from mechanics.errors import Refused
from tests.site.reading import Page, source, submit, text
from tests.web.test_undo import rows


def akra(cast):
    return cast.state.characters[str(cast.akra.id)]


@pytest.fixture
def cancelled(cast):
    """The cancelling of a ten-minute flight, an hour ago."""
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("snap_response", cast.akra, [1], response="fight")
    timer = next(each for each in akra(cast).prompts if each.action == "calm_down")
    [event] = cast.do("cancel_prompt", cast.akra, prompt=timer.id)
    cast.do("wait", minutes=59)
    return event


def test_a_timer_restored_to_the_past_falls_due_after_the_reversal(cast, cancelled):
    events = undo.undo(cast.viewer(), cancelled)
    assert [each.action for each in events] == ["undo", "calm_down"]
    assert (akra(cast).state, cast.campaign.clock) == (None, 59)
    with pytest.raises(Refused, match="followed from an undo"):
        undo.undo(cast.viewer(), events[1])

    undo.undo(cast.viewer(), None)
    assert (akra(cast).state, cast.campaign.clock) == ("fighting", 0)


def test_undos_are_taken_back_with_what_followed_from_them(cast, gm, cancelled):
    before = rows(cast)
    first, second = undo.undo(cast.viewer(), cancelled), undo.undo(cast.viewer(), None)
    undo.take_back(cast.viewer(), second[0])
    echo, _ = undo.take_back(cast.viewer(), first[0])
    assert rows(cast) == before
    assert undo.latest(cast.campaign).action == "wait"
    assert "Take back" not in text(gm.get(cast.url("event", echo)))


def test_undoing_an_absence_gives_the_activities_that_were_missed(cast, gm):
    [away] = cast.do("mark_away", cast.akra)
    [ending] = cast.do("end_session", activities=2)
    submit(gm, cast.url("undo", away))
    page = text(gm.get(cast.url("timeline")))
    assert "1 event undone." in page
    assert "Akra gets 2 activities more." in page
    assert (akra(cast).activities, undo.latest(cast.campaign)) == (2, ending)

    undo.take_back(cast.viewer(), cast.campaign.events.get(action="undo"))
    assert (akra(cast).activities, akra(cast).away) == (0, True)


def test_the_missed_activity_outlasts_other_undos_and_is_given_once(cast):
    [threat] = cast.do("threat", cast.akra, [1], entry="corpse")
    [away] = cast.do("mark_away", cast.akra)
    [ending] = cast.do("end_session")
    for event, reach in ((away, Reach.ACTION), (threat, Reach.ACTION), (ending, Reach.SINCE)):
        undo.undo(cast.viewer(), event, reach)
        assert akra(cast).activities == 1


def test_an_activity_missed_in_a_downtime_that_is_over_stays_missed(cast):
    [away] = cast.do("mark_away", cast.akra)
    cast.do("end_session")
    cast.do("start_session")
    undo.undo(cast.viewer(), away)
    assert (akra(cast).activities, akra(cast).away) == (0, False)


def test_a_game_session_whose_start_was_undone_links_to_no_recap(cast, gm):
    cast.do("end_session")
    cast.do("start_session")
    undo.undo(cast.viewer(), None)
    timeline = gm.get(cast.url("timeline"))
    assert "Game session 2 (undone)" in text(timeline)
    links = Page(source(timeline)).links
    assert (cast.url("recap", 1) in links, cast.url("recap", 2) in links) == (True, False)
