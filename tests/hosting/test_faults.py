import socket
from contextlib import closing, contextmanager

import pytest
from django.db import connection, connections

from campaign.play.ledger import events_recorded
from campaign.store.verifying import disagreements
from tests.cast import Browserless


@pytest.fixture
def gm(transactional_db, cast):
    client = Browserless(cast.gm)
    client.raise_request_exception = False
    yield client
    connection.close()  # With whatever a test set on it.


def wait_a_minute(gm, cast, key="key"):
    return gm.post(cast.url("action_quick", "wait"), {"once": key, "inputs": '{"minutes": 1}'})


def run(statement, on=connection):
    with on.cursor() as cursor:
        cursor.execute(statement)


@contextmanager
def locked():
    with closing(connections.create_connection("default")) as rival:
        if connection.vendor == "sqlite":
            run("PRAGMA busy_timeout = 50")
            run("BEGIN IMMEDIATE", on=rival)
        else:
            run("SET lock_timeout = 50")
            # The submission is written before its events, so this stops the action halfway.
            run("BEGIN; LOCK campaign_event IN EXCLUSIVE MODE", on=rival)
        yield


@contextmanager
def unreachable():
    connection.close()
    with socket.socket() as silent, pytest.MonkeyPatch.context() as patch:
        silent.bind(("127.0.0.1", 0))
        name = connection.settings_dict["NAME"]
        patch.setitem(connection.settings_dict, "NAME", f"{name}-gone/db")
        patch.setitem(connection.settings_dict, "PORT", silent.getsockname()[1])
        yield


def assert_plain_page(response):
    assert response.status_code == 503
    assert "The database is not available" in response.text
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("fault", [locked, unreachable])
def test_a_database_fault_gives_a_plain_page_and_the_same_form_works_later(gm, cast, fault):
    start = cast.campaign.clock
    with fault():
        assert_plain_page(wait_a_minute(gm, cast))
    assert cast.campaign.clock == start
    assert wait_a_minute(gm, cast).status_code == 302
    assert cast.campaign.clock == start + 1
    assert disagreements(cast.campaign) == []


@pytest.mark.sqlite
def test_a_full_database_gives_a_plain_page_with_nothing_half_written(gm, cast):
    start = cast.campaign.clock
    run("VACUUM")
    run("PRAGMA max_page_count = 1")  # Which SQLite takes as the present size.
    for saved in range(200):
        if (response := wait_a_minute(gm, cast, key=saved)).status_code != 302:
            break
    assert_plain_page(response)
    assert cast.campaign.clock == start + saved
    assert disagreements(cast.campaign) == []


def test_the_health_check_fails_without_the_database(gm):
    with unreachable():
        assert Browserless().get("/healthz").status_code == 503
    assert Browserless().get("/healthz").status_code == 200


def test_a_fault_of_ours_is_logged_and_not_shown(gm, cast, caplog):
    def fail(**details):
        raise RuntimeError("the gory details")

    before = cast.campaign.last_seq
    events_recorded.connect(fail)
    try:
        response = wait_a_minute(gm, cast)
    finally:
        events_recorded.disconnect(fail)
    assert response.status_code == 500
    assert "Something went wrong" in response.text
    assert "gory" not in response.text
    assert "gory" in caplog.text
    assert cast.campaign.last_seq == before


def test_refusals_have_pages_of_their_own(cast):
    ann = Browserless(cast.ann)
    assert "no such page" in ann.get("/nowhere/").text
    assert "Only the GM can do that." in ann.get(cast.url("screen")).text
    assert "form has expired" in ann.post("/accounts/", HTTP_X_CSRFTOKEN="").text
    assert "too much text" in ann.post("/accounts/", {"email": "x" * 6_000_000}).text


def test_private_pages_are_not_cached(cast):
    ann = Browserless(cast.ann)
    for url in ("/", "/accounts/", "/poll/", cast.url("timeline"), cast.url("screen")):
        assert {"no-store", "private"} <= set(ann.get(url)["Cache-Control"].split(", "))
