import re

from campaign.models import Event, PlannedScene
from campaign.play import planning, undo
from tests.cast import Browserless, Cast
from tests.site.reading import quick, submit, text


def add_scene(cast, gm, title, entry, **more):
    return submit(gm, cast.url("plan_scene", "threat"), title=title, entry=entry, **more)


def test_a_scene_fires_once_for_those_who_are_at_the_table(cast, gm):
    add_scene(cast, gm, "The crypt", "corpse")
    cast.do("mark_away", cast.bram)
    address = cast.url("play_scene", PlannedScene.objects.get())
    assert [gm.post(address, {"once": key}).status_code for key in "aab"] == [302, 302, 422]
    assert [event.character_name for event in Event.objects.filter(action="threat")] == ["Akra"]
    assert "The crypt" not in text(gm.get(cast.url("screen")))


def test_scenes_can_be_reordered_and_removed(cast, gm):
    for title in ("First", "Second", "Third"):
        add_scene(cast, gm, title, "corpse")
    gm.post(cast.url("move_scene", PlannedScene.objects.get(title="Third")))
    gm.post(cast.url("remove_scene", PlannedScene.objects.get(title="First")))
    assert re.findall(r"\d\. (\w+) Threat", text(gm.get(cast.url("plan")))) == ["Third", "Second"]


def test_a_plan_past_its_limits_is_refused_clearly(cast, gm, monkeypatch):
    monkeypatch.setattr(planning, "MOST_SCENES", 3)
    for number in range(3):
        add_scene(cast, gm, f"Scene {number}", "corpse")
    assert "3 scenes at most" in text(add_scene(cast, gm, "One more", "corpse"))


def test_a_scene_that_is_wholly_undone_is_back_in_the_plan(cast, gm):
    add_scene(cast, gm, "The crypt", "corpse")
    gm.post(cast.url("play_scene", PlannedScene.objects.get()))
    akras, brams = Event.objects.filter(action="threat").order_by("seq")
    undo.undo(cast.viewer(), akras, undo.Reach.CHARACTER)
    assert "Played The crypt" in text(gm.get(cast.url("plan")))
    [reversal] = undo.undo(cast.viewer(), brams)
    assert "1. The crypt" in text(gm.get(cast.url("plan")))
    undo.take_back(cast.viewer(), reversal)
    assert "Played The crypt" in text(gm.get(cast.url("plan")))


def test_an_action_for_one_character_can_be_neither_planned_nor_done_to_everyone(cast, gm):
    form = {"title": "A gift", "level": 2, "characters": cast.akra.id}
    assert gm.post(cast.url("plan_scene", "edit_sheet"), form).status_code == 404
    assert quick(gm, cast.url("action", "leave_play")).status_code == 404
    assert not PlannedScene.objects.exists()


def test_what_could_cost_an_activity_cannot_be_planned(db):
    cast = Cast.assemble("willpower")
    response = Browserless(cast.gm).get(cast.url("plan_scene", "meditate"))
    assert "cannot be planned" in text(response)


def test_a_scene_opens_as_it_was_planned_and_keeps_its_place_when_changed(cast, gm):
    own = {f"{cast.akra.id}-modifier": "2", "characters": cast.akra.id, "audience": "gm"}
    add_scene(cast, gm, "The crypt", "corpse", description="A body.", **own)
    add_scene(cast, gm, "The altar", "corpse")
    before = PlannedScene.objects.first()
    address = f"{cast.url('plan_scene', 'threat')}?scene={before.id}"
    submit(gm, address, entry="seen_torture")

    after, _ = PlannedScene.objects.all()
    [target] = before.targets
    assert (after.id, after.title, after.audience) == (before.id, "The crypt", "gm")
    assert after.targets == [target | {"inputs": target["inputs"] | {"entry": "seen_torture"}}]
    assert "The sight of torture (Trauma, Level 3)" in text(gm.get(cast.url("plan")))

    gm.post(cast.url("remove_scene", after))
    assert "no longer in the plan" in text(gm.get(address))
