"""Imported notes keep their pictures, and the secret ones stay the GM's."""

from functools import cache

import pytest

from campaign.exchange.notes import pictures as picture_reading
from campaign.exchange.notes.remarks import Cause
from campaign.play import page_pictures, pages
from campaign.text.paths import path_to
from tests.exchange.notes.vaults import downloaded, imported, page, remarks, unzipped
from tests.pictures import encoded, illustrate, picture_file
from tests.site.reading import form_in, source, submit

COLOURS = ("red", "green", "blue", "black")
NOTE = "A baker.\n![[red.png|Ida at work]]\n## Cellar\n![[green.png|300]]\n%%![[black.png]]%%"


@cache
def art():
    return {f"art/{colour}.png": picture_file(colour).read() for colour in COLOURS}


def bring(cast, note, **options):
    return imported(cast, {"Ida.md": note, **art()}, **options)


def colour_of(content):
    return next(colour for colour in COLOURS if encoded(colour).whole == bytes(content))


def placed(cast):
    rows = page(cast, "Ida").pictures.all()
    return [(colour_of(each.picture.whole), each.caption, each.gm_only) for each in rows]


def reached_by(client, cast):
    """The colours that a member gets, which every way of asking has to agree on."""
    ida, colours = page(cast, "Ida"), set()
    drawn = source(client.get(ida.get_absolute_url()))
    for row in cast.campaign.pictures.all():
        answers = {
            client.get(path_to(size, row.id)).status_code for size in ("picture", "thumbnail")
        }
        assert answers == {200 if str(row.id) in drawn else 404}
        colours |= {colour_of(row.whole)} if answers == {200} else set()
    files = unzipped(downloaded(client, cast))
    assert {colour_of(files[name]) for name in files if name.endswith(".webp")} == colours
    return colours


def share(cast, gm):
    submit(gm, cast.url("show_page", page(cast, "Ida")))


def test_a_note_keeps_all_its_pictures_in_order_with_their_captions(cast, gm, ann):
    preview = bring(cast, NOTE + '\n<img src="art/blue.png" alt="The oven">')
    assert placed(cast) == [
        ("red", "Ida at work", False),
        ("green", "", False),
        ("black", "", True),
        ("blue", "The oven", False),
    ]
    assert (preview.made[0].pictures, reached_by(ann, cast)) == (4, set())
    share(cast, gm)
    assert reached_by(ann, cast) == {"red", "green", "blue"}
    assert reached_by(gm, cast) == set(COLOURS)


@pytest.mark.parametrize(
    "note",
    [
        "%%![[black.png]]%%",
        "<!-- ![x](art/black.png) -->",
        "> [!secret]\n> ![[black.png]]",
        "## Secrets\n![[black.png]]",
        "## Keeper's notes\n### Below\n[the map](art/black.png)",
        "**GM note:** ![[black.png]]",
        '<details><summary>Spoilers</summary><img src="black.png"></details>',
        '<div class="secret"><p><img src="black.png"></p></div>',
        "```ad-secret\n![[black.png]]\n```",
        "%%She lies.[^1]%%\n\n[^1]: ![[black.png]]",
        "---\ntrue form: '[[black.png]]'\n---",
        "---\nimage: black.png\n---\n%%![[black.png]]%%",
        "![[black.png]]\n## Secrets\n![[art/BLACK.png]]",
    ],
)
def test_a_picture_in_a_secret_part_reaches_no_player(cast, gm, ann, note):
    bring(cast, note + "\n\n# Ida's shop\n![[red.png]]")
    share(cast, gm)
    assert reached_by(ann, cast) == {"red"}
    assert reached_by(gm, cast) == {"red", "black"}
    assert colour_of(page(cast, "Ida").picture.whole) == "red"


@pytest.mark.parametrize(("unticked", "left"), [(1, "green"), (2, "red"), (3, "red")])
def test_a_picture_is_withheld_by_its_own_tick_or_by_its_sections(cast, gm, ann, unticked, left):
    bring(cast, NOTE)
    url = cast.url("show_page", page(cast, "Ida"))
    form = form_in(gm.get(url))
    assert len(form["passages"]) == 4
    del form["passages"][unticked]
    assert [gm.post(url, form).status_code for _ in range(2)] == [302, 302]
    assert reached_by(ann, cast) == {left}


def test_a_picture_whose_section_was_moved_to_the_gms_part_starts_unticked(cast, gm, ann):
    bring(cast, NOTE)
    pages.edit(cast.viewer(), page(cast, "Ida"), {"text": "A baker.", "gm_text": "## Cellar"})
    share(cast, gm)
    assert reached_by(ann, cast) == {"red"}


def test_a_review_does_not_cover_a_picture_that_came_after_it_was_opened(cast, gm, ann):
    bring(cast, NOTE)
    url = cast.url("show_page", page(cast, "Ida"))
    form = form_in(gm.get(url))
    bring(cast, NOTE + "\n![[blue.png]]")
    assert gm.post(url, form).status_code == 422
    assert reached_by(ann, cast) == set()


def test_importing_again_follows_the_note_but_keeps_what_the_gm_added_or_hid(cast):
    bring(cast, NOTE)
    ida = page(cast, "Ida")
    red = ida.picture_id
    page_pictures.edit(cast.viewer(), ida, red, {"gm_only": True})
    illustrate(cast.viewer(), ida, "blue")
    assert bring(cast, NOTE).unchanged == 1
    bring(cast, NOTE.replace("![[green.png|300]]", ""))
    assert placed(cast) == [("blue", "", False), ("red", "Ida at work", True), ("black", "", True)]
    assert cast.campaign.pictures.count() == 3
    assert cast.campaign.pictures.filter(id=red).exists()


@pytest.mark.parametrize("files", [(), ("art/red.png",)])
def test_a_note_sent_again_without_its_pictures_files_loses_none(cast, files):
    bring(cast, NOTE)
    before = placed(cast)
    imported(cast, {"Ida.md": NOTE + "\nMore."} | {name: art()[name] for name in files})
    assert page(cast, "Ida").text.endswith("More.")
    assert placed(cast) == before


def test_a_shared_page_takes_a_secret_picture_at_once_and_another_only_by_consent(cast, gm, ann):
    bring(cast, "A baker.")
    share(cast, gm)
    assert not bring(cast, "A baker.%%![[black.png]]%%").shared
    later = "A baker.![[red.png|Ida]]%%![[black.png]]%%"
    assert bring(cast, later).shared[0].news == ("A new picture", "The caption “Ida”")
    assert (reached_by(ann, cast), reached_by(gm, cast)) == (set(), {"black"})
    bring(cast, later, update_shared=True)
    assert reached_by(ann, cast) == {"red"}


def test_the_gms_download_comes_back_unchanged_and_makes_the_same_page_elsewhere(cast, gm):
    made = pages.create(cast.viewer(), pages.NewPage("Ida", "handout", text="```", style="letter"))
    illustrate(cast.viewer(), made, "red", caption="50%% off <!-- now")
    illustrate(cast.viewer(), made, "green")
    illustrate(cast.viewer(), made, "black", gm_only=True, caption="Her true form")
    before, files = placed(cast), downloaded(gm, cast)
    assert not imported(cast, files).changes_anything
    pages.delete(cast.viewer(), made)
    pages.erase(cast.viewer(), made)
    assert not cast.campaign.pictures.exists()
    imported(cast, files)
    ida = page(cast, "Ida")
    assert (ida.style, ida.text, ida.gm_text) == ("letter", "```", "")
    assert sorted(placed(cast), key=lambda each: each[2]) == before


def test_pictures_past_a_pages_limit_are_named_and_left_out(cast, monkeypatch):
    monkeypatch.setattr(picture_reading, "MOST_IN_A_PART", 1)
    assert remarks(bring(cast, NOTE))[Cause.SPARE_PICTURE] == ["Ida.md: art/green.png"]
    assert [colour for colour, *_ in placed(cast)] == ["red", "black"]
