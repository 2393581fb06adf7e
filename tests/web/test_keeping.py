"""Keeping what a GM writes in play, and the order of the list in which it then appears."""

import re

import pytest

from campaign.play import actions, lines, undo
from mechanics.actions import Command
from mechanics.errors import Refused
from mechanics.state import Audience
from tests.api.bot import Bot
from tests.cast import Browserless, Cast
from tests.site.reading import crawl, source, submit
from tests.web.test_house_rules import agree, paste, text_of

CHOIR = {
    "input-entry": "own",
    "input-description": "The drowned choir",
    "input-aspect": "unnatural",
    "input-level": "1",
    "keep": "on",
}


def threaten(gm, cast, **more):
    url = cast.url("action", "threat")
    return gm.post(url, {"characters": [cast.akra.id, cast.bram.id], **CHOIR, **more})


def listed(gm, cast):
    page = gm.get(cast.url("action", "threat")).content.decode()
    return re.findall(r'name="input-entry" value="([^"]*)"', page)


def test_one_tick_keeps_a_threat_once_and_undo_takes_both_back(cast, gm, ann):
    for _ in range(2):
        assert threaten(gm, cast, once="a" * 32).status_code == 302
    change = cast.campaign.events.get(action="change_rules")
    assert change.submission.events.filter(action="threat").count() == 2
    assert "The drowned choir House rule Unnatural Level 1" in text_of(ann.get(cast.url("rules")))
    assert "Threats already has “The drowned choir”" in text_of(threaten(gm, cast))

    undo.undo(cast.viewer(), None)
    assert "drowned" not in text_of(ann.get(cast.url("rules")))
    assert not cast.campaign.events.filter(action="threat", undone=False).exists()


def test_something_else_comes_first_then_recent_threats_then_the_gms_own(cast, gm):
    before = listed(gm, cast)
    threaten(gm, cast)
    for entry in "corpse", "friend_betrayal":
        cast.do("threat", cast.akra, [20], entry=entry)
    after = listed(gm, cast)
    assert after[:4] == ["own", "friend_betrayal", "corpse", "own_the_drowned_choir"]
    assert sorted(after) == sorted([*before, "own_the_drowned_choir"])


def test_a_secret_threat_is_kept_for_the_gm_until_its_row_is_shared(cast, gm, ann):
    threaten(gm, cast, audience="gm")
    assert "own_the_drowned_choir" in listed(gm, cast)
    agree(
        gm,
        cast,
        paste(gm, cast, "threats", "The drowned choir | Trauma | Level 2\nFog | Trauma | Level 1"),
    )
    pages = crawl(ann)
    assert cast.url("rule_out") in pages
    assert [url for url, (_, page) in pages.items() if "drowned" in page] == []
    assert "Fog House rule" in text_of(ann.get(cast.url("rules")))
    assert "The drowned choir House rule Trauma" in text_of(gm.get(cast.url("rules")))
    assert gm.get(cast.url("download_rules")).json()["version"] == 2

    url = f"{cast.url('rule_row', 'threats')}?row=own_the_drowned_choir"
    preview = submit(gm, url, secret="")
    assert "“The drowned choir” is shown to the players." in text_of(preview)
    agree(gm, cast, preview)
    assert "The drowned choir House rule" in text_of(ann.get(cast.url("rules")))


def test_a_player_can_be_asked_to_roll_against_a_secret_row(cast, gm):
    threaten(gm, cast, audience="gm")
    cast.do("threat", cast.akra, ask=True, entry="own_the_drowned_choir", audience="gm")
    assert cast.do("threat", cast.akra, [20], by=cast.ann)[0].rolls


def test_a_secret_disorder_is_not_kept_where_players_read_it(cast, gm):
    url = cast.url("character_action", cast.akra.id, "add_disorder")
    refused = submit(gm, url, kind="custom_major", name="Tremor", keep="on", audience="gm")
    assert "so it cannot be kept there" in text_of(refused)
    assert not cast.campaign.rules_version


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"input-description": "o" * 81}, "give it a name of 80 characters at most"),
        ({"input-level": ""}, "set both its aspect and its level"),
    ],
)
def test_a_threat_that_cannot_be_kept_is_not_rolled(cast, gm, wrong, message):
    assert message in text_of(threaten(gm, cast, **wrong))
    assert not cast.campaign.events.filter(action__in=["threat", "change_rules"]).exists()


def test_a_disorder_is_kept_as_it_is_given_or_afterwards(cast, gm, ann):
    def url(action):
        return cast.url("character_action", cast.akra.id, action)

    given = {"input-kind": "custom_major", "input-name": "Tremor", "input-note": "Shaking."}
    gm.post(url("add_disorder"), given | {"keep": "on"})
    cast.do("add_disorder", cast.akra, kind="custom_minor", name="Vigil")
    vigil = cast.state.characters[str(cast.akra.id)].disorders[-1]
    gm.post(f"{url('edit_disorder')}?subject={vigil.id}", {"input-name": "Vigil", "keep": "on"})
    page = text_of(ann.get(cast.url("rules")))
    assert "Tremor House rule Major Shaking." in page
    assert "Vigil House rule Minor" in page


@pytest.mark.parametrize(
    ("game", "threat"),
    [("agents", {"source": "unnatural"}), ("investigators", {"creature": "Shoggoth"})],
)
def test_a_players_own_san_test_offers_no_secret_threat(db, game, threat):
    cast = Cast.assemble(game)
    secret = Command("sanity", str(cast.bram.id), threat | {"loss": "1/2"}, audience=Audience.GM)
    actions.perform(cast.viewer(), [secret], keep_as="Shoggoth")

    def is_offered(user):
        form = Browserless(user).get(cast.url("character_action", cast.akra, "sanity"))
        sheet = Bot(user).get(f"/characters/{cast.akra.id}")
        return {"shoggoth" in source(each).lower() for each in (form, sheet)}

    assert (is_offered(cast.gm), is_offered(cast.ann)) == ({True}, {False})
    with pytest.raises(Refused):
        lines.perform(cast.viewer(cast.ann), "shoggoth")
    lines.perform(cast.viewer(), "Akra shoggoth")
    [request] = cast.state.characters[str(cast.akra.id)].prompts
    answer = Command("sanity", str(cast.akra.id), prompt=request.id)
    assert actions.perform(cast.viewer(cast.ann), [answer])[0].rolls
