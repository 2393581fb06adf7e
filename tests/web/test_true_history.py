"""Recaps, charts, headings and books agree with the scenes that they are made from."""

import re

import pytest

from campaign.play import undo, words
from campaign.store import indexes
from campaign.web.history.recaps import recap
from campaign.web.shared.drawing.charts import chart
from tests.cast import narrate
from tests.site.reading import source, text


def next_session(cast):
    cast.do("end_session")
    return cast.do("start_session")[0]


def headings(cast, client):
    html = source(client.get(cast.url("timeline")))
    titles = (
        " ".join(re.sub("<[^>]+>", " ", h).split()) for h in re.findall("(?s)<h2.*?</h2>", html)
    )
    return [title for title in titles if "ame session" in title]


def test_a_secret_loss_is_not_added_to_the_next_public_one(cast, ann):
    next_session(cast)
    cast.do("edit_sheet", cast.akra, trauma=3, audience="gm")
    cast.do("edit_sheet", cast.akra, trauma=2)
    assert "Trauma 3 → 2" in text(ann.get(cast.url("recap", 2)))
    [(*_, [shift])] = recap(cast.viewer(), 2).costs
    assert shift.runs == [("5", "2")]
    steps = [chart(cast.viewer(user), cast.akra).rows[-1].steps for user in (cast.ann, cast.gm)]
    assert steps[0] == steps[1] != []


def test_a_secret_loss_between_two_public_ones_is_in_neither(cast, ann):
    next_session(cast)
    for trauma, audience in ((4, "everyone"), (3, "gm"), (2, "everyone")):
        cast.do("edit_sheet", cast.akra, trauma=trauma, audience=audience)
    assert "Trauma 5 → 4, 3 → 2" in text(ann.get(cast.url("recap", 2)))


def test_a_roll_that_is_made_in_the_next_game_session_is_told_once(cast, ann):
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="The well.")
    next_session(cast)
    cast.do("threat", cast.akra, [20], by=cast.ann)
    pages = (
        cast.url("timeline"),
        cast.url("chronicle"),
        cast.url("recap", 1),
        cast.url("recap", 2),
    )
    assert [text(ann.get(url)).count("The well.") for url in pages] == [1, 1, 1, 0]


def test_a_snap_that_is_answered_in_the_next_game_session_is_told_once(cast, ann):
    cast.do("threat", cast.akra, [1], entry="tortured", description="The well.")
    next_session(cast)
    [answer] = cast.do("snap_response", cast.akra, response="freeze")
    words.give_account(cast.viewer(), answer, "She stops.")
    recaps = " ".join(text(ann.get(cast.url("recap", number))) for number in (1, 2))
    for page in (recaps, *(text(ann.get(cast.url(name))) for name in ("timeline", "chronicle"))):
        assert (page.count("The well."), page.count("She stops.")) == (1, 1)


@pytest.mark.parametrize("stored_before", [False, True])
def test_taking_back_an_undo_across_game_sessions_keeps_the_headings(cast, ann, stored_before):
    [ending] = cast.do("end_session")
    narrate(cast, "A quiet week.")
    cast.do("start_session")
    cast.do("threat", cast.akra, [1], entry="corpse")
    before = headings(cast, ann)
    reversal, *_ = undo.undo(cast.viewer(), ending)
    entry = narrate(cast, "Meanwhile.")
    undo.take_back(cast.viewer(), reversal)
    if stored_before:
        cast.campaign.events.filter(seq__gte=entry.seq).update(session=1)
        indexes.rebuild(cast.campaign)
    narrate(cast, "Afterwards.")
    assert before == ["Game session 2", "Downtime after game session 1", "Game session 1"]
    assert headings(cast, ann) == before


def test_the_title_page_has_the_date_of_a_game_session_entered_afterwards(cast, ann):
    cast.do("end_session")
    cast.do("enter_later", day="2019-03-14")
    next_session(cast)
    assert "March 2019" in text(ann.get(cast.url("chronicle")))


def test_an_answer_to_a_secret_opens_alone(cast, ann):
    cast.do("threat", cast.akra, [1], entry="tortured", description="The well.", audience="gm")
    [answer] = cast.do("snap_response", cast.akra, response="blame", by=cast.ann)
    [blame] = cast.do("blame", cast.akra, [2], bond="Mara", by=cast.ann)
    for url in (
        cast.url("event", blame),
        cast.url("scene_details", blame),
        cast.url("timeline") + "?q=mara",
    ):
        response = ann.get(url)
        page = source(response)
        said = [each in page for each in (str(blame.id), str(answer.id), "The well.")]
        assert (response.status_code, said) == (200, [True, False, False])
