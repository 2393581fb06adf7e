"""What is pushed, and when."""

from datetime import timedelta

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode

from campaign.models import Campaign
from campaign.play import downtime, undo, words
from tests.cast import Browserless, narrate
from tests.push.service import phone_of
from tests.site.reading import source, text


def ask(cast, **inputs):
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="A moth.", **inputs)


def bodies(phone, pushes):
    return [each["body"] for each in phone.read(pushes)]


def test_a_request_is_pushed_once_to_each_of_its_players_devices(cast, service, phone):
    tablet = phone_of(cast.ann)
    phone_of(cast.bob)
    ask(cast)
    pushes = service.drain()
    assert len(pushes) == 2
    [shown] = phone.read(pushes)
    assert tablet.read(pushes) == [shown]
    assert (shown["title"], shown["body"]) == ("The Test", "Threat for Akra")
    assert str(cast.campaign.prompts.get().id) in shown["path"]
    assert "A moth." in text(phone.client.get(shown["path"]))
    narrate(cast, "Rain.")
    assert service.drain() == []


def test_a_push_is_signed_with_the_key_that_browsers_subscribe_with(cast, service, phone):
    ask(cast)
    [push] = service.drain()
    token, key = push.headers["authorization"].removeprefix("vapid t=").split(", k=")
    assert key == source(phone.client.get(reverse("push_key")))
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
    claims = jwt.decode(token, key, ["ES256"], audience="https://fcm.googleapis.com")
    assert claims["sub"] == "mailto:frayed@testserver"
    sent = [push.headers[name] for name in ("host", "content-encoding", "ttl", "urgency")]
    assert sent == ["fcm.googleapis.com", "aes128gcm", "43200", "high"]


def test_an_activity_a_reply_and_tomorrows_game_are_pushed(cast, later, phone):
    cast.do("end_session", activities=2)
    assert bodies(phone, later()) == ["Akra has 2 activities to spend"]
    [doing] = downtime.do(cast.viewer(cast.ann), cast.akra, "She digs.")
    downtime.answer(cast.viewer(), doing, "She finds a door.")
    [reply] = phone.read(later())
    assert "door" not in str(reply)
    assert "She finds a door." in text(phone.client.get(reply["path"], follow=True))
    Campaign.objects.update(next_session_at=timezone.now() + timedelta(hours=25))
    assert later() == []
    [reminder] = phone.read(later(hours=2))
    assert reminder["body"].startswith("Game session on ")
    assert reminder["path"] == cast.url("dates")


def test_a_lock_screen_does_not_say_what_is_private_or_whose_it_is(cast, service, phone):
    gms = phone_of(cast.gm)
    ask(cast, audience="player")
    words.write(cast.viewer(cast.bob), words.Writing("I took the key.", audience="gm"))
    pushes = service.drain()
    assert bodies(phone, pushes) + bodies(gms, pushes) == ["Something waits for you"] * 2


def test_several_things_are_one_push_that_leads_to_the_most_pressing(cast, service, phone):
    narrate(cast, "Look, @Ann.")
    ask(cast)
    assert bodies(phone, service.drain()) == ["Threat for Akra, and 1 more"]


def test_what_waited_before_subscribing_or_was_undone_meanwhile_is_not_pushed(cast, service):
    ask(cast)
    phone_of(cast.ann)
    ask(cast)
    service.courier.gather()
    undo.undo(cast.viewer(), None)
    assert service.drain() == []


def test_the_longest_names_fit_in_a_push(cast, service, phone):
    Campaign.objects.update(name="🕯" * 80)
    cast.do("edit_profile", cast.akra, name="🕯" * 80)
    ask(cast)
    [push] = service.drain()
    assert "🕯" in bodies(phone, [push])[0]
    assert len(push.body) <= 4096


@pytest.mark.parametrize(("says_goodbye", "seconds"), [(True, 6), (False, 51)])
def test_nothing_is_pushed_until_the_last_page_in_front_has_gone(
    cast, later, phone, says_goodbye, seconds
):
    laptop = Browserless(cast.ann)
    laptop.post(reverse("note_tab"), {"number": 1, "is_in_front": "true"})
    phone.client.post(reverse("note_tab"), {"number": 2, "is_in_front": "false"})
    bobs = phone_of(cast.bob)
    narrate(cast, "Look, @Ann and @Bob.")
    assert [each.path for each in later(seconds=30)] == [bobs.path]
    laptop.post(reverse("note_tab"), {"number": 1, "is_in_front": not says_goodbye})
    assert later(seconds=seconds - 5) == []
    assert len(phone.read(later(seconds=5))) == 1
