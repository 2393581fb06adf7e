from datetime import timedelta

from axes.models import AccessAttempt
from django.db.models import F

from campaign.accounts.guessing import MOST_FAILURES
from tests.accounts.visiting import after_posting, log_in, who
from tests.cast import PASSWORD, Browserless, the_users


def gets_in(name, browser=None):
    browser = browser or Browserless()
    log_in(name, client=browser)
    return who(browser) == name


def used_by(name):
    browser = after_posting("/accounts/login/", {"username": name, "password": PASSWORD})
    browser.post("/accounts/logout/")
    return browser


def test_guesses_from_many_addresses_pause_one_name_except_in_its_own_browser(db):
    the_users()
    anns, bobs = used_by("Ann"), used_by("Bob")
    for number in range(MOST_FAILURES):
        assert "do not match" in log_in("aNN", "a guess", REMOTE_ADDR=f"192.0.2.{number}").text

    assert "Many wrong passwords" in log_in("Ann").text
    assert (gets_in("Ann"), gets_in("Ann", bobs)) == (False, False)
    assert (gets_in("Ann", anns), gets_in("Bob")) == (True, True)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=15))
    assert gets_in("Ann")


def test_one_address_alone_cannot_pause_a_name_for_others(db):
    the_users()
    for _ in range(MOST_FAILURES + 1):
        log_in("Ann", "a guess", REMOTE_ADDR="192.0.2.1")
    assert gets_in("Ann")
