"""A handout's style, a page's several pictures, and where both go."""

import pytest

from campaign.models import Allowance
from campaign.play import (
    adventure_copies,
    book_links,
    campaigns,
    earlier_players,
    page_pictures,
    pages,
    people,
    planning,
    showing,
    staging,
    undo,
)
from campaign.play.pages import NewPage
from campaign.store import allowances
from campaign.text.paths import path_to
from campaign.visible import pages as visible
from campaign.visible.viewer import viewer_of
from mechanics.errors import Forbidden, Refused
from tests.cast import Browserless
from tests.exchange.files import exported, imported
from tests.pictures import encoded, illustrate, picture_file
from tests.site.reading import source, submit, text


@pytest.fixture
def letter(cast):
    gm = cast.viewer()
    page = pages.create(
        gm, NewPage("Letter", "handout", text="Come.", audience="gm", style="letter")
    )
    illustrate(gm, page, "black", gm_only=True, caption="The forger")
    illustrate(gm, page, "red", caption="The envelope")
    illustrate(gm, page, "green")
    return page


def placed(page):
    return [(bytes(each.picture.whole), each.caption, each.gm_only) for each in page.pictures.all()]


def ids(page):
    return [each.picture_id for each in page.pictures.all()]


def planned_with(cast, handout):
    planning.add(cast.viewer(), "The post", words=planning.Words(handout_id=handout.id))
    return cast.campaign.planned_scenes.get()


def test_only_a_handout_is_drawn_in_its_style(cast, gm, ann):
    typed = {"name": "Clip", "kind": "handout", "text": "Fire!", "audience": "everyone"}
    address = submit(gm, cast.url("new_page"), style="cutting", **typed).url
    page = cast.campaign.pages.get(name="Clip")
    for url in (address, cast.url("handout", page)):
        assert "paper-cutting" in source(ann.get(url))
    submit(gm, cast.url("edit_page", page), kind="thing")
    assert "paper-cutting" not in source(ann.get(address))


def test_several_pictures_are_added_at_once_and_only_once(cast, gm):
    page = pages.create(cast.viewer(), NewPage("Mill"))
    for _ in range(2):
        files = [picture_file("red"), picture_file("blue")]
        gm.post(cast.url("page_pictures", page), {"pictures": files})
    assert placed(page) == [(encoded(each).whole, "", False) for each in ("red", "blue")]


def test_one_bad_file_is_named_and_no_picture_is_added(cast, gm, letter):
    bad = picture_file()
    bad.truncate(5)
    bad.name = "torn.png"
    answer = gm.post(cast.url("page_pictures", letter), {"pictures": [picture_file("blue"), bad]})
    assert "torn.png: This file is not a JPEG" in text(answer)
    assert len(ids(letter)) == 3


def test_the_first_picture_that_players_may_see_is_the_pages_face(cast, gm, letter):
    secret, red, green = ids(letter)

    def face():
        letter.refresh_from_db()
        return letter.picture_id

    for first, expected in ((secret, red), (green, green)):
        gm.post(cast.url("put_picture_first", letter, first))
        assert face() == expected
    submit(gm, cast.url("edit_picture", letter, green), gm_only="on")
    assert face() == red
    for _ in range(2):
        assert gm.post(cast.url("remove_picture", letter, red)).status_code == 302
    assert face() is None
    assert cast.campaign.pictures.count() == 2


def test_a_pages_author_cannot_reach_or_count_what_the_gm_hid_on_it(cast, ann, monkeypatch):
    monkeypatch.setattr(page_pictures, "MOST_IN_A_PART", 1)
    hers = pages.create(cast.viewer(cast.ann), NewPage("Diary"))
    secret = illustrate(cast.viewer(), hers, "red", gm_only=True)
    assert ann.get(cast.url("edit_picture", hers, secret)).status_code == 404
    ann.post(cast.url("remove_picture", hers, secret))
    ann.post(cast.url("page_pictures", hers), {"pictures": picture_file("red"), "gm_only": "on"})
    assert [gm_only for *_, gm_only in placed(hers)] == [True, False]
    refused = ann.post(cast.url("page_pictures", hers), {"pictures": picture_file("blue")})
    assert "A page can have 1 picture." in text(refused)
    with pytest.raises(Forbidden):
        illustrate(cast.viewer(cast.ann), hers, gm_only=True)


def test_a_caption_is_found_by_those_who_see_its_picture(cast, gm, ann, letter):
    showing.show(cast.viewer(), letter)

    def finds(client, words):
        return "Letter" in text(client.get(cast.url("world"), {"q": words}))

    assert [finds(ann, "envelope"), finds(ann, "forger"), finds(gm, "forger")] == [
        True,
        False,
        True,
    ]


def test_a_published_book_has_a_handouts_pictures_but_not_the_gms(cast, letter):
    showing.show(cast.viewer(), letter)
    token, anyone = book_links.publish(cast.viewer()).token, Browserless(None)
    addresses = [path_to("book_picture", token, id) for id in ids(letter)]
    book = source(anyone.get(path_to("published_book", token)))
    assert [address in book for address in addresses] == [False, True, True]
    assert [anyone.get(address).status_code for address in addresses] == [404, 200, 200]


def test_the_campaign_file_keeps_styles_and_pictures(cast, letter):
    file = exported(cast.viewer())
    copy = imported(file, cast.gm)
    twin = copy.campaign.pages.get(name="Letter")
    assert (twin.style, placed(twin), twin.picture_id) == ("letter", placed(letter), ids(twin)[1])
    assert exported(copy) == file


def test_an_adventures_copy_keeps_styles_and_pictures_within_the_allowance(cast, letter):
    adventure = planned_with(cast, letter).adventure
    there = campaigns.begin(cast.gm, "Thursdays", "agents")

    def used():
        return allowances.bytes_by_owner(allowances.counted())[cast.gm.id]

    before = used()
    for _ in range(2):
        adventure_copies.copy_to(cast.viewer(), adventure, there)
    twin = there.campaign.pages.get()
    assert (twin.style, placed(twin), twin.picture_id) == ("letter", placed(letter), ids(twin)[1])
    assert used() - before > sum(len(whole) for whole, *_ in placed(letter))
    Allowance.objects.create(user=cast.gm, megabytes=0)
    with pytest.raises(Refused, match="allowance of 0 MB"):
        adventure_copies.copy_to(cast.viewer(), adventure, there)


@pytest.mark.parametrize("identified_first", [True, False])
def test_in_an_imported_copy_undo_gives_a_handout_back_to_its_earlier_readers(
    cast, letter, identified_first
):
    showing.show(cast.viewer(), letter, [cast.ann.id])
    staging.fire(cast.viewer(), planned_with(cast, letter), ask=False)
    file = exported(cast.viewer())
    gm = imported(file, cast.gm)
    assert exported(gm) == file
    scene = gm.campaign.events.get(action="set_scene")
    ann, bob = (people.add_member(user, gm.campaign) for user in (cast.ann, cast.bob))
    akra = gm.campaign.characters.get(name="Akra")
    people.claim(ann, akra)

    def reads(viewer):
        return visible.named(viewer_of(viewer.membership.user, gm.campaign.id), "Letter").exists()

    steps = [
        lambda: undo.undo(gm, scene),
        lambda: earlier_players.identify(gm, akra, ann.user_id, is_the_same=True),
    ]
    assert reads(bob)
    for step in reversed(steps) if identified_first else steps:
        step()
    assert (reads(ann), reads(bob)) == (True, False)


def test_a_bonds_page_is_listed_once_its_reader_would_find_something_on_it(cast, gm, ann):
    mara = cast.campaign.pages.get(name="Mara")

    def listed_for():
        return ["Mara" in text(each.get(cast.url("world"))) for each in (gm, ann)]

    assert listed_for() == [False, False]
    assert "Mara" in text(ann.get(cast.url("world"), {"q": "mar"})).partition("All")[2]
    pages.edit(cast.viewer(), mara, {"gm_text": "A spy."})
    assert listed_for() == [True, False]
    pages.edit(cast.viewer(), mara, {"text": "A sister."})
    assert listed_for() == [True, True]
    pages.edit(cast.viewer(), mara, {"text": "", "gm_text": ""})
    illustrate(cast.viewer(), mara, gm_only=True)
    assert listed_for() == [True, False]


def test_undoing_a_scene_that_only_mentions_a_handout_leaves_it_open(cast):
    gm = cast.viewer()
    note = pages.create(gm, pages.NewPage("Note", kind="handout", audience="gm"))
    planning.add(gm, "One", (), planning.Words("It is on the mat.", handout_id=note.id))
    planning.add(gm, "Two", (), planning.Words("As the [[Note]] said."))
    one, two = gm.campaign.planned_scenes.all()
    staging.fire(gm, one, ask=False)
    planning.remove(gm, one)
    undo.undo(gm, staging.fire(gm, two, ask=False)[0])
    note.refresh_from_db()
    assert note.audience == "everyone"
