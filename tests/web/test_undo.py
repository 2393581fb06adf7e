from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from campaign.models import Bond, Character, ChartPoint, Event
from campaign.play import actions, undo, words
from campaign.play.undo import Reach
from campaign.store.loading import read_flat_states
from campaign.store.verifying import disagreements
from mechanics.engine.dice import RolledDice
from mechanics.errors import Refused
from mechanics.registry import RULESETS
from tests.cast import Cast
from tests.mechanics.random_play import random_command, random_newcomer
from tests.site.reading import form_in, submit, text


def rows(cast):
    return read_flat_states([cast.campaign])[0][cast.campaign_id]


def play_randomly(cast, random, steps):
    """The first event of each action, with the rows as they stood after it."""
    history = []
    for step in range(steps):
        if step % 25 == 24:
            newcomer = random_newcomer(cast.state, random, f"Newcomer {step}")
            events = actions.create_characters(cast.viewer(), [newcomer])
        else:
            _, command = random_command(cast.state, random)
            try:
                events = actions.perform(cast.viewer(), [command], dice=RolledDice(random))
            except Refused:
                continue  # It was offered to a player, whose inputs the GM has to give in full.
        history.append((events[0], rows(cast)))
    return history


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.exhaustive
def test_going_back_to_a_random_point_gives_exactly_the_state_of_that_point(db, game, seed):
    cast, random = Cast.assemble(game), Random(seed)
    history = play_randomly(cast, random, 70)
    event, then = random.choice(history[:-1])

    reversals = undo.undo(cast.viewer(), event, Reach.SINCE)
    assert rows(cast) == then
    assert disagreements(cast.campaign) == []

    undo.take_back(cast.viewer(), reversals[0])
    assert rows(cast) == history[-1][1]
    assert disagreements(cast.campaign) == []


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.exhaustive
def test_undoing_any_action_leaves_a_campaign_that_plays_on_and_unwinds_to_its_start(db, game):
    cast, random = Cast.assemble(game), Random(7)
    first, start = cast.campaign.events.latest("seq"), rows(cast)
    for _ in range(6):
        event, _ = random.choice(play_randomly(cast, random, 12))
        undo.undo(cast.viewer(), event, random.choice([Reach.ACTION, Reach.CHARACTER]))
        assert disagreements(cast.campaign) == []
    play_randomly(cast, random, 3)
    undo.undo(cast.viewer(), first, Reach.SINCE)
    assert rows(cast) == start


def test_losing_six_from_two_undoes_to_two_and_takes_the_prompt_along(cast):
    cast.do("edit_sheet", cast.akra, trauma=2)
    cast.do("threat", cast.akra, [1], aspect="trauma", level="5")
    undo.undo(cast.viewer(), None)
    assert (cast.readings()["trauma"], cast.readings()["owed"]) == (2, [])


def test_the_preview_lists_what_depended_on_the_action_and_spares_the_rest(cast, gm):
    [threat] = cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("threat", cast.bram, [1], entry="corpse")
    cast.do("snap_response", cast.akra, response="blame")
    cast.do("blame", cast.akra, [2], bond="Mara")
    preview = text(gm.get(cast.url("undo", threat)))
    assert "turns on Mara" in preview
    assert "Bram" not in preview

    submit(gm, cast.url("undo", threat))
    assert (cast.readings()["bonds"], cast.readings()["trauma"]) == ({"Mara": 4}, 5)
    assert cast.readings(cast.bram)["trauma"] == 3


def test_a_preview_that_play_has_overtaken_is_shown_again(cast, gm):
    [threat] = cast.do("threat", cast.akra, [1], entry="tortured")
    seen = undo.fingerprint(undo.plan(cast.campaign, threat, Reach.ACTION))
    cast.do("snap_response", cast.akra, response="bury")
    response = gm.post(cast.url("undo", threat), {"seen": seen})
    assert response.status_code == 422
    assert "buries it" in text(response)
    assert cast.readings()["trauma"] == 0


def test_a_party_wide_action_undoes_for_one_character_or_together(cast):
    akras, _ = cast.do("threat", [cast.akra, cast.bram], [1, 1], entry="corpse")
    undo.undo(cast.viewer(), akras, Reach.CHARACTER)
    assert [cast.readings(each)["trauma"] for each in (cast.akra, cast.bram)] == [5, 3]
    cast.do("threat", [cast.akra, cast.bram], [1, 1], entry="corpse")
    undo.undo(cast.viewer(), None)
    assert [cast.readings(each)["trauma"] for each in (cast.akra, cast.bram)] == [5, 3]


def test_undoing_the_end_of_a_game_session_takes_its_downtime_along_and_keeps_the_words(cast, ann):
    [ending] = cast.do("end_session", title="The crypt", recap="They went down.")
    [tended] = cast.do("tend_bond", cast.akra, by=cast.ann, bond="Mara")
    words.write(cast.viewer(cast.ann), words.Writing("Dear Mara."))
    words.comment(cast.viewer(cast.bob), tended, "About time.")
    undo.undo(cast.viewer(), ending)
    assert (cast.campaign.phase, cast.readings()["bonds"]) == ("session", {"Mara": 4})
    timeline = text(ann.get(cast.url("timeline")))
    assert all(
        kept in timeline for kept in ("Dear Mara.", "About time.", "They went down.", "Undone")
    )


def test_an_action_that_read_the_crews_heat_goes_with_the_change_to_it(db):
    cast = Cast.assemble("buried-secrets")
    cast.do("end_session")
    cast.do("seek_stability", cast.akra, [3])
    cast.do("overdo", cast.akra, consequence="trouble")
    [heat] = cast.do("add_heat", points=6)
    cast.do("take_stress", cast.bram, points=2)
    cast.do("entanglement", cast.akra, [6, 6])
    undo.undo(cast.viewer(), heat)
    assert (cast.readings()["heat"], cast.readings(cast.bram)["stress"]) == (0, 2)
    assert "entanglement" in cast.readings()["owed"]


def test_an_undo_cannot_be_taken_back_once_play_has_built_on_it(cast):
    cast.do("threat", cast.akra, [1], entry="corpse")
    [reversal] = undo.undo(cast.viewer(), None)
    cast.do("threat", cast.akra, [1], entry="seen_attack")
    with pytest.raises(Refused, match="Play has moved on"):
        undo.take_back(cast.viewer(), reversal)


def test_two_undos_are_taken_back_in_reverse(cast):
    for _ in range(2):
        cast.do("threat", cast.akra, [1], entry="corpse")
    [first], [second] = (undo.undo(cast.viewer(), None) for _ in range(2))
    with pytest.raises(Refused):
        undo.take_back(cast.viewer(), first)
    for reversal in (second, first):
        undo.take_back(cast.viewer(), reversal)
    assert cast.readings()["trauma"] == 1


def test_a_character_made_by_mistake_is_undone_and_comes_back_to_its_player(cast, ann):
    [reversal] = undo.undo(cast.viewer(), cast.akra.events.get())
    assert ann.get(cast.url("character", cast.akra)).status_code == 404
    undo.take_back(cast.viewer(), reversal)
    assert "Yours" in text(ann.get(cast.url("character", cast.akra)))
    assert cast.readings()["bonds"] == {"Mara": 4}


def test_striking_an_old_event_corrects_it_and_keeps_everything_since(cast, gm, ann):
    [mistake] = cast.do("threat", cast.akra, [1], entry="corpse")
    cast.do("threat", cast.akra, [1], entry="seen_attack")
    cast.do("wait", minutes=90)
    submit(gm, cast.url("strike", mistake), reason="She had her eyes shut.")
    assert (cast.readings()["trauma"], cast.campaign.clock) == (4, 90)
    page = text(ann.get(cast.url("event", mistake)))
    assert all(
        s in page for s in ("Struck", "She had her eyes shut.", "Trauma changes from 2 to 4")
    )

    undo.undo(cast.viewer(), None)
    assert (cast.readings()["trauma"], Event.objects.get(id=mistake.id).struck) == (2, False)


def test_a_correction_stops_at_the_maximum_when_points_were_regained_since(cast, gm):
    [mistake] = cast.do("threat", cast.akra, [1], entry="seen_torture")
    cast.do("recover", cast.akra, aspect="trauma", points=2)
    assert submit(gm, cast.url("strike", mistake), reason="A slip.").status_code == 302
    assert cast.readings()["trauma"] == 5


def test_striking_a_snap_offers_to_cancel_its_prompt(cast, gm):
    [snap] = cast.do("threat", cast.akra, [1], entry="tortured")
    submit(gm, cast.url("strike", snap), reason="Wrong character.")
    assert (cast.readings()["trauma"], cast.readings()["owed"]) == (5, [])


def test_a_flagged_roll_waits_in_the_digest_until_the_gm_deals_with_it(cast, gm, ann, bob):
    [roll] = cast.do("check", cast.akra, [2], by=cast.ann, ability="str", dc=10)
    submit(ann, cast.url("flag", roll), text="I meant 20.")
    assert "Flagged" in text(gm.get(cast.url("digest")))
    assert "I meant 20." not in text(bob.get(cast.url("timeline")))
    gm.post(cast.url("dismiss_flag", roll))
    assert not Event.objects.get(id=roll.id).flagged


@pytest.mark.damages_rows
@pytest.mark.parametrize(
    "corrupt",
    [
        lambda akra: Character.objects.filter(id=akra.id).update(sheet=akra.sheet | {"trauma": 1}),
        lambda akra: Character.objects.filter(id=akra.id).update(sheet=[]),
        lambda akra: Bond.objects.update(strength=6),
        lambda akra: akra.prompts.all().delete(),
    ],
)
def test_verify_names_the_character_whose_row_was_corrupted(cast, corrupt):
    cast.do("threat", cast.akra, [1], entry="comprehension")
    call_command("verify", stdout=(report := StringIO()))
    assert "all agree" in report.getvalue()
    corrupt(cast.akra)
    with pytest.raises(CommandError, match="The Test, Akra") as failure:
        call_command("verify")
    assert failure.value.returncode == 1
    assert "Bram" not in str(failure.value)


def test_a_double_clicked_strike_corrects_once_and_is_not_refused(cast, gm):
    [mistake] = cast.do("threat", cast.akra, [1], entry="corpse")
    form = form_in(gm.get(cast.url("strike", mistake))) | {"reason": "A slip."}
    assert [gm.post(cast.url("strike", mistake), form).status_code for _ in "12"] == [302, 302]
    assert cast.readings()["trauma"] == 5


def test_a_struck_snap_leaves_the_chart_and_the_recap_until_the_strike_is_undone(cast, gm):
    def shown():
        marked = ChartPoint.objects.exclude(mark="").exists()
        return [marked, "nerve goes" in text(gm.get(cast.url("recap", 1)))]

    [snap] = cast.do("threat", cast.akra, [1], entry="tortured")
    submit(gm, cast.url("strike", snap), reason="Wrong character.")
    assert shown() == [False, False]
    undo.undo(cast.viewer(), None)
    assert shown() == [True, True]


def test_going_back_is_offered_only_where_an_action_stands_after_the_event(cast, gm):
    [first, _] = cast.do("threat", [cast.akra, cast.bram], [20, 20], entry="corpse")
    words.write(cast.viewer(), words.Writing("The lamp goes out."))
    assert "Go back to here" not in text(gm.get(cast.url("event", first)))
    cast.do("wait", minutes=5)
    assert "Go back to here" in text(gm.get(cast.url("event", first)))
    undo.undo(cast.viewer(), None)
    assert "Go back to here" not in text(gm.get(cast.url("event", first)))
