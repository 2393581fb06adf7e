"""Forms that are sent after the campaign has moved on, or that cannot show all that they save."""

import json
from html import unescape

from campaign.models import Character, PlannedScene
from campaign.play import campaigns, planning
from mechanics.actions import Command
from tests.cast import Browserless, Cast, the_users
from tests.site.reading import Page, form_in, inputs, quick, source, submit, text
from tests.web.test_house_rules import agree, paste


def troubled():
    cast = Cast.assemble("highwayman")
    for kind in ("car_talk", "mile_count", "polishing"):
        cast.do("add_disorder", cast.akra, kind=kind)
    return cast


def disorders(cast):
    return [each.key for each in cast.state.characters[str(cast.akra.id)].disorders if each.active]


def test_a_cure_goes_to_the_disorder_that_was_chosen(db):
    cast = troubled()
    gm, url = Browserless(cast.gm), cast.url("character_action", cast.akra, "cure")
    tags = Page(source(gm.get(url))).tags
    first, second, _ = (a["value"] for _, a in tags if a.get("name") == "input-target")
    cast.do("cure", cast.akra, target=1)
    assert "no longer available" in text(gm.post(url, inputs(target=first)))
    gm.post(url, inputs(target=second))
    assert disorders(cast) == ["polishing"]


def test_a_button_for_therapy_pays_for_its_own_disorder_or_for_none(db):
    cast = troubled()
    cast.do("wait", minutes=7 * 24 * 60)
    gm, url = Browserless(cast.gm), cast.url("character_action", cast.akra, "week")
    tags = Page(source(gm.get(cast.url("character", cast.akra)))).tags
    sent = dict.fromkeys(unescape(a["value"]) for _, a in tags if a.get("name") == "inputs")
    first, second, _ = (each for each in sent if "target" in json.loads(each))
    cast.do("cure", cast.akra, target=1)
    assert "does not have that disorder now" in text(quick(gm, url, first))
    assert cast.readings()["spent"] == 0
    quick(gm, url, second)
    akra = cast.state.characters[str(cast.akra.id)]
    assert akra.sheet.last_therapy[0] == akra.disorders[1].id


def test_a_planned_scene_keeps_a_character_who_cannot_face_it_just_now(cast, gm):
    commands = [Command("threat", str(c.id), {"entry": "corpse"}) for c in (cast.akra, cast.bram)]
    planning.add(cast.viewer(), "The crypt", commands)
    cast.do("leave_play", cast.bram, fate="retired")
    url = f"{cast.url('plan_scene', 'threat')}?scene={PlannedScene.objects.get().id}"
    assert submit(gm, url, title="The vault", entry="seen_torture").status_code == 302
    saved = [(t["character"], t["inputs"]["entry"]) for t in PlannedScene.objects.get().targets]
    assert saved == [(each.character, "seen_torture") for each in commands]


def test_a_character_form_from_before_the_game_changed_is_checked_again(db):
    user = the_users()[0]
    cast = Cast(*the_users(), campaigns.begin(user, "The Test", "agents").campaign.id)
    gm, url = Browserless(user), cast.url("new_character")
    stale = form_in(gm.get(url)) | {"name": "Cato"}
    campaigns.change_game(cast.viewer(), "bright-future")
    refused = gm.post(url, stale)
    assert "The game was changed while you had this open" in text(refused)
    assert not Character.objects.exists()
    gm.post(url, form_in(refused))
    submit(gm, url, name="Dara")
    cato, dara = Character.objects.order_by("order")
    assert (cato.name, cato.sheet) == ("Cato", dara.sheet)


def test_house_rules_from_two_tabs_keep_each_others_rows(cast, gm):
    agree(gm, cast, paste(gm, cast, "threats", "Rain | Trauma | Level 1"))
    fog, hail = (paste(gm, cast, "threats", f"{n} | Trauma | Level 1") for n in ("Fog", "Hail"))
    removal = gm.get(f"{cast.url('reset_rows', 'threats')}?row=own_rain")
    agree(gm, cast, fog)
    for stale, change in ((removal, "“Rain” is removed."), (hail, "“Hail” is added.")):
        again = agree(gm, cast, stale)
        assert f"In the rules Threats: {change} For the characters" in text(again)
        agree(gm, cast, again)
    assert list(cast.state.ruleset.house_rows["threats"]) == ["own_fog", "own_hail"]


def test_one_row_from_two_tabs_keeps_both_changes_or_shows_the_conflict(cast, gm):
    stale = form_in(gm.get(url := f"{cast.url('rule_row', 'levels')}?row=2"))
    agree(gm, cast, submit(gm, url, dc=19))
    assert "is saved now 19" in text(gm.post(url, stale | inputs(dc=5)))
    agree(gm, cast, gm.post(url, stale | inputs(name="Grim")))
    assert cast.state.ruleset.house_rows["levels"] == {"2": {"name": "Grim", "dc": 19}}


def test_hand_over_asks_again_if_the_character_changed_hands_meanwhile(cast, gm):
    url, members = cast.url("hand_over", cast.akra), cast.campaign.memberships
    stale = form_in(gm.get(url)) | {"keeper": "nobody"}
    submit(gm, url, keeper=members.get(user=cast.bob).id)
    refused = gm.post(url, stale)
    assert "is saved now Bob" in text(refused)
    assert Character.objects.get(id=cast.akra.id).player == cast.bob
    assert [gm.post(url, form_in(refused)).status_code for _ in range(2)] == [302, 302]
    assert Character.objects.get(id=cast.akra.id).player is None
