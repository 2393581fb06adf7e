"""A typed face stays with the roll that it was typed for."""

import pytest

from campaign.models import Event
from mechanics.creation import Newcomer
from tests.site.reading import button, form_in, submit, text


@pytest.fixture
def send(cast, gm):
    def send(page, how="type", **changes):
        return gm.post(button(cast.url("action", "threat"), how), form_in(page) | changes)

    return send


@pytest.fixture
def halfway(cast, gm, send):
    """Akra's 2 is typed, and Bram's die is asked for."""
    first = submit(gm, cast.url("action", "threat"), entry="corpse", how="type")
    return send(first, **{"die-0": "2"})


def faces():
    threats = Event.objects.filter(action="threat").order_by("seq")
    return {each.character_id: [die[1] for die in each.rolls[0]["dice"]] for each in threats}


def test_unticking_someone_does_not_hand_their_die_to_the_next(cast, send, halfway):
    warned = send(halfway, characters=cast.bram.id, **{"die-1": "19"})
    assert "no roll needs this any more: 2." in text(warned)
    assert faces() == {}
    send(warned)
    assert faces() == {cast.bram.id: [19]}


def test_advantage_asks_for_a_second_die_and_takes_nobody_elses(cast, send, halfway):
    asked = send(halfway, **{"die-1": "19", f"{cast.akra.id}-roll": "advantage"})
    assert [form_in(asked)[f"die-{number}"] for number in range(3)] == [["2"], [""], ["19"]]
    send(asked, **{"die-1": "7"})
    assert faces() == {cast.akra.id: [2, 7], cast.bram.id: [19]}


def test_two_characters_of_one_name_keep_their_own_dice(cast, gm, send):
    twin = cast.add(Newcomer(name="Akra"))
    both = [cast.akra.id, twin.id]
    first = submit(gm, cast.url("action", "threat"), entry="corpse", how="type", characters=both)
    warned = send(send(first, **{"die-0": "2"}), characters=twin.id, **{"die-1": "19"})
    send(warned)
    assert faces() == {twin.id: [19]}


def test_the_site_rolls_over_typed_faces_only_after_saying_so(cast, send, halfway):
    warned = send(halfway, **{"site-rolls": "yes"})
    assert all(s in text(warned) for s in ("yours would be discarded", "Discard mine and roll"))
    assert (form_in(warned)["die-0"], faces()) == (["2"], {})
    send(warned, how="")
    assert set(Event.objects.filter(action="threat").values_list("dice_source")) == {("rolled",)}


def test_with_nothing_typed_the_site_rolls_at_once(cast, gm, send):
    first = submit(gm, cast.url("action", "threat"), entry="corpse", how="type")
    send(first, **{"site-rolls": "yes"})
    assert len(faces()) == 2


def test_a_player_is_not_shown_which_outcomes_are_possible(cast, ann):
    cast.do("threat", cast.akra, ask=True, entry="corpse")
    url = cast.url("character_action", cast.akra, "threat")
    assert ann.get(button(url, "choose")).status_code == 403
