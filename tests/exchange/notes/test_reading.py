"""What a note's page says, and where its links lead."""

import pytest

from campaign.exchange.notes.remarks import Cause
from campaign.play import pages
from tests.exchange.notes.vaults import imported, led_to, page, remarks
from tests.pictures import picture_file
from tests.site.reading import text

MARA = "---\naliases: [Mara Voss, The Widow]\n---\n# Mara Voss\nShe waits.\n"


def test_a_note_becomes_a_page_that_only_the_gm_can_read(cast, gm, ann):
    imported(cast, {"npcs/mara-v.md": MARA})
    mara = page(cast, "Mara Voss")
    assert (mara.kind, mara.other_names, mara.text) == ("person", "The Widow", "She waits.")
    assert "She waits." in text(gm.get(mara.get_absolute_url()))
    assert ann.get(mara.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(
    ("path", "note", "names"),
    [
        ("Mara.md", "She waits.", ["Mara"]),
        ("Mara.md", "---\nalias: The Widow\n---\n", ["Mara", "The Widow"]),
        ("Mara.md", "# Overview\nShe waits.", ["Mara"]),
        ("npc-7.md", "# Mara %%the killer%%\n", ["Mara"]),
        ("npc-7.md", "---\ntitle: no\naliases: [1:30]\n---\n", ["no", "1:30"]),
        ("npc-7.md", "\ufeff---\r\ntitle: Zoë\r\n---\r\n", ["Zoë"]),
        ("npc-7.md", "# Zoë Müller\nSie wohnt im Hafen.".encode("cp1252"), ["Zoë Müller"]),
        ("Empty.MD", "", ["Empty"]),
    ],
)
def test_a_page_is_named_as_its_note_is(cast, path, note, names):
    imported(cast, {path: note})
    made = cast.campaign.pages.get(imported_from=path)
    assert [made.name, *made.other_names.splitlines()] == names


def test_the_kind_is_guessed_from_properties_folders_and_tags(cast):
    notes = {
        "Locations/2 - NPCs/A.md": ("---\ntags: [place/docks]\n---\n", "person"),
        "Cities/B.md": ("", "place"),
        "C.md": ("---\ntags:\n- faction/crime\n---\n", "group"),
        "D.md": ("Burnt at one corner. #handout", "handout"),
        "People/E.md": ("---\ntype: Item\n---\n", "thing"),
        "F.md": ("", "thing"),
    }
    imported(cast, {path: note for path, (note, _) in notes.items()})
    kinds = dict(cast.campaign.pages.values_list("imported_from", "kind"))
    assert {path: kinds[path] for path in notes} == {p: kind for p, (_, kind) in notes.items()}


@pytest.mark.parametrize(
    ("link", "label"),
    [
        ("[[mara-v]]", "Mara Voss"),
        ("[[MARA-V|her]]", "her"),
        ("[[Old Friends/mara-v]]", "Mara Voss"),
        ("[[mara-v#Her past]]", "Mara Voss"),
        ("[[mara-v.md#^a1|there]]", "there"),
        ("[[the widow]]", "the widow"),
        ("[she](../old%20friends/Mara-V.md#Her%20past)", "she"),
        ('[she](<../Old Friends/mara-v.md> "Who?")', "she"),
        ("![[mara-v]]", "Mara Voss"),
        ("| a |\n|---|\n| [she](mara-v.md) |", "she"),
    ],
)
def test_every_form_of_link_leads_to_its_page(cast, gm, link, label):
    imported(cast, {"Old Friends/mara-v.md": MARA, "places/Docks.md": link})
    docks, mara = page(cast, "Docks"), page(cast, "Mara Voss")
    assert led_to(cast, docks) == {mara.id}
    assert f">{label}</a>" in gm.get(docks.get_absolute_url()).content.decode()


def test_links_tell_notes_of_one_name_apart(cast):
    by_hand = pages.create(cast.viewer(), pages.NewPage("Raven"))
    preview = imported(
        cast,
        {
            "npcs/Raven.md": "A thief.",
            "ships/Raven.md": "A sloop.",
            "ships/Log.md": "[[Raven]]",
            "Both.md": "[[npcs/Raven]] stole the [[ships/Raven]].",
        },
    )
    thief, sloop = (cast.campaign.pages.get(text=each) for each in ("A thief.", "A sloop."))
    assert led_to(cast, page(cast, "Log")) == {sloop.id}
    assert led_to(cast, page(cast, "Both")) == {thief.id, sloop.id}
    assert thief.name == sloop.name == by_hand.name
    assert "ships/Raven.md: Raven (ships)" in remarks(preview)[Cause.NAMESAKE]


def test_a_link_to_nothing_is_reported_and_waits_for_its_page(cast):
    preview = imported(cast, {"Docks.md": "[the inn](../The%20Inn.md), [[Akra]], [Ed](dead)"})
    assert remarks(preview) == {Cause.NO_NOTE: ["Docks.md: The Inn"]}
    inn = pages.create(cast.viewer(), pages.NewPage("The Inn"))
    assert led_to(cast, page(cast, "Docks")) == {inn.id, cast.akra.id}
    assert page(cast, "Docks").text.endswith("[Ed](dead)")


@pytest.mark.parametrize(
    "note",
    [
        "Open %%killer%%\n\nEnd",
        "Open\n%%\nThe\n\nkiller\n%%\nEnd",
        "Open <!-- killer -->\n\nEnd",
        "Open\n\nEnd\n%% never closed\n\nkiller",
        "> Open %% the\n\nkiller %% End",
        "Open\n> [!secret]- The killer\n\nEnd",
        "Open\n>[!GM-Note]\n> The\n>\n> killer\n\nEnd",
        "Open\n> [!secret]\nkiller, without its mark\n\nEnd",
        "Open\n> [!warning] DM only\n> killer\n\nEnd",
        "> [!info] Open\n> > [!secret]\n> > killer\n>\n> End",
        "> Open\n> > [!secret]\n> > the\nkiller\n\nEnd",
        "- Open\n- > [!secret]\n  > killer\n\nEnd",
        "Open\n```ad-secret\ntitle: Who\nkiller\n```\nEnd",
        "```ad-npc\nOpen %%killer%%\n```\nEnd",
        "Open\n## Secrets\n```\n# a\n```\n### Who\nkiller\n## End",
        'Open <div class="secret"><div>The</div> killer</div> End',
        "---\nrole: killer\n---\nOpen\n\nEnd",
        "---\nrole: [killer\n---\nOpen\n\nEnd",
        "---\na: &a [killer]\nb: [*a, *a]\n---\nOpen\n\nEnd",
        "Open\n```statblock\nname: killer\n```\nEnd",
    ],
)
def test_what_is_meant_for_the_gm_goes_to_the_gms_part(cast, note):
    imported(cast, {"Butler.md": note})
    butler = page(cast, "Butler")
    assert "killer" in butler.gm_text
    assert "killer" not in butler.text
    assert "Open" in butler.text
    assert "End" in butler.text


def test_obsidians_marks_become_plain_markdown_and_code_stays_as_it_is(cast):
    note = (
        '<span class="x">A&nbsp;<b>big</b> ==red== door</span> ^door\n'
        "> [!quote] Sign\n> Keep out\n\n"
        "`%% [[a]]`\n```\n%% <b>\n```\n"
        "## Who is here\n```dataview\nLIST\n```\n"
    )
    preview = imported(cast, {"Docks.md": note})
    assert page(cast, "Docks").text == (
        "A\xa0**big** **red** door\n> **Sign**\n> Keep out\n\n`%% [[a]]`\n```\n%% <b>\n```"
    )
    assert remarks(preview) == {Cause.QUERY: ["Docks.md: dataview"], Cause.HTML: ["Docks.md"]}


def test_the_first_picture_outside_the_gms_part_is_the_pages(cast, gm):
    wide, tall = (picture_file(size=size).read() for size in ((40, 10), (10, 40)))
    preview = imported(
        cast,
        {
            "Maud.md": "%%![[true form.png]]%% ![[gone.png]] ![x](art/Her%20Face.PNG) Hello",
            "Docks.md": '---\nimage: "[[her face.png]]"\n---\n![[true form.png|200]]',
            "Inn.md": "![[broken.jpg]] ![[true form.png]]",
            "Cellar.md": "> [!secret]\n> ![[true form.png]]",
            "art/her face.png": wide,
            "art/true form.png": tall,
            "broken.jpg": b"not a picture",
        },
    )
    maud, docks, inn = (bytes(page(cast, each).picture.whole) for each in ("Maud", "Docks", "Inn"))
    assert maud == docks != inn
    assert page(cast, "Cellar").picture is None
    assert page(cast, "Maud").text.strip() == "Hello"
    assert remarks(preview)[Cause.NO_PICTURE] == ["Maud.md: gone.png"]
    assert "not a JPEG" in remarks(preview)[Cause.PICTURE][0]
    assert page(cast, "Docks").pictures.count() == 2
