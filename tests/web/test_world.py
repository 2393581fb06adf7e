"""Making, showing, changing and finding the world's pages."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Page, PageVersion
from campaign.play import deleting, pages, showing
from campaign.play.pages import NewPage
from campaign.world import limits
from mechanics.errors import Refused
from tests.cast import Browserless, narrate
from tests.site.reading import form_in, submit, text


@pytest.fixture
def mill(cast):
    return pages.create(cast.viewer(), NewPage("Mill", "place", text="Flour.", gm_text="Bones."))


def test_a_gms_page_is_hidden_until_it_is_shown_which_is_an_event(cast, gm, ann):
    submit(gm, cast.url("new_page"), name="Letter", kind="handout", text="Come.", gm_text="A trap.")
    letter = Page.objects.exclude(name="Mara").get()
    assert ann.get(cast.url("page", letter)).status_code == 404
    submit(gm, cast.url("show_page", letter))
    read = text(ann.get(cast.url("page", letter)))
    assert ["Come." in read, "A trap." in read] == [True, False]
    assert "The GM shows a handout Letter" in text(ann.get(cast.url("timeline")))
    assert "The GM is showing you Letter" in text(ann.get(cast.url("rules")))
    ann.post(cast.url("put_away_handout"))
    assert "is showing you" not in text(ann.get(cast.url("rules")))


def test_a_page_shown_to_one_player_reaches_no_other(cast, gm, ann):
    letter = pages.create(cast.viewer(), NewPage("Letter", "handout", audience="gm"))
    url = cast.url("show_page", letter)
    assert "Choose at least one player" in text(submit(gm, url, audience="chosen"))
    submit(gm, url, audience="chosen", players=[cast.ann.id])
    bob = Browserless(cast.bob)
    assert [each.get(cast.url("page", letter)).status_code for each in (ann, bob)] == [200, 404]
    assert ["Letter" in text(each.get(cast.url("timeline"))) for each in (ann, bob)] == [
        True,
        False,
    ]

    submit(gm, cast.url("edit_page", letter), text="More.")
    assert "More." in text(ann.get(cast.url("page", letter)))
    submit(gm, cast.url("edit_page", letter), audience="gm")
    assert ann.get(cast.url("page", letter)).status_code == 404
    assert "is showing you" not in text(ann.get(cast.url("rules")))


def test_a_player_keeps_their_own_page_and_cannot_touch_the_gms_part(cast, ann, mill):
    submit(ann, cast.url("new_page"), name="Diary", audience="gm", gm_text="Mine.")
    diary = Page.objects.get(name="Diary")
    pages.edit(cast.viewer(), diary, {"gm_text": "Forged."})
    submit(ann, cast.url("edit_page", diary), text="Dear me.", gm_text="")
    diary.refresh_from_db()
    assert (diary.text, diary.gm_text) == ("Dear me.", "Forged.")
    assert Browserless(cast.bob).get(cast.url("page", diary)).status_code == 404
    assert ann.get(cast.url("edit_page", mill)).status_code == 403


def test_a_form_sent_twice_makes_one_page(cast, gm):
    form = form_in(gm.get(cast.url("new_page"))) | {"name": "Mill"}
    places = {gm.post(cast.url("new_page"), form).url for _ in range(2)}
    assert places == {Page.objects.exclude(name="Mara").get().get_absolute_url()}
    assert "already sent" in text(gm.post(cast.url("new_page"), form | {"name": "Barn"}))


def test_two_saves_merge_and_a_clash_shows_both(cast, gm, mill):
    url = cast.url("edit_page", mill)
    opened = form_in(gm.get(url))
    submit(gm, url, text="Theirs.")
    gm.post(url, opened | {"gm_text": "Skulls."})
    clash = text(gm.post(url, opened | {"text": "Mine."}))
    mill.refresh_from_db()
    assert (mill.text, mill.gm_text) == ("Theirs.", "Skulls.")
    assert all(words in clash for words in ("Mine.", "Theirs.", "changed while you had it open"))


def test_an_earlier_version_can_be_restored_and_only_the_newest_are_kept(cast, gm, mill):
    first = mill.versions.get()
    submit(gm, cast.url("edit_page", mill), name="Ruin", text="Ash.")
    url = cast.url("page_version", mill, first)
    assert "Flour." in text(gm.get(url))
    submit(gm, url)
    assert "Flour." in text(gm.get(cast.url("page", mill)))
    for number in range(limits.VERSIONS_KEPT):
        pages.edit(cast.viewer(), mill, {"text": str(number)})
    assert {each.text for each in mill.versions.all()} == set(map(str, range(limits.VERSIONS_KEPT)))


def test_a_deleted_page_comes_back_with_its_links_unless_it_is_erased(cast, gm, ann, mill):
    narrate(cast, "At the [[Mill]].")
    submit(gm, cast.url("delete_page", mill))
    assert ann.get(cast.url("page", mill)).status_code == 404
    assert mill.get_absolute_url() not in ann.get(cast.url("timeline")).text
    assert "Mill" in text(gm.get(cast.url("deleted_pages")))
    gm.post(cast.url("bring_back_page", mill))
    assert mill.get_absolute_url() in ann.get(cast.url("timeline")).text
    submit(gm, cast.url("delete_page", mill))
    submit(gm, cast.url("erase_page", mill))
    connection.check_constraints()
    assert not PageVersion.objects.filter(page=mill.id).exists()
    assert "At the Mill." in text(ann.get(cast.url("timeline")))


def test_a_campaign_with_a_world_can_be_deleted(cast, mill):
    pages.edit(cast.viewer(), mill, {"text": "[[Akra]]", "audience": "gm"})
    showing.show(cast.viewer(), mill, [cast.ann.id], on_screens=True)
    deleting.delete(cast.viewer(), erase_now=True)
    connection.check_constraints()
    assert not Page.objects.exists()


def test_search_finds_names_and_words_and_for_the_gm_their_part(cast, gm, ann, mill):
    pages.create(cast.viewer(), NewPage("Abbey", other_names="Café Noir", text="Near the mill."))
    for route in ("world", "timeline"):
        found = text(ann.get(cast.url(route), {"q": "MILL"}))
        assert found.index("Mill Place") < found.index("Abbey")
        assert "Abbey" in text(ann.get(cast.url(route), {"q": "cafe"}))
        assert "The GM's part: Bones." in text(gm.get(cast.url(route), {"q": "bones"}))
        assert "Mill" not in text(ann.get(cast.url(route), {"q": "bones"}))


@pytest.mark.parametrize(
    ("allowance", "reason"),
    [(limits.Allowance(1, 60), "can number 1"), (limits.Allowance(9, 0), "can hold 0 MB")],
)
def test_the_gms_full_allowance_does_not_stop_a_player(cast, mill, monkeypatch, allowance, reason):
    monkeypatch.setattr(limits, "FOR_GMS", allowance)
    with pytest.raises(Refused, match=reason):
        pages.create(cast.viewer(), NewPage("Barn"))
    pages.create(cast.viewer(cast.ann), NewPage("Diary"))
    assert {page.name for page in Page.objects.all()} == {"Mara", "Mill", "Diary"}


def test_more_pages_and_links_take_no_more_queries(cast, ann, mill):
    def queries():
        counts = []
        for url in (*map(cast.url, ("world", "timeline", "campaign")), cast.url("page", mill)):
            ann.get(url)
            with CaptureQueriesContext(connection) as made:
                ann.get(url)
            counts.append(len(made))
        return counts

    def add(numbers):
        for number in numbers:
            pages.create(cast.viewer(), pages.NewPage(f"P{number}", "thing", text="[[Mill]]"))
            narrate(cast, f"[[P{number}]] is in the [[Mill]].")

    showing.show(cast.viewer(), mill, on_screens=True)
    add(range(2))
    few = queries()
    add(range(2, 12))
    assert queries() == few
    assert max(few[:3]) <= 15
