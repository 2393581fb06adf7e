import pytest

from campaign.models import Character
from mechanics.creation import Newcomer
from tests.site.reading import form_in, inputs, submit, text


def test_creation_shows_the_derived_numbers_and_saves_nothing(cast, ann):
    sketch = text(ann.post(cast.url("sketch"), inputs(level=5, int=18)))
    assert "Unnatural 10 / 10" in sketch
    assert Character.objects.count() == 2


def test_a_character_moves_in_as_they_are_with_no_penalty_counted_twice(cast, ann):
    address = cast.url("new_character")
    longer = submit(ann, address, name="Cleo", more="disorder")
    present = inputs(level=3, con=9, max_hp=17, trauma=0) | {"disorder0-kind": "srid"}
    ann.post(address, form_in(longer) | present | {"bond0-name": "Home", "bond0-strength": 0})
    readings = cast.readings(Character.objects.get(name="Cleo", player=cast.ann))
    expected = {"con": 9, "max_hp": 17, "trauma": 0, "owed": [], "bonds": {"Home": 0}}
    assert {key: readings[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"trauma": 6}, "Trauma can be 5 at most"),
        ({"level": 21}, "less than or equal to 20"),
        ({"bond0-name": "Home", "bond0-strength": 7}, "a strength of 6 at most"),
        ({"bond0-strength": 2}, "needs a name"),
    ],
)
def test_an_impossible_character_is_refused_with_the_form_kept(cast, ann, typed, message):
    response = submit(ann, cast.url("new_character"), name="Cleo", **typed)
    assert (response.status_code, form_in(response)["name"]) == (422, ["Cleo"])
    assert message in text(response)
    assert Character.objects.count() == 2


def test_a_prepared_character_goes_to_whoever_claims_it_first(cast, gm, ann, bob):
    submit(gm, cast.url("new_character"), name="Spare")
    spare = Character.objects.get(name="Spare")
    assert "Play Spare" in text(ann.get(cast.url("new_character")))
    ann.post(cast.url("claim", spare))
    assert "not waiting for a player" in text(bob.post(cast.url("claim", spare)))
    assert "Yours" in text(ann.get(cast.url("character", spare)))


def test_an_npc_cannot_be_claimed(cast, ann):
    npc = cast.add(Newcomer(name="Innkeeper", npc=True))
    assert ann.post(cast.url("claim", npc)).status_code == 422
