"""An archived campaign can be read, and offers nothing that it would refuse."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from campaign.play import campaigns, clues, people, planning, safety, staging, undo, words
from mechanics.actions import Command
from mechanics.creation import Newcomer
from tests.cast import Browserless
from tests.site.reading import Page, crawl, text

STILL_WORK = {
    *("archive", "delete", "remove_member", "make_owner", "view_as", "discord_disconnect"),
    *("logout", "change_password", "account", "tokens", "discord_mentions", "mark_all_read"),
    *("new_campaign", "import_campaign", "own_games", "another_device", "dismiss"),
    "publish_chronicle",
    *("copy_adventure", "read_scene", "clues"),
}


@pytest.fixture
def archived(cast):
    gm, threat = cast.viewer(), {"aspect": "trauma", "level": "4"}
    people.hand_over(gm, cast.add(Newcomer(name="Cleo")), None, claimable=True)
    safety.add_note(gm, "line", "Spiders")
    planning.add(gm, "The cellar", [Command("threat", str(cast.bram.id), threat)])
    planning.add(gm, "The stair", words=planning.Words("It creaks.", "DC 15 Wisdom save"))
    stair = gm.campaign.planned_scenes.last()
    held, _ = (clues.write(gm, stair.adventure, each, [stair.id]) for each in ("A boot", "A key"))
    staging.fire(gm, stair, ask=False)
    clues.hand_out(gm, held, cast.akra, stair)
    cast.do("add_disorder", cast.akra, kind="absence")
    cast.do("end_session")
    cast.do("start_session")
    words.write(cast.viewer(cast.ann), words.Writing("Dear diary.", audience="gm"))
    cast.do("threat", cast.akra, [20], entry="corpse")
    cast.do("threat", cast.bram, ask=True, entry="corpse")
    cast.do("edit_sheet", cast.akra, trauma=2)
    undo.undo(gm, None)
    campaigns.describe(gm, archived=True)
    return cast


def offered(url, html):
    """The routes to which a page's forms post, and which its links open in the dialog."""
    for tag, attributes in Page(html).tags:
        if tag == "form" and attributes.get("method") == "post":
            yield resolve(urlsplit(attributes.get("action", url)).path).url_name
        elif tag == "a" and "hx-get" in attributes and "hx-target" not in attributes:
            yield resolve(urlsplit(attributes["href"]).path or urlsplit(url).path).url_name


@pytest.mark.parametrize("who", ["gm", "ann"])
@pytest.mark.exhaustive
def test_no_page_of_an_archived_campaign_offers_a_change(archived, who):
    pages = crawl(Browserless(getattr(archived, who)), skip=("/api/",))
    assert len(pages) > 30
    changes = {
        (resolve(urlsplit(url).path).url_name, name)
        for url, (_, html) in pages.items()
        for name in offered(url, html)
        if name not in STILL_WORK
    }
    assert not changes, sorted(changes)


def test_home_says_that_ones_only_campaign_is_archived(archived, ann):
    home = text(ann.get("/"))
    assert "Every campaign that you are in is archived." in home
    assert "no campaign yet" not in home
