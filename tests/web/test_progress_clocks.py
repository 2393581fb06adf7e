"""The GM's progress clocks and reminders."""

import json

import pytest

from campaign.play import campaigns, undo
from campaign.store.loading import load
from campaign.store.verifying import disagreements
from campaign.visible.events import see
from mechanics.common.progress_clocks import MOST_CLOCKS
from mechanics.errors import Forbidden, Refused
from mechanics.gametime import CENTURY, DAY, HOUR
from tests.exchange.files import exported, imported
from tests.site.reading import odds, quick, submit, text


def add_clock(cast, name="The ritual", **inputs):
    cast.do("add_clock", name=name, **inputs)
    return cast.state.table.progress_clocks[-1].id


def filled(cast):
    return [clock.filled for clock in cast.state.table.progress_clocks]


def told(cast, events):
    return [see(cast.viewer(), event).summary for event in events]


def test_a_clock_is_made_on_the_screen_ticked_both_ways_and_drawn_for_players(cast, gm, ann):
    assert "Clocks" not in text(gm.get(cast.url("screen"))) + text(ann.get(cast.url("campaign")))
    submit(gm, cast.url("action", "add_clock"), name="The ritual", segments=6)
    [clock] = cast.state.table.progress_clocks
    for by in (1, 1, 1, -1):
        quick(gm, cast.url("action", "tick_clock"), json.dumps({"clock": clock.id, "by": by}))
    assert "The ritual 2 / 6" in text(gm.get(cast.url("screen")))
    assert "The ritual 2 / 6" in text(ann.get(cast.url("campaign")))
    assert "“The ritual” goes back to 2 of 6." in text(ann.get(cast.url("timeline")))
    with pytest.raises(Forbidden):
        cast.do("tick_clock", cast.akra, by=cast.ann, clock=clock.id)


def test_a_clock_goes_past_neither_end_and_a_bad_form_keeps_what_was_typed(cast, gm):
    clock = add_clock(cast, filled=3)
    assert told(cast, cast.do("tick_clock", clock=clock)) == ["The clock “The ritual” is full."]
    with pytest.raises(Refused, match="already full"):
        cast.do("tick_clock", clock=clock)
    url = f"{cast.url('action', 'edit_clock')}?subject={clock}"
    refused = submit(gm, url, name="The rite", segments=3)
    assert "Only 3 segments are there to be filled." in text(refused)
    assert (b"The rite" in refused.content, filled(cast)) == (True, [4])


def test_there_is_a_limit_to_the_clocks(cast):
    cast.do("add_clock", [None] * MOST_CLOCKS, name="Another")
    with pytest.raises(Refused, match="30 clocks at most"):
        add_clock(cast)


def test_a_clock_ticks_with_game_time_and_its_filling_is_on_the_agenda_first(cast, gm):
    cast.do("wait", minutes=HOUR)
    add_clock(cast, unit="days", every=2)
    assert "In 8 days (week 2, day 2, 01:00) “The ritual” fills" in text(gm.get(cast.url("screen")))
    preview = text(odds(gm, cast.url("action", "wait"), {"input-minutes_days": 5}))
    assert "“The ritual” ticks to 2 of 4 (week 1, day 5, 01:00)" in preview
    for minutes, expected in ((2 * DAY - 1, 0), (1, 1), (3 * DAY, 2), (DAY, 3)):
        cast.do("wait", minutes=minutes)
        assert filled(cast) == [expected]


def test_a_century_fills_a_clock_in_one_event_at_the_minute_that_it_filled(cast):
    clock = add_clock(cast, segments=24, unit="hours")
    _, filling = cast.do("wait", minutes=CENTURY)
    assert (filling.minute, filling.mark, filled(cast)) == (24 * HOUR, "moment", [24])
    cast.do("edit_clock", clock=clock, filled=20)
    cast.do("wait", minutes=HOUR)
    assert filled(cast) == [21]


def test_revealing_a_clock_tells_how_it_stands_and_nothing_of_its_past(cast, ann):
    clock = add_clock(cast, "The duke's treason", secret=True)
    cast.do("tick_clock", clock=clock)
    cast.do("edit_clock", clock=clock, name="Unrest", secret=False)
    timeline = text(ann.get(cast.url("timeline")))
    assert "The GM reveals a clock: “Unrest”, at 1 of 4." in timeline
    assert "treason" not in timeline
    cast.do("edit_clock", clock=clock, name="Treason again", secret=True)
    assert "Treason" not in text(ann.get(cast.url("timeline"))) + text(
        ann.get(cast.url("campaign"))
    )


def test_a_reminder_is_the_gms_alone_unless_they_share_it_and_is_told_once(cast, gm, ann):
    submit(gm, cast.url("action", "add_reminder"), text="The ship docks", minutes_hours=5)
    cast.do("add_reminder", text="Market day", minutes=2 * HOUR, secret=False)
    assert "(week 1, day 1, 05:00) The ship docks Secret" in text(gm.get(cast.url("screen")))
    assert "(week 1, day 1, 02:00) Market day" in text(ann.get(cast.url("campaign")))
    assert told(cast, cast.do("wait", minutes=5 * HOUR))[1:] == [
        "Now due on the agenda: “Market day”.",
        "Now due on the GM's own agenda: “The ship docks”.",
    ]
    assert len(cast.do("wait", minutes=DAY)) == 1
    assert "ship" not in text(ann.get(cast.url("timeline")))


def test_a_reminder_needs_a_time_which_can_be_a_date(cast, gm):
    url = cast.url("action", "add_reminder")
    assert "Say when it happens" in text(submit(gm, url, text="The ship docks"))
    submit(gm, url, text="The ship docks", until="week 1, day 3, 06:00")
    assert [each.due for each in cast.state.table.reminders] == [2 * DAY + 6 * HOUR]


def test_rewording_a_reminder_leaves_its_time_and_it_can_be_moved_or_removed(cast, gm):
    cast.do("add_reminder", text="The ship docks", minutes=DAY)
    url = f"{cast.url('action', 'edit_reminder')}?subject={cast.state.table.reminders[0].id}"
    for typed, expected in (
        ({"text": "The ferry docks"}, [("The ferry docks", DAY)]),
        ({"minutes_hours": 2}, [("The ferry docks", 2 * HOUR)]),
        ({"remove": "on"}, []),
    ):
        submit(gm, url, **typed)
        assert [(each.text, each.due) for each in cast.state.table.reminders] == expected


def test_undoing_a_tick_leaves_other_clocks_later_play_and_game_time_alone(cast, gm):
    ritual, guards = add_clock(cast, unit="hours"), add_clock(cast, "The guards")
    [slip] = cast.do("tick_clock", clock=ritual)
    cast.do("tick_clock", clock=guards)
    cast.do("wait", minutes=2 * HOUR)
    cast.do("threat", cast.akra, [3], entry="corpse")
    played = cast.readings()
    assert "ticks to 3 of 4" in text(gm.get(cast.url("undo", slip)))
    reversal, *_ = undo.undo(cast.viewer(), slip)
    assert (filled(cast), cast.state.table.clock, cast.readings()) == ([2, 1], 2 * HOUR, played)
    undo.take_back(cast.viewer(), reversal)
    assert filled(cast) == [3, 1]


def test_undoing_a_move_of_time_puts_back_its_ticks_and_its_reminders(cast):
    add_clock(cast, unit="hours")
    cast.do("add_reminder", text="The ship docks", minutes=HOUR)
    before = cast.state.table
    cast.do("wait", minutes=DAY)
    undo.undo(cast.viewer(), None)
    assert cast.state.table == before


def test_a_reminder_that_is_put_back_after_its_time_is_told_at_once(cast):
    cast.do("add_reminder", text="The ship docks", minutes=HOUR)
    [removal] = cast.do("edit_reminder", reminder=cast.state.table.reminders[0].id, remove=True)
    cast.do("wait", minutes=DAY)
    assert "Now due" in told(cast, undo.undo(cast.viewer(), removal))[-1]
    assert cast.state.table.clock == DAY


def test_a_copy_of_the_campaign_has_them_and_can_undo_them(cast):
    cast.do("edit_clock", clock=add_clock(cast, "Gone"), remove=True)
    add_clock(cast, unit="weeks", secret=True)
    cast.do("add_reminder", text="The ship docks", minutes=DAY)
    cast.do("wait", minutes=8 * DAY)
    file = exported(cast.viewer())
    copy = imported(file, cast.gm)
    assert exported(copy) == file
    undo.undo(copy, None)
    table = load(copy.campaign).state.table
    assert (table.progress_clocks[0].filled, table.reminders[0].text) == (0, "The ship docks")
    assert disagreements(copy.campaign) == []


def test_a_file_whose_clock_is_not_what_its_history_made_is_refused(cast):
    add_clock(cast)
    file = json.loads(exported(cast.viewer()))
    file["campaign"]["progress_clocks"][0]["filled"] = 2
    with pytest.raises(Refused, match="do not add up to what it says of The ritual"):
        imported(file, cast.gm)


def test_clocks_outlast_a_change_of_game(cast):
    cast.campaign_id = campaigns.begin(cast.gm, "Undecided", "bright-future").campaign.id
    add_clock(cast, filled=1)
    campaigns.change_game(cast.viewer(), "agents")
    assert filled(cast) == [1]
