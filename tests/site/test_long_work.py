"""Long work takes turns, and whoever finds no room is told to wait."""

import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from django.db import transaction

from campaign.exchange import progress
from campaign.serving import long_work
from tests.exchange.files import exported, upload
from tests.pictures import picture_file


@pytest.fixture(autouse=True)
def every_step_ends_a_turn(monkeypatch):
    monkeypatch.setattr(long_work, "_SECONDS_IN_A_TURN", 0)


@contextmanager
def queued(*jobs):
    """Each job has its place in the queue, in this order, behind one that holds the turn."""
    go_on = threading.Event()

    def work(job):
        with long_work.once_it_is_long():
            long_work.give_way()
            job()

    threads = [threading.Thread(target=work, args=[job]) for job in (go_on.wait, *jobs)]
    for length, thread in enumerate(threads, 1):
        thread.start()
        while len(long_work._queue) < length:
            go_on.wait(0.001)
    try:
        yield
    finally:
        go_on.set()
        for thread in threads:
            thread.join()


def queue_of(length):
    return queued(*[lambda: None] * (length - 1))


def test_a_short_job_does_not_wait_for_a_long_one_to_end():
    steps = []

    def job(name, length):
        for _ in range(length):
            steps.append(name)
            long_work.give_way()

    with queued(lambda: job("long", 4), lambda: job("short", 2)):
        assert steps == []
    assert steps == ["long", "short", "long", "short", "long", "long"]
    assert not long_work._queue


@pytest.mark.parametrize(
    ("pause", "order"), [(60, ["ordinary", "long"]), (0, ["long", "ordinary"])]
)
def test_long_work_pauses_for_an_ordinary_request_but_not_for_ever(monkeypatch, pause, order):
    monkeypatch.setattr(long_work, "_SECONDS_OF_A_PAUSE", pause)
    steps = []

    def work():
        with long_work.ordinary(), long_work.once_it_is_long():
            long_work.give_way()
            steps.append("long")

    with long_work.ordinary():
        (thread := threading.Thread(target=work)).start()
        thread.join(0.1 if pause else None)
        steps.append("ordinary")
    thread.join()
    assert steps == order


def test_a_download_that_nobody_reads_on_holds_no_place(cast, gm):
    parts = iter(gm.get(cast.url("export")))
    first = next(parts)
    assert not long_work._queue
    assert b"".join([first, *parts]).decode() == exported(cast.viewer())


def test_work_under_the_write_lock_never_waits_for_a_turn(db):
    with queue_of(long_work.MOST_THREADS), long_work.once_it_is_long(), transaction.atomic():
        long_work.give_way()
        assert threading.get_ident() not in long_work._queue


def test_a_download_with_no_room_says_so_and_asks_again(cast, gm):
    names = "export timeline_csv timeline_markdown vault chronicle_epub chronicle_markdown"
    with queue_of(long_work.MOST_FILES):
        for name in names.split():
            answer = gm.get(cast.url(name))
            assert (answer.status_code, answer["Refresh"], answer["Retry-After"]) == (429, "2", "2")
            assert "Waiting for a turn" in answer.text
    assert gm.get(cast.url("export")).status_code == 200


def test_an_upload_with_no_room_changes_nothing_and_its_form_still_opens(cast, gm):
    with queue_of(long_work.MOST_FILES):
        assert gm.get(cast.url("cover")).status_code == 200
        answer = gm.post(cast.url("cover"), {"picture": picture_file()})
    assert (answer.status_code, "Refresh" in answer) == (429, False)
    assert "Nothing was changed" in answer.text
    assert cast.campaign.picture is None


@pytest.mark.django_db(transaction=True)
def test_a_full_queue_holds_up_only_odds_that_prove_long(cast, gm, monkeypatch):
    form = cast.url("character_action", cast.akra, "threat")
    threat = {"input-entry": "corpse"}
    in_the_plan = {"title": "The body", "characters": cast.akra.id, "audience": "everyone"}
    with queue_of(long_work.MOST_THREADS):
        assert gm.post(f"{form}odds/", threat).status_code == 429
        planned = gm.post(cast.url("scene_odds", "threat"), threat | in_the_plan)
        assert planned.status_code == 429
        assert 'hx-trigger="load, ' in gm.get(form).text
        assert gm.post(form, threat).status_code == 302
        monkeypatch.setattr(long_work, "_SECONDS_IN_A_TURN", float("inf"))
        assert "Success" in gm.post(f"{form}odds/", threat).text


def test_only_its_sender_sees_how_far_an_import_has_come(cast, gm, ann, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_NOTES", 0)
    events = cast.campaign.last_seq
    gm.post("/campaigns/import/", {"file": upload(exported(cast.viewer())), "once": "this"})
    assert f"Importing events: {events} of {events}." in gm.get("/progress/?once=this").text
    assert gm.get("/progress/?once=another").status_code == 204
    assert ann.get("/progress/?once=this").status_code == 204


@pytest.mark.sqlite
def test_the_lock_is_left_free_between_batches_as_long_as_it_was_held(
    transactional_db, monkeypatch
):
    clock = SimpleNamespace(now=1000.0, rests=[])
    fake = SimpleNamespace(monotonic=lambda: clock.now, sleep=clock.rests.append)
    monkeypatch.setattr(long_work, "time", fake)
    monkeypatch.setattr(long_work, "_this", long_work._ThisThread())
    for work_between in (0.03, 0.5, 0):
        with long_work.batch():
            clock.now += 0.1
        clock.now += work_between
    assert clock.rests == [pytest.approx(0.07)]
