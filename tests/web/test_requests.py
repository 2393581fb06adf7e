"""What a player learns from a request to roll, and who is said to read an action."""

import pytest

from campaign.models import Event, Prompt
from campaign.play import safety, undo
from mechanics.creation import Newcomer
from mechanics.state import CONCEALED
from tests.api.bot import Bot, answer, detail
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.site.reading import crawl, odds, quick, submit, text


def answer_url(cast):
    prompt = cast.akra.prompts.get()
    return f"{cast.url('character_action', cast.akra, prompt.action)}?prompt={prompt.id}"


@pytest.mark.parametrize(
    ("game", "action", "given"),
    [
        ("bright-future", "threat", {"entry": "corpse", "description": "A zeppelin."}),
        ("willpower", "check", {"description": "A zeppelin."}),
        ("highwayman", "injury", {"text": "A zeppelin."}),
    ],
)
@pytest.mark.exhaustive
def test_a_description_for_the_gm_alone_never_reaches_the_player_who_rolls(db, game, action, given):
    cast = Cast.assemble(game)
    gm, ann = Browserless(cast.gm), Browserless(cast.ann)
    submit(gm, cast.url("character_action", cast.akra, action), how="ask", audience="gm", **given)
    assert "the GM asks for a roll" in text(ann.get(cast.url("rules")))
    waiting = crawl(ann, skip=("/accounts/",))
    assert quick(ann, answer_url(cast)).status_code == 302
    assert "zeppelin" not in str([waiting, crawl(ann, skip=("/accounts/",))])
    assert "A zeppelin." in text(gm.get(cast.url("timeline")))


def test_concealed_stakes_are_the_gms_until_the_roll(cast, gm, ann):
    url = cast.url("character_action", cast.akra, "threat")
    submit(gm, url, how="ask", entry="corpse", conceal="on")
    url = answer_url(cast)
    assert "DC 12" in text(odds(gm, url))
    shown = text(odds(ann, url))
    assert ("concealed" in shown, "DC" in shown, "%" in shown) == (True, False, False)
    submit(ann, url, how="type", **{"die-0": "2"})
    assert cast.readings()["trauma"] == 3
    undo.undo(cast.viewer(), None)
    assert "concealed" in text(odds(ann, url))


def test_a_request_for_what_is_ruled_out_goes_without_a_trace_of_who_did_it(cast, ann):
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="A hand.")
    events = Event.objects.count()
    safety.rule_out(cast.viewer(cast.bob), ["tortured"])
    assert "A hand." in text(ann.get(cast.url("rules")))
    safety.rule_out(cast.viewer(cast.bob), ["corpse"])
    for page in (cast.url("rules"), cast.url("character", cast.akra), "/"):
        assert "A hand." not in text(ann.get(page))
    assert Event.objects.count() == events


def test_a_form_says_who_will_read_about_the_action(cast, gm, ann):
    assert "Who can read it: Everyone" in text(
        ann.get(cast.url("character_action", cast.akra, "check"))
    )
    cast.do("threat", cast.akra, ask=True, entry="corpse", audience="gm")
    assert "Who can read it: The GM and me" in text(ann.get(answer_url(cast)))
    shade = cast.add(Newcomer(name="Shade", hidden=True))
    assert "Who can read it: The GM alone" in text(
        gm.get(cast.url("character_action", shade, "check"))
    )


def test_the_api_conceals_a_request_and_a_copy_of_the_campaign_keeps_it_so(cast, ann):
    step = {"with": {"entry": "corpse"}, "conceal": True}
    gm = Bot(cast.gm)
    assert "Only a request" in detail(gm.act(cast.akra, "threat", step), 422)
    answer(gm.act(cast.akra, "threat", step | {"ask": True}))
    assert "concealed" in text(odds(ann, answer_url(cast)))
    imported(exported(cast.viewer()), cast.outsider)
    assert [CONCEALED in each.fixed for each in Prompt.objects.all()] == [True, True]
