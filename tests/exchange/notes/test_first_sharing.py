"""An imported page gets no readers until the GM has seen what they will read."""

import pytest

from campaign.play import pages, planning, showing, staging
from campaign.world.reviews import Unreviewed, passages_of
from tests.exchange.notes.vaults import downloaded, imported, page, unzipped
from tests.site.reading import form_in, submit, text

NOTE = "---\nalias: The Spy\n---\nA baker.\n## What she hides\nPoison.\n## Shop\nBy the quay."


@pytest.fixture
def ida(cast):
    imported(cast, {"Ida.md": NOTE})
    return page(cast, "Ida")


def with_handout(cast, handout):
    planning.add(cast.viewer(), "The bakery", words=planning.Words(handout_id=handout.id))
    return cast.campaign.planned_scenes.get()


def by_showing(cast, gm, ida):
    url = cast.url("show_page", ida)
    return url, gm.get(url)


def by_editing(cast, gm, ida):
    url = submit(gm, cast.url("edit_page", ida), audience="chosen", players=[cast.ann.id]).url
    return url, gm.get(url)


def by_playing(cast, gm, ida):
    url = cast.url("play_scene", with_handout(cast, ida))
    return url, gm.post(url)


def unticking(review, handout, *words):
    ticks = [p.key for p in passages_of(handout) if not any(w in p.words for w in words)]
    assert set(ticks) <= set(form_in(review)["passages"])
    return form_in(review) | {"passages": ticks}


@pytest.mark.parametrize("route", [by_showing, by_editing, by_playing])
def test_the_gm_sees_each_section_first_and_an_unticked_one_stays_theirs(cast, gm, ann, ida, route):
    url, review = route(cast, gm, ida)
    for words in ("What players will read", "Also called The Spy", "Poison.", "By the quay."):
        assert words in text(review)
    assert ann.get(ida.get_absolute_url()).status_code == 404
    sent = unticking(review, ida, "Poison", "Spy")
    assert [gm.post(url, sent).status_code for _ in range(2)] == [302, 302]
    read = text(ann.get(ida.get_absolute_url()))
    assert "A baker. Shop By the quay." in read
    assert "Poison" not in read
    assert "Spy" not in read
    assert page(cast, "Ida").gm_text == "Also called The Spy\n\n## What she hides\nPoison."
    assert "What players will read" not in text(gm.get(cast.url("show_page", ida)))


@pytest.mark.parametrize(
    "share",
    [
        lambda cast, ida: pages.edit(cast.viewer(), ida, {"audience": "everyone"}),
        lambda cast, ida: showing.show(cast.viewer(), ida),
        lambda cast, ida: showing.show(cast.viewer(), ida, [cast.ann.id]),
        lambda cast, ida: staging.fire(cast.viewer(), with_handout(cast, ida), ask=False),
    ],
)
def test_no_write_shares_a_page_that_awaits_its_review(cast, ida, share):
    with pytest.raises(Unreviewed):
        share(cast, ida)
    assert page(cast, "Ida").audience == "gm"


def test_words_typed_with_the_new_audience_are_saved_and_reviewed(cast, gm, ida):
    sent = submit(gm, cast.url("edit_page", ida), audience="everyone", text="A miller.")
    assert "A miller." in text(gm.get(sent.url))
    assert (page(cast, "Ida").text, page(cast, "Ida").audience) == ("A miller.", "gm")


def test_a_review_does_not_cover_words_that_came_after_it_was_opened(cast, gm, ida):
    url, review = by_showing(cast, gm, ida)
    imported(cast, {"Ida.md": NOTE + "\n## Later\nShe flees."})
    again = gm.post(url, unticking(review, ida, "Poison"))
    assert again.status_code == 422
    assert "She flees." in text(again)
    gm.post(url, form_in(again))
    assert page(cast, "Ida").text == "A baker.\n## Shop\nBy the quay.\n## Later\nShe flees."


def test_a_hidden_page_needs_another_review_once_its_note_has_changed(cast, gm, ida):
    submit(gm, cast.url("show_page", ida))
    pages.edit(cast.viewer(), ida, {"audience": "gm"})
    imported(cast, {"Ida.md": "A killer."})
    with pytest.raises(Unreviewed):
        showing.show(cast.viewer(), ida)


def test_a_page_written_here_needs_a_review_only_if_it_comes_back_changed(cast, gm):
    made = pages.create(cast.viewer(), pages.NewPage("Ida", text="A baker.", audience="gm"))
    note = unzipped(downloaded(gm, cast))["People/Ida.md"]
    imported(cast, {"People/Ida.md": note})
    assert "What players will read" not in text(gm.get(cast.url("show_page", made)))
    imported(cast, {"People/Ida.md": note + b"A killer."})
    assert "A killer." in text(gm.get(cast.url("show_page", made)))
