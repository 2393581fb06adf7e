import re

import pytest

from campaign.models import Event
from campaign.play import undo
from tests.api.bot import Bot
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.site.reading import IN_DIALOG, form_in, source, submit, text


def roll(cast, client, dice, **more):
    submit(client, cast.url("roll_dice"), dice=dice, **more)
    return Event.objects.latest("seq")


@pytest.mark.parametrize(
    ("dice", "sides", "total"),
    [
        ("2d6+1", [6, 6], lambda faces: sum(faces) + 1),
        ("4dF", [0] * 4, sum),
        ("d100", [100], sum),
        ("2d20kh1", [20, 20], max),
        ("D8 - 1d4", [8, 4], lambda faces: faces[0] - faces[1]),
    ],
)
def test_the_dice_that_were_typed_are_rolled_and_drawn(cast, ann, gm, dice, sides, total):
    [rolled] = roll(cast, ann, dice).rolls
    assert [die[0] for die in rolled["dice"]] == sides
    timeline = gm.get(cast.url("timeline"))
    assert f"Ann rolls {dice}: {total([die[1] for die in rolled['dice']])}." in text(timeline)
    newest = source(timeline).split("Ann rolls")[1].split("</article>")[0]
    assert newest.count('class="die ') == len(sides)
    assert "<details" not in newest


@pytest.mark.parametrize(
    "dice",
    [
        *("2 d6", "2d6 1", "2d", "6", "2d6+", "2d6k", "2d6!", "3d6 the lock", "3d6 for"),
        *("for d6", "2d6,1d4", "d0", "41d6", "2d6/2", "2d6+str", "２d6", "2d20kh3"),
    ],
)
def test_mistyped_dice_are_refused_and_never_read_as_others(cast, ann, dice):
    response = submit(ann, cast.url("roll_dice"), dice=dice, reason="the lock")
    assert response.status_code == 422
    assert re.findall(r'name="(\w+)"[^>]* aria-invalid', response.text) == ["dice"]
    assert not Event.objects.filter(action=Event.FREE_ROLL).exists()


def test_a_roll_and_its_reason_reach_search_downloads_the_api_and_the_campaign_file(cast, ann):
    told = f"Ann rolls 3d6 for “the lock”: {roll(cast, ann, '3d6 for the lock').result}."
    assert told in text(ann.get(cast.url("timeline"), {"q": "lock"}))
    assert told in source(ann.get(cast.url("timeline_csv")))
    newest = Bot(cast.bob).get(f"/campaigns/{cast.campaign_id}/events").json()["events"][0]
    assert (newest["sentences"], len(newest["rolls"][0]["dice"])) == ([told], 3)
    copy = imported(exported(cast.viewer()), cast.gm).campaign
    assert told in text(Browserless(cast.gm).get(f"{copy.get_absolute_url()}timeline/"))


def test_a_roll_to_the_gm_reaches_their_inbox_and_no_other_player(cast, ann, gm):
    roll(cast, ann, "d20", reason="picking Bram's pocket", audience="gm")
    inbox = text(gm.get("/inbox/"))
    assert "Ann rolls in confidence" in inbox
    assert "pocket" in inbox
    assert "pocket" in text(ann.get(cast.url("timeline")))
    assert "pocket" not in text(Browserless(cast.bob).get(cast.url("timeline")))


def test_a_roll_that_arrives_twice_is_rolled_once_and_rolling_again_rolls_afresh(cast, ann):
    sent = {"dice": "10d100", "audience": "everyone", "once": "a"}
    first, second = (ann.post(cast.url("roll_dice"), sent, headers=IN_DIALOG) for _ in range(2))
    assert text(first) == text(second)
    assert Event.objects.filter(action=Event.FREE_ROLL).count() == 1
    again = ann.post(cast.url("roll_dice"), form_in(first), headers=IN_DIALOG)
    assert "Ann rolls 10d100" in text(again)
    faces = re.findall(r'"d100: (\d+)', source(ann.get(cast.url("timeline"))))
    assert len(faces) == 20
    assert faces[:10] != faces[10:]


def test_only_the_gm_can_take_a_roll_back(cast, ann):
    event = roll(cast, ann, "d20 for luck")
    for name in ("undo", "strike", "reword", "withdraw", "make_private"):
        assert ann.post(cast.url(name, event)).status_code == 403, name
    undo.undo(cast.viewer(), event)
    assert "Undone: Ann rolls d20" in text(ann.get(cast.url("timeline")))


def test_a_free_roll_stays_open_while_scores_are_hidden(db):
    cast = Cast.assemble(options={"hidden": True})
    total = roll(cast, Browserless(cast.gm), "2d6").result
    assert f"The GM rolls 2d6: {total}." in text(Browserless(cast.ann).get(cast.url("timeline")))


def test_trying_the_dice_does_not_fix_the_first_game_sessions_date(cast, ann, gm):
    roll(cast, ann, "d6")
    submit(gm, cast.url("action", "enter_later"), day="2020-02-02")
    assert cast.campaign.played_on == "2020-02-02"
