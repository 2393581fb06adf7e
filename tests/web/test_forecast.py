import re

from campaign.models import Event, PlannedScene
from campaign.play import planning
from mechanics.analysis import forecast
from tests.site.reading import submit, text

IN_THE_PLAN = {"HX-Request": "true", "HX-Target": "forecast"}


def add_scene(cast, gm, title, entry, **more):
    submit(gm, cast.url("plan_scene", "threat"), title=title, entry=entry, **more)


def test_the_forecast_chains_the_scenes_and_says_what_it_assumes(cast, gm):
    add_scene(cast, gm, "The crypt", "seen_torture")
    add_scene(cast, gm, "The altar", "corpse", characters=cast.akra.id)
    page = text(gm.get(cast.url("forecast")))
    # Akra snaps only by failing both saves: 15/20 of 11/20.
    assert "The crypt 0% 0% The altar 41% 0%" in page
    assert "Nobody recovers" in page
    assert not Event.objects.filter(action="threat").exists()


def test_it_covers_the_chosen_scenes_in_the_chosen_order_played_or_not(cast, gm):
    for title in "ABC":
        add_scene(cast, gm, title, "corpse")
    a, b, c = (f"place-{scene.id}" for scene in PlannedScene.objects.all())
    PlannedScene.objects.filter(title="C").update(fired=True)

    def rows(places):
        return re.findall('<th scope="row">(.*)</th>', gm.get(cast.url("forecast"), places).text)

    assert rows({}) == ["A", "B"]
    assert rows({a: "2", b: "", c: "1"}) == ["C", "A"]
    assert "Enter a whole number" in text(gm.get(cast.url("forecast"), {a: "first"}))


def test_the_plan_only_links_to_its_forecast(cast, gm):
    add_scene(cast, gm, "The crypt", "corpse")
    plan = gm.get(cast.url("plan"))
    assert f'href="{cast.url("forecast_of", PlannedScene.objects.get().adventure)}"' in plan.text
    assert "%" not in text(plan)


def test_the_forecast_is_worked_out_again_only_when_the_plan_or_the_party_has_changed(cast, gm):
    seen = ""

    def is_worked_out():
        nonlocal seen
        answer = gm.get(cast.url("forecast"), {"seen": seen}, headers=IN_THE_PLAN)
        if answer.status_code == 200:
            seen = re.search(r'name="seen" value="(\w+)"', answer.text)[1]
        return answer.status_code != 204

    add_scene(cast, gm, "The crypt", "corpse")
    assert is_worked_out()
    submit(gm, cast.url("settings"), name="Another name")
    assert cast.campaign.name == "Another name"
    cast.do("add_reminder", text="The ship docks", minutes=60)
    assert not is_worked_out()
    cast.do("edit_sheet", cast.akra, level=5)
    assert is_worked_out()
    add_scene(cast, gm, "The altar", "corpse")
    assert is_worked_out()


def test_a_scene_of_words_or_for_a_later_game_session_is_left_out(cast, gm):
    add_scene(cast, gm, "The crypt", "corpse")
    PlannedScene.objects.update(later=True)
    planning.add(cast.viewer(), "The innkeeper's tale")
    assert "nothing to forecast" in text(gm.get(cast.url("forecast")))


def test_a_plan_too_wide_to_count_gets_an_estimate_that_says_so(cast, gm, monkeypatch):
    for number in range(8):
        add_scene(cast, gm, f"Scene {number}", "corpse")
    exact = text(gm.get(cast.url("forecast")))
    assert "The exact chance" in exact
    assert "±" not in exact

    monkeypatch.setattr(forecast, "MOST_RUNS", 30)
    page = text(gm.get(cast.url("forecast")))
    assert "is an estimate" in page
    assert "exact" not in page
    guess, margin = map(int, re.search(r"Scene 7 (\d+)%\s±(\d+)", page).groups())
    assert abs(guess - int(re.search(r"Scene 7 (\d+)%", exact)[1])) <= margin
