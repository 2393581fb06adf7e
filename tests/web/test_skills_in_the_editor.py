"""Giving a game of one's own skills and counters, and changing them in play."""

import json

import pytest
from django.urls import reverse

from campaign.play import rules
from campaign.web.game_editor.drafts import finished
from mechanics.custom.building import build
from mechanics.custom.checking import BadGameFile
from mechanics.custom.files import game_from, write_game
from mechanics.custom.starters import STARTERS
from mechanics.formats.rules_file import Rules
from tests.cast import Browserless, Cast, the_users
from tests.drafts import Editor
from tests.site.reading import text


def madness():
    return json.loads(write_game(STARTERS["madness"]))


def test_a_skill_roll_and_a_counter_are_made_with_the_forms(db):
    editor = Editor(Browserless(the_users()[0]))
    editor.add("scores", "Dread")
    action = editor.add("actions", "Try it")
    editor.send(action, {"add": "inputs"})
    asked = {"inputs-0-label": "Skill", "inputs-0-kind": "skill"}
    page = editor.send(action, {**asked, "who": "player", "roll": "2d6 + skill - dread"})
    assert "Roll 2d6 + Skill − Dread" in text(page)
    assert "Robin rolls A skill" in text(editor.send(action, to="try/"))

    details = reverse("game_details", args=[editor.draft.id])
    editor.send(details, {"add": "counters", "skill_low": "0", "skill_high": "3"})
    editor.send(details, {"counters-0-label": "Grit", "counters-0-start": "d6 + 4"})
    game = build(finished(editor.draft.content))
    assert "skill_roll" in game.actions
    assert (game.skills.low, game.skills.high) == (0, 3)
    assert [(each.name, each.hint) for each in game.skills.counters] == [("Grit", "1d6 + 4")]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda game, roll: roll.update(who="gm"), "The player starts"),
        (lambda game, roll: roll["inputs"][1].pop("default"), "a number with a usual one"),
        (lambda game, roll: game["actions"].append(roll | {"key": "again"}), "one skill roll"),
        (lambda game, roll: roll.update(refused_if="dc is yes"), "Use empty"),
        (lambda game, roll: game.update(skill_base=41), "from -20 to 40"),
        (lambda game, roll: game["counters"][0].update(start="vigour"), "no score called"),
    ],
)
def test_a_mistake_about_skills_is_named(change, problem):
    game = madness()
    change(game, game["actions"][-1])
    with pytest.raises(BadGameFile, match=problem):
        game_from(game)


def test_a_game_of_version_1_keeps_its_own_action_called_count():
    old = {"name": "Old", "version": 1, "scores": [{"key": "dread", "label": "Dread"}]}
    game = build(game_from(old | {"actions": [{"key": "count", "label": "Count the dead"}]}))
    assert game.actions["count"].label == "Count the dead"


def test_a_narrower_range_brings_skills_within_it_and_says_so(db):
    cast = Cast.assemble("madness")
    cast.do("set_skill", cast.akra, skill="Arcana", value=12)
    narrower = Rules(game=game_from(madness() | {"skill_high": 10}))
    remarks = rules.preview(cast.viewer(), narrower).remarks
    assert [each.text for each in remarks] == ["Akra: Arcana changes from 12 to 10."]
    rules.change(cast.viewer(), narrower)
    assert cast.readings()["skills"] == {"Arcana": 10}


def test_with_hidden_scores_a_verdict_that_depends_on_one_stays_hidden(db):
    cast = Cast.assemble("stress-dice")
    hidden = json.loads(write_game(STARTERS["stress-dice"])) | {"hidden_scores": True}
    rules.change(cast.viewer(), Rules(game=game_from(hidden)))
    cast.do("set_skill", cast.akra, skill="Mobility", value=1)
    cast.do("gain_stress", cast.akra, points=2)
    cast.do("skill_roll", cast.akra, [2, 3, 4], skill="Mobility")
    anns, gms = (text(Browserless(each).get(cast.url("timeline"))) for each in (cast.ann, cast.gm))
    assert "Akra makes a roll" in anns
    assert ("fail" in anns.lower(), "Stress 2" in anns, "They fail" in gms) == (False, False, True)
