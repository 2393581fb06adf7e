"""Changes to a page that must lose nothing, and publish nothing."""

import pytest

from campaign.play import bonds, pages
from campaign.play.pages import NewPage
from tests.site.reading import form_in, source, submit, text


@pytest.fixture
def mill(cast):
    new = NewPage(
        "Mill", other_names="Den", text="It is old. The miller eats his guests.\n\nFlour."
    )
    return pages.create(cast.viewer(), new)


def test_edits_of_different_paragraphs_are_merged(cast, gm, ann):
    diary = pages.create(cast.viewer(cast.ann), NewPage("Diary", text="One.\n\nTwo.\n\nThree."))
    url = cast.url("edit_page", diary)
    hers = form_in(ann.get(url))
    submit(gm, url, text="One.\r\n\r\nTwo, says [[The traitor|a friend]].\r\n\r\nThree.")
    for _ in range(2):
        assert ann.post(url, hers | {"text": "First.\r\n\r\nTwo.\r\n\r\nThird."}).status_code == 302
    diary.refresh_from_db()
    assert diary.text == "First.\n\nTwo, says [[The traitor|a friend]].\n\nThird."


def test_restoring_keeps_the_gms_part_and_what_was_moved_there(cast, gm, ann, mill):
    url, secret = (
        cast.url("page_version", mill, mill.versions.get()),
        "So the miller eats his guests!",
    )
    moved = {"text": "Ash.", "other_names": "", "gm_text": f"{secret}\n\nAlso called Den"}
    pages.edit(cast.viewer(), mill, moved)
    assert "players' text: Den The miller eats his guests." in text(gm.get(url))
    submit(gm, url)
    mill.refresh_from_db()
    assert mill.text.split() == ["It", "is", "old.", "Flour."]
    assert (mill.other_names, mill.gm_text) == ("", moved["gm_text"])


def test_restoring_brings_back_what_the_gms_part_has_lost(cast, mill):
    gm = cast.viewer()
    pages.edit(gm, mill, {"gm_text": "Bones.\n\nRats."})
    full = mill.versions.latest("saved_at")
    pages.edit(gm, mill, {"gm_text": "Rats.\n\nOwls."})
    pages.restore(gm, mill, full)
    assert mill.gm_text == "Rats.\n\nOwls.\n\nBones."


def test_a_players_page_is_never_said_to_be_the_gms_alone(cast, gm, ann):
    diary = pages.create(cast.viewer(cast.ann), NewPage("Diary", audience="gm"))
    assert f"The GM and {cast.ann.username}" in source(gm.get(cast.url("edit_page", diary)))
    for url in (cast.url("edit_page", diary), cast.url("page", diary), cast.url("world")):
        for reader in (gm, ann):
            assert "The GM alone" not in source(reader.get(url))


@pytest.mark.parametrize(
    ("length", "status", "message"),
    [(3_000_000, 422, "at most 100000 characters"), (6_000_000, 413, "That is too much text")],
)
def test_a_huge_paste_is_told_that_it_is_too_long(cast, gm, mill, length, status, message):
    answer = submit(gm, cast.url("edit_page", mill), text="a" * length)
    assert (answer.status_code, message in text(answer)) == (status, True)
    assert mill.versions.count() == 1


def test_an_imported_note_that_nobody_has_checked_is_merged_into_the_gms_part(cast):
    gm = cast.viewer()
    note, page = (pages.create(gm, NewPage(name, text=name, audience="gm")) for name in "AB")
    note.imported_from = "A.md"
    note.save()
    bonds.merge(gm, note, page)
    assert (page.text, page.gm_text) == ("B", "A")
