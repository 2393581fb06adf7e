"""Typed dice tell a player nothing about hidden scores or stakes before they are final."""

import pytest

from campaign.models import Event
from tests.api.bot import Bot, answer, detail
from tests.cast import Browserless, Cast
from tests.site.reading import button, form_in, source, text
from tests.web.test_changing_a_game_file import DREAD, SHOCK, game

LOSS = {
    "agents": {"source": "unnatural", "loss": "1d4/1d10"},
    "investigators": {"loss": "1d4/1d10"},
}


@pytest.fixture(params=[(game, hidden) for game in LOSS for hidden in ("scores", "stakes")])
def asked(db, request):
    """Akra has 47 SAN, and is asked for a test whose second die depends on how it comes out."""
    game, hidden = request.param
    cast = Cast.assemble(game, {"hidden": hidden == "scores"}, {"san": 47})
    step = {"with": LOSS[game], "ask": True, "conceal": hidden == "stakes"}
    answer(Bot(cast.gm).act(cast.akra, "sanity", step))
    return cast


def type_dice(cast, action, face, **more):
    ann, url = (
        Browserless(cast.ann),
        button(cast.url("character_action", cast.akra, action), "type"),
    )
    return ann.post(url, form_in(ann.get(url)) | {"die-0": face, **more}, follow=True)


def dice_of(action):
    return [roll["dice"][0][:2] for roll in Event.objects.get(action=action).rolls]


@pytest.mark.parametrize(("face", "second_die"), [(47, 4), (48, 10)])
def test_the_first_roll_is_final_and_the_site_rolls_the_loss(asked, face, second_die):
    assert "die-1" not in source(type_dice(asked, "sanity", face))
    first, (sides, _) = dice_of("sanity")
    assert (first, sides) == ([100, face], second_die)
    page = text(Browserless(asked.gm).get(Event.objects.get(action="sanity").get_absolute_url()))
    assert "dice typed in" in page
    assert "Rolled by the site" in page


def test_letting_the_site_roll_after_typing_does_not_show_the_second_die(asked):
    warned = type_dice(asked, "sanity", 47, **{"site-rolls": "yes"})
    assert "yours would be discarded" in text(warned)
    assert "die-1" not in source(warned)


@pytest.mark.parametrize("dice", [[47], [48], [47, 9], [48, 9, 9]])
def test_the_api_refuses_nothing_that_depends_on_the_first_roll(asked, dice):
    answer(Bot(asked.ann).act(asked.akra, "sanity", {"dice": dice}))
    assert dice_of("sanity")[0] == [100, dice[0]]


def test_a_mistyped_first_roll_is_still_refused(asked):
    refused = Bot(asked.ann).act(asked.akra, "sanity", {"dice": [101]})
    assert detail(refused, 422) == "A d100 shows 1 to 100, not 101."


def test_the_gm_types_every_die(asked):
    asked.do("sanity", asked.akra, [48, 9], **LOSS[asked.campaign.ruleset])
    assert dice_of("sanity") == [[100, 48], [10, 9]]


def test_a_player_still_types_the_rolls_that_follow_an_open_one(db):
    cast = Cast.assemble(options={"hidden": True})
    cast.do("lose", cast.akra, aspect="trauma", points=20)
    cast.do("snap_response", cast.akra, [4, 6], by=cast.ann, response="random")
    assert [face for _, face in dice_of("snap_response")] == [4, 6]


def test_a_player_is_not_asked_for_the_dice_of_a_hidden_amount(db):
    cast = Cast.assemble("agents", {"hidden": True})
    cast.do("reward", cast.akra, ask=True, amount="1d8")
    url = cast.url("character_action", cast.akra, "reward")
    for page in (url, button(url, "type")):
        assert "d8" not in text(Browserless(cast.ann).get(page))
    assert "The site rolls this one" in text(Browserless(cast.ann).get(button(url, "type")))
    type_dice(cast, "reward", 3)
    assert Event.objects.get(action="reward").dice_source == "rolled"


def test_a_pool_does_not_show_the_hidden_score_that_it_is_made_of(db):
    rules = game(scores=[DREAD], actions=[SHOCK | {"roll": "(dread + 1)d6"}], hidden_scores=True)
    cast = Cast.assemble(rules, sheet={"dread": 2})
    cast.do("shock", cast.akra, ask=True)
    outcome = answer(Bot(cast.ann).act(cast.akra, "shock", {"dice": []}))
    assert outcome["events"][0]["rolls"] == []
    assert len(Event.objects.get(action="shock").rolls[0]["dice"]) == 3


def test_a_player_cannot_feel_for_a_hidden_limit_by_editing_a_skill(db):
    nerve = {"key": "nerve", "label": "Nerve", "worse": "neither", "at_most": "dread"}
    cast = Cast.assemble(game(scores=[DREAD, nerve], hidden_scores=True), sheet={"dread": 2})
    tries = [Bot(cast.ann).act(cast.akra, "edit_sheet", {"with": {"nerve": n}}) for n in (1, 3)]
    assert {detail(each, 403) for each in tries} == {"Nerve is not yours to set here."}
