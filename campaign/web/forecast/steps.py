"""What a scene puts the party through: its own action, and then each check in its words."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from campaign.models import PlannedScene
from campaign.web.shared.drawing.checks import found_in
from mechanics.actions import Command
from mechanics.engine.performing import refusal_of
from mechanics.errors import Refused
from mechanics.fields import Choice
from mechanics.inputs import fields_of
from mechanics.lines.reading import Line, Reader
from mechanics.state import GM, State

MOST_CHECKS = 10
"""The most checks in one scene."""
_ALL_CHECKS = "Everyone at the table makes each check in a scene's text and notes, once."

Step = list[Command]
"""One action, with a command for each character who faces it."""


@dataclass
class Ordeal:
    title: str
    steps: list[Step] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)


def ordeal_of(scene: PlannedScene, state: State, reader: Reader) -> Ordeal:
    ordeal = Ordeal(scene.title, list(filter(None, [scene.commands(state)])))
    found = [*found_in(reader, scene.text), *found_in(reader, scene.notes)]
    written = [each.line for each in found if not each.check.action.everyday]
    if len(written) > MOST_CHECKS:
        ordeal.assumptions.append(f"Only the first {MOST_CHECKS} checks of “{scene.title}” count.")
    for text in written[:MOST_CHECKS]:
        if not _add_check(ordeal, state, reader, text):
            ordeal.assumptions.append(f"“{text}” is left out, as it cannot be rolled as it stands.")
    return ordeal


def _add_check(ordeal: Ordeal, state: State, reader: Reader, text: str) -> bool:
    line = None
    with suppress(Refused):
        line = reader.read(text)
    if not isinstance(line, Line) or not line.commands:
        return False
    commands, assumed = line.commands, [_ALL_CHECKS]
    refusal = refusal_of(state, GM, commands[0])
    key = refusal.field if refusal and refusal.field else ""
    missing = None if key in line.check.inputs else fields_of(line.check.action.inputs).get(key)
    # Books often leave a choice unsaid, such as the source of a loss.
    if isinstance(missing, Choice) and (items := missing.offered(line.characters[0])):
        commands = [replace(e, inputs={**e.inputs, key: items[-1].value}) for e in commands]
        assumed.append(f"For “{text}”, {missing.label} is {items[-1].label}.")
    if step := [each for each in commands if not refusal_of(state, GM, each)]:
        ordeal.steps.append(step)
        ordeal.assumptions += assumed
    return bool(step)
