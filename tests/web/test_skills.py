"""Skills and counters on the site: the history, mistakes, files and new characters."""

import json

import pytest

from campaign.models import User
from campaign.play import undo
from campaign.store.loading import load
from campaign.store.verifying import disagreements
from mechanics.creation import Newcomer
from tests.api.bot import Bot, answer
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.released.sites import HERE
from tests.site.reading import form_in, submit, text

pytestmark = pytest.mark.django_db


@pytest.fixture
def cast():
    cast = Cast.assemble("agents")
    cast.do("set_skill", cast.akra, skill="Search", value=50)
    cast.do("set_counter", cast.akra, counter="HP", value=10, maximum=10)
    return cast


def strike(cast, event):
    response = submit(Browserless(cast.gm), cast.url("strike", event), reason="A slip.")
    assert response.status_code == 302, text(response)


def held(cast):
    readings = cast.readings()
    return readings["skills"], readings["marked"], readings["counters"]


def test_striking_a_count_gives_back_its_points_and_leaves_a_later_one(cast):
    [mistake] = cast.do("count", cast.akra, [4], counter="HP", way="lose", amount="1d6")
    cast.do("count", cast.akra, counter="HP", way="lose", amount="3")
    strike(cast, mistake)
    assert cast.readings()["counters"] == {"HP": [7, 10]}


def test_striking_a_failure_takes_its_mark_and_leaves_a_later_one(cast):
    [mistake] = cast.do("skill_roll", cast.akra, [90], skill="Swim")
    cast.do("skill_roll", cast.akra, [90], skill="Search")
    strike(cast, mistake)
    assert held(cast)[:2] == ({"Search": 50}, ["Search"])


def test_striking_a_removal_or_a_rise_puts_everything_back(cast):
    cast.do("skill_roll", cast.akra, [90], skill="Search")
    cast.do("skill_roll", cast.akra, [90], skill="Swim")
    cast.do("end_session")
    before = held(cast)
    for action, dice, inputs in (
        ("remove_skill", [], {"skill": "Search"}),
        ("remove_counter", [], {"counter": "HP"}),
        ("set_counter", [], {"counter": "HP", "value": 14, "maximum": 20}),
        ("learn", [2, 3], {}),
    ):
        [event] = cast.do(action, cast.akra, dice, **inputs)
        assert held(cast) != before
        strike(cast, event)
        assert held(cast) == before, action


def test_skills_marks_and_counters_survive_the_campaign_file(cast):
    cast.do("skill_roll", cast.akra, [90], skill="Swim")
    copy = imported(exported(cast.viewer()), cast.outsider)
    akra = copy.campaign.characters.get(name="Akra")
    assert (akra.skills, akra.marked, akra.counters) == held(cast)
    undo.undo(copy, None)
    akra.refresh_from_db()
    assert (akra.skills, akra.marked) == ({"Search": 50}, [])


def test_a_released_campaign_has_none_and_takes_what_is_newer_than_its_history():
    heir = User.objects.create_user("heir")
    files = (file.read_bytes() for file in sorted((HERE / "format-2").iterdir()))
    file = next(f for f in files if json.loads(f)["campaign"]["ruleset"] == "investigators")
    gm = imported(file, heir)
    party = load(gm.campaign).state.characters.values()
    assert not any(each.skills or each.counters for each in party)

    cast, first = Cast(heir, *[None] * 3, gm.campaign.id), next(c for c in party if not c.left)
    cast.do("set_options", own_rolls=False)
    cast.do("edit_sheet", first, dex=70)
    cast.do("set_skill", first, skill="Listen", value=60)
    assert disagreements(cast.campaign) == []
    again = imported(exported(cast.viewer()), heir)
    for _ in range(4):
        undo.undo(again, None)
    restored = again.campaign.characters.get(name=first.name)
    assert (restored.sheet["dex"], restored.skills) == (50, {})
    assert imported(exported(again), heir).campaign.events.count() == again.campaign.events.count()


def test_rolls_and_counts_fold_and_only_one_with_words_is_in_the_book(cast):
    ann = Browserless(cast.ann)
    cast.do("skill_roll", [cast.akra, cast.bram], ask=True, skill="Alertness")
    [request] = cast.state.characters[str(cast.akra.id)].prompts
    address = f"{cast.url('character_action_quick', cast.akra, 'skill_roll')}?prompt={request.id}"
    assert ann.post(address, {"inputs": "{}"}, follow=True).status_code == 200
    cast.do("count", cast.akra, counter="HP", way="lose", amount="2")
    form = cast.url("character_action", cast.akra, "skill_roll")
    submit(ann, form, **{"input-skill": "Search", "what_happened": "Under the floor."})

    assert "2 skill rolls or counts" in text(ann.get(cast.url("timeline")))
    book = text(ann.get(cast.url("chronicle")))
    assert ("rolls Search" in book, "rolls Alertness" in book, "2 HP" in book) == (
        True,
        False,
        False,
    )


def test_only_the_gm_learns_what_staying_on_the_case_found(cast):
    cast.do("end_session", typed_dice=True)
    step = {"with": {"skill": "occult", "bond": "Mara", "scene": "All night."}}
    bot, address = Bot(cast.ann), f"/characters/{cast.akra.id}/actions/stay_on_case"
    reply = answer(bot.post(address, {**step, "dice": [1, 6]}))
    assert reply["result"] is None
    assert {e.dice_source for e in cast.campaign.events.filter(action="stay_on_case")} == {"rolled"}
    told, gms = (text(Browserless(each).get(cast.url("timeline"))) for each in (cast.ann, cast.gm))
    assert "All night." in told
    assert ("clue" in told + json.dumps(reply["events"]), "clue" in gms) == (False, True)


def test_a_request_for_an_action_roll_can_be_pushed_with_one_tap():
    cast = Cast.assemble("buried-secrets")
    cast.do("action_roll", cast.akra, ask=True, rating=1)
    page = Browserless(cast.ann).get(cast.url("character", cast.akra))
    assert "Push for one more die (2 stress)" in text(page)
    assert "{&quot;push_die&quot;: true}" in page.text.replace("&#34;", "&quot;")


def test_a_death_offers_every_survivor_the_games_roll_though_none_has_a_bond(cast):
    cultist = cast.add(Newcomer(name="A cultist", npc=True))
    cast.do("leave_play", [cast.bram, cultist], fate="dead")
    gm, offer = Browserless(cast.gm), "SAN test: They hear of the death"
    sheet = gm.get(cast.url("character", cast.bram))
    assert offer in text(sheet)
    assert f"for={cast.akra.id}" in sheet.text
    assert offer not in text(gm.get(cast.url("character", cultist)))
    assert offer not in text(Browserless(cast.bob).get(cast.url("character", cast.bram)))


def test_a_new_character_gets_the_usual_counters_once_however_often_the_form_is_sent():
    cast = Cast.assemble("investigators")
    ann, address = Browserless(cast.ann), cast.url("new_character")
    sent = form_in(ann.get(address)) | {"name": "Edith", "input-siz": "70", "input-counter-1": "7"}
    assert [ann.post(address, sent).status_code for _ in range(2)] == [302, 302]
    counters = cast.campaign.characters.get(name="Edith").counters
    assert counters.pop("Luck") in [[luck, 99] for luck in range(15, 91, 5)]
    assert counters == {"HP": [12, 12], "MP": [7, 7]}
