"""Stress clears by itself. One timer runs for as long as any box is marked."""

from mechanics.actions import Action, Who
from mechanics.gametime import DAY
from mechanics.rulesets.strands import facts, tables
from mechanics.rulesets.strands.sheet import Turn


def restart_rest(turn: Turn) -> None:
    turn.drop(turn.prompts("finish_resting"))
    keep_resting(turn)


def keep_resting(turn: Turn) -> None:
    """Start the timer if marks have none. One that is already running keeps its time."""
    timers = turn.prompts("finish_resting")
    if not turn.sheet.has_marks or turn.character.left:
        turn.drop(timers)
    elif not timers:
        turn.owe("finish_resting", after=turn.options.rest_days * DAY)


@Action("Stress clears", "Rest empties all three tracks.", who=Who.CLOCK, section="healing")
def finish_resting(turn: Turn) -> None:
    turn.update(**dict.fromkeys(tables.TRACKS, 0))
    turn.tell(facts.RESTED)
