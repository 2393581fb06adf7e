"""Agents on the site: the GM's one click, a kept loss, and hidden SAN."""

import re

import pytest

from tests.cast import Browserless, Cast

pytestmark = pytest.mark.django_db


def test_one_click_on_the_gm_screen_takes_every_waiting_loss():
    cast = Cast.assemble("agents")
    gm, button = Browserless(cast.gm), "Take all losses as rolled"
    assert button not in gm.get(cast.url("screen")).text
    cast.do("lose", cast.akra, source="violence", points=3)
    screen, address = gm.get(cast.url("screen")).text, cast.url("action_quick", "take_losses")
    assert button in screen
    assert address in screen
    assert gm.post(address, {"inputs": "{}"}, follow=True).status_code == 200
    assert (cast.readings()["san"], cast.readings()["owed"]) == (47, [])


def test_with_hidden_san_a_player_is_asked_to_lean_but_never_told_the_amount():
    cast = Cast.assemble("agents", {"hidden": True}, {"san": 97, "breaking_point": 0})
    cast.do("sanity", cast.akra, [98, 73], source="unnatural", loss="0/1d100")
    amount = re.compile(r"[\s>(]73[\s<]")
    ann = Browserless(cast.ann)
    pages = [
        cast.url("campaign"),
        cast.url("character", cast.akra),
        cast.url("character_action", cast.akra, "take_loss"),
    ]
    for page in (ann.get(address).text for address in pages):
        assert "Lean on Mara" in page
        assert not amount.search(page)
    gm = Browserless(cast.gm)
    assert all(amount.search(gm.get(address).text) for address in pages)
