"""Psychology: counsel restores WP, and treatment cures a permanent effect.

Both are the patient's actions. A helper's player offers them, and the patient's accepts.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from mechanics.actions import Action, Cost, Shortcut
from mechanics.errors import Refused
from mechanics.fields import Choice, Item, Number
from mechanics.inputs import Record
from mechanics.rolls import Modifier
from mechanics.rulesets.willpower import facts, tables
from mechanics.rulesets.willpower.checks import Comfort, comfort_steps, in_steps, roll_check
from mechanics.rulesets.willpower.points import lose_wp, roll_loss, soothe, unless_in_crisis
from mechanics.rulesets.willpower.recovery import (
    already_full,
    is_players_own_idea,
    start_the_hour,
    unless_too_soon,
)
from mechanics.rulesets.willpower.sheet import Turn, View, penalty
from mechanics.state import Bond, Disorder

OUTSIDER = "outsider"
_IF_OUTSIDER = ("helper", (OUTSIDER,))


def others(view: View) -> list[View]:
    return [
        each
        for each in view.party
        if each.character_id != view.character_id and not each.character.away
    ]


def _helpers_at_hand(view: View) -> list[Item]:
    """Those whose score nobody has to type."""
    at_hand = [
        Item(each.character_id, each.character.name, _standing(each))
        for each in others(view)
        if each.sheet.psychology and each.character.state != tables.EPISODE
    ]
    if score := view.downtime.counsellor:
        at_hand.append(Item(OUTSIDER, "A counsellor", f"Psychology {score}"))
    return at_hand


def _standing(helper: View) -> str:
    stage = helper.sheet.stage
    return f"Psychology {helper.sheet.psychology}, {stage.name}: {in_steps(penalty(helper, stage))}"


def _helpers(view: View) -> list[Item]:
    if is_players_own_idea(view) or view.downtime.counsellor:
        return _helpers_at_hand(view)
    return [*_helpers_at_hand(view), Item(OUTSIDER, "Someone outside the party")]


def _unless_no_talk(view: View, action: str) -> str | None:
    if view.shared.encounter:
        return "There is no time for that during an encounter."
    # An offer is a prompt, which could otherwise be accepted for nothing while play is paused.
    if view.alone and not view.in_downtime and is_players_own_idea(view):
        return "That has to wait for a game session with the GM."
    if not _helpers(view):
        return "Nobody with Psychology is at hand."
    return unless_in_crisis(view) or unless_too_soon(view, action)


class Talk(Record):
    helper: Annotated[str, Choice("Helper", _helpers)] = OUTSIDER
    score: Annotated[
        int | None,
        Number("Their Psychology", 1, tables.MOST_SKILL, gm_only=True, shown_with=_IF_OUTSIDER),
    ] = None
    helper_steps: Annotated[
        int,
        Number(
            "Their own steps", help="Penalties are positive.", gm_only=True, shown_with=_IF_OUTSIDER
        ),
    ] = 0
    comfort: Comfort = 0


def _psychology_check(turn: Turn, talk: Talk, tries: str) -> str:
    if talk.helper == OUTSIDER:
        name, score, own = "a counsellor", talk.score or turn.downtime.counsellor, talk.helper_steps
    else:
        helper = turn.of(talk.helper)
        name, score = helper.character.name, helper.sheet.psychology
        own = penalty(helper, helper.sheet.stage)
    if not score:
        if turn.actor.gm:
            raise Refused("Choose a helper from the party, or give an outsider's score.", "score")
        raise Refused("Choose a helper.", "helper")
    start_the_hour(turn)
    stage = turn.sheet.stage
    steps = {
        "Helper": own,
        f"{stage.name} patient": stage.depth,
        **comfort_steps(turn, talk.comfort),
    }
    return roll_check(turn, f"{tries} with {name}", "Psychology", score, steps)


def was_with(bond: Bond, told: Mapping[str, Any]) -> bool:
    return str(told.get("tries")).endswith(f" with {bond.name}")


def _ways_to_counsel(view: View) -> list[Shortcut]:
    return [
        Shortcut(helper.label, {"helper": helper.value}, helper.help)
        for helper in _helpers_at_hand(view)
    ]


def counsel_points(view: View, degree: str) -> int:
    return tables.DEGREES[degree] * (1 if view.options.counsel_low else 2)


@Action(
    "Take counsel",
    "An hour's talk with someone who knows Psychology, to regain WP. A critical failure can hurt.",
    cost=Cost.ACTIVITY_IN_DOWNTIME,
    rolls=True,
    section="helping",
    unless=lambda view: _unless_no_talk(view, "counsel"),
    shortcuts=_ways_to_counsel,
    futile=already_full,
)
def counsel(turn: Turn, talk: Talk) -> None:
    result = _psychology_check(turn, talk, "talks for an hour")
    if result in tables.DEGREES:
        soothe(turn, counsel_points(turn, result))
    elif result == tables.CRITICAL_FAILURE and (loss := roll_loss(turn, Modifier("Counsel", -1))):
        turn.tell(facts.BACKFIRED)
        lose_wp(turn, loss)


def treatable(view: View) -> list[Disorder]:
    """The effects that can be treated. Of those that share a key, the oldest comes first."""
    return [effect for effect in view.disorders if effect is view.disorder(effect.key)]


def progress(effect: Disorder) -> str:
    return f"Hours of treatment: {effect.details['treated']} of {effect.details['hours']}."


def _treatable_items(view: View) -> list[Item]:
    return [Item(effect.key, effect.name, progress(effect)) for effect in treatable(view)]


class Appointment(Talk):
    effect: Annotated[str, Choice("Effect", _treatable_items)]


def _ways_to_treat(view: View) -> list[Shortcut]:
    return [
        Shortcut(f"{effect.name}: {way.label}", {**way.inputs, "effect": effect.key}, way.help)
        for effect in treatable(view)
        for way in _ways_to_counsel(view)
    ]


@Action(
    "Take treatment",
    "An hour's work on a permanent effect. Each success counts towards its cure.",
    cost=Cost.ACTIVITY_IN_DOWNTIME,
    rolls=True,
    section="helping",
    unless=lambda view: _unless_no_talk(view, "treat"),
    relevant=lambda view: bool(view.disorders),
    shortcuts=_ways_to_treat,
)
def treat(turn: Turn, appointment: Appointment) -> None:
    effect = turn.disorder(appointment.effect)
    assert effect
    if _psychology_check(turn, appointment, f"works on {effect.name}") not in tables.DEGREES:
        return
    treated, hours = effect.details["treated"] + 1, effect.details["hours"]
    if treated >= hours:
        turn.end_disorder(effect)
        turn.tell(facts.CURED, effect=effect.name)
    else:
        turn.update_disorder(effect, details={**effect.details, "treated": treated})
        turn.tell(facts.PROGRESSED, treated=treated, hours=hours)
