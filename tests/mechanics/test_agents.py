"""What the scenarios of Agents do not reach: players, odds, secrets and Foundry."""

from fractions import Fraction

import icepool
import pytest
from icepool import Die, d4, d6, d100

from mechanics.actions import Command
from mechanics.creation import Newcomer, bonds_from
from mechanics.engine.creation import rehearse_arrival
from mechanics.engine.dice import TypedDice
from mechanics.engine.performing import perform
from mechanics.errors import Refused
from mechanics.formats.foundry import FoundryActor
from mechanics.rulesets.agents import foundry
from mechanics.state import GM, PLAYER, Audience
from tests.mechanics.playing import Game
from tests.mechanics.test_odds import chances, distribution


def party(*names, hidden=False, **sheet):
    game = Game("agents", hidden=hidden)
    for name in names:
        game.join(Newcomer(name=name, sheet=sheet, bonds=bonds_from({"Mara": 9, "Joss": 3})))
    return game


def amount_lost(san, on_success, on_failure):
    def lost(face):
        doubled = face // 10 == face % 10
        if face == 1 or (face <= san and doubled):
            return on_success.min_outcome()
        if face == 100 or doubled:
            return on_failure.max_outcome()
        return on_success if face <= san else on_failure

    return d100.map(lost)


LOSSES = [
    ("1/1d6", Die([1]), d6),
    ("1d4-2/2d10+1", (d4 - 2).clip(0), 2 @ icepool.d10 + 1),
    ("1D10/1D100", icepool.d10, d100),
]


@pytest.mark.parametrize(("loss", "on_success", "on_failure"), LOSSES)
@pytest.mark.parametrize("san", [1, 44, 99])
def test_a_san_test_agrees_with_icepool(san, loss, on_success, on_failure):
    threat = {"source": "unnatural", "loss": loss}
    left = (san - amount_lost(san, on_success, on_failure)).clip(0)
    assert distribution("agents", {"san": san}, "sanity", threat, "san") == chances(left)


@pytest.mark.parametrize(("loss", "on_success", "on_failure"), LOSSES)
def test_the_chance_of_breaking_assumes_no_leaning_and_agrees_with_icepool(
    loss, on_success, on_failure
):
    game, threat = party("Ada", san=43, breaking_point=40), {"source": "unnatural", "loss": loss}
    odds = game.odds("sanity", "Ada", **threat)
    expected = amount_lost(43, on_success, on_failure).probability(">=", 3)
    assert odds.breaking == odds.chances["Breaking"] == expected
    assert "no leaning" in game.outlook("sanity", "Ada", **threat)


def test_the_odds_of_a_second_shock_count_it_and_the_loss_that_is_still_waiting():
    game = party("Ada", san=45, breaking_point=40)
    game.do("lose", "Ada", source="unnatural", points=3)
    assert game.odds("lose", "Ada", source="unnatural", points=2).breaking == 1
    assert game.odds("lose", "Ada", source="unnatural", points=1).breaking == 0
    assert game.odds("rest", "Ada").averages == {}


def test_the_forecast_of_two_shocks_agrees_with_icepool():
    game = party("Ada", san=46, breaking_point=40)
    scene = Command("sanity", game.ids["Ada"], {"source": "violence", "loss": "1/1d6"})

    def breaks(first):
        second = amount_lost(46 - first, Die([1]), d6)
        return True if first >= 5 else second >= min(5, 6 - first)

    found = game.forecast(scene, scene)
    assert found[1] == Fraction(amount_lost(46, Die([1]), d6).map(breaks).probability(True))


def test_a_player_may_repress_while_an_insanity_holds_up_everything_else():
    game = party("Ada")
    game.do("lose", "Ada", source="unnatural", points=6)
    game.do("take_loss", "Ada", actor=PLAYER)
    game.do("end_session", typed_dice=True)
    with pytest.raises(Refused, match="Answer “Lose control” first"):
        game.do("nature", "Ada", 20, 2, actor=PLAYER, bond="Mara")
    assert "force it down" in game.do("repress", "Ada", 2, 20, actor=PLAYER, bond="Mara")
    assert game.read("Ada", "owed") == []


def test_asking_an_adapted_agent_for_a_roll_that_has_no_dice_settles_it_at_once():
    game = party("Ada", violence=3)
    told = game.do("sanity", "Ada", ask=True, source="violence", loss="0/1d6")
    assert "seen too much of this" in told
    assert game.read("Ada", "owed") == []


def test_the_gm_lands_every_waiting_loss_at_once_and_a_secret_one_stays_secret():
    game = party("Ada", "Bo", san=8, breaking_point=0)
    for points in (8, 1):
        game.do("lose", "Ada", source="unnatural", points=points)
    secret = Command(
        "lose", game.ids["Bo"], {"source": "unnatural", "points": 2}, audience=Audience.GM
    )
    game.submit(GM, TypedDice(), lambda log: perform(log, secret))
    log = game.submit(GM, TypedDice(), lambda log: perform(log, Command("take_losses")))
    assert [entry.audience for entry in log.entries] == ["everyone", "everyone", "gm"]
    assert (game.read("Ada", "state"), game.read("Bo", "san")) == ("lost", 6)
    with pytest.raises(Refused, match="No loss is waiting"):
        game.do("take_losses")
    game.do("return_to_play", "Ada")
    assert game.read("Ada", "state") is None


@pytest.mark.parametrize(("hidden", "alone"), [(False, "Lose 4 SAN"), (True, "Lose all of it")])
def test_the_player_is_told_what_leaning_may_cost_and_the_amount_unless_it_is_hidden(hidden, alone):
    game = party("Ada", hidden=hidden)
    game.do("lose", "Ada", source="violence", points=4)
    assert [item.help for item in game.offered("take_loss", "Ada", "bond", PLAYER)] == [
        alone,
        "Bond 9 falls to between 5 and 8",
        "Bond 3 falls to between 0 and 2, and could break",
    ]


def test_a_home_scene_names_the_bonds_hurt_since_the_last_one():
    game = party("Ada", violence=2)
    game.do("lose", "Ada", source="violence", points=4)
    game.do("take_loss", "Ada", 2, bond="Mara")
    game.do("adapt", "Ada", 5)
    hurt = game.figure("Ada", "Hurt since the last home scene")
    assert hurt.lines == ("Bond with Mara, down 7", "Bond with Joss, down 3")
    game.do("end_session", activities=2)
    assert "has hurt Mara and Joss" in game.do("responsibilities", "Ada", 70, bond="Mara")
    assert "hurt" not in game.do("responsibilities", "Ada", 70, bond="Mara")


def arrival(sanity, items=()):
    body = {"statistics": {"pow": {"value": 12}}, "sanity": sanity, "wp": {"value": 14}}
    actor = FoundryActor({"name": "Ada", "type": "agent", "system": body, "items": list(items)})
    view = Game("agents").view()
    assert foundry.recognise(actor) == "Delta Green"
    return rehearse_arrival(foundry.read(actor, view).newcomer, view)


def test_a_foundry_agent_whose_san_was_never_set_gets_the_usual():
    sheet = arrival({"value": 100, "currentBreakingPoint": 101}).sheet
    assert (sheet.san, sheet.breaking_point, sheet.wp) == (60, 48, 12)


def test_a_foundry_agent_keeps_marks_repeated_bonds_and_uncured_disorders():
    def motivation(name, disorder="", **body):
        return {"type": "motivation", "name": name, "system": {"disorder": disorder, **body}}

    marks = {"violence": {"incident1": True, "incident2": False, "incident3": True}}
    ada = arrival(
        {"value": 41, "currentBreakingPoint": 33, "adaptations": marks},
        [
            *({"type": "bond", "name": "New Bond", "system": {"score": n}} for n in (10, 0, 4)),
            motivation("The truth"),
            motivation("Fishing", "PTSD", crossedOut=True),
            motivation("Church", "Hears the tide", crossedOut=True),
            motivation("Running", "Paranoia", disorderCured=True),
        ],
    )
    assert (ada.sheet.san, ada.sheet.breaking_point, ada.sheet.violence) == (41, 33, 2)
    assert ada.sheet.motivations == ("The truth", "Running")
    bonds = {bond.name: bond.strength for bond in ada.bonds}
    assert bonds == {"New Bond": 10, "New Bond 2": 0, "New Bond 3": 4}
    disorders = [(each.key, each.name) for each in ada.disorders]
    assert disorders == [("ptsd", "PTSD"), ("custom", "Hears the tide")]
