from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.api.refusals import LARGEST_BODY
from campaign.models import Event
from campaign.play import campaigns
from mechanics.creation import Newcomer
from mechanics.inputs import fields_of
from mechanics.registry import RULESETS
from tests.api.bot import Bot, answer, detail
from tests.cast import Browserless, Cast, rolled_back

THREAT = {"aspect": "trauma", "level": "4"}
ROUTES = [
    ("get", "/campaigns/{campaign}/characters"),
    ("post", "/campaigns/{campaign}/characters"),
    ("get", "/campaigns/{campaign}/events"),
    ("post", "/campaigns/{campaign}/actions/end_session"),
    ("get", "/characters/{character}"),
    ("post", "/characters/{character}/actions/rest"),
]


def ask(bot, method, path, campaign, character):
    path = path.format(campaign=campaign, character=character)
    body = {"name": "Cora"} if path.endswith("characters") else {}
    return bot.get(path) if method == "get" else bot.post(path, body)


@pytest.mark.parametrize(
    ("method", "path"), [*ROUTES, ("get", "/campaigns"), ("post", "/campaigns")]
)
@pytest.mark.parametrize("header", ["", "Bearer", "Bearer frayed_wrong", "Basic R3dlbjp4"])
def test_only_a_token_gets_in_even_with_a_session(cast, method, path, header):
    url = "/api/v1" + path.format(campaign=cast.campaign_id, character=cast.akra.id)
    response = getattr(Browserless(cast.gm), method)(url, headers={"Authorization": header})
    assert "Bearer" in detail(response, 401)
    assert response["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_an_outsider_cannot_tell_a_campaign_from_none(cast, method, path):
    otto = Bot(cast.outsider)
    real = ask(otto, method, path, cast.campaign_id, cast.akra.id)
    assert detail(real, 404) == detail(ask(otto, method, path, uuid4(), uuid4()), 404)
    answer(ask(Bot(cast.gm), method, path, cast.campaign_id, cast.akra.id))


@pytest.mark.parametrize(("method", "path"), ROUTES[-2:])
def test_a_hidden_npc_does_not_exist_for_a_player(cast, method, path):
    npc = cast.add(Newcomer(name="The Stranger", hidden=True))
    detail(ask(Bot(cast.ann), method, path, None, npc.id), 404)


def test_a_player_is_forbidden_what_is_the_gms_or_another_players(cast):
    ann, events = Bot(cast.ann), Event.objects.count()
    for response in [
        ann.act(cast.bram, "add_bond", {"with": {"name": "Io"}}),
        ann.act(cast.akra, "threat", {"with": THREAT}),
        ann.act(cast.akra, "wait", {"with": {"minutes": 5}}),
        ann.act(cast.akra, "check", {"with": {"ability": "wis", "dc": 5}, "ask": True}),
        ann.post(f"/campaigns/{cast.campaign_id}/actions/end_session"),
        ann.post(f"/campaigns/{cast.campaign_id}/actions/undo"),
    ]:
        detail(response, 403)
    assert Event.objects.count() == events


BODIES = {
    "not JSON": (b"{oops", 400, "cannot be read as JSON"),
    "not UTF-8": (b'{"with": {"description": "\xff"}}', 400, "cannot be read as JSON"),
    "a list": (b"[]", 400, "not an object"),
    "null": (b"null", 400, "not an object"),
    "NaN": (b'{"dice": [NaN]}', 400, "cannot be read as JSON"),
    "half a character": (b'{"with": {"description": "\\ud800"}}', 400, "cannot be read as JSON"),
    "too deep": (b'{"dice": ' + b"[" * 900 + b"]" * 900 + b"}", 400, "recursion"),
    "too large": (b" " * (LARGEST_BODY + 1), 413, "2.5 MB"),
    "far too large": (b" " * 6_000_000, 413, "2.5 MB"),
    "a misspelt key": ({"with": THREAT, "die": [3]}, 422, "“die”"),
    "inputs in a list": ({"with": [1]}, 422, "“with”"),
    "one bare die": ({"with": THREAT, "dice": 3}, 422, "“dice”"),
    "a die as text": ({"with": THREAT, "dice": ["3"]}, 422, "A d20 shows 1 to 20"),
    "a die as true": ({"with": THREAT, "dice": [True]}, 422, "A d20 shows 1 to 20"),
    "a die as 3.0": ({"with": THREAT, "dice": [3.0]}, 422, "A d20 shows 1 to 20"),
    "a level as a number": ({"with": THREAT | {"level": 4}}, 422, "Level cannot be"),
    "NUL": ({"with": THREAT | {"description": "\0"}}, 422, "must be text"),
    "an unknown input": ({"with": THREAT | {"mood": 1}}, 422, "no input called “mood”"),
    "an unknown audience": ({"with": THREAT, "audience": "all"}, 422, "“audience”"),
    "ask as text": ({"with": THREAT, "ask": "yes"}, 422, "“ask”"),
}


@pytest.mark.parametrize(("body", "status", "cause"), BODIES.values(), ids=BODIES)
def test_a_bad_body_is_refused_with_its_cause(cast, body, status, cause):
    events = Event.objects.count()
    assert cause in detail(Bot(cast.gm).act(cast.akra, "threat", body), status)
    assert Event.objects.count() == events


def test_a_byte_order_mark_makes_no_difference(cast):
    answer(Bot(cast.gm).act(cast.akra, "wait", b'\xef\xbb\xbf{"with": {"minutes": 5}}'))
    assert cast.campaign.clock == 5


def test_a_body_in_chunks_is_refused_and_not_taken_for_an_empty_one(cast):
    path = f"/api/v1/campaigns/{cast.campaign_id}/actions/end_session"
    response = Bot(cast.gm).client.generic("POST", path, headers={"Transfer-Encoding": "chunked"})
    assert "Content-Length" in detail(response, 411)


def test_other_mistakes_are_named(cast):
    gm, here = Bot(cast.gm), f"/campaigns/{cast.campaign_id}"
    for response, status, cause in [
        (gm.act(cast.akra, "dance"), 422, "no action “dance”"),
        (gm.post(f"{here}/actions/threat"), 422, "Choose a character"),
        (gm.post(f"{here}/actions/undo", {"with": {"all": True}}), 422, "no inputs"),
        (gm.post("/campaigns"), 422, "The body"),
        (gm.post("/campaigns", {"ruleset": "strands"}), 422, "“name”"),
        (gm.post("/campaigns", {"name": "A", "ruleset": "chess"}), 422, "no rule set"),
        (gm.post(f"{here}/characters", {"name": "C", "sheet": {"wis": "9"}}), 422, "a number"),
        (gm.get(f"{here}/events", cursor="soon"), 422, "“cursor”"),
        (gm.get(f"{here}/events", cursor=uuid4()), 404, "no such thing"),
        (gm.get(f"{here}/events", limit=0), 422, "“limit”"),
        (gm.get("/characters/7"), 404, "no such route"),
        (gm.post("/campaigns/"), 404, "no such route"),
        (gm.get("/"), 404, "no such route"),
        (gm.get(f"{here}/actions/wait"), 405, "only POST"),
    ]:
        assert cause in detail(response, status)


def test_an_archived_campaign_offers_nothing_and_refuses_actions(cast):
    campaigns.describe(cast.viewer(), archived=True)
    gm = Bot(cast.gm)
    assert answer(gm.get(f"/characters/{cast.akra.id}"))["actions"] == []
    assert "archived" in detail(gm.act(cast.akra, "rest"), 422)


ODD_VALUES = [None, True, -1, 0, 1, 2.5, 10**40, 1e308, "", "\0", "random", [], [[]], [1], {}]


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
@pytest.mark.exhaustive
def test_no_odd_value_causes_a_server_error(db, ruleset, data):
    with rolled_back():  # Or the examples would use up the GM's allowance of campaigns.
        send_odd_values(ruleset, data)


def send_odd_values(ruleset, data):
    def values_for(record):
        keys = st.sampled_from([*fields_of(record), "other"])
        return data.draw(st.dictionaries(keys, st.sampled_from(ODD_VALUES), max_size=2))

    cast, rules = Cast.assemble(ruleset), RULESETS[ruleset]
    gm, action = Bot(cast.gm), rules.actions[data.draw(st.sampled_from(list(rules.actions)))]
    campaign = {"name": "A", "ruleset": ruleset, "options": values_for(rules.options)}
    character = {"name": "C", "sheet": values_for(rules.sheet), "bonds": values_for(rules.shared)}
    for response in [
        gm.act(cast.akra, action.key, {"with": values_for(action.inputs)}),
        gm.post("/campaigns", campaign),
        gm.post(f"/campaigns/{cast.campaign_id}/characters", character),
    ]:
        assert response.status_code == 200 or detail(response, 422)


def test_a_player_cannot_keep_an_action_from_the_table(cast):
    body = {"with": {"ability": "str", "dc": 10}, "audience": "gm"}
    assert "Only the GM" in detail(Bot(cast.ann).act(cast.akra, "check", body), 403)
