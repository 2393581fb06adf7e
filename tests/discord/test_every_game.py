"""Every game is played from its own declarations."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from campaign.discord import acting
from campaign.discord.replies import Form, callback
from campaign.play import actions
from campaign.store.loading import PlayedBy
from campaign.text import paths
from campaign.visible.known import KnownState
from campaign.visible.waiting.characters import open_prompts
from campaign.web.shared.drawing import offers
from mechanics.creation import Newcomer, bonds_from
from mechanics.custom.schema import GameFile
from mechanics.engine.performing import refusal_of
from mechanics.formats.rules_file import Rules
from mechanics.registry import RULESETS
from mechanics.state import Actor
from mechanics.view import View
from tests.cast import Browserless, Cast, rolled_back
from tests.discord.conftest import SITE
from tests.discord.limits import check_callback
from tests.discord.people import bind, filled_in, linked, set_up_application
from tests.mechanics.test_contract import random_steps


def test_no_game_is_named():
    source = " ".join(each.read_text() for each in Path(acting.__file__).parent.glob("*.py"))
    assert [each.name for each in RULESETS.values() if each.name in source] == []


def _commands(question):
    """One for each answer that is shown, with its form filled in as simply as it can be."""
    for settled in [each.inputs for each in question.answers] or [{}]:
        boxes = question.boxes(settled)
        yield question.command(settled)
        if boxes.fit:
            check_callback(callback(None, Form("id", question.offer.label, boxes.drawn())))
            texts = {
                label["component"]["custom_id"]: "Words"
                for label in boxes.drawn()
                if label["component"]["type"] == 4 and "From" not in label.get("description", "")
            }
            for given in ({}, texts):
                filled = filled_in(boxes.drawn(), given)
                typed = {
                    e["custom_id"]: e.get("value") or "".join(e.get("values", "")) for e in filled
                }
                yield question.command(boxes.inputs(typed))


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", RULESETS)
def test_every_prompt_that_random_play_leaves_can_be_answered_in_discord(db, monkeypatch, game):
    # Random play numbers its ids, where an address wants UUIDs.
    monkeypatch.setattr(paths, "reverse", lambda name, args: "/")
    cast, tried = Cast.assemble(game), {}
    viewer = cast.viewer(cast.ann)
    snapshot = viewer.snapshot
    for step in random_steps(game):
        state = step.log.state
        players = dict.fromkeys(state.characters, PlayedBy(cast.ann.id, "Ann"))
        for actor in (Actor(False), Actor(True)):
            played = replace(snapshot, state=state, players=players)
            known = KnownState(viewer, played, View(state, actor=actor))
            for view in known.characters:
                for prompt in open_prompts(known, view):
                    if (times := tried.get((prompt.action, actor.gm), 0)) < 5:
                        tried[prompt.action, actor.gm] = times + 1
                        [question] = acting.questions(
                            known, offers.answers_to(known, view, [prompt])
                        )
                        refusals = [refusal_of(state, actor, each) for each in _commands(question)]
                        assert None in refusals, (prompt, refusals)
    owed = {e.key for e in RULESETS[game].own_actions if e.owed and not e.is_timer}
    assert owed <= {action for action, _ in tried}


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", RULESETS)
def test_all_that_a_sheet_offers_opens_and_is_done_or_explained(db, discord, monkeypatch, game):
    monkeypatch.setattr(actions, "SystemRandom", lambda: Random(5))
    cast = Cast.assemble(game)
    set_up_application()
    bind(cast)
    cast.add(Newcomer(name="Cato", bonds=bonds_from({"Joss": 2}), skills={"Lore": 1}), cast.ann)
    ann, done = linked(cast.ann), 0
    for in_downtime in (False, True):
        if in_downtime:
            cast.do("end_session", dice=None)
        sheet = ann.command("sheet", character="Cato").message
        for label in ann.options[:-1]:
            with rolled_back():
                if ann.press(label, sheet).press(ann.options[0]).form:
                    ann.fill_in()
                assert "out of date" not in ann.text
                assert "does not fit" not in ann.text
                done += cast.campaign.events.filter(author=cast.ann, kind="play").exists()
                discord.drain()
    assert done


def _own_game_that_asks_for(numbers):
    inputs = [{"key": f"wound_{each}", "label": f"Wound {each}"} for each in range(numbers)]
    tally = {"key": "tally", "label": "Tally", "who": "player", "available": "owed"}
    game = {
        "name": "Our own",
        "scores": [{"key": "dread", "label": "Dread", "high": 99}],
        "actions": [
            {"key": "fall", "label": "Fall", "effects": [{"do": "owe", "target": "tally"}]},
            tally | {"inputs": inputs, "roll": "d6", "outcomes": [{"label": "Counted"}]},
        ],
    }
    cast = Cast.assemble(Rules(game=GameFile.model_validate(game)))
    set_up_application()
    bind(cast)
    cast.do("fall", cast.akra)
    return cast, linked(cast.ann).command("waiting").press("Tally")


def test_a_prompt_of_the_gms_own_game_is_answered_in_a_form(db):
    cast, ann = _own_game_that_asks_for(numbers=5)
    assert "Counted" in ann.press("Fill it in").fill_in(wound_4="7").text
    assert not cast.akra.prompts.exists()


def test_a_prompt_that_does_not_fit_links_to_its_form_on_the_site(db):
    cast, ann = _own_game_that_asks_for(numbers=6)
    assert ("does not fit" in ann.text, ann.options) == (True, ["What waits for me"])
    path = ann.text.rpartition(SITE)[2].removesuffix(")")
    assert "Wound 5" in Browserless(cast.ann).get(path).text
