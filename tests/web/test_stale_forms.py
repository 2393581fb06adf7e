"""The plan, the account and Discord's settings, from two tabs or after a lost answer."""

from campaign.models import DiscordWebhook, PlannedScene
from tests.discord.channel import TOKEN, connect
from tests.site.reading import form_in, inputs, submit, text
from tests.web.test_plan import add_scene


def scene_url(cast, gm):
    add_scene(cast, gm, "The crypt", "corpse")
    return f"{cast.url('plan_scene', 'threat')}?scene={PlannedScene.objects.get().id}"


def test_a_scenes_name_from_one_tab_keeps_its_threat_from_another(cast, gm):
    stale = form_in(gm.get(url := scene_url(cast, gm)))
    submit(gm, url, entry="seen_torture", audience="gm")
    assert gm.post(url, stale | {"title": "The vault"}).status_code == 302
    scene = PlannedScene.objects.get()
    assert (scene.title, scene.audience) == ("The vault", "gm")
    assert scene.targets[0]["inputs"]["entry"] == "seen_torture"


def test_two_changes_to_one_scene_ask_before_the_second_is_saved(cast, gm):
    stale = form_in(gm.get(url := scene_url(cast, gm)))
    submit(gm, url, title="The vault", entry="seen_torture")
    refused = gm.post(url, stale | {"title": "The pit"} | inputs(entry="friend_betrayal"))
    assert all(s in text(refused) for s in ("what they face, was changed", "saved now The vault"))
    assert PlannedScene.objects.get().title == "The vault"
    gm.post(url, form_in(refused))
    scene = PlannedScene.objects.get()
    assert (scene.title, scene.targets[0]["inputs"]["entry"]) == ("The pit", "friend_betrayal")


def test_earlier_sent_again_moves_a_scene_once(cast, gm):
    for title in "ABC":
        add_scene(cast, gm, title, "corpse")
    last, orders = PlannedScene.objects.get(title="C"), []
    for key in "aab":
        gm.post(cast.url("move_scene", last), {"once": key})
        orders.append("".join(PlannedScene.objects.values_list("title", flat=True)))
    assert orders == ["ACB", "ACB", "CAB"]
    assert gm.post(cast.url("play_scene", last), {"once": "b"}).status_code == 302


def test_an_account_keeps_both_tabs_changes_and_shows_a_conflict(cast, ann):
    stale = form_in(ann.get(url := "/accounts/"))
    submit(ann, url, time_zone="America/New_York")
    ann.post(url, stale | {"theme": "light"})
    refused = ann.post(url, stale | {"time_zone": "Asia/Tokyo"})
    assert "is saved now America/New York" in text(refused)
    cast.ann.refresh_from_db()
    assert cast.ann.theme == "light"
    assert cast.ann.time_zone == "America/New_York"


def test_discords_ticks_from_two_tabs_are_both_kept_even_with_a_new_address(cast, gm):
    connect(cast, "downtime")
    stale = form_in(gm.get(url := cast.url("discord")))
    submit(gm, url, everything="on")
    address = f"https://discord.com/api/webhooks/77/{TOKEN}"
    gm.post(url, stale | {"key_moments": "on", "address": address})
    columns = ("number", "downtime", "everything", "key_moments", "roll_requests")
    assert DiscordWebhook.objects.values_list(*columns).get() == ("77", True, True, True, False)
