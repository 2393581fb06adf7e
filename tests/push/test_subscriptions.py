"""Which subscriptions are taken, and what ends one."""

import pytest
from django.urls import reverse

from campaign.models import PushSubscription
from campaign.notices.push import client, devices
from campaign.play import deleting, people
from tests.cast import Browserless, Cast, narrate
from tests.push.service import Phone, phone_of
from tests.site.reading import source


def mention(cast):
    narrate(cast, "Look, @Ann.")


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/wp/a:b-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAAB%2b",
        "https://web.push.apple.com/QGuQ",
    ],
)
def test_each_browsers_push_service_is_known(cast, service, ann, endpoint):
    ann.post(reverse("push_on"), Phone().subscription | {"endpoint": endpoint})
    mention(cast)
    [push] = service.drain()
    assert f"https://{push.headers['host']}{push.path}" == endpoint


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example/a",
        "https://fcm.googleapis.com@push.example/a",
        "https://push.example/.push.apple.com/a",
        "https://push.example#.push.apple.com/a",
        "https://fcm.googleapis.com/a\nb",
        "https://xn--a.push.apple.com/a",
        "https://fcm.googleapis.com/" + "a" * 2000,
    ],
    ids=lambda endpoint: endpoint[:50],
)
def test_any_other_address_is_refused_and_never_sent_to(cast, service, phone, endpoint):
    answer = phone.client.post(reverse("push_on"), phone.subscription | {"endpoint": endpoint})
    assert answer.status_code == 422
    assert "does not know this browser's push service" in source(answer)
    assert PushSubscription.objects.get().endpoint == phone.subscription["endpoint"]
    PushSubscription.objects.update(endpoint=endpoint)
    mention(cast)
    assert service.drain() == []


@pytest.mark.parametrize("keys", [{"p256dh": "B" * 87}, {"p256dh": "é"}, {"auth": "short"}])
def test_damaged_keys_are_refused(ann, keys):
    answer = ann.post(reverse("push_on"), Phone().subscription | keys)
    assert (answer.status_code, PushSubscription.objects.count()) == (422, 0)
    assert "keys for notifications could not be read" in source(answer)


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (403, 1), (307, 1)])
def test_only_a_service_that_says_it_is_gone_ends_a_subscription(
    cast, service, later, phone, status, kept
):
    service.status, service.headers = status, {"Location": "/elsewhere"}
    mention(cast)
    assert len(later() + later(hours=1)) == 1
    assert PushSubscription.objects.count() == kept


def test_the_senders_own_client_follows_no_redirect():
    with client.connect() as http:
        assert not http.follow_redirects


@pytest.mark.parametrize(("status", "seconds"), [(503, 5), (429, 90)])
def test_a_busy_service_is_tried_again_after_a_pause(cast, service, later, phone, status, seconds):
    service.status, service.headers = status, {"Retry-After": "90"}
    mention(cast)
    assert len(later()) == 1
    service.status = 201
    assert later(seconds=seconds - 4) == []
    assert len(later(seconds=4) + later(hours=1)) == 1


@pytest.mark.parametrize("route", ["logout", "push_off"])
def test_logging_out_or_turning_off_ends_that_devices_alone(cast, service, phone, route):
    tablet = phone_of(cast.ann)
    mention(cast)
    service.courier.gather()
    phone.client.post(reverse(route))
    assert PushSubscription.objects.count() == 1
    assert [each.path for each in service.drain()] == [tablet.path]


def test_a_login_that_has_run_out_is_pushed_nothing(cast, later, phone):
    later(days=400)
    mention(cast)
    assert later() == []


def test_a_new_password_ends_every_subscription(cast, phone):
    cast.ann.set_password("a lantern in the mire")
    cast.ann.save()
    assert not PushSubscription.objects.exists()


def test_a_subscription_ends_on_removal_from_the_last_campaign(cast, service, phone):
    other = Cast.assemble()
    people.remove(cast.viewer(), cast.viewer(cast.ann).membership)
    mention(cast)
    assert service.drain() == []
    mention(other)
    assert len(service.drain()) == 1
    people.remove(other.viewer(), other.viewer(other.ann).membership)
    assert not PushSubscription.objects.exists()


def test_a_browser_is_pushed_to_only_for_whoever_subscribed_it_last(cast, service, phone):
    phone.subscribe(Browserless(cast.bob))
    mention(cast)
    assert service.drain() == []
    assert PushSubscription.objects.get().user == cast.bob


def test_one_device_too_many_displaces_the_oldest(cast, phone):
    newer = [phone_of(cast.ann).subscription["endpoint"] for _ in range(devices.MOST_DEVICES)]
    assert sorted(PushSubscription.objects.values_list("endpoint", flat=True)) == sorted(newer)


def test_a_subscription_outlasts_a_deletion_that_is_taken_back(cast, service, phone):
    deleting.delete(cast.viewer())
    deleting.recover(cast.gm, cast.campaign_id)
    mention(cast)
    assert len(service.drain()) == 1
