import pytest

from tests.site.reading import form_in, quick, source, submit, text


def test_a_character_handed_over_answers_to_its_new_player(cast, gm, ann, bob):
    submit(
        gm, cast.url("hand_over", cast.akra), keeper=cast.campaign.memberships.get(user=cast.bob).id
    )
    address = cast.url("character_action", cast.akra, "check")
    assert (ann.get(address).status_code, bob.get(address).status_code) == (403, 200)
    assert "no character to play" in text(ann.get("/"))


@pytest.mark.parametrize(
    ("action", "inputs"),
    [
        ("edit_sheet", '{"trauma": 1}'),
        ("add_bond", '{"name": "Home", "strength": 6}'),
        ("add_disorder", '{"kind": "absence"}'),
        ("edit_profile", '{"activities": 9}'),
    ],
)
def test_scores_strengths_and_disorders_are_the_gms_to_change(cast, gm, ann, action, inputs):
    address = cast.url("character_action", cast.akra, action)
    assert [quick(client, address, inputs).status_code for client in (ann, gm)] == [
        403,
        302,
    ]


def test_a_bond_edited_by_hand_has_before_and_after_in_its_own_history(cast, gm, ann):
    bond = cast.akra.bonds.get()
    address = f"{cast.url('character_action', cast.akra, 'edit_bond')}?subject={bond.id}"
    assert "strength" not in form_in(ann.get(address))
    submit(gm, address, strength=1)
    assert "1 · Weak" in text(ann.get(cast.url("character", cast.akra)))
    assert "Strength changes from 4 to 1" in text(ann.get(cast.url("bond", cast.akra, bond)))


def test_a_disorder_links_to_the_event_that_caused_it(cast, ann):
    [cause] = cast.do("add_disorder", cast.akra, kind="custom_major", name="Night terrors")
    disorders = source(ann.get(cast.url("character", cast.akra))).partition("Night terrors")[2]
    assert cast.url("event", cause) in disorders.partition("</li>")[0]


def test_the_gms_notes_are_neither_shown_to_the_player_nor_lost_by_them(cast, gm, ann):
    submit(gm, cast.url("character_words", cast.akra), gm_notes="A changeling.")
    submit(ann, cast.url("character_words", cast.akra), biography="Born *at sea*.", gm_notes="")
    assert "changeling" not in source(ann.get(cast.url("character", cast.akra)))
    sheet = source(gm.get(cast.url("character", cast.akra)))
    assert all(s in sheet for s in ("A changeling.", "<em>at sea</em>"))


def test_death_is_reversible_and_offers_the_player_another_character(cast, gm, ann):
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("leave_play", cast.akra, fate="dead", epitaph="She held the door.")
    assert (cast.readings()["state"], cast.readings()["owed"]) == ("dead", [])
    sheet = text(ann.get(cast.url("character", cast.akra)))
    assert all(s in sheet for s in ("She held the door.", "another character"))
    submit(gm, cast.url("character_action", cast.akra, "return_to_play"))
    assert cast.readings()["state"] is None


def test_the_gm_retires_a_character_through_the_form(cast, gm):
    submit(gm, cast.url("character_action", cast.akra, "leave_play"), fate="retired")
    assert cast.readings()["state"] == "retired"
