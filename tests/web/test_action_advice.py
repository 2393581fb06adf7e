"""What an action's form opens on, asks for and warns of."""

import pytest

from campaign.models import Event
from campaign.play import downtime
from tests.cast import Browserless, Cast
from tests.site.reading import form_in, inputs, odds, quick, submit, text


def test_a_score_is_needed_only_of_those_who_are_ticked(db):
    cast = Cast.assemble("willpower")
    gm, url = Browserless(cast.gm), cast.url("action", "skill_check")
    score = {f"{cast.akra.id}-score": 12}
    assert "required" in text(submit(gm, url, **score))
    submit(gm, url, characters=cast.akra.id, **score)
    assert Event.objects.get(action="skill_check").character_name == "Akra"


def test_the_edit_form_says_which_scores_are_from_before_srid(cast, gm):
    url = cast.url("character_action", cast.akra, "edit_sheet")
    assert "SRID" not in text(gm.get(url))
    cast.do("add_disorder", cast.akra, kind="srid")
    for key in ("con", "max_hp"):
        shown = cast.readings()[key]
        assert f"From before SRID. With it, the sheet shows {shown}." in text(gm.get(url))


def test_a_player_cannot_feel_for_a_hidden_score_by_moving_its_maximum(db):
    cast = Cast.assemble(options={"hidden": True, "feeling": True}, sheet={"trauma": 2})
    ann, url = Browserless(cast.ann), cast.url("character_action", cast.akra, "edit_sheet")
    for probe in ({"wis": 20}, {"int": 2}, {"cha": 14}, {"level": 9}):
        assert "ask them to make this change" in text(submit(ann, url, **probe))
    assert cast.readings()["trauma_max"] == 5
    assert submit(ann, url, str=18, level=2).status_code == 302
    assert submit(Browserless(cast.gm), url, wis=20).status_code == 302


def test_the_gms_form_opens_on_the_downtimes_conditions(db):
    cast = Cast.assemble("willpower", sheet={"wp": 5})
    gm, own = Browserless(cast.gm), cast.url("character_action", cast.akra, "meditate")
    cast.do("end_session", comfort=2, triggers=1)
    for url in (own, cast.url("action", "meditate")):
        form = form_in(gm.get(url))
        assert (form["input-comfort"], form["input-triggers"]) == (["2"], ["1"])
    assert "Comfort −2 steps" in text(gm.get(own))
    [bare] = cast.do("meditate", cast.akra, [10, 1])
    assert "Comfort" not in str(bare.rolls)
    cast.do("start_session")
    assert form_in(gm.get(own))["input-comfort"] == ["0"]


@pytest.mark.parametrize(
    ("game", "action", "given", "warning"),
    [
        ("bright-future", "recuperate", {"trauma": 3}, "would restore nothing"),
        ("willpower", "meditate", {}, "has all their WP"),
        ("buried-secrets", "seek_stability", {"scene": "A bar."}, "no stress to clear"),
    ],
)
def test_an_activity_that_could_do_nothing_is_warned_of_and_allowed(
    db, game, action, given, warning
):
    cast = Cast.assemble(game)
    ann, url = Browserless(cast.ann), cast.url("character_action", cast.akra, action)
    cast.do("end_session")
    assert warning in text(ann.get(cast.url("character", cast.akra)))
    assert warning in text(odds(ann, url, inputs(**given)))
    assert submit(ann, url, **given).status_code == 302


@pytest.mark.parametrize("hidden", [False, True])
def test_only_the_full_aspects_are_warned_of_and_none_while_scores_are_hidden(db, hidden):
    cast = Cast.assemble(options={"hidden": hidden}, sheet={"trauma": 2})
    ann = Browserless(cast.ann)
    cast.do("end_session")
    sheet = text(ann.get(cast.url("character", cast.akra)))
    assert sheet.count("Already at the maximum") == (0 if hidden else 2)
    url = cast.url("character_action", cast.akra, "recuperate")
    assert quick(ann, url, '{"unnatural": 3}').status_code == 302


def test_a_roll_that_can_break_nobody_has_no_line_for_breaking(cast, gm):
    url = cast.url("character_action", cast.akra, "check")
    shown = text(odds(gm, url, inputs(ability="str", dc=10)))
    assert ("55% Success" in shown, "Snap" in shown) == (True, False)


def test_one_dies_totals_are_given_as_a_range(cast, gm):
    cast.do("set_skill", cast.akra, skill="Stealth", value=2)
    url = cast.url("character_action", cast.akra, "skill_roll")
    assert "Each total from 3 to 22: 5%" in text(odds(gm, url, inputs(skill="Stealth")))


def test_cancelling_a_prompt_is_offered_only_while_one_waits(cast, gm):
    cast.do("end_session")
    [doing] = downtime.do(cast.viewer(cast.ann), cast.akra, "I dig.")
    for prompt in cast.state.characters[str(cast.akra.id)].prompts:
        cast.do("cancel_prompt", cast.akra, prompt=prompt.id)
    url = cast.url("attach", doing)
    assert "Cancel a prompt" not in text(gm.get(url))
    cast.do("threat", cast.akra, ask=True, entry="corpse")
    assert "Cancel a prompt" in text(gm.get(url))
