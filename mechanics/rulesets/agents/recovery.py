"""Getting better at the GM's word."""

from typing import Annotated

from mechanics.actions import Action, Who
from mechanics.common.percentile import AmountText, read_amount
from mechanics.fields import Number
from mechanics.inputs import Record
from mechanics.rulesets.agents import facts, san
from mechanics.rulesets.agents.breaking import Held
from mechanics.rulesets.agents.rolling import D6
from mechanics.rulesets.agents.sheet import Turn


@Action(
    "A night's sleep",
    "Regains 1d6 WP, up to POW. The clock does not move.",
    who=Who.GM,
    rolls=True,
    party=True,
    section="recovery",
)
def rest(turn: Turn) -> None:
    before = turn.sheet.wp
    now = min(turn.sheet.pow, before + D6.roll(turn, "WP regained", open=True))
    turn.update(wp=now)
    turn.tell(facts.SLEPT if now > before else facts.SLEPT_RESTED, points=now - before, now=now)


def on_downtime_end(turn: Turn) -> None:
    if turn.options.downtime_wp and turn.sheet.wp < turn.sheet.pow:
        turn.update(wp=turn.sheet.pow)
        turn.tell(facts.CAME_BACK_RESTED, now=turn.sheet.wp)


class Effort(Record):
    points: Annotated[int, Number("WP", 1, 30)] = 1


@Action(
    "Spend WP",
    "For a night without sleep, a ritual, or whatever else the GM says that it costs.",
    everyday=True,
    section="recovery",
    unless=lambda view: None if view.sheet.wp else f"{view.character.name} has no WP left.",
)
def spend_wp(turn: Turn, effort: Effort) -> None:
    spent = min(effort.points, turn.sheet.wp)
    turn.update(wp=turn.sheet.wp - spent)
    turn.tell(facts.SPENT_WP, points=spent, now=turn.sheet.wp)


class Reward(Record):
    amount: Annotated[str, AmountText("SAN", help="A number or dice, such as 1d6.")]


@Action(
    "Reward SAN",
    "Regains SAN, up to the maximum.",
    who=Who.GM,
    rolls=True,
    party=True,
    section="recovery",
)
def reward(turn: Turn, reward: Reward) -> None:
    turn.tell(facts.REWARDED)
    points = read_amount(reward.amount).roll(turn, "SAN regained")
    san.regain(turn, points, turn.sheet.san_max)


def end_disorder(turn: Turn, key: str) -> None:
    found = turn.disorder(key)
    assert found
    turn.end_disorder(found)
    turn.tell(facts.CURED, disorder=found.name)


@Action(
    "Cure a disorder",
    "Ends a disorder. An episode that has begun, or is on its way, stays.",
    who=Who.GM,
    section="disorders",
    relevant=lambda view: bool(view.disorders),
)
def cure(turn: Turn, held: Held) -> None:
    end_disorder(turn, held.disorder)
