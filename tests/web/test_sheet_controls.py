"""What a player taps on their sheet: skills, counters, and their gear."""

import json
import re

import pytest

from campaign.play.edits import fingerprint
from mechanics.creation import Newcomer
from mechanics.view import View
from tests.cast import Browserless, Cast
from tests.site.reading import form_in, quick, source, submit, text

pytestmark = pytest.mark.django_db


def with_ruth(game="agents", **numbers):
    cast = Cast.assemble(game)
    cast.ruth = cast.add(Newcomer(name="Ruth", **numbers), cast.ann)
    return cast


def sheet_of(cast, user):
    return Browserless(user).get(cast.url("character", cast.ruth))


def at_hand(cast, user):
    first_list = source(sheet_of(cast, user)).partition('id="other-skills"')[0]
    return re.findall(r'data-skill="([^"]+)"', first_list)


def box(kind, name):
    return f"{kind}-{fingerprint(name.casefold())}"


def test_the_skills_at_hand_are_the_best_until_others_are_used():
    cast = with_ruth(skills={f"Art {n}": 10 * n for n in range(1, 10)})
    assert at_hand(cast, cast.ann) == [f"Art {n}" for n in range(2, 10)]
    cast.do("skill_roll", cast.ruth, [5], by=cast.ann, skill="swim")
    assert at_hand(cast, cast.ann) == [*(f"Art {n}" for n in range(3, 10)), "Swim"]


def test_a_secret_roll_brings_no_skill_to_the_players_hand():
    cast = with_ruth(skills={"Law": 50})
    cast.do("skill_roll", cast.ruth, [5], skill="Alertness", audience="gm")
    assert (at_hand(cast, cast.ann), at_hand(cast, cast.gm)) == (["Law"], ["Alertness", "Law"])


def test_another_player_reads_the_numbers_and_has_no_buttons():
    cast = with_ruth(skills={"Law": 50}, counters={"HP": (9, 12)})
    page = sheet_of(cast, cast.bob)
    assert "Law 50%" in text(page)
    assert "HP 9 of 12" in text(page)
    assert "/quick/" not in source(page)


def test_one_step_of_a_counter_is_a_notice_and_not_a_dialog():
    cast = with_ruth(counters={"HP": (9, 12)})
    url, step = cast.url("character_action", cast.ruth, "count"), {"counter": "HP", "way": "lose"}
    htmx = {"HX-Request": "true"}
    stepped = quick(Browserless(cast.ann), url, json.dumps(step | {"amount": "1"}), htmx)
    assert (stepped.status_code, "now 8 of 12" in stepped["HX-Trigger"]) == (204, True)
    assert (
        quick(Browserless(cast.ann), url, json.dumps(step | {"amount": "1d4"}), htmx).status_code
        == 200
    )


def test_a_push_keeps_the_difficulty_and_dice_of_the_roll_that_failed():
    cast = with_ruth("investigators", skills={"Listen": 60})
    cast.do("skill_roll", cast.ruth, [45, 9], skill="Listen", difficulty="hard", bonus=-1)
    push = known_push(cast)
    assert push == {"skill": "Listen", "difficulty": "hard", "bonus": -1, "pushed": True}
    assert "Push Listen" in text(sheet_of(cast, cast.ann))
    assert "Push Listen" not in text(sheet_of(cast, cast.bob))
    cast.do("skill_roll", cast.ruth, [45, 9], by=cast.ann, **push)
    assert "Push Listen" not in text(sheet_of(cast, cast.ann))


def known_push(cast):
    view = View(cast.state, str(cast.ruth.id))
    return view.ruleset.skills.second_try(view)


def test_skills_are_changed_removed_and_added_on_one_form():
    cast = with_ruth(skills={"Law": 50, "Sailing": 30})
    typed = {box("skill", "Law"): 55, box("skill", "Sailing"): "", box("skill", "Dodge"): 45}
    url = cast.url("character_skills", cast.ruth)
    submit(Browserless(cast.ann), url, **typed, **{"new-0": "Latin", "new-0-value": 20})
    assert cast.readings(cast.ruth)["skills"] == {"Law": 55, "Dodge": 45, "Latin": 20}


def test_a_stale_form_of_skills_keeps_what_changed_meanwhile():
    cast = with_ruth(skills={"Law": 50})
    ann, url = Browserless(cast.ann), cast.url("character_skills", cast.ruth)
    stale = form_in(ann.get(url))
    cast.do("set_skill", cast.ruth, skill="Law", value=54)
    cast.do("set_skill", cast.ruth, skill="Latin", value=20)
    assert "changed while you had it open" in text(ann.post(url, stale | {box("skill", "Law"): 51}))
    ann.post(url, stale | {box("skill", "Swim"): 40})
    assert cast.readings(cast.ruth)["skills"] == {"Law": 54, "Latin": 20, "Swim": 40}


def test_a_refused_skill_saves_none_of_the_form():
    cast = with_ruth(skills={"Law": 50})
    typed = {box("skill", "Law"): 55, "new-0": "STR", "new-0-value": 20}
    refused = submit(Browserless(cast.ann), cast.url("character_skills", cast.ruth), **typed)
    assert "STR comes from the sheet" in text(refused)
    assert cast.readings(cast.ruth)["skills"] == {"Law": 50}


def test_counters_are_changed_removed_and_added_on_one_form():
    cast = with_ruth(counters={"Ammo": (6, 15), "Cash": (80, None)})
    typed = {box("counter", "Ammo"): 15, box("counter", "Cash"): ""}
    typed |= {box("counter", "HP") + "-most": 12, "new-0": "Flares", "new-0-value": 3}
    submit(Browserless(cast.ann), cast.url("character_counters", cast.ruth), **typed)
    counters = cast.readings(cast.ruth)["counters"]
    assert counters == {"HP": [12, 12], "Ammo": [15, 15], "Flares": [3, None]}


def test_gear_is_for_its_player_and_the_gm_and_stays_out_of_the_book(cast, gm, ann, bob):
    submit(ann, cast.url("character_gear", cast.akra), gear="A bent sextant")
    for url in (cast.url("character", cast.akra), f"{cast.url('timeline')}?q=bent"):
        assert ["sextant" in text(each.get(url)) for each in (ann, gm, bob)] == [True, True, False]
    for url in (cast.url("chronicle"), cast.url("arc", cast.akra)):
        assert "Akra" in text(ann.get(url))
        assert "sextant" not in text(ann.get(url))
