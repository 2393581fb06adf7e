"""Events told as scenes."""

import re

import pytest
from django.core.management import call_command

from campaign.models import Campaign, Event
from campaign.play import undo, words
from campaign.visible import timeline
from campaign.visible.viewer import viewer_of
from tests.cast import narrate
from tests.exchange.files import exported, imported
from tests.site.reading import source, text

HORROR = "The lid slides off by itself."


def horror(cast, **more):
    """Akra snaps, and Bram holds."""
    cast.do("edit_sheet", cast.akra, trauma=1)
    party = [cast.akra, cast.bram]
    return cast.do("threat", party, [1, 20], entry="corpse", description=HORROR, **more)


def blame(cast, by=None):
    cast.do("snap_response", cast.akra, response="blame", by=by)
    cast.do("blame", cast.akra, [2], bond="Mara", by=by)


def told(viewer, **filters):
    """The actions of each scene that is more than bookkeeping, newest first."""
    page = timeline.scene_page(viewer, timeline.Filters(**filters))
    return [
        [Event.objects.get(id=event.id).action for event in scene.events]
        for scene in page.scenes
        if scene.opening.kind in ("play", "writing")
    ]


WHOLE = ["threat", "threat", "snap_response", "blame"]


@pytest.mark.parametrize("page", ["timeline", "campaign", "home", "search"])
def test_a_horror_for_the_party_is_told_once_with_what_it_led_to(cast, bob, page):
    horror(cast)
    blame(cast)
    urls = {"home": "/", "search": cast.url("timeline") + "?q=mara"}
    html = source(bob.get(urls.get(page) or cast.url(page)))
    assert html.count(HORROR) == 1
    [passage] = re.findall(r'<p class="passage break with-face">(.*?)</p>', html, re.S)
    assert all(part in passage for part in ("Akra", "Mara", "4 to 1"))


def test_an_answer_that_comes_after_other_things_still_joins_its_scene(cast):
    horror(cast)
    narrate(cast, "Dawn comes.")
    cast.do("end_session", typed_dice=True)
    blame(cast, by=cast.ann)
    assert told(cast.viewer(cast.bob)) == [["narration"], WHOLE]


def test_an_answer_in_a_later_game_session_is_a_scene_of_its_own(cast):
    horror(cast)
    cast.do("end_session")
    cast.do("start_session")
    blame(cast)
    assert told(cast.viewer()) == [WHOLE[2:], WHOLE[:2]]


def test_rolls_that_were_asked_for_are_one_scene_without_the_asking(cast, ann):
    cast.do("threat", [cast.akra, cast.bram], ask=True, entry="corpse", description=HORROR)
    cast.do("threat", cast.akra, [20], by=cast.ann)
    [scene, *_] = timeline.lately(cast.viewer(cast.ann), 1)
    assert scene.texts == [HORROR]
    assert ["asks" in line.text for line in scene.lines] == [False, True]


def test_answers_to_a_secret_scene_do_not_show_that_they_have_one_cause(cast):
    horror(cast, audience="gm")
    blame(cast, by=cast.ann)
    assert told(cast.viewer()) == [WHOLE]
    assert told(cast.viewer(cast.ann)) == [["blame"], ["snap_response"]]
    assert told(cast.viewer(cast.bob)) == []


def test_a_characters_timeline_has_only_their_part_of_a_scene(cast):
    horror(cast)
    blame(cast)
    assert told(cast.viewer(), character=cast.bram.id) == [["threat"]]
    assert told(cast.viewer(), key_moments=True) == [WHOLE]


def test_a_scene_that_spans_two_pages_is_told_on_one(cast, monkeypatch):
    monkeypatch.setattr(timeline, "PAGE", 3)
    horror(cast)
    for number in range(4):
        narrate(cast, f"Watch {number}.")
    blame(cast)
    viewer, cursor, seen = cast.viewer(), None, []
    while cursor or not seen:
        scenes, cursor = timeline.scene_page(viewer, timeline.Filters(), before=cursor)
        seen += [event.id for scene in scenes for event in scene.events]
    assert sorted(seen) == sorted(Event.objects.values_list("id", flat=True))


def test_edits_clock_moves_and_an_undo_fold_into_one_line(cast, ann):
    narrate(cast, "Dusk.")
    cast.do("wait", minutes=5)
    horror(cast)
    undo.undo(cast.viewer(), None)
    [newest, _] = re.findall(
        r'class="bookkeeping">\s*<summary>(.*?)<', source(ann.get(cast.url("timeline")))
    )
    assert newest == "1 undo, 1 action taken back, 1 change by hand and 1 step in time"


def test_an_edit_that_someone_has_commented_on_is_not_folded_away(cast, ann):
    [edit] = cast.do("edit_sheet", cast.akra, str=12)
    words.comment(cast.viewer(cast.bob), edit, "Been lifting?")
    assert not timeline.lately(cast.viewer(), 1)[0].is_bookkeeping
    assert "Been lifting?" in text(ann.get(cast.url("timeline")))


def test_a_campaign_played_before_scenes_gains_them(cast):
    horror(cast)
    blame(cast)
    Event.objects.update(led_from=None)
    call_command("reindex")
    assert told(cast.viewer()) == [WHOLE]


def test_an_imported_copy_has_the_same_scenes(cast):
    horror(cast)
    blame(cast)
    imported(exported(cast.viewer()), cast.outsider)
    copy = Campaign.objects.get(creator=cast.outsider)
    assert told(viewer_of(cast.outsider, copy.id)) == [WHOLE]
