"""A campaign that plays a game file, which changes under it."""

from campaign.models import ApiToken
from campaign.play import planning, rules, strikes, undo
from mechanics.actions import Command
from mechanics.custom.files import game_from
from mechanics.formats.rules_file import Rules
from mechanics.view import View
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported, party_in
from tests.web.test_house_rules import text_of

SHOCK = {
    "key": "shock",
    "label": "Shock",
    "roll": "1d6",
    "effects": [{"do": "add", "target": "dread", "amount": "total"}],
}
DREAD, DOUBT = {"key": "dread", "label": "Dread"}, {"key": "doubt", "label": "Doubt"}


def game(**parts):
    return Rules(game=game_from({"key": "gloom", "name": "Gloom", **parts}))


def played():
    cast = Cast.assemble(game(scores=[DREAD, DOUBT], actions=[SHOCK]))
    [shock] = cast.do("shock", cast.akra, [6])
    cast.do("shock", cast.bram, ask=True)
    planning.add(cast.viewer(), "The cellar", [Command("shock", str(cast.akra.id))])
    return cast, shock


def test_scores_and_actions_can_go_and_undo_brings_them_back(db):
    cast, shock = played()
    gm, before = Browserless(cast.gm), cast.state.characters
    told = text_of(gm.get(cast.url("event", shock)))
    smaller = game(
        scores=[DREAD | {"high": 4}, {"key": "a", "label": "Ash"}, {"key": "b", "label": "Bile"}]
    )
    preview = rules.preview(cast.viewer(), smaller)
    assert "The action “Shock” is removed." in preview.differences
    assert {
        "Akra: Dread changes from 6 to 4.",
        "Akra no longer has Doubt, which was 0.",
        "Akra now has Ash, starting at 0.",
        "“Shock”, which was waiting for Bram, is dropped.",
    } <= {remark.text for remark in preview.remarks}
    assert "The cellar" in preview.planned_scenes[0]

    change, *_ = rules.change(cast.viewer(), smaller, seen=preview.fingerprint)
    assert cast.readings()["dread"] == 4
    assert text_of(gm.get(cast.url("event", shock))) == told
    for page in ("campaign", "screen", "plan", "timeline", "rules", "chronicle"):
        assert gm.get(cast.url(page)).status_code == 200
    assert "Bile" in text_of(gm.get(cast.url("character", cast.akra)))
    assert strikes.on_offer(cast.state, strikes.plan(cast.campaign, shock))
    assert exported(imported(exported(cast.viewer()), cast.gm)) == exported(cast.viewer())

    reversal, *_ = undo.undo(cast.viewer(), change)
    assert cast.state.characters == before
    assert exported(imported(exported(cast.viewer()), cast.gm)) == exported(cast.viewer())
    undo.take_back(cast.viewer(), reversal)
    assert cast.readings()["dread"] == 4


def test_events_keep_their_sentences_when_another_game_takes_over(cast, ann):
    [event] = cast.do("threat", cast.akra, [2], entry="corpse")
    rules.change(cast.viewer(), game(scores=[DREAD], actions=[SHOCK]))
    assert "sight of a corpse" in text_of(ann.get(cast.url("event", event)))
    assert ann.get(cast.url("character", cast.akra)).status_code == 200
    assert exported(imported(exported(cast.viewer()), cast.gm)) == exported(cast.viewer())


def test_players_are_not_told_what_a_change_did_to_hidden_scores(db):
    cast = Cast.assemble(game(scores=[DREAD], actions=[SHOCK], hidden_scores=True))
    cast.do("shock", cast.akra, [6])
    rules.change(cast.viewer(), game(scores=[DREAD | {"high": 4}], hidden_scores=True))
    assert "from 6 to 4" in text_of(Browserless(cast.gm).get(cast.url("timeline")))
    page = text_of(Browserless(cast.ann).get(cast.url("timeline")))
    assert "The GM changes the rules." in page
    assert "from 6 to 4" not in page


def test_the_api_and_spreadsheets_know_the_campaigns_own_game(db, client):
    cast, _ = played()
    headers = {"Authorization": f"Bearer {ApiToken.objects.issue(cast.gm, 'A bot')}"}
    [seen] = client.get("/api/v1/campaigns", headers=headers).json()
    assert seen["ruleset"] == "gloom"
    [read] = party_in("Name,Dread\nCato,3\n", View(cast.state))
    assert read.newcomer.sheet == {"dread": 3}


def test_a_file_with_a_built_in_games_key_leaves_its_history_readable(db):
    cast = Cast.assemble()
    cast.do("threat", cast.akra, [2], entry="corpse")
    own = {"key": "bright-future", "name": "Dread", "scores": [{"key": "dread", "label": "Dread"}]}
    rules.change(cast.viewer(), Rules(game=game_from(own)))
    assert "sight of a corpse" in text_of(Browserless(cast.ann).get(cast.url("timeline")))
