import re
from html import unescape

import pytest

from campaign.models import PlannedScene
from campaign.play import campaigns, pages, people, planning, scratch_pad
from mechanics.actions import Command
from tests.cast import Browserless, Cast
from tests.site.reading import form_in, source, text

MONSTER = (
    "On 3/14/1998, 1/2 of it <rose> & fed. **SAN loss:** 1d4/1d10 from violence. Or Search roll."
)


@pytest.fixture
def agents(db):
    return Cast.assemble("agents")


def buttons(response):
    found = re.findall(r'<a class="check" href="([^"]*)"[^>]*>([^<]*)</a>', source(response))
    return {words.strip(): unescape(url) for url, words in found}


def test_a_gm_gets_buttons_on_a_page_and_a_player_the_same_words(agents):
    gm, ann = Browserless(agents.gm), Browserless(agents.ann)
    page = pages.create(agents.viewer(), pages.NewPage("It", text=MONSTER, gm_text="0/1D4 SAN"))
    found = buttons(as_gm := gm.get(agents.url("page", page)))
    assert list(found) == ["1d4/1d10 from violence", "Search roll", "0/1D4 SAN"]
    assert "&lt;rose&gt; &amp; fed" in source(as_gm)
    form = form_in(gm.get(found["1d4/1d10 from violence"]))
    assert (form["input-loss"], form["input-source"]) == (["1d4/1d10"], ["violence"])

    as_player = ann.get(agents.url("page", page))
    assert (buttons(as_player), "1d4/1d10 from violence" in text(as_player)) == ({}, True)
    campaigns.describe(agents.viewer(), archived=True)
    assert buttons(gm.get(agents.url("page", page))) == {}


def test_scenes_and_the_scratch_pad_have_them_on_the_screen(cast, gm):
    planning.add(cast.viewer(), "A", words=planning.Words("DC 15 Wisdom save", "level 3 Trauma"))
    scratch_pad.save(cast.viewer(), "", "Later, level 1 Unnatural.")
    found = buttons(gm.get(cast.url("screen")))
    assert found.keys() == {"DC 15 Wisdom save", "level 3 Trauma", "level 1 Unnatural"}


def test_a_gms_notes_on_a_character_have_them(cast, gm):
    people.write_about(cast.viewer(), cast.akra, gm_notes="Mirrors are level 2 Unnatural.")
    assert list(buttons(gm.get(cast.url("character", cast.akra)))) == ["level 2 Unnatural"]


def test_the_forecast_counts_a_written_check_as_it_does_a_planned_one(agents):
    def forecast():
        page = text(Browserless(agents.gm).get(agents.url("forecast")))
        return re.search(r"By Akra Bram (.*) It assumes", page)[1], page

    notes = "**SAN loss:** 1/1d10 from violence, a Search roll, and then 0/1d6 SAN."
    planning.add(agents.viewer(), "The pit", words=planning.Words(notes=notes))
    written, page = forecast()
    assert "For “0/1d6 SAN”, Source is" in page

    PlannedScene.objects.all().delete()
    for title, loss, source_ in [
        ("First", "1/1d10", "violence"),
        ("The pit", "0/1d6", "unnatural"),
    ]:
        inputs = {"loss": loss, "source": source_}
        party = [Command("sanity", str(each.id), inputs) for each in (agents.akra, agents.bram)]
        planning.add(agents.viewer(), title, party)
    assert forecast()[0].endswith(written)
    assert written != "The pit 0% 0%"
