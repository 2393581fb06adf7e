"""Getting better: at the GM's word, or by a month's effort in downtime."""

from collections.abc import Mapping
from typing import Annotated, Any

from mechanics.actions import Action, Cost, Who
from mechanics.common.percentile import Amount, AmountText, read_amount
from mechanics.fields import Choice, Flag, Item, Number
from mechanics.inputs import Record
from mechanics.rulesets.investigators import dice, facts, mind, skills, tables
from mechanics.rulesets.investigators.sheet import Turn, View

_D3, _D6 = Amount(1, 3), Amount(1, 6)


@Action(
    "Safe night",
    "Ends temporary insanity, and begins a new day.",
    who=Who.GM,
    party=True,
    quick=True,
    section="day",
)
def rest(turn: Turn) -> None:
    turn.tell(facts.RESTED)
    mind.begin_a_day(turn)
    turn.tell(facts.NEW_DAY, limit=turn.sheet.day_limit)
    if turn.sheet.insanity == tables.TEMPORARY:
        mind.end_insanity(turn)


class Reward(Record):
    amount: Annotated[str, AmountText("SAN regained", help="A number or dice, such as 1d6.")]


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
    mind.regain_san(turn, read_amount(reward.amount).roll(turn, "SAN regained"))


class Chapter(Record):
    recovered: Annotated[
        bool, Flag("Insanity ends", each=True, when=lambda view: view.sheet.insanity is not None)
    ] = False


@Action(
    "End a chapter",
    "Marked skills may grow, and losses to each creature count 1 less. The GM can end insanity.",
    who=Who.GM,
    rolls=True,
    may_not_roll=True,
    party=True,
    section="recovery",
)
def develop(turn: Turn, chapter: Chapter) -> None:
    turn.update(lost_to={name: lost - 1 for name, lost in turn.sheet.lost_to.items() if lost > 1})
    turn.tell(facts.CHAPTER_ENDED)
    if chapter.recovered:
        mind.end_insanity(turn)
    skills.develop_marked(turn)


def _treat(turn: Turn, test: dice.Test) -> bool:
    """A month in someone's hands. Says whether it helped."""
    result = dice.take(turn, test)
    if result == dice.SUCCESS:
        mind.regain_san(turn, _D3.roll(turn, "SAN regained"))
    elif result == dice.FUMBLE:
        turn.tell(facts.SET_BACK)
        mind.lose_san(turn, _D6.roll(turn, "SAN lost"))
    else:
        turn.tell(facts.NO_PROGRESS)
    return result == dice.SUCCESS


def _needs_no_care(view: View) -> str | None:
    if view.sheet.insanity != tables.INDEFINITE:
        return "Care is for indefinite insanity."
    return mind.unless_sheltered(view)


class Care(Record):
    place: Annotated[str, Choice("Where", tables.PLACE_ITEMS, alone=lambda v: v.downtime.place)]


@Action(
    "Go into care",
    "A month's care, which can restore d3 SAN and end indefinite insanity.",
    cost=Cost.ACTIVITY,
    rolls=True,
    section="downtime",
    unless=_needs_no_care,
    relevant=lambda view: view.sheet.insanity == tables.INDEFINITE,
)
def care(turn: Turn, care: Care) -> None:
    place = tables.PLACES[care.place]
    turn.tell(facts.IN_CARE, place=place.name.lower())
    helped = _treat(turn, dice.CareTest(label="Care", under=place.chance))
    # Only a month that helped leads to this test, so it would give that outcome away.
    test = dice.Test(label="SAN test", under=turn.sheet.san, secret=True)
    if helped and turn.roll(test) == dice.SUCCESS:
        mind.end_insanity(turn)


def _already_full(view: View, given: Mapping[str, Any]) -> str | None:
    full = view.sheet.san == view.sheet.san_max
    return "SAN is at its maximum, so this would restore none." if full else None


class Analysis(Record):
    skill: Annotated[
        int, Number("The analyst's skill", 1, 99, alone=lambda view: view.downtime.skill)
    ] = 50


@Action(
    "See an analyst",
    "A month's psychotherapy. A success restores d3 SAN, and a fumble costs d6.",
    cost=Cost.ACTIVITY,
    rolls=True,
    section="downtime",
    unless=mind.unless_sheltered,
    futile=_already_full,
)
def psychotherapy(turn: Turn, analysis: Analysis) -> None:
    turn.tell(facts.IN_ANALYSIS)
    _treat(turn, dice.Test(label="Psychotherapy", under=analysis.skill))


def _bonds(view: View) -> list[Item]:
    return [Item(bond.name, bond.name, bond.note) for bond in view.bonds]


class SelfHelp(Record):
    bond: Annotated[
        str | None, Choice("With whom, or where", _bonds, when=lambda view: bool(view.bonds))
    ] = None
    key_connection: Annotated[
        bool, Flag("It is their key connection", alone=lambda view: view.downtime.key_connection)
    ] = False


@Action(
    "Turn to what matters",
    "Self-help, as a SAN test. A success restores d6 SAN, and anything else costs 1.",
    cost=Cost.ACTIVITY,
    rolls=True,
    section="downtime",
    unless=mind.unless_sheltered,
    futile=_already_full,
)
def self_help(turn: Turn, time: SelfHelp) -> None:
    if time.bond:
        turn.tell(facts.TURNED_TO, bond=time.bond)
    else:
        turn.tell(facts.TURNED_HOME)
    test = dice.FavouredTest if time.key_connection else dice.Test
    if dice.take(turn, test(label="SAN test", under=turn.sheet.san)) != dice.SUCCESS:
        turn.tell(facts.SOURED)
        mind.lose_san(turn, 1)
        return
    mind.regain_san(turn, _D6.roll(turn, "SAN regained"))
    if time.key_connection and turn.sheet.insanity == tables.INDEFINITE:
        mind.end_insanity(turn)
