"""A mistake is named beside its own field, and is never taken for something else."""

import pytest

from tests.site.reading import Page, form_in, inputs, source, submit, text


def marked(response):
    return [attrs["name"] for _, attrs in Page(source(response)).tags if "aria-invalid" in attrs]


@pytest.mark.parametrize(
    ("second_row", "field"),
    [
        ({"bond1-strength": 2}, "bond1-name"),
        ({"bond1-name": "Luc"}, "bond1-name"),
        ({"bond1-name": "Home", "bond1-strength": 7}, "bond1-strength"),
    ],
)
def test_a_bonds_mistake_is_on_its_own_row(cast, ann, second_row, field):
    typed = {"name": "Cleo", "bond0-name": "Luc"} | second_row
    assert marked(submit(ann, cast.url("new_character"), **typed)) == [field]


def test_a_score_that_is_emptied_in_an_edit_is_asked_for(cast, gm):
    url = cast.url("character_action", cast.akra, "edit_sheet")
    assert 'placeholder="Full"' not in source(gm.get(url))
    refused = submit(gm, url, trauma="", level=2)
    assert marked(refused) == ["input-trauma"]
    assert "It cannot be left empty" in text(refused)
    assert cast.state.characters[str(cast.akra.id)].sheet.level == 1


@pytest.mark.parametrize("typed", ["2100-01-08", "2100-02-30 20:00", "01/08/2100 20:00", "2100-01"])
def test_the_next_game_session_is_never_guessed_at(cast, gm, typed):
    refused = submit(gm, cast.url("next_session"), next_session_at=typed)
    assert (marked(refused), cast.campaign.next_session_at) == (["next_session_at"], None)


def test_a_bad_option_holds_back_the_new_name_too(cast, gm):
    refused = submit(gm, cast.url("settings"), name="Salt", craving_dc="2-")
    assert (refused.status_code, marked(refused)) == (422, ["input-craving_dc"])
    assert (form_in(refused)["name"], cast.campaign.name) == (["Salt"], "The Test")


def test_only_a_number_that_cannot_be_negative_gets_a_phones_number_pad(cast, gm):
    tags = Page(source(gm.get(cast.url("new_character")))).tags
    pads = {attrs.get("name"): attrs.get("inputmode") for _, attrs in tags}
    assert inputs(level="numeric", save_bonus=None).items() <= pads.items()
