from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F

from campaign.models import User
from tests.accounts.visiting import log_in, who
from tests.cast import PASSWORD, Browserless
from tests.site.reading import form_in


@pytest.fixture(autouse=True)
def ann(db):
    User.objects.create_user("Bob", password=PASSWORD)
    return User.objects.create_user("Änn", password=PASSWORD)


def lock_out(**request):
    spellings = ["Änn", "änn", "ÄNN", " Änn ", "A\N{COMBINING DIAERESIS}nn"]
    return [log_in(name, "wrong", **request).status_code for name in spellings]


def test_a_login_ignores_case_and_lasts_90_days():
    client = Browserless()
    response = log_in("äNN", client=client)
    assert who(client) == "Änn"
    assert response.cookies["sessionid"]["max-age"] == 90 * 24 * 3600


def test_a_login_returns_to_the_link_that_asked_for_it():
    client = Browserless()
    page = client.get("/accounts/?x=1", follow=True)
    assert 'name="next" value="/accounts/?x=1"' in page.text
    answers = {"username": "Bob", "password": PASSWORD}
    for asked, reached in [("/accounts/?x=1", "/accounts/?x=1"), ("//other.example/", "/")]:
        assert Browserless().post("/accounts/login/", answers | {"next": asked}).url == reached


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 5000, "<script>"])
def test_an_odd_name_only_gets_the_form_back(name):
    response = log_in(name)
    assert response.status_code == 200
    assert "<script>" not in response.text


def test_five_failures_in_any_spelling_lock_out_even_the_right_password():
    assert lock_out() == [200, 200, 200, 200, 429]
    response = log_in("Änn")
    assert response.status_code == 429
    assert "15 minutes" in response.text


def test_a_lockout_affects_no_other_name_or_address():
    lock_out()
    assert log_in("Bob").status_code == 302
    assert log_in("Änn", REMOTE_ADDR="127.0.0.2").status_code == 302
    assert log_in("Änn").status_code == 429


def test_a_lockout_expires_however_often_it_is_tried():
    lock_out()
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=14))
    assert log_in("Änn", "wrong").status_code == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=2))
    assert log_in("Änn").status_code == 302


def test_a_forwarded_address_does_not_escape_a_lockout_without_a_proxy():
    nearby = {"REMOTE_ADDR": "192.168.1.7"}
    lock_out(**nearby)
    assert log_in("Änn", HTTP_X_FORWARDED_FOR="203.0.113.9", **nearby).status_code == 429


def test_behind_a_proxy_only_the_address_that_it_added_counts():
    lock_out(HTTP_X_FORWARDED_FOR="203.0.113.9")
    assert log_in("Änn", HTTP_X_FORWARDED_FOR="203.0.113.1, 203.0.113.9").status_code == 429
    assert log_in("Änn", HTTP_X_FORWARDED_FOR="203.0.113.1").status_code == 302
    assert log_in("Änn", HTTP_X_FORWARDED_FOR="nonsense").status_code == 302


def test_logging_out_takes_a_post(ann):
    client = Browserless(ann)
    assert client.get("/accounts/logout/").status_code == 405
    assert client.post("/accounts/logout/").url == "/accounts/login/"
    assert who(client) == ""


def test_the_account_page_saves_all_or_nothing(ann):
    client = Browserless(ann)
    chosen = {"time_zone": "Asia/Tokyo", "theme": "light"}
    refused = client.post("/accounts/", chosen | {"time_zone": "Mars/Olympus"})
    assert refused.status_code == 422
    assert form_in(refused)["theme"] == ["light"]
    assert 'data-bs-theme="dark"' in refused.text
    assert not User.objects.filter(theme="light").exists()
    assert 'data-bs-theme="light"' in client.post("/accounts/", chosen, follow=True).text
    assert User.objects.get(**chosen) == ann


def test_changing_a_password_needs_the_old_one_and_logs_out_other_devices(ann):
    laptop, phone = Browserless(ann), Browserless(ann)
    new = {"new_password1": "something else", "new_password2": "something else"}
    assert laptop.post("/accounts/password/", new | {"old_password": "no"}).status_code == 422
    assert laptop.post("/accounts/password/", new | {"old_password": PASSWORD}).status_code == 302
    assert [each.get("/accounts/").status_code for each in (laptop, phone)] == [200, 302]
    assert log_in("Änn", "something else").status_code == 302
