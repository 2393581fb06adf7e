"""Writing, declining and revealing what only one character sees."""

import json

import pytest

from campaign.models import Link, Vision
from campaign.play import (
    book_links,
    campaigns,
    pages,
    people,
    planning,
    showing,
    staging,
    undo,
    visions,
    words,
)
from campaign.visible import pages as visible_pages
from campaign.visible.events import see
from campaign.visible.viewer import viewer_of
from mechanics.creation import Newcomer
from mechanics.errors import Refused
from tests.api.bot import Bot, answer
from tests.cast import Browserless, narrate
from tests.exchange.files import exported, imported
from tests.site.reading import form_in, source, submit, text

THERE, SEEN = "The ferry is empty.", "Mara is aboard."


@pytest.fixture
def in_use(cast):
    visions.switch(cast.viewer(), in_use=True)


@pytest.fixture
def akras(cast, in_use):
    return {str(cast.akra.id): SEEN}


@pytest.fixture
def event(cast, akras):
    return narrate(cast, THERE, visions=akras)


@pytest.fixture
def handout(cast, akras):
    page = pages.create(cast.viewer(), pages.NewPage("Log", "handout", text=THERE, audience="gm"))
    visions.write(cast.viewer(), page, akras)
    return page


@pytest.fixture
def scene(cast, akras):
    planning.add(cast.viewer(), "The ferry", words=planning.Words(THERE))
    planned = cast.campaign.planned_scenes.get()
    visions.write(cast.viewer(), planned, akras)
    return planned


def read(client, url):
    """Whether the page has what is there, and whether it has what Akra sees."""
    said = text(client.get(url))
    return THERE in said, SEEN in said


ONLY_THERE, ONLY_SEEN, BOTH, NEITHER = (True, False), (False, True), (True, True), (False, False)


def test_nothing_is_offered_until_the_safety_page_says_that_it_is_in_use(cast, gm, ann):
    event = narrate(cast, THERE)
    assert "Not in use" in text(ann.get(cast.url("safety")))
    assert "Akra sees" not in text(gm.get(cast.url("write")))
    assert "What only they see" not in text(gm.get(cast.url("event", event)))
    with pytest.raises(Refused, match="not in use"):
        visions.write(cast.viewer(), event, {str(cast.akra.id): SEEN})
    gm.post(cast.url("use_visions"))
    assert "What only they see In use" in text(ann.get(cast.url("safety")))
    assert "Akra sees" in text(gm.get(cast.url("write")))
    assert "What only they see" in text(gm.get(cast.url("event", event)))


def test_the_gm_narrates_with_a_version_and_sees_both_side_by_side(cast, gm, ann, bob, akras):
    submit(gm, cast.url("write"), text=THERE, **akras)
    timeline = cast.url("timeline")
    assert [read(each, timeline) for each in (ann, bob, gm)] == [ONLY_SEEN, ONLY_THERE, BOTH]
    assert "It stays out of the Discord channel and the published book" in text(gm.get(timeline))
    assert read(gm, cast.url("visions")) == BOTH
    assert read(gm, f"{timeline}?q=aboard") == BOTH
    gm.post(cast.url("view_as", cast.viewer(cast.ann).membership))
    assert read(gm, timeline) == read(gm, cast.url("chronicle")) == ONLY_SEEN


def test_a_player_cannot_send_versions_with_a_journal_entry(cast, bob, akras):
    submit(bob, cast.url("write"), text=THERE, **akras)
    assert cast.campaign.events.filter(text=THERE).exists()
    assert not Vision.objects.exists()


def test_a_failing_mind_has_its_box_open_and_says_why(cast, gm, in_use):
    cast.do("add_disorder", cast.bram, kind="addiction")
    offer = (
        "What Bram sees Their mind may be failing. Has a disorder. "
        "Another version for someone else What Akra sees"
    )
    assert offer in text(gm.get(cast.url("write")))


def test_a_refusal_that_comes_while_the_gm_types_posts_nothing(cast, gm, ann, akras):
    form = form_in(gm.get(cast.url("write"))) | akras | {"text": THERE}
    ann.post(cast.url("decline_visions"))
    refused = gm.post(cast.url("write"), form)
    assert "Ann has declined other versions." in text(refused)
    assert SEEN in source(refused)
    assert read(ann, cast.url("timeline")) == NEITHER
    assert "Declined by Ann" in text(gm.get(cast.url("safety")))
    assert "Akra sees" not in text(gm.get(cast.url("write")))


@pytest.mark.parametrize("how", ["decline_visions", "stop_visions"])
def test_a_no_stops_all_that_is_unread_and_changes_nothing_read(
    cast, gm, ann, event, handout, scene, how
):
    (ann if how == "decline_visions" else gm).post(cast.url(how))
    showing.show(cast.viewer(), handout)
    [played] = staging.fire(cast.viewer(), scene, ask=False)
    assert read(ann, cast.url("event", event)) == ONLY_SEEN
    assert (
        read(ann, cast.url("page", handout)) == read(ann, cast.url("event", played)) == ONLY_THERE
    )
    assert "Not shown to Akra" in text(gm.get(cast.url("page", handout)))
    with pytest.raises(Refused):
        visions.write(cast.viewer(), event, {str(cast.akra.id): "Mara waves."})
    gm.post(cast.url("reveal_all_visions"))
    assert read(ann, cast.url("page", handout)) == ONLY_THERE


def test_a_reveal_shows_everyone_what_each_saw_beside_what_was_there(
    cast, gm, ann, bob, event, handout
):
    showing.show(cast.viewer(), handout)
    book = book_links.publish(cast.viewer()).get_absolute_url()
    assert read(Browserless(), book) == read(gm, cast.url("chronicle")) == NEITHER
    assert "are left out until you reveal them" in text(gm.get(cast.url("book_links")))
    submit(gm, cast.url("reveal_visions", event))
    assert read(ann, cast.url("page", handout)) == ONLY_SEEN
    assert event.id.hex in cast.viewer(cast.bob).membership.unread
    for client in (ann, bob):
        assert f"What was there {THERE} What Akra saw {SEEN}" in text(
            client.get(cast.url("timeline"))
        )
        for name in ("timeline_markdown", "timeline_csv", "export", "chronicle_markdown"):
            assert read(client, cast.url(name)) == BOTH
    [told] = answer(Bot(cast.bob).get(f"/campaigns/{cast.campaign_id}/events"))["events"][1:2]
    assert (told["text"], told["visions"][0]["text"]) == (THERE, SEEN)
    assert text(Browserless().get(book)).count("As Akra saw it") == 1
    campaigns.describe(cast.viewer(), archived=True)
    assert "Reveal what each saw" in text(gm.get(cast.url("settings")))
    submit(gm, cast.url("reveal_all_visions"))
    assert read(bob, cast.url("page", handout)) == BOTH
    assert "Not everyone saw the same handout Log" in text(bob.get(cast.url("timeline")))
    assert text(Browserless().get(book)).count("As Akra saw it") == 2


def test_only_a_handouts_readers_are_told_that_it_is_revealed(cast, ann, bob, handout):
    showing.show(cast.viewer(), handout, [cast.ann.id])
    for _ in range(2):
        visions.reveal(cast.viewer(), [handout])
    told = [text(each.get(cast.url("timeline"))).count("Not everyone saw") for each in (ann, bob)]
    assert told == [1, 0]


def test_nobody_is_said_to_have_seen_a_handout_that_they_were_never_shown(cast, bob, handout):
    visions.reveal(cast.viewer(), [handout])
    showing.show(cast.viewer(), handout)
    assert read(bob, cast.url("page", handout)) == ONLY_THERE


def test_a_version_stays_with_its_reader_when_the_character_changes_hands(
    cast, ann, bob, event, handout
):
    people.hand_over(cast.viewer(), cast.akra, cast.bob, claimable=False)
    showing.show(cast.viewer(), handout)
    assert [read(each, cast.url("event", event)) for each in (ann, bob)] == [ONLY_SEEN, ONLY_THERE]
    assert [read(each, cast.url("page", handout)) for each in (ann, bob)] == [ONLY_THERE, ONLY_SEEN]


def test_a_member_who_leaves_and_returns_reads_what_they_read_before(cast, gm, ann, event):
    people.remove(cast.viewer(), cast.viewer(cast.ann).membership)
    visions.switch(cast.viewer(), in_use=True)
    assert read(gm, cast.url("edit_visions", event)) == BOTH
    people.add_member(cast.ann, cast.campaign)
    assert read(ann, cast.url("timeline")) == ONLY_SEEN


def test_a_player_with_two_characters_can_have_one_version(cast, event):
    second = cast.add(Newcomer(name="Cole"), cast.ann)
    with pytest.raises(Refused, match="has a version already"):
        visions.write(cast.viewer(), event, {str(second.id): "Nobody is aboard."})


def test_an_imported_copy_keeps_each_version_for_whoever_takes_the_character(
    cast, event, handout, scene
):
    showing.show(cast.viewer(), handout)
    gm = imported(exported(cast.viewer()), cast.outsider)
    assert json.loads(exported(gm))["visions"] == json.loads(exported(cast.viewer()))["visions"]
    for user, name in ((cast.ann, "Akra"), (cast.bob, "Bram")):
        people.add_member(user, gm.campaign)
        people.hand_over(gm, gm.campaign.characters.get(name=name), user, claimable=False)
    [played] = staging.fire(gm, gm.campaign.planned_scenes.get(), ask=False)
    for user, expected in ((cast.ann, SEEN), (cast.bob, THERE)):
        viewer = viewer_of(user, gm.campaign.id)
        assert see(viewer, viewer.events().get(action="narration")).text == expected
        assert see(viewer, played).text == expected
        assert visible_pages.see(viewer, gm.campaign.pages.get(name="Log")).text == expected


def test_a_scene_is_planned_with_its_version_and_keeps_it_through_undo(cast, gm, ann, scene):
    assert f"What Akra sees {SEEN}" in text(gm.get(cast.url("read_scene", scene)))
    assert cast.url("edit_visions", scene) in source(gm.get(cast.url("plan")))
    staging.fire(cast.viewer(), scene, ask=False)
    undo.undo(cast.viewer(), None)
    assert read(ann, cast.url("timeline")) == ONLY_SEEN
    planning.copy(cast.viewer(), scene)
    [again] = staging.fire(cast.viewer(), cast.campaign.planned_scenes.last(), ask=False)
    assert read(ann, cast.url("event", again)) == ONLY_SEEN


def test_two_tabs_change_only_what_each_changed(cast, gm, ann, bob, event):
    url, akra, bram = cast.url("edit_visions", event), str(cast.akra.id), str(cast.bram.id)
    stale = form_in(gm.get(url))
    submit(gm, url, **{akra: "Mara waves."})
    gm.post(url, stale | {bram: "It is sinking."})
    assert "Mara waves." in text(ann.get(cast.url("timeline")))
    assert "It is sinking." in text(bob.get(cast.url("timeline")))
    assert "changed while you had it open" in text(gm.post(url, stale | {akra: "Mara jumps."}))
    submit(gm, url, **{akra: ""})
    assert read(ann, cast.url("timeline")) == ONLY_THERE


def test_withdrawing_the_words_erases_their_versions(cast, in_use):
    event = narrate(cast, THERE, visions={str(cast.akra.id): "[[Mara]] is aboard."})
    vision = Vision.objects.get()
    assert Link.objects.filter(source=vision.id).exists()
    words.reword(cast.viewer(), event, "", "")
    assert not Vision.objects.exists()
    assert not Link.objects.filter(source=vision.id).exists()


def test_a_page_that_is_being_drawn_meets_no_new_event_without_its_version(cast, akras):
    ann = cast.viewer(cast.ann)
    assert not ann.visions.own
    assert see(ann, narrate(cast, THERE, visions=akras)).text == SEEN


def test_a_players_own_words_can_have_no_version(cast, akras):
    [entry] = words.write(cast.viewer(cast.bob), words.Writing(THERE))
    page = pages.create(cast.viewer(cast.bob), pages.NewPage("A map", "handout"))
    for subject in (entry, page):
        with pytest.raises(Refused, match="Only narration"):
            visions.write(cast.viewer(), subject, akras)


def test_a_campaign_holds_only_so_many(cast, gm, event, akras, monkeypatch):
    monkeypatch.setattr(visions, "MOST_VISIONS", 1)
    assert "1 versions at most" in text(submit(gm, cast.url("write"), text="Dawn.", **akras))
    assert not cast.campaign.events.filter(text="Dawn.").exists()
