"""The chronicle, as a page, an EPUB and Markdown."""

import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from campaign.models import Campaign, User
from campaign.play import undo, words
from campaign.web.chronicle import book
from mechanics.creation import Newcomer
from tests.cast import Browserless, narrate
from tests.pictures import portrait
from tests.site.reading import source, text

FORMS = ("chronicle", "chronicle_epub", "chronicle_markdown")


def read(client, url):
    response = client.get(url)
    assert response.status_code == 200
    if ".epub" not in url:
        return text(response)
    archive = ZipFile(BytesIO(b"".join(response)))
    pages = [name for name in archive.namelist() if re.match("(?!contents).*xhtml", name)]
    told = (" ".join(ElementTree.fromstring(archive.read(n)).itertext()) for n in pages)
    return " ".join(" ".join(told).split())


@pytest.fixture
def played(cast):
    party = [cast.akra, cast.bram]
    cast.do("threat", party, [20, 20], entry="corpse", description="Under the ice.")
    [cast.wordless] = cast.do("threat", cast.bram, [20], entry="seen_attack")
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("snap_response", cast.akra, response="blame")
    cast.do("blame", cast.akra, [1], bond="Mara")
    cast.do("end_session", title="The cell", recap="It went badly.")
    words.write(cast.viewer(cast.ann), words.Writing("Never again.", character=cast.akra))
    cast.do("add_disorder", cast.akra, kind="custom_minor", name="Night sweats")
    return cast


@pytest.mark.parametrize("form", FORMS)
def test_the_book_runs_from_its_title_through_each_scene_with_words_to_the_endings(
    played, ann, form
):
    told = read(ann, played.url(form))
    order = (
        "The Test.*The cast.*Akra.*Bram.*The cell.*It went badly.*Under the ice.*Mara.*"
        "In the days after.*Never again.*— Akra.*Endings.*Akra.*Mara.*Night sweats"
    )
    assert re.search(order, told)
    assert told.count("Under the ice") == 1


@pytest.mark.parametrize("form", FORMS)
def test_a_copy_holds_a_confidence_only_when_its_reader_asks_for_their_own(
    cast, gm, ann, bob, form
):
    words.write(cast.viewer(cast.ann), words.Writing("I took the key.", audience="gm"))
    cast.add(Newcomer(name="Shade", hidden=True))

    def holds(client, query=""):
        told = read(client, cast.url(form) + query)
        return ["I took the key" in told, "Shade" in told]

    assert [holds(client) for client in (gm, ann, bob)] == [[False, False]] * 3
    own = [holds(client, "?copy=mine") for client in (gm, ann, bob)]
    assert own == [[True, True], [True, False], [False, False]]


def test_the_gm_leaves_a_scene_out_and_stars_another(played, gm, ann):
    def told():
        page = read(ann, played.url("chronicle"))
        return ["Under the ice" in page, "★" in page]

    brams = played.bram.events.filter(action="threat").earliest("seq")
    gm.post(played.url("leave_out", brams))
    gm.post(played.url("star", played.wordless))
    assert told() == [False, True]
    assert "Put it back" in text(gm.get(played.url("chronicle") + "?choosing=1"))
    for event in (brams, played.wordless):
        gm.post(played.url("place_as_usual", event))
    assert told() == [True, False]


def test_what_was_undone_or_withdrawn_is_not_in_the_book(cast, ann):
    cast.do("threat", cast.akra, [20], entry="corpse", description="Under the ice.")
    undo.undo(cast.viewer(), None)
    assert "Under the ice" not in read(ann, cast.url("chronicle"))


@pytest.mark.parametrize("form", ["arc", "arc_epub", "arc_markdown"])
def test_a_characters_arc_has_their_scenes_and_their_ending(played, ann, form):
    told = read(ann, played.url(form, played.bram))
    shown = [part in told for part in ("Under the ice", "Ending", "Never again", "Night sweats")]
    assert shown == [True, True, False, False]


def test_a_hidden_npcs_arc_is_the_gms_alone(cast, gm, ann):
    url = cast.url("arc", cast.add(Newcomer(name="Shade", hidden=True)))
    assert [client.get(url).status_code for client in (gm, ann)] == [200, 404]


def test_a_long_book_comes_in_parts_that_hold_each_scene_once(cast, ann, monkeypatch):
    monkeypatch.setattr(book, "EVENTS_IN_A_PART", 3)
    party = [cast.akra, cast.bram]
    for number in range(4):
        cast.do("threat", party, [20, 20], entry="corpse", description=f"Sight {number}.")
    pages = [read(ann, f"{cast.url('chronicle')}?part={number}") for number in (1, 2, 3)]
    for told in (" ".join(pages), read(ann, cast.url("chronicle_epub"))):
        assert re.findall(r"Sight (\d)", told) == list("0123")
    assert ["The next part" in page for page in pages] == [True, True, False]
    assert ann.get(f"{cast.url('chronicle')}?part=4").status_code == 404


ADDRESSES = {
    "https://example.org/wiki/Mill_(place)": "https://example.org/wiki/Mill_(place)",
    "https://example.org/?a[]=1&b=2": "https://example.org/?a%5B%5D=1&amp;b=2",
    "https://example.org:8443/@mara": "https://example.org:8443/@mara",
    "https://example.org?q=100%": "https://example.org?q=100%25",
    "https://example.org/a#b#c": "https://example.org/a#b%23c",
    "mailto:mara@example.org": "mailto:mara@example.org",
}


def test_the_epub_keeps_every_link_that_leads_out_of_the_site(cast, gm):
    narrate(cast, " ".join(f"[link](<{typed}>)" for typed in [*ADDRESSES, "/campaigns/"]))
    book = source(gm.get(cast.url("chronicle_epub")))
    assert re.findall(r'<a href="([^"]*)">link<', book) == list(ADDRESSES.values())


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="It needs Debian's package epubcheck.")
@pytest.mark.exhaustive
def test_the_epub_is_valid_whatever_people_have_typed(demo_gms, cast, tmp_path):
    campaign = Campaign.objects.filter(creator__username="gm").earliest("created_at")
    cast.campaign_id, cast.gm = campaign.id, User.objects.get(username="gm")
    narrate(
        cast,
        "# A\n\n<b>&amp;\x0b [in](/campaigns/) [out](https://example.org/a) [bad](http://a%zz)\n\n"
        "| a |\n|:-:|\n| b |\n\n3. c\n\n~~d~~\n\n---\n\n    code\n\n"
        "Done[^1]\n\n[^1]: A note.\n\n- [x] a task\n\n"
        + " ".join(f"[link](<{typed}>)" for typed in ADDRESSES),
    )
    portrait(cast.viewer(), campaign.characters.earliest("order"))
    file = tmp_path / "book.epub"
    file.write_bytes(b"".join(Browserless(cast.gm).get(cast.url("chronicle_epub"))))
    jar = Path(shutil.which("epubcheck")).resolve()  # Debian's command is a link to the jar.
    checked = subprocess.run(
        ["java", "-jar", jar, "--failonwarnings", file], capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stderr
