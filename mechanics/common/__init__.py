"""The actions that every game has: time, game sessions, and changes by hand."""

from dataclasses import replace

from pydantic import create_model

from mechanics.actions import Action, actions_in
from mechanics.common import (
    bonds,
    clock,
    counters,
    disorders,
    edits,
    facts,
    presence,
    progress_clocks,
    reminders,
    sessions,
    skills,
    something_else,
)
from mechanics.facts import tellings_in
from mechanics.game import Game
from mechanics.inputs import Record, fields_of

TELLINGS = (
    tellings_in(facts)
    | tellings_in(something_else)
    | tellings_in(progress_clocks)
    | tellings_in(reminders)
    | tellings_in(skills)
    | tellings_in(counters)
)
_ACTIONS = actions_in(
    clock, sessions, edits, bonds, disorders, presence, progress_clocks, reminders
)
KEYS = frozenset(action.key for action in _ACTIONS)
"""No game may have an action of its own with one of these."""
_UNLESS_TAKEN = actions_in(skills, counters)
"""Game files older than these actions may have used their keys, and keep their own."""


def actions_for(ruleset: Game) -> list[Action]:
    """The common actions, taking this game's sheet, options and so on as their inputs."""
    inputs: dict[str, type[Record]] = {
        "edit_sheet": ruleset.sheet,
        "set_options": ruleset.options,
        "edit_shared": ruleset.shared,
        "set_downtime": ruleset.downtime,
        "end_session": _joined(sessions.Ending, ruleset.downtime),
        "edit_disorder": _joined(disorders.DisorderEdit, ruleset.disorder_details),
        "set_skill": skills.new_skill_in(ruleset.skills),
    }
    own = {action.key for action in ruleset.own_actions}
    keeps = disorders.ways_to_keep(ruleset)
    return [
        replace(action, inputs=inputs.get(action.key, action.inputs), keeps=keeps.get(action.key))
        for action in (*_ACTIONS, *(each for each in _UNLESS_TAKEN if each.key not in own))
        if action.key != "edit_shared" or fields_of(ruleset.shared)
    ]


def _joined(common: type[Record], games_own: type[Record]) -> type[Record]:
    if games_own is Record:
        return common
    return create_model(common.__name__, __base__=(games_own, common))
