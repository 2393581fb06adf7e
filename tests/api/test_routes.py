import re

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign, Character, Event
from campaign.store import memory
from mechanics.creation import Newcomer
from mechanics.registry import RULESETS
from tests.api.bot import Bot, answer, detail
from tests.cast import Cast

THREAT = {"aspect": "trauma", "level": "4"}


@pytest.fixture
def gm(cast):
    return Bot(cast.gm)


def offered(bot, character):
    actions = answer(bot.get(f"/characters/{character.id}"))["actions"]
    return {action["key"]: action for action in reversed(actions)}


def test_a_new_campaign_is_listed_as_it_was_answered(cast):
    bot = Bot(cast.outsider)
    new = {"name": "Ashes", "ruleset": "bright-future", "options": {"activities": 2}}
    made = answer(bot.post("/campaigns", new))
    assert made.keys() == {"id", "name", "ruleset", "options"}
    assert (made["name"], made["options"]["activities"]) == ("Ashes", 2)
    assert answer(bot.get("/campaigns")) == [made]


def test_a_players_new_character_is_their_own(cast):
    ann, path = Bot(cast.ann), f"/campaigns/{cast.campaign_id}/characters"
    made = answer(ann.post(path, {"name": "Cora", "sheet": {"wis": 14}, "bonds": {"Io": None}}))
    assert made.keys() == {"id", "name", "pronouns", "readings"}
    assert list(made["readings"]["bonds"]) == ["Io"]
    assert Character.objects.get(id=made["id"]).player == cast.ann
    assert answer(ann.get(path))[-1] == made


def test_the_site_rolls_only_when_dice_are_absent(cast, gm):
    assert "Too few dice" in detail(gm.act(cast.akra, "threat", {"with": THREAT, "dice": []}), 422)
    [event] = answer(gm.act(cast.akra, "threat", {"with": THREAT}))["events"]
    assert event["dice_source"] == "rolled"
    assert event["rolls"][0]["dice"][0]["face"] in range(1, 21)


def test_the_campaign_route_moves_time_and_game_sessions_with_or_without_a_body(cast, gm):
    path = f"/campaigns/{cast.campaign_id}/actions"
    answer(gm.post(f"{path}/wait", {"with": {"minutes": 90}}))
    answer(gm.post(f"{path}/end_session"))
    assert "No game session" in detail(gm.post(f"{path}/end_session", {}), 422)
    answer(gm.post(f"{path}/start_session", {}))
    assert (cast.campaign.clock, cast.campaign.session) == (90, 2)


def test_each_undo_reverses_one_more_action(cast, gm):
    undo, history = f"/campaigns/{cast.campaign_id}/actions/undo", []
    for action, body in [("threat", {"with": THREAT, "dice": [1]}), ("end_session", {})]:
        history.append(cast.readings())
        answer(gm.act(cast.akra, action, body))
    for earlier in reversed(history):
        assert cast.readings() != earlier
        answer(gm.post(undo))
        assert cast.readings() == earlier
    assert detail(gm.post(undo), 422) == "There is nothing to undo."


def test_a_cursor_walks_the_whole_history_once(cast, gm):
    for _ in range(4):
        cast.do("wait", minutes=1)
    path = f"/campaigns/{cast.campaign_id}/events"
    pages = [answer(gm.get(path, limit=4))]
    while cursor := pages[-1]["cursor"]:
        pages.append(answer(gm.get(path, limit=4, cursor=cursor)))
    assert [len(page["events"]) for page in pages] == [4, 4, 1]
    ids = [event["id"] for page in pages for event in page["events"]]
    assert ids == [str(event.id) for event in Event.objects.order_by("-seq")]


def test_a_player_answers_a_request_from_what_the_character_offers(cast, gm):
    ann = Bot(cast.ann)
    assert "threat" not in offered(ann, cast.akra)
    answer(gm.act(cast.akra, "threat", {"with": THREAT | {"description": "A shape"}, "ask": True}))
    request = offered(ann, cast.akra)["threat"]
    assert (request["note"], request["inputs"]) == ("A shape", [])
    assert offered(ann, cast.bram) == {}

    body = {"prompt": request["prompt"], "dice": [20]}
    assert answer(ann.act(cast.akra, "threat", body))["result"] == "success"
    assert "already been answered" in detail(ann.act(cast.akra, "threat", body), 422)


def test_inputs_are_described_with_their_choices_and_ranges(cast, gm):
    actions = offered(gm, cast.akra)
    inputs = {each["key"]: each for each in actions["check"]["inputs"]}
    assert (inputs["dc"]["minimum"], inputs["dc"]["maximum"]) == (-99, 99)
    assert inputs["ability"]["required"]
    assert {"value": "wis", "label": "Wisdom", "help": ""} in inputs["ability"]["choices"]
    assert actions["wait"]["for_table"]
    assert "start_session" not in actions


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_offered_choice_is_a_value_that_its_input_takes(db, ruleset):
    cast = Cast.assemble(ruleset)
    gm, tried = Bot(cast.gm), 0
    for action in offered(gm, cast.akra).values():
        choices = {e["key"]: e["choices"][0]["value"] for e in action["inputs"] if e.get("choices")}
        if choices:
            # The die too many has the action refused at its very end, so nothing changes.
            response = gm.act(cast.akra, action["key"], {"with": choices, "dice": [99] * 50})
            assert not re.search("cannot be “|must be a list|no input", detail(response, 422))
            tried += 1
    assert tried


@pytest.mark.parametrize("route", ["characters", "events"])
def test_a_longer_list_takes_no_more_queries(cast, gm, route):
    def queries():
        memory.forget()
        with CaptureQueriesContext(connection) as captured:
            answer(gm.get(f"/campaigns/{cast.campaign_id}/{route}"))
        return len(captured)

    queries()  # A token's first use is noted.
    before = queries()
    for name in "XYZ":
        cast.do("threat", cast.add(Newcomer(name=name)), [1], **THREAT)
    assert queries() == before


POSTS = {
    "campaign": ("/campaigns", {"name": "A", "ruleset": "strands"}, {"options": {"activities": 3}}),
    "character": ("/campaigns/{campaign}/characters", {"name": "Cora"}, {"sheet": {"wis": 3}}),
    "roll": ("/characters/{akra}/actions/threat", {"with": THREAT}, {"dice": [20]}),
    "wait": ("/campaigns/{campaign}/actions/wait", {"with": {"minutes": 1}}, {"dice": []}),
    "undo": ("/campaigns/{campaign}/actions/undo", {}, None),
}


@pytest.mark.parametrize(("path", "body", "change"), POSTS.values(), ids=POSTS)
def test_a_retry_acts_once_and_another_body_is_refused(cast, gm, path, body, change):
    for _ in range(2):
        cast.do("wait", minutes=1)
    path = path.format(campaign=cast.campaign_id, akra=cast.akra.id)
    first = answer(gm.post(path, body, key="k1"))
    counts = Campaign.objects.count(), Event.objects.count()

    assert answer(gm.post(path, body, key="k1")) == first
    if change:
        assert "Idempotency-Key" in detail(gm.post(path, body | change, key="k1"), 409)
    assert (Campaign.objects.count(), Event.objects.count()) == counts

    answer(gm.post(path, body, key="k2"))
    assert Event.objects.count() > counts[1]


def test_the_openapi_page_needs_no_login_and_only_our_own_files(client, db):
    page = client.get("/api/v1/docs").content.decode()
    sources = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', page)
    assert len(sources) == 4
    assert all(finders.find(source.removeprefix("/static/")) for source in sources)

    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert {path.removeprefix("/api/v1"): set(methods) for path, methods in paths.items()} == {
        "/campaigns": {"get", "post"},
        "/campaigns/{id}/characters": {"get", "post"},
        "/campaigns/{id}/clocks": {"get"},
        "/campaigns/{id}/lines": {"post"},
        "/campaigns/{id}/actions/{key}": {"post"},
        "/campaigns/{id}/events": {"get"},
        "/campaigns/{id}/pages": {"get", "post"},
        "/pages/{id}": {"get"},
        "/characters/{id}": {"get"},
        "/characters/{id}/actions/{key}": {"post"},
    }


def _reordered(body):
    if not isinstance(body, dict):
        return body
    return {key: _reordered(value) for key, value in reversed(body.items())}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/campaigns", {"name": "X", "ruleset": "bright-future", "options": {"hidden": True}}),
        (
            "/campaigns/{campaign}/characters",
            {"name": "X", "sheet": {"wis": 8, "cha": 12}, "bonds": {"Mara": 2, "Home": 3}},
        ),
        ("/characters/{akra}/actions/threat", {"with": {"aspect": "trauma", "level": "1"}}),
    ],
)
def test_a_retry_with_its_keys_in_another_order_is_the_same_request(cast, gm, path, body):
    path = path.format(campaign=cast.campaign_id, akra=cast.akra.id)
    first = answer(gm.post(path, body, key="k1"))
    assert answer(gm.post(path, _reordered(body), key="k1")) == first


def test_a_line_that_is_sent_again_gets_its_first_answer_whatever_it_changed(db):
    cast = Cast.assemble("investigators", sheet={"san": 3})
    url, line = f"/campaigns/{cast.campaign_id}/lines", {"line": "5/5", "ask": False}
    first, again = (Bot(cast.gm).post(url, line, key="once") for _ in range(2))
    assert (again.status_code, again.json()) == (first.status_code, first.json())
    assert first.status_code < 300
