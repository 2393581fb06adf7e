"""One rule, tried on a sample character who belongs to no campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Any, NamedTuple

from campaign.games.sentences import sentences
from campaign.play.event_values import roll_values
from campaign.visible import odds
from campaign.visible.events import SeenRoll, seen_roll
from campaign.visible.known import figures
from campaign.web.game_editor.kinds import key_for
from campaign.web.shared.forms.inputs import InputsForm
from mechanics.actions import Command
from mechanics.creation import Newcomer
from mechanics.custom import schema
from mechanics.custom.building import build
from mechanics.custom.schema import CUSTOM, SKILL, Action, Effect, GameFile
from mechanics.drawing import Figure
from mechanics.engine.availability import asked_fields, why_futile
from mechanics.engine.creation import create
from mechanics.engine.dice import RolledDice, TypedDice
from mechanics.engine.performing import perform, rehearse, scratch_log
from mechanics.fields import Choice, Number
from mechanics.inputs import defaults_of, fields_of
from mechanics.ruleset import RuleSet
from mechanics.state import GM
from mechanics.view import AnyView, View

SAMPLE = "sample-"
NAME = "Robin"


@dataclass(frozen=True)
class Trial:
    rules: RuleSet
    action: Action | None
    is_table: bool

    def character(self, scores: Mapping[str, Any] | None = None) -> AnyView:
        """A trial character, with a bond, a disorder or a skill, if the action needs one."""
        kinds = {each.kind for each in self.action.inputs} if self.action else set()
        skills = self.rules.skills
        newcomer = Newcomer(
            name=NAME,
            sheet=dict(scores or {}),
            bonds=({"name": "A friend"},) * ("bond" in kinds),
            disorders=({"kind": CUSTOM, "name": "An old one"},) * ("held_disorder" in kinds),
            skills={"A skill": (skills.low + skills.high) // 2} if SKILL in kinds else {},
        )
        log = scratch_log(self.rules.begin(), GM, TypedDice(), "sample")
        id = create(log, newcomer)
        return View(log.state, id, GM)


def trial_of(game: GameFile, part: object) -> Trial:
    """Raises `Refused`."""
    action = _action_for(game, part)
    others = tuple(each for each in game.actions if each != part)
    rules = build(game.model_copy(update={"actions": (*others, action) if action else others}))
    return Trial(rules, action, isinstance(part, schema.Table))


def _action_for(game: GameFile, part: object) -> Action | None:
    """One that sets the part off, and waits for neither a prompt nor a downtime."""
    match part:
        case Action():
            return part.model_copy(update={"available": "always"})
        case schema.Threshold():
            label, effect = part.label, Effect(do="set", target=part.score, amount=part.value)
        case schema.Table():
            label, effect = part.label, Effect(do="table", target=part.key)
        case schema.Disorder():
            label, effect = part.label, Effect(do="disorder", target=part.key)
        case _:
            return None
    key = key_for("trial", {each.key for each in game.actions})
    return Action(key=key, label=label, effects=(effect,))


class Tried(NamedTuple):
    rolls: Sequence[SeenRoll]
    sentences: Sequence[str]
    scores: Mapping[str, Any]
    """The scores as the roll left them, named as the form's boxes are."""


class SampleForm(InputsForm):
    """The sample character's scores, and the answers to what the action asks."""

    def __init__(self, sent: Mapping[str, Any], trial: Trial) -> None:
        super().__init__({})
        self.trial, self.auto_id = trial, "trial_%s"
        view, sheet = trial.character(), trial.rules.sheet
        scores, group = dict(view.sheet), f"{NAME}, a sample character"
        self.ask_for(sheet, fields_of(sheet), view, prefix=SAMPLE, present=scores, group=group)
        if trial.action:
            inputs = trial.rules.actions[trial.action.played_as].inputs
            asked = asked_fields(inputs, view)
            answers = {key: _an_answer(each, view) for key, each in asked.items()}
            answers |= defaults_of(inputs)
            self.ask_for(inputs, asked, view, present=answers, group="Asked", compact=True)
        self.data = {name: sent.get(name, field.initial) for name, field in self.fields.items()}

    def _command(self) -> tuple[AnyView, Command | None]:
        view, action = self.trial.character(self.inputs(SAMPLE)), self.trial.action
        return view, Command(action.played_as, view.character_id, self.inputs()) if action else None

    def drawn(self) -> Sequence[Figure]:
        return [figure for figure in figures(self._command()[0]) if figure.brief]

    def previews(self) -> list[odds.Preview]:
        view, command = self._command()
        if command is None:
            return []
        previewer = odds.Previewer(view, why_futile)
        preview = previewer.preview(command)
        if self.trial.is_table and (roll := rehearse(view.state, GM, command)):
            preview = replace(preview, results=previewer.by_the_dice_alone(roll))
        return [preview]

    def roll(self) -> Tried:
        view, command = self._command()
        log = scratch_log(view.state, GM, RolledDice(SystemRandom()))
        if command:
            perform(log, command)
        throws = [throw for entry in log.entries for throw in entry.throws]
        facts = [{"key": t.key, "data": data} for entry in log.entries for t, data in entry.facts]
        sheet = log.state.characters[view.character.id].sheet
        return Tried(
            [seen_roll(roll_values(throw), veiled=False) for throw in throws],
            sentences(self.trial.rules, facts, NAME, veiled=False),
            {SAMPLE + key: value for key, value in sheet},
        )


def _an_answer(field: object, view: AnyView) -> object:
    """A likely value, so that there are odds before anything has been filled in."""
    if isinstance(field, Number):
        return (field.low + field.high) // 2
    return field.offered(view)[0].value if isinstance(field, Choice) else None
