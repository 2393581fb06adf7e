"""The preview, its confirmation, the command, and importing again."""

import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaign.exchange.notes import saving
from campaign.models import WaitingNote
from campaign.play import pages, reviews
from campaign.world.reviews import keys_of
from mechanics.errors import Refused
from tests.exchange.notes.vaults import imported, led_to, page, previewed, zipped
from tests.pictures import picture_file
from tests.site.reading import form_in, text


def upload(gm, cast, files):
    return gm.post(cast.url("import_notes"), {"file": zipped(files)})


def confirm(gm, cast, preview, **ticked):
    sent = {"upload": form_in(preview)["upload"], **ticked}
    return text(gm.post(cast.url("confirm_notes"), sent, follow=True))


def notes_of(cast):
    return cast.campaign.pages.exclude(imported_from="")


def show(cast, name):
    row = page(cast, name)
    reviews.approve(cast.viewer(), row, shown=set(keys_of(row)), withheld=set())
    pages.edit(cast.viewer(), row, {"audience": "everyone"})


def command(cast, path, *flags):
    call_command(
        "import_notes", path, *flags, campaign=str(cast.campaign_id), stdout=(out := StringIO())
    )
    return out.getvalue()


def test_a_preview_changes_nothing_and_confirming_it_twice_imports_once(cast, gm):
    preview = upload(gm, cast, {"npcs/Ida.md": "[[Nobody]]", "Docks.md": "", "song.mp3": "la"})
    for words in ("2 new pages", "1 person, 1 thing", "npcs/Ida.md: Nobody", "song.mp3"):
        assert words in text(preview)
    assert not notes_of(cast).exists()
    assert "Made 2 pages for the GM alone." in confirm(gm, cast, preview)
    assert "no longer waiting" in confirm(gm, cast, preview)
    assert notes_of(cast).count() == 2
    assert not WaitingNote.objects.exists()


def test_a_later_preview_takes_the_place_of_an_earlier_one(cast, gm):
    first, second = (upload(gm, cast, {"Ida.md": words}) for words in ("One", "Two"))
    assert "no longer waiting" in confirm(gm, cast, first)
    confirm(gm, cast, second)
    assert page(cast, "Ida").text == "Two"


def test_links_reach_across_batches(cast, monkeypatch):
    monkeypatch.setattr(saving, "_NOTES_AT_ONCE", 1)
    imported(cast, {"A.md": "[[B]]", "B.md": "[[A]]"})
    assert led_to(cast, page(cast, "A")) == {page(cast, "B").id}
    assert led_to(cast, page(cast, "B")) == {page(cast, "A").id}


def test_importing_again_updates_what_changed_and_keeps_the_earlier_version(cast, gm):
    vault = {"Ida.md": "One", "Docks.md": "![[a.png]]", "a.png": picture_file().read()}
    imported(cast, vault)
    picture = page(cast, "Docks").picture_id
    preview = upload(gm, cast, vault | {"Ida.md": "Two"})
    assert "1 note is unchanged" in text(preview)
    assert "Updated 1 page." in confirm(gm, cast, preview)
    versions = page(cast, "Ida").versions.order_by("saved_at")
    assert [each.text for each in versions] == ["One", "Two"]
    assert (notes_of(cast).count(), page(cast, "Docks").picture_id) == (2, picture)
    imported(cast, vault | {"a.png": picture_file("blue").read()})
    assert cast.campaign.pictures.get().id == page(cast, "Docks").picture_id != picture


@pytest.mark.parametrize(
    ("again", "count"),
    [
        (["npcs/Ida.md"], 2),
        (["Copy/npcs/Ida.md"], 2),
        (["Ida.md"], 2),
        (["Vault/dead/Ida.md", "Vault/Docks.md"], 2),
        (["ships/Ida.md"], 3),
    ],
)
def test_a_note_is_known_again_however_it_is_zipped_but_another_of_its_name_is_not(
    cast, again, count
):
    imported(cast, {"Vault/npcs/Ida.md": "One", "Vault/Docks.md": "One"})
    imported(cast, dict.fromkeys(again, "Two"))
    assert notes_of(cast).count() == count


def test_edits_on_the_site_stay_until_the_note_changes_and_then_the_gm_is_warned(cast, gm):
    imported(cast, {"Ida.md": "One"})
    pages.edit(cast.viewer(), page(cast, "Ida"), {"text": "Edited", "kind": "group"})
    assert imported(cast, {"Ida.md": "One"}).unchanged == 1
    assert page(cast, "Ida").text == "Edited"
    preview = upload(gm, cast, {"Ida.md": "Two"})
    assert "This replaces edits made here" in text(preview)
    confirm(gm, cast, preview)
    assert (page(cast, "Ida").text, page(cast, "Ida").kind) == ("Two", "group")


def test_a_deleted_page_is_not_made_again(cast):
    imported(cast, {"Ida.md": "One"})
    pages.delete(cast.viewer(), page(cast, "Ida"))
    assert [each.name for each in imported(cast, {"Ida.md": "Two"}).deleted] == ["Ida"]
    assert list(notes_of(cast).values_list("text", "deleted")) == [("One", True)]


def test_players_get_new_words_only_once_the_gm_has_seen_them_and_agreed(cast, gm, ann):
    imported(cast, {"Ida.md": "A baker."})
    show(cast, "Ida")
    url, vault = page(cast, "Ida").get_absolute_url(), {"Ida.md": "A baker.\nAnd a spy. %%Shh%%"}
    preview = upload(gm, cast, vault)
    assert re.findall('<li dir="auto">(.*)</li>', preview.text) == ["And a spy."]
    assert "Changes that players would see" in text(preview)
    assert "Did not change 1 page that players can read." in confirm(gm, cast, preview)
    assert "spy" not in text(ann.get(url))
    confirm(gm, cast, upload(gm, cast, vault), update_shared="on")
    assert "And a spy." in text(ann.get(url))
    assert "Shh" not in text(ann.get(url))


def test_a_page_shown_after_the_preview_is_left_as_it_is(cast):
    imported(cast, {"Ida.md": "A baker."})
    preview = previewed(cast, {"Ida.md": "A spy."})
    show(cast, "Ida")
    assert saving.save(cast.viewer(), preview.upload, update_shared=True).left == 1
    assert page(cast, "Ida").text == "A baker."


def test_a_players_pages_reload_only_for_a_change_that_they_can_see(cast):
    imported(cast, {"Ida.md": "A baker."})
    show(cast, "Ida")
    before = cast.viewer(cast.ann).membership.stamp
    imported(cast, {"Ida.md": "A baker.\n%%A spy.%%", "Lair.md": ""})
    assert page(cast, "Ida").gm_text == "A spy."
    assert cast.viewer(cast.ann).membership.stamp == before
    imported(cast, {"Ida.md": "A miller."}, update_shared=True)
    assert cast.viewer(cast.ann).membership.stamp > before


def test_an_archived_campaign_takes_no_notes(cast, gm):
    gm.post(cast.url("archive"), {"archived": "yes"})
    with pytest.raises(Refused, match="archived"):
        previewed(cast, {"Ida.md": ""})


def test_the_command_previews_and_imports_a_folder_a_zip_or_one_note(cast, tmp_path):
    (folder := tmp_path / "vault" / "npcs").mkdir(parents=True)
    (folder / "Ida.md").write_text("A baker.")
    (tmp_path / "Outside.md").write_text("Not of this vault.")
    (folder / "Linked.md").symlink_to(tmp_path / "Outside.md")
    assert "Ida (person), from npcs/Ida.md" in command(cast, folder.parent, "--preview")
    assert not notes_of(cast).exists()
    assert "Made 1 page for the GM alone." in command(cast, folder.parent)
    show(cast, "Ida")
    (file := tmp_path / "vault.zip").write_bytes(zipped({"vault/npcs/Ida.md": "A spy."}).read())
    told = command(cast, file)
    assert "+ A spy." in told
    assert "Give --update-shared" in told
    assert "Updated 1 page." in command(cast, file, "--update-shared")
    assert "Made 1 page" in command(cast, tmp_path / "Outside.md")
    assert not WaitingNote.objects.exists()
    with pytest.raises(CommandError, match="No such file"):
        command(cast, tmp_path / "absent.zip")
