"""What costs SAN, and the test of INT that follows a great shock."""

from dataclasses import replace
from typing import Annotated

from mechanics.actions import Action, Who
from mechanics.common.percentile import (
    Loss,
    LossText,
    LossWithoutATest,
    may_test_own_san,
    read_loss,
)
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT, Choice, Flag, Item, Number, Text
from mechanics.inputs import Record
from mechanics.keeping import Keeping
from mechanics.rolls import Group, Total
from mechanics.rulesets.investigators import dice, facts, mind, tables
from mechanics.rulesets.investigators.sheet import Turn, View
from mechanics.state import Audience

OWN = "own"
_OWN_ONLY = ("entry", (OWN,))
_MYTHOS = Flag("It is of the Mythos", help="Insanity from it raises Mythos.")

Description = Annotated[str, Text("What happens", PROSE_LIMIT, help="Shown even if SAN is hidden.")]


def _kept(view: View) -> list[Item]:
    creatures = view.rows(tables.CREATURES).items()
    kept = [Item(key, c.name, c.loss) for key, c in creatures if key not in view.state.ruled_out]
    return [*kept, Item(OWN, "Something else", "Type the loss")]


class Shock(Record):
    entry: Annotated[str, Choice("Threat", _kept, when=lambda view: len(_kept(view)) > 1)] = OWN
    loss: Annotated[
        str | None,
        LossText("SAN loss", help="As your scenario prints it: 1/1d6.", shown_with=_OWN_ONLY),
    ] = None
    creature: Annotated[
        str,
        Text("Creature", NAME_LIMIT, help="If named, they grow used to it.", shown_with=_OWN_ONLY),
    ] = ""
    mythos: Annotated[bool, replace(_MYTHOS, shown_with=_OWN_ONLY)] = False
    description: Description = ""


def _as_a_row(view: View, shock: Shock) -> dict[str, object]:
    return {"name": shock.creature, "loss": shock.loss, "mythos": shock.mythos}


@Action(
    "SAN test",
    "A test against SAN, and the loss that follows.",
    who=Who.GM,
    rolls=True,
    may_break=True,
    party=True,
    section="losing",
    unless=mind.unless_sheltered,
    called_aloud=may_test_own_san,
    spelled_by=("loss", "entry"),
    also_called=("SAN",),
    example="1/1d6",
    keeps=Keeping(tables.CREATURES, _as_a_row, shown_with=_OWN_ONLY),
)
def sanity(turn: Turn, shock: Shock) -> None:
    if kept := turn.every_row(tables.CREATURES).get(shock.entry):
        shock = shock.but(creature=kept.name, loss=kept.loss, mythos=kept.mythos)
    if shock.loss is None:
        raise Refused("Give the SAN loss, such as 1/1d6.", "loss")
    loss = read_loss(shock.loss)
    if shock.creature:
        turn.tell(facts.FACED_CREATURE, creature=shock.creature, loss=shock.loss)
    else:
        turn.tell(facts.FACED, loss=shock.loss)
    turn.quote(shock.description)

    result = dice.take(turn, dice.Test(label="SAN test", under=turn.sheet.san))
    points = _amount(turn, loss, result)
    if shock.creature:
        points = _grow_used_to(turn, shock.creature, points, loss.on_failure.most)
    if result != dice.SUCCESS:
        turn.tell(facts.FLINCHED)
    if points:
        mind.suffer(turn, points, mythos=shock.mythos)
    else:
        turn.tell(facts.HELD)


def _amount(turn: Turn, loss: Loss, result: str) -> int:
    if result == dice.FUMBLE:
        return loss.on_failure.most
    amount = loss.on_success if result == dice.SUCCESS else loss.on_failure
    return amount.roll(turn, "SAN lost")


def _grow_used_to(turn: Turn, creature: str, rolled: int, most: int) -> int:
    """Gives what is left of the amount."""
    lost_to = turn.sheet.lost_to
    name = next((met for met in lost_to if met.casefold() == creature.casefold()), creature)
    so_far = lost_to.get(name, 0)
    points = min(rolled, max(0, most - so_far))
    if points < rolled:
        turn.tell(facts.USED_TO_IT, rolled=rolled, points=points)
    if points:
        turn.update(lost_to={**lost_to, name: so_far + points})
        if turn.entry.audience is Audience.EVERYONE and name not in turn.sheet.met_openly:
            turn.update(met_openly=(*turn.sheet.met_openly, name))
    return points


class Blow(LossWithoutATest):
    mythos: Annotated[bool, _MYTHOS] = False
    gain: Annotated[int, Number("Mythos gained", 0, tables.MOST_MYTHOS, help="As from a book.")] = 0
    description: Description = ""


@Action(
    "Lose SAN",
    "A loss with no test, as from a spell or a book.",
    who=Who.GM,
    rolls=True,
    may_not_roll=True,
    may_break=True,
    party=True,
    section="losing",
    unless=mind.unless_sheltered,
)
def lose(turn: Turn, blow: Blow) -> None:
    amount = blow.as_amount()
    turn.tell(facts.STRUCK)
    turn.quote(blow.description)
    if blow.gain:
        mind.learn_mythos(turn, blow.gain)
    if points := amount.roll(turn, "SAN lost"):
        mind.suffer(turn, points, mythos=blow.mythos)
    else:
        turn.tell(facts.HELD)


class Cause(Record):
    mythos: bool = False


@Action(
    "Take it in",
    "A test against INT. Failing shuts the memory out, and success brings a bout.",
    owed=True,
    urgent=True,
    rolls=True,
    may_break=True,
    section="insanity",
    assume=lambda view: {},
    in_odds=True,
)
def realise(turn: Turn, cause: Cause) -> None:
    if (
        dice.take(turn, dice.Test(label="INT test", under=turn.sheet.int, open=True))
        != dice.SUCCESS
    ):
        turn.tell(facts.SHUT_OUT)
        return
    turn.tell(facts.UNDERSTOOD)
    if turn.sheet.insanity is None:
        hours = turn.roll(Total(label="Hours of insanity", pool=(Group(1, 10),), open=True))
        mind.go_temporarily_insane(turn, hours, mythos=cause.mythos)
    mind.owe_a_bout(turn)


@Action(
    "Temporary insanity ends",
    "The hours have run out.",
    who=Who.CLOCK,
    moot=lambda view: view.sheet.insanity != tables.TEMPORARY,
)
def insanity_passes(turn: Turn) -> None:
    mind.end_insanity(turn)
