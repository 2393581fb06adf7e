"""What a campaign does not use stays out of sight."""

import re

import pytest

from campaign.models import Campaign
from mechanics.creation import Newcomer
from tests.site.reading import text


def folded(page):
    return re.findall(r'class="field-group"><summary>(.*?)<', page.content.decode())


def test_the_party_comes_before_its_pitch_and_its_buttons(cast, gm):
    Campaign.objects.update(pitch="A ship goes dark.")
    page = text(gm.get(cast.url("campaign")))
    for later in "Invite players", "New character", "Map of bonds", "A ship goes dark.":
        assert page.index("Akra") < page.find(later), later


def test_a_sheet_has_no_panel_for_what_its_character_lacks(cast, ann):
    page = ann.get(cast.url("character", cast.add(Newcomer(name="Cleo"), cast.ann)))
    headings = set(re.findall(r"<h2[^>]*>(.*?)</h2>", page.content.decode()))
    assert "Bonds" in headings
    assert not headings & {"Gear and notes", "Biography", "Long-term issues"}
    assert "Add or change Biography and pronouns Gear and notes" in text(page)


def test_a_new_characters_form_folds_what_the_game_works_out(cast, ann):
    assert folded(ann.get(cast.url("new_character"))) == ["Present Stability", "Counters"]


@pytest.mark.parametrize("typed", ["0", "many"])
def test_a_group_that_was_typed_in_comes_back_unfolded(cast, ann, typed):
    assert folded(ann.post(cast.url("new_character"), {"input-trauma": typed})) == ["Counters"]


def test_the_gm_screen_keeps_skill_rolls_under_more_and_has_no_empty_agenda(cast, gm):
    page = text(gm.get(cast.url("screen")))
    assert page.index("Threat") < page.index("Undo More") < page.index("Roll a skill")
    assert "Agenda" not in page
