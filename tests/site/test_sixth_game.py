"""The example in docs/adding-a-game.md, registered and played through the site."""

import runpy
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import create_model

from campaign.models import Campaign, Character
from mechanics.actions import Action
from mechanics.fields import Number
from mechanics.inputs import Record
from mechanics.registry import RULESETS, register
from tests.cast import Browserless, Cast
from tests.site.reading import crawl, form_in, inputs, odds, submit, text

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "candlelight.py"


@pytest.fixture
def candlelight():
    register(runpy.run_path(str(EXAMPLE))["RULESET"])
    yield
    del RULESETS["candlelight"]


@pytest.mark.exhaustive
def test_a_sixth_game_needs_only_to_be_registered(candlelight, cast, gm, ann):
    submit(gm, "/campaigns/new/", name="The attic", ruleset="candlelight")
    cast.campaign_id = Campaign.objects.get(name="The attic").id
    cast.campaign.memberships.create(user=cast.ann)
    submit(ann, cast.url("new_character"), name="Wick", wax=1)
    wick = Character.objects.get(name="Wick")

    shown = text(odds(gm, cast.url("action", "fright"), {"characters": wick.id}))
    assert all(s in shown for s in ("58% Success", "42% Darkness"))
    submit(gm, cast.url("action", "fright"), how="type", **{"die-0": "1", "die-1": "2"})
    assert "Take a fear" in text(ann.get("/"))
    submit(ann, cast.url("character_action", wick, "take_fear"), fear="dark")
    submit(gm, cast.url("action", "end_session"))
    submit(ann, cast.url("character_action", wick, "relight"))
    assert (cast.readings(wick)["wax"], cast.readings(wick)["disorders"]) == (3, ["dark"])

    submit(gm, cast.url("undo", wick.events.get(action="relight")))
    assert cast.readings(wick)["wax"] == 0
    assert "Wick is left with Fear of the dark." in text(ann.get(cast.url("timeline")))
    pages = crawl(
        gm, cast.url("screen"), skip=("/accounts/", f"/campaigns/{cast.akra.campaign_id}")
    )
    assert {status for status, _ in pages.values()} == {200}


def test_a_games_inputs_can_have_the_names_of_the_sites_own_fields(db):
    names = [
        "how",
        "once",
        "quick",
        "next",
        "shown",
        "repeat",
        "audience",
        "characters",
        "plan",
        "inputs",
        "title",
    ]
    asked = create_model(
        "Asked", __base__=Record, **{name: (Annotated[int, Number(name)], 0) for name in names}
    )
    given = []
    count = Action("Count", "", "count", lambda turn, it: given.append(dict(it)), asked, party=True)
    example = runpy.run_path(str(EXAMPLE))["RULESET"]
    register(replace(example, key="counting", own_actions=(count,)))
    try:
        cast, typed = Cast.assemble("counting"), {name: n for n, name in enumerate(names, 1)}
        gm, url = Browserless(cast.gm), cast.url("action", "count")
        gm.post(url, form_in(gm.get(url)) | inputs(**typed))
    finally:
        del RULESETS["counting"]
    assert given == [typed, typed]
