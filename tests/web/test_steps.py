import re
from html import unescape

import pytest

from mechanics.gametime import DAY, HOUR, WEEK
from tests.cast import Browserless, Cast
from tests.site.reading import source, text

NEXT_DUE = "Until the next thing due"


def steps_on_the_screen(cast):
    page = source(Browserless(cast.gm).get(cast.url("screen")))
    found = re.findall(r'action="([^"]*/time/[^"]*)".*?<button.*?>\s*(.*?)\n', page, re.DOTALL)
    return {label: unescape(address) for address, label in found}


@pytest.mark.parametrize(
    ("now", "label", "end"),
    [
        (10, "+1 hour", 70),
        (DAY + 9 * HOUR, "This evening", DAY + 18 * HOUR),
        (22 * HOUR, "Next morning", DAY + 8 * HOUR),
        (DAY + 2 * HOUR, "Next morning", DAY + 8 * HOUR),
        (8 * HOUR, "Next morning", DAY + 8 * HOUR),
    ],
)
def test_a_step_goes_where_its_words_say(cast, gm, now, label, end):
    cast.do("wait", minutes=now)
    gm.post(steps_on_the_screen(cast)[label])
    assert cast.campaign.clock == end


def test_a_step_that_would_go_nowhere_is_not_offered(cast):
    cast.do("wait", minutes=18 * HOUR)
    assert list(steps_on_the_screen(cast)) == ["+1 hour", "Next morning"]


def test_the_clock_can_be_moved_to_the_next_thing_due(db):
    cast = Cast.assemble("highwayman", sheet={"psychosis": 30})
    cast.do("add_disorder", cast.akra, kind="custom_minor", name="Counting")
    Browserless(cast.gm).post(steps_on_the_screen(cast)[NEXT_DUE])
    assert cast.campaign.clock == WEEK
    assert cast.state.characters[str(cast.akra.id)].prompts


def test_a_reminder_set_in_another_tab_is_not_passed_unseen(cast, gm):
    cast.do("add_reminder", text="The ship docks", minutes=DAY)
    stale = steps_on_the_screen(cast)[NEXT_DUE]
    cast.do("add_reminder", text="The watch changes", minutes=HOUR)
    assert gm.post(stale).status_code == 422
    gm.post(steps_on_the_screen(cast)[NEXT_DUE])
    assert cast.campaign.clock == HOUR


def test_a_second_click_or_a_second_tab_does_not_pass_another_night(cast, gm):
    address = steps_on_the_screen(cast)["Next morning"]
    answers = [gm.post(address, {"once": key}) for key in ("first", "first", "other tab")]
    assert [each.status_code for each in answers] == [302, 302, 422]
    assert "no time has passed. It is week 1, day 1, 08:00." in text(answers[-1])
    assert cast.campaign.clock == 8 * HOUR


def test_a_stale_button_works_only_if_it_still_ends_where_it_said(cast, gm):
    stale = steps_on_the_screen(cast)
    cast.do("wait", minutes=5)
    assert gm.post(stale["+1 hour"]).status_code == 422
    assert gm.post(stale["This evening"] + "x").status_code == 422
    gm.post(stale["This evening"])
    assert cast.campaign.clock == 18 * HOUR
