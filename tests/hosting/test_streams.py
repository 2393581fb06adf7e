"""Real servers, which push news to tabs that hold a stream open."""

import socket
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db.models import F

from campaign.models import Membership
from campaign.serving.stamp_watch import StampWatch
from campaign.serving.streams import MOST_FOR_ONE_USER
from tests.site.reading import Page


@pytest.fixture
def listen():
    """Opens a stream, and gives what it says after the greeting that every new one gets."""
    with ExitStack() as stack:

        def open_stream(visitor):
            response = stack.enter_context(visitor.stream("GET", "/stream/"))
            assert response.headers["Content-Type"] == "text/event-stream"
            said = filter(None, response.iter_lines())
            assert next(said) == "data: moved"
            return said

        yield open_stream


def test_tabs_on_two_servers_hear_of_a_write_that_neither_made(cast, serve_the_cast, listen):
    servers = [serve_the_cast(), serve_the_cast()]
    tabs = [listen(server.visitor(cast.ann)) for server in servers]
    for _ in range(3):
        cast.do("wait", minutes=1)
        assert [next(tab) for tab in tabs] == [f"data: moved {cast.campaign_id}"] * 2


def test_streams_hold_no_thread_and_one_person_gets_only_so_many(cast, serve_the_cast, listen):
    server = serve_the_cast()
    ann = server.visitor(cast.ann)
    assert 'data-stream="/stream/"' in ann.get("/").text
    tabs = [listen(ann) for _ in range(MOST_FOR_ONE_USER)]
    assert ann.get("/stream/").status_code == 204
    assert server.visitor().get("/stream/").status_code == 302
    tabs.append(listen(server.visitor(cast.bob)))
    assert ann.get(cast.url("campaign")).status_code == 200


def test_stopping_ends_every_stream_in_good_order(cast, serve_the_cast, listen):
    server = serve_the_cast()
    tab = listen(server.visitor(cast.ann))
    assert server.end() == 0
    assert set(tab) <= {
        "data: moved",
        f"data: moved {cast.campaign_id}",
    }  # A stream that was cut off would raise.
    assert "Traceback" not in server.printed


def test_a_form_that_is_cut_off_on_its_way_changes_nothing(cast, serve_the_cast):
    server = serve_the_cast()
    gm, url = server.visitor(cast.gm), cast.url("write")
    form = max(Page(gm.get(url).text).forms, key=len)
    del form["text"], gm.headers["X-CSRFToken"]
    request = gm.build_request("POST", url, data=form | {"text": "The door opens."})
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    whole = f"POST {url} HTTP/1.1\r\n{head}\r\n".encode() + request.read()
    with socket.create_connection((gm.base_url.host, gm.base_url.port)) as line:
        line.sendall(whole[:-4])
        gm.get("/")  # By now the server is reading it.
    assert gm.send(request).status_code == 302
    server.end()
    assert [each.text for each in cast.campaign.events.exclude(text="")] == ["The door opens."]


def test_the_watch_names_only_those_who_can_see_a_write_and_only_once(cast):
    watch = StampWatch()
    watch.moved()
    cast.do("threat", cast.akra, [20], entry="corpse", audience="gm")
    assert watch.moved().keys() == {cast.gm.id}
    assert watch.moved().keys() == set()
    cast.do("wait", minutes=1)
    assert watch.moved().keys() == {cast.gm.id, cast.ann.id, cast.bob.id}


def test_the_watch_finds_a_move_that_was_committed_after_a_later_one(cast):
    watch = StampWatch()
    cast.do("wait", minutes=1)
    watch.moved()
    late = {"stamp": F("stamp") + 1, "moved_at": F("moved_at") - timedelta(seconds=2)}
    Membership.objects.filter(user=cast.bob).update(**late)
    assert watch.moved().keys() == {cast.bob.id}


def test_the_watch_goes_on_after_the_clock_is_put_back(cast):
    Membership.objects.filter(user=cast.bob).update(moved_at=F("moved_at") + timedelta(hours=1))
    watch = StampWatch()
    watch.moved()
    cast.do("wait", minutes=1)
    assert watch.moved().keys() == {cast.gm.id, cast.ann.id, cast.bob.id}
