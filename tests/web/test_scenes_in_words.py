import re

import pytest

from campaign.models import Event, Link, PlannedScene
from campaign.play import pages, planning, showing, undo
from campaign.visible import timeline
from tests.cast import Browserless
from tests.exchange.files import exported, imported
from tests.site.reading import IN_DIALOG, Page, form_in, source, submit, text

WORDS = {"text": "Water drips in [[The crypt]].", "notes": "[[Old Joss]] is behind the door."}


@pytest.fixture
def world(cast):
    kinds = {"The crypt": "place", "Old Joss": "person", "A letter": "handout"}
    return {
        name: pages.create(cast.viewer(), pages.NewPage(name, kind, audience="gm"))
        for name, kind in kinds.items()
    }


def write(cast, gm, title="Joss waits", **fields):
    assert submit(gm, cast.url("plan_words"), title=title, **fields).status_code == 302
    return PlannedScene.objects.get(title=title)


def waiting(later=False):
    scenes = PlannedScene.objects.filter(fired=False, later=later)
    return list(scenes.values_list("title", flat=True))


def test_playing_shows_the_gm_its_notes_and_the_players_its_text_and_handout(cast, gm, ann, world):
    scene = write(cast, gm, **WORDS, handout=world["A letter"].id)
    played = gm.post(cast.url("play_scene", scene), follow=True)
    for page in (played, gm.get(cast.url("screen"))):
        assert "is behind the door" in text(page)
        assert world["Old Joss"].get_absolute_url() in Page(source(page)).links
    seen = ann.get(cast.url("timeline"))
    assert "Water drips in The crypt. Handout: A letter" in text(seen)
    assert "Joss" not in source(seen)
    assert str(world["The crypt"].id) not in source(seen)
    assert cast.viewer(cast.ann).membership.handout == world["A letter"]
    assert ann.get(cast.url("page", world["A letter"])).status_code == 200
    cast.do("end_session")
    assert "behind the door" not in text(gm.get(cast.url("screen")))


@pytest.mark.parametrize("button", ["play_scene", "ask_for_scene"])
def test_words_and_a_threat_are_one_scene_which_undo_puts_back(cast, gm, world, button):
    scene = write(cast, gm, **WORDS, handout=world["A letter"].id)
    submit(gm, f"{cast.url('plan_scene', 'threat')}?scene={scene.id}", entry="corpse")
    assert "is behind the door" in text(gm.post(cast.url(button, scene), headers=IN_DIALOG))
    [told] = timeline.lately(cast.viewer(cast.ann), 1)
    assert told.texts[0].startswith("Water drips")
    assert [event.character_name for event in told.events] == ["", "Akra", "Bram"]

    reversals = undo.undo(cast.viewer(), None)
    assert waiting() == ["Joss waits"]
    assert cast.viewer(cast.ann).membership.handout is None
    assert "Undone: The GM sets the scene." in text(gm.get(cast.url("timeline")))
    undo.take_back(cast.viewer(), reversals[0])
    assert waiting() == []


def test_undo_gives_a_handout_back_to_its_earlier_readers(cast, gm, ann, bob, world):
    def readers():
        return [each.get(cast.url("page", letter)).status_code == 200 for each in (ann, bob)]

    letter = world["A letter"]
    first, second = (write(cast, gm, title, handout=letter.id) for title in "AB")
    gm.post(cast.url("play_scene", first))
    [reversal] = undo.undo(cast.viewer(), None)
    assert readers() == [False, False]
    undo.take_back(cast.viewer(), reversal)
    assert readers() == [True, True]

    showing.show(cast.viewer(), letter, [cast.ann.id])
    gm.post(cast.url("play_scene", second))
    undo.undo(cast.viewer(), None)
    assert readers() == [True, True]
    undo.undo(cast.viewer(), None)
    assert readers() == [True, False]

    gm.post(cast.url("play_scene", first))
    showing.show(cast.viewer(), letter)
    undo.undo(cast.viewer(), None)
    assert readers() == [True, True]


def test_a_scene_that_is_only_notes_tells_the_players_nothing_and_can_be_undone(cast, gm, ann):
    scene, stamp = write(cast, gm, notes="Stall them."), cast.viewer(cast.ann).membership.stamp
    for _ in range(2):
        played = gm.post(cast.url("play_scene", scene), {"once": "a"}, headers=IN_DIALOG)
        assert "Stall them." in text(played)
    assert cast.viewer(cast.ann).membership.stamp == stamp
    assert "Joss" not in source(ann.get(cast.url("timeline")))
    undo.undo(cast.viewer(), None)
    assert waiting() == ["Joss waits"]


def test_scenes_are_copied_moved_and_left_for_later_once_for_each_click(cast, gm):
    a, b, _ = (write(cast, gm, title, text=f"Text of {title}.") for title in "ABC")
    for name, scene, order in [
        ("copy_scene", a, ["A", "A (copy)", "B", "C"]),
        ("move_scene_down", a, ["A (copy)", "A", "B", "C"]),
        ("leave_scene", b, ["A (copy)", "A", "C"]),
    ]:
        for _ in range(2):
            gm.post(cast.url(name, scene), {"once": "a"})
        assert waiting() == order
    assert PlannedScene.objects.first().text == "Text of A."
    assert "Text of B" not in text(gm.get(cast.url("screen")))
    assert "For a later game session B" in text(gm.get(cast.url("plan")))
    gm.post(cast.url("bring_back_scene", b))
    assert waiting() == ["A (copy)", "A", "C", "B"]


def test_the_forecast_skips_scenes_that_are_only_words_or_left_for_later(cast, gm):
    for title in ("Tonight", "Next week", "Talk"):
        submit(gm, cast.url("plan_scene", "threat"), title=title, entry="corpse", text="Hush.")
    gm.post(cast.url("leave_scene", PlannedScene.objects.get(title="Next week")))
    gm.post(cast.url("keep_scenes_words", PlannedScene.objects.get(title="Talk")))
    forecast = gm.get(cast.url("forecast")).text
    assert re.findall('<th scope="row">(.*)</th>', forecast) == ["Tonight"]


def test_a_full_adventure_takes_no_copy(cast, gm, monkeypatch):
    monkeypatch.setattr(planning, "MOST_SCENES", 2)
    scene, _ = (write(cast, gm, title) for title in "AB")
    assert "2 scenes at most" in text(gm.post(cast.url("copy_scene", scene)))


def test_a_link_survives_a_rename_and_a_deleted_handout_is_not_shown(cast, gm, ann, world):
    scene = write(cast, gm, **WORDS, handout=world["A letter"].id)
    submit(gm, cast.url("edit_page", world["The crypt"]), name="The vault", other_names="")
    pages.delete(cast.viewer(), world["A letter"])
    assert "handout has been deleted" in text(gm.get(cast.url("plan")))
    gm.post(cast.url("play_scene", scene))
    event = Event.objects.get(action=Event.SET_SCENE)
    assert event.text == WORDS["text"]
    assert Link.objects.get(source=event.id).page == world["The crypt"]


def test_two_gms_can_change_a_scenes_text_and_notes_at_once(cast, gm):
    address = f"{cast.url('plan_words')}?scene={write(cast, gm, **WORDS).id}"
    opened = form_in(gm.get(address))
    gm.post(address, opened | {"text": "Rain."})
    gm.post(address, opened | {"notes": "A trap."})
    assert "What is saved now Rain." in text(gm.post(address, opened | {"text": "Snow."}))
    assert PlannedScene.objects.values_list("text", "notes").get() == ("Rain.", "A trap.")


def test_a_scenes_words_links_and_handout_make_the_trip_in_a_campaign_file(cast, gm, world):
    gm.post(cast.url("leave_scene", write(cast, gm, **WORDS, handout=world["A letter"].id)))
    first = exported(cast.viewer())
    copy = imported(first, cast.gm)
    assert exported(copy) == first
    assert copy.campaign.planned_scenes.get().handout.campaign == copy.campaign
    plan = Browserless(cast.gm).get(f"{copy.campaign.get_absolute_url()}plan/")
    assert copy.campaign.pages.get(name="Old Joss").get_absolute_url() in Page(source(plan)).links
