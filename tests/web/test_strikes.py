from random import Random

import pytest

from campaign.models import Event
from campaign.play import strikes, undo
from campaign.store import indexes
from campaign.visible import timeline
from campaign.web.history.recaps import recap
from campaign.web.shared.drawing.charts import chart
from mechanics.gametime import DAY
from mechanics.registry import RULESETS
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.site.reading import form_in, submit, text
from tests.web.test_undo import play_randomly, rows


def strike(cast, event):
    """With the corrections as they are offered. Gives what the form said."""
    gm = Browserless(cast.gm)
    offer = text(gm.get(cast.url("strike", event)))
    response = submit(gm, cast.url("strike", event), reason="A slip.")
    assert response.status_code == 302, text(response)
    return offer


def akra(cast):
    return cast.state.characters[str(cast.akra.id)]


def test_a_strike_left_open_does_not_overwrite_a_loss_that_landed_meanwhile(cast, gm):
    [mistake] = cast.do("threat", cast.akra, [1], entry="corpse")
    url = cast.url("strike", mistake)
    left_open = form_in(gm.get(url)) | {"reason": "Her eyes were shut."}
    cast.do("threat", cast.akra, [1], entry="seen_attack")

    again = gm.post(url, left_open)
    assert again.status_code == 422
    assert all(s in text(again) for s in ("Play has moved on", "(now 2)", "Her eyes were shut."))
    assert (cast.readings()["trauma"], Event.objects.get(id=mistake.id).struck) == (2, False)

    assert gm.post(url, form_in(again)).status_code == 302
    assert cast.readings()["trauma"] == 4


def test_striking_harm_takes_that_harm_and_leaves_a_later_one(db):
    cast = Cast.assemble("buried-secrets")
    [mistake] = cast.do("take_harm", cast.akra, level=1, text="Bruised")
    cast.do("take_harm", cast.akra, level=1, text="Winded")
    assert "loses “Bruised”" in strike(cast, mistake)
    assert akra(cast).sheet.harm_1 == ("Winded",)


def test_striking_a_death_returns_the_character_with_what_they_were_owed(db):
    cast = Cast.assemble("buried-secrets")
    cast.do("take_harm", cast.akra, level=3, text="Shot")
    cast.do("end_session")
    alive = akra(cast)
    [death] = cast.do("take_harm", cast.akra, level=3, text="Shot again")
    assert (akra(cast).left, akra(cast).prompts, bool(alive.prompts)) == ("dead", (), True)
    assert "Return Akra to play" in strike(cast, death)
    assert akra(cast) == alive


def test_striking_a_cure_brings_the_same_disorder_back(cast):
    cast.do("add_disorder", cast.akra, kind="addiction", note="Dice.")
    [disorder] = akra(cast).disorders
    [cure] = cast.do("edit_disorder", cast.akra, disorder=disorder.id, remove=True)
    assert "Bring back Akra's" in strike(cast, cure)
    assert akra(cast).disorders == (disorder,)


@pytest.mark.parametrize(("response", "dice"), [("bury", []), ("freeze", []), ("fight", [3])])
def test_striking_a_snap_ends_what_its_response_began(cast, response, dice):
    before = akra(cast)
    [snap] = cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("snap_response", cast.akra, dice, response=response)
    assert "Cancel “Take a long-term issue”" in strike(cast, snap)
    assert akra(cast) == before


def test_striking_a_snap_reaches_the_bond_and_the_issue_and_makes_no_key_moment(cast, ann):
    [snap] = cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("snap_response", cast.akra, response="blame")
    cast.do("blame", cast.akra, [2], bond="Mara")
    cast.do("rest", cast.akra)
    cast.do("long_term", cast.akra, issues=["addiction"], habit="Dice")
    strike(cast, snap)
    assert (cast.readings()["bonds"], akra(cast).disorders[0].active) == ({"Mara": 4}, False)
    moments = text(ann.get(cast.url("timeline"), {"key": "on"}))
    assert ("Addiction" in moments, "nerve goes" in moments) == (False, False)
    found = timeline.matching(cast.viewer(cast.ann), timeline.Filters(key_moments=True))
    assert list(found) == []


def test_striking_a_hit_that_was_taken_clears_its_box_and_its_timer(db):
    cast = Cast.assemble("strands")
    before = akra(cast)
    cast.do("hit", cast.akra, track="health", stress=1)
    [taken] = cast.do("absorb", cast.akra)
    assert "Put “Take the hit” back" in strike(cast, taken)
    assert akra(cast) == before


def test_striking_a_second_hit_gives_the_rest_its_earlier_time(db):
    cast = Cast.assemble("strands")
    cast.do("hit", cast.akra, track="health", stress=1)
    cast.do("absorb", cast.akra)
    cast.do("wait", minutes=DAY)
    before = akra(cast)
    [hit] = cast.do("hit", cast.akra, track="health", stress=2)
    cast.do("absorb", cast.akra)
    strike(cast, hit)
    assert akra(cast) == before


def test_a_struck_timer_does_not_fall_due_again_at_once(db):
    cast = Cast.assemble("strands")
    cast.do("hit", cast.akra, track="health", stress=1)
    cast.do("absorb", cast.akra)
    _, rested = cast.do("wait", minutes=3 * DAY)
    strike(cast, rested)
    assert (akra(cast).sheet.health, [each.due for each in akra(cast).prompts]) == (1, [6 * DAY])


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.exhaustive
def test_any_event_can_be_struck_as_offered_and_the_strike_undone(db, game):
    cast, random = Cast.assemble(game), Random(3)
    for _ in range(3):
        played = [event for event, _ in play_randomly(cast, random, 14)]
        for event in filter(strikes.may_strike, played):
            before = rows(cast)
            strike(cast, event)
            undo.undo(cast.viewer(), None)
            assert rows(cast) == before


def snap_and_blame(cast, **how):
    [snap] = cast.do("threat", cast.akra, [1], entry="tortured", description="The cellar.", **how)
    cast.do("snap_response", cast.akra, response="blame", by=cast.ann)
    [blame] = cast.do("blame", cast.akra, [2], bond="Mara", by=cast.ann)
    cast.do("rest", cast.akra)
    [issue] = cast.do("long_term", cast.akra, issues=["addiction"], habit="Dice", by=cast.ann)
    return snap, blame, issue


def struck(campaign):
    return list(
        campaign.events.filter(struck=True).order_by("seq").values_list("action", flat=True)
    )


WHOLE_SCENE = ["threat", "snap_response", "blame", "long_term"]


def test_a_struck_scene_leaves_the_story_until_the_strike_is_undone(cast, ann):
    snap, *_ = snap_and_blame(cast)
    cast.do("end_session")
    cast.do("start_session")
    pages = [cast.url("chronicle"), cast.url("recap", 1), cast.url("timeline") + "?key=on"]

    def told():
        return [word in text(ann.get(url)) for url in pages for word in ("cellar", "Addiction")]

    assert told() == [True] * 6
    assert "Addiction" in strike(cast, snap)
    assert (struck(cast.campaign), told()) == (WHOLE_SCENE, [False] * 6)
    assert [recap(cast.viewer(cast.ann), number).costs for number in (1, 2)] == [[], []]
    assert chart(cast.viewer(cast.ann), cast.akra) is None
    assert "Mara 4" in text(ann.get(cast.url("bond_map"), {"session": 1}))

    undo.undo(cast.viewer(), None)
    assert (struck(cast.campaign), told()) == ([], [True] * 6)


def test_an_answer_is_not_refunded_again_after_its_scene_is_struck(cast, gm):
    snap, blame, _ = snap_and_blame(cast)
    left_open = form_in(gm.get(cast.url("strike", blame))) | {"reason": "Again."}
    strike(cast, snap)
    assert "cannot be struck" in text(gm.post(cast.url("strike", blame), left_open))
    assert cast.readings()["bonds"] == {"Mara": 4}


def test_an_answer_that_was_struck_first_is_not_refunded_with_its_scene_and_stays_struck(cast):
    snap, blame, _ = snap_and_blame(cast)
    strike(cast, blame)
    before = struck(cast.campaign)
    strike(cast, snap)
    assert cast.readings()["bonds"] == {"Mara": 4}
    undo.undo(cast.viewer(), None)
    assert ("blame" in before, "threat" in before, struck(cast.campaign)) == (True, False, before)


def test_a_chart_keeps_a_struck_step_that_play_built_on_but_not_its_mark(cast):
    snap, *_ = snap_and_blame(cast)
    cast.do("threat", cast.akra, [1], entry="seen_attack")
    strike(cast, snap)
    rows = chart(cast.viewer(cast.ann), cast.akra).rows
    assert rows[1].what == "A mistake, which the GM later struck."
    assert (rows[1].mark, any("Addiction" in row.what for row in rows)) == ("", False)


@pytest.mark.parametrize("alone", [False, True])
def test_a_scene_of_the_whole_party_is_struck_for_all_or_for_one(cast, gm, alone):
    before = [cast.readings(each) for each in (cast.akra, cast.bram)]
    first, _ = cast.do("threat", [cast.akra, cast.bram], [1, 1], entry="corpse")
    assert "Only for Akra" in text(gm.get(cast.url("strike", first)))
    submit(gm, cast.url("strike", first) + "?reach=character" * alone, reason="A slip.")
    assert cast.readings() == before[0]
    assert (cast.readings(cast.bram) == before[1]) == (not alone)


def test_a_player_learns_that_her_answers_to_a_secret_are_struck_but_not_why(cast, ann):
    snap, blame, _ = snap_and_blame(cast, audience="gm")
    strike(cast, snap)
    for url in (cast.url("timeline"), cast.url("event", blame)):
        page = text(ann.get(url))
        assert ("struck" in page.lower(), "A slip." in page, "cellar" in page) == (
            True,
            False,
            False,
        )


@pytest.mark.parametrize("how", ["reindex", "import"])
def test_a_strike_that_was_stored_without_its_answers_is_completed(cast, how):
    snap, *_ = snap_and_blame(cast)
    strike(cast, snap)
    campaign = cast.campaign
    campaign.events.exclude(id=snap.id).update(struck=False)
    if how == "import":
        campaign = imported(exported(cast.viewer()), cast.gm).campaign
    else:
        indexes.rebuild(campaign)
    assert struck(campaign) == WHOLE_SCENE
